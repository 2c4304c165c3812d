// Package vm is node:vm. A context is another global scope in the same realm: it shares the
// built-ins, and is no security boundary.
package vm

import (
	"fmt"
	"os"
	"os/signal"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

type module struct {
	*runtime.Runtime
	script                        *js.Object // the class
	mainLoader, dontContextualise *js.Symbol
	unnamed                       int // modules so far that were given no identifier
}

// Exports returns the exports of node:vm.
func Exports(rt *runtime.Runtime) js.Value {
	m := &module{Runtime: rt, mainLoader: js.NewSymbol("vm_dynamic_import_main_context_default"), dontContextualise: js.NewSymbol("vm_context_no_contextify")}
	m.defineScript()
	exports := rt.NewExports()
	exports.Value("Script", m.script)
	exports.Method("createContext", 0, func(c js.Call) js.Value { return m.createContext(c.Argument(0), c.Argument(1)).handle })
	exports.Method("createScript", 2, func(c js.Call) js.Value { return rt.Construct(m.script, c.Argument(0), c.Argument(1)) })
	exports.Method("runInContext", 3, func(c js.Call) js.Value { return m.runOnce(c.Argument(0), m.contextOf(c.Argument(1)), c.Argument(2)) })
	exports.Method("runInNewContext", 3, func(c js.Call) js.Value {
		return m.runOnce(c.Argument(0), m.newContext(c.Argument(1), c.Argument(2)), c.Argument(2))
	})
	exports.Method("runInThisContext", 2, func(c js.Call) js.Value { return m.runOnce(c.Argument(0), nil, c.Argument(1)) })
	exports.Method("isContext", 1, func(c js.Call) js.Value { return js.Bool(m.findContext(c.Argument(0)) != nil) })
	exports.Method("compileFunction", 2, m.compileFunction)
	exports.Method("measureMemory", 0, m.measureMemory)
	constants := rt.Create(nil)
	js.Put(constants, "USE_MAIN_CONTEXT_DEFAULT_LOADER", m.mainLoader)
	js.Put(constants, "DONT_CONTEXTIFY", m.dontContextualise)
	exports.Value("constants", rt.Freeze(constants))
	if rt.Flags.Has("experimental-vm-modules") {
		m.defineModules(exports)
	}
	return exports.Object
}

func (m *module) runOnce(code js.Value, in *context, given js.Value) js.Value {
	options := m.optionsOf(given)
	s := m.newScript(code, options, js.Undefined)
	return m.run(s, in, m.limitsOf(options))
}

// optionsOf allows a file's name in place of the options.
func (m *module) optionsOf(v js.Value) *js.Object {
	if js.IsString(v) {
		options := m.NewObject()
		js.Put(options, "filename", v)
		return options
	}
	return m.CheckOptions(v, "options")
}

// limits say what stops a script.
type limits struct {
	timeout           int // milliseconds, or 0
	onSignal, display bool
}

func (m *module) limitsOf(options *js.Object) (l limits) {
	if timeout := js.Get(options, "timeout"); timeout != js.Undefined {
		l.timeout = m.CheckInteger(timeout, "options.timeout", 1, 1<<32-1)
	}
	l.display, l.onSignal = m.BoolOption(options, "displayErrors", true), m.BoolOption(options, "breakOnSigint", false)
	return l
}

func (m *module) run(s *script, in *context, l limits) (result js.Value) {
	compiled := m.compiled(s, in)
	m.runIn(in, l, func() {
		if ex := m.Try(func() { result = m.Realm.Run(compiled) }); ex != nil {
			if l.display {
				m.showSite(ex)
			}
			panic(ex)
		}
	})
	return result
}

func (m *module) runIn(in *context, l limits, body func()) {
	if inner := body; in != nil && in.ownJobs {
		body = func() { m.WithOwnJobs(inner) }
	}
	if l.timeout == 0 && !l.onSignal {
		body()
	} else {
		m.within(l, body)
	}
}

func (m *module) within(l limits, body func()) {
	var signalled atomic.Bool
	stopped := m.Stoppable(func(stop func()) {
		if l.timeout > 0 {
			defer time.AfterFunc(time.Duration(l.timeout)*time.Millisecond, stop).Stop()
		}
		if l.onSignal && m.OwnsProcess {
			signals := make(chan os.Signal, 1)
			signal.Notify(signals, os.Interrupt)
			defer close(signals)
			defer signal.Stop(signals)
			go func() {
				for range signals {
					signalled.Store(true)
					stop()
				}
			}()
		}
		body()
	})
	if stopped && signalled.Load() {
		panic(m.PlainError("Error", "ERR_SCRIPT_EXECUTION_INTERRUPTED", "Script execution was interrupted by `SIGINT`"))
	} else if stopped {
		panic(m.PlainError("Error", "ERR_SCRIPT_EXECUTION_TIMEOUT", fmt.Sprintf("Script execution timed out after %dms", l.timeout)))
	}
}

// showSite puts the line that an error came from at the top of its stack.
func (m *module) showSite(ex *js.Exception) {
	err := js.AsObject(ex.Value())
	if js.BrandOf(err) != js.BrandError {
		return
	}
	_ = m.Try(func() {
		stack, ok := js.Get(err, "stack").(js.String)
		if excerpt := m.Excerpt(err, ex); ok && excerpt != "" {
			js.Set(js.Attach(err, js.SiteShown(true)), "stack", js.Concat(js.Str(excerpt+"\n"), stack))
		}
	})
}

var estimateShape = js.NewShape("jsMemoryEstimate", "jsMemoryRange")

// measureMemory gives the size of Go's heap, which cannot be divided among contexts.
func (m *module) measureMemory(c js.Call) js.Value {
	options := m.CheckOptions(c.Argument(0), "options")
	m.CheckOneOf(js.Or(js.Get(options, "execution"), js.Str("default")), "options.execution", "default", "eager")
	if m.CheckOneOf(js.Or(js.Get(options, "mode"), js.Str("summary")), "options.mode", "summary", "detailed") == "detailed" {
		return m.Rejected(m.Unsupported("vm.measureMemory in detail"))
	}
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	size, result := js.Int(sample[0].Value.Uint64()), m.NewObject()
	js.Put(result, "total", m.Record(estimateShape, size, m.NewArray(size, size)))
	return m.Resolved(result)
}
