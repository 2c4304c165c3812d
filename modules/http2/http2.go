// Package http2 is node:http2: sessions and streams over the h2 package, and the compatibility API
// that makes a stream look like a request and a response of node:http.
package http2

import (
	"fmt"

	"github.com/gonode/gonode/modules/diagnostics"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/http"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type module struct {
	rt      *runtime.Runtime
	events  *events.Module
	streams *stream.Module
	net     *net.Module
	http    *http.Module
	// sessions and exchanges have the class of a server's end, then that of a client's.
	sessions, exchanges [2]*bind.Class
	request, response   *bind.Class
	sensitive           *js.Symbol
	channels            [2]channels
}

// An end is the value of session.type.
type end uint8

const (
	serverEnd end = iota
	clientEnd
)

type channels struct {
	created, start, failed, finish, closed, chunkSent, bodySent *diagnostics.Channel
}

// Exports returns the exports of node:http2.
func Exports(rt *runtime.Runtime) js.Value {
	m := &module{
		rt: rt, events: events.Of(rt), streams: stream.Load(rt), net: net.Of(rt), http: http.Of(rt),
		sensitive: js.NewSymbol("sensitiveHeaders"),
	}
	for side, name := range [...]string{"server", "client"} {
		named := func(event string) *diagnostics.Channel { return diagnostics.Named(rt, "http2."+name+".stream."+event) }
		m.channels[side] = channels{named("created"), named("start"), named("error"), named("finish"), named("close"), named("bodyChunkSent"), named("bodySent")}
	}
	m.defineSessions()
	m.defineExchanges()
	m.defineRequest()
	m.defineResponse()

	exports := rt.NewExports()
	connect := exports.Method("connect", 3, m.connect)
	js.Define(connect, rt.SymbolFor("nodejs.util.promisify.custom"), rt.NewFunction("connect", 2, m.connectPromised), 0)
	exports.Lazy("constants", m.constants)
	m.defineServers(exports)
	m.defineSettings(exports)
	exports.Method("performServerHandshake", 1, func(c js.Call) js.Value {
		return m.newSession(serverEnd, m.serverOptions(c.Argument(1)), c.Argument(0).ToObject(rt.VM)).object
	})
	exports.Value("sensitiveHeaders", m.sensitive)
	exports.Value("Http2ServerRequest", m.request.Constructor)
	exports.Value("Http2ServerResponse", m.response.Constructor)
	return exports.Object
}

// problem returns the error whose code is ERR_HTTP2_ and then name.
func (m *module) problem(name string, args ...any) *js.Object {
	class, message := "Error", ""
	switch name {
	case "ALTSVC_INVALID_ORIGIN":
		class, message = "TypeError", "HTTP/2 ALTSVC frames require a valid origin"
	case "ALTSVC_LENGTH", "ORIGIN_LENGTH":
		class, message = "TypeError", "HTTP/2 "+name[:6]+" frames are limited to 16382 bytes"
	case "CONNECT_AUTHORITY":
		message = ":authority header is required for CONNECT requests"
	case "CONNECT_PATH", "CONNECT_SCHEME":
		message = "The %s header is forbidden for CONNECT requests"
	case "GOAWAY_SESSION":
		message = "New streams cannot be created after receiving a GOAWAY"
	case "HEADERS_AFTER_RESPOND":
		message = "Cannot specify additional headers after response initiated"
	case "HEADERS_SENT":
		message = "Response has already been initiated."
	case "HEADER_SINGLE_VALUE":
		class, message = "TypeError", `Header field "%s" must only have a single value`
	case "INFO_STATUS_NOT_ALLOWED":
		class, message = "RangeError", "Informational status codes cannot be used"
	case "INVALID_CONNECTION_HEADERS":
		class, message = "TypeError", `HTTP/1 Connection specific headers are forbidden: "%s"`
	case "INVALID_HEADER_VALUE":
		class, message = "TypeError", `Invalid value "%s" for header "%s"`
	case "INVALID_INFO_STATUS":
		class, message = "RangeError", "Invalid informational status code: %s"
	case "INVALID_ORIGIN":
		class, message = "TypeError", "HTTP/2 ORIGIN frames require a valid origin"
	case "INVALID_PACKED_SETTINGS_LENGTH":
		class, message = "RangeError", "Packed settings length must be a multiple of six"
	case "INVALID_PSEUDOHEADER":
		class, message = "TypeError", `"%s" is an invalid pseudoheader or is used incorrectly`
	case "INVALID_SESSION":
		message = "The session has been destroyed"
	case "INVALID_STREAM":
		message = "The stream has been destroyed"
	case "MAX_PENDING_SETTINGS_ACK":
		message = "Maximum number of pending settings acknowledgements"
	case "NESTED_PUSH":
		message = "A push stream cannot initiate another push stream."
	case "NO_SOCKET_MANIPULATION":
		message = "HTTP/2 sockets should not be directly manipulated (e.g. read and written)"
	case "OUT_OF_STREAMS":
		message = "No stream ID is available because maximum stream ID has been reached"
	case "PAYLOAD_FORBIDDEN":
		message = "Responses with %d status must not have a payload"
	case "PING_CANCEL":
		message = "HTTP2 ping cancelled"
	case "PING_LENGTH":
		class, message = "RangeError", "HTTP2 ping payload must be 8 bytes"
	case "PSEUDOHEADER_NOT_ALLOWED":
		class, message = "TypeError", "Cannot set HTTP/2 pseudo-headers"
	case "PUSH_DISABLED":
		message = "HTTP/2 client has disabled push streams"
	case "SEND_FILE":
		message = "Directories cannot be sent"
	case "SEND_FILE_NOSEEK":
		message = "Offset or length can only be specified for regular files"
	case "SESSION_ERROR":
		message = "Session closed with error code %d"
	case "SOCKET_BOUND":
		message = "The socket is already bound to an Http2Session"
	case "SOCKET_UNBOUND":
		message = "The socket has been disconnected from the Http2Session"
	case "STATUS_101":
		message = "HTTP status code 101 (Switching Protocols) is forbidden in HTTP/2"
	case "STATUS_INVALID":
		class, message = "RangeError", "Invalid status code: %d"
	case "STREAM_CANCEL":
		message = "The pending stream has been canceled%s"
	case "STREAM_ERROR":
		message = "Stream closed with error code %s"
	case "TOO_MANY_CUSTOM_SETTINGS":
		message = "Number of custom settings exceeds MAX_ADDITIONAL_SETTINGS"
	case "TOO_MANY_INVALID_FRAMES":
		message = "Too many invalid HTTP/2 frames"
	case "TRAILERS_ALREADY_SENT":
		message = "Trailing headers have already been sent"
	case "TRAILERS_NOT_READY":
		message = "Trailing headers cannot be sent until after the wantTrailers event is emitted"
	case "UNSUPPORTED_PROTOCOL":
		message = `protocol "%s" is unsupported.`
	}
	return m.rt.CodedError(class, "ERR_HTTP2_"+name, fmt.Sprintf(message, args...))
}

// libraryError returns an error with nghttp2's number and words.
func (m *module) libraryError(errno int, message string) *js.Object {
	err := m.rt.Error("ERR_HTTP2_ERROR", message)
	js.Put(err, "errno", js.Int(errno))
	return err
}

// optionsOf returns a copy of an optional object of options.
func (m *module) optionsOf(v js.Value, name string) *js.Object {
	return m.rt.Spread(m.rt.ObjectPrototype, m.rt.CheckOptions(v, name))
}

func (m *module) listener(f func()) *js.Object { return m.events.Listener(func(js.Call) { f() }) }

// guardedSocket returns a proxy for a socket that scripts may look at, but not read or write. special
// gives the properties that stand for another object's, and nil for the rest.
func (m *module) guardedSocket(target *js.Object, socket func() *js.Object, special func(name string) js.Value, set func(name string, v js.Value) bool) js.Value {
	rt, traps := m.rt, m.rt.On(m.rt.NewObject())
	guard := func(name string) {
		switch name {
		case "destroy", "emit", "end", "pause", "read", "resume", "write", "setEncoding", "setKeepAlive", "setNoDelay":
			panic(m.problem("NO_SOCKET_MANIPULATION"))
		}
	}
	traps.Method("get", 2, func(c js.Call) js.Value {
		if v := special(c.Argument(1).String()); v != nil {
			return v
		}
		guard(c.Argument(1).String())
		return m.bound(socket(), js.KeyOf(c.Argument(1)))
	})
	traps.Method("set", 3, func(c js.Call) js.Value {
		if !set(c.Argument(1).String(), c.Argument(2)) {
			guard(c.Argument(1).String())
			js.Set(socket(), js.KeyOf(c.Argument(1)), c.Argument(2))
		}
		return js.True
	})
	traps.Method("has", 2, func(c js.Call) js.Value {
		return js.Bool(js.Has(target, js.KeyOf(c.Argument(1))) || js.Has(socket(), js.KeyOf(c.Argument(1))))
	})
	traps.Method("getPrototypeOf", 1, func(js.Call) js.Value { return socket().Prototype() })
	return rt.Construct(rt.Intrinsic("Proxy"), target, traps.Object)
}

// bound returns a property, tied to its object if it is a method.
func (m *module) bound(o *js.Object, key js.Key) js.Value {
	v := js.Get(o, key)
	if js.IsFunction(v) {
		return m.rt.Invoke(js.AsObject(v), "bind", o)
	}
	return v
}
