package engine

var functionShape = NewShape("length", "name")

// NewFunction returns a function that cannot be used with new.
func (r *Realm) NewFunction(name string, length int, call Func) *Object {
	return r.NewConstructor(name, length, call, nil)
}

// NewConstructor returns a function that runs call when called and construct when used with new.
// It has no prototype property yet.
func (r *Realm) NewConstructor(name string, length int, call Func, construct func(args []Value, newTarget *Object) *Object) *Object {
	all := new(struct {
		Object
		impl     nativeFuncObject
		nameProp valueProperty
	})
	f := &all.impl
	r.adopt(&all.Object, &f.baseObject, tabs.function, "Function", r.functionPrototype, 2)
	f.describe(&f.lenProp, &all.nameProp, length, Str(name))
	f.f = r.contained(call)
	if construct != nil {
		f.construct = func(args []Value, newTarget *Object) *Object {
			if newTarget == nil {
				newTarget = &all.Object
			}
			returned := false
			r.enterNative()
			defer r.contain(&returned)
			made := construct(args, newTarget)
			returned = true
			return made
		}
	}
	return &all.Object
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
	call := Callable(fn)
	if call == nil {
		r.Throwf("TypeError", "%s is not a function", TypeOf(Or(fn, Undefined)))
	}
	return Or(call(Call{This: this, Arguments: args}), Undefined)
}

// Invoke calls a method.
func (r *Realm) Invoke(o *Object, method string, args ...Value) Value {
	call := Callable(Get(o, method))
	if call == nil {
		r.Throwf("TypeError", "object.%s is not a function", method)
	}
	return Or(call(Call{This: o, Arguments: args}), Undefined)
}

// Construct returns new constructor(...args).
func (r *Realm) Construct(constructor Value, args ...Value) *Object {
	return r.ConstructAs(constructor, AsObject(constructor), args...)
}

// ConstructAs returns Reflect.construct(constructor, args, newTarget).
func (r *Realm) ConstructAs(constructor Value, newTarget *Object, args ...Value) *Object {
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
