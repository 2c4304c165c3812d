// Package core is the modules that nearly every script expects, and that other modules rely on. None
// lets a script open a file, a socket or a process.
package core

import (
	"slices"

	"github.com/gonode/gonode/modules/async"
	"github.com/gonode/gonode/modules/buffer"
	"github.com/gonode/gonode/modules/clone"
	"github.com/gonode/gonode/modules/console"
	"github.com/gonode/gonode/modules/diagnostics"
	"github.com/gonode/gonode/modules/encoding"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/path"
	"github.com/gonode/gonode/modules/perf"
	"github.com/gonode/gonode/modules/process"
	"github.com/gonode/gonode/modules/querystring"
	"github.com/gonode/gonode/modules/stdio"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/modules/stringdecoder"
	"github.com/gonode/gonode/modules/timers"
	"github.com/gonode/gonode/modules/url"
	"github.com/gonode/gonode/modules/util"
	"github.com/gonode/gonode/runtime"
)

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return slices.Concat(
		async.Builtins(),
		buffer.Builtins(),
		clone.Builtins(),
		console.Builtins(),
		diagnostics.Builtins(),
		encoding.Builtins(),
		events.Builtins(),
		path.Builtins(),
		perf.Builtins(),
		process.Builtins(),
		querystring.Builtins(),
		stdio.Builtins(),
		stream.Builtins(),
		stringdecoder.Builtins(),
		timers.Builtins(),
		url.Builtins(),
		util.Builtins(),
	)
}
