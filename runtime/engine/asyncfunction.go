package engine

// For each call of an async function, and each await of a value that is no promise, goja makes two
// functions to settle a promise with. A lean async function is driven from here, on goja's generator,
// with a Deferred and one pair of reactions for all its awaits.

import "unsafe"

// An asyncCall begins as goja's own record does, which is how a stack finds the calls that await it.
type asyncCall struct {
	asyncRunner
	capability promiseCapability
	result     *Deferred
	// These are made at the first await that needs them.
	waiting *asyncWait
	job     func() // goes on with value
	value   Value
}

type asyncWait struct {
	reactions [2]promiseReaction
	handlers  [2]Func
}

func (t *table) makeAsync() {
	t.makeLeanFunction()
	vmCall.set(t, callAsync)
	asCallable.set(t, asyncAsCallable)
}

func asyncAsCallable(p self) (Func, bool) {
	return func(c Call) Value {
		f := (*funcObject)(p)
		m := realmOf(f.val).machine
		m.push(Or(c.This, Undefined))
		m.push(f.val)
		for _, arg := range c.Arguments {
			m.push(Or(arg, Undefined))
		}
		return startAsync(f, m, len(c.Arguments))
	}, true
}

func callAsync(p self, m *machine, args int) {
	m.push(startAsync((*funcObject)(p), m, args))
	m.pc++
}

// startAsync takes the receiver, the function and the arguments off the stack.
func startAsync(f *funcObject, m *machine, args int) *Object {
	r, base := realmOf(f.val), m.sp-args-2
	call := &asyncCall{result: r.NewPromise()}
	call.gen.vm, call.f, call.promiseCap, call.capability.promise = m, f.val, &call.capability, call.result.Promise
	defer leaveGenerator(&call.gen, enterGenerator(&call.gen))
	if implOf(f.val).tab == &tables.asyncArrow.itab {
		enterArrow(unsafe.Pointer(f), m, args)
	} else {
		enterFunction(f, m, args)
	}
	call.stopped(stepGenerator(&call.gen))
	m.sp = base
	return call.result.Promise
}

// stopped is given what the function returned, awaited or threw.
func (call *asyncCall) stopped(v Value, why suspension, thrown *Exception) {
	for thrown == nil && why != finished {
		if thrown = call.await(v); thrown == nil {
			return
		}
		v, why, thrown = throwInGenerator(&call.gen, thrown.Value())
	}
	if thrown != nil {
		call.result.Reject(thrown.Value())
	} else {
		call.result.Resolve(v)
	}
}

// await returns what was thrown in making a promise of v.
func (call *asyncCall) await(v Value) *Exception {
	r, p := call.result.realm, promiseOf(v)
	if p != nil && !r.hasStockConstructor(p) || p == nil && (r.jobs.tracer != nil || r.mayBeThenable(v)) {
		if thrown := r.Try(func() { p = promiseOf(r.Resolved(v)) }); thrown != nil {
			return thrown
		}
	}
	if p != nil && (p.state != Fulfilled || r.jobs.tracer != nil) {
		w := call.waiting
		if w == nil {
			w = new(asyncWait)
			call.waiting = w
			for i, how := range [...]resumption{byNext, byThrow} {
				w.handlers[i] = func(c Call) Value { return call.resume(how, c.Argument(0)) }
				w.reactions[i] = promiseReaction{typ: i, handler: &w.handlers[i], asyncRunner: unsafe.Pointer(call)}
			}
		}
		addReactions(p, &w.reactions[0], &w.reactions[1])
		return nil
	}
	if call.value = v; p != nil {
		call.value, p.handled = p.result, true
	}
	if call.job == nil {
		call.job = func() { call.resume(byNext, call.value) }
	}
	r.Enqueue(call.job)
	return nil
}

func (call *asyncCall) resume(how resumption, v Value) Value {
	m := call.gen.vm
	m.curAsyncRunner, call.value = unsafe.Pointer(call), nil
	defer func() { m.curAsyncRunner = nil }()
	if how == byNext {
		call.stopped(resumeGenerator(&call.gen, v))
	} else {
		call.stopped(throwInGenerator(&call.gen, v))
	}
	return Undefined
}
