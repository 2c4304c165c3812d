package events

import (
	"slices"
	"weak"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// Aborted reports whether a signal, which may be nil, has been aborted.
func Aborted(signal *js.Object) bool { return js.Get(signal, "aborted").ToBoolean() }

// AbortError returns the error of an operation that a signal stopped, with the reason as its cause.
func AbortError(rt *runtime.Runtime, signal *js.Object) *js.Object {
	return rt.AbortError(js.Get(signal, "reason"))
}

// OnAbort runs f when a signal is aborted, unless remove is called first. The signal may be nil. It
// does nothing for one that is already aborted.
func OnAbort(rt *runtime.Runtime, signal *js.Object, f func()) (remove func()) {
	if signal == nil {
		return func() {}
	}
	return onAbort(rt, signal, Of(rt).Listener(func(js.Call) { f() }))
}

func onAbort(rt *runtime.Runtime, signal, callback *js.Object) (remove func()) {
	if t := bind.Find[Target](signal); t != nil {
		l := &listener{callback: callback, once: true, insistent: true}
		l.removed = !t.add("abort", l)
		return func() { t.remove("abort", l) }
	}
	rt.Invoke(signal, "addEventListener", js.Str("abort"), callback)
	return func() { rt.Invoke(signal, "removeEventListener", js.Str("abort"), callback) }
}

// A Signal is the state of an AbortSignal.
type Signal struct {
	// Object is the AbortSignal.
	Object *js.Object

	target *Target
	reason js.Value // nil until aborted
	// A signal made by AbortSignal.any has sources. They hold it weakly unless it has listeners, so
	// that one long-lived signal does not keep every signal ever derived from it.
	sources    []*Signal
	dependents []weak.Pointer[Signal]
	heard      map[*Signal]bool
}

// NewSignal returns a signal for Go code to abort.
func (w *Web) NewSignal() *Signal {
	s := &Signal{Object: w.abortSignal.New()}
	s.target = w.InitTarget(js.Attach(s.Object, s))
	s.target.maxListeners = 0
	return s
}

// Abort aborts the signal, unless that is done. An undefined reason becomes an AbortError.
func (s *Signal) Abort(reason js.Value) {
	if s.reason != nil {
		return
	}
	w := s.target.web
	if reason == js.Undefined {
		reason = w.rt.DOMException("This operation was aborted", "AbortError")
	}
	s.reason = reason
	aborted := []*Signal{s}
	for _, pointer := range s.dependents {
		if dependent := pointer.Value(); dependent != nil && dependent.reason == nil {
			dependent.reason = reason
			dependent.hold(false)
			aborted = append(aborted, dependent)
		}
	}
	s.dependents = nil
	for _, each := range aborted {
		each.target.Dispatch(w.NewEvent(w.Event, "abort"))
	}
}

func (s *Signal) hold(held bool) {
	for _, source := range s.sources {
		if held {
			source.heard[s] = true
		} else {
			delete(source.heard, s)
		}
	}
}

// AnySignal returns a signal that is aborted with the first of the given ones.
func (w *Web) AnySignal(signals ...*Signal) *Signal {
	s := w.NewSignal()
	if at := slices.IndexFunc(signals, func(given *Signal) bool { return given.reason != nil }); at >= 0 {
		s.reason = signals[at].reason
		return s
	}
	for _, given := range signals {
		if given.sources == nil {
			s.follow(given)
		}
		for _, source := range given.sources {
			s.follow(source)
		}
	}
	s.target.Changed = func(string, int) { s.hold(s.reason == nil && s.target.Listeners("abort") > 0) }
	return s
}

func (s *Signal) follow(source *Signal) {
	if slices.Contains(s.sources, source) {
		return
	}
	if source.heard == nil {
		source.heard = map[*Signal]bool{}
	}
	if len(source.dependents) == cap(source.dependents) {
		live := slices.DeleteFunc(source.dependents, func(p weak.Pointer[Signal]) bool { return p.Value() == nil })
		source.dependents = slices.Grow(live, len(live))
	}
	s.sources, source.dependents = append(s.sources, source), append(source.dependents, weak.Make(s))
}

type controller struct{ signal *Signal }

func (w *Web) defineAbort() {
	rt := w.rt
	w.abortSignal = rt.NewClass(bind.ClassSpec{Name: "AbortSignal", Style: bind.WebStyle, Extends: w.EventTarget.Constructor})
	signal := bind.FoundMethods[Signal](w.abortSignal.Props, "AbortSignal")
	signal.Getter("aborted", func(s *Signal) js.Value { return js.Bool(s.reason != nil) })
	signal.Getter("reason", func(s *Signal) js.Value { return js.Or(s.reason, js.Undefined) })
	signal.Method("throwIfAborted", 0, func(s *Signal, _ js.Call) js.Value {
		if s.reason != nil {
			panic(s.reason)
		}
		return js.Undefined
	})
	w.DefineHandler(w.abortSignal, "abort")
	w.abortSignal.InspectAs("aborted")
	w.abortSignal.Static.Method("abort", 0, func(c js.Call) js.Value {
		s := w.NewSignal()
		s.Abort(c.Argument(0))
		return s.Object
	})
	w.abortSignal.Static.Method("timeout", 1, w.timeoutSignal)
	w.abortSignal.Static.Method("any", 1, w.anySignal)

	w.controller = rt.NewClass(bind.ClassSpec{Name: "AbortController", Style: bind.WebStyle, Init: func(this *js.Object, _ js.Call) {
		js.Attach(this, &controller{w.NewSignal()})
	}})
	control := bind.MethodsOf[*controller](w.controller.Props, "AbortController")
	control.Getter("signal", func(c *controller) js.Value { return c.signal.Object })
	control.Method("abort", 0, func(ctl *controller, c js.Call) js.Value {
		ctl.signal.Abort(c.Argument(0))
		return js.Undefined
	})
	w.controller.InspectAs("signal")
}

func (w *Web) timeoutSignal(c js.Call) js.Value {
	rt := w.rt
	delay, s, cause := rt.CheckUint32(c.Argument(0), "delay"), w.NewSignal(), rt.Capture()
	var timer loop.Timer
	timer.SetRef(false)
	timer.Start(rt.Loop, int64(delay), loop.Func(func() {
		rt.Callback("Timeout", cause, func() { s.Abort(rt.DOMException("The operation was aborted due to timeout", "TimeoutError")) })
	}))
	return s.Object
}

func (w *Web) anySignal(c js.Call) js.Value {
	if !js.IsFunction(js.Get(js.AsObject(c.Argument(0)), js.SymIterator)) {
		panic(w.rt.TypeError("ERR_INVALID_ARG_TYPE", "signals can not be converted to sequence."))
	}
	var signals []*Signal
	for v := range w.rt.Iterate(c.Argument(0)) {
		s := js.State[*Signal](v)
		if s == nil {
			panic(w.rt.TypeError("ERR_INVALID_ARG_TYPE", "signals[%d] is not of type AbortSignal.", len(signals)))
		}
		signals = append(signals, s)
	}
	return w.AnySignal(signals...).Object
}
