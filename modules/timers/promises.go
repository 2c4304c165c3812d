package timers

import (
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// PromiseExports returns the exports of node:timers/promises.
func PromiseExports(rt *runtime.Runtime) js.Value {
	m, exports := Of(rt), rt.NewExports()
	exports.Method("setTimeout", 2, func(c js.Call) js.Value { return m.sleep(c.Argument(0), c.Argument(1), c.Argument(2)) })
	exports.Method("setImmediate", 1, func(c js.Call) js.Value { return m.yield(c.Argument(0), c.Argument(1)) })
	exports.Method("setInterval", 2, m.interval)
	exports.Lazy("scheduler", func() js.Value {
		class := rt.NewClass(bind.ClassSpec{Name: "Scheduler"})
		methods := bind.MethodsOf[*Module](class.Props, "Scheduler")
		methods.Method("yield", 0, func(*Module, js.Call) js.Value { return m.yield(js.Undefined, js.Undefined) })
		methods.Method("wait", 2, func(_ *Module, c js.Call) js.Value { return m.sleep(c.Argument(0), js.Undefined, c.Argument(1)) })
		return js.Attach(class.New(), m)
	})
	return exports.Object
}

// checkOptions throws at a bad delay, at bad options, and at a signal that is already aborted.
func (m *Module) checkOptions(delay, given js.Value) (signal *js.Object, ref bool) {
	if delay != js.Undefined {
		m.rt.CheckNumber(delay, "delay")
	}
	options := m.rt.CheckOptions(given, "options")
	signal, ref = m.rt.CheckSignal(js.Get(options, "signal"), "options.signal"), m.rt.BoolOption(options, "ref", true)
	if events.Aborted(signal) {
		panic(events.AbortError(m.rt, signal))
	}
	return signal, ref
}

// promise resolves to value when what start schedules calls fire.
func (m *Module) promise(delay, value, options js.Value, start func(fire func(), ref bool) (cancel func())) js.Value {
	return m.rt.Async(func(result *js.Deferred) {
		signal, ref := m.checkOptions(delay, options)
		var unlisten func()
		cancel := start(func() {
			unlisten()
			result.Resolve(value)
		}, ref)
		unlisten = events.OnAbort(m.rt, signal, func() {
			cancel()
			result.Reject(events.AbortError(m.rt, signal))
		})
	})
}

func (m *Module) sleep(delay, value, options js.Value) js.Value {
	return m.promise(delay, value, options, func(fire func(), ref bool) func() {
		t := m.SetTimeout(delay, fire)
		t.SetRef(ref)
		return t.Clear
	})
}

func (m *Module) yield(value, options js.Value) js.Value {
	return m.promise(js.Undefined, value, options, func(fire func(), ref bool) func() {
		i := m.queue(m.function(fire), nil)
		i.SetRef(ref)
		return i.clear
	})
}

// A ticker is the iterator of setInterval. It starts at the first next, and loses no tick.
type ticker struct {
	*Module
	delay, value, options js.Value

	timer    *Timeout
	unlisten func()
	unseen   int
	waiting  []*js.Deferred
	err      js.Value
	ended    bool
}

func (m *Module) interval(c js.Call) js.Value {
	t := &ticker{Module: m, delay: c.Argument(0), value: c.Argument(1), options: c.Argument(2)}
	iterator := m.rt.On(m.rt.Create(m.rt.AsyncIteratorPrototype())).With(js.Hidden)
	iterator.Method("next", 1, func(js.Call) js.Value {
		result := m.rt.NewPromise()
		t.waiting = append(t.waiting, result)
		if t.timer == nil && !t.ended {
			if ex := m.rt.Try(t.begin); ex != nil {
				t.end(ex.Value())
			}
		}
		t.serve()
		return result.Promise
	})
	iterator.Method("return", 1, func(c js.Call) js.Value {
		t.unseen = 0
		t.end(nil)
		return m.rt.Resolved(m.rt.IteratorResult(c.Argument(0), true))
	})
	return iterator.Object
}

func (t *ticker) begin() {
	signal, ref := t.checkOptions(t.delay, t.options)
	t.timer = t.start(t.function(func() {
		t.unseen++
		t.serve()
	}), t.delay, nil, true)
	t.timer.SetRef(ref)
	t.unlisten = events.OnAbort(t.rt, signal, func() { t.end(events.AbortError(t.rt, signal)) })
}

func (t *ticker) end(err js.Value) {
	if t.timer != nil {
		t.timer.Clear()
		t.unlisten()
	}
	t.ended, t.err = true, err
	t.serve()
}

func (t *ticker) serve() {
	for len(t.waiting) > 0 && (t.unseen > 0 || t.ended) {
		result := t.waiting[0]
		t.waiting = t.waiting[1:]
		switch {
		case t.unseen > 0:
			t.unseen--
			result.Resolve(t.rt.IteratorResult(t.value, false))
		case t.err != nil:
			result.Reject(t.err)
			t.err = nil
		default:
			result.Resolve(t.rt.IteratorResult(js.Undefined, true))
		}
	}
}
