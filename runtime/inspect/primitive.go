package inspect

import (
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

// numeral writes a number or a bigint.
func (o *Options) numeral(v js.Value) string {
	text := v.String()
	if o.NumericSeparator && !strings.ContainsAny(text, "eIN") {
		text = separateDigits(text)
	}
	switch {
	case !js.IsNumber(v):
		return text + "n"
	case text == "0" && math.Signbit(v.ToFloat()):
		return "-0"
	}
	return text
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
		return p.style(Quote(s), "string") + note
	}
	var lines []string
	for start, i := 0, 0; i < length; i++ {
		if s.CharAt(i) == '\n' || i == length-1 {
			lines, start = append(lines, p.style(Quote(s.Substring(start, i+1)), "string")), i+1
		}
	}
	return strings.Join(lines, " +\n"+spaces(p.indent+2)) + note
}

// Quote writes a string literal, in the first kind of quotes that need no escaping.
func Quote(s js.String) string {
	text, quote := js.ToString(s), byte('\'')
	switch {
	case !strings.Contains(text, "'"):
	case !strings.Contains(text, `"`):
		quote = '"'
	case !strings.Contains(text, "`") && !strings.Contains(text, "${"):
		quote = '`'
	}
	var room [64]byte
	return string(append(appendEscaped(append(room[:0], quote), s, quote), quote))
}

func appendEscaped(out []byte, s js.String, quote byte) []byte {
	for i, length := 0, s.Length(); i < length; i++ {
		c := rune(s.CharAt(i))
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
		case i+1 < length && utf16.DecodeRune(c, rune(s.CharAt(i+1))) != utf8.RuneError:
			i++
			out = utf8.AppendRune(out, utf16.DecodeRune(c, rune(s.CharAt(i))))
		default:
			out = append(out, fmt.Sprintf(`\u%x`, c)...)
		}
	}
	return out
}
