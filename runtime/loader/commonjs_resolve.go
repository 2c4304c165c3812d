package loader

// This file is the steps by which the Module class finds a file.

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

func (l *Loader) defineResolution(static bind.Props) {
	static.Method("_resolveFilename", 4, l.resolveFilename)
	static.Method("_resolveLookupPaths", 2, l.resolveLookupPaths)
	static.Method("_findPath", 3, l.findPath)
	static.Method("_nodeModulePaths", 1, func(c js.Call) js.Value {
		return l.NewStrings(resolve.ModulePaths(l.absolute(l.CheckString(c.Argument(0), "from"))))
	})
	static.Method("_initPaths", 0, func(js.Call) js.Value {
		l.initGlobalPaths()
		return js.Undefined
	})
	l.initGlobalPaths()
}

func (l *Loader) initGlobalPaths() {
	paths := slices.DeleteFunc(filepath.SplitList(l.host.Getenv("NODE_PATH")), func(path string) bool { return path == "" })
	if home := l.host.Getenv("HOME"); home != "" {
		paths = append(paths, filepath.Join(home, ".node_modules"), filepath.Join(home, ".node_libraries"))
	}
	l.globalPaths = append(paths, filepath.Join(l.host.Executable(), "../../lib/node"))
	js.Put(l.Module(), "globalPaths", l.NewStrings(l.globalPaths))
}

func filenameOf(module js.Value) string {
	if filename := js.Get(js.AsObject(module), "filename"); js.IsString(filename) {
		return js.ToString(filename)
	}
	return ""
}

func stringsOf(list js.Value) (texts []string) {
	if js.IsArray(list) {
		for _, element := range js.Elements(js.AsObject(list)) {
			texts = append(texts, js.ToString(element))
		}
	}
	return texts
}

// resolveLookupPaths is Module._resolveLookupPaths.
func (l *Loader) resolveLookupPaths(c js.Call) js.Value {
	name, parent := js.ToString(c.Argument(0)), c.Argument(1)
	switch {
	case l.builtinName(name) != "":
		return js.Null
	case resolve.IsRelative(name):
		return l.NewStrings([]string{filepath.Dir(filenameOf(parent))})
	}
	return l.NewStrings(append(stringsOf(js.Get(js.AsObject(parent), "paths")), l.globalPaths...))
}

// resolveFilename is Module._resolveFilename.
func (l *Loader) resolveFilename(c js.Call) js.Value {
	name, parent := js.ToString(c.Argument(0)), c.Argument(1)
	if l.builtinName(name) != "" {
		return c.Argument(0)
	}
	dirs := l.searchedDirs(name, parent, js.Get(js.AsObject(c.Argument(3)), "paths"))
	requirer := filenameOf(parent)
	if id := js.Get(js.AsObject(parent), "id").String(); requirer == "" && (id == "<repl>" || id == "internal/preload") {
		requirer = l.absolute(filepath.Base(id))
	}
	if requirer != "" {
		if own := must[string](l)(l.resolver.FindInOwnPackage(name, requirer)); own != "" {
			return js.Str(l.realPath(own, false))
		}
	}
	if found := l.Invoke(l.Module(), "_findPath", c.Argument(0), dirs, c.Argument(2)); found.ToBoolean() {
		return found
	}
	panic(l.notFound(name, parent))
}

// searchedDirs applies the paths option of require.resolve.
func (l *Loader) searchedDirs(name string, parent, from js.Value) js.Value {
	switch {
	case from == js.Undefined:
		return l.Invoke(l.Module(), "_resolveLookupPaths", js.Str(name), parent)
	case !js.IsArray(from):
		panic(l.InvalidArgValue("options.paths", from, "is invalid"))
	case resolve.IsRelative(name):
		return from
	}
	var dirs []string
	for _, dir := range l.CheckStrings(from, "paths") {
		dirs = append(append(dirs, resolve.ModulePaths(l.absolute(dir))...), l.globalPaths...)
	}
	return l.NewStrings(dirs)
}

func (l *Loader) notFound(name string, parent js.Value) *js.Object {
	var stack []string
	var seen []js.Value
	for p := js.State[*parentage](parent); p != nil && !slices.Contains(seen, parent); p = js.State[*parentage](parent) {
		label := js.Get(js.AsObject(parent), "filename")
		if !label.ToBoolean() {
			label = js.Get(js.AsObject(parent), "id")
		}
		stack, seen, parent = append(stack, label.String()), append(seen, parent), p.parent
	}
	missing := resolve.NotFound(name)
	if len(stack) > 0 {
		missing.Message += "\nRequire stack:\n- " + strings.Join(stack, "\n- ")
	}
	err := l.resolveError(missing)
	js.Put(err, "requireStack", l.NewStrings(stack))
	return err
}

// findPath is Module._findPath.
func (l *Loader) findPath(c js.Call) js.Value {
	name := js.ToString(c.Argument(0))
	var dirs []string
	if !filepath.IsAbs(name) && js.IsArray(c.Argument(1)) {
		for _, dir := range l.CheckStrings(c.Argument(1), "paths") {
			dirs = append(dirs, l.absolute(dir))
		}
	}
	cache, key := l.table("_pathCache"), name+"\x00"+strings.Join(dirs, "\x00") // tools that reload files clear it
	if known := js.Get(cache, key); known.ToBoolean() {
		return known
	}
	extensions := stringsOf(l.NewArray(js.Keys(l.table("_extensions"), false)...))
	found := must[string](l)(l.resolver.Find(name, dirs, extensions))
	if found == "" {
		return js.False
	}
	path := js.Str(l.realPath(found, c.Argument(2).ToBoolean()))
	js.Set(cache, key, path)
	return path
}

func (l *Loader) realPath(path string, isMain bool) string {
	if isMain && l.flags.PreserveSymlinksMain || !isMain && l.flags.PreserveSymlinks || !filepath.IsAbs(path) {
		return path
	}
	return l.resolver.Files.Real(path)
}

// ResolveMain returns the file that RunMain would run, or throws.
func (l *Loader) ResolveMain(path string) string {
	return js.ToString(l.Invoke(l.Module(), "_resolveFilename", js.Str(l.absolute(path)), js.Null, js.True))
}
