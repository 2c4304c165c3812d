package stream

import "github.com/gonode/gonode/runtime"

// Builtins returns what the package adds to a runtime.
func Builtins() []runtime.Builtin {
	return []runtime.Builtin{
		{Name: "stream", Load: Exports},
		{Name: "stream/consumers", Load: ConsumerExports},
		{Name: "stream/promises", Load: PromiseExports},
		{Name: "_stream_duplex", Load: Class("Duplex")},
		{Name: "_stream_passthrough", Load: Class("PassThrough")},
		{Name: "_stream_readable", Load: Class("Readable")},
		{Name: "_stream_transform", Load: Class("Transform")},
		{Name: "_stream_writable", Load: Class("Writable")},
	}
}
