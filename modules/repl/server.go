package repl

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/gonode/gonode/modules/console"
	"github.com/gonode/gonode/modules/domain"
	"github.com/gonode/gonode/modules/readline"
	"github.com/gonode/gonode/modules/readline/editor"
	"github.com/gonode/gonode/modules/readline/keys"
	js "github.com/gonode/gonode/runtime/engine"
)

// A server is the state of a REPLServer. Its settings are the object's own properties, which scripts may change.
type server struct {
	*module
	*readline.Interface
	domain     *js.Object
	standalone bool
	prompt     string

	buffered string   // the lines of a command that is not finished
	declared []string // the names that commands have declared, which the context may not show
	// finishing is set when editor mode has ended, so that the command gets no more lines.
	finishing, loading bool
	warnedExit         bool
	unsaved            bool // the history has no file, and the user has not been told

	// While a command awaits, keys are held back, and interrupt abandons it.
	interrupt func()
	held      []func()
	search    *search
}

func (s *server) get(name string) js.Value      { return js.Get(s.Object, name) }
func (s *server) is(name string) bool           { return s.get(name).ToBoolean() }
func (s *server) object(name string) *js.Object { return s.get(name).ToObject(s.rt.VM) }
func (s *server) write(text string)             { s.rt.Invoke(s.object("output"), "write", js.Str(text)) }

func (s *server) call(method string, args ...js.Value) js.Value {
	return s.rt.Invoke(s.Object, method, args...)
}

func (s *server) on(event string, f func(js.Call)) {
	s.events.On(s.Object, event, s.events.Listener(f))
}

// readOptions returns a copy of the options, which may also be given one by one.
func (m *module) readOptions(c js.Call) *js.Object {
	options := m.rt.NewObject()
	if js.IsObject(c.Argument(0)) {
		m.rt.Call(m.rt.Intrinsic("Object.assign"), js.Undefined, options, c.Argument(0))
	} else {
		for i, name := range []string{"prompt", "stream", "eval", "useGlobal", "ignoreUndefined", "replMode"} {
			js.Put(options, name, c.Argument(i))
		}
	}
	if !js.Get(options, "input").ToBoolean() && !js.Get(options, "output").ToBoolean() {
		stream := js.AsObject(js.Or(js.Get(options, "stream"), js.Get(options, "socket")))
		if stream == nil {
			stream = m.rt.Require("process")
		}
		js.Put(options, "input", js.Or(js.Get(stream, "stdin"), stream))
		js.Put(options, "output", js.Or(js.Get(stream, "stdout"), stream))
	}
	return options
}

func (m *module) initServer(this *js.Object, c js.Call) {
	rt, options := m.rt, m.readOptions(c)
	option := func(name string, fallback js.Value) js.Value {
		if given := js.Get(options, name); given.ToBoolean() {
			return given
		}
		return fallback
	}
	if option("breakEvalOnSigint", nil) != nil && option("eval", nil) != nil {
		panic(rt.TypeError("ERR_INVALID_REPL_EVAL_CONFIG", `Cannot specify both "breakEvalOnSigint" and "eval" for REPL`))
	}
	s := &server{module: m, standalone: bool(js.State[standalone](c.Argument(0)))}
	s.domain = js.AsObject(option("domain", domain.Of(rt).New()))
	js.Put(options, "completer", option("completer", rt.NewFunction("completer", 2, s.completer)))
	s.Interface = readline.Of(rt).Init(js.Attach(this, s), js.Call{Arguments: []js.Value{options}})
	s.Intercept, s.prompt = s.onKey, s.Editor.Prompt

	colors := js.Or(js.Get(options, "useColors"), js.Bool(s.Terminal() && console.StreamHasColors(rt, s.object("output"))))
	js.Put(options, "useColors", colors)
	for _, name := range []string{"allowBlockingCompletions", "useColors", "useGlobal", "ignoreUndefined", "breakEvalOnSigint"} {
		js.Put(this, name, js.Bool(js.Get(options, name).ToBoolean()))
	}
	js.Put(this, "editorMode", js.False)
	js.Put(this, "replMode", option("replMode", m.sloppy))
	js.Put(this, "_domain", s.domain)
	js.Put(this, "eval", rt.Invoke(s.domain, "bind", option("eval", rt.NewFunction("defaultEval", 4, s.evaluate))))
	js.Put(this, "writer", option("writer", js.Get(m.exports.Object, "writer")))
	if s.get("writer") == js.Value(m.writer) {
		js.Set(js.AsObject(js.Get(m.writer, "options")), "colors", s.get("useColors"))
	}
	js.Put(this, "commands", rt.Create(nil))
	s.call("resetContext")
	s.defineCommands()

	m.events.On(s.domain, "error", m.events.Listener(func(c js.Call) { s.showError(c.Argument(0)) }))
	s.on("close", func(js.Call) { s.whenIdle(func() { m.events.Emit(this, "exit") }) })
	s.on("SIGINT", s.onInterrupt)
	s.on("SIGCONT", func(js.Call) { s.call("displayPrompt", js.True) })
	s.on("line", func(c js.Call) {
		line := js.ToString(js.Or(c.Argument(0), js.Str("")))
		s.whenIdle(func() { s.onLine(line) })
	})
	s.guardListeners()
	s.call("displayPrompt")
}

// guardListeners refuses a listener that would take the uncaught errors of the program around the REPL.
func (s *server) guardListeners() {
	if s.standalone {
		return
	}
	process := s.rt.Require("process")
	guard := s.events.Listener(func(c js.Call) {
		if c.Argument(0).StrictEquals(js.Str("uncaughtException")) && domain.Of(s.rt).Active() == s.domain {
			panic(s.rt.TypeError("ERR_INVALID_REPL_INPUT", "Listeners for `uncaughtException` cannot be used in the REPL"))
		}
	})
	s.rt.Invoke(process, "setMaxListeners", js.Num(js.ToNumber(s.rt.Invoke(process, "getMaxListeners"))+1))
	s.events.Prepend(process, "newListener", guard)
	s.on("exit", func(js.Call) { s.events.Off(process, "newListener", guard) })
}

// whenIdle runs f now, or after the command that is awaiting.
func (s *server) whenIdle(f func()) {
	if s.interrupt == nil {
		f()
	} else {
		s.held = append(s.held, f)
	}
}

func (s *server) release() {
	for s.interrupt == nil && len(s.held) > 0 {
		next := s.held[0]
		s.held = s.held[1:]
		next()
	}
}

func (s *server) showPrompt() {
	if !s.Closed() {
		s.call("displayPrompt")
	}
}

func (s *server) setEditorMode(on bool) {
	js.Set(s.Object, "editorMode", js.Bool(on))
	if s.Editor.Prompt = s.prompt; on {
		s.Editor.Prompt = ""
	}
}

func (s *server) onKey(text js.Value, key keys.Key) bool {
	switch chord := editor.Chord(key); {
	case s.interrupt != nil && chord == "C-c" && s.is("breakEvalOnSigint"):
		s.interrupt()
	case s.interrupt != nil:
		s.held = append(s.held, func() { s.Press(text, key) })
	case !s.is("editorMode"):
		if chord == "up" && s.unsaved && js.Length(s.object("history")) == 0 {
			s.unsaved = false
			s.Editor.Host.Show("\nPersistent history support disabled. Set the NODE_REPL_HISTORY environment\nvariable to a valid, user-writable path to enable.\n")
			s.Editor.Refresh()
		}
		if chord == "C-d" && s.Editor.Line() == "" {
			s.Editor.Take()
		}
		return s.searchKey(text, chord)
	case chord == "C-d":
		s.setEditorMode(false)
		s.finishing = true
		s.Press(js.Undefined, keys.Key{Name: "return"})
	default:
		return chord == "up" || chord == "down" || chord == "C-p" || chord == "C-n"
	}
	return true
}

func (s *server) onInterrupt(js.Call) {
	empty := s.Editor.Line() == "" && s.buffered == ""
	s.Editor.Take()
	s.setEditorMode(false)
	if empty && s.warnedExit {
		s.call("close")
		return
	}
	if s.warnedExit, s.buffered = empty, ""; empty {
		s.write("(To exit, press Ctrl+C again or Ctrl+D or type .exit)\n")
	}
	s.showPrompt()
}

func (s *server) onLine(line string) {
	s.warnedExit = false
	if s.is("editorMode") {
		s.buffered += line + "\n"
		if indent := line[:len(line)-len(strings.TrimLeftFunc(line, unicode.IsSpace))]; indent != "" && !s.loading && !s.Editor.Pasting {
			s.Editor.Insert(indent)
		}
		js.Push(s.object("lines"), js.Str(line))
		return
	}
	if words, isCommand := strings.CutPrefix(strings.TrimSpace(line), "."); isCommand && !strings.HasPrefix(words, ".") &&
		math.IsNaN(s.rt.Call(s.rt.Intrinsic("parseFloat"), js.Undefined, js.Str(line)).ToFloat()) {
		keyword, _, _ := strings.Cut(strings.ReplaceAll(words, "\t", " "), " ")
		if command := js.AsObject(js.Get(s.object("commands"), keyword)); command != nil {
			s.rt.Call(js.Get(command, "action"), s.Object, js.Str(strings.TrimSpace(words[len(keyword):])))
			return
		}
		if s.buffered == "" {
			s.write("Invalid REPL keyword\n")
			s.showPrompt()
			return
		}
	}
	s.call("eval", js.Str(s.buffered+line+"\n"), s.get("context"), s.nextName(), s.events.Listener(func(c js.Call) { s.finish(line, c) }))
}

func (s *server) nextName() js.Value {
	s.inputs++
	return js.Str("REPL" + strconv.Itoa(s.inputs))
}

// finish is the callback of eval, which is given an error or a result.
func (s *server) finish(line string, c js.Call) {
	err, result := c.Argument(0), c.Argument(1)
	unfinished := s.rt.InstanceOf(err, s.recoverable.Constructor)
	if unfinished && !s.finishing && s.Terminal() && s.buffered == "" {
		s.Continue(line)
		return
	}
	js.Push(s.object("lines"), js.Str(line))
	switch {
	case unfinished && !s.finishing:
		s.buffered += line + "\n"
		s.showPrompt()
		return
	case err.ToBoolean() && s.buffered == "" && strings.HasPrefix(strings.TrimSpace(line), "npm "):
		s.write("npm should be run outside of the Node.js REPL, in your normal shell.\n(Press Ctrl+D to exit.)\n")
	case err.ToBoolean():
		s.events.Emit(s.domain, "error", js.Or(js.Get(js.AsObject(err), "err"), err))
		return
	case len(c.Arguments) == 2 && (result != js.Undefined || !s.is("ignoreUndefined")):
		if !s.is("underscoreAssigned") {
			js.Set(s.Object, "last", result)
		}
		s.write(js.ToString(s.call("writer", result)) + "\n")
	}
	s.buffered, s.finishing = "", false
	s.showPrompt()
}
