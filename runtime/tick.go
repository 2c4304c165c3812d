package runtime

import (
	"github.com/gonode/gonode/loop/trace"
	js "github.com/gonode/gonode/runtime/engine"
)

type tick struct {
	native func()
	fn     js.Value
	args   []js.Value
	cause  Cause
}

// ticks takes turns between two arrays, so a tick that queues itself for ever uses constant memory.
type ticks struct {
	queued, batch []tick
	next          int
}

func (t *ticks) len() int { return len(t.queued) + len(t.batch) - t.next }

func (t *ticks) pop() tick {
	if t.next == len(t.batch) {
		t.batch, t.queued, t.next = t.queued, t.batch[:0], 0
	}
	first := t.batch[t.next]
	t.batch[t.next] = tick{}
	t.next++
	return first
}

// NextTick is process.nextTick for a Go function.
func (rt *Runtime) NextTick(f func()) { rt.queueTick(tick{native: f}) }

// NextTickCall is process.nextTick(fn, ...args). It keeps args.
func (rt *Runtime) NextTickCall(fn js.Value, args ...js.Value) {
	rt.queueTick(tick{fn: fn, args: args})
}

func (rt *Runtime) queueTick(t tick) {
	if !rt.Exiting {
		t.cause = rt.CaptureRequest("TickObject")
		rt.ticks.queued = append(rt.ticks.queued, t)
	}
}

func (rt *Runtime) unsettled() bool {
	return rt.ticks.len() > 0 || rt.PendingJobs() > 0 || rt.rejections.any()
}

// settle is what happens between callbacks. If a tick throws, what is left stays queued.
func (rt *Runtime) settle() {
	for rt.unsettled() {
		for rt.ticks.len() > 0 {
			rt.runTick(rt.ticks.pop())
		}
		rt.RunJobs()
		if rt.ticks.len() == 0 {
			rt.reportRejections()
		}
	}
}

func (rt *Runtime) runTick(t tick) {
	if rt.Tracer != nil {
		rt.Tracer.Begin(trace.Tick, "tick", t.cause.origin)
		defer rt.Tracer.End()
	}
	rt.SetContext(t.cause.context)
	switch {
	case rt.Hooks != nil:
		rt.runHookedTick(t)
	case t.native != nil:
		t.native()
	default:
		rt.Call(t.fn, js.Undefined, t.args...)
	}
}

func (rt *Runtime) runHookedTick(t tick) {
	if t.native != nil {
		rt.guardHooked(t.native)
	} else {
		rt.guardHooked(func() { rt.Call(t.fn, js.Undefined, t.args...) })
	}
}

// QueueMicrotask is queueMicrotask for a Go function.
func (rt *Runtime) QueueMicrotask(f func()) {
	cause := rt.CaptureRequest("Microtask")
	rt.Enqueue(func() {
		if cause.origin != nil {
			rt.Tracer.From(cause.origin)
		}
		if rt.Hooks != nil {
			rt.SetContext(cause.context)
			rt.guardHooked(f)
		} else {
			rt.Guard(f)
		}
	})
}

func (rt *Runtime) queueMicrotask(c js.Call) js.Value {
	callback := rt.CheckFunction(c.Argument(0), "callback")
	rt.QueueMicrotask(func() { rt.Call(callback, js.Undefined) })
	return js.Undefined
}
