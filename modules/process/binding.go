package process

import js "github.com/gonode/gonode/runtime/engine"

// binding is process.binding, the deprecated way into Node's native layer. It has the few parts that
// widely used packages still ask for.
func (m *Module) binding(c js.Call) js.Value {
	rt := m.rt
	switch name := js.ToString(c.Argument(0)); name {
	case "buffer":
		return rt.Require("buffer")
	case "util":
		return rt.Require("util/types")
	case "spawn_sync":
		return rt.Require("internal/spawn_sync")
	case "constants":
		groups := rt.NewObject()
		for _, module := range []string{"os", "fs", "crypto", "zlib"} {
			rt.Lazy(groups, module, js.Plain, func() js.Value { return js.Get(rt.Require(module), "constants") })
		}
		return groups
	case "natives": // the source of each built-in module, which is read for its names
		sources := rt.NewObject()
		for _, module := range rt.BuiltinNames() {
			js.Put(sources, module, js.Str(""))
		}
		return sources
	default:
		panic(rt.Unsupported("process.binding('" + name + "')"))
	}
}
