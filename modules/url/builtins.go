package url

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "url", Load: Exports, Globals: []string{"URL", "URLPattern", "URLSearchParams"}},
	}
}
