package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

var screenshot = flag.String("screenshot", "", "save the page of the slow-hashes example to this file")

// inFolder writes files, given as pairs of name and text, into a new folder.
func inFolder(t *testing.T, files ...string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	for file := range slices.Chunk(files, 2) {
		path := filepath.Join(dir, file[0])
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o755)
		}
		if err == nil {
			err = os.WriteFile(path, []byte(file[1]), 0o755)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func expectInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", part, text)
		}
	}
}

const busy = "function busy(ms) {\n for (const end = Date.now() + ms; Date.now() < end;);\n}\n"

func TestTraceTree(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		want   []string
	}{
		"order": {
			"require('fs').stat('.', function done() {\nsetImmediate(function soon() { console.log('hi') })\nprocess.nextTick(function first() {})\nPromise.resolve().then(function second() {}) })",
			[]string{"#1 main script", "poll  no timeout", "#2 FSReqCallback done  from main.js:1 by #1", "#3 tick first  from main.js:3 by #2", "#4 promise job second  from main.js:4", "check", "#5 Immediate soon", "▸ hi", "thread 1"},
		},
		"blocked":  {busy + "setTimeout(function slow() { busy(200) }, 2)", []string{"Blocked loop at main.js:2", "at busy (main.js:2:", "at slow (main.js:4:", "Remedy:"}},
		"promises": {"setImmediate(async () => {\nfor (const end = Date.now() + 300; Date.now() < end;) await 0 })", []string{"more of the same", "Starvation at main.js:2", "promise jobs ran"}},
		"race":     {"setImmediate(() => {})\nsetTimeout(() => {}, 0)", []string{"Race at main.js:2", "setImmediate on line 1"}},
		"pool": {
			"process.env.UV_THREADPOOL_SIZE = 1\nfor (const n of [1, 2]) require('crypto').pbkdf2('a', 'b', 4e5, 64, 'sha512', () => {})",
			[]string{"Thread pool of 1 thread,", "Saturated pool at main.js:2"},
		},
		"exit":     {"setInterval(() => {}, 9e4)\nsetImmediate(process.exit)", []string{"process.exit was called", "1 × Timeout  main.js:1"}},
		"uncaught": {"require('net').createServer().listen(0, '127.0.0.1', () => { throw new Error('oops') })", []string{"Error: oops", "an error was not caught", "1 × TCPServerWrap  main.js:1"}},
		"worker":   {"new (require('worker_threads').Worker)('setImmediate(function inside() {})', { eval: true })", []string{"Event loop of main.js", "Event loop of worker 1", "Immediate inside"}},
		"escapes":  {`console.log('\x1b[2J')`, []string{"▸ ·[2J"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expectInOrder(t, gonode(t, inFolder(t, "main.js", c.script), "", "--trace-loop", "main.js").stderr, c.want...)
		})
	}
}

func TestTraceSurvivesStarvationAndCtrlC(t *testing.T) {
	t.Parallel()
	program, _ := os.Executable()
	command := exec.CommandContext(t.Context(), program, "--trace-loop", "-e", "(function again() { process.nextTick(again) })()")
	stderr, err := command.StderrPipe()
	if err != nil || command.Start() != nil {
		t.Fatal("cannot start", err)
	}
	var report strings.Builder
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if report.WriteString(lines.Text() + "\n"); strings.Contains(lines.Text(), "so far") {
			_ = command.Process.Signal(os.Interrupt)
		}
	}
	expectInOrder(t, report.String(), "Starvation at [eval]:1", "tick again", "Ctrl-C", "Findings", "Starvation")
	if _ = command.Wait(); command.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGINT {
		t.Errorf("it ended with %v", command.ProcessState)
	}
}

func TestTraceRefusesABadPathFirst(t *testing.T) {
	for _, target := range []string{"missing/trace.json", "trace.txt"} {
		if got := gonode(t, t.TempDir(), "", "--trace-loop="+target, "-p", "'ran'"); got.code != 9 || got.stdout != "" || got.stderr == "" {
			t.Errorf("%s: %+v", target, got)
		}
	}
}

func TestTraceJSON(t *testing.T) {
	dir := inFolder(t, "main.js", "require('fs').stat('.', () => {\n  setImmediate(() => setTimeout(() => {}, 5)) })")
	gonode(t, dir, "", "--trace-loop=trace.json", "main.js")
	var file struct {
		TraceEvents []struct {
			Name, Cat, Ph string
			Tid           int
			Args          struct {
				ScheduledAt string
				QueuedMs    *float64
			}
		}
	}
	if text, err := os.ReadFile(filepath.Join(dir, "trace.json")); err != nil || json.Unmarshal(text, &file) != nil {
		t.Fatalf("%v: %s", err, text)
	}
	var seen strings.Builder
	for _, e := range file.TraceEvents {
		if e.Ph == "X" && (e.Cat != "pool" || e.Tid == 1 && e.Args.QueuedMs != nil) {
			seen.WriteString(e.Cat + " " + e.Name + " " + strings.TrimPrefix(e.Args.ScheduledAt, dir+"/") + "\n")
		}
	}
	expectInOrder(t, seen.String(), "phase poll", "pool FSReqCallback main.js:1:", "callback FSReqCallback", "phase check", "callback Immediate main.js:2:3", "phase timers", "callback Timeout")
}

func TestTracePage(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	const hostile = "console.log('</script><img src=x onerror=document.title=1>')"
	dir := inFolder(t, "main.js", "setImmediate(function later() {})\nprocess.nextTick(function soon() {})\n"+hostile)
	gonode(t, dir, "", "--trace-loop=trace.html", "main.js")
	page := openPage(t, filepath.Join(dir, "trace.html"))

	page.expect(".active b", "main script")
	page.press("ArrowRight", "ArrowRight", "ArrowRight")
	page.expect("#source .current", hostile)
	page.expect("#output div", "</script><img src=x onerror=document.title=1>")
	page.expect("img", "")
	page.expect("[data-queue=check] li", "#3 later :1")
	page.press("ArrowDown")
	page.expect("#diagram .running", "#2 soon :2")
	page.press("End", "ArrowUp")
	page.expect(".active small", "setImmediate")
	page.press("Home", "ArrowRight")
	page.expect("#output div, [data-queue=tick] li", "")

	const look = `[getComputedStyle(document.body).color, document.querySelector('canvas').toDataURL()].join()`
	for _, key := range []string{"t", "+"} {
		before := page.evaluate(look)
		if page.press(key); page.evaluate(look) == before {
			t.Errorf("the key %s changes nothing", key)
		}
	}
}

// TestScreenshot makes the manual's picture.
func TestScreenshot(t *testing.T) {
	if *screenshot == "" {
		t.Skip("no -screenshot")
	}
	path := filepath.Join(t.TempDir(), "trace.html")
	gonode(t, testdata+"/examples", "", "--trace-loop="+path, "slow-hashes.js")
	page := openPage(t, path)
	page.press("t", "ArrowDown", "ArrowRight")
	page.expect("#output div", "the loop is free meanwhile")
	if err := os.WriteFile(*screenshot, page.call("Page.captureScreenshot", `{}`).Data, 0o644); err != nil {
		t.Fatal(err)
	}
}
