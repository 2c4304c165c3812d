package engine

// Go state hangs from the one pointer of a goja object that nothing else depends on: that of its
// class name. The name is copied to the head of a slot, and a flag says that it was. Scripts cannot
// see the state, it survives subclassing, freezing and setPrototypeOf, and it costs one small
// allocation, where goja's table of private fields costs three.

import "unsafe"

type slot struct {
	class [24]byte
	state any
	next  *slot
}

func (base *baseObject) states() *slot {
	if base == nil || !base.hasState {
		return nil
	}
	return (*slot)(unsafe.Pointer(unsafe.StringData(base.class)))
}

// Attach hides Go state, normally a pointer, in an object. An object can hold states of several
// types, and a later one shadows an earlier one of its type. It returns o.
func Attach[T any](o *Object, state T) *Object {
	base := baseOf(o)
	if base == nil {
		panic(runtimeOf(o).NewTypeError("Illegal invocation"))
	}
	return base.attach(new(slot), state)
}

func (base *baseObject) attach(s *slot, state any) *Object {
	s.state, s.next = state, base.states()
	base.class, base.hasState = unsafe.String(&s.class[0], copy(s.class[:], base.class)), true
	return base.val
}

// CreateWith returns Object.create(proto) with a zeroed T attached as a *T, all in one allocation.
func CreateWith[T any](r *Realm, proto *Object) (*Object, *T) {
	all := new(struct {
		whole wholeShaped
		slot  slot
		state T
	})
	return r.asShaped(&all.whole, proto).attach(&all.slot, &all.state), &all.state
}

// State returns the state of type T that is attached to v, or T's zero value. T may be an
// interface. It does not look through proxies or prototypes.
func State[T any](v Value) (state T) {
	if o := AsObject(v); o != nil {
		for s := baseOf(o).states(); s != nil; s = s.next {
			if found, ok := s.state.(T); ok {
				return found
			}
		}
	}
	return state
}
