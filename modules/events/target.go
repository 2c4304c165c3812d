package events

import (
	"slices"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Target is the state of an EventTarget.
type Target struct {
	// Changed, if set, is told an event's number of listeners whenever that changes.
	Changed func(kind string, listeners int)

	web    *Web
	object *js.Object
	// A list is appended to, or else replaced, so a dispatch can range over the one that it found.
	listeners    map[string][]*listener
	handlers     map[string]*handler // the values of onabort and the like
	maxListeners float64
	warned       bool
}

type listener struct {
	callback               js.Value
	capture, once, passive bool
	// bare is a listener added in Node's style, which gets the event's data, not the event.
	bare bool
	// insistent is one that stopImmediatePropagation does not silence.
	insistent bool
	removed   bool
	unlink    func() // from the signal that can remove it
}

// InitTarget makes an instance of EventTarget, or of a subclass, work.
func (w *Web) InitTarget(this *js.Object) *Target {
	t := &Target{web: w, object: this, maxListeners: Of(w.rt).defaultMaxListeners}
	js.Attach(this, t)
	return t
}

func (w *Web) defineTarget() {
	w.EventTarget = w.rt.NewClass(bind.ClassSpec{Name: "EventTarget", Style: bind.WebStyle, Init: func(this *js.Object, _ js.Call) { w.InitTarget(this) }})
	m := bind.MethodsOf[*Target](w.EventTarget.Props, "EventTarget")
	m.Method("addEventListener", 2, (*Target).addEventListener)
	m.Method("removeEventListener", 2, func(t *Target, c js.Call) js.Value {
		if kind, ok := t.checkListener(c); ok {
			t.removeCallback(kind, c.Argument(1), c.Argument(2) == js.True || js.Get(js.AsObject(c.Argument(2)), "capture") == js.True)
		}
		return js.Undefined
	})
	m.Method("dispatchEvent", 1, func(t *Target, c js.Call) js.Value {
		e := js.State[*event](c.Argument(0))
		switch {
		case len(c.Arguments) == 0:
			panic(w.rt.MissingArgs("event"))
		case e == nil:
			panic(w.rt.InvalidArgType("event", c.Argument(0), "Event"))
		case e.dispatching:
			panic(w.rt.Error("ERR_EVENT_RECURSION", `The event "%s" is already being dispatched`, e.kind))
		}
		t.Dispatch(js.AsObject(c.Argument(0)))
		return js.Bool(!e.prevented)
	})
	w.EventTarget.InspectAs()
}

// checkListener returns the event's type, and false if there is no listener.
func (t *Target) checkListener(c js.Call) (string, bool) {
	rt := t.web.rt
	if len(c.Arguments) < 2 {
		panic(rt.MissingArgs("type", "listener"))
	}
	kind, callback := js.ToString(c.Argument(0)), c.Argument(1)
	if js.AsObject(callback) == nil && !js.IsNullish(callback) {
		panic(rt.InvalidArgType("listener", callback, "EventListener"))
	}
	return kind, !js.IsNullish(callback)
}

func (t *Target) addEventListener(c js.Call) js.Value {
	rt, given := t.web.rt, c.Argument(2)
	options := js.AsObject(given)
	if options == nil && !js.IsNullish(given) && !js.IsBoolean(given) {
		panic(rt.InvalidArgType("options", given, "Object"))
	}
	l := &listener{
		callback: c.Argument(1), once: js.Get(options, "once").ToBoolean(),
		capture: given == js.True || js.Get(options, "capture").ToBoolean(), passive: js.Get(options, "passive").ToBoolean(),
	}
	signal := rt.CheckSignal(js.Get(options, "signal"), "options.signal")
	kind, ok := t.checkListener(c)
	if !ok {
		rt.Warn("addEventListener called with "+l.callback.String()+" which has no effect.", "AddEventListenerArgumentTypeWarning", "")
	} else if !Aborted(signal) && t.add(kind, l) {
		l.unlink = OnAbort(rt, signal, func() { t.remove(kind, l) })
	}
	return js.Undefined
}

func (t *Target) find(kind string, callback js.Value, capture bool) *listener {
	for _, l := range t.listeners[kind] {
		if l.callback == callback && l.capture == capture {
			return l
		}
	}
	return nil
}

// add reports false for a listener that is already there.
func (t *Target) add(kind string, l *listener) bool {
	if t.find(kind, l.callback, l.capture) != nil {
		return false
	}
	if t.listeners == nil {
		t.listeners = map[string][]*listener{}
	}
	t.setListeners(kind, append(t.listeners[kind], l))
	if n := t.Listeners(kind); t.maxListeners > 0 && float64(n) > t.maxListeners && !t.warned {
		t.warned = true
		Of(t.web.rt).warnOfLeak("EventTarget", "target", t.object, js.Str(kind), n, t.maxListeners)
	}
	return true
}

func (t *Target) removeCallback(kind string, callback js.Value, capture bool) {
	if l := t.find(kind, callback, capture); l != nil {
		t.remove(kind, l)
	}
}

func (t *Target) remove(kind string, l *listener) {
	if l.removed {
		return
	}
	l.removed = true
	if list := t.listeners[kind]; list[0] == l {
		t.setListeners(kind, list[1:])
	} else {
		t.setListeners(kind, slices.DeleteFunc(slices.Clone(list), func(other *listener) bool { return other == l }))
	}
	if l.unlink != nil {
		l.unlink()
	}
}

func (t *Target) setListeners(kind string, list []*listener) {
	if t.listeners[kind] = list; len(list) == 0 {
		delete(t.listeners, kind)
	}
	if t.Changed != nil {
		t.Changed(kind, len(list))
	}
}

// Listeners returns how many listeners an event has.
func (t *Target) Listeners(kind string) int { return len(t.listeners[kind]) }

// Dispatch calls the listeners of an Event.
func (t *Target) Dispatch(object *js.Object) {
	t.Emit(js.State[*event](object).kind, object, func() *js.Object { return object })
}

// Emit gives data to the listeners that were added in Node's style, and an Event to the rest. It
// makes the Event only if one is needed. What a listener throws is uncaught, on the next tick.
func (t *Target) Emit(kind string, data js.Value, newEvent func() *js.Object) {
	rt := t.web.rt
	object, e := js.AsObject(data), js.State[*event](data)
	if e != nil {
		e.target, e.dispatching = t.object, true
	}
	throwLater := func(err js.Value) js.Value {
		rt.NextTick(func() { panic(err) })
		return js.Undefined
	}
	for _, l := range t.listeners[kind] {
		if l.removed || e != nil && e.stoppedNow && !l.insistent {
			continue
		}
		if l.once {
			t.remove(kind, l)
		}
		argument := data
		if !l.bare {
			if e == nil {
				object = newEvent()
				e = js.State[*event](object)
				e.target, e.dispatching = t.object, true
			}
			argument, e.inPassive = object, l.passive
		}
		if ex := rt.Try(func() {
			if result := js.AsObject(t.call(l.callback, argument)); js.IsFunction(js.Get(result, "then")) {
				rt.Then(result, nil, throwLater)
			}
		}); ex != nil {
			throwLater(ex.Value())
		}
	}
	if e != nil {
		e.dispatching, e.inPassive = false, false
	}
}

func (t *Target) call(callback, argument js.Value) js.Value {
	if js.IsFunction(callback) {
		return t.web.rt.Call(callback, t.object, argument)
	}
	if handle := js.Get(js.AsObject(callback), "handleEvent"); js.IsFunction(handle) {
		return t.web.rt.Call(handle, callback, argument)
	}
	return js.Undefined
}

// DefineHandler adds to a subclass of EventTarget an attribute such as onabort, for the event "abort".
func (w *Web) DefineHandler(class *bind.Class, kind string) {
	bind.MethodsOf[*Target](class.With(js.Plain), "EventTarget").Accessor("on"+kind, func(t *Target) js.Value {
		if handler := t.handlers[kind]; handler != nil {
			return handler.value
		}
		return js.Null
	}, func(t *Target, v js.Value) { t.setHandler(kind, v) })
}

type handler struct {
	value    js.Value
	listener *listener
}

// setHandler keeps a handler's place among the listeners while one function replaces another.
func (t *Target) setHandler(kind string, v js.Value) {
	h := t.handlers[kind]
	switch {
	case js.AsObject(v) == nil:
		if h != nil {
			delete(t.handlers, kind)
			t.remove(kind, h.listener)
		}
	case h != nil:
		h.value = v
	default:
		h = &handler{value: v}
		h.listener = &listener{callback: t.web.rt.NewFunction("eventHandler", 0, func(c js.Call) js.Value {
			if !js.IsFunction(h.value) {
				return js.Undefined
			}
			return t.web.rt.Call(h.value, c.This, c.Arguments...)
		})}
		if t.handlers == nil {
			t.handlers = map[string]*handler{}
		}
		t.handlers[kind] = h
		t.add(kind, h.listener)
	}
}
