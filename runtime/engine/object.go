package engine

import (
	"cmp"
	"iter"
	"slices"
)

// NewObject returns {}.
func (r *Realm) NewObject() *Object { return r.create(r.ObjectPrototype, usualRoom).val }

// ObjectFor returns {}, with room for a number of properties.
func (r *Realm) ObjectFor(count int) *Object { return r.create(r.ObjectPrototype, count).val }

// usualRoom is for an object that will get some properties, but we do not know how many.
const usualRoom = 3

// Create returns Object.create(proto). proto may be nil.
func (r *Realm) Create(proto *Object) *Object {
	if proto == nil || proto == r.ObjectPrototype {
		return r.create(proto, usualRoom).val
	}
	o := r.create(proto, instanceSize(proto))
	if height := o.milestones(); height > 0 {
		r.raise(proto, height)
	}
	return o.val
}

// Build returns an object with a plain property for each of the shape's names.
func (r *Realm) Build(proto *Object, s Shape, values ...Value) *Object {
	if s.irregular {
		return r.withProperties(proto, nil, s.shape.names, values)
	}
	return r.create(proto, max(len(values), instanceSize(proto))).become(s.shape, values)
}

// withProperties is given the shape that the names make, or nil if there is none.
func (r *Realm) withProperties(proto *Object, s *shape, names []name, values []Value) *Object {
	if s != nil {
		return r.create(proto, len(values)).become(s, values)
	}
	both := new(struct {
		Object
		impl baseObject
	})
	base := &both.impl
	base.values, base.propNames = make(map[name]Value, len(names)), make([]name, 0, len(names))
	for i, key := range names {
		if base.values[key] = values[i]; len(base.values) > len(base.propNames) {
			base.propNames = append(base.propNames, key)
		}
	}
	return r.adoptLean(&both.Object, base, tabs.object, "Object", proto)
}

func instanceSize(proto *Object) int {
	if proto == nil || baseOf(proto) == nil {
		return 0
	}
	return int(baseOf(proto).instanceSize)
}

// Record is Build for an object that inherits from Object.prototype.
func (r *Realm) Record(s Shape, values ...Value) *Object {
	return r.Build(r.ObjectPrototype, s, values...)
}

// Freeze returns Object.freeze(o).
func (r *Realm) Freeze(o *Object) *Object {
	r.Call(r.Intrinsic("Object.freeze"), Undefined, o)
	return o
}

// InstanceOf returns v instanceof constructor.
func (r *Realm) InstanceOf(v Value, constructor *Object) bool { return r.VM.InstanceOf(v, constructor) }

// NewArray returns an array that takes over the slice: clone one that is used again, as a Call's
// arguments are. A nil element is a hole.
func (r *Realm) NewArray(elements ...Value) *Object {
	a := r.newArray(0)
	a.values, a.length = slices.Clip(elements), uint32(len(elements))
	for _, element := range elements {
		if element != nil {
			a.objCount++
		}
	}
	return a.val
}

type wholeArray struct {
	Object
	impl arrayObject
}

// newArray returns an empty array with room for some elements.
func (r *Realm) newArray(room int) *arrayObject {
	var whole *wholeArray
	switch {
	case room == 0:
		whole = new(wholeArray)
	case room <= 2:
		whole = arrayWithRoom[[2]Value]()
	case room <= 4:
		whole = arrayWithRoom[[4]Value]()
	default:
		whole = new(wholeArray)
		whole.impl.values = make([]Value, 0, room)
	}
	r.adoptLean(&whole.Object, &whole.impl.baseObject, &tables.array.itab, "Array", r.arrayPrototype)
	whole.impl.lengthProp.writable = true
	return &whole.impl
}

func arrayWithRoom[Room any]() *wholeArray {
	all := new(struct {
		wholeArray
		room Room
	})
	all.impl.values = emptyIn(&all.room)
	return &all.wholeArray
}

// ArrayFor returns an empty array with room for some elements.
func (r *Realm) ArrayFor(room int) *Object { return r.newArray(room).val }

// ArrayOf is NewArray for elements that it is to copy. None may be nil.
func (r *Realm) ArrayOf(elements ...Value) *Object {
	a := r.newArray(len(elements))
	a.setValues(append(a.values, elements...))
	return a.val
}

// NewStrings returns an array of strings.
func (r *Realm) NewStrings(texts []string) *Object {
	elements := make([]Value, len(texts))
	for i, text := range texts {
		elements[i] = Str(text)
	}
	return r.NewArray(elements...)
}

// Length returns o.length as an integer of at least 0.
func Length(o *Object) int {
	if a := arrayOf(o); a != nil {
		return int(a.length)
	}
	return int(min(max(Get(o, "length").ToInteger(), 0), MaxSafeInteger))
}

// At returns o[index].
func At(o *Object, index int) Value {
	if v := storedAt(o, index); v != nil {
		return v
	}
	return Or(o.GetIdx(int64(index)), Undefined)
}

// Push does array[array.length] = v.
func Push(array *Object, v Value) {
	if a := arrayOf(array); a != nil {
		if a.extensible && a.lengthProp.writable && int(a.length) == len(a.values) {
			a.values = append(a.values, v)
			a.length++
			a.objCount++
			return
		}
	}
	Set(array, KeyOf(Int(Length(array))), v)
}

// RemoveAt does array.splice(index, 1), for an index that the array has.
func RemoveAt(array *Object, index int) {
	if a := arrayOf(array); a != nil {
		if a.extensible && a.lengthProp.writable && a.objCount == len(a.values) && int(a.length) == len(a.values) {
			a.values = slices.Delete(a.values, index, index+1)
			a.length--
			a.objCount--
			return
		}
	}
	last := Length(array) - 1
	for i := index; i < last; i++ {
		Set(array, KeyOf(Int(i)), At(array, i+1))
	}
	Set(array, "length", Int(last))
}

// MaxListLength is the longest array-like object that Elements copies.
const MaxListLength = 1 << 27

// Elements returns a copy of the elements of an array or array-like object.
func Elements(o *Object) []Value {
	length := Length(o)
	if length > MaxListLength {
		panic(rangeError(runtimeOf(o), "Invalid array length"))
	}
	elements := make([]Value, length)
	for i := range elements {
		elements[i] = At(o, i)
	}
	return elements
}

// Iterate ranges over an iterable as for…of does.
func (r *Realm) Iterate(iterable Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		a := r.plainlyIterable(iterable)
		if a == nil {
			r.forOf(iterable, yield)
			return
		}
		for c := (cursor{array: a.val}); ; {
			if v := c.next(); v == nil || !yield(v) {
				return
			}
		}
	}
}

// forOf is goja's, in which an error in closing the iterator would hide the one that ended the loop.
func (r *Realm) forOf(iterable Value, body func(Value) bool) {
	var thrown *Exception
	closing := r.Try(func() {
		r.VM.ForOf(iterable, func(v Value) (more bool) {
			thrown = r.Try(func() { more = body(v) })
			return more
		})
	})
	if thrown = cmp.Or(thrown, closing); thrown != nil {
		panic(thrown)
	}
}

var iteratorResultShape = NewShape("value", "done")

// IteratorResult returns { value, done }.
func (r *Realm) IteratorResult(value Value, done bool) *Object {
	return r.Record(iteratorResultShape, value, Bool(done))
}
