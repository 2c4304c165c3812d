package source

import "testing"

func TestUnfinished(t *testing.T) {
	for code, want := range map[string]bool{
		"f(1,\n": true, "{ a: 1,\n": true, "`a\n": true, "/* a\n": true, "'a\\\n": true, "await f(\n": true, "1 +\n": true,
		"f(1)\n": false, "'a\n": false, "1 2\n": false, "f())\n": false,
	} {
		if got := Unfinished(code); got != want {
			t.Errorf("Unfinished(%q) = %v", code, got)
		}
	}
}

func TestAwaiting(t *testing.T) {
	for code, want := range map[string]string{
		"await 1":                       "(async () => { return { value: (await 1\n) }\n})()",
		"const { a, b: [c] } = await x": "let a, c; (async () => { ;0, { a, b: [c] } = await x\n})()",
		"function f() {} await f();":    "var f; (async () => { this.f = f; function f() {} return { value: (await f()\n) }\n})()",
		"async () => await 1":           "",
	} {
		if got, _ := Awaiting(code); got != want {
			t.Errorf("Awaiting(%q) = %q, want %q", code, got, want)
		}
	}
}

// FuzzSource checks that a target is always the end of its line, and that nothing that is typed causes a panic.
func FuzzSource(f *testing.F) {
	for _, line := range []string{"a.b?.[c['d']].e", "x = [1].", "f().a", "class A {} await (", "].", "import a, * as b from 'c'"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		Unfinished(line)
		Awaiting(AsExpression(line))
		DynamicImport(line)
		if target, _ := FindTarget(line); line[len(line)-len(target.Text):] != target.Text {
			t.Errorf("the target of %q is %q", line, target.Text)
		}
	})
}
