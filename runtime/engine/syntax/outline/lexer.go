package outline

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gonode/gonode/runtime/engine/regex"
)

// A token is one of these kinds, or a punctuator of one character, which stands for itself.
type token uint8

const (
	end token = iota
	name
	keyword // a word that is always reserved
	privateName
	number
	text
	backquote
	ellipsis
	arrow
	optionalDot
	increment // or decrement
	compound  // an assignment such as +=
	logical   // && or ||
	coalesce
	power
	operator // any other of two or more characters
)

type lexer struct {
	src     string
	pos     int
	token   token
	at      int  // where the token begins
	word    word // 0 unless the token is a name, a private name or a keyword
	newline bool // a line ends before the token
	octal   bool // the token is a number or a string that strict code forbids

	words []entry
	table []word // open addressing, never more than half full
}

func (l *lexer) start(src string) {
	l.words, l.table = make([]entry, 1, 256), make([]word, 512)
	for known := range strings.SplitSeq(knownWords, " ") {
		l.intern(known)
	}
	if l.src = src; strings.HasPrefix(src, "#!") {
		l.skipLine()
	}
	l.next()
}

// peekByte returns 0 past the end.
func (l *lexer) peekByte(ahead int) byte {
	if l.pos+ahead < len(l.src) {
		return l.src[l.pos+ahead]
	}
	return 0
}

func (l *lexer) take(c byte) bool {
	found := l.peekByte(0) == c
	if found {
		l.pos++
	}
	return found
}

// peek returns the next token, without moving to it.
func (l *lexer) peek() (next token, w word, newline bool) {
	pos, token, at, word, before, octal := l.pos, l.token, l.at, l.word, l.newline, l.octal
	l.next()
	next, w, newline = l.token, l.word, l.newline
	l.pos, l.token, l.at, l.word, l.newline, l.octal = pos, token, at, word, before, octal
	return next, w, newline
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isWordByte(c byte) bool {
	const low, high = 1<<'$' | 0x3ff<<'0', 0x3ffffff<<('A'-64) | 1<<('_'-64) | 0x3ffffff<<('a'-64)
	if c < 64 {
		return uint64(low)>>c&1 != 0
	}
	return uint64(high)>>(c-64)&1 != 0
}

func (l *lexer) next() {
	l.word, l.newline = 0, false
	for src, i := l.src, l.pos; ; {
		for i < len(src) && src[i] == ' ' {
			i++
		}
		if l.at, l.pos = i, i; i == len(src) {
			l.token = end
			return
		}
		switch c := src[i]; {
		case isDigit(c):
			l.number()
			return
		case isWordByte(c):
			l.name()
			return
		case c == '\n' || c == '\r':
			l.newline, i = true, i+1
		case c == '\t':
			i++
		case c == '/' && l.peekByte(1) == '/':
			l.skipLine()
			i = l.pos
		case c == '/' && l.peekByte(1) == '*':
			comment, _, closed := strings.Cut(src[i+2:], "*/")
			l.require(closed)
			l.newline, i = l.newline || hasLineEnd(comment), i+len(comment)+4
		case c >= utf8.RuneSelf:
			if r, size := utf8.DecodeRuneInString(src[i:]); r == '\ufeff' || r == '\u00a0' {
				i += size
				continue
			}
			l.name()
			return
		default:
			l.pos++
			l.token = l.punctuator(c)
			return
		}
	}
}

func hasLineEnd(s string) bool {
	return strings.IndexByte(s, '\n') >= 0 || strings.IndexByte(s, '\r') >= 0 ||
		strings.IndexByte(s, 0xe2) >= 0 && strings.ContainsAny(s, "\u2028\u2029")
}

func (l *lexer) skipLine() {
	line, _, _ := strings.Cut(l.src[l.pos:], "\n")
	l.require(!hasLineEnd(strings.TrimSuffix(line, "\r")))
	l.pos += len(line)
}

func (l *lexer) name() {
	src, i, hash := l.src, l.pos, uint32(0)
	for ; i < len(src) && isWordByte(src[i]); i++ {
		hash = hash*31 + uint32(src[i])
	}
	if i == len(src) || src[i] < utf8.RuneSelf {
		l.word = l.lookUp(src[l.pos:i], hash)
	} else {
		rest := strings.TrimLeftFunc(src[i:], func(r rune) bool {
			return r < utf8.RuneSelf && isWordByte(byte(r)) || unicode.IsLetter(r) && !unicode.Is(unicode.Pattern_Syntax, r)
		})
		i = len(src) - len(rest)
		l.word = l.intern(src[l.pos:i])
	}
	l.require(i > l.pos)
	if l.pos, l.token = i, name; l.word <= wordYield {
		l.token = keyword
	}
}

// punctuator is past its first character, c.
func (l *lexer) punctuator(c byte) token {
	assigning := func(otherwise token) token {
		if l.take('=') {
			return compound
		}
		return otherwise
	}
	switch c {
	case '(', ')', '[', ']', '{', '}', ',', ';', ':', '~':
	case '"', '\'':
		l.string(c)
		return text
	case '`':
		return backquote
	case '#':
		l.require(!isDigit(l.peekByte(0)))
		l.name()
		return privateName
	case '.':
		if isDigit(l.peekByte(0)) {
			l.pos--
			l.number()
			return number
		} else if l.take('.') {
			l.require(l.take('.'))
			return ellipsis
		}
	case '=', '!':
		if l.take('=') {
			l.take('=')
			return operator
		} else if c == '=' && l.take('>') {
			return arrow
		}
	case '+', '-':
		if l.take(c) {
			return increment
		}
		return assigning(token(c))
	case '?':
		if l.take('?') {
			return assigning(coalesce)
		} else if !isDigit(l.peekByte(1)) && l.take('.') {
			return optionalDot
		}
	case '&', '|':
		if l.take(c) {
			return assigning(logical)
		}
		return assigning(operator)
	case '*':
		if l.take('*') {
			return assigning(power)
		}
		return assigning('*')
	case '<', '>':
		l.require(!strings.HasPrefix(l.src[l.at:], "<!--"))
		if l.take(c) {
			_ = c == '>' && l.take(c)
			return assigning(operator)
		}
		l.take('=')
		return operator
	case '/', '%', '^':
		return assigning(operator)
	default:
		l.require(false)
	}
	return token(c)
}

func isHex(c byte) bool { return isDigit(c) || c|' '-'a' < 6 }

// digits reports whether there were any.
func (l *lexer) digits(valid func(byte) bool) bool {
	start := l.pos
	for valid(l.peekByte(0)) || l.pos > start && l.peekByte(0) == '_' && valid(l.peekByte(1)) {
		l.pos++
	}
	return l.pos > start
}

func (l *lexer) number() {
	l.token, l.octal = number, false
	isOctal := func(c byte) bool { return c-'0' < 8 }
	switch zero, second := l.peekByte(0) == '0', l.peekByte(1); {
	case zero && (second|' ' == 'x' || second|' ' == 'o' || second|' ' == 'b'):
		l.pos += 2
		l.require(l.digits(func(c byte) bool {
			return c-'0' < 2 || second|' ' == 'o' && isOctal(c) || second|' ' == 'x' && isHex(c)
		}))
		l.take('n')
	case zero && (isDigit(second) || second == '_'):
		for l.octal = true; isOctal(l.peekByte(0)); {
			l.pos++
		}
	case l.digits(isDigit) && l.take('n'):
	default:
		if l.take('.') {
			l.digits(isDigit)
		}
		if l.take('e') || l.take('E') {
			_ = l.take('+') || l.take('-')
			l.require(l.digits(isDigit))
		}
	}
	l.require(!isWordByte(l.peekByte(0)) && l.peekByte(0) < utf8.RuneSelf)
}

func (l *lexer) string(quote byte) {
	l.octal = false
	for src, i := l.src, l.pos; ; i++ {
		l.require(i < len(src))
		if c := src[i]; c == quote {
			l.pos = i + 1
			return
		} else if c == '\\' {
			l.pos = i + 1
			l.escape()
			i = l.pos - 1
		} else if c < ' ' {
			l.require(c != '\n' && c != '\r')
		}
	}
}

// escape is past the backslash.
func (l *lexer) escape() {
	c, count := l.peekByte(0), 0
	l.require(l.pos < len(l.src))
	switch l.pos++; {
	case c == '\r':
		l.take('\n')
	case isDigit(c):
		l.octal = l.octal || c != '0' || isDigit(l.peekByte(0))
	case c == 'x':
		count = 2
	case c == 'u' && l.take('{'):
		start := l.pos
		for isHex(l.peekByte(0)) {
			l.pos++
		}
		code := l.src[start:l.pos]
		l.require(code != "" && (len(code) < 6 || len(code) == 6 && code < "11") && l.take('}'))
	case c == 'u':
		count = 4
	}
	for range count {
		l.require(isHex(l.peekByte(0)))
		l.pos++
	}
}

// templatePiece reads on from a backquote or a closing brace, and reports whether an expression follows.
func (l *lexer) templatePiece() bool {
	for l.octal = false; ; {
		l.require(l.pos < len(l.src) && !l.octal)
		c := l.src[l.pos]
		if l.pos++; c == '\\' {
			l.escape()
		} else if c == '`' || c == '$' && l.take('{') {
			return c == '$'
		}
	}
}

// regExp reads again a token that begins with a slash.
func (l *lexer) regExp() {
	inClass := false
	for l.pos = l.at + 1; inClass || l.peekByte(0) != '/'; l.pos++ {
		l.require(l.pos < len(l.src))
		switch l.src[l.pos] {
		case '\\':
			l.pos++
		case '[', ']':
			inClass = l.src[l.pos] == '['
		}
	}
	pattern := l.src[l.at+1 : l.pos]
	for l.pos++; isWordByte(l.peekByte(0)); {
		l.pos++
	}
	flags, ok := regex.ParseFlags(l.src[l.at+len(pattern)+2 : l.pos])
	l.require(ok && !hasLineEnd(pattern))
	_, err := regex.Parse(utf16.Encode([]rune(pattern)), flags)
	l.require(err == nil)
}
