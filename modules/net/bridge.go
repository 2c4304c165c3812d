package net

import (
	"io"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A bridge is a Transport over any duplex stream.
type bridge struct {
	m      *Module
	duplex *js.Object
	reader loop.Reader
	queued int
	closed bool
}

// Bridge returns a socket that reads and writes a duplex stream. Destroying either destroys the other.
func (m *Module) Bridge(duplex *js.Object) *Socket {
	if m.bridgeClass == nil {
		m.bridgeClass = m.rt.NewClass(bind.ClassSpec{Name: "JSStreamSocket", Length: 1, Extends: m.Socket.Constructor, Init: func(this *js.Object, c js.Call) {
			m.initBridge(this, m.rt.CheckObject(c.Argument(0), "stream")).BeginReading()
		}})
	}
	return m.initBridge(m.bridgeClass.New(), duplex)
}

func (m *Module) initBridge(this, duplex *js.Object) *Socket {
	s, b := m.InitSocket(this, nil, nil), &bridge{m: m, duplex: duplex}
	js.Set(this, "stream", duplex)
	m.events.On(duplex, "error", m.events.Listener(func(c js.Call) { s.Emit("error", c.Argument(0)) }))
	m.events.On(duplex, "close", m.events.Listener(func(js.Call) { s.Invoke("destroy") }))
	m.rt.Invoke(duplex, "pause")
	received := func(data []byte, err error) {
		if b.reader != nil && !b.closed {
			b.reader.Received(data, err)
		}
	}
	m.events.On(duplex, "data", m.events.Listener(func(c js.Call) {
		if data, ok := js.Bytes(c.Argument(0)); ok {
			received(data, nil)
		} else {
			received(nil, Thrown{m.rt.Error("ERR_STREAM_WRAP", "Stream has StringDecoder set or is in objectMode")})
		}
	}))
	m.events.Once(duplex, "end", m.events.Listener(func(js.Call) { received(nil, io.EOF) }))
	s.SetTransport(b)
	return s
}

func (b *bridge) ReadStart(reader loop.Reader) error {
	b.reader = reader
	b.m.rt.Invoke(b.duplex, "resume")
	return nil
}

func (b *bridge) ReadStop() { b.m.rt.Invoke(b.duplex, "pause") }

func (*bridge) TryWrite(buffers [][]byte) ([][]byte, error) { return buffers, nil }

func (b *bridge) Queued() int { return b.queued }

// later keeps a stream that answers at once from running a callback before its caller has returned.
func (b *bridge) later(done func(error), failure js.Value) {
	var err error
	if failure != nil {
		err = Thrown{failure}
	}
	if done != nil {
		b.m.rt.Loop.Defer(func() { done(err) })
	}
}

// Write waits for a tick, since the other end of a pair of streams would answer before it returned.
func (b *bridge) Write(buffers [][]byte, done func(error), _ ...int) {
	var data []byte
	for _, buffer := range buffers {
		data = append(data, buffer...)
	}
	b.queued += len(data)
	b.m.rt.NextTick(func() {
		b.m.SendBuffer(b.duplex, b.m.rt.NewBuffer(data), func(err js.Value) {
			b.queued -= len(data)
			b.later(done, err)
		})
	})
}

func (b *bridge) Shutdown(done func(error)) error {
	b.m.rt.NextTick(func() {
		b.m.streams.Finished(b.duplex, stream.Watch{Readable: js.False}, func(js.Value) { b.later(done, nil) })
		b.m.rt.Invoke(b.duplex, "end")
	})
	return nil
}

func (b *bridge) Close(closed func()) {
	b.closed = true
	b.m.rt.NextTick(func() {
		b.m.rt.Invoke(b.duplex, "destroy")
		b.m.rt.Loop.Defer(closed)
	})
}
