package engine

import "strings"

// A referencing instruction makes the target of a logical assignment, a pattern or a for…of out of a
// member. goja boxes a primitive there and forgets it, so that writing to it would seem to succeed.
type referencing struct {
	withRealm
	depth  int // of the member's base, on the stack
	strict bool
}

func (r *Realm) referencing(in instruction) instruction {
	kind := implName(partsOf(in))
	return &referencing{withRealm{standIn{in}, r}, strings.Count(kind, "Elem"), strings.HasSuffix(kind, "Strict")}
}

func (ref *referencing) exec(m *machine) {
	// goja rightly throws for null before it converts a key that is an object.
	if base := m.peek(ref.depth); AsObject(base) == nil && (!IsNullish(base) || AsObject(m.peek(0)) == nil) {
		m.stack[m.sp-1-ref.depth] = ref.realm.proxyOfPrimitive(base, ref.strict)
	}
	ref.replaced.exec(m)
}

// proxyOfPrimitive returns an object that is read and written as a primitive is.
func (r *Realm) proxyOfPrimitive(base Value, strict bool) *Object {
	boxed := func(verb, doing string, key Value) *Object {
		if IsNullish(base) {
			r.Throwf("TypeError", "Cannot %s properties of %s (%s '%s')", verb, base, doing, Describe(key))
		}
		return base.ToObject(r.VM)
	}
	traps := r.Create(nil)
	DefineMethod(r, traps, "get", 2, func(c Call) Value {
		return r.Call(r.Intrinsic("Reflect.get"), Undefined, boxed("read", "reading", c.Argument(1)), c.Argument(1), base)
	})
	DefineMethod(r, traps, "set", 3, func(c Call) Value {
		key := c.Argument(1)
		o := boxed("set", "setting", key)
		if r.Call(r.Intrinsic("Reflect.set"), Undefined, o, key, c.Argument(2), base) == False && strict {
			problem := "Cannot create property '%s' on %s '%s'"
			if HasOwn(o, KeyOf(key)) {
				problem = "Cannot assign to read only property '%s' of %s '%s'"
			}
			r.Throwf("TypeError", problem, Describe(key), TypeOf(base), Describe(base))
		}
		return True
	})
	return r.Construct(r.Intrinsic("Proxy"), r.Create(nil), traps)
}
