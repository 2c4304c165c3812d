package http

// This file reads the arguments of http.request.

import (
	"encoding/base64"
	"strings"

	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/url"
	js "github.com/gonode/gonode/runtime/engine"
)

// requestArguments reads ([url][, options][, callback]) into new options.
func (m *Module) requestArguments(c js.Call) (options *js.Object, callback js.Value) {
	rt, first := m.rt, c.Argument(0)
	given, callback := c.Argument(1), c.Argument(2)
	if js.IsString(first) {
		options = url.Of(rt).HTTPOptionsOf(first.String())
	} else if url.Is(first) {
		options = url.Of(rt).HTTPOptions(js.AsObject(first))
	} else {
		options, given, callback = rt.NewObject(), first, given
	}
	if js.IsFunction(given) {
		return options, given
	}
	return js.Assign(options, js.AsObject(given)), callback
}

// firstSet returns the first of some values that is truthy, or else the last.
func firstSet(values ...js.Value) js.Value {
	for _, v := range values[:len(values)-1] {
		if v.ToBoolean() {
			return v
		}
	}
	return values[len(values)-1]
}

func (m *Module) checkPath(v js.Value) js.Value {
	path := js.ToJSString(v)
	if strings.ContainsFunc(path.String(), func(c rune) bool { return c <= ' ' || c > 0xff }) {
		panic(m.rt.TypeError("ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters"))
	}
	return path
}

func (m *Module) checkHost(options *js.Object, key string) js.Value {
	v := js.Get(options, key)
	if !js.IsNullish(v) && !js.IsString(v) {
		panic(m.rt.InvalidArgType("options."+key, v, "string", "undefined", "null"))
	}
	return v
}

func (m *Module) chooseAgent(options *js.Object, fallback js.Value) js.Value {
	switch agent := js.Get(options, "agent"); {
	case agent == js.False:
		return m.rt.Construct(js.Get(js.AsObject(fallback), "constructor"))
	case js.IsNullish(agent) && js.IsFunction(js.Get(options, "createConnection")):
		return agent
	case js.IsNullish(agent):
		return fallback
	case !js.IsFunction(js.Get(js.AsObject(agent), "addRequest")):
		panic(m.rt.InvalidArgType("options.agent", agent, "Agent-like Object", "undefined", "false"))
	default:
		return agent
	}
}

func (m *Module) initRequest(o *outgoing, c js.Call, fallback js.Value) {
	rt, this, r := m.rt, o.object, &request{outgoing: o}
	r.outgoing.request, r.span = r, m.spans.Begin("http", "HttpClient")
	js.Attach(this, r)
	options, callback := m.requestArguments(c)
	if given := js.Get(options, "_defaultAgent"); given.ToBoolean() {
		fallback = given
	} else if fallback == nil {
		fallback = m.GlobalAgent("http", m.Agent)
	}
	r.agent = m.chooseAgent(options, fallback)
	agent, usual := js.AsObject(r.agent), js.Get(js.AsObject(fallback), "protocol")
	r.protocol, r.path = firstSet(js.Get(options, "protocol"), usual), m.checkPath(firstSet(js.Get(options, "path"), m.words.Of("/")))
	if expected := firstSet(js.Get(agent, "protocol"), usual); !r.protocol.StrictEquals(expected) {
		panic(rt.TypeError("ERR_INVALID_PROTOCOL", `Protocol "%s" not supported. Expected "%s"`, r.protocol, expected))
	}
	defaultPort := firstSet(js.Get(options, "defaultPort"), js.Get(agent, "defaultPort"))
	port := firstSet(js.Get(options, "port"), defaultPort, js.Int(80))
	if r.host = m.checkHost(options, "hostname"); !r.host.ToBoolean() {
		r.host = firstSet(m.checkHost(options, "host"), js.Str("localhost"))
	}
	js.Put(options, "port", port)
	js.Put(options, "host", r.host)
	r.readSettings(options)
	if callback.ToBoolean() {
		m.events.Once(this, "response", callback)
	}
	if agent != nil {
		r.keepAlive = net.Flag(agent, "keepAlive") || js.IsNumber(js.Get(agent, "maxSockets")) && number(agent, "maxSockets") < js.MaxSafeInteger
		r.last = !r.keepAlive
	}
	host := bracketed(r.host.String())
	if port.ToFloat() != defaultPort.ToFloat() {
		host += ":" + port.String()
	}
	if p := ProxyFor(r.agent, options); p != nil && net.Is(r.protocol, "http:") {
		if r.proxy = p; strings.HasPrefix(r.path.String(), "/") {
			r.path = m.checkPath(js.Str("http://" + host + r.path.String()))
		}
	}
	r.readHeaders(options, host)
	r.connect(options)
	m.channels.clientCreated.PublishRecord(requestShape, this)
}

func (r *request) readSettings(options *js.Object) {
	m, rt := r.m, r.m.rt
	if timeout := js.Get(options, "timeout"); timeout != js.Undefined {
		r.timeout = js.Num(net.Duration(rt, timeout, "timeout"))
	}
	if signal := js.Get(options, "signal"); signal.ToBoolean() {
		rt.Invoke(m.streams.Stream.Constructor, "addAbortSignal", signal, r.object)
		js.Delete(options, "signal") // the socket may outlive the request
	}
	method := "GET"
	if given := js.Get(options, "method"); !js.IsNullish(given) && rt.CheckString(given, "options.method") != "" {
		if method = strings.ToUpper(given.String()); !http1.IsToken(given.String()) {
			panic(m.InvalidToken("Method", given))
		}
	}
	switch r.method = m.words.Of(method); method {
	case "GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT":
		r.chunkedByDefault = false
	}
	r.maxHeaderSize = m.checkSize(js.Get(options, "maxHeaderSize"), "maxHeaderSize")
	r.insecureParser, r.joinHeaders = m.checkFlag(options, "insecureHTTPParser"), m.checkFlag(options, "joinDuplicateHeaders")
	r.unique, r.socketPath = m.uniqueHeaders(options), js.Get(options, "socketPath")
}

func (r *request) readHeaders(options *js.Object, host string) {
	m, given := r.m, js.Get(options, "headers")
	defaults := js.Get(options, "setDefaultHeaders") != js.False
	if !defaults {
		r.removedConnection, r.removedLength, r.removedEncoding = true, true, true
	}
	if js.IsArray(given) {
		r.storeHead(0, r.startLine(), js.AsObject(given))
		return
	}
	if headers := js.AsObject(given); headers != nil {
		m.EachField(headers, func(name, value js.Value) { m.rt.Invoke(r.object, "setHeader", name, value) })
	}
	if js.Or(js.Get(options, "setHost"), js.Bool(defaults)).ToBoolean() && !r.headers.get("host").ToBoolean() {
		r.setHeader(m.words.Of("Host"), js.Str(host))
	}
	if auth := js.Get(options, "auth"); auth.ToBoolean() && !r.headers.get("authorization").ToBoolean() {
		r.setHeader(js.Str("Authorization"), js.Str("Basic "+base64.StdEncoding.EncodeToString([]byte(auth.String()))))
	}
	if r.headers.get("expect").ToBoolean() {
		r.storeHead(0, r.startLine(), nil)
	}
}
