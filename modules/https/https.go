// Package https is node:https: the servers and agents of http, over the sockets of tls.
package https

import (
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/http"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/tls"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type module struct {
	rt     *runtime.Runtime
	events *events.Module
	http   *http.Module
	frame  *js.Object
}

// Exports returns the exports of node:https.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := &module{rt: rt, events: events.Of(rt), http: http.Of(rt)}, rt.NewExports()
	agent, server := m.agentClass(), m.serverClass()
	exports.Value("Agent", agent.Constructor)
	exports.Value("Server", server.Constructor)
	exports.Method("createServer", 2, func(c js.Call) js.Value { return rt.Construct(server.Constructor, c.Argument(0), c.Argument(1)) })
	m.http.DefineClient(exports, "https", agent, m.request)
	return exports.Object
}

// request runs beneath a frame of node:https, since agents that serve both schemes look for that in
// the stack to learn which one a request is for.
func (m *module) request(c js.Call, defaultAgent js.Value) *js.Object {
	rt := m.rt
	if m.frame == nil {
		m.frame = rt.CompileFunction(js.Source{Name: "node:https", Text: "return request();"}, "request")
	}
	c.Arguments = js.Rest(c, 0)
	return js.AsObject(rt.Call(m.frame, js.Undefined, rt.NewFunction("", 0, func(js.Call) js.Value { return m.http.NewRequest(c, defaultAgent) })))
}

func (m *module) serverClass() *bind.Class {
	rt, secure := m.rt, tls.Of(m.rt)
	class := rt.NewClass(bind.ClassSpec{Name: "Server", Length: 2, Style: bind.FunctionStyle, Extends: secure.Server.Constructor, Init: func(this *js.Object, c js.Call) {
		given, listener := m.http.ServerArguments(c)
		options := rt.Record(js.NewShape("noDelay"), js.True)
		if !net.Flag(given, "ALPNCallback") {
			js.Put(options, "ALPNProtocols", rt.NewStrings([]string{"http/1.1"}))
		}
		secure.InitServer(this, js.Assign(options, given))
		m.http.InitServer(this, given)
		if m.events.On(this, "secureConnection", m.http.ConnectionListener); listener.ToBoolean() {
			m.events.On(this, "request", listener)
		}
		m.events.On(this, "tlsClientError", m.events.Listener(func(c js.Call) {
			if err, socket := c.Argument(0), c.Argument(1); !m.events.Emit(this, "clientError", err, socket) {
				rt.Invoke(socket.ToObject(rt.VM), "destroy", err)
			}
		}))
	}})
	m.http.DefineServerMethods(class)
	return class
}

// sessions are those that an agent may resume, by the name of their pool, the oldest first.
type sessions struct {
	names  []string
	byName map[string]js.Value
}

func (s *sessions) keep(name string, session js.Value, limit int) {
	if s.byName[name] == nil {
		s.names = append(s.names, name)
	}
	if s.byName[name] = session; len(s.names) > limit {
		s.forget(s.names[0])
	}
}

func (s *sessions) forget(name string) {
	s.names = slices.DeleteFunc(s.names, func(n string) bool { return n == name })
	delete(s.byName, name)
}

func (m *module) agentClass() *bind.Class {
	rt := m.rt
	class := rt.NewClass(bind.ClassSpec{Name: "Agent", Length: 1, Style: bind.FunctionStyle, Extends: m.http.Agent.Constructor, Init: func(this *js.Object, c js.Call) {
		given := js.AsObject(c.Argument(0))
		m.http.InitAgent(this, rt.Spread(rt.ObjectPrototype, given, rt.Record(js.NewShape("defaultPort", "protocol"),
			js.Or(js.Get(given, "defaultPort"), js.Int(443)), js.Or(js.Get(given, "protocol"), js.Str("https:")))))
		js.Set(this, "maxCachedSessions", js.Or(js.Get(given, "maxCachedSessions"), js.Int(100)))
		js.Attach(this, &sessions{byName: map[string]js.Value{}})
	}})
	class.Method("createConnection", 0, m.createConnection)
	class.Method("getName", 0, func(c js.Call) js.Value { return js.Str(m.agentName(js.AsObject(c.Argument(0)))) })
	return class
}

// createConnection takes (options[, callback]) or ([port][, host][, options]).
func (m *module) createConnection(c js.Call) js.Value {
	rt, options := m.rt, m.rt.NewObject()
	if at := slices.IndexFunc(c.Arguments, js.IsObject); at >= 0 {
		js.Assign(options, js.AsObject(c.Argument(at)))
	}
	if js.IsNumber(c.Argument(0)) {
		js.Put(options, "port", c.Argument(0))
	}
	if js.IsString(c.Argument(1)) {
		js.Put(options, "host", c.Argument(1))
	}
	agent, callback, proxy := c.This.ToObject(rt.VM), c.Argument(1), http.ProxyFor(c.This, options)
	if proxy == nil {
		return m.secure(agent, options)
	}
	rt.CheckFunction(callback, "callback")
	proxy.Tunnel(options, func(err, socket js.Value) {
		if err == nil {
			js.Put(options, "socket", socket)
			socket = m.secure(agent, options)
			rt.Invoke(js.AsObject(socket), "setTimeout", js.Or(js.Get(options, "timeout"), js.Int(0)))
		}
		rt.Call(callback, js.Undefined, js.Or(err, js.Null), js.Or(socket, js.Undefined))
	})
	return js.Undefined
}

// secure is tls.connect, with the session that the agent last had for the same place.
func (m *module) secure(agent, options *js.Object) js.Value {
	rt, name, cache := m.rt, js.Get(options, "_agentKey").String(), bind.Find[sessions](agent)
	if cache == nil || !net.Flag(options, "_agentKey") {
		return rt.Invoke(rt.Require("tls"), "connect", options)
	}
	if session := cache.byName[name]; session != nil && !js.Has(options, "session") {
		js.Put(options, "session", session)
	}
	socket := js.AsObject(rt.Invoke(rt.Require("tls"), "connect", options))
	m.events.On(socket, "session", m.events.Listener(func(c js.Call) {
		cache.keep(name, c.Argument(0), int(js.Get(agent, "maxCachedSessions").ToInteger()))
	}))
	m.events.Once(socket, "close", m.events.Listener(func(c js.Call) {
		if c.Argument(0).ToBoolean() {
			cache.forget(name)
		}
	}))
	return socket
}

// agentName keeps apart the connections that were made with other TLS options.
func (m *module) agentName(options *js.Object) string {
	const keys = "ca cert clientCertEngine ciphers key pfx rejectUnauthorized servername minVersion maxVersion secureProtocol crl " +
		"honorCipherOrder ecdhCurve dhparam secureOptions sessionIdContext sigalgs privateKeyIdentifier privateKeyEngine"
	name := []byte(http.AgentName(options))
	for key := range strings.FieldsSeq(keys) {
		name = append(name, ':')
		switch v := js.Get(options, key); {
		case v == js.Undefined, key == "servername" && v.StrictEquals(js.Get(options, "host")):
		case key == "sigalgs":
			name = append(name, m.rt.Call(m.rt.Intrinsic("JSON.stringify"), js.Undefined, v).String()...)
		case v.ToBoolean(), key == "rejectUnauthorized", key == "honorCipherOrder", key == "secureOptions":
			name = append(name, js.ToString(v)...)
		}
	}
	return string(name)
}
