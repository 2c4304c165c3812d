package engine

// Every goja object keeps its properties in a Go map, which is most of what it costs to make, to
// read and to collect. But goja reaches an object only through a table of methods. The tables here
// are copies of goja's with a few entries changed, which gives three kinds of object:
//
//   - a shaped one (shaped.go) keeps its properties in a slice;
//   - a lean array or function (lean.go) has no map while it has only the properties it was born with;
//   - a watched one (site.go) says when it changes, so that look-ups through it can be remembered.
//
// For anything unusual the first two are filled: they get their map, and goja's own table.

import (
	"sync"
	"unsafe"
)

type table struct {
	itab
	rest     [63]uintptr
	original *itab
}

// tables never changes once it is made. It is not on the heap, because the collector does not follow
// an interface's pointer to its table.
var tables struct {
	arguments, bound                        table
	shaped, array                           table
	native, function, arrow, method         table
	asyncFunction, asyncArrow, asyncMethod  table
	object, templated, builtin, arrayParent table // watched

	// These are boxes that all realms share.
	letters  [128]string
	integers [256]int64
}

var tablesMade sync.Once

func makeTables() {
	t := &tables
	t.shaped.copyOf(tabs.object).makeShaped()
	t.array.copyOf(tabs.array).makeLeanArray()
	t.arguments.copyOf(tabs.object).makeLeanArguments()
	t.bound.copyOf(tabs.bound).makeLeanFunction()
	t.native.copyOf(tabs.function).makeLeanFunction()
	t.function.copyOf(tabs.plainFunction).makeLeanFunction()
	t.arrow.copyOf(tabs.arrow).makeLeanFunction()
	t.method.copyOf(tabs.method).makeLeanFunction()
	t.asyncFunction.copyOf(tabs.asyncFunction).makeAsync()
	t.asyncArrow.copyOf(tabs.asyncArrow).makeAsync()
	t.asyncMethod.copyOf(tabs.asyncMethod).makeAsync()
	t.object.copyOf(tabs.object).makeWatched()
	t.templated.copyOf(tabs.templated).makeWatched()
	t.builtin.copyOf(tabs.templatedFunction).makeWatched()
	t.arrayParent.copyOf(tabs.templatedArray).makeWatched()
	letters := make([]byte, len(t.letters))
	for i := range t.letters {
		letters[i] = byte(i)
		t.letters[i] = unsafe.String(&letters[i], 1)
	}
	for i := range t.integers {
		t.integers[i] = int64(i)
	}
}

//go:nocheckptr
func (t *itab) entries() []uintptr { return unsafe.Slice(&t.fun[0], objectImpl.NumMethod()) }

func (t *table) copyOf(original *itab) *table {
	t.itab, t.original = *original, original
	copy(t.entries(), original.entries())
	return t
}

// set puts a function in the method's place. It must be declared at the top level, as a closure's
// code alone cannot be called.
func (m method[F]) set(t *table, f F) { t.entries()[m] = **(**uintptr)(unsafe.Pointer(&f)) }

// gojas returns the table of goja's that t is, or is a copy of.
func (t *itab) gojas() *itab {
	if uintptr(unsafe.Pointer(t))-uintptr(unsafe.Pointer(&tables)) < unsafe.Sizeof(tables) {
		return (*table)(unsafe.Pointer(t)).original
	}
	return t
}

// isLean reports whether t is that of a shaped object or of a lean array.
func (t *itab) isLean() bool { return t == &tables.shaped.itab || t == &tables.array.itab }

// inherited returns an object with goja's own methods, for one of ours to pass a call on. goja may
// hold on to a table while the object is filled, so each of ours must allow for that.
func inherited(p self) iface {
	i := implOf((*baseObject)(p).val)
	return iface{i.tab.gojas(), i.data}
}

func (base *baseObject) setTable(t *itab) { (*gojaObject)(unsafe.Pointer(base.val)).self.tab = t }

// realmOf relies on a realm beginning with its runtime.
func realmOf(o *Object) *Realm { return (*Realm)(unsafe.Pointer(runtimeOf(o))) }

// filled returns an object's baseObject with all its named properties in the map, for code that
// works on that. It returns nil for one of goja's dynamic objects.
func filled(o *Object) *baseObject {
	base := baseOf(o)
	if base != nil && base.values == nil {
		switch tab := implOf(o).tab; {
		case tab == &tables.shaped.itab:
			shapedOf(o).fill()
		case tab == &tables.array.itab:
			arrayOf(o).fill()
		case tab == &tables.arguments.itab:
			argumentsOf(o).fill()
			return baseOf(o)
		case tab != tab.gojas():
			base.fillFunction()
		}
	}
	return base
}
