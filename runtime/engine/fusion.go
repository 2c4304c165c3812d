package engine

// Most of the interpreter's time goes to passing from one small instruction to the next. When a
// function first runs, common sequences are fused: the first instruction of each gives way to one
// that does the work of them all. The others stay, since a jump may land among them. A fused
// instruction that meets anything unusual runs the one that it replaced, so goja alone decides what
// conversions and errors there are.

// A standIn is an instruction in the place of one of goja's.
type standIn struct{ replaced instruction }

func (s *standIn) original() instruction { return s.replaced }

// originalOf returns goja's instruction, whatever stands in for it.
func originalOf(in instruction) instruction {
	for {
		s, ok := in.(interface{ original() instruction })
		if !ok {
			return in
		}
		in = s.original()
	}
}

// unfused is the first instruction of a program that has yet to run.
type unfused struct {
	standIn
	realm *Realm
}

func (u *unfused) exec(m *machine) {
	code := m.prg.code
	code[0] = u.replaced
	for pc := 1; pc < len(code); pc++ {
		if table, length := u.realm.switchTable(code[pc:]); table != nil {
			code[pc], pc = table, pc+length-1
		} else if fused := u.realm.fuse(code[pc:]); fused != nil {
			code[pc] = fused
		}
	}
}

// A place is where an instruction that only pushes a value finds it.
type place struct {
	kind     opcode
	index    int
	constant Value
}

// placeOf returns a place of kind opOther for any other instruction.
func (r *Realm) placeOf(in instruction) (p place) {
	switch p.kind = r.opcodeOf(in); p.kind {
	case opConstant:
		p.constant = *operand[Value](in)
	case opUndefined:
		p.kind, p.constant = opConstant, Undefined
	case opThis:
		p.kind = opFixedLocal
	case opLocal, opFixedLocal:
		if p.index = *operand[int](in); p.index < 0 {
			p.kind, p.index = opArgument, -p.index
		} else if p.index == 0 {
			p.kind = opFixedLocal
		}
	case opCaptured:
		p.index = int(*operand[uint32](in))
	default:
		p.kind = opOther
	}
	return p
}

// load returns nil for a variable that has not been set.
func (p *place) load(m *machine) Value {
	switch p.kind {
	case opConstant:
		return p.constant
	case opLocal:
		return m.stack[m.sb+m.args+p.index]
	case opCaptured:
		scope := m.stash
		for range p.index >> 24 {
			scope = scope.outer
		}
		return scope.values[p.index&(1<<24-1)]
	case opArgument:
		if p.index > m.args {
			return nil
		}
	default:
	}
	return m.stack[m.sb+p.index]
}

// fuse returns what is to stand in for code[0], or nil.
func (r *Realm) fuse(code []instruction) instruction {
	at := func(i int) instruction { return code[min(i, len(code)-1)] }
	var places [2]place
	loads := 0
	for ; loads < min(2, len(code)-1); loads++ {
		if places[loads] = r.placeOf(code[loads]); places[loads].kind == opOther {
			break
		}
	}
	first := standIn{code[0]}
	switch op := r.opcodeOf(at(loads)); {
	case op >= opAdd:
		b := &operation{standIn: first, realm: r, op: op, stacked: 2 - loads, length: loads + 1}
		if b.right = places[max(loads-1, 0)]; loads == 2 {
			b.left = places[0]
		}
		if jump := r.opcodeOf(at(b.length)); op >= opLess && (jump == opJumpIf || jump == opJumpUnless) {
			b.jumpOn, b.jump = Bool(jump == opJumpIf), b.length+int(*operand[int32](at(b.length)))
			b.length++
		}
		return b
	case op == opIncrement && loads < 2:
		return &increment{first, r, places[0], 1}
	case op == opDecrement && loads < 2:
		return &increment{first, r, places[0], -1}
	case (op == opMember || op == opMethod) && loads == 1:
		return &memberLoad{first, places[0], op == opMethod, r.siteFor(*operand[name](code[1]))}
	case (op == opJumpIf || op == opJumpUnless) && loads == 1:
		return &variableTest{first, places[0], op == opJumpIf, 1 + int(*operand[int32](code[1]))}
	}
	return r.creation(code)
}

// A memberLoad reads a property of a variable.
type memberLoad struct {
	standIn
	holder place
	method bool // the holder stays on the stack, as the receiver of a call
	site
}

func (l *memberLoad) exec(m *machine) {
	holder := l.holder.load(m)
	o := AsObject(holder)
	if o == nil {
		if s, ok := holder.(String); ok && l.key == "length" && !l.method {
			m.push(l.realm.integer(int64(s.Length())))
			m.pc += 2
		} else {
			l.replaced.exec(m)
		}
		return
	}
	m.push(holder)
	m.pc++ // a getter's caller is the second instruction
	var v Value
	if v = l.get(holder); v == nil {
		v = Get(o, Key{name: l.key})
	}
	if m.pc++; l.method {
		m.push(v)
	} else {
		m.stack[m.sp-1] = v
	}
}

// A variableTest jumps on a variable's truth.
type variableTest struct {
	standIn
	variable place
	on       bool
	jump     int
}

func (t *variableTest) exec(m *machine) {
	switch v := t.variable.load(m); {
	case v == nil:
		t.replaced.exec(m)
	case v.ToBoolean() == t.on:
		m.pc += t.jump
	default:
		m.pc += 2
	}
}

// A switchTable finds the first of a run of constant cases that matches, where goja tries each.
type switchTable struct {
	standIn
	subject place // of kind opOther if it is on the stack
	numbers map[int64]int
	strings map[name]int
	length  int
}

const minTableCases = 4

// switchTable looks for cases that goja has compiled as: subject, constant, ===, jump unless, pop
// if the subject is on the stack, jump.
func (r *Realm) switchTable(code []instruction) (table instruction, length int) {
	subject, size := r.placeOf(code[0]), 5
	if subject.kind == opOther {
		size++
	}
	isCase := func(code []instruction) bool {
		if len(code) < size || r.opcodeOf(code[1]) != opConstant || r.opcodeOf(code[2]) != opSame || r.opcodeOf(code[3]) != opJumpUnless ||
			int(*operand[int32](code[3])) != size-3 || r.opcodeOf(code[size-1]) != opJump {
			return false
		}
		if label := *operand[Value](code[1]); ifaceOf(label).tab != tabs.integer && !IsString(label) {
			return false
		} else if own := r.placeOf(code[0]); size == 5 {
			return own.kind == subject.kind && own.index == subject.index && own.kind != opConstant
		}
		return r.opcodeOf(code[0]) == opDuplicate
	}
	for isCase(code[length:]) {
		length += size
	}
	if length < minTableCases*size {
		return nil, 0
	}
	t := &switchTable{standIn{code[0]}, subject, map[int64]int{}, map[name]int{}, length}
	for at := length - size; at >= 0; at -= size {
		if label := *operand[Value](code[at+1]); IsString(label) {
			t.strings[nameOf(label)] = at + 4
		} else {
			t.numbers[label.ToInteger()] = at + 4
		}
	}
	return t, length
}

func (t *switchTable) exec(m *machine) {
	var v Value
	if t.subject.kind == opOther {
		v = m.stack[m.sp-1]
	} else {
		v = t.subject.load(m)
	}
	jump := 0
	switch i := ifaceOf(v); {
	case i.tab == tabs.integer:
		jump = t.numbers[*(*int64)(i.data)]
	case v == nil || i.tab == tabs.float:
		t.replaced.exec(m)
		return
	case IsString(v):
		jump = t.strings[nameOf(v)]
	}
	if jump == 0 {
		jump = t.length
	}
	m.pc += jump
}
