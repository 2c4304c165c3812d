// Package net is node:net: TCP and Unix sockets, and servers for them, on the loop's own poller.
//
// A Socket is a stream over a Transport, which is a loop.Stream or a layer such as TLS. Protocols
// written in Go use a socket as scripts do, through its events and methods, so that they work on any
// duplex stream. DataListener and Send spare them the Buffers when the stream is a plain Socket.
package net

import (
	"math"
	"strconv"

	"github.com/gonode/gonode/modules/diagnostics"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's node:net.
type Module struct {
	Socket, Server *bind.Class
	// Share, which cluster sets in a worker, asks the primary for a server's listener.
	Share func(server *js.Object, endpoint Endpoint, done func(Listener, error))

	rt      *runtime.Runtime
	events  *events.Module
	streams *stream.Module
	// plain holds the methods that the shortcuts for Go code stand in for, as they were defined.
	plain       struct{ read, write, innerWrite, writeGeneric, setTimeout, emit js.Value }
	lastTimeout js.Value
	// normalized marks an array of arguments that is already [options, callback].
	normalized               *js.Symbol
	handleClass, bridgeClass *bind.Class
	ended                    *js.Object
	channels                 struct {
		client, server *diagnostics.Channel
		listen         [3]*diagnostics.Channel // asyncStart, asyncEnd, error
	}
	scratch []byte
	vector  [1][]byte

	autoSelect        bool
	autoSelectTimeout int
}

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.events, m.streams = rt, events.Of(rt), stream.Load(rt)
	m.normalized = js.NewSymbol("normalizedArgs")
	m.autoSelect, m.autoSelectTimeout = !rt.Flags.Has("no-network-family-autoselection"), 250
	if given, err := strconv.Atoi(rt.Flags.Get("network-family-autoselection-attempt-timeout")); err == nil {
		m.autoSelectTimeout = given
	}
	m.channels.client, m.channels.server = diagnostics.Named(rt, "net.client.socket"), diagnostics.Named(rt, "net.server.socket")
	for i, event := range [...]string{"asyncStart", "asyncEnd", "error"} {
		m.channels.listen[i] = diagnostics.Named(rt, "tracing:net.server.listen:"+event)
	}
	m.defineSocket()
	m.defineServer()
}

// Exports returns the exports of node:net.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := Of(rt), rt.NewExports()
	exports.Method("_normalizeArgs", 1, func(c js.Call) js.Value { return m.Normalize(rt.CheckArray(c.Argument(0), "args")) })
	exports.Lazy("BlockList", m.blockListClass)
	exports.Lazy("SocketAddress", m.socketAddressClass)
	exports.Method("connect", 0, m.connect)
	exports.Alias("createConnection", "connect")
	exports.Method("createServer", 2, func(c js.Call) js.Value { return rt.Construct(m.Server.Constructor, c.Argument(0), c.Argument(1)) })
	family := func(c js.Call) int { return Family(ParseIP(js.ToString(c.Argument(0)))) }
	exports.Method("isIP", 1, func(c js.Call) js.Value { return js.Int(family(c)) })
	exports.Method("isIPv4", 1, func(c js.Call) js.Value { return js.Bool(family(c) == 4) })
	exports.Method("isIPv6", 1, func(c js.Call) js.Value { return js.Bool(family(c) == 6) })
	exports.Value("Server", m.Server.Constructor)
	exports.Value("Socket", m.Socket.Constructor)
	exports.Value("Stream", m.Socket.Constructor)
	exports.Method("getDefaultAutoSelectFamily", 0, func(js.Call) js.Value { return js.Bool(m.autoSelect) })
	exports.Method("setDefaultAutoSelectFamily", 1, func(c js.Call) js.Value {
		m.autoSelect = rt.CheckBool(c.Argument(0), "value")
		return js.Undefined
	})
	exports.Method("getDefaultAutoSelectFamilyAttemptTimeout", 0, func(js.Call) js.Value { return js.Int(m.autoSelectTimeout) })
	exports.Method("setDefaultAutoSelectFamilyAttemptTimeout", 1, func(c js.Call) js.Value {
		m.autoSelectTimeout = m.checkAttemptTimeout(c.Argument(0), "value")
		return js.Undefined
	})
	return exports.Object
}

func (m *Module) checkAttemptTimeout(v js.Value, name string) int {
	return max(m.rt.CheckInteger(v, name, 1, math.MaxInt32), 10)
}

func (m *Module) connect(c js.Call) js.Value {
	normalized := m.Normalize(c.Arguments)
	options := js.At(normalized, 0)
	socket := m.rt.Construct(m.Socket.Constructor, options)
	if timeout := js.Get(js.AsObject(options), "timeout"); timeout.ToBoolean() {
		m.rt.Invoke(socket, "setTimeout", timeout)
	}
	return m.rt.Invoke(socket, "connect", normalized)
}

// Normalize turns the arguments of connect or listen into the array [options, callback or null].
func (m *Module) Normalize(args []js.Value) *js.Object {
	c, options, callback := js.Call{Arguments: args}, m.rt.NewObject(), js.Null
	switch first := c.Argument(0); {
	case len(args) == 0:
	case js.IsObject(first):
		options = js.AsObject(first)
	case isPipeName(first):
		js.Put(options, "path", first)
	default:
		if js.Put(options, "port", first); js.IsString(c.Argument(1)) {
			js.Put(options, "host", args[1])
		}
	}
	if len(args) > 0 && js.IsFunction(args[len(args)-1]) {
		callback = args[len(args)-1]
	}
	normalized := m.rt.NewArray(options, callback)
	js.Put(normalized, m.normalized, js.True)
	return normalized
}

func isPipeName(v js.Value) bool { return js.IsString(v) && !(v.ToFloat() >= 0) }

// Is reports whether v is exactly this string.
func Is(v js.Value, text string) bool { return js.IsString(v) && v.String() == text }

// Flag returns o[key] as a boolean. o may be nil.
func Flag(o *js.Object, key string) bool { return js.Get(o, key).ToBoolean() }

// ResetError returns an ECONNRESET that no system call gave, such as "socket hang up".
func ResetError(rt *runtime.Runtime, message string) *js.Object {
	return rt.PlainError("Error", "ECONNRESET", message)
}

// Duration requires a time in milliseconds that a timer can count, and warns if it must shorten it.
func Duration(rt *runtime.Runtime, v js.Value, name string) float64 {
	n := rt.CheckNumber(v, name)
	if !(n >= 0) || math.IsInf(n, 0) {
		panic(rt.OutOfRange(name, "a non-negative finite number", v))
	}
	if n > math.MaxInt32 {
		rt.Warn(v.String()+" does not fit into a 32-bit signed integer.\nTimer duration was truncated to 2147483647.", "TimeoutOverflowWarning", "")
	}
	return min(n, math.MaxInt32)
}

// Promised calls a method that takes a callback, and returns a promise of its outcome.
func Promised(rt *runtime.Runtime, o *js.Object, method string) *js.Object {
	return rt.Async(func(d *js.Deferred) {
		rt.Invoke(o, method, events.Of(rt).Listener(func(c js.Call) {
			if c.Argument(0).ToBoolean() {
				d.Reject(c.Argument(0))
			}
			d.Resolve(js.Undefined)
		}))
	})
}
