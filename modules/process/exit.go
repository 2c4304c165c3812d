package process

import (
	"fmt"
	"math"
	"os"
	"strings"
	"syscall"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *Module) defineExit() {
	rt := m.rt
	m.With(js.Enumerable).Accessor("exitCode", func(js.Call) js.Value { return rt.ExitCode }, func(c js.Call) js.Value {
		m.setExitCode(c.Argument(0))
		return js.Undefined
	})
	m.Accessor("_exiting", func(js.Call) js.Value { return js.Bool(rt.Exiting) }, func(c js.Call) js.Value {
		rt.Exiting = c.Argument(0).ToBoolean()
		return js.Undefined
	})
	m.LazyMethod("exit", 1, func(c js.Call) js.Value {
		if c.Argument(0) != js.Undefined {
			m.setExitCode(c.Argument(0))
		}
		rt.EmitExit("process.exit was called")
		return rt.Invoke(m.Object, "reallyExit", js.Or(rt.ExitCode, js.Int(0))) // which packages patch
	})
	m.LazyMethod("reallyExit", 1, func(c js.Call) js.Value {
		if rt.Flags.Has("trace-exit") {
			_, frames, _ := strings.Cut(js.Get(rt.NewError("Error", ""), "stack").String(), "\n")
			rt.Stderr.WriteNow(fmt.Appendf(nil, "(node:%d) WARNING: Exited the environment with code %d\n%s\n", os.Getpid(), c.Argument(0).ToInteger(), frames))
		}
		rt.Halt(int(c.Argument(0).ToInteger()))
		return js.Undefined
	})
	m.ownerOnly("abort", 0, func(js.Call) js.Value {
		rt.Loop.Flush()
		runtime.DieBy(syscall.SIGABRT)
		return js.Undefined
	})
	m.LazyMethod("setUncaughtExceptionCaptureCallback", 1, func(c js.Call) js.Value {
		switch callback := c.Argument(0); {
		case callback == js.Null:
		case !js.IsFunction(callback):
			panic(rt.InvalidArgType("fn", callback, "Function", "null"))
		case rt.CaptureUncaught != nil:
			panic(rt.Error("ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET",
				"`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active"))
		}
		rt.CaptureUncaught = js.AsObject(c.Argument(0))
		return js.Undefined
	})
	m.LazyMethod("hasUncaughtExceptionCaptureCallback", 0, func(js.Call) js.Value { return js.Bool(rt.CaptureUncaught != nil) })
}

func (m *Module) setExitCode(code js.Value) {
	if js.IsNullish(code) {
		m.rt.ExitCode = js.Undefined
		return
	}
	if js.IsString(code) && code.ToBoolean() && !math.IsNaN(code.ToFloat()) {
		code = code.ToNumber()
	}
	m.rt.ExitCode = js.Int(int32(m.rt.CheckInteger(code, "code", -js.MaxSafeInteger, js.MaxSafeInteger)))
}
