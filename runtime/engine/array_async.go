package engine

// An asyncCollector is one call of Array.fromAsync.
type asyncCollector struct {
	*Realm
	result *Deferred
	array  *Object
	count  int
	mapper func(v, index Value) Value // nil if there is none

	iterator *AsyncIterator // or else the items are like an array
	items    *Object
	length   int
}

func (r *Realm) fromAsync(c Call) Value {
	return r.Async(func(d *Deferred) {
		a := &asyncCollector{Realm: r, result: d}
		if mapper, this := c.Argument(1), c.Argument(2); mapper != Undefined {
			r.MustBeFunction(mapper)
			a.mapper = func(v, index Value) Value { return r.Call(mapper, this, v, index) }
		}
		class := c.This
		if !IsConstructor(class) {
			class = r.Intrinsic("Array")
		}
		if start := r.asyncIteration(c.Argument(0)); start != nil {
			a.array = r.Construct(class)
			a.iterator = start()
		} else {
			a.items = c.Argument(0).ToObject(r.VM)
			a.length = Length(a.items)
			a.array = r.Construct(class, Int(a.length))
		}
		a.next()
	})
}

// await goes on with then, and sends what is thrown on the way to fail.
func (a *asyncCollector) await(v Value, then, fail func(Value)) {
	a.Await(v, func(v Value) {
		if thrown := a.Try(func() { then(v) }); thrown != nil {
			fail(thrown.Value())
		}
	}, fail)
}

func (a *asyncCollector) next() {
	switch {
	case a.iterator != nil:
		a.await(a.iterator.Next(), func(step Value) {
			if Get(a.iteratorResult(step), "done").ToBoolean() {
				a.finish()
			} else {
				a.take(Get(AsObject(step), "value"))
			}
		}, a.result.Reject)
	case a.count < a.length:
		a.await(At(a.items, a.count), a.take, a.result.Reject)
	default:
		a.finish()
	}
}

func (a *asyncCollector) take(v Value) {
	store := func(v Value) {
		createElement(a.array, a.count, v)
		a.count++
		a.result.Attempt(a.next)
	}
	if thrown := a.Try(func() {
		if a.mapper == nil {
			store(v)
		} else {
			a.await(a.mapper(v, Int(a.count)), store, a.abandon)
		}
	}); thrown != nil {
		a.abandon(thrown.Value())
	}
}

func (a *asyncCollector) abandon(reason Value) {
	if a.iterator == nil {
		a.result.Reject(reason)
	} else {
		a.iterator.Close(func(Value) { a.result.Reject(reason) })
	}
}

func (a *asyncCollector) finish() {
	Set(a.array, "length", Int(a.count))
	a.result.Resolve(a.array)
}
