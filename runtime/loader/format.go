package loader

// This file decides what kind of module a file is.

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

// A format is a kind of module, by the name that Node's hooks give it.
type format string

const (
	undecided           format = "" // JavaScript whose syntax will tell
	undecidedTypeScript format = "typescript"
	commonJS            format = "commonjs"
	commonJSTypeScript  format = "commonjs-typescript"
	esModule            format = "module"
	esModuleTypeScript  format = "module-typescript"
	jsonModule          format = "json"
	wasmModule          format = "wasm"
	builtinModule       format = "builtin"
	unknownFormat       format = "unknown"
)

func (f format) isModule() bool     { return f == esModule || f == esModuleTypeScript }
func (f format) isCommonJS() bool   { return f == commonJS || f == commonJSTypeScript }
func (f format) isUndecided() bool  { return f == undecided || f == undecidedTypeScript }
func (f format) isTypeScript() bool { return strings.HasSuffix(string(f), "typescript") }

// as gives an undecided format its module system.
func (f format) as(system format) format {
	if f == undecidedTypeScript {
		return system + "-typescript"
	}
	return system
}

// formatOf goes by a file's extension and its package's "type".
func (l *Loader) formatOf(filename string) format {
	f, extension := undecided, filepath.Ext(strings.TrimLeft(filepath.Base(filename), "."))
	if l.flags.NoTypeScript && strings.HasSuffix(extension, "ts") {
		return unknownFormat
	}
	switch extension {
	case ".mjs":
		return esModule
	case ".cjs":
		return commonJS
	case ".mts":
		return esModuleTypeScript
	case ".cts":
		return commonJSTypeScript
	case ".json":
		return jsonModule
	case ".wasm":
		return wasmModule
	case ".ts":
		f = undecidedTypeScript
	case ".js", "":
	default:
		return unknownFormat
	}
	if pkg := l.packageOf(filename); pkg != nil && (pkg.Type == string(esModule) || pkg.Type == string(commonJS)) {
		return f.as(format(pkg.Type))
	}
	return f
}

func (l *Loader) packageOf(filename string) *resolve.Package {
	return must[*resolve.Package](l)(l.resolver.Scope(filename))
}

func (l *Loader) inModulePackage(filename string) bool {
	pkg, _ := l.resolver.Scope(filename)
	return pkg != nil && pkg.Type == string(esModule)
}

func inNodeModules(name string) bool { return strings.Contains(name, "/node_modules/") }

func (l *Loader) source(name, text string, f format) js.Source {
	if f.isTypeScript() && inNodeModules(name) {
		panic(l.Error("ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING",
			`Stripping types is currently unsupported for files under node_modules, for "%s"`, name))
	}
	return js.Source{Name: name, Text: text, TypeScript: f.isTypeScript()}
}

// A compiledFile is a CommonJS file that was compiled to learn its format, and has yet to run.
type compiledFile struct {
	text string
	body *js.Object
}

// compileCommonJS returns nil if the format is undecided and the text can only be an ES module.
func (l *Loader) compileCommonJS(filename, text string, f format) (body *js.Object) {
	if ready, ok := l.compiled[filename]; ok {
		if delete(l.compiled, filename); ready.text == text {
			return ready.body
		}
	}
	source := l.source(filename, text, f)
	if l.needsModule(source, f, func() { body = l.CompileFunction(source, wrapperParams...) }) {
		l.warnOfTypeless(filename)
	}
	return body
}

// needsModule tries compile, and reports whether it failed only because the source is an ES module.
func (l *Loader) needsModule(source js.Source, f format, compile func()) bool {
	ex := l.Try(compile)
	if ex == nil {
		return false
	}
	isSyntax, moduleSyntax := js.IsSyntaxError(ex.Value())
	if moduleSyntax && f.isCommonJS() && filepath.IsAbs(source.Name) {
		warning := l.NewError("Error", "Failed to load the ES module: "+source.Name+
			`. Make sure to set "type": "module" in the nearest package.json file or use the .mjs extension.`)
		js.Put(warning, "name", js.Str("Warning"))
		l.Invoke(l.host.Builtin("process"), "emit", js.Str("warning"), warning) // a tick would come after the program's end
	}
	if isSyntax && f.isUndecided() && !l.flags.NoDetectModule && (moduleSyntax || mayBeModule(source.Text, ex) && l.Try(func() { l.CompileModule(source) }) == nil) {
		return true
	}
	panic(ex)
}

// mayBeModule reports whether a syntax error could be due to a top-level await, or to a variable
// that has the name of one of CommonJS's own.
func mayBeModule(text string, ex *js.Exception) bool {
	message := js.Get(js.AsObject(ex.Value()), "message").String()
	return strings.Contains(text, "await") ||
		slices.ContainsFunc(wrapperParams, func(name string) bool { return strings.HasPrefix(message, "Identifier '"+name+"'") })
}

// decide settles a format by the file's syntax.
func (l *Loader) decide(filename, text string, f format) format {
	if !f.isUndecided() {
		return f
	}
	body := l.compileCommonJS(filename, text, f)
	if body == nil {
		return f.as(esModule)
	}
	l.compiled[filename] = compiledFile{text, body}
	return f.as(commonJS)
}

func (l *Loader) warnOfTypeless(filename string) {
	pkg := l.packageOf(filename)
	if pkg == nil || pkg.Type != "" || inNodeModules(filename) || slices.Contains(l.typeless, pkg) || filename != l.mainFile && l.requiring > 0 {
		return
	}
	l.typeless = append(l.typeless, pkg)
	l.host.Warn(fmt.Sprintf("Module type of %s is not specified and it doesn't parse as CommonJS.\n"+
		"Reparsing as ES module because module syntax was detected. This incurs a performance overhead.\n"+
		`To eliminate this warning, add "type": "module" to %s.`, resolve.FileURL(filename), pkg.Path()), "Warning", "MODULE_TYPELESS_PACKAGE_JSON")
}
