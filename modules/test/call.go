package test

import (
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/timers"
	js "github.com/gonode/gonode/runtime/engine"
)

const unlimited = math.MaxFloat64

var hookKinds = [...]string{"after", "afterEach", "before", "beforeEach"}

type hook struct {
	limits
	body *js.Object
}

func (t *test) addHook(kind string, c js.Call) {
	if t.hooks == nil {
		t.hooks = map[string][]hook{}
	}
	h := hook{t.readLimits(js.AsObject(c.Argument(1)), unlimited), t.rt.CheckFunction(c.Argument(0), "fn")}
	if t.hooks[kind] = append(t.hooks[kind], h); kind == "before" && t.stage == working {
		t.runSetup()
	}
}

// runSetup runs the before hooks that have not run, and reports whether children must wait for them.
func (t *test) runSetup() bool {
	if hooks := t.hooks["before"]; len(hooks) > 0 && !t.inSetup {
		t.inSetup, t.hooks["before"] = true, nil
		t.runHooks(hooks, "before", func() {
			if t.inSetup = false; t.err != nil && t.kind != "root" {
				t.interrupt()
				return
			}
			t.advance()
		})
	}
	return t.inSetup
}

// inherited returns the beforeEach hooks around a test from the outside in, or the afterEach hooks from the inside out.
func (t *test) inherited(kind string) (hooks []hook) {
	for outer := t.parent; outer != nil && t.kind == "test"; outer = outer.parent {
		if kind == "beforeEach" {
			hooks = slices.Concat(outer.hooks[kind], hooks)
		} else {
			hooks = append(hooks, outer.hooks[kind]...)
		}
	}
	return hooks
}

// runHooks runs hooks one after another, until one fails.
func (t *test) runHooks(hooks []hook, kind string, done func()) {
	if len(hooks) == 0 || t.stage == finished {
		done()
		return
	}
	earlier := t.err
	t.call(hooks[0].body, t.getContext(), hooks[0].limits, "hookFailed", func() {
		if t.err == earlier {
			t.runHooks(hooks[1:], kind, done)
			return
		}
		t.err = t.failure("hookFailed", js.Get(t.err, "cause"), "failed running "+kind+" hook")
		done()
	})
}

func (t *test) call(body, context *js.Object, l limits, failureKind string, done func()) {
	t.within(l, failureKind, func(done func()) { t.invoke(body, context, failureKind, done) }, done)
}

// within does some work, and calls done once: when the work ends, passes a limit or is interrupted.
func (t *test) within(l limits, failureKind string, work func(done func()), done func()) {
	outer, undo := t.stop, []func(){}
	end := sync.OnceFunc(func() {
		for _, f := range undo {
			f()
		}
		t.stop = outer
		t.rt.Enqueue(done)
	})
	giveUp := func(kind string, cause js.Value) {
		if failureKind != "" {
			kind = failureKind
		}
		t.fail(kind, cause)
		end()
	}
	aborted := func() { giveUp("testAborted", js.Get(l.signal, "reason")) }
	if events.Aborted(l.signal) {
		aborted()
		return
	}
	t.stop, undo = end, append(undo, events.OnAbort(t.rt, l.signal, aborted))
	if l.timeout < unlimited {
		undo = append(undo, timers.Of(t.rt).SetTimeout(js.Num(l.timeout), func() {
			giveUp("testTimeoutFailure", js.Str("test timed out after "+js.Num(l.timeout).String()+"ms"))
		}).Clear)
	}
	work(end)
}

// interrupt stops waiting for what the test is doing.
func (t *test) interrupt() {
	if t.stop != nil {
		t.stop()
	}
}

// invoke calls a test's or a hook's function, which may return a promise or take a callback.
func (t *test) invoke(body, context *js.Object, failureKind string, done func()) {
	rt := t.rt
	defer rt.SetContext(rt.SetContext(rt.Context().With(t.assertions, context)))
	outcome := rt.Async(func(result *js.Deferred) {
		if t.kind == "suite" && body == t.body || js.Length(body) != 2 {
			result.Resolve(rt.Call(body, context, context))
			return
		}
		calls := 0
		callback := t.events.Listener(func(c js.Call) {
			if calls++; calls == 2 {
				panic(t.failure("multipleCallbackInvocations", js.Str("callback invoked multiple times"), ""))
			}
			if c.Argument(0).ToBoolean() {
				result.Reject(c.Argument(0))
			}
			result.Resolve(js.Undefined)
		})
		if js.BrandOf(rt.Call(body, context, context, callback)) == js.BrandPromise {
			t.fail("callbackAndPromisePresent", js.Str("passed a callback but also returned a Promise"))
			result.Resolve(js.Undefined)
		}
	})
	rt.Await(outcome, func(js.Value) { done() }, func(reason js.Value) {
		if t.stage != finished {
			t.fail(failureKind, reason)
		}
		done()
	})
}

// A plan is how many assertions and subtests a test says that it has.
type plan struct {
	expected, counted int
	wait              js.Value // nil, true or milliseconds
	reached           func()
}

func (t *test) count() {
	if p := t.plan; p != nil {
		if p.counted++; p.counted == p.expected && p.reached != nil {
			p.reached()
		}
	}
}

func (t *test) checkPlan(done func()) {
	p := t.plan
	if p == nil || p.counted == p.expected {
		done()
		return
	}
	fail := func(text string) {
		t.fail("testCodeFailure", js.Str(text+" "+strconv.Itoa(p.expected)+" assertions but received "+strconv.Itoa(p.counted)))
		done()
	}
	switch {
	case p.wait == nil || p.counted > p.expected:
		fail("plan expected")
	case p.wait == js.True:
		p.reached = done
	default:
		timer := timers.Of(t.rt).SetTimeout(p.wait, func() { fail("plan timed out after " + p.wait.String() + "ms: expected") })
		p.reached = func() {
			timer.Clear()
			done()
		}
	}
}
