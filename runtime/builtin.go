package runtime

import (
	"slices"
	"strings"
	"unicode"

	js "github.com/gonode/gonode/runtime/engine"
)

// A Builtin is a module written in Go. Nothing of it runs until a script touches it.
type Builtin struct {
	// Name is what require takes. One that begins with "node:" can be required only so, and one
	// that begins with "internal/" only from Go.
	Name string
	// Load returns the module's exports. It is called once for each runtime.
	Load func(*Runtime) js.Value
	// Globals names those exports that are also globals.
	Globals []string
	// Global, if set, is a global that is the exports object itself, such as console.
	Global string
}

// Builtin returns a module's exports, by the name in its table entry, or nil if the runtime does not
// have it. This is how a module reaches one that it may not import.
func (rt *Runtime) Builtin(name string) *js.Object {
	if exports, ok := rt.exports[name]; ok {
		return js.AsObject(exports)
	}
	at := slices.IndexFunc(rt.Builtins, func(b Builtin) bool { return b.Name == name })
	if at < 0 {
		return nil
	}
	exports := rt.Builtins[at].Load(rt)
	rt.exports[name] = exports
	return js.AsObject(exports)
}

// Require is Builtin that throws if the runtime does not have the module.
func (rt *Runtime) Require(name string) *js.Object {
	exports := rt.Builtin(name)
	if exports == nil {
		panic(rt.Error("ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: %s", name))
	}
	return exports
}

// Loaded is Builtin that returns nil for a module that nothing has touched yet.
func (rt *Runtime) Loaded(name string) *js.Object { return js.AsObject(rt.exports[name]) }

// BuiltinNames lists the modules that scripts can require.
func (rt *Runtime) BuiltinNames() []string {
	names := make([]string, 0, len(rt.Builtins))
	for _, b := range rt.Builtins {
		if !strings.HasPrefix(b.Name, "internal/") {
			names = append(names, b.Name)
		}
	}
	slices.Sort(names)
	return names
}

func (rt *Runtime) defineGlobals() {
	js.Put(rt.Global, "global", rt.Global)
	js.Define(rt.Global, js.SymToStringTag, js.Str("global"), js.Configurable)
	rt.Lazy(rt.Global, "queueMicrotask", js.Plain, func() js.Value { return rt.NewFunction("queueMicrotask", 1, rt.queueMicrotask) })
	for i := range rt.Builtins {
		b := &rt.Builtins[i]
		if b.Global != "" {
			rt.Lazy(rt.Global, b.Global, js.Hidden, func() js.Value { return rt.Builtin(b.Name) })
		}
		for _, name := range b.Globals {
			// As on the web, classes are hidden and functions are not.
			attributes := js.Plain
			if unicode.IsUpper(rune(name[0])) {
				attributes = js.Hidden
			}
			rt.Lazy(rt.Global, name, attributes, func() js.Value { return js.Get(rt.Builtin(b.Name), name) })
		}
	}
}

// Part returns the loader of a module that holds some of the exports of another.
func Part(whole string, names ...string) func(*Runtime) js.Value {
	return func(rt *Runtime) js.Value {
		exports := rt.NewExports()
		for _, name := range names {
			exports.Lazy(name, func() js.Value { return js.Get(rt.Require(whole), name) })
		}
		return exports.Object
	}
}
