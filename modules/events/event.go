package events

import (
	"time"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// An event is the state of an Event.
type event struct {
	kind                          string
	target                        *js.Object
	created                       time.Duration
	bubbles, cancelable, composed bool
	trusted, prevented            bool
	dispatching, inPassive        bool
	stopped, stoppedNow           bool
}

type detail struct{ value js.Value }

// InitEvent initialises an instance of Event, or of a subclass, from its constructor's arguments.
// It returns the options, which may be nil.
func (w *Web) InitEvent(this *js.Object, c js.Call) *js.Object {
	if len(c.Arguments) == 0 {
		panic(w.rt.MissingArgs("type"))
	}
	var options *js.Object
	if !js.IsNullish(c.Argument(1)) {
		options = w.rt.CheckObject(c.Argument(1), "options")
	}
	js.Attach(this, &event{
		bubbles: js.Get(options, "bubbles").ToBoolean(), cancelable: js.Get(options, "cancelable").ToBoolean(),
		composed: js.Get(options, "composed").ToBoolean(), kind: js.ToString(c.Argument(0)), created: w.rt.Loop.Elapsed(),
	})
	return options
}

// NewEvent returns a trusted event of a class, which is Event or a subclass.
func (w *Web) NewEvent(class *bind.Class, kind string) *js.Object {
	return js.Attach(class.New(), &event{kind: kind, trusted: true, created: w.rt.Loop.Elapsed()})
}

func (w *Web) defineEvent() {
	rt := w.rt
	w.Event = rt.NewClass(bind.ClassSpec{Name: "Event", Length: 1, Style: bind.WebStyle, Init: func(this *js.Object, c js.Call) { w.InitEvent(this, c) }})
	m := bind.MethodsOf[*event](w.Event.Props, "Event")
	action := func(name string, f func(*event)) {
		m.Method(name, 0, func(e *event, _ js.Call) js.Value {
			f(e)
			return js.Undefined
		})
	}
	flag := func(name string, f func(*event) bool) {
		m.Getter(name, func(e *event) js.Value { return js.Bool(f(e)) })
	}
	prevent := func(e *event) { e.prevented = e.prevented || e.cancelable && !e.inPassive }

	m.Method("initEvent", 1, func(e *event, c js.Call) js.Value {
		if len(c.Arguments) == 0 {
			panic(rt.MissingArgs("type"))
		}
		if !e.dispatching {
			e.kind, e.bubbles, e.cancelable = js.ToString(c.Argument(0)), c.Argument(1).ToBoolean(), c.Argument(2).ToBoolean()
		}
		return js.Undefined
	})
	action("stopImmediatePropagation", func(e *event) { e.stopped, e.stoppedNow = true, true })
	action("preventDefault", prevent)
	action("stopPropagation", func(e *event) { e.stopped = true })
	for _, name := range []string{"target", "srcElement"} {
		m.Getter(name, func(e *event) js.Value { return js.Or(e.target, js.Null) })
	}
	m.Getter("currentTarget", func(e *event) js.Value { return js.Or(e.currentTarget(), js.Null) })
	m.Getter("type", func(e *event) js.Value { return js.Str(e.kind) })
	m.Getter("timeStamp", func(e *event) js.Value { return js.Num(e.created.Seconds() * 1e3) })
	m.Getter("eventPhase", func(e *event) js.Value {
		if e.dispatching {
			return js.Int(2)
		}
		return js.Int(0)
	})
	m.Method("composedPath", 0, func(e *event, _ js.Call) js.Value {
		if e.dispatching {
			return rt.NewArray(e.target)
		}
		return rt.NewArray()
	})
	flag("cancelable", func(e *event) bool { return e.cancelable })
	flag("defaultPrevented", func(e *event) bool { return e.prevented })
	flag("returnValue", func(e *event) bool { return !e.prevented })
	flag("bubbles", func(e *event) bool { return e.bubbles })
	flag("composed", func(e *event) bool { return e.composed })
	flag("isTrusted", func(e *event) bool { return e.trusted })
	m.Accessor("cancelBubble", func(e *event) js.Value { return js.Bool(e.stopped) }, func(e *event, v js.Value) { e.stopped = e.stopped || v.ToBoolean() })
	for phase, name := range []string{"NONE", "CAPTURING_PHASE", "AT_TARGET", "BUBBLING_PHASE"} {
		w.Event.Static.Constant(name, js.Int(phase))
	}
	w.Event.InspectAs("type", "defaultPrevented", "cancelable", "timeStamp")

	w.customEvent = rt.NewClass(bind.ClassSpec{Name: "CustomEvent", Length: 1, Style: bind.WebStyle, Extends: w.Event.Constructor, Init: func(this *js.Object, c js.Call) {
		js.Attach(this, &detail{js.Or(js.Get(w.InitEvent(this, c), "detail"), js.Null)})
	}})
	bind.MethodsOf[*detail](w.customEvent.Props, "CustomEvent").Getter("detail", func(d *detail) js.Value { return d.value })
}

func (e *event) currentTarget() *js.Object {
	if e.dispatching {
		return e.target
	}
	return nil
}
