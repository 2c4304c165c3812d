package main

// Each script under testdata ends with the output that Node gives it:
//
//	// Output:
//	// first line
//	// Exit: 3
//
// The last line is there only if the exit code is not 0. A first line "// Flags: …" gives options.
// With -node, the scripts run on that program instead, which checks the expectations themselves.
// With -record as well, they are written from what it prints.

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gonode/gonode/runtime/late"
)

var (
	node   = flag.String("node", "", "run the scripts on this Node, not on gonode")
	record = flag.Bool("record", false, "with -node, write each script's expected output")
)

const (
	testdata     = "../../testdata"
	outputMarker = "// Output:\n"
)

// TestMain lets the test binary stand in for gonode, so that scripts run under the race detector too.
func TestMain(m *testing.M) {
	if !slices.ContainsFunc(os.Args[1:], func(arg string) bool { return strings.HasPrefix(arg, "-test.") }) {
		main()
	}
	initLate()
	late.Compilers() // some tests run scripts in this process
	m.Run()
}

type result struct {
	stdout, stderr string
	code           int
}

// gonode runs the command line in a folder, or the -node program if there is one.
func gonode(t *testing.T, dir, stdin string, args ...string) result {
	t.Helper()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	if *node != "" {
		program = *node
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Stdin, command.Stdout, command.Stderr = dir, strings.NewReader(stdin), &stdout, &stderr
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TZ=UTC", "LANG=C.UTF-8", "GORACE=atexit_sleep_ms=0 halt_on_error=1"}
	command.WaitDelay = time.Second
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return result{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// asComment writes a result as a script holds it. Spaces at the ends of lines do not count.
func (r result) asComment() string {
	var text strings.Builder
	for line := range strings.Lines(r.stdout) {
		text.WriteString(strings.TrimRight("// "+line, " \r\n") + "\n")
	}
	if r.code != 0 {
		fmt.Fprintf(&text, "// Exit: %d\n", r.code)
	}
	return text.String()
}

func TestScripts(t *testing.T) {
	isScript := regexp.MustCompile(`\.[cm]?[jt]s$`)
	err := filepath.WalkDir(testdata, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "fixtures" {
			return fs.SkipDir
		}
		if isScript.MatchString(path) {
			t.Run(strings.TrimPrefix(path, testdata+"/"), func(t *testing.T) {
				t.Parallel()
				testScript(t, path)
			})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func testScript(t *testing.T, path string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	source, want, _ := strings.Cut(string(text), "\n"+outputMarker)
	var args []string
	if flags, ok := strings.CutPrefix(source, "// Flags:"); ok {
		flags, _, _ = strings.Cut(flags, "\n")
		args = strings.Fields(flags)
	}
	got := gonode(t, filepath.Dir(path), "", append(args, filepath.Base(path))...)
	switch {
	case *record && *node != "" && got.stdout != "":
		if err := os.WriteFile(path, []byte(strings.TrimRight(source, "\n")+"\n\n"+outputMarker+got.asComment()), 0o644); err != nil {
			t.Fatal(err)
		}
		if got.code != 0 {
			t.Logf("recorded exit code %d:\n%s", got.code, got.stderr)
		}
	case want == "":
		t.Errorf("the script has no expected output: see `make record`\n%s", got.stderr)
	case got.asComment() != want:
		t.Errorf("%s\n%s", firstDifference(got.asComment(), want), got.stderr)
	}
}

func firstDifference(got, want string) string {
	a, b := append(strings.Split(got, "\n"), "(the end)"), append(strings.Split(want, "\n"), "(the end)")
	line := 0
	for a[line] == b[line] {
		line++
	}
	return fmt.Sprintf("output line %d:\n got %s\nwant %s", line+1, a[line], b[line])
}
