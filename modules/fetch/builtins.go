package fetch

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "internal/fetch", Load: Exports, Globals: []string{"fetch", "FormData", "Headers", "Request", "Response"}},
	}
}
