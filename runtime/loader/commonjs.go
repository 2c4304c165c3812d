package loader

// This file is the Module class, and the loading of a CommonJS file once it has been found.

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

var wrapperParams = []string{"exports", "require", "module", "__filename", "__dirname"}

// parentage is the state of a Module.
type parentage struct{ parent js.Value }

func (l *Loader) defineModule() {
	l.module = l.NewClass(bind.ClassSpec{Name: "Module", Style: bind.FunctionStyle, Init: l.initModule})
	l.module.Method("load", 1, l.loadFile)
	l.module.Method("require", 1, l.require)
	l.module.Method("_compile", 3, l.compile)
	bind.MethodsOf[*parentage](l.module.With(js.Configurable), "Module").Accessor("parent",
		func(p *parentage) js.Value { return p.parent }, func(p *parentage, v js.Value) { p.parent = v })

	extensions := l.On(l.Create(nil))
	extensions.Method(".js", 2, l.loadScript)
	extensions.Method(".json", 2, l.loadJSON)
	extensions.Method(".node", 2, func(c js.Call) js.Value {
		panic(l.Error("ERR_DLOPEN_FAILED", "Cannot load %s: gonode does not support native addons", c.Argument(1)))
	})
	static := l.module.Static
	static.Value("_cache", l.Create(nil))
	static.Value("_pathCache", l.Create(nil))
	static.Value("_extensions", extensions.Object)
	static.Method("_load", 3, l.load)
	l.defineResolution(static)
}

func (l *Loader) initModule(this *js.Object, c js.Call) {
	id := js.Or(c.Argument(0), js.Str(""))
	js.Attach(this, &parentage{c.Argument(1)})
	js.Put(this, "id", id)
	js.Put(this, "path", js.Str(filepath.Dir(js.ToString(id))))
	js.Put(this, "exports", l.NewObject())
	js.Put(this, "filename", js.Null)
	js.Put(this, "loaded", js.False)
	js.Put(this, "children", l.NewArray())
	if children := childrenOf(c.Argument(1)); children != nil {
		js.Push(children, this)
	}
}

func childrenOf(module js.Value) *js.Object {
	return js.AsObject(js.Get(js.AsObject(module), "children"))
}

// moduleAt returns a module that stands for a file without loading it.
func (l *Loader) moduleAt(id, filename string) *js.Object {
	module := l.Construct(l.Module(), js.Str(id))
	l.place(module, filename)
	return module
}

func (l *Loader) place(module *js.Object, filename string) {
	js.Set(module, "filename", js.Str(filename))
	js.Set(module, "paths", l.Invoke(l.Module(), "_nodeModulePaths", js.Str(filepath.Dir(filename))))
}

func (l *Loader) table(name string) *js.Object { return js.Get(l.Module(), name).ToObject(l.VM) }

// CreateRequire returns the require function of the file at an absolute path.
func (l *Loader) CreateRequire(filename string) *js.Object {
	return l.newRequire(l.moduleAt(filename, filename))
}

func (l *Loader) newRequire(module *js.Object) *js.Object {
	require := l.On(l.NewFunction("require", 1, func(c js.Call) js.Value { return l.Invoke(module, "require", c.Argument(0)) }))
	resolver := require.Method("resolve", 2, func(c js.Call) js.Value {
		l.CheckString(c.Argument(0), "request")
		return l.Invoke(l.Module(), "_resolveFilename", c.Argument(0), module, js.False, c.Argument(1))
	})
	l.On(resolver).Method("paths", 1, func(c js.Call) js.Value {
		l.CheckString(c.Argument(0), "request")
		return l.Invoke(l.Module(), "_resolveLookupPaths", c.Argument(0), module)
	})
	require.Value("main", js.Or(l.Main, js.Undefined))
	require.Value("extensions", l.table("_extensions"))
	require.Value("cache", l.table("_cache"))
	return require.Object
}

// require is Module.prototype.require.
func (l *Loader) require(c js.Call) js.Value {
	if l.CheckString(c.Argument(0), "id") == "" {
		panic(l.InvalidArgValue("id", c.Argument(0), "must be a non-empty string"))
	}
	return l.Invoke(l.Module(), "_load", c.Argument(0), c.This, js.False)
}

// load is Module._load.
func (l *Loader) load(c js.Call) js.Value {
	request, parent, isMain := js.ToString(c.Argument(0)), c.Argument(1), c.Argument(2)
	filename := request
	if !strings.HasPrefix(request, "node:") {
		filename = js.ToString(l.Invoke(l.Module(), "_resolveFilename", js.Str(request), parent, isMain))
	}
	if cached := js.AsObject(js.Get(l.table("_cache"), filename)); cached != nil && !strings.HasPrefix(request, "node:") {
		if children := childrenOf(parent); children != nil && !slices.Contains(js.Elements(children), js.Value(cached)) {
			js.Push(children, cached)
		}
		return js.Get(cached, "exports")
	}
	if builtin := l.GetBuiltin(filename); builtin != nil {
		return builtin
	}
	if strings.HasPrefix(filename, "node:") {
		panic(l.Error("ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: %s", filename))
	}
	module := l.Construct(l.Module(), js.Str(filename), parent)
	if isMain.ToBoolean() {
		l.Main = module
		js.Set(module, "id", js.Str("."))
	}
	js.Set(l.table("_cache"), filename, module)
	if ex := l.Try(func() { l.Invoke(module, "load", js.Str(filename)) }); ex != nil {
		l.forget(module, filename, parent)
		panic(ex)
	}
	return js.Get(module, "exports")
}

// forget removes a module that failed to load, so that the next require tries again.
func (l *Loader) forget(module *js.Object, filename string, parent js.Value) {
	js.Delete(l.table("_cache"), filename)
	if children := childrenOf(parent); children != nil {
		if at := slices.Index(js.Elements(children), js.Value(module)); at >= 0 {
			l.Invoke(children, "splice", js.Int(at), js.Int(1))
		}
	}
}

// loadFile is Module.prototype.load. The longest extension that has a handler decides.
func (l *Loader) loadFile(c js.Call) js.Value {
	module, filename := c.This.ToObject(l.VM), js.ToString(c.Argument(0))
	l.place(module, filename)
	extensions, extension := l.table("_extensions"), ".js"
	for name, at := filepath.Base(filename), 1; at < len(name); at++ {
		if name[at] == '.' && js.Get(extensions, name[at:]).ToBoolean() {
			extension = name[at:]
			break
		}
	}
	l.Invoke(extensions, extension, module, js.Str(filename))
	js.Set(module, "loaded", js.True)
	return js.Undefined
}

func (l *Loader) loadScript(c js.Call) js.Value {
	l.Invoke(c.Argument(0).ToObject(l.VM), "_compile", js.Str(l.ReadSource(js.ToString(c.Argument(1)))), c.Argument(1))
	return js.Undefined
}

func (l *Loader) loadJSON(c js.Call) js.Value {
	js.Set(c.Argument(0).ToObject(l.VM), "exports", l.parseJSON(js.ToString(c.Argument(1))))
	return js.Undefined
}

// parseJSON returns the value of a JSON file. Its syntax error names the file.
func (l *Loader) parseJSON(filename string) (value js.Value) {
	text := js.Str(l.ReadSource(filename))
	if ex := l.Try(func() { value = l.Call(l.Intrinsic("JSON.parse"), js.Undefined, text) }); ex != nil {
		if err := js.AsObject(ex.Value()); err != nil {
			js.Set(err, "message", js.Str(filename+": "+js.Get(err, "message").String()))
		}
		panic(ex)
	}
	return value
}

// compile is Module.prototype._compile.
func (l *Loader) compile(c js.Call) js.Value {
	module, filename := c.This.ToObject(l.VM), js.ToString(c.Argument(1))
	body := l.CompileFunction(js.Source{Name: filename, Text: js.ToString(c.Argument(0))}, wrapperParams...)
	exports := js.Get(module, "exports")
	return l.Call(body, exports, exports, l.newRequire(module), module, js.Str(filename), js.Str(filepath.Dir(filename)))
}

// PackageType returns the "type" of the package that a file belongs to, or "".
func (l *Loader) PackageType(filename string) string {
	if pkg := must[*resolve.Package](l)(l.resolver.Scope(filename)); pkg != nil {
		return pkg.Type
	}
	return ""
}
