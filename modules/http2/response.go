package http2

// This file is the response of the compatibility API.

import (
	"strings"

	"github.com/gonode/gonode/modules/http"
	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/modules/http2/h2"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A response is the state of an Http2ServerResponse.
type response struct {
	*module
	object            *js.Object
	e                 *exchange
	headers, trailers *js.Object
	status            int
	// endedHead says that the script has ended the response to a HEAD request.
	ending, endedHead, finished, destroyed, sendDate bool
}

func (r *response) emit(event string) { r.events.Emit(r.object, event) }

func (r *response) finish() {
	if !r.finished {
		r.finished = true
		r.emit("finish")
		r.emit("close")
	}
}

func (r *response) checkUnsent() {
	if r.e.headersSent {
		panic(r.problem("HEADERS_SENT"))
	}
}

func (r *response) key(v js.Value) string {
	return strings.ToLower(strings.TrimSpace(r.rt.CheckString(v, "name")))
}

// put sets or adds to a header, or a trailer.
func (r *response) put(to *js.Object, field, value js.Value, add bool) {
	name := r.key(field)
	switch {
	case h2.IsPseudo(name):
		panic(r.problem("PSEUDOHEADER_NOT_ALLOWED"))
	case !http1.IsToken(name):
		panic(r.http.InvalidToken("Header name", js.Str(name)))
	case js.IsNullish(value):
		panic(r.problem("INVALID_HEADER_VALUE", value, name))
	case name == "connection" && !net.Is(value, "trailers"):
		r.rt.WarnOnce("The provided connection header is not valid, the value will be dropped from the header and will never be in use.", "UnsupportedWarning", "")
	case add && js.Has(to, name):
		js.Put(to, name, r.rt.NewArray(append(http.ValuesOf(js.Get(to, name)), http.ValuesOf(value)...)...))
	default:
		js.Put(to, name, value)
	}
}

func (r *response) setStatus(v js.Value) {
	switch status := int(v.ToInteger()); {
	case status >= 100 && status < 200:
		panic(r.problem("INFO_STATUS_NOT_ALLOWED"))
	case status < 100 || status > 599:
		panic(r.problem("STATUS_INVALID", status))
	default:
		r.status = status
	}
}

func (r *response) warnOfReason() {
	r.rt.WarnOnce("Status message is not supported by HTTP/2 (RFC7540 8.1.2.4)", "UnsupportedWarning", "")
}

func (r *response) writeHead(c js.Call) {
	if r.finished || r.e.Destroyed || r.e.closed {
		return
	}
	r.checkUnsent()
	given := js.AsObject(js.Or(c.Argument(2), c.Argument(1)))
	if js.IsString(c.Argument(1)) {
		r.warnOfReason()
	}
	if given != nil {
		r.http.EachField(given, func(name, _ js.Value) { js.Delete(r.headers, r.key(name)) })
		r.http.EachField(given, func(name, value js.Value) { r.put(r.headers, name, value, js.IsArray(given)) })
	}
	r.setStatus(c.Argument(0))
	r.begin()
}

var respondShape = js.NewShape("endStream", "waitForTrailers", "sendDate")

func (r *response) begin() {
	js.Put(r.headers, ":status", js.Int(r.status))
	r.e.Invoke("respond", r.headers, r.rt.Record(respondShape, js.False, js.True, js.Bool(r.sendDate)))
}

func (r *response) fixHead() {
	if !r.e.headersSent && !r.finished {
		r.rt.Invoke(r.object, "writeHead", js.Int(r.status))
	}
}

func (r *response) write(c js.Call) js.Value {
	rt, chunk, encoding, callback := r.rt, c.Argument(0), c.Argument(1), c.Argument(2)
	if js.IsFunction(encoding) {
		encoding, callback = js.Undefined, encoding
	}
	var err js.Value
	switch {
	case r.ending:
		err = rt.Error("ERR_STREAM_WRITE_AFTER_END", "write after end")
	case r.finished:
		err = r.problem("INVALID_STREAM")
	case r.destroyed:
		return js.False
	default:
		r.fixHead()
		return r.e.Invoke("write", chunk, encoding, callback)
	}
	if js.IsFunction(callback) {
		rt.NextTickCall(callback, err)
	}
	rt.Invoke(r.object, "destroy", err)
	return js.False
}

func (r *response) end(c js.Call) {
	e, chunk, encoding, callback := r.e, c.Argument(0), c.Argument(1), c.Argument(2)
	if js.IsFunction(chunk) {
		chunk, callback = js.Undefined, chunk
	} else if js.IsFunction(encoding) {
		encoding, callback = js.Undefined, encoding
	}
	if (r.finished || r.ending) && r.endedHead == e.isHead {
		if js.IsFunction(callback) {
			r.rt.NextTickCall(callback)
		}
		return
	}
	if !js.IsNullish(chunk) {
		r.rt.Invoke(r.object, "write", chunk, encoding)
	}
	if r.endedHead, r.ending = e.isHead, true; js.IsFunction(callback) && e.W.Ending {
		r.events.Once(r.object, "finish", callback)
	} else if js.IsFunction(callback) {
		r.events.Once(e.Object, "finish", callback)
	}
	if r.fixHead(); e.Destroyed {
		r.finish()
		return
	}
	// With no trailers to come, the last of the data can end the stream.
	if e.hasTrailers && len(js.Keys(r.trailers, true)) == 0 {
		e.hasTrailers, e.wire.Trailers = false, false
	}
	e.Invoke("end")
}

func (r *response) inform(headers *js.Object, status int) js.Value {
	if r.e.headersSent || r.finished || r.e.closed {
		return js.False
	}
	js.Put(headers, ":status", js.Int(status))
	r.e.Invoke("additionalHeaders", headers)
	return js.True
}

func (r *response) push(c js.Call) {
	rt, callback := r.rt, r.rt.CheckFunction(c.Argument(1), "callback")
	if r.finished {
		rt.NextTickCall(callback, r.problem("INVALID_STREAM"))
		return
	}
	r.e.Invoke("pushStream", c.Argument(0), r.events.Listener(func(c js.Call) {
		if c.Argument(0).ToBoolean() {
			rt.Call(callback, js.Undefined, c.Argument(0))
		} else {
			rt.Call(callback, js.Undefined, js.Null, rt.Construct(r.module.response.Constructor, c.Argument(1)))
		}
	}))
}

func (m *module) defineResponse() {
	rt := m.rt
	m.response = rt.NewClass(bind.ClassSpec{Name: "Http2ServerResponse", Length: 2, Extends: m.streams.Stream.Constructor, Init: func(this *js.Object, c js.Call) {
		e := m.compatOf(c.Argument(0))
		r := &response{module: m, object: this, e: e, headers: rt.Create(nil), trailers: rt.Create(nil), status: 200, sendDate: true}
		m.events.Init(js.Attach(this, r))
		if e.compat.response = r; e.compat.request != nil {
			js.Set(this, "req", e.compat.request.Object)
		}
		m.events.On(e.Object, "drain", m.listener(func() { r.emit("drain") }))
		m.events.On(e.Object, "wantTrailers", m.listener(func() { e.Invoke("sendTrailers", r.trailers) }))
	}})
	m.response.Value("writable", js.True)
	methods := bind.FoundMethods[response](m.response.Props, "Http2ServerResponse")
	m.defineResponseHeaders(methods)
	methods.Chain("writeHead", 3, (*response).writeHead)
	methods.Void("flushHeaders", 0, func(r *response, _ js.Call) { r.fixHead() })
	m.response.Alias("_implicitHeader", "flushHeaders")
	methods.Method("write", 3, (*response).write)
	methods.Chain("end", 3, (*response).end)
	for _, name := range [...]string{"cork", "uncork"} {
		methods.Void(name, 0, func(r *response, _ js.Call) { r.e.Invoke(name) })
	}
	methods.Void("destroy", 1, func(r *response, c js.Call) {
		if !r.destroyed {
			r.destroyed = true
			r.e.Invoke("destroy", c.Argument(0))
		}
	})
	methods.Chain("setTimeout", 2, func(r *response, c js.Call) {
		if !r.finished {
			r.e.Invoke("setTimeout", c.Argument(0), c.Argument(1))
		}
	})
	methods.Void("createPushResponse", 2, (*response).push)
	methods.Method("writeContinue", 0, func(r *response, _ js.Call) js.Value { return r.inform(rt.NewObject(), 100) })
	methods.Method("writeEarlyHints", 1, func(r *response, c js.Call) js.Value {
		hints := rt.Spread(rt.ObjectPrototype, rt.CheckObject(c.Argument(0), "hints"))
		link := http.LinkHeader(rt, hints)
		if js.Put(hints, "link", js.Str(link)); link == "" {
			return js.False
		}
		return r.inform(hints, 103)
	})
	m.defineResponseFields(bind.FieldsOf[response](m.response.Props))
}

func (m *module) defineResponseHeaders(methods bind.Methods[*response]) {
	rt := m.rt
	for name, add := range map[string]bool{"setHeader": false, "appendHeader": true} {
		methods.Chain(name, 2, func(r *response, c js.Call) {
			r.key(c.Argument(0))
			r.checkUnsent()
			r.put(r.headers, c.Argument(0), c.Argument(1), add)
		})
	}
	methods.Void("setTrailer", 2, func(r *response, c js.Call) { r.put(r.trailers, c.Argument(0), c.Argument(1), false) })
	methods.Void("addTrailers", 1, func(r *response, c js.Call) {
		m.http.EachField(c.Argument(0).ToObject(rt.VM), func(name, value js.Value) { r.put(r.trailers, name, value, false) })
	})
	methods.Method("getHeader", 1, func(r *response, c js.Call) js.Value { return js.Get(r.headers, r.key(c.Argument(0))) })
	methods.Method("hasHeader", 1, func(r *response, c js.Call) js.Value { return js.Bool(js.Has(r.headers, r.key(c.Argument(0)))) })
	methods.Method("getHeaderNames", 0, func(r *response, _ js.Call) js.Value { return rt.NewArray(js.Keys(r.headers, true)...) })
	methods.Method("getHeaders", 0, func(r *response, _ js.Call) js.Value { return rt.Spread(nil, r.headers) })
	methods.Void("removeHeader", 1, func(r *response, c js.Call) {
		name := r.key(c.Argument(0))
		r.checkUnsent()
		r.sendDate = r.sendDate && name != "date"
		js.Delete(r.headers, name)
	})
}

func (m *module) defineResponseFields(fields bind.Fields[response]) {
	fields.Bool("sendDate", func(r *response) *bool { return &r.sendDate })
	for _, name := range [...]string{"finished", "writableEnded"} {
		fields.Bool(name, func(r *response) *bool { return &r.ending })
	}
	for _, name := range [...]string{"headersSent", "_header"} {
		fields.Bool(name, func(r *response) *bool { return &r.e.headersSent })
	}
	for _, name := range [...]string{"writableCorked", "writableHighWaterMark", "writableObjectMode", "writableFinished", "writableLength", "writableNeedDrain"} {
		fields.Computed(name, func(r *response) js.Value { return js.Get(r.e.Object, name) }, nil)
	}
	for _, name := range [...]string{"socket", "connection"} {
		fields.Computed(name, func(r *response) js.Value {
			if r.finished {
				return js.Undefined
			}
			return r.e.compatSocket()
		}, nil)
	}
	fields.Computed("stream", func(r *response) js.Value { return r.e.Object }, nil)
	fields.Computed("statusCode", func(r *response) js.Value { return js.Int(r.status) }, (*response).setStatus)
	fields.Computed("statusMessage", func(r *response) js.Value {
		r.warnOfReason()
		return js.Str("")
	}, func(r *response, _ js.Value) { r.warnOfReason() })
}
