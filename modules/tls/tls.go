// Package tls is node:tls. A TLSSocket is a net.Socket with a layer between it and its connection,
// and that layer runs crypto/tls over memory (see the channel package), on the loop's goroutine.
package tls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/tls/channel"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's node:tls.
type Module struct {
	Socket, Server *bind.Class

	rt           *runtime.Runtime
	events       *events.Module
	net          *net.Module
	exports      *js.Object
	contextClass *bind.Class
	roots        roots
	handleClass  *bind.Class
	// queries describe a connection, for a socket and for its handle.
	queries map[string]func(*socket, js.Call) js.Value
	// wrapHandle is the method _wrapHandle as it was defined.
	wrapHandle        js.Value
	connectOptionsKey *js.Symbol
	// handshakes are those under way, each of which holds a coroutine.
	handshakes map[*layer]bool
	// plain and sealed are lent to one layer at a time, to decrypt and to encrypt into.
	plain, sealed                 []byte
	vector                        [1][]byte
	warnedInsecure, warnedAboutIP bool
}

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

// Exports returns the exports of node:tls.
func Exports(rt *runtime.Runtime) js.Value { return Of(rt).exports }

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.events, m.net = rt, events.Of(rt), net.Of(rt)
	exports := rt.NewExports()
	m.exports = exports.Object
	m.defineContext()
	m.defineSocket()
	m.defineServer()

	var names []string
	for _, suite := range channel.Suites() {
		names = append(names, suite.Name)
	}
	exports.Value("CLIENT_RENEG_LIMIT", js.Int(3))
	exports.Value("CLIENT_RENEG_WINDOW", js.Int(600))
	exports.Value("DEFAULT_CIPHERS", js.Str(cmp.Or(rt.Flags.Get("tls-cipher-list"), strings.Join(names, ":"))))
	exports.Value("DEFAULT_ECDH_CURVE", js.Str("auto"))
	exports.Value("DEFAULT_MIN_VERSION", m.flaggedVersion("tls-min-v", "1.2", "1.0", "1.1", "1.2", "1.3"))
	exports.Value("DEFAULT_MAX_VERSION", m.flaggedVersion("tls-max-v", "1.3", "1.3", "1.2"))
	exports.Method("getCiphers", 0, func(js.Call) js.Value {
		return rt.NewStrings(slices.Sorted(strings.SplitSeq(strings.ToLower(strings.Join(names, ":")), ":")))
	})
	m.defineRoots(exports)
	exports.Method("convertALPNProtocols", 2, func(c js.Call) js.Value {
		if list := c.Argument(0); js.IsArray(list) || js.IsView(list) {
			js.Set(c.Argument(1).ToObject(rt.VM), "ALPNProtocols", rt.NewBuffer(m.encodeProtocols(list)))
		}
		return js.Undefined
	})
	exports.Method("checkServerIdentity", 2, m.checkServerIdentity)
	exports.Method("createSecureContext", 1, func(c js.Call) js.Value { return m.newContext(js.AsObject(c.Argument(0))) })
	exports.Value("SecureContext", m.contextClass.Constructor)
	exports.Value("TLSSocket", m.Socket.Constructor)
	exports.Value("Server", m.Server.Constructor)
	exports.Method("createServer", 2, func(c js.Call) js.Value { return rt.Construct(m.Server.Constructor, c.Argument(0), c.Argument(1)) })
	exports.Method("connect", 0, m.connect)
}

// flaggedVersion returns the first of some versions that the command line names.
func (m *Module) flaggedVersion(prefix, fallback string, versions ...string) js.Value {
	if at := slices.IndexFunc(versions, func(v string) bool { return m.rt.Flags.Has(prefix + v) }); at >= 0 {
		fallback = versions[at]
	}
	return js.Str("TLSv" + strings.TrimSuffix(fallback, ".0"))
}

// encodeProtocols returns a list of protocols as the wire has it: each name after its length.
func (m *Module) encodeProtocols(list js.Value) (wire []byte) {
	if data, ok := js.Bytes(list); ok || !js.IsArray(list) {
		return slices.Clone(data)
	}
	for i, v := range js.Elements(js.AsObject(list)) {
		name := js.ToString(v)
		if len(name) > 255 {
			panic(m.rt.RangeError("ERR_OUT_OF_RANGE", "The byte length of the protocol at index %d exceeds the maximum length. It must be <= 255. Received %d", i, len(name)))
		}
		wire = append(append(wire, byte(len(name))), name...)
	}
	return wire
}

func (m *Module) protocols(list js.Value) (names []string) {
	for wire := m.encodeProtocols(list); len(wire) > 0 && int(wire[0]) < len(wire); wire = wire[1+int(wire[0]):] {
		names = append(names, string(wire[1:1+int(wire[0])]))
	}
	return names
}

// libraryError returns an error in OpenSSL's words, by which programs tell failures apart.
func (m *Module) libraryError(prefix, library, reason, detail string) *js.Object {
	number := map[string]string{ // of the errors that people meet most, and search for
		"no start line": "0480006C:", "key values mismatch": "05800074:", "wrong version number": "0A00010B:", "http request": "0A00009C:",
		"unsupported protocol": "0A000102:", "no shared cipher": "0A0000C1:", "ssl/tls alert handshake failure": "0A000410:",
	}[reason]
	err := m.rt.NewError("Error", strings.TrimSuffix("error:"+number+library+"::"+reason+":"+detail, ":"))
	js.Put(err, "library", js.Str(library))
	js.Put(err, "reason", js.Str(reason))
	js.Put(err, "code", js.Str(prefix+strings.ToUpper(strings.ReplaceAll(reason, " ", "_"))))
	return err
}

func (m *Module) protocolError(reason, detail string) *js.Object {
	return m.libraryError("ERR_SSL_", "SSL routines", reason, detail)
}
