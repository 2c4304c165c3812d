package http

// This file is a ClientRequest as scripts see it. exchange.go is its time on a socket.

import (
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

var requestShape = js.NewShape("request")

// A request is the state of a ClientRequest.
type request struct {
	*outgoing
	response *incoming
	proxy    *Proxy // if the request is sent to one
	// onTimeout passes the socket's timeout on, once a script has asked for that.
	onTimeout *js.Object

	agent, method, path, host, protocol, timeout, socketPath    js.Value
	maxHeaderSize, maxHeadersCount, insecureParser, joinHeaders js.Value
	aborted, reused, upgraded, responseEnded                    bool
}

// NewRequest is new ClientRequest(...c). defaultAgent stands in for http.globalAgent.
func (m *Module) NewRequest(c js.Call, defaultAgent js.Value) *js.Object {
	o := m.buildOutgoing(m.Request, emitterShape)
	m.initRequest(o, c, defaultAgent)
	return o.object
}

func (r *request) startLine() []byte {
	line := append(bind.Latin1.Append(make([]byte, 0, 128), js.ToJSString(r.method)), ' ')
	if line = append(bind.Latin1.Append(line, js.ToJSString(r.path)), " HTTP/1.1\r\n"...); r.proxy != nil {
		for _, header := range r.proxy.headers {
			line = appendLine(line, header[0], js.Str(header[1]))
		}
	}
	return line
}

func (r *request) fail(err js.Value) {
	r.m.channels.clientError.PublishRecord(js.NewShape("request", "error"), r.object, err)
	r.emit("error", err)
}

// connect finds the request a socket.
func (r *request) connect(options *js.Object) {
	m, rt := r.m, r.m.rt
	if r.agent.ToBoolean() {
		rt.Invoke(r.agent.ToObject(rt.VM), "addRequest", r.object, options)
		return
	}
	r.last, r.keepAlive = true, false
	options = rt.Spread(rt.ObjectPrototype, options)
	js.Put(options, "path", js.Get(options, "socketPath"))
	create := js.Get(options, "createConnection")
	if !js.IsFunction(create) {
		create = js.Get(rt.Require("net"), "createConnection")
	}
	created, callback := m.onceCreated(func(err, socket js.Value) {
		if err.ToBoolean() {
			rt.NextTick(func() { r.fail(err) })
		} else {
			rt.Invoke(r.object, "onSocket", socket)
		}
	})
	if create == js.Get(rt.Require("net"), "createConnection") {
		created(js.Null, rt.Call(create, js.Undefined, options))
	} else if ex := rt.Try(func() {
		if socket := rt.Call(create, options, options, callback); socket.ToBoolean() {
			created(js.Null, socket)
		}
	}); ex != nil {
		created(ex.Value(), js.Undefined)
	}
}

// onceCreated returns f, as a Go and a JavaScript function, made to run only once: createConnection
// may return its socket, pass it to its callback, or do both.
func (m *Module) onceCreated(f func(err, socket js.Value)) (func(err, socket js.Value), *js.Object) {
	once := func(err, socket js.Value) {
		if first := f; first != nil {
			f = nil
			first(err, socket)
		}
	}
	return once, m.events.Listener(func(c js.Call) { once(c.Argument(0), c.Argument(1)) })
}

func (r *request) onSocket(c js.Call) {
	socket, err := js.AsObject(c.Argument(0)), c.Argument(1)
	if socket != nil && !err.ToBoolean() {
		// An error in the coming tick must find a listener.
		setMessageOn(socket, r.object)
		r.m.events.On(socket, "error", r.m.shared.clientError)
	}
	r.m.rt.NextTick(func() {
		if r.destroyed || err.ToBoolean() || socket == nil {
			r.giveUp(socket, err)
		} else {
			r.attach(socket)
			r.flush()
		}
	})
}

// giveUp ends a request that was destroyed, or could get no connection, before it had a socket.
func (r *request) giveUp(socket *js.Object, err js.Value) {
	m, rt := r.m, r.m.rt
	r.destroyed = true
	if socket != nil && !err.ToBoolean() {
		m.events.Off(socket, "error", m.shared.clientError)
	}
	reusable := socket != nil && !err.ToBoolean() && r.agent.ToBoolean() && !destroyed(socket)
	if !err.ToBoolean() {
		err = js.Or(r.errored, js.Undefined)
	}
	if reusable {
		m.events.Emit(socket, "free")
	} else if socket != nil {
		m.events.On(socket, "error", m.shared.ignore)
		rt.Invoke(socket, "destroy", err)
	}
	if !err.ToBoolean() && !r.aborted {
		err = net.ResetError(rt, "socket hang up")
	}
	if err.ToBoolean() && !r.closed && (socket == nil || reusable || !net.Flag(socket, "_hadError")) {
		r.fail(err)
	}
	r.emitClose()
}

func (r *request) destroy(err js.Value) {
	if r.destroyed {
		return
	}
	if r.destroyed = true; r.response != nil {
		r.response.dump()
	}
	if r.socket != nil {
		r.m.rt.Invoke(r.socket, "destroy", err)
	} else if err.ToBoolean() {
		r.errored = err
	}
}

// hearTimeout has the socket's timeout emitted on the request.
func (r *request) hearTimeout() {
	if r.onTimeout != nil {
		return
	}
	r.onTimeout = r.m.shared.requestTimeout
	r.withSocket(func(socket *js.Object) { r.m.events.On(socket, "timeout", r.onTimeout) })
}

// whenConnected calls a method of the socket once that has a connection.
func (r *request) whenConnected(method string, args ...js.Value) {
	r.withSocket(func(socket *js.Object) {
		if call := func(js.Call) { r.m.invokeIf(socket, method, args...) }; net.Flag(socket, "connecting") {
			r.m.events.Once(socket, "connect", r.m.events.Listener(call))
		} else {
			call(js.Call{})
		}
	})
}

func (r *request) setTimeout(milliseconds, callback js.Value) {
	if r.responseEnded {
		return
	}
	r.hearTimeout()
	duration := js.Num(net.Duration(r.m.rt, milliseconds, "msecs"))
	if callback.ToBoolean() {
		r.m.events.Once(r.object, "timeout", callback)
	}
	r.whenConnected("setTimeout", duration)
}

func (m *Module) defineRequest() {
	rt := m.rt
	m.Request = rt.NewClass(bind.ClassSpec{
		Name: "ClientRequest", Length: 3, Style: bind.FunctionStyle, Mixin: true, Extends: m.Outgoing.Constructor,
		Init: func(this *js.Object, c js.Call) { m.initRequest(m.initOutgoing(this, nil), c, nil) },
	})
	m.shared.requestTimeout = m.events.Listener(func(c js.Call) {
		m.events.Off(js.AsObject(c.This), "timeout", m.shared.requestTimeout)
		if o := messageOn(js.AsObject(c.This)); o != nil {
			o.emit("timeout")
		}
	})
	methods := bind.FoundMethods[request](m.Request.Props, "ClientRequest")
	methods.Void("_implicitHeader", 0, func(r *request, _ js.Call) {
		if r.head != nil {
			panic(m.headersSent("render"))
		}
		r.storeHead(0, r.startLine(), nil)
	})
	methods.Void("abort", 0, func(r *request, _ js.Call) {
		if !r.aborted {
			rt.NextTick(func() { r.emit("abort") })
		}
		r.aborted = true
		rt.Invoke(r.object, "destroy")
	})
	methods.Chain("destroy", 1, func(r *request, c js.Call) { r.destroy(c.Argument(0)) })
	methods.Void("onSocket", 2, (*request).onSocket)
	methods.Chain("setTimeout", 2, func(r *request, c js.Call) { r.setTimeout(c.Argument(0), c.Argument(1)) })
	methods.Void("clearTimeout", 1, func(r *request, c js.Call) { r.setTimeout(js.Int(0), c.Argument(0)) })
	methods.Void("setNoDelay", 1, func(r *request, c js.Call) { r.whenConnected("setNoDelay", c.Argument(0)) })
	methods.Void("setSocketKeepAlive", 2, func(r *request, c js.Call) { r.whenConnected("setKeepAlive", c.Argument(0), c.Argument(1)) })

	fields := bind.FieldsOf[request](m.Request.Props)
	for name, at := range map[string]func(*request) *js.Value{
		"agent":                func(r *request) *js.Value { return &r.agent },
		"method":               func(r *request) *js.Value { return &r.method },
		"host":                 func(r *request) *js.Value { return &r.host },
		"protocol":             func(r *request) *js.Value { return &r.protocol },
		"socketPath":           func(r *request) *js.Value { return &r.socketPath },
		"timeout":              func(r *request) *js.Value { return &r.timeout },
		"maxHeaderSize":        func(r *request) *js.Value { return &r.maxHeaderSize },
		"insecureHTTPParser":   func(r *request) *js.Value { return &r.insecureParser },
		"joinDuplicateHeaders": func(r *request) *js.Value { return &r.joinHeaders },
	} {
		fields.Value(name, js.Undefined, at)
	}
	fields.Value("maxHeadersCount", js.Null, func(r *request) *js.Value { return &r.maxHeadersCount })
	fields.Computed("path", func(r *request) js.Value { return js.Or(r.path, js.Undefined) }, func(r *request, v js.Value) { r.path = m.checkPath(v) })
	fields.Bool("aborted", func(r *request) *bool { return &r.aborted })
	fields.Bool("reusedSocket", func(r *request) *bool { return &r.reused })
	fields.Bool("upgradeOrConnect", func(r *request) *bool { return &r.upgraded })
	fields.Bool("_ended", func(r *request) *bool { return &r.responseEnded })
	fields.Computed("timeoutCb", func(r *request) js.Value { return js.Or(r.onTimeout, js.Null) }, nil)
	fields.Computed("res", func(r *request) js.Value {
		if r.response == nil {
			return js.Null
		}
		return r.response.Object
	}, nil)
}
