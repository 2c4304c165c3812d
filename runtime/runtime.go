// Package runtime binds one JavaScript realm to one event loop.
//
// It owns what happens between callbacks (ticks, promise jobs, unhandled rejections), how a program
// ends, and what belongs to a process: the working directory, the environment and the standard
// streams. It knows no module: it is given a table of them.
package runtime

import (
	"io"
	goruntime "runtime"
	"sync/atomic"
	"time"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/loop/trace"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
	"github.com/gonode/gonode/runtime/loader"
	"github.com/gonode/gonode/runtime/loader/bundle"
	"github.com/gonode/gonode/runtime/loader/resolve"
	"github.com/gonode/gonode/threadpool"
)

// NodeVersion is the release of Node whose behaviour gonode matches, and Version is gonode's own.
const (
	NodeVersion = "24.16.0"
	Version     = "0.1.0"
)

// Options say what a runtime is made of. All but the last group must be set.
type Options struct {
	Builtins []Builtin
	Pool     *threadpool.Pool
	Env      *Env
	Dir      *Dir
	Stdin    io.Reader
	Stdout   io.Writer
	Stderr   io.Writer

	// ExecPath is process.execPath, and Args is the rest of process.argv.
	ExecPath string
	Args     []string
	Flags    Flags
	// OwnsProcess lets scripts change what the whole process shares, such as its signals, title,
	// umask and user. It is true only for the main thread of the command line.
	OwnsProcess bool
	// TimeOrigin is what performance.now counts from. Unless it is set, that is when the runtime is made.
	TimeOrigin time.Time
	// ThreadID is 0, except in a worker.
	ThreadID int
	// Bundle, if set, holds files that are loaded as if they were on the disk.
	Bundle *bundle.Bundle
	// Recording, if set, records the loop, and those of its workers.
	Recording *trace.Recording
	// KeepsDescriptors leaves open, when the runtime ends, what its script has opened with fs.open.
	KeepsDescriptors bool
	// Inherited, in a worker, holds the standard descriptors of the main thread, for its children.
	Inherited []int
	// OnFatal, if set, is given an uncaught error in place of the report on standard error.
	OnFatal func(thrown js.Value)
	// OnThreads, if set, is told when a worker starts (+1) and ends (-1), from any goroutine.
	OnThreads func(change int)
}

// Flags are the options of Node's command line that change how a runtime behaves.
type Flags struct {
	loader.Flags

	// ExecArgv is process.execArgv.
	ExecArgv []string
	// Require and Import name modules to load before the program, and Loaders modules of hooks.
	Require, Import, Loaders []string
	// UnhandledRejections is "throw", "strict", "warn", "warn-with-error-code" or "none". Empty
	// means "throw".
	UnhandledRejections string
	// Other holds every option by its name, for those that only one module reads.
	Other map[string][]string
}

// Has reports whether an option, such as "no-warnings", was given.
func (f *Flags) Has(name string) bool { return len(f.Other[name]) > 0 }

// Get returns the last value that an option was given, or "".
func (f *Flags) Get(name string) string {
	if all := f.Other[name]; len(all) > 0 {
		return all[len(all)-1]
	}
	return ""
}

// A Runtime runs one program, or one worker. The goroutine that calls Run owns it, and only
// Terminate and Loop.Post are safe from others.
type Runtime struct {
	*bind.Realm
	Options
	Loop *loop.Loop
	// Stdout and Stderr wrap the writers of the same names in Options.
	Stdout, Stderr Output
	// Tracer is nil unless the runtime is being recorded.
	Tracer *trace.Recorder
	// Hooks is nil unless a script follows its own resources.
	Hooks Hooks

	// ExitCode is process.exitCode: an integer, or undefined.
	ExitCode js.Value
	// Exiting is true once the exit event has begun.
	Exiting bool
	// ExposesGC gives each new global object the function gc.
	ExposesGC bool
	// CaptureUncaught, if set, is given uncaught errors in place of the uncaughtException event.
	CaptureUncaught *js.Object
	// ClaimUncaught, if set, is offered an uncaught error first, in the context where it was thrown.
	ClaimUncaught func(thrown js.Value) bool

	loader     *loader.Loader
	exports    map[string]js.Value
	depth      int // of calls to Callback
	ticks      ticks
	rejections rejections
	warned     []string
	cleanups   []func()
	halt       atomic.Pointer[halt]
}

// New returns a runtime that has not run anything.
func New(options Options) *Runtime {
	rt := &Runtime{
		Realm: bind.NewRealm(), Options: options, Loop: loop.New(options.Pool),
		ExitCode: js.Undefined, exports: map[string]js.Value{},
	}
	rt.Loop.SendsInBursts = rt.OwnsProcess
	if rt.TimeOrigin.IsZero() {
		rt.TimeOrigin = rt.Loop.Started()
	}
	rt.Stdout.open(rt, options.Stdout)
	rt.Stderr.open(rt, options.Stderr)
	rt.LoadBuffer = func() { rt.Builtin("buffer") }
	rt.Later = func(kind string, task func()) { rt.Loop.Post(func() { rt.Callback(kind, Cause{}, task) }) }
	rt.LocaleMethod = func(method string) js.Func { return js.Callable(js.Get(rt.Builtin("internal/intl"), method)) }
	rt.TrackRejections(rt.trackRejection)
	inspect.SetWorkingDirectory(rt.JS(), rt.Dir.Get)
	rt.defineGlobals()
	if rt.Recording != nil {
		rt.startTracing()
	}
	return rt
}

// Loader returns what loads the runtime's files.
func (rt *Runtime) Loader() *loader.Loader {
	if rt.loader == nil {
		rt.loader = loader.New(rt.Realm, loaderHost{rt}, rt.Bundle.Over(new(resolve.Disk)), rt.Flags.Flags)
	}
	return rt.loader
}

// loaderHost is what the loader needs of a runtime.
type loaderHost struct{ *Runtime }

func (h loaderHost) MainArgument() string {
	return js.ToString(js.Or(js.At(js.Get(h.Require("process"), "argv").ToObject(h.VM), 1), js.Str("")))
}

func (h loaderHost) Cwd() string               { return h.Dir.Get() }
func (h loaderHost) Getenv(name string) string { return h.Env.Get(name) }
func (h loaderHost) Executable() string        { return h.ExecPath }

// Use returns the runtime's one value of type T, normally a module's state, and calls load on it
// the first time. A load that leads back to itself gets the value as far as it has been filled in.
func Use[T any](rt *Runtime, load func(*T, *Runtime)) *T {
	value, fresh := js.Local[T](rt.Realm.Realm)
	if fresh {
		load(value, rt)
	}
	return value
}

// JS returns the engine's realm, for packages that know nothing of Node.
func (rt *Runtime) JS() *js.Realm { return rt.Realm.Realm }

// OfferGC adds gc to a global object, if the runtime exposes it.
func (rt *Runtime) OfferGC(global *js.Object) {
	if rt.ExposesGC {
		rt.On(global).Method("gc", 0, func(js.Call) js.Value {
			goruntime.GC()
			return js.Undefined
		})
	}
}

// harden takes away what the flags ask to be without.
func (rt *Runtime) harden() {
	rt.NoEval = rt.Flags.Has("disallow-code-generation-from-strings")
	if rt.Flags.Has("no-experimental-global-navigator") {
		js.Delete(rt.Global, "navigator")
		js.Delete(rt.Global, "Navigator")
	}
	switch rt.Flags.Get("disable-proto") {
	case "delete":
		js.Delete(rt.ObjectPrototype, "__proto__")
	case "throw":
		refuse := func(js.Call) js.Value {
			panic(rt.PlainError("Error", "ERR_PROTO_ACCESS", "The `Object.prototype.__proto__` accessor has been disabled"))
		}
		rt.On(rt.ObjectPrototype).With(js.Configurable).Accessor("__proto__", refuse, refuse)
	}
}

// Program returns, for Run, a function that loads what the flags ask to be loaded first, and then
// calls main.
func (rt *Runtime) Program(main func(*loader.Loader)) func() {
	return func() {
		rt.ExposesGC = rt.Flags.Has("expose-gc")
		rt.OfferGC(rt.Global)
		if limit := rt.Flags.Get("stack-trace-limit"); limit != "" {
			js.Set(rt.Intrinsic("Error"), "stackTraceLimit", js.Str(limit).ToNumber())
		}
		rt.harden()
		if _, forked := rt.Env.Lookup("NODE_CHANNEL_FD"); forked && rt.OwnsProcess {
			rt.Builtin("internal/fork")
		}
		l := rt.Loader()
		l.Preload(rt.Flags.Require, nil, func() {
			if len(rt.Flags.Loaders) > 0 {
				rt.Invoke(rt.Require("internal/hooks"), "registerLoaders")
			}
			l.Preload(nil, rt.Flags.Import, func() { main(l) })
		})
	}
}
