package webstream

// This file is what scripts see of a readable stream and its controller.

import (
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A control is the state of a readable stream's controller.
type control struct{ *Readable }

func (r *Readable) controllerObject() *js.Object {
	if r.controller == nil {
		class := r.m.controller
		if r.bytes != nil {
			class = r.m.byteController
		}
		r.controller = js.Attach(class.New(), control{r})
	}
	return r.controller
}

func (m *Module) constructReadable(this *js.Object, c js.Call) {
	given := m.rt.CheckOptions(c.Argument(0), "source")
	kind, mark := js.Get(given, "type"), 1.0
	source := Source{Bytes: kind != js.Undefined}
	if source.Bytes {
		if mark = 0; js.ToString(kind) != "bytes" {
			panic(m.rt.InvalidArgValue("source.type", kind, "is invalid"))
		}
	}
	if source.Strategy = m.strategy(c.Argument(1), "strategy", mark); source.Bytes && source.Size != nil {
		panic(m.rt.InvalidArgRange("strategy.size", source.Size, "is invalid"))
	}
	start, pull, cancel := m.method(given, "source", "start"), m.method(given, "source", "pull"), m.method(given, "source", "cancel")
	source.Start = func(r *Readable) js.Value { return start(r.controllerObject()) }
	source.Pull = func(r *Readable) js.Value { return pull(r.controllerObject()) }
	source.Cancel = func(reason js.Value) js.Value { return cancel(reason) }
	r := m.initReadable(this, source)
	if size := js.Get(given, "autoAllocateChunkSize"); source.Bytes && size != js.Undefined {
		if r.bytes.autoAllocate = js.ToLength(size); r.bytes.autoAllocate == 0 {
			panic(m.rt.InvalidArgValue("source.autoAllocateChunkSize", size, "is invalid"))
		}
	}
	r.start()
}

func (m *Module) checkReadable(v js.Value, name string) *Readable {
	r := js.State[*Readable](v)
	if r == nil {
		panic(m.rt.InvalidArgType(name, v, "ReadableStream"))
	}
	return r
}

var promiseShape = js.NewShape("promise")

func (m *Module) defineReadable() {
	class, k := newClass[*Readable](m, "ReadableStream", 0, m.constructReadable)
	m.readable = class
	class.Static.Method("from", 1, func(c js.Call) js.Value { return m.From(c.Argument(0)).Object })
	k.Getter("locked", func(r *Readable) js.Value { return js.Bool(r.Locked()) })
	k.promise("cancel", 0, func(r *Readable, c js.Call) js.Value {
		r.checkUnlocked()
		return r.Cancel(c.Argument(0))
	})
	k.Method("getReader", 0, func(r *Readable, c js.Call) js.Value {
		mode := js.Get(m.dictionary(c.Argument(0), "options"), "mode")
		if mode == js.Undefined {
			return m.rt.Construct(m.reader.Constructor, r.Object)
		} else if js.ToString(mode) != "byob" {
			panic(m.rt.InvalidArgValue("options.mode", mode, "is invalid"))
		}
		return m.rt.Construct(m.byobReader.Constructor, r.Object)
	})
	k.Method("pipeThrough", 1, func(r *Readable, c js.Call) js.Value {
		pair := js.AsObject(c.Argument(0))
		readable := m.checkReadable(js.Get(pair, "readable"), "transform.readable")
		m.rt.MarkHandled(r.pipeWith(js.Get(pair, "writable"), c.Argument(1)))
		return readable.Object
	})
	k.promise("pipeTo", 1, func(r *Readable, c js.Call) js.Value { return r.pipeWith(c.Argument(0), c.Argument(1)) })
	k.Method("tee", 0, func(r *Readable, _ js.Call) js.Value {
		first, second := r.Tee()
		return m.rt.NewArray(first.Object, second.Object)
	})
	js.Define(class.Prototype, js.SymAsyncIterator, k.Method("values", 0, func(r *Readable, c js.Call) js.Value {
		return r.values(js.Get(m.dictionary(c.Argument(0), "options"), "preventCancel").ToBoolean())
	}), js.Hidden)
	k.show(func(r *Readable) []js.Value {
		return []js.Value{js.Bool(r.Locked()), js.Str([...]string{open: "readable", closed: "closed", errored: "errored"}[r.state]), js.Bool(r.bytes != nil)}
	}, "locked", "state", "supportsBYOB")

	k.mark("stream.disturbed", func(r *Readable) js.Value { return js.Bool(r.Disturbed) })
	k.mark("stream.errored", func(r *Readable) js.Value { return js.Bool(r.state == errored) })
	k.mark("stream.readable", func(r *Readable) js.Value { return js.Bool(r.state == open) })
	k.mark("webstream.isClosedPromise", func(r *Readable) js.Value { return m.rt.Record(promiseShape, r.over.promise(m.rt)) })
	k.mark("webstream.controllerErrorFunction", func(r *Readable) js.Value { return stream.Load(m.rt).Callback(r.Error) })
}

func (m *Module) defineControllers() {
	define := func(name string) *bind.Class {
		class, k := newClass[control](m, name, 0, nil)
		k.Getter("desiredSize", control.desiredSize)
		k.Void("close", 0, func(r control, _ js.Call) {
			r.checkAccepts()
			r.requestClose()
		})
		k.Void("enqueue", 1, func(r control, c js.Call) {
			if r.bytes != nil {
				m.checkView(c.Argument(0), "chunk", "chunk ArrayBuffer is zero-length or detached")
			}
			r.checkAccepts()
			r.Enqueue(c.Argument(0))
		})
		k.Void("error", 0, func(r control, c js.Call) { r.Error(c.Argument(0)) })
		k.show(func(control) []js.Value { return nil })
		return class
	}
	m.controller, m.byteController = define("ReadableStreamDefaultController"), define("ReadableByteStreamController")
	bind.MethodsOf[control](m.byteController.Props, "ReadableByteStreamController").Getter("byobRequest", func(r control) js.Value {
		if r.bytes == nil {
			panic(m.rt.InvalidThis("ReadableByteStreamController"))
		}
		return r.bytes.requestObject()
	})
	m.defineRequest()
}

func (r *Readable) checkAccepts() {
	if r.bytes != nil && r.state != open {
		panic(r.m.invalidState("ReadableStream is already closed"))
	} else if !r.Accepts() {
		panic(r.m.invalidState("Controller is already closed"))
	}
}

// From is ReadableStream.from.
func (m *Module) From(iterable js.Value) *Readable {
	rt := m.rt
	var it *js.AsyncIterator
	if !js.IsNullish(iterable) {
		it = rt.TryIterateAsync(iterable)
	}
	if it == nil {
		panic(rt.TypeError("ERR_ARG_NOT_ITERABLE", "%s must be iterable", iterable.String()))
	}
	return m.NewReadable(Source{
		Pull: func(r *Readable) js.Value {
			return rt.Then(it.Next(), func(step js.Value) js.Value {
				if value, done := rt.Unpack(step); done {
					r.Close()
				} else {
					r.Enqueue(value)
				}
				return js.Undefined
			}, nil)
		},
		Cancel: func(reason js.Value) js.Value {
			return rt.Async(func(d *js.Deferred) { it.Close(settler(d), reason) })
		},
	})
}
