package tls

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "tls", Load: Exports},
		{Name: "_tls_common", Load: runtime.Part("tls", "SecureContext", "createSecureContext")},
		{Name: "_tls_wrap", Load: runtime.Part("tls", "TLSSocket", "Server", "createServer", "connect")},
	}
}
