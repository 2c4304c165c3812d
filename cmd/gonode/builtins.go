package main

import (
	"slices"
	"sync"

	"github.com/gonode/gonode/cmd/gonode/postpone"
	"github.com/gonode/gonode/modules"
	"github.com/gonode/gonode/modules/core"
	"github.com/gonode/gonode/modules/fs"
	"github.com/gonode/gonode/modules/os"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/late"
)

func initLate() {
	late.Text = sync.OnceFunc(postpone.InitText)
	late.Modules = sync.OnceFunc(func() {
		late.Text()
		postpone.InitModules()
	})
	late.Compilers = sync.OnceFunc(func() {
		late.Modules()
		postpone.InitCompilers()
	})
}

// builtins returns every module. One that was not initialised at start sees to that when it is loaded.
func builtins() []runtime.Builtin {
	all, ready := modules.All(), slices.Concat(core.Builtins(), fs.Builtins(), os.Builtins())
	for i, b := range all {
		if !slices.ContainsFunc(ready, func(other runtime.Builtin) bool { return other.Name == b.Name }) {
			all[i].Load = func(rt *runtime.Runtime) js.Value {
				late.Modules()
				return b.Load(rt)
			}
		}
	}
	return all
}
