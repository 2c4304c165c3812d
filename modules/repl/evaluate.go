package repl

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/repl/source"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

func (s *server) createContext() *js.Object {
	rt, context := s.rt, s.rt.Global
	if !s.is("useGlobal") {
		context = js.AsObject(rt.Invoke(rt.Require("vm"), "createContext"))
		standard := s.standardGlobals(context)
		for _, name := range js.Keys(rt.Global, true) {
			if name := name.String(); !slices.Contains(standard, name) && js.IsASCII(name) {
				rt.Lazy(context, name, js.Hidden, func() js.Value { return js.Get(rt.Global, name) })
			}
		}
		js.Put(context, "global", context)
		js.Define(context, "console", rt.Construct(js.Get(rt.Require("console"), "Console"), s.get("output")), js.Hidden)
	}
	class := rt.Loader().Module()
	module := rt.Construct(class, js.Str("<repl>"))
	js.Set(module, "paths", rt.Invoke(class, "_nodeModulePaths", js.Str(filepath.Join(rt.Dir.Get(), "repl"))))
	js.Define(context, "module", module, js.Hidden)
	js.Define(context, "require", rt.Loader().RequireOf(module), js.Hidden)
	for _, name := range rt.BuiltinNames() {
		if !strings.ContainsAny(name, "/:") && name[0] != '_' && !js.HasOwn(context, name) {
			rt.Lazy(context, name, js.Hidden, func() js.Value { return rt.Builtin(name) })
		}
	}
	return context
}

// standardGlobals returns the names that a context has from the language.
func (s *server) standardGlobals(context *js.Object) []string {
	return s.rt.CheckStrings(s.rt.Invoke(s.rt.Require("vm"), "runInContext", js.Str("Object.getOwnPropertyNames(globalThis)"), context), "names")
}

func (s *server) resetContext() {
	context := s.call("createContext").ToObject(s.rt.VM)
	js.Set(s.Object, "context", context)
	js.Set(s.Object, "lines", s.rt.NewArray())
	s.declared = nil
	for _, v := range [][3]string{{"_", "last", "underscoreAssigned"}, {"_error", "lastError", "underscoreErrAssigned"}} {
		name, holder, assigned := v[0], v[1], v[2]
		js.Set(s.Object, assigned, js.False)
		s.rt.On(context).With(js.Configurable).Accessor(name, func(js.Call) js.Value { return s.get(holder) }, func(c js.Call) js.Value {
			if js.Set(s.Object, holder, c.Argument(0)); !s.is(assigned) {
				js.Set(s.Object, assigned, js.True)
				s.write("Expression assignment to " + name + " now disabled.\n")
			}
			return js.Undefined
		})
	}
	s.events.Emit(s.Object, "reset", context)
}

var (
	compileShape = js.NewShape("filename", "importModuleDynamically")
	runShape     = js.NewShape("displayErrors", "breakOnSigint")
)

func (s *server) compile(code string, name js.Value) *js.Object {
	vm := s.rt.Require("vm")
	loader := js.Get(js.AsObject(js.Get(vm, "constants")), "USE_MAIN_CONTEXT_DEFAULT_LOADER")
	return s.rt.Construct(js.Get(vm, "Script"), js.Str(code), s.rt.Record(compileShape, name, loader))
}

func (s *server) run(script *js.Object, context js.Value) js.Value {
	interruptible := s.is("breakEvalOnSigint")
	if interruptible && s.Terminal() { // so that Ctrl+C is a signal again
		s.SetRawMode(false)
		defer s.SetRawMode(true)
	}
	options := s.rt.Record(runShape, js.False, js.Bool(interruptible))
	if s.is("useGlobal") {
		return s.rt.Invoke(script, "runInThisContext", options)
	}
	return s.rt.Invoke(script, "runInContext", context, options)
}

// evaluate is the default eval, which takes code, a context, a file name and a callback.
func (s *server) evaluate(c js.Call) js.Value {
	rt, input, context, name, callback := s.rt, js.ToString(c.Argument(0)), c.Argument(1), c.Argument(2), c.Argument(3)
	if input == "\n" {
		return rt.Call(callback, js.Undefined, js.Null)
	}
	code := source.AsExpression(input)
	rewritten, awaits := source.Awaiting(code)
	if awaits {
		code = rewritten
	}
	if s.get("replMode") == js.Value(s.strict) {
		code = "'use strict'; void 0; " + code
	}
	var script *js.Object
	if thrown := rt.Try(func() { script = s.compile(code, name) }); thrown != nil {
		err := thrown.Value()
		if source.Unfinished(input) {
			err = rt.Construct(s.recoverable.Constructor, err)
		} else if message := js.Get(js.AsObject(err), "message").String(); strings.HasPrefix(message, "Cannot use import statement") {
			advice := "Cannot use import statement inside the Node.js REPL, alternatively use dynamic import: " + source.DynamicImport(input)
			js.Set(js.AsObject(err), "stack", js.Str(strings.Replace(js.Get(js.AsObject(err), "stack").String(), message, advice, 1)))
			js.Set(js.AsObject(err), "message", js.Str(advice))
		}
		return rt.Call(callback, js.Undefined, err)
	}
	names, _ := source.Declared(input)
	s.declared = append(s.declared, names...)
	var result js.Value
	if thrown := rt.Try(func() { result = s.run(script, context) }); thrown != nil {
		s.events.Emit(s.domain, "error", thrown.Value())
	} else if awaits {
		s.await(result, callback)
	} else {
		rt.Call(callback, js.Undefined, js.Null, result)
	}
	return js.Undefined
}

func (s *server) await(promise, callback js.Value) {
	settled := false
	settle := func(report func()) {
		if !settled {
			settled, s.interrupt = true, nil
			s.rt.Guard(report)
			s.rt.Guard(s.release)
		}
	}
	fail := func(err js.Value) { settle(func() { s.events.Emit(s.domain, "error", err) }) }
	s.interrupt = func() {
		fail(s.rt.Error("ERR_SCRIPT_EXECUTION_INTERRUPTED", "Script execution was interrupted by `SIGINT`"))
	}
	s.rt.Await(promise, func(result js.Value) {
		settle(func() { s.rt.Call(callback, js.Undefined, js.Null, js.Get(js.AsObject(result), "value")) })
	}, fail)
}

// showError reports what a command threw, or what was thrown later on its account.
func (s *server) showError(thrown js.Value) {
	if err := js.AsObject(thrown); js.HasOwn(js.AsObject(js.Or(err, s.rt.NewObject())), "domainThrown") {
		js.Delete(err, "domain")
		js.Delete(err, "domainThrown")
	}
	if !s.is("underscoreErrAssigned") {
		js.Set(s.Object, "lastError", thrown)
	}
	s.buffered, s.finishing = "", false
	if process := s.rt.Require("process"); s.standalone && events.ListenerCount(process, "uncaughtException") > 0 {
		s.rt.NextTick(func() {
			s.events.Emit(process, "uncaughtException", thrown)
			s.showPrompt()
		})
		return
	}
	s.write(strings.TrimSuffix(s.describeUncaught(thrown), "\n") + "\n")
	s.showPrompt()
}

func (s *server) describeUncaught(thrown js.Value) string {
	isError := inspect.IsError(s.rt.JS(), thrown)
	if err := js.AsObject(thrown); isError {
		_ = s.rt.Try(func() { // an error may be frozen, or have any getter
			if stack := js.Get(err, "stack"); js.IsString(stack) {
				js.Set(err, "stack", js.Str(trimStack(js.ToString(stack), js.Get(err, "name").String() == "SyntaxError")))
			}
		})
	}
	text := js.ToString(s.call("writer", thrown))
	if isError && strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	lines := slices.Collect(strings.Lines(text))
	at := slices.IndexFunc(lines, regexp.MustCompile(`^\[?([A-Z][a-z0-9_]*)*Error`).MatchString)
	breakLength := inspect.Defaults(s.rt.JS()).With(js.Get(s.writer, "options")).BreakLength
	switch {
	case at < 0 && len(lines) > 1:
		return "Uncaught:\n" + text
	case at < 0:
		return "Uncaught " + text
	case len(lines[at]) > breakLength:
		lines[at] = "Uncaught:\n" + lines[at]
	default:
		lines[at] = "Uncaught " + lines[at]
	}
	return strings.Join(lines, "")
}

// trimStack drops the frame of the command itself and those beneath it. A syntax error keeps none.
func trimStack(stack string, syntaxError bool) string {
	lines := strings.Split(stack, "\n")
	if syntaxError {
		if strings.HasPrefix(stack, "REPL") {
			lines = lines[1:]
		}
		return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "    at ") }), "\n") + "\n"
	}
	for i, line := range slices.Backward(lines) {
		if strings.HasPrefix(line, "    at REPL") && !strings.HasSuffix(line, ")") {
			return strings.Join(lines[:i], "\n")
		}
	}
	return stack
}
