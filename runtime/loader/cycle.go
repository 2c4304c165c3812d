package loader

// This file warns a CommonJS module that reads, through a cycle, what another has yet to export.

import (
	"fmt"

	js "github.com/gonode/gonode/runtime/engine"
)

// watchCycle gives the plain exports of an unfinished module a prototype that notices what is missing.
func (l *Loader) watchCycle(module *js.Object) {
	exports := js.AsObject(js.Get(module, "exports"))
	if exports == nil || js.BrandOf(exports) == js.BrandProxy || exports.Prototype() != l.ObjectPrototype || js.Get(exports, "__esModule").ToBoolean() {
		return
	}
	traps := l.On(l.Create(nil))
	traps.Method("get", 2, func(c js.Call) js.Value {
		key := js.KeyOf(c.Argument(1))
		if name := c.Argument(1); !js.Has(l.ObjectPrototype, key) && name.String() != "__esModule" {
			l.host.Warn(fmt.Sprintf("Accessing non-existent property '%s' of module exports inside circular dependency", js.Describe(name)), "Warning", "")
		}
		return js.Get(l.ObjectPrototype, key)
	})
	watcher := l.Construct(l.Intrinsic("Proxy"), l.NewObject(), traps.Object)
	if l.Try(func() { js.SetPrototype(exports, watcher) }) == nil { // it may be frozen
		js.Attach(module, &cycle{exports, watcher})
	}
}

// A cycle is attached to a module whose exports are being watched.
type cycle struct{ exports, watcher *js.Object }

func (l *Loader) endCycle(module *js.Object) {
	if c := js.State[*cycle](module); c != nil && c.exports.Prototype() == c.watcher {
		l.Try(func() { js.SetPrototype(c.exports, l.ObjectPrototype) })
	}
}
