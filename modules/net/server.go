package net

// This file is a server's connections and its end. listen.go is how it starts.

import (
	"net/netip"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Listener is where a server's connections come from: a loop.Stream, or a cluster's primary.
type Listener interface {
	Listen(backlog int, kind string, accepted func(*loop.Stream)) error
	LocalAddress() (loop.Address, error)
	SetRef(bool)
	HasRef() bool
	Close(closed func())
}

// A Server is the state of a net.Server.
type Server struct {
	Object *js.Object

	m            *Module
	listener     Listener
	handleObject *js.Object
	pipeName     js.Value
	blockList    *BlockList
	cause        runtime.Cause
	connections  int
	// holders have been sent connections, and close waits for awaited of them.
	holders []Holder
	awaited int
	// generation tells an answer to the latest listen from one that close or another listen has overtaken.
	generation int
	unref      bool
}

// ServerOf returns the state of a net.Server, or nil.
func ServerOf(v js.Value) *Server { return js.State[*Server](v) }

// InitServer does net.Server.call(this, options). options may be nil.
func (m *Module) InitServer(this, options *js.Object) *Server {
	rt := m.rt
	m.events.Init(this)
	s := &Server{Object: this, m: m, blockList: BlockListOption(rt, options, "blockList")}
	delay, mark := 0.0, js.Int(m.streams.DefaultHighWaterMark(false))
	if v := js.Get(options, "keepAliveInitialDelay"); v != js.Undefined {
		delay = max(rt.CheckNumber(v, "options.keepAliveInitialDelay"), 0)
	}
	if v := js.Get(options, "highWaterMark"); v != js.Undefined && rt.CheckNumber(v, "options.highWaterMark") >= 0 {
		mark = v
	}
	for _, key := range [...]string{"allowHalfOpen", "pauseOnConnect", "noDelay", "keepAlive"} {
		js.Set(this, key, js.Bool(Flag(options, key)))
	}
	js.Set(this, "keepAliveInitialDelay", js.Int(int(delay/1000)))
	js.Set(this, "highWaterMark", mark)
	js.Attach(this, s)
	return s
}

// HasRoom reports whether the server would keep another connection.
func (s *Server) HasRoom() bool {
	limit := js.Get(s.Object, "maxConnections")
	return js.IsNullish(limit) || !(float64(s.connections) >= limit.ToFloat())
}

func (s *Server) accepted(handle *loop.Stream) {
	s.m.rt.Callback("server connection", s.cause, func() { s.admit(handle) })
}

func (s *Server) admit(handle *loop.Stream) {
	m := s.m
	if !s.HasRoom() {
		s.drop(handle)
		return
	}
	if s.blockList != nil {
		if peer, _ := handle.PeerAddress(); s.blockList.Blocks(peer.Addr()) {
			handle.Close(nil)
			return
		}
	}
	socket := m.InitSocket(m.Socket.New(), nil, nil)
	js.Set(socket.Object, "allowHalfOpen", js.Bool(Flag(s.Object, "allowHalfOpen")))
	mark := int(js.Get(s.Object, "highWaterMark").ToInteger())
	socket.R.HighWaterMark, socket.W.HighWaterMark = mark, mark
	socket.Open(handle, Flag(s.Object, "pauseOnConnect"))
	socket.SetNoDelay(Flag(s.Object, "noDelay"))
	socket.SetKeepAlive(Flag(s.Object, "keepAlive"), int(js.Get(s.Object, "keepAliveInitialDelay").ToInteger()))
	s.connections++
	socket.Server, socket.counter = s.Object, s
	m.events.Emit(s.Object, "connection", socket.Object)
	m.channels.server.PublishRecord(socketShape, socket.Object)
}

func (s *Server) drop(handle *loop.Stream) {
	defer handle.Close(nil)
	if handle.Kind != TCPKind {
		s.m.events.Emit(s.Object, "drop")
		return
	}
	rt := s.m.rt
	data := rt.Create(nil)
	describe := func(side string, address netip.AddrPort) {
		info := AddressInfo(rt, address)
		js.Put(data, side+"Address", js.Get(info, "address"))
		js.Put(data, side+"Port", js.Get(info, "port"))
		js.Put(data, side+"Family", js.Get(info, "family"))
	}
	local, _ := handle.LocalAddress() // what is unknown shows as undefined
	peer, _ := handle.PeerAddress()
	describe("local", local.AddrPort)
	describe("remote", peer.AddrPort)
	s.m.events.Emit(s.Object, "drop", data)
}

// Close is net.Server.prototype.close.
func (s *Server) Close(callback js.Value) {
	m, rt := s.m, s.m.rt
	s.generation++
	if js.IsFunction(callback) && s.listener == nil {
		m.events.Once(s.Object, "close", m.events.Listener(func(js.Call) {
			rt.Call(callback, js.Undefined, rt.Error("ERR_SERVER_NOT_RUNNING", "Server is not running."))
		}))
	} else if js.IsFunction(callback) {
		m.events.Once(s.Object, "close", callback)
	}
	s.closeListener()
	s.awaitHolders()
	s.closeIfDrained()
}

func (s *Server) closeListener() {
	if s.listener != nil {
		s.listener.Close(func() {}) // which takes a turn of the loop, so that beforeExit follows it
		s.listener, s.handleObject = nil, nil
	}
}

func (s *Server) closeIfDrained() {
	if s.listener == nil && s.connections == 0 && s.awaited == 0 {
		s.m.rt.NextTick(func() { s.m.events.Emit(s.Object, "close") })
	}
}

func (s *Server) address() js.Value {
	if s.listener != nil {
		if local, _ := s.listener.LocalAddress(); local.IsValid() {
			return AddressInfo(s.m.rt, local.AddrPort)
		}
	}
	return js.Or(s.pipeName, js.Null)
}

func (s *Server) setRef(ref bool) {
	if s.unref = !ref; s.listener != nil {
		s.listener.SetRef(ref)
	}
}

// ServerArguments reads a server's ([options][, listener]). options may be nil.
func (m *Module) ServerArguments(c js.Call) (options *js.Object, listener js.Value) {
	first := c.Argument(0)
	if js.IsFunction(first) {
		return nil, first
	}
	if !js.IsNullish(first) && !js.IsObject(first) {
		panic(m.rt.InvalidArgType("options", first, "Object"))
	}
	return js.AsObject(first), c.Argument(1)
}

func (m *Module) defineServer() {
	rt := m.rt
	m.Server = rt.NewClass(bind.ClassSpec{Name: "Server", Length: 2, Style: bind.FunctionStyle, Extends: m.events.Class.Constructor, Init: func(this *js.Object, c js.Call) {
		options, listener := m.ServerArguments(c)
		if m.InitServer(this, options); js.IsFunction(listener) {
			m.events.On(this, "connection", listener)
		}
	}})
	methods := bind.FoundMethods[Server](m.Server.Props, "Server")
	methods.Chain("listen", 0, (*Server).listen)
	methods.Method("address", 0, func(s *Server, _ js.Call) js.Value { return s.address() })
	methods.Chain("getConnections", 1, func(s *Server, c js.Call) {
		s.countConnections(rt.CheckFunction(c.Argument(0), "callback"))
	})
	methods.Chain("close", 1, func(s *Server, c js.Call) { s.Close(c.Argument(0)) })
	methods.Chain("ref", 0, func(s *Server, _ js.Call) { s.setRef(true) })
	methods.Chain("unref", 0, func(s *Server, _ js.Call) { s.setRef(false) })
	methods.SymbolMethod(js.SymAsyncDispose, 0, func(s *Server, _ js.Call) js.Value {
		if s.listener == nil {
			return rt.Resolved(js.Undefined)
		}
		return Promised(rt, s.Object, "close")
	})
	methods.SymbolMethod(rt.SymbolFor("nodejs.rejection"), 3, func(s *Server, c js.Call) js.Value {
		if Is(c.Argument(1), "connection") {
			rt.Invoke(c.Argument(2).ToObject(rt.VM), "destroy", c.Argument(0))
		} else {
			m.events.Emit(s.Object, "error", c.Argument(0))
		}
		return js.Undefined
	})

	fields := bind.FieldsOf[Server](m.Server.Props)
	fields.Computed("listening", func(s *Server) js.Value { return js.Bool(s.listener != nil) }, nil)
	fields.Int("_connections", func(s *Server) *int { return &s.connections })
	fields.Value("_pipeName", js.Undefined, func(s *Server) *js.Value { return &s.pipeName })
	fields.Computed("_handle", func(s *Server) js.Value {
		if s.listener != nil && s.handleObject == nil {
			s.handleObject = m.newHandle(&handle{Listener: s.listener, stream: StreamOf(s.Object)})
		}
		return js.Or(s.handleObject, js.Null)
	}, nil)
}
