package inspect

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	js "github.com/gonode/gonode/runtime/engine"
)

// Text is UTF-8 that can hold any JavaScript string: a lone surrogate takes the three bytes that its
// number would, as in WTF-8. All the strings within this package are of that kind.
type Text []byte

// JS returns a copy of the text as a script's string.
func (t Text) JS() js.String {
	if js.IsASCII(view(t)) {
		return js.CopyASCII(t)
	}
	return jsString(view(t)) // which has to convert it
}

// UTF8 returns the text with U+FFFD for each surrogate that is still alone. It may be t itself.
func (t Text) UTF8() []byte {
	if indexSurrogate(view(t)) < 0 {
		return t
	}
	return []byte(js.ToString(t.JS()))
}

// view shares text with the string, which is good only until the next write.
func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// indexSurrogate returns where the first lone surrogate is, or -1.
func indexSurrogate(text string) int {
	for i := 0; ; i++ {
		skip := strings.IndexByte(text[i:], 0xed)
		if i += skip; skip < 0 || i+2 >= len(text) {
			return -1
		} else if text[i+1] >= 0xa0 {
			return i
		}
	}
}

func jsString(text string) js.String {
	var units []uint16
	for at := indexSurrogate(text); at >= 0; at = indexSurrogate(text) {
		units = append(units, js.CodeUnits(js.Str(text[:at]))...)
		units, text = append(units, 0xd000|uint16(text[at+1]&0x3f)<<6|uint16(text[at+2]&0x3f)), text[at+3:]
	}
	if units == nil {
		return js.Str(text)
	}
	return js.UTF16(append(units, js.CodeUnits(js.Str(text))...))
}

// textOf converts as a template literal does.
func textOf(v js.Value) string {
	ascii, units := js.Contents(js.ToJSString(v))
	if units == nil {
		return ascii
	}
	return view(appendUnits(nil, units))
}

func appendUnits(out []byte, units []uint16) []byte {
	out, done := slices.Grow(out, len(units)+len(units)/2), 0
	for i := 0; i < len(units); i++ {
		switch unit := units[i]; {
		case !utf16.IsSurrogate(rune(unit)):
		case i+1 < len(units) && utf16.DecodeRune(rune(unit), rune(units[i+1])) != utf8.RuneError:
			i++
		default:
			out, done = append(js.AppendUTF8(out, units[done:i]), 0xed, 0x80|byte(unit>>6)&0x3f, 0x80|byte(unit)&0x3f), i+1
		}
	}
	return js.AppendUTF8(out, units[done:])
}

// plainText returns String(v).
func plainText(v js.Value) string {
	if symbol, ok := v.(*js.Symbol); ok {
		return "Symbol(" + textOf(js.Description(symbol)) + ")"
	}
	return textOf(v)
}
