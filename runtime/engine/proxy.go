package engine

import (
	"slices"

	"github.com/dop251/goja"
)

// An interposer stands between a proxy and the handler that a script gave it, where goja needs help.
type interposer struct {
	goja.DynamicObject // nil: a proxy only ever gets its handler's properties

	realm   *Realm
	handler *Object
	cyclic  bool // even a missing trap must count towards the depth

	// goja calls a trap as soon as it has read it, so one function can forward to each in turn.
	forward *Object
	name    string
	trap    Value
}

func (r *Realm) interpose(proxy *Object) *interposer {
	in := State[*interposer](proxy)
	if in != nil {
		return in
	}
	in = &interposer{realm: r, handler: *handlerOf(proxy)}
	in.forward = r.NewFunction("", 0, func(c Call) Value {
		defer r.Descend()()
		// goja gives these two an array that lies in its own stack, and so changes if it is kept.
		if list := slices.Index([]string{"", "construct", "apply"}, in.name); list > 0 {
			c.Arguments[list] = r.NewArray(Elements(AsObject(c.Arguments[list]))...)
		}
		return r.Call(in.trap, in.handler, c.Arguments...)
	})
	*handlerOf(Attach(proxy, in)) = r.VM.NewDynamicObject(in)
	return in
}

// Get returns what stands for a trap.
func (in *interposer) Get(name string) Value {
	defer in.realm.Descend()()
	trap := Get(in.handler, name)
	if IsNullish(trap) && in.cyclic {
		trap = in.realm.Intrinsic("Reflect." + name)
	}
	if !IsFunction(trap) {
		return trap
	}
	in.name, in.trap = name, trap
	return in.forward
}

func (r *Realm) mendProxy(class *Object) {
	mended := func(proxy *Object) *Object {
		if IsFunction(proxy) {
			r.interpose(proxy)
		}
		return r.linked(proxy)
	}
	construct := *constructorSlot(class)
	*constructorSlot(class) = func(args []Value, newTarget *Object) *Object { return mended(construct(args, newTarget)) }
	override(class, "revocable", func(c Call, revocable Func) Value {
		pair := revocable(c)
		mended(AsObject(Get(AsObject(pair), "proxy")))
		return pair
	})
	// goja cannot have a proxy on the right of instanceof.
	overrideFunction(AsObject(Get(r.functionPrototype, SymHasInstance)), func(c Call, hasInstance Func) Value {
		if BrandOf(c.This) != BrandProxy || !IsFunction(c.This) {
			return hasInstance(c)
		}
		return r.Call(r.Intrinsic("Object.prototype.isPrototypeOf"), Get(AsObject(c.This), "prototype"), c.Argument(0))
	})
}

// guardCycle prepares for an object to inherit from itself through a proxy, which is legal. goja
// would follow such a cycle by recursion in Go.
func (r *Realm) guardCycle(object, proto Value) {
	proxy := AsObject(proto)
	for proxy != nil && implOf(proxy).tab != tabs.proxy {
		proxy = proxy.Prototype()
	}
	if proxy == nil {
		return
	}
	if _, handler := ProxyParts(proxy); handler != nil && leadsTo(proxy, object) { // one that Go made has no handler
		r.interpose(proxy).cyclic = true
	}
}

// leadsTo reports whether a look-up that begins at one object can reach another.
func leadsTo(from *Object, to Value) bool {
	seen := map[*Object]bool{nil: true}
	for queue := []*Object{from}; len(queue) > 0; queue = queue[1:] {
		if o := queue[0]; o == to {
			return true
		} else if !seen[o] && implOf(o).tab == tabs.proxy {
			target, handler := ProxyParts(o)
			seen[o], queue = true, append(queue, target, handler)
		} else if !seen[o] {
			seen[o], queue = true, append(queue, o.Prototype())
		}
	}
	return false
}
