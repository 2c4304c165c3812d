package async

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "async_hooks", Load: Exports},
		{Name: "internal/async_emitter", Load: EmitterExports},
	}
}
