package os

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "os", Load: Exports},
		{Name: "internal/navigator", Load: NavigatorExports, Globals: []string{"Navigator", "navigator"}},
	}
}
