// Package outline finds the functions of a source whose compiling can wait until they are called.
//
// A syntax error must still be reported before anything runs, so the whole source is checked first,
// which without a tree is many times quicker than compiling it. The check errs on one side only: it
// gives up on what is wrong, and also on what is legal but rare, such as with, a direct eval or an
// escape in a name. Such a source is then compiled whole, and gets its error, if any, from there.
package outline

// A Kind is how a function is written.
type Kind uint8

// The kinds. A getter or a setter is a Method.
const (
	Plain Kind = iota
	Arrow
	Method
)

// A Function is one that can be compiled alone, given the variables that it shares with its surroundings.
type Function struct {
	// Start, Body and End are the offsets of its parameters, of its opening brace, and past its closing one.
	Start, Body, End int
	// OwnName is the name by which an expression knows itself.
	OwnName string
	// Free has the names that it uses and does not declare, and maybe a few that it does.
	Free []string
	// Inner has the outermost such functions in its body.
	Inner []*Function
	// MostVariables is at least the number that any one scope in it declares.
	MostVariables int

	Kind                     Kind
	Async, Generator, Strict bool
}

// Find returns the outermost functions of the body of a function, or of a module, in order. It returns
// none if it gives up.
func Find(src string, isModule bool) (functions []*Function) {
	defer func() {
		if thrown := recover(); thrown != nil && thrown != any(doubt{}) {
			panic(thrown)
		}
	}()
	p := &parser{isModule: isModule, budget: 2*len(src) + 1000, lastSloppy: -1, calledAt: -1}
	p.context = context{strict: isModule, async: isModule, returns: true, arguments: !isModule, newTarget: !isModule}
	p.start(src)
	p.directives(0, true)
	for p.token != end {
		if !isModule || !p.moduleItem() {
			p.statement(true)
		}
	}
	p.closeScope(scope{}, true)
	p.require(p.unsettled == 0 && len(p.privates) == 0)
	return p.found
}

// A doubt is the panic with which the check gives up.
type doubt struct{}

func (*lexer) require(sure bool) {
	if !sure {
		panic(doubt{})
	}
}

type parser struct {
	lexer
	context
	isModule bool

	declared []declaration
	used     []use
	privates []word // that are used, and that no class has declared yet
	labels   []label
	found    []*Function
	stamp    int32

	unsettled  int // how many literals are legal only if they turn out to be patterns
	pins       int // how many things have been met that no function round them can be compiled without
	borrowed   int // how many times this and its kin have been used since the nearest function that has its own
	variables  int // the most that any function has declared, since the present one began
	depth      int
	scopes     int
	calledAt   int // the offset after the last opening parenthesis of an expression
	lastSloppy int // where sloppyOnly was last called
	budget     int // of bytes that may be read again
}

// A context is what the present function allows.
type context struct {
	strict, async, generator       bool
	returns, breaks, continues     bool
	arguments, newTarget           bool
	superMember, superCall, inHead bool // inHead is for parameters, which may not suspend
	firstLabel, declarations       int
}

type binding uint8

const (
	variable binding = iota
	parameter
	lexical
	constant
)

type declaration struct {
	name word
	as   binding
}

type use struct {
	name     word
	assigned bool
}

// A scope is where one begins in the lists of declarations and uses.
type scope struct{ declared, used int }

func (p *parser) openScope() scope {
	const deepest = 100
	p.scopes++
	p.require(p.scopes < deepest)
	return scope{len(p.declared), len(p.used)}
}

func (p *parser) declare(name word, as binding) {
	p.require(name != wordEval && name != wordArguments)
	p.declared = append(p.declared, declaration{name, as})
	p.declarations++
}

// checkClashes gives up unless only variables and parameters share names. It leaves each name marked.
func (p *parser) checkClashes(declared []declaration) {
	p.stamp++
	for _, d := range declared {
		mark := &p.words[d.name]
		p.require(mark.stamp != p.stamp || d.as == variable && mark.as <= parameter)
		mark.stamp, mark.as = p.stamp, d.as
	}
}

// closeScope drops the uses of the names that a scope declares. Its variables go on to the next, unless
// it is a function's.
func (p *parser) closeScope(s scope, ofFunction bool) {
	p.scopes--
	if len(p.declared) == s.declared && !ofFunction {
		return
	}
	p.checkClashes(p.declared[s.declared:])
	bound, kept := p.stamp, p.used[:s.used]
	p.stamp++
	for _, u := range p.used[s.used:] {
		switch mark := &p.words[u.name]; mark.stamp {
		case bound:
			p.require(!u.assigned || mark.as != constant) // a function compiled alone would not know
		case p.stamp:
			kept[mark.index].assigned = kept[mark.index].assigned || u.assigned
		default:
			mark.stamp, mark.index = p.stamp, int32(len(kept))
			kept = append(kept, u)
		}
	}
	hoisted := p.declared[:s.declared]
	for _, d := range p.declared[s.declared:] {
		if d.as == variable && !ofFunction {
			hoisted = append(hoisted, d)
		}
	}
	p.used, p.declared = kept, hoisted
}

// A checkpoint is a token from which the source can be read again, once it is known that an expression
// was a pattern.
type checkpoint struct {
	at                               int
	used, privates, found, unsettled int32
}

func (p *parser) checkpoint() checkpoint {
	return checkpoint{p.at, int32(len(p.used)), int32(len(p.privates)), int32(len(p.found)), int32(p.unsettled)}
}

func (p *parser) rewind(to checkpoint) {
	p.budget -= p.at - to.at
	p.require(p.budget > 0)
	p.used, p.privates, p.found, p.unsettled = p.used[:to.used], p.privates[:to.privates], p.found[:to.found], int(to.unsettled)
	p.pos = to.at
	p.next()
}

// descend is undone by decrementing depth.
func (p *parser) descend() {
	const deepest = 2000
	p.depth++
	p.require(p.depth < deepest)
}

// sloppyOnly notes something that a later "use strict" may still forbid.
func (p *parser) sloppyOnly() {
	p.require(!p.strict)
	p.lastSloppy = p.at
}
