package http

// This file is the server's end of a connection. Requests may come faster than they are answered, and
// their responses take turns on the socket in the same order.

import (
	"container/list"
	"math"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type connection struct {
	reader
	server *server
	entry  *list.Element
	// responses are those not yet finished. The first has the socket.
	responses []*outgoing
	// waitingSize counts the bytes that the others have written.
	waitingSize, requests int
	idling                bool // the socket's timeout is that of keep-alive
}

func (m *Module) defineConnection() {
	rt := m.rt
	on := func(f func(*connection, js.Call)) *js.Object {
		return m.events.Listener(func(c js.Call) { f(bind.This[*connection](rt.Realm, c.This, "Socket"), c) })
	}
	m.shared.serverError = on(func(c *connection, call js.Call) { c.failed(call.Argument(0)) })
	m.shared.noEncoding = m.events.Listener(func(js.Call) {
		panic(rt.Error("ERR_HTTP_SOCKET_ENCODING", "Changing the socket encoding is not allowed per RFC7230 Section 3."))
	})
	m.serverListeners = []listener{
		{"timeout", on(func(c *connection, _ js.Call) { c.timedOut() })},
		{"data", m.net.DataListener(func(socket *js.Object, data []byte) { bind.This[*connection](rt.Realm, socket, "Socket").feed(data) })},
		{"error", m.shared.serverError},
		{"end", on(func(c *connection, _ js.Call) { c.ended() })},
		{"close", on(func(c *connection, _ js.Call) { c.closed() })},
		{"drain", on(func(c *connection, _ js.Call) { c.drained() })},
	}
	m.ConnectionListener = m.events.Listener(func(c js.Call) { m.serverOf(c.This).accept(c.Argument(0).ToObject(rt.VM)) })
}

func (s *server) accept(socket *js.Object) {
	m := s.m
	c := &connection{server: s}
	c.start(m, c, js.Attach(socket, c), s.object, http1.Request)
	c.began, c.entry = m.rt.Loop.Now(), s.connections.PushBack(c)
	js.Set(socket, "server", s.object)

	if timeout := js.Get(s.object, "timeout"); timeout.ToBoolean() {
		m.invokeIf(socket, "setTimeout", timeout)
	}
	m.listen(socket, m.serverListeners)
	js.Set(socket, "setEncoding", m.shared.noEncoding)
}

func (c *connection) newMessage() *incoming {
	return c.m.newIncoming(c.server.requestClass, receivedRequestShape, c.socket)
}

func (c *connection) setTimeout(milliseconds float64) bool {
	return c.m.net.SetTimeout(c.socket, int64(milliseconds))
}

var servingShape = js.NewShape("request", "response", "socket", "server")

func (c *connection) headDone(in *incoming) {
	m, s := c.m, c.server
	if c.idling {
		c.idling = false
		c.setTimeout(number(s.object, "timeout"))
	}
	if in.upgrade == js.True && !c.parser.IsConnect() {
		in.upgrade = js.Bool(js.IsFunction(js.Get(s.object, "shouldUpgradeCallback")) && m.rt.Invoke(s.object, "shouldUpgradeCallback", in.Object).ToBoolean())
	}
	if in.upgrade == js.True {
		return
	}
	// A client that sends requests and reads no responses must not fill our memory.
	if w := stream.Of(c.socket); !c.held && w != nil && w.W != nil && (w.W.NeedDrain || c.waitingSize >= max(w.W.HighWaterMark, 1)) {
		c.held = true
		m.rt.Invoke(c.socket, "pause")
	}
	o := c.newResponse(in)
	m.channels.requestStart.PublishRecord(servingShape, in.Object, o.object, c.socket, s.object)
	if s.skipEmptyBodies {
		_, sized := in.header("content-length")
		if _, coded := in.header("transfer-encoding"); !sized && !coded {
			in.closeUnread()
		}
	}
	if c.responses = append(c.responses, o); messageOn(c.socket) == nil {
		o.takeTurn(c.socket)
	}
	if in.major != 1 || in.minor != 1 || !c.intercept(in, o) {
		s.emit("request", in.Object, o.object)
	}
}

func (c *connection) newResponse(in *incoming) *outgoing {
	m, s := c.m, c.server
	mark, reject := m.streams.DefaultHighWaterMark(false), js.Get(s.object, "rejectNonStandardBodyWrites")
	if w := stream.Of(c.socket); w != nil && w.W != nil {
		mark = w.W.HighWaterMark
	}
	var o *outgoing
	if s.responseClass == nil {
		o = m.buildOutgoing(m.Response, responseShape, in.Object, js.Int(200), js.Undefined)
		o.answer(in.Object)
		o.highWaterMark, o.rejectBody = mark, reject.ToBoolean()
	} else {
		options := m.rt.Record(js.NewShape("highWaterMark", "rejectNonStandardBodyWrites"), js.Int(mark), reject)
		o = m.outgoingMethods(m.Response).Find(m.rt.Construct(s.responseClass, in.Object, options))
	}
	o.span = m.spans.Begin("http", "HttpRequest")
	o.connection, o.answers, o.keepAlive, o.unique = c, in, c.parser.KeepAlive, s.unique
	o.keepAliveTimeout, o.maxRequests = int(number(s.object, "keepAliveTimeout")), int(number(s.object, "maxRequestsPerSocket"))
	return o
}

// intercept deals with the HTTP/1.1 requests that do not simply go to the request event.
func (c *connection) intercept(in *incoming, o *outgoing) bool {
	rt, s := c.m.rt, c.server
	answer := func(status int, headers ...string) {
		rt.Invoke(o.object, "writeHead", js.Int(status), rt.NewStrings(headers))
		rt.Invoke(o.object, "end")
	}
	if _, named := in.header("host"); !named && net.Flag(s.object, "requireHostHeader") {
		answer(400, "Connection", "close")
		return true
	}
	if o.maxRequests > 0 {
		c.requests++
		if o.atMaxRequests = c.requests >= o.maxRequests; c.requests > o.maxRequests {
			s.emit("dropRequest", in.Object, c.socket)
			answer(503)
			return true
		}
	}
	expectation, expects := in.header("expect")
	switch {
	case !expects:
		return false
	case hasWord(expectation, "100-continue"):
		if o.expectsContinue = true; events.ListenerCount(s.object, "checkContinue") == 0 {
			rt.Invoke(o.object, "writeContinue")
			return false
		}
		s.emit("checkContinue", in.Object, o.object)
	case events.ListenerCount(s.object, "checkExpectation") > 0:
		s.emit("checkExpectation", in.Object, o.object)
	default:
		answer(417)
	}
	return true
}

func (c *connection) messageDone(*incoming) { c.message = nil }

func (c *connection) responseFinished(o *outgoing) {
	m, s := c.m, c.server
	m.channels.responseFinish.PublishRecord(servingShape, o.answers.Object, o.object, c.socket, s.object)
	o.span.End(func() js.Value {
		in := o.answers.Object
		return m.summary(in, o.object, js.Get(in, "url"), js.Get(in, "headers"), m.rt.Invoke(o.object, "getHeaders"))
	})
	if len(c.responses) > 0 && c.responses[0] == o {
		c.responses[0] = nil
		if len(c.responses) == 1 {
			c.responses = c.responses[:0]
		} else {
			c.responses = c.responses[1:]
		}
	}
	setMessageOn(c.socket, js.Null)
	o.socket = nil
	if in := o.answers; in.unheeded() {
		m.rt.NextTick(o.closeBoth)
	} else {
		if !in.consuming && !in.R.DataEmitted {
			in.dump()
		}
		m.rt.NextTick(o.emitClose)
	}
	switch {
	case o.last:
		m.closeSoon(c.socket)
	case len(c.responses) > 0:
		c.responses[0].takeTurn(c.socket)
	case !c.stopped:
		if timeout := number(s.object, "keepAliveTimeout"); timeout > 0 && !math.IsInf(timeout, 0) {
			margin := js.Get(s.object, "keepAliveTimeoutBuffer").ToFloat()
			if !(margin >= 0) || math.IsInf(margin, 0) {
				margin = 1000
			}
			c.idling = c.setTimeout(timeout + margin)
		}
	}
}

// closeBoth spares a request that still has no listener the ticks of running a stream to its end.
func (o *outgoing) closeBoth() {
	if o.emitClose(); o.answers.unheeded() {
		o.answers.closeUnread()
	} else if !o.answers.consuming {
		o.answers.dump()
	}
}

func (c *connection) resumeIfDrained() {
	if c.held && float64(c.waitingSize) <= number(c.socket, "writableHighWaterMark") && !net.Flag(c.socket, "writableNeedDrain") {
		c.held = false
		c.m.rt.Invoke(c.socket, "resume")
	}
}

func (c *connection) drained() {
	c.resumeIfDrained()
	if o := messageOn(c.socket); o != nil {
		o.drained()
	}
}

func (c *connection) upgraded(in *incoming, rest []byte) {
	m, event := c.m, "upgrade"
	m.unlisten(c.socket, m.serverListeners)
	js.Delete(c.socket, "setEncoding")
	c.leave()
	if c.parser.IsConnect() {
		event = "connect"
	}
	if events.ListenerCount(c.server.object, event) == 0 {
		m.rt.Invoke(c.socket, "destroy")
		return
	}
	c.handOver()
	c.server.emit(event, in.Object, c.socket, m.rt.NewBuffer(rest))
}

func (c *connection) leave() {
	c.stopped, c.message = true, nil
	c.server.connections.Remove(c.entry)
}

func (c *connection) parseFailed(err *js.Object) { c.failed(err) }

func (c *connection) failed(err js.Value) {
	m, socket := c.m, c.socket
	m.events.Off(socket, "error", m.shared.serverError)
	if m.rt.Invoke(socket, "listenerCount", js.Str("error"), m.shared.ignore).ToInteger() == 0 {
		m.events.On(socket, "error", m.shared.ignore)
	}
	if c.server.emit("clientError", err, socket) {
		return
	}
	// An answer in the middle of a response would corrupt it.
	if o := messageOn(socket); writable(socket) && (o == nil || !o.headSent) {
		status := "400 Bad Request"
		switch js.Get(js.AsObject(err), "code").String() {
		case string(http1.HeaderOverflow):
			status = "431 Request Header Fields Too Large"
		case string(http1.ChunkExtensionsOverflow):
			status = "413 Payload Too Large"
		case "ERR_HTTP_REQUEST_TIMEOUT":
			status = "408 Request Timeout"
		}
		m.net.Send(socket, []byte("HTTP/1.1 "+status+"\r\nConnection: close\r\n\r\n"), nil)
	}
	m.rt.Invoke(socket, "destroy", err)
}

func (c *connection) timedOut() {
	heard := false
	if in := c.message; in != nil && !in.complete {
		heard = c.m.events.Emit(in.Object, "timeout", c.socket)
	}
	if o := messageOn(c.socket); o != nil {
		heard = o.emit("timeout", c.socket) || heard
	}
	if !c.server.emit("timeout", c.socket) && !heard {
		c.m.rt.Invoke(c.socket, "destroy")
	}
}

func (c *connection) ended() {
	switch {
	case c.finish():
		c.failed(c.failure(nil, 0))
	case net.Flag(c.server.object, "httpAllowHalfOpen") && len(c.responses) > 0:
		c.responses[len(c.responses)-1].last = true
	default:
		c.m.rt.Invoke(c.socket, "end")
	}
}

func (c *connection) closed() {
	unanswered := c.responses
	c.responses = nil
	c.leave()
	for _, o := range unanswered {
		o.answers.Invoke("destroy", net.ResetError(c.m.rt, "aborted"))
	}
	if o := messageOn(c.socket); o != nil {
		o.emitClose()
	}
}
