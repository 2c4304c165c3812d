package util

import (
	"strings"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// TypesExports returns the exports of node:util/types.
func TypesExports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	define := func(name string, test func(js.Value) bool) {
		exports.Lazy("is"+name, func() js.Value {
			return rt.NewFunction("is"+name, 1, func(c js.Call) js.Value { return js.Bool(test(c.Argument(0))) })
		})
	}
	for _, kind := range []struct {
		name  string
		brand js.Brand
	}{
		{"AnyArrayBuffer", js.BrandArrayBuffer}, {"ArgumentsObject", js.BrandArguments}, {"BoxedPrimitive", js.BrandBoxed},
		{"DataView", js.BrandDataView}, {"Date", js.BrandDate}, {"GeneratorFunction", js.BrandGeneratorFunction},
		{"GeneratorObject", js.BrandGenerator}, {"Map", js.BrandMap}, {"MapIterator", js.BrandMapIterator},
		{"NativeError", js.BrandError}, {"Promise", js.BrandPromise}, {"RegExp", js.BrandRegExp}, {"Set", js.BrandSet},
		{"SetIterator", js.BrandSetIterator}, {"TypedArray", js.BrandTypedArray}, {"WeakMap", js.BrandWeakMap}, {"WeakSet", js.BrandWeakSet},
	} {
		define(kind.name, func(v js.Value) bool { return js.BrandOf(v) == kind.brand })
	}
	for name := range strings.FieldsSeq("BigInt Boolean Number String Symbol") {
		define(name+"Object", func(v js.Value) bool {
			return js.BrandOf(v) == js.BrandBoxed && js.TypeOf(js.Unbox(js.AsObject(v))) == strings.ToLower(name)
		})
	}
	for element := range strings.FieldsSeq("Uint8 Uint8Clamped Uint16 Uint32 Int8 Int16 Int32 Float16 Float32 Float64 BigInt64 BigUint64") {
		name := element + "Array"
		define(name, func(v js.Value) bool { return js.TypedArrayName(v) == name })
	}
	define("ArrayBuffer", func(v js.Value) bool { return js.BrandOf(v) == js.BrandArrayBuffer && !isShared(v) })
	define("SharedArrayBuffer", isShared)
	define("ArrayBufferView", js.IsView)
	define("AsyncFunction", func(v js.Value) bool { return js.BrandOf(v) == js.BrandAsyncFunction || js.IsAsyncGeneratorFunction(v) })
	define("External", func(js.Value) bool { return false }) // only a native addon can make one
	define("ModuleNamespaceObject", js.IsNamespace)
	define("Proxy", func(v js.Value) bool { return js.BrandOf(v) == js.BrandProxy && !js.IsNamespace(v) })
	// A key's getters throw for any other object.
	for _, class := range []string{"KeyObject", "CryptoKey"} {
		define(class, func(v js.Value) bool {
			key := js.AsObject(v)
			return js.BrandOf(v) == js.BrandObject && js.Get(key, js.SymToStringTag).StrictEquals(js.Str(class)) &&
				!js.HasOwn(key, "type") && js.Has(key, "type") && rt.Try(func() { js.Get(key, "type") }) == nil
		})
	}
	return exports.Object
}

func isShared(v js.Value) bool { return js.SharedOf(v) != nil }
