package webstream

// This file is what scripts see of a writable stream, its controller and its writer.

import (
	"github.com/gonode/gonode/modules/stream"
	js "github.com/gonode/gonode/runtime/engine"
)

// A sinkControl is the state of a writable stream's controller.
type sinkControl struct{ *Writable }

func (m *Module) constructWritable(this *js.Object, c js.Call) {
	given, strategy := m.rt.CheckOptions(c.Argument(0), "sink"), m.strategy(c.Argument(1), "strategy", 1)
	if kind := js.Get(given, "type"); kind != js.Undefined {
		panic(m.rt.InvalidArgRange("type", kind, "is invalid"))
	}
	start, write := m.method(given, "sink", "start"), m.method(given, "sink", "write")
	end, abort := m.method(given, "sink", "close"), m.method(given, "sink", "abort")
	controller := m.sinkController.New()
	m.initWritable(this, Sink{
		Strategy: strategy,
		Start:    func(w *Writable) js.Value { return start(js.Attach(controller, sinkControl{w})) },
		Write:    func(chunk js.Value) js.Value { return write(chunk, controller) },
		Close:    func() js.Value { return end() },
		Abort:    func(reason js.Value) js.Value { return abort(reason) },
	})
}

func (m *Module) checkWritable(v js.Value, name string) *Writable {
	w := js.State[*Writable](v)
	if w == nil {
		panic(m.rt.InvalidArgType(name, v, "WritableStream"))
	}
	return w
}

func (m *Module) defineWritable() {
	class, k := newClass[*Writable](m, "WritableStream", 0, m.constructWritable)
	m.writable = class
	k.Getter("locked", func(w *Writable) js.Value { return js.Bool(w.writer != nil) })
	k.promise("abort", 0, func(w *Writable, c js.Call) js.Value {
		w.checkUnlocked()
		return w.Abort(c.Argument(0))
	})
	k.promise("close", 0, func(w *Writable, _ js.Call) js.Value {
		w.checkUnlocked()
		return w.Close()
	})
	k.Method("getWriter", 0, func(w *Writable, _ js.Call) js.Value { return js.Attach(m.writer.New(), w.newWriter()) })
	k.show(func(w *Writable) []js.Value {
		return []js.Value{js.Bool(w.writer != nil), js.Str([...]string{"writable", "closed", "erroring", "errored"}[w.state])}
	}, "locked", "state")
	k.mark("stream.errored", func(w *Writable) js.Value { return js.Bool(w.state == errored) })
	k.mark("stream.writable", func(w *Writable) js.Value { return js.Bool(w.state == open) })
	k.mark("webstream.isClosedPromise", func(w *Writable) js.Value { return m.rt.Record(promiseShape, w.over.promise(m.rt)) })
	k.mark("webstream.controllerErrorFunction", func(w *Writable) js.Value { return stream.Load(m.rt).Callback(w.Error) })

	class, control := newClass[sinkControl](m, "WritableStreamDefaultController", 0, nil)
	m.sinkController = class
	control.Getter("signal", func(w sinkControl) js.Value { return w.abortSignal().Object })
	control.Void("error", 0, func(w sinkControl, c js.Call) { w.Error(c.Argument(0)) })
	control.show(func(w sinkControl) []js.Value { return []js.Value{w.Object} }, "stream")
}

func (writer *writer) attached() *Writable {
	if writer.stream == nil {
		panic(writer.m.invalidState("Writer is not bound to a WritableStream"))
	}
	return writer.stream
}

func (writer *writer) desiredSize() js.Value {
	switch w := writer.attached(); w.state {
	case open:
		return js.Num(w.sink.HighWaterMark - w.queued)
	case closed:
		return js.Int(0)
	}
	return js.Null
}

func (m *Module) defineWriter() {
	class, k := newClass[*writer](m, "WritableStreamDefaultWriter", 1, func(this *js.Object, c js.Call) {
		js.Attach(this, m.checkWritable(c.Argument(0), "stream").newWriter())
	})
	m.writer = class
	k.latch("closed", func(w *writer) *latch { return &w.closed })
	k.Getter("desiredSize", (*writer).desiredSize)
	k.latch("ready", func(w *writer) *latch { return &w.ready })
	k.promise("abort", 0, func(w *writer, c js.Call) js.Value { return w.attached().Abort(c.Argument(0)) })
	k.promise("close", 0, func(w *writer, _ js.Call) js.Value { return w.attached().Close() })
	k.Void("releaseLock", 0, func(w *writer, _ js.Call) { w.release() })
	k.promise("write", 0, func(w *writer, c js.Call) js.Value {
		d := m.rt.NewPromise()
		w.attached().write(c.Argument(0), settler(d))
		return d.Promise
	})
	k.show(func(w *writer) []js.Value {
		return []js.Value{w.attached().Object, w.closed.promise(m.rt), w.ready.promise(m.rt), w.desiredSize()}
	}, "stream", "close", "ready", "desiredSize")
}
