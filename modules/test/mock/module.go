package mock

import (
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader"
)

// mockModule is mock.module, which resolves a specifier as its caller would import it.
func (t *Tracker) mockModule(c js.Call) js.Value {
	rt, specifier := t.rt, c.Argument(0)
	rt.WarnOnce("Module mocking is an experimental feature and might change at any time", "ExperimentalWarning", "")
	if !js.IsString(specifier) && !js.IsString(js.Get(js.AsObject(specifier), "href")) {
		panic(rt.InvalidArgType("specifier", specifier, "string", "URL"))
	}
	options := rt.CheckOptions(c.Argument(1), "options")
	substitute := &loader.Substitute{Cached: rt.BoolOption(options, "cache", false), Exports: t.exportsIn(options)}
	caller := ""
	if frames := rt.Frames(1); len(frames) > 0 {
		caller = frames[0].File
	}
	d := &double{restore: rt.Loader().Replace(js.ToString(specifier), caller, substitute)}
	if d.restore == nil {
		panic(rt.Error("ERR_INVALID_STATE", "Invalid state: Cannot mock '%s'. The module is already mocked.", specifier))
	}
	t.mocks = append(t.mocks, d)
	return js.Attach(t.module.New(), d)
}

func (t *Tracker) exportsIn(options *js.Object) *js.Object {
	rt, exports := t.rt, t.rt.Create(nil)
	for _, key := range []string{"exports", "namedExports", "defaultExport"} {
		switch {
		case !js.Has(options, key):
		case key != "exports" && js.Has(options, "exports"):
			panic(rt.InvalidArgValue("options.exports", js.Get(options, "exports"), "cannot be used with 'options."+key+"'"))
		case key == "defaultExport":
			js.Put(exports, "default", js.Get(options, key))
		default:
			given := rt.CheckObject(js.Get(options, key), "options."+key)
			for _, name := range js.Keys(given, false) {
				p, _ := js.Own(given, js.KeyOf(name))
				js.DefineProperty(exports, js.KeyOf(name), p)
			}
		}
	}
	return exports
}
