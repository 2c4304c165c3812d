package main

import (
	"strings"
	"testing"
)

func TestCommandLine(t *testing.T) {
	dir := inFolder(t, "args.js", "#!/usr/bin/env gonode\r\nconsole.log(process.argv.slice(2), process.execArgv)", "completion.js", "console.log('a script')",
		"broken.js", "let a;\nlet a;", "first.js", "globalThis.first = 1", ".env", "\ufeffA='b c'\r\nHOME=no", "wait.mjs", "await new Promise(() => {})")
	for _, c := range []struct {
		args   []string
		stdin  string
		code   int
		output string
	}{
		{[]string{"--no-warnings", "args.js", "-e", "--", "x"}, "", 0, "[ '-e', '--', 'x' ] [ '--no-warnings' ]\n"},
		{[]string{"completion"}, "", 0, "a script\n"},
		{[]string{"-p", "1 + 1"}, "", 0, "2\n"},
		{[]string{"-r", "./first.js", "-e", "console.log(first, process.argv.slice(1))", "a"}, "", 0, "1 [ 'a' ]\n"},
		{[]string{"--input-type=module", "-"}, "console.log(await 3)", 0, "3\n"},
		{nil, "process.exitCode = 4", 4, ""},
		{[]string{"--env-file=.env", "-p", "process.env.HOME !== 'no'"}, "", 0, "true\n"},
		{[]string{"--check", "args.js"}, "", 0, ""},
		{[]string{"--check", "broken.js"}, "", 1, "broken.js:2\nlet a;\n    ^\n"},
		{[]string{"missing.js"}, "", 1, "code: 'MODULE_NOT_FOUND'"},
		{[]string{"--nonsense"}, "", 9, "bad option: --nonsense"},
		{[]string{"-e"}, "", 9, "-e requires an argument"},
		{[]string{"wait.mjs"}, "", 13, "unsettled top-level await"},
		{[]string{"-e", "Promise.reject(new RangeError('lost'))"}, "", 1, "RangeError: lost"},
		{[]string{"--unhandled-rejections=none", "-e", "Promise.reject()"}, "", 0, ""},
		{[]string{"--max-old-space-size=32", "-e", "const all = []; for (let i = 0; i < 2e7; i++) all.push({ i })"}, "", -1, "JavaScript heap out of memory"},
	} {
		t.Run(strings.Join(c.args, " "), func(t *testing.T) {
			t.Parallel()
			got := gonode(t, dir, c.stdin, c.args...)
			if got.code != c.code || c.code == 0 && got.stdout != c.output || c.code != 0 && !strings.Contains(got.stderr, c.output) {
				t.Errorf("%+v", got)
			}
		})
	}
}

func TestHelpFitsOneScreen(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(gonode(t, "", "", "--help").stdout), "\n")
	for i, line := range lines {
		if i >= 24 || len(line) > 80 {
			t.Errorf("line %d: %s", i+1, line)
		}
	}
	expectInOrder(t, strings.Join(lines, "\n"), "Usage:", "--trace-loop", "--compile")
}
