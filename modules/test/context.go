package test

import (
	"math"
	"slices"
	"strconv"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/test/mock"
	"github.com/gonode/gonode/modules/timers"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// getContext returns what the test's function and hooks are given.
func (t *test) getContext() *js.Object {
	if t.context == nil {
		class := t.testContext
		if t.kind == "suite" {
			class = t.suiteContext
		}
		t.context = js.Attach(class.New(), t)
	}
	return t.context
}

func (m *module) defineContext(name string) (*bind.Class, bind.Methods[*test]) {
	class := m.rt.NewClass(bind.ClassSpec{Name: name})
	methods := bind.MethodsOf[*test](class.Props, name)
	methods.Getter("signal", func(t *test) js.Value {
		if t.abort == nil {
			t.abort = events.WebOf(m.rt).NewSignal()
		}
		return t.abort.Object
	})
	methods.Getter("name", func(t *test) js.Value { return js.Str(t.name) })
	methods.Getter("filePath", func(t *test) js.Value { return t.entryFile() })
	methods.Getter("fullName", func(t *test) js.Value { return js.Str(t.fullName(" > ")) })
	methods.Getter("passed", func(t *test) js.Value { return js.Bool(t.stage > working && t.err == nil) })
	methods.Getter("attempt", func(*test) js.Value { return js.Int(0) })
	methods.Void("diagnostic", 1, func(t *test, c js.Call) { t.diagnostics = append(t.diagnostics, c.Argument(0)) })
	return class, methods
}

// entryFile returns the path of the file that was run.
func (t *test) entryFile() js.Value {
	for t.nesting > 0 {
		t = t.parent
	}
	if t.sharesProcess {
		return js.Str(t.place.File)
	}
	return js.At(js.AsObject(js.Get(t.rt.Require("process"), "argv")), 1)
}

func (m *module) defineContexts() {
	rt := m.rt
	var methods bind.Methods[*test]
	m.suiteContext, _ = m.defineContext("SuiteContext")
	m.testContext, methods = m.defineContext("TestContext")
	methods.Getter("error", func(t *test) js.Value { return js.Or(t.err, js.Null) })
	methods.Getter("workerId", func(*test) js.Value {
		if id, err := strconv.Atoi(rt.Env.Get("NODE_TEST_WORKER_ID")); err == nil {
			return js.Int(id)
		}
		return js.Undefined
	})
	methods.Void("plan", 1, (*test).setPlan)
	methods.Getter("assert", func(t *test) js.Value {
		js.Define(t.context, "assert", t.newAssert(), js.Configurable)
		return js.Get(t.context, "assert")
	})
	methods.Getter("mock", func(t *test) js.Value {
		tracker := mock.Of(rt).NewTracker()
		js.Define(js.Attach(t.context, js.State[*mock.Tracker](tracker)), "mock", tracker, js.Configurable)
		return tracker
	})
	reason := func(c js.Call) js.Value {
		if c.Argument(0).ToBoolean() {
			return c.Argument(0)
		}
		return js.True
	}
	methods.Void("runOnly", 1, func(t *test, c js.Call) { t.runOnly = c.Argument(0).ToBoolean() })
	methods.Void("skip", 1, func(t *test, c js.Call) { t.skip = reason(c) })
	methods.Void("todo", 1, func(t *test, c js.Call) { t.todo = reason(c) })
	methods.Method("test", 3, func(t *test, c js.Call) js.Value {
		t.count()
		return t.define("test", "", c)
	})
	for _, kind := range hookKinds {
		methods.Void(kind, 2, func(t *test, c js.Call) { t.addHook(kind, c) })
	}
	m.testContext.Method("waitFor", 1, m.waitFor)
}

func (t *test) setPlan(c js.Call) {
	if t.plan != nil {
		panic(t.failure("testCodeFailure", js.Str("cannot set plan more than once"), ""))
	}
	p := &plan{expected: t.rt.CheckUint32(c.Argument(0), "count")}
	switch wait := js.Get(t.rt.CheckOptions(c.Argument(1), "options"), "wait"); {
	case js.IsNumber(wait):
		p.wait = js.Num(t.rt.CheckNumberIn(wait, "options.wait", 0, math.MaxInt32))
	case wait == js.True:
		p.wait = wait
	case wait != js.Undefined && wait != js.False:
		panic(t.rt.InvalidArgType("options.wait", wait, "boolean", "number"))
	}
	t.plan = p
}

// newAssert returns the assertions that count towards the test's plan.
func (t *test) newAssert() *js.Object {
	rt, assert := t.rt, t.rt.On(t.rt.Create(nil))
	add := func(name string, check js.Func) {
		assert.Method(name, 0, func(c js.Call) js.Value {
			t.count()
			return check(js.Call{This: t.context, Arguments: c.Arguments})
		})
	}
	add("snapshot", func(c js.Call) js.Value { return t.snapshots.check(t, c) })
	add("fileSnapshot", t.snapshots.checkFile)
	for _, source := range []*js.Object{rt.Require("assert"), t.assertions} {
		for _, key := range js.Keys(source, false) {
			if name := key.String(); source == t.assertions || !slices.Contains([]string{"AssertionError", "Assert", "CallTracker", "strict"}, name) {
				add(name, func(c js.Call) js.Value { return rt.Call(js.Get(source, name), c.This, c.Arguments...) })
			}
		}
	}
	return assert.Object
}

// waitFor calls a function again and again until it neither throws nor rejects.
func (m *module) waitFor(c js.Call) js.Value {
	rt, clock := m.rt, timers.Of(m.rt)
	condition, options := rt.CheckFunction(c.Argument(0), "condition"), rt.CheckOptions(c.Argument(1), "options")
	delay := func(name string, fallback int) js.Value {
		return js.Num(rt.CheckNumberIn(js.Or(js.Get(options, name), js.Int(fallback)), "options."+name, 0, math.MaxInt32))
	}
	interval, result, expired := delay("interval", 50), rt.NewPromise(), false
	var cause js.Value
	deadline := clock.SetTimeout(delay("timeout", 1000), func() {
		err := rt.NewError("Error", "waitFor() timed out")
		if expired = true; cause != nil {
			js.Put(err, "cause", cause)
		}
		result.Reject(err)
	})
	var poll func()
	poll = func() {
		if expired {
			return
		}
		rt.Await(rt.Async(func(d *js.Deferred) { d.Resolve(rt.Call(condition, js.Undefined)) }), func(value js.Value) {
			deadline.Clear()
			result.Resolve(value)
		}, func(reason js.Value) {
			cause = reason
			clock.SetTimeout(interval, poll).SetRef(false)
		})
	}
	poll()
	return result.Promise
}
