package engine

// An AsyncIterator steps through an iterable as for await does.
type AsyncIterator struct {
	realm    *Realm
	iterator *Object
	next     Value
	sync     bool // it is a plain iterator, whose values are awaited
}

// IterateAsync starts on an async iterable, or on a plain one.
func (r *Realm) IterateAsync(iterable Value) *AsyncIterator {
	it := r.TryIterateAsync(iterable)
	if it == nil {
		r.Throwf("TypeError", "%s is not async iterable", Describe(iterable))
	}
	return it
}

// TryIterateAsync is IterateAsync, but returns nil for a value that is not iterable.
func (r *Realm) TryIterateAsync(iterable Value) *AsyncIterator {
	if start := r.asyncIteration(iterable); start != nil {
		return start()
	}
	return nil
}

// asyncIteration finds how to start on an iterable, or returns nil.
func (r *Realm) asyncIteration(iterable Value) (start func() *AsyncIterator) {
	it := &AsyncIterator{realm: r}
	method := Method(r, iterable, SymAsyncIterator)
	if it.sync = method == nil; it.sync {
		if method = Method(r, iterable, SymIterator); method == nil {
			return nil
		}
	}
	return func() *AsyncIterator {
		if it.iterator = AsObject(r.Call(method, iterable)); it.iterator == nil {
			r.Throwf("TypeError", "Result of the Symbol.asyncIterator method is not an object")
		}
		it.next = Get(it.iterator, "next")
		return it
	}
}

// Next calls the iterator's next method. Await what it returns, and Unpack that.
func (it *AsyncIterator) Next() Value { return it.call(byNext) }

// Unpack reads the result of an iterator's step.
func (r *Realm) Unpack(result Value) (value Value, done bool) {
	record := r.iteratorResult(result)
	done = Get(record, "done").ToBoolean()
	return Get(record, "value"), done
}

func (r *Realm) iteratorResult(result Value) *Object {
	if AsObject(result) == nil {
		r.Throwf("TypeError", "Iterator result %s is not an object", Describe(result))
	}
	return AsObject(result)
}

// Close calls the iterator's return method, if it has one, and awaits the result. failure is nil
// if that went well.
func (it *AsyncIterator) Close(done func(failure Value), args ...Value) {
	r := it.realm
	var pending Value
	if thrown := r.Try(func() { pending = it.call(byReturn, args...) }); thrown != nil {
		done(thrown.Value())
	} else if pending == nil {
		done(nil)
	} else {
		r.Await(pending, func(result Value) {
			if thrown := r.Try(func() { r.iteratorResult(result) }); thrown != nil {
				done(thrown.Value())
			} else {
				done(nil)
			}
		}, done)
	}
}

// call returns what to await, or nil if the iterator lacks the method.
func (it *AsyncIterator) call(how resumption, args ...Value) Value {
	if !it.sync {
		return it.callOwn(how, args)
	}
	r := it.realm
	return r.Async(func(d *Deferred) {
		result := it.callOwn(how, args)
		switch {
		case result == nil && how == byReturn:
			d.Resolve(r.IteratorResult(Call{Arguments: args}.Argument(0), true))
			return
		case result == nil:
			if closed := it.callOwn(byReturn, nil); closed != nil {
				r.iteratorResult(closed)
			}
			r.Throwf("TypeError", "The iterator does not provide a 'throw' method")
		}
		value, done := r.Unpack(result)
		r.Await(value, func(v Value) { d.Resolve(r.IteratorResult(v, done)) }, func(reason Value) {
			if !done && how != byReturn {
				_ = r.Try(func() { it.callOwn(byReturn, nil) }) // the first error is the one to report
			}
			d.Reject(reason)
		})
	})
}

func (it *AsyncIterator) callOwn(how resumption, args []Value) Value {
	r := it.realm
	if how == byNext {
		return r.Call(it.next, it.iterator, args...)
	}
	if method := Method(r, it.iterator, how.method()); method != nil {
		return r.Call(method, it.iterator, args...)
	}
	return nil
}
