// Package async is node:async_hooks: AsyncLocalStorage and AsyncResource.
//
// Both are thin. The engine carries a context through promises, and runtime.Callback through
// everything else, so a storage is only a key in that context and a resource only a saved context.
package async

import (
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type module struct {
	rt       *runtime.Runtime
	resource *bind.Class
	// running is the resource whose scope the script is in, or else top.
	running, top *resource
	lastID       int
}

func of(rt *runtime.Runtime) *module { return runtime.Use(rt, (*module).load) }

func (m *module) load(rt *runtime.Runtime) {
	m.rt, m.lastID = rt, 1
	m.top = &resource{object: rt.NewObject(), id: 1}
	m.running = m.top
	m.defineResource()
}

// Exports returns the exports of node:async_hooks.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := of(rt), rt.NewExports()
	exports.Lazy("AsyncLocalStorage", func() js.Value { return m.storageClass() })
	exports.Method("createHook", 1, func(js.Call) js.Value { panic(rt.Unsupported("async_hooks.createHook")) })
	exports.Method("executionAsyncId", 0, func(js.Call) js.Value { return js.Int(m.running.id) })
	exports.Method("triggerAsyncId", 0, func(js.Call) js.Value { return js.Int(m.running.trigger) })
	exports.Method("executionAsyncResource", 0, func(js.Call) js.Value { return m.running.object })
	exports.Value("AsyncResource", m.resource.Constructor)
	return exports.Object
}

// callIn calls a function in another context.
func (m *module) callIn(context *js.Context, fn, this js.Value, args []js.Value) js.Value {
	defer m.rt.SetContext(m.rt.SetContext(context))
	return m.rt.Call(fn, this, args...)
}
