package buffer

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "buffer", Load: Exports, Globals: []string{"Blob", "Buffer", "File", "atob", "btoa"}},
	}
}
