package engine

// This file has the standard's small abstract operations, for built-ins written in Go.

import (
	"math"
	"strings"
)

// MaxStringLength is the most code units that a string can have, as in V8.
const MaxStringLength = 1<<29 - 24

// Concat returns a + b, without copying either if it is long.
func Concat(a, b String) String {
	if a.Length() == 0 {
		return b
	} else if b.Length() == 0 {
		return a
	}
	return a.Concat(b)
}

// ToPrimitive converts an object as the operators do. hint is "number", "string" or "default".
func ToPrimitive(v Value, hint string) Value {
	o := AsObject(v)
	if o == nil {
		return v
	}
	if convert := Get(o, SymToPrimitive); !IsNullish(convert) {
		if call := Callable(convert); call != nil {
			v = Or(call(Call{This: o, Arguments: []Value{Str(hint)}}), Undefined)
		}
	} else {
		order := [...]string{"valueOf", "toString"}
		if hint == "string" {
			order[0], order[1] = order[1], order[0]
		}
		for _, method := range order {
			if AsObject(v) == nil {
				break
			}
			if call := Callable(Get(o, method)); call != nil {
				v = Or(call(Call{This: o}), Undefined)
			}
		}
	}
	if AsObject(v) != nil {
		panic(runtimeOf(o).NewTypeError("Cannot convert object to primitive value"))
	}
	return v
}

func toNumeric(v Value) Value {
	if v = ToPrimitive(v, "number"); IsBigInt(v) {
		return v
	}
	return v.ToNumber()
}

// ToInteger converts to a whole number or an infinity. NaN gives 0.
func ToInteger(v Value) float64 {
	if f := math.Trunc(ToNumber(v)); f == f && f != 0 {
		return f
	}
	return 0
}

// ToLength converts to an integer from 0 to MaxSafeInteger.
func ToLength(v Value) int {
	if i := ifaceOf(v); i.tab == tabs.integer {
		return int(min(max(*(*int64)(i.data), 0), MaxSafeInteger))
	}
	return int(min(max(ToInteger(v), 0), MaxSafeInteger))
}

// RelativeIndex converts a position as slice does: a negative one counts from the end.
func RelativeIndex(v Value, length int) int {
	at := ToInteger(v)
	if at < 0 {
		at += float64(length)
	}
	return int(min(max(at, 0), float64(length)))
}

// PrototypeFor returns the prototype of an object that is being made with newTarget, which may be nil.
func PrototypeFor(newTarget, otherwise *Object) *Object {
	if proto := AsObject(Get(newTarget, "prototype")); proto != nil {
		return proto
	}
	return otherwise
}

// Method returns v[key], which must be a function or else nullish, in which case it returns nil.
func Method[K AnyKey](r *Realm, v Value, key K) *Object {
	method := GetOf(r, v, key)
	if IsNullish(method) {
		return nil
	}
	return r.MustBeFunction(method)
}

// MustBeFunction returns v, or throws V8's error for a value that cannot be called.
func (r *Realm) MustBeFunction(v Value) *Object {
	if !IsFunction(v) {
		r.Throwf("TypeError", "%s is not a function", Describe(v))
	}
	return AsObject(v)
}

// Receiver returns the state of type *T of a method's receiver, or throws V8's error.
func Receiver[T any](r *Realm, this Value, method string) *T {
	state := State[*T](this)
	if state == nil {
		r.Incompatible(this, method)
	}
	return state
}

// Incompatible throws V8's error for a method that was called on the wrong kind of value.
func (r *Realm) Incompatible(this Value, method string) {
	r.Throwf("TypeError", "Method %s called on incompatible receiver %s", method, Describe(this))
}

// SpeciesOf returns the constructor with which o makes new objects of its kind.
func (r *Realm) SpeciesOf(o, otherwise *Object) *Object {
	constructor := Get(o, "constructor")
	if constructor == Undefined {
		return otherwise
	}
	if AsObject(constructor) == nil {
		r.Throwf("TypeError", "The .constructor property is not an object")
	}
	species := Get(AsObject(constructor), SymSpecies)
	if IsNullish(species) {
		return otherwise
	}
	if !IsConstructor(species) {
		r.Throwf("TypeError", "object.constructor[Symbol.species] is not a constructor")
	}
	return AsObject(species)
}

func functionName(key Key) string {
	if key.symbol != nil {
		return "[" + key.symbol.String() + "]"
	}
	return key.name.String()
}

// DefineMethod gives o a method, as a class body does, and returns it.
func DefineMethod[K AnyKey](r *Realm, o *Object, key K, length int, call Func) *Object {
	method := r.NewFunction(functionName(keyOf(key)), length, call)
	Define(o, key, method, Hidden)
	return method
}

// DefineGetter gives o a getter, as a class body does.
func DefineGetter[K AnyKey](r *Realm, o *Object, key K, get Func) {
	DefineProperty(o, key, Property{Getter: r.NewFunction("get "+functionName(keyOf(key)), 0, get), Attributes: Configurable})
}

// NewBuiltinClass returns one of the standard's classes, which must be used with new, and its
// prototype. The path is its toStringTag, and ends in its name. construct gets the new object's
// prototype from a function, since the standard says when that is read.
func (r *Realm) NewBuiltinClass(path string, length int, construct func(c Call, proto func() *Object) *Object) (class, proto *Object) {
	proto = r.NewObject()
	class = r.NewConstructor(path[strings.LastIndexByte(path, '.')+1:], length, func(Call) Value {
		panic(r.NewError("TypeError", "Constructor "+path+" requires 'new'"))
	}, func(args []Value, newTarget *Object) *Object {
		return construct(Call{This: Undefined, Arguments: args}, func() *Object { return PrototypeFor(newTarget, proto) })
	})
	Define(class, "prototype", proto, 0)
	Define(proto, "constructor", class, Hidden)
	Define(proto, SymToStringTag, Str(path), Configurable)
	return class, proto
}

// Describe shows a value as V8's error messages do. It runs no JavaScript.
func Describe(v Value) string {
	switch o := AsObject(v); {
	case IsSymbol(v):
		return "Symbol(" + v.String() + ")"
	case o == nil:
		return Or(v, Undefined).String()
	case BrandOf(o) == BrandArray:
		return "[object Array]"
	default:
		return "#<" + constructorName(o) + ">"
	}
}

// dataProperty finds a property, own or inherited, if that needs no getter or trap.
func dataProperty[K AnyKey](o *Object, key K) Value {
	for ; o != nil && BrandOf(o) != BrandProxy; o = o.Prototype() {
		if p, ok := Own(o, key); ok {
			return p.Value
		}
	}
	return nil
}

func nameOfFunction(function *Object) string {
	if text, ok := dataProperty(function, "name").(String); ok {
		return text.String()
	}
	return ""
}

func constructorName(o *Object) string {
	if BrandOf(o) == BrandProxy {
		return "Proxy"
	}
	if text := nameOfFunction(AsObject(dataProperty(o, "constructor"))); text != "" {
		return text
	}
	return "Object"
}

// ToUint32 converts as v >>> 0 does.
func ToUint32(v Value) uint32 {
	f := ToInteger(v)
	if math.IsInf(f, 0) {
		return 0
	}
	return uint32(int64(math.Mod(f, 1<<32)))
}
