package runtime

import (
	"github.com/gonode/gonode/loop"
	js "github.com/gonode/gonode/runtime/engine"
)

// Hooks are told of resources and their callbacks, for node:async_hooks. A resource travels in the
// context of its Cause, so a cause is no larger for them.
type Hooks interface {
	// Begin returns the current context with a new resource in it.
	Begin(Resource) *js.Context
	// Enter and Leave go round a callback that runs in a context.
	Enter(*js.Context)
	Leave()
	// End ends the resource of a context.
	End(*js.Context)
}

// A Resource is something that will call back.
type Resource struct {
	// Kind is Node's name for it, such as "FSReqCallback".
	Kind string
	// Object, if set, is what scripts know it as.
	Object *js.Object
	// Handle, if set, ends it by closing.
	Handle *loop.Handle
	// Once says that its first callback ends it.
	Once bool
}

// CaptureRequest is Capture for something that calls back once, unless it is released.
func (rt *Runtime) CaptureRequest(kind string) Cause {
	return rt.announce(Resource{Kind: kind, Once: true})
}

// CaptureObject is Capture for something that calls back until it is released, such as a timer.
// object may be nil.
func (rt *Runtime) CaptureObject(kind string, object *js.Object) Cause {
	return rt.announce(Resource{Kind: kind, Object: object})
}

// CaptureHandle is Capture for an open handle.
func (rt *Runtime) CaptureHandle(handle *loop.Handle) Cause {
	return rt.announce(Resource{Kind: handle.Kind, Handle: handle})
}

func (rt *Runtime) announce(r Resource) Cause {
	if rt.Hooks == nil && rt.Tracer == nil {
		return Cause{context: rt.Context()}
	}
	cause := rt.Capture()
	if rt.Hooks != nil {
		cause.context = rt.Hooks.Begin(r)
	}
	return cause
}

// Release says that what a cause was captured for will not call back again.
func (rt *Runtime) Release(cause Cause) {
	if rt.Hooks != nil {
		rt.Hooks.End(cause.context)
	}
}

// guardHooked is Guard, between the hooks of the current context's resource.
func (rt *Runtime) guardHooked(f func()) bool {
	rt.Hooks.Enter(rt.Context())
	returned := rt.Guard(f)
	rt.Hooks.Leave()
	return returned
}
