package engine

// goja's methods of Promise make two functions for each promise. These make none, and leave subclasses
// to goja.

import (
	"slices"

	"github.com/dop251/goja"
)

type promises struct {
	class, prototype   *Object
	then               Value
	constructor, thens site
	species            symbolGuard
}

// stockPromises returns what the realm knows of the Promise class.
func (r *Realm) stockPromises() *promises {
	if r.promises == nil {
		r.Intrinsic("Promise")
	}
	return r.promises
}

// hasStockConstructor reports whether p.constructor is known to be Promise.
func (r *Realm) hasStockConstructor(p *promiseObject) bool {
	known := r.stockPromises()
	return AsObject(known.constructor.get(p.val)) == known.class
}

// isStockPromise reports whether then would make a plain promise, and run no script to find that out.
func (r *Realm) isStockPromise(p *promiseObject) bool {
	return p != nil && r.hasStockConstructor(p) && r.promises.species.holds(r.promises.class, SymSpecies, isStockSpecies)
}

// mayBeThenable is false if v is known to have no then.
func (r *Realm) mayBeThenable(v Value) bool {
	return AsObject(v) != nil && ifaceOf(r.stockPromises().thens.get(v)).tab != tabs.undefined
}

func (r *Realm) mendPromise(class *Object) {
	proto := AsObject(Get(class, "prototype"))
	r.promises = &promises{class: class, prototype: proto, then: Get(proto, "then"), constructor: r.siteFor("constructor"), thens: r.siteFor("then")}
	construct := *constructorSlot(class)
	*constructorSlot(class) = func(args []Value, newTarget *Object) *Object {
		if newTarget != nil && newTarget != class || len(args) == 0 || !IsFunction(args[0]) {
			return construct(args, newTarget)
		}
		d := r.NewPromise()
		d.Attempt(func() { r.Call(args[0], Undefined, d.resolver(), d.rejecter()) })
		return d.Promise
	}
	override(proto, "then", func(c Call, then Func) Value {
		if p := promiseOf(c.This); r.isStockPromise(p) {
			return r.derive(p, c.Argument(0), c.Argument(1))
		}
		return then(c)
	})
	override(proto, "finally", func(c Call, finally Func) Value {
		if !r.isStockPromise(promiseOf(c.This)) || !IsFunction(c.Argument(0)) {
			return finally(c)
		}
		return r.Invoke(AsObject(c.This), "then", r.finalizer(c.Argument(0), false), r.finalizer(c.Argument(0), true))
	})
	stock := func(method string, f func(Value) *Object) {
		override(class, method, func(c Call, original Func) Value {
			if AsObject(c.This) != class {
				return original(c)
			}
			return f(c.Argument(0))
		})
	}
	stock("resolve", r.Resolved)
	stock("reject", r.Rejected)
	stock("all", func(iterable Value) *Object { return r.gather(iterable, Fulfilled) })
	stock("any", func(iterable Value) *Object { return r.gather(iterable, Rejected) })
	// goja's follows a later edition, in which a promise that the callback returns is passed on as it is.
	withResolvers := Get(class, "withResolvers")
	replace(class, "try", func(c Call) Value {
		made, outcome, result := AsObject(r.Call(withResolvers, c.This)), "resolve", Undefined
		if thrown := r.Try(func() { result = r.Call(c.Argument(0), Undefined, Rest(c, 1)...) }); thrown != nil {
			outcome, result = "reject", thrown.Value()
		}
		r.Call(Get(made, outcome), Undefined, result)
		return Get(made, "promise")
	})
}

// derive returns p.then(fulfilled, rejected).
func (r *Realm) derive(p *promiseObject, fulfilled, rejected Value) *Object {
	d := r.NewPromise()
	react(p, func(v Value) { d.settleBy(fulfilled, v, false) }, func(v Value) { d.settleBy(rejected, v, true) })
	return d.Promise
}

// settleBy passes on a promise's value or reason, through a handler if that is a function.
func (d *Deferred) settleBy(handler, v Value, isReason bool) {
	switch {
	case IsFunction(handler):
		if thrown := d.realm.Try(func() { v = d.realm.Call(handler, Undefined, v) }); thrown != nil {
			d.Reject(thrown.Value())
			return
		}
		d.Resolve(v)
	case isReason:
		d.Reject(v)
	default:
		d.Resolve(v)
	}
}

// finalizer returns one of the handlers of finally, which waits for its callback and then passes on
// what it was given.
func (r *Realm) finalizer(callback Value, rethrows bool) *Object {
	return r.newNative("", 1, func(c Call) Value {
		outcome := c.Argument(0)
		return r.Invoke(r.Resolved(r.Call(callback, Undefined)), "then", r.newNative("", 0, func(Call) Value {
			if rethrows {
				panic(outcome)
			}
			return outcome
		}).val)
	}).val
}

// gather is Promise.all, which waits for all to be fulfilled, and Promise.any, for all to be rejected.
func (r *Realm) gather(iterable Value, awaited goja.PromiseState) *Object {
	class := r.promises.class
	return r.Async(func(d *Deferred) {
		resolve := r.MustBeFunction(Get(class, "resolve"))
		var values []Value
		var cutShort Value
		left := 1
		finish := func() {
			if left--; left == 0 && awaited == Fulfilled {
				d.Resolve(r.NewArray(values...))
			} else if left == 0 {
				failure := r.Construct(r.Intrinsic("AggregateError"), r.NewArray(), Str("All promises were rejected"))
				Define(failure, "errors", r.NewArray(values...), Hidden)
				d.Reject(failure)
			}
		}
		settle, settler := d.Reject, d.rejecter
		if awaited == Rejected {
			settle, settler = d.Resolve, d.resolver
		}
		for item := range r.Iterate(iterable) {
			index := len(values)
			values, left = append(values, nil), left+1
			store := func(v Value) {
				if values[index] == nil {
					values[index] = v
					finish()
				}
			}
			next := r.Call(resolve, class, item)
			if p := promiseOf(next); r.isStockPromise(p) && r.promises.thens.get(next) == r.promises.then {
				if awaited == Fulfilled {
					react(p, store, settle)
				} else {
					react(p, settle, store)
				}
				continue
			}
			if cutShort == nil {
				cutShort = settler()
			}
			handlers := []Value{r.NewFunction("", 1, func(c Call) Value { store(c.Argument(0)); return Undefined }), cutShort}
			if awaited == Rejected {
				slices.Reverse(handlers)
			}
			r.Call(GetOf(r, next, "then"), next, handlers...)
		}
		finish()
	})
}
