// Package process is node:process, the process global.
package process

import (
	"cmp"
	"os"
	goruntime "runtime"
	"slices"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's process object. Its Props add to that object.
type Module struct {
	bind.Props
	rt     *runtime.Runtime
	events *events.Module
}

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

// Exports returns the process object.
func Exports(rt *runtime.Runtime) js.Value { return Of(rt).Object }

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.events = rt, events.Of(rt)
	class := rt.NewClass(bind.ClassSpec{Name: "process", Style: bind.FunctionStyle, Extends: m.events.Class.Constructor,
		Init: func(*js.Object, js.Call) {}}) // test runners call it on their copies of process
	m.Props = rt.On(rt.NewLazyObject(class.Prototype))
	js.Define(m.Object, js.SymToStringTag, js.Str("process"), js.Writable)
	m.events.Init(m.Object)

	m.defineIdentity()
	m.defineExit()
	m.defineUsage()
	m.defineSignals()
	m.defineWarnings()
	m.defineEnvironment()
	m.defineCredentials()
	m.ownerOnly("execve", 3, m.execve)
	m.LazyMethod("openStdin", 0, func(js.Call) js.Value { return rt.Invoke(js.AsObject(js.Get(m.Object, "stdin")), "resume") })
	for _, name := range []string{"stdout", "stdin", "stderr"} {
		m.Getter(name, func(js.Call) js.Value { return js.Get(rt.Require("internal/stdio"), name) })
	}
	m.Method("nextTick", 1, func(c js.Call) js.Value {
		rt.NextTickCall(rt.CheckFunction(c.Argument(0), "callback"), js.Rest(c, 1)...)
		return js.Undefined
	})
	m.LazyMethod("getBuiltinModule", 1, func(c js.Call) js.Value {
		return js.Or(rt.Loader().GetBuiltin(rt.CheckString(c.Argument(0), "id")), js.Undefined)
	})
	m.defineResources()
	m.Lazy("finalization", m.newFinalization)
	m.Lazy("report", m.newReporter)
	for _, name := range []string{"ref", "unref"} {
		m.LazyMethod(name, 1, func(c js.Call) js.Value {
			o := js.AsObject(c.Argument(0))
			if method := js.Or(js.Get(o, rt.SymbolFor("nodejs."+name)), js.Get(o, name)); js.IsFunction(method) {
				rt.Call(method, o)
			}
			return js.Undefined
		})
	}
	m.LazyMethod("binding", 1, m.binding)
	m.LazyMethod("dlopen", 1, func(js.Call) js.Value { panic(rt.Unsupported("process.dlopen")) })
	m.Lazy("mainModule", func() js.Value { return js.Or(rt.Loader().Main, js.Undefined) })
}

// ownerOnly is LazyMethod for what changes the whole process, which a worker or an embedded runtime
// must not do.
func (m *Module) ownerOnly(name string, length int, f js.Func) {
	m.Lazy(name, func() js.Value {
		if m.rt.OwnsProcess {
			return m.rt.NewFunction(name, length, f)
		}
		refusal := m.rt.NewFunction(name, length, func(js.Call) js.Value { panic(m.notOwner("process." + name + "()")) })
		js.Put(refusal, "disabled", js.True)
		return refusal
	})
}

func (m *Module) notOwner(operation string) *js.Object {
	if m.rt.ThreadID == 0 {
		return m.rt.Error("ERR_ACCESS_DENIED", "%s is not allowed in an embedded runtime", operation)
	}
	return m.rt.TypeError("ERR_WORKER_UNSUPPORTED_OPERATION", "%s is not supported in workers", operation)
}

// record returns an object with these properties.
func (m *Module) record(fields ...field) *js.Object {
	o := m.rt.NewObject()
	for _, f := range fields {
		js.Put(o, f.name, f.value)
	}
	return o
}

type field struct {
	name  string
	value js.Value
}

// Arch returns process.arch.
func Arch() string {
	if goruntime.GOARCH == "amd64" {
		return "x64"
	}
	return goruntime.GOARCH
}

func (m *Module) defineIdentity() {
	rt, fixed := m.rt, m.With(js.Enumerable|js.Configurable)
	title := cmp.Or(rt.Flags.Get("title"), os.Args[0])
	m.Accessor("title", func(js.Call) js.Value { return js.Str(title) }, func(c js.Call) js.Value {
		if title = js.ToString(c.Argument(0)); rt.OwnsProcess {
			_ = os.WriteFile("/proc/self/comm", []byte(title), 0) // for top and pgrep, on the systems that have it
		}
		return js.Undefined
	})
	fixed.Value("version", js.Str("v"+runtime.NodeVersion))
	fixed.Lazy("versions", func() js.Value {
		// Programs read these to learn what is supported, so they are those of the Node that gonode matches.
		return m.record(field{"node", js.Str(runtime.NodeVersion)}, field{"gonode", js.Str(runtime.Version)},
			field{"go", js.Str(goruntime.Version()[2:])}, field{"modules", js.Str("137")}, field{"openssl", js.Str("3.5.0")},
			field{"uv", js.Str("1.52.0")}, field{"v8", js.Str("13.6.233.17-node.0")}, field{"zlib", js.Str("1.3.1")})
	})
	fixed.Value("arch", js.Str(Arch()))
	fixed.Value("platform", js.Str(goruntime.GOOS))
	fixed.Lazy("release", func() js.Value { return m.record(field{"name", js.Str("node")}, field{"lts", js.Str("Krypton")}) })
	fixed.Lazy("pid", func() js.Value { return js.Int(os.Getpid()) })
	m.Getter("ppid", func(js.Call) js.Value { return js.Int(os.Getppid()) })
	m.Lazy("argv", func() js.Value { return rt.NewStrings(slices.Concat([]string{rt.ExecPath}, rt.Args)) })
	m.Lazy("execArgv", func() js.Value { return rt.NewStrings(rt.Flags.ExecArgv) })
	fixed.Lazy("argv0", func() js.Value { return js.Str(os.Args[0]) })
	m.Value("execPath", js.Str(rt.ExecPath))
	m.Value("debugPort", js.Int(9229))
	m.Lazy("allowedNodeEnvironmentFlags", m.allowedFlags)
	m.Getter("sourceMapsEnabled", func(js.Call) js.Value { return js.Bool(rt.Loader().FollowsSourceMaps()) })
	m.LazyMethod("setSourceMapsEnabled", 1, func(c js.Call) js.Value {
		rt.Loader().FollowSourceMaps(rt.CheckBool(c.Argument(0), "enabled"))
		return js.Undefined
	})
	fixed.Lazy("config", func() js.Value {
		variables := m.record(field{"host_arch", js.Str(Arch())}, field{"target_arch", js.Str(Arch())}, field{"asan", js.Int(0)},
			field{"node_shared", js.False}, field{"node_use_openssl", js.True}, field{"v8_enable_inspector", js.Int(0)},
			field{"v8_enable_i18n_support", js.Int(1)}, field{"node_use_amaro", js.True}, field{"node_module_version", js.Int(137)})
		defaults := m.record(field{"default_configuration", js.Str("Release")})
		return rt.Freeze(m.record(field{"target_defaults", rt.Freeze(defaults)}, field{"variables", rt.Freeze(variables)}))
	})
	fixed.Lazy("features", func() js.Value {
		var typescript js.Value = js.Str("transform")
		if rt.Flags.NoTypeScript {
			typescript = js.False
		}
		return m.record(field{"inspector", js.False}, field{"debug", js.False}, field{"uv", js.True}, field{"ipv6", js.True},
			field{"tls_alpn", js.True}, field{"tls_sni", js.True}, field{"tls_ocsp", js.True}, field{"tls", js.True},
			field{"openssl_is_boringssl", js.False}, field{"cached_builtins", js.True}, field{"require_module", js.Bool(!rt.Flags.NoRequireModule)},
			field{"typescript", typescript})
	})
}
