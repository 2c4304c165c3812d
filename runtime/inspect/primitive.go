package inspect

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	js "github.com/gonode/gonode/runtime/engine"
)

func (p *printer) primitive(v js.Value) {
	switch start := len(p.out); {
	case js.IsNumber(v):
		p.out = p.appendNumeral(p.out, v)
		p.paint(start, "number")
	case js.IsString(v):
		p.text(v.(js.String))
	case js.IsBigInt(v):
		p.out = p.appendNumeral(p.out, v)
		p.paint(start, "bigint")
	case v == js.Null:
		p.writeStyled("null", "null")
	default:
		p.writeStyled(plainText(v), js.TypeOf(v))
	}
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
func (p *printer) text(s js.String) {
	const shortestSplit = 17
	length := s.Length()
	if length > p.MaxStringLength {
		p.text(s.Substring(0, p.MaxStringLength))
		p.write("... " + count(length-p.MaxStringLength, "more character"))
		return
	}
	if p.Compact == CompactAlways || length < shortestSplit || length <= p.BreakLength-p.indent-4 {
		p.quote(s)
		return
	}
	for start := 0; start < length; {
		end := lineEnd(s, start)
		if start > 0 {
			p.write(" +")
			p.write(p.newLine())
		}
		p.quote(s.Substring(start, end))
		start = end
	}
}

// lineEnd returns the index that follows the next line break, or the length of s.
func lineEnd(s js.String, start int) int {
	ascii, units := js.Contents(s)
	var at int
	if units == nil {
		at = strings.IndexByte(ascii[start:], '\n')
	} else {
		at = slices.Index(units[start:], '\n')
	}
	if at < 0 {
		return s.Length()
	}
	return start + at + 1
}

// quote writes a string literal, in the first kind of quotes that need no escaping.
func (p *printer) quote(s js.String) {
	start := len(p.out)
	out := appendEscaped(append(p.out, '\''), s, '\'')
	switch text := out[start+1:]; {
	case len(text) == s.Length() || bytes.IndexByte(text, '\'') < 0: // an escape would have made it longer
	case bytes.IndexByte(text, '"') < 0:
		out = appendEscaped(append(out[:start], '"'), s, '"')
	case bytes.IndexByte(text, '`') < 0 && !bytes.Contains(text, []byte("${")):
		out = appendEscaped(append(out[:start], '`'), s, '`')
	}
	p.out = append(out, out[start])
	p.paint(start, "string")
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
