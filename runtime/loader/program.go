package loader

// This file starts a program, in each of the ways that the command line can.

import (
	"cmp"
	"fmt"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

// RunMain runs the file that a program begins with.
func (l *Loader) RunMain(path string) {
	l.InFrame(frameName, func() { l.Invoke(l.Module(), "runMain", js.Str(l.absolute(path))) })
}

// runMain is Module.runMain.
func (l *Loader) runMain(c js.Call) js.Value {
	path := c.Argument(0)
	if path == js.Undefined { // as a launcher calls it, after changing process.argv
		path = js.Str(l.host.MainArgument())
	}
	l.mainFile = l.absolute(js.ToString(path))
	found := l.Invoke(l.Module(), "_findPath", js.Str(l.mainFile), js.Null, js.True)
	if found.ToBoolean() {
		l.mainFile = js.ToString(found)
	}
	if !l.ImportsMain && !(found.ToBoolean() && l.mustImport(l.mainFile)) {
		l.Invoke(l.Module(), "_load", path, js.Null, js.True)
		return js.Undefined
	}
	l.runMainModule(func() *js.Module {
		l.refuseInputType()
		return l.moduleFor(l.locate(js.Request{Specifier: resolve.FileURL(l.mainFile)}, ""))
	})
	return js.Undefined
}

func (l *Loader) refuseInputType() {
	if l.flags.InputType != "" {
		panic(l.Error("ERR_INPUT_TYPE_NOT_ALLOWED", "--input-type can only be used with string input via --eval, --print, or STDIN"))
	}
}

func (l *Loader) mustImport(main string) bool {
	f := l.formatOf(main)
	return f.isModule() || f == wasmModule || f == unknownFormat && l.inModulePackage(main)
}

func (l *Loader) runMainModule(load func() *js.Module) {
	l.await(func() *js.Module {
		l.mainModule = load()
		return l.mainModule
	}, func() {})
}

// await runs a module that the program cannot do without, and then goes on.
func (l *Loader) await(load func() *js.Module, then func()) {
	l.evaluateLater(func() *js.Module {
		l.awaited = load()
		return l.awaited
	}, func(*js.Module) {
		l.awaited = nil
		if ex := l.Try(then); ex != nil {
			l.host.Uncaught(ex.Value(), false)
		}
	}, func(reason js.Value) {
		l.awaited = nil
		l.host.Uncaught(reason, true)
	})
}

// Unsettled reports whether the program's top-level await is still waiting.
func (l *Loader) Unsettled() bool { return l.awaited != nil }

// UnsettledWarning shows each top-level await that is still waiting.
func (l *Loader) UnsettledWarning() string {
	var text strings.Builder
	sites, lines := l.awaited.Stalled()
	for i, site := range sites {
		fmt.Fprintf(&text, "Warning: Detected unsettled top-level await at %s:%d\n%s\n%*s\n\n\n\n", site.File, site.Line, lines[i], site.Column, "^")
	}
	return text.String()
}

// Eval runs a program given as text, as -e and standard input do, and returns its value. name is
// "[eval]" or the like. inputType is that of --input-type, and may be "".
func (l *Loader) Eval(name, text, inputType string) js.Value {
	var script *js.Script
	var module *js.Module
	compile := func(f format) *js.Exception {
		return l.Try(func() {
			l.InFrame(frameName, func() {
				if source := l.source(name, text, f); f.isModule() || l.needsModule(source, f, func() { script = l.Compile(source) }) {
					module = l.compileModule(resolve.FileURL(strings.TrimSuffix(l.host.Cwd(), "/")+"/")+"[eval1]", text, f)
				}
			})
		})
	}
	if ex := compile(format(inputType)); ex != nil && (inputType != "" || l.flags.NoTypeScript || compile(undecidedTypeScript) != nil) {
		panic(ex)
	}
	if l.exposeBuiltins(); module != nil {
		l.runMainModule(func() *js.Module { return module })
		return js.Undefined
	}
	l.ExposeModule(name)
	return l.Run(script)
}

// ExposeModule gives code that is in no file the variables of a CommonJS module, and each built-in
// module by its name, as globals.
func (l *Loader) ExposeModule(name string) {
	module := l.moduleAt(name, l.absolute(name))
	globals := l.On(l.Global)
	globals.Value("module", module)
	globals.Value("exports", js.Get(module, "exports"))
	globals.Value("require", l.RequireOf(module))
	globals.Value("__filename", js.Str(name))
	globals.Value("__dirname", js.Str("."))
	l.exposeBuiltins()
}

func (l *Loader) exposeBuiltins() {
	for _, builtin := range l.builtins {
		if !strings.ContainsAny(builtin, ":/") && builtin[0] != '_' && builtin != "module" && (builtin == "crypto" || !js.Has(l.Global, builtin)) {
			l.On(l.Global).With(js.Hidden).Lazy(builtin, func() js.Value { return l.host.Builtin(builtin) })
		}
	}
}

// Preload loads the modules of --require, then those of --import, and then calls program.
func (l *Loader) Preload(required, imported []string, program func()) {
	l.preloading = true
	for _, request := range required {
		parent := l.moduleAt("internal/preload", l.absolute("[preload]"))
		js.Set(parent, "filename", js.Null)
		l.InFrame(frameName, func() { l.Invoke(parent, "require", js.Str(request)) })
	}
	if l.preloading = false; len(imported) == 0 {
		program()
		return
	}
	l.ImportsMain = true
	l.await(func() *js.Module {
		return l.moduleFor(l.locate(js.Request{Specifier: imported[0]}, resolve.FileURL(l.host.Cwd()+"/")))
	}, func() { l.Preload(nil, imported[1:], program) })
}

// Check throws if a file, or the text that stands for it, has a syntax error. It runs nothing.
func (l *Loader) Check(filename, text, inputType string) {
	f := format(inputType)
	if filename != "[stdin]" {
		f = cmp.Or(f, l.scriptFormat(filename))
	}
	l.InFrame(frameName, func() {
		if f.isModule() || l.compileCommonJS(filename, text, f) == nil {
			l.CompileModule(l.source(filename, text, f))
		}
	})
}
