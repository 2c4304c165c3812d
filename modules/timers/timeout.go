package timers

import (
	"math"
	"strconv"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// MaxDelay is the longest delay, in milliseconds.
const MaxDelay = math.MaxInt32

// A Timeout is the state of what setTimeout and setInterval return. The fields that Node keeps on
// the object are accessors here, which makes a timer several times cheaper.
type Timeout struct {
	loop.Timer
	// Object is the JavaScript handle.
	Object *js.Object

	module   *Module
	callback js.Value
	args     []js.Value
	cause    runtime.Cause
	delay    float64 // -1 once cleared
	id       int32
	repeat   bool
	running  bool
}

// SetTimeout is setTimeout for a Go function. A module that needs no JavaScript handle can use a
// loop.Timer.
func (m *Module) SetTimeout(delay js.Value, f func()) *Timeout {
	return m.start(m.function(f), delay, nil, false)
}

func (m *Module) function(f func()) js.Value {
	return m.rt.NewFunction("", 0, func(js.Call) js.Value {
		f()
		return js.Undefined
	})
}

func (m *Module) setTimer(c js.Call, repeat bool) js.Value {
	return m.start(m.rt.CheckFunction(c.Argument(0), "callback"), c.Argument(1), js.Rest(c, 2), repeat).Object
}

func (m *Module) start(callback, delay js.Value, args []js.Value, repeat bool) *Timeout {
	object, t := js.CreateWith[Timeout](m.rt.JS(), m.timeout.Prototype)
	t.Object, t.module, t.callback, t.args, t.delay, t.repeat = object, m, callback, args, m.clamp(delay), repeat
	t.Start(m.rt.Loop, int64(t.delay), t)
	t.cause = m.rt.CaptureObject("Timeout", object)
	return t
}

func (m *Module) clamp(v js.Value) float64 {
	if v == js.Undefined {
		return 1
	}
	delay := js.ToNumber(v)
	warn := func(what, kind string) {
		m.rt.Warn(js.Num(delay).String()+" "+what+".\nTimeout duration was set to 1.", kind, "")
	}
	switch {
	case delay >= 1 && delay <= MaxDelay:
		return delay
	case delay > MaxDelay:
		warn("does not fit into a 32-bit signed integer", "TimeoutOverflowWarning")
	case delay < 0 && !m.warnedNegative:
		m.warnedNegative = true
		warn("is a negative number", "TimeoutNegativeWarning")
	case math.IsNaN(delay) && !m.warnedNaN:
		m.warnedNaN = true
		warn("is not a number", "TimeoutNaNWarning")
	}
	return 1
}

// Refresh starts the countdown again, even if the timeout has fired, unless it was cleared.
func (t *Timeout) Refresh() {
	if rt := t.module.rt; t.delay >= 0 {
		if rt.Hooks != nil && t.destroyed() { // to hooks it is a new one
			outer := rt.SetContext(t.cause.Context())
			t.cause = rt.CaptureObject("Timeout", t.Object)
			rt.SetContext(outer)
		}
		t.Start(rt.Loop, int64(t.delay), t)
	}
}

// Clear is clearTimeout. One that has fired can still be refreshed.
func (t *Timeout) Clear() {
	if !t.destroyed() {
		t.Stop()
		t.delay, t.callback = -1, js.Null
		t.forget()
	}
}

func (t *Timeout) destroyed() bool { return t.delay < 0 || !t.Active() && !t.running }

func (t *Timeout) forget() {
	t.module.rt.Release(t.cause)
	if t.id != 0 {
		delete(t.module.byID, strconv.Itoa(int(t.id)))
	}
}

// Run fires the timeout.
func (t *Timeout) Run() {
	rt := t.module.rt
	if !rt.Callback("Timeout", t.cause, t.fire) && !rt.Loop.MoreTimersDue() {
		rt.Callback("Timeout", t.cause, func() {}) // Node runs the ticks that were left before the phase ends
	}
}

func (t *Timeout) fire() {
	rt := t.module.rt
	var began int64
	if t.repeat {
		began = rt.Loop.Now()
	}
	t.running, t.module.firing = true, t
	defer func() {
		t.running, t.module.firing = false, nil
		if t.repeat && t.delay >= 0 {
			t.StartFrom(rt.Loop, began, int64(t.delay), t)
		} else if !t.Active() {
			t.forget()
		}
	}()
	if js.IsFunction(t.callback) {
		rt.Call(t.callback, t.Object, t.args...)
	} else {
		t.delay = -1
	}
}

func (m *Module) clearTimer(c js.Call) js.Value {
	v := c.Argument(0)
	t := js.State[*Timeout](v)
	if js.IsNumber(v) || js.IsString(v) {
		t = m.byID[v.String()]
	}
	if t != nil {
		t.Clear()
	}
	return js.Undefined
}

func (m *Module) defineTimeout() {
	m.timeout = m.rt.NewClass(bind.ClassSpec{Name: "Timeout", Length: 5})
	methods := bind.MethodsOf[*Timeout](m.timeout.Props, "Timeout")
	defineRef(methods)
	methods.Method("refresh", 0, func(t *Timeout, _ js.Call) js.Value {
		t.Refresh()
		return t.Object
	})
	js.Define(m.timeout.Prototype, js.SymDispose, methods.Method("close", 0, func(t *Timeout, _ js.Call) js.Value {
		t.Clear()
		return t.Object
	}), js.Hidden)
	methods.SymbolMethod(js.SymToPrimitive, 0, func(t *Timeout, _ js.Call) js.Value {
		if t.id == 0 {
			m.lastID++
			t.id = int32(m.lastID)
		}
		if !t.destroyed() {
			m.byID[strconv.Itoa(int(t.id))] = t
		}
		return js.Int(t.id)
	})

	methods.Accessor("_idleTimeout", func(t *Timeout) js.Value { return js.Num(t.delay) }, func(t *Timeout, v js.Value) { t.delay = js.ToNumber(v) })
	methods.Getter("_idleStart", func(t *Timeout) js.Value { return js.Int(t.StartedAt()) })
	methods.Accessor("_onTimeout", func(t *Timeout) js.Value { return t.callback }, func(t *Timeout, v js.Value) { t.callback = v })
	methods.Getter("_timerArgs", func(t *Timeout) js.Value { return m.argsArray(t.args) })
	methods.Accessor("_repeat", func(t *Timeout) js.Value {
		if t.repeat {
			return js.Num(t.delay)
		}
		return js.Null
	}, func(t *Timeout, v js.Value) {
		if t.repeat = v.ToBoolean(); t.repeat {
			t.delay = js.ToNumber(v)
		}
	})
	methods.Getter("_destroyed", func(t *Timeout) js.Value { return js.Bool(t.destroyed()) })
	m.timeout.InspectAs("_idleTimeout", "_idleStart", "_onTimeout", "_timerArgs", "_repeat", "_destroyed")
}

func (m *Module) argsArray(args []js.Value) js.Value {
	if args == nil {
		return js.Undefined
	}
	return m.rt.NewArray(append([]js.Value(nil), args...)...)
}

// Firing reports whether a referenced timeout is in its callback, when it is off the loop's lists but not over.
func Firing(rt *runtime.Runtime) bool {
	t := Of(rt).firing
	return t != nil && t.HasRef() && !t.destroyed() && !t.Active()
}
