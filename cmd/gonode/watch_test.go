package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		// Editors save by replacing the file.
		if err := os.WriteFile(path+"~", []byte(text), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.Rename(path+"~", path); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRunPackageScript(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"package.json":            "\uFEFF" + `{"scripts": {"greet": "greet", "fail": "exit 3"}}`,
		"node_modules/.bin/greet": `printf '%s ' "$NODE_RUN_SCRIPT_NAME" *.json; printf '[%s]' "$@"`,
		"deep/er/file":            "",
	})
	deep := filepath.Join(dir, "deep", "er")
	if got, want := gonode(t, deep, "", "--run", "greet", "--", "a b", "it's", "$HOME").stdout, "greet package.json [a b][it's][$HOME]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := gonode(t, deep, "", "--run", "fail"); got.code != 1 {
		t.Errorf("a failing script gave %+v", got)
	}
	if got := gonode(t, deep, "", "--run", "other"); got.code != 1 || !strings.Contains(got.stderr, "\n  fail: exit 3\n") {
		t.Errorf("a missing script gave %+v", got)
	}
}

func TestWatchRestartsWhenALoadedFileChanges(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"main.mjs": `import './lib/part.js'`, "lib/part.js": `throw 1`})
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, program, "--watch", "main.mjs")
	command.Dir = dir
	output, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(output)
	expect := func(want string) {
		t.Helper()
		for lines.Scan() {
			if strings.HasPrefix(lines.Text(), want) {
				return
			}
		}
		t.Fatalf("the output ended before %q", want)
	}
	expect("Failed running 'main.mjs'.")
	writeFiles(t, dir, map[string]string{"lib/part.js": `console.log('mended', process.execArgv)`})
	expect("Restarting 'main.mjs'")
	expect("mended []")
	expect("Completed running")
	writeFiles(t, dir, map[string]string{"main.mjs": `process.on('SIGTERM', () => process.exit(4)); setTimeout(() => {}, 120000); console.log('serving')`})
	expect("serving")
	if err := command.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); command.ProcessState.ExitCode() != 4 {
		t.Errorf("the supervisor ended with %v, want the program's 4", err)
	}
}
