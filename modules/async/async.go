// Package async is node:async_hooks: AsyncLocalStorage, AsyncResource and hooks.
//
// The first two are thin. The engine carries a context through promises, and runtime.Callback through
// everything else, so a storage is only a key in that context and a resource only a saved context.
package async

import (
	"weak"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type module struct {
	rt       *runtime.Runtime
	resource *bind.Class
	self     weak.Pointer[module]
	// scopes are the resources that the script is in, the innermost last. outside stands for none.
	scopes  []*resource
	outside *resource
	lastID  int

	key             *js.Object // of a resource, in a context
	hooks           []*hook
	followsPromises bool
	endings         []identity // that the destroy hooks have yet to hear of
}

func of(rt *runtime.Runtime) *module { return runtime.Use(rt, (*module).load) }

func (m *module) load(rt *runtime.Runtime) {
	m.rt, m.self, m.key = rt, weak.Make(m), rt.NewObject()
	m.outside = &resource{object: rt.NewObject()}
	m.scopes = []*resource{m.newResource(m.outside.object, 0)}
	m.defineResource()
}

// Exports returns the exports of node:async_hooks.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := of(rt), rt.NewExports()
	exports.Lazy("AsyncLocalStorage", func() js.Value { return m.storageClass() })
	exports.Lazy("createHook", func() js.Value {
		class := m.hookClass().Constructor
		return rt.NewFunction("createHook", 1, func(c js.Call) js.Value { return rt.Construct(class, c.Argument(0)) })
	})
	exports.Method("executionAsyncId", 0, func(js.Call) js.Value { return js.Int(m.follow().id) })
	exports.Method("triggerAsyncId", 0, func(js.Call) js.Value { return js.Int(m.follow().trigger) })
	exports.Method("executionAsyncResource", 0, func(js.Call) js.Value { return m.follow().object })
	exports.Value("AsyncResource", m.resource.Constructor)
	return exports.Object
}

// callIn calls a function in another context.
func (m *module) callIn(context *js.Context, fn, this js.Value, args []js.Value) js.Value {
	defer m.rt.SetContext(m.rt.SetContext(context))
	return m.rt.Call(fn, this, args...)
}
