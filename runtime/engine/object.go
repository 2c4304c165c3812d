package engine

import (
	"iter"
	"slices"
)

// NewObject returns {}.
func (r *Realm) NewObject() *Object { return r.Create(r.ObjectPrototype) }

// Create returns Object.create(proto). proto may be nil.
func (r *Realm) Create(proto *Object) *Object { return r.create(proto, 0) }

func (r *Realm) create(proto *Object, room int) *Object {
	both := new(struct {
		Object
		impl baseObject
	})
	return r.adopt(&both.Object, &both.impl, tabs.object, "Object", proto, room)
}

// A Shape is a list of ASCII property names, for making many objects that have them. Objects share
// the list until one adds or deletes a property. It may be a package-level variable.
type Shape struct{ names []name }

// NewShape returns the shape of objects with these properties.
func NewShape(names ...string) Shape { return shapeOf(names) }

func shapeOf[S ~string](names []S) Shape {
	list := make([]name, len(names)+1)
	for i, n := range names {
		list[i] = name(n)
	}
	list[len(names)] = copyMarker
	return Shape{list[:len(names)]}
}

// Build returns an object with a plain property for each of the shape's names.
func (r *Realm) Build(proto *Object, shape Shape, values ...Value) *Object {
	o := r.create(proto, len(values))
	base := baseOf(o)
	base.propNames = shape.names
	for i, n := range shape.names {
		base.values[n] = values[i]
	}
	return o
}

// Record is Build for an object that inherits from Object.prototype.
func (r *Realm) Record(shape Shape, values ...Value) *Object {
	return r.Build(r.ObjectPrototype, shape, values...)
}

// Freeze returns Object.freeze(o).
func (r *Realm) Freeze(o *Object) *Object {
	r.Call(r.Intrinsic("Object.freeze"), Undefined, o)
	return o
}

// InstanceOf returns v instanceof constructor.
func (r *Realm) InstanceOf(v Value, constructor *Object) bool { return r.VM.InstanceOf(v, constructor) }

var arrayShape = NewShape("length")

// NewArray returns an array that takes over the slice: clone one that is used again, as a Call's
// arguments are. A nil element is a hole.
func (r *Realm) NewArray(elements ...Value) *Object {
	both := new(struct {
		Object
		impl arrayObject
	})
	a := &both.impl
	r.adopt(&both.Object, &a.baseObject, tabs.array, "Array", r.arrayPrototype, 1)
	a.values, a.length, a.lengthProp.writable = slices.Clip(elements), uint32(len(elements)), true
	a.baseObject.values["length"], a.propNames = a.lengthProp.asValue(), arrayShape.names
	for _, element := range elements {
		if element != nil {
			a.objCount++
		}
	}
	return &both.Object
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
	if i := implOf(o); i.tab == tabs.array {
		return int((*arrayObject)(i.data).length)
	}
	return int(min(max(Get(o, "length").ToInteger(), 0), MaxSafeInteger))
}

// At returns o[index].
func At(o *Object, index int) Value { return Or(o.GetIdx(int64(index)), Undefined) }

// Push does array[array.length] = v.
func Push(array *Object, v Value) {
	if i := implOf(array); i.tab == tabs.array {
		if a := (*arrayObject)(i.data); a.extensible && a.lengthProp.writable && int(a.length) == len(a.values) {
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
	if i := implOf(array); i.tab == tabs.array {
		if a := (*arrayObject)(i.data); a.extensible && a.lengthProp.writable && a.objCount == len(a.values) && int(a.length) == len(a.values) {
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
	return func(yield func(Value) bool) { r.VM.ForOf(iterable, yield) }
}

var iteratorResultShape = NewShape("value", "done")

// IteratorResult returns { value, done }.
func (r *Realm) IteratorResult(value Value, done bool) *Object {
	return r.Record(iteratorResultShape, value, Bool(done))
}
