package regex

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

// atomEscape reads what follows a backslash outside a class.
func (p *parser) atomEscape() *node {
	if class, ok := p.classEscape(); ok {
		return p.classNode(class)
	}
	start := p.pos
	if c := p.peek(0); '1' <= c && c <= '9' {
		if n, _ := p.number(); n <= p.allGroups {
			return &node{kind: backreference, numbers: []int{n}, fold: p.folding()}
		}
		p.refuseIfStrict("Invalid escape")
		p.pos = start
	}
	if (p.strict() || p.hasNames) && p.eat("k") {
		if !p.eat("<") {
			panic(reason("Invalid named reference"))
		}
		reference := &node{kind: backreference, name: p.groupName(), fold: p.folding()}
		p.references = append(p.references, reference)
		return reference
	}
	return p.literal(p.charEscape(false))
}

// classEscape reads \d, \p{…} and their like, after the backslash.
func (p *parser) classEscape() (class, bool) {
	letter := p.peek(0)
	var set charSet
	switch letter | 0x20 {
	case 'd':
		set = isDigit
	case 's':
		set = IsSpace
	case 'w':
		set = p.folded(isWord)
	case 'p':
		if p.strict() {
			p.pos++
			return p.property(letter == 'P'), true
		}
		fallthrough
	default:
		return class{}, false
	}
	if p.pos++; letter < 'a' {
		set = not(set)
	}
	return class{set: set}, true
}

// charEscape reads an escape that stands for one character, after the backslash.
func (p *parser) charEscape(inClass bool) rune {
	if p.pos == len(p.src) {
		panic(reason(`\ at end of pattern`))
	}
	c := p.char(p.strict())
	if i := strings.IndexRune("tnvfr", c); i >= 0 {
		return '\t' + rune(i)
	}
	switch {
	case c == 'b' && inClass:
		return '\b'
	case c == 'c':
		next := p.peek(0)
		if isLetter(next) || inClass && !p.strict() && isWord(next) {
			p.pos++
			return next & 0x1f
		}
		p.refuseIfStrict("Invalid unicode escape")
		p.pos--
		return '\\'
	case c == '0' && !isDigit(p.peek(0)):
		return 0
	case '0' <= c && c <= '7':
		p.refuseIfStrict("Invalid decimal escape")
		value := c - '0'
		for digits := 1; digits < 3 && value < 0o40 && '0' <= p.peek(0) && p.peek(0) <= '7'; digits++ {
			value = value*8 + p.char(false) - '0'
		}
		return value
	case c == 'x':
		if value, ok := p.hex(2); ok {
			return value
		}
	case c == 'u':
		if value, ok := p.unicodeEscape(p.strict()); ok {
			return value
		}
		p.refuseIfStrict("Invalid Unicode escape")
	case c == 'k' && p.hasNames:
		panic(reason("Invalid escape"))
	case strings.ContainsRune(`^$\.*+?()[]{}|/`, c), inClass && c == '-',
		inClass && p.flags.Has(UnicodeSets) && strings.ContainsRune(reservedDoubles, c):
		return c
	}
	p.refuseIfStrict("Invalid escape")
	return c
}

func (p *parser) hex(digits int) (value rune, ok bool) {
	for i := range digits {
		digit := strings.IndexRune("0123456789abcdefABCDEF", p.peek(i))
		if digit < 0 {
			return 0, false
		}
		if digit >= 16 {
			digit -= 6
		}
		value = value*16 + rune(digit)
	}
	p.pos += digits
	return value, true
}

// unicodeEscape reads what follows \u. With codePoints, that may be {…} or an escaped pair.
func (p *parser) unicodeEscape(codePoints bool) (value rune, ok bool) {
	if codePoints && p.eat("{") {
		for digit, more := p.hex(1); more && value <= unicode.MaxRune; digit, more = p.hex(1) {
			value, ok = value*16+digit, true
		}
		return value, ok && value <= unicode.MaxRune && p.eat("}")
	}
	value, ok = p.hex(4)
	if start := p.pos; ok && codePoints && p.eat(`\u`) {
		low, _ := p.hex(4)
		if pair := utf16.DecodeRune(value, low); pair != unicode.ReplacementChar {
			return pair, true
		}
		p.pos = start
	}
	return value, ok
}
