package engine

// A weak collection's entries hang from their keys, so that a value does not keep its own key alive.
// goja does that too, but registers two cleanups for each entry, which takes Go quadratic time. Keys
// that are symbols are few, and are left to it.

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"
)

// A weakOwner stands for a collection, and outlives it to let go of its values.
type weakOwner struct {
	gone atomic.Bool

	mu      sync.Mutex
	entries []weak.Pointer[weakEntry]
}

type weakEntry struct {
	owner   *weakOwner
	value   Value // nil if it was deleted
	tracked bool
}

// weakEntries is what a key holds. Most are in only one collection.
type weakEntries struct {
	first   *weakEntry
	others  map[*weakOwner]*weakEntry
	pruneAt int
}

func weakEntriesOf(key *Object) **weakEntries {
	return (**weakEntries)(unsafe.Pointer(&(*gojaObject)(unsafe.Pointer(key)).weakMapRefs))
}

// find may be given a nil owner.
func (owner *weakOwner) find(key *Object) *weakEntry {
	held := *weakEntriesOf(key)
	if held == nil {
		return nil
	} else if held.first.owner == owner {
		return held.first
	}
	return held.others[owner]
}

func (owner *weakOwner) add(key *Object) *weakEntry {
	entry, at := &weakEntry{owner: owner}, weakEntriesOf(key)
	switch held := *at; {
	case held == nil:
		*at = &weakEntries{first: entry}
	case held.first.owner.gone.Load():
		held.first = entry
	default:
		if len(held.others) >= held.pruneAt {
			kept := map[*weakOwner]*weakEntry{}
			for other, e := range held.others {
				if !other.gone.Load() {
					kept[other] = e
				}
			}
			held.others, held.pruneAt = kept, 2*len(kept)+8
		}
		held.others[owner] = entry
	}
	return entry
}

// track notes an entry whose value is worth letting go of.
func (owner *weakOwner) track(entry *weakEntry) {
	owner.mu.Lock()
	defer owner.mu.Unlock()
	if len(owner.entries) == cap(owner.entries) {
		owner.entries = slices.DeleteFunc(owner.entries, func(p weak.Pointer[weakEntry]) bool { return p.Value() == nil })
		owner.entries = slices.Grow(owner.entries, len(owner.entries))
	}
	owner.entries = append(owner.entries, weak.Make(entry))
	entry.tracked = true
}

// release runs on another goroutine, once nothing can read the values.
func (owner *weakOwner) release() {
	owner.mu.Lock()
	defer owner.mu.Unlock()
	owner.gone.Store(true)
	for _, p := range owner.entries {
		if entry := p.Value(); entry != nil {
			entry.value = nil
		}
	}
	owner.entries = nil
}

// mendWeak mends WeakMap or WeakSet.
func (r *Realm) mendWeak(class *Object) {
	proto, brand, adder := AsObject(Get(class, "prototype")), BrandWeakSet, "add"
	if nameOfFunction(class) == "WeakMap" {
		brand, adder = BrandWeakMap, "set"
	}
	// These are new functions, since goja's constructors do not call their own.
	define := func(method string, length int, f func(c Call, entry *weakEntry) Value) {
		original := Callable(Get(proto, method))
		if original == nil {
			return
		}
		DefineMethod(r, proto, method, length, func(c Call) Value {
			key := AsObject(c.Argument(0))
			if key == nil || BrandOf(c.This) != brand {
				return original(c)
			}
			result := f(c, State[*weakOwner](c.This).find(key))
			runtime.KeepAlive(c.This)
			return result
		})
	}
	present := func(entry *weakEntry) bool { return entry != nil && entry.value != nil }
	define("has", 1, func(_ Call, entry *weakEntry) Value { return Bool(present(entry)) })
	define("delete", 1, func(_ Call, entry *weakEntry) Value {
		if !present(entry) {
			return False
		}
		entry.value = nil
		return True
	})
	define("get", 1, func(_ Call, entry *weakEntry) Value {
		if !present(entry) {
			return Undefined
		}
		return entry.value
	})
	define(adder, Length(AsObject(Get(proto, adder))), func(c Call, entry *weakEntry) Value {
		if entry == nil {
			entry = weakOwnerOf(AsObject(c.This)).add(AsObject(c.Argument(0)))
		}
		if entry.value = True; brand == BrandWeakMap {
			entry.value = c.Argument(1)
		}
		if !entry.tracked && !IsBoolean(entry.value) && !IsNumber(entry.value) {
			entry.owner.track(entry)
		}
		return c.This
	})
	Delete(proto, "getOrInsert") // they would use goja's entries, and Node lacks them
	Delete(proto, "getOrInsertComputed")
}

func weakOwnerOf(collection *Object) *weakOwner {
	owner := State[*weakOwner](collection)
	if owner == nil {
		owner = new(weakOwner)
		runtime.AddCleanup(Attach(collection, owner), (*weakOwner).release, owner)
	}
	return owner
}
