// Package test is node:test, and the runner behind gonode --test.
//
// Tests and suites form a tree under the root of a harness. Each runs its children in order, as many at
// once as its concurrency allows, and the harness turns the tree into a stream of events for reporters.
package test

import (
	"math"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/test/mock"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A module is one runtime's node:test.
type module struct {
	rt                        *runtime.Runtime
	events                    *events.Module
	testContext, suiteContext *bind.Class
	assertions                *js.Object // those that scripts have added
	snapshots                 snapshots
	// main is the harness of the tests that this program defines, once it has defined one.
	main     *harness
	toParent func(js.Value)
}

func moduleOf(rt *runtime.Runtime) *module {
	return runtime.Use(rt, func(m *module, rt *runtime.Runtime) {
		m.rt, m.events, m.assertions, m.snapshots.rt = rt, events.Of(rt), rt.Create(nil), rt
		m.defineContexts()
	})
}

// Exports returns the exports of node:test.
func Exports(rt *runtime.Runtime) js.Value {
	m := moduleOf(rt)
	exports, suite := rt.On(m.definer("test")), m.definer("suite")
	for _, kind := range hookKinds {
		exports.Method(kind, 2, func(c js.Call) js.Value {
			m.current().addHook(kind, c)
			return js.Undefined
		})
	}
	exports.Value("describe", suite)
	exports.Value("it", exports.Object)
	exports.Method("run", 0, m.run)
	exports.Value("suite", suite)
	exports.Value("test", exports.Object)
	exports.Value("mock", mock.Of(rt).NewTracker())
	exports.Value("snapshot", m.snapshots.settings())

	assert := rt.On(rt.Create(nil))
	assert.Method("register", 2, func(c js.Call) js.Value {
		js.Put(m.assertions, rt.CheckString(c.Argument(0), "name"), rt.CheckFunction(c.Argument(1), "fn"))
		return js.Undefined
	})
	exports.Value("assert", assert.Object)
	return exports.Object
}

// definer returns test or suite, with its shorthands.
func (m *module) definer(kind string) *js.Object {
	define := func(flag string) js.Func {
		return func(c js.Call) js.Value { return m.current().define(kind, flag, c) }
	}
	function := m.rt.On(m.rt.NewFunction(kind, 3, define("")))
	for _, flag := range []string{"expectFailure", "skip", "todo", "only"} {
		function.Method(flag, 3, define(flag))
	}
	return function.Object
}

// running returns the test on whose account code is running, or nil.
func (m *module) running() *test {
	return js.State[*test](js.Or(m.rt.Context().Value(m.assertions), js.Undefined))
}

// current returns the test that a new one belongs to.
func (m *module) current() *test {
	if t := m.running(); t != nil {
		return t
	}
	if m.main == nil {
		m.startMain()
	}
	return m.main.root
}

// define adds a child from the arguments of test(): a name, options and a function, each of which may be left out.
func (t *test) define(kind, flag string, c js.Call) js.Value {
	rt, name, options, body := t.rt, c.Argument(0), c.Argument(1), c.Argument(2)
	if !js.IsString(name) && name != js.Undefined {
		name, options, body = js.Undefined, name, options
	}
	if js.IsFunction(options) {
		options, body = js.Undefined, options
	}
	child := t.newChild(kind, "<anonymous>")
	if js.IsFunction(body) {
		child.body = js.AsObject(body)
	}
	if !name.ToBoolean() {
		name = js.Get(child.body, "name")
	}
	if name.ToBoolean() {
		child.name = js.ToString(name)
	}
	if caller := rt.MappedFrames(1); len(caller) > 0 {
		child.place = caller[0]
		child.place.File = strings.TrimPrefix(child.place.File, "file://")
	}
	child.configure(js.AsObject(options), flag)
	t.adopt(child)
	if t.kind == "suite" {
		return rt.Resolved(js.Undefined) // a suite that waited for its tests could never start them
	}
	return child.finished.Promise
}

func (t *test) configure(options *js.Object, flag string) {
	rt := t.rt
	mark := func(name string) js.Value {
		if given := js.Get(options, name); js.IsString(given) && (given.ToBoolean() || name == "todo") {
			return given
		} else if given.ToBoolean() || flag == name {
			return js.True
		}
		return nil
	}
	t.skip, t.only = mark("skip"), mark("only") != nil
	if todo := mark("todo"); todo != nil {
		t.todo = todo
	}
	if expected := mark("expectFailure"); expected != nil {
		t.expectFailure, t.expectedError = expected, nil
		t.readExpectedError(js.AsObject(js.Get(options, "expectFailure")))
	}
	if concurrency := js.Get(options, "concurrency"); !js.IsNullish(concurrency) {
		t.concurrency = t.readConcurrency(concurrency, math.MaxInt)
	}
	t.limits = t.readLimits(options, t.timeout)
	if count := js.Get(options, "plan"); count != js.Undefined {
		t.plan = &plan{expected: rt.CheckUint32(count, "count")}
	}
}

// readExpectedError takes what assert.throws does, or that as the match of an object that may have a label.
func (t *test) readExpectedError(given *js.Object) {
	if given == nil {
		return
	}
	keys := js.Keys(given, false)
	switch {
	case js.IsFunction(given) || js.BrandOf(given) == js.BrandRegExp ||
		slices.ContainsFunc(keys, func(key js.Value) bool { return key.String() != "match" && key.String() != "label" }):
		t.expectedError = given
	case len(keys) == 0:
		panic(t.rt.InvalidArgValue("options.expectFailure", given, "must not be an empty object"))
	default:
		if t.expectFailure = js.Or(js.Get(given, "label"), js.True); js.Get(given, "match") != js.Undefined {
			t.expectedError = js.Get(given, "match")
		}
	}
}

func (m *module) readConcurrency(v js.Value, most int) int {
	switch {
	case v == js.True:
		return most
	case v == js.False:
		return 1
	case !js.IsNumber(v):
		panic(m.rt.InvalidArgType("options.concurrency", v, "boolean", "number"))
	}
	return m.rt.CheckInteger(v, "options.concurrency", 1, math.MaxUint32)
}

// limits say when a test or a hook is given up.
type limits struct {
	timeout float64 // milliseconds
	signal  *js.Object
}

func (m *module) readLimits(options *js.Object, timeout float64) limits {
	if given := js.Get(options, "timeout"); !js.IsNullish(given) {
		if timeout = math.Inf(1); !given.StrictEquals(js.Num(timeout)) {
			timeout = m.rt.CheckNumberIn(given, "options.timeout", 0, math.MaxInt32)
		}
	}
	return limits{timeout, m.rt.CheckSignal(js.Get(options, "signal"), "options.signal")}
}
