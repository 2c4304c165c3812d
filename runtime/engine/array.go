package engine

import (
	"slices"

	"github.com/dop251/goja"
)

func (r *Realm) mendArrays() {
	proto := r.arrayPrototype
	override(proto, "shift", shift)
	override(proto, "unshift", r.unshift)
	override(proto, "splice", r.splice)
	override(proto, "push", func(c Call, push Func) Value {
		if a := denseArray(c.This); a != nil && r.inheritsNoElements(a) {
			a.setValues(append(a.values, c.Arguments...))
			return r.integer(int64(a.length))
		}
		return push(c)
	})
	override(proto, "pop", func(c Call, pop Func) Value {
		// goja's would not lower its count of the elements.
		if o := AsObject(c.This); o != nil && arrayOf(o) != nil {
			a := arrayOf(o)
			if last := storedAt(o, int(a.length)-1); last != nil && a.lengthProp.writable {
				a.length, a.objCount = a.length-1, a.objCount-1
				a.values[a.length] = nil
				a.values = a.values[:a.length]
				return last
			}
		}
		return pop(c)
	})
	for _, method := range [...]string{"copyWithin", "fill", "includes", "indexOf", "lastIndexOf", "reverse"} {
		override(proto, method, func(c Call, original Func) Value {
			if a := denseArray(c.This); a != nil && a.length > 8 {
				filled(a.val) // goja has quicker ways with an array that it knows for its own
			}
			// Those ways do not notice an array shrink while copyWithin converts an argument.
			if a := denseArray(c.This); a != nil && method == "copyWithin" && slices.ContainsFunc(c.Arguments, func(v Value) bool { return AsObject(v) != nil }) {
				a.propValueCount++
				defer func() { a.propValueCount-- }()
			}
			return original(c)
		})
	}
	replace(proto, "sort", r.sort)
	replace(proto, "toSorted", r.toSorted)
	replace(proto, "flat", r.flat)
	var joining []*Object
	replace(proto, "join", func(c Call) Value {
		return r.join(&joining, c.This.ToObject(r.VM), c.Argument(0), ToJSString)
	})
	replace(proto, "toLocaleString", func(c Call) Value {
		args := []Value{c.Argument(0), c.Argument(1)}
		return r.join(&joining, c.This.ToObject(r.VM), Undefined, func(v Value) String {
			return ToJSString(r.Call(GetOf(r, v, "toLocaleString"), v, args...))
		})
	})
	for _, method := range [...]string{"toReversed", "toSpliced", "with", "slice"} {
		override(proto, method, func(c Call, original Func) Value {
			if method != "slice" || len(c.Arguments) == 0 {
				r.checkListLength(c.This)
			}
			return original(c)
		})
	}
	r.mendArrayMakers(proto)
	override(r.Intrinsic("Object"), "defineProperty", defineCounted)
	DefineMethod(r, r.Intrinsic("Array"), "fromAsync", 1, r.fromAsync)
}

// denseArray returns nil unless v is an array of plain elements that can grow and shrink.
func denseArray(v Value) *arrayObject {
	if o := AsObject(v); o != nil {
		a := arrayOf(o)
		if a != nil && a.objCount > len(a.values) {
			a.recount()
		}
		if a != nil && a.propValueCount == 0 && int(a.length) == len(a.values) && a.objCount == len(a.values) && a.extensible && a.lengthProp.writable {
			return a
		}
	}
	return nil
}

func (a *arrayObject) recount() {
	a.objCount = 0
	for _, v := range a.values {
		if v != nil {
			a.objCount++
		}
	}
}

// defineCounted is Object.defineProperty or Reflect's. goja counts an element again when it is redefined.
func defineCounted(c Call, define Func) Value {
	if o := AsObject(c.Argument(0)); o != nil && arrayOf(o) != nil && (IsNumber(c.Argument(1)) || IsString(c.Argument(1))) {
		if index := ToNumber(c.Argument(1)); index >= 0 && storedAt(o, int(index)) != nil {
			defer arrayOf(o).keepCount()()
		}
	}
	return define(c)
}

// keepCount surrounds the redefining of an element. A count that is too low is only slow.
func (a *arrayObject) keepCount() (restore func()) {
	before := a.objCount
	return func() { a.objCount = min(a.objCount, before) }
}

// A lengthAssignment lowers an array's count of elements by those that it cuts off. goja does not, and
// may then take an array with holes for a dense one.
type lengthAssignment struct{ standIn }

func (l *lengthAssignment) exec(m *machine) {
	if o, length := AsObject(m.stack[m.sp-2]), numberIn(m.stack[m.sp-1]).integer; o != nil && length >= 0 {
		if a := arrayOf(o); a != nil && a.lengthProp.writable && a.propValueCount == 0 && length < int64(len(a.values)) {
			for _, v := range a.values[length:] {
				if v != nil {
					a.objCount--
				}
			}
		}
	}
	l.replaced.exec(m)
}

// copyable is denseArray for code that copies the elements. It does not trust their count, since there
// are rarer ways to shorten an array than a lengthAssignment.
func copyable(v Value) *arrayObject {
	if a := denseArray(v); a != nil && !hasHole(a.values) {
		return a
	}
	return nil
}

func hasHole(list []Value) bool {
	return slices.ContainsFunc(list, func(v Value) bool { return v == nil })
}

// storedAt returns an array's own plain element, or nil.
func storedAt(o *Object, index int) Value {
	if a := arrayOf(o); a != nil && uint(index) < uint(len(a.values)) && ifaceOf(a.values[index]).tab != tabs.property {
		return a.values[index]
	}
	return nil
}

func (a *arrayObject) setValues(values []Value) {
	a.values, a.length, a.objCount = values, uint32(len(values)), len(values)
}

// shift moves the start of the array's slice, and none of its elements.
func shift(c Call, otherwise Func) Value {
	a := denseArray(c.This)
	if a == nil || a.length == 0 {
		return otherwise(c)
	}
	first := a.values[0]
	if a.values[0] = nil; a.length == 1 {
		a.setValues(a.values[:0])
	} else {
		a.setValues(a.values[1:])
	}
	return Or(first, Undefined)
}

// inheritsNoElements reports whether adding an element can run no setter.
func (r *Realm) inheritsNoElements(a *arrayObject) bool {
	if r.arrays.noElements != r.epoch {
		for _, o := range [...]*Object{r.arrayPrototype, r.ObjectPrototype} {
			watch(o)
			if ensurePropOrder(baseOf(o)); baseOf(o).idxPropCount > 0 || r.arrayPrototype.Prototype() != r.ObjectPrototype {
				return false
			}
		}
		r.arrays.noElements = r.epoch
	}
	return a.prototype == r.arrayPrototype
}

// splice leaves room when it grows an array, as push does, and moves the shorter end when it shrinks one.
func (r *Realm) splice(c Call, otherwise Func) Value {
	a := r.stockArray(c.This)
	if a == nil || len(c.Arguments) < 2 || !IsNumber(c.Arguments[0]) || !IsNumber(c.Arguments[1]) || !r.inheritsNoElements(a) {
		return otherwise(c)
	}
	start, items := RelativeIndex(c.Arguments[0], len(a.values)), c.Arguments[2:]
	end := start + min(ToLength(c.Arguments[1]), len(a.values)-start)
	if hasHole(a.values[start:end]) {
		return otherwise(c)
	}
	removed := r.ArrayOf(a.values[start:end]...)
	if gap := end - start; len(items) == 0 && start < len(a.values)/4 {
		copy(a.values[gap:], a.values[:start])
		clear(a.values[:gap])
		a.setValues(a.values[gap:])
	} else {
		a.setValues(slices.Replace(a.values, start, end, items...))
	}
	return removed
}

// headroom is the whole of the memory that a long array's elements lie in, with space before them.
type headroom struct{ backing []Value }

func (r *Realm) unshift(c Call, otherwise Func) Value {
	a := denseArray(c.This)
	if a == nil || !r.inheritsNoElements(a) {
		return otherwise(c)
	}
	count, size := len(c.Arguments), len(a.values)
	if size < 128 {
		a.setValues(slices.Insert(a.values, 0, c.Arguments...))
		return Int(a.length)
	}
	room := State[*headroom](c.This)
	if room == nil {
		room = &headroom{}
		Attach(a.val, room)
	}
	start := len(room.backing) - cap(a.values)
	if start < count || &room.backing[start] != &a.values[0] {
		start = count + size/2
		room.backing = make([]Value, start+size+size/4)
		copy(room.backing[start:], a.values)
	}
	a.setValues(room.backing[start-count : start+size])
	copy(a.values, c.Arguments)
	return Int(a.length)
}

// join treats an array that is already being joined as empty, as V8 does.
func (r *Realm) join(joining *[]*Object, o *Object, separator Value, convert func(Value) String) Value {
	length, between := Length(o), ToJSString(Or(separator, asciiValue(",")))
	if slices.Contains(*joining, o) {
		return Str("")
	}
	defer r.Descend()()
	*joining = append(*joining, o)
	defer func() { *joining = slices.Delete(*joining, len(*joining)-1, len(*joining)) }()
	size := int(min(float64(between.Length())*float64(max(length-1, 0)), MaxSafeInteger))
	r.checkStringLength(size)
	var out goja.StringBuilder
	for i := range length {
		if i > 0 {
			out.WriteString(between)
		}
		if v := At(o, i); !IsNullish(v) {
			part := convert(v)
			size += part.Length()
			r.checkStringLength(size)
			out.WriteString(part)
		}
	}
	return out.String()
}

// isArray is IsArray, and throws for a revoked proxy.
func (r *Realm) isArray(v Value) bool {
	if BrandOf(v) == BrandProxy {
		return r.Call(r.Intrinsic("Array.isArray"), Undefined, v) == True
	}
	return IsArray(v)
}

// elementAt returns nil for a hole.
func elementAt(o *Object, index int) Value {
	if v := storedAt(o, index); v != nil {
		return v
	}
	if !Has(o, KeyOf(Int(index))) {
		return nil
	}
	return At(o, index)
}

// createElement defines an element of an array that a built-in is filling.
func createElement(array *Object, index int, v Value) {
	if a := denseArray(array); a != nil && int(a.length) == index {
		Push(array, v)
	} else {
		DefineProperty(array, KeyOf(Int(index)), Property{Value: v, Attributes: Plain})
	}
}

// flat is goja's but for the limit on depth, which a cyclic array reaches.
func (r *Realm) flat(c Call) Value {
	source := c.This.ToObject(r.VM)
	length, depth := Length(source), ToInteger(Or(c.Argument(0), Int(1)))
	result, count := r.NewArray(), 0
	if r.isArray(source) {
		result = r.Construct(r.SpeciesOf(source, r.Intrinsic("Array")), Int(0))
	}
	var add func(from *Object, length int, depth float64)
	add = func(from *Object, length int, depth float64) {
		defer r.Descend()()
		for i := range length {
			if v := elementAt(from, i); depth > 0 && r.isArray(v) {
				add(AsObject(v), Length(AsObject(v)), depth-1)
			} else if v != nil {
				createElement(result, count, v)
				count++
			}
		}
	}
	add(source, length, depth)
	return result
}
