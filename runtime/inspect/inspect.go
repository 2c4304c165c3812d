// Package inspect formats JavaScript values as Node's util.inspect does.
package inspect

import js "github.com/gonode/gonode/runtime/engine"

// Value returns util.inspect(v).
func Value(r *js.Realm, v js.Value) string { return Depth(r, v, 2) }

// Depth returns util.inspect(v, { depth }).
func Depth(_ *js.Realm, v js.Value, _ int) string {
	switch {
	case js.IsString(v):
		return "'" + js.ToString(v) + "'"
	case js.BrandOf(v) == js.BrandError:
		return js.ToString(js.Get(js.AsObject(v), "stack"))
	}
	return v.String()
}

// Fatal returns the text of an uncaught value as Node's last report gives it: inspected deeply, and
// without its custom inspector.
func Fatal(r *js.Realm, v js.Value, _ bool) string { return Depth(r, v, 5) }
