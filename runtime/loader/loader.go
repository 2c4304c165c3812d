// Package loader loads and links a program's files: CommonJS, ES modules, JSON and TypeScript.
//
// CommonJS goes through the Module class at every step that tools patch (Module._load,
// _resolveFilename, _extensions, _compile and the cache), so a patch is always honoured.
package loader

import (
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
	// Loaded is Builtin, but returns nil for a module that nothing has touched.
	Loaded(name string) *js.Object
	BuiltinNames() []string
	Cwd() string
	Executable() string
	// MainArgument is process.argv[1].
	MainArgument() string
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
	// These turn off what Node 24 does by default.
	NoTypeScript, NoRequireModule, NoDetectModule bool
	// InputType is that of --input-type, which is only for a program given as text.
	InputType string
	// OnRead, if set, is told the path of each source file before it is read. Workers call it too.
	OnRead func(path string)
}

// A Loader loads the files of one realm.
type Loader struct {
	*bind.Realm
	host     Host
	flags    Flags
	resolver resolve.Resolver
	builtins []string

	module      *bind.Class
	wrap        *js.Object // the original Module.wrap
	globalPaths []string
	compiled    map[string]compiledFile
	prepared    map[string]content // for require, by an import or a hook
	modules     map[moduleKey]*js.Module
	imported    map[importKey]string
	hooks       hooks
	substitutes map[string]*Substitute // by URL
	channels    map[string]*js.Object
	typeless    []*resolve.Package // that have been warned of
	requiring   int
	preloading  bool

	// Relay, if set, takes the last step of resolving or loading an import, and may use another thread for it.
	Relay func(step, subject string, context *js.Object) *js.Object
	// ImportsMain has the program imported whatever its format, so that hooks see it.
	ImportsMain bool

	// Main is the CommonJS module that the program began with, or nil.
	Main       *js.Object
	mainFile   string
	mainModule *js.Module
	awaited    *js.Module // that the program cannot go on without
}

// New returns a loader that has loaded nothing.
func New(realm *bind.Realm, host Host, files resolve.Files, flags Flags) *Loader {
	l := &Loader{
		Realm: realm, host: host, flags: flags, builtins: host.BuiltinNames(), imported: map[importKey]string{},
		compiled: map[string]compiledFile{}, prepared: map[string]content{}, modules: map[moduleKey]*js.Module{},
		channels: map[string]*js.Object{},
	}
	realm.Import = l.Import
	l.FollowSourceMaps(flags.EnableSourceMaps)
	l.resolver = resolve.Resolver{Files: files, Conditions: flags.Conditions, IsBuiltin: func(name string) bool { return slices.Contains(l.builtins, name) }}
	l.defineModule()
	return l
}

// Module returns the Module class, which is also the exports of node:module.
func (l *Loader) Module() *js.Object { return l.module.Constructor }

// Resolver returns what finds the loader's files.
func (l *Loader) Resolver() *resolve.Resolver { return &l.resolver }

// builtinName returns the host's name for the built-in module that a request names, or "".
func (l *Loader) builtinName(request string) string {
	for _, name := range [...]string{request, strings.TrimPrefix(request, "node:")} {
		if slices.Contains(l.builtins, name) {
			return name
		}
	}
	return ""
}

// IsBuiltin reports whether a request names a built-in module.
func (l *Loader) IsBuiltin(request string) bool { return l.builtinName(request) != "" }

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
	if l.flags.OnRead != nil {
		l.flags.OnRead(path)
	}
	data, err := l.resolver.Files.Read(path)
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
	coded := l.CodedError(err.Class, err.Code, "%s", err.Message)
	if err.URL != "" {
		js.Put(coded, "url", js.Str(err.URL))
	}
	return coded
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
