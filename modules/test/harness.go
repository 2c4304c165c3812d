package test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	js "github.com/gonode/gonode/runtime/engine"
)

// A harness is one run: a tree of tests, what selects among them, and where their events go.
type harness struct {
	*module
	root *test
	sink sink

	namePatterns, skipPatterns []js.Value
	// honourOnly lets tests that are marked only keep their siblings from running. With onlyFlag, the
	// others do not run even if none is marked.
	honourOnly, onlyFlag, usesOnly bool
	forceExit, sharesProcess       bool

	lastID int
	counts map[string]int
	failed bool
}

// A sink takes a run's events, and then a call with no kind at their end.
type sink func(kind string, data *js.Object)

func (m *module) newHarness(to sink) *harness {
	h := &harness{module: m, sink: to, counts: map[string]int{}}
	h.root = &test{harness: h, kind: "root", name: "<root>", nesting: -1, concurrency: 1, stage: working, began: time.Now()}
	h.root.timeout, h.root.announced = unlimited, true
	return h
}

// startMain makes the harness of a program that defines tests, which ends when the program does.
func (m *module) startMain() {
	if m.rt.Env.Get(childVariable) != "" {
		m.adoptMain(m.newHarness(m.sendToParent))
	} else {
		m.adoptMain(m.newHarness(m.reportersOfFlags()))
		m.main.honourOnly = true
	}
	m.main.configure(m.optionsOfFlags())
}

func (m *module) adoptMain(h *harness) {
	rt, process := m.rt, m.rt.Require("process")
	m.main = h
	h.watchForIdle()
	// An empty loop with tests unfinished means that they never will.
	m.events.Once(process, "beforeExit", m.events.Listener(func(js.Call) {
		h.root.cancelChildren("Promise resolution is still pending but the event loop has already resolved")
		h.tearDown(h.end)
	}))
	m.events.Once(process, "exit", m.events.Listener(func(js.Call) { h.end() }))
	outer := rt.ClaimUncaught
	rt.ClaimUncaught = func(thrown js.Value) bool { return outer != nil && outer(thrown) || h.claim(thrown) }
}

// watchForIdle runs the root's after hooks when no test is left, since they may close what keeps the loop alive.
func (h *harness) watchForIdle() {
	h.root.onIdle = func() {
		h.tearDown(func() {
			if h.watchForIdle(); h.forceExit {
				h.end()
				h.rt.NextTick(func() { h.rt.Invoke(h.rt.Require("process"), "exit") })
			}
		})
	}
}

func (h *harness) tearDown(done func()) {
	root, hooks := h.root, h.root.hooks["after"]
	delete(root.hooks, "after")
	if len(hooks) == 0 {
		done()
		return
	}
	// A failure here belongs to no test, so it is reported as one more.
	t := root.newChild("test", js.Or(root.entryFile(), js.Str("<root>")).String())
	t.context, t.stage = root.getContext(), closing
	t.runHooks(hooks, "after", func() {
		if t.stage = finished; t.err != nil {
			root.children = append(root.children, t)
			root.started++
			t.complete()
		}
		done()
	})
}

// claim makes an uncaught error the failure of the test that caused it.
func (h *harness) claim(thrown js.Value) bool {
	t := h.running()
	if t == nil {
		t = h.root
	}
	if t == h.root && t.started == 0 {
		return false // the file itself has failed
	}
	h.rt.EmitProcess("uncaughtException", thrown, js.Str("uncaughtException"))
	if t != h.root && t.stage != finished {
		t.fail("uncaughtException", thrown)
		t.interrupt()
		return true
	}
	culprit := "A resource"
	if t != h.root {
		file, _ := filepath.Rel(h.rt.Dir.Get(), t.place.File)
		culprit = fmt.Sprintf(`Test "%s" at %s:%d:%d`, t.name, file, t.place.Line, t.place.Column)
	}
	h.failed = true
	h.root.diagnostics = append(h.root.diagnostics, js.Str("Error: "+culprit+` generated asynchronous activity after the test ended. This activity created the error "`+
		h.rt.Call(h.rt.Intrinsic("String"), js.Undefined, thrown).String()+`" and would have caused the test to fail, but instead triggered an uncaughtException event.`))
	return true
}

// progress is how much of a test has been reported.
type progress struct {
	announced bool
	reported  int // children, also those that were omitted
	shown     int
}

func milliseconds(d time.Duration) js.Value { return js.Num(float64(d.Nanoseconds()) / 1e6) }

// event returns what every event says of a test, after the given names and values.
func (t *test) event(shape js.Shape, values ...js.Value) *js.Object {
	data := t.rt.Build(nil, shape, values...)
	if t.place.File != "" {
		js.Put(data, "line", js.Int(t.place.Line))
		js.Put(data, "column", js.Int(t.place.Column))
		js.Put(data, "file", js.Str(t.place.File))
	}
	return data
}

var (
	announceShape   = js.NewShape("nesting", "name", "type", "testId")
	resultShape     = js.NewShape("name", "nesting", "testNumber", "testId", "details")
	detailsShape    = js.NewShape("duration_ms", "type")
	planShape       = js.NewShape("nesting", "count")
	diagnosticShape = js.NewShape("nesting", "message", "level")
	summaryShape    = js.NewShape("success", "counts", "duration_ms", "file")
)

func (t *test) announce(kind string) {
	data := t.event(announceShape, js.Int(t.nesting), js.Str(t.name), js.Str(t.kind), js.Int(t.id))
	if kind == "test:start" {
		js.Delete(data, "type")
	}
	t.sink(kind, data)
}

func (t *test) result() *js.Object {
	details := t.rt.Build(nil, detailsShape, milliseconds(t.duration), js.Str(t.kind))
	if t.err != nil {
		js.Put(details, "error", t.err)
	}
	data := t.event(resultShape, js.Str(t.name), js.Int(t.nesting), js.Int(t.number), js.Int(t.id), details)
	switch {
	case t.skip != nil:
		js.Put(data, "skip", t.skip)
	case t.todo != nil:
		js.Put(data, "todo", t.todo)
	case t.expectFailure != nil && t.kind == "test":
		js.Put(data, "expectFailure", t.expectFailure)
	}
	return data
}

// complete tells at once that a test has finished. Its result follows in the order of definition.
func (t *test) complete() {
	if !t.omitted {
		t.number = t.parent.shown + 1
		data := t.result()
		js.Put(js.AsObject(js.Get(data, "details")), "passed", js.Bool(t.err == nil))
		t.sink("test:complete", data)
	}
	t.root.flush()
}

// flush reports the results that are next in order, and whether it has reported all of the test's.
func (t *test) flush() bool {
	for t.reported < len(t.children) && (t.children[t.reported].omitted || t.children[t.reported].flush()) {
		t.reported++
	}
	if t.file != nil && t.file.forward() {
		return t.stage == finished
	}
	if t.stage != finished || t.reported < len(t.children) {
		return false
	}
	if t.introduce(); t.shown > 0 {
		t.sink("test:plan", t.event(planShape, js.Int(t.nesting+1), js.Int(t.shown)))
	}
	t.parent.shown++
	if t.number = t.parent.shown; t.err == nil {
		t.publishResult("test:pass", t.result())
	} else {
		t.publishResult("test:fail", t.result())
	}
	t.diagnose(t.diagnostics...)
	return true
}

func (t *test) introduce() {
	if !t.announced {
		t.announced = true
		t.parent.introduce()
		t.announce("test:start")
	}
}

func (t *test) diagnose(messages ...js.Value) {
	for _, message := range messages {
		t.sink("test:diagnostic", t.event(diagnosticShape, js.Int(max(t.nesting, 0)), message, js.Str("info")))
	}
}

// publishResult counts a result, which may be one from another process, and passes it on.
func (h *harness) publishResult(kind string, data *js.Object) {
	details := js.AsObject(js.Get(data, "details"))
	why, outcome := js.Get(js.AsObject(js.Get(details, "error")), "failureType").String(), "passed"
	switch {
	case js.Get(details, "type").String() == "suite":
		outcome = "suites"
	case js.Has(data, "skip"):
		outcome = "skipped"
	case js.Has(data, "todo"):
		outcome = "todo"
	case why == "cancelledByParent" || why == "testAborted" || why == "testTimeoutFailure":
		outcome = "cancelled"
	case kind == "test:fail":
		outcome = "failed"
	}
	if h.counts[outcome]++; outcome != "suites" {
		h.counts["tests"]++
	}
	h.failed = h.failed || kind == "test:fail" && !js.Has(data, "todo") && !js.Has(data, "skip")
	h.sink(kind, data)
}

// end reports the totals, once.
func (h *harness) end() {
	root, rt := h.root, h.rt
	if root.stage == finished {
		return
	}
	root.cancelChildren("test did not finish before its parent and was cancelled")
	root.stage, h.counts["topLevel"] = finished, root.shown
	duration, file := milliseconds(time.Since(root.began)), js.Undefined
	root.diagnose(root.diagnostics...)
	if h == h.main && rt.Env.Get(childVariable) != "" {
		file = root.entryFile()
	} else {
		h.sink("test:plan", root.event(planShape, js.Int(0), js.Int(root.shown)))
		for _, name := range strings.Fields("tests suites passed failed cancelled skipped todo") {
			root.diagnose(js.Str(strings.NewReplacer("passed", "pass", "failed", "fail").Replace(name) + " " + strconv.Itoa(h.counts[name])))
		}
		root.diagnose(js.Str("duration_ms " + duration.String()))
	}
	counts := rt.Create(nil)
	for _, name := range strings.Fields("tests failed passed cancelled skipped todo topLevel suites") {
		js.Put(counts, name, js.Int(h.counts[name]))
	}
	if h == h.main {
		if h.snapshots.save(); h.failed {
			rt.ExitCode = js.Int(1)
		}
	}
	h.sink("test:summary", rt.Build(nil, summaryShape, js.Bool(!h.failed), counts, duration, file))
	h.sink("", nil)
}
