package net

// This file moves a socket's bytes, in both directions.

import (
	"bytes"
	"io"
	"slices"

	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// maxScratch is the most memory that is kept for encoding strings between writes.
const maxScratch = 256 << 10

// canStartReading is false while connecting, which ends by reading if the stream has asked meanwhile.
func (s *Socket) canStartReading() bool {
	return !s.reading && !s.lent && !s.Connecting && s.transport != nil
}

func (s *Socket) startReading() {
	if s.canStartReading() && !s.viaHandle("readStart") {
		s.startTransport()
	}
}

func (s *Socket) stopReading() {
	if s.reading && !s.viaHandle("readStop") {
		s.stopTransport()
	}
}

func (s *Socket) startTransport() {
	if !s.canStartReading() {
		return
	}
	s.reading = true
	if err := s.transport.ReadStart(s); err != nil {
		s.Invoke("destroy", s.errorOf(err, "read"))
	}
}

func (s *Socket) stopTransport() {
	if s.reading && s.transport != nil {
		s.reading = false
		s.transport.ReadStop()
	}
}

// BeginReading starts a socket that has just connected, unless a script has paused it.
func (s *Socket) BeginReading() {
	if s.R.Reading {
		s.Invoke("_read", js.Int(s.R.HighWaterMark))
	} else if !s.R.Disabled && !s.R.IsPaused() {
		s.Invoke("read", js.Int(0))
	}
}

// Received is for the transport.
func (s *Socket) Received(data []byte, err error) {
	s.m.rt.Callback("socket read", s.Cause, func() {
		switch s.touch(); {
		case s.Destroyed:
		case err == nil:
			s.deliver(data)
		case err != io.EOF: //nolint:errorlint // never wrapped
			s.Invoke("destroy", s.errorOf(err, "read"))
		case !s.R.EndEmitted:
			s.R.InvokePush(js.Null)
			s.Invoke("read", js.Int(0))
		}
	})
}

func (s *Socket) deliver(data []byte) {
	s.bytesRead += len(data)
	if s.rare != nil && s.rare.onRead != nil {
		s.rare.onRead.deliver(s, data)
	} else if listener := s.soleListener(); listener != nil {
		s.R.DataEmitted = true
		listener(s.Object, data)
	} else if !s.R.PushBytes(bytes.Clone(data)) {
		s.stopReading()
	}
}

// A dataListener is given bytes that are valid only during the call.
type dataListener func(socket *js.Object, data []byte)

// DataListener returns a listener for the "data" event of any stream. f must not keep data: when it
// is a Socket's only listener, it is given the loop's own buffer.
func (m *Module) DataListener(f func(socket *js.Object, data []byte)) *js.Object {
	return js.Attach(m.events.Listener(func(c js.Call) {
		data, ok := js.Bytes(c.Argument(0))
		if !ok {
			data = bind.UTF8.Bytes(js.ToJSString(c.Argument(0)))
		}
		f(js.AsObject(c.This), data)
	}), dataListener(f))
}

// soleListener returns the Go function that pushing a chunk now would call, if that is all it would do.
func (s *Socket) soleListener() dataListener {
	if s.R.Flow != stream.Flowing || s.R.Length > 0 {
		return nil
	}
	listener := js.State[dataListener](js.Get(js.AsObject(js.Get(s.Object, "_events")), "data"))
	if listener == nil || js.Get(s.Object, "emit") != s.m.plain.emit {
		return nil
	}
	return listener
}

// A staticReader is the onread option: reads go to the script's own buffer.
type staticReader struct {
	buffer, generate, callback js.Value
}

func (s *Socket) readStatically(option *js.Object) {
	buffer, callback := js.Get(option, "buffer"), js.Get(option, "callback")
	if !js.IsFunction(callback) || !js.IsUint8Array(buffer) && !js.IsFunction(buffer) {
		return
	}
	r := &staticReader{buffer: buffer, callback: callback}
	if js.IsFunction(buffer) {
		r.generate = buffer
		r.renew(s)
	}
	s.extra().onRead = r
}

func (r *staticReader) renew(s *Socket) {
	if r.generate != nil {
		if next := s.m.rt.Call(r.generate, js.Undefined); js.IsUint8Array(next) {
			r.buffer = next
		}
	}
}

func (r *staticReader) room() []byte {
	data, _ := js.Bytes(r.buffer)
	return data
}

// deliver finds the data in place if it came from a descriptor, and otherwise copies it in.
func (r *staticReader) deliver(s *Socket, data []byte) {
	for len(data) > 0 && len(r.room()) > 0 && !s.Destroyed {
		n := copy(r.room(), data)
		more := s.m.rt.Call(r.callback, s.Object, js.Int(n), r.buffer) != js.False
		r.renew(s)
		if data = data[n:]; !more {
			s.stopReading()
		}
	}
}

// ReadLimit returns the most bytes that the socket can take at once, or 0 for any number.
func (s *Socket) ReadLimit() int {
	if s.rare == nil || s.rare.onRead == nil {
		return 0
	}
	return len(s.rare.onRead.room())
}

func encodingOf(name js.Value) bind.Encoding {
	encoding, _ := bind.ParseEncoding(name.String()) // the stream has checked it
	return encoding
}

// diverted reports whether a script has replaced _writeGeneric, which Node gives every write to.
func (s *Socket) diverted() bool { return js.Get(s.Object, "_writeGeneric") != s.m.plain.writeGeneric }

func (s *Socket) writeChunk(chunk stream.Chunk, done stream.Done) {
	if s.diverted() {
		s.Invoke("_writeGeneric", js.False, chunk.Data, chunk.Encoding, s.m.streams.Callback(done))
	} else {
		s.writeOne(chunk, done)
	}
}

func (s *Socket) writeChunks(chunks []stream.Chunk, done stream.Done) {
	if streams := s.m.streams; s.diverted() {
		s.Invoke("_writeGeneric", js.True, streams.ListOf(chunks), js.Str(""), streams.Callback(done))
	} else {
		s.write(chunks, done)
	}
}

func (s *Socket) writeGeneric(c js.Call) {
	if done := s.m.streams.DoneOf(c.Argument(3)); c.Argument(0).ToBoolean() {
		s.write(s.m.streams.ChunksOf(c.Argument(1)), done)
	} else {
		s.writeOne(stream.Chunk{Data: c.Argument(1), Encoding: c.Argument(2)}, done)
	}
}

func (s *Socket) writeOne(chunk stream.Chunk, done stream.Done) {
	m := s.m
	if s.Connecting || s.transport == nil {
		s.write([]stream.Chunk{chunk}, done)
		return
	}
	data, isBuffer := js.Bytes(chunk.Data)
	if !isBuffer {
		if Is(chunk.Encoding, "buffer") {
			panic(m.rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "Second argument must be a buffer"))
		}
		data = encodingOf(chunk.Encoding).Append(m.scratch[:0], js.ToJSString(chunk.Data))
		if isBuffer = cap(data) > maxScratch; !isBuffer {
			m.scratch = data
		}
	}
	rest, err := s.tryWrite(data)
	s.bytesSent += len(rest)
	switch {
	case err != nil:
		done(s.errorOf(err, "write"))
	case len(rest) == 0:
		done(nil)
	case isBuffer:
		s.queue([][]byte{rest}, done)
	default:
		s.queue([][]byte{bytes.Clone(rest)}, done)
	}
}

func (s *Socket) tryWrite(data []byte) ([]byte, error) {
	s.touch()
	vector := &s.m.vector
	vector[0] = data
	rest, err := s.transport.TryWrite(vector[:])
	var left []byte
	if err == nil && len(rest) > 0 {
		left = rest[0]
	}
	vector[0] = nil
	s.bytesSent += len(data) - len(left)
	return left, err
}

func (s *Socket) write(chunks []stream.Chunk, done stream.Done) {
	if s.Connecting {
		s.writeOnceConnected(chunks, done)
		return
	}
	if s.transport == nil {
		done(s.m.closedError())
		return
	}
	s.touch()
	buffers := make([][]byte, len(chunks))
	for i, chunk := range chunks {
		if text, ok := chunk.Data.(js.String); ok {
			buffers[i] = encodingOf(chunk.Encoding).Bytes(text)
		} else {
			buffers[i], _ = js.Bytes(chunk.Data)
		}
		s.bytesSent += len(buffers[i])
	}
	switch rest, err := s.transport.TryWrite(buffers); {
	case err != nil:
		done(s.errorOf(err, "write"))
	case len(rest) == 0:
		done(nil)
	default:
		s.queue(rest, done)
	}
}

func (s *Socket) writeOnceConnected(chunks []stream.Chunk, done stream.Done) {
	emitter := s.m.events
	s.extra().early = slices.Clone(chunks)
	closed := emitter.Listener(func(js.Call) {
		done(s.m.rt.Error("ERR_SOCKET_CLOSED_BEFORE_CONNECTION", "Socket closed before the connection was established"))
	})
	emitter.Once(s.Object, "connect", emitter.Listener(func(js.Call) {
		emitter.Off(s.Object, "close", closed)
		early := s.rare.early
		s.rare.early = nil
		s.write(early, done)
	}))
	emitter.Once(s.Object, "close", closed)
}

func (s *Socket) queue(buffers [][]byte, done stream.Done) {
	rt, transport := s.m.rt, s.transport
	cause := rt.CaptureRequest("WriteWrap")
	transport.Write(buffers, func(err error) {
		rt.Callback("socket write", cause, func() {
			switch s.lastQueued = 0; {
			case s.Destroyed:
				done(nil)
			case err != nil:
				done(s.errorOf(err, "write"))
			default:
				s.touch()
				done(nil)
			}
		})
	})
	s.lastQueued = transport.Queued()
}

// Send is socket.write(data, done) on any stream, and reports whether there is room for more. It does
// not keep data, and done may be nil. What the kernel takes at once never becomes a Buffer.
func (m *Module) Send(socket *js.Object, data []byte, done stream.Done) bool {
	s := SocketOf(socket)
	if s == nil || js.Get(socket, "write") != m.plain.write {
		return m.SendBuffer(socket, m.rt.NewBuffer(bytes.Clone(data)), done)
	}
	w := s.W
	if s.transport != nil && !s.Connecting && !w.Writing && w.Corked == 0 && w.Length == 0 && !w.Ending && s.Errored == nil &&
		js.Get(socket, "_write") == m.plain.innerWrite && !s.diverted() {
		rest, err := s.tryWrite(data)
		if err != nil {
			failure := s.errorOf(err, "write")
			m.rt.NextTick(func() {
				if done != nil {
					done(failure)
				}
				s.Fail(failure)
			})
			return false
		}
		if data = rest; len(rest) == 0 {
			if done != nil {
				m.rt.NextTick(func() { done(nil) })
			}
			return true
		}
	}
	return m.SendBuffer(socket, m.rt.NewBuffer(bytes.Clone(data)), done)
}

// SendBuffer is Send for a Uint8Array, which it keeps.
func (m *Module) SendBuffer(socket, buffer *js.Object, done stream.Done) bool {
	if s := SocketOf(socket); s != nil && js.Get(socket, "write") == m.plain.write {
		return s.W.Write(buffer, js.Undefined, stream.Callback{Native: done})
	}
	args := []js.Value{buffer}
	if done != nil {
		args = append(args, js.Undefined, m.streams.Callback(done))
	}
	return m.rt.Invoke(socket, "write", args...).ToBoolean()
}

// Lend gives the socket's connection to another, which reads and writes in its place. Closing the
// result destroys this socket.
func (s *Socket) Lend() Transport {
	s.stopReading()
	s.lent = true
	return &loan{s.transport, s}
}

type loan struct {
	Transport
	lender *Socket
}

func (l *loan) Close(closed func()) {
	s, emitter := l.lender, l.lender.m.events
	if s.Destroyed {
		s.m.rt.Loop.Defer(closed)
		return
	}
	emitter.Once(s.Object, "close", emitter.Listener(func(js.Call) { closed() }))
	s.Invoke("destroy")
}
