// Package termtext measures text as a terminal shows it.
package termtext

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Width returns the number of columns that s fills. Escape sequences fill none.
func Width(s string) int {
	s = Strip(s)
	columns := 0
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			for _, c := range norm.NFC.String(s[i:]) {
				columns += RuneWidth(c)
			}
			break
		}
		if ' ' <= s[i] && s[i] <= '~' {
			columns++
		}
	}
	return columns
}

// RuneWidth returns the number of columns that c fills: 0, 1 or 2.
func RuneWidth(c rune) int {
	const softHyphen, firstFlagLetter, lastFlagLetter = 0xad, 0x1f1e6, 0x1f1ff
	switch {
	case ' ' <= c && c <= '~', c == softHyphen:
		return 1
	case unicode.In(c, unicode.Cc, unicode.Cf, unicode.Me, unicode.Mn):
		return 0
	}
	if kind := width.LookupRune(c).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth ||
		firstFlagLetter <= c && c <= lastFlagLetter {
		return 2
	}
	return 1
}

// Length returns the length of s as JavaScript counts it, in UTF-16 code units.
func Length(s string) int {
	n := len(s)
	for i := range len(s) {
		switch c := s[i]; {
		case c < utf8.RuneSelf:
		case c < 0xc0:
			n--
		case c >= 0xf0:
			n++
		}
	}
	return n
}

// Cut splits s after n UTF-16 code units, or just before if that would split a character.
func Cut(s string, n int) (head, tail string) {
	for i, c := range s {
		if n--; c > 0xffff {
			n--
		}
		if n < 0 {
			return s[:i], s[i:]
		}
	}
	return s, ""
}
