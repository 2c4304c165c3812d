package worker

import (
	"fmt"
	"slices"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// messaging is one runtime's classes of the web's messaging.
type messaging struct {
	rt          *runtime.Runtime
	web         *events.Web
	port, event *bind.Class
}

func messagingOf(rt *runtime.Runtime) *messaging {
	return runtime.Use(rt, func(m *messaging, rt *runtime.Runtime) {
		m.rt, m.web = rt, events.WebOf(rt)
		m.definePort()
	})
}

// A messagePort is the state of a MessagePort.
type messagePort struct{ *port }

func (p *messagePort) CheckTransfer() {
	if p.box == nil || p.leaving {
		panic(p.rt.DOMException("MessagePort in transfer list is already detached", "DataCloneError"))
	}
}

func (p *messagePort) Transfer() (runtime.Revive, func()) {
	box := p.box
	p.box = nil
	box.setWake(nil)
	p.close()
	return func(rt *runtime.Runtime) *js.Object { return messagingOf(rt).newPort(box) }, box.close
}

func (m *messaging) newPort(box *mailbox) *js.Object {
	p := openPort(m.rt, box)
	this := js.Attach(m.port.New(), &messagePort{p})
	p.Owner = this
	target := m.web.InitTarget(this)
	listening := false
	target.Changed = func(kind string, listeners int) {
		if kind == "message" && listening != (listeners > 0) {
			listening = !listening
			p.listen(listening)
		}
	}
	p.receive = m.emitter(target)
	p.closed = func() {
		target.Emit("close", js.Undefined, func() *js.Object { return m.web.NewEvent(m.web.Event, "close") })
	}
	return this
}

// emitter returns a port's receive function for an EventTarget.
func (m *messaging) emitter(target *events.Target) func(string, js.Value, []js.Value) {
	return func(kind string, data js.Value, moved []js.Value) {
		target.Emit(kind, data, func() *js.Object {
			ports := slices.DeleteFunc(moved, func(v js.Value) bool { return js.State[*messagePort](v) == nil })
			return js.Attach(m.web.NewEvent(m.eventClass(), kind), &messageEvent{data: data, source: js.Null, ports: m.rt.Freeze(m.rt.NewArray(ports...))})
		})
	}
}

func (m *messaging) definePort() {
	rt := m.rt
	m.port = rt.NewClass(bind.ClassSpec{Name: "MessagePort", Style: bind.FunctionStyle, Extends: m.web.NewNodeTargetClass().Constructor, Init: func(*js.Object, js.Call) {
		panic(rt.PlainError("TypeError", "ERR_CONSTRUCT_CALL_INVALID", "Constructor cannot be called"))
	}})
	m.web.DefineHandler(m.port, "message")
	m.web.DefineHandler(m.port, "messageerror")
	methods := bind.MethodsOf[*messagePort](m.port.Props, "MessagePort")
	methods.Method("postMessage", 0, (*messagePort).post)
	methods.Method("hasRef", 0, func(p *messagePort, _ js.Call) js.Value { return js.Bool(p.KeepsAlive()) })
	methods.Void("ref", 0, func(p *messagePort, _ js.Call) { p.SetRef(true) })
	methods.Void("unref", 0, func(p *messagePort, _ js.Call) { p.SetRef(false) })
	methods.Void("start", 0, func(p *messagePort, _ js.Call) {
		p.started = true
		p.expect()
	})
	methods.Void("close", 0, func(p *messagePort, c js.Call) {
		if js.IsFunction(c.Argument(0)) {
			rt.Invoke(js.AsObject(c.This), "once", js.Str("close"), c.Argument(0))
		}
		p.closeAfterTurn()
	})
	m.port.SymbolMethod(inspect.Custom(rt.JS()), 0, func(c js.Call) js.Value {
		p := js.State[*messagePort](c.This)
		if p == nil {
			return c.This
		}
		return inspect.Labelled(rt.JS(), c, "MessagePort [EventTarget]", rt.Record(js.NewShape("active", "refed"), js.Bool(!p.Closed()), js.Bool(p.KeepsAlive())))
	})
}

func (m *messaging) channelClass() js.Value {
	rt := m.rt
	proto := rt.NewObject()
	class := rt.NewConstructor("MessageChannel", 0, func(js.Call) js.Value {
		panic(rt.PlainError("TypeError", "ERR_CONSTRUCT_CALL_REQUIRED", "Cannot call constructor without `new`"))
	}, func(_ []js.Value, newTarget *js.Object) *js.Object {
		a, b := newPair()
		return rt.Build(js.PrototypeFor(newTarget, proto), js.NewShape("port1", "port2"), m.newPort(a), m.newPort(b))
	})
	js.Define(class, "prototype", proto, js.Writable)
	js.Define(proto, "constructor", class, js.Hidden)
	return class
}

// A messageEvent is the state of a MessageEvent.
type messageEvent struct {
	data, source, ports js.Value
	origin, lastEventID string
}

func (m *messaging) eventClass() *bind.Class {
	if m.event == nil {
		m.event = m.rt.NewClass(bind.ClassSpec{Name: "MessageEvent", Length: 1, Style: bind.WebStyle, Extends: m.web.Event.Constructor, Init: m.initEvent})
		methods := bind.MethodsOf[*messageEvent](m.event.Props, "MessageEvent")
		methods.Getter("data", func(e *messageEvent) js.Value { return e.data })
		methods.Getter("origin", func(e *messageEvent) js.Value { return js.Str(e.origin) })
		methods.Getter("lastEventId", func(e *messageEvent) js.Value { return js.Str(e.lastEventID) })
		methods.Getter("source", func(e *messageEvent) js.Value { return e.source })
		methods.Getter("ports", func(e *messageEvent) js.Value { return e.ports })
	}
	return m.event
}

func (m *messaging) initEvent(this *js.Object, c js.Call) {
	rt, options := m.rt, m.web.InitEvent(this, c)
	checkPort := func(v js.Value, name string) {
		if js.State[*messagePort](v) == nil {
			rt.Throwf("TypeError", `MessageEvent constructor: Expected eventInitDict.%s ("%s") to be an instance of MessagePort.`, name, rt.Inspect(v))
		}
	}
	text := func(key string) string { return js.ToString(js.Or(js.Get(options, key), js.Str(""))) }
	e := &messageEvent{data: js.Or(js.Get(options, "data"), js.Null), source: js.Or(js.Get(options, "source"), js.Null), origin: text("origin"), lastEventID: text("lastEventId")}
	if e.source != js.Null {
		checkPort(e.source, "source")
	}
	var ports []js.Value
	if given := js.Get(options, "ports"); given != js.Undefined {
		if !js.Has(js.AsObject(given), js.SymIterator) {
			rt.Throwf("TypeError", "MessageEvent constructor: eventInitDict.ports (%s) is not iterable.", rt.Inspect(given))
		}
		for item := range rt.Iterate(given) {
			checkPort(item, fmt.Sprintf("ports[%d]", len(ports)))
			ports = append(ports, item)
		}
	}
	e.ports = rt.Freeze(rt.NewArray(ports...))
	js.Attach(this, e)
}

// WebExports returns an object that holds the classes, which are globals.
func WebExports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	exports.Lazy("MessagePort", func() js.Value { return messagingOf(rt).port.Constructor })
	exports.Lazy("MessageChannel", func() js.Value { return messagingOf(rt).channelClass() })
	exports.Lazy("MessageEvent", func() js.Value { return messagingOf(rt).eventClass().Constructor })
	exports.Lazy("BroadcastChannel", func() js.Value { return messagingOf(rt).broadcastClass() })
	return exports.Object
}
