package engine

import "github.com/dop251/goja"

// A Deferred is a promise with the means to settle it. Only the first settling counts.
type Deferred struct {
	Promise         *Object
	resolve, reject func(any) error
}

// NewPromise returns a pending promise.
func (r *Realm) NewPromise() *Deferred {
	promise, resolve, reject := r.VM.NewPromise()
	return &Deferred{r.VM.ToValue(promise).(*Object), resolve, reject}
}

// Resolve fulfils the promise, or makes it follow a thenable.
func (d *Deferred) Resolve(v Value) { rethrow(d.resolve(v)) }

// Reject rejects the promise.
func (d *Deferred) Reject(reason Value) { rethrow(d.reject(reason)) }

func rethrow(err error) {
	if err != nil {
		panic(err)
	}
}

// Resolved returns Promise.resolve(v).
func (r *Realm) Resolved(v Value) *Object {
	return AsObject(r.Call(r.Intrinsic("Promise.resolve"), r.Intrinsic("Promise"), v))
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
	if ex := r.Try(func() { f(d) }); ex != nil {
		d.Reject(ex.Value())
	}
	return d.Promise
}

// Then returns Promise.resolve(v).then(fulfilled, rejected). Either function may be nil.
func (r *Realm) Then(v Value, fulfilled, rejected func(Value) Value) *Object {
	return AsObject(r.Call(r.Intrinsic("Promise.prototype.then"), r.Resolved(v), r.reaction(fulfilled), r.reaction(rejected)))
}

func (r *Realm) reaction(f func(Value) Value) Value {
	if f == nil {
		return Undefined
	}
	return r.NewFunction("", 1, func(c Call) Value { return f(c.Argument(0)) })
}

// The states of a promise.
const (
	Pending   = goja.PromiseStatePending
	Fulfilled = goja.PromiseStateFulfilled
	Rejected  = goja.PromiseStateRejected
)

// PromiseState returns the state of an object of BrandPromise, and its value or reason.
func PromiseState(promise *Object) (goja.PromiseState, Value) {
	p := (*goja.Promise)(implOf(promise).data)
	return p.State(), Or(p.Result(), Undefined)
}

// MarkHandled keeps an object of BrandPromise from being reported as an unhandled rejection.
func (r *Realm) MarkHandled(promise *Object) {
	r.Then(promise, nil, func(Value) Value { return Undefined })
}

// TrackRejections has track told when a promise is rejected with no handler, and when such a
// promise gets its first.
func (r *Realm) TrackRejections(track func(promise *Object, handled bool)) {
	r.VM.SetPromiseRejectionTracker(func(p *goja.Promise, op goja.PromiseRejectionOperation) {
		track(r.VM.ToValue(p).(*Object), op == goja.PromiseRejectionHandle)
	})
}
