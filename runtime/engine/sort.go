package engine

import "slices"

func (r *Realm) sort(c Call) Value {
	before := r.ordering(c.Argument(0))
	o := c.This.ToObject(r.VM)
	length := Length(o)
	values := make([]Value, 0, min(length, 1<<20))
	for i := range length {
		if v := elementAt(o, i); v != nil {
			values = append(values, v)
		}
	}
	sortValues(values, before)
	if a := denseArray(o); a != nil && len(a.values) == length && len(values) == length {
		copy(a.values, values)
		return o
	}
	for i := range length {
		if key := KeyOf(Int(i)); i < len(values) {
			Set(o, key, values[i])
		} else if !Delete(o, key) {
			r.Throwf("TypeError", "Cannot delete property '%d' of %s", i, Describe(o))
		}
	}
	return o
}

func (r *Realm) toSorted(c Call) Value {
	before := r.ordering(c.Argument(0))
	values := Elements(c.This.ToObject(r.VM))
	sortValues(values, before)
	return r.NewArray(values...)
}

func (r *Realm) ordering(comparator Value) func(a, b Value) bool {
	if comparator == Undefined {
		return func(a, b Value) bool { return ToJSString(a).CompareTo(ToJSString(b)) < 0 }
	}
	compare, pair := Callable(comparator), make([]Value, 2)
	if compare == nil {
		r.Throwf("TypeError", "The comparison function must be either a function or undefined: %s", Describe(comparator))
	}
	return func(a, b Value) bool {
		pair[0], pair[1] = a, b
		return ToNumber(Or(compare(Call{This: Undefined, Arguments: pair}), Undefined)) < 0
	}
}

// sortValues puts undefined last, without comparing it.
func sortValues(values []Value, before func(a, b Value) bool) {
	defined := slices.DeleteFunc(values, func(v Value) bool { return v == Undefined })
	for i := len(defined); i < len(values); i++ {
		values[i] = Undefined
	}
	mergeSort(defined, nil, before)
}

// mergeSort is stable, and makes few comparisons, since each is a call of a script. Up to 63 values
// it makes the same ones as V8, so a comparator that is not consistent gives V8's order.
func mergeSort(values, spare []Value, before func(a, b Value) bool) {
	if len(values) < 64 {
		insertionSort(values, before)
		return
	}
	middle := len(values) / 2
	if spare == nil {
		spare = make([]Value, middle)
	}
	mergeSort(values[:middle], spare, before)
	mergeSort(values[middle:], spare, before)
	if !before(values[middle], values[middle-1]) {
		return
	}
	left, right := append(spare[:0], values[:middle]...), values[middle:]
	for ; len(left) > 0; values = values[1:] {
		if len(right) > 0 && before(right[0], left[0]) {
			values[0], right = right[0], right[1:]
		} else {
			values[0], left = left[0], left[1:]
		}
	}
}

// insertionSort takes the first run as it is, or reversed, and finds each later value's place by halving.
func insertionSort(values []Value, before func(a, b Value) bool) {
	if len(values) < 2 {
		return
	}
	run, descending := 2, before(values[1], values[0])
	for run < len(values) && before(values[run], values[run-1]) == descending {
		run++
	}
	if descending {
		slices.Reverse(values[:run])
	}
	for ; run < len(values); run++ {
		v, low := values[run], 0
		for high := run; low < high; {
			if middle := (low + high) / 2; before(v, values[middle]) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		copy(values[low+1:run+1], values[low:run])
		values[low] = v
	}
}
