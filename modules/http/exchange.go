package http

// This file is the client's end of a connection: one request and its response, after which the socket
// goes back to its agent or is closed.

import (
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// An exchange stays with its socket, and serves each request that the socket carries. Its listeners
// stay too, until another protocol takes the socket.
type exchange struct {
	reader
	request   *request // nil between requests
	listening bool
}

func (m *Module) defineExchange() {
	rt := m.rt
	find := func(socket js.Value) *exchange { return bind.This[*exchange](rt.Realm, socket, "Socket") }
	on := func(f func(*exchange)) *js.Object {
		return m.events.Listener(func(c js.Call) {
			if e := find(c.This); e.request != nil {
				f(e)
			}
		})
	}
	m.shared.clientError = m.events.Listener(func(c js.Call) { m.socketFailed(js.AsObject(c.This), c.Argument(0)) })
	m.clientListeners = []listener{
		{"data", m.net.DataListener(func(socket *js.Object, data []byte) { find(socket).received(data) })},
		{"end", on((*exchange).ended)},
		{"drain", on(func(e *exchange) { e.request.drained() })},
		{"close", on((*exchange).closed)},
	}
	m.shared.responseTimeout = on(func(e *exchange) {
		if in := e.request.response; in != nil {
			in.Emit("timeout")
		}
	})
}

func (r *request) attach(socket *js.Object) {
	m := r.m
	e := js.State[*exchange](socket)
	if e == nil {
		e = &exchange{}
		js.Attach(socket, e)
	}
	e.request = r
	e.start(m, e, socket, r.object, http1.Response)
	r.setSocket(socket)
	setMessageOn(socket, r.object)
	if s := net.SocketOf(socket); s != nil {
		s.Cause = m.rt.CaptureObject("HTTPClientRequest", nil) // a reused socket must not bring the context of an earlier request
	}
	if !e.listening {
		e.listening = true
		m.listen(socket, m.clientListeners)
	}
	if r.timeout != nil || net.Flag(js.AsObject(js.Get(js.AsObject(r.agent), "options")), "timeout") {
		r.hearTimeout()
	}
	r.emit("socket", socket)
}

func (e *exchange) received(data []byte) {
	r := e.request
	if r == nil {
		e.m.rt.Invoke(e.socket, "destroy") // or the rest of these bytes could pass for the next response
	} else if e.feed(data); r.response != nil && r.response.complete {
		e.stopped = true
	}
}

func (e *exchange) newMessage() *incoming {
	return e.m.newIncoming(nil, receivedResponseShape, e.socket)
}

var informationShape = js.NewShape("statusCode", "statusMessage", "httpVersion", "httpVersionMajor", "httpVersionMinor", "headers", "rawHeaders")

func (e *exchange) headDone(in *incoming) {
	m, r, status := e.m, e.request, e.parser.Status
	if r.response != nil { // one response too many
		in.upgrade, e.stopped = js.False, true
		m.rt.Invoke(e.socket, "destroy")
		return
	}
	if r.method.String() == "CONNECT" {
		in.upgrade = js.True
	}
	if in.upgrade == js.True {
		r.response = in
		return
	}
	if status/100 == 1 && status != 101 {
		if status == 100 {
			r.emit("continue")
		}
		get := func(key string) js.Value { return js.Get(in.Object, key) }
		r.emit("information", m.rt.Record(informationShape, get("statusCode"), get("statusMessage"), get("httpVersion"),
			get("httpVersionMajor"), get("httpVersionMinor"), get("headers"), get("rawHeaders")))
		return
	}
	if r.method.String() == "HEAD" {
		e.parser.SkipBody()
	}
	r.response, r.keepAlive = in, r.keepAlive && e.parser.KeepAlive
	js.Set(in.Object, "req", r.object)
	m.channels.clientResponse.PublishRecord(exchangeShape, r.object, in.Object)
	r.span.End(func() js.Value {
		url := js.Str(r.protocol.String() + "//" + r.host.String() + r.path.String())
		return m.summary(r.object, in.Object, url, m.rt.Invoke(r.object, "getHeaders"), js.Get(in.Object, "headers"))
	})
	in.R.BeforeEnd = r.received
	m.events.On(e.socket, "timeout", m.shared.responseTimeout)
	// Nobody could read a response that nobody has heard of.
	if r.aborted || !r.emit("response", in.Object) {
		in.dump()
	}
}

func (*exchange) messageDone(*incoming) {}

func (e *exchange) upgraded(in *incoming, rest []byte) {
	m, r, event := e.m, e.request, "upgrade"
	r.forgetTimeout()
	if r.method.String() == "CONNECT" {
		event = "connect"
	}
	if events.ListenerCount(r.object, event) == 0 {
		m.rt.Invoke(e.socket, "destroy")
		return
	}
	r.upgraded = true
	m.events.Emit(e.socket, "agentRemove")
	m.unlisten(e.socket, m.clientListeners)
	e.listening, e.request = false, nil
	m.events.Off(e.socket, "error", m.shared.clientError)
	setMessageOn(e.socket, js.Null)
	e.handOver()
	r.emit(event, in.Object, e.socket, m.rt.NewBuffer(rest))
	r.emitClose()
}

func (r *request) forgetTimeout() {
	if r.onTimeout != nil {
		r.m.events.Off(r.socket, "timeout", r.onTimeout)
		r.onTimeout = nil
	}
}

func (e *exchange) stop() {
	e.finish()
	e.stopped = true
}

// abandon reports an error that the request is not to hear of again from its socket.
func (e *exchange) abandon(err js.Value) {
	js.Set(e.socket, "_hadError", js.True)
	e.request.fail(err)
}

func (e *exchange) parseFailed(err *js.Object) {
	e.stopped = true
	e.m.unlisten(e.socket, e.m.clientListeners[:2]) // those of data and end
	e.m.rt.Invoke(e.socket, "destroy")
	e.abandon(err)
}

func (m *Module) socketFailed(socket *js.Object, err js.Value) {
	if o := messageOn(socket); o != nil && o.request != nil {
		js.Set(socket, "_hadError", js.True)
		o.request.fail(err)
	}
	if e := js.State[*exchange](socket); e != nil {
		e.stop()
	}
}

func (e *exchange) hangUp() {
	if e.request.response == nil && !net.Flag(e.socket, "_hadError") {
		e.abandon(net.ResetError(e.m.rt, "socket hang up"))
	}
}

func (e *exchange) ended() {
	if !e.stopped {
		e.hangUp()
		e.stop()
		e.m.rt.Invoke(e.socket, "destroy")
	}
}

func (e *exchange) closed() {
	r := e.request
	r.destroyed = true
	if in := r.response; in != nil && net.Flag(in.Object, "readable") {
		if !in.complete {
			in.Invoke("destroy", net.ResetError(e.m.rt, "aborted"))
		}
		if r.emitClose(); !in.aborted && !in.R.Ended {
			in.push(js.Null)
		}
	} else {
		e.hangUp()
		r.emitClose()
	}
	r.waiting = nil
	e.stop()
}

// received runs when the script has read all of the response.
func (r *request) received() {
	if r.socket == nil {
		return
	}
	if r.responseEnded = true; !r.keepAlive {
		if r.forgetTimeout(); writable(r.socket) {
			r.m.closeSoon(r.socket)
		}
	} else if r.flushed() && !r.response.aborted {
		r.release()
	}
}

// sent runs when the socket has taken all of the request, which may be after the response.
func (r *request) sent() {
	if r.responseEnded && r.keepAlive && !r.response.aborted {
		r.release()
	}
}

// release gives the socket back to the agent.
func (r *request) release() {
	m, socket := r.m, r.socket
	if r.destroyed {
		return
	}
	if r.onTimeout != nil {
		m.invokeIf(socket, "setTimeout", js.Int(0))
		r.forgetTimeout()
	}
	if e := js.State[*exchange](socket); e != nil {
		e.stopped, e.request, e.message = true, nil, nil
	}
	if s := net.SocketOf(socket); s != nil {
		m.rt.Release(s.Cause)
	}
	m.events.Off(socket, "timeout", m.shared.responseTimeout)
	m.events.Off(socket, "error", m.shared.clientError)
	r.destroyed, r.response.socket = true, js.Null
	m.rt.NextTick(func() {
		r.emitClose()
		m.events.Emit(socket, "free")
	})
}
