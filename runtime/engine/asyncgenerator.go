package engine

import "strings"

// asyncPrototypes are those of async iteration, made at first use.
type asyncPrototypes struct{ iterator, generator, function *Object }

// AsyncIteratorPrototype returns %AsyncIteratorPrototype%.
func (r *Realm) AsyncIteratorPrototype() *Object { return r.asyncPrototypes().iterator }

func (r *Realm) asyncPrototypes() *asyncPrototypes {
	p, fresh := Local[asyncPrototypes](r)
	if !fresh {
		return p
	}
	p.iterator = r.NewObject()
	DefineMethod(r, p.iterator, SymAsyncIterator, 0, func(c Call) Value { return c.This })
	DefineMethod(r, p.iterator, SymAsyncDispose, 0, func(c Call) Value {
		return r.Async(func(d *Deferred) {
			if method := Method(r, c.This, "return"); method != nil {
				r.Await(r.Call(method, c.This), func(Value) { d.Resolve(Undefined) }, d.Reject)
			} else {
				d.Resolve(Undefined)
			}
		})
	})

	p.generator, p.function = r.Create(p.iterator), r.Create(r.functionPrototype)
	constructor := r.NewFunction("AsyncGeneratorFunction", 1, nil)
	r.compileThrough(constructor, "async function*")
	SetPrototype(constructor, r.Intrinsic("Function"))
	Define(constructor, "prototype", p.function, 0)
	Define(p.function, "prototype", p.generator, Configurable)
	Define(p.function, "constructor", constructor, Configurable)
	Define(p.function, SymToStringTag, Str("AsyncGeneratorFunction"), Configurable)
	Define(p.generator, "constructor", p.function, Configurable)
	for _, how := range [...]resumption{byNext, byReturn, byThrow} {
		DefineMethod(r, p.generator, how.method(), 1, func(c Call) Value { return r.requestOf(c.This, how, c.Argument(0)) })
	}
	Define(p.generator, SymToStringTag, Str("AsyncGenerator"), Configurable)
	return p
}

// makeAsyncGeneratorFunction gives a new generator function the prototypes of an async one. The
// generators that it returns then inherit our next, return and throw.
func (r *Realm) makeAsyncGeneratorFunction(function *Object) {
	p := r.asyncPrototypes()
	baseOf(function).prototype = p.function
	baseOf(AsObject(Get(function, "prototype"))).prototype = p.generator
}

// IsAsyncGeneratorFunction tells which functions of BrandGeneratorFunction are async.
func IsAsyncGeneratorFunction(v Value) bool {
	return BrandOf(v) == BrandGeneratorFunction && strings.HasPrefix(scriptFunction(AsObject(v)).src, "async")
}

type asyncGenerator struct {
	coroutine
	realm    *Realm
	requests []request // the first is being served if busy is set

	started, busy, done bool
	inner               *AsyncIterator // of a yield*
}

type request struct {
	how    resumption
	value  Value
	result *Deferred
}

func (r *Realm) asyncGeneratorOf(v Value) *asyncGenerator {
	if g := State[*asyncGenerator](v); g != nil || BrandOf(v) != BrandGenerator {
		return g
	}
	prg := suspendedIn(AsObject(v)).prg
	if u := unitOf(prg); u == nil || !strings.HasPrefix(u.text.Code[max(prg.srcMap[0].srcPos-u.text.Prefix, 0):], "async") {
		return nil
	}
	g := &asyncGenerator{coroutine: coroutine{generator: AsObject(v)}, realm: r}
	Attach(g.generator, g)
	return g
}

func (r *Realm) requestOf(this Value, how resumption, v Value) *Object {
	g := r.asyncGeneratorOf(this)
	if g == nil {
		return r.Async(func(*Deferred) { r.Incompatible(this, "[AsyncGenerator].prototype."+how.method()) })
	}
	result := r.NewPromise()
	g.requests = append(g.requests, request{how, v, result})
	g.serve()
	return result.Promise
}

// serve starts on the waiting requests, unless one is being served.
func (g *asyncGenerator) serve() {
	for !g.busy && len(g.requests) > 0 {
		next := g.requests[0]
		g.busy, g.done, g.started = true, g.done || !g.started && next.how != byNext, true
		switch {
		case next.how == byReturn && g.done:
			g.await(next.value, func(v Value) { g.answer(v, true) }, g.refuse)
		case next.how == byReturn:
			g.await(next.value, func(v Value) { g.proceed(byReturn, v) }, func(reason Value) { g.proceed(byThrow, reason) })
		case !g.done:
			g.proceed(next.how, next.value)
		case next.how == byThrow:
			g.refuse(next.value)
		default:
			g.answer(Undefined, true)
		}
	}
}

// await goes on later with one of two functions, and then serves the requests that came meanwhile.
func (g *asyncGenerator) await(v Value, fulfilled, rejected func(Value)) {
	g.realm.Await(v, func(v Value) { fulfilled(v); g.serve() }, func(reason Value) { rejected(reason); g.serve() })
}

func (g *asyncGenerator) finishRequest(settle func(*Deferred, Value), v Value) {
	result := g.requests[0].result
	g.requests[0] = request{}
	if len(g.requests) == 1 {
		g.requests = g.requests[:0]
	} else {
		g.requests = g.requests[1:]
	}
	settle(result, v)
	g.busy = false
}

func (g *asyncGenerator) answer(v Value, done bool) {
	g.finishRequest((*Deferred).Resolve, g.realm.IteratorResult(v, done))
}

func (g *asyncGenerator) refuse(reason Value) { g.finishRequest((*Deferred).Reject, reason) }

func (g *asyncGenerator) proceed(how resumption, v Value) {
	if g.inner != nil {
		g.delegate(how, v)
	} else {
		g.run(how, v)
	}
}

func (g *asyncGenerator) next(v Value) { g.run(byNext, v) }

func (g *asyncGenerator) throw(reason Value) { g.run(byThrow, reason) }

// run resumes the generator's own code.
func (g *asyncGenerator) run(how resumption, v Value) {
	defer g.realm.Descend()()
	g.inner = nil
	why, operand, thrown := g.realm.resume(&g.coroutine, how, v)
	if thrown != nil {
		g.done = true
		g.refuse(thrown.Value())
		return
	}
	switch why {
	case finished:
		g.done = true
		g.answer(operand, true)
	case awaited:
		g.await(operand, g.next, g.throw)
	case yielded, yieldedForResult:
		g.await(operand, func(v Value) { g.answer(v, false) }, g.throw)
	case delegated, delegatedForResult:
		if g.attempt(func() { g.inner = g.realm.IterateAsync(operand) }) {
			g.delegate(byNext, Undefined)
		}
	}
}

// attempt runs f, and throws its exception into the generator.
func (g *asyncGenerator) attempt(f func()) bool {
	thrown := g.realm.Try(f)
	if thrown != nil {
		g.throw(thrown.Value())
	}
	return thrown == nil
}

// delegate passes a request on to the iterator of a yield*.
func (g *asyncGenerator) delegate(how resumption, v Value) {
	r, inner := g.realm, g.inner
	var pending Value
	if !g.attempt(func() { pending = inner.call(how, v) }) {
		return
	}
	switch {
	case pending == nil && how == byReturn:
		g.await(v, func(v Value) { g.run(byReturn, v) }, g.throw)
	case pending == nil:
		inner.Close(func(failure Value) {
			g.throw(Or(failure, r.NewError("TypeError", "The iterator does not provide a 'throw' method")))
			g.serve()
		})
	default:
		g.await(pending, func(result Value) {
			var done bool
			switch {
			case !g.attempt(func() { v, done = r.Unpack(result) }):
			case !done:
				g.answer(v, false)
			case how == byReturn:
				g.run(byReturn, v)
			default:
				g.next(v)
			}
		}, g.throw)
	}
}
