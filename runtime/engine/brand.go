package engine

import (
	"maps"
	"sync/atomic"

	"github.com/dop251/goja"
)

// A Brand is what an object really is, whatever its prototype says.
type Brand uint8

// The brands. BrandNone is that of a primitive, and BrandObject that of any object not listed.
const (
	BrandNone Brand = iota
	BrandObject
	BrandArguments
	BrandArray
	BrandArrayBuffer
	BrandAsyncFunction
	BrandBoxed // a Boolean, Number, String, Symbol or BigInt object
	BrandClass
	BrandDataView
	BrandDate
	BrandError
	BrandFunction
	BrandGenerator
	BrandGeneratorFunction
	BrandMap
	BrandMapIterator
	BrandPromise
	BrandProxy
	BrandRegExp
	BrandSet
	BrandSetIterator
	BrandTypedArray
	BrandWeakMap
	BrandWeakSet
)

// BrandOf returns v's brand. It runs no JavaScript.
func BrandOf(v Value) Brand {
	o := AsObject(v)
	if o == nil {
		return BrandNone
	}
	i := implOf(o)
	if i.tab = i.tab.gojas(); i.tab == tabs.array {
		return BrandArray
	} else if i.tab == &tables.arguments.itab {
		return BrandArguments
	} else if i.tab == tabs.object {
		switch (*baseObject)(i.data).class {
		case "Arguments":
			return BrandArguments
		case "RegExp":
			return BrandRegExp
		}
		return BrandObject
	}
	brands := knownBrands.Load()
	if brands != nil {
		if brand, known := (*brands)[i.tab]; known {
			return brand
		}
	}
	brand, more := brandNamed(implName(i)), map[*itab]Brand{}
	if brand == BrandObject && IsFunction(o) {
		brand = BrandFunction
	}
	if brands != nil {
		maps.Copy(more, *brands)
	}
	more[i.tab] = brand
	knownBrands.Store(&more)
	return brand
}

// knownBrands remembers the brand of each of goja's types, since reflection is slow. A map is never
// changed once it is stored.
var knownBrands atomic.Pointer[map[*itab]Brand]

func brandNamed(typeName string) Brand {
	switch typeName[len("*goja."):] {
	case "argumentsObject":
		return BrandArguments
	case "arrayObject", "sparseArrayObject", "templatedArrayObject":
		return BrandArray
	case "arrayBufferObject":
		return BrandArrayBuffer
	case "asyncFuncObject", "asyncArrowFuncObject", "asyncMethodFuncObject":
		return BrandAsyncFunction
	case "primitiveValueObject", "stringObject":
		return BrandBoxed
	case "classFuncObject":
		return BrandClass
	case "dataViewObject":
		return BrandDataView
	case "dateObject":
		return BrandDate
	case "errorObject":
		return BrandError
	case "generatorObject":
		return BrandGenerator
	case "generatorFuncObject", "generatorMethodFuncObject":
		return BrandGeneratorFunction
	case "mapObject":
		return BrandMap
	case "mapIterObject":
		return BrandMapIterator
	case "Promise":
		return BrandPromise
	case "proxyObject":
		return BrandProxy
	case "setObject":
		return BrandSet
	case "setIterObject":
		return BrandSetIterator
	case "typedArrayObject":
		return BrandTypedArray
	case "weakMapObject":
		return BrandWeakMap
	case "weakSetObject":
		return BrandWeakSet
	}
	return BrandObject
}

// IsArray returns Array.isArray(v).
func IsArray(v Value) bool {
	for BrandOf(v) == BrandProxy {
		v, _ = ProxyParts(AsObject(v))
	}
	return BrandOf(v) == BrandArray
}

// ProxyParts returns the target and handler of a proxy, both nil if it is revoked.
func ProxyParts(proxy *Object) (target, handler *Object) {
	p := proxy.Export().(goja.Proxy)
	if in := State[*interposer](proxy); in != nil && p.Target() != nil {
		return p.Target(), in.handler
	}
	return p.Target(), p.Handler()
}

// Unbox returns the primitive inside an object of BrandBoxed.
func Unbox(o *Object) Value {
	if i := implOf(o); implName(i) == "*goja.stringObject" {
		return *(*String)(pastBase(i))
	}
	return (*primitiveValueObject)(implOf(o).data).pValue
}
