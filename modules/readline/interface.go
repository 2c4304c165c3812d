package readline

import (
	"math"
	"time"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/readline/editor"
	"github.com/gonode/gonode/modules/readline/keys"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// An Interface is the state of a readline.Interface. What scripts read and replace, such as input,
// output and terminal, is kept in the object's own properties.
type Interface struct {
	Object *js.Object
	Editor editor.Editor
	// Intercept, if set, sees each key first, and reports whether it has dealt with it.
	Intercept func(text js.Value, key keys.Key) bool

	rt          *runtime.Runtime
	events      *events.Module
	promises    bool
	question    *question
	history     history
	partial     []byte // the start of a line, from input that is no terminal
	spareLines  []js.Value
	returnAt    time.Time // when a carriage return was the last thing to come, which a line feed may follow
	previousKey string
	lines       *js.Object
}

// A question is waiting for its answer. reject may be nil.
type question struct {
	oldPrompt      string
	answer, reject func(js.Value)
	stopListening  func()
}

// Init initialises an instance from the constructor's arguments: options, or input, output, completer and terminal.
func (m *Module) Init(this *js.Object, c js.Call) *Interface {
	rt, options := m.rt, js.AsObject(c.Argument(0))
	input, output, completer, terminal := c.Argument(0), c.Argument(1), c.Argument(2), c.Argument(3)
	if js.Get(options, "input").ToBoolean() {
		input, output, completer, terminal = js.Get(options, "input"), js.Get(options, "output"), js.Get(options, "completer"), js.Get(options, "terminal")
	} else {
		options = nil
	}
	i := &Interface{rt: rt, events: m.events, Object: this}
	i.Editor = editor.Editor{Host: screen{i}, Prompt: js.ToString(js.Or(js.Get(options, "prompt"), js.Str("> "))), HistoryIndex: -1}
	i.Editor.TabSize = rt.CheckInteger(js.Or(js.Get(options, "tabSize"), js.Int(8)), "tabSize", 1, math.MaxUint32)
	timeout := js.Or(js.Get(options, "escapeCodeTimeout"), js.Int(escapeTimeout))
	if !js.IsNumber(timeout) || !(math.Abs(timeout.ToFloat()) < math.Inf(1)) {
		panic(rt.InvalidArgValue("input.escapeCodeTimeout", timeout, "is invalid"))
	}
	signal := i.signal(options)
	i.history.configure(i, options, "historySize")
	if completer != js.Undefined && !js.IsFunction(completer) {
		panic(rt.InvalidArgValue("completer", completer, "is invalid"))
	}
	if terminal == js.Undefined {
		terminal = js.Get(js.AsObject(output), "isTTY")
	}
	crlfDelay := js.ToNumber(js.Get(options, "crlfDelay"))
	if !(crlfDelay > 100) {
		crlfDelay = 100
	}

	m.events.Init(js.Attach(this, i))
	js.Set(this, "escapeCodeTimeout", timeout)
	js.Set(this, "tabSize", js.Int(i.Editor.TabSize))
	js.Set(this, "output", output)
	js.Set(this, "input", input)
	js.Set(this, "crlfDelay", js.Num(crlfDelay))
	js.Set(this, "completer", completer)
	js.Set(this, "terminal", js.Bool(terminal.ToBoolean()))
	i.connect(input.ToObject(rt.VM), js.AsObject(output))

	if events.Aborted(signal) {
		rt.NextTick(func() { i.call("close") })
	} else if signal != nil {
		stop := events.OnAbort(rt, signal, func() { i.call("close") })
		m.events.Once(this, "close", m.events.Listener(func(js.Call) { stop() }))
	}
	rt.Invoke(js.AsObject(input), "resume")
	return i
}

// connect listens to the streams until the interface closes.
func (i *Interface) connect(input, output *js.Object) {
	var removals []func()
	listen := func(stream *js.Object, event string, f func(js.Call)) {
		listener := i.events.Listener(f)
		i.events.On(stream, event, listener)
		removals = append(removals, func() { i.events.Off(stream, event, listener) })
	}
	listen(input, "error", func(c js.Call) { i.events.Emit(i.Object, "error", c.Argument(0)) })
	if i.Terminal() {
		Of(i.rt).emitKeys(input, i.Object)
		listen(input, "keypress", func(c js.Call) { i.call("_ttyWrite", c.Argument(0), c.Argument(1)) })
		if i.SetRawMode(true); output != nil {
			listen(output, "resize", func(js.Call) { i.call("_refreshLine") })
		}
	} else {
		listen(input, "data", func(c js.Call) { i.receive(c.Argument(0)) })
	}
	listen(input, "end", func(js.Call) {
		if rest := append(i.partial, i.Editor.Line()...); len(rest) > 0 {
			i.events.Emit(i.Object, "line", i.rt.Text(bind.UTF8, rest))
		}
		i.call("close")
	})
	i.events.Once(i.Object, "close", i.events.Listener(func(js.Call) {
		for _, remove := range removals {
			remove()
		}
	}))
}

func (i *Interface) call(method string, args ...js.Value) js.Value {
	return i.rt.Invoke(i.Object, method, args...)
}

func (i *Interface) is(property string) bool { return js.Get(i.Object, property).ToBoolean() }

func (i *Interface) stream(name string) *js.Object { return js.AsObject(js.Get(i.Object, name)) }

// Terminal reports whether the interface edits lines, and does not just read them.
func (i *Interface) Terminal() bool { return i.is("terminal") }

// Closed reports whether the interface has been closed.
func (i *Interface) Closed() bool { return i.is("closed") }

func (i *Interface) dumb() bool { return i.rt.Env.Get("TERM") == "dumb" }

// SetRawMode switches the input's mode, if it has one.
func (i *Interface) SetRawMode(raw bool) {
	if input := i.stream("input"); js.IsFunction(js.Get(input, "setRawMode")) {
		i.rt.Invoke(input, "setRawMode", js.Bool(raw))
	}
}

func (i *Interface) signal(options *js.Object) *js.Object {
	if signal := js.Get(options, "signal"); signal.ToBoolean() {
		return i.rt.CheckSignal(signal, "options.signal")
	}
	return nil
}

func (i *Interface) checkOpen() {
	if i.Closed() {
		panic(i.rt.Error("ERR_USE_AFTER_CLOSE", "readline was closed"))
	}
}

func (i *Interface) setPaused(paused bool, method string) js.Value {
	if i.checkOpen(); i.is("paused") == paused {
		return js.Undefined
	}
	i.rt.Invoke(i.stream("input"), method)
	js.Set(i.Object, "paused", js.Bool(paused))
	i.events.Emit(i.Object, method)
	return i.Object
}

func (i *Interface) wake() {
	if i.is("paused") {
		i.call("resume")
	}
}

// Prompt shows the prompt, and the line as far as it has been typed.
func (i *Interface) Prompt(keepCursor bool) {
	if i.wake(); !i.Terminal() || i.dumb() {
		i.Editor.Host.Show(i.Editor.Prompt)
		return
	}
	if !keepCursor {
		i.Editor.Set("", i.Editor.Line())
	}
	i.call("_refreshLine")
}

// Close is the interface's close.
func (i *Interface) Close() {
	if i.Closed() {
		return
	}
	if i.call("pause"); i.Terminal() {
		i.SetRawMode(false)
	}
	js.Set(i.Object, "closed", js.True)
	i.events.Emit(i.Object, "close")
}

func (i *Interface) ask(query js.Value, signal *js.Object, answer, reject func(js.Value)) {
	if i.checkOpen(); i.question == nil {
		i.question = &question{oldPrompt: i.Editor.Prompt, answer: answer, reject: reject}
		i.question.stopListening = events.OnAbort(i.rt, signal, func() {
			i.endQuestion()
			if i.call("clearLine"); reject != nil {
				reject(events.AbortError(i.rt, signal))
			}
		})
		i.call("setPrompt", query)
	}
	i.call("prompt")
}

func (i *Interface) endQuestion() *question {
	q := i.question
	i.question = nil
	q.stopListening()
	i.call("setPrompt", js.Str(q.oldPrompt))
	return q
}

func (i *Interface) onLine(line js.Value) {
	if i.question != nil {
		i.endQuestion().answer(line)
	} else {
		i.events.Emit(i.Object, "line", line)
	}
}

var positionShape = js.NewShape("cols", "rows")

func (m *Module) position(p editor.Position) js.Value {
	return m.rt.Record(positionShape, js.Int(p.Column), js.Int(p.Row))
}

func (m *Module) defineMethods(methods bind.Methods[*Interface]) {
	methods.Void("setPrompt", 1, func(i *Interface, c js.Call) { i.Editor.Prompt = js.ToString(c.Argument(0)) })
	methods.Method("getPrompt", 0, func(i *Interface, _ js.Call) js.Value { return js.Str(i.Editor.Prompt) })
	methods.Void("prompt", 1, func(i *Interface, c js.Call) { i.Prompt(c.Argument(0).ToBoolean()) })
	methods.Void("close", 0, func(i *Interface, _ js.Call) { i.Close() })
	methods.Method("pause", 0, func(i *Interface, _ js.Call) js.Value { return i.setPaused(true, "pause") })
	methods.Method("resume", 0, func(i *Interface, _ js.Call) js.Value { return i.setPaused(false, "resume") })
	methods.Void("write", 2, func(i *Interface, c js.Call) {
		i.checkOpen()
		if i.wake(); i.Terminal() {
			i.call("_ttyWrite", c.Argument(0), c.Argument(1))
		} else if c.Argument(0) != js.Undefined {
			i.receive(c.Argument(0))
		}
	})
	methods.Void("clearLine", 0, func(i *Interface, _ js.Call) { i.Editor.Take() })
	methods.Method("getCursorPos", 0, func(i *Interface, _ js.Call) js.Value { return m.position(i.Editor.CursorPosition()) })
	methods.SymbolMethod(js.SymDispose, 0, func(i *Interface, _ js.Call) js.Value { return i.call("close") })
	methods.SymbolMethod(js.SymAsyncIterator, 0, func(i *Interface, _ js.Call) js.Value {
		if i.lines == nil {
			options := m.rt.Record(js.NewShape("close", "highWaterMark"), m.rt.NewArray(js.Str("close")), js.Int(1024))
			i.lines = m.events.Iterate(i.Object, js.Str("line"), options, func(c js.Call) js.Value { return c.Argument(0) })
		}
		return i.lines
	})
	m.defineFields(methods)

	// These are undocumented, but prompting packages call and replace them.
	methods.Void("_writeToOutput", 1, func(i *Interface, c js.Call) { screen{i}.Control(m.rt.CheckString(c.Argument(0), "stringToWrite")) })
	methods.Void("_refreshLine", 0, func(i *Interface, _ js.Call) { i.Editor.Refresh() })
	methods.Void("_ttyWrite", 2, func(i *Interface, c js.Call) { i.Press(c.Argument(0), readKey(js.AsObject(c.Argument(1)))) })
	methods.Void("_insertString", 1, func(i *Interface, c js.Call) { i.Editor.Insert(js.ToString(c.Argument(0))) })
	methods.Void("_moveCursor", 1, func(i *Interface, c js.Call) {
		i.Editor.MoveTo(len(i.upTo(float64(termtext.Length(i.Editor.BeforeCursor())) + js.ToInteger(c.Argument(0)))))
	})
	methods.Method("_getDisplayPos", 1, func(i *Interface, c js.Call) js.Value {
		return m.position(i.Editor.Measure(js.ToString(c.Argument(0))))
	})
	methods.Props.Alias("_getCursorPos", "getCursorPos")
}

// upTo returns the line as far as an index that counts as JavaScript does.
func (i *Interface) upTo(index float64) string {
	head, _ := termtext.Cut(i.Editor.Line(), int(max(0, min(index, js.MaxStringLength))))
	return head
}

func (m *Module) defineFields(methods bind.Methods[*Interface]) {
	place := func(i *Interface, cursor float64) {
		before := i.upTo(cursor)
		i.Editor.Set(before, i.Editor.Line()[len(before):])
	}
	cursor := func(i *Interface) int { return termtext.Length(i.Editor.BeforeCursor()) }
	methods.Accessor("line", func(i *Interface) js.Value { return js.Str(i.Editor.Line()) }, func(i *Interface, v js.Value) {
		was := cursor(i)
		i.Editor.Set("", js.ToString(v))
		place(i, float64(was))
	})
	methods.Accessor("cursor", func(i *Interface) js.Value { return js.Int(cursor(i)) }, func(i *Interface, v js.Value) { place(i, js.ToInteger(v)) })
	methods.Accessor("_prompt", func(i *Interface) js.Value { return js.Str(i.Editor.Prompt) },
		func(i *Interface, v js.Value) { i.Editor.Prompt = js.ToString(v) })
	methods.Accessor("history", func(i *Interface) js.Value { return i.history.entries },
		func(i *Interface, v js.Value) { i.history.entries = v.ToObject(m.rt.VM) })
	methods.Accessor("historyIndex", func(i *Interface) js.Value { return js.Int(i.Editor.HistoryIndex) },
		func(i *Interface, v js.Value) { i.Editor.HistoryIndex = int(v.ToInteger()) })
	methods.Getter("historySize", func(i *Interface) js.Value { return js.Num(i.history.size) })
	methods.Getter("columns", func(i *Interface) js.Value {
		if columns := (screen{i}).Columns(); columns != editor.Unbounded {
			return js.Int(columns)
		}
		return js.Num(math.Inf(1))
	})
}
