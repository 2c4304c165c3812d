// Package child is node:child_process. A child's pipes and its exit are events of the loop's poller,
// and the synchronous forms run the same machinery on a loop of their own.
package child

import (
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A module is one runtime's node:child_process.
type module struct {
	rt            *runtime.Runtime
	events        *events.Module
	class         *bind.Class
	warnedOfShell bool
}

func moduleOf(rt *runtime.Runtime) *module { return runtime.Use(rt, (*module).load) }

func (m *module) load(rt *runtime.Runtime) {
	m.rt, m.events = rt, events.Of(rt)
	// Node's children inherit its raised limit on descriptors. Go's get the old one back, unless it is set again.
	if limit := new(syscall.Rlimit); rt.OwnsProcess && syscall.Getrlimit(syscall.RLIMIT_NOFILE, limit) == nil {
		_ = syscall.Setrlimit(syscall.RLIMIT_NOFILE, limit) // they can do without
	}
	// A child that held what this process inherited would keep its other end waiting. libuv looks as far.
	for fd := 3; rt.OwnsProcess; fd++ {
		if _, err := unix.FcntlInt(uintptr(fd), unix.F_SETFD, unix.FD_CLOEXEC); err != nil && fd > 15 {
			break
		}
	}
}

// Exports returns the exports of node:child_process.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := moduleOf(rt), rt.NewExports()
	m.defineProcess()
	exports.Value("ChildProcess", m.class.Constructor)
	m.offerPromise(exports.Method("exec", 3, func(c js.Call) js.Value {
		options, callback := c.Argument(1), c.Argument(2)
		if js.IsFunction(options) {
			options, callback = js.Undefined, options
		}
		return rt.Invoke(exports.Object, "execFile", js.Str(m.checkText(c.Argument(0), "command")), m.withShell(options), callback)
	}))
	m.offerPromise(exports.Method("execFile", 4, m.execFile))
	exports.Method("execFileSync", 3, func(c js.Call) js.Value {
		args, options, _ := m.execArguments(c)
		return m.execSync(c.Argument(0), args, options)
	})
	exports.Method("execSync", 2, func(c js.Call) js.Value {
		return m.execSync(js.Str(m.checkText(c.Argument(0), "command")), rt.NewArray(), m.withShell(c.Argument(1)))
	})
	exports.Method("fork", 1, m.fork)
	exports.Method("spawn", 3, func(c js.Call) js.Value { return m.spawn(m.normalize(c.Argument(0), c.Argument(1), c.Argument(2))) })
	exports.Method("spawnSync", 3, func(c js.Call) js.Value { return m.spawnSync(m.normalize(c.Argument(0), c.Argument(1), c.Argument(2))) })
	return exports.Object
}

var outputShape = js.NewShape("stdout", "stderr")

// offerPromise gives exec or execFile its form for util.promisify.
func (m *module) offerPromise(f *js.Object) {
	rt := m.rt
	js.Define(f, rt.SymbolFor("nodejs.util.promisify.custom"), rt.NewFunction(js.Get(f, "name").String(), 0, func(c js.Call) js.Value {
		d := rt.NewPromise()
		js.Put(d.Promise, "child", rt.Call(f, js.Undefined, append(js.Rest(c, 0), m.events.Listener(func(c js.Call) {
			output := rt.Record(outputShape, c.Argument(1), c.Argument(2))
			if err := js.AsObject(c.Argument(0)); err != nil {
				d.Reject(m.assign(err, output))
			}
			d.Resolve(output)
		}))...))
		return d.Promise
	}), 0)
}

func (m *module) fork(c js.Call) js.Value {
	rt, script, args, given := m.rt, m.rt.CheckPath(c.Argument(0), "modulePath"), c.Argument(1), c.Argument(2)
	if js.IsObject(args) && !js.IsArray(args) {
		args, given = js.Null, args
	}
	var rest []js.Value
	if !js.IsNullish(args) {
		rest = rt.CheckArray(args, "args")
	}
	if !js.IsNullish(given) {
		rt.CheckObject(given, "options")
	}
	options, process := m.copyOf(given), rt.Require("process")
	js.Put(options, "shell", js.False)
	program := js.Get(options, "execPath")
	if m.checkNoNull(program, "options.execPath"); !program.ToBoolean() {
		program = js.Get(process, "execPath")
	}
	flags := m.forkFlags(js.Get(options, "execArgv"), process)

	stdio := js.Get(options, "stdio")
	switch {
	case js.IsArray(stdio) && !slices.ContainsFunc(js.Elements(js.AsObject(stdio)), js.Str("ipc").SameAs):
		panic(rt.Error("ERR_CHILD_PROCESS_IPC_REQUIRED", "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio"))
	case !js.IsArray(stdio):
		if !js.IsString(stdio) {
			if stdio = js.Str("inherit"); js.Get(options, "silent").ToBoolean() {
				stdio = js.Str("pipe")
			}
		}
		js.Put(options, "stdio", rt.NewArray(append(m.stdioList(stdio), js.Str("ipc"))...))
	}
	return m.spawn(m.normalize(program, rt.NewArray(slices.Concat(flags, []js.Value{js.Str(script)}, rest)...), options))
}

// forkFlags returns the flags to start a fork with. It inherits this program's, but for a script given with -e.
func (m *module) forkFlags(given js.Value, process *js.Object) []js.Value {
	if given.ToBoolean() && given != js.Get(process, "execArgv") {
		return m.checkNoNulls(m.rt.CheckArray(given, "options.execArgv"), "options.execArgv")
	}
	flags := m.rt.CheckArray(js.Get(process, "execArgv"), "options.execArgv")
	at := slices.IndexFunc(flags, func(flag js.Value) bool {
		return slices.Contains([]string{"-e", "--eval", "-p", "--print", "-pe"}, flag.String())
	})
	if at >= 0 && at+1 < len(flags) && flags[at+1].String() == m.rt.Flags.Get("eval") {
		return slices.Delete(flags, at, at+2)
	}
	return flags
}
