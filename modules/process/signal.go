package process

import (
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// SignalNumber returns the number of a signal such as "SIGINT", or 0.
func SignalNumber(name string) syscall.Signal {
	switch {
	case !strings.HasPrefix(name, "SIG"):
		return 0
	case name == "SIGIOT":
		return syscall.SIGABRT
	case name == "SIGPOLL":
		return syscall.SIGIO
	}
	return unix.SignalNum(name)
}

func (m *Module) defineSignals() {
	m.LazyMethod("kill", 2, m.kill)
	// A signal is caught for as long as it has a listener.
	caught := map[string]*loop.Signal{}
	m.LazyMethod("_kill", 2, func(c js.Call) js.Value {
		// Go hands a signal over some time after it has come, which may be after the loop has ended.
		if own := caught[unix.SignalName(syscall.Signal(c.Argument(1).ToInteger()))]; own != nil && c.Argument(0).ToInteger() == int64(os.Getpid()) {
			own.Raise()
			return js.Int(0)
		}
		m.rt.Loop.Flush()
		if errno, failed := unix.Kill(int(c.Argument(0).ToInteger()), syscall.Signal(c.Argument(1).ToInteger())).(syscall.Errno); failed { //nolint:errorlint // never wrapped
			return js.Int(-int(errno))
		}
		return js.Int(0)
	})
	if !m.rt.OwnsProcess {
		return
	}
	m.events.On(m.Object, "newListener", m.events.Listener(func(c js.Call) {
		if name := c.Argument(0).String(); caught[name] == nil && SignalNumber(name) != 0 {
			caught[name] = m.catch(name)
		}
	}))
	m.events.On(m.Object, "removeListener", m.events.Listener(func(c js.Call) {
		if name := c.Argument(0).String(); caught[name] != nil && events.ListenerCount(m.Object, name) == 0 {
			runtime.Uncatch(SignalNumber(name), caught[name])
			delete(caught, name)
		}
	}))
}

func (m *Module) catch(name string) *loop.Signal {
	rt, sig := m.rt, SignalNumber(name)
	if sig == syscall.SIGKILL || sig == syscall.SIGSTOP {
		panic(rt.ErrnoError(syscall.EINVAL, "uv_signal_start"))
	}
	var cause runtime.Cause
	caught := rt.Catch(sig, func() {
		rt.Callback("signal", cause, func() { m.events.Emit(m.Object, name, js.Str(name), js.Int(sig)) })
	})
	cause = rt.CaptureHandle(&caught.Handle)
	return caught
}

func (m *Module) kill(c js.Call) js.Value {
	rt, pid, sig := m.rt, c.Argument(0), c.Argument(1)
	if js.IsNullish(pid) || !pid.Equals(js.Int(int32(pid.ToInteger()))) {
		panic(rt.InvalidArgType("pid", pid, "number"))
	}
	if !sig.StrictEquals(js.Int(int32(sig.ToInteger()))) {
		name := "SIGTERM"
		if sig.ToBoolean() {
			name = sig.String()
		}
		if SignalNumber(name) == 0 {
			panic(rt.TypeError("ERR_UNKNOWN_SIGNAL", "Unknown signal: %s", name))
		}
		sig = js.Int(SignalNumber(name))
	}
	if failure := rt.Invoke(m.Object, "_kill", pid, sig).ToInteger(); failure != 0 {
		panic(rt.ErrnoError(syscall.Errno(-failure), "kill"))
	}
	return js.True
}
