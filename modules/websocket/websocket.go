// Package websocket is the global WebSocket: a client, which opens its connection with node:http.
package websocket

import (
	"cmp"
	"crypto/rand"
	"crypto/sha1"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/buffer"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/modules/websocket/frame"
	js "github.com/gonode/gonode/runtime/engine"
)

// The values of readyState.
const (
	connecting = iota
	open
	closing
	closed
)

// abnormal is the code of a connection that ended with no Close frame.
const abnormal = 1006

// maxMessage is the size of the largest message that is accepted.
const maxMessage = 128 << 20

type webSocket struct {
	*module
	object          *js.Object
	target          *events.Target
	url             weburl.URL
	request, socket *js.Object
	decoder         frame.Decoder
	// goodbye is the server's Close frame, and fault says why the connection was given up.
	goodbye              *frame.Message
	fault                js.Value
	protocol, binaryType string
	state, buffered      int
	saidGoodbye          bool
}

func (w *webSocket) connect(protocols []string, extra js.Value) {
	rt, nonce := w.rt, make([]byte, 16)
	_, _ = rand.Read(nonce) // it cannot fail
	key, headers := base64.StdEncoding.EncodeToString(nonce), rt.Create(nil)
	for _, header := range [...][2]string{
		{"host", w.url.Host()}, {"connection", "upgrade"}, {"upgrade", "websocket"}, {"sec-websocket-key", key}, {"sec-websocket-version", "13"},
		{"sec-websocket-protocol", strings.Join(protocols, ", ")}, {"accept", "*/*"}, {"accept-language", "*"}, {"sec-fetch-mode", "websocket"},
		{"user-agent", "node"}, {"pragma", "no-cache"}, {"cache-control", "no-cache"},
	} {
		if header[1] != "" {
			js.Put(headers, header[0], js.Str(header[1]))
		}
	}
	if extra != js.Undefined {
		for pair := range rt.Iterate(rt.Construct(js.Get(rt.Require("internal/fetch"), "Headers"), extra)) {
			js.Put(headers, js.KeyOf(js.At(js.AsObject(pair), 0)), js.At(js.AsObject(pair), 1))
		}
	}
	client := rt.Require("http" + w.url.Scheme[len("ws"):])
	w.request = js.AsObject(rt.Invoke(client, "get", rt.Record(js.NewShape("host", "port", "path", "headers", "agent"),
		js.Str(strings.Trim(w.url.Hostname, "[]")), js.Str(w.url.Port), js.Str(w.url.Path+w.url.Query), headers, js.False)))
	w.on(w.request, "error", func(c js.Call) { w.giveUp(c.Argument(0)) })
	w.on(w.request, "response", func(js.Call) { w.refuse("Received network error or non-101 status code.") })
	w.on(w.request, "close", func(js.Call) {
		if w.socket == nil {
			w.ended()
		}
	})
	w.on(w.request, "upgrade", func(c js.Call) {
		w.socket = js.AsObject(c.Argument(1))
		w.on(w.socket, "error", func(c js.Call) { w.giveUp(c.Argument(0)) })
		w.on(w.socket, "close", func(js.Call) { w.ended() })
		if problem := w.checkAnswer(js.AsObject(js.Get(js.AsObject(c.Argument(0)), "headers")), key, protocols); problem != "" {
			w.refuse(problem)
		} else {
			w.opened(c.Argument(2))
		}
	})
}

func (w *webSocket) on(source *js.Object, event string, f func(js.Call)) {
	w.events.On(source, event, w.events.Listener(f))
}

func (w *webSocket) checkAnswer(headers *js.Object, key string, protocols []string) string {
	header := func(name string) string { return js.Or(js.Get(headers, name), js.Str("")).String() }
	proof := sha1.Sum([]byte(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	switch agreed := header("sec-websocket-protocol"); {
	case !strings.EqualFold(header("upgrade"), "websocket"):
		return `Server did not set Upgrade header to "websocket".`
	case header("sec-websocket-accept") != base64.StdEncoding.EncodeToString(proof[:]):
		return "Incorrect hash received in Sec-WebSocket-Accept header."
	case header("sec-websocket-extensions") != "":
		return "Sec-WebSocket-Extensions header does not match."
	case (agreed != "" || protocols != nil) && !slices.Contains(protocols, agreed):
		return "Server did not respond with sent protocols."
	default:
		w.protocol = agreed
		return ""
	}
}

func (w *webSocket) opened(early js.Value) {
	w.state, w.decoder.Limit = open, maxMessage
	w.rt.Invoke(w.socket, "unshift", early)
	w.events.On(w.socket, "data", net.Of(w.rt).DataListener(func(_ *js.Object, data []byte) { w.received(data) }))
	w.target.Dispatch(w.web.NewEvent(w.web.Event, "open"))
}

func (w *webSocket) received(data []byte) {
	for w.decoder.Feed(data); w.goodbye == nil && w.fault == nil; {
		switch message, violation := w.decoder.Next(); {
		case violation != nil:
			w.sayGoodbye(binary.BigEndian.AppendUint16(nil, violation.Code))
			w.refuse(violation.Reason)
		case message == nil:
			return
		case message.Opcode == frame.Ping && !w.saidGoodbye:
			w.write(frame.Pong, message.Payload)
		case message.Opcode == frame.Close:
			w.goodbye = message
			w.sayGoodbye(message.Payload[:min(len(message.Payload), 2)])
			w.rt.Invoke(w.socket, "end")
		case message.Opcode < frame.Close && w.state == open:
			w.deliver(message)
		}
	}
}

var messageShape = js.NewShape("data", "origin")

func (w *webSocket) deliver(message *frame.Message) {
	var data js.Value
	switch rt := w.rt; {
	case message.Opcode == frame.Text:
		data = js.Str(string(message.Payload))
	case w.binaryType == "blob":
		data = buffer.BlobsOf(rt).New(buffer.BlobOf(message.Payload, ""))
	default:
		data = rt.NewArrayBuffer(message.Payload)
	}
	class := js.Get(w.rt.Require("internal/messaging"), "MessageEvent")
	w.target.Dispatch(w.rt.Construct(class, js.Str("message"), w.rt.Record(messageShape, data, js.Str(w.url.Origin()))))
}

func (w *webSocket) write(opcode frame.Opcode, payload []byte) {
	size := len(payload)
	if opcode >= frame.Close {
		size = 0
	}
	w.buffered += size
	net.Of(w.rt).Send(w.socket, frame.Encode(opcode, payload), func(js.Value) { w.buffered -= size })
}

func (w *webSocket) sayGoodbye(payload []byte) {
	if w.state = closing; !w.saidGoodbye {
		w.saidGoodbye = true
		w.write(frame.Close, payload)
	}
}

func (w *webSocket) refuse(reason string) { w.giveUp(w.rt.NewError("TypeError", reason)) }

func (w *webSocket) giveUp(err js.Value) {
	if w.fault == nil && w.state != closed {
		w.fault, w.state = err, closing
		w.rt.Invoke(cmp.Or(w.socket, w.request), "destroy")
	}
}

func (w *webSocket) ended() {
	rt, outcome := w.rt, &closeEvent{code: abnormal}
	if w.state = closed; w.goodbye != nil {
		code, reason := w.goodbye.Status()
		outcome = &closeEvent{code: code, reason: string(reason), clean: true}
	} else {
		err := rt.NewError("TypeError", "")
		if w.fault != nil {
			js.Set(err, "message", js.Get(js.AsObject(w.fault), "message"))
			js.Define(err, "cause", w.fault, js.Hidden)
		}
		w.target.Dispatch(js.Attach(w.web.NewEvent(w.errorEvent, "error"), &errorEvent{err}))
	}
	w.target.Dispatch(js.Attach(w.web.NewEvent(w.closeEvent, "close"), outcome))
}
