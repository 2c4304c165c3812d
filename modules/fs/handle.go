package fs

import (
	"fmt"
	"math"
	goruntime "runtime"
	"weak"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/fs/disk"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A handle is the state of a FileHandle. Closing it waits for the operations and streams that use it.
type handle struct {
	*module
	object *js.Object
	fd     int // -1 once it is closed
	users  int
	// closing is the promise of close, from its first call on.
	closing *js.Deferred
	// locked says that readableWebStream was called, and moved that another thread has the file.
	locked, moved bool
	dropped       goruntime.Cleanup
}

// An orphan is the descriptor of a FileHandle that has been collected. Its pointer is weak because Go
// keeps a cleanup's argument alive, and through it would keep the whole realm.
type orphan struct {
	module weak.Pointer[module]
	fd     int
}

func (o orphan) close() {
	m := o.module.Value()
	if m == nil {
		return
	}
	m.rt.Later("FileHandle", func() {
		_ = disk.Close(o.fd, disk.Yielding) // the warning is all that anyone can be told
		delete(m.open, o.fd)
		m.rt.Warn(fmt.Sprintf("Closing file descriptor %d on garbage collection", o.fd), "Warning", "")
		m.rt.WarnOnce("Closing a FileHandle object on garbage collection is deprecated. Please close FileHandle objects explicitly using "+
			"FileHandle.prototype.close(). In the future, an error will be thrown if a file descriptor is closed during garbage collection.",
			"DeprecationWarning", "DEP0137")
	})
}

func (m *module) newHandle(fd int) *handle {
	h := &handle{module: m, object: m.handleClass().New(), fd: fd}
	m.open.add(fd)
	h.dropped = goruntime.AddCleanup(h, orphan.close, orphan{weak.Make(m), fd})
	events.Of(m.rt).Init(js.Attach(h.object, h))
	// Scripts pass close around by itself.
	m.rt.On(h.object).Method("close", 0, func(js.Call) js.Value { return h.close() })
	return h
}

func (h *handle) close() *js.Object {
	switch {
	case h.closing != nil && h.fd >= 0:
		return h.closing.Promise
	case h.fd < 0:
		return h.rt.Resolved(js.Undefined)
	}
	h.closing = h.rt.NewPromise()
	h.users++
	h.release()
	events.Of(h.rt).Emit(h.object, "close")
	return h.closing.Promise
}

func (h *handle) release() {
	if h.users--; h.users == 0 && h.closing != nil && h.fd >= 0 {
		fd := h.detach()
		h.start(do(func() error { return disk.Close(fd, disk.Yielding) }), promiseForm, stream.Settle(h.closing))
	}
}

func (h *handle) detach() (fd int) {
	h.dropped.Stop()
	fd, h.fd = h.fd, -1
	delete(h.open, fd)
	return fd
}

// call runs an operation on the handle's descriptor.
func (h *handle) call(op operation, values []js.Value) js.Value {
	return h.rt.Async(func(d *js.Deferred) {
		if h.fd < 0 {
			panic(h.closedError(op.name))
		}
		t := op.plan(&args{module: h.module, values: append([]js.Value{js.Int(h.fd)}, values...), form: promiseForm, onHandle: true})
		done := func(value, err js.Value) {
			if h.release(); op.fields != nil && err == nil {
				value = h.rt.Build(nil, js.NewShape(op.fields...), value, t.buffer)
			}
			stream.Settle(d)(value, err)
		}
		h.users++
		if ex := h.rt.Try(func() { h.start(t, promiseForm, done) }); ex != nil {
			done(nil, ex.Value())
		}
	})
}

func (h *handle) closedError(call string) *js.Object {
	message := "file closed"
	if h.moved {
		message = "The FileHandle has been transferred"
	}
	err := h.rt.PlainError("Error", "EBADF", message)
	js.Put(err, "syscall", js.Str(call))
	return err
}

func (m *module) handleClass() *bind.Class {
	if m.handle != nil {
		return m.handle
	}
	m.handle = m.rt.NewClass(bind.ClassSpec{Name: "FileHandle", Length: 1, Extends: events.Of(m.rt).Class.Constructor})
	methods := bind.MethodsOf[*handle](m.handle.Props, "FileHandle")
	methods.Getter("fd", func(h *handle) js.Value { return js.Int(h.fd) })
	for _, op := range operations() {
		if op.method != "" {
			methods.Method(op.method, op.length-1, func(h *handle, c js.Call) js.Value { return h.call(op, c.Arguments) })
		}
	}
	for _, kind := range [...]string{"ReadStream", "WriteStream"} {
		methods.Method("create"+kind, 0, func(h *handle, c js.Call) js.Value {
			options := m.copyOf(js.AsObject(c.Argument(0)))
			js.Put(options, "fd", h.object)
			return m.rt.Construct(m.streamClasses().named(kind).Constructor, js.Undefined, options)
		})
	}
	methods.Method("readLines", 0, func(h *handle, c js.Call) js.Value {
		options := m.rt.On(m.rt.NewObject())
		options.Value("input", m.rt.Invoke(h.object, "createReadStream", c.Argument(0)))
		options.Value("crlfDelay", js.Num(math.Inf(1)))
		return m.rt.Invoke(m.rt.Require("readline"), "createInterface", options.Object)
	})
	methods.Method("readableWebStream", 0, (*handle).webStream)
	methods.SymbolMethod(js.SymAsyncDispose, 0, func(h *handle, _ js.Call) js.Value { return h.close() })
	return m.handle
}

func (h *handle) webStream(c js.Call) js.Value {
	rt := h.rt
	for _, state := range [...]struct {
		is   bool
		name string
	}{{h.fd < 0, "closed"}, {h.closing != nil, "closing"}, {h.locked, "locked"}} {
		if state.is {
			panic(rt.Error("ERR_INVALID_STATE", "Invalid state: The FileHandle is %s", state.name))
		}
	}
	h.locked = true
	options := rt.CheckOptions(c.Argument(0), "options")
	autoClose := rt.BoolOption(options, "autoClose", false)
	if kind := js.Get(options, "type"); kind != js.Undefined && kind.String() != "bytes" {
		rt.Warn(`A non-"bytes" options.type has no effect. A byte-oriented steam is always created.`, "ExperimentalWarning", "")
	}
	var controller *js.Object // nil once the stream is over
	finish := func(js.Call) js.Value {
		if controller = nil; autoClose {
			return h.close()
		}
		return js.Undefined
	}
	end := func() js.Value {
		ending := controller
		rt.Invoke(ending, "close")
		if request := js.AsObject(js.Get(ending, "byobRequest")); request != nil {
			rt.Invoke(request, "respond", js.Int(0))
		}
		return finish(js.Call{})
	}
	source := rt.On(rt.NewObject())
	source.Value("type", js.Str("bytes"))
	source.Value("autoAllocateChunkSize", js.Int(defaultReadSize))
	source.Value("start", h.listener(func(c js.Call) { controller = js.AsObject(c.Argument(0)) }))
	source.Method("cancel", 0, finish)
	source.Method("pull", 1, func(js.Call) js.Value {
		request := js.AsObject(js.Get(controller, "byobRequest"))
		return rt.Then(rt.Invoke(h.object, "read", js.Get(request, "view")), func(got js.Value) js.Value {
			if count := js.Get(js.AsObject(got), "bytesRead"); controller == nil {
				return js.Undefined
			} else if count.ToBoolean() {
				return rt.Invoke(request, "respond", count)
			}
			return end()
		}, nil)
	})
	events.Of(rt).Once(h.object, "close", h.listener(func(js.Call) {
		if controller != nil {
			end()
		}
	}))
	return rt.Construct(js.Get(rt.Require("stream/web"), "ReadableStream"), source.Object)
}

// CheckTransfer implements runtime.Transferable.
func (h *handle) CheckTransfer() {
	if h.closing != nil || h.users > 0 || h.locked || h.fd < 0 {
		panic(h.rt.DOMException("Cannot transfer FileHandle while in use", "DataCloneError"))
	}
}

// Transfer implements runtime.Transferable.
func (h *handle) Transfer() (runtime.Revive, func()) {
	fd := h.detach()
	h.moved = true
	revive := func(rt *runtime.Runtime) *js.Object { return moduleOf(rt).newHandle(fd).object }
	return revive, func() { _ = unix.Close(fd) } // nobody is left to tell
}
