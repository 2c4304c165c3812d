package http2

import (
	"strings"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/url"
	js "github.com/gonode/gonode/runtime/engine"
)

func firstText(values ...js.Value) string {
	for _, v := range values {
		if v.ToBoolean() {
			return v.String()
		}
	}
	return ""
}

func (m *module) connect(c js.Call) js.Value {
	rt, target, given, listener := m.rt, c.Argument(0), c.Argument(1), c.Argument(2)
	if js.IsFunction(given) {
		given, listener = js.Undefined, given
	}
	options := m.sessionOptions(given)
	if js.IsString(target) {
		target = url.Of(rt).New(url.Of(rt).Parse(target.String()))
	} else if target != js.Undefined && !js.IsObject(target) {
		panic(rt.InvalidArgType("authority", target, "string", "Object", "URL"))
	}
	where := js.AsObject(target)
	scheme, usual := firstText(js.Get(where, "protocol"), js.Get(options, "protocol"), js.Str("https:")), js.Int(443)
	if scheme == "http:" {
		usual = js.Int(80)
	}
	host, port := firstText(js.Get(where, "hostname"), js.Get(where, "host"), js.Str("localhost")), firstText(js.Get(where, "port"), usual)
	dial := js.Assign(rt.Record(js.NewShape("port", "host"), js.Str(port), js.Str(strings.Trim(host, "[]"))), options)

	var socket js.Value
	switch {
	case js.IsFunction(js.Get(options, "createConnection")):
		socket = rt.Invoke(options, "createConnection", target, options)
	case scheme == "http:":
		socket = rt.Invoke(rt.Require("net"), "connect", dial)
	case scheme == "https:":
		if m.offerProtocols(dial); !js.Has(dial, "servername") && !net.ParseIP(strings.Trim(host, "[]")).IsValid() {
			js.Put(dial, "servername", js.Str(host))
		}
		socket = rt.Invoke(rt.Require("tls"), "connect", dial)
	default:
		panic(m.problem("UNSUPPORTED_PROTOCOL", scheme))
	}
	s := m.newSession(clientEnd, options, socket.ToObject(rt.VM))
	s.authority, s.scheme = firstText(js.Get(options, "servername"), js.Str(host))+":"+port, strings.TrimSuffix(scheme, ":")
	if js.IsFunction(listener) {
		m.events.Once(s.object, "connect", listener)
	}
	return s.object
}

func (m *module) connectPromised(c js.Call) js.Value {
	return m.rt.Async(func(result *js.Deferred) {
		connecting := js.AsObject(m.connect(js.Call{Arguments: []js.Value{c.Argument(0), c.Argument(1)}}))
		failed := m.events.Listener(func(c js.Call) { result.Reject(c.Argument(0)) })
		m.events.Once(connecting, "error", failed)
		m.events.Once(connecting, "connect", m.listener(func() {
			m.events.Off(connecting, "error", failed)
			result.Resolve(connecting)
		}))
	})
}

func (s *session) requestHeaders(given js.Value) *headerSet {
	headers := s.readHeaders(given, true)
	headers.fill(":method", js.Str("GET"))
	if net.Is(headers.get(":method"), "CONNECT") && headers.get(":protocol") == js.Undefined {
		if headers.get(":authority") == js.Undefined {
			panic(s.problem("CONNECT_AUTHORITY"))
		}
		for _, name := range [...]string{":scheme", ":path"} {
			if headers.get(name) != js.Undefined {
				panic(s.problem("CONNECT_"+strings.ToUpper(name[1:]), name))
			}
		}
		return headers
	}
	if headers.get("host") == js.Undefined {
		headers.fill(":authority", js.Str(s.authority))
	}
	headers.fill(":scheme", js.Str(s.scheme))
	headers.fill(":path", js.Str("/"))
	return headers
}

func (s *session) sendRequest(c js.Call) js.Value {
	rt := s.rt
	if s.closed {
		panic(s.problem("GOAWAY_SESSION"))
	}
	headers, options := s.requestHeaders(c.Argument(0)), rt.CheckOptions(c.Argument(1), "options")
	if js.Get(options, "weight") != js.Undefined {
		s.rt.WarnOnce("Priority signaling has been deprecated as of RFC 9113.", "DeprecationWarning", "DEP0194")
	}
	rt.CheckNumber(js.Or(js.Get(options, "parent"), js.Int(0)), "options.parent")
	rt.BoolOption(options, "exclusive", false)
	rt.BoolOption(options, "silent", false)
	method := headers.get(":method").String()
	end := rt.BoolOption(options, "endStream", method == "GET" || method == "HEAD" || method == "DELETE")
	fields, signal := s.encode(headers, anyPseudo), rt.CheckSignal(js.Get(options, "signal"), "options.signal")

	e := s.newExchange()
	e.sentHeaders, e.headersSent, e.hasTrailers = headers.shown, true, net.Flag(options, "waitForTrailers") && !end
	if e.authority, e.scheme = headers.get(":authority"), headers.get(":scheme"); end {
		e.Invoke("end")
	}
	if abort := func() { e.Invoke("destroy", events.AbortError(rt, signal)) }; events.Aborted(signal) {
		abort()
	} else if signal != nil {
		s.events.Once(e.Object, "close", s.listener(events.OnAbort(rt, signal, abort)))
	}
	e.channels().created.PublishRecord(headersShape, e.Object, headers.shown)
	s.whenReady(func() {
		if e.Destroyed {
			return
		}
		if s.closed {
			e.Invoke("destroy", s.problem("GOAWAY_SESSION"))
			return
		}
		wire, err := s.conn.NewStream(e)
		if err != nil {
			e.Invoke("destroy", s.problem("OUT_OF_STREAMS"))
			return
		}
		wire.Trailers = e.hasTrailers
		e.check(wire.SendHeaders(fields, end))
		e.open(wire)
		e.channels().start.PublishRecord(headersShape, e.Object, headers.shown)
	})
	return e.Object
}
