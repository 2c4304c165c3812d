package os

import (
	"cmp"
	goruntime "runtime"
	"strings"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// NavigatorExports returns an object that holds the globals navigator and Navigator.
func NavigatorExports(rt *runtime.Runtime) js.Value {
	class := rt.NewClass(bind.ClassSpec{Name: "Navigator", Style: bind.WebStyle})
	fact := func(name string, value js.Value) { class.Getter(name, func(js.Call) js.Value { return value }) }
	locale, _, _ := strings.Cut(cmp.Or(rt.Env.Get("LC_ALL"), rt.Env.Get("LC_MESSAGES"), rt.Env.Get("LANG")), ".")
	if locale == "" || locale == "C" || locale == "POSIX" {
		locale = "en-US"
	}
	language, platform := js.Str(strings.ReplaceAll(locale, "_", "-")), "MacIntel"
	if goruntime.GOOS == "linux" {
		platform = "Linux " + rt.Invoke(rt.Require("os"), "machine").String()
	}
	major, _, _ := strings.Cut(runtime.NodeVersion, ".")
	fact("hardwareConcurrency", js.Int(goruntime.NumCPU()))
	fact("language", language)
	fact("languages", rt.Freeze(rt.NewArray(language)))
	fact("userAgent", js.Str("Node.js/"+major))
	fact("platform", js.Str(platform))
	class.Getter("locks", func(js.Call) js.Value { return js.Get(rt.Builtin("worker_threads"), "locks") })
	return rt.Record(js.NewShape("navigator", "Navigator"), class.New(), class.Constructor)
}
