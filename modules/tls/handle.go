package tls

// This file is what a TLSSocket's _handle has beyond a net.Socket's. Mocks answer its queries, and end
// a handshake that never ran by calling its callbacks.

import (
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// ask answers a query about the connection, through the handle's object if a script has seen that.
func (s *socket) ask(query string, args ...js.Value) js.Value {
	if handle := s.ShownHandle(); handle != nil {
		return s.m.rt.Invoke(handle, query, args...)
	}
	return s.m.queries[query](s, js.Call{Arguments: args})
}

func (l *layer) Extend(handle *js.Object) {
	m := l.s.m
	if m.handleClass == nil {
		m.defineHandle(handle.Prototype())
	}
	js.SetPrototype(handle, m.handleClass.Prototype)
}

func (m *Module) defineHandle(parent *js.Object) {
	m.handleClass = m.rt.NewClass(bind.ClassSpec{Name: "TLSWrap"})
	js.SetPrototype(m.handleClass.Prototype, parent)
	methods := bind.Methods[*socket]{Props: m.handleClass.Props, Find: func(this js.Value) *socket {
		owner := net.OwnerOf(this)
		if owner == nil {
			panic(m.rt.InvalidThis("TLSWrap"))
		}
		return bind.This[*socket](m.rt.Realm, owner.Object, "TLSWrap")
	}}
	for name, query := range m.queries {
		methods.Method(name, 0, query)
	}
	methods.Void("start", 0, func(s *socket, _ js.Call) { s.startHandshake() })
	methods.Void("onhandshakedone", 0, func(s *socket, _ js.Call) { s.announce() })
	methods.Void("onnewsession", 2, func(s *socket, c js.Call) { s.offer([][]byte{m.rt.CheckBytes(c.Argument(1), "session")}) })
}
