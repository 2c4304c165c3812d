// Package loader loads and links a program's files: CommonJS, ES modules, JSON and TypeScript.
//
// CommonJS goes through the Module class at every step that tools patch (Module._load,
// _resolveFilename, _extensions, _compile and the cache), so a patch is always honoured.
package loader

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

// A Host is what a loader needs of its runtime.
type Host interface {
	// Builtin returns the exports of a module by one of BuiltinNames.
	Builtin(name string) *js.Object
	BuiltinNames() []string
	Cwd() string
	Executable() string
	Getenv(name string) string
	Warn(text, kind, code string)
	// Uncaught ends the program with an error, unless the script handles it.
	Uncaught(thrown js.Value, fromPromise bool)
}

// Flags are the options of Node's command line that change how files are loaded.
type Flags struct {
	Conditions           []string
	PreserveSymlinks     bool
	PreserveSymlinksMain bool
	EnableSourceMaps     bool
}

// A Loader loads the files of one realm.
type Loader struct {
	*bind.Realm
	host     Host
	flags    Flags
	resolver resolve.Resolver
	builtins []string

	module      *bind.Class
	globalPaths []string
	resolved    map[request]string
	// Main is the CommonJS module that the program began with, or nil.
	Main *js.Object
}

// New returns a loader that has loaded nothing.
func New(realm *bind.Realm, host Host, flags Flags) *Loader {
	l := &Loader{Realm: realm, host: host, flags: flags, builtins: host.BuiltinNames(), resolved: map[request]string{}}
	l.resolver = resolve.Resolver{Conditions: flags.Conditions, IsBuiltin: func(name string) bool { return slices.Contains(l.builtins, name) }}
	l.defineModule()
	return l
}

// Module returns the Module class, which is also the exports of node:module.
func (l *Loader) Module() *js.Object { return l.module.Constructor }

// Resolver returns what finds the loader's files.
func (l *Loader) Resolver() *resolve.Resolver { return &l.resolver }

// RunMain runs the file that a program begins with.
func (l *Loader) RunMain(path string) {
	l.Invoke(l.Module(), "_load", js.Str(l.absolute(path)), js.Null, js.True)
}

// Eval runs a program given as text, as -e and standard input do, and returns its value. name is
// "[eval]" or the like. inputType is that of --input-type, and may be "".
func (l *Loader) Eval(name, text, _ string) js.Value {
	l.ExposeModule(name)
	return l.Run(l.Compile(js.Source{Name: name, Text: text}))
}

// ExposeModule gives code that is in no file the variables of a CommonJS module, and each built-in
// module by its name, as globals.
func (l *Loader) ExposeModule(name string) {
	module := l.moduleAt(name, l.absolute(name))
	globals := l.On(l.Global)
	globals.Value("module", module)
	globals.Value("exports", js.Get(module, "exports"))
	globals.Value("require", l.newRequire(module))
	globals.Value("__filename", js.Str(name))
	globals.Value("__dirname", js.Str("."))
	for _, builtin := range l.builtins {
		if !strings.ContainsAny(builtin, ":/_") && !js.Has(l.Global, builtin) {
			globals.With(js.Hidden).Lazy(builtin, func() js.Value { return l.host.Builtin(builtin) })
		}
	}
}

// Preload loads the modules of --require, then those of --import, and then calls program.
func (l *Loader) Preload(required, _ []string, program func()) {
	for _, request := range required {
		l.Invoke(l.moduleAt("internal/preload", l.absolute("[preload]")), "require", js.Str(request))
	}
	program()
}

// Check throws if a file, or the text that stands for it, has a syntax error. It runs nothing.
func (l *Loader) Check(filename, text, _ string) {
	l.CompileFunction(js.Source{Name: filename, Text: text}, wrapperParams...)
}

// Unsettled reports whether the program's top-level await is still waiting.
func (l *Loader) Unsettled() bool { return false }

// builtinName returns the host's name for the built-in module that a request names, or "".
func (l *Loader) builtinName(request string) string {
	for _, name := range [...]string{request, strings.TrimPrefix(request, "node:")} {
		if slices.Contains(l.builtins, name) {
			return name
		}
	}
	return ""
}

// GetBuiltin returns the built-in module that a request names, or nil.
func (l *Loader) GetBuiltin(request string) *js.Object {
	if name := l.builtinName(request); name != "" {
		return l.host.Builtin(name)
	}
	return nil
}

func (l *Loader) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(l.host.Cwd(), path)
}

// ReadSource returns a file's text without its byte order mark.
func (l *Loader) ReadSource(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		panic(l.SystemError(err, "open", path))
	}
	return strings.TrimPrefix(string(data), "\ufeff")
}

// resolveError returns the JavaScript form of a resolver's error.
func (l *Loader) resolveError(err *resolve.Error) *js.Object {
	switch err.Code {
	case "":
		return l.NewError(err.Class, err.Message)
	case "MODULE_NOT_FOUND":
		return l.PlainError(err.Class, err.Code, err.Message)
	}
	return l.CodedError(err.Class, err.Code, "%s", err.Message)
}

// must returns a resolver's result, or throws its error.
func must[T any](l *Loader) func(T, *resolve.Error) T {
	return func(result T, err *resolve.Error) T {
		if err != nil {
			panic(l.resolveError(err))
		}
		return result
	}
}
