package child

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "child_process", Load: Exports},
		{Name: "internal/spawn_sync", Load: BindingExports},
		{Name: "internal/fork", Load: ForkExports},
	}
}
