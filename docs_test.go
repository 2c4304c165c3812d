package gonode_test

// These tests keep the manual true.

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gonode/gonode"
	"github.com/gonode/gonode/modules"
	"github.com/gonode/gonode/runtime/options"
)

func readAll(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts[path] = string(text)
		}
	}
	return texts
}

// eachMatch gives f the first group of each match in the manual, and fails if there is none.
func eachMatch(t *testing.T, pattern string, f func(page, match string)) {
	t.Helper()
	found := 0
	for page, text := range readAll(t, "README.md", "docs/*.md") {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			found++
			f(page, match[1])
		}
	}
	if found == 0 {
		t.Errorf("nothing matches %s", pattern)
	}
}

func block(language string) string { return "(?s)```" + language + "\n(.*?)```" }

func TestGoInTheManualIsFromExamples(t *testing.T) {
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	examples := ""
	for _, text := range readAll(t, "example_test.go", "loop/trace/trace_test.go") {
		examples += squeezed(text)
	}
	eachMatch(t, block("go"), func(page, code string) {
		if !strings.Contains(examples, squeezed(code)) {
			t.Errorf("%s: no example has\n%s", page, code)
		}
	})
}

func TestScriptsInTheManual(t *testing.T) {
	eachMatch(t, block("js"), func(page, code string) {
		var got bytes.Buffer
		_, want, _ := strings.Cut(code, "// Output:\n")
		err := gonode.Config{Modules: modules.All(), Stdout: &got}.RunString(t.Context(), code)
		if err != nil || got.String() != strings.ReplaceAll(want, "// ", "") {
			t.Errorf("%s: %v\n%s", page, err, got.String())
		}
	})
}

func TestCommandsInTheManual(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds gonode")
	}
	dir := t.TempDir()
	examples, _ := filepath.Abs("testdata")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", dir, "./cmd/gonode").CombinedOutput(); err != nil || os.Symlink(examples, dir+"/testdata") != nil {
		t.Fatalf("%v: %s", err, output)
	}
	eachMatch(t, block("sh"), func(page, lines string) {
		for line := range strings.Lines(strings.ReplaceAll(lines, "go run ./cmd/gonode", "gonode")) {
			if !strings.HasPrefix(line, "gonode ") && !strings.HasPrefix(line, "./") {
				continue
			}
			command := exec.CommandContext(t.Context(), "sh", "-c", line)
			command.Dir, command.Env = dir, []string{"PATH=" + dir}
			if output, err := command.CombinedOutput(); err != nil {
				t.Errorf("%s: %s%v: %s", page, line, err, output)
			}
		}
	})
}

func TestLinksInTheManual(t *testing.T) {
	eachMatch(t, `\]\(([\w./-]+)[#)]`, func(page, target string) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(page), target)); err != nil {
			t.Errorf("%s: %v", page, err)
		}
	})
}

func TestEveryOptionIsInTheManual(t *testing.T) {
	const page = "docs/command-line.md"
	text := readAll(t, page)[page]
	for _, option := range options.Table {
		if !regexp.MustCompile("`--" + regexp.QuoteMeta(option.Name) + "[` []").MatchString(text) {
			t.Errorf("--%s is missing", option.Name)
		}
	}
}
