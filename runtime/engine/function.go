package engine

import "unsafe"

// NewFunction returns a function that cannot be used with new.
func (r *Realm) NewFunction(name string, length int, call Func) *Object {
	return r.NewConstructor(name, length, call, nil)
}

// NewConstructor returns a function that runs call when called and construct when used with new.
// It has no prototype property yet.
func (r *Realm) NewConstructor(name string, length int, call Func, construct func(args []Value, newTarget *Object) *Object) *Object {
	f := r.newNative(name, length, r.contained(call))
	if construct != nil {
		f.construct = func(args []Value, newTarget *Object) *Object {
			if newTarget == nil {
				newTarget = f.val
			}
			returned := false
			r.enterNative()
			defer r.contain(&returned)
			made := construct(args, newTarget)
			returned = true
			return made
		}
	}
	return f.val
}

// newNative is NewFunction for code that can neither fault nor recurse.
func (r *Realm) newNative(name string, length int, call Func) *nativeFuncObject {
	all := new(struct {
		leanFunction
		impl nativeFuncObject
	})
	f := &all.impl
	r.adoptLean(&all.Object, &f.baseObject, &tables.native.itab, "Function", r.functionPrototype)
	all.name, f.lenProp.value, f.lenProp.configurable, f.f = keyOf(name).name, Int(length), true, call
	return f
}

// SetCall changes what a function written in Go does when it is called without new.
func SetCall(function *Object, call Func) { (*nativeFuncObject)(implOf(function).data).f = call }

// Callable returns fn as a Go function, or nil if it is not a function. Keeping the result saves
// an allocation on each call.
func Callable(fn Value) Func {
	o := AsObject(fn)
	if o == nil {
		return nil
	}
	i := implOf(o)
	call, _ := asCallable.on(i)(i.data)
	return call
}

// Call calls a function.
func (r *Realm) Call(fn, this Value, args ...Value) Value {
	result := r.tryCall(fn, this, args)
	if result == nil {
		r.Throwf("TypeError", "%s is not a function", TypeOf(Or(fn, Undefined)))
	}
	return result
}

// tryCall returns nil if fn is no function. It keeps no hold on args, which can therefore stay on
// the caller's stack.
func (r *Realm) tryCall(fn, this Value, args []Value) Value {
	o := AsObject(fn)
	if o == nil {
		return nil
	}
	switch i := implOf(o); i.tab.gojas() {
	case tabs.plainFunction, tabs.method:
		if this == nil {
			this = Undefined
		}
		return callScript((*funcObject)(i.data), unescaped(args), nil, this)
	case tabs.arrow:
		arrow := (*arrowFuncObject)(i.data)
		return callScript(&arrow.funcObject, unescaped(args), arrow.newTarget, nil)
	}
	call := Callable(o)
	if call == nil {
		return nil
	}
	m := r.machine
	base := m.sp
	for _, arg := range args {
		m.push(arg)
	}
	result := call(Call{This: this, Arguments: m.stack[base:m.sp:m.sp]})
	m.sp = base
	return Or(result, Undefined)
}

// unescaped hides a list from Go's escape analysis, for a callee that only copies it. The caller must
// let the elements escape in some other way.
//
//go:nocheckptr
func unescaped(list []Value) []Value {
	address := uintptr(unsafe.Pointer(unsafe.SliceData(list)))
	return unsafe.Slice(*(**Value)(unsafe.Pointer(&address)), len(list))
}

// Invoke calls a method.
func (r *Realm) Invoke(o *Object, method string, args ...Value) Value {
	result := r.tryCall(Get(o, method), o, args)
	if result == nil {
		r.Throwf("TypeError", "object.%s is not a function", method)
	}
	return result
}

// Construct returns new constructor(...args).
func (r *Realm) Construct(constructor Value, args ...Value) *Object {
	return r.ConstructAs(constructor, AsObject(constructor), args...)
}

// ConstructAs returns Reflect.construct(constructor, args, newTarget).
func (r *Realm) ConstructAs(constructor Value, newTarget *Object, args ...Value) *Object {
	if made := r.constructScript(constructor, args, newTarget); made != nil {
		return made
	}
	construct := constructorOf(constructor)
	if construct == nil {
		r.Throwf("TypeError", "%s is not a constructor", TypeOf(Or(constructor, Undefined)))
	}
	return construct(args, newTarget)
}

// IsConstructor reports whether v can be used with new.
func IsConstructor(v Value) bool { return constructorOf(v) != nil }

func constructorOf(v Value) func([]Value, *Object) *Object {
	o := AsObject(v)
	if o == nil {
		return nil
	}
	i := implOf(o)
	return asConstructor.on(i)(i.data)
}

// Rest returns a copy of a call's arguments from an index on, which is safe to keep.
func Rest(c Call, from int) []Value {
	if from >= len(c.Arguments) {
		return nil
	}
	return append([]Value(nil), c.Arguments[from:]...)
}

// NativeClass is attached to a constructor written in Go that stands for a class and not for a
// function, which matters only to how it is shown.
type NativeClass bool
