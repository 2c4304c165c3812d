// Package repl is node:repl, and the REPL that the command line starts.
package repl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/domain"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/readline"
	"github.com/gonode/gonode/modules/repl/source"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// A module is one runtime's node:repl.
type module struct {
	rt                 *runtime.Runtime
	events             *events.Module
	exports            bind.Props
	class, recoverable *bind.Class
	writer             *js.Object
	sloppy, strict     *js.Symbol
	inputs             int // how many have been run, by all servers
}

// Exports returns the exports of node:repl.
func Exports(rt *runtime.Runtime) js.Value { return runtime.Use(rt, (*module).load).exports.Object }

func (m *module) load(rt *runtime.Runtime) {
	m.rt, m.events, m.exports = rt, events.Of(rt), rt.NewExports()
	m.sloppy, m.strict = js.NewSymbol("repl-sloppy"), js.NewSymbol("repl-strict")
	m.class = rt.NewClass(bind.ClassSpec{Name: "REPLServer", Length: 6, Style: bind.FunctionStyle, Extends: readline.Of(rt).Class.Constructor, Init: m.initServer})
	m.defineMethods(bind.MethodsOf[*server](m.class.Props, "REPLServer"))
	m.recoverable = rt.NewClass(bind.ClassSpec{Name: "Recoverable", Length: 1, Style: bind.FunctionStyle, Extends: rt.Intrinsic("SyntaxError"),
		Init: func(this *js.Object, c js.Call) { js.Put(this, "err", c.Argument(0)) }})

	m.exports.Method("start", 6, func(c js.Call) js.Value { return rt.Construct(m.class.Constructor, c.Arguments...) })
	m.writer = m.exports.Method("writer", 1, func(c js.Call) js.Value {
		return js.Str(inspect.Defaults(rt.JS()).With(js.Get(m.writer, "options")).Inspect(rt.JS(), c.Argument(0)))
	})
	options := inspect.Defaults(rt.JS())
	options.ShowProxy = true
	js.Put(m.writer, "options", options.Export(rt.NewObject()))
	m.exports.Value("REPLServer", m.class.Constructor)
	m.exports.Value("REPL_MODE_SLOPPY", m.sloppy)
	m.exports.Value("REPL_MODE_STRICT", m.strict)
	m.exports.Value("Recoverable", m.recoverable.Constructor)
	m.exports.Method("isValidSyntax", 1, func(c js.Call) js.Value {
		return js.Bool(source.Valid(source.AsExpression(js.ToString(c.Argument(0)))))
	})
	m.exports.With(js.Hidden).Value("builtinModules", rt.NewStrings(slices.DeleteFunc(rt.BuiltinNames(), func(name string) bool {
		return strings.HasPrefix(name, "_") || strings.HasPrefix(name, "node:")
	})))
	m.exports.With(js.Hidden).Alias("_builtinLibs", "builtinModules")
}

// Start runs the command line's REPL, which works in the global scope and ends the program when it ends.
func Start(rt *runtime.Runtime) {
	m, env := runtime.Use(rt, (*module).load), rt.Env
	if rt.Flags.Has("input-type") {
		rt.Stderr.WriteNow([]byte("Cannot specify --input-type for REPL\n"))
		rt.Halt(runtime.ExitBadFlag)
	}
	rt.Invoke(rt.Require("console"), "log", js.Str("Welcome to gonode "+runtime.Version+" (Node.js v"+runtime.NodeVersion+").\nType \".help\" for more information."))
	options := rt.On(js.Attach(rt.NewObject(), standalone(true)))
	options.Value("useGlobal", js.True)
	options.Value("breakEvalOnSigint", js.True)
	if plain, _ := strconv.Atoi(env.Get("NODE_NO_READLINE")); plain != 0 {
		options.Value("terminal", js.False)
	}
	if strings.EqualFold(strings.TrimSpace(env.Get("NODE_REPL_MODE")), "strict") {
		options.Value("replMode", m.strict)
	}
	s := js.State[*server](rt.Construct(m.class.Constructor, options.Object))
	m.exports.Value("repl", s.Object)
	domain.Of(rt).Fallback = s.domain
	rt.On(js.AsObject(js.Get(rt.Require("util"), "inspect"))).Accessor("replDefaults",
		func(js.Call) js.Value { return js.Get(m.writer, "options") },
		func(c js.Call) js.Value {
			return rt.Call(rt.Intrinsic("Object.assign"), js.Undefined, js.Get(m.writer, "options"), rt.CheckObject(c.Argument(0), "options"))
		})
	m.events.On(s.Object, "exit", m.events.Listener(func(js.Call) { rt.Invoke(rt.Require("process"), "exit") }))

	if s.Terminal() {
		size, _ := strconv.Atoi(env.Get("NODE_REPL_HISTORY_SIZE"))
		history := rt.On(rt.NewObject())
		history.Value("size", js.Int(cmp.Or(max(size, 0), 1000)))
		if path, set := env.Lookup("NODE_REPL_HISTORY"); set {
			history.Value("filePath", js.Str(path))
		}
		s.setupHistory(history.Object, js.Undefined)
	}
}

// standalone marks the options of the command line's REPL.
type standalone bool

func (m *module) defineMethods(methods bind.Methods[*server]) {
	rt := m.rt
	methods.Void("setupHistory", 0, func(s *server, c js.Call) {
		options := js.AsObject(c.Argument(0))
		if js.IsString(c.Argument(0)) {
			options = rt.Record(js.NewShape("filePath"), c.Argument(0))
		}
		s.setupHistory(options, js.Or(c.Argument(1), js.Get(options, "onHistoryFileLoaded")))
	})
	methods.Void("clearBufferedCommand", 0, func(s *server, _ js.Call) { s.buffered = "" })
	methods.Void("close", 0, func(s *server, _ js.Call) { rt.NextTick(s.Close) })
	methods.Method("createContext", 0, func(s *server, _ js.Call) js.Value { return s.createContext() })
	methods.Void("resetContext", 0, func(s *server, _ js.Call) { s.resetContext() })
	methods.Void("displayPrompt", 1, func(s *server, c js.Call) {
		if s.Editor.Prompt = s.prompt; s.buffered != "" {
			s.Editor.Prompt = "| "
		}
		s.call("prompt", c.Argument(0))
	})
	methods.Void("setPrompt", 1, func(s *server, c js.Call) {
		s.prompt = js.ToString(c.Argument(0))
		s.Editor.Prompt = s.prompt
	})
	methods.Void("complete", 0, func(s *server, c js.Call) {
		if js.Length(s.object("completer")) == 2 {
			s.call("completer", c.Arguments...)
		} else {
			rt.Call(c.Argument(1), js.Undefined, js.Null, s.call("completer", c.Argument(0)))
		}
	})
	methods.Getter("historyManager", func(s *server) js.Value { return s.Object })
	methods.Void("defineCommand", 2, func(s *server, c js.Call) {
		command := c.Argument(1)
		if js.IsFunction(command) {
			command = rt.Record(js.NewShape("action"), command)
		}
		rt.CheckFunction(js.Get(js.AsObject(command), "action"), "cmd.action")
		js.Set(s.object("commands"), js.KeyOf(c.Argument(0)), command)
	})
	methods.Getter("inputStream", func(s *server) js.Value { return s.get("input") })
	methods.Getter("outputStream", func(s *server) js.Value { return s.get("output") })
}
