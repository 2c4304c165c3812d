package regex

import (
	"cmp"
	"slices"
	"strings"
)

// reservedDoubles are the punctuators that cannot stand twice in a row in a class under the v flag.
const reservedDoubles = "&!#$%*+,.:;<=>?@^`~"

// A class is a set of characters and, under the v flag, of strings.
type class struct {
	set        charSet
	strings    [][]rune
	patterns   []*node // properties of strings
	hasStrings bool    // as far as its syntax tells
}

func (p *parser) classNode(c class) *node {
	slices.SortStableFunc(c.strings, func(a, b []rune) int { return cmp.Compare(len(b), len(a)) })
	alternatives, empty := slices.Clone(c.patterns), []*node(nil)
	for _, text := range c.strings {
		word := &node{kind: sequence}
		for _, char := range text {
			word.children = append(word.children, p.literal(char))
		}
		if len(text) == 0 {
			empty = []*node{word}
		} else {
			alternatives = append(alternatives, word)
		}
	}
	return joined(choice, slices.Concat(alternatives, []*node{{kind: oneOf, set: c.set}}, empty))
}

// An operand is one item of a class: a single character, or else a class.
type operand struct {
	char  rune
	class *class
}

// A classBuilder collects the union of operands.
type classBuilder struct {
	class
	spans []span
	sets  []charSet
}

func (b *classBuilder) add(o operand) {
	if o.class == nil {
		b.spans = append(b.spans, span{o.char, o.char})
		return
	}
	b.sets = append(b.sets, o.class.set)
	b.strings, b.patterns = append(b.strings, o.class.strings...), append(b.patterns, o.class.patterns...)
	b.hasStrings = b.hasStrings || o.class.hasStrings
}

func (p *parser) finish(b *classBuilder) class {
	if len(b.spans) > 0 {
		b.sets = append(b.sets, p.folded(spanSet(b.spans)))
	}
	b.set = union(b.sets)
	return b.class
}

// class reads a class, after its opening bracket.
func (p *parser) class() class {
	p.nest()
	negated := p.eat("^")
	result := p.classContents()
	if negated {
		if result.hasStrings {
			panic(reason("Negated character class may contain strings"))
		}
		result.set = not(result.set)
	}
	p.depth--
	return result
}

func (p *parser) classContents() class {
	var b classBuilder
	sets := p.flags.Has(UnicodeSets)
	for first := true; !p.eat("]"); first = false {
		low := p.operand()
		if sets && (p.eat("--") || p.eat("&&")) {
			if !first {
				panic(reason("Invalid set operation in character class"))
			}
			b.add(low)
			return p.setOperation(p.finish(&b), string([]rune{p.peek(-1), p.peek(-1)}))
		}
		if p.peek(0) != '-' || p.peek(1) == ']' && !sets {
			b.add(low)
			continue
		}
		p.pos++
		switch high := p.operand(); {
		case low.class != nil || high.class != nil:
			p.refuseIfStrict("Invalid character class")
			b.add(low)
			b.add(operand{char: '-'})
			b.add(high)
		case low.char > high.char:
			panic(reason("Range out of order in character class"))
		default:
			b.spans = append(b.spans, span{low.char, high.char})
		}
	}
	return p.finish(&b)
}

// setOperation reads the rest of a difference or an intersection.
func (p *parser) setOperation(left class, operator string) class {
	keepShared := operator == "&&"
	sets, fold := []charSet{not(left.set)}, p.folding()
	for more := true; more; more = p.eat(operator) {
		if keepShared && p.peek(0) == '&' {
			panic(reason("Invalid character in character class"))
		}
		var b classBuilder
		b.add(p.operand())
		right := p.finish(&b)
		left.strings = slices.DeleteFunc(left.strings, func(text []rune) bool {
			return keepShared != slices.ContainsFunc(right.strings, func(other []rune) bool { return slices.EqualFunc(text, other, fold.equal) })
		})
		if keepShared {
			right.set = not(right.set)
			left.hasStrings = left.hasStrings && right.hasStrings
		}
		if keepShared == (right.patterns == nil) {
			left.patterns = nil
		}
		sets = append(sets, right.set)
	}
	if !p.eat("]") {
		panic(reason("Invalid set operation in character class"))
	}
	left.set = not(union(sets))
	return left
}

func (p *parser) operand() operand {
	sets := p.flags.Has(UnicodeSets)
	var nested class
	switch {
	case sets && p.eat("["):
		nested = p.class()
	case sets && p.eat(`\q{`):
		nested = p.classStrings()
	case p.eat(`\`):
		var ok bool
		if nested, ok = p.classEscape(); !ok {
			return operand{char: p.charEscape(true)}
		}
	default:
		return operand{char: p.classChar()}
	}
	return operand{class: &nested}
}

func (p *parser) classChar() rune {
	c := p.char(p.strict())
	switch {
	case c == end:
		panic(reason("Unterminated character class"))
	case !p.flags.Has(UnicodeSets):
	case strings.ContainsRune("()[]{}/-|", c):
		panic(reason("Invalid character in character class"))
	case c == p.peek(0) && strings.ContainsRune(reservedDoubles, c):
		panic(reason("Invalid set operation in character class"))
	}
	return c
}

// classStrings reads the "ab|c}" of \q{ab|c}.
func (p *parser) classStrings() class {
	var b classBuilder
	for more := true; more; more = p.char(false) == '|' {
		var text []rune
		for p.peek(0) != '|' && p.peek(0) != '}' {
			if p.eat(`\`) {
				text = append(text, p.charEscape(true))
			} else {
				text = append(text, p.classChar())
			}
		}
		if len(text) == 1 {
			b.add(operand{char: text[0]})
		} else {
			b.strings, b.hasStrings = append(b.strings, text), true
		}
	}
	return p.finish(&b)
}
