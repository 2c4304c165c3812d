package urlpattern

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token's kind is the character that it begins with, '{', '}', '(', ':', '\\', '*' or '?' (also for '+'), or one of these.
const (
	plain   = 'c'
	invalid = '!'
	end     = '$'
)

type token struct {
	kind  byte
	start int
	value string
}

func isNamePart(r rune, first bool) bool {
	return r == '$' || r == '_' || unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) ||
		!first && (r == '\u200c' || r == '\u200d' || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc))
}

// tokenize never fails: what is malformed becomes an invalid token of one character.
func tokenize(text string) (tokens []token) {
	for at := 0; at < len(text); {
		_, size := utf8.DecodeRuneInString(text[at:])
		t, rest := token{plain, at, text[at : at+size]}, text[at+size:]
		length := 0 // of the value, if it follows the first character
		switch c := text[at]; c {
		case '{', '}', '*', '?':
			t.kind = c
		case '+':
			t.kind = '?'
		case '\\':
			_, length = utf8.DecodeRuneInString(rest)
			t.kind = c
		case ':':
			for i, r := range rest {
				if !isNamePart(r, i == 0) {
					break
				}
				length = i + utf8.RuneLen(r)
			}
			t.kind = c
		case '(':
			if length, t.kind = regexpLength(rest), c; length > 0 {
				size++
			}
		}
		if length > 0 {
			t.value = rest[:length]
		} else if strings.IndexByte(`\:(`, t.kind) >= 0 {
			t.kind = invalid
		}
		tokens, at = append(tokens, t), at+size+length
	}
	return append(tokens, token{kind: end, start: len(text)})
}

// regexpLength returns where the bracket is that ends a regular expression, or 0. It must be ASCII and capture nothing.
func regexpLength(text string) int {
	for at, depth := 0, 1; at < len(text) && text[at] < utf8.RuneSelf && text[0] != '?'; at++ {
		switch text[at] {
		case '\\':
			if at++; at < len(text) && text[at] >= utf8.RuneSelf {
				return 0
			}
		case '(':
			if depth++; !strings.HasPrefix(text[at:], "(?") {
				return 0
			}
		case ')':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return 0
}
