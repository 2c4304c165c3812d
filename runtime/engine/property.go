package engine

import (
	"unsafe"

	"github.com/dop251/goja"
)

// A Key names a property. Most callers pass a Go string or a *Symbol instead.
type Key struct {
	name   name
	symbol *Symbol
}

// AnyKey is what may name a property.
type AnyKey interface{ string | *Symbol | Key }

// KeyOf converts a value as o[v] does.
func KeyOf(v Value) Key {
	if symbol, ok := v.(*Symbol); ok {
		return Key{symbol: symbol}
	}
	return Key{name: nameOf(v)}
}

// keyOf tells the types apart by their sizes, which the compiler knows.
func keyOf[K AnyKey](key K) Key {
	switch unsafe.Sizeof(key) {
	case unsafe.Sizeof(""):
		return Named(*(*string)(unsafe.Pointer(&key)))
	case unsafe.Sizeof(Key{}):
		return *(*Key)(unsafe.Pointer(&key))
	}
	return Key{symbol: *(**Symbol)(unsafe.Pointer(&key))}
}

// Attributes say how a property may be used.
type Attributes uint8

// The attributes, and their usual combinations.
const (
	Writable Attributes = 1 << iota
	Enumerable
	Configurable

	// Plain is a property made by assignment.
	Plain = Writable | Enumerable | Configurable
	// Hidden is a property like a class's method.
	Hidden = Writable | Configurable
)

func (a Attributes) flag(which Attributes) goja.Flag { return goja.ToFlag(a&which != 0) }

// A Property is an object's own property. Value is nil for an accessor.
type Property struct {
	Value          Value
	Getter, Setter *Object
	Attributes     Attributes
}

// Get returns o[key]. A nil o has no properties, which suits optional option objects.
func Get[K AnyKey](o *Object, key K) Value {
	if o == nil {
		return Undefined
	}
	if shaped, text := shapedOf(o), textOf(&key); shaped != nil && text != "" {
		if m, known := realmOf(o).memoFor(shaped, text); known || realmOf(o).remember(m, shaped, text) {
			if place := m.place(shaped); place != nil && *place != nil {
				if ifaceOf(*place).tab != tabs.property {
					return *place
				}
				return valueOf(*place, o)
			}
		}
	}
	return lookUp(o, keyOf(key))
}

// lookUp is Get without a memo.
func lookUp(o *Object, k Key) Value {
	var v Value
	if i := implOf(o); k.symbol != nil {
		if stored := storedUnder(o, k.symbol); stored != nil {
			return valueOf(stored, o)
		}
		v = getSym.on(i)(i.data, k.symbol, nil)
	} else if i.tab == &tables.shaped.itab {
		return (*shapedObject)(i.data).get(k.name)
	} else {
		v = getStr.on(i)(i.data, k.name, nil)
	}
	if v == nil {
		return Undefined
	}
	return v
}

// GetOf returns v[key], where v may be a primitive.
func GetOf[K AnyKey](r *Realm, v Value, key K) Value {
	k, i := keyOf(key), implOf(v.ToObject(r.VM))
	if k.symbol != nil {
		return Or(getSym.on(i)(i.data, k.symbol, v), Undefined)
	}
	return Or(getStr.on(i)(i.data, k.name, v), Undefined)
}

// Set does o[key] = v as strict code does: it runs setters, and throws if it cannot.
func Set[K AnyKey](o *Object, key K, v Value) {
	if shaped, text := shapedOf(o), textOf(&key); shaped != nil && text != "" {
		if m, known := realmOf(o).memoFor(shaped, text); known || realmOf(o).remember(m, shaped, text) {
			if place, own := m.place(shaped), m.index >= 0; own && ifaceOf(*place).tab != tabs.property {
				*place = v
				return
			} else if !own && place != nil && shaped.extensible && unsafe.Sizeof(key) == unsafe.Sizeof("") && canShadow(*place) {
				shaped.put(name(text), v, mostNames) // a name in Go's source is no dictionary's
				return
			}
		}
	}
	if k, i := keyOf(key), implOf(o); k.symbol != nil {
		setSym.on(i)(i.data, k.symbol, v, true)
	} else {
		setStr.on(i)(i.data, k.name, v, true)
	}
}

// Put makes a plain own property, as an object literal does. It is the fastest way to add one.
func Put[K AnyKey](o *Object, key K, v Value) { Define(o, key, v, Plain) }

// Define makes an own data property.
func Define[K AnyKey](o *Object, key K, v Value, a Attributes) {
	k, i := keyOf(key), implOf(o)
	if tab := i.tab.gojas(); k.symbol == nil && (tab == tabs.object || tab == tabs.function) && (*baseObject)(i.data).extensible {
		putProp.on(i)(i.data, k.name, v, a&Writable != 0, a&Enumerable != 0, a&Configurable != 0)
		return
	}
	DefineProperty(o, k, Property{Value: v, Attributes: a})
}

// DefineProperty makes an own property of either kind, and throws if it cannot.
func DefineProperty[K AnyKey](o *Object, key K, p Property) {
	d := descriptor{Enumerable: p.Attributes.flag(Enumerable), Configurable: p.Attributes.flag(Configurable)}
	if p.Value != nil {
		d.Value, d.Writable = p.Value, p.Attributes.flag(Writable)
	} else {
		d.Getter, d.Setter = Or(p.Getter, Undefined), Or(p.Setter, Undefined)
	}
	if k, i := keyOf(key), implOf(o); k.symbol != nil {
		defineSym.on(i)(i.data, k.symbol, d, true)
	} else {
		defineStr.on(i)(i.data, k.name, d, true)
	}
}

func plainDescriptor(v Value) descriptor {
	return descriptor{Value: v, Writable: goja.FLAG_TRUE, Enumerable: goja.FLAG_TRUE, Configurable: goja.FLAG_TRUE}
}

// Has returns key in o. A nil o has no properties.
func Has[K AnyKey](o *Object, key K) bool {
	if o == nil {
		return false
	}
	k, i := keyOf(key), implOf(o)
	if k.symbol != nil {
		return Or(storedUnder(o, k.symbol), nil) != nil || hasSym.on(i)(i.data, k.symbol)
	}
	return hasStr.on(i)(i.data, k.name)
}

// Delete removes an own property, and reports whether it is gone.
func Delete[K AnyKey](o *Object, key K) bool {
	k, i := keyOf(key), implOf(o)
	if k.symbol != nil {
		return deleteSym.on(i)(i.data, k.symbol, false)
	}
	return deleteStr.on(i)(i.data, k.name, false)
}

// Own returns an own property without running its getter.
func Own[K AnyKey](o *Object, key K) (Property, bool) { return Find(o, key).Property() }

// HasOwn returns Object.hasOwn(o, key).
func HasOwn[K AnyKey](o *Object, key K) bool { return Find(o, key).Exists() }

// Found is an own property in goja's stored form, or the lack of one. Unlike a Property it fits in
// registers, which matters to code that goes through every property of some data.
type Found struct{ stored Value }

// Find looks for an own property.
func Find[K AnyKey](o *Object, key K) Found {
	switch k, i := keyOf(key), implOf(o); {
	case k.symbol != nil:
		return Found{getOwnSym.on(i)(i.data, k.symbol)}
	case i.tab == &tables.shaped.itab:
		return Found{(*shapedObject)(i.data).own(k.name)}
	case i.tab == &tables.array.itab && k.name != "length" && suitsShape(k.name):
		return Found{}
	default:
		return Found{getOwnStr.on(i)(i.data, k.name)}
	}
}

// FindAt is Find for an index.
func FindAt(o *Object, index int) Found {
	if a := arrayOf(o); a != nil && index < len(a.values) && a.values[index] != nil {
		return Found{a.values[index]}
	}
	return Find(o, KeyOf(Int(index)))
}

// Exists reports whether there is a property.
func (f Found) Exists() bool { return f.stored != nil }

// Enumerable reports whether there is a property that Object.keys would list.
func (f Found) Enumerable() bool { return f.stored != nil && isEnumerable(f.stored) }

// Value returns nil unless there is a data property.
func (f Found) Value() Value {
	if i := ifaceOf(f.stored); i.tab == tabs.property {
		return (*valueProperty)(i.data).data()
	}
	return f.stored
}

// Property returns all that there is to know.
func (f Found) Property() (p Property, exists bool) {
	if f.stored == nil {
		return Property{}, false
	}
	return propertyOf(f.stored), true
}

// propertyOf decodes goja's stored form, in which a plain property is just its value.
func propertyOf(stored Value) Property {
	i := ifaceOf(stored)
	if i.tab != tabs.property {
		return Property{Value: stored, Attributes: Plain}
	}
	vp := (*valueProperty)(i.data)
	p := Property{Value: vp.data(), Getter: vp.getterFunc, Setter: vp.setterFunc}
	for bit, set := range [...]bool{vp.writable, vp.enumerable, vp.configurable} {
		if set {
			p.Attributes |= 1 << bit
		}
	}
	return p
}

// data returns nil for an accessor.
func (p *valueProperty) data() Value {
	if p.accessor || p.getterFunc != nil || p.setterFunc != nil {
		return nil
	}
	return Or(p.value, Undefined)
}

// dataOf returns the value of a property in its stored form, or nil for an accessor.
func dataOf(stored Value) Value {
	if i := ifaceOf(stored); i.tab == tabs.property {
		return (*valueProperty)(i.data).value
	}
	return stored
}

func storedForm(v Value, a Attributes) Value {
	if a == Plain {
		return v
	}
	return (&valueProperty{value: v, writable: a&Writable != 0, enumerable: a&Enumerable != 0, configurable: a&Configurable != 0}).asValue()
}

// Keys returns an object's own string keys in order: all of them, or only the enumerable.
func Keys(o *Object, all bool) []Value {
	i := implOf(o)
	return stringKeys.on(i)(i.data, all, nil)
}

// SymbolKeys returns an object's own symbol keys in order: all of them, or only the enumerable.
func SymbolKeys(o *Object, all bool) []Value {
	i := implOf(o)
	return symbolKeys.on(i)(i.data, all, nil)
}

// SetPrototype changes an object's prototype, to nil for none, and throws if it cannot.
func SetPrototype(o, proto *Object) {
	if err := o.SetPrototype(proto); err != nil {
		panic(err)
	}
}
