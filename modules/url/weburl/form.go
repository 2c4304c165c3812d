package weburl

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// A Pair is one name and value of a query string.
type Pair struct{ Name, Value string }

// ParseForm reads application/x-www-form-urlencoded text.
func ParseForm(text string) []Pair {
	var pairs []Pair
	if text != "" {
		pairs = make([]Pair, 0, min(strings.Count(text, "&")+1, 64))
	}
	verbatim := !strings.ContainsFunc(text, func(c rune) bool { return c == '%' || c == '+' || c >= utf8.RuneSelf })
	for field := range strings.SplitSeq(text, "&") {
		if field == "" {
			continue
		}
		name, value, _ := strings.Cut(field, "=")
		if !verbatim {
			name, value = DecodeText(strings.ReplaceAll(name, "+", " ")), DecodeText(strings.ReplaceAll(value, "+", " "))
		}
		pairs = append(pairs, Pair{name, value})
	}
	return pairs
}

// DecodeText percent-decodes s, and replaces what is then not UTF-8.
func DecodeText(s string) string {
	s, _ = Decode(s)
	if !utf8.ValidString(s) {
		s, _ = unicode.UTF8.NewDecoder().String(s) // replaces, and never fails
	}
	return s
}

// FormatForm writes pairs as application/x-www-form-urlencoded text.
func FormatForm(pairs []Pair) string {
	var out []byte
	for i, pair := range pairs {
		if i > 0 {
			out = append(out, '&')
		}
		out = formSet.append(append(formSet.append(out, pair.Name), '='), pair.Value)
	}
	return strings.ReplaceAll(string(out), "%20", "+")
}
