package fs

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "fs", Load: Exports},
		{Name: "fs/promises", Load: PromiseExports},
	}
}
