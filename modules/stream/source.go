package stream

// This file is async iteration for Go code: what for await and async generators are to scripts.

import js "github.com/gonode/gonode/runtime/engine"

// A Result is given the outcome of an asynchronous step: a value or an error, the other being nil.
type Result func(value, err js.Value)

// Settle returns the Result that settles a promise.
func Settle(d *js.Deferred) Result {
	return func(value, err js.Value) {
		if err != nil {
			d.Reject(err)
		} else {
			d.Resolve(js.Or(value, js.Undefined))
		}
	}
}

// Await gives then the outcome of await v.
func (m *Module) Await(v js.Value, then Result) {
	m.rt.Await(v, func(value js.Value) { m.rt.Guard(func() { then(value, nil) }) }, func(err js.Value) { m.rt.Guard(func() { then(nil, err) }) })
}

// AwaitCall is Await for what f returns or throws.
func (m *Module) AwaitCall(f func() js.Value, then Result) {
	var v js.Value
	if ex := m.rt.Try(func() { v = f() }); ex != nil {
		then(nil, ex.Value())
	} else {
		m.Await(v, then)
	}
}

// A Source gives values one at a time.
type Source struct {
	// Next answers once, with a value, an error, or neither at the end. After the last two it is not
	// called again. It may answer at once, and may throw before it has answered.
	Next func(Result)
	// Stop, if set, is called in place of Next when the consumer leaves early, with the error that
	// it left with, if any.
	Stop func(cause js.Value, done Done)
}

// Values returns the Source of an iterable of either kind.
func (m *Module) Values(iterable js.Value) Source {
	// Between Go and a stream, the iterator's promises and results would serve nobody.
	if o := js.AsObject(iterable); js.Get(o, js.SymAsyncIterator) == m.iterate && can(o, "read") {
		r := &reader{m: m, stream: o, destroys: true}
		return Source{Stop: r.stop, Next: func(give Result) {
			// The iterator would take two promise jobs, and an abort that a script has queued must come first.
			m.rt.Enqueue(func() { m.rt.QueueMicrotask(func() { r.next(give) }) })
		}}
	}
	var it *js.AsyncIterator
	return Source{
		Next: func(give Result) {
			m.AwaitCall(func() js.Value {
				if it == nil {
					it = m.rt.IterateAsync(iterable)
				}
				return it.Next()
			}, func(step, err js.Value) {
				var value js.Value
				var done bool
				if err == nil {
					m.attempt(func(thrown js.Value) { err = thrown }, func() { value, done = m.rt.Unpack(step) })
				}
				if done {
					value = nil
				}
				give(value, err)
			})
		},
		Stop: func(_ js.Value, done Done) {
			if it == nil {
				done(nil)
			} else {
				it.Close(done)
			}
		},
	}
}

// A Step is how the body of a loop goes on: to the next value, or out with or without an error.
type Step func(more bool, err js.Value)

// Consume is for await over a Source. body may throw, until it has called its Step.
func (m *Module) Consume(source Source, body func(js.Value, Step), done Done) {
	var step Step
	got := func(value, err js.Value) {
		if value == nil {
			done(err)
		} else if ex := m.rt.Try(func() { body(value, step) }); ex != nil {
			step(false, ex.Value())
		}
	}
	step = func(more bool, err js.Value) {
		if more && err == nil {
			source.Next(got)
			return
		}
		source.Stop(err, func(failure js.Value) {
			if err == nil {
				err = failure
			}
			done(err)
		})
	}
	source.Next(got)
}

// A generator serves the calls of next, return and throw from a Source, one at a time.
type generator struct {
	m                   *Module
	source              Source
	requests            []request // the first is being served
	started, over, busy bool
	answered            Result
}

type request struct {
	result *js.Deferred
	// returned or thrown is set if the consumer is leaving.
	returned, thrown js.Value
}

// Generate returns an object that acts as an async generator over a Source.
func (m *Module) Generate(source Source) *js.Object {
	if m.generator == nil {
		m.generator = m.rt.Create(m.rt.AsyncIteratorPrototype())
		proto := m.rt.On(m.generator).With(js.Hidden)
		define := func(name string, ask func(js.Value) request) {
			proto.Method(name, 1, func(c js.Call) js.Value {
				return m.rt.Async(func(result *js.Deferred) {
					g, r := js.Receiver[generator](m.rt.JS(), c.This, "[AsyncGenerator].prototype."+name), ask(c.Argument(0))
					r.result = result
					g.requests = append(g.requests, r)
					g.serve()
				})
			})
		}
		define("next", func(js.Value) request { return request{} })
		define("return", func(v js.Value) request { return request{returned: v} })
		define("throw", func(v js.Value) request { return request{thrown: v} })
		proto.Tag("AsyncGenerator")
	}
	g := &generator{m: m, source: source}
	g.answered = g.answer
	return js.Attach(m.rt.Create(m.generator), g)
}

func (g *generator) serve() {
	if g.busy || len(g.requests) == 0 {
		return
	}
	g.busy = true
	r := g.requests[0]
	leaving := r.returned != nil || r.thrown != nil
	failed := func(err js.Value) { g.answer(nil, err) }
	switch {
	case g.over || leaving && (!g.started || g.source.Stop == nil):
		g.answer(nil, r.thrown)
	case leaving:
		g.m.attempt(failed, func() {
			g.source.Stop(r.thrown, func(err js.Value) {
				if err == nil {
					err = r.thrown
				}
				g.answer(nil, err)
			})
		})
	default:
		g.started = true
		g.m.attempt(failed, func() { g.source.Next(g.answered) })
	}
}

// answer settles the first request, a promise job later as yield does.
func (g *generator) answer(value, err js.Value) {
	rt := g.m.rt
	g.over = value == nil
	rt.Enqueue(func() {
		r := g.requests[0]
		g.requests = append(g.requests[:0], g.requests[1:]...)
		if err != nil {
			r.result.Reject(err)
		} else {
			r.result.Resolve(rt.IteratorResult(js.Or(value, js.Or(r.returned, js.Undefined)), value == nil))
		}
		g.busy = false
		g.serve()
	})
}
