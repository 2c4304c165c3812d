// Package events is node:events, with the web's EventTarget and AbortController.
//
// An emitter keeps its listeners where Node does, in this._events, because packages read and write
// that. So the methods work on any object, and need no Go state.
package events

import (
	"math"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's node:events. Its methods are how other modules use emitters: each goes
// through the object's own method, so a script's override is honoured.
type Module struct {
	// Class is EventEmitter.
	Class *bind.Class

	rt                  *runtime.Runtime
	emitMethod          js.Value
	defaultMaxListeners float64
	captureByDefault    bool
	changeDepth         int
	names               js.Words
	// The symbols are those that Node shows on an emitter, and events.errorMonitor.
	shapeMode, capture, errorMonitor *js.Symbol
}

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

// Exports returns the exports of node:events.
func Exports(rt *runtime.Runtime) js.Value { return Of(rt).Class.Constructor }

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.defaultMaxListeners = rt, 10
	m.shapeMode, m.capture = js.NewSymbol("shapeMode"), js.NewSymbol("kCapture")
	m.errorMonitor = js.NewSymbol("events.errorMonitor")
	m.defineEmitter()

	static := m.Class.Static
	static.Method("addAbortListener", 2, m.addAbortListener)
	static.Method("once", 2, m.once)
	static.Method("on", 2, m.iterate)
	static.Method("getEventListeners", 2, m.getEventListeners)
	static.Method("getMaxListeners", 1, m.getMaxListenersOf)
	static.Method("listenerCount", 2, func(c js.Call) js.Value { return js.Int(js.Length(js.AsObject(m.getEventListeners(c)))) })
	static.Value("EventEmitter", m.Class.Constructor)
	static.Value("usingDomains", js.False)
	static.Lazy("captureRejectionSymbol", func() js.Value { return rt.SymbolFor("nodejs.rejection") })
	static.Accessor("captureRejections", func(js.Call) js.Value { return js.Bool(m.captureByDefault) }, func(c js.Call) js.Value {
		m.captureByDefault = rt.CheckBool(c.Argument(0), "EventEmitter.captureRejections")
		return js.Undefined
	})
	static.Lazy("EventEmitterAsyncResource", func() js.Value { return js.Get(rt.Require("internal/async_emitter"), "EventEmitterAsyncResource") })
	static.Value("errorMonitor", m.errorMonitor)
	static.Accessor("defaultMaxListeners", func(js.Call) js.Value { return js.Num(m.defaultMaxListeners) }, func(c js.Call) js.Value {
		m.defaultMaxListeners = rt.CheckNumberIn(c.Argument(0), "defaultMaxListeners", 0, math.Inf(1))
		return js.Undefined
	})
	static.Method("setMaxListeners", 0, m.setMaxListenersOf)
	static.Method("init", 1, m.init)
}

// Init makes an object an emitter, as EventEmitter.call(this) does.
func (m *Module) Init(this *js.Object) {
	if own, _ := js.Own(this, "_events"); js.AsObject(own.Value) == nil {
		js.Put(this, "_events", m.rt.Create(nil))
		js.Put(this, "_eventsCount", js.Int(0))
	}
	js.Put(this, "_maxListeners", js.Get(this, "_maxListeners"))
	m.InitBuilt(this)
}

// InitBuilt is Init for an object that was built with an emitter's three properties.
func (m *Module) InitBuilt(this *js.Object) {
	if m.captureByDefault {
		js.Attach(this, capturing(true))
	}
}

// InitWith is Init that honours the constructor's options, which may be nil.
func (m *Module) InitWith(this, options *js.Object) {
	m.Init(this)
	if capture := js.Get(options, "captureRejections"); capture.ToBoolean() {
		js.Attach(this, capturing(m.rt.CheckBool(capture, "options.captureRejections")))
	}
}

// Emit emits an event, and reports whether it had listeners.
func (m *Module) Emit(emitter *js.Object, event string, args ...js.Value) bool {
	if method := js.Get(emitter, "emit"); method != m.emitMethod {
		return m.rt.Call(method, emitter, append(append(make([]js.Value, 0, 4), m.names.Of(event)), args...)...).ToBoolean()
	}
	listeners := js.Get(tableOf(emitter), event)
	if listeners == js.Undefined && event != "error" {
		return false
	}
	if event != "error" && js.IsFunction(listeners) && !bool(js.State[capturing](emitter)) {
		m.rt.Call(listeners, emitter, args...) // nothing here needs the event's name as a value
		return true
	}
	return m.emit(emitter, m.names.Of(event), listeners, args)
}

// A change is a method that adds or removes a listener. It is attached to the method's function.
type change func(this *js.Object, event, listener js.Value) js.Value

// DefineChange adds a method that takes an event and a listener, which Change can call directly.
func (m *Module) DefineChange(p bind.Props, name string, f func(this *js.Object, event, listener js.Value) js.Value) {
	js.Attach(p.Method(name, 2, func(c js.Call) js.Value { return f(c.This.ToObject(m.rt.VM), c.Argument(0), c.Argument(1)) }), change(f))
}

// Change calls such a method, or whatever a script has put in its place.
func (m *Module) Change(method js.Value, this *js.Object, event, listener js.Value) js.Value {
	// A script can make these methods call each other for ever, and only Call would stop that.
	const deepest = 8
	direct := js.State[change](method)
	if direct == nil || m.changeDepth == deepest {
		return m.rt.Call(method, this, event, listener)
	}
	m.changeDepth++
	defer func() { m.changeDepth-- }()
	return direct(this, event, listener)
}

// On adds a listener.
func (m *Module) On(emitter *js.Object, event string, listener js.Value) {
	m.Change(js.Get(emitter, "on"), emitter, m.names.Of(event), listener)
}

// Once adds a listener for one time.
func (m *Module) Once(emitter *js.Object, event string, listener js.Value) {
	m.Change(js.Get(emitter, "once"), emitter, m.names.Of(event), listener)
}

// Prepend adds a listener ahead of the others.
func (m *Module) Prepend(emitter *js.Object, event string, listener js.Value) {
	m.Change(js.Get(emitter, "prependListener"), emitter, m.names.Of(event), listener)
}

// Off removes a listener.
func (m *Module) Off(emitter *js.Object, event string, listener js.Value) {
	m.Change(js.Get(emitter, "removeListener"), emitter, m.names.Of(event), listener)
}

// Listener returns f as a function for On, Once and Off.
func (m *Module) Listener(f func(js.Call)) *js.Object {
	return m.rt.NewFunction("", 0, func(c js.Call) js.Value {
		f(c)
		return js.Undefined
	})
}

// ListenerCount returns how many listeners an event has.
func ListenerCount(emitter *js.Object, event string) int {
	return count(js.Get(tableOf(emitter), event))
}

// EmitMethod returns EventEmitter.prototype.emit as it was defined, for telling whether it is overridden.
func (m *Module) EmitMethod() js.Value { return m.emitMethod }
