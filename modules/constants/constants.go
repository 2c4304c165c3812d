// Package constants is node:constants, which gathers the constants of other modules. It is deprecated,
// but packages as common as graceful-fs load it.
package constants

import (
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// Exports returns the exports of node:constants.
func Exports(rt *runtime.Runtime) js.Value {
	of := func(module string) js.Value { return js.Get(rt.Builtin(module), "constants") }
	system := js.AsObject(of("os"))
	return rt.Freeze(js.AsObject(rt.Call(rt.Intrinsic("Object.assign"), js.Undefined, rt.NewObject(),
		js.Get(system, "dlopen"), js.Get(system, "errno"), js.Get(system, "priority"), js.Get(system, "signals"), of("fs"), of("crypto"))))
}
