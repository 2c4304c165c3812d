package engine

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/dop251/goja"
)

// inRealm runs f as the runtime does, and fails the test with what it throws.
func inRealm(t testing.TB, f func(*Realm)) {
	t.Helper()
	r := New()
	if err := r.Enter(func() { f(r) }); err != nil {
		t.Fatal(err)
	}
}

// outcome is the text of a script's value, or of what it threw.
func (r *Realm) outcome(source string) (text string) {
	if thrown := r.Try(func() { text = ToString(r.Run(r.Compile(Source{Name: "test", Text: source}))) }); thrown != nil {
		return ToString(thrown.Value())
	}
	return text
}

func stockOutcome(source string) (text string) {
	defer func() {
		if fault := recover(); fault != nil {
			text = fmt.Sprint(fault)
		}
	}()
	vm := goja.New()
	vm.SetMaxCallStackSize(1000)
	v, err := vm.RunString(source)
	if thrown, ok := errors.AsType[*Exception](err); ok && thrown.Value() != nil {
		return thrown.Value().String()
	} else if err != nil {
		return "failed"
	}
	return v.String()
}

// When goja comes to pass a case, its mend can go. testdata/engine/faults.js checks the answers against Node.
func TestStockGojaHasEachFaultAndWeDoNot(t *testing.T) {
	cases, err := os.ReadFile("../../testdata/engine/fixtures/faults.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(cases)) {
		fields := strings.Split(strings.TrimSpace(line), " :: ")
		name, source, want := fields[0], fields[1], fields[2]
		if stockOutcome(source) == want {
			t.Errorf("%s: stock goja now gets this right", name)
		}
		inRealm(t, func(r *Realm) {
			if got := r.outcome(source); got != want {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		})
	}
}

func TestGoPanicsAreCaughtByScripts(t *testing.T) {
	inRealm(t, func(r *Realm) {
		Put(r.Global, "faulty", r.NewConstructor("faulty", 0, func(c Call) Value { return c.Arguments[3] },
			func(args []Value, _ *Object) *Object { return args[0].(*Object) }))
		for _, call := range []string{"faulty()", "new faulty(1)", "[1].sort.call([1, 2], faulty)", "Object.defineProperty({}, 'a', { get: faulty }).a"} {
			const want = "ERR_INTERNAL_ASSERTION true, and carried on"
			got := r.outcome("var seen; try { " + call + " } catch (e) { seen = e.code + ' ' + /TestGoPanics/.test(e.message) } seen + ', and carried on'")
			if got != want {
				t.Errorf("%s: got %s", call, got)
			}
		}
	})
}

func BenchmarkNew(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		New()
	}
}
