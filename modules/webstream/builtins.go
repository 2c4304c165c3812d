package webstream

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "stream/web", Load: Exports, Globals: Globals()},
		{Name: "internal/web_adapters", Load: AdapterExports},
	}
}
