package http2

// This file is how a server answers on a stream.

import (
	"math"

	"golang.org/x/net/http2"

	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *module) defineResponding(methods bind.Methods[*exchange]) {
	methods.Void("respond", 2, (*exchange).respond)
	methods.Void("additionalHeaders", 1, (*exchange).inform)
	methods.Void("pushStream", 3, (*exchange).push)
	methods.Void("respondWithFile", 3, func(e *exchange, c js.Call) {
		f := e.newFileResponse(c)
		m.rt.Invoke(m.rt.Require("fs"), "open", c.Argument(0), js.Str("r"), m.events.Listener(f.opened))
	})
	methods.Void("respondWithFD", 3, func(e *exchange, c js.Call) {
		f := e.newFileResponse(c)
		if f.fd = js.Or(js.Get(js.AsObject(c.Argument(0)), "fd"), c.Argument(0)); !js.IsNumber(f.fd) {
			panic(m.rt.InvalidArgType("fd", f.fd, "number", "FileHandle"))
		}
		if net.Flag(f.options, "statCheck") {
			f.examine()
		} else {
			f.begin()
		}
	})
}

func (e *exchange) responseHeaders(given js.Value, options *js.Object) (headers *headerSet, bodiless bool) {
	s := e.s
	headers = s.readHeaders(given, true)
	status := headers.get(":status").ToInteger()
	if status == 0 {
		status = 200
	}
	if headers.fill(":status", js.Int(status)); headers.raw == nil {
		js.Put(headers.shown, ":status", js.Int(status))
	}
	if js.Get(options, "sendDate") != js.False {
		headers.fill("date", js.Str(s.http.Date()))
	}
	if status < 200 || status > 599 {
		panic(s.problem("STATUS_INVALID", status))
	}
	return headers, status == 204 || status == 205 || status == 304 || e.isHead
}

func (e *exchange) checkUnanswered() {
	if e.checkOpen(); e.headersSent {
		panic(e.s.problem("HEADERS_SENT"))
	}
}

func (e *exchange) respond(c js.Call) {
	e.checkUnanswered()
	options := e.s.rt.CheckOptions(c.Argument(1), "options")
	headers, bodiless := e.responseHeaders(c.Argument(0), options)
	e.answer(headers, bodiless || net.Flag(options, "endStream"), net.Flag(options, "waitForTrailers"))
}

func (e *exchange) answer(headers *headerSet, end, trailers bool) {
	fields := e.s.encode(headers, responsePseudo)
	e.sentHeaders, e.headersSent = headers.shown, true
	e.hasTrailers, e.wire.Trailers = trailers && !end, trailers && !end
	e.check(e.wire.SendHeaders(fields, end))
	if end {
		e.Invoke("end")
	}
	flags := js.Bool(end).ToInteger() | js.Bool(trailers).ToInteger()<<1
	e.channels().finish.PublishRecord(flagsShape, e.Object, headers.shown, js.Int(flags))
}

func (e *exchange) inform(c js.Call) {
	s := e.s
	if e.checkOpen(); e.headersSent {
		panic(s.problem("HEADERS_AFTER_RESPOND"))
	}
	headers := s.readHeaders(c.Argument(0), false)
	if given := headers.get(":status"); !js.IsNullish(given) {
		if status := given.ToInteger(); status == 101 {
			panic(s.problem("STATUS_101"))
		} else if status < 100 || status >= 200 {
			panic(s.problem("INVALID_INFO_STATUS", js.Int(status)))
		}
	}
	fields := s.encode(headers, responsePseudo)
	if e.sentInformation == nil {
		e.sentInformation = s.rt.NewArray()
	}
	js.Push(js.AsObject(e.sentInformation), headers.shown)
	e.check(e.wire.SendInformation(fields))
}

func (e *exchange) mayPush() bool {
	s := e.s
	return !e.Destroyed && !e.closed && !s.closed && !s.destroyed && s.conn.Remote.EnablePush == 1
}

func (e *exchange) push(c js.Call) {
	s, rt, given, callback := e.s, e.s.rt, c.Argument(1), c.Argument(2)
	if !e.mayPush() {
		panic(s.problem("PUSH_DISABLED"))
	} else if e.wire.ID%2 == 0 {
		panic(s.problem("NESTED_PUSH"))
	}
	if e.touch(); js.IsFunction(given) {
		given, callback = js.Undefined, given
	}
	rt.CheckFunction(callback, "callback")
	options, headers := rt.CheckOptions(given, "options"), s.readHeaders(c.Argument(0), false)
	if headers.fill(":method", js.Str("GET")); headers.get("host") == js.Undefined {
		headers.fill(":authority", e.authority)
	}
	headers.fill(":scheme", e.scheme)
	headers.fill(":path", js.Str("/"))
	fields := s.encode(headers, anyPseudo)
	wire, err := s.conn.NewStream(nil)
	if err != nil {
		rt.NextTickCall(callback, s.problem("OUT_OF_STREAMS"))
		return
	}
	pushed := s.newExchange()
	pushed.open(wire)
	pushed.check(e.wire.Promise(wire, fields))
	pushed.sentHeaders, pushed.isHead = headers.shown, net.Is(headers.get(":method"), "HEAD")
	if pushed.R.Push(js.Null); pushed.isHead || net.Flag(options, "endStream") {
		pushed.Invoke("end")
	}
	pushed.channels().created.PublishRecord(headersShape, pushed.Object, headers.shown)
	rt.NextTick(func() {
		pushed.channels().start.PublishRecord(headersShape, pushed.Object, headers.shown)
		rt.Call(callback, js.Undefined, js.Null, pushed.Object, headers.shown, js.Int(0))
	})
}

// A fileResponse sends a file through node:fs, one piece at a time.
type fileResponse struct {
	*exchange
	options *js.Object
	headers *headerSet
	fd      js.Value
	// offset is -1 for the descriptor's own position, and left is infinite for all that there is.
	offset, left float64
	ownsFD       bool
}

func (e *exchange) newFileResponse(c js.Call) *fileResponse {
	e.checkUnanswered()
	rt, f := e.s.rt, &fileResponse{exchange: e, options: e.s.optionsOf(c.Argument(2), "options"), left: math.Inf(1)}
	for _, option := range [...][2]string{{"offset", "number"}, {"length", "number"}, {"statCheck", "function"}} {
		if v := js.Get(f.options, option[0]); v != js.Undefined && js.TypeOf(v) != option[1] {
			panic(rt.InvalidArgValue("options."+option[0], v, "is invalid"))
		}
	}
	f.offset = js.Or(js.Get(f.options, "offset"), js.Int(0)).ToFloat()
	if length := js.Get(f.options, "length").ToFloat(); length >= 0 {
		f.left = length
	}
	var bodiless bool
	if f.headers, bodiless = e.responseHeaders(c.Argument(1), f.options); bodiless {
		panic(e.s.problem("PAYLOAD_FORBIDDEN", f.headers.get(":status").ToInteger()))
	}
	return f
}

func (f *fileResponse) call(method string, then func(js.Call), args ...js.Value) {
	f.s.rt.Invoke(f.s.rt.Require("fs"), method, append(append([]js.Value{f.fd}, args...), f.s.events.Listener(then))...)
}

func (f *fileResponse) release() {
	if f.ownsFD {
		f.ownsFD = false
		f.call("close", func(js.Call) {}) // it was only read
	}
}

func (f *fileResponse) fail(err js.Value) {
	if f.release(); js.IsFunction(js.Get(f.options, "onError")) {
		f.s.rt.Invoke(f.options, "onError", err)
	} else {
		f.Invoke("destroy", err)
	}
}

func (f *fileResponse) opened(c js.Call) {
	if c.Argument(0).ToBoolean() {
		f.fail(c.Argument(0))
		return
	}
	f.fd, f.ownsFD = c.Argument(1), true
	f.examine()
}

func (f *fileResponse) examine() {
	rt := f.s.rt
	f.call("fstat", func(c js.Call) {
		stats := js.AsObject(c.Argument(1))
		is := func(kind string) bool { return rt.Invoke(stats, kind).ToBoolean() }
		switch {
		case c.Argument(0).ToBoolean():
			f.fail(c.Argument(0))
		case f.Destroyed || f.closed:
			f.release()
		case f.ownsFD && is("isDirectory"):
			f.fail(f.s.problem("SEND_FILE"))
		case f.ownsFD && !is("isFile") && (js.Get(f.options, "offset") != js.Undefined || !math.IsInf(f.left, 0)):
			f.fail(f.s.problem("SEND_FILE_NOSEEK"))
		case !f.approved(stats):
			f.release()
		case f.ownsFD && is("isFile"):
			f.left = min(f.left, max(js.Get(stats, "size").ToFloat()-f.offset, 0))
			js.Put(f.headers.shown, "content-length", js.Num(f.left))
			f.begin()
		default:
			if !is("isFile") {
				f.offset = -1
			}
			f.begin()
		}
	})
}

// approved asks the script's statCheck, which may itself answer in place of the file.
func (f *fileResponse) approved(stats *js.Object) bool {
	rt, check := f.s.rt, js.Get(f.options, "statCheck")
	if check == js.Undefined {
		return true
	}
	part := rt.Record(js.NewShape("offset", "length"), js.Num(f.offset), js.Or(js.Get(f.options, "length"), js.Int(-1)))
	return rt.Call(check, f.Object, stats, f.headers.shown, part) != js.False && !f.headersSent
}

func (f *fileResponse) begin() {
	if ex := f.s.rt.Try(func() { f.answer(f.headers, false, net.Flag(f.options, "waitForTrailers")) }); ex != nil {
		f.release()
		f.Invoke("destroy", ex.Value())
		return
	}
	f.sendsFile = true
	f.Invoke("end")
	f.sendNext()
}

const filePiece = 64 << 10

func (f *fileResponse) sendNext() {
	data := make([]byte, int(min(f.left, filePiece)))
	read := func(c js.Call) {
		size := int(c.Argument(1).ToInteger())
		switch {
		case c.Argument(0).ToBoolean():
			f.release()
			f.close(http2.ErrCodeInternal, true)
		case size == 0 || f.wire.IsClosed():
			f.release()
			f.wire.End()
			f.s.schedule()
		default:
			if f.left -= float64(size); f.offset >= 0 {
				f.offset += float64(size)
			}
			f.send(data[:size], f.sendNext)
		}
	}
	if ex := f.s.rt.Try(func() { f.call("read", read, f.s.rt.NewBuffer(data), js.Int(0), js.Int(len(data)), js.Num(f.offset)) }); ex != nil {
		read(js.Call{Arguments: []js.Value{ex.Value()}})
	}
}
