// Package readline is node:readline and node:readline/promises. Decoding keys and editing a line are
// in the packages beneath it.
package readline

import (
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's node:readline.
type Module struct {
	// Class is the Interface that takes callbacks.
	Class *bind.Class

	rt     *runtime.Runtime
	events *events.Module
	base   *bind.Class
}

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.events = rt, events.Of(rt)
	m.base = rt.NewClass(bind.ClassSpec{Name: "Interface", Extends: m.events.Class.Constructor})
	m.defineMethods(m.methods(m.base))
	m.Class = rt.NewClass(bind.ClassSpec{Name: "Interface", Length: 4, Style: bind.FunctionStyle, Extends: m.base.Constructor,
		Init: func(this *js.Object, c js.Call) { m.Init(this, c) }})
	question := m.methods(m.Class).Method("question", 3, func(i *Interface, c js.Call) js.Value {
		options, callback := js.AsObject(c.Argument(1)), c.Argument(2)
		if js.IsFunction(c.Argument(1)) {
			options, callback = nil, c.Argument(1)
		}
		if signal := i.signal(options); !events.Aborted(signal) && js.IsFunction(callback) {
			i.ask(c.Argument(0), signal, func(answer js.Value) { rt.Call(callback, js.Undefined, answer) }, nil)
		}
		return js.Undefined
	})
	js.Put(question, rt.SymbolFor("nodejs.util.promisify.custom"), rt.NewFunction("question", 2, m.promiseAnswer))
}

func (m *Module) methods(class *bind.Class) bind.Methods[*Interface] {
	return bind.MethodsOf[*Interface](class.Props, "Interface")
}

func (m *Module) promiseAnswer(c js.Call) js.Value {
	return m.rt.Async(func(result *js.Deferred) {
		i := bind.This[*Interface](m.rt.Realm, c.This, "Interface")
		signal := i.signal(js.AsObject(c.Argument(1)))
		if events.Aborted(signal) {
			panic(events.AbortError(m.rt, signal))
		}
		i.ask(c.Argument(0), signal, result.Resolve, result.Reject)
	})
}

func (m *Module) exportsOf(class *bind.Class) bind.Props {
	exports := m.rt.NewExports()
	exports.Value("Interface", class.Constructor)
	exports.Method("createInterface", 4, func(c js.Call) js.Value { return m.rt.Construct(class.Constructor, c.Arguments...) })
	return exports
}

// Exports returns the exports of node:readline.
func Exports(rt *runtime.Runtime) js.Value {
	m := Of(rt)
	exports := m.exportsOf(m.Class)
	m.defineCursor(exports)
	exports.Method("emitKeypressEvents", 1, func(c js.Call) js.Value {
		m.emitKeys(c.Argument(0).ToObject(rt.VM), js.AsObject(c.Argument(1)))
		return js.Undefined
	})
	exports.Lazy("promises", func() js.Value { return rt.Require("readline/promises") })
	return exports.Object
}

// PromiseExports returns the exports of node:readline/promises.
func PromiseExports(rt *runtime.Runtime) js.Value {
	m := Of(rt)
	class := rt.NewClass(bind.ClassSpec{Name: "Interface", Extends: m.base.Constructor, Init: func(this *js.Object, c js.Call) {
		m.Init(this, c).promises = true
	}})
	class.Method("question", 1, m.promiseAnswer)
	exports := m.exportsOf(class)
	exports.Lazy("Readline", m.defineActions)
	return exports.Object
}
