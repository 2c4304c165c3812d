package tls

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"encoding/binary"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type server struct {
	object *js.Object
	m      *Module
	// options are those of each connection's TLSSocket.
	options          *js.Object
	handshakeTimeout js.Value
	named            []namedContext
}

type namedContext struct {
	pattern string
	context *context
}

// InitServer does tls.Server.call(this, options). options may be nil.
func (m *Module) InitServer(this, options *js.Object) {
	rt := m.rt
	m.checkCallbacks(options)
	s := &server{object: this, m: m, handshakeTimeout: js.Int(120_000), options: rt.NewObject()}
	for _, key := range [...]string{"SNICallback", "ALPNCallback", "highWaterMark"} {
		js.Put(s.options, key, js.Get(options, key))
	}
	js.Set(this, "ALPNCallback", js.Get(options, "ALPNCallback"))
	js.Put(s.options, "isServer", js.True)
	js.Put(s.options, "server", this)
	js.Set(this, "requestCert", js.Bool(js.Get(options, "requestCert") == js.True))
	js.Set(this, "rejectUnauthorized", js.Bool(js.Get(options, "rejectUnauthorized") != js.False))
	rt.Invoke(m.exports, "convertALPNProtocols", js.Get(options, "ALPNProtocols"), this)
	s.setContext(options)
	if timeout := js.Get(options, "handshakeTimeout"); timeout.ToBoolean() {
		s.handshakeTimeout = js.Num(rt.CheckNumber(timeout, "options.handshakeTimeout"))
	}
	m.net.InitServer(js.Attach(this, s), options)
	m.events.On(this, "connection", m.events.Listener(func(c js.Call) { s.accept(c.Argument(0)) }))
}

func (s *server) context() *context { return s.m.contextOf(js.Get(s.options, "secureContext")) }

func (s *server) setContext(options *js.Object) {
	js.Put(s.options, "secureContext", s.m.newContext(options))
	for _, key := range [...]string{"pfx", "key", "passphrase", "cert", "ca", "minVersion", "maxVersion", "crl", "ciphers", "ecdhCurve", "secureOptions"} {
		js.Set(s.object, key, js.Get(options, key))
	}
}

func (c *context) keys() []byte {
	if c.ticketKeys == nil {
		c.ticketKeys = make([]byte, ticketKeysSize)
		_, _ = rand.Read(c.ticketKeys) // it cannot fail
	}
	return c.ticketKeys
}

func (s *server) accept(raw js.Value) {
	m, options := s.m, s.m.rt.Create(s.options)
	for _, key := range [...]string{"requestCert", "rejectUnauthorized", "ALPNProtocols"} {
		js.Put(options, key, js.Get(s.object, key))
	}
	socket := m.initSocket(m.Socket.New(), raw, options)
	if net.Flag(s.object, "pauseOnConnect") {
		socket.R.Pause()
	}
	reported := false
	report := func(err js.Value) {
		if !reported && socket.swallow != nil {
			reported = true
			m.events.Emit(s.object, "tlsClientError", err, socket.Object)
		}
	}
	m.events.On(socket.Object, "_tlsError", m.events.Listener(func(c js.Call) { report(c.Argument(0)) }))
	m.events.On(socket.Object, "close", m.events.Listener(func(js.Call) { report(net.ResetError(m.rt, "socket hang up")) }))
	expired := m.events.Listener(func(js.Call) {
		heard := events.ListenerCount(s.object, "tlsClientError") > 0
		if report(m.rt.Error("ERR_TLS_HANDSHAKE_TIMEOUT", "TLS handshake timeout")); !heard {
			socket.Invoke("destroy")
		}
	})
	socket.SetTimeout(s.handshakeTimeout, expired)
	socket.decideBy(func() {
		socket.SetTimeout(js.Int(0), expired)
		if socket.distrust == nil {
			js.Set(socket.Object, "authorized", js.Bool(socket.requestCert))
		} else if js.Set(socket.Object, "authorizationError", js.Str(socket.distrust.Code)); socket.rejectUnauthorized {
			socket.Invoke("destroy")
			return
		}
		socket.accepted = true
		socket.handOver()
		m.events.Emit(s.object, "secureConnection", socket.Object)
	})
}

// answerHello chooses the context, the protocol and the certificate. A script may take its time.
func (s *socket) answerHello() {
	rt, hello, first := s.m.rt, s.layer.channel.Hello(), s.context
	if s.serverName = hello.ServerName; s.serverName != "" {
		js.Set(s.Object, "servername", js.Str(s.serverName))
	}
	chosen := func() {
		if s.chooseProtocol(hello) {
			s.staple(hello, func(response []byte) {
				s.layer.channel.Configure(s.serverConfig(hello, first, response))
				s.layer.choosing = false
				s.layer.pump()
			})
		}
	}
	choose := js.Get(s.options, "SNICallback")
	if !choose.ToBoolean() || s.serverName == "" {
		if owner := bind.Find[server](s.Server); owner != nil {
			s.context = owner.contextFor(s.serverName, s.context)
		}
		chosen()
		return
	}
	rt.Call(choose, s.Object, js.Str(s.serverName), s.answer(func(given js.Value) {
		if given.ToBoolean() {
			if s.context = js.State[*context](given); s.context == nil {
				s.context = first
				s.Invoke("destroy", rt.NewError("Error", "Invalid SNI context"))
				return
			}
		}
		chosen()
	}))
}

// answer returns the callback by which a script lets the handshake go on, or ends it with an error.
func (s *socket) answer(then func(js.Value)) *js.Object {
	called := false
	return s.m.events.Listener(func(c js.Call) {
		switch {
		case called:
			s.Invoke("destroy", s.m.rt.Error("ERR_MULTIPLE_CALLBACK", "Callback called multiple times"))
		case c.Argument(0).ToBoolean():
			s.Invoke("destroy", c.Argument(0))
		case !s.Destroyed:
			called = true
			then(c.Argument(1))
		}
	})
}

// contextFor prefers the context that was added last. A star stands for any part of one label.
func (s *server) contextFor(name string, fallback *context) *context {
	for _, named := range slices.Backward(s.named) {
		if ok, _ := path.Match(strings.ReplaceAll(named.pattern, ".", "/"), strings.ReplaceAll(name, ".", "/")); ok && name != "" {
			return named.context
		}
	}
	return fallback
}

func (s *socket) chooseProtocol(hello *tls.ClientHelloInfo) bool {
	rt, choose := s.m.rt, js.Get(s.options, "ALPNCallback")
	if !choose.ToBoolean() || len(hello.SupportedProtos) == 0 {
		// crypto/tls would let a client that offers only http/1.1 in to a server that offers only h2.
		if len(s.protocols) > 0 && !slices.ContainsFunc(s.protocols, func(p string) bool { return slices.Contains(hello.SupportedProtos, p) }) {
			s.protocols = []string{""}
		}
		return true
	}
	choice := rt.Call(choose, s.Object, rt.Record(js.NewShape("servername", "protocols"), orFalse(s.serverName), rt.NewStrings(hello.SupportedProtos)))
	if choice != js.Undefined && !slices.Contains(hello.SupportedProtos, choice.String()) {
		s.Invoke("destroy")
		panic(rt.TypeError("ERR_TLS_ALPN_CALLBACK_INVALID_RESULT", "ALPN callback returned a value (%s) that did not match any of the client's offered protocols (%s)",
			choice, strings.Join(hello.SupportedProtos, ", ")))
	}
	s.protocols = []string{js.Or(choice, js.Str("")).String()} // no client can offer the empty name
	return !s.Destroyed
}

// statusRequest is the extension by which a client asks for an OCSP response.
const statusRequest = 5

func (s *socket) staple(hello *tls.ClientHelloInfo, then func(response []byte)) {
	rt, owner := s.m.rt, js.AsObject(s.Server)
	if owner == nil || events.ListenerCount(owner, "OCSPRequest") == 0 || !slices.Contains(hello.Extensions, statusRequest) || s.own() == nil {
		then(nil)
		return
	}
	chain, issuer := s.context.identities[0].Certificate, js.Null
	if len(chain) > 1 {
		issuer = rt.NewBuffer(bytes.Clone(chain[1]))
	}
	s.m.events.Emit(owner, "OCSPRequest", rt.NewBuffer(bytes.Clone(chain[0])), issuer, s.answer(func(response js.Value) {
		data, _ := js.Bytes(response)
		then(bytes.Clone(data))
	}))
}

// serverConfig takes the certificates from the chosen context, and all else from the first.
func (s *socket) serverConfig(hello *tls.ClientHelloInfo, first *context, staple []byte) *tls.Config {
	config := s.config(first)
	config.SetSessionTicketKeys([][32]byte{sha256.Sum256(first.keys())})
	first.limitSessions(config)
	if identities := s.context.identities; len(identities) > 0 {
		nameless := *hello
		nameless.ServerName = ""
		fits := slices.IndexFunc(identities, func(c tls.Certificate) bool { return len(identities) == 1 || nameless.SupportsCertificate(&c) == nil })
		config.Certificates = []tls.Certificate{identities[max(fits, 0)]}
		s.identity = &config.Certificates[0]
		s.identity.OCSPStaple = staple
	}
	if s.requestCert && s.rejectUnauthorized {
		config.ClientAuth = tls.RequireAnyClientCert
	} else if s.requestCert {
		config.ClientAuth = tls.RequestClientCert
	}
	return config
}

// limitSessions stamps each ticket with its end, if the context has a sessionTimeout.
func (c *context) limitSessions(config *tls.Config) {
	if c.sessionSeconds == 0 {
		return
	}
	config.WrapSession = func(state tls.ConnectionState, session *tls.SessionState) ([]byte, error) {
		session.Extra = [][]byte{binary.BigEndian.AppendUint64(nil, uint64(time.Now().Unix())+uint64(c.sessionSeconds))}
		return config.EncryptTicket(state, session)
	}
	config.UnwrapSession = func(ticket []byte, state tls.ConnectionState) (*tls.SessionState, error) {
		session, err := config.DecryptTicket(ticket, state)
		if session != nil && (len(session.Extra) != 1 || binary.BigEndian.Uint64(session.Extra[0]) < uint64(time.Now().Unix())) {
			session = nil
		}
		return session, err
	}
}

func (m *Module) defineServer() {
	rt := m.rt
	m.Server = rt.NewClass(bind.ClassSpec{Name: "Server", Length: 2, Style: bind.FunctionStyle, Extends: m.net.Server.Constructor, Init: func(this *js.Object, c js.Call) {
		options, listener := m.net.ServerArguments(c)
		if m.InitServer(this, options); listener.ToBoolean() {
			m.events.On(this, "secureConnection", listener)
		}
	}})
	methods := bind.FoundMethods[server](m.Server.Props, "Server")
	methods.Void("setSecureContext", 1, func(s *server, c js.Call) { s.setContext(rt.CheckObject(c.Argument(0), "options")) })
	methods.Method("getTicketKeys", 0, func(s *server, _ js.Call) js.Value { return rt.NewBuffer(bytes.Clone(s.context().keys())) })
	methods.Void("setTicketKeys", 1, func(s *server, c js.Call) {
		keys := rt.CheckBytes(c.Argument(0), "buffer")
		if len(keys) != ticketKeysSize {
			panic(rt.Error("ERR_INTERNAL_ASSERTION", "Session ticket keys must be a 48-byte buffer"))
		}
		s.context().ticketKeys = bytes.Clone(keys)
	})
	methods.Void("addContext", 2, func(s *server, c js.Call) {
		given := c.Argument(1)
		if !c.Argument(0).ToBoolean() {
			panic(rt.Error("ERR_TLS_REQUIRED_SERVER_NAME", `"servername" is required parameter for Server.addContext`))
		}
		if js.State[*context](given) == nil {
			given = m.newContext(js.AsObject(given))
		}
		s.named = append(s.named, namedContext{c.Argument(0).String(), m.contextOf(given)})
	})
	methods.SymbolMethod(rt.SymbolFor("nodejs.rejection"), 3, func(_ *server, c js.Call) js.Value {
		if net.Is(c.Argument(1), "secureConnection") {
			return rt.Invoke(c.Argument(2).ToObject(rt.VM), "destroy", c.Argument(0))
		}
		return rt.Call(js.Get(m.net.Server.Prototype, rt.SymbolFor("nodejs.rejection")), c.This, c.Arguments...)
	})
}
