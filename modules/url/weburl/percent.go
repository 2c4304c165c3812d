package weburl

import (
	"strings"
	"unicode/utf8"
)

// A Set names the ASCII bytes that percent-encoding escapes. Controls and bytes past ASCII are in every set.
type Set [2]uint64

const (
	low = 1<<' ' | 1<<'"' | 1<<'<' | 1<<'>'

	pathLow  = low | 1<<'#' | 1<<'?'
	pathHigh = 1<<('^'-64) | 1<<('`'-64) | 1<<('{'-64) | 1<<('}'-64)

	userLow  = pathLow | 1<<'/' | 1<<':' | 1<<';' | 1<<'='
	userHigh = pathHigh | 1<<('@'-64) | 1<<('['-64) | 1<<('\\'-64) | 1<<(']'-64) | 1<<('|'-64)

	componentLow = userLow | 1<<'$' | 1<<'%' | 1<<'&' | 1<<'+' | 1<<','
)

// The sets of the URL Standard. They are never changed.
var (
	controlSet      = Set{}
	fragmentSet     = Set{low, 1 << ('`' - 64)}
	querySet        = Set{low | 1<<'#'}
	specialQuerySet = Set{low | 1<<'#' | 1<<'\''}
	pathSet         = Set{pathLow, pathHigh}
	userinfoSet     = Set{userLow, userHigh}
	formSet         = Set{componentLow | 1<<'!' | 1<<'\'' | 1<<'(' | 1<<')', userHigh | 1<<('~'-64)}

	// ComponentSet is what encodeURIComponent escapes.
	ComponentSet = Set{componentLow, userHigh}
)

// With returns the set with the ASCII characters of chars added.
func (set Set) With(chars string) Set {
	for i := range len(chars) {
		set[chars[i]>>6&1] |= 1 << (chars[i] & 63)
	}
	return set
}

func (set Set) has(c byte) bool { return c < ' ' || c > '~' || set[c>>6&1]&(1<<(c&63)) != 0 }

// Encode percent-encodes the bytes of s that are in the set.
func (set Set) Encode(s string) string {
	for i := range len(s) {
		if set.has(s[i]) {
			return string(set.append(append(make([]byte, 0, 128), s[:i]...), s[i:]))
		}
	}
	return s
}

func (set Set) append(out []byte, s string) []byte {
	const digits = "0123456789ABCDEF"
	for i := range len(s) {
		if c := s[i]; set.has(c) {
			out = append(out, '%', digits[c>>4], digits[c&15])
		} else {
			out = append(out, c)
		}
	}
	return out
}

// hexValue returns the value of a hexadecimal digit, or 16 for any other byte.
func hexValue(c byte) byte {
	switch {
	case isDigit(c):
		return c - '0'
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return c | 0x20 - 'a' + 10
	}
	return 16
}

// Decode replaces each %XX of s by its byte, and reports whether every % began one.
func Decode(s string) (decoded string, wellFormed bool) {
	first := strings.IndexByte(s, '%')
	if first < 0 {
		return s, true
	}
	wellFormed = true
	out := append(make([]byte, 0, 128), s[:first]...)
	for i := first; i < len(s); i++ {
		c := s[i]
		if c == '%' {
			if i+2 < len(s) && hexValue(s[i+1])|hexValue(s[i+2]) < 16 {
				c = hexValue(s[i+1])<<4 | hexValue(s[i+2])
				i += 2
			} else {
				wellFormed = false
			}
		}
		out = append(out, c)
	}
	return string(out), wellFormed
}

// DecodeComponent is decodeURIComponent: it fails on a stray % or on bytes that are not UTF-8.
func DecodeComponent(s string) (string, bool) {
	decoded, wellFormed := Decode(s)
	return decoded, wellFormed && utf8.ValidString(decoded)
}
