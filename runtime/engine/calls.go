package engine

// call, apply and bind, without the lists and the maps that goja makes for them.

import (
	"slices"
	"unsafe"
)

// maxArguments is the longest list that apply takes.
const maxArguments = 1 << 24

func (r *Realm) mendFunctions(proto *Object) {
	override(proto, "call", func(c Call, call Func) Value {
		if result := r.tryCall(c.This, c.Argument(0), c.Arguments[min(1, len(c.Arguments)):]); result != nil {
			return result
		}
		return call(c)
	})
	override(proto, "apply", func(c Call, apply Func) Value {
		var list []Value
		if a := copyable(c.Argument(1)); a != nil && a.length <= maxArguments {
			list = a.values
		} else if given := argumentsOf(c.Argument(1)); given != nil {
			list = given.list()
		} else {
			r.checkArguments(c.Argument(1))
			return apply(c)
		}
		if result := r.tryCall(c.This, c.Argument(0), list); result != nil {
			return result
		}
		return apply(c)
	})
	override(proto, "bind", r.bind)
	override(proto, "toString", func(c Call, toString Func) Value {
		if function := AsObject(c.This); function != nil && implOf(function).tab == &tables.native.itab {
			filled(function) // goja reads the name from the map
		} else if function != nil && implOf(function).tab.gojas() == tabs.bound {
			return Str("function () { [native code] }")
		}
		return toString(c)
	})
}

func (r *Realm) checkArguments(list Value) {
	if claimedLength(list) > maxArguments {
		r.Overflow()
	}
}

// list may return the object's own storage.
func (a *leanArguments) list() []Value {
	if len(a.extra) == 0 {
		return a.named
	} else if len(a.named) == 0 {
		return a.extra
	}
	return slices.Concat(a.named, a.extra)
}

// signature returns a function's name and length, if it has them as a string and an integer.
func signature(function *Object) (called name, length int64, ok bool) {
	i := implOf(function)
	switch i.tab.gojas() {
	case tabs.plainFunction, tabs.arrow, tabs.method, tabs.asyncFunction, tabs.asyncArrow, tabs.asyncMethod:
	default:
		return "", 0, false
	}
	base := (*baseObject)(i.data)
	if base.values == nil {
		return (*leanFunction)(unsafe.Pointer(function)).name, (*valueProperty)(pastBase(i)).value.ToInteger(), true
	}
	text, count := dataOf(base.values["name"]), dataOf(base.values["length"])
	if !IsString(text) || ifaceOf(count).tab != tabs.integer {
		return "", 0, false
	}
	return nameOf(text), count.ToInteger(), true
}

func (r *Realm) bind(c Call, otherwise Func) Value {
	if !IsFunction(c.This) {
		r.Throwf("TypeError", "Bind must be called on a function")
	}
	target := AsObject(c.This)
	called, length, ok := signature(target)
	if !ok || called.AsUtf16() != nil {
		bound := AsObject(otherwise(c))
		r.guardFunction(bound)
		r.guardConstructor(bound)
		return bound
	}
	all := new(struct {
		leanFunction
		impl boundFuncObject
	})
	f, this, first := &all.impl, c.Argument(0), Rest(c, 1)
	with := func(more []Value) []Value {
		if first == nil {
			return more
		}
		return slices.Concat(first, more)
	}
	all.name, f.wrapped = "bound "+called, target
	f.lenProp = valueProperty{value: Int(max(length-int64(len(first)), 0)), configurable: true}
	f.f = func(c Call) Value { return r.Call(target, this, with(c.Arguments)...) }
	if implOf(target).tab.gojas() == tabs.plainFunction {
		f.construct = func(args []Value, newTarget *Object) *Object {
			if newTarget == f.val {
				newTarget = nil
			}
			return r.constructScript(target, with(args), newTarget)
		}
	}
	return r.adoptLean(&all.Object, &f.baseObject, &tables.bound.itab, "Function", target.Prototype())
}
