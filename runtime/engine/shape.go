package engine

import (
	"bytes"
	"slices"
	"strings"
	"unsafe"
)

// A shape is the list of a shaped object's property names. It never changes, so where one object of
// a shape has a property, all do.
type shape struct {
	names  []name
	tags   []byte    // of the names
	tagSet [4]uint64 // a bit for each
	parent *shape    // which lacks the last name; nil if the shape was not made by adding to one
}

const (
	// mostNames is the size of the largest shape.
	mostNames = 128
	// mostComputedNames is how large a new shape may be for a key that a script worked out. Past
	// that, the object is probably a dictionary.
	mostComputedNames = 16
	// mostShapes is how many a realm remembers. Objects keep theirs when it starts afresh.
	mostShapes = 1 << 14
)

// tagOf is a hash that is quick to take and tells most names apart.
func tagOf(key name) byte {
	n := len(key)
	if n == 0 {
		return 0
	}
	return byte(n)*29 + key[0]*7 + key[n/2]*19 + key[n-1]
}

// find returns -1 for a name that the shape lacks.
func (s *shape) find(key name, tag byte) int {
	if s.tagSet[tag>>6]&(1<<(tag&63)) == 0 {
		return -1
	}
	i := 0
	if len(s.tags) > 12 {
		i = bytes.IndexByte(s.tags, tag)
	}
	for ; i < len(s.tags); i++ {
		if s.tags[i] == tag && s.names[i] == key {
			return i
		}
	}
	return -1
}

// key returns a name as a string, which for an ASCII one needs no memory of its own.
func (s *shape) key(i int) Value {
	if n := s.names[i]; n.AsUtf16() != nil {
		return stringOf(n)
	}
	return asciiAt((*string)(&s.names[i]))
}

// suitsShape refuses what may be an index, since those are listed first, and long names, which a
// realm would keep alive.
func suitsShape(key name) bool {
	return key != "" && len(key) <= 128 && key[0] != '-' && key[0]-'0' > 9
}

func (s *shape) add(key name) {
	tag := tagOf(key)
	s.names, s.tags = append(s.names, key), append(s.tags, tag)
	s.tagSet[tag>>6] |= 1 << (tag & 63)
}

// shapes is how a realm finds the shape that has one more name than another.
type shapes struct {
	empty  shape
	recent [256]*shape
	all    map[transition]*shape
}

type transition struct {
	from *shape
	key  name
}

// extend is given a name that from lacks. It returns nil if the result would be a new shape of more
// than most names, or if the name suits none.
func (known *shapes) extend(from *shape, key name, tag byte, most int) *shape {
	recent := &known.recent[tag^byte(uintptr(unsafe.Pointer(from))>>5)]
	if s := *recent; s != nil && s.parent == from && s.names[len(from.names)] == key {
		return s
	}
	// Go code may make a Shape anew for each object, so the realm's own shape of those names stands for it.
	if from.parent == nil && from != &known.empty {
		if from = known.of(from.names); from == nil {
			return nil
		}
		return known.extend(from, key, tag, most)
	}
	s, size := known.all[transition{from, key}], len(from.names)
	if s == nil {
		if size >= most || !suitsShape(key) {
			return nil
		}
		s = &shape{from.names, from.tags, from.tagSet, from}
		if size == cap(s.names) || size == cap(s.tags) || s.names[:size+1][size] != "" { // only the first to extend a shape shares its lists
			s.names, s.tags = slices.Clip(s.names), slices.Clip(s.tags)
		}
		s.add(name(strings.Clone(string(key))))
		if known.all == nil || len(known.all) == mostShapes {
			known.all = map[transition]*shape{}
		}
		known.all[transition{from, s.names[size]}] = s
	}
	*recent = s
	return s
}

// of returns nil if the names make no shape.
func (known *shapes) of(names []name) *shape {
	s := &known.empty
	for _, key := range names {
		if tag := tagOf(key); s.find(key, tag) >= 0 {
			return nil
		} else if s = known.extend(s, key, tag, mostNames); s == nil {
			return nil
		}
	}
	return s
}

// A Shape is a list of ASCII property names, for making many objects that have them. It may be a
// package-level variable.
type Shape struct {
	shape     *shape
	irregular bool // no object can have it, so Build adds the properties one by one
}

// NewShape returns the shape of objects with these properties.
func NewShape(names ...string) Shape {
	made := Shape{shape: &shape{names: make([]name, 0, len(names)), tags: make([]byte, 0, len(names))}}
	for _, text := range names {
		key := name(text)
		made.irregular = made.irregular || !suitsShape(key) || made.shape.find(key, tagOf(key)) >= 0
		made.shape.add(key)
	}
	return made
}
