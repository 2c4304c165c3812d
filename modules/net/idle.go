package net

import (
	"math"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// An IdleTimer calls an object's _onTimeout once nothing has touched it for a while. It never keeps
// the loop alive. The zero value is off.
type IdleTimer struct {
	timer        loop.Timer
	rt           *runtime.Runtime
	owner        *js.Object
	cause        runtime.Cause
	milliseconds int64
}

// Set is owner.setTimeout(milliseconds, callback).
func (t *IdleTimer) Set(rt *runtime.Runtime, owner *js.Object, milliseconds, callback js.Value) {
	duration := Duration(rt, milliseconds, "msecs")
	if duration > 0 {
		duration = math.Max(duration, 1)
	}
	t.Start(rt, owner, int64(duration))
	if callback == js.Undefined {
		return
	}
	if rt.CheckFunction(callback, "callback"); duration > 0 {
		events.Of(rt).Once(owner, "timeout", callback)
	} else {
		events.Of(rt).Off(owner, "timeout", callback)
	}
}

// Start is Set for a time that has been checked. 0 turns the timer off.
func (t *IdleTimer) Start(rt *runtime.Runtime, owner *js.Object, milliseconds int64) {
	if t.Stop(); milliseconds > 0 {
		t.rt, t.owner, t.cause, t.milliseconds = rt, owner, rt.Capture(), milliseconds
		t.timer.SetRef(false)
		t.Touch()
	}
}

// Touch starts the count again.
func (t *IdleTimer) Touch() {
	if t.milliseconds > 0 {
		t.timer.Start(t.rt.Loop, t.milliseconds, t)
	}
}

// Stop turns the timer off.
func (t *IdleTimer) Stop() {
	t.timer.Stop()
	t.milliseconds, t.cause = 0, runtime.Cause{}
}

// Run is for the loop.
func (t *IdleTimer) Run() {
	t.rt.Callback("Timeout", t.cause, func() { t.rt.Invoke(t.owner, "_onTimeout") })
}
