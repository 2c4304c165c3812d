// Package timers is node:timers and node:timers/promises. The order in which timers fire is the
// loop's business: this package gives them their JavaScript handles.
package timers

import (
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's node:timers.
type Module struct {
	rt                 *runtime.Runtime
	timeout, immediate *bind.Class
	// byID holds the timeouts that have been turned into numbers, until they end.
	byID                      map[string]*Timeout
	firing                    *Timeout
	lastID                    int
	warnedNegative, warnedNaN bool
}

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.byID = rt, map[string]*Timeout{}
	m.defineTimeout()
	m.defineImmediate()
}

// Exports returns the exports of node:timers.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := Of(rt), rt.NewExports()
	m.promisify(exports.Method("setTimeout", 2, func(c js.Call) js.Value { return m.setTimer(c, false) }), "setTimeout")
	exports.Method("clearTimeout", 1, m.clearTimer)
	m.promisify(exports.Method("setImmediate", 1, m.setImmediate), "setImmediate")
	exports.Method("clearImmediate", 1, clearImmediate)
	exports.Method("setInterval", 2, func(c js.Call) js.Value { return m.setTimer(c, true) })
	exports.Method("clearInterval", 1, m.clearTimer)
	exports.Lazy("promises", func() js.Value { return rt.Require("timers/promises") })
	return exports.Object
}

func (m *Module) promisify(fn *js.Object, name string) {
	js.DefineProperty(fn, m.rt.SymbolFor("nodejs.util.promisify.custom"), js.Property{
		Attributes: js.Enumerable,
		Getter:     m.rt.NewFunction("get", 0, func(js.Call) js.Value { return js.Get(m.rt.Require("timers/promises"), name) }),
	})
}

// A referenced is a timeout or an immediate.
type referenced interface {
	comparable
	SetRef(bool)
	HasRef() bool
}

func defineRef[T referenced](methods bind.Methods[T]) {
	for i, name := range []string{"ref", "unref"} {
		methods.Method(name, 0, func(handle T, c js.Call) js.Value {
			handle.SetRef(i == 0)
			return c.This
		})
	}
	methods.Method("hasRef", 0, func(handle T, _ js.Call) js.Value { return js.Bool(handle.HasRef()) })
}
