package http1

import "strings"

// Methods lists the request methods that the parser knows, in order.
func Methods() []string { return methods[:] }

var methods = [...]string{
	"ACL", "BIND", "CHECKOUT", "CONNECT", "COPY", "DELETE", "GET", "HEAD", "LINK", "LOCK", "M-SEARCH",
	"MERGE", "MKACTIVITY", "MKCALENDAR", "MKCOL", "MOVE", "NOTIFY", "OPTIONS", "PATCH", "POST", "PROPFIND",
	"PROPPATCH", "PURGE", "PUT", "QUERY", "REBIND", "REPORT", "SEARCH", "SOURCE", "SUBSCRIBE", "TRACE",
	"UNBIND", "UNLINK", "UNLOCK", "UNSUBSCRIBE",
}

// The bytes of a token, as bit sets of the codes 0 to 63 and 64 to 127.
const (
	tokenLow  uint64 = 1<<'!' | 1<<'#' | 1<<'$' | 1<<'%' | 1<<'&' | 1<<'\'' | 1<<'*' | 1<<'+' | 1<<'-' | 1<<'.' | (1<<10-1)<<'0'
	tokenHigh uint64 = (1<<26-1)<<('A'-64) | 1<<('^'-64) | 1<<('_'-64) | 1<<('`'-64) | (1<<26-1)<<('a'-64) | 1<<('|'-64) | 1<<('~'-64)
)

func isTokenByte(c byte) bool {
	return (tokenLow>>c|tokenHigh>>(c-64))&1 != 0
}

// IsToken reports whether s may be a method or a field's name.
func IsToken(s string) bool {
	for i := range len(s) {
		if !isTokenByte(s[i]) {
			return false
		}
	}
	return s != ""
}

func isValueByte(c byte) bool { return c >= ' ' && c != 0x7f || c == '\t' }

// IsFieldValue reports whether s, in UTF-8, has only characters that a field's value may have: those of
// Latin-1 that are not control characters.
func IsFieldValue(s string) bool {
	for _, c := range s {
		if c > 0xff || !isValueByte(byte(c)) {
			return false
		}
	}
	return true
}

func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }

func isAuthorityByte(c byte) bool {
	return isLetter(c) || isDigit(c) || strings.IndexByte("-_.!~*'()%;:&=+$,[]", c) >= 0
}

// is reports whether text is the lower-case word, in any case.
func is(text []byte, word string) bool {
	if len(text) != len(word) {
		return false
	}
	for i, c := range text {
		if c != word[i] && (c|0x20 != word[i] || !isLetter(c)) {
			return false
		}
	}
	return true
}
