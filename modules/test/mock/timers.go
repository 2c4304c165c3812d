package mock

import (
	"cmp"
	"math"
	"slices"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A clock is the state of a MockTimers: time that passes only when a test says so.
type clock struct {
	rt      *runtime.Runtime
	enabled bool
	now     float64
	queue   []*timer       // in the order that they fire
	queued  map[int]*timer // by id
	lastID  int
	undo    []func()
}

type timer struct {
	id         int
	due, delay float64
	repeats    bool
	fire       func()
}

func (m *Module) defineClock() {
	m.clock = m.rt.NewClass(bind.ClassSpec{Name: "MockTimers"})
	methods := bind.MethodsOf[*clock](m.clock.Props, "MockTimers")
	methods.Void("enable", 0, (*clock).enable)
	methods.Void("tick", 0, func(k *clock, c js.Call) { k.advanceTo(k.now + k.duration(js.Or(c.Argument(0), js.Int(1)))) })
	methods.Void("setTime", 0, func(k *clock, c js.Call) { k.now = k.duration(js.Or(c.Argument(0), js.Int(0))) })
	methods.Void("runAll", 0, func(k *clock, _ js.Call) {
		if k.duration(js.Int(0)); len(k.queue) > 0 {
			k.advanceTo(max(k.queue[len(k.queue)-1].due, k.now))
		}
	})
	methods.Void("reset", 0, func(k *clock, _ js.Call) { k.reset() })
	js.Define(m.clock.Prototype, js.SymDispose, js.Get(m.clock.Prototype, "reset"), js.Hidden)
}

// duration checks a number of milliseconds, and that the clock is enabled.
func (k *clock) duration(v js.Value) float64 {
	if !k.enabled {
		panic(k.rt.Error("ERR_INVALID_STATE", "Invalid state: You should enable MockTimers first by calling the .enable function"))
	}
	if k.rt.CheckNumber(v, "time") < 0 || math.IsNaN(v.ToFloat()) {
		panic(k.rt.InvalidArgValue("time", v, "must be a positive integer"))
	}
	return v.ToFloat()
}

func (k *clock) reset() {
	for _, undo := range slices.Backward(k.undo) {
		undo()
	}
	*k = clock{rt: k.rt}
}

func (k *clock) advanceTo(end float64) {
	for len(k.queue) > 0 && k.queue[0].due <= end {
		t := k.queue[0]
		delete(k.queued, t.id)
		if k.queue, k.now = k.queue[1:], max(k.now, t.due); t.repeats {
			k.schedule(t)
		}
		t.fire()
	}
	k.now = max(k.now, end)
}

func (k *clock) schedule(t *timer) {
	if k.queued == nil {
		k.queued = map[int]*timer{}
	}
	t.due, k.queued[t.id] = k.now+t.delay, t
	k.queue = slices.Insert(k.queue, k.place(t), t)
}

func (k *clock) place(t *timer) int {
	at, _ := slices.BinarySearchFunc(k.queue, t, func(a, b *timer) int { return cmp.Or(cmp.Compare(a.due, b.due), a.id-b.id) })
	return at
}

func (k *clock) cancel(id int) {
	if t := k.queued[id]; t != nil {
		at := k.place(t)
		k.queue = slices.Delete(k.queue, at, at+1)
		delete(k.queued, id)
	}
}

// start queues a "Timeout", an "Interval" or an "Immediate", which goes ahead of the timers that are due now.
func (k *clock) start(kind string, delay js.Value, fire func()) *timer {
	k.lastID++
	t := &timer{id: k.lastID, delay: js.ToNumber(delay), repeats: kind == "Interval", fire: fire}
	switch {
	case kind == "Immediate":
		t.delay = -1
	case t.delay > math.MaxInt32 || t.repeats && !(t.delay >= 1):
		t.delay = 1
	case !(t.delay > 0):
		t.delay = 0
	}
	k.schedule(t)
	return t
}

func (k *clock) replace(name string, f js.Value, holders ...*js.Object) {
	for _, holder := range holders {
		if before, own := js.Own(holder, name); own {
			k.undo = append(k.undo, func() { js.DefineProperty(holder, name, before) })
		} else {
			k.undo = append(k.undo, func() { js.Delete(holder, name) })
		}
		js.Set(holder, name, f)
	}
}

func (k *clock) enable(c js.Call) {
	rt, options := k.rt, k.rt.CheckOptions(c.Argument(0), "options")
	if k.enabled {
		panic(rt.Error("ERR_INVALID_STATE", "Invalid state: MockTimers is already enabled!"))
	}
	known := []string{"setTimeout", "setInterval", "setImmediate", "Date", "scheduler.wait"}
	apis := rt.CheckStrings(js.Or(js.Get(options, "apis"), rt.NewStrings(known)), "options.apis")
	for _, api := range apis {
		if !slices.Contains(known, api) {
			panic(rt.InvalidArgValue("options.apis", js.Str(api), "option "+api+" is not supported"))
		}
	}
	if slices.Contains(apis, "Date") && js.Get(js.AsObject(js.Get(rt.Global, "Date")), "isMock").ToBoolean() {
		panic(rt.Error("ERR_INVALID_STATE", "Invalid state: Date is already being mocked!"))
	}
	now := js.Or(js.Get(options, "now"), js.Int(0))
	if js.BrandOf(now) == js.BrandDate {
		now = now.ToNumber()
	}
	k.now = (&clock{rt: rt, enabled: true}).duration(now)
	k.enabled = true
	for _, api := range apis {
		switch api {
		case "Date":
			k.replace("Date", k.newDate(), rt.Global)
		case "scheduler.wait":
			k.replace("wait", rt.NewFunction("wait", 2, func(c js.Call) js.Value { return k.sleep("Timeout", c.Argument(0), js.Undefined, c.Argument(1)) }),
				js.AsObject(js.Get(rt.Require("timers/promises"), "scheduler")))
		default:
			k.replaceTimer(api[len("set"):])
		}
	}
}

func (k *clock) replaceTimer(kind string) {
	rt := k.rt
	// An immediate takes no delay.
	delayed := func(args []js.Value) js.Call {
		if kind == "Immediate" {
			args = append([]js.Value{js.Undefined}, args...)
		}
		return js.Call{Arguments: args}
	}
	set := rt.NewFunction("set"+kind, 2, func(c js.Call) js.Value {
		callback, rest := rt.CheckFunction(c.Argument(0), "callback"), delayed(js.Rest(c, 1))
		return k.newHandle(k.start(kind, rest.Argument(0), func() { rt.Call(callback, js.Undefined, js.Rest(rest, 1)...) }))
	})
	promise := rt.NewFunction("set"+kind, 3, func(c js.Call) js.Value {
		if c = delayed(c.Arguments); kind == "Interval" {
			return k.ticks(c.Argument(0), c.Argument(1), js.AsObject(c.Argument(2)))
		}
		return k.sleep(kind, c.Argument(0), c.Argument(1), c.Argument(2))
	})
	js.Put(set, rt.SymbolFor("nodejs.util.promisify.custom"), promise)
	clearReal := js.Get(rt.Require("timers"), "clear"+kind)
	k.replace("clear"+kind, rt.NewFunction("clear"+kind, 1, func(c js.Call) js.Value {
		if t := js.State[*timer](c.Argument(0)); t != nil {
			k.cancel(t.id)
		} else if js.IsNumber(c.Argument(0)) {
			k.cancel(int(c.Argument(0).ToInteger()))
		} else {
			rt.Call(clearReal, js.Undefined, c.Argument(0))
		}
		return js.Undefined
	}), rt.Global, rt.Require("timers"))
	k.replace("set"+kind, set, rt.Global, rt.Require("timers"))
	k.replace("set"+kind, promise, rt.Require("timers/promises"))
}

func (k *clock) newHandle(t *timer) js.Value {
	handle := k.rt.On(js.Attach(k.rt.NewObject(), t)).With(js.Hidden)
	chain := func(name string, f func()) *js.Object {
		return handle.Method(name, 0, func(c js.Call) js.Value {
			f()
			return c.This
		})
	}
	chain("ref", func() {})
	chain("unref", func() {})
	chain("refresh", func() {
		k.cancel(t.id)
		k.schedule(t)
	})
	js.Define(handle.Object, js.SymDispose, chain("close", func() { k.cancel(t.id) }), js.Hidden)
	handle.Method("hasRef", 0, func(js.Call) js.Value { return js.True })
	handle.SymbolMethod(js.SymToPrimitive, 0, func(js.Call) js.Value { return js.Int(t.id) })
	return handle.Object
}

func (k *clock) sleep(kind string, delay, value, options js.Value) js.Value {
	return k.rt.Async(func(result *js.Deferred) {
		signal := k.rt.CheckSignal(js.Get(js.AsObject(options), "signal"), "options.signal")
		if events.Aborted(signal) {
			panic(events.AbortError(k.rt, signal))
		}
		var stopListening func()
		t := k.start(kind, delay, func() {
			stopListening()
			result.Resolve(value)
		})
		stopListening = events.OnAbort(k.rt, signal, func() {
			k.cancel(t.id)
			result.Reject(events.AbortError(k.rt, signal))
		})
	})
}

// ticks is the setInterval of node:timers/promises.
func (k *clock) ticks(delay, value js.Value, options *js.Object) js.Value {
	emitters := events.Of(k.rt)
	emitter := k.rt.Construct(emitters.Class.Constructor)
	t := k.start("Interval", delay, func() { emitters.Emit(emitter, "tick") })
	emitters.On(emitter, "removeListener", emitters.Listener(func(js.Call) { k.cancel(t.id) }))
	return emitters.Iterate(emitter, js.Str("tick"), options, func(js.Call) js.Value { return value })
}

func (k *clock) newDate() js.Value {
	rt, actual := k.rt, k.rt.Intrinsic("Date")
	date := rt.NewConstructor("Date", 7, func(js.Call) js.Value { return js.ToJSString(rt.Construct(actual, js.Num(k.now))) },
		func(args []js.Value, newTarget *js.Object) *js.Object {
			if len(args) == 0 {
				args = []js.Value{js.Num(k.now)}
			}
			return rt.ConstructAs(actual, newTarget, args...)
		})
	js.SetPrototype(date, actual)
	js.Define(date, "prototype", js.Get(actual, "prototype"), 0)
	js.Put(date, "isMock", js.True)
	rt.On(date).With(js.Hidden).Method("now", 0, func(js.Call) js.Value { return js.Num(k.now) })
	return date
}
