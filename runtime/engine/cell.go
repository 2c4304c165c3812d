package engine

import "unsafe"

// A Cell is the memory of an object within a larger allocation, for objects that live and die
// together. Room is an array of Values, one for each property that is to fit.
type Cell[Room any] struct {
	room  Room
	whole wholeShaped
}

// Build is Realm.Build in a zeroed cell.
func (c *Cell[Room]) Build(r *Realm, proto *Object, s Shape, values ...Value) *Object {
	if s.irregular {
		return r.Build(proto, s, values...)
	}
	o := r.asShaped(&c.whole, proto)
	o.slots = unsafe.Slice((*Value)(unsafe.Pointer(&c.room)), unsafe.Sizeof(c.room)/unsafe.Sizeof(Value(nil)))[:0]
	if s.shape == nil {
		return o.val
	}
	return o.become(s.shape, values)
}

// A Peg is to Attach as a Cell is to Build.
type Peg struct{ slot slot }

// Attach is Attach on an unused peg, for an ordinary object.
func (p *Peg) Attach(o *Object, state any) *Object { return baseOf(o).attach(&p.slot, state) }
