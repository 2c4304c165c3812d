package regex

import (
	"slices"
	"unicode"
	"unicode/utf16"
)

const (
	maxNesting = 4000
	maxGroups  = 1 << 15
	end        = -1 // what peek gives past the last unit
)

type parser struct {
	src     []uint16
	pos     int
	flags   Flags // as modifiers have them here
	pattern *Pattern
	depth   int

	allGroups  int
	hasNames   bool
	liveNames  []string // those that could match together with what is being parsed
	references []*node
}

func (p *parser) peek(ahead int) rune {
	if p.pos+ahead >= len(p.src) {
		return end
	}
	return rune(p.src[p.pos+ahead])
}

func (p *parser) eat(text string) bool {
	for i := range len(text) {
		if p.peek(i) != rune(text[i]) {
			return false
		}
	}
	p.pos += len(text)
	return true
}

// char reads one character, which is a surrogate pair only if asked.
func (p *parser) char(pairs bool) rune {
	c := p.peek(0)
	p.pos++
	if pair := utf16.DecodeRune(c, p.peek(0)); pairs && pair != unicode.ReplacementChar {
		p.pos++
		return pair
	}
	return c
}

func (p *parser) strict() bool { return p.flags.ByCodePoint() }

func (p *parser) refuseIfStrict(why reason) {
	if p.strict() {
		panic(why)
	}
}

func (p *parser) nest() {
	if p.depth++; p.depth > maxNesting {
		panic(reason("Regular expression too large"))
	}
}

func (p *parser) parse() {
	p.countGroups()
	p.pattern.root = p.disjunction()
	if p.pos < len(p.src) {
		panic(reason("Unmatched ')'"))
	}
	for _, reference := range p.references {
		group := p.named(reference.name)
		if group == nil {
			panic(reason("Invalid named capture referenced"))
		}
		reference.numbers = group.Numbers
	}
}

// countGroups looks ahead, since what \1 and \k mean depends on groups that may come later.
func (p *parser) countGroups() {
	classes := 0
	for p.pos < len(p.src) {
		switch c := p.char(false); {
		case c == '\\':
			p.pos++
		case c == '[' && (classes == 0 || p.flags.Has(UnicodeSets)):
			classes++
		case c == ']' && classes > 0:
			classes--
		case c != '(' || classes > 0:
		case p.peek(0) != '?':
			p.allGroups++
		case p.peek(1) == '<' && p.peek(2) != '=' && p.peek(2) != '!':
			p.allGroups++
			p.hasNames = true
		}
	}
	if p.pos = 0; p.allGroups >= maxGroups {
		panic(reason("Too many captures"))
	}
}

func (p *parser) named(name string) *Group {
	if i := slices.IndexFunc(p.pattern.Named, func(g Group) bool { return g.Name == name }); i >= 0 {
		return &p.pattern.Named[i]
	}
	return nil
}

func joined(kind kind, children []*node) *node {
	if len(children) == 1 {
		return children[0]
	}
	return &node{kind: kind, children: children}
}

func (p *parser) disjunction() *node {
	p.nest()
	var alternatives []*node
	var names []string
	outer := len(p.liveNames)
	for more := true; more; more = p.eat("|") {
		var terms []*node
		for c := p.peek(0); c != end && c != '|' && c != ')'; c = p.peek(0) {
			terms = append(terms, p.term())
		}
		alternatives = append(alternatives, joined(sequence, terms))
		names, p.liveNames = append(names, p.liveNames[outer:]...), p.liveNames[:outer]
	}
	p.liveNames = append(p.liveNames, names...)
	p.depth--
	return joined(choice, alternatives)
}

func (p *parser) term() *node {
	if assertion := p.assertion(); assertion != nil {
		if _, _, repeated := p.quantifier(); repeated && assertion.kind == look {
			panic(reason("Invalid quantifier"))
		} else if repeated {
			panic(reason("Nothing to repeat"))
		}
		return assertion
	}
	firstGroup := p.pattern.Groups
	atom := p.atom()
	low, high, ok := p.quantifier()
	if !ok {
		return atom
	}
	return &node{
		kind: repeat, children: []*node{atom}, min: low, max: high, lazy: p.eat("?"),
		firstGroup: firstGroup, endGroup: p.pattern.Groups,
	}
}

// assertion reads a term that cannot be repeated.
func (p *parser) assertion() *node {
	start, finish := inputStart, inputEnd
	if p.flags.Has(Multiline) {
		start, finish = lineStart, lineEnd
	}
	switch {
	case p.eat("^"):
		return &node{kind: start}
	case p.eat("$"):
		return &node{kind: finish}
	case p.eat(`\b`), p.eat(`\B`):
		return &node{kind: wordBoundary, set: p.folded(isWord), negated: p.peek(-1) == 'B'}
	case p.eat("(?<="), p.eat("(?<!"):
		return p.lookaround(true)
	case p.strict() && (p.eat("(?=") || p.eat("(?!")):
		return p.lookaround(false)
	}
	return nil
}

func (p *parser) lookaround(behind bool) *node {
	negated := p.peek(-1) == '!'
	return &node{kind: look, behind: behind, negated: negated, children: []*node{p.groupBody()}}
}

func (p *parser) groupBody() *node {
	body := p.disjunction()
	if !p.eat(")") {
		panic(reason("Unterminated group"))
	}
	return body
}

func (p *parser) number() (n int, ok bool) {
	for ; isDigit(p.peek(0)); p.pos++ {
		n, ok = min(n*10+int(p.peek(0)-'0'), unbounded), true
	}
	return n, ok
}

func (p *parser) quantifier() (low, high int, ok bool) {
	start := p.pos
	switch {
	case p.eat("*"):
		return 0, unbounded, true
	case p.eat("+"):
		return 1, unbounded, true
	case p.eat("?"):
		return 0, 1, true
	case !p.eat("{"):
		return 0, 0, false
	}
	low, ok = p.number()
	if high = low; p.eat(",") {
		var bounded bool
		if high, bounded = p.number(); !bounded {
			high = unbounded
		}
	}
	if !ok || !p.eat("}") {
		p.refuseIfStrict("Incomplete quantifier")
		p.pos = start
		return 0, 0, false
	}
	if low > high {
		panic(reason("numbers out of order in {} quantifier"))
	}
	return low, high, true
}

func (p *parser) atom() *node {
	switch c := p.peek(0); c {
	case '.':
		if p.pos++; p.flags.Has(DotAll) {
			return &node{kind: oneOf, set: anything}
		}
		return &node{kind: oneOf, set: not(isLineEnd)}
	case '(':
		return p.group()
	case '[':
		p.pos++
		return p.classNode(p.class())
	case '\\':
		p.pos++
		return p.atomEscape()
	case '{', '*', '+', '?':
		p.refuseIfStrict("Nothing to repeat")
		if _, _, ok := p.quantifier(); ok {
			panic(reason("Nothing to repeat"))
		}
	case '}', ']':
		p.refuseIfStrict("Lone quantifier brackets")
	}
	return p.literal(p.char(p.strict()))
}

func (p *parser) literal(c rune) *node {
	if p.flags.Has(IgnoreCase) && unicode.SimpleFold(c) != c {
		fold := p.folding()
		return &node{kind: oneOf, set: func(other rune) bool { return fold.equal(c, other) }}
	}
	return &node{kind: literal, char: c}
}

func (p *parser) group() *node {
	number := p.pattern.Groups
	switch {
	case p.eat("(?="), p.eat("(?!"):
		return p.lookaround(false)
	case p.eat("(?<"):
		p.declare(p.groupName(), number)
	case p.eat("(?"):
		outer := p.flags
		p.modifiers()
		body := p.groupBody()
		p.flags = outer
		return body
	default:
		p.pos++
	}
	p.pattern.Groups++
	return &node{kind: capture, min: number, children: []*node{p.groupBody()}}
}

func (p *parser) declare(name string, number int) {
	if slices.Contains(p.liveNames, name) {
		panic(reason("Duplicate capture group name"))
	}
	p.liveNames = append(p.liveNames, name)
	if group := p.named(name); group != nil {
		group.Numbers = append(group.Numbers, number)
	} else {
		p.pattern.Named = append(p.pattern.Named, Group{name, []int{number}})
	}
}

// modifiers reads the "i-m:" of "(?i-m:", which may be only the colon.
func (p *parser) modifiers() {
	var seen Flags
	removing := false
	for !p.eat(":") {
		c := p.char(false)
		flag, _ := ParseFlags(string(c))
		switch {
		case c == '-' && !removing:
			removing = true
		case !flag.Has(IgnoreCase | Multiline | DotAll):
			panic(reason("Invalid group"))
		case seen.Has(flag):
			panic(reason("Repeated flag in flag group"))
		case removing:
			p.flags &^= flag
		default:
			p.flags |= flag
		}
		seen |= flag
	}
	if removing && seen == 0 {
		panic(reason("Invalid flag group"))
	}
}

func (p *parser) groupName() string {
	var name []rune
	for len(name) == 0 || !p.eat(">") {
		c := p.char(true)
		if c == '\\' && p.eat("u") {
			var ok bool
			if c, ok = p.unicodeEscape(true); !ok {
				panic(reason("Invalid Unicode escape"))
			}
		}
		starts := c == '$' || c == '_' || unicode.In(c, unicode.L, unicode.Nl, unicode.Other_ID_Start)
		continues := c == '\u200c' || c == '\u200d' || unicode.In(c, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
		if !starts && (len(name) == 0 || !continues) {
			panic(reason("Invalid capture group name"))
		}
		name = append(name, c)
	}
	return string(name)
}
