package net

// This file is a socket's life: its options, its transport and its end.

import (
	"math"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Transport moves a socket's bytes. Its methods are those of loop.Stream.
type Transport interface {
	ReadStart(loop.Reader) error
	ReadStop()
	TryWrite(buffers [][]byte) ([][]byte, error)
	Write(buffers [][]byte, done func(error), descriptors ...int)
	Queued() int
	Shutdown(done func(error)) error
	Close(closed func())
}

// A Layer is a Transport that works over another, as TLS does.
type Layer interface {
	Transport
	// Over gives the layer the transport beneath it, each time that the socket tries a connection.
	Over(Transport)
	// Extend adds the layer's methods to the object of the socket's handle.
	Extend(handle *js.Object)
}

// Thrown is a Transport's error that is already a JavaScript value.
type Thrown struct{ Value js.Value }

func (Thrown) Error() string { return "JavaScript error" }

// Node's names for the kinds of handle.
const (
	TCPKind  = "TCPSocketWrap"
	PipeKind = "PipeWrap"
)

// A Socket is the state of a net.Socket.
type Socket struct {
	*stream.Stream
	// Handle is the descriptor, if the socket has one of its own.
	Handle *loop.Stream
	// Parent is the socket whose connection this one has borrowed.
	Parent *Socket
	// Cause is what the socket's events inherit.
	Cause runtime.Cause
	// Server is socket.server, and HTTPMessage is socket._httpMessage.
	Server, HTTPMessage js.Value
	Connecting          bool
	// HadError is socket._hadError.
	HadError bool

	reading, lent, resetting, unref, noDelay, keepAlive bool

	m            *Module
	transport    Transport
	layer        Layer
	handleObject *js.Object
	counter      *Server // the server that counts this connection
	idle         IdleTimer
	timeout      js.Value
	lastQueued   int
	// bytesSent counts what the transport was given.
	bytesRead, bytesSent, keepAliveDelay int
	peer, local                          loop.Address
	rare                                 *rareState
}

// rareState is what an accepted connection does without, which keeps an idle one small.
type rareState struct {
	host        js.Value
	blockList   *BlockList
	serviceType int
	onRead      *staticReader
	// early is the write that waits for the connection.
	early []stream.Chunk
}

func (s *Socket) extra() *rareState {
	if s.rare == nil {
		s.rare = &rareState{}
	}
	return s.rare
}

// SocketOf returns the state of a net.Socket, or nil.
func SocketOf(v js.Value) *Socket { return js.State[*Socket](v) }

// InitSocket does net.Socket.call(this, options). options may be nil. A layer, if there is one, goes
// over each connection that the socket makes.
func (m *Module) InitSocket(this, options *js.Object, layer Layer) *Socket {
	rt := m.rt
	for _, key := range [...]string{"objectMode", "readableObjectMode", "writableObjectMode"} {
		if v := js.Get(options, key); v.ToBoolean() {
			panic(rt.InvalidArgValue("options."+key, v, "is not supported"))
		}
	}
	s := &Socket{m: m, layer: layer, noDelay: Flag(options, "noDelay"), keepAlive: Flag(options, "keepAlive")}
	if delay := js.Get(options, "keepAliveInitialDelay"); delay != js.Undefined {
		s.keepAliveDelay = int(max(rt.CheckNumber(delay, "options.keepAliveInitialDelay"), 0) / 1000)
	}
	if list := BlockListOption(rt, options, "blockList"); list != nil {
		s.extra().blockList = list
	}
	s.Stream = m.streams.InitDuplex(js.Attach(this, s), options)
	s.EmitClose, s.R.AutoDestroy, s.W.AutoDestroy, s.W.DecodeStrings = false, true, true, false
	js.Set(this, "allowHalfOpen", js.Bool(Flag(options, "allowHalfOpen")))
	m.events.On(this, "end", m.ended)
	if kind := js.Get(options, "typeOfService"); kind != js.Undefined {
		s.setServiceType(kind, "options.typeOfService")
	}
	s.readStatically(js.AsObject(js.Get(options, "onread")))

	if handle := js.State[*handle](js.Get(options, "handle")); handle != nil && handle.stream != nil {
		s.Open(handle.stream, Flag(options, "pauseOnCreate"))
	} else if fd := js.Get(options, "fd"); fd != js.Undefined {
		s.Open(m.adopt(rt.CheckInteger(fd, "fd", 0, math.MaxInt32)), Flag(options, "pauseOnCreate"))
	}
	return s
}

// NewSocket returns a net.Socket over an open stream, which it takes over. options may be nil.
func (m *Module) NewSocket(handle *loop.Stream, options *js.Object) *Socket {
	s := m.InitSocket(m.Socket.New(), options, nil)
	s.Open(handle, Flag(options, "pauseOnCreate"))
	return s
}

// Open gives a new socket its connection, and starts reading unless it is to be paused.
func (s *Socket) Open(handle *loop.Stream, paused bool) {
	s.setHandle(handle)
	switch {
	case s.R.Disabled:
	case paused:
		s.R.Flow = stream.Paused
	default:
		s.Invoke("read", js.Int(0))
	}
}

func (s *Socket) setHandle(handle *loop.Stream) {
	s.Handle, s.handleObject = handle, nil
	s.peer, s.local = loop.Address{}, loop.Address{}
	handle.SetRef(!s.unref)
	handle.Owner = s.Object
	if s.rare != nil && s.rare.onRead != nil && s.layer == nil {
		handle.Into = s.rare.onRead.room
	}
	s.SetTransport(handle)
}

// SetTransport makes the socket, or its layer, work over t.
func (s *Socket) SetTransport(t Transport) {
	if own, ok := t.(*loop.Stream); ok {
		s.Cause = s.m.rt.CaptureHandle(&own.Handle)
	} else {
		s.Cause = s.m.rt.Capture()
	}
	s.transport, s.reading = t, false
	if s.layer != nil {
		s.layer.Over(t)
		s.transport = s.layer
	}
}

// IsOpen reports whether the socket has a connection, or is making one.
func (s *Socket) IsOpen() bool { return s.transport != nil }

// Descriptor returns the stream at the bottom of the socket, or nil.
func (s *Socket) Descriptor() *loop.Stream {
	if s.Parent != nil && s.Handle == nil {
		return s.Parent.Descriptor()
	}
	return s.Handle
}

// Release takes the descriptor from the socket, which is left open but unconnected, for sending it to
// another process. Its server no longer counts it.
func (s *Socket) Release() *loop.Stream {
	handle := s.Handle
	if handle != nil {
		handle.ReadStop()
		s.idle.Stop()
		s.Handle, s.transport, s.handleObject = nil, nil, nil
		s.leaveServer()
	}
	return handle
}

func (s *Socket) leaveServer() {
	if server := s.counter; server != nil {
		s.counter = nil
		server.connections--
		server.closeIfDrained()
	}
}

func (s *Socket) destroy(cause js.Value, done stream.Done) {
	rt := s.m.rt
	s.Connecting = false
	for each := s; each != nil; each = each.Parent {
		each.idle.Stop()
	}
	if transport := s.transport; transport != nil {
		if s.resetting {
			if err := s.Handle.ResetOnClose(); err != nil {
				s.Emit("error", rt.ErrnoError(err, "reset"))
			}
		}
		s.transport, s.Handle, s.handleObject, s.local = nil, nil, nil, loop.Address{}
		closed := func() {
			rt.Callback("socket close", s.Cause, func() { s.Emit("close", js.Bool(cause != nil)) })
			rt.Release(s.Cause)
		}
		if handle, ok := transport.(*loop.Stream); ok && handle.Closed() {
			rt.Loop.Defer(closed)
		} else {
			transport.Close(closed)
		}
		done(cause)
	} else {
		done(cause)
		rt.NextTick(func() { s.Emit("close") })
	}
	s.leaveServer()
}

func (s *Socket) shutdown(done stream.Done) {
	if s.Connecting {
		s.m.events.Once(s.Object, "connect", s.m.events.Listener(func(js.Call) { s.shutdown(done) }))
		return
	}
	rt := s.m.rt
	cause := rt.CaptureRequest("ShutdownWrap")
	if s.transport == nil || s.transport.Shutdown(func(error) { rt.Callback("socket shutdown", cause, func() { done(nil) }) }) != nil {
		rt.Release(cause)
		done(nil)
	}
}

// DestroySoon is socket.destroySoon().
func (s *Socket) DestroySoon() {
	if Flag(s.Object, "writable") {
		s.Invoke("end")
	}
	if s.W.Finished {
		s.Invoke("destroy")
	} else {
		s.m.events.Once(s.Object, "finish", js.Get(s.Object, "destroy"))
	}
}

func (s *Socket) resetAndDestroy() {
	rt := s.m.rt
	reset := func(js.Call) {
		s.resetting = s.Handle != nil
		s.Invoke("destroy")
	}
	switch {
	case s.transport == nil:
		s.Invoke("destroy", s.m.closedError())
	case s.layer != nil || s.Handle.Kind != TCPKind:
		panic(rt.TypeError("ERR_INVALID_HANDLE_TYPE", "This handle type cannot be sent"))
	case s.Connecting:
		s.m.events.Once(s.Object, "connect", s.m.events.Listener(reset))
	default:
		reset(js.Call{})
	}
}

func (m *Module) closedError() *js.Object { return m.rt.Error("ERR_SOCKET_CLOSED", "Socket is closed") }

// errorOf turns a transport's error into the socket's.
func (s *Socket) errorOf(err error, call string) js.Value {
	if thrown, ok := err.(Thrown); ok { //nolint:errorlint // never wrapped
		return thrown.Value
	}
	return s.m.rt.ErrnoError(err, call)
}

// SetTimeout is socket.setTimeout.
func (s *Socket) SetTimeout(milliseconds, callback js.Value) {
	if !s.Destroyed {
		s.timeout = milliseconds
		s.idle.Set(s.m.rt, s.Object, milliseconds, callback)
	}
}

// SetTimeout is socket.setTimeout(milliseconds) on any stream, and reports whether it has that method.
func (m *Module) SetTimeout(socket *js.Object, milliseconds int64) bool {
	method, s := js.Get(socket, "setTimeout"), SocketOf(socket)
	if method != m.plain.setTimeout || s == nil || uint64(milliseconds) > math.MaxInt32 {
		if js.IsFunction(method) {
			m.rt.Call(method, socket, js.Int(milliseconds))
		}
		return js.IsFunction(method)
	}
	if !s.Destroyed {
		s.timeout = m.timeoutValue(milliseconds)
		s.idle.Start(m.rt, socket, milliseconds)
	}
	return true
}

// timeoutValue spares a server, which sets the same timeout after each response, the boxing of it.
func (m *Module) timeoutValue(milliseconds int64) js.Value {
	if milliseconds == 0 {
		return js.Int(0)
	}
	if m.lastTimeout == nil || m.lastTimeout.ToInteger() != milliseconds {
		m.lastTimeout = js.Int(milliseconds)
	}
	return m.lastTimeout
}

func (s *Socket) touch() {
	for ; s != nil; s = s.Parent {
		s.idle.Touch()
	}
}

// timedOut takes a long write that is still moving for activity.
func (s *Socket) timedOut() {
	if s.lastQueued > 0 && s.transport != nil && s.transport.Queued() != s.lastQueued {
		s.lastQueued = s.transport.Queued()
		s.touch()
		return
	}
	s.Emit("timeout")
}

func (s *Socket) peerAddress() loop.Address {
	if !s.Connecting && !s.peer.IsValid() {
		s.peer = s.addressOf("getpeername", (*loop.Stream).PeerAddress)
	}
	return s.peer
}

func (s *Socket) localAddress() loop.Address {
	if s.Connecting || !s.local.IsValid() {
		s.local = s.addressOf("getsockname", (*loop.Stream).LocalAddress)
	}
	return s.local
}

func (m *Module) defineSocket() {
	rt := m.rt
	m.Socket = rt.NewClass(bind.ClassSpec{Name: "Socket", Length: 1, Style: bind.FunctionStyle, Extends: m.streams.Duplex.Constructor, Init: func(this *js.Object, c js.Call) {
		options := js.AsObject(c.Argument(0))
		if js.IsNumber(c.Argument(0)) {
			options = rt.Record(js.NewShape("fd"), c.Argument(0))
		}
		m.InitSocket(this, options, nil)
	}})
	m.ended = m.events.Listener(func(c js.Call) {
		if s := SocketOf(c.This); s != nil && !Flag(s.Object, "allowHalfOpen") {
			js.Set(s.Object, "write", rt.NewFunction("writeAfterFIN", 3, s.writeAfterEnd))
		}
	})
	methods := bind.FoundMethods[Socket](m.Socket.Props, "Socket")
	of := func(s *stream.Stream) *Socket { return methods.Find(s.Object) }
	m.streams.Implement(m.Socket.Props, stream.Hooks{
		Read:    func(s *stream.Stream, _ int) { of(s).startReading() },
		Running: func(s *stream.Stream) bool { return of(s).reading && js.Get(s.Object, "read") == m.plain.read },
		Write:   func(s *stream.Stream, chunk stream.Chunk, done stream.Done) { of(s).writeChunk(chunk, done) },
		Writev:  func(s *stream.Stream, chunks []stream.Chunk, done stream.Done) { of(s).writeChunks(chunks, done) },
		Final:   func(s *stream.Stream, done stream.Done) { of(s).shutdown(done) },
		Destroy: func(s *stream.Stream, err js.Value, done stream.Done) { of(s).destroy(err, done) },
	})
	m.defineSocketMethods(methods)
	m.defineSocketFields(bind.FieldsOf[Socket](m.Socket.Props))
	m.plain.write, m.plain.innerWrite = js.Get(m.Socket.Prototype, "write"), js.Get(m.Socket.Prototype, "_write")
	m.plain.writeGeneric = methods.Void("_writeGeneric", 4, (*Socket).writeGeneric)
	m.plain.read = js.Get(m.Socket.Prototype, "read")
	m.plain.emit = events.Of(rt).EmitMethod()
}
