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
