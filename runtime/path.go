package runtime

import (
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

// UnwrapURL returns the path that a file URL names, and any other value as it is.
func (rt *Runtime) UnwrapURL(v js.Value) js.Value {
	if o := js.AsObject(v); o != nil && js.Get(o, "href").ToBoolean() && js.Get(o, "protocol").ToBoolean() && js.Get(o, "auth") == js.Undefined {
		return rt.Invoke(rt.Require("url"), "fileURLToPath", v)
	}
	return v
}

// CheckPath requires a file's path: a string, a Uint8Array or a URL, with no zero byte.
func (rt *Runtime) CheckPath(v js.Value, name string) (path string) {
	switch v = rt.UnwrapURL(v); {
	case js.IsString(v):
		path = js.ToString(v)
	case js.IsUint8Array(v):
		data, _ := js.Bytes(v)
		path = string(data)
	default:
		panic(rt.InvalidArgType(name, v, "string", "Buffer", "URL"))
	}
	if strings.IndexByte(path, 0) >= 0 {
		panic(rt.InvalidArgValue(name, v, "must be a string, Uint8Array, or URL without null bytes"))
	}
	return path
}
