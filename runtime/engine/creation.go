package engine

// These instructions make shaped and lean objects, in one allocation, where goja's would make objects
// with maps.

import "strings"

// creation returns what is to stand in for code[0] if that makes or fills an object, and otherwise nil.
func (r *Realm) creation(code []instruction, op opcode) instruction {
	first := withRealm{standIn{code[0]}, r}
	switch op {
	case opPlainFunction, opPlainArrow, opMethodFunction, opAsyncFunction, opAsyncArrow, opAsyncMethod:
		return r.closure(first, op)
	case opNewArray:
		return &arrayLiteral{first}
	case opPushElement:
		return &elementPush{first}
	case opPushElements:
		return &elementsPush{first}
	case opRest:
		return &restParameter{first}
	case opNewObject:
		return &objectLiteral{first, r.literalSize(code)}
	case opSpreadObject:
		return &objectSpread{first.standIn}
	case opMappedArguments, opUnmappedArguments:
		return &argumentsCreation{first, op == opMappedArguments}
	case opSetPrototype:
		return &linking{first, 1}
	case opClass:
		return &linking{first, 2}
	case opNew:
		return &construction{first}
	case opSuperCall:
		return &superCall{first, setReference()}
	default:
		return nil
	}
}

type withRealm struct {
	standIn
	realm *Realm
}

type closure struct {
	withRealm
	table *table
	proto *Object
}

// closure leaves to goja a function that may use super, which goja finds by the type of the function.
func (r *Realm) closure(first withRealm, op opcode) instruction {
	if op >= opAsyncFunction {
		r.stockPromises() // the class must be mended before a script can reach it through a promise of goja's
	}
	if source := operand[newFunc](first.replaced).source; op != opPlainFunction && op != opAsyncFunction &&
		(strings.Contains(source, "super") || strings.Contains(source, "eval")) {
		if op != opAsyncMethod {
			return nil
		}
		return step(func(m *machine) { // goja gives it the prototype of a plain function
			first.replaced.exec(m)
			baseOf(AsObject(m.peek(0))).prototype = asyncFunctionPrototype(r.VM)
		})
	}
	c := &closure{withRealm: first, proto: r.functionPrototype}
	if c.table = [...]*table{
		opPlainFunction: &tables.function, opPlainArrow: &tables.arrow, opMethodFunction: &tables.method,
		opAsyncFunction: &tables.asyncFunction, opAsyncArrow: &tables.asyncArrow, opAsyncMethod: &tables.asyncMethod,
	}[op]; op >= opAsyncFunction {
		c.proto = asyncFunctionPrototype(r.VM)
	}
	return c
}

func (c *closure) exec(m *machine) {
	made := operand[newFunc](c.replaced)
	all := new(struct {
		leanFunction
		impl arrowFuncObject // the other kinds are its first part
	})
	f := &all.impl
	f.prg, f.src, f.strict, f.stash, f.privEnv, f.newTarget = made.prg, made.source, made.strict, m.stash, m.privEnv, m.newTarget
	all.name, f.lenProp.value, f.lenProp.configurable = made.name, Int(made.length), true
	m.push(c.realm.adoptLean(&all.Object, &f.baseObject, &c.table.itab, "Function", c.proto))
	m.pc++
}

type arrayLiteral struct{ withRealm }

func (l *arrayLiteral) exec(m *machine) {
	room := int(*operand[uint32](l.replaced))
	if room == 0 { // most such arrays are then pushed to
		room = 2
	}
	m.push(l.realm.newArray(room).val)
	m.pc++
}

// add appends an element, or a hole, to an array that no script has seen yet.
func (a *arrayObject) add(v Value) {
	if a.values, a.length = append(a.values, v), a.length+1; v != nil {
		a.objCount++
	}
}

type elementPush struct{ withRealm }

func (*elementPush) exec(m *machine) {
	m.sp--
	arrayOf(AsObject(m.stack[m.sp-1])).add(m.stack[m.sp])
	m.pc++
}

type elementsPush struct{ withRealm }

func (p *elementsPush) exec(m *machine) {
	elements, ok := p.realm.spreadable(m.stack[m.sp-1])
	if !ok {
		filled(AsObject(m.stack[m.sp-2]))
		p.replaced.exec(m)
		return
	}
	m.sp--
	a := arrayOf(AsObject(m.stack[m.sp-1]))
	a.values, a.length, a.objCount = append(a.values, elements...), a.length+uint32(len(elements)), a.objCount+len(elements)
	m.pc++
}

type restParameter struct{ withRealm }

func (p *restParameter) exec(m *machine) {
	named := min(*operand[int](p.replaced), m.args)
	m.push(p.realm.ArrayOf(m.stack[m.sb+1+named : m.sb+1+m.args]...))
	m.pc++
}

type objectLiteral struct {
	withRealm
	room int
}

// literalSize guesses how many properties the literal that begins at code[0] has.
func (r *Realm) literalSize(code []instruction) (size int) {
	for _, in := range code[1:min(len(code), 64)] {
		if op := r.opcodeOf(in); op == opPutMember {
			size++
		} else if op == opNewObject {
			break
		}
	}
	return max(size, usualRoom)
}

func (l *objectLiteral) exec(m *machine) {
	m.push(l.realm.create(l.realm.ObjectPrototype, l.room).val)
	m.pc++
}

type objectSpread struct{ standIn }

func (s *objectSpread) exec(m *machine) {
	if source := AsObject(m.stack[m.sp-1]); source == nil || !assignPlain(AsObject(m.stack[m.sp-2]), source) {
		s.replaced.exec(m)
		return
	}
	m.sp--
	m.pc++
}
