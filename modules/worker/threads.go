// Package worker is node:worker_threads, with the web's MessageChannel and BroadcastChannel.
//
// A worker is another runtime on another goroutine, with its own realm and loop. Runtimes share no
// JavaScript value: they leave cloned messages in each other's mailboxes, and everything else that a
// worker has to tell its parent goes through the parent's Loop.Post, in order.
package worker

import (
	"sync"

	"github.com/gonode/gonode/modules/clone"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A family is a main runtime and all the workers that descend from it.
type family struct {
	mu         sync.Mutex
	lastID     int
	threads    map[int]*runtime.Runtime
	broadcasts map[string]*channel
	locks      lockTable
}

func (f *family) newID() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.lastID++
	return f.lastID
}

// enrol lets the others find a runtime until it ends.
func (f *family) enrol(rt *runtime.Runtime) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.threads[rt.ThreadID] = rt
	rt.OnClose(func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.threads, rt.ThreadID)
	})
}

func (f *family) find(id int) *runtime.Runtime {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.threads[id]
}

// A thread is what a runtime knows of its place in its family.
type thread struct {
	family   *family
	children map[*worker]bool
	internal bool // it runs the hooks of module.register
	// The rest is nil or empty in the main runtime, apart from environmentData once that is used.
	name                        string
	limits                      limits
	parent                      *mailbox
	workerData, environmentData js.Value
}

func threadOf(rt *runtime.Runtime) *thread {
	return runtime.Use(rt, func(t *thread, rt *runtime.Runtime) {
		t.join(rt, &family{threads: map[int]*runtime.Runtime{}, broadcasts: map[string]*channel{}})
	})
}

func (t *thread) join(rt *runtime.Runtime, f *family) {
	t.family, t.children = f, map[*worker]bool{}
	f.enrol(rt)
	rt.OnClose(func() {
		for child := range t.children {
			child.runtime.Terminate(runtime.ExitFailure)
		}
		for child := range t.children {
			if !rt.OwnsProcess { // which ends them all
				<-child.ended
			}
		}
	})
}

func (t *thread) environment(rt *runtime.Runtime) *js.Object {
	if js.AsObject(t.environmentData) == nil {
		t.environmentData = rt.Construct(rt.Intrinsic("Map"))
	}
	return js.AsObject(t.environmentData)
}

// Exports returns the exports of node:worker_threads.
func Exports(rt *runtime.Runtime) js.Value {
	t, exports := threadOf(rt), rt.NewExports()
	exports.Value("isInternalThread", js.Bool(t.internal))
	exports.Value("isMainThread", js.Bool(rt.ThreadID == 0))
	for _, name := range []string{"MessagePort", "MessageChannel", "BroadcastChannel"} {
		exports.Lazy(name, func() js.Value { return js.Get(rt.Require("internal/messaging"), name) })
	}
	exports.Method("markAsUncloneable", 1, func(c js.Call) js.Value {
		if js.BrandOf(c.Argument(0)) != js.BrandObject { // V8 asks only of objects that it has no way of its own to write
			return js.Undefined
		}
		return mark(c.Argument(0), runtime.Uncloneable(true))
	})
	exports.Method("markAsUntransferable", 1, func(c js.Call) js.Value { return mark(c.Argument(0), bind.Untransferable(true)) })
	exports.Method("isMarkedAsUntransferable", 1, func(c js.Call) js.Value { return js.Bool(bool(js.State[bind.Untransferable](c.Argument(0)))) })
	exports.Method("moveMessagePortToContext", 2, func(c js.Call) js.Value { return moveToContext(rt, c.Argument(0), c.Argument(1)) })
	exports.Method("receiveMessageOnPort", 1, func(c js.Call) js.Value { return receiveNow(rt, c.Argument(0)) })
	exports.Lazy("locks", func() js.Value { return newLockManager(rt) })
	exports.Lazy("resourceLimits", func() js.Value { return t.limits.object(rt) })
	exports.Method("postMessageToThread", 4, func(c js.Call) js.Value {
		return rt.Async(func(result *js.Deferred) { t.postToThread(rt, c, result) })
	})
	exports.Value("threadId", js.Int(rt.ThreadID))
	exports.Value("threadName", js.Str(t.name))
	exports.Value("SHARE_ENV", shareEnv(rt))
	exports.Lazy("Worker", func() js.Value { return workerClass(rt) })
	exports.Value("parentPort", js.Null)
	if t.parent != nil {
		exports.Value("parentPort", messagingOf(rt).newPort(t.parent))
	}
	exports.Value("workerData", js.Null)
	if t.workerData != nil {
		exports.Value("workerData", t.workerData)
	}
	exports.Method("getEnvironmentData", 1, func(c js.Call) js.Value { return rt.Invoke(t.environment(rt), "get", c.Argument(0)) })
	exports.Method("setEnvironmentData", 2, func(c js.Call) js.Value {
		if c.Argument(1) == js.Undefined {
			rt.Invoke(t.environment(rt), "delete", c.Argument(0))
		} else {
			rt.Invoke(t.environment(rt), "set", c.Argument(0), c.Argument(1))
		}
		return js.Undefined
	})
	return exports.Object
}

func shareEnv(rt *runtime.Runtime) js.Value { return rt.SymbolFor("nodejs.worker_threads.SHARE_ENV") }

func mark[T any](v js.Value, state T) js.Value {
	if o := js.AsObject(v); o != nil && js.BrandOf(o) != js.BrandProxy {
		js.Attach(o, state)
	}
	return js.Undefined
}

// moveToContext only gives the port a new object, since contexts share their classes.
func moveToContext(rt *runtime.Runtime, port, context js.Value) js.Value {
	switch p := js.State[*messagePort](port); {
	case p == nil:
		panic(rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", `The "port" argument must be a MessagePort instance`))
	case p.box == nil:
		panic(rt.PlainError("Error", "ERR_CLOSED_MESSAGE_PORT", "Cannot send data on closed MessagePort"))
	case !js.IsObject(context) || !rt.Invoke(rt.Require("vm"), "isContext", context).ToBoolean():
		panic(rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "Invalid context argument"))
	}
	moved, _ := clone.Pack(rt, port, []js.Value{port}).Unpack(rt)
	return moved
}

func receiveNow(rt *runtime.Runtime, v js.Value) js.Value {
	source := js.State[interface{ take(bool) *clone.Message }](v)
	if source == nil {
		panic(rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", `The "port" argument must be a MessagePort instance`))
	}
	message := source.take(true)
	if message == nil {
		return js.Undefined
	}
	data, _ := message.Unpack(rt)
	return rt.Record(js.NewShape("message"), data)
}
