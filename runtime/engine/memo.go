package engine

import "unsafe"

// A memo is a site for Go code, which names properties with constants: the address of a name's text
// stands for the name, so a look-up that has been made before reads none of its bytes.
type memo struct {
	key   *byte
	size  int32
	index int32 // in the shape, or -1
	shape *shape
	from  *Object
	epoch uint64
	found *Value // if it is inherited
	boxed Value
}

const (
	memoBits = 12
	// The table grows eightfold whenever it has missed this often for each place, so a short script has a small one.
	firstMemos, missesToGrow = 8, 32
)

type memos struct {
	all     []memo // whose length is a power of two
	misses  int
	scratch search
}

// memoFor returns the place for what is known of a property, and whether it has that.
func (r *Realm) memoFor(o *shapedObject, key string) (*memo, bool) {
	text := unsafe.StringData(key)
	hash := uint64(uintptr(unsafe.Pointer(text))+uintptr(unsafe.Pointer(o.shape))<<7+uintptr(unsafe.Pointer(o.prototype))<<13) * 0x9e3779b97f4a7c15
	m := &r.memos.all[int(hash>>(64-memoBits))&(len(r.memos.all)-1)]
	return m, m.key == text && int(m.size) == len(key) && m.shape == o.shape && (m.index >= 0 || m.from == o.prototype && m.epoch == r.epoch)
}

// place returns where the object has or inherits the property, in its stored form. It is nil, or holds nil, if
// that cannot be remembered.
func (m *memo) place(o *shapedObject) *Value {
	if m.index >= 0 {
		return &o.slots[m.index]
	}
	return m.found
}

// remember fills the memo that memoFor found wanting, and reports whether the name suits one.
func (r *Realm) remember(m *memo, o *shapedObject, key string) bool {
	if !IsASCII(key) || !suitsShape(name(key)) {
		return false
	}
	m.learn(r, o, name(key))
	if r.memos.misses++; r.memos.misses == missesToGrow*len(r.memos.all) && len(r.memos.all) < 1<<memoBits {
		r.memos.all = make([]memo, 8*len(r.memos.all))
	}
	return true
}

func (m *memo) learn(r *Realm, o *shapedObject, key name) {
	tag := tagOf(key)
	*m = memo{key: unsafe.StringData(string(key)), size: int32(len(key)), index: int32(o.shape.find(key, tag)), shape: o.shape}
	if m.index >= 0 {
		return
	}
	s := &r.memos.scratch
	s.realm, s.key, s.tag = r, key, tag
	s.redo(o.prototype)
	if m.from, m.epoch, m.found = s.from, s.epoch, s.found; s.found == &s.boxed {
		m.found, m.boxed = &m.boxed, s.boxed
	}
}

// textOf returns a key as it was given, or nothing for a symbol.
func textOf[K AnyKey](key *K) string {
	switch unsafe.Sizeof(*key) {
	case unsafe.Sizeof(""), unsafe.Sizeof(Key{}): // a Key begins with its name
		return *(*string)(unsafe.Pointer(key))
	}
	return ""
}

// Words makes strings for code that needs the same few over and over, and keeps the latest.
type Words [64]struct {
	text  string
	value Value
}

// Of is Str.
func (w *Words) Of(text string) Value {
	known := &w[int(tagOf(name(text)))%len(w)]
	if known.value == nil || known.text != text {
		known.text, known.value = text, Str(text)
	}
	return known.value
}
