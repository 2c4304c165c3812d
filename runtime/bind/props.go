package bind

import (
	"cmp"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

// Props adds properties to one object.
type Props struct {
	*js.Object
	realm      *Realm
	attributes js.Attributes
}

// NewExports returns an empty object for a module's exports.
func (r *Realm) NewExports() Props { return r.On(r.NewLazyObject(r.ObjectPrototype)) }

// On returns a Props that adds enumerable properties, as assignment does.
func (r *Realm) On(o *js.Object) Props { return Props{o, r, js.Plain} }

// With returns a Props for the same object that adds properties with other attributes.
func (p Props) With(attributes js.Attributes) Props {
	p.attributes = attributes
	return p
}

// Value adds a data property.
func (p Props) Value(name string, v js.Value) { js.Define(p.Object, name, v, p.attributes) }

// Constant adds a read-only, enumerable property.
func (p Props) Constant(name string, v js.Value) { js.Define(p.Object, name, v, js.Enumerable) }

// Lazy adds a property whose value is made at first touch.
func (p Props) Lazy(name string, create func() js.Value) {
	p.realm.Lazy(p.Object, name, p.attributes, create)
}

// Method adds a function, and returns it.
func (p Props) Method(name string, length int, f js.Func) *js.Object {
	fn := p.newMethod(name, length, f)
	p.Value(name, fn)
	return fn
}

// LazyMethod is Method for a function that most programs never call, and so is made at first touch.
func (p Props) LazyMethod(name string, length int, f js.Func) {
	p.Lazy(name, func() js.Value { return p.newMethod(name, length, f) })
}

func (p Props) newMethod(name string, length int, f js.Func) *js.Object {
	r := p.realm
	if p.attributes&js.Enumerable == 0 {
		return r.NewFunction(name, length, f)
	}
	// Node writes these as plain functions, and scripts do say new http.createServer().
	return r.NewConstructor(name, length, f, func(args []js.Value, newTarget *js.Object) *js.Object {
		this := r.Create(js.PrototypeFor(newTarget, r.Record(js.NewShape("constructor"), newTarget)))
		return cmp.Or(js.AsObject(f(js.Call{This: this, Arguments: args})), this)
	})
}

// Alias adds another name for a property that the object already has.
func (p Props) Alias(name, existing string) { p.Value(name, js.Get(p.Object, existing)) }

// SymbolMethod adds a function under a symbol, and returns it. It is never enumerable.
func (p Props) SymbolMethod(key *js.Symbol, length int, f js.Func) *js.Object {
	fn := p.realm.NewFunction("["+strings.TrimSuffix(strings.TrimPrefix(key.String(), "Symbol("), ")")+"]", length, f)
	js.Define(p.Object, key, fn, js.Hidden)
	return fn
}

// Getter adds an accessor that has no setter.
func (p Props) Getter(name string, get js.Func) { p.Accessor(name, get, nil) }

// Accessor adds an accessor. The setter, which may be nil, finds the value as its first argument.
func (p Props) Accessor(name string, get, set js.Func) {
	property := js.Property{Attributes: p.attributes, Getter: p.realm.NewFunction("get "+name, 0, get)}
	if set != nil {
		property.Setter = p.realm.NewFunction("set "+name, 1, set)
	}
	js.DefineProperty(p.Object, name, property)
}

// Tag sets Symbol.toStringTag.
func (p Props) Tag(tag string) { js.Define(p.Object, js.SymToStringTag, js.Str(tag), js.Configurable) }

// Methods adds to a prototype methods that work on Go state of type T, normally a pointer.
type Methods[T comparable] struct {
	Props Props
	// Find returns the state of a receiver, or throws.
	Find func(this js.Value) T
}

// MethodsOf returns Methods that look for state attached with js.Attach, and throw ERR_INVALID_THIS,
// naming the class, at any other receiver.
func MethodsOf[T comparable](p Props, class string) Methods[T] {
	return Methods[T]{p, func(this js.Value) T { return This[T](p.realm, this, class) }}
}

// This returns the state attached to a receiver, or throws ERR_INVALID_THIS.
func This[T comparable](r *Realm, this js.Value, class string) T {
	var none T
	state := js.State[T](this)
	if state == none {
		panic(r.InvalidThis(class))
	}
	return state
}

// Func returns f as a function of its receiver's state.
func (m Methods[T]) Func(f func(T, js.Call) js.Value) js.Func {
	find := m.Find
	return func(c js.Call) js.Value { return f(find(c.This), c) }
}

// Method adds a method, and returns it.
func (m Methods[T]) Method(name string, length int, f func(T, js.Call) js.Value) *js.Object {
	return m.Props.Method(name, length, m.Func(f))
}

// SymbolMethod adds a method under a symbol, and returns it.
func (m Methods[T]) SymbolMethod(key *js.Symbol, length int, f func(T, js.Call) js.Value) *js.Object {
	return m.Props.SymbolMethod(key, length, m.Func(f))
}

// Getter adds an accessor that has no setter.
func (m Methods[T]) Getter(name string, get func(T) js.Value) { m.Accessor(name, get, nil) }

// Accessor adds an accessor. set may be nil.
func (m Methods[T]) Accessor(name string, get func(T) js.Value, set func(T, js.Value)) {
	find := m.Find
	var setter js.Func
	if set != nil {
		setter = func(c js.Call) js.Value {
			set(find(c.This), c.Argument(0))
			return js.Undefined
		}
	}
	m.Props.Accessor(name, func(c js.Call) js.Value { return get(find(c.This)) }, setter)
}

// ResultNames is attached to a function whose callback gets several results, to make util.promisify
// resolve to an object that has them under these names.
type ResultNames []string
