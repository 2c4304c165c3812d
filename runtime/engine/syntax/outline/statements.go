package outline

import "slices"

type label struct {
	name   word
	onLoop bool
}

func (p *parser) accept(t token) bool {
	found := p.token == t
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(t token) { p.require(p.accept(t)) }

// is reports whether the token is a word, and not a private name that is spelled like it.
func (p *parser) is(w word) bool { return p.word == w && p.token != privateName }

func (p *parser) acceptWord(w word) bool {
	found := p.is(w)
	if found {
		p.next()
	}
	return found
}

func (p *parser) atStatementEnd() bool {
	return p.token == ';' || p.token == '}' || p.token == end || p.newline
}

func (p *parser) endStatement() {
	p.require(p.atStatementEnd())
	p.accept(';')
}

// directives reads the strings at the start of a body. The function began at start.
func (p *parser) directives(start int, simpleParameters bool) {
	for p.token == text {
		literal := p.src[p.at+1 : p.pos-1]
		if next, w, _ := p.peek(); next != ';' && next != '}' && next != text && (next > keyword || w == wordIn || w == wordInstanceof) {
			p.require(literal != "use strict") // it is the start of an expression, or the last directive
			return
		}
		p.literal()
		if literal == "use strict" {
			p.require(simpleParameters && p.lastSloppy < start)
			p.strict = true
		}
		p.endStatement()
	}
}

// statement takes a declaration too if it is in a list. One of a function is then a variable at the top
// of a body, and is otherwise lexical.
func (p *parser) statement(inList bool) { p.item(inList, variable) }

func (p *parser) item(inList bool, functions binding) {
	p.descend()
	switch p.token {
	case '{':
		p.block(p.openScope())
	case ';':
		p.next()
	case keyword:
		p.keywordStatement(inList, functions)
	default:
		if p.is(wordAsync) && p.startsAsyncFunction() {
			p.require(inList)
			p.functionDeclaration(lexical, false)
		} else if p.token == name && p.startsLabel() {
			p.labelled()
		} else {
			p.expression(true)
			p.endStatement()
		}
	}
	p.depth--
}

func (p *parser) block(s scope) {
	for p.expect('{'); !p.accept('}'); {
		p.item(true, lexical)
	}
	p.closeScope(s, false)
}

func (p *parser) startsAsyncFunction() bool {
	next, w, newline := p.peek()
	return next == keyword && w == wordFunction && !newline
}

func (p *parser) startsLabel() bool {
	if c := p.peekByte(0); c == '.' || c == '(' {
		return false
	}
	next, _, _ := p.peek()
	return next == ':'
}

func (p *parser) findLabel(name word) int {
	return slices.IndexFunc(p.labels[p.firstLabel:], func(l label) bool { return l.name == name })
}

func (p *parser) labelled() {
	name := p.identifier()
	p.next()
	p.require(p.findLabel(name) < 0)
	p.labels = append(p.labels, label{name, p.is(wordFor) || p.is(wordWhile) || p.is(wordDo)})
	p.statement(false)
	p.labels = p.labels[:len(p.labels)-1]
}

func (p *parser) condition() {
	p.expect('(')
	p.expression(true)
	p.expect(')')
}

func (p *parser) loopBody() {
	breaks, continues := p.breaks, p.continues
	p.breaks, p.continues = true, true
	p.statement(false)
	p.breaks, p.continues = breaks, continues
}

func (p *parser) keywordStatement(inList bool, functions binding) {
	switch p.word {
	case wordVar, wordLet, wordConst:
		p.require(inList || p.word == wordVar)
		p.declarationList(false)
		p.endStatement()
	case wordFunction:
		p.require(inList)
		p.functionDeclaration(functions, false)
	case wordClass:
		p.require(inList)
		p.classDeclaration(false)
	case wordIf:
		p.next()
		p.condition()
		if p.statement(false); p.acceptWord(wordElse) {
			p.statement(false)
		}
	case wordWhile:
		p.next()
		p.condition()
		p.loopBody()
	case wordDo:
		p.next()
		p.loopBody()
		p.require(p.acceptWord(wordWhile))
		p.condition()
		p.accept(';')
	case wordFor:
		p.forStatement()
	case wordReturn:
		p.require(p.returns)
		if p.next(); !p.atStatementEnd() {
			p.expression(true)
		}
		p.endStatement()
	case wordThrow:
		p.next()
		p.require(!p.newline)
		p.expression(true)
		p.endStatement()
	case wordBreak, wordContinue:
		p.jump()
	case wordSwitch:
		p.switchStatement()
	case wordTry:
		p.tryStatement()
	case wordDebugger:
		p.next()
		p.endStatement()
	default:
		p.expression(true)
		p.endStatement()
	}
}

func (p *parser) jump() {
	breaks := p.word == wordBreak
	if p.next(); p.atStatementEnd() {
		p.require(p.continues || breaks && p.breaks)
	} else {
		at := p.findLabel(p.identifier())
		p.require(at >= 0 && (breaks || p.labels[p.firstLabel+at].onLoop))
	}
	p.endStatement()
}

// declarationList reports whether it was the one binding of a for…in or a for…of loop.
func (p *parser) declarationList(inFor bool) bool {
	as := variable
	switch p.word {
	case wordLet:
		as = lexical
	case wordConst:
		as = constant
	}
	p.next()
	for first := true; first || p.accept(','); first = false {
		needsValue := as == constant || p.token != name
		if p.pattern(as); inFor && first && (p.is(wordIn) || p.is(wordOf)) {
			return true
		}
		if p.accept('=') {
			p.assignment(!inFor)
		} else {
			p.require(!needsValue)
		}
	}
	return false
}

func (p *parser) forStatement() {
	p.next()
	awaits := p.acceptWord(wordAwait)
	p.require(!awaits || p.async)
	p.expect('(')
	s, iterates := p.openScope(), false
	switch start := p.checkpoint(); {
	case p.token == ';':
	case p.is(wordVar) || p.is(wordLet) || p.is(wordConst):
		iterates = p.declarationList(true)
	default:
		p.require(!p.is(wordAsync))
		form := p.expression(false)
		if iterates = p.is(wordIn) || p.is(wordOf); iterates {
			p.assignTo(form, start)
		}
	}
	p.require(!awaits || iterates && p.is(wordOf))
	switch {
	case !iterates:
		for _, closer := range [...]token{';', ')'} {
			if p.expect(';'); p.token != closer {
				p.expression(true)
			}
		}
	case p.acceptWord(wordOf):
		p.assignment(true)
	default:
		p.require(p.acceptWord(wordIn))
		p.expression(true)
	}
	p.expect(')')
	p.loopBody()
	p.closeScope(s, false)
}

func (p *parser) switchStatement() {
	p.next()
	p.condition()
	p.expect('{')
	s, breaks, hasDefault := p.openScope(), p.breaks, false
	for p.breaks = true; !p.accept('}'); {
		if p.acceptWord(wordCase) {
			p.expression(true)
		} else {
			p.require(!hasDefault && p.acceptWord(wordDefault))
			hasDefault = true
		}
		for p.expect(':'); p.token != '}' && !p.is(wordCase) && !p.is(wordDefault); {
			p.item(true, lexical)
		}
	}
	p.breaks = breaks
	p.closeScope(s, false)
}

func (p *parser) tryStatement() {
	p.next()
	p.block(p.openScope())
	p.require(p.is(wordCatch) || p.is(wordFinally))
	if p.acceptWord(wordCatch) {
		head := p.openScope()
		if p.accept('(') {
			p.pattern(lexical)
			p.expect(')')
		}
		body := p.openScope()
		for p.expect('{'); !p.accept('}'); {
			p.item(true, lexical)
		}
		p.checkClashes(p.declared[head.declared:])
		p.closeScope(body, false)
		p.closeScope(head, false)
	}
	if p.acceptWord(wordFinally) {
		p.block(p.openScope())
	}
}

// moduleItem reads an import or an export, if one is next. The top of a module is always compiled, so
// it need only find where each ends.
func (p *parser) moduleItem() bool {
	if next, _, _ := p.peek(); !p.is(wordExport) && (!p.is(wordImport) || next == '(' || next == '.') {
		return false
	}
	exports := p.is(wordExport)
	switch p.next(); {
	case !exports || p.token == '*':
		p.specifier()
	case p.token == '{':
		if p.skipBraces(); p.is(wordFrom) {
			p.specifier()
		} else {
			p.endStatement()
		}
	case !p.acceptWord(wordDefault):
		p.statement(true)
	case p.is(wordFunction) || p.is(wordAsync) && p.startsAsyncFunction():
		p.functionDeclaration(lexical, true)
	case p.is(wordClass):
		p.classDeclaration(true)
	default:
		p.assignment(true)
		p.endStatement()
	}
	return true
}

func (p *parser) skipBraces() {
	for !p.accept('}') {
		p.require(p.token != end)
		p.next()
	}
}

// specifier skips to the end of an import.
func (p *parser) specifier() {
	for !p.accept(text) {
		if p.require(p.token != end); p.token == '{' {
			p.skipBraces()
		} else {
			p.next()
		}
	}
	if p.acceptWord(wordWith) {
		p.skipBraces()
	}
	p.endStatement()
}
