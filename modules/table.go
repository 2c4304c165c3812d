// Package modules is the table of gonode's built-in modules and of the globals that they provide.
package modules

import (
	"slices"

	"github.com/gonode/gonode/modules/assert"
	"github.com/gonode/gonode/modules/child"
	"github.com/gonode/gonode/modules/cluster"
	"github.com/gonode/gonode/modules/constants"
	"github.com/gonode/gonode/modules/core"
	"github.com/gonode/gonode/modules/crypto"
	"github.com/gonode/gonode/modules/dgram"
	"github.com/gonode/gonode/modules/dns"
	"github.com/gonode/gonode/modules/domain"
	"github.com/gonode/gonode/modules/fetch"
	"github.com/gonode/gonode/modules/fs"
	"github.com/gonode/gonode/modules/http"
	"github.com/gonode/gonode/modules/http2"
	"github.com/gonode/gonode/modules/https"
	"github.com/gonode/gonode/modules/intl"
	"github.com/gonode/gonode/modules/module"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/os"
	"github.com/gonode/gonode/modules/punycode"
	"github.com/gonode/gonode/modules/readline"
	"github.com/gonode/gonode/modules/repl"
	"github.com/gonode/gonode/modules/test"
	"github.com/gonode/gonode/modules/test/reporters"
	"github.com/gonode/gonode/modules/tls"
	"github.com/gonode/gonode/modules/tty"
	"github.com/gonode/gonode/modules/v8"
	"github.com/gonode/gonode/modules/vm"
	"github.com/gonode/gonode/modules/wasm"
	"github.com/gonode/gonode/modules/websocket"
	"github.com/gonode/gonode/modules/webstream"
	"github.com/gonode/gonode/modules/worker"
	"github.com/gonode/gonode/modules/zlib"
	"github.com/gonode/gonode/runtime"
)

// All returns every built-in module.
func All() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "_http_agent", Load: http.Part("http", "Agent", "globalAgent")},
		{Name: "_http_client", Load: http.Part("http", "ClientRequest")},
		{Name: "_http_common", Load: http.CommonExports},
		{Name: "_http_incoming", Load: http.Part("http", "IncomingMessage")},
		{Name: "_http_outgoing", Load: http.Part("http", "OutgoingMessage", "validateHeaderName", "validateHeaderValue")},
		{Name: "_http_server", Load: http.Part("http", "STATUS_CODES", "Server", "ServerResponse", "_connectionListener")},
		{Name: "_stream_duplex", Load: stream.Class("Duplex")},
		{Name: "_stream_passthrough", Load: stream.Class("PassThrough")},
		{Name: "_stream_readable", Load: stream.Class("Readable")},
		{Name: "_stream_transform", Load: stream.Class("Transform")},
		{Name: "_stream_writable", Load: stream.Class("Writable")},
		{Name: "_tls_common", Load: http.Part("tls", "SecureContext", "createSecureContext")},
		{Name: "_tls_wrap", Load: http.Part("tls", "TLSSocket", "Server", "createServer", "connect")},
		{Name: "assert", Load: assert.Exports},
		{Name: "assert/strict", Load: assert.StrictExports},
		{Name: "async_hooks", Load: async.Exports},
		{Name: "buffer", Load: buffer.Exports, Globals: []string{"Blob", "Buffer", "File", "atob", "btoa"}},
		{Name: "child_process", Load: child.Exports},
		{Name: "cluster", Load: cluster.Exports},
		{Name: "console", Load: console.Exports, Global: "console"},
		{Name: "constants", Load: constants.Exports},
		{Name: "crypto", Load: crypto.Exports},
		{Name: "dgram", Load: dgram.Exports},
		{Name: "diagnostics_channel", Load: diagnostics.Exports},
		{Name: "dns", Load: dns.Exports},
		{Name: "dns/promises", Load: dns.PromiseExports},
		{Name: "domain", Load: domain.Exports},
		{Name: "events", Load: events.Exports},
		{Name: "fs", Load: fs.Exports},
		{Name: "fs/promises", Load: fs.PromiseExports},
		{Name: "http", Load: http.Exports},
		{Name: "http2", Load: http2.Exports},
		{Name: "https", Load: https.Exports},
		{Name: "internal/async_emitter", Load: async.EmitterExports},
		{Name: "internal/clone", Load: clone.Exports, Globals: []string{"structuredClone"}},
		{Name: "internal/encoding", Load: encoding.Exports, Globals: []string{"TextDecoder", "TextEncoder"}},
		{Name: "internal/event_target", Load: events.WebExports, Globals: []string{"AbortController", "AbortSignal", "CustomEvent", "DOMException", "Event", "EventTarget"}},
		{Name: "internal/intl", Load: intl.Exports, Globals: []string{"Intl"}},
		{Name: "internal/messaging", Load: worker.WebExports, Globals: []string{"BroadcastChannel", "MessageChannel", "MessageEvent", "MessagePort"}},
		{Name: "internal/navigator", Load: os.NavigatorExports, Globals: []string{"Navigator", "navigator"}},
		{Name: "internal/wasm", Load: wasm.Exports, Global: "WebAssembly"},
		{Name: "internal/web_adapters", Load: webstream.AdapterExports},
		{Name: "internal/websocket", Load: websocket.Exports, Globals: []string{"CloseEvent", "WebSocket"}},
		{Name: "node:test", Load: test.Exports},
		{Name: "node:test/reporters", Load: reporters.Exports},
		{Name: "os", Load: os.Exports},
		{Name: "module", Load: module.Exports},
		{Name: "internal/fetch", Load: fetch.Exports, Globals: []string{"fetch", "FormData", "Headers", "Request", "Response"}},
		{Name: "internal/fork", Load: child.ForkExports},
		{Name: "internal/stdio", Load: stdio.Exports},
		{Name: "internal/webcrypto", Load: crypto.WebExports, Globals: []string{"crypto", "Crypto", "CryptoKey", "SubtleCrypto"}},
		{Name: "net", Load: net.Exports},
		{Name: "path", Load: path.Exports},
		{Name: "path/posix", Load: path.Exports},
		{Name: "path/win32", Load: path.Win32Exports},
		{Name: "perf_hooks", Load: perf.Exports, Globals: []string{"performance", "Performance", "PerformanceEntry", "PerformanceMark", "PerformanceMeasure", "PerformanceObserver", "PerformanceObserverEntryList", "PerformanceResourceTiming"}},
		{Name: "process", Load: process.Exports, Global: "process"},
		{Name: "punycode", Load: punycode.Exports},
		{Name: "querystring", Load: querystring.Exports},
		{Name: "readline", Load: readline.Exports},
		{Name: "readline/promises", Load: readline.PromiseExports},
		{Name: "repl", Load: repl.Exports},
		{Name: "stream", Load: stream.Exports},
		{Name: "stream/consumers", Load: stream.ConsumerExports},
		{Name: "stream/promises", Load: stream.PromiseExports},
		{Name: "stream/web", Load: webstream.Exports, Globals: webstream.Globals()},
		{Name: "string_decoder", Load: stringdecoder.Exports},
		{Name: "sys", Load: util.SysExports},
		{Name: "timers", Load: timers.Exports, Globals: []string{"clearImmediate", "setImmediate", "clearInterval", "clearTimeout", "setInterval", "setTimeout"}},
		{Name: "timers/promises", Load: timers.PromiseExports},
		{Name: "tls", Load: tls.Exports},
		{Name: "tty", Load: tty.Exports},
		{Name: "url", Load: url.Exports, Globals: []string{"URL", "URLPattern", "URLSearchParams"}},
		{Name: "util", Load: util.Exports},
		{Name: "util/types", Load: util.TypesExports},
		{Name: "v8", Load: v8.Exports},
		{Name: "vm", Load: vm.Exports},
		{Name: "worker_threads", Load: worker.Exports},
		{Name: "zlib", Load: zlib.Exports},
	}
	return slices.Concat(
		core.Builtins(),
		assert.Builtins(),
		child.Builtins(),
		cluster.Builtins(),
		constants.Builtins(),
		crypto.Builtins(),
		dgram.Builtins(),
		dns.Builtins(),
		domain.Builtins(),
		fetch.Builtins(),
		fs.Builtins(),
		http.Builtins(),
		http2.Builtins(),
		https.Builtins(),
		intl.Builtins(),
		module.Builtins(),
		net.Builtins(),
		os.Builtins(),
		punycode.Builtins(),
		readline.Builtins(),
		repl.Builtins(),
		reporters.Builtins(),
		test.Builtins(),
		tls.Builtins(),
		tty.Builtins(),
		v8.Builtins(),
		vm.Builtins(),
		wasm.Builtins(),
		websocket.Builtins(),
		webstream.Builtins(),
		worker.Builtins(),
		zlib.Builtins(),
	)
}
