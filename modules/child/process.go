package child

import (
	"errors"
	"fmt"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/diagnostics"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A child is the state of a ChildProcess.
type child struct {
	*module
	object  *js.Object
	running *loop.Process // nil unless it is running
	sockets []*net.Socket
	// open counts what "close" waits for: the process, the pipes that it writes, and the channel.
	open int
}

// lent marks a socket that another child reads, so that nothing here takes its data.
type lent bool

var (
	startShape   = js.NewShape("process", "options")
	processShape = js.NewShape("process")
	failureShape = js.NewShape("process", "error")
	readsShape   = js.NewShape("readable")
)

func (m *module) defineProcess() {
	created := diagnostics.Named(m.rt, "child_process")
	m.class = m.rt.NewClass(bind.ClassSpec{Name: "ChildProcess", Style: bind.FunctionStyle, Extends: m.events.Class.Constructor, Init: func(this *js.Object, _ js.Call) {
		m.events.Init(js.Attach(this, &child{module: m, object: this}))
		js.Put(this, "connected", js.False)
		js.Put(this, "signalCode", js.Null)
		js.Put(this, "exitCode", js.Null)
		js.Put(this, "killed", js.False)
		js.Put(this, "spawnfile", js.Null)
		created.PublishRecord(processShape, this)
	}})
	methods := bind.MethodsOf[*child](m.class.Props, "ChildProcess")
	methods.Method("spawn", 1, func(p *child, c js.Call) js.Value { return p.start(m.rt.CheckObject(c.Argument(0), "options")) })
	methods.Method("kill", 1, func(p *child, c js.Call) js.Value {
		var signal syscall.Signal
		if !c.Argument(0).StrictEquals(js.Int(0)) {
			signal = m.checkSignal(js.Or(c.Argument(0), js.Str("SIGTERM")))
		}
		return js.Bool(p.kill(signal))
	})
	methods.SymbolMethod(js.SymDispose, 0, func(p *child, _ js.Call) js.Value {
		if !js.Get(p.object, "killed").ToBoolean() {
			m.rt.Invoke(p.object, "kill")
		}
		return js.Undefined
	})
	for _, name := range [...]string{"ref", "unref"} {
		methods.Method(name, 0, func(p *child, _ js.Call) js.Value {
			if p.running != nil {
				p.running.SetRef(name == "ref")
			}
			return js.Undefined
		})
	}
}

func (p *child) emit(event string, args ...js.Value) { p.events.Emit(p.object, event, args...) }

func (p *child) kill(signal syscall.Signal) bool {
	if p.running == nil {
		return false
	}
	err := p.running.Kill(signal)
	if err == nil {
		js.Set(p.object, "killed", js.True)
	} else if !errors.Is(err, unix.ESRCH) {
		p.emit("error", p.rt.ErrnoError(err, "kill"))
	}
	return err == nil
}

// start is ChildProcess.prototype.spawn. It returns 0, or the negative number of an error that it will emit.
func (p *child) start(options *js.Object) js.Value {
	rt, cause, slots := p.rt, p.rt.Capture(), p.slots(options, false)
	serialization := js.Or(js.Get(options, "serialization"), js.Str("json"))
	if !serialization.SameAs(js.Str("json")) && !serialization.SameAs(js.Str("advanced")) {
		panic(rt.InvalidArgValue("options.serialization", serialization, "must be one of: undefined, 'json', 'advanced'"))
	}
	command := p.command(options)
	if at := channelIn(slots); at >= 0 {
		command.Env = append(command.Env, fmt.Sprint(channelVariable, "=", at), serializationVariable+"="+serialization.String())
	}
	js.Set(p.object, "spawnfile", js.Get(options, "file"))
	js.Set(p.object, "spawnargs", js.Or(js.Get(options, "args"), rt.NewArray()))

	trace := func(event string, shape js.Shape, values ...js.Value) {
		diagnostics.Named(rt, "tracing:child_process.spawn:"+event).PublishRecord(shape, values...)
	}
	trace("start", startShape, p.object, options)
	running, err := launch(rt.Loop, command, slots, func(status syscall.WaitStatus) {
		rt.Callback("child exit", cause, func() {
			code, signal := outcome(status)
			p.ended(code, signal, nil)
		})
	})
	if p.open = 1; err != nil {
		trace("error", failureShape, p.object, rt.ErrnoError(err, "spawn"))
		return p.failed(bind.Errno(err), command, slots)
	}
	trace("end", processShape, p.object)
	p.running, running.Owner, cause = running, p.object, rt.CaptureHandle(&running.Handle)
	rt.NextTick(func() { p.emit("spawn") })
	js.Set(p.object, "pid", js.Int(running.PID))
	p.connect(slots, serialization.String())
	return js.Int(0)
}

// failed emits the errors that a program may meet as it runs, and throws the rest.
func (p *child) failed(errno syscall.Errno, command *loop.Command, slots []slot) js.Value {
	if slices.Contains([]syscall.Errno{unix.EACCES, unix.EAGAIN, unix.ENOENT}, errno) {
		js.Set(p.object, "pid", js.Undefined)
		p.connect(slots, "json")
	} else {
		for _, s := range slots {
			if s.near != nil {
				s.near.Close(nil)
			}
		}
		if errno != unix.EMFILE && errno != unix.ENFILE {
			panic(p.rt.ErrnoError(errno, "spawn"))
		}
	}
	code := js.Int(-int(errno))
	p.rt.NextTick(func() { p.ended(code, js.Null, p.spawnError(errno, "spawn", command)) })
	return code
}

// connect gives the script its ends of the pipes.
func (p *child) connect(slots []slot, serialization string) {
	rt, cause, stdio := p.rt, p.rt.Capture(), make([]js.Value, len(slots))
	closed := p.events.Listener(func(js.Call) { p.partClosed() })
	p.sockets = make([]*net.Socket, len(slots))
	for i, s := range slots {
		switch stdio[i] = js.Null; {
		case s.lender != nil:
			s.lender.R.Pause()
			rt.Invoke(js.AsObject(js.Get(s.lender.Object, "_handle")), "readStop")
			s.lender.R.Reading = false
			js.Attach(s.lender.Object, lent(true))
		case s.kind == piped:
			p.sockets[i] = net.Of(rt).NewSocket(s.near, rt.Record(readsShape, js.Bool(i > 0)))
			if stdio[i] = p.sockets[i].Object; i > 0 {
				p.open++
				p.events.On(p.sockets[i].Object, "close", closed)
			}
		case s.kind == relayed:
			p.open++
			s.relay(func() { rt.Callback("socket close", cause, p.partClosed) })
		case s.kind == ipc:
			p.open++
			p.openChannel(p.object, s.near, serialization).closed = p.partClosed
		}
	}
	for i, name := range [...]string{"stdin", "stdout", "stderr"} {
		js.Set(p.object, name, stdio[i])
	}
	js.Set(p.object, "stdio", rt.NewArray(stdio...))
}

func (p *child) ended(code, signal js.Value, err *js.Object) {
	p.running = nil
	js.Set(p.object, "exitCode", code)
	js.Set(p.object, "signalCode", signal)
	if stdin := js.AsObject(js.Get(p.object, "stdin")); stdin != nil {
		p.rt.Invoke(stdin, "destroy")
	}
	if err != nil {
		p.emit("error", err)
	} else {
		p.emit("exit", code, signal)
	}
	// Output that nobody reads must not hold "close" back.
	p.rt.NextTick(func() {
		for _, socket := range p.sockets {
			if socket != nil && stream.Load(p.rt).IsReadable(socket.Object) && !bool(js.State[lent](socket.Object)) {
				socket.Invoke("resume")
			}
		}
	})
	p.partClosed()
}

func (p *child) partClosed() {
	if p.open--; p.open == 0 {
		p.emit("close", js.Get(p.object, "exitCode"), js.Get(p.object, "signalCode"))
	}
}

// spawn starts a child from normalized options, and ends it at its timeout or its signal.
func (m *module) spawn(options *js.Object) *js.Object {
	rt, limits := m.rt, m.limitsIn(options)
	signal := rt.CheckSignal(js.Get(options, "signal"), "options.signal")
	object := rt.Construct(m.class.Constructor)
	rt.Invoke(object, "spawn", options)
	if limits.timeout == 0 && signal == nil {
		return object
	}
	kill := func() bool { return rt.Invoke(object, "kill", js.Int(limits.killSignal)).ToBoolean() }
	abort := func() {
		if kill() {
			m.events.Emit(object, "error", events.AbortError(rt, signal))
		}
	}
	if events.Aborted(signal) {
		rt.NextTick(abort)
	}
	cancel, forget := m.after(limits.timeout, func() { kill() }), events.OnAbort(rt, signal, abort)
	for _, event := range [...]string{"exit", "close"} { // one that never started has no exit
		m.events.Once(object, event, m.events.Listener(func(js.Call) {
			cancel()
			forget()
		}))
	}
	return object
}

// after runs f in some milliseconds, unless that is 0.
func (m *module) after(milliseconds int64, f func()) (cancel func()) {
	timer, cause := new(loop.Timer), m.rt.Capture()
	if milliseconds > 0 {
		timer.Start(m.rt.Loop, milliseconds, loop.Func(func() { m.rt.Callback("Timeout", cause, f) }))
	}
	return timer.Stop
}
