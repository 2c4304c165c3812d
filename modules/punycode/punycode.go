// Package punycode is node:punycode. It is deprecated, but old URL packages still load it.
package punycode

import (
	"strings"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// Exports returns the exports of node:punycode.
func Exports(rt *runtime.Runtime) js.Value {
	if rt.Flags.Has("pending-deprecation") || !rt.CalledByPackage() {
		rt.Warn("The `punycode` module is deprecated. Please use a userland alternative instead.", "DeprecationWarning", "DEP0040")
	}
	exports, ucs2 := rt.NewExports(), rt.On(rt.NewObject())
	ucs2.Method("decode", 1, func(c js.Call) js.Value {
		points := rt.NewArray()
		for character := range rt.Iterate(js.ToJSString(c.Argument(0))) {
			js.Push(points, rt.Call(rt.Intrinsic("String.prototype.codePointAt"), character))
		}
		return points
	})
	ucs2.Method("encode", 1, func(c js.Call) js.Value {
		return rt.Call(rt.Intrinsic("String.fromCodePoint"), js.Undefined, js.Elements(c.Argument(0).ToObject(rt.VM))...)
	})
	exports.Value("version", js.Str("2.1.0"))
	exports.Value("ucs2", ucs2.Object)

	define := func(name string, convert func(string) (string, error)) {
		exports.Method(name, 1, func(c js.Call) js.Value {
			text, err := convert(js.ToString(c.Argument(0)))
			if err != nil {
				panic(rt.NewError("RangeError", err.Error()))
			}
			return js.Str(text)
		})
	}
	define("decode", decodeText)
	define("encode", func(text string) (string, error) { return encode([]rune(text)) })
	define("toASCII", eachLabel(func(label string) (string, error) {
		if js.IsASCII(label) {
			return label, nil
		}
		encoded, err := encode([]rune(label))
		return "xn--" + encoded, err
	}))
	define("toUnicode", eachLabel(func(label string) (string, error) {
		if encoded, ok := strings.CutPrefix(label, "xn--"); ok {
			return decodeText(strings.ToLower(encoded))
		}
		return label, nil
	}))
	return exports.Object
}

func decodeText(text string) (string, error) {
	points, err := decode(text)
	return string(points), err
}

// eachLabel converts the labels of a domain name, or of the domain of an email address.
func eachLabel(convert func(string) (string, error)) func(string) (string, error) {
	return func(address string) (_ string, err error) {
		start := strings.IndexByte(address, '@') + 1
		labels := strings.Split(strings.NewReplacer("\u3002", ".", "\uff0e", ".", "\uff61", ".").Replace(address[start:]), ".")
		for i := 0; i < len(labels) && err == nil; i++ {
			labels[i], err = convert(labels[i])
		}
		return address[:start] + strings.Join(labels, "."), err
	}
}
