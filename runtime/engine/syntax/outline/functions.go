package outline

import (
	"slices"
	"strings"
)

// shortest is the size of the smallest body that costs more to compile than to put off.
const shortest = 48

// optionalName returns 0 if there is none.
func (p *parser) optionalName() word {
	if p.token != name {
		return 0
	}
	return p.identifier()
}

// functionHead reads up to the parameters.
func (p *parser) functionHead() (f Function, name word) {
	f.Async = p.acceptWord(wordAsync)
	p.next()
	f.Generator = p.accept('*')
	return f, p.optionalName()
}

func (p *parser) functionDeclaration(as binding, mayLackName bool) {
	start := p.at
	f, name := p.functionHead()
	if p.require(name != 0 || mayLackName); f.Generator {
		as = lexical
	}
	if name != 0 {
		p.declare(name, as)
	}
	p.function(&f, shape{start: start, count: anyCount})
}

func (p *parser) functionExpression() {
	start := p.at
	f, name := p.functionHead()
	p.function(&f, shape{start: start, count: anyCount, ownName: name, eager: start == p.calledAt})
}

func (p *parser) arrowFunction(allowsIn bool) {
	f, start := Function{Kind: Arrow}, p.at
	if p.is(wordAsync) && !p.peekIs(arrow) {
		p.next()
		p.require(!p.newline)
		f.Async = true
	}
	p.function(&f, shape{start: start, count: anyCount, allowsIn: allowsIn, eager: start == p.calledAt && p.token == '(' && p.peekIs(')')})
}

// A shape is what the place of a function says of it.
type shape struct {
	start     int
	count     int // of parameters
	ownName   word
	eager     bool // it is a constructor, or in parentheses and so likely to be called at once
	superCall bool
	allowsIn  bool
}

const anyCount = -1

// function reads from the parameters on.
func (p *parser) function(f *Function, s shape) {
	outer, found, privates, pins, borrowed, variables := p.context, len(p.found), len(p.privates), p.pins, p.borrowed, p.variables
	p.context = context{
		strict: outer.strict, async: f.Async, generator: f.Generator, returns: true, inHead: true, firstLabel: len(p.labels),
		arguments: true, newTarget: true, superMember: f.Kind == Method, superCall: s.superCall,
	}
	if p.variables = 0; f.Kind == Arrow {
		p.arguments, p.newTarget, p.superMember, p.superCall = outer.arguments, outer.newTarget, outer.superMember, outer.superCall
	}
	named := p.openScope()
	if s.ownName != 0 {
		p.declare(s.ownName, constant)
	}
	f.Start = p.at
	head := p.openScope()
	simple := p.parameters(f.Kind, s.count)
	if f.Kind == Arrow {
		p.require(!p.newline)
		p.expect(arrow)
	}
	body, inHead := p.openScope(), len(p.found)
	f.Body, p.inHead = p.at, false
	if f.Kind == Arrow && p.token != '{' {
		p.assignment(s.allowsIn)
	} else {
		p.expect('{')
		for p.directives(s.start, simple); p.token != '}'; {
			p.statement(true)
		}
		f.End = p.pos
		p.next()
	}
	p.checkClashes(p.declared[head.declared:])
	p.closeScope(body, true)
	p.closeScope(head, false)
	p.closeScope(named, false)

	f.Strict, f.MostVariables = p.strict, max(p.variables, p.declarations)
	if f.End-f.Body >= shortest && !s.eager && p.pins == pins && len(p.privates) == privates && (f.Kind != Arrow || p.borrowed == borrowed) {
		deferred := *f
		deferred.OwnName, deferred.Inner = p.words[s.ownName].text, slices.Clone(p.found[inHead:])
		deferred.Free = make([]string, len(p.used)-named.used)
		for i, u := range p.used[named.used:] {
			deferred.Free[i] = p.words[u.name].text
		}
		p.found = append(p.found[:found], &deferred)
	}
	if p.context, p.variables = outer, max(variables, f.MostVariables); f.Kind != Arrow {
		p.borrowed = borrowed
	}
}

// parameters reads the parameters, and reports whether they are all just names.
func (p *parser) parameters(kind Kind, want int) (simple bool) {
	if kind == Arrow && p.token == name {
		p.pattern(parameter)
		return true
	}
	count := 0
	p.expect('(')
	for simple = true; !p.accept(')'); count++ {
		p.declarations++ // a pattern has a variable of its own
		if simple = simple && p.token == name; p.accept(ellipsis) {
			p.pattern(parameter)
			p.require(p.token == ')' && want == anyCount)
		} else if p.element(parameter, ')') {
			simple = false
		}
	}
	p.require(want == anyCount || want == count)
	return simple
}

// A memberHead is what precedes a method's parameters or a property's value.
type memberHead struct {
	start                     int
	key                       word // 0 unless it is a name, or a string that may be a special one
	accessor                  word // wordGet, wordSet or 0
	async, generator, private bool
}

func (h memberHead) isMethod() bool { return h.accessor != 0 || h.async || h.generator }

// isModifier reports whether the word at hand is followed by a key, and so is none itself.
func (p *parser) isModifier() (is, newline bool) {
	next, _, newline := p.peek()
	return next != '(' && next != ':' && next != ',' && next != '}' && next != '=' && next != ';', newline
}

func (p *parser) memberHead(inClass bool) (h memberHead) {
	h.start = p.at
	if w := p.word; p.token == name && (w == wordAsync || w == wordGet || w == wordSet) {
		if is, newline := p.isModifier(); is {
			p.require(!newline)
			p.next()
			if h.async = w == wordAsync; !h.async {
				h.accessor = w
			}
		}
	}
	h.generator = h.accessor == 0 && p.accept('*')
	h.private = p.token == privateName
	h.key = p.key(inClass)
	return h
}

func (p *parser) key(inClass bool) (key word) {
	switch key = p.word; {
	case p.token == text:
		literal := p.src[p.at+1 : p.pos-1]
		if strings.Contains(literal, `\`) {
			p.require(!maySpellSpecial(literal))
		} else if literal == "constructor" || literal == "prototype" || literal == "__proto__" {
			key = p.intern(literal)
		}
		p.literal()
	case p.token == number:
		p.literal()
	case p.accept('['):
		p.assignment(true)
		p.expect(']')
	default:
		p.require(key != 0 && (inClass || p.token != privateName))
		p.next()
	}
	return key
}

// maySpellSpecial reports whether a string with escapes could be one of the keys that have rules.
func maySpellSpecial(literal string) bool {
	if len(literal) < len("prototype") {
		return false
	} else if code, isCode := strings.CutPrefix(literal, `\u`); isCode {
		return code[0] == '{' || strings.HasPrefix(code, "00")
	}
	return strings.Contains(`\_cp`, literal[:1])
}

func (p *parser) method(h memberHead, derivedConstructor bool) {
	s := shape{start: h.start, count: anyCount, superCall: derivedConstructor, eager: h.key == wordConstructor}
	switch h.accessor {
	case wordGet:
		s.count = 0
	case wordSet:
		s.count = 1
	}
	p.function(&Function{Kind: Method, Async: h.async, Generator: h.generator}, s)
}

func (p *parser) classDeclaration(mayLackName bool) {
	p.next()
	name := p.optionalName()
	if p.require(name != 0 || mayLackName); name != 0 {
		p.declare(name, lexical)
	}
	p.class(name)
}

// A classBody is what a class has declared so far.
type classBody struct {
	derived, hasConstructor bool
	privates                map[word]privateMember
}

type privateMember struct {
	accessor word // 0 once nothing more may have the name
	static   bool
}

// class reads what follows the name, which may be 0.
func (p *parser) class(name word) {
	p.require(name == 0 || name > wordStatic)
	s, strict := p.openScope(), p.strict
	if p.strict = true; name != 0 {
		p.declare(name, constant)
	}
	body := classBody{derived: p.acceptWord(wordExtends)}
	if body.derived {
		p.descend()
		p.suffixes(p.primary(), true)
		p.depth--
	}
	privates := len(p.privates)
	for p.expect('{'); p.token != '}'; {
		if !p.accept(';') {
			p.classMember(&body)
		}
	}
	p.strict = strict
	p.next()
	p.closeScope(s, false)
	p.privates = p.privates[:privates+len(slices.DeleteFunc(p.privates[privates:], func(w word) bool {
		_, declared := body.privates[w]
		return declared
	}))]
}

func (p *parser) classMember(body *classBody) {
	static := false
	if p.is(wordStatic) {
		if static, _ = p.isModifier(); static {
			p.next()
		}
	}
	if static && p.token == '{' {
		p.initialiser(true)
		return
	}
	h := p.memberHead(true)
	if h.private {
		other, taken := body.privates[h.key]
		p.require(!taken || other.accessor != 0 && h.accessor != 0 && other.accessor != h.accessor && other.static == static)
		if body.privates == nil {
			body.privates = map[word]privateMember{}
		}
		if body.privates[h.key] = (privateMember{h.accessor, static}); taken {
			body.privates[h.key] = privateMember{}
		}
	}
	p.require(!static || h.key != wordPrototype)
	if h.key == wordConstructor {
		p.require(!static && !h.private && !h.isMethod() && p.token == '(' && !body.hasConstructor)
		body.hasConstructor = true
	}
	if h.isMethod() || p.token == '(' {
		p.method(h, h.key == wordConstructor && body.derived)
		return
	}
	if p.accept('=') {
		p.initialiser(false)
	}
	p.endStatement()
}

// initialiser reads a field's value or a static block, each of which is like the body of a method.
func (p *parser) initialiser(isBlock bool) {
	outer, borrowed, s := p.context, p.borrowed, p.openScope()
	p.context = context{strict: true, newTarget: true, superMember: true, firstLabel: len(p.labels), declarations: outer.declarations}
	if isBlock {
		for p.next(); !p.accept('}'); {
			p.statement(true)
		}
	} else {
		p.assignment(true)
	}
	p.closeScope(s, true)
	outer.declarations = p.declarations
	p.context, p.borrowed = outer, borrowed
}
