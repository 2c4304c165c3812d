package events

import (
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// Web is one runtime's classes of the web's events.
type Web struct {
	// Event and EventTarget are for other modules to extend.
	Event, EventTarget *bind.Class

	rt                                   *runtime.Runtime
	customEvent, abortSignal, controller *bind.Class
}

// WebOf returns a runtime's classes.
func WebOf(rt *runtime.Runtime) *Web { return runtime.Use(rt, (*Web).load) }

func (w *Web) load(rt *runtime.Runtime) {
	w.rt = rt
	w.defineEvent()
	w.defineTarget()
	w.defineAbort()
}

// WebExports returns an object that holds the classes, which are globals.
func WebExports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	exports.Lazy("Event", func() js.Value { return WebOf(rt).Event.Constructor })
	exports.Lazy("CustomEvent", func() js.Value { return WebOf(rt).customEvent.Constructor })
	exports.Lazy("EventTarget", func() js.Value { return WebOf(rt).EventTarget.Constructor })
	exports.Lazy("AbortSignal", func() js.Value { return WebOf(rt).abortSignal.Constructor })
	exports.Lazy("AbortController", func() js.Value { return WebOf(rt).controller.Constructor })
	exports.Lazy("DOMException", func() js.Value { return rt.DOMExceptionClass() })
	return exports.Object
}
