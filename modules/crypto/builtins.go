package crypto

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "crypto", Load: Exports},
		{Name: "internal/webcrypto", Load: WebExports, Globals: []string{"crypto", "Crypto", "CryptoKey", "SubtleCrypto"}},
	}
}
