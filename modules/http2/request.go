package http2

// This file is the request of the compatibility API, and what ties it and the response to their stream.

import (
	"strings"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type compat struct {
	request  *request
	response *response
	socket   js.Value
}

// A request is the state of an Http2ServerRequest.
type request struct {
	*stream.Stream
	e                              *exchange
	headers, raw                   *js.Object
	trailers, rawTrailers          *js.Object
	didRead, wasAborted, wasClosed bool
}

func (s *server) serveCompatibly(args []js.Value) {
	rt, headers := s.rt, js.AsObject(args[1])
	req := rt.Construct(js.Or(js.Get(s.options, "Http2ServerRequest"), s.module.request.Constructor), args[0], headers, js.Undefined, args[3])
	res := rt.Construct(js.Or(js.Get(s.options, "Http2ServerResponse"), s.module.response.Constructor), args[0])
	refuse := func(status int) {
		js.Set(res, "statusCode", js.Int(status))
		rt.Invoke(res, "end")
	}
	switch expectation := js.Get(headers, "expect"); {
	case net.Is(js.Get(headers, ":method"), "CONNECT"):
		if !s.emit("connect", req, res) {
			refuse(405)
		}
	case expectation == js.Undefined:
		s.emit("request", req, res)
	case !net.Is(expectation, "100-continue"):
		if !s.emit("checkExpectation", req, res) {
			refuse(417)
		}
	case events.ListenerCount(s.object, "checkContinue") > 0:
		s.emit("checkContinue", req, res)
	default:
		rt.Invoke(res, "writeContinue")
		s.emit("request", req, res)
	}
}

// compatOf requires an Http2Stream, and readies it for a request and a response.
func (m *module) compatOf(v js.Value) *exchange {
	e := bind.This[*exchange](m.rt.Realm, v, "Http2Stream")
	if e.compat == nil {
		e.compat = &compat{}
		m.events.On(e.Object, "error", m.listener(func() {})) // the aborted and close events tell of a failure
		m.events.On(e.Object, "close", m.listener(e.compat.closed))
	}
	return e
}

func (c *compat) aborted() {
	if r := c.request; r != nil && !r.wasClosed {
		r.wasAborted = true
		r.Emit("aborted")
	}
}

func (c *compat) timedOut() {
	if c.request != nil {
		c.request.Emit("timeout")
	}
	if c.response != nil {
		c.response.emit("timeout")
	}
}

func (c *compat) closed() {
	if r := c.request; r != nil {
		r.wasClosed = true
		if r.R.Push(js.Null); !r.didRead {
			r.Invoke("resume")
		}
		r.Emit("close")
	}
	// The response to HEAD is over only once the script has ended it.
	if r := c.response; r != nil && r.e.isHead == r.endedHead {
		r.finish()
	}
}

func (r *request) addTrailers(headers, raw *js.Object) {
	if r == nil {
		return
	}
	r.makeTrailers()
	js.Assign(r.trailers, headers)
	for _, v := range js.Elements(raw) {
		js.Push(r.rawTrailers, v)
	}
}

func (r *request) makeTrailers() *request {
	if r.trailers == nil {
		r.trailers, r.rawTrailers = r.e.s.rt.NewObject(), r.e.s.rt.NewArray()
	}
	return r
}

func (r *request) read() {
	e := r.e
	if r.didRead {
		e.s.rt.NextTick(func() { e.Invoke("resume") })
		return
	}
	r.didRead = true
	e.s.events.On(e.Object, "data", e.s.events.Listener(func(c js.Call) {
		if !r.R.Push(c.Argument(0)) {
			e.Invoke("pause")
		}
	}))
}

// compatSocket returns what stands for a socket: the stream where that makes sense, and else the session's.
func (e *exchange) compatSocket() js.Value {
	if e.compat.socket != nil {
		return e.compat.socket
	}
	s := e.s
	ofStream := func(name string) bool {
		return strings.Contains(" on once end emit destroy writable readable destroyed ", " "+name+" ")
	}
	e.compat.socket = s.guardedSocket(e.Object, func() *js.Object {
		if e.Destroyed || s.socket == nil {
			return e.Object
		}
		return s.socket
	}, func(name string) js.Value {
		switch r := e.compat.request; {
		case name == "readable" && r != nil:
			return js.Bool(!e.Destroyed && net.Flag(r.Object, "readable"))
		case ofStream(name):
			return s.bound(e.Object, js.KeyOf(js.Str(name)))
		case name == "setTimeout":
			return s.bound(s.object, js.KeyOf(js.Str(name)))
		}
		return nil
	}, func(name string, v js.Value) bool {
		if ofStream(name) {
			js.Set(e.Object, name, v)
		} else if name == "setTimeout" {
			js.Set(s.object, name, v)
		}
		return ofStream(name) || name == "setTimeout"
	})
	return e.compat.socket
}

func (m *module) defineRequest() {
	rt := m.rt
	m.request = rt.NewClass(bind.ClassSpec{Name: "Http2ServerRequest", Length: 4, Extends: m.streams.Readable.Constructor, Init: func(this *js.Object, c js.Call) {
		e := m.compatOf(c.Argument(0))
		r := &request{e: e, headers: c.Argument(1).ToObject(rt.VM), raw: js.AsObject(c.Argument(3))}
		r.Stream = m.streams.InitReadable(js.Attach(this, r), js.AsObject(c.Argument(2)))
		r.R.AutoDestroy, e.compat.request = false, r
		m.events.On(e.Object, "end", m.listener(func() { r.R.Push(js.Null) }))
		for _, name := range [...]string{"pause", "resume"} {
			m.events.On(this, name, m.listener(func() { e.Invoke(name) }))
		}
	}})
	methods := bind.FoundMethods[request](m.request.Props, "Http2ServerRequest")
	m.streams.Implement(m.request.Props, stream.Hooks{Read: func(s *stream.Stream, _ int) { methods.Find(s.Object).read() }})
	methods.Chain("setTimeout", 2, func(r *request, c js.Call) {
		if !r.wasClosed {
			r.e.Invoke("setTimeout", c.Argument(0), c.Argument(1))
		}
	})
	m.request.Value("httpVersion", js.Str("2.0"))
	m.request.Value("httpVersionMajor", js.Int(2))
	m.request.Value("httpVersionMinor", js.Int(0))
	fields := bind.FieldsOf[request](m.request.Props)
	fields.Bool("aborted", func(r *request) *bool { return &r.wasAborted })
	fields.Ref("headers", func(r *request) **js.Object { return &r.headers })
	fields.Ref("rawHeaders", func(r *request) **js.Object { return &r.raw })
	fields.Ref("trailers", func(r *request) **js.Object { return &r.makeTrailers().trailers })
	fields.Ref("rawTrailers", func(r *request) **js.Object { return &r.makeTrailers().rawTrailers })
	fields.Computed("stream", func(r *request) js.Value { return r.e.Object }, nil)
	fields.Computed("complete", func(r *request) js.Value {
		return js.Bool(r.wasAborted || r.R.EndEmitted || r.wasClosed || r.e.Destroyed)
	}, nil)
	for _, name := range [...]string{"socket", "connection"} {
		fields.Computed(name, func(r *request) js.Value { return r.e.compatSocket() }, nil)
	}
	fields.Computed("authority", func(r *request) js.Value { return js.Or(js.Get(r.headers, ":authority"), js.Get(r.headers, "host")) }, nil)
	fields.Computed("scheme", func(r *request) js.Value { return js.Get(r.headers, ":scheme") }, nil)
	fields.Computed("url", func(r *request) js.Value { return js.Get(r.headers, ":path") }, func(r *request, v js.Value) { js.Set(r.headers, ":path", v) })
	fields.Computed("method", func(r *request) js.Value { return js.Get(r.headers, ":method") }, func(r *request, v js.Value) {
		if strings.TrimSpace(rt.CheckString(v, "method")) == "" {
			panic(rt.InvalidArgValue("method", v, "is invalid"))
		}
		js.Set(r.headers, ":method", v)
	})
}
