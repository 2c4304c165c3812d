// Package http is node:http: HTTP/1.1 servers, clients and agents, over any duplex stream.
//
// A message's state is a Go struct that scripts see through accessors, so a request costs two small
// objects. Headers stay in the parser's text until a script asks for them, and a response that is
// ended in one call leaves in one system call.
package http

import (
	"math"
	"strconv"
	"time"

	"github.com/gonode/gonode/modules/diagnostics"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/perf"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's node:http.
type Module struct {
	Incoming, Outgoing, Response, Request, Server, Agent *bind.Class
	// ConnectionListener serves HTTP on a socket, for the server that it is called on.
	ConnectionListener *js.Object

	rt      *runtime.Runtime
	events  *events.Module
	streams *stream.Module
	net     *net.Module
	// agents are the shared ones, and proxyEnv, unless it is nil, names their proxies.
	agents      map[string]js.Value
	proxyEnv    *js.Object
	spans       *perf.Spans
	statusCodes *js.Object
	// The listeners are shared by all sockets, and find their state through this.
	serverListeners, clientListeners []listener
	shared                           struct {
		serverError, responseClose, noEncoding, ignore          *js.Object
		clientError, idleError, requestTimeout, responseTimeout *js.Object
	}
	// plain holds methods as they were defined. Go code skips the way through JavaScript to one of these.
	plain    struct{ implicitHeader, writeHead js.Value }
	channels struct {
		requestStart, responseCreated, responseFinish           *diagnostics.Channel
		clientCreated, clientStart, clientError, clientResponse *diagnostics.Channel
	}
	scratch         []byte
	words           js.Words
	date, agentName string
	dateUntil       time.Duration
	maxHeaderSize   int
	warnedInsecure  bool
}

type listener struct {
	event string
	fn    *js.Object
}

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.events, m.streams, m.net = rt, events.Of(rt), stream.Load(rt), net.Of(rt)
	m.spans, m.maxHeaderSize = perf.SpansOf(rt), http1.DefaultMaxHeadSize
	if size, err := strconv.Atoi(rt.Flags.Get("max-http-header-size")); err == nil {
		m.maxHeaderSize = size
	}
	if m.agents = map[string]js.Value{}; rt.Flags.Has("use-env-proxy") || rt.Env.Get("NODE_USE_ENV_PROXY") == "1" {
		m.proxyEnv = m.processEnv()
	}
	named := func(name string) *diagnostics.Channel { return diagnostics.Named(rt, "http."+name) }
	ch := &m.channels
	ch.requestStart, ch.responseCreated, ch.responseFinish = named("server.request.start"), named("server.response.created"), named("server.response.finish")
	ch.clientCreated, ch.clientStart = named("client.request.created"), named("client.request.start")
	ch.clientError, ch.clientResponse = named("client.request.error"), named("client.response.finish")
	m.shared.ignore = m.events.Listener(func(js.Call) {})
	m.defineIncoming()
	m.defineOutgoing()
	m.defineResponse()
	m.defineServer()
	m.defineConnection()
	m.defineRequest()
	m.defineExchange()
	m.defineAgent()
}

// Exports returns the exports of node:http.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := Of(rt), rt.NewExports()
	exports.Value("_connectionListener", m.ConnectionListener)
	exports.Lazy("METHODS", func() js.Value { return rt.NewStrings(http1.Methods()) })
	exports.Lazy("STATUS_CODES", m.StatusCodes)
	for _, class := range [...]*bind.Class{m.Agent, m.Request, m.Incoming, m.Outgoing, m.Server, m.Response} {
		exports.Value(js.Get(class.Constructor, "name").String(), class.Constructor)
	}
	exports.Method("createServer", 2, func(c js.Call) js.Value { return rt.Construct(m.Server.Constructor, c.Argument(0), c.Argument(1)) })
	exports.Method("validateHeaderName", 2, func(c js.Call) js.Value {
		m.checkName(c.Argument(0), js.Or(c.Argument(1), js.Str("Header name")).String())
		return js.Undefined
	})
	exports.Method("validateHeaderValue", 2, func(c js.Call) js.Value {
		m.checkValue(c.Argument(0).String(), c.Argument(1))
		return js.Undefined
	})
	m.DefineClient(exports, "http", m.Agent, m.NewRequest)
	exports.Method("setMaxIdleHTTPParsers", 1, func(c js.Call) js.Value {
		rt.CheckInteger(c.Argument(0), "max", 1, js.MaxSafeInteger) // a parser is part of its connection, so none is ever idle
		return js.Undefined
	})
	exports.Getter("maxHeaderSize", func(js.Call) js.Value { return js.Int(m.maxHeaderSize) })
	exports.Method("setGlobalProxyFromEnv", 0, m.setGlobalProxy)
	for _, name := range [...]string{"WebSocket", "CloseEvent", "MessageEvent"} {
		exports.Getter(name, func(js.Call) js.Value { return js.Get(rt.Global, name) })
	}
	return exports.Object
}

// InvalidToken returns ERR_INVALID_HTTP_TOKEN.
func (m *Module) InvalidToken(label string, got js.Value) *js.Object {
	shown := got.String()
	if js.AsObject(got) != nil {
		shown = m.rt.Inspect(got)
	}
	return m.rt.TypeError("ERR_INVALID_HTTP_TOKEN", `%s must be a valid HTTP token ["%s"]`, label, shown)
}

func (m *Module) checkName(v js.Value, label string) string {
	if text, ok := v.(js.String); ok && http1.IsToken(text.String()) {
		return text.String()
	}
	panic(m.InvalidToken(label, v))
}

// checkValue returns the text of a header's value.
func (m *Module) checkValue(name string, v js.Value) js.String {
	if v == js.Undefined {
		panic(m.rt.TypeError("ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "%s"`, name))
	}
	return m.checkText(v, "header content", name)
}

func (m *Module) checkText(v js.Value, place, name string) js.String {
	text := js.ToJSString(v)
	if !http1.IsFieldValue(text.String()) {
		if name != "" {
			place += ` ["` + name + `"]`
		}
		panic(m.rt.TypeError("ERR_INVALID_CHAR", "Invalid character in %s", place))
	}
	return text
}

// summary returns the detail of a performance entry.
func (m *Module) summary(request, response *js.Object, url, requestHeaders, responseHeaders js.Value) js.Value {
	rt := m.rt
	return rt.Record(js.NewShape("req", "res"),
		rt.Record(js.NewShape("method", "url", "headers"), js.Get(request, "method"), url, requestHeaders),
		rt.Record(js.NewShape("statusCode", "statusMessage", "headers"), js.Get(response, "statusCode"), js.Get(response, "statusMessage"), responseHeaders))
}

func (m *Module) headersSent(verb string) *js.Object {
	return m.rt.Error("ERR_HTTP_HEADERS_SENT", "Cannot %s headers after they are sent to the client", verb)
}

func (m *Module) checkSize(v js.Value, name string) js.Value {
	if v != js.Undefined {
		m.rt.CheckInteger(v, name, 0, js.MaxSafeInteger)
	}
	return v
}

func (m *Module) checkFlag(options *js.Object, key string) js.Value {
	m.rt.BoolOption(options, key, false)
	return js.Get(options, key)
}

// number returns o[key] as a number, or 0 for what is none.
func number(o *js.Object, key string) float64 {
	if n := js.Get(o, key).ToFloat(); !math.IsNaN(n) {
		return n
	}
	return 0
}

// messageOn returns socket._httpMessage: the message that may write to the socket now.
func messageOn(socket *js.Object) *outgoing {
	if s := net.SocketOf(socket); s != nil {
		return bind.Find[outgoing](s.HTTPMessage)
	}
	return bind.Find[outgoing](js.Get(socket, "_httpMessage"))
}

func setMessageOn(socket *js.Object, message js.Value) {
	if s := net.SocketOf(socket); s != nil {
		s.HTTPMessage = message
	} else {
		js.Set(socket, "_httpMessage", message)
	}
}

func destroyed(socket *js.Object) bool {
	if s := net.SocketOf(socket); s != nil {
		return s.Destroyed
	}
	return net.Flag(socket, "destroyed")
}

func writable(socket *js.Object) bool {
	if s := net.SocketOf(socket); s != nil {
		return !s.W.Disabled && !s.W.Ending && !s.Destroyed && s.Errored == nil
	}
	return net.Flag(socket, "writable")
}

// invokeIf calls a method that only some streams have, and reports whether this one does.
func (m *Module) invokeIf(o *js.Object, method string, args ...js.Value) bool {
	fn := js.Get(o, method)
	if js.IsFunction(fn) {
		m.rt.Call(fn, o, args...)
	}
	return js.IsFunction(fn)
}

func (m *Module) closeSoon(socket *js.Object) {
	if !m.invokeIf(socket, "destroySoon") {
		m.rt.Invoke(socket, "end")
	}
}

func (m *Module) listen(socket *js.Object, listeners []listener) {
	for _, l := range listeners {
		m.events.On(socket, l.event, l.fn)
	}
}

func (m *Module) unlisten(socket *js.Object, listeners []listener) {
	for _, l := range listeners {
		m.events.Off(socket, l.event, l.fn)
	}
}
