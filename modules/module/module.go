// Package module is node:module. The Module class, with the steps that tools patch, is the
// loader's: this package adds the rest of its statics.
package module

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/engine/syntax"
	"github.com/gonode/gonode/runtime/loader"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

type module struct {
	*runtime.Runtime
	loader *loader.Loader
}

// Exports returns the exports of node:module.
func Exports(rt *runtime.Runtime) js.Value {
	m := &module{rt, rt.Loader()}
	exports := rt.On(m.loader.Module())
	m.loader.DefineWrapper()
	exports.Method("isBuiltin", 1, func(c js.Call) js.Value {
		return js.Bool(js.IsString(c.Argument(0)) && m.loader.IsBuiltin(js.ToString(c.Argument(0))))
	})
	exports.With(js.Hidden).Method("_stat", 1, func(c js.Call) js.Value {
		info, err := os.Stat(rt.Dir.Path(js.ToString(c.Argument(0))))
		if err != nil {
			return js.Int(-int(syscall.ENOENT))
		}
		return js.Bool(info.IsDir()).ToNumber()
	})
	exports.Method("createRequire", 1, m.createRequire)
	exports.Method("_preloadModules", 1, func(c js.Call) js.Value {
		if js.IsArray(c.Argument(0)) {
			m.loader.Preload(rt.CheckStrings(c.Argument(0), "requests"), nil, func() {})
		}
		return js.Undefined
	})
	exports.Method("syncBuiltinESMExports", 0, func(js.Call) js.Value {
		m.loader.SyncBuiltinExports()
		return js.Undefined
	})
	exports.Value("Module", exports.Object)
	exports.Method("registerHooks", 1, m.registerHooks)
	names := slices.Sorted(slices.Values(rt.BuiltinNames()))
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, ":") - strings.Count(b, ":") })
	exports.Value("builtinModules", rt.Freeze(rt.NewStrings(names)))
	exports.Method("register", 1, func(c js.Call) js.Value { return rt.Invoke(rt.Require("internal/hooks"), "register", c.Arguments...) })
	exports.Method("findPackageJSON", 1, m.findPackageJSON)
	exports.Method("stripTypeScriptTypes", 1, m.stripTypes)
	m.defineCompileCache(exports)
	m.defineSourceMaps(exports)
	return exports.Object
}

// pathOf takes a path, a file URL or its text, and returns "" for anything else.
func pathOf(v js.Value) string {
	if href := js.Get(js.AsObject(v), "href"); js.IsString(href) {
		return resolve.FilePath(js.ToString(href))
	}
	if !js.IsString(v) {
		return ""
	}
	if text := js.ToString(v); filepath.IsAbs(text) {
		return text
	}
	return resolve.FilePath(js.ToString(v))
}

func (m *module) createRequire(c js.Call) js.Value {
	path := pathOf(c.Argument(0))
	if path == "" {
		panic(m.InvalidArgValue("filename", c.Argument(0), "must be a file URL object, file URL string, or absolute path string"))
	}
	if strings.HasSuffix(path, "/") {
		path += "noop.js"
	}
	return m.loader.CreateRequire(path)
}

func (m *module) registerHooks(c js.Call) js.Value {
	given, hooks := c.Argument(0).ToObject(m.VM), m.On(m.NewObject())
	take := func(key string) *js.Object {
		hook := js.Get(given, key)
		if hooks.Value(key, hook); hook == js.Undefined {
			return nil
		}
		return m.CheckFunction(hook, "hooks."+key)
	}
	remove := m.loader.AddHooks(take("resolve"), take("load"))
	hooks.With(js.Hidden).Method("deregister", 0, func(js.Call) js.Value {
		remove()
		return js.Undefined
	})
	return m.Freeze(hooks.Object)
}

func (m *module) findPackageJSON(c js.Call) js.Value {
	if len(c.Arguments) == 0 {
		panic(m.MissingArgs("specifier"))
	}
	if js.IsSymbol(c.Argument(0)) {
		panic(m.InvalidArgType("specifier", c.Argument(0), "string"))
	}
	specifier, base := js.ToString(c.Argument(0)), pathOf(c.Argument(1))
	if base == "" && c.Argument(1) != js.Undefined {
		panic(m.InvalidArgType("base", c.Argument(1), "string", "URL"))
	}
	resolver, path := m.loader.Resolver(), pathOf(c.Argument(0))
	if resolve.IsRelative(specifier) {
		path = filepath.Join(base[:strings.LastIndexByte(base, '/')+1], specifier)
	} else if path == "" {
		manifest, err := resolver.PackageFor(specifier, base)
		if err != nil {
			panic(m.CodedError(err.Class, err.Code, "%s", err.Message))
		}
		return js.Str(manifest)
	}
	if pkg, _ := resolver.Scope(path + "/package.json"); pkg != nil {
		return js.Str(pkg.Path())
	}
	return js.Undefined
}

func (m *module) stripTypes(c js.Call) js.Value {
	source, options := m.CheckString(c.Argument(0), "code"), m.CheckOptions(c.Argument(1), "options")
	mode := m.CheckOneOf(js.Or(js.Get(options, "mode"), js.Str("strip")), "options.mode", "strip", "transform")
	mapped, url := m.BoolOption(options, "sourceMap", false), m.CheckString(js.Or(js.Get(options, "sourceUrl"), js.Str("")), "options.sourceUrl")
	if mapped && mode == "strip" {
		panic(m.InvalidArgValue("options.sourceMap", js.True, "must be one of: false, undefined"))
	}
	code, sourceMap, err := syntax.StripTypes(source, url)
	if err != nil {
		panic(m.CodedError("SyntaxError", "ERR_INVALID_TYPESCRIPT_SYNTAX", "%s", err.Error()))
	}
	if mapped {
		code += "\n\n//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString(sourceMap)
	} else if url != "" {
		code += "\n\n//# sourceURL=" + url
	}
	return js.Str(code)
}

var (
	statusShape = js.NewShape("FAILED", "ENABLED", "ALREADY_ENABLED", "DISABLED")
	resultShape = js.NewShape("status", "message")
)

// defineCompileCache says, in the way that Node provides for, that there is none.
func (m *module) defineCompileCache(exports bind.Props) {
	constants := m.Create(nil)
	js.Put(constants, "compileCacheStatus", m.Freeze(m.Build(nil, statusShape, js.Int(0), js.Int(1), js.Int(2), js.Int(3))))
	exports.Value("constants", m.Freeze(constants))
	exports.Method("enableCompileCache", 1, func(js.Call) js.Value {
		return m.Record(resultShape, js.Int(3), js.Str("gonode has no compile cache"))
	})
	for _, method := range []string{"flushCompileCache", "getCompileCacheDir"} {
		exports.Method(method, 0, func(js.Call) js.Value { return js.Undefined })
	}
}
