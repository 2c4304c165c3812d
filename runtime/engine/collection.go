package engine

import "iter"

// collectionOf returns the table of a Map or a Set.
func collectionOf(o *Object) *orderedMap { return (*mapObject)(implOf(o).data).m }

// CollectionSize returns the number of entries in an object of BrandMap or BrandSet.
func CollectionSize(o *Object) int { return collectionOf(o).size }

// Lookup returns what an object of BrandMap or BrandSet has under a key, or nil. A set's values are its keys.
func Lookup(o *Object, key Value) Value {
	switch _, e, _ := lookupEntry(collectionOf(o), key); {
	case e == nil:
		return nil
	case e.value == nil:
		return e.key
	default:
		return e.value
	}
}

// Entries ranges over an object of BrandMap or BrandSet without running JavaScript. A set's values are its keys.
func Entries(o *Object) iter.Seq2[Value, Value] { return collectionOf(o).after(nil) }

// after ranges over the entries that follow one, or over all. A deleted entry has lost its key, but still
// points back into the list.
func (m *orderedMap) after(e *mapEntry) iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for {
			for e != nil && e.key == nil {
				e = e.iterPrev
			}
			if e == nil {
				e = m.iterFirst
			} else {
				e = e.iterNext
			}
			if e == nil {
				return
			}
			value := e.value
			if value == nil {
				value = e.key
			}
			if !yield(e.key, value) {
				return
			}
		}
	}
}

// IteratorPreview returns what an object of BrandMapIterator or BrandSetIterator has yet to give, without
// advancing it. Unless it gives pairs, only the first value of each item counts.
func IteratorPreview(o *Object) (items [][2]Value, pairs bool) {
	const values, entries = 1, 2 // goja's iterationKind
	it := (*mapIterObject)(implOf(o).data)
	if it.iter != nil && it.iter.m != nil {
		for key, value := range it.iter.m.after(it.iter.cur) {
			if it.kind == values {
				key = value
			}
			items = append(items, [2]Value{key, value})
		}
	}
	return items, it.kind == entries
}

// TypedArrayLength returns the number of elements in an object of BrandTypedArray.
func TypedArrayLength(o *Object) int {
	data, _ := Bytes(o)
	return len(data) / typedArrayOf(o).elemSize
}
