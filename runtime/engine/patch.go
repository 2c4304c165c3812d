package engine

// goja's compiler is used as it is. What it produces is then mended, by putting instructions of our
// own in the place of some of its: one for one, so that jumps and positions stay right.

import (
	"strings"

	"github.com/gonode/gonode/runtime/engine/syntax"
)

// A step is an instruction written as a function. One that does not jump ends with m.pc++.
type step func(m *machine)

func (s step) exec(m *machine) { s(m) }

// pushing returns an instruction that pushes what value returns.
func pushing(value func() Value) instruction {
	return step(func(m *machine) {
		m.push(value())
		m.pc++
	})
}

// A patcher mends the code of one tree.
type patcher struct {
	*unitPatcher
	tree       *syntax.Tree
	connection *connection // of a deferred function
}

// A unitPatcher is what the trees of a source share.
type unitPatcher struct {
	realm     *Realm
	unit      *unit
	dynamic   bool   // a name may be found in a with object, or among an eval's variables
	evalScope *stash // of a direct eval's caller

	globals map[globalUse]instruction
}

type programKind uint8

const (
	otherProgram     programKind = iota
	functionProgram              // it has a new.target of its own
	coroutineProgram             // a function too: a generator that we drive ourselves
)

// program mends a function's code and that of the functions in it. It reports whether the code
// reads new.target.
func (p *patcher) program(prg *program, kind programKind) (readsNewTarget bool) {
	if prg == nil {
		return false
	}
	r := p.realm
	if !p.tree.IsWhole() {
		if p.stub(prg, kind) {
			prg.srcMap[0].srcPos = p.tree.Position(prg.srcMap[0].srcPos)
			return false
		}
		for i, item := range prg.srcMap {
			prg.srcMap[i].srcPos = p.tree.Position(item.srcPos)
		}
	}
	var shortCircuits []int
	for pc, in := range prg.code {
		op := r.opcodeOf(in)
		if opPlainFunction <= op && op <= opClass { // each has its name in the same place
			made := &operand[newFunc](in).name
			*made = name(p.unit.text.OriginalName(string(*made)))
		}
		switch op {
		case opLoadName, opLoadCallee:
			prg.code[pc] = p.load(in, op == opLoadCallee)
		case opResolveName:
			if p.imported(*operand[name](in)) != nil {
				prg.code[pc] = step(func(*machine) { r.Throwf("TypeError", "Assignment to constant variable.") })
			} else {
				prg.code[pc] = p.confined(in, false)
			}
		case opGlobal, opDeclareGlobal:
			prg.code[pc] = p.confined(in, op == opDeclareGlobal)
		case opPlainFunction, opMethodFunction, opAsyncFunction, opAsyncMethod, opGenerator:
			prg.code[pc] = p.function(in, op == opGenerator)
		case opPlainArrow, opAsyncArrow:
			readsNewTarget = p.program(operand[newFunc](in).prg, otherProgram) || readsNewTarget
		case opClass:
			p.program(operand[newClass](in).ctor, otherProgram)
			p.program(operand[newClass](in).initFields, otherProgram)
		case opStaticFields:
			p.program(operand[newStaticFieldInit](in).initFields, otherProgram)
		case opSuspend, opAsyncIterate:
			prg.code[pc] = r.suspending(in, op == opSuspend, kind == coroutineProgram)
		case opPower:
			prg.code[pc] = power{in, r}
		case opConcat:
			prg.code[pc] = concatenation{in, r}
		case opShortCircuit:
			shortCircuits = append(shortCircuits, pc)
		case opNewTarget:
			readsNewTarget = true
		case opDelete:
			prg.code[pc] = &deletion{standIn{in}}
		case opThrow:
			prg.code[pc] = &throwing{standIn{in}}
		case opTemplate:
			prg.code[pc] = &template{making: in}
		case opReference:
			prg.code[pc] = r.referencing(in)
		default:
			prg.code[pc] = p.reconnected(in, op)
		}
	}
	for _, pc := range shortCircuits {
		prg.code[pc] = r.shortCircuit(prg.code[pc:])
	}
	if len(prg.code) > 0 {
		if readsNewTarget && kind != otherProgram {
			prg.code[0] = forgettingNewTarget(prg.code[0])
		}
		prg.code[0] = &unprepared{withRealm{standIn{prg.code[0]}, r}}
	}
	return readsNewTarget
}

func (p *patcher) function(in instruction, generator bool) instruction {
	f := operand[newFunc](in)
	if f.name == syntax.ExportsFunction {
		p.unit.module.locateExports(f.prg)
	}
	isModule := p.unit.evalCaller == nil && p.unit.module != nil && f.prg.srcMap[0].srcPos == 1
	async := generator && strings.HasPrefix(f.source, "async")
	if async {
		p.program(f.prg, coroutineProgram)
	} else {
		p.program(f.prg, functionProgram)
	}
	if !async || isModule {
		return in
	}
	r := p.realm
	return step(func(m *machine) {
		in.exec(m)
		r.makeAsyncGeneratorFunction(AsObject(m.peek(0)))
	})
}

// load returns what reads a name that no enclosing function declares.
func (p *patcher) load(in instruction, callee bool) instruction {
	variable := *operand[name](in)
	if strings.HasPrefix(string(variable), " ") {
		return p.hook(string(variable), in)
	}
	if binding := p.imported(variable); binding != nil {
		return &importLoad{binding, callee}
	}
	if p.dynamic {
		return p.confined(in, false)
	}
	use := globalUse{variable, partsOf(in).tab}
	if p.globals[use] == nil {
		if p.globals == nil {
			p.globals = map[globalUse]instruction{}
		}
		p.globals[use] = &globalLoad{otherwise: in, callee: callee, site: p.realm.siteFor(variable)}
	}
	return p.globals[use]
}

func (p *patcher) confined(in instruction, declares bool) instruction {
	if w := p.unit.source.World; w != nil {
		return w.confine(in, declares)
	}
	return in
}

func (p *patcher) imported(variable name) *importBinding {
	if p.unit.module == nil {
		return nil
	}
	for s := p.evalScope; s != nil && s.outer != nil; s = s.outer {
		if _, hidden := s.names[variable]; hidden {
			return nil
		}
	}
	return p.unit.module.imports[variable]
}

// hook returns the instruction for one of the names that package syntax writes.
func (p *patcher) hook(hook string, in instruction) instruction {
	r, u := p.realm, p.unit
	if literal, ok := strings.CutPrefix(hook, syntax.HookRegExp); ok {
		return r.regExpLiteral(literal)
	}
	switch hook {
	case syntax.HookImport:
		function := r.NewFunction("", 0, func(c Call) Value { return r.importCall(u, c.Argument(0), c.Argument(1)) })
		return pushing(func() Value { return function })
	case syntax.HookImportMeta:
		return pushing(u.module.importMeta)
	case syntax.HookArguments:
		*operand[name](in) = "arguments"
		return step(func(m *machine) {
			defer func(inner *stash) { m.stash = inner }(m.stash)
			m.stash = r.globalScope
			in.exec(m)
		})
	case syntax.HookModuleResources:
		return pushing(func() Value { return u.module.resourceList() })
	case syntax.HookReturning:
		return pushing(func() Value { return Bool(r.coroutine.returning != nil) })
	case syntax.HookReturnValue:
		return pushing(func() (v Value) {
			v, r.coroutine.returning = Or(r.coroutine.returning, Undefined), nil
			return v
		})
	}
	if value := r.usingHook(hook); value != nil {
		return pushing(value)
	}
	return in
}
