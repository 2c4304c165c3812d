package http

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "http", Load: Exports},
		{Name: "_http_agent", Load: runtime.Part("http", "Agent", "globalAgent")},
		{Name: "_http_client", Load: runtime.Part("http", "ClientRequest")},
		{Name: "_http_common", Load: CommonExports},
		{Name: "_http_incoming", Load: runtime.Part("http", "IncomingMessage")},
		{Name: "_http_outgoing", Load: runtime.Part("http", "OutgoingMessage", "validateHeaderName", "validateHeaderValue")},
		{Name: "_http_server", Load: runtime.Part("http", "STATUS_CODES", "Server", "ServerResponse", "_connectionListener")},
	}
}
