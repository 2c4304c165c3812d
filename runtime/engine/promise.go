package engine

import "github.com/dop251/goja"

// A Deferred is a promise with the means to settle it. Only the first settling counts.
type Deferred struct {
	Promise *Object

	realm   *Realm
	settled bool
}

// NewPromise returns a pending promise.
func (r *Realm) NewPromise() *Deferred {
	all := new(struct {
		Object
		impl     promiseObject
		deferred Deferred
	})
	all.deferred = Deferred{realm: r, Promise: r.adopt(&all.Object, &all.impl.baseObject, tabs.promise, "Object", r.stockPromises().prototype)}
	return &all.deferred
}

// Resolve fulfils the promise, or makes it follow a thenable.
func (d *Deferred) Resolve(v Value) {
	if d.settled {
		return
	}
	d.settled = true
	r, promise := d.realm, promiseOf(d.Promise)
	var then Value
	if o := AsObject(v); o == d.Promise {
		rejectPromise(promise, r.NewError("TypeError", "Chaining cycle detected for promise #<Promise>"))
		return
	} else if r.mayBeThenable(v) {
		if ex := r.Try(func() { then = Get(o, "then") }); ex != nil {
			rejectPromise(promise, ex.Value())
			return
		}
	}
	if IsFunction(then) {
		r.follow(d.Promise, v, then)
	} else {
		fulfillPromise(promise, Or(v, Undefined))
	}
}

func (r *Realm) follow(promise *Object, thenable, then Value) {
	r.enqueueReaction(func() {
		d := &Deferred{Promise: promise, realm: r}
		if p := promiseOf(thenable); then == r.promises.then && r.isStockPromise(p) {
			react(p, d.Resolve, d.Reject)
		} else {
			d.Attempt(func() { r.Call(then, thenable, d.resolver(), d.rejecter()) })
		}
	})
}

// Reject rejects the promise.
func (d *Deferred) Reject(reason Value) {
	if !d.settled {
		d.settled = true
		rejectPromise(promiseOf(d.Promise), Or(reason, Undefined))
	}
}

// resolver returns Resolve as a JavaScript function.
func (d *Deferred) resolver() *Object {
	return d.realm.newNative("", 1, func(c Call) Value { d.Resolve(c.Argument(0)); return Undefined }).val
}

func (d *Deferred) rejecter() *Object {
	return d.realm.newNative("", 1, func(c Call) Value { d.Reject(c.Argument(0)); return Undefined }).val
}

// Attempt runs f, and rejects the promise with what it throws.
func (d *Deferred) Attempt(f func()) {
	if ex := d.realm.Try(f); ex != nil {
		d.Reject(ex.Value())
	}
}

func rethrow(err error) {
	if err != nil {
		panic(err)
	}
}

// Resolved returns Promise.resolve(v).
func (r *Realm) Resolved(v Value) *Object {
	if p := promiseOf(v); p != nil && (r.hasStockConstructor(p) || AsObject(Get(p.val, "constructor")) == r.promises.class) {
		return p.val
	}
	d := r.NewPromise()
	d.Resolve(v)
	return d.Promise
}

// Rejected returns Promise.reject(reason).
func (r *Realm) Rejected(reason Value) *Object {
	d := r.NewPromise()
	d.Reject(reason)
	return d.Promise
}

// Async runs f as the start of an async function: what it throws rejects the promise, and it may
// settle the promise itself, then or later.
func (r *Realm) Async(f func(*Deferred)) *Object {
	d := r.NewPromise()
	d.Attempt(func() { f(d) })
	return d.Promise
}

// Await calls one of two functions when v settles, on the tick at which an await expression would
// go on. They must not throw.
func (r *Realm) Await(v Value, fulfilled, rejected func(Value)) {
	if AsObject(v) == nil {
		r.enqueueReaction(func() { fulfilled(v) })
		return
	}
	var promise *Object
	if ex := r.Try(func() { promise = r.Resolved(v) }); ex != nil {
		rejected(ex.Value())
		return
	}
	react(promiseOf(promise), fulfilled, rejected)
}

func react(p *promiseObject, fulfilled, rejected func(Value)) {
	all := new(struct {
		reactions [2]promiseReaction
		handlers  [2]Func
	})
	for i, f := range [...]func(Value){fulfilled, rejected} {
		all.handlers[i] = func(c Call) Value { f(c.Argument(0)); return Undefined }
		all.reactions[i] = promiseReaction{typ: i, handler: &all.handlers[i]}
	}
	addReactions(p, &all.reactions[0], &all.reactions[1])
}

// Then returns Promise.resolve(v).then(fulfilled, rejected). Either function may be nil.
func (r *Realm) Then(v Value, fulfilled, rejected func(Value) Value) *Object {
	d := r.NewPromise()
	handler := func(f func(Value) Value, otherwise func(Value)) func(Value) {
		if f == nil {
			return otherwise
		}
		return func(v Value) { d.Attempt(func() { d.Resolve(f(v)) }) }
	}
	react(promiseOf(r.Resolved(v)), handler(fulfilled, d.Resolve), handler(rejected, d.Reject))
	return d.Promise
}

// The states of a promise.
const (
	Pending   = goja.PromiseStatePending
	Fulfilled = goja.PromiseStateFulfilled
	Rejected  = goja.PromiseStateRejected
)

// PromiseState returns the state of an object of BrandPromise, and its value or reason.
func PromiseState(promise *Object) (goja.PromiseState, Value) {
	p := promiseOf(promise)
	return p.state, Or(p.result, Undefined)
}

// MarkHandled keeps an object of BrandPromise from being reported as an unhandled rejection.
func (r *Realm) MarkHandled(promise *Object) {
	ignore := func(Value) {}
	react(promiseOf(promise), ignore, ignore)
}

// TrackRejections has track told when a promise is rejected with no handler, and when such a
// promise gets its first.
func (r *Realm) TrackRejections(track func(promise *Object, handled bool)) {
	r.VM.SetPromiseRejectionTracker(func(p *goja.Promise, op goja.PromiseRejectionOperation) {
		track(r.VM.ToValue(p).(*Object), op == goja.PromiseRejectionHandle)
	})
}
