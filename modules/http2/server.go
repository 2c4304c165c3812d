package http2

import (
	"maps"
	"slices"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/http2/h2"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/timers"
	"github.com/gonode/gonode/modules/tls"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type server struct {
	*module
	object, options *js.Object
	open            map[*session]bool
	compatible      bool
}

func (m *module) sessionOptions(v js.Value) *js.Object {
	options := m.optionsOf(v, "options")
	m.rt.BoolOption(options, "strictSingleValueFields", true)
	if custom := js.Get(options, "remoteCustomSettings"); custom != js.Undefined && len(m.rt.CheckArray(custom, "options.remoteCustomSettings")) > h2.MaxCustomSettings {
		panic(m.problem("TOO_MANY_CUSTOM_SETTINGS"))
	}
	return options
}

func (m *module) serverOptions(v js.Value) *js.Object {
	options := m.sessionOptions(v)
	js.Put(options, "settings", m.optionsOf(js.Get(options, "settings"), "options.settings"))
	for _, key := range [...]string{"maxSessionInvalidFrames", "maxSessionRejectedStreams", "unknownProtocolTimeout"} {
		if v := js.Get(options, key); v != js.Undefined {
			m.rt.CheckUint32(v, "options."+key)
		}
	}
	return options
}

// offerProtocols sets the protocols that a TLS handshake may agree on.
func (m *module) offerProtocols(options *js.Object) {
	protocols := []string{"h2"}
	if js.Get(options, "allowHTTP1") == js.True {
		protocols = append(protocols, "http/1.1")
	}
	if !net.Flag(options, "ALPNCallback") {
		js.Put(options, "ALPNProtocols", m.rt.NewStrings(protocols))
	}
}

func (m *module) defineServers(exports bind.Props) {
	rt := m.rt
	define := func(function, name, event string, parent func() *bind.Class, init func(this, options *js.Object)) {
		var class *bind.Class
		exports.Method(function, 2, func(c js.Call) js.Value {
			given, listener := c.Argument(0), c.Argument(1)
			if js.IsFunction(given) && event == "connection" { // a secure one cannot do without options
				given, listener = js.Undefined, given
			}
			if class == nil {
				class = m.serverClass(name, parent())
			}
			s := &server{module: m, object: class.New(), options: m.serverOptions(given), open: map[*session]bool{}}
			init(js.Attach(s.object, s), s.options)
			js.Set(s.object, "timeout", js.Int(0))
			if m.events.On(s.object, event, m.events.Listener(s.accept)); js.IsFunction(listener) {
				m.events.On(s.object, "request", listener)
			}
			return s.object
		})
	}
	define("createServer", "Http2Server", "connection", func() *bind.Class { return m.net.Server }, func(this, options *js.Object) {
		m.net.InitServer(this, options)
	})
	define("createSecureServer", "Http2SecureServer", "secureConnection", func() *bind.Class { return tls.Of(rt).Server }, func(this, options *js.Object) {
		m.offerProtocols(options)
		if tls.Of(rt).InitServer(this, options); js.Get(options, "allowHTTP1") == js.True {
			m.http.InitServer(this, js.Assign(rt.Record(js.NewShape("IncomingMessage", "ServerResponse"),
				js.Get(options, "Http1IncomingMessage"), js.Get(options, "Http1ServerResponse")), js.AsObject(js.Get(options, "http1Options"))))
		}
		m.events.On(this, "tlsClientError", m.events.Listener(func(c js.Call) {
			if err, socket := c.Argument(0), c.Argument(1); !m.events.Emit(this, "clientError", err, socket) {
				rt.Invoke(socket.ToObject(rt.VM), "destroy", err)
			}
		}))
	})
}

func (m *module) serverClass(name string, parent *bind.Class) *bind.Class {
	rt := m.rt
	class := rt.NewClass(bind.ClassSpec{Name: name, Extends: parent.Constructor})
	methods := bind.FoundMethods[server](class.Props, name)
	methods.Chain("setTimeout", 2, func(s *server, c js.Call) {
		if js.Set(s.object, "timeout", c.Argument(0)); c.Argument(1) != js.Undefined {
			m.events.On(s.object, "timeout", rt.CheckFunction(c.Argument(1), "callback"))
		}
	})
	methods.Void("updateSettings", 1, func(s *server, c js.Call) {
		m.readSettings(c.Argument(0))
		js.Put(s.options, "settings", rt.Spread(rt.ObjectPrototype, js.AsObject(js.Get(s.options, "settings")), js.AsObject(c.Argument(0))))
	})
	class.Value("closeIdleConnections", js.Get(m.http.Server.Prototype, "closeIdleConnections")) // those of HTTP/1
	methods.Chain("close", 1, func(s *server, c js.Call) {
		if js.Get(s.options, "allowHTTP1") == js.True {
			m.http.StopServing(s.object)
		}
		net.ServerOf(s.object).Close(c.Argument(0))
		for _, each := range slices.Collect(maps.Keys(s.open)) {
			rt.Invoke(each.object, "close")
		}
	})
	methods.SymbolMethod(rt.SymbolFor("nodejs.rejection"), 2, func(s *server, c js.Call) js.Value {
		if !s.rejected(c) {
			rt.Call(js.Get(parent.Prototype, rt.SymbolFor("nodejs.rejection")), c.This, c.Arguments...)
		}
		return js.Undefined
	})
	return class
}

// rejected answers for a listener whose promise was rejected, and reports whether its event was one of ours.
func (s *server) rejected(c js.Call) bool {
	rt := s.rt
	switch e, r := bind.Find[exchange](c.Argument(2)), bind.Find[response](c.Argument(3)); {
	case net.Is(c.Argument(1), "stream") && e != nil:
		if e.headersSent || e.closed {
			e.Invoke("destroy", c.Argument(0))
		} else {
			e.Invoke("respond", rt.Record(js.NewShape(":status"), js.Int(500)), rt.Record(js.NewShape("endStream"), js.True))
		}
	case !net.Is(c.Argument(1), "request") || r == nil:
		return false
	case r.e.headersSent || r.ending:
		rt.Invoke(r.object, "destroy")
	default:
		r.headers, r.status = rt.Create(nil), 500
		rt.Invoke(r.object, "end", js.Str("Internal Server Error"))
	}
	return true
}

func (s *server) emit(event string, args ...js.Value) bool {
	return s.events.Emit(s.object, event, args...)
}

func (s *server) accept(c js.Call) {
	rt, socket := s.rt, c.Argument(0).ToObject(s.rt.VM)
	if agreed := js.Get(socket, "alpnProtocol"); agreed == js.False || net.Is(agreed, "http/1.1") {
		s.acceptOther(socket)
		return
	}
	opened := s.newSession(serverEnd, s.options, socket)
	s.open[opened] = true
	js.Set(opened.object, "server", s.object)
	js.Set(socket, "server", s.object)
	on := func(event string, f func(js.Call)) { s.events.On(opened.object, event, s.events.Listener(f)) }
	on("stream", func(c js.Call) {
		args := js.Rest(c, 0)
		if s.compatible = s.compatible || events.ListenerCount(s.object, "request") > 0; s.compatible {
			s.serveCompatibly(args)
		}
		s.emit("stream", args...)
	})
	on("error", func(c js.Call) { s.emit("sessionError", c.Argument(0), opened.object) })
	on("close", func(js.Call) { delete(s.open, opened) })
	if timeout := js.Get(s.object, "timeout"); timeout.ToBoolean() {
		rt.Invoke(opened.object, "setTimeout", timeout, s.listener(func() {
			if !opened.closed && !s.emit("timeout", opened.object) {
				rt.Invoke(opened.object, "destroy")
			}
		}))
	}
	s.emit("session", opened.object)
}

// acceptOther deals with a client that did not agree on HTTP/2.
func (s *server) acceptOther(socket *js.Object) {
	rt := s.rt
	if js.Get(s.options, "allowHTTP1") == js.True {
		rt.Call(s.http.ConnectionListener, s.object, socket)
		return
	}
	if s.emit("unknownProtocol", socket) {
		return
	}
	timer := timers.Of(rt).SetTimeout(js.Or(js.Get(s.options, "unknownProtocolTimeout"), js.Int(10_000)), func() { rt.Invoke(socket, "destroy") })
	timer.SetRef(false)
	s.events.Once(socket, "close", s.listener(timer.Clear))
	s.events.On(socket, "error", s.listener(func() {})) // a client that is being turned away may well vanish
	rt.Invoke(socket, "end", js.Str("HTTP/1.0 403 Forbidden\r\nContent-Type: text/plain\r\n\r\n"+
		"Missing ALPN Protocol, expected `h2` to be available.\nIf this is a HTTP request: The server was not "+
		"configured with the `allowHTTP1` option or a listener for the `unknownProtocol` event.\n"))
}
