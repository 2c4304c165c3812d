package loader

// This file is the ES module system: from a specifier to a URL, to a source, to a module.

import (
	"cmp"
	"encoding/base64"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/url/weburl"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

// A location is where a request led. Only a hook gives it a format.
type location struct {
	url        string
	format     format
	attributes map[string]string
}

// content is what was read from a location. A nil text leaves the reading of a CommonJS file to require.
type content struct {
	format format
	text   *string
}

// A moduleKey names one instance of a module.
type moduleKey struct{ url, kind string }

// An importKey is an import, which gives the same URL every time.
type importKey struct{ specifier, parentURL, conditions string }

// locate resolves an import.
func (l *Loader) locate(request js.Request, parentURL string) location {
	return l.resolveThroughHooks("import", request, parentURL, l.find)
}

// find is the last step of resolving an import. Only the program itself has no parent.
func (l *Loader) find(request js.Request, parentURL string) location {
	key := importKey{request.Specifier, parentURL, strings.Join(l.resolver.Conditions, ",")}
	if l.imported[key] == "" {
		follow := !l.flags.PreserveSymlinks
		if parentURL == "" {
			follow, parentURL = !l.flags.PreserveSymlinksMain, resolve.FileURL(l.host.Cwd()+"/")
		}
		url, err := l.resolver.Import(request.Specifier, parentURL, follow)
		if err != nil {
			panic(l.resolveError(l.withHint(err, request.Specifier, parentURL)))
		}
		l.imported[key] = url
	}
	return location{url: l.imported[key], attributes: request.Attributes}
}

// withHint adds to an error the file that require would have found.
func (l *Loader) withHint(err *resolve.Error, specifier, parentURL string) *resolve.Error {
	dir := filepath.Dir(resolve.FilePath(parentURL))
	if err.Code != "ERR_MODULE_NOT_FOUND" && err.URL == "" || !filepath.IsAbs(dir) {
		return err
	}
	dirs := resolve.ModulePaths(dir)
	if resolve.IsRelative(specifier) {
		dirs = []string{dir}
	}
	found, _ := l.resolver.Find(specifier, dirs, []string{".js", ".json", ".node"})
	if at := strings.LastIndex(found, "/node_modules/"); resolve.IsRelative(specifier) && found != "" {
		if found, _ = filepath.Rel(dir, found); !resolve.IsRelative(found) {
			found = "./" + found
		}
	} else if at >= 0 {
		found = found[at+len("/node_modules/"):]
	}
	if found != "" {
		err.Message += "\nDid you mean to import \"" + strings.TrimPrefix(resolve.FileURL("/_"+found), "file:///_") + `"?`
	}
	return err
}

// read is the last step of loading an import.
func (l *Loader) read(at location) (c content) {
	for key := range at.attributes {
		if key != "type" {
			panic(l.unsupportedAttribute(at, key))
		}
	}
	var text string
	switch scheme, rest, _ := strings.Cut(at.url, ":"); scheme {
	case "node":
		c.format = builtinModule
	case "data":
		c.format, text = l.readDataURL(at.url, rest)
		c.text = &text
	case "file":
		path := resolve.FilePath(at.url)
		if c.format = at.format; c.format == undecided {
			c.format = l.formatOf(path)
		}
		if c.format == unknownFormat {
			panic(l.TypeError("ERR_UNKNOWN_FILE_EXTENSION", `Unknown file extension "%s" for %s`, filepath.Ext(path), path))
		}
		text = l.ReadSource(path)
		c = content{l.decide(path, text, c.format), &text}
	default:
		panic(l.Error("ERR_UNSUPPORTED_ESM_URL_SCHEME",
			"Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. Received protocol '%s:'", scheme))
	}
	l.checkType(at, c.format)
	return c
}

func (l *Loader) readDataURL(url, rest string) (format, string) {
	rest, _, _ = strings.Cut(rest, "#")
	header, body, ok := strings.Cut(rest, ",")
	mediaType, _, _ := strings.Cut(header, ";")
	if !ok {
		panic(l.TypeError("ERR_INVALID_URL", "Invalid URL"))
	}
	text := decodeData(header, body)
	switch strings.ToLower(strings.TrimSpace(mediaType)) {
	case "text/javascript", "application/javascript":
		return esModule, text
	case "application/json":
		return jsonModule, text
	case "application/wasm":
		return wasmModule, text
	}
	panic(l.RangeError("ERR_UNKNOWN_MODULE_FORMAT", "Unknown module format: %s for URL %s", mediaType, url))
}

func decodeData(header, body string) string {
	text, _ := weburl.Decode(body)
	if strings.HasSuffix(header, ";base64") {
		data, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=")) // as in Buffer, what follows a fault is dropped
		return string(data)
	}
	return text
}

func (l *Loader) unsupportedAttribute(at location, key string) *js.Object {
	return l.TypeError("ERR_IMPORT_ATTRIBUTE_UNSUPPORTED", `Import attribute "%s" with value "%s" is not supported in %s`, key, at.attributes[key], at.url)
}

func (l *Loader) checkType(at location, f format) {
	switch kind, asked := at.attributes["type"]; {
	case asked && kind != "json":
		panic(l.unsupportedAttribute(at, "type"))
	case asked && f != jsonModule:
		panic(l.TypeError("ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", `Module "%s" is not of type "json"`, at.url))
	case !asked && f == jsonModule:
		panic(l.TypeError("ERR_IMPORT_ATTRIBUTE_MISSING", `Module "%s" needs an import attribute of "type: json"`, at.url))
	}
}

// moduleFor returns the one module at a location. It may not be linked yet.
func (l *Loader) moduleFor(at location) *js.Module {
	if s := l.substitutes[at.url]; s != nil {
		return l.importSubstitute(at.url, s)
	}
	key := moduleKey{at.url, at.attributes["type"]}
	if m := l.modules[key]; m != nil && (len(at.attributes) == 0 || len(at.attributes) == 1 && key.kind != "") {
		return m
	}
	c := l.loadThroughHooks("import", at, l.read)
	var m *js.Module
	switch {
	case c.format == builtinModule:
		m = l.importBuiltin(at.url)
	case c.format.isCommonJS():
		m = l.importCommonJS(at.url, c)
	case c.format == jsonModule:
		m = l.importJSON(at.url, *c.text)
	case c.format == wasmModule:
		m = l.importWasm(at.url, []byte(*c.text))
	case c.format.isModule():
		m = l.compileModule(at.url, *c.text, c.format)
	default:
		panic(l.RangeError("ERR_UNKNOWN_MODULE_FORMAT", "Unknown module format: %s for URL %s", c.format, at.url))
	}
	l.modules[key] = m
	return m
}

func (l *Loader) compileModule(url, text string, f format) *js.Module {
	m := l.CompileModule(l.source(url, text, f))
	m.InitMeta = func(meta *js.Object) { l.initMeta(meta, m) }
	return m
}

func (l *Loader) initMeta(meta *js.Object, m *js.Module) {
	if path := resolve.FilePath(m.URL); path != "" {
		js.Put(meta, "dirname", js.Str(filepath.Dir(path)))
		js.Put(meta, "filename", js.Str(path))
	}
	js.Put(meta, "main", js.Bool(m == l.mainModule))
	l.On(meta).Method("resolve", 1, func(c js.Call) (url js.Value) {
		request, parent := js.Request{Specifier: js.ToString(c.Argument(0))}, js.ToString(js.Or(c.Argument(1), js.Str(m.URL)))
		if ex := l.Try(func() { url = js.Str(l.locate(request, parent).url) }); ex != nil {
			if url = js.Get(js.AsObject(ex.Value()), "url"); url == js.Undefined { // the file need not exist
				panic(ex)
			}
		}
		return url
	})
	js.Put(meta, "url", js.Str(m.URL))
}

func (l *Loader) link(m *js.Module) *js.Module {
	m.Link(func(referrer *js.Module, request js.Request) *js.Module {
		return l.moduleFor(l.locate(request, referrer.URL))
	})
	return m
}

// referrerURL takes a URL, a path, or else the name of code in the working directory.
func (l *Loader) referrerURL(referrer string) string {
	if _, isURL := weburl.Parse(referrer, nil); isURL {
		return referrer
	}
	return resolve.FileURL(l.absolute(cmp.Or(referrer, "[eval]")))
}

// Import serves an import() call.
func (l *Loader) Import(call js.ImportCall) {
	parent := l.referrerURL(call.Referrer)
	start := func() js.Value {
		l.evaluateLater(func() *js.Module { return l.moduleFor(l.locate(call.Request, parent)) },
			func(m *js.Module) { call.Result.Resolve(m.Namespace()) }, call.Result.Reject)
		return call.Result.Promise
	}
	if channel := l.tracing("module.import"); channel != nil {
		l.MarkHandled(l.Resolved(l.trace(channel, "tracePromise", start, l.Record(importTraceShape, js.Str(parent), js.Str(call.Specifier)))))
	} else {
		start()
	}
}

// importTicks is about how many promise jobs Node takes to load a module. Short chains of promises
// that are under way end before the module runs.
const importTicks = 6

// frameName stands in the stack of an error that no script caused, such as a missing file.
const frameName = "node:internal/modules/loader"

// evaluateLater links and runs a module from a promise job.
func (l *Loader) evaluateLater(load func() *js.Module, done func(*js.Module), failed func(js.Value)) {
	var step func()
	wait := importTicks
	step = func() {
		if wait--; wait > 0 {
			l.Enqueue(step)
			return
		}
		var m *js.Module
		if ex := l.Try(func() { l.InFrame(frameName, func() { m = l.link(load()) }) }); ex != nil {
			failed(ex.Value())
			return
		}
		l.Await(m.Evaluate(), func(js.Value) { done(m) }, func(reason js.Value) { failed(l.explained(reason, m)) })
	}
	l.Enqueue(step)
}

func moduleAdvice(variable string) string {
	switch variable {
	case "require":
		return "replace require() with import"
	case "module", "exports":
		return "use export instead of module.exports/exports"
	}
	return "use import.meta." + variable[2:] + " instead"
}

// explained says why a CommonJS variable is not defined.
func (l *Loader) explained(reason js.Value, m *js.Module) js.Value {
	if js.BrandOf(reason) != js.BrandError {
		return reason
	}
	err := js.AsObject(reason)
	own, _ := js.Own(err, "message")
	message := js.Describe(own.Value)
	variable, ok := strings.CutSuffix(message, " is not defined")
	if !ok || !slices.Contains(wrapperParams, variable) {
		return reason
	}
	if m.Awaits {
		js.Put(err, "code", js.Str("ERR_AMBIGUOUS_MODULE_SYNTAX"))
		message = "Cannot determine intended module format because both '" + variable + "' and top-level await are present. If the code is " +
			"intended to be CommonJS, wrap await in an async function. If the code is intended to be an ES module, " + moduleAdvice(variable) + "."
	} else if message += " in ES module scope"; variable == "require" {
		message += ", you can use import instead"
	}
	if path := resolve.FilePath(m.URL); !m.Awaits && filepath.Ext(path) == ".js" && l.inModulePackage(path) {
		message += "\nThis file is being treated as an ES module because it has a '.js' file extension and '" + l.packageOf(path).Path() +
			`' contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.`
	}
	_ = l.Try(func() { js.Set(err, "message", js.Str(message)) }) // it may be frozen
	return reason
}
