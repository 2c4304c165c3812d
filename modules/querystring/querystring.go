// Package querystring is node:querystring.
package querystring

import (
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A module is one runtime's node:querystring. Scripts may replace its escape and unescape.
type module struct {
	rt                        *runtime.Runtime
	exports, escape, unescape *js.Object
}

// Exports returns the exports of node:querystring.
func Exports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	m := &module{rt: rt, exports: exports.Object}
	exports.Method("unescapeBuffer", 2, func(c js.Call) js.Value {
		return rt.NewBuffer(unescapeBytes(js.ToJSString(c.Argument(0)), c.Argument(1).ToBoolean()))
	})
	m.unescape = exports.Method("unescape", 2, func(c js.Call) js.Value { return unescape(js.ToString(c.Argument(0)), c.Argument(1).ToBoolean()) })
	m.escape = exports.Method("escape", 1, func(c js.Call) js.Value { return js.Str(m.encode(js.ToJSString(c.Argument(0)))) })
	exports.Value("encode", exports.Method("stringify", 4, m.stringify))
	exports.Value("decode", exports.Method("parse", 4, m.parse))
	return exports.Object
}

func unescapeBytes(s js.String, plusIsSpace bool) []byte {
	text := string(bind.Latin1.Bytes(s))
	if plusIsSpace {
		text = strings.ReplaceAll(text, "+", " ")
	}
	decoded, _ := weburl.Decode(text)
	return []byte(decoded)
}

func unescape(text string, plusIsSpace bool) js.Value {
	if decoded, ok := weburl.DecodeComponent(text); ok {
		return js.Str(decoded)
	}
	return bind.UTF8.Text(unescapeBytes(js.Str(text), plusIsSpace))
}

// encode takes any surrogate for the first of a pair, as Node does.
func (m *module) encode(s js.String) string {
	text, units := js.Contents(s)
	if units != nil {
		units = slices.Clone(units)
		for i := 0; i < len(units); i++ {
			if !utf16.IsSurrogate(rune(units[i])) {
				continue
			}
			if i++; i == len(units) {
				panic(m.rt.CodedError("URIError", "ERR_INVALID_URI", "URI malformed"))
			}
			units[i-1], units[i] = 0xd800|units[i-1]&0x3ff, 0xdc00|units[i]&0x3ff
		}
		text = string(js.AppendUTF8(nil, units))
	}
	return weburl.ComponentSet.Encode(text)
}

func separator(v js.Value, fallback string) string {
	if !v.ToBoolean() {
		return fallback
	}
	return js.ToString(v)
}

// codec returns the function that an option gives, or else the module's present one.
func (m *module) codec(options js.Value, option, export string) js.Value {
	if given := js.Get(js.AsObject(options), option); js.IsFunction(given) {
		return given
	}
	return js.Get(m.exports, export)
}

func (m *module) stringify(c js.Call) js.Value {
	if !js.IsObject(c.Argument(0)) {
		return js.Str("")
	}
	between, equals, escape := separator(c.Argument(1), "&"), separator(c.Argument(2), "="), m.codec(c.Argument(3), "encodeURIComponent", "escape")
	convert := func(v js.Value) string {
		text := js.Str("")
		if js.IsString(v) || js.IsBigInt(v) || js.IsBoolean(v) || js.IsNumber(v) && math.Abs(v.ToFloat()) < math.Inf(1) {
			text = js.ToJSString(v)
		}
		if escape == js.Value(m.escape) {
			return m.encode(text)
		}
		return js.ToString(m.rt.Call(escape, js.Undefined, text))
	}
	var fields []string
	source := js.AsObject(c.Argument(0))
	for _, key := range js.Keys(source, false) {
		values := []js.Value{js.Get(source, js.KeyOf(key))}
		if js.IsArray(values[0]) {
			values = js.Elements(js.AsObject(values[0]))
		}
		name := convert(key)
		for _, value := range values {
			fields = append(fields, name+equals+convert(value))
		}
	}
	return js.Str(strings.Join(fields, between))
}

func (m *module) parse(c js.Call) js.Value {
	result := m.rt.Create(nil)
	if !js.IsString(c.Argument(0)) {
		return result
	}
	text, between, equals := js.ToString(c.Argument(0)), separator(c.Argument(1), "&"), separator(c.Argument(2), "=")
	left, decoder := 1000.0, m.codec(c.Argument(3), "decodeURIComponent", "unescape")
	if limit := js.Get(js.AsObject(c.Argument(3)), "maxKeys"); js.IsNumber(limit) {
		if left = limit.ToFloat(); !(left > 0) {
			left = math.Inf(1)
		}
	}
	for more := true; more && left != 0; left-- {
		field := text
		if more = between != ""; more {
			field, text, more = strings.Cut(text, between)
		}
		if field == "" {
			continue
		}
		name, encoded, _ := strings.Cut(field, equals)
		key, value := js.KeyOf(m.decode(name, decoder)), m.decode(encoded, decoder)
		switch before := js.Get(result, key); {
		case before == js.Undefined:
			js.Put(result, key, value)
		case js.IsArray(before):
			js.Push(js.AsObject(before), value)
		default:
			js.Put(result, key, m.rt.NewArray(before, value))
		}
	}
	return result
}

func (m *module) decode(text string, decoder js.Value) (decoded js.Value) {
	if text == "" || decoder == js.Value(m.unescape) {
		text = strings.ReplaceAll(text, "+", " ")
		if plain, _ := weburl.Decode(text); plain == text {
			return js.Str(text)
		}
		return unescape(text, false)
	}
	encoded := js.Str(strings.ReplaceAll(text, "+", "%20"))
	if m.rt.Try(func() { decoded = m.rt.Call(decoder, js.Undefined, encoded) }) != nil {
		return m.rt.Invoke(m.exports, "unescape", encoded, js.True)
	}
	return decoded
}
