package loader

// This file is the Module class, and the loading of a CommonJS file once it has been found.

import (
	"cmp"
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
	l.module.With(0).Getter("isPreloading", func(js.Call) js.Value { return js.Bool(l.preloading) })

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
	static.Method("runMain", 0, l.runMain)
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

func parentOf(module *js.Object) js.Value {
	if p := js.State[*parentage](module); p != nil {
		return p.parent
	}
	return js.Undefined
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
	return l.RequireOf(l.moduleAt(filename, filename))
}

// RequireOf returns the require function of an instance of Module.
func (l *Loader) RequireOf(module *js.Object) *js.Object {
	require := l.On(l.NewFunction("require", 1, func(c js.Call) js.Value { return l.Invoke(module, "require", c.Argument(0)) }))
	resolver := require.Method("resolve", 2, func(c js.Call) js.Value {
		l.CheckString(c.Argument(0), "request")
		return js.Str(l.locateRequired(js.ToString(c.Argument(0)), module, js.False, c.Argument(1)).url)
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
	request, parent := c.Argument(0), c.This
	load := func() js.Value { return l.Invoke(l.Module(), "_load", request, parent, js.False) }
	if channel := l.tracing("module.require"); channel != nil {
		return l.trace(channel, "traceSync", load, l.Record(requireTraceShape, js.Get(js.AsObject(parent), "filename"), request))
	}
	return load()
}

// locateRequired resolves a request. The result's url is a path if it is a file's.
func (l *Loader) locateRequired(request string, parent, isMain, options js.Value) location {
	find := func(request string) string {
		return js.ToString(l.Invoke(l.Module(), "_resolveFilename", js.Str(request), parent, isMain, options))
	}
	if len(l.hooks.resolve) == 0 {
		return location{url: find(request)}
	}
	at := l.resolveThroughHooks("require", js.Request{Specifier: request}, fileOrURL(filenameOf(parent)), func(request js.Request, _ string) location {
		found := find(cmp.Or(resolve.FilePath(request.Specifier), request.Specifier))
		return location{url: l.urlOf(found)}
	})
	if at.url = cmp.Or(resolve.FilePath(at.url), at.url); at.url == "node:"+request {
		at.url = request
	}
	return at
}

// urlOf returns the URL of what require has resolved.
func (l *Loader) urlOf(filename string) string {
	if l.IsBuiltin(filename) {
		return "node:" + strings.TrimPrefix(filename, "node:")
	}
	return fileOrURL(filename)
}

// load is Module._load.
func (l *Loader) load(c js.Call) js.Value {
	request, parent, isMain := js.ToString(c.Argument(0)), c.Argument(1), c.Argument(2)
	at := location{url: request}
	if _, imported := l.prepared[request]; !imported && (!strings.HasPrefix(request, "node:") || len(l.hooks.resolve) > 0) {
		at = l.locateRequired(request, parent, isMain, js.Undefined)
	}
	filename := at.url
	if len(l.substitutes) > 0 && l.substitutes[l.urlOf(filename)] != nil {
		return l.requireSubstitute(l.substitutes[l.urlOf(filename)])
	}
	if cached := js.AsObject(js.Get(l.table("_cache"), filename)); cached != nil && !strings.HasPrefix(request, "node:") {
		if js.Get(cached, "loaded") == js.False {
			l.refuseRunning(filename, cmp.Or(filenameOf(parentOf(cached)), filenameOf(parent)))
			l.watchCycle(cached)
		}
		if children := childrenOf(parent); children != nil && !slices.Contains(js.Elements(children), js.Value(cached)) {
			js.Push(children, cached)
		}
		return js.Get(cached, "exports")
	}
	if _, imported := l.prepared[filename]; !imported && len(l.hooks.load) > 0 {
		at.url = l.urlOf(filename)
		if c := l.loadThroughHooks("require", at, l.readRequired); c.format != builtinModule {
			l.prepared[filename] = c
		}
	}
	if _, hooked := l.prepared[filename]; !hooked {
		if builtin := l.GetBuiltin(filename); builtin != nil {
			return builtin
		} else if strings.HasPrefix(filename, "node:") {
			panic(l.Error("ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: %s", filename))
		}
	}
	module := l.Construct(l.Module(), js.Str(filename), parent)
	if isMain.ToBoolean() {
		l.Main = module
		js.Set(module, "id", js.Str("."))
	}
	js.Set(l.table("_cache"), filename, module)
	l.requiring++
	ex := l.Try(func() { l.Invoke(module, "load", js.Str(filename)) })
	l.requiring--
	l.endCycle(module)
	if delete(l.prepared, filename); ex != nil {
		l.forget(module, filename, parent)
		panic(ex)
	}
	return js.Get(module, "exports")
}

func (l *Loader) readRequired(at location) content {
	c := content{format: cmp.Or(at.format, l.likelyFormat(at.url))}
	if c.format != builtinModule {
		c.text = new(l.ReadSource(cmp.Or(resolve.FilePath(at.url), at.url)))
	}
	return c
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

// scriptFormat is the format of a file that require takes for code, whatever its extension.
func (l *Loader) scriptFormat(filename string) format {
	if f := l.formatOf(filename); f.isCommonJS() || f.isModule() || f.isUndecided() {
		return f
	}
	return undecided
}

func (l *Loader) contentOf(filename string) content {
	c := l.prepared[filename]
	if c.text == nil {
		c.text = new(l.ReadSource(filename))
	}
	return c
}

func (l *Loader) loadScript(c js.Call) js.Value {
	filename := js.ToString(c.Argument(1))
	file := l.contentOf(filename)
	if file.format == jsonModule {
		return l.loadJSON(c)
	}
	if file.format == undecided && filepath.IsAbs(filename) { // and not a hook's own URL
		file.format = l.scriptFormat(filename)
	}
	l.Invoke(c.Argument(0).ToObject(l.VM), "_compile", js.Str(*file.text), c.Argument(1), optional(file.format))
	return js.Undefined
}

func (l *Loader) loadJSON(c js.Call) js.Value {
	filename := js.ToString(c.Argument(1))
	file := l.contentOf(filename)
	if file.format.isCommonJS() || file.format.isModule() { // by a hook's doing
		return l.loadScript(c)
	}
	js.Set(c.Argument(0).ToObject(l.VM), "exports", l.parseJSON(filename, *file.text))
	return js.Undefined
}

// parseJSON returns the value of a JSON file. Its syntax error names the file.
func (l *Loader) parseJSON(filename, source string) (value js.Value) {
	text := js.Str(source)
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
	text, f := js.ToString(c.Argument(0)), format(js.ToString(js.Or(c.Argument(2), js.Str(""))))
	var body *js.Object
	if wrap := l.patchedWrap(); wrap != nil && !f.isModule() {
		body = js.AsObject(l.Run(l.Compile(l.source(filename, js.ToString(l.Call(wrap, l.Module(), js.Str(text))), f))))
	} else if !f.isModule() {
		body = l.compileCommonJS(filename, text, f)
	}
	if body == nil && module == l.Main {
		l.Main = nil
		l.runMainModule(func() *js.Module {
			key := moduleKey{url: fileOrURL(filename)}
			if l.refuseInputType(); l.Relay != nil || f == undecided && l.formatOf(filename) == unknownFormat {
				return l.moduleFor(l.locate(js.Request{Specifier: key.url}, ""))
			}
			l.modules[key] = l.compileModule(key.url, text, f)
			return l.modules[key]
		})
		return js.Undefined
	} else if body == nil {
		js.Set(module, "exports", l.requireModule(filename, text, f, filenameOf(parentOf(module))))
		return js.Undefined
	}
	exports := js.Get(module, "exports")
	return l.Call(body, exports, exports, l.RequireOf(module), module, js.Str(filename), js.Str(filepath.Dir(filename)))
}

// The text that stands around a CommonJS file.
const (
	wrapperHead = "(function (exports, require, module, __filename, __dirname) { "
	wrapperTail = "\n});"
)

// DefineWrapper adds Module.wrap and Module.wrapper, which only node:module needs.
func (l *Loader) DefineWrapper() {
	static := l.module.Static.With(js.Hidden)
	static.Value("wrapper", l.NewStrings([]string{wrapperHead, wrapperTail}))
	l.wrap = static.Method("wrap", 1, func(c js.Call) js.Value {
		return js.Concat(js.Concat(js.ToJSString(js.At(l.table("wrapper"), 0)), js.ToJSString(c.Argument(0))), js.ToJSString(js.At(l.table("wrapper"), 1)))
	})
}

// patchedWrap returns Module.wrap if a script has changed what it does, and otherwise nil.
func (l *Loader) patchedWrap() js.Value {
	if l.wrap == nil {
		return nil
	}
	wrap := js.Get(l.Module(), "wrap")
	if wrap == l.wrap && slices.Equal(stringsOf(js.Get(l.Module(), "wrapper")), []string{wrapperHead, wrapperTail}) {
		return nil
	}
	return wrap
}
