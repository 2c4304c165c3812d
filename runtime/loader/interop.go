package loader

// This file joins the two module systems: what import makes of CommonJS, JSON and built-in modules,
// and what require makes of an ES module.

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader/cjsexports"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

// wholeExports is the name under which either system finds all that the other one exports.
const wholeExports = "module.exports"

func (l *Loader) importBuiltin(url string) *js.Module {
	exports := l.GetBuiltin(url)
	if exports == nil {
		panic(l.Error("ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: %s", url))
	}
	get := func(name string) js.Value {
		if name == "default" {
			return exports
		}
		return js.Get(exports, name)
	}
	return l.NewSyntheticModule(url, js.Synthetic{
		Names: func() []string { return append(stringsOf(l.NewArray(js.Keys(exports, false)...)), "default") },
		Has: func(name string) bool {
			p, ok := js.Own(exports, name)
			return name == "default" || ok && p.Attributes&js.Enumerable != 0
		},
		Evaluate: func() func(string) js.Value { return get },
	})
}

// SyncBuiltinExports gives importers the present properties of the built-in modules.
func (l *Loader) SyncBuiltinExports() {
	for key, m := range l.modules {
		if strings.HasPrefix(key.url, "node:") {
			m.Refresh()
		}
	}
}

// importJSON shares its value with require.
func (l *Loader) importJSON(url, text string) *js.Module {
	var value js.Value
	if path := resolve.FilePath(url); path == "" || strings.ContainsAny(url, "?#") {
		value = l.parseJSON(url, text)
	} else if cached := js.AsObject(js.Get(l.table("_cache"), path)); cached != nil {
		value = js.Get(cached, "exports")
	} else {
		module := l.moduleAt(path, path)
		value = l.parseJSON(path, text)
		js.Set(module, "exports", value)
		js.Set(module, "loaded", js.True)
		js.Set(l.table("_cache"), path, module)
	}
	return l.NewSyntheticModule(url, js.Synthetic{
		Names:    func() []string { return []string{"default"} },
		Has:      func(name string) bool { return name == "default" },
		Evaluate: func() func(string) js.Value { return func(string) js.Value { return value } },
	})
}

func (l *Loader) importCommonJS(url string, c content) *js.Module {
	filename := cmp.Or(resolve.FilePath(url), url)
	var names map[string]bool
	known := func() map[string]bool { // a default import needs no scan
		if names == nil {
			names = map[string]bool{"default": true, wholeExports: true}
			l.scanExports(filename, c, names, map[string]bool{})
		}
		return names
	}
	return l.NewSyntheticModule(url, js.Synthetic{
		Names: func() []string { return slices.Collect(maps.Keys(known())) },
		Has:   func(name string) bool { return name == "default" || known()[name] },
		Evaluate: func() func(string) js.Value {
			if c.text != nil {
				l.prepared[filename] = c
				defer delete(l.prepared, filename)
			}
			exports := l.Invoke(l.Module(), "_load", js.Str(filename), js.Undefined, js.Bool(filename == l.mainFile))
			return func(name string) js.Value {
				v := js.Undefined
				if name == "default" || name == wholeExports {
					v = exports
				} else if o := js.AsObject(exports); o != nil {
					_ = l.Try(func() { // a getter that throws exports undefined
						if js.HasOwn(o, name) {
							v = js.Get(o, name)
						}
					})
				}
				return v
			}
		},
		Missing: missingFromCommonJS,
	})
}

func missingFromCommonJS(specifier, name, line string) string {
	text := fmt.Sprintf("Named export '%s' not found. The requested module '%s' is a CommonJS module, which may not support all "+
		"module.exports as named exports.\nCommonJS modules can always be imported via the default export, for example using:\n\n"+
		"import pkg from '%[2]s';\n", name, specifier)
	if from, to := strings.IndexByte(line, '{'), strings.IndexByte(line, '}'); 0 <= from && from < to {
		text += "const " + strings.ReplaceAll(line[from:to+1], " as ", ": ") + " = pkg;\n"
	}
	return text
}

// scanExports adds the names that a CommonJS file exports, its own and those that it passes on.
func (l *Loader) scanExports(filename string, c content, names, seen map[string]bool) {
	seen[filename] = true
	var text string
	if c.text != nil {
		text = *c.text
	} else if data, err := l.resolver.Files.Read(filename); err == nil {
		text = string(data)
	}
	found := cjsexports.Scan(text)
	for _, name := range found.Names {
		names[name] = true
	}
	for _, request := range found.Reexports {
		var from string
		_ = l.Try(func() { // the file's own require will report what is missing
			from = js.ToString(l.Invoke(l.Module(), "_resolveFilename", js.Str(request), l.moduleAt(filename, filename), js.False))
		})
		if extension := filepath.Ext(from); filepath.IsAbs(from) && !seen[from] && extension != ".json" && extension != ".node" {
			l.scanExports(from, content{}, names, seen)
		}
	}
}

// requireModule runs an ES module for require, and returns what that gives.
func (l *Loader) requireModule(filename, text string, f format, parent string) js.Value {
	if l.flags.NoRequireModule {
		panic(l.Error("ERR_REQUIRE_ESM", "require() of ES Module %s from %s not supported.", filename, parent))
	}
	key := moduleKey{url: fileOrURL(filename)}
	if l.modules[key] == nil {
		l.modules[key] = l.compileModule(key.url, text, f)
	}
	m := l.link(l.modules[key])
	if m.GraphAwaits() {
		panic(l.Error("ERR_REQUIRE_ASYNC_MODULE", "require() cannot be used on an ESM graph with top-level await. Use import() instead. "+
			"To see where the top-level await comes from, use --experimental-print-required-tla.\n  From %s \n  Requiring %s ", parent, filename))
	}
	l.refuseRunning(filename, parent)
	l.refuseCycle(m)
	result := m.Evaluate()
	if state, reason := js.PromiseState(result); state == js.Rejected {
		l.MarkHandled(result)
		panic(l.explained(reason, m))
	}
	switch namespace := m.Namespace(); {
	case js.Has(namespace, wholeExports):
		return js.Get(namespace, wholeExports)
	case !js.Has(namespace, "default") || js.Has(namespace, "__esModule"):
		return namespace
	}
	// Compiled code takes a default export for one only when it sees this mark.
	marked := l.CompileModule(js.Source{Name: key.url, Text: "export * from ''; export { default } from ''; export const __esModule = true"})
	marked.Link(func(*js.Module, js.Request) *js.Module { return m })
	marked.Evaluate()
	return marked.Namespace()
}

// refuseRunning throws if a file is an ES module that is in the middle of running.
func (l *Loader) refuseRunning(filename, parent string) {
	if m := l.modules[moduleKey{url: fileOrURL(filename)}]; m != nil && m.Evaluating() && !m.IsSynthetic() {
		panic(l.Error("ERR_REQUIRE_CYCLE_MODULE", "Cannot require() ES Module %s in a cycle. (from %s)", filename, parent))
	}
}

// refuseCycle throws if a module that is being required imports one that is still running.
func (l *Loader) refuseCycle(m *js.Module) {
	for importer, imported := range m.Waiting() {
		kind, path := "Module", resolve.FilePath(imported.Module.URL)
		if cached := js.AsObject(js.Get(l.table("_cache"), path)); imported.Module.IsSynthetic() && js.Get(cached, "loaded") == js.False {
			kind = "CommonJS Module"
		} else if !imported.Module.Evaluating() {
			continue
		}
		panic(l.Error("ERR_REQUIRE_CYCLE_MODULE", "Cannot import %s %s in a cycle. (from %s)", kind, imported.Specifier, resolve.FilePath(importer.URL)))
	}
}

// fileOrURL returns the URL of a path. What a hook has named is a URL already.
func fileOrURL(filename string) string {
	if filepath.IsAbs(filename) {
		return resolve.FileURL(filename)
	}
	return filename
}
