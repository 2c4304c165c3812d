package bind

import js "github.com/gonode/gonode/runtime/engine"

// Find returns the state of type *T of an object, of the target of a proxy, or of a prototype of
// either. It returns nil if there is none.
func Find[T any](v js.Value) *T {
	for o := js.AsObject(v); o != nil; {
		if state := js.State[*T](o); state != nil {
			return state
		}
		if js.BrandOf(o) == js.BrandProxy {
			o, _ = js.ProxyParts(o)
		} else {
			o = o.Prototype()
		}
	}
	return nil
}

// Fields adds to a prototype what Node keeps as plain properties of each instance. Accessors over Go
// state make an instance several times smaller and cheaper to create.
//
// On an object with no state, such as the prototype itself or a mock, a field reads as undefined and
// assigning to it makes an ordinary property.
type Fields[T any] struct{ props Props }

// FieldsOf returns the Fields of a class whose instances have a *T attached.
func FieldsOf[T any](p Props) Fields[T] { return Fields[T]{p.With(js.Configurable)} }

// Computed adds a field. When set is nil, assigning to the field hides it behind an ordinary property.
func (f Fields[T]) Computed(name string, get func(*T) js.Value, set func(*T, js.Value)) {
	f.props.Accessor(name, func(c js.Call) js.Value {
		if state := Find[T](c.This); state != nil {
			return get(state)
		}
		return js.Undefined
	}, func(c js.Call) js.Value {
		if state := Find[T](c.This); state != nil && set != nil {
			set(state, c.Argument(0))
		} else if this := js.AsObject(c.This); this != nil {
			js.Define(this, name, c.Argument(0), js.Plain)
		}
		return js.Undefined
	})
}

// Bool adds a field that is kept as a bool.
func (f Fields[T]) Bool(name string, at func(*T) *bool) {
	f.Computed(name, func(s *T) js.Value { return js.Bool(*at(s)) }, func(s *T, v js.Value) { *at(s) = v.ToBoolean() })
}

// Int adds a field that is kept as an int.
func (f Fields[T]) Int(name string, at func(*T) *int) {
	f.Computed(name, func(s *T) js.Value { return js.Int(*at(s)) }, func(s *T, v js.Value) { *at(s) = int(v.ToInteger()) })
}

// Value adds a field that holds any value, and reads as unset while that is nil.
func (f Fields[T]) Value(name string, unset js.Value, at func(*T) *js.Value) {
	f.Computed(name, func(s *T) js.Value {
		if v := *at(s); v != nil {
			return v
		}
		return unset
	}, func(s *T, v js.Value) { *at(s) = v })
}

// Ref adds a field that holds an object, or else null.
func (f Fields[T]) Ref(name string, at func(*T) **js.Object) {
	f.Computed(name, func(s *T) js.Value { return js.Or(*at(s), js.Null) }, func(s *T, v js.Value) { *at(s) = js.AsObject(v) })
}

// FoundMethods is MethodsOf that looks for the state as Find does.
func FoundMethods[T any](p Props, class string) Methods[*T] {
	return Methods[*T]{p, func(this js.Value) *T {
		state := Find[T](this)
		if state == nil {
			panic(p.realm.InvalidThis(class))
		}
		return state
	}}
}

// Chain adds a method that returns its receiver.
func (m Methods[T]) Chain(name string, length int, f func(T, js.Call)) *js.Object {
	return m.Method(name, length, func(state T, c js.Call) js.Value {
		f(state, c)
		return c.This
	})
}

// Void adds a method that returns undefined.
func (m Methods[T]) Void(name string, length int, f func(T, js.Call)) *js.Object {
	return m.Method(name, length, func(state T, c js.Call) js.Value {
		f(state, c)
		return js.Undefined
	})
}
