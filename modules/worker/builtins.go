package worker

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "worker_threads", Load: Exports},
		{Name: "internal/hooks", Load: HookExports},
		{Name: "internal/messaging", Load: WebExports, Globals: []string{"BroadcastChannel", "MessageChannel", "MessageEvent", "MessagePort"}},
	}
}
