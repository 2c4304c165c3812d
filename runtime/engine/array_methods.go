package engine

// goja's methods that make an array define each element through a descriptor. These serve arrays that
// have no holes and no species, and leave any other to goja.

import "strings"

// stockArray returns v if it is dense, and its methods would make plain arrays without running a script.
func (r *Realm) stockArray(v Value) *arrayObject {
	known := &r.arrays
	if a := denseArray(v); a != nil && AsObject(known.constructor.get(v)) == known.class && known.species.holds(known.class, SymSpecies, isStockSpecies) {
		return a
	}
	return nil
}

func (r *Realm) mendArrayMakers(proto *Object) {
	r.arrays.class, r.arrays.constructor = r.Intrinsic("Array"), r.siteFor("constructor")
	r.overrideWithCallback(proto, "map", func(result *arrayObject, _, returned Value) { result.add(returned) })
	r.overrideWithCallback(proto, "filter", func(result *arrayObject, element, returned Value) {
		if returned != nil && isTruthy(returned) {
			result.add(element)
		}
	})
	override(proto, "slice", func(c Call, slice Func) Value {
		start, end := c.Argument(0), Or(c.Argument(1), Int(MaxListLength))
		if !IsNumber(Or(start, end)) || !IsNumber(end) {
			return slice(c)
		}
		var list []Value
		if a := r.stockArray(c.This); a != nil && a.length <= MaxListLength {
			list = a.values
		} else if given := argumentsOf(c.This); given != nil {
			list = given.list()
		} else {
			return slice(c)
		}
		from := RelativeIndex(start, len(list))
		if list = list[from:max(from, RelativeIndex(end, len(list)))]; hasHole(list) {
			return slice(c)
		}
		return r.ArrayOf(list...)
	})
	override(proto, "concat", func(c Call, concat Func) Value {
		first := r.stockArray(c.This)
		if first == nil || !r.isPlainList(first) {
			return concat(c)
		}
		size := len(first.values)
		for _, v := range c.Arguments {
			if a := denseArray(v); a != nil && r.isPlainList(a) {
				size += len(a.values)
			} else if size++; AsObject(v) != nil {
				return concat(c)
			}
		}
		if size > MaxListLength {
			return concat(c)
		}
		result := r.newArray(size)
		list := append(result.values, first.values...)
		for _, v := range c.Arguments {
			if a := denseArray(v); a != nil {
				list = append(list, a.values...)
			} else {
				list = append(list, Or(v, Undefined))
			}
		}
		result.setValues(list)
		return result.val
	})
	override(r.arrays.class, "from", func(c Call, from Func) Value {
		if list, ok := r.spreadable(c.Argument(0)); ok && len(c.Arguments) == 1 && AsObject(c.This) == r.arrays.class {
			return r.ArrayOf(list...)
		}
		r.checkListLength(c.Argument(0))
		return from(c)
	})
}

// isPlainList reports whether an array is known to have no hole and no Symbol.isConcatSpreadable.
func (r *Realm) isPlainList(a *arrayObject) bool {
	return a.symValues == nil && !hasHole(a.values) && a.prototype == r.arrayPrototype && a.prototype.Prototype() == r.ObjectPrototype &&
		!HasOwn(a.prototype, SymIsConcatSpreadable) && baseOf(r.ObjectPrototype).symValues == nil
}

// overrideWithCallback gives collect each element with what the callback returned, or nil for a hole
// that the callback has made.
func (r *Realm) overrideWithCallback(proto *Object, method string, collect func(result *arrayObject, element, returned Value)) {
	override(proto, method, func(c Call, original Func) Value {
		a, callback, this := r.stockArray(c.This), c.Argument(0), c.Argument(1)
		if a == nil || !IsFunction(callback) {
			result := original(c)
			if made := arrayOf(AsObject(result)); made != nil {
				made.recount() // goja counts the holes too
			}
			return result
		}
		length := len(a.values)
		room := length
		if method == "filter" {
			room = min(length, 4)
		}
		result := r.newArray(room)
		for i := range length {
			element, returned := elementAt(a.val, i), Value(nil)
			if element != nil {
				returned = r.Call(callback, this, element, r.integer(int64(i)), a.val)
			}
			collect(result, element, returned)
		}
		return result.val
	})
}

// mendObject has the methods that list or copy an ordinary object's properties do so directly.
func (r *Realm) mendObject(class *Object) {
	list := func(method string, item func(o *shapedObject, i int) Value) {
		override(class, method, func(c Call, original Func) Value {
			o := shapedIn(c.Argument(0))
			if o == nil {
				return original(c)
			}
			result := r.newArray(len(o.slots))
			for i, stored := range o.slots {
				if !isEnumerable(stored) {
					continue
				} else if dataOf(stored) == nil && method != "keys" {
					return original(c)
				}
				result.add(item(o, i))
			}
			return result.val
		})
	}
	list("keys", func(o *shapedObject, i int) Value { return o.shape.key(i) })
	list("values", func(o *shapedObject, i int) Value { return dataOf(o.slots[i]) })
	list("entries", func(o *shapedObject, i int) Value { return r.ArrayOf(o.shape.key(i), dataOf(o.slots[i])) })
	for _, method := range [...]string{"freeze", "seal"} {
		override(class, method, func(c Call, original Func) Value {
			if BrandOf(c.Argument(0)) != BrandTypedArray {
				return original(c)
			}
			return r.lockTypedArray(AsObject(c.Argument(0)), method)
		})
	}
	override(class, "create", func(c Call, create Func) Value {
		if proto := c.Argument(0); len(c.Arguments) == 1 && (proto == Null || AsObject(proto) != nil) {
			return r.Create(AsObject(proto))
		}
		return r.linked(AsObject(create(c)))
	})
}

// split is String.prototype.split for ASCII text and no limit.
func (r *Realm) split(c Call, otherwise Func) Value {
	subject, separator := ifaceOf(c.This), ifaceOf(c.Argument(0))
	if subject.tab != tabs.ascii || separator.tab != tabs.ascii || len(c.Arguments) > 1 {
		return otherwise(c)
	}
	parts := strings.Split(*(*string)(subject.data), *(*string)(separator.data))
	if len(parts) > 64 { // one part that is kept would keep the headers of them all
		return r.NewStrings(parts)
	}
	result := r.newArray(len(parts))
	for i := range parts {
		result.add(asciiAt(&parts[i]))
	}
	return result.val
}
