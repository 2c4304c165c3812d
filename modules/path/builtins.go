package path

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "path", Load: Exports},
		{Name: "path/posix", Load: Exports},
		{Name: "path/win32", Load: Win32Exports},
	}
}
