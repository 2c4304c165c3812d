package outline

// A form is as much of what an expression is as the rules round it depend on.
type form uint8

const (
	otherForm  form = iota
	nameForm        // the last of the uses
	memberForm      // that can be assigned to
	privateForm
	privateChainForm // an optional chain that ends in a private name
	evalForm
	literalForm // an array or an object, which may be a pattern
	unaryForm
	arrowForm
)

// expression takes the operator in only if it is allowed to.
func (p *parser) expression(allowsIn bool) form {
	f := p.assignment(allowsIn)
	for p.accept(',') {
		p.assignment(allowsIn)
		f = otherForm
	}
	return f
}

func (p *parser) assignment(allowsIn bool) form {
	p.descend()
	f := p.conditional(allowsIn)
	p.depth--
	return f
}

func (p *parser) conditional(allowsIn bool) form {
	if p.token == keyword && p.word == wordYield {
		p.require(p.generator && !p.inHead)
		p.next()
		switch t := p.token; {
		case p.newline:
		case p.accept('*') || t != ')' && t != ']' && t != '}' && t != ',' && t != ';' && t != ':' && t != end && !p.is(wordIn):
			p.assignment(allowsIn)
		}
		return otherForm
	}
	start, first, async := p.checkpoint(), p.token, p.word == wordAsync
	f := p.binary(allowsIn)
	switch {
	case p.token == arrow || async && f == nameForm && p.token == name && !p.newline:
		p.require(first == '(' || first == name)
		p.rewind(start)
		p.arrowFunction(allowsIn)
		return arrowForm
	case p.accept('?'):
		p.assignment(true)
		p.expect(':')
	case p.token == '=':
		p.assignTo(f, start)
		p.expect('=')
	case p.token == compound:
		p.update(f)
		p.next()
	default:
		return f
	}
	p.assignment(allowsIn)
	return otherForm
}

// update checks what has just been read as the target of += or ++.
func (p *parser) update(f form) {
	if f == nameForm {
		last := &p.used[len(p.used)-1]
		last.assigned = true
	} else {
		p.require(f == memberForm || f == privateForm)
	}
}

// assignTo is update where a pattern is allowed too.
func (p *parser) assignTo(f form, start checkpoint) {
	if f == literalForm {
		p.rewind(start)
		p.pattern(assigned)
	} else {
		p.update(f)
	}
}

// binary needs no precedence, since few rules depend on it.
func (p *parser) binary(allowsIn bool) form {
	var hasLogical, hasCoalesce bool
	f := p.operand(allowsIn, true)
	for last := f; ; f = otherForm {
		startsComparison := false
		switch p.token {
		case logical:
			hasLogical, startsComparison = true, true
		case coalesce:
			hasCoalesce, startsComparison = true, true
		case power:
			p.require(last != unaryForm)
		case operator, '+', '-', '*':
		default:
			if p.token != keyword || p.word != wordInstanceof && (p.word != wordIn || !allowsIn) {
				return f
			}
		}
		p.require(!hasLogical || !hasCoalesce)
		p.next()
		last = p.operand(allowsIn, startsComparison)
	}
}

func (p *parser) operand(allowsIn, startsComparison bool) form {
	if p.token != privateName {
		return p.unary()
	}
	p.usePrivate()
	p.require(allowsIn && startsComparison && p.is(wordIn))
	return otherForm
}

func (p *parser) unary() form {
	switch t, w := p.token, p.word; {
	case t == '!' || t == '-' || t == '+' || t == '~' || t == increment ||
		t == keyword && (w == wordTypeof || w == wordVoid || w == wordDelete || w == wordAwait):
		p.require(w != wordAwait || p.async && !p.inHead)
		p.descend()
		p.next()
		f := p.unary()
		if p.depth--; t == increment {
			p.update(f)
			return otherForm
		} else if w == wordDelete {
			p.require(f == memberForm || f == nameForm || f == otherForm)
			if f == nameForm {
				p.sloppyOnly()
				p.pins++
			}
		}
		return unaryForm
	}
	f := p.suffixes(p.primary(), true)
	if p.token == increment && !p.newline {
		p.update(f)
		p.next()
		return otherForm
	}
	return f
}

// suffixes reads members, subscripts and templates, and calls unless they would belong to a new.
func (p *parser) suffixes(f form, calls bool) form {
	for optional := false; ; {
		switch p.token {
		case optionalDot:
			p.require(calls && f != evalForm)
			if optional = true; p.peekIs('(') || p.peekIs('[') {
				p.next()
				continue
			}
			fallthrough
		case '.':
			if p.next(); p.token == privateName {
				p.usePrivate()
				f = privateForm
			} else {
				p.require(p.word != 0)
				p.next()
				f = memberForm
			}
		case '[':
			p.next()
			p.expression(true)
			p.expect(']')
			f = memberForm
		case '(':
			if !calls {
				return f
			}
			p.require(f != evalForm)
			p.list(')')
			f = otherForm
		case backquote:
			p.require(!optional)
			p.template()
			f = otherForm
		default:
			if optional && f == privateForm {
				return privateChainForm
			} else if optional {
				return otherForm
			}
			return f
		}
	}
}

func (p *parser) peekIs(t token) bool {
	next, _, _ := p.peek()
	return next == t
}

// list reads arguments or an array's elements, from the opening bracket on.
func (p *parser) list(closer token) {
	for p.next(); !p.accept(closer); {
		if closer == ']' && p.accept(',') {
			continue
		}
		p.accept(ellipsis)
		if p.assignment(true); p.token != closer {
			p.expect(',')
		}
	}
}

func (p *parser) template() {
	for p.templatePiece() {
		p.next()
		p.expression(true)
		p.require(p.token == '}')
	}
	p.next()
}

func (p *parser) usePrivate() {
	p.privates = append(p.privates, p.word)
	p.next()
}

// identifier reads a name that is not that of a property.
func (p *parser) identifier() word {
	w := p.word
	p.require(p.token == name)
	if w <= wordStatic {
		p.sloppyOnly()
	}
	p.next()
	return w
}

func (p *parser) reference(w word) form {
	if w == wordArguments {
		p.require(p.arguments)
		p.borrowed++
		return privateChainForm // which can be neither assigned to nor deleted
	}
	if p.used = append(p.used, use{name: w}); w == wordEval {
		return evalForm
	}
	return nameForm
}

// literal reads a number or a string.
func (p *parser) literal() {
	if p.octal {
		p.sloppyOnly()
	}
	p.next()
}

func (p *parser) primary() form {
	switch p.token {
	case name:
		if p.word == wordAsync && p.startsAsyncFunction() {
			p.functionExpression()
			break
		}
		return p.reference(p.identifier())
	case keyword:
		return p.keywordExpression()
	case number, text:
		p.literal()
	case '(':
		return p.parenthesised()
	case '[':
		p.list(']')
		return literalForm
	case '{':
		p.object()
		return literalForm
	case backquote:
		p.template()
	default:
		p.require(p.token != end && p.src[p.at] == '/')
		p.regExp()
		p.next()
	}
	return otherForm
}

// parenthesised also takes what may be an arrow function's parameters.
func (p *parser) parenthesised() form {
	p.next()
	p.calledAt = p.at
	f, isExpression := otherForm, false
	for first := true; p.token != ')'; first = false {
		isExpression = !p.accept(ellipsis) && (first || isExpression)
		if f = p.assignment(true); !first {
			f = otherForm
		}
		if p.token != ')' {
			p.expect(',')
			isExpression = isExpression && p.token != ')'
		}
	}
	p.next()
	if p.require(isExpression || p.token == arrow); f >= literalForm {
		return otherForm
	}
	return f
}

func (p *parser) keywordExpression() form {
	switch w := p.word; w {
	case wordThis:
		p.borrowed++
		p.next()
	case wordNull, wordTrue, wordFalse:
		p.next()
	case wordFunction:
		p.functionExpression()
	case wordClass:
		p.next()
		p.class(p.optionalName())
	case wordSuper:
		p.borrowed++
		p.next()
		p.require(p.token == '(' && p.superCall || p.superMember && (p.token == '[' || p.token == '.' && !p.peekIs(privateName)))
	case wordNew:
		p.construction()
	case wordImport:
		p.importExpression()
	default:
		p.require(false)
	}
	return otherForm
}

func (p *parser) construction() {
	if p.next(); p.accept('.') {
		p.require(p.newTarget && p.acceptWord(wordTarget))
		p.borrowed++
		return
	}
	p.require(!p.is(wordImport) && !(p.is(wordSuper) && p.peekIs('(')))
	p.descend()
	p.suffixes(p.primary(), false)
	if p.depth--; p.token == '(' {
		p.list(')')
	}
}

func (p *parser) importExpression() {
	if p.next(); p.accept('.') {
		p.require(p.isModule && p.acceptWord(wordMeta))
		p.pins++
		return
	}
	p.expect('(')
	if p.assignment(true); p.accept(',') && p.token != ')' {
		p.assignment(true)
		p.accept(',')
	}
	p.expect(')')
}
