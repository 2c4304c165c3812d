package tls

// This file is a TLSSocket's life. client.go and server.go have what differs between the two ends.

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"math"
	"os"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/modules/tls/channel"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type socket struct {
	*net.Socket
	layer   layer
	m       *Module
	options *js.Object
	context *context
	// swallow listens for errors until a script has been given the socket.
	swallow *js.Object

	protocols  []string
	serverName string
	session    []byte
	identity   *tls.Certificate
	chain      []*x509.Certificate
	distrust   *channel.VerifyError
	keyLines   [][]byte
	fragment   int

	isServer, requestCert, rejectUnauthorized bool
	// accepted says that the handshake is over and the peer was not refused.
	accepted, startWanted bool
	// judged says that a listener for "secure" decides that, and detached that a script has kept the
	// socket from the connection that it wraps.
	judged, detached bool
}

func (m *Module) initSocket(this *js.Object, under js.Value, options *js.Object) *socket {
	rt, duplex := m.rt, js.AsObject(under)
	if under.ToBoolean() && !stream.IsNodeStream(under) {
		panic(rt.InvalidArgType("socket", under, "net.Socket", "stream.Duplex"))
	}
	s := &socket{
		m: m, options: options, isServer: net.Flag(options, "isServer"), protocols: m.protocols(js.Get(options, "ALPNProtocols")),
		rejectUnauthorized: net.Flag(options, "rejectUnauthorized"), fragment: math.MaxInt,
	}
	s.layer.s, s.requestCert = s, !s.isServer || net.Flag(options, "requestCert")
	if given := js.Get(options, "secureContext"); given.ToBoolean() {
		s.context = m.contextOf(given)
	} else {
		s.context = m.contextOf(m.newContext(options))
	}
	m.checkCallbacks(options)
	s.session, _ = js.Bytes(js.Get(options, "session"))

	halfOpen, onRead := js.Get(options, "allowHalfOpen"), js.Get(options, "onread")
	if duplex != nil {
		halfOpen, onRead = js.Get(duplex, "allowHalfOpen"), js.Undefined
	}
	s.Socket = m.net.InitSocket(js.Attach(this, s), rt.Record(socketShape, halfOpen, onRead, js.Get(options, "highWaterMark"),
		js.Get(options, "signal"), js.Get(options, "noDelay"), js.Get(options, "keepAlive"), js.Get(options, "keepAliveInitialDelay"), js.Get(options, "blockList")), &s.layer)
	js.Set(this, "authorized", js.False)
	js.Set(this, "encrypted", js.True)
	s.Server = js.Get(options, "server")
	s.swallow = m.events.Listener(func(c js.Call) { s.Emit("_tlsError", c.Argument(0)) })
	m.events.On(this, "error", s.swallow)
	if s.startWanted = s.isServer; duplex != nil {
		s.wrap(duplex)
	}
	return s
}

var socketShape = js.NewShape("allowHalfOpen", "onread", "highWaterMark", "signal", "noDelay", "keepAlive", "keepAliveInitialDelay", "blockList")

func (m *Module) checkCallbacks(options *js.Object) {
	if net.Flag(options, "pskCallback") {
		m.rt.CheckFunction(js.Get(options, "pskCallback"), "options.pskCallback")
		panic(m.rt.Unsupported("The pskCallback option"))
	}
	if trace := js.Get(options, "enableTrace"); !js.IsNullish(trace) && m.rt.CheckBool(trace, "options.enableTrace") {
		panic(m.rt.Unsupported("The enableTrace option"))
	}
	for _, key := range [...]string{"SNICallback", "ALPNCallback"} {
		if net.Flag(options, key) {
			m.rt.CheckFunction(js.Get(options, key), "options."+key)
		}
	}
	if net.Flag(options, "ALPNCallback") && net.Flag(options, "ALPNProtocols") {
		panic(m.rt.TypeError("ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS", "The ALPNCallback and ALPNProtocols TLS options are mutually exclusive"))
	}
}

// wrap takes over a stream. A net.Socket lends its connection, once it has one.
func (s *socket) wrap(duplex *js.Object) {
	m, raw := s.m, net.SocketOf(duplex)
	if raw == nil {
		raw = m.net.Bridge(duplex)
		duplex = raw.Object
	}
	m.events.On(duplex, "error", m.events.Listener(func(c js.Call) { s.Emit("error", c.Argument(0)) }))
	m.events.On(duplex, "close", m.events.Listener(func(js.Call) { s.Invoke("destroy") }))
	if js.Get(s.Object, "_wrapHandle") != m.wrapHandle {
		s.Invoke("_wrapHandle", duplex, js.Get(duplex, "_handle"), js.False)
	}
	if s.Parent = raw; s.detached {
		s.Open(m.rt.Loop.NewStream(net.TCPKind), false)
		s.Connecting = raw.Connecting
		m.events.Once(duplex, "connect", m.events.Listener(func(js.Call) {
			s.Connecting = false
			s.Emit("connect")
		}))
		return
	}
	if raw.IsOpen() && !raw.Connecting {
		s.SetTransport(raw.Lend())
		m.rt.NextTick(s.open) // once the caller has added its listeners
		return
	}
	s.SetTransport(nil)
	s.Connecting = true
	m.events.Once(s.Object, "close", m.events.Listener(func(js.Call) { raw.Invoke("destroy") }))
	m.events.Once(duplex, "connect", m.events.Listener(func(js.Call) {
		if !s.Destroyed && raw.IsOpen() {
			s.SetTransport(raw.Lend())
			s.Connecting = false
			s.Emit("connect")
			s.open()
		}
	}))
}

func (s *socket) open() {
	s.Invoke("read", js.Int(0)) // even a paused socket must hear of the end
	if s.BeginReading(); s.startWanted {
		s.start()
	}
}

// start begins the handshake, now or once the socket has connected.
func (s *socket) start() {
	if handle := s.ShownHandle(); handle != nil && js.HasOwn(handle, "start") {
		s.m.rt.Invoke(handle, "start")
	} else {
		s.startHandshake()
	}
}

func (s *socket) startHandshake() {
	l := &s.layer
	if s.startWanted = true; l.channel != nil || l.below == nil || s.Connecting || s.Destroyed {
		return
	}
	if s.isServer {
		l.channel = channel.Server()
	} else {
		l.channel = channel.Client(s.clientConfig(), s.session)
	}
	// What the wrapped socket has already read is the start of the peer's handshake.
	for s.Parent != nil && s.Parent.R.Length > 0 {
		data, ok := js.Bytes(s.Parent.R.Read(stream.Any))
		if l.channel.Feed(data); !ok {
			break
		}
	}
	l.begin()
}

func (s *socket) config(c *context) *tls.Config {
	config := c.config()
	config.NextProtos, config.KeyLogWriter = s.protocols, (*keyLog)(s)
	return config
}

// keyLog collects secrets, since no script may run in the middle of a step of the handshake.
type keyLog socket

func (k *keyLog) Write(line []byte) (int, error) {
	k.keyLines = append(k.keyLines, bytes.Clone(line))
	return len(line), nil
}

func (s *socket) report() {
	rt, lines := s.m.rt, s.keyLines
	s.keyLines = nil
	for _, line := range lines {
		if server := js.AsObject(s.Server); server != nil && events.ListenerCount(server, "keylog") > 0 {
			s.m.events.Emit(server, "keylog", rt.NewBuffer(line), s.Object)
		}
		if events.ListenerCount(s.Object, "keylog") > 0 {
			s.Emit("keylog", rt.NewBuffer(line))
		}
		if path := rt.Flags.Get("tls-keylog"); path != "" {
			if err := appendTo(rt.Dir.Path(path), line); err != nil {
				rt.Warn("Failed to write TLS keylog: "+err.Error(), "", "")
			}
		}
	}
}

func appendTo(path string, line []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}

func orFalse(text string) js.Value {
	if text == "" {
		return js.False
	}
	return js.Str(text)
}

// secured runs at the end of the handshake.
func (s *socket) secured() {
	state, usage := s.layer.channel.State(), x509.ExtKeyUsageServerAuth
	if s.isServer {
		usage = x509.ExtKeyUsageClientAuth
	}
	if s.requestCert {
		s.chain, s.distrust = s.context.trust.Verify(state.PeerCertificates, usage)
	}
	if net.Flag(s.options, "requestOCSP") && !s.isServer {
		response := js.Null
		if state.OCSPResponse != nil {
			response = s.m.rt.NewBuffer(state.OCSPResponse)
		}
		s.Emit("OCSPResponse", response)
	}
	sessions := s.layer.channel.Sessions()
	if sessions != nil {
		s.session = sessions[0]
	}
	if s.announce(); !s.Destroyed {
		s.offer(sessions)
	}
}

func (s *socket) announce() {
	js.Set(s.Object, "alpnProtocol", s.ask("getALPNNegotiatedProtocol"))
	js.Set(s.Object, "servername", orFalse(s.serverName))
	js.Set(s.Object, "_secureEstablished", js.True)
	s.accepted = !s.judged
	s.Emit("secure")
}

// decideBy has decide run once the handshake is over. It accepts the peer, or destroys the socket.
func (s *socket) decideBy(decide func()) {
	s.judged = true
	s.m.events.Once(s.Object, "secure", s.m.events.Listener(func(js.Call) { decide() }))
}

func (s *socket) offer(sessions [][]byte) {
	for _, session := range sessions {
		s.session = session
		s.Emit("session", s.m.rt.NewBuffer(bytes.Clone(session)))
	}
}

func (s *socket) verifyError() js.Value {
	if s.distrust == nil {
		return js.Null
	}
	return s.m.rt.PlainError("Error", s.distrust.Code, s.distrust.Reason)
}

// handOver lets errors reach the script, which now has the socket.
func (s *socket) handOver() {
	if s.swallow != nil {
		s.m.events.Off(s.Object, "error", s.swallow)
		s.swallow = nil
	}
}

func (s *socket) fail(err js.Value) {
	s.HadError = true
	s.Invoke("destroy", err)
}

func (m *Module) defineSocket() {
	rt := m.rt
	m.handshakes, m.connectOptionsKey = map[*layer]bool{}, js.NewSymbol("connect-options")
	rt.OnClose(func() {
		for l := range m.handshakes {
			l.abandon()
		}
	})
	m.Socket = rt.NewClass(bind.ClassSpec{Name: "TLSSocket", Length: 2, Style: bind.FunctionStyle, Extends: m.net.Socket.Constructor, Init: func(this *js.Object, c js.Call) {
		s := m.initSocket(this, c.Argument(0), js.AsObject(c.Argument(1)))
		m.events.On(this, "connect", m.events.Listener(func(js.Call) { s.start() }))
	}})
	defaults := m.Socket.With(js.Hidden)
	for _, name := range [...]string{"servername", "alpnProtocol", "authorizationError"} {
		defaults.Value(name, js.Null)
	}
	defaults.Value("_secureEstablished", js.False)
	fields := bind.FieldsOf[socket](m.Socket.Props)
	fields.Computed("secureConnecting", func(s *socket) js.Value { return js.Bool(!s.accepted) }, nil)
	fields.Computed("_tlsOptions", func(s *socket) js.Value { return js.Or(s.options, js.Undefined) }, nil)
	fields.Bool("_rejectUnauthorized", func(s *socket) *bool { return &s.rejectUnauthorized })
	fields.Computed("ssl", func(s *socket) js.Value {
		return js.Get(s.Object, "_handle")
	}, nil)
	m.defineSocketMethods(bind.FoundMethods[socket](m.Socket.Props, "TLSSocket"))
}
