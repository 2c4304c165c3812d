package assert

import (
	"fmt"
	"math"
	"slices"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A tracker is the state of a CallTracker, which is deprecated in favour of the mocks of node:test.
type tracker struct{ watched []*watched }

type watched struct {
	proxy, stack *js.Object
	name         string
	expected     int
	calls        []js.Value
}

func (m *module) defineTracker() js.Value {
	rt := m.rt
	class := rt.NewClass(bind.ClassSpec{Name: "CallTracker", Init: func(this *js.Object, _ js.Call) { js.Attach(this, &tracker{}) }})
	find := func(t *tracker, proxy js.Value) *watched {
		at := slices.IndexFunc(t.watched, func(w *watched) bool { return js.Value(w.proxy) == proxy })
		if at < 0 {
			panic(rt.InvalidArgValue("tracked", proxy, "is not a tracked function"))
		}
		return t.watched[at]
	}
	methods := bind.MethodsOf[*tracker](class.Props, "CallTracker")
	methods.Method("calls", 1, m.watch)
	methods.Method("getCalls", 1, func(t *tracker, c js.Call) js.Value {
		return rt.Freeze(rt.NewArray(slices.Clone(find(t, c.Argument(0)).calls)...))
	})
	methods.Void("reset", 1, func(t *tracker, c js.Call) {
		for _, w := range t.watched {
			if c.Argument(0) == js.Undefined {
				w.calls = nil
			}
		}
		if c.Argument(0) != js.Undefined {
			find(t, c.Argument(0)).calls = nil
		}
	})
	methods.Method("report", 0, func(t *tracker, _ js.Call) js.Value { return rt.NewArray(m.miscounts(t)...) })
	methods.Void("verify", 0, func(t *tracker, _ js.Call) {
		reports, message := m.miscounts(t), js.Value(js.Str("Functions were not called the expected number of times"))
		if len(reports) == 1 {
			message = js.Get(js.AsObject(reports[0]), "message")
		}
		if len(reports) > 0 {
			panic(m.report(m.errorClass, failure{actual: js.Undefined, expected: js.Undefined, operator: js.Undefined, message: message}))
		}
	})
	return class.Constructor
}

func (m *module) watch(t *tracker, c js.Call) js.Value {
	rt, function, count := m.rt, c.Argument(0), js.Or(c.Argument(1), js.Int(1))
	if rt.Exiting {
		panic(rt.Error("ERR_UNAVAILABLE_DURING_EXIT", "Cannot call function in process exit handler"))
	}
	if js.IsNumber(function) {
		function, count = js.Undefined, function
	}
	target := rt.CheckFunction(js.Or(function, rt.Intrinsic("Function.prototype")), "fn")
	w := &watched{name: "calls", expected: rt.CheckInteger(count, "expected", 1, math.MaxUint32), stack: rt.NewError("Error", "")}
	if name := js.Get(target, "name"); name.ToBoolean() {
		w.name = js.ToString(name)
	}
	traps := rt.On(rt.Create(nil))
	traps.Method("apply", 3, func(c js.Call) js.Value {
		args := js.AsObject(c.Argument(2))
		w.calls = append(w.calls, rt.Freeze(rt.Record(js.NewShape("thisArg", "arguments"), c.Argument(1), rt.Freeze(args))))
		return rt.Call(target, c.Argument(1), js.Elements(args)...)
	})
	w.proxy, t.watched = rt.Construct(rt.Intrinsic("Proxy"), target, traps.Object), append(t.watched, w)
	return w.proxy
}

func (m *module) miscounts(t *tracker) (reports []js.Value) {
	for _, w := range t.watched {
		if len(w.calls) != w.expected {
			message := fmt.Sprintf("Expected the %s function to be executed %d time(s) but was executed %d time(s).", w.name, w.expected, len(w.calls))
			reports = append(reports, m.rt.Record(js.NewShape("message", "actual", "expected", "operator", "stack"),
				js.Str(message), js.Int(len(w.calls)), js.Int(w.expected), js.Str(w.name), w.stack))
		}
	}
	return reports
}
