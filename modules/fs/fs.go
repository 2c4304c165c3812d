// Package fs is node:fs and node:fs/promises.
//
// An operation is written once, as a function that checks its arguments and returns the blocking
// work as a task. Its synchronous, callback, promise and FileHandle forms differ only in how they
// run that task (see task.go). The work itself is in the packages disk, glob and notify.
package fs

import (
	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/fs/notify"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A module is one runtime's node:fs.
type module struct {
	rt                      *runtime.Runtime
	exports                 bind.Props
	stats, bigStats, statfs *bind.Class
	dirent, dir, handle     *bind.Class
	watcher, statWatcher    *bind.Class
	direntType              *js.Symbol
	hub                     notify.Hub
	pollers                 map[string]*poller
	open                    ledger
	lastStats               lastStats
	idle                    *foreground // for the next synchronous call
}

// An operation has up to four forms. length counts its parameters, without the callback.
type operation struct {
	name   string
	length int
	plan   func(*args) task
	// method is its name on a FileHandle. One that has it is not in fs/promises, unless it takes paths too.
	method string
	// fields name the count and the buffer that a read or a write gives.
	fields []string
}

func operations() []operation {
	return []operation{
		{name: "access", length: 2, plan: access},
		{name: "appendFile", length: 3, plan: appendFile, method: "appendFile"},
		{name: "chmod", length: 2, plan: chmod},
		{name: "chown", length: 3, plan: chown},
		{name: "close", length: 1, plan: closeFile},
		{name: "copyFile", length: 3, plan: copyFile},
		{name: "cp", length: 3, plan: cp},
		{name: "fchmod", length: 2, plan: fchmod, method: "chmod"},
		{name: "fchown", length: 3, plan: fchown, method: "chown"},
		{name: "fdatasync", length: 1, plan: fdatasync, method: "datasync"},
		{name: "fstat", length: 2, plan: fstat, method: "stat"},
		{name: "fsync", length: 1, plan: fsync, method: "sync"},
		{name: "ftruncate", length: 2, plan: ftruncate, method: "truncate"},
		{name: "futimes", length: 3, plan: futimes, method: "utimes"},
		{name: "glob", length: 2, plan: globAll},
		{name: "lchown", length: 3, plan: lchown},
		{name: "link", length: 2, plan: link},
		{name: "lstat", length: 2, plan: lstat},
		{name: "lutimes", length: 3, plan: lutimes},
		{name: "mkdir", length: 2, plan: mkdir},
		{name: "mkdtemp", length: 2, plan: mkdtemp},
		{name: "open", length: 3, plan: open},
		{name: "opendir", length: 2, plan: opendir},
		{name: "read", length: 5, plan: read, method: "read", fields: []string{"bytesRead", "buffer"}},
		{name: "readdir", length: 2, plan: readdir},
		{name: "readFile", length: 2, plan: readFile, method: "readFile"},
		{name: "readlink", length: 2, plan: readlink},
		{name: "readv", length: 3, plan: readv, method: "readv", fields: []string{"bytesRead", "buffers"}},
		{name: "realpath", length: 2, plan: realpath},
		{name: "rename", length: 2, plan: rename},
		{name: "rm", length: 2, plan: rm},
		{name: "rmdir", length: 2, plan: rmdir},
		{name: "stat", length: 2, plan: stat},
		{name: "statfs", length: 2, plan: statfs},
		{name: "symlink", length: 3, plan: symlink},
		{name: "truncate", length: 2, plan: truncate},
		{name: "unlink", length: 1, plan: unlink},
		{name: "utimes", length: 3, plan: utimes},
		{name: "write", length: 5, plan: write, method: "write", fields: []string{"bytesWritten", "buffer"}},
		{name: "writeFile", length: 3, plan: writeFile, method: "writeFile"},
		{name: "writev", length: 3, plan: writev, method: "writev", fields: []string{"bytesWritten", "buffers"}},
	}
}

func moduleOf(rt *runtime.Runtime) *module { return runtime.Use(rt, (*module).load) }

// Exports returns the exports of node:fs.
func Exports(rt *runtime.Runtime) js.Value { return moduleOf(rt).exports.Object }

func (m *module) load(rt *runtime.Runtime) {
	m.rt, m.exports, m.hub.Loop = rt, rt.NewExports(), rt.Loop
	m.pollers, m.open = map[string]*poller{}, newLedger(rt)
	exports := m.exports
	for _, op := range operations() {
		exports.Lazy(op.name, func() js.Value { return m.function(op, callbackForm) })
		exports.Lazy(op.name+"Sync", func() js.Value { return m.function(op, syncForm) })
	}
	js.Define(exports.Method("exists", 2, m.exists), m.promisifyKey(), rt.NewFunction("exists", 1, func(c js.Call) js.Value {
		return rt.Async(func(d *js.Deferred) {
			rt.Invoke(exports.Object, "exists", c.Argument(0), m.listener(func(c js.Call) { d.Resolve(c.Argument(0)) }))
		})
	}), 0)
	exports.Method("existsSync", 1, m.existsSync)
	exports.Value("lchmod", js.Undefined)
	exports.Value("lchmodSync", js.Undefined)
	exports.Lazy("mkdtempDisposableSync", func() js.Value {
		return m.function(operation{name: "mkdtempDisposable", length: 2, plan: mkdtempDisposable}, syncForm)
	})
	exports.Method("openAsBlob", 1, m.openAsBlob)
	exports.Method("watch", 3, m.watch)
	exports.Method("watchFile", 3, m.watchFile)
	exports.Method("unwatchFile", 2, m.unwatchFile)
	exports.Method("_toUnixTimestamp", 1, func(c js.Call) js.Value { return js.Num(m.args(c, syncForm).seconds(0, "time")) })
	exports.Lazy("Dir", func() js.Value { return m.dirClass().Constructor })
	exports.Lazy("Dirent", func() js.Value { return m.direntClass().Constructor })
	exports.Lazy("Stats", func() js.Value { return m.statsClass(false).Constructor })
	exports.Lazy("Utf8Stream", m.logStreamClass)
	m.exportStreams()
	for name, value := range map[string]int{"F_OK": unix.F_OK, "R_OK": unix.R_OK, "W_OK": unix.W_OK, "X_OK": unix.X_OK} {
		exports.With(0).Getter(name, func(js.Call) js.Value {
			m.rt.WarnOnce("fs."+name+" is deprecated, use fs.constants."+name+" instead", "DeprecationWarning", "DEP0176")
			return js.Int(value)
		})
	}
	exports.With(js.Enumerable).Lazy("constants", m.newConstants)
	exports.With(js.Enumerable|js.Configurable).Getter("promises", func(js.Call) js.Value { return rt.Require("fs/promises") })
}

// PromiseExports returns the exports of node:fs/promises.
func PromiseExports(rt *runtime.Runtime) js.Value {
	m, exports := moduleOf(rt), rt.NewExports()
	for _, op := range append(operations(), operation{name: "mkdtempDisposable", length: 2, plan: mkdtempDisposable}) {
		if op.name != "close" && op.name != "glob" && (op.method == "" || op.takesPaths()) {
			exports.Lazy(op.name, func() js.Value { return m.function(op, promiseForm) })
		}
	}
	exports.Method("glob", 2, m.globEach)
	exports.Method("lchmod", 2, func(js.Call) js.Value { return rt.Rejected(m.notImplemented("lchmod()")) })
	exports.Method("watch", 1, m.watchEach)
	exports.Value("constants", js.Get(m.exports.Object, "constants"))
	return exports.Object
}

func (op operation) takesPaths() bool {
	return op.name == "readFile" || op.name == "writeFile" || op.name == "appendFile"
}

func (m *module) promisifyKey() *js.Symbol { return m.rt.SymbolFor("nodejs.util.promisify.custom") }

func (m *module) listener(f func(js.Call)) *js.Object {
	return m.rt.NewFunction("", 0, func(c js.Call) js.Value {
		f(c)
		return js.Undefined
	})
}
