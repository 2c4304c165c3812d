package events

import (
	"maps"
	"math"
	"slices"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// NewNodeTargetClass returns NodeEventTarget: an EventTarget that also has an emitter's methods.
func (w *Web) NewNodeTargetClass() *bind.Class {
	rt := w.rt
	class := rt.NewClass(bind.ClassSpec{Name: "NodeEventTarget", Extends: w.EventTarget.Constructor})
	m := bind.MethodsOf[*Target](class.With(js.Plain), "NodeEventTarget")
	for _, name := range []string{"on", "addListener", "once"} {
		m.Method(name, 2, func(t *Target, c js.Call) js.Value {
			if kind, ok := t.checkListener(c); ok {
				t.add(kind, &listener{callback: c.Argument(1), bare: true, once: name == "once"})
			}
			return t.object
		})
	}
	for _, name := range []string{"off", "removeListener"} {
		m.Method(name, 3, func(t *Target, c js.Call) js.Value {
			rt.Invoke(t.object, "removeEventListener", c.Arguments...)
			return t.object
		})
	}
	m.Method("emit", 2, func(t *Target, c js.Call) js.Value {
		kind, data := rt.CheckString(c.Argument(0), "type"), c.Argument(1)
		heard := t.Listeners(kind) > 0
		t.Emit(kind, data, func() *js.Object { return js.Attach(w.NewEvent(w.customEvent, kind), &detail{data}) })
		return js.Bool(heard)
	})
	m.Method("removeAllListeners", 1, func(t *Target, c js.Call) js.Value {
		for kind, list := range t.listeners {
			if c.Argument(0) == js.Undefined || kind == c.Argument(0).String() {
				delete(t.handlers, kind)
				for _, l := range list {
					t.remove(kind, l)
				}
			}
		}
		return t.object
	})
	m.Method("listenerCount", 1, func(t *Target, c js.Call) js.Value { return js.Int(t.Listeners(c.Argument(0).String())) })
	m.Method("eventNames", 0, func(t *Target, _ js.Call) js.Value { return rt.NewStrings(slices.Sorted(maps.Keys(t.listeners))) })
	m.Method("getMaxListeners", 0, func(t *Target, _ js.Call) js.Value { return js.Num(t.maxListeners) })
	m.Method("setMaxListeners", 1, func(t *Target, c js.Call) js.Value {
		t.maxListeners = rt.CheckNumberIn(c.Argument(0), "setMaxListeners", 0, math.Inf(1))
		return js.Undefined
	})
	return class
}
