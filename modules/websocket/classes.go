package websocket

// This file is what scripts see.

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/buffer"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/modules/websocket/frame"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type module struct {
	rt                     *runtime.Runtime
	events                 *events.Module
	web                    *events.Web
	closeEvent, errorEvent *bind.Class
}

type closeEvent struct {
	code   uint16
	reason string
	clean  bool
}

type errorEvent struct{ err js.Value }

// Exports returns an object that holds the globals.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := &module{rt: rt, events: events.Of(rt), web: events.WebOf(rt)}, rt.NewExports()
	m.defineEvents()
	exports.Value("CloseEvent", m.closeEvent.Constructor)
	exports.Value("WebSocket", m.socketClass().Constructor)
	return exports.Object
}

func (m *module) defineEvents() {
	rt := m.rt
	m.closeEvent = rt.NewClass(bind.ClassSpec{Name: "CloseEvent", Length: 1, Style: bind.WebStyle, Extends: m.web.Event.Constructor, Init: func(this *js.Object, c js.Call) {
		options := m.web.InitEvent(this, c)
		js.Attach(this, &closeEvent{uint16(js.ToUint32(js.Get(options, "code"))), js.ToString(js.Or(js.Get(options, "reason"), js.Str(""))), js.Get(options, "wasClean").ToBoolean()})
	}})
	closings := bind.MethodsOf[*closeEvent](m.closeEvent.Props, "CloseEvent")
	closings.Getter("wasClean", func(e *closeEvent) js.Value { return js.Bool(e.clean) })
	closings.Getter("code", func(e *closeEvent) js.Value { return js.Int(e.code) })
	closings.Getter("reason", func(e *closeEvent) js.Value { return js.Str(e.reason) })

	m.errorEvent = rt.NewClass(bind.ClassSpec{Name: "ErrorEvent", Length: 1, Style: bind.WebStyle, Extends: m.web.Event.Constructor})
	failures := bind.MethodsOf[*errorEvent](m.errorEvent.Props, "ErrorEvent")
	failures.Getter("error", func(e *errorEvent) js.Value { return e.err })
	failures.Getter("message", func(e *errorEvent) js.Value { return js.Get(js.AsObject(e.err), "message") })
}

func (m *module) init(this *js.Object, c js.Call) {
	rt, given, headers := m.rt, c.Argument(1), js.Undefined
	if len(c.Arguments) == 0 {
		rt.Throwf("TypeError", "WebSocket constructor: 1 argument required, but 0 found.")
	}
	if options := js.AsObject(given); options != nil && !js.Has(options, js.SymIterator) {
		if given, headers = js.Get(options, "protocols"), js.Get(options, "headers"); js.Get(options, "dispatcher").ToBoolean() {
			panic(rt.Unsupported("The dispatcher option of WebSocket"))
		}
	}
	var protocols []string
	if js.AsObject(given) != nil {
		for name := range rt.Iterate(given) {
			protocols = append(protocols, js.ToString(name))
		}
	} else if given != js.Undefined {
		protocols = []string{js.ToString(given)}
	}
	address, ok := weburl.Parse(js.ToString(c.Argument(0)), nil)
	switch address.Scheme = strings.Replace(address.Scheme, "http", "ws", 1); {
	case !ok:
		panic(rt.DOMException("TypeError: Invalid URL", "SyntaxError"))
	case address.Scheme != "ws" && address.Scheme != "wss":
		panic(rt.DOMException("expected a ws: or wss: url", "SyntaxError"))
	case address.Fragment != "":
		panic(rt.DOMException("hash", "SyntaxError"))
	}
	for i, name := range protocols {
		if !http1.IsToken(name) || slices.ContainsFunc(protocols[:i], func(other string) bool { return strings.EqualFold(name, other) }) {
			panic(rt.DOMException("Invalid Sec-WebSocket-Protocol value", "SyntaxError"))
		}
	}
	w := &webSocket{module: m, object: this, target: m.web.InitTarget(this), url: address, binaryType: "blob"}
	js.Attach(this, w)
	w.connect(protocols, headers)
}

func (w *webSocket) send(c js.Call) {
	rt, message := w.rt, c.Argument(0)
	if len(c.Arguments) == 0 {
		rt.Throwf("TypeError", "WebSocket.send: 1 argument required, but 0 found.")
	}
	data, isBytes := js.Bytes(message)
	switch blob := js.State[*buffer.Blob](message); {
	case w.state == connecting:
		panic(rt.DOMException("Sent before connected.", "InvalidStateError"))
	case w.state != open:
	case isBytes:
		w.write(frame.Binary, data)
	case blob != nil:
		w.write(frame.Binary, buffer.BlobsOf(rt).Bytes(blob))
	default:
		w.write(frame.Text, []byte(js.ToString(message)))
	}
}

// maxReason is what a control frame has room for beside the code.
const maxReason = 123

func (w *webSocket) close(c js.Call) {
	rt, code, reason := w.rt, js.ToInteger(js.Or(c.Argument(0), js.Int(1000))), js.ToString(js.Or(c.Argument(1), js.Str("")))
	switch {
	case code != 1000 && (code < 3000 || code > 4999):
		panic(rt.DOMException("invalid code", "InvalidAccessError"))
	case len(reason) > maxReason:
		panic(rt.DOMException("Reason must be less than 123 bytes; received "+js.Int(len(reason)).String(), "SyntaxError"))
	case w.state == connecting:
		w.refuse("Connection was closed before it was established.")
	case w.state != open:
	case c.Argument(0) == js.Undefined && reason == "":
		w.sayGoodbye(nil)
	default:
		w.sayGoodbye(append(binary.BigEndian.AppendUint16(nil, uint16(code)), reason...))
	}
}

func (m *module) socketClass() *bind.Class {
	class := m.rt.NewClass(bind.ClassSpec{Name: "WebSocket", Length: 1, Style: bind.WebStyle, Extends: m.web.EventTarget.Constructor, Init: m.init})
	for state, name := range [...]string{"CONNECTING", "OPEN", "CLOSING", "CLOSED"} {
		class.Constant(name, js.Int(state))
		class.Static.Constant(name, js.Int(state))
	}
	for _, event := range [...]string{"open", "error", "close", "message"} {
		m.web.DefineHandler(class, event)
	}
	methods := bind.MethodsOf[*webSocket](class.Props, "WebSocket")
	methods.Void("send", 1, (*webSocket).send)
	methods.Void("close", 0, (*webSocket).close)
	methods.Getter("url", func(w *webSocket) js.Value { return js.Str(w.url.String()) })
	methods.Getter("readyState", func(w *webSocket) js.Value { return js.Int(w.state) })
	methods.Getter("bufferedAmount", func(w *webSocket) js.Value { return js.Int(w.buffered) })
	methods.Getter("protocol", func(w *webSocket) js.Value { return js.Str(w.protocol) })
	methods.Getter("extensions", func(*webSocket) js.Value { return js.Str("") }) // none is ever offered
	methods.Accessor("binaryType", func(w *webSocket) js.Value { return js.Str(w.binaryType) }, func(w *webSocket, v js.Value) {
		if w.binaryType = "blob"; v.String() == "arraybuffer" {
			w.binaryType = "arraybuffer"
		}
	})
	return class
}
