package engine

// goja follows a chain of prototypes, proxies or iterator helpers by recursion in Go, and Go ends the
// process when its stack is full. Helpers count their depth as they are used. A look-up is too quick
// to count in, so a chain of the others is measured as it is made.
//
// Keeping each object's exact height above its heirs would make building a chain quadratic. One object
// in about 4,000, chosen by its address, is a milestone, and only those are counted.

import "unsafe"

// mostMilestones allows a chain of about 160,000 objects.
const mostMilestones = 40

func (base *baseObject) milestones() uint16 {
	hash := uint64(uintptr(unsafe.Pointer(base))) * 0x9e3779b97f4a7c15
	if (hash^hash>>32)*0xbf58476d1ce4e5b9>>52 == 0 {
		return base.height + 1
	}
	return base.height
}

// link is told that look-ups in one object go on in another, which may be nil. It throws if that makes
// a chain too long.
func (r *Realm) link(heir, parent *Object) {
	if base := baseOf(heir); base != nil && base.milestones() > 0 {
		r.raise(parent, base.milestones())
	}
}

func (r *Realm) raise(o *Object, height uint16) {
	for o != nil {
		base := baseOf(o)
		if base == nil || base.height >= height {
			return
		} else if height > mostMilestones {
			r.Overflow()
		}
		base.height = height
		if height = base.milestones(); implOf(o).tab != tabs.proxy {
			o = o.Prototype()
		} else if in := State[*interposer](o); in != nil && in.cyclic { // it counts as it is used
			return
		} else {
			target, handler := ProxyParts(o)
			r.raise(handler, height)
			o = target
		}
	}
}

// linked is link for an object that has just been made, and returns it.
func (r *Realm) linked(o *Object) *Object {
	if base := baseOf(o); base == nil || base.milestones() == 0 {
		return o
	} else if implOf(o).tab != tabs.proxy {
		r.link(o, o.Prototype())
		return o
	}
	target, handler := ProxyParts(o)
	r.link(o, target)
	r.link(o, handler)
	return o
}

// relink prepares for an object's prototype to be set.
func (r *Realm) relink(object, proto Value) {
	r.guardCycle(object, proto)
	heir := AsObject(object)
	for heir != nil && implOf(heir).tab == tabs.proxy {
		heir, _ = ProxyParts(heir)
	}
	// goja is about to refuse a plain cycle, which must not be measured.
	if heir != nil && baseOf(heir) != nil && baseOf(heir).milestones() > 0 && !leadsTo(AsObject(proto), heir) {
		r.link(heir, AsObject(proto))
	}
}

// A linking is an instruction that leaves objects on the stack whose prototypes a script chose.
type linking struct {
	withRealm
	count int
}

func (l *linking) exec(m *machine) {
	next := m.pc + 1
	if l.replaced.exec(m); m.pc != next { // it threw
		return
	}
	m.pc--
	for depth := range l.count {
		l.realm.linked(AsObject(m.peek(depth)))
	}
	m.pc++
}

func (r *Realm) guardChains() {
	override(r.Intrinsic("Object"), "setPrototypeOf", r.setPrototypeOf)
	accessor, _ := Own(r.ObjectPrototype, "__proto__")
	overrideFunction(accessor.Setter, func(c Call, set Func) Value {
		r.relink(c.This, c.Argument(0))
		return set(c)
	})
	r.guardFunction(AsObject(Get(r.functionPrototype, SymHasInstance))) // a bound function asks its target
	for _, proto := range [...]*Object{iteratorHelperPrototype(r.VM), iteratorWrapperPrototype(r.VM)} {
		r.guardFunction(AsObject(Get(proto, "return")))
		next := (*iteratorNextFunction)(implOf(AsObject(Get(proto, "next"))).data)
		r.guardFunction(next.val)
		stepperOf := next.getNextResult
		next.getNextResult = func(iterator *Object) func(Value) (Value, bool) {
			step := stepperOf(iterator)
			if step == nil {
				return nil
			}
			return func(v Value) (Value, bool) {
				defer r.Descend()()
				return step(v)
			}
		}
	}
}

func (r *Realm) setPrototypeOf(c Call, set Func) Value {
	r.relink(c.Argument(0), c.Argument(1))
	return set(c)
}
