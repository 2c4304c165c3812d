package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is the sort of a token.
type Kind uint8

// The kinds of token. A Word is an identifier or a keyword, and Other is a number, a private
// name, a regular expression or a piece of a template.
const (
	EOF Kind = iota
	Word
	Punct
	String
	Other
)

// Token is one token of a source.
type Token struct {
	Text    string
	Start   int
	Kind    Kind
	Newline bool // a line ends between the previous token and this one
	Member  bool // the token follows a dot, so it is no keyword
}

// End is the offset just past the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Is reports whether the token is the given keyword or punctuator.
func (t Token) Is(text string) bool { return t.Text == text && !t.Member }

// Scanner splits JavaScript into tokens without parsing it, many times faster than a parser
// would. It accepts any input. Whether a slash starts a regular expression is judged from the
// token before it, which is wrong only for code that divides an object or function literal.
type Scanner struct {
	src     string
	pos     int
	last    Token
	open    []bracket
	operand bool // the last token ends an operand, so a slash divides
	head    bool // the last token opens a statement's head, as "if" does

	noRegExpBefore int
}

type bracket uint8

const (
	plainBracket bracket = iota
	headParen
	templateBrace
)

// NewScanner returns a scanner at the start of src.
func NewScanner(src string) *Scanner {
	s := &Scanner{src: src}
	if strings.HasPrefix(src, "#!") {
		s.skipLine()
	}
	return s
}

// Depth is the number of brackets open after the last token.
func (s *Scanner) Depth() int { return len(s.open) }

// Next returns the next token.
func (s *Scanner) Next() Token {
	t := Token{Newline: s.skipSpace()}
	t.Start = s.pos
	t.Member = s.last.Kind == Punct && s.last.Text == "."
	if s.pos < len(s.src) {
		t.Kind = s.scan()
		t.Text = s.src[t.Start:s.pos]
	}
	head := false
	if t.Kind == Word {
		s.operand = t.Member || !precedesOperand(t.Text)
		head = t.Is("if") || t.Is("while") || t.Is("for") || t.Is("with") || s.head && t.Is("await")
	}
	s.last, s.head = t, head
	return t
}

func precedesOperand(word string) bool {
	switch word {
	case "return", "typeof", "case", "do", "else", "in", "instanceof", "new", "delete", "void",
		"throw", "yield", "await", "default", "extends":
		return true
	}
	return false
}

func (s *Scanner) scan() Kind {
	c := s.src[s.pos]
	afterOperand := s.operand
	s.operand = true
	switch {
	case '0' <= c && c <= '9':
		for s.skipWord(); s.at("."); s.skipWord() {
			s.pos++
		}
		return Other
	case c == '#':
		s.pos++
		s.skipWord()
		return Other
	case s.skipWord():
		return Word
	case c == '"' || c == '\'':
		s.skipString(c)
		return String
	case c == '`':
		return s.skipTemplate()
	case c == '/' && !afterOperand && s.skipRegExp():
		return Other
	case c == ')' || c == ']' || c == '}':
		closed := plainBracket
		if n := len(s.open); n > 0 {
			closed, s.open = s.open[n-1], s.open[:n-1]
		}
		if closed == templateBrace {
			return s.skipTemplate()
		}
		s.operand = c != '}' && closed != headParen
		s.pos++
		return Punct
	}
	s.operand = false
	switch {
	case c == '(' && s.head:
		s.open = append(s.open, headParen)
	case c == '(' || c == '[' || c == '{':
		s.open = append(s.open, plainBracket)
	case c == '.' && s.at("..."):
		s.pos += 2
	case c == '+' && s.at("++"), c == '-' && s.at("--"):
		s.operand = afterOperand
		s.pos++
	case c == '=':
		for s.at("==") {
			s.pos++
		}
	}
	s.pos++
	return Punct
}

func (s *Scanner) at(text string) bool { return strings.HasPrefix(s.src[s.pos:], text) }

// IsWordByte reports whether c can be part of an identifier or a number.
func IsWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$' || c >= utf8.RuneSelf
}

func (s *Scanner) skipWord() bool {
	start := s.pos
	for s.pos < len(s.src) {
		c, size := s.src[s.pos], 1
		switch {
		case c >= utf8.RuneSelf:
			var r rune
			if r, size = utf8.DecodeRuneInString(s.src[s.pos:]); isWideSpace(r) {
				return s.pos > start
			}
		case c == '\\' && s.at(`\u{`):
			size = max(strings.IndexByte(s.src[s.pos:min(s.pos+16, len(s.src))], '}')+1, 1)
		case c != '\\' && !IsWordByte(c):
			return s.pos > start
		}
		s.pos += size
	}
	return s.pos > start
}

func isWideSpace(r rune) bool { return r == '\ufeff' || unicode.IsSpace(r) }

func (s *Scanner) skipLine() {
	for s.pos < len(s.src) {
		if c := s.src[s.pos]; c == '\n' || c == '\r' || c == 0xe2 && (s.at("\u2028") || s.at("\u2029")) {
			return
		}
		s.pos++
	}
}

// skipSpace skips white space and comments, and reports whether a line ended in them.
func (s *Scanner) skipSpace() (newline bool) {
	for s.pos < len(s.src) {
		switch c := s.src[s.pos]; {
		case c == '\n' || c == '\r':
			newline = true
			s.pos++
		case c == ' ' || c == '\t' || c == '\v' || c == '\f':
			s.pos++
		case c == '/' && s.at("//"):
			s.skipLine()
		case c == '/' && s.at("/*"):
			comment, _, _ := strings.Cut(s.src[s.pos+2:], "*/")
			newline = newline || strings.ContainsAny(comment, lineEnds)
			s.pos = min(s.pos+len(comment)+4, len(s.src))
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(s.src[s.pos:])
			if !isWideSpace(r) {
				return newline
			}
			newline = newline || r == '\u2028' || r == '\u2029'
			s.pos += size
		default:
			return newline
		}
	}
	return newline
}

func (s *Scanner) skipString(quote byte) {
	for s.pos++; s.pos < len(s.src); s.pos++ {
		switch s.src[s.pos] {
		case quote:
			s.pos++
			return
		case '\n', '\r':
			return
		case '\\':
			if s.pos++; s.at("\r\n") {
				s.pos++
			}
		}
	}
	s.pos = len(s.src)
}

func (s *Scanner) skipTemplate() Kind {
	for s.pos++; s.pos < len(s.src); s.pos++ {
		switch c := s.src[s.pos]; {
		case c == '`':
			s.pos++
			return Other
		case c == '\\':
			s.pos++
		case c == '$' && s.at("${"):
			s.pos += 2
			s.open, s.operand = append(s.open, templateBrace), false
			return Other
		}
	}
	s.pos = len(s.src)
	return Other
}

// skipRegExp skips a regular expression. One that is cut short by the end of its line is taken
// as a division, and so are the later slashes of that line, which keeps scanning linear.
func (s *Scanner) skipRegExp() bool {
	if s.pos < s.noRegExpBefore {
		return false
	}
	inClass := false
	i := s.pos + 1
	for ; i < len(s.src) && s.src[i] != '\n' && s.src[i] != '\r'; i++ {
		switch c := s.src[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			s.pos = i + 1
			s.skipWord()
			return true
		}
	}
	s.noRegExpBefore = i
	return false
}
