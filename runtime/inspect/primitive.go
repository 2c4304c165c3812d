package inspect

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	js "github.com/gonode/gonode/runtime/engine"
)

func (p *printer) primitive(v js.Value) string {
	switch text, isString := v.(js.String); {
	case isString:
		return p.text(text)
	case js.IsNumber(v):
		return p.style(p.numeral(v), "number")
	case js.IsBigInt(v):
		return p.style(p.numeral(v), "bigint")
	case v == js.Null:
		return p.style("null", "null")
	}
	return p.style(plainText(v), js.TypeOf(v))
}

func (p *printer) numeral(v js.Value) string {
	var room [32]byte
	return p.keep(p.appendNumeral(room[:0], v))
}

// appendNumeral writes a number or a bigint.
func (o *Options) appendNumeral(out []byte, v js.Value) []byte {
	start := len(out)
	if !js.IsNumber(v) {
		out = append(out, v.String()...)
	} else if f := v.ToFloat(); f == 0 && math.Signbit(f) {
		out = append(out, "-0"...)
	} else {
		out = js.AppendNumber(out, v)
	}
	if o.NumericSeparator && !bytes.ContainsAny(out[start:], "eIN") {
		out = append(out[:start], separateDigits(string(out[start:]))...)
	}
	if !js.IsNumber(v) {
		out = append(out, 'n')
	}
	return out
}

// separateDigits puts an underscore after every third digit, counting outwards from the point.
func separateDigits(text string) string {
	whole, _, _ := strings.Cut(text, ".")
	var out []byte
	for i := range len(text) {
		fromPoint := len(whole) - i
		if fromPoint < 0 {
			fromPoint++
		}
		if i > 0 && text[i-1] != '-' && fromPoint != 0 && fromPoint%3 == 0 {
			out = append(out, '_')
		}
		out = append(out, text[i])
	}
	return string(out)
}

// text quotes a string. A long one is split after its line breaks, and a very long one is cut.
func (p *printer) text(s js.String) string {
	const shortestSplit = 17
	var note string
	if extra := s.Length() - p.MaxStringLength; extra > 0 {
		s, note = s.Substring(0, p.MaxStringLength), "... "+count(extra, "more character")
	}
	length := s.Length()
	if p.Compact == CompactAlways || length < shortestSplit || length <= p.BreakLength-p.indent-4 {
		return p.style(p.quote(s), "string") + note
	}
	var lines []string
	for start, i := 0, 0; i < length; i++ {
		if s.CharAt(i) == '\n' || i == length-1 {
			lines, start = append(lines, p.style(p.quote(s.Substring(start, i+1)), "string")), i+1
		}
	}
	return strings.Join(lines, " +\n"+spaces(p.indent+2)) + note
}

// quote writes a string literal, in the first kind of quotes that need no escaping.
func (p *printer) quote(s js.String) string {
	var room [64]byte
	out := appendEscaped(append(room[:0], '\''), s, '\'')
	switch text := out[1:]; {
	case bytes.IndexByte(text, '\'') < 0:
	case bytes.IndexByte(text, '"') < 0:
		out = appendEscaped(append(out[:0], '"'), s, '"')
	case bytes.IndexByte(text, '`') < 0 && !bytes.Contains(text, []byte("${")):
		out = appendEscaped(append(out[:0], '`'), s, '`')
	}
	return p.keep(append(out, out[0]))
}

func appendEscaped(out []byte, s js.String, quote byte) []byte {
	ascii, units := js.Contents(s)
	for i, length := 0, len(ascii)+len(units); i < length; i++ {
		var c rune
		if units == nil {
			c = rune(ascii[i])
		} else {
			c = rune(units[i])
		}
		switch {
		case c == '\\' || c == rune(quote):
			out = append(out, '\\', byte(c))
		case ' ' <= c && c <= '~':
			out = append(out, byte(c))
		case '\b' <= c && c <= '\r' && c != '\v':
			out = append(out, '\\', "btn_fr"[c-'\b'])
		case c < 0xa0:
			out = append(out, fmt.Sprintf(`\x%02X`, c)...)
		case !utf16.IsSurrogate(c):
			out = utf8.AppendRune(out, c)
		case i+1 < length && utf16.DecodeRune(c, rune(units[i+1])) != utf8.RuneError:
			i++
			out = utf8.AppendRune(out, utf16.DecodeRune(c, rune(units[i])))
		default:
			out = append(out, fmt.Sprintf(`\u%x`, c)...)
		}
	}
	return out
}
