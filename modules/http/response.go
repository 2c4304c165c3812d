package http

import (
	"strings"

	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

var exchangeShape = js.NewShape("request", "response")

// answer makes the message the response to a request.
func (o *outgoing) answer(request js.Value) {
	m, source := o.m, request.ToObject(o.m.rt.VM)
	js.Set(o.object, "req", request)
	o.hasBody, o.sendDate = !net.Is(js.Get(source, "method"), "HEAD"), true
	var old bool
	if in := js.State[*incoming](source); in != nil && in.reader != nil {
		old = in.major < 1 || in.minor < 1
	} else {
		old = js.Get(source, "httpVersionMajor").ToFloat() < 1 || js.Get(source, "httpVersionMinor").ToFloat() < 1
	}
	if old {
		o.chunkedByDefault, o.keepAlive = hasWord(js.Get(js.AsObject(js.Get(source, "headers")), "te").String(), "chunked"), false
	}
	m.channels.responseCreated.PublishRecord(exchangeShape, request, o.object)
}

// takeTurn gives a response the socket.
func (o *outgoing) takeTurn(socket *js.Object) {
	setMessageOn(socket, o.object)
	o.setSocket(socket)
	o.emit("socket", socket)
	o.flush()
}

func (o *outgoing) writeImplicitHead() {
	if code := js.Get(o.object, "statusCode"); js.Get(o.object, "writeHead") == o.m.plain.writeHead {
		o.writeHead(code, js.Undefined, js.Undefined)
	} else {
		o.m.rt.Invoke(o.object, "writeHead", code)
	}
}

func (o *outgoing) writeHead(code, reason, headers js.Value) {
	m, rt := o.m, o.m.rt
	if o.head != nil {
		panic(m.headersSent("write"))
	}
	status := int(int32(js.ToUint32(code)))
	if status < 100 || status > 999 {
		shown := code.String()
		if js.AsObject(code) != nil {
			shown = rt.Inspect(code)
		}
		panic(rt.RangeError("ERR_HTTP_INVALID_STATUS_CODE", "Invalid status code: %s", shown))
	}
	if !js.IsString(reason) {
		if js.IsNullish(headers) {
			headers = reason
		}
		if reason = js.Get(o.object, "statusMessage"); !reason.ToBoolean() {
			reason = m.reason(status)
		}
	}
	js.Set(o.object, "statusMessage", reason)
	js.Set(o.object, "statusCode", js.Int(status))
	given := js.AsObject(headers)
	if o.headers != nil && given != nil {
		o.mergeHeaders(given)
		given = nil
	}
	line := append(append(make([]byte, 0, 192), "HTTP/1.1 "...), byte('0'+status/100), byte('0'+status/10%10), byte('0'+status%10), ' ')
	line = append(bind.Latin1.Append(line, m.checkText(reason, "statusMessage", "")), "\r\n"...)
	if status < 200 || status == 204 || status == 304 {
		o.hasBody = false
	}
	// A client that was never told to continue may send its body all the same, or may not.
	if o.expectsContinue && !o.sentContinue {
		o.keepAlive = false
	}
	o.storeHead(status, line, given)
}

// mergeHeaders lets the headers of writeHead replace those that were set. A list may repeat a name.
func (o *outgoing) mergeHeaders(given *js.Object) {
	method := "setHeader"
	if js.IsArray(given) {
		method = "appendHeader"
		o.m.EachField(given, func(name, _ js.Value) { o.m.rt.Invoke(o.object, "removeHeader", name) })
	}
	o.m.EachField(given, func(name, value js.Value) {
		if name.ToBoolean() {
			o.m.rt.Invoke(o.object, method, name, value)
		}
	})
}

func (o *outgoing) inform(head string, callback js.Value) {
	o.m.rt.Invoke(o.object, "_writeRaw", js.Latin1("HTTP/1.1 "+head+"\r\n"), js.Str("latin1"), callback)
}

// LinkHeader returns the link of the hints that writeEarlyHints is given, which may be "".
func LinkHeader(rt *runtime.Runtime, hints *js.Object) string {
	var links []string
	if given := js.Get(hints, "link"); !js.IsNullish(given) {
		for _, v := range ValuesOf(given) {
			if !js.IsString(v) || !isLink(v.String()) {
				panic(rt.InvalidArgValue("hints", v, `must be an array or string of format "</styles.css>; rel=preload; as=style"`))
			}
			links = append(links, v.String())
		}
	}
	return strings.Join(links, ", ")
}

// isLink reports whether text is a target in angle brackets, with parameters that hold no space.
func isLink(text string) bool {
	target, rest, closed := strings.Cut(text, ">")
	parameters := strings.Split(rest, ";")
	for _, parameter := range parameters[1:] {
		if len(strings.Fields(parameter)) != 1 || strings.Count(parameter, `"`)%2 != 0 {
			return false
		}
	}
	return closed && strings.HasPrefix(target, "<") && !strings.ContainsAny(text, "\r\n") && strings.TrimSpace(parameters[0]) == ""
}

func (o *outgoing) writeEarlyHints(c js.Call) {
	m, hints := o.m, o.m.rt.CheckObject(c.Argument(0), "hints")
	link := LinkHeader(m.rt, hints)
	if link == "" {
		return
	}
	head := appendLine([]byte("103 Early Hints\r\n"), "Link", m.checkValue("Link", js.Str(link)))
	m.EachField(hints, func(field, value js.Value) {
		if name := m.checkName(field, "Header name"); name != "link" {
			head = appendLine(head, name, m.checkValue(name, value))
		}
	})
	o.inform(string(head), c.Argument(1))
}

func (m *Module) defineResponse() {
	rt := m.rt
	m.Response = rt.NewClass(bind.ClassSpec{
		Name: "ServerResponse", Length: 2, Style: bind.FunctionStyle, Mixin: true, Extends: m.Outgoing.Constructor,
		Init: func(this *js.Object, c js.Call) {
			m.initOutgoing(this, js.AsObject(c.Argument(1))).answer(c.Argument(0))
		},
	})
	m.Response.Value("statusCode", js.Int(200))
	m.Response.Value("statusMessage", js.Undefined)
	m.shared.responseClose = m.events.Listener(func(c js.Call) {
		if o := messageOn(js.AsObject(c.This)); o != nil {
			o.emitClose()
		}
	})
	methods := m.outgoingMethods(m.Response)
	methods.Void("assignSocket", 1, func(o *outgoing, c js.Call) {
		socket := c.Argument(0).ToObject(rt.VM)
		if net.Flag(socket, "_httpMessage") {
			panic(rt.Error("ERR_HTTP_SOCKET_ASSIGNED", "ServerResponse has an already assigned socket"))
		}
		m.events.On(socket, "close", m.shared.responseClose)
		o.takeTurn(socket)
	})
	methods.Void("detachSocket", 1, func(o *outgoing, c js.Call) {
		socket := c.Argument(0).ToObject(rt.VM)
		m.events.Off(socket, "close", m.shared.responseClose)
		setMessageOn(socket, js.Null)
		o.setSocket(nil)
	})
	methods.Void("writeContinue", 1, func(o *outgoing, c js.Call) {
		o.inform("100 Continue\r\n", c.Argument(0))
		o.sentContinue = true
	})
	methods.Void("writeProcessing", 1, func(o *outgoing, c js.Call) { o.inform("102 Processing\r\n", c.Argument(0)) })
	methods.Void("writeEarlyHints", 2, (*outgoing).writeEarlyHints)
	m.plain.implicitHeader = methods.Void("_implicitHeader", 0, func(o *outgoing, _ js.Call) { o.writeImplicitHead() })
	m.plain.writeHead = methods.Chain("writeHead", 3, func(o *outgoing, c js.Call) { o.writeHead(c.Argument(0), c.Argument(1), c.Argument(2)) })
	m.Response.Alias("writeHeader", "writeHead")
}
