package timers

import (
	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// An immediate is the state of what setImmediate returns.
type immediate struct {
	loop.Immediate
	rt       *runtime.Runtime
	object   *js.Object
	callback js.Value
	args     []js.Value
	cause    runtime.Cause
}

// SetImmediate is setImmediate for a Go function.
func (m *Module) SetImmediate(f func()) { m.queue(m.function(f), nil) }

func (m *Module) setImmediate(c js.Call) js.Value {
	return m.queue(m.rt.CheckFunction(c.Argument(0), "callback"), js.Rest(c, 1)).object
}

func (m *Module) queue(callback js.Value, args []js.Value) *immediate {
	object, i := js.CreateWith[immediate](m.rt.JS(), m.immediate.Prototype)
	i.object, i.rt, i.callback, i.args = object, m.rt, callback, args
	i.Start(m.rt.Loop, i)
	i.cause = m.rt.CaptureObject("Immediate", object)
	return i
}

func (i *immediate) Run() {
	if !i.rt.Callback("Immediate", i.cause, func() { i.rt.Call(i.callback, i.object, i.args...) }) {
		i.rt.Loop.ExtendCheck()
	}
	i.clear()
}

func (i *immediate) clear() {
	i.Stop()
	i.rt.Release(i.cause)
	i.callback, i.args = js.Null, nil
}

// HasRef is false for an immediate that has run or been cleared.
func (i *immediate) HasRef() bool { return i.Active() && i.Immediate.HasRef() }

func clearImmediate(c js.Call) js.Value {
	if i := js.State[*immediate](c.Argument(0)); i != nil {
		i.clear()
	}
	return js.Undefined
}

func (m *Module) defineImmediate() {
	m.immediate = m.rt.NewClass(bind.ClassSpec{Name: "Immediate", Length: 2})
	methods := bind.MethodsOf[*immediate](m.immediate.Props, "Immediate")
	defineRef(methods)
	methods.SymbolMethod(js.SymDispose, 0, func(i *immediate, _ js.Call) js.Value {
		i.clear()
		return js.Undefined
	})
	methods.Getter("_onImmediate", func(i *immediate) js.Value { return i.callback })
	methods.Getter("_argv", func(i *immediate) js.Value { return m.argsArray(i.args) })
	methods.Getter("_destroyed", func(i *immediate) js.Value { return js.Bool(!i.Active()) })
	m.immediate.InspectAs("_onImmediate", "_argv", "_destroyed")
}
