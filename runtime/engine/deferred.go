package engine

// A function of a large source is compiled when it is first called: see syntax/deferred.go.

import (
	"strconv"
	"strings"
	"unsafe"

	"github.com/gonode/gonode/runtime/engine/syntax"
	"github.com/gonode/gonode/runtime/engine/syntax/outline"
)

// A stub is the only instruction of a function that has yet to be compiled.
type stub struct {
	*unitPatcher
	function *outline.Function
	kind     programKind
	shared   []instruction // that read its free variables
}

// sharedIn finds a program's call of syntax.HookShared, and returns what follows the hook's name, and
// the code from its arguments on.
func (r *Realm) sharedIn(code []instruction) (suffix string, arguments []instruction, found bool) {
	for pc, in := range code {
		if r.opcodeOf(in) == opLoadName {
			suffix, found = strings.CutPrefix(string(*operand[name](in)), syntax.HookShared)
			return suffix, code[pc+1:], found
		}
	}
	return "", nil, false
}

// stub reports whether a program is a stub, and if so has it wait for its first call.
func (p *patcher) stub(prg *program, kind programKind) bool {
	const preamble = 10
	suffix, arguments, found := p.realm.sharedIn(prg.code[:min(len(prg.code), preamble)])
	if !found {
		return false
	}
	index, _ := strconv.Atoi(suffix)
	f := p.tree.Deferred[index]
	shared := arguments[:len(f.Free)]
	for i, in := range shared {
		shared[i] = p.reconnected(in, p.realm.opcodeOf(in))
	}
	prg.code[0] = &stub{p.unitPatcher, f, kind, shared}
	prg.code, prg.srcMap = prg.code[:1], prg.srcMap[:1]
	return true
}

// A connection tells where the variables really are that a deferred function was compiled to find in a
// function round it. Each has a depth in its high byte, and an index.
type connection struct {
	first  uint32 // the least index that is one of them
	places []uint32
}

const indexMask = 1<<24 - 1

// reconnected returns the instruction, or one like it that uses the real variable.
func (p *patcher) reconnected(in instruction, op opcode) instruction {
	switch c := p.connection; {
	case c == nil:
	case op == opNamedCaptured:
		named := operand[resolveMixed](in)
		named.idx = c.resolve(named.idx)
	case op == opLoadCaptured || op == opLoadCapturedLexical || op == opStoreCaptured || op == opStoreCapturedLexical:
		if place := *operand[uint32](in); place&indexMask >= c.first {
			changed := iface{partsOf(in).tab, unsafe.Pointer(new(c.resolve(place)))}
			return *(*instruction)(unsafe.Pointer(&changed))
		}
	}
	return in
}

func (c *connection) resolve(place uint32) uint32 {
	if place&indexMask < c.first {
		return place
	}
	return place&^indexMask + c.places[place&indexMask-c.first]
}

func (s *stub) exec(m *machine) {
	r, u := s.realm, s.unit
	var names [2][]string // of the variables, and of the lexicals
	var places [2][]uint32
	for i, in := range s.shared {
		if op := r.opcodeOf(in); op == opLoadCaptured || op == opLoadCapturedLexical {
			which := op - opLoadCaptured
			names[which], places[which] = append(names[which], s.function.Free[i]), append(places[which], *operand[uint32](in))
		}
	}
	tree, first, err := syntax.ParseDeferred(u.text, s.function, names[0], names[1])
	r.checkParsed(u, err)
	tree.Program.File = &u.file
	around := r.firstFunction(programOf(r.compileTree(u, tree, s.function.Strict, true, nil)))

	all := append(places[0], places[1]...)
	c := &connection{uint32(first), make([]uint32, len(all)+1)} // the arguments object may be among them
	_, arguments, _ := r.sharedIn(around.code)
	for i, in := range arguments[:len(all)] {
		if op := r.opcodeOf(in); op == opLoadCaptured || op == opLoadCapturedLexical { // or else the function does not use it
			c.places[*operand[uint32](in)-c.first] = all[i]
		}
	}
	compiled, start := r.firstFunction(around), m.prg.srcMap[0].srcPos
	(&patcher{s.unitPatcher, tree, c}).program(compiled, s.kind)
	m.prg.code, m.prg.srcMap = compiled.code, compiled.srcMap
	m.prg.srcMap[0].srcPos = start
}

// firstFunction returns the code of the first function that a program makes.
func (r *Realm) firstFunction(prg *program) *program {
	for _, in := range prg.code {
		if op := r.opcodeOf(in); opPlainFunction <= op && op <= opGenerator {
			return operand[newFunc](in).prg
		}
	}
	return nil
}
