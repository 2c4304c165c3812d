package child

// This file is execFile, which gathers a child's output for a callback.

import (
	"syscall"

	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// execArguments finds the optional arguments of execFile. It returns a copy of the options.
func (m *module) execArguments(c js.Call) (args, options *js.Object, callback js.Value) {
	rest := js.Call{Arguments: js.Rest(c, 2)}
	switch first := c.Argument(1); {
	case js.IsArray(first):
		args = m.rt.NewArray(js.Elements(js.AsObject(first))...)
	case js.AsObject(first) != nil:
		args, rest.Arguments = m.rt.NewArray(), js.Rest(c, 1)
	case js.IsNullish(first):
		args = m.rt.NewArray()
	default:
		panic(m.rt.InvalidArgType("args", first, "Object"))
	}
	given, callback := rest.Argument(0), rest.Argument(1)
	if js.IsFunction(given) {
		given, callback = js.Undefined, given
	} else if !js.IsNullish(given) {
		m.rt.CheckObject(given, "options")
	}
	if !js.IsNullish(callback) {
		m.rt.CheckFunction(callback, "callback")
	}
	return args, m.copyOf(given), callback
}

// An execution is one call of execFile.
type execution struct {
	*module
	limits
	maxBuffer   float64
	child       *js.Object
	command     string
	callback    js.Value
	outputs     [2]gathered
	err         js.Value
	killed      bool
	cancelTimer func()
}

// gathered is what one stream has given, as text if it has an encoding.
type gathered struct {
	stream *stream.Stream
	text   js.String
	data   []byte
	size   int
}

func (m *module) execFile(c js.Call) js.Value {
	args, options, callback := m.execArguments(c)
	e := &execution{module: m, limits: m.limitsIn(options), maxBuffer: m.maxBufferIn(options), callback: callback}
	passed := m.rt.Create(nil)
	for _, key := range [...]string{"argv0", "cwd", "env", "gid", "shell", "signal", "uid"} {
		js.Put(passed, key, js.Get(options, key))
	}
	e.child = m.spawn(m.normalize(c.Argument(0), args, passed))
	e.command = m.commandLine(c.Argument(0), js.Elements(args))
	e.cancelTimer = m.after(e.timeout, e.kill)

	encoding := js.Get(options, "encoding")
	if !js.HasOwn(options, "encoding") {
		encoding = js.Str("utf8")
	}
	_, decodes := bind.ParseEncoding(encoding.String())
	listeners := stream.Load(m.rt).Listen()
	for i, name := range [...]string{"stdout", "stderr"} {
		g := &e.outputs[i]
		if g.stream, g.text = stream.Of(js.Get(e.child, name)), js.Str(""); g.stream == nil {
			continue
		}
		if decodes && encoding.ToBoolean() {
			g.stream.R.SetEncoding(encoding)
		}
		listeners.On(g.stream.Object, "data", func(chunk js.Value) { e.gather(g, name, chunk) })
	}
	m.events.On(e.child, "close", m.events.Listener(func(c js.Call) { e.finish(c.Argument(0), c.Argument(1)) }))
	listeners.On(e.child, "error", func(err js.Value) {
		e.err = err
		e.closeOutputs()
		e.finish(js.Null, js.Null)
	})
	return e.child
}

func (e *execution) gather(g *gathered, name string, chunk js.Value) {
	room := int(min(e.maxBuffer, js.MaxSafeInteger)) - g.size
	if text, ok := chunk.(js.String); ok {
		g.size += e.rt.CheckEncoding(js.Get(g.stream.Object, "readableEncoding")).ByteLength(text)
		g.text = js.Concat(g.text, text.Substring(0, max(min(room, text.Length()), 0)))
	} else {
		data, _ := js.Bytes(chunk)
		g.size += len(data)
		g.data = append(g.data, data[:max(min(room, len(data)), 0)]...)
	}
	if float64(g.size) > e.maxBuffer {
		e.err = e.rt.RangeError("ERR_CHILD_PROCESS_STDIO_MAXBUFFER", "%s maxBuffer length exceeded", name)
		e.kill()
	}
}

func (e *execution) closeOutputs() {
	for _, g := range e.outputs {
		if g.stream != nil {
			g.stream.Invoke("destroy")
		}
	}
}

func (e *execution) kill() {
	e.closeOutputs()
	e.killed = true
	e.rt.Invoke(e.child, "kill", js.Int(e.killSignal))
}

func (e *execution) finish(code, signal js.Value) {
	callback := e.callback
	e.cancelTimer()
	if e.callback = js.Undefined; js.IsNullish(callback) {
		return
	}
	var outputs [2]js.Value
	for i, g := range e.outputs {
		if outputs[i] = g.text; g.stream != nil && !g.stream.R.Decodes() {
			outputs[i] = e.rt.NewBuffer(g.data)
		}
	}
	err := js.AsObject(e.err)
	if err == nil && !code.SameAs(js.Int(0)) {
		if code.ToInteger() < 0 {
			code = js.Str(bind.ErrnoName(syscall.Errno(-code.ToInteger())))
		}
		err = e.rt.NewError("Error", "Command failed: "+e.command+"\n"+js.ToString(outputs[1]))
		js.Put(err, "code", code)
		js.Put(err, "killed", js.Bool(e.killed || js.Get(e.child, "killed").ToBoolean()))
		js.Put(err, "signal", signal)
	}
	if err != nil {
		js.Set(err, "cmd", js.Str(e.command))
	}
	e.rt.Call(callback, js.Undefined, js.Or(err, js.Null), outputs[0], outputs[1])
}
