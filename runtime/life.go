package runtime

// This file is a program's life: its start, its loop, and each way in which it can end.

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/gonode/gonode/loop"
	js "github.com/gonode/gonode/runtime/engine"
)

// The exit codes that Node gives a meaning.
const (
	ExitFailure         = 1
	ExitHandlerFailed   = 7
	ExitBadFlag         = 9
	ExitUnsettledAwait  = 13
	ExitInternalFailure = 70
)

// A halt unwinds the Go stack, and with it every script, without running their catch or finally.
type halt struct{ code int }

// Run runs start as the program's first callback, then the loop, then the closing events. It frees
// all that the runtime holds, and returns the exit code.
func (rt *Runtime) Run(start func()) (code int) {
	defer rt.close()
	defer func() {
		fault := recover()
		if h := rt.halt.Load(); h != nil {
			code = h.code
		} else if fault != nil {
			rt.Stderr.WriteNow(fmt.Appendf(nil, "gonode: internal error: %v\n\n%s", fault, debug.Stack()))
			code = ExitInternalFailure
		}
	}()
	err := rt.Enter(func() {
		rt.Callback("main script", Cause{}, start)
		rt.awaitFirstMillisecond()
		for alive := true; alive; alive = rt.Loop.Alive() {
			rt.Loop.Run()
			rt.Callback("beforeExit", Cause{}, func() { rt.EmitProcess("beforeExit", js.Int(rt.code())) })
		}
		rt.end()
	})
	if err != nil {
		panic(errors.Join(errors.New("an error escaped the loop"), err))
	}
	return rt.code()
}

// awaitFirstMillisecond settles the race between a setTimeout of 0 and a setImmediate in the main
// script the way that it nearly always goes on Node, which is slow enough for the timer to be due.
func (rt *Runtime) awaitFirstMillisecond() {
	if wait, ok := rt.Loop.UntilNextTimer(); ok && wait <= time.Millisecond {
		time.Sleep(wait)
	}
}

func (rt *Runtime) end() {
	if rt.loader != nil && rt.loader.Unsettled() && rt.ExitCode == js.Undefined {
		rt.ExitCode = js.Int(ExitUnsettledAwait)
		if !rt.Flags.Has("no-warnings") {
			rt.Stderr.WriteNow([]byte(rt.loader.UnsettledWarning()))
		}
	}
	rt.Callback("exit", Cause{}, func() { rt.EmitExit("nothing was left to wait for") })
}

func (rt *Runtime) code() int { return int(js.Or(rt.ExitCode, js.Int(0)).ToInteger()) }

// EmitExit emits the exit event, unless that has begun. why is for the trace.
func (rt *Runtime) EmitExit(why string) {
	if !rt.Exiting {
		rt.Exiting = true
		if rt.Tracer != nil {
			rt.Tracer.Ending(why)
		}
		rt.EmitProcess("exit", js.Int(rt.code()))
	}
}

// Halt ends the program now, with no more events. It does not return.
func (rt *Runtime) Halt(code int) {
	rt.Terminate(code)
	panic(rt.halt.Load())
}

// Terminate is Halt from any goroutine. It stops even a busy script, and returns without waiting.
func (rt *Runtime) Terminate(code int) {
	h := &halt{code}
	if rt.halt.CompareAndSwap(nil, h) {
		rt.VM.Interrupt(h)
		rt.Loop.Post(func() { panic(h) })
		rt.Loop.Cancel()
	}
}

// OnClose adds a function to run, the last first, when the runtime ends in any way. It must not run
// JavaScript. The loop's handles are still open then.
func (rt *Runtime) OnClose(cleanup func()) { rt.cleanups = append(rt.cleanups, cleanup) }

func (rt *Runtime) close() {
	if rt.Tracer != nil {
		rt.Tracer.Close()
		rt.Tracer = nil
	}
	for _, cleanup := range slices.Backward(rt.cleanups) {
		cleanup()
	}
	rt.Loop.Close()
}

// EmitProcess emits an event on process, and reports whether it had listeners. It cannot have any
// if nothing has touched it.
func (rt *Runtime) EmitProcess(event string, args ...js.Value) bool {
	process := rt.Loaded("process")
	return process != nil && rt.Invoke(process, "emit", append([]js.Value{js.Str(event)}, args...)...).ToBoolean()
}

// Warn is process.emitWarning(text, kind, code). The last two may be empty.
func (rt *Runtime) Warn(text, kind, code string) {
	args := []js.Value{js.Str(text), js.Str(kind)}
	if code != "" {
		args = append(args, js.Str(code))
	}
	if process := rt.Builtin("process"); process != nil {
		rt.Invoke(process, "emitWarning", args...)
	}
}

// WarnOnce is Warn, unless the warning has been given: one with the same code, or else the same text.
func (rt *Runtime) WarnOnce(text, kind, code string) {
	if key := cmp.Or(code, text); !slices.Contains(rt.warned, key) {
		rt.warned = append(rt.warned, key)
		rt.Warn(text, kind, code)
	}
}

// Uncaught treats a value as an exception that nothing caught, or, if fromPromise, as one that
// rejected a top-level await. It returns only if the script handles it.
func (rt *Runtime) Uncaught(thrown js.Value, fromPromise bool) {
	if fromPromise {
		rt.uncaught(thrown, nil, "unhandledRejection")
	} else {
		rt.uncaught(thrown, nil, "uncaughtException")
	}
}

// uncaught is given the exception that carried the value, if there was one.
func (rt *Runtime) uncaught(thrown js.Value, carrier error, origin string) {
	if h := rt.halt.Load(); h != nil {
		panic(h) // the error is only that of a call that gave up because of it
	}
	handled := true
	if ex := rt.Try(func() {
		rt.EmitProcess("uncaughtExceptionMonitor", thrown, js.Str(origin))
		if rt.ClaimUncaught != nil && rt.ClaimUncaught(thrown) {
			return
		}
		if rt.CaptureUncaught != nil {
			rt.Call(rt.CaptureUncaught, js.Undefined, thrown)
		} else {
			handled = rt.EmitProcess("uncaughtException", thrown, js.Str(origin))
		}
	}); ex != nil {
		rt.reportFatal(ex.Value(), ex)
		if rt.ThreadID != 0 {
			rt.Halt(ExitFailure)
		}
		rt.Halt(ExitHandlerFailed)
	}
	if handled {
		// The callback that threw left its ticks queued: make sure that another one follows.
		new(loop.Immediate).Start(rt.Loop, loop.Func(func() { rt.Callback("Immediate", Cause{}, func() {}) }))
		return
	}
	if rt.OwnsProcess && rt.Flags.Has("abort-on-uncaught-exception") {
		rt.reportFatal(thrown, carrier)
		rt.Loop.Flush()
		DieBy(syscall.SIGABRT)
	}
	if !rt.Exiting {
		rt.ExitCode = js.Int(ExitFailure)
		rt.Try(func() { rt.EmitExit("an error was not caught") })
	}
	rt.reportFatal(thrown, carrier)
	rt.Halt(int(js.Or(rt.ExitCode, js.Int(ExitFailure)).ToInteger()))
}
