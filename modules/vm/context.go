package vm

// A context's global object is a proxy. It looks in the script's own object first, and then in a
// hidden one that has the built-ins. What is written goes to both, as in V8, which also keeps the
// rules that a proxy has to obey.

import (
	"slices"

	js "github.com/gonode/gonode/runtime/engine"
)

type context struct {
	*module
	world   *js.World
	handle  *js.Object // what createContext returns
	global  *js.Object
	ownJobs bool
}

func (c *context) worldOrNil() *js.World {
	if c == nil {
		return nil
	}
	return c.world
}

func (m *module) findContext(v js.Value) *context {
	if !js.IsObject(v) {
		panic(m.InvalidArgType("object", v, "Object"))
	}
	return js.State[*context](v)
}

func (m *module) contextOf(v js.Value) *context {
	if m.findContext(v) == nil {
		panic(m.InvalidArgType("contextifiedObject", v, "vm.Context"))
	}
	return m.findContext(v)
}

// newContext takes the options of runInNewContext.
func (m *module) newContext(object, given js.Value) *context {
	return m.contextWith(object, m.optionsOf(given), "contextName", "contextOrigin", "contextCodeGeneration")
}

func (m *module) createContext(object, options js.Value) *context {
	return m.contextWith(object, m.CheckOptions(options, "options"), "name", "origin", "codeGeneration")
}

func (m *module) contextWith(object js.Value, options *js.Object, name, origin, codeGeneration string) *context {
	if object = js.Or(object, m.NewObject()); object != m.dontContextualise && m.findContext(object) != nil {
		return m.findContext(object)
	}
	for _, key := range []string{name, origin} {
		m.CheckString(js.Or(js.Get(options, key), js.Str("")), "options."+key)
	}
	allowed := m.CheckOptions(js.Get(options, codeGeneration), "options."+codeGeneration)
	allows := func(key string) bool {
		return m.CheckBool(js.Or(js.Get(allowed, key), js.True), "options."+codeGeneration+"."+key)
	}
	c, inner := &context{module: m, handle: js.AsObject(object)}, m.NewGlobalObject()
	if mode := js.Get(options, "microtaskMode"); mode != js.Undefined {
		c.ownJobs = m.CheckOneOf(mode, "options.microtaskMode", "afterEvaluate") != ""
	}
	if c.global = inner; c.handle == nil {
		c.handle = inner
	} else {
		c.global = m.Construct(m.Intrinsic("Proxy"), inner, c.traps(inner))
	}
	js.Define(inner, "globalThis", c.global, js.Hidden)
	m.OfferGC(inner)
	m.Lazy(inner, "console", js.Hidden, m.silentConsole)
	if allows("wasm") {
		m.Lazy(inner, "WebAssembly", js.Hidden, func() js.Value { return js.Get(m.Global, "WebAssembly") })
	}
	m.Lazy(inner, "Intl", js.Hidden, func() js.Value { return js.Get(m.Global, "Intl") })
	c.world = m.NewWorld(c.global)
	c.world.NoEval = !allows("strings")
	js.Attach(c.handle, c)
	return c
}

// silentConsole is V8's own console, which speaks only to an inspector.
func (m *module) silentConsole() js.Value {
	console := m.On(m.NewObject())
	for _, method := range []string{"debug", "error", "info", "log", "warn", "dir", "table", "trace", "group", "groupEnd", "assert", "count", "time", "timeEnd"} {
		console.Method(method, 0, func(js.Call) js.Value { return js.Undefined })
	}
	return console.Object
}

func (c *context) traps(inner *js.Object) *js.Object {
	traps, outer := c.On(c.Create(nil)), c.handle
	reflect := func(method string, args ...js.Value) js.Value {
		return c.Call(c.Intrinsic("Reflect."+method), js.Undefined, args...)
	}
	trap := func(method string, f func(key, operand js.Value) js.Value) {
		traps.Value(method, c.NewFunction("", 0, func(call js.Call) js.Value {
			defer c.world.Outside()()
			return f(call.Argument(1), call.Argument(2))
		}))
	}
	// fixed reports whether the hidden object has the last word on a property.
	fixed := func(key js.Value) bool {
		p, ok := js.Own(inner, js.KeyOf(key))
		return ok && p.Attributes&(js.Writable|js.Configurable) == 0
	}
	trap("has", func(key, _ js.Value) js.Value {
		return js.Bool(js.Has(inner, js.KeyOf(key)) || js.Has(outer, js.KeyOf(key)))
	})
	trap("get", func(key, _ js.Value) js.Value {
		k := js.KeyOf(key)
		if fixed(key) {
			return js.Get(inner, k)
		}
		if v := js.Get(outer, k); v == outer {
			return c.global
		} else if v != js.Undefined || js.Has(outer, k) {
			return v
		}
		return reflect("get", inner, key, c.global)
	})
	trap("set", func(key, v js.Value) js.Value {
		if p, ok := js.Own(inner, js.KeyOf(key)); ok && p.Value != nil && reflect("set", inner, key, v) == js.False {
			return js.False
		}
		return reflect("set", outer, key, v)
	})
	trap("defineProperty", func(key, descriptor js.Value) js.Value {
		if d := js.AsObject(descriptor); js.Get(d, "configurable") == js.False && js.Get(d, "writable") == js.True && !fixed(key) {
			// A var or a function is being declared, and its value is assigned next.
			return reflect("defineProperty", inner, key, descriptor)
		}
		if p, hidden := js.Own(inner, js.KeyOf(key)); hidden && p.Attributes&js.Configurable == 0 {
			c.Call(c.Intrinsic("Object.defineProperty"), js.Undefined, inner, key, descriptor)
			return reflect("defineProperty", outer, key, descriptor)
		}
		c.Call(c.Intrinsic("Object.defineProperty"), js.Undefined, outer, key, descriptor)
		return reflect("defineProperty", inner, key, reflect("getOwnPropertyDescriptor", outer, key))
	})
	trap("getOwnPropertyDescriptor", func(key, _ js.Value) js.Value {
		own := reflect("getOwnPropertyDescriptor", outer, key)
		if p, hidden := js.Own(inner, js.KeyOf(key)); own == js.Undefined || fixed(key) {
			return reflect("getOwnPropertyDescriptor", inner, key)
		} else if hidden && p.Attributes&js.Configurable == 0 {
			reflect("set", inner, key, js.Get(js.AsObject(own), "value"))
			return reflect("getOwnPropertyDescriptor", inner, key)
		} else if js.Get(js.AsObject(own), "configurable") == js.False {
			reflect("defineProperty", inner, key, own)
		}
		return own
	})
	trap("deleteProperty", func(key, _ js.Value) js.Value {
		return js.Bool(js.Delete(outer, js.KeyOf(key)) && js.Delete(inner, js.KeyOf(key)))
	})
	trap("ownKeys", func(_, _ js.Value) js.Value {
		keys := slices.DeleteFunc(js.Elements(js.AsObject(reflect("ownKeys", inner))), func(key js.Value) bool { return js.HasOwn(outer, js.KeyOf(key)) })
		return c.NewArray(append(keys, js.Elements(js.AsObject(reflect("ownKeys", outer)))...)...)
	})
	return traps.Object
}
