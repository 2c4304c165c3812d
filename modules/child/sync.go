package child

// This file is the synchronous forms. Their loop is private, so nothing of the script's runs meanwhile.

import (
	"cmp"
	"context"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A wait is one child run to its end.
type wait struct {
	limits
	maxBuffer float64
	slots     []slot
	running   *loop.Process
	timer     loop.Timer
	status    syscall.WaitStatus
	outputs   [][]byte
	total     int
	// err is why the child was killed, and pipeErr why it could not be given its input.
	err, pipeErr error
}

func (w *wait) run(l *loop.Loop, command *loop.Command, input []byte) {
	if w.running, w.err = launch(l, command, w.slots, func(status syscall.WaitStatus) { w.status = status }); w.err != nil {
		return
	}
	for i := range w.slots {
		switch s := &w.slots[i]; {
		case s.kind == relayed:
			s.relay(nil)
		case s.kind == piped && i == 0:
			s.near.Write([][]byte{input}, func(err error) {
				w.pipeErr = err
				s.near.Close(nil)
			})
		case s.kind == piped:
			if err := s.near.ReadStart(loop.ReaderFunc(func(data []byte, _ error) { w.gather(i, data) })); err != nil {
				w.kill(err)
			}
		}
	}
	if w.timeout > 0 {
		w.timer.SetRef(false)
		w.timer.Start(l, w.timeout, loop.Func(func() { w.kill(unix.ETIMEDOUT) }))
	}
	l.Run()
}

func (w *wait) gather(i int, data []byte) {
	w.outputs[i] = append(w.outputs[i], data...)
	if w.total += len(data); w.maxBuffer > 0 && float64(w.total) > w.maxBuffer {
		w.kill(unix.ENOBUFS)
	}
}

func (w *wait) kill(why error) {
	w.err = cmp.Or(w.err, why)
	_ = w.running.Kill(w.killSignal) // it may have ended, and left its pipes to its own children
	for _, s := range w.slots {
		if s.near != nil {
			s.near.Close(nil)
		}
	}
}

// BindingExports returns process.binding("spawn_sync"), whose spawn coverage tools wrap to change every child's options.
func BindingExports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	exports.Method("spawn", 1, func(c js.Call) js.Value { return moduleOf(rt).runToEnd(rt.CheckObject(c.Argument(0), "options")) })
	return exports.Object
}

func (m *module) spawnSync(options *js.Object) *js.Object {
	if binding := m.rt.Loaded("internal/spawn_sync"); binding != nil {
		return m.rt.Invoke(binding, "spawn", options).ToObject(m.rt.VM)
	}
	return m.runToEnd(options)
}

func (m *module) runToEnd(options *js.Object) *js.Object {
	rt, w := m.rt, &wait{limits: m.limitsIn(options), maxBuffer: m.maxBufferIn(options), slots: m.slots(options, true)}
	encoding := js.Get(options, "encoding")
	decodes := encoding.ToBoolean() && encoding.String() != "buffer"
	var codec bind.Encoding
	if decodes {
		codec = rt.CheckEncoding(encoding)
	}
	input := js.Get(options, "input")
	data, _ := js.Bytes(input)
	if text, ok := input.(js.String); ok {
		data = codec.Bytes(text)
	} else if input.ToBoolean() && !js.IsView(input) {
		panic(rt.InvalidArgType("options.stdio[0]", input, "Buffer", "TypedArray", "DataView", "string"))
	}
	if input.ToBoolean() {
		w.slots[0] = slot{kind: piped}
	}
	rt.Loop.Flush()
	command, l := m.command(options), loop.New(rt.Pool)
	defer l.Close()
	// A worker that is terminated must not wait for its child.
	defer context.AfterFunc(rt.Loop.Context(), func() {
		l.Post(func() {
			w.kill(unix.ECANCELED)
			w.running.Close(nil)
		})
	})()
	w.outputs = make([][]byte, len(w.slots))
	w.run(l, command, data)

	result := rt.On(rt.NewObject())
	if err := cmp.Or(w.err, w.pipeErr); err != nil {
		result.Value("error", m.spawnError(err, "spawnSync", command))
	}
	status, signal, output, pid := js.Null, js.Null, js.Null, 0
	if w.running != nil {
		outputs := make([]js.Value, len(w.slots))
		for i, s := range w.slots {
			if outputs[i] = js.Null; i > 0 && s.kind == piped && decodes {
				outputs[i] = rt.Text(codec, w.outputs[i])
			} else if i > 0 && s.kind == piped {
				outputs[i] = rt.NewBuffer(w.outputs[i])
			}
		}
		status, signal = outcome(w.status)
		output, pid = rt.NewArray(outputs...), w.running.PID
	}
	result.Value("status", status)
	result.Value("signal", signal)
	result.Value("output", output)
	result.Value("pid", js.Int(pid))
	result.Value("stdout", js.Get(js.AsObject(output), "1"))
	result.Value("stderr", js.Get(js.AsObject(output), "2"))
	return result.Object
}

// execSync returns what a child printed, and throws if it failed.
func (m *module) execSync(file js.Value, args, options *js.Object) js.Value {
	rt := m.rt
	result := m.spawnSync(m.normalize(file, args, options))
	stderr := js.Get(result, "stderr")
	var complaint string
	if stderr.ToBoolean() && js.Length(stderr.ToObject(rt.VM)) > 0 {
		if complaint = "\n" + js.ToString(stderr); !js.Get(options, "stdio").ToBoolean() {
			rt.Invoke(js.AsObject(js.Get(rt.Require("process"), "stderr")), "write", stderr)
		}
	}
	if err := js.AsObject(js.Get(result, "error")); err != nil {
		panic(m.assign(err, result))
	}
	if !js.Get(result, "status").SameAs(js.Int(0)) {
		if name := js.Get(options, "argv0"); name.ToBoolean() {
			file = name
		}
		panic(m.assign(rt.NewError("Error", "Command failed: "+m.commandLine(file, js.Elements(args))+complaint), result))
	}
	return js.Get(result, "stdout")
}
