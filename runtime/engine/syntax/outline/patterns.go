package outline

// object reads a literal, which may turn out to be a pattern.
func (p *parser) object() {
	protos := 0
	for p.next(); !p.accept('}'); {
		switch first := p.token; {
		case p.accept(ellipsis):
			p.assignment(true)
		default:
			head := p.memberHead(false)
			if head.key == wordProto { // goja counts a method too
				protos++
				p.require(protos == 1)
			}
			switch {
			case head.isMethod() || p.token == '(':
				p.method(head, false)
			case p.accept(':'):
				p.assignment(true)
			default:
				p.require(first == name && head.key != wordProto)
				if head.key <= wordStatic {
					p.sloppyOnly()
				}
				if p.reference(head.key); p.accept('=') {
					p.unsettled++
					p.assignment(true)
				}
			}
		}
		if p.token != '}' {
			p.expect(',')
		}
	}
}

// assigned is the binding of a pattern that declares nothing.
const assigned = constant + 1

// pattern reads a name or a destructuring pattern, and declares or assigns to what is in it.
func (p *parser) pattern(as binding) {
	p.descend()
	switch {
	case p.accept('['):
		for !p.accept(']') {
			if p.accept(ellipsis) {
				p.target(as)
				p.require(p.token == ']')
			} else if !p.accept(',') {
				p.element(as, ']')
			}
		}
	case p.accept('{'):
		for !p.accept('}') {
			if p.accept(ellipsis) {
				p.require(p.token != '[' && p.token != '{')
				p.target(as)
				p.require(p.token == '}')
				continue
			}
			if p.token != name || p.peekIs(':') {
				p.key(false)
				p.expect(':')
			} else {
				next, _, _ := p.peek()
				p.require(next == ',' || next == '}' || next == '=')
			}
			p.element(as, '}')
		}
	default:
		p.declare(p.identifier(), as)
	}
	p.depth--
}

func (p *parser) target(as binding) {
	if as != assigned {
		p.pattern(as)
		return
	}
	start := p.checkpoint()
	p.assignTo(p.suffixes(p.primary(), true), start)
}

// element reads a target with its default and its comma, and reports whether it had a default.
func (p *parser) element(as binding, closer token) (hasDefault bool) {
	p.target(as)
	if hasDefault = p.accept('='); hasDefault {
		p.assignment(true)
	}
	if p.token != closer {
		p.expect(',')
	}
	return hasDefault
}
