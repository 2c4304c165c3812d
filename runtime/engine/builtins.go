package engine

// This file lists the built-ins that are added to goja's, or that take their place.

import (
	"math"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/gonode/gonode/runtime/engine/numeric"
)

func (r *Realm) installBuiltins() {
	Delete(r.Global, "GoError")
	r.Lazy(r.Global, "JSON", Hidden, r.newJSON)
	r.Lazy(r.Global, "WeakRef", Hidden, r.weakRefClass)
	r.Lazy(r.Global, "FinalizationRegistry", Hidden, r.finalizationRegistryClass)
	r.Lazy(r.Global, "SharedArrayBuffer", Hidden, r.sharedArrayBufferClass)
	r.Lazy(r.Global, "Atomics", Hidden, r.newAtomics)
	r.mendArrays()
	r.mendStrings()
	override(r.Intrinsic("Number.prototype"), "toString", inRadix)
	r.mendBuffers()
	r.guardChains()
	r.localise("Number", "toLocaleString")
	r.localise("BigInt", "toLocaleString")
	Delete(r.Intrinsic("BigInt.prototype"), "length") // which would make a bigint look like a list
	Delete(r.Intrinsic("BigInt.prototype"), "name")
	r.localise("String", "localeCompare", "toLocaleLowerCase", "toLocaleUpperCase")
	r.mendGlobal("Date", r.mendDate)
	r.mendGlobal("Proxy", r.mendProxy)
	r.mendGlobal("Math", r.mendMath)
	r.mendGlobal("Promise", r.mendPromise)
	r.mendGlobal("Map", r.mendMap)
	r.mendGlobal("WeakMap", r.mendWeak)
	r.mendGlobal("WeakSet", r.mendWeak)
	r.mendFunctions(r.functionPrototype)
	r.mendObject(r.Intrinsic("Object"))
	r.guardCalls()
}

// mendGlobal has one of goja's globals mended when it is first used.
func (r *Realm) mendGlobal(key string, mend func(*Object)) {
	create := templatedOf(r.Global).tmpl.props[name(key)]
	r.Lazy(r.Global, key, Hidden, func() Value {
		o := AsObject(propertyOf(create(r.VM)).Value)
		r.intrinsics[key] = o
		mend(o)
		return o
	})
}

// override changes what one of goja's methods does. The function itself stays, with its name and length.
func override(o *Object, key string, call func(c Call, original Func) Value) {
	whenMade(o, key, func(function *Object) { overrideFunction(function, call) })
}

// whenMade has one of goja's methods mended. Most are made at first touch, and most never are.
func whenMade(o *Object, key string, mend func(function *Object)) {
	t := templatedOf(o)
	if t == nil || t.values[name(key)] != nil {
		mend(AsObject(Get(o, key)))
		return
	}
	creators := realmOf(o).ownTemplate(t).props
	create := creators[name(key)]
	creators[name(key)] = func(vm *goja.Runtime) Value {
		stored := create(vm)
		mend(AsObject(dataOf(stored)))
		return stored
	}
}

func overrideFunction(function *Object, call func(c Call, original Func) Value) {
	f := (*nativeFuncObject)(implOf(function).data)
	original := f.f
	f.f = func(c Call) Value { return call(c, original) }
}

// replace is override for a method that has no use for goja's.
func replace(o *Object, key string, call Func) {
	whenMade(o, key, func(function *Object) { SetCall(function, call) })
}

// localise passes methods on to the host, if it knows locales.
func (r *Realm) localise(class string, methods ...string) {
	for _, method := range methods {
		var local Func
		override(r.Intrinsic(class+".prototype"), method, func(c Call, original Func) Value {
			if local == nil && r.LocaleMethod != nil {
				local = r.LocaleMethod(class + "." + method)
			}
			if local == nil {
				return original(c)
			}
			return local(c)
		})
	}
}

func (r *Realm) mendMath(o *Object) {
	replace(o, "pow", func(c Call) Value {
		base := ToNumber(c.Argument(0))
		return Num(numeric.Pow(base, ToNumber(c.Argument(1))))
	})
	replace(o, "atan2", func(c Call) Value {
		y := ToNumber(c.Argument(0))
		return Num(numeric.Atan2(y, ToNumber(c.Argument(1))))
	})
	for key, f := range map[string]func(float64) float64{
		"log10": numeric.Log10, "log2": numeric.Log2, "log": numeric.Log, "exp": numeric.Exp, "cbrt": numeric.Cbrt,
		"sin": numeric.Sin, "cos": numeric.Cos, "tan": numeric.Tan, "asin": numeric.Asin, "acos": numeric.Acos, "atan": numeric.Atan,
		"sinh": numeric.Sinh, "cosh": numeric.Cosh,
	} {
		replace(o, key, func(c Call) Value { return Num(f(ToNumber(c.Argument(0)))) })
	}
}

// inRadix is Number.prototype.toString, with V8's digits for a fraction.
func inRadix(c Call, original Func) Value {
	if ifaceOf(c.This).tab != tabs.float || ifaceOf(c.Argument(0)).tab != tabs.integer {
		return original(c)
	}
	x, radix := c.This.ToFloat(), int(c.Argument(0).ToInteger())
	if radix < 2 || radix > 36 || radix == 10 || x == math.Trunc(x) || math.IsNaN(x) {
		return original(c)
	}
	digits, carry := numeric.Fraction(math.Abs(x), radix)
	text := strconv.FormatInt(int64(math.Abs(x))+int64(carry), radix)
	if x < 0 {
		text = "-" + text
	}
	return Str(strings.TrimSuffix(text+"."+string(digits), "."))
}

func (r *Realm) checkStringLength(length int) {
	if length > MaxStringLength {
		r.Throwf("RangeError", "Invalid string length")
	}
}

func (r *Realm) thisString(c Call, method string) String {
	if IsNullish(c.This) {
		r.Throwf("TypeError", "String.prototype.%s called on null or undefined", method)
	}
	return ToJSString(c.This)
}

func (r *Realm) mendStrings() {
	proto := r.Intrinsic("String.prototype")
	replace(proto, "concat", func(c Call) Value {
		joined := r.thisString(c, "concat")
		for _, part := range c.Arguments {
			joined = Concat(joined, ToJSString(part))
		}
		r.checkStringLength(joined.Length())
		return joined
	})
	override(proto, "split", r.split)
	override(proto, "repeat", func(c Call, repeat Func) Value {
		s := r.thisString(c, "repeat")
		count := ToInteger(c.Argument(0))
		if count < 0 || math.IsInf(count, 0) {
			r.Throwf("RangeError", "Invalid count value: %s", Describe(c.Argument(0)))
		}
		r.checkStringLength(int(min(count*float64(s.Length()), MaxSafeInteger)))
		return repeat(Call{This: s, Arguments: []Value{Num(count)}})
	})
	for _, method := range [...]string{"padStart", "padEnd"} {
		override(proto, method, func(c Call, pad Func) Value {
			s := r.thisString(c, method)
			length := ToLength(c.Argument(0))
			if filler, ok := c.Argument(1).(String); !ok || filler.Length() > 0 {
				r.checkStringLength(length)
			}
			return pad(Call{This: s, Arguments: []Value{Int(length), c.Argument(1)}})
		})
	}
}
