package events

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "events", Load: Exports},
		{Name: "internal/event_target", Load: WebExports, Globals: []string{"AbortController", "AbortSignal", "CustomEvent", "DOMException", "Event", "EventTarget"}},
	}
}
