// Package stringdecoder is node:string_decoder, the face that scripts see of bind.Decoder.
package stringdecoder

import (
	"math/bits"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// Exports returns the exports of node:string_decoder.
func Exports(rt *runtime.Runtime) js.Value {
	class := rt.NewClass(bind.ClassSpec{Name: "StringDecoder", Length: 1, Style: bind.FunctionStyle, Mixin: true, Init: func(this *js.Object, c js.Call) {
		decoder := &bind.Decoder{Encoding: rt.CheckEncoding(c.Argument(0))}
		js.Set(js.Attach(this, decoder), "encoding", js.Str(decoder.Encoding.String()))
	}})
	write := func(d *bind.Decoder, chunk js.Value) js.String {
		if js.IsString(chunk) {
			return chunk.(js.String)
		}
		data := rt.CheckBytes(chunk, "buf")
		if len(data) > js.MaxStringLength/2 {
			rt.Text(d.Encoding, data) // throws if the text is too long
		}
		return d.Write(data)
	}
	methods := bind.MethodsOf[*bind.Decoder](class.Props, "StringDecoder")
	methods.Method("write", 1, func(d *bind.Decoder, c js.Call) js.Value { return write(d, c.Argument(0)) })
	methods.Method("end", 1, func(d *bind.Decoder, c js.Call) js.Value {
		return js.Concat(write(d, js.Or(c.Argument(0), js.Str(""))), d.End())
	})

	// These are undocumented, but the packages that stand in for this module have them.
	methods.Method("text", 2, func(d *bind.Decoder, c js.Call) js.Value {
		d.End()
		return write(d, rt.Invoke(c.Argument(0).ToObject(rt.VM), "slice", c.Argument(1)))
	})
	methods.Getter("lastChar", func(d *bind.Decoder) js.Value {
		return rt.NewBuffer(append(d.Held()[:len(d.Held()):len(d.Held())], 0, 0, 0, 0)[:4])
	})
	methods.Getter("lastNeed", func(d *bind.Decoder) js.Value { return js.Int(heldSize(d) - len(d.Held())) })
	methods.Getter("lastTotal", func(d *bind.Decoder) js.Value { return js.Int(heldSize(d)) })

	exports := rt.NewExports()
	exports.Value("StringDecoder", class.Constructor)
	return exports.Object
}

// heldSize returns how many bytes the unfinished character has when it is whole.
func heldSize(d *bind.Decoder) int {
	switch held := d.Held(); {
	case len(held) == 0:
		return 0
	case d.Encoding == bind.UTF8:
		return bits.LeadingZeros8(^held[0])
	case d.Encoding == bind.UTF16LE:
		return len(held)&^1 + 2
	}
	return 3
}
