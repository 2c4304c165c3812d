package runtime

import (
	"fmt"
	"runtime/debug"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/loop/trace"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Cause is what a callback inherits from the code that scheduled it: its asynchronous context
// and, when tracing, its place. The zero value inherits nothing.
type Cause struct {
	context *js.Context
	origin  *loop.Origin
}

// Context returns the asynchronous context that a cause hands on.
func (c Cause) Context() *js.Context { return c.context }

// Capture returns the cause of a callback that is being scheduled now.
func (rt *Runtime) Capture() Cause {
	cause := Cause{context: rt.Context()}
	if rt.Tracer != nil {
		cause.origin = rt.Tracer.Origin()
	}
	return cause
}

// Callback is the one door from the loop into JavaScript. It runs f in the context of its cause,
// treats what f throws as an uncaught exception, and then runs the ticks and promise jobs. kind
// names the callback in traces, such as "Timeout" or "socket read".
//
// It reports whether f returned. As in Node, a callback that throws leaves the ticks and promise
// jobs to the next one, and so does a callback that is nested in another.
func (rt *Runtime) Callback(kind string, cause Cause, f func()) bool {
	if rt.Tracer != nil {
		rt.Tracer.Begin(trace.Callback, kind, cause.origin)
	}
	outer := rt.SetContext(cause.context)
	rt.depth++
	var returned bool
	if rt.Hooks != nil {
		returned = rt.guardHooked(f)
	} else {
		returned = rt.Guard(f)
	}
	if returned && rt.depth == 1 && rt.unsettled() {
		rt.Guard(rt.settle)
	}
	rt.depth--
	rt.SetContext(outer)
	if rt.Tracer != nil {
		rt.Tracer.End()
	}
	return returned
}

// Guard runs f, treats what it throws as an uncaught exception, and reports whether it returned.
func (rt *Runtime) Guard(f func()) bool {
	ex := rt.Try(f)
	if ex != nil {
		rt.uncaught(ex.Value(), ex, "uncaughtException")
	}
	return ex == nil
}

// Work runs work on the thread pool, where it must not touch JavaScript, and then done as a
// callback. kind is Node's name for the request, such as "FSReqCallback".
func (rt *Runtime) Work(kind string, work, done func()) *loop.Job {
	j := &job{rt: rt, kind: kind, cause: rt.CaptureRequest(kind), work: work, done: done}
	return rt.Loop.Work(kind, j.run, j.deliver)
}

// SlowWork is Work for what may wait on the network, such as a name look-up.
func (rt *Runtime) SlowWork(kind string, work, done func()) *loop.Job {
	j := &job{rt: rt, kind: kind, cause: rt.CaptureRequest(kind), work: work, done: done}
	return rt.Loop.SlowWork(kind, j.run, j.deliver)
}

type job struct {
	rt         *Runtime
	kind       string
	cause      Cause
	work, done func()
}

// run keeps a Go panic on a pool thread from ending the process: the script gets it as an error.
func (j *job) run() {
	defer func() {
		if fault := recover(); fault != nil {
			message := fmt.Sprintf("%v\n%s", fault, debug.Stack())
			j.done = func() { panic(j.rt.Error("ERR_INTERNAL_ASSERTION", "%s", message)) }
		}
	}()
	j.work()
}

func (j *job) deliver() { j.rt.Callback(j.kind, j.cause, j.done) }
