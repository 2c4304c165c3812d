// Package util is node:util and node:util/types. Formatting itself is in runtime/inspect.
package util

import (
	"maps"
	"slices"
	"syscall"

	"github.com/gonode/gonode/modules/process"
	"github.com/gonode/gonode/modules/util/deepequal"
	"github.com/gonode/gonode/modules/util/dotenv"
	"github.com/gonode/gonode/modules/util/myers"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// A module is one runtime's node:util.
type module struct {
	rt          *runtime.Runtime
	warnedCodes map[string]bool
	scripts     []string
}

// Exports returns the exports of node:util.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := &module{rt: rt, warnedCodes: map[string]bool{}}, rt.NewExports()
	exports.Lazy("_extend", func() js.Value {
		return m.deprecated(rt.NewFunction("_extend", 2, m.extend), js.Str("The `util._extend` API is deprecated. Please use Object.assign() instead."), "DEP0060")
	})
	exports.Method("callbackify", 1, m.callbackify)
	exports.Method("convertProcessSignalToExitCode", 1, m.signalToExitCode)
	exports.Value("debug", exports.Method("debuglog", 2, m.debuglog))
	exports.Method("deprecate", 3, m.deprecate)
	exports.Method("format", 0, func(c js.Call) js.Value { return m.format(inspect.Defaults(rt.JS()), c.Arguments) })
	exports.Method("styleText", 3, m.styleText)
	exports.Method("formatWithOptions", 1, func(c js.Call) js.Value {
		if !js.IsArray(c.Argument(0)) {
			rt.CheckObject(c.Argument(0), "inspectOptions")
		}
		return m.format(inspect.Defaults(rt.JS()).With(c.Argument(0)), js.Rest(c, 1))
	})
	exports.Method("getCallSites", 0, m.getCallSites)
	m.defineSystemErrors(exports)
	exports.Method("inherits", 2, m.inherits)
	exports.Lazy("inspect", m.inspectFunction)
	exports.Lazy("isArray", func() js.Value {
		return m.deprecated(rt.Intrinsic("Array.isArray"), js.Str("The `util.isArray` API is deprecated. Please use `Array.isArray()` instead."), "DEP0044")
	})
	exports.Method("isDeepStrictEqual", 3, func(c js.Call) js.Value {
		mode := deepequal.Strict
		if c.Argument(2).ToBoolean() {
			mode = deepequal.StrictNoClasses
		}
		return js.Bool(deepequal.Equal(rt, mode, c.Argument(0), c.Argument(1)))
	})
	js.Put(exports.Method("promisify", 1, m.promisify), "custom", rt.SymbolFor(promisifyKey))
	exports.Method("stripVTControlCharacters", 1, func(c js.Call) js.Value { return js.Str(termtext.Strip(rt.CheckString(c.Argument(0), "str"))) })
	exports.Method("toUSVString", 1, func(c js.Call) js.Value { return js.Str(js.ToString(c.Argument(0))) })
	exports.Method("transferableAbortSignal", 1, func(c js.Call) js.Value { return makePortable(rt, m.checkSignal(c.Argument(0))) })
	exports.Method("transferableAbortController", 0, func(js.Call) js.Value {
		controller := rt.Construct(js.Get(rt.Require("internal/event_target"), "AbortController"))
		makePortable(rt, js.AsObject(js.Get(controller, "signal")))
		return controller
	})
	exports.Method("aborted", 2, m.aborted)
	exports.Lazy("types", func() js.Value { return rt.Require("util/types") })
	exports.Method("parseEnv", 1, m.parseEnv)
	exports.Method("parseArgs", 0, m.parseArgs)
	for _, name := range []string{"TextDecoder", "TextEncoder"} {
		exports.Lazy(name, func() js.Value { return js.Get(rt.Require("internal/encoding"), name) })
	}
	exports.Lazy("MIMEType", func() js.Value { return mimeOf(rt).mimeType.Constructor })
	exports.Lazy("MIMEParams", func() js.Value { return mimeOf(rt).params.Constructor })
	exports.Method("diff", 2, m.diff)
	return exports.Object
}

func (m *module) format(options inspect.Options, args []js.Value) js.Value {
	if len(args) == 1 && js.IsString(args[0]) {
		return args[0]
	}
	return options.Format(m.rt.JS(), args)
}

func (m *module) inspectFunction() js.Value {
	rt, function := m.rt, inspect.Function(m.rt.JS())
	rt.On(function).With(0).Accessor("defaultOptions", func(js.Call) js.Value { return inspect.DefaultOptions(rt.JS()) }, func(c js.Call) js.Value {
		return rt.Call(rt.Intrinsic("Object.assign"), js.Undefined, inspect.DefaultOptions(rt.JS()), rt.CheckObject(c.Argument(0), "options"))
	})
	return function
}

func (m *module) extend(c js.Call) js.Value {
	if source := js.AsObject(c.Argument(1)); js.IsObject(c.Argument(1)) {
		for _, key := range slices.Backward(js.Keys(source, false)) {
			js.Set(c.Argument(0).ToObject(m.rt.VM), js.KeyOf(key), js.Get(source, js.KeyOf(key)))
		}
	}
	return c.Argument(0)
}

func (m *module) inherits(c js.Call) js.Value {
	for i, name := range []string{"ctor", "superCtor"} {
		if js.IsNullish(c.Argument(i)) {
			panic(m.rt.InvalidArgType(name, c.Argument(i), "Function"))
		}
	}
	class, parent := c.Argument(0).ToObject(m.rt.VM), c.Argument(1)
	parentProto := js.Get(js.AsObject(parent), "prototype")
	if parentProto == js.Undefined {
		panic(m.rt.InvalidArgType("superCtor.prototype", parentProto, "Object"))
	}
	js.Define(class, "super_", parent, js.Hidden)
	m.rt.Call(m.rt.Intrinsic("Object.setPrototypeOf"), js.Undefined, js.Get(class, "prototype"), parentProto)
	return js.Undefined
}

func (m *module) defineSystemErrors(exports bind.Props) {
	rt := m.rt
	exports.Method("getSystemErrorMap", 0, func(js.Call) js.Value {
		byNumber := rt.Construct(rt.Intrinsic("Map"))
		for _, known := range bind.KnownErrnos {
			rt.Invoke(byNumber, "set", js.Int(-int(known.Errno)), rt.NewArray(js.Str(known.Name), js.Str(known.Message)))
		}
		return byNumber
	})
	lookup := func(name string, word func(syscall.Errno) string) {
		exports.Method(name, 1, func(c js.Call) js.Value {
			number := rt.CheckNumber(c.Argument(0), "err")
			if number >= 0 || !bind.IsInteger(c.Argument(0)) || number < -js.MaxSafeInteger {
				panic(rt.OutOfRange("err", "a negative integer", c.Argument(0)))
			}
			return js.Str(word(syscall.Errno(-number)))
		})
	}
	lookup("getSystemErrorName", bind.ErrnoName)
	lookup("getSystemErrorMessage", bind.ErrnoMessage)
}

func (m *module) signalToExitCode(c js.Call) js.Value {
	var names []string
	for _, name := range js.Keys(js.AsObject(js.Get(js.AsObject(js.Get(m.rt.Require("os"), "constants")), "signals")), false) {
		names = append(names, name.String())
	}
	return js.Int(128 + int(process.SignalNumber(m.rt.CheckOneOf(c.Argument(0), "signalCode", names...))))
}

var callSiteShape = js.NewShape("functionName", "scriptId", "scriptName", "lineNumber", "columnNumber", "column")

func (m *module) getCallSites(c js.Call) js.Value {
	rt, count, given := m.rt, c.Argument(0), c.Argument(1)
	if given == js.Undefined && js.TypeOf(count) == "object" {
		count, given = js.Undefined, count
	}
	mapped := rt.BoolOption(rt.CheckOptions(given, "options"), "sourceMap", rt.Flags.Has("enable-source-maps"))
	frames := rt.Frames
	if mapped {
		frames = rt.MappedFrames
	}
	var sites []js.Value
	for _, f := range frames(rt.CheckInteger(js.Or(count, js.Int(10)), "frameCount", 1, 200)) {
		sites = append(sites, rt.Build(nil, callSiteShape, js.Str(f.Function), js.Str(m.scriptID(f.File)), js.Str(f.File), js.Int(f.Line), js.Int(f.Column), js.Int(f.Column)))
	}
	return rt.NewArray(sites...)
}

// scriptID numbers files in the order that they are first asked about.
func (m *module) scriptID(file string) string {
	if !slices.Contains(m.scripts, file) {
		m.scripts = append(m.scripts, file)
	}
	return js.Int(slices.Index(m.scripts, file) + 1).String()
}

func (m *module) parseEnv(c js.Call) js.Value {
	variables, result := dotenv.Parse(m.rt.CheckString(c.Argument(0), "content")), m.rt.NewObject()
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		js.Put(result, name, js.Str(variables[name]))
	}
	return result
}

func (m *module) diff(c js.Call) js.Value {
	if c.Argument(0).StrictEquals(c.Argument(1)) {
		return m.rt.NewArray()
	}
	items := func(v js.Value, name string) []js.Value {
		if js.IsArray(v) {
			m.rt.CheckStrings(v, name)
		} else {
			m.rt.CheckString(v, name)
		}
		return js.Elements(v.ToObject(m.rt.VM))
	}
	actual, expected := items(c.Argument(0), "actual"), items(c.Argument(1), "expected")
	var edits []js.Value
	for _, edit := range myers.Diff(len(actual), len(expected), func(i, j int) bool { return actual[i].StrictEquals(expected[j]) }) {
		if edit.Side == myers.Expected {
			edits = append(edits, m.rt.NewArray(js.Int(edit.Side), expected[edit.Expected]))
		} else {
			edits = append(edits, m.rt.NewArray(js.Int(edit.Side), actual[edit.Actual]))
		}
	}
	return m.rt.NewArray(edits...)
}

// SysExports returns the exports of node:sys, the old name of node:util.
func SysExports(rt *runtime.Runtime) js.Value {
	rt.Warn("sys is deprecated. Use util instead.", "DeprecationWarning", "DEP0025")
	return rt.Require("util")
}
