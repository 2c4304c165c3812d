package net

// This file is what scripts see of a socket.

import (
	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *Module) defineSocketMethods(methods bind.Methods[*Socket]) {
	rt := m.rt
	methods.Chain("connect", 0, (*Socket).connect)
	m.plain.setTimeout = methods.Chain("setTimeout", 2, func(s *Socket, c js.Call) { s.SetTimeout(c.Argument(0), c.Argument(1)) })
	methods.Void("_onTimeout", 0, func(s *Socket, _ js.Call) { s.timedOut() })
	methods.Void("_unrefTimer", 0, func(s *Socket, _ js.Call) { s.touch() })
	methods.Chain("setNoDelay", 1, func(s *Socket, c js.Call) { s.SetNoDelay(js.Or(c.Argument(0), js.True).ToBoolean()) })
	methods.Chain("setKeepAlive", 2, func(s *Socket, c js.Call) {
		s.SetKeepAlive(c.Argument(0).ToBoolean(), int(c.Argument(1).ToInteger()/1000))
	})
	methods.Chain("setTypeOfService", 1, func(s *Socket, c js.Call) { s.setServiceType(c.Argument(0), "tos") })
	methods.Method("getTypeOfService", 0, (*Socket).serviceType)
	methods.Method("address", 0, func(s *Socket, _ js.Call) js.Value { return AddressInfo(rt, s.localAddress().AddrPort) })
	methods.Method("_getsockname", 0, func(s *Socket, _ js.Call) js.Value { return AddressInfo(rt, s.localAddress().AddrPort) })
	methods.Method("_getpeername", 0, func(s *Socket, _ js.Call) js.Value { return AddressInfo(rt, s.peerAddress().AddrPort) })
	methods.Chain("resetAndDestroy", 0, func(s *Socket, _ js.Call) { s.resetAndDestroy() })
	methods.Void("destroySoon", 0, func(s *Socket, _ js.Call) { s.DestroySoon() })
	methods.Chain("ref", 0, func(s *Socket, _ js.Call) { s.SetRef(true) })
	methods.Chain("unref", 0, func(s *Socket, _ js.Call) { s.SetRef(false) })

	// With the onread option nothing is buffered, so these must start and stop the reading themselves.
	inherit := func(name string, length int, before func(*Socket)) {
		inherited := js.Callable(js.Get(m.streams.Duplex.Prototype, name))
		m.Socket.Method(name, length, func(c js.Call) js.Value {
			if s := SocketOf(c.This); s != nil && s.rare != nil && s.rare.onRead != nil && !s.Connecting {
				before(s)
			}
			return inherited(c)
		})
	}
	inherit("pause", 0, (*Socket).stopReading)
	inherit("resume", 0, (*Socket).startReading)
	inherit("read", 1, (*Socket).startReading)
}

func (m *Module) defineSocketFields(fields bind.Fields[Socket]) {
	fields.Bool("connecting", func(s *Socket) *bool { return &s.Connecting })
	fields.Bool("_connecting", func(s *Socket) *bool { return &s.Connecting })
	fields.Bool("_hadError", func(s *Socket) *bool { return &s.HadError })
	fields.Value("timeout", js.Undefined, func(s *Socket) *js.Value { return &s.timeout })
	fields.Value("server", js.Null, func(s *Socket) *js.Value { return &s.Server })
	fields.Value("_httpMessage", js.Undefined, func(s *Socket) *js.Value { return &s.HTTPMessage })
	fields.Value("_host", js.Null, func(s *Socket) *js.Value { return &s.extra().host })
	fields.Computed("_server", func(s *Socket) js.Value {
		if s.counter == nil {
			return js.Or(s.Server, js.Null)
		}
		return s.counter.Object
	}, nil)
	fields.Computed("_parent", func(s *Socket) js.Value {
		if s.Parent == nil {
			return js.Null
		}
		return s.Parent.Object
	}, nil)
	fields.Computed("_handle", (*Socket).showHandle, (*Socket).replaceHandle)
	fields.Computed("pending", func(s *Socket) js.Value { return js.Bool(s.transport == nil || s.Connecting) }, nil)
	fields.Computed("readyState", func(s *Socket) js.Value { return js.Str(s.readyState()) }, nil)
	fields.Computed("bufferSize", func(s *Socket) js.Value {
		if s.transport == nil {
			return js.Undefined
		}
		return js.Int(s.W.Length)
	}, nil)
	fields.Computed("bytesRead", func(s *Socket) js.Value { return js.Int(s.bytesRead) }, nil)
	fields.Computed("_bytesDispatched", func(s *Socket) js.Value { return js.Int(s.bytesSent) }, nil)
	fields.Computed("bytesWritten", func(s *Socket) js.Value {
		total := s.bytesSent + m.byteLength(s.W.Queued())
		if s.rare != nil {
			total += m.byteLength(s.rare.early)
		}
		return js.Int(total)
	}, nil)
	for side, address := range map[string]func(*Socket) loop.Address{"remote": (*Socket).peerAddress, "local": (*Socket).localAddress} {
		for name, key := range map[string]string{"Address": "address", "Family": "family", "Port": "port"} {
			fields.Computed(side+name, func(s *Socket) js.Value { return js.Get(AddressInfo(m.rt, address(s).AddrPort), key) }, nil)
		}
	}
}

func (s *Socket) readyState() string {
	switch readable, writable := Flag(s.Object, "readable"), Flag(s.Object, "writable"); {
	case s.Connecting:
		return "opening"
	case readable && writable:
		return "open"
	case readable:
		return "readOnly"
	case writable:
		return "writeOnly"
	}
	return "closed"
}

func (m *Module) byteLength(chunks []stream.Chunk) (total int) {
	for _, chunk := range chunks {
		if text, ok := chunk.Data.(js.String); ok {
			total += encodingOf(chunk.Encoding).ByteLength(text)
		} else {
			data, _ := js.Bytes(chunk.Data)
			total += len(data)
		}
	}
	return total
}

// writeAfterEnd stands in for write once the peer has ended a socket that is not half-open.
func (s *Socket) writeAfterEnd(c js.Call) js.Value {
	rt := s.m.rt
	if !s.W.Ending {
		return rt.Call(js.Get(s.m.streams.Duplex.Prototype, "write"), c.This, c.Arguments...)
	}
	err := rt.PlainError("Error", "EPIPE", "This socket has been ended by the other party")
	for _, callback := range [...]js.Value{c.Argument(1), c.Argument(2)} {
		if js.IsFunction(callback) {
			rt.NextTickCall(callback, err)
			break
		}
	}
	s.Invoke("destroy", err)
	return js.False
}
