// Package console is node:console: the console global and the Console class.
package console

import (
	"bytes"
	"time"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// A console is the state of the global console, or of an instance of Console.
type console struct {
	rt           *runtime.Runtime
	object       *js.Object
	out, err     sink
	ignoreErrors bool
	colorMode    js.Value // "auto" or a boolean

	indent, groupIndent int
	counts              map[string]int
	timers              map[string]time.Time
	// spare is the memory of the last line. A line takes it while it is formatted, which may log.
	spare inspect.Text
}

// maxSpare is the most memory that a console keeps between lines.
const maxSpare = 64 << 10

// Exports returns the global console.
func Exports(rt *runtime.Runtime) js.Value {
	global := rt.On(rt.NewLazyObject(rt.NewObject()))
	c := newConsole(rt, global.Object)
	c.out.output, c.out.name = &rt.Stdout, "stdout"
	c.err.output, c.err.name = &rt.Stderr, "stderr"
	for _, m := range methods() {
		global.Value(m.name, rt.NewFunction(m.name, 0, func(call js.Call) js.Value { return m.call(c, call) }))
	}
	// These speak only to a debugger.
	for _, name := range []string{"profile", "profileEnd", "timeStamp"} {
		global.Method(name, 0, func(js.Call) js.Value { return js.Undefined })
	}
	global.Method("createTask", 0, func(js.Call) js.Value {
		task := rt.On(rt.NewObject())
		task.Method("run", 0, func(call js.Call) js.Value { return rt.Call(call.Argument(0), js.Undefined) })
		return task.Object
	})
	global.Lazy("Console", func() js.Value { return newClass(rt) })
	global.Tag("console")
	return global.Object
}

func newConsole(rt *runtime.Runtime, object *js.Object) *console {
	c := &console{rt: rt, object: object, ignoreErrors: true, colorMode: js.Undefined, groupIndent: 2}
	c.out.console, c.err.console = c, c
	hidden := rt.On(js.Attach(object, c)).With(js.Hidden)
	c.out.expose(hidden, "_stdout")
	c.err.expose(hidden, "_stderr")
	hidden.Getter("_times", func(js.Call) js.Value {
		times := rt.Construct(rt.Intrinsic("Map"))
		for name, start := range c.timers {
			rt.Invoke(times, "set", js.Str(name), rt.NewArray(js.Int(start.Unix()), js.Int(start.Nanosecond())))
		}
		return times
	})
	return c
}

func newClass(rt *runtime.Runtime) *js.Object {
	class := rt.NewClass(bind.ClassSpec{Name: "Console", Length: 1, Style: bind.FunctionStyle, Mixin: true, Init: func(this *js.Object, call js.Call) {
		newConsole(rt, this).configure(call)
	}})
	// Called without new, Console makes an instance whatever its receiver is.
	constructor := rt.NewConstructor("Console", 1,
		func(call js.Call) js.Value { return rt.Construct(class.Constructor, call.Arguments...) },
		func(args []js.Value, newTarget *js.Object) *js.Object {
			return rt.ConstructAs(class.Constructor, newTarget, args...)
		})
	js.Define(constructor, "prototype", class.Prototype, js.Writable)
	js.Define(class.Prototype, "constructor", constructor, js.Hidden)
	rt.On(constructor).SymbolMethod(js.SymHasInstance, 1, func(call js.Call) js.Value {
		return js.Bool(js.State[*console](call.Argument(0)) != nil)
	})
	shared := bind.MethodsOf[*console](class.Props, "Console")
	for _, m := range methods() {
		class.Value(m.name, rt.NewFunction(m.name, 0, shared.Func(m.call)))
	}
	return constructor
}

// configure reads the constructor's arguments: options, or stdout, stderr and ignoreErrors.
func (c *console) configure(call js.Call) {
	rt, options := c.rt, js.AsObject(call.Argument(0))
	stdout, stderr, ignoreErrors := call.Argument(0), call.Argument(1), call.Argument(2)
	if options == nil || js.IsFunction(js.Get(options, "write")) {
		options = nil
	} else {
		stdout, stderr, ignoreErrors = js.Get(options, "stdout"), js.Get(options, "stderr"), js.Get(options, "ignoreErrors")
	}
	c.out.stream, c.err.stream = c.checkStream(stdout, "stdout"), c.checkStream(js.Or(stderr, stdout), "stderr")
	c.ignoreErrors = ignoreErrors == js.Undefined || ignoreErrors.ToBoolean()

	mode := js.Get(options, "colorMode")
	if js.IsBoolean(mode) {
		c.colorMode = mode
	} else if mode != js.Undefined && !mode.StrictEquals(js.Str("auto")) {
		panic(rt.InvalidArgValue("colorMode", mode, "must be one of: 'auto', true, false"))
	}
	if indent := js.Get(options, "groupIndentation"); indent != js.Undefined {
		c.groupIndent = rt.CheckInteger(indent, "groupIndentation", 0, 1000)
	}
	if given := rt.CheckOptions(js.Get(options, "inspectOptions"), "options.inspectOptions"); given != nil {
		for _, s := range []*sink{&c.out, &c.err} {
			if s.options = given; js.BrandOf(given) == js.BrandMap {
				s.options = js.AsObject(rt.Invoke(given, "get", s.stream))
			}
			if js.Get(s.options, "colors") != js.Undefined && mode != js.Undefined {
				panic(rt.TypeError("ERR_INCOMPATIBLE_OPTION_PAIR", `Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"`))
			}
		}
	}
	// Binding what the instance inherits keeps a subclass's overrides.
	for _, m := range methods() {
		bound := js.AsObject(rt.Call(rt.Intrinsic("Function.prototype.bind"), js.Get(c.object, m.name), c.object))
		js.Define(bound, "name", js.Str(m.name), js.Configurable)
		js.Set(c.object, m.name, bound)
	}
}

func (c *console) checkStream(v js.Value, name string) *js.Object {
	if !js.IsFunction(js.Get(js.AsObject(v), "write")) {
		panic(c.rt.TypeError("ERR_CONSOLE_WRITABLE_STREAM", "Console expects a writable stream instance for %s", name))
	}
	return js.AsObject(v)
}

// A sink is one of a console's two destinations.
type sink struct {
	*console
	// stream is nil while the global console writes to the runtime's output, whose name it then has.
	stream *js.Object
	output *runtime.Output
	name   string

	options       *js.Object
	colors        *bool // of the runtime's output, once that is known
	written, noop *js.Object
}

func (s *sink) expose(on bind.Props, name string) {
	on.Accessor(name, func(js.Call) js.Value { return s.target() }, func(call js.Call) js.Value {
		s.stream = js.AsObject(call.Argument(0))
		return js.Undefined
	})
}

func (s *sink) target() *js.Object {
	if s.stream == nil {
		s.stream = js.AsObject(js.Get(s.rt.Require("process"), s.name))
	}
	return s.stream
}

// direct reports whether the sink still needs no stream.
func (s *sink) direct() bool { return s.stream == nil && s.output.Stream == nil }

func (s *sink) hasColors() bool {
	if s.colorMode != js.Undefined {
		return s.colorMode.ToBoolean()
	}
	if !s.direct() {
		return StreamHasColors(s.rt, s.target())
	}
	if s.colors == nil {
		s.colors = new(s.output.HasColors())
	}
	return *s.colors
}

// StreamHasColors reports whether text for a stream should be coloured, as it and the environment say.
func StreamHasColors(rt *runtime.Runtime, stream *js.Object) bool {
	if _, forced := rt.Env.Lookup("FORCE_COLOR"); forced {
		return rt.Stdout.HasColors()
	}
	if !js.Get(stream, "isTTY").ToBoolean() {
		return false
	}
	return !js.IsFunction(js.Get(stream, "getColorDepth")) || js.ToNumber(rt.Invoke(stream, "getColorDepth")) > 2
}

func (s *sink) inspectOptions() (options inspect.Options) {
	if options = inspect.Defaults(s.rt.JS()); s.hasColors() {
		options.Colors = true
	}
	if s.options != nil {
		options = options.With(s.options)
	}
	return options
}

func (s *sink) print(args []js.Value) {
	options := s.inspectOptions()
	line := s.spare[:0]
	s.spare = nil
	line = s.writeLine(options.AppendFormat(line, s.rt.JS(), args))
	if cap(line) <= maxSpare {
		s.spare = line
	}
}

// writeLine indents text, ends it and writes it. It returns memory that is free again.
func (s *sink) writeLine(text inspect.Text) inspect.Text {
	if s.indent > 0 {
		margin := append([]byte{'\n'}, bytes.Repeat([]byte{' '}, s.indent)...)
		text = append(margin[1:len(margin):len(margin)], bytes.ReplaceAll(text, margin[:1], margin)...)
	}
	text = append(text, '\n')
	if s.stream == nil && s.output.TryWrite(text.UTF8()) {
		return text
	}
	rt, stream, chunk := s.rt, s.target(), text.JS()
	if !s.ignoreErrors {
		rt.Invoke(stream, "write", chunk)
		return text
	}
	if s.written == nil {
		s.noop = rt.NewFunction("noop", 0, func(js.Call) js.Value { return js.Undefined })
		s.written = rt.NewFunction("", 1, s.afterWrite)
	}
	thrown := rt.Try(func() { rt.Invoke(stream, "write", chunk, s.written) })
	if thrown != nil && js.Get(js.AsObject(thrown.Value()), "message").String() == "Maximum call stack size exceeded" {
		panic(thrown) // the script's own fault, which only showed here
	}
	return text
}

// afterWrite listens for the error event that follows a failed write, so that it ends nothing.
func (s *sink) afterWrite(call js.Call) js.Value {
	rt, stream, event := s.rt, s.target(), js.Str("error")
	if !js.IsNullish(call.Argument(0)) && !js.Get(js.AsObject(js.Get(stream, "_writableState")), "errorEmitted").ToBoolean() &&
		!rt.Invoke(stream, "listenerCount", event).ToBoolean() {
		rt.Invoke(stream, "once", event, s.noop)
	}
	return js.Undefined
}

// OutputHasColors is StreamHasColors for standard output or error, whose stream it does not load.
func OutputHasColors(rt *runtime.Runtime, output *runtime.Output) bool {
	if output.Stream != nil {
		return StreamHasColors(rt, output.Stream)
	}
	return output.HasColors()
}
