package test

import (
	"slices"
	"strconv"
	"time"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/test/mock"
	js "github.com/gonode/gonode/runtime/engine"
)

type stage uint8

const (
	waiting stage = iota
	preparing
	working // its children may run
	closing
	finished
)

// A test is a test, a suite, a file that runs in another process, or the root of a harness.
type test struct {
	*harness
	limits
	parent     *test
	kind, name string // the kind is "test", "suite" or "root"
	id, number int
	nesting    int
	place      js.Frame
	body       *js.Object
	file       *fileRun
	context    *js.Object
	// skip, todo and expectFailure are nil, true, or a reason.
	skip, todo, expectFailure js.Value
	// expectedError, if set, is what assert.throws must find the expected failure to match.
	expectedError          js.Value
	only, runOnly, omitted bool
	concurrency            int

	children          []*test
	started, active   int // of the children
	hooks             map[string][]hook
	building, inSetup bool
	onIdle            func()
	// stop ends the wait for whatever the test is doing.
	stop  func()
	abort *events.Signal
	plan  *plan

	stage       stage
	err         *js.Object
	began       time.Time
	duration    time.Duration
	diagnostics []js.Value
	finished    *js.Deferred
	progress
}

func (t *test) newChild(kind, name string) *test {
	t.lastID++
	return &test{
		harness: t.harness, limits: limits{timeout: t.timeout}, parent: t, kind: kind, name: name, id: t.lastID, nesting: t.nesting + 1,
		todo: t.todo, expectFailure: t.expectFailure, expectedError: t.expectedError, concurrency: t.concurrency, finished: t.rt.NewPromise(),
	}
}

func (t *test) adopt(child *test) {
	parent := t
	if t.stage > working && t.kind != "root" {
		parent, child.parent, child.nesting = t.root, t.root, 0
		child.fail("parentAlreadyFinished", js.Str("test could not be started because its parent finished"))
	}
	parent.children = append(parent.children, child)
	t.usesOnly = t.usesOnly || child.only
	child.announce("test:enqueue")
	if child.kind == "suite" && child.body != nil && child.skip == nil {
		child.building = true
		child.call(child.body, child.getContext(), limits{timeout: unlimited}, "testCodeFailure", func() {
			child.building = false
			parent.advance()
		})
	}
	if parent.kind == "root" { // all of a file's tests are known before any runs, as only needs
		t.rt.Enqueue(parent.advance)
	} else {
		parent.advance()
	}
}

// advance starts the children that may start, and tells when none is left.
func (t *test) advance() {
	if t.stage != working || t.runSetup() {
		return
	}
	for t.active < t.concurrency && t.started < len(t.children) && t.stage == working {
		child := t.children[t.started]
		if child.building {
			return
		}
		t.started++
		if child.omitted = !child.selected(); child.omitted {
			child.stage = finished
			child.finished.Resolve(js.Undefined)
		} else {
			t.active++
			child.start()
		}
	}
	if idle := t.onIdle; idle != nil && t.active == 0 && t.started == len(t.children) {
		t.onIdle = nil
		idle()
	}
}

func (t *test) start() {
	t.stage, t.began = preparing, time.Now()
	t.announce("test:dequeue")
	if t.parent.kind == "root" && t.parent.err != nil && t.err == nil {
		t.err = t.parent.err
	}
	if t.skip != nil || t.err != nil {
		t.rt.Enqueue(t.finish)
		return
	}
	t.runHooks(t.inherited("beforeEach"), "beforeEach", func() {
		if t.err != nil {
			t.close()
			return
		}
		t.stage = working
		t.within(t.limits, "", t.work, t.close)
	})
}

// work runs the body, and waits for the children and the plan.
func (t *test) work(done func()) {
	afterBody := func() {
		if t.stage != working {
			return
		}
		if t.err != nil {
			done()
			return
		}
		t.onIdle = func() { t.checkPlan(done) }
		t.advance()
	}
	switch {
	case t.file != nil:
		t.file.start(done)
	case t.kind == "test" && t.body != nil:
		t.invoke(t.body, t.getContext(), "testCodeFailure", afterBody)
	default:
		t.rt.Enqueue(afterBody)
	}
}

func (t *test) close() {
	t.stage = closing
	t.cancelChildren("test did not finish before its parent and was cancelled")
	t.runHooks(t.inherited("afterEach"), "afterEach", func() { t.runHooks(t.hooks["after"], "after", t.finish) })
}

func (t *test) cancelChildren(why string) {
	for _, child := range t.children {
		if child.stage == finished {
			continue
		}
		if child.omitted = child.stage == waiting && !child.selected(); !child.omitted {
			child.fail("cancelledByParent", js.Str(why))
		}
		child.cancelChildren(why)
		child.finish()
	}
}

func (t *test) finish() {
	if t.stage == finished {
		return
	}
	wasActive := t.stage != waiting
	if t.stage = finished; wasActive {
		t.duration = time.Since(t.began)
		t.parent.active--
	}
	t.interrupt()
	t.cancelChildren("test did not finish before its parent and was cancelled")
	failed := 0
	for _, child := range t.children {
		if child.err != nil && child.todo == nil {
			failed++
		}
	}
	if failed == 1 {
		t.fail("subtestsFailed", js.Str("1 subtest failed"))
	} else if failed > 1 {
		t.fail("subtestsFailed", js.Str(strconv.Itoa(failed)+" subtests failed"))
	}
	if t.expectFailure != nil && t.kind == "test" && t.skip == nil {
		t.judgeExpectedFailure()
	}
	if t.abort != nil {
		t.abort.Abort(js.Undefined)
	}
	if tracker := js.State[*mock.Tracker](js.Or(t.context, js.Undefined)); tracker != nil {
		t.rt.Guard(tracker.Reset)
	}
	t.complete()
	t.finished.Resolve(js.Undefined)
	t.parent.advance()
}

func (t *test) judgeExpectedFailure() {
	rt, failure := t.rt, t.err
	if t.err = nil; failure == nil {
		t.fail("expectedFailure", js.Str("test was expected to fail but passed"))
		return
	}
	var thrown js.Value = failure
	if cause := js.Get(failure, "cause"); js.Get(failure, "failureType").String() == "testCodeFailure" && cause.ToBoolean() {
		thrown = cause
	}
	if t.expectedError != nil {
		throw := rt.NewFunction("", 0, func(js.Call) js.Value { panic(thrown) })
		if ex := rt.Try(func() { rt.Invoke(rt.Require("assert"), "throws", throw, t.expectedError) }); ex != nil {
			t.err = t.failure("testCodeFailure", ex.Value(), "The test failed, but the error did not match the expected validation")
		}
	}
}

// fail records the first thing to go wrong.
func (t *test) fail(kind string, cause js.Value) {
	if t.err == nil {
		t.err = t.failure(kind, cause, "")
	}
}

// failure returns ERR_TEST_FAILURE, which has the message of its cause unless it is given one.
func (m *module) failure(kind string, cause js.Value, message string) *js.Object {
	if said := js.Or(js.Get(js.AsObject(cause), "message"), cause); message == "" && js.IsString(said) {
		message = js.ToString(said)
	} else if message == "" {
		message = m.rt.Inspect(said)
	}
	err := m.rt.Error("ERR_TEST_FAILURE", "%s", message)
	js.Set(err, "stack", js.Str("Error [ERR_TEST_FAILURE]: "+message))
	js.Put(err, "failureType", js.Str(kind))
	js.Put(err, "cause", cause)
	return err
}

func (t *test) fullName(separator string) string {
	if t.parent == nil || t.parent.kind == "root" {
		return t.name
	}
	return t.parent.fullName(separator) + separator + t.name
}

// selected reports whether only and the name patterns let a test run.
func (t *test) selected() bool {
	if t.file != nil {
		return true
	}
	parent := t.parent
	exclusive := parent.runOnly && t.honourOnly || t.onlyFlag && parent.kind == "root" ||
		t.honourOnly && parent.kind != "test" && parent.hasOnlyChild()
	if exclusive && !t.only && !t.hasOnlyChild() || t.matches(t.skipPatterns) {
		return false
	}
	for named := t; len(t.namePatterns) > 0; named = named.parent {
		if named.kind == "root" {
			return slices.ContainsFunc(t.children, (*test).selected)
		}
		if named.matches(t.namePatterns) {
			break
		}
	}
	return true
}

func (t *test) hasOnlyChild() bool {
	return t.usesOnly && slices.ContainsFunc(t.children, func(child *test) bool { return child.only || child.hasOnlyChild() })
}

func (t *test) matches(patterns []js.Value) bool {
	return slices.ContainsFunc(patterns, func(pattern js.Value) bool {
		search := t.rt.Intrinsic("String.prototype.search")
		return t.rt.Call(search, js.Str(t.name), pattern).ToInteger() >= 0 || t.rt.Call(search, js.Str(t.fullName(" ")), pattern).ToInteger() >= 0
	})
}
