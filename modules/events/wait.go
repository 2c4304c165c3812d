package events

// This file is the functions of node:events that take either an emitter or an EventTarget.

import (
	"math"

	js "github.com/gonode/gonode/runtime/engine"
)

// A subscriptions is a set of listeners that are removed together.
type subscriptions struct {
	*Module
	undo []func()
}

func (s *subscriptions) listen(source, event js.Value, f func(js.Call)) {
	o, listener := js.AsObject(source), s.Listener(f)
	add, remove := "on", "removeListener"
	if !js.IsFunction(js.Get(o, add)) {
		if add, remove = "addEventListener", "removeEventListener"; !js.IsFunction(js.Get(o, add)) {
			panic(s.rt.InvalidArgType("emitter", source, "EventEmitter"))
		}
	}
	s.rt.Invoke(o, add, event, listener)
	if js.IsFunction(js.Get(o, remove)) { // a wrapper may pass on only on and once
		s.undo = append(s.undo, func() { s.rt.Invoke(o, remove, event, listener) })
	}
}

// listenForFailure listens for an emitter's error, unless that is the awaited event, and for an abort.
func (s *subscriptions) listenForFailure(source, event js.Value, signal *js.Object, fail func(js.Value)) {
	if !isErrorEvent(event) && js.IsFunction(js.Get(js.AsObject(source), "on")) {
		s.listen(source, js.Str("error"), func(c js.Call) { fail(c.Argument(0)) })
	}
	s.undo = append(s.undo, OnAbort(s.rt, signal, func() { fail(AbortError(s.rt, signal)) }))
}

func (s *subscriptions) cancel() {
	undo := s.undo
	s.undo = nil
	for _, f := range undo {
		f()
	}
}

func (m *Module) liveSignal(options *js.Object) *js.Object {
	signal := m.rt.CheckSignal(js.Get(options, "signal"), "options.signal")
	if Aborted(signal) {
		panic(AbortError(m.rt, signal))
	}
	return signal
}

// once is events.once.
func (m *Module) once(c js.Call) js.Value {
	return m.rt.Async(func(result *js.Deferred) {
		signal, s := m.liveSignal(m.rt.CheckOptions(c.Argument(2), "options")), &subscriptions{Module: m}
		// Node's is an async function that returns a promise, which takes two more turns to follow.
		inner := m.rt.NewPromise()
		s.listen(c.Argument(0), c.Argument(1), func(c js.Call) {
			s.cancel()
			inner.Resolve(m.rt.NewArray(js.Rest(c, 0)...))
		})
		s.listenForFailure(c.Argument(0), c.Argument(1), signal, func(err js.Value) {
			s.cancel()
			inner.Reject(err)
		})
		result.Resolve(inner.Promise)
	})
}

// An eventQueue is the iterator of events.on.
type eventQueue struct {
	subscriptions
	source        *js.Object
	values        []js.Value
	waiting       []*js.Deferred
	err           js.Value
	high, low     int
	paused, ended bool
}

// iterate is events.on.
func (m *Module) iterate(c js.Call) js.Value {
	return m.Iterate(c.Argument(0), c.Argument(1), m.rt.CheckOptions(c.Argument(2), "options"), func(c js.Call) js.Value {
		return m.rt.NewArray(js.Rest(c, 0)...)
	})
}

// Iterate is events.on, where pick makes the iterator's value from a listener's arguments.
func (m *Module) Iterate(source, event js.Value, options *js.Object, pick js.Func) *js.Object {
	signal := m.liveSignal(options)
	mark := func(name, oldName string, fallback int) int {
		return m.rt.CheckInteger(js.Or(js.Get(options, name), js.Or(js.Get(options, oldName), js.Int(fallback))), "options."+name, 1, js.MaxSafeInteger)
	}
	q := &eventQueue{
		subscriptions: subscriptions{Module: m}, source: js.AsObject(source),
		high: mark("highWaterMark", "highWatermark", js.MaxSafeInteger), low: mark("lowWaterMark", "lowWatermark", 1),
	}
	q.listen(source, event, func(c js.Call) { q.push(pick(c)) })
	q.listenForFailure(source, event, signal, q.fail)
	if closers := js.AsObject(js.Get(options, "close")); closers != nil {
		for _, closer := range js.Elements(closers) {
			q.listen(source, closer, func(js.Call) { q.end() })
		}
	}
	iterator := m.rt.On(m.rt.Create(m.rt.AsyncIteratorPrototype()))
	iterator.Method("next", 0, q.next)
	iterator.Method("return", 0, func(js.Call) js.Value {
		q.end()
		return m.rt.Resolved(m.rt.IteratorResult(js.Undefined, true))
	})
	iterator.Method("throw", 1, func(c js.Call) js.Value {
		if !m.rt.InstanceOf(c.Argument(0), m.rt.Intrinsic("Error")) {
			panic(m.rt.InvalidArgType("EventEmitter.AsyncIterator", c.Argument(0), "Error"))
		}
		q.fail(c.Argument(0))
		return js.Undefined
	})
	return iterator.Object
}

func (q *eventQueue) push(value js.Value) {
	if len(q.waiting) > 0 {
		shift(&q.waiting).Resolve(q.rt.IteratorResult(value, false))
		return
	}
	if q.values = append(q.values, value); !q.paused && len(q.values) > q.high {
		q.paused = true
		q.rt.Invoke(q.source, "pause")
	}
}

func shift[T any](queue *[]T) (first T) {
	first, (*queue)[0] = (*queue)[0], first
	*queue = (*queue)[1:]
	return first
}

func (q *eventQueue) next(js.Call) js.Value {
	result := q.rt.NewPromise()
	switch {
	case len(q.values) > 0:
		result.Resolve(q.rt.IteratorResult(shift(&q.values), false))
		if q.paused && !q.ended && len(q.values) < q.low {
			q.paused = false
			q.rt.Invoke(q.source, "resume")
		}
	case q.err != nil:
		result.Reject(q.err)
		q.err = nil
	case q.ended:
		result.Resolve(q.rt.IteratorResult(js.Undefined, true))
	default:
		q.waiting = append(q.waiting, result)
	}
	return result.Promise
}

func (q *eventQueue) fail(err js.Value) {
	if len(q.waiting) > 0 {
		shift(&q.waiting).Reject(err)
	} else {
		q.err = err
	}
	q.end()
}

func (q *eventQueue) end() {
	q.cancel()
	for q.ended = true; len(q.waiting) > 0; {
		shift(&q.waiting).Resolve(q.rt.IteratorResult(js.Undefined, true))
	}
}

func (m *Module) addAbortListener(c js.Call) js.Value {
	if c.Argument(0) == js.Undefined {
		panic(m.rt.InvalidArgType("signal", js.Undefined, "AbortSignal"))
	}
	signal, listener := m.rt.CheckSignal(c.Argument(0), "signal"), m.rt.CheckFunction(c.Argument(1), "listener")
	remove := func() {}
	if Aborted(signal) {
		m.rt.QueueMicrotask(func() { m.rt.Call(listener, js.Undefined) })
	} else {
		remove = onAbort(m.rt, signal, listener)
	}
	disposable := m.rt.Create(nil)
	js.Put(disposable, js.SymDispose, m.Listener(func(js.Call) { remove() }))
	return disposable
}

func (m *Module) notASource(name string, v js.Value) *js.Object {
	return m.rt.InvalidArgType(name, v, "EventEmitter", "EventTarget")
}

func (m *Module) getEventListeners(c js.Call) js.Value {
	if source := js.AsObject(c.Argument(0)); js.IsFunction(js.Get(source, "listeners")) {
		return m.rt.Invoke(source, "listeners", c.Argument(1))
	}
	target := js.State[*Target](c.Argument(0))
	if target == nil {
		panic(m.notASource("emitter", c.Argument(0)))
	}
	var callbacks []js.Value
	for _, l := range target.listeners[c.Argument(1).String()] {
		callbacks = append(callbacks, l.callback)
	}
	return m.rt.NewArray(callbacks...)
}

func (m *Module) getMaxListenersOf(c js.Call) js.Value {
	if target := js.State[*Target](c.Argument(0)); target != nil {
		return js.Num(target.maxListeners)
	}
	if source := js.AsObject(c.Argument(0)); js.IsFunction(js.Get(source, "getMaxListeners")) {
		return m.maxListeners(source)
	}
	panic(m.notASource("emitter", c.Argument(0)))
}

func (m *Module) setMaxListenersOf(c js.Call) js.Value {
	limit := m.rt.CheckNumberIn(js.Or(c.Argument(0), js.Num(m.defaultMaxListeners)), "setMaxListeners", 0, math.Inf(1))
	if len(c.Arguments) < 2 {
		m.defaultMaxListeners = limit
	}
	for _, source := range js.Rest(c, 1) {
		switch target := js.State[*Target](source); {
		case target != nil:
			target.maxListeners, target.warned = limit, false
		case js.IsFunction(js.Get(js.AsObject(source), "setMaxListeners")):
			m.rt.Invoke(js.AsObject(source), "setMaxListeners", js.Num(limit))
		default:
			panic(m.notASource("eventTargets", source))
		}
	}
	return js.Undefined
}
