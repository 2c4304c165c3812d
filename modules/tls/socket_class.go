package tls

// This file is what a script can ask of a TLSSocket.

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"math"
	"slices"

	"github.com/gonode/gonode/modules/crypto"
	"github.com/gonode/gonode/modules/tls/channel"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (s *socket) state() tls.ConnectionState {
	if !s.layer.established {
		return tls.ConnectionState{Version: s.context.highest}
	}
	return s.layer.channel.State()
}

// own returns the certificate that this end shows, or nil.
func (s *socket) own() *x509.Certificate {
	switch {
	case s.identity != nil:
		return s.identity.Leaf
	case len(s.context.identities) > 0:
		return s.context.identities[0].Leaf
	}
	return nil
}

func (m *Module) x509Object(chain []*x509.Certificate) js.Value {
	if len(chain) == 0 || chain[0] == nil {
		return js.Undefined
	}
	return crypto.NewCertificate(m.rt, chain[0], chain[1:]...)
}

// describeChain describes the first certificate, and links each to its issuer. A root is its own issuer.
func (m *Module) describeChain(chain []*x509.Certificate) *js.Object {
	o := crypto.LegacyCertificate(m.rt, chain[0])
	if len(chain) > 1 {
		js.Put(o, "issuerCertificate", m.describeChain(chain[1:]))
	} else if bytes.Equal(chain[0].RawIssuer, chain[0].RawSubject) {
		js.Put(o, "issuerCertificate", o)
	}
	return o
}

func (m *Module) defineSocketMethods(methods bind.Methods[*socket]) {
	rt := m.rt
	m.defineQueries(methods)
	methods.Void("_start", 0, func(s *socket, _ js.Call) {
		if s.Parent != nil && !s.Parent.Destroyed {
			rt.NextTick(s.start) // once the caller has added its listeners
		} else {
			s.start()
		}
	})
	m.wrapHandle = methods.Void("_wrapHandle", 3, func(s *socket, c js.Call) { s.detached = c.Argument(1) == js.Undefined })
	methods.Void("setServername", 1, func(s *socket, c js.Call) {
		name := rt.CheckString(c.Argument(0), "name")
		if s.isServer {
			panic(rt.Error("ERR_TLS_SNI_FROM_SERVER", "Cannot issue SNI from a TLS server-side socket"))
		}
		s.serverName = name
	})
	methods.Void("setSession", 1, func(s *socket, c js.Call) { s.setSession(c.Argument(0)) })
	methods.Void("setKeyCert", 1, func(s *socket, c js.Call) {
		given := c.Argument(0)
		if js.State[*context](given) == nil {
			given = m.newContext(js.AsObject(given))
		}
		s.context = m.contextOf(given)
	})
	methods.Method("setMaxSendFragment", 1, func(s *socket, c js.Call) js.Value {
		size := rt.CheckInt32(c.Argument(0), "size")
		if size < 512 || size > maxRecord {
			return js.False
		}
		s.fragment = size
		return js.True
	})
	methods.Method("exportKeyingMaterial", 3, func(s *socket, c js.Call) js.Value {
		length, label := rt.CheckInteger(c.Argument(0), "length", 1, math.MaxUint32), rt.CheckString(c.Argument(1), "label")
		var extra []byte
		if c.Argument(2) != js.Undefined {
			extra = append([]byte{}, rt.CheckBytes(c.Argument(2), "context")...)
		}
		if !s.layer.established {
			panic(rt.Error("ERR_TLS_INVALID_STATE", "TLS socket connection must be securely established"))
		}
		// The key derivation of TLS 1.3 gives at most 255 blocks of at least 32 bytes, under a short label.
		if length > 255*32 || len(label) > 249 {
			panic(m.protocolError("tls illegal exporter label", "the label or the length is too long"))
		}
		state := s.state()
		material, err := state.ExportKeyingMaterial(label, extra, length)
		if err != nil {
			panic(m.protocolError("tls illegal exporter label", err.Error()))
		}
		return rt.NewBuffer(material)
	})
	methods.Void("disableRenegotiation", 0, func(*socket, js.Call) {}) // it is never allowed
	methods.Method("renegotiate", 2, func(s *socket, c js.Call) js.Value {
		rt.CheckObject(c.Argument(0), "options")
		err := m.protocolError("wrong ssl version", "")
		if s.state().Version < tls.VersionTLS13 {
			err = rt.Unsupported("TLS renegotiation")
		}
		if c.Argument(1) != js.Undefined {
			rt.NextTickCall(rt.CheckFunction(c.Argument(1), "callback"), err)
		}
		return js.False
	})
	for _, name := range [...]string{"enableTrace", "getFinished", "getPeerFinished", "getSharedSigalgs"} {
		methods.Void(name, 0, func(*socket, js.Call) { panic(rt.Unsupported("TLSSocket." + name)) })
	}
}

func (s *socket) setSession(v js.Value) {
	if text, ok := v.(js.String); ok {
		s.session = bind.Latin1.Bytes(text)
	} else {
		s.session = bytes.Clone(s.m.rt.CheckBytes(v, "Session"))
	}
}

// defineQueries adds the methods that describe the connection, and give null once it is closed.
func (m *Module) defineQueries(methods bind.Methods[*socket]) {
	rt := m.rt
	m.queries = map[string]func(*socket, js.Call) js.Value{
		"verifyError":               func(s *socket, _ js.Call) js.Value { return s.verifyError() },
		"getServername":             func(s *socket, _ js.Call) js.Value { return orFalse(s.serverName) },
		"getALPNNegotiatedProtocol": func(s *socket, _ js.Call) js.Value { return orFalse(s.state().NegotiatedProtocol) },
	}
	query := func(name string, f func(*socket, js.Call) js.Value) {
		m.queries[name] = f
		methods.Method(name, 0, func(s *socket, c js.Call) js.Value {
			if s.Destroyed {
				return js.Null
			}
			return s.ask(name, c.Arguments...)
		})
	}
	buffer := func(data []byte) js.Value {
		if data == nil {
			return js.Undefined
		}
		return rt.NewBuffer(bytes.Clone(data))
	}
	query("getPeerCertificate", func(s *socket, c js.Call) js.Value { return s.peerCertificate(c.Argument(0) == js.True) })
	query("getCertificate", func(s *socket, _ js.Call) js.Value {
		if s.own() == nil {
			return rt.NewObject()
		}
		return crypto.LegacyCertificate(rt, s.own())
	})
	methods.Method("getPeerX509Certificate", 0, func(s *socket, _ js.Call) js.Value { return m.x509Object(s.state().PeerCertificates) })
	methods.Method("getX509Certificate", 0, func(s *socket, _ js.Call) js.Value { return m.x509Object([]*x509.Certificate{s.own()}) })
	query("getProtocol", func(s *socket, _ js.Call) js.Value { return js.Str(versionName(s.state().Version)) })
	query("isSessionReused", func(s *socket, _ js.Call) js.Value { return js.Bool(s.state().DidResume) })
	query("getSession", func(s *socket, _ js.Call) js.Value { return buffer(s.session) })
	query("getTLSTicket", func(s *socket, _ js.Call) js.Value { return buffer(channel.Ticket(s.session)) })
	query("getCipher", func(s *socket, _ js.Call) js.Value {
		id := s.state().CipherSuite
		at := slices.IndexFunc(channel.Suites(), func(suite channel.Suite) bool { return suite.ID == id })
		if at < 0 {
			return js.Undefined
		}
		suite := channel.Suites()[at]
		return rt.Record(js.NewShape("name", "standardName", "version"), js.Str(suite.Name), js.Str(tls.CipherSuiteName(id)), js.Str(suite.Version()))
	})
	query("getEphemeralKeyInfo", func(s *socket, _ js.Call) js.Value {
		if s.isServer {
			return js.Null
		}
		for _, group := range channel.Groups() {
			if group.ID == s.state().CurveID && group.ID != tls.X25519MLKEM768 {
				return rt.Record(js.NewShape("type", "name", "size"), js.Str("ECDH"), js.Str(group.Name), js.Int(group.Bits))
			}
		}
		return rt.NewObject()
	})
}

func (s *socket) peerCertificate(detailed bool) js.Value {
	switch {
	case len(s.chain) == 0:
		return s.m.rt.NewObject()
	case detailed:
		return s.m.describeChain(s.chain)
	}
	return crypto.LegacyCertificate(s.m.rt, s.chain[0])
}
