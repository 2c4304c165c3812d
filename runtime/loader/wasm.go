package loader

import (
	"fmt"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

// importWasm wraps a WebAssembly module in an ES module that instantiates it.
func (l *Loader) importWasm(url string, data []byte) *js.Module {
	api := l.host.Builtin("internal/wasm")
	if api == nil {
		panic(l.Unsupported("WebAssembly"))
	}
	l.host.Warn("Importing WebAssembly module instances is an experimental feature and might change at any time", "ExperimentalWarning", "")
	class := js.AsObject(js.Get(api, "Module"))
	compiled := l.Construct(class, l.NewArrayBuffer(data))
	quoted := func(entry js.Value, key, role string, reserved ...string) js.Value {
		name := js.Get(js.AsObject(entry), key)
		for _, prefix := range reserved {
			if strings.HasPrefix(name.String(), prefix) {
				panic(l.Construct(js.Get(api, "LinkError"), js.Str(fmt.Sprintf(`Invalid Wasm %s "%s" in %s`, role, name, url))))
			}
		}
		return l.Call(l.Intrinsic("JSON.stringify"), js.Undefined, name)
	}
	var text strings.Builder
	text.WriteString("const imports = { __proto__: null };")
	for i, entry := range js.Elements(js.AsObject(l.Invoke(class, "imports", compiled))) {
		fmt.Fprintf(&text, "import { %[2]s as i%[1]d } from %[3]s; (imports[%[3]s] ??= { __proto__: null })[%[2]s] = i%[1]d;",
			i, quoted(entry, "name", "import name", "wasm:", "wasm-js:"), quoted(entry, "module", "import", "wasm-js:"))
	}
	text.WriteString("const { exports } = new import.meta.Instance(import.meta.compiled, imports);")
	for i, entry := range js.Elements(js.AsObject(l.Invoke(class, "exports", compiled))) {
		read := ""
		if js.Get(js.AsObject(entry), "kind").String() == "global" {
			read = ".value"
		}
		fmt.Fprintf(&text, "const e%[1]d = exports[%[2]s]%[3]s; export { e%[1]d as %[2]s };", i, quoted(entry, "name", "export name", "wasm:", "wasm-js:"), read)
	}
	m := l.CompileModule(js.Source{Name: url, Text: text.String()})
	m.InitMeta = func(meta *js.Object) {
		js.Put(meta, "Instance", js.Get(api, "Instance"))
		js.Put(meta, "compiled", compiled)
	}
	return m
}
