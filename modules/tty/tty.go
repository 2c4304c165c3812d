// Package tty is node:tty: sockets over a terminal.
package tty

import (
	"math"
	"strconv"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A terminal is the state of a ReadStream or a WriteStream.
type terminal struct {
	rt     *runtime.Runtime
	object *js.Object
	fd     int
	// cooked is the mode from before the first setRawMode, which is put back at the end.
	cooked *unix.Termios
}

// Exports returns the exports of node:tty.
func Exports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	exports.Method("isatty", 1, func(c js.Call) js.Value {
		fd := c.Argument(0)
		return js.Bool(bind.IsInteger(fd) && fd.ToFloat() >= 0 && fd.ToFloat() <= math.MaxInt32 && term.IsTerminal(int(fd.ToInteger())))
	})
	exports.Lazy("ReadStream", func() js.Value { return readClass(rt) })
	exports.Lazy("WriteStream", func() js.Value { return writeClass(rt) })
	return exports.Object
}

// open makes an object a socket over a terminal. It does not read until it is asked to.
func open(rt *runtime.Runtime, this *js.Object, given js.Value, options *js.Object, reads bool) *terminal {
	if !bind.IsInteger(given) || given.ToFloat() < 0 || given.ToFloat() > math.MaxInt32 {
		panic(rt.RangeError("ERR_INVALID_FD", `"fd" must be a positive integer: %s`, given.String()))
	}
	t := &terminal{rt: rt, object: this, fd: int(given.ToInteger())}
	handle := rt.Loop.NewStream("TTYWrap")
	if err := t.adopt(handle, reads); err != nil {
		handle.Close(nil)
		errno := bind.Errno(err)
		failure := rt.Error("ERR_TTY_INIT_FAILED", "TTY initialization failed: uv_tty_init returned %s (%s)", bind.ErrnoName(errno), bind.ErrnoMessage(errno))
		js.Define(failure, "name", js.Str("SystemError"), js.Hidden)
		js.Put(failure, "errno", js.Int(-int(errno)))
		js.Put(failure, "syscall", js.Str("uv_tty_init"))
		panic(failure)
	}
	socket := net.Of(rt).InitSocket(js.Attach(this, t), options, nil)
	socket.Open(handle, true)
	socket.R.Flow, socket.R.HighWaterMark = stream.Idle, 0
	return t
}

// adopt leaves the terminal blocking, since the shell and other programs share it. A reader opens it
// afresh where it can, to have a descriptor of its own that does not block.
func (t *terminal) adopt(handle *loop.Stream, reads bool) error {
	if !term.IsTerminal(t.fd) && net.DescriptorKind(t.fd) != net.PipeKind {
		return unix.EINVAL
	}
	if reads && term.IsTerminal(t.fd) {
		if own, err := unix.Open("/proc/self/fd/"+strconv.Itoa(t.fd), unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC, 0); err == nil {
			return handle.Adopt(own)
		}
	}
	if err := handle.Adopt(t.fd); err != nil {
		return err
	}
	return handle.SetBlocking(true)
}

func newClass(rt *runtime.Runtime, name string, init func(*js.Object, js.Call)) (*bind.Class, bind.Methods[*terminal]) {
	class := rt.NewClass(bind.ClassSpec{Name: name, Length: 1, Style: bind.FunctionStyle, Extends: net.Of(rt).Socket.Constructor, Init: init})
	return class, bind.MethodsOf[*terminal](class.Props, name)
}

func readClass(rt *runtime.Runtime) *js.Object {
	class, methods := newClass(rt, "ReadStream", func(this *js.Object, c js.Call) {
		open(rt, this, c.Argument(0), js.AsObject(c.Argument(1)), true)
		js.Put(this, "isRaw", js.False)
		js.Put(this, "isTTY", js.True)
	})
	methods.Method("setRawMode", 1, func(t *terminal, c js.Call) js.Value {
		raw := c.Argument(0).ToBoolean()
		if err := t.setRaw(raw); err != nil {
			events.Of(rt).Emit(t.object, "error", rt.ErrnoError(err, "setRawMode"))
		} else {
			js.Set(t.object, "isRaw", js.Bool(raw))
		}
		return c.This
	})
	return class.Constructor
}

// setRaw differs from cfmakeraw in that a newline still starts a new line of output.
func (t *terminal) setRaw(raw bool) (err error) {
	if t.cooked == nil {
		if !raw {
			return nil
		}
		cooked, err := unix.IoctlGetTermios(t.fd, getMode)
		if err != nil {
			return err
		}
		t.cooked = cooked
		t.rt.OnClose(func() { _ = t.setRaw(false) }) // the terminal may have gone
	}
	mode := *t.cooked
	if raw {
		mode.Iflag &^= unix.BRKINT | unix.ICRNL | unix.INPCK | unix.ISTRIP | unix.IXON
		mode.Oflag |= unix.ONLCR
		mode.Cflag |= unix.CS8
		mode.Lflag &^= unix.ECHO | unix.ICANON | unix.IEXTEN | unix.ISIG
		mode.Cc[unix.VMIN], mode.Cc[unix.VTIME] = 1, 0
	}
	return unix.IoctlSetTermios(t.fd, setMode, &mode)
}

// measure sets columns and rows, and reports whether they changed.
func (t *terminal) measure() (changed bool, err error) {
	columns, rows, err := term.GetSize(t.fd)
	if err == nil {
		changed = !js.Get(t.object, "columns").SameAs(js.Int(columns)) || !js.Get(t.object, "rows").SameAs(js.Int(rows))
		js.Set(t.object, "columns", js.Int(columns))
		js.Set(t.object, "rows", js.Int(rows))
	}
	return changed, err
}

func writeClass(rt *runtime.Runtime) *js.Object {
	class, methods := newClass(rt, "WriteStream", func(this *js.Object, c js.Call) {
		_, _ = open(rt, this, c.Argument(0), nil, false).measure() // a pipe has no size
	})
	class.Value("isTTY", js.True)
	depth := func(env js.Value) int {
		return colorDepth(js.Or(env, js.Get(rt.Require("process"), "env")).ToObject(rt.VM))
	}
	class.Method("getColorDepth", 0, func(c js.Call) js.Value { return js.Int(depth(c.Argument(0))) })
	class.Method("hasColors", 2, func(c js.Call) js.Value {
		count, env := c.Argument(0), c.Argument(1)
		if env == js.Undefined && (count == js.Undefined || js.IsObject(count)) {
			count, env = js.Int(16), count
		}
		return js.Bool(rt.CheckInteger(count, "count", 2, js.MaxSafeInteger) <= 1<<depth(env))
	})
	methods.Method("_refreshSize", 0, func(t *terminal, _ js.Call) js.Value {
		if changed, err := t.measure(); err != nil {
			events.Of(rt).Emit(t.object, "error", rt.ErrnoError(err, "getWindowSize"))
		} else if changed {
			events.Of(rt).Emit(t.object, "resize")
		}
		return js.Undefined
	})
	for _, name := range [...]string{"cursorTo", "moveCursor", "clearLine", "clearScreenDown"} {
		class.Method(name, 2, func(c js.Call) js.Value {
			return rt.Invoke(rt.Require("readline"), name, append([]js.Value{c.This}, c.Arguments...)...)
		})
	}
	class.Method("getWindowSize", 0, func(c js.Call) js.Value {
		return rt.NewArray(js.Get(js.AsObject(c.This), "columns"), js.Get(js.AsObject(c.This), "rows"))
	})
	return class.Constructor
}
