package util

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "sys", Load: SysExports},
		{Name: "util", Load: Exports},
		{Name: "util/types", Load: TypesExports},
	}
}
