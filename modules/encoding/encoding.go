// Package encoding is the Encoding Standard's TextEncoder and TextDecoder.
package encoding

import (
	"github.com/gonode/gonode/modules/encoding/charset"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// Exports returns an object that holds the classes, which are globals and exports of node:util.
func Exports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	exports.Lazy("TextDecoder", func() js.Value { return defineDecoder(rt) })
	exports.Lazy("TextEncoder", func() js.Value { return defineEncoder(rt) })
	return exports.Object
}

// An encoder is the state of a TextEncoder, which has only to be recognised.
type encoder bool

var progressShape = js.NewShape("read", "written")

func defineEncoder(rt *runtime.Runtime) *js.Object {
	class := rt.NewClass(bind.ClassSpec{Name: "TextEncoder", Style: bind.WebStyle, Init: func(this *js.Object, _ js.Call) { js.Attach(this, encoder(true)) }})
	methods := bind.MethodsOf[encoder](class.Props, "TextEncoder")
	methods.Getter("encoding", func(encoder) js.Value { return js.Str("utf-8") })
	methods.Method("encode", 0, func(_ encoder, c js.Call) js.Value {
		return rt.NewUint8Array(bind.UTF8.Bytes(js.ToJSString(js.Or(c.Argument(0), js.Str("")))))
	})
	methods.Method("encodeInto", 2, func(_ encoder, c js.Call) js.Value {
		if !js.IsString(c.Argument(0)) {
			panic(rt.InvalidArgType("src", c.Argument(0), "string"))
		}
		if !js.IsUint8Array(c.Argument(1)) {
			panic(rt.InvalidArgType("dest", c.Argument(1), "Uint8Array"))
		}
		text := c.Argument(0).(js.String)
		room, _ := js.Bytes(c.Argument(1))
		read, written := text.Length(), bind.UTF8.Write(room, text)
		if len(room)-written < 4 { // the next character may not have fitted
			read = bind.UTF8.Text(room[:written]).Length()
		}
		return rt.Record(progressShape, js.Int(read), js.Int(written))
	})
	inspectAsRecord(rt, class, func(this js.Value) { methods.Find(this) }, "encoding")
	return class.Constructor
}

func defineDecoder(rt *runtime.Runtime) *js.Object {
	options := func(v js.Value) *js.Object {
		if !js.IsNullish(v) && js.AsObject(v) == nil {
			panic(rt.InvalidArgType("options", v, "Object"))
		}
		return js.AsObject(v)
	}
	class := rt.NewClass(bind.ClassSpec{Name: "TextDecoder", Style: bind.WebStyle, Init: func(this *js.Object, c js.Call) {
		label, given := js.ToString(js.Or(c.Argument(0), js.Str("utf-8"))), options(c.Argument(1))
		d := charset.NewDecoder(label)
		if d == nil {
			panic(rt.RangeError("ERR_ENCODING_NOT_SUPPORTED", `The "%s" encoding is not supported`, label))
		}
		d.Fatal, d.KeepBOM = js.Get(given, "fatal").ToBoolean(), js.Get(given, "ignoreBOM").ToBoolean()
		js.Attach(this, d)
	}})
	methods := bind.MethodsOf[*charset.Decoder](class.Props, "TextDecoder")
	methods.Method("decode", 0, func(d *charset.Decoder, c js.Call) js.Value {
		more := js.Get(options(c.Argument(1)), "stream").ToBoolean()
		data, ok := js.Bytes(c.Argument(0))
		if !ok && c.Argument(0) != js.Undefined {
			panic(rt.InvalidArgType("input", c.Argument(0), "SharedArrayBuffer", "ArrayBuffer", "ArrayBufferView"))
		}
		text, ok := d.Decode(data, more)
		if !ok {
			panic(rt.TypeError("ERR_ENCODING_INVALID_ENCODED_DATA", "The encoded data was not valid for encoding %s", d.Name))
		}
		return rt.Text(bind.UTF8, text)
	})
	methods.Getter("encoding", func(d *charset.Decoder) js.Value { return js.Str(d.Name) })
	methods.Getter("fatal", func(d *charset.Decoder) js.Value { return js.Bool(d.Fatal) })
	methods.Getter("ignoreBOM", func(d *charset.Decoder) js.Value { return js.Bool(d.KeepBOM) })
	inspectAsRecord(rt, class, func(this js.Value) { methods.Find(this) }, "encoding", "fatal", "ignoreBOM")
	return class.Constructor
}

// inspectAsRecord shows an instance as a plain object of some properties, with no class's name.
func inspectAsRecord(rt *runtime.Runtime, class *bind.Class, check func(this js.Value), properties ...string) {
	class.SymbolMethod(inspect.Custom(rt.JS()), 2, func(c js.Call) js.Value {
		if check(c.This); js.IsNumber(c.Argument(0)) && c.Argument(0).ToFloat() < 0 {
			return c.This
		}
		shown := rt.NewObject()
		for _, name := range properties {
			js.Put(shown, name, js.Get(js.AsObject(c.This), name))
		}
		return shown
	})
}
