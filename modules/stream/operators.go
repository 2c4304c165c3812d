package stream

// This file is the array-like methods of Readable. Each is a Source over the stream's iterator.

import (
	"math"

	"github.com/gonode/gonode/modules/events"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *Module) defineOperators() {
	proto := m.Readable.With(js.Hidden)
	add := func(name string, length int, f js.Func) {
		proto.Value(name, m.rt.NewConstructor(name, length, f, func([]js.Value, *js.Object) *js.Object {
			panic(m.rt.TypeError("ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor"))
		}))
	}
	streaming := func(name string, f func(js.Call) Source) {
		add(name, 1, func(c js.Call) js.Value { return m.fromSource(f(c)) })
	}
	promising := func(name string, f func(js.Call, Result)) {
		add(name, 1, func(c js.Call) js.Value { return m.rt.Async(func(d *js.Deferred) { f(c, Settle(d)) }) })
	}
	streaming("drop", func(c js.Call) Source { return m.slice(c, false) })
	streaming("take", func(c js.Call) Source { return m.slice(c, true) })
	streaming("map", m.mapped)
	streaming("filter", func(c js.Call) Source { return m.filtered(c, true) })
	streaming("flatMap", func(c js.Call) Source { return m.flatten(m.mapped(c)) })
	m.Readable.Method("compose", 2, func(c js.Call) js.Value {
		signal := m.signalIn(c.Argument(1))
		if IsNodeStream(c.Argument(0)) && !m.IsWritable(c.Argument(0)) {
			panic(m.rt.InvalidArgValue("stream", c.Argument(0), "must be writable"))
		}
		composed := m.Compose([]js.Value{c.This, c.Argument(0)})
		if signal != nil {
			m.addAbortSignal(signal, composed)
		}
		return composed
	})

	search := func(name string, wanted bool, answer func(found js.Value) js.Value) {
		promising(name, func(c js.Call, result Result) {
			var found js.Value
			m.Consume(m.filtered(c, wanted), func(value js.Value, step Step) {
				found = value
				step(false, nil)
			}, func(err js.Value) { result(answer(found), err) })
		})
	}
	search("every", false, func(found js.Value) js.Value { return js.Bool(found == nil) })
	search("some", true, func(found js.Value) js.Value { return js.Bool(found != nil) })
	search("find", true, func(found js.Value) js.Value { return found })
	promising("forEach", func(c js.Call, result Result) {
		m.Consume(m.newMapper(c, func(_, _ js.Value) js.Value { return nil }), nil, func(err js.Value) { result(nil, err) })
	})
	promising("toArray", func(c js.Call, result Result) { m.Collect(m.guarded(c.This, m.signalIn(c.Argument(0))), result) })
	promising("reduce", m.reduce)
}

// Collect gives result an array of all the values of a Source.
func (m *Module) Collect(source Source, result Result) {
	var values []js.Value
	m.Consume(source, func(value js.Value, step Step) {
		values = append(values, value)
		step(true, nil)
	}, func(err js.Value) { result(m.rt.NewArray(values...), err) })
}

func (m *Module) signalIn(options js.Value) *js.Object {
	if js.IsNullish(options) {
		return nil
	}
	return m.rt.CheckSignal(coalesce(js.Get(m.rt.CheckObject(options, "options"), "signal")), "options.signal")
}

// guarded returns the values of an iterable until a signal, which may be nil, is aborted.
func (m *Module) guarded(iterable js.Value, signal *js.Object) Source {
	inner := m.Values(iterable)
	if signal == nil {
		return inner
	}
	return Source{Stop: inner.Stop, Next: func(give Result) {
		inner.Next(func(value, err js.Value) {
			if value != nil && events.Aborted(signal) {
				inner.Stop(nil, func(js.Value) { give(nil, m.aborted(signal)) })
			} else {
				give(value, err)
			}
		})
	}}
}

// slice keeps the first values, or all but them.
func (m *Module) slice(c js.Call, head bool) Source {
	signal := m.signalIn(c.Argument(1))
	count := c.Argument(0).ToFloat()
	if count < 0 {
		panic(m.rt.OutOfRange("number", ">= 0", js.Num(count)))
	}
	inner, seen := m.guarded(c.This, signal), 0.0
	var next func(Result)
	next = func(give Result) {
		leave := func() { inner.Stop(nil, func(err js.Value) { give(nil, err) }) }
		switch {
		case seen == 0 && events.Aborted(signal):
			give(nil, m.aborted(signal))
		case head && seen > 0 && !(seen < count):
			leave()
		default:
			inner.Next(func(value, err js.Value) {
				inHead := seen < count
				switch seen++; {
				case value == nil || inHead == head:
					give(value, err)
				case head:
					leave()
				default:
					next(give)
				}
			})
		}
	}
	return Source{Next: next, Stop: inner.Stop}
}

func (m *Module) flatten(outer Source) Source {
	var inner *Source
	var next func(Result)
	next = func(give Result) {
		if inner == nil {
			outer.Next(func(value, err js.Value) {
				if value == nil {
					give(nil, err)
					return
				}
				inner = new(m.Values(value))
				next(give)
			})
			return
		}
		inner.Next(func(value, err js.Value) {
			switch {
			case value != nil:
				give(value, nil)
			case err != nil:
				outer.Stop(err, func(js.Value) { give(nil, err) })
			default:
				inner = nil
				next(give)
			}
		})
	}
	return Source{Next: next, Stop: func(cause js.Value, done Done) {
		if inner == nil {
			outer.Stop(cause, done)
		} else {
			inner.Stop(cause, func(js.Value) { outer.Stop(cause, done) })
		}
	}}
}

func (m *Module) mapped(c js.Call) Source {
	return m.newMapper(c, func(_, answer js.Value) js.Value { return answer })
}

func (m *Module) filtered(c js.Call, wanted bool) Source {
	return m.newMapper(c, func(value, answer js.Value) js.Value {
		if answer.ToBoolean() != wanted {
			return nil
		}
		return value
	})
}

// A mapper runs a function on several values at once, and gives the outcomes in the values' order.
type mapper struct {
	m          *Module
	input      Source
	f, options *js.Object
	signal     *js.Object
	// pick turns a value and the function's answer into what to give, or nil for nothing.
	pick func(value, answer js.Value) js.Value

	concurrency, room, running int
	outcomes                   []*outcome
	// pulling says that input has been asked, and closed that it will not be again.
	pulling, closed bool
	give            Result
}

type outcome struct {
	value, err    js.Value
	settled, last bool
}

func (m *Module) newMapper(c js.Call, pick func(value, answer js.Value) js.Value) Source {
	p := &mapper{m: m, f: m.rt.CheckFunction(c.Argument(0), "fn"), signal: m.signalIn(c.Argument(1)), pick: pick}
	limit := func(key string, fallback, low int) int {
		v := coalesce(get(c.Argument(1), key), js.Int(fallback))
		return m.rt.CheckInteger(js.Num(math.Floor(v.ToFloat())), "options."+key, low, js.MaxSafeInteger)
	}
	p.concurrency = limit("concurrency", 1, 1)
	p.room = p.concurrency + limit("highWaterMark", p.concurrency-1, 0)
	p.input = m.guarded(c.This, p.signal)
	if p.signal == nil {
		p.signal = events.WebOf(m.rt).NewSignal().Object
	}
	p.options = m.rt.Record(signalShape, p.signal)
	return Source{
		Next: func(give Result) {
			p.give = give
			p.deliver()
		},
		Stop: func(_ js.Value, done Done) {
			p.close()
			done(nil)
		},
	}
}

func (p *mapper) close() {
	if !p.closed {
		if p.closed = true; !p.pulling {
			p.input.Stop(nil, func(js.Value) {})
		}
	}
}

func (p *mapper) pull() {
	if p.closed || p.pulling || p.running >= p.concurrency || len(p.outcomes) >= p.room {
		return
	}
	p.pulling = true
	p.input.Next(func(value, err js.Value) {
		switch p.pulling = false; {
		case value == nil:
			p.closed = true
			p.outcomes = append(p.outcomes, &outcome{err: err, settled: true, last: true})
			p.deliver()
		case p.closed:
			p.input.Stop(nil, func(js.Value) {})
		default:
			p.run(value)
			p.pull()
		}
	})
}

func (p *mapper) run(value js.Value) {
	o := new(outcome)
	p.outcomes = append(p.outcomes, o)
	p.running++
	p.m.AwaitCall(func() js.Value { return p.m.rt.Call(p.f, js.Undefined, value, p.options) }, func(answer, err js.Value) {
		p.running--
		if o.settled, o.err, o.last = true, err, err != nil; o.last {
			p.close()
		} else {
			o.value = p.pick(value, answer)
		}
		p.deliver()
	})
}

func (p *mapper) deliver() {
	for p.give != nil && len(p.outcomes) > 0 && p.outcomes[0].settled {
		o, give := p.outcomes[0], p.give
		p.outcomes[0], p.outcomes = nil, p.outcomes[1:]
		if !o.last && events.Aborted(p.signal) {
			p.close()
			o = &outcome{err: p.m.aborted(p.signal), last: true}
		}
		if o.last || o.value != nil {
			p.give = nil
			give(o.value, o.err)
			return // the next value is pulled when the consumer asks
		}
	}
	p.pull()
}

func (m *Module) reduce(c js.Call, result Result) {
	reducer, signal := m.rt.CheckFunction(c.Argument(0), "reducer"), m.signalIn(c.Argument(2))
	if events.Aborted(signal) {
		err := m.aborted(signal)
		m.Listen().Once(js.AsObject(c.This), "error", func(js.Value) {})
		m.Finished(m.rt.Invoke(js.AsObject(c.This), "destroy", err), Watch{}, func(js.Value) { result(nil, err) })
		return
	}
	var total js.Value
	if len(c.Arguments) > 1 {
		total = c.Argument(1)
	}
	inner := events.WebOf(m.rt).NewSignal()
	forget := events.OnAbort(m.rt, signal, func() { inner.Abort(js.Undefined) })
	options := m.rt.Record(signalShape, inner.Object)
	m.Consume(m.guarded(c.This, signal), func(value js.Value, step Step) {
		if total == nil {
			total = value
			step(true, nil)
			return
		}
		m.Await(m.rt.Call(reducer, js.Undefined, total, value, options), func(sum, err js.Value) {
			total = sum
			step(true, err)
		})
	}, func(err js.Value) {
		forget()
		inner.Abort(js.Undefined)
		if err == nil && total == nil {
			err = m.rt.TypeError("ERR_MISSING_ARGS", "Reduce of an empty stream requires an initial value")
		}
		result(total, err)
	})
}
