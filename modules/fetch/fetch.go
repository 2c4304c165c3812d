// Package fetch is the global fetch.
package fetch

import (
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// Exports returns an object that holds the globals.
func Exports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	exports.Method("fetch", 1, func(js.Call) js.Value { return rt.Rejected(rt.Unsupported("fetch")) })
	return exports.Object
}
