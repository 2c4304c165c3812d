package http

import (
	"container/list"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A server is what makes a net.Server speak HTTP. The settings that scripts may change later are
// properties of its object.
type server struct {
	object *js.Object
	m      *Module
	// The classes are nil unless the options name others.
	requestClass, responseClass js.Value
	unique                      []string
	skipEmptyBodies             bool
	connections                 list.List
	checker                     loop.Timer
}

// InitServer makes a net.Server, or a subclass, an HTTP server. options may be nil. The caller has
// ConnectionListener hear of its connections.
func (m *Module) InitServer(this, options *js.Object) {
	rt := m.rt
	s := &server{object: this, m: m, unique: m.uniqueHeaders(options), skipEmptyBodies: rt.BoolOption(options, "optimizeEmptyRequests", false)}
	if class := js.Get(options, "IncomingMessage"); class.ToBoolean() {
		s.requestClass = class
	}
	if class := js.Get(options, "ServerResponse"); class.ToBoolean() {
		s.responseClass = class
	}
	setting := func(key string, fallback js.Value) js.Value {
		v := js.Or(m.checkSize(js.Get(options, key), key), fallback)
		js.Set(this, key, v)
		return v
	}
	setting("maxHeaderSize", js.Undefined)
	js.Set(this, "insecureHTTPParser", m.checkFlag(options, "insecureHTTPParser"))
	whole := setting("requestTimeout", js.Int(300_000)).ToInteger()
	if head := setting("headersTimeout", js.Int(min(60_000, whole))); whole > 0 && head.ToInteger() > whole {
		panic(rt.OutOfRange("headersTimeout", "<= requestTimeout", head))
	}
	setting("keepAliveTimeout", js.Int(5000))
	setting("keepAliveTimeoutBuffer", js.Int(1000))
	setting("connectionsCheckingInterval", js.Int(30_000))
	js.Set(this, "requireHostHeader", js.Bool(rt.BoolOption(options, "requireHostHeader", true)))
	js.Set(this, "joinDuplicateHeaders", m.checkFlag(options, "joinDuplicateHeaders"))
	js.Set(this, "rejectNonStandardBodyWrites", js.Bool(rt.BoolOption(options, "rejectNonStandardBodyWrites", false)))
	js.Set(this, "shouldUpgradeCallback", rt.CheckFunction(js.Or(js.Get(options, "shouldUpgradeCallback"), rt.NewFunction("", 0, func(js.Call) js.Value {
		return js.Bool(events.ListenerCount(this, "upgrade") > 0)
	})), "options.shouldUpgradeCallback"))
	js.Set(this, "httpAllowHalfOpen", js.False)
	js.Set(this, "timeout", js.Int(0))
	js.Set(this, "maxHeadersCount", js.Null)
	js.Set(this, "maxRequestsPerSocket", js.Int(0))
	js.Attach(this, s)
	m.events.On(this, "listening", m.events.Listener(func(js.Call) { s.checkLater() }))
}

// serverOf gives state to a server of another kind that borrows the connection listener.
func (m *Module) serverOf(this js.Value) *server {
	s := bind.Find[server](this)
	if s == nil {
		s = &server{object: this.ToObject(m.rt.VM), m: m}
		js.Attach(s.object, s)
	}
	return s
}

func (s *server) emit(event string, args ...js.Value) bool {
	return s.m.events.Emit(s.object, event, args...)
}

// each is safe from listeners that close connections.
func (s *server) each(f func(*connection)) {
	all := make([]*connection, 0, s.connections.Len())
	for e := s.connections.Front(); e != nil; e = e.Next() {
		all = append(all, e.Value.(*connection))
	}
	for _, c := range all {
		f(c)
	}
}

func (s *server) checkLater() {
	s.checker.SetRef(false)
	s.checker.Start(s.m.rt.Loop, int64(number(s.object, "connectionsCheckingInterval")), loop.Func(func() {
		s.checkLater()
		s.m.rt.Callback("Timeout", runtime.Cause{}, s.expireSlowRequests)
	}))
}

func (s *server) expireSlowRequests() {
	head, whole, now := int64(number(s.object, "headersTimeout")), int64(number(s.object, "requestTimeout")), s.m.rt.Loop.Now()
	if whole > 0 && head > whole {
		head, whole = whole, head
	}
	s.each(func(c *connection) {
		if age := now - c.began; c.began >= 0 && (head > 0 && !c.inBody && age > head || whole > 0 && age > whole) {
			c.began = -1
			c.failed(s.m.rt.Error("ERR_HTTP_REQUEST_TIMEOUT", "Request timeout"))
		}
	})
}

func (s *server) closeIdle() {
	s.each(func(c *connection) {
		if o := messageOn(c.socket); c.began < 0 && (o == nil || o.finished) {
			s.m.rt.Invoke(c.socket, "destroy")
		}
	})
}

// StopServing does what an HTTP server does before it closes as a net.Server.
func (m *Module) StopServing(this js.Value) {
	s := m.serverOf(this)
	if s.checker.Stop(); !m.invokeIf(s.object, "closeIdleConnections") {
		s.closeIdle()
	}
}

// DefineServerMethods adds what the servers of http and https both have.
func (m *Module) DefineServerMethods(class *bind.Class) {
	rt, methods := m.rt, bind.Methods[*server]{Props: class.Props, Find: m.serverOf}
	methods.Chain("close", 0, func(_ *server, c js.Call) {
		m.StopServing(c.This)
		rt.Call(js.Get(class.Prototype.Prototype(), "close"), c.This, c.Argument(0))
	})
	methods.SymbolMethod(js.SymAsyncDispose, 0, func(s *server, _ js.Call) js.Value { return net.Promised(rt, s.object, "close") })
	methods.Void("closeAllConnections", 0, func(s *server, _ js.Call) { s.each(func(c *connection) { rt.Invoke(c.socket, "destroy") }) })
	methods.Void("closeIdleConnections", 0, func(s *server, _ js.Call) { s.closeIdle() })
	methods.Chain("setTimeout", 2, func(s *server, c js.Call) {
		if js.Set(s.object, "timeout", c.Argument(0)); c.Argument(1).ToBoolean() {
			m.events.On(s.object, "timeout", c.Argument(1))
		}
	})
}

// rejected answers for a request listener whose promise was rejected.
func (s *server) rejected(c js.Call) js.Value {
	rt, o := s.m.rt, bind.Find[outgoing](c.Argument(3))
	switch {
	case !net.Is(c.Argument(1), "request") || o == nil:
		rt.Call(js.Get(s.m.net.Server.Prototype, rt.SymbolFor("nodejs.rejection")), c.This, c.Arguments...)
	case o.head != nil || o.finished:
		rt.Invoke(o.object, "destroy")
	default:
		o.headers = nil // they were meant for another response
		js.Set(o.object, "statusCode", js.Int(500))
		rt.Invoke(o.object, "end", s.m.reason(500))
	}
	return js.Undefined
}

func (m *Module) defineServer() {
	rt := m.rt
	m.Server = rt.NewClass(bind.ClassSpec{Name: "Server", Length: 2, Style: bind.FunctionStyle, Extends: m.net.Server.Constructor, Init: func(this *js.Object, c js.Call) {
		options, listener := m.ServerArguments(c)
		m.net.InitServer(this, rt.Spread(rt.ObjectPrototype, options, rt.Record(js.NewShape("allowHalfOpen", "noDelay", "pauseOnConnect"),
			js.True, js.Or(js.Get(options, "noDelay"), js.True), js.False)))
		if m.InitServer(this, options); listener.ToBoolean() {
			m.events.On(this, "request", listener)
		}
		m.events.On(this, "connection", m.ConnectionListener)
	}})
	m.DefineServerMethods(m.Server)
	bind.Methods[*server]{Props: m.Server.Props, Find: m.serverOf}.SymbolMethod(rt.SymbolFor("nodejs.rejection"), 2, (*server).rejected)
}

// ServerArguments reads ([options][, listener]). options may be nil.
func (m *Module) ServerArguments(c js.Call) (options *js.Object, listener js.Value) {
	switch first := c.Argument(0); {
	case js.IsFunction(first):
		return nil, first
	case js.IsNullish(first):
		return nil, c.Argument(1)
	}
	return m.rt.CheckObject(c.Argument(0), "options"), c.Argument(1)
}
