// Package path is node:path, with its posix and win32 forms.
package path

import (
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/fs/glob"
	"github.com/gonode/gonode/modules/path/pathstyle"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// Exports returns the exports of node:path and node:path/posix.
func Exports(rt *runtime.Runtime) js.Value { return formsOf(rt).posix.Object }

// Win32Exports returns the exports of node:path/win32.
func Win32Exports(rt *runtime.Runtime) js.Value { return js.Get(formsOf(rt).posix.Object, "win32") }

type forms struct{ posix bind.Props }

func formsOf(rt *runtime.Runtime) *forms {
	return runtime.Use(rt, func(f *forms, rt *runtime.Runtime) {
		f.posix = define(rt, pathstyle.Posix, ":")
		f.posix.Lazy("win32", func() js.Value {
			win32 := define(rt, pathstyle.Win32, ";")
			win32.Value("win32", win32.Object)
			win32.Value("posix", f.posix.Object)
			return win32.Object
		})
		f.posix.Value("posix", f.posix.Object)
	})
}

var partsShape = js.NewShape("root", "dir", "base", "ext", "name")

func define(rt *runtime.Runtime, style pathstyle.Style, delimiter string) bind.Props {
	exports := rt.NewExports()
	// Scripts and their tests replace process.cwd.
	cwd := func() string { return js.ToString(rt.Invoke(rt.Require("process"), "cwd")) }
	convert := func(name string, f func(string) string) {
		exports.Method(name, 1, func(c js.Call) js.Value { return js.Str(f(rt.CheckString(c.Argument(0), "path"))) })
	}
	exports.Method("resolve", 0, func(c js.Call) js.Value {
		paths := make([]string, len(c.Arguments))
		for i := len(paths) - 1; i >= 0; i-- {
			if !js.IsString(c.Arguments[i]) {
				panic(rt.InvalidArgType("paths["+strconv.Itoa(i)+"]", c.Arguments[i], "string"))
			}
			if paths[i] = js.ToString(c.Arguments[i]); style == pathstyle.Posix && style.IsAbsolute(paths[i]) {
				break
			}
		}
		return js.Str(style.Resolve(cwd, paths...))
	})
	convert("normalize", style.Normalize)
	exports.Method("isAbsolute", 1, func(c js.Call) js.Value { return js.Bool(style.IsAbsolute(rt.CheckString(c.Argument(0), "path"))) })
	exports.Method("join", 0, func(c js.Call) js.Value {
		paths := make([]string, 0, 8)
		for _, path := range c.Arguments {
			paths = append(paths, rt.CheckString(path, "path"))
		}
		return js.Str(style.Join(paths...))
	})
	exports.Method("relative", 2, func(c js.Call) js.Value {
		return js.Str(style.Relative(cwd, rt.CheckString(c.Argument(0), "from"), rt.CheckString(c.Argument(1), "to")))
	})
	exports.Method("toNamespacedPath", 1, func(c js.Call) js.Value {
		if !js.IsString(c.Argument(0)) {
			return c.Argument(0)
		}
		return js.Str(style.Namespaced(cwd, js.ToString(c.Argument(0))))
	})
	convert("dirname", style.Dirname)
	exports.Method("basename", 2, func(c js.Call) js.Value {
		var suffix string
		if c.Argument(1) != js.Undefined {
			suffix = rt.CheckString(c.Argument(1), "suffix")
		}
		return js.Str(style.Basename(rt.CheckString(c.Argument(0), "path"), suffix))
	})
	convert("extname", style.Extname)
	exports.Method("format", 1, func(c js.Call) js.Value {
		given := rt.CheckObject(c.Argument(0), "pathObject")
		part := func(name string) string {
			if v := js.Get(given, name); v.ToBoolean() {
				return js.ToString(v)
			}
			return ""
		}
		return js.Str(style.Format(pathstyle.Parts{Root: part("root"), Dir: part("dir"), Base: part("base"), Ext: part("ext"), Name: part("name")}))
	})
	exports.Method("parse", 1, func(c js.Call) js.Value {
		p := style.Parse(rt.CheckString(c.Argument(0), "path"))
		return rt.Record(partsShape, js.Str(p.Root), js.Str(p.Dir), js.Str(p.Base), js.Str(p.Ext), js.Str(p.Name))
	})
	exports.Method("matchesGlob", 2, func(c js.Call) js.Value {
		path := strings.ReplaceAll(rt.CheckString(c.Argument(0), "path"), style.Separator(), "/")
		return js.Bool(glob.Match(rt.CheckString(c.Argument(1), "pattern"), path))
	})
	exports.Value("sep", js.Str(style.Separator()))
	exports.Value("delimiter", js.Str(delimiter))
	exports.Alias("_makeLong", "toNamespacedPath")
	return exports
}
