package util

import (
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

const promisifyKey = "nodejs.util.promisify.custom"

// copyProperties gives a wrapper all the own properties of the function that it wraps.
func copyProperties(wrapper, original *js.Object) {
	for _, name := range append(js.Keys(original, true), js.SymbolKeys(original, true)...) {
		if property, ok := js.Own(original, js.KeyOf(name)); ok {
			js.DefineProperty(wrapper, js.KeyOf(name), property)
		}
	}
}

func (m *module) promisify(c js.Call) js.Value {
	rt, key := m.rt, m.rt.SymbolFor(promisifyKey)
	original := rt.CheckFunction(c.Argument(0), "original")
	if custom := js.Get(original, key); custom.ToBoolean() {
		js.Define(rt.CheckFunction(custom, "util.promisify.custom"), key, custom, js.Configurable)
		return custom
	}
	names := js.State[bind.ResultNames](original)
	wrapper := rt.NewFunction("fn", 0, func(c js.Call) js.Value {
		return rt.Async(func(result *js.Deferred) {
			callback := rt.NewFunction("", 1, func(c js.Call) js.Value {
				switch {
				case c.Argument(0).ToBoolean():
					result.Reject(c.Argument(0))
				case names != nil && len(c.Arguments) > 2:
					named := rt.NewObject()
					for i, name := range names {
						js.Put(named, name, c.Argument(i+1))
					}
					result.Resolve(named)
				default:
					result.Resolve(c.Argument(1))
				}
				return js.Undefined
			})
			if js.BrandOf(rt.Call(original, c.This, append(js.Rest(c, 0), callback)...)) == js.BrandPromise {
				rt.Warn("Calling promisify on a function that returns a Promise is likely a mistake.", "DeprecationWarning", "DEP0174")
			}
		})
	})
	js.SetPrototype(wrapper, original.Prototype())
	js.Define(wrapper, key, wrapper, js.Configurable)
	copyProperties(wrapper, original)
	return wrapper
}

func (m *module) callbackify(c js.Call) js.Value {
	rt := m.rt
	original := rt.CheckFunction(c.Argument(0), "original")
	wrapper := rt.NewFunction("callbackified", 0, func(c js.Call) js.Value {
		last := max(len(c.Arguments)-1, 0)
		callback, this := rt.CheckFunction(c.Argument(last), "last argument"), c.This
		fulfilled := rt.NewFunction("", 1, func(c js.Call) js.Value {
			value := c.Argument(0)
			rt.NextTick(func() { rt.Call(callback, this, js.Null, value) })
			return js.Undefined
		})
		rejected := rt.NewFunction("", 1, func(c js.Call) js.Value {
			reason := c.Argument(0)
			if !reason.ToBoolean() { // which the callback would take for success
				err := rt.Error("ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value")
				js.Put(err, "reason", reason)
				reason = err
			}
			rt.NextTick(func() { rt.Call(callback, this, reason) })
			return js.Undefined
		})
		rt.Invoke(rt.Call(original, this, c.Arguments[:last]...).ToObject(rt.VM), "then", fulfilled, rejected)
		return js.Undefined
	})
	copyProperties(wrapper, original)
	if length, _ := js.Own(wrapper, "length"); length.Value != nil && js.IsNumber(length.Value) && length.Attributes&js.Configurable != 0 {
		js.Define(wrapper, "length", js.Num(length.Value.ToFloat()+1), length.Attributes)
	}
	if name, _ := js.Own(wrapper, "name"); name.Value != nil && js.IsString(name.Value) && name.Attributes&js.Configurable != 0 {
		js.Define(wrapper, "name", js.Str(js.ToString(name.Value)+"Callbackified"), name.Attributes)
	}
	return wrapper
}

func (m *module) deprecate(c js.Call) js.Value {
	code := m.rt.CheckString(js.Or(c.Argument(2), js.Str("")), "code")
	original := m.rt.CheckFunction(c.Argument(0), "fn")
	wrapper := m.deprecated(original, c.Argument(1), code)
	if js.Or(js.Get(js.AsObject(c.Argument(3)), "modifyPrototype"), js.True).ToBoolean() {
		js.SetPrototype(wrapper, original)
		if proto := js.Get(original, "prototype"); proto.ToBoolean() {
			js.Set(wrapper, "prototype", proto)
		}
	}
	return wrapper
}

// deprecated wraps a function so that its first call warns, unless another with the same code has.
func (m *module) deprecated(original *js.Object, message js.Value, code string) *js.Object {
	rt, warned := m.rt, false
	warn := func() {
		if warned || js.Get(rt.Require("process"), "noDeprecation").ToBoolean() {
			return
		}
		if warned = true; code == "" || !m.warnedCodes[code] {
			m.warnedCodes[code] = true
			rt.Warn(js.ToString(message), "DeprecationWarning", code)
		}
	}
	wrapper := rt.NewConstructor("deprecated", js.ToLength(js.Get(original, "length")), func(c js.Call) js.Value {
		warn()
		return rt.Call(original, c.This, c.Arguments...)
	}, func(args []js.Value, newTarget *js.Object) *js.Object {
		warn()
		return rt.ConstructAs(original, newTarget, args...)
	})
	js.Define(wrapper, "prototype", rt.NewObject(), js.Writable)
	return wrapper
}
