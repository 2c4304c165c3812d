package webstream

// A stream is transferred by piping it through a message channel: a writable stream at one end sends
// each chunk when the readable stream at the other asks for one.

import (
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

var messageShape = js.NewShape("type", "value")

// A link is one end of such a channel.
type link struct {
	*Module
	port *js.Object
	// holds says that the port keeps the loop alive while its stream waits. Only the stream that a
	// script has received does: the other end waits for ever if that is never used.
	holds bool
}

func (l link) post(kind string, value js.Value) {
	l.rt.Invoke(l.port, "postMessage", l.rt.Record(messageShape, js.Str(kind), value))
}

// end sends a last message. If its value cannot be cloned, the error of that goes in its place.
func (l link) end(kind string, value js.Value) js.Value {
	if ex := l.rt.Try(func() { l.post(kind, value) }); ex != nil {
		l.post("error", ex.Value())
	}
	return l.rt.Invoke(l.port, "close")
}

func (l link) wait() {
	if l.holds {
		l.rt.Invoke(l.port, "ref")
	}
}

func (l link) listen(received func(kind string, value js.Value)) {
	emitters := events.Of(l.rt)
	emitters.On(l.port, "message", emitters.Listener(func(c js.Call) {
		l.rt.Invoke(l.port, "unref")
		message := js.AsObject(c.Argument(0))
		received(js.Get(message, "type").String(), js.Get(message, "value"))
	}))
	l.rt.Invoke(l.port, "unref")
}

func (l link) readable() *Readable {
	r := l.NewReadable(Source{
		Pull: func(*Readable) js.Value {
			l.wait()
			l.post("pull", js.Undefined)
			return nil
		},
		Cancel: func(reason js.Value) js.Value { return l.end("error", reason) },
	})
	l.listen(func(kind string, value js.Value) {
		switch kind {
		case "chunk":
			r.Enqueue(value)
		case "close":
			r.Close()
		default:
			r.Error(value)
		}
	})
	return r
}

func (l link) writable() *Writable {
	asked := l.rt.NewPromise()
	w := l.NewWritable(Sink{
		Strategy: Strategy{HighWaterMark: 1},
		Write: func(chunk js.Value) js.Value {
			if state, _ := js.PromiseState(asked.Promise); state == js.Pending {
				l.wait()
			}
			return l.rt.Then(asked.Promise, func(js.Value) js.Value {
				asked = l.rt.NewPromise()
				if ex := l.rt.Try(func() { l.post("chunk", chunk) }); ex != nil {
					l.end("error", ex.Value())
					panic(ex.Value())
				}
				return js.Undefined
			}, nil)
		},
		Close: func() js.Value { return l.end("close", js.Undefined) },
		Abort: func(reason js.Value) js.Value { return l.end("error", reason) },
	})
	l.listen(func(kind string, value js.Value) {
		if kind == "error" {
			w.Error(value)
		}
		asked.Resolve(js.Undefined)
	})
	return w
}

// send makes a channel, gives one end to near, and the other to far in the runtime that receives it.
func (m *Module) send(near func(link) *js.Object, far func(link) *js.Object) (runtime.Revive, func()) {
	channel := m.rt.Construct(js.Get(m.rt.Require("worker_threads"), "MessageChannel"))
	m.rt.MarkHandled(near(link{Module: m, port: js.AsObject(js.Get(channel, "port1"))}))
	revive, discard := js.State[runtime.Transferable](js.Get(channel, "port2")).Transfer()
	return func(rt *runtime.Runtime) *js.Object { return far(link{Of(rt), revive(rt), true}) }, discard
}

func (m *Module) checkMovable(locked bool, class string) {
	if locked {
		panic(m.rt.DOMException("Cannot transfer a locked "+class, "DataCloneError"))
	}
}

// CheckTransfer implements runtime.Transferable.
func (r *Readable) CheckTransfer() { r.m.checkMovable(r.Locked(), "ReadableStream") }

// Transfer implements runtime.Transferable.
func (r *Readable) Transfer() (runtime.Revive, func()) {
	return r.m.send(func(l link) *js.Object { return r.PipeTo(l.writable(), PipeOptions{}) }, func(l link) *js.Object { return l.readable().Object })
}

// CheckTransfer implements runtime.Transferable.
func (w *Writable) CheckTransfer() { w.m.checkMovable(w.writer != nil, "WritableStream") }

// Transfer implements runtime.Transferable.
func (w *Writable) Transfer() (runtime.Revive, func()) {
	return w.m.send(func(l link) *js.Object { return l.readable().PipeTo(w, PipeOptions{}) }, func(l link) *js.Object { return l.writable().Object })
}

// CheckTransfer implements runtime.Transferable.
func (t *transform) CheckTransfer() {
	t.readable.CheckTransfer()
	t.writable.CheckTransfer()
}

// Transfer implements runtime.Transferable.
func (t *transform) Transfer() (runtime.Revive, func()) {
	readable, dropReadable := t.readable.Transfer()
	writable, dropWritable := t.writable.Transfer()
	revive := func(rt *runtime.Runtime) *js.Object {
		m := Of(rt)
		return js.Attach(m.transform.New(), &transform{m: m, readable: js.State[*Readable](readable(rt)), writable: js.State[*Writable](writable(rt))})
	}
	return revive, func() {
		for _, drop := range [...]func(){dropReadable, dropWritable} {
			if drop != nil {
				drop()
			}
		}
	}
}
