package engine

// Most of the interpreter's time goes to passing from one small instruction to the next. Once a
// function or a loop has run a few times, each sequence of instructions that only works out values is
// turned into trees of nodes (nodes.go), and fused with the instruction that uses them (fused.go). The
// result takes the place of the sequence's first instruction. The others stay, since a jump may land
// among them.
//
// A fused instruction changes nothing until all its trees have values. If one gives up, it runs the
// instruction that it replaced, so goja alone decides what conversions and errors there are.

import "slices"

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

// unprepared is the first instruction of a program that has yet to run.
type unprepared struct{ withRealm }

func (u *unprepared) exec(m *machine) {
	r, code := u.realm, m.prg.code
	code[0] = u.replaced
	for pc, in := range code {
		switch op := r.opcodeOf(in); {
		case op == opAdd || op == opShiftLeft || op == opIncrement || op == opDecrement:
			code[pc] = r.mendedOperator(in, op)
		case (op == opJump || op == opJumpIf) && *operand[int32](in) < 0:
			code[pc] = &warming{withRealm: withRealm{standIn{in}, r}, from: pc + int(*operand[int32](in)), to: pc + 1}
		case op == opSetMember && *operand[name](in) == "length":
			code[pc] = &lengthAssignment{standIn{in}}
		case op >= opIterate && op <= opEnumerate:
			code[pc] = r.iteration(in, op)
		case op != opOther && op < opConstant:
			if made := r.creation(code[pc:], op); made != nil {
				code[pc] = made
			}
		}
	}
	code[0] = &warming{withRealm: withRealm{standIn{code[0]}, r}, to: len(code)}
}

// warmUp is about how often code must run to repay its fusing.
const warmUp = 24

// warming counts the runs of a function, at its start, or of a loop, at its end.
type warming struct {
	withRealm
	from, to, runs int
}

func (w *warming) exec(m *machine) {
	if w.runs++; w.runs < warmUp {
		w.replaced.exec(m)
		return
	}
	m.prg.code[m.pc] = w.replaced
	w.realm.fuse(m.prg.code, w.from, w.to)
}

// A fuser follows what a sequence of instructions would do to the stack.
type fuser struct {
	*Realm
	code   []instruction
	values []node // that it would leave there
	pops   int    // how many of those already there it would take
}

// fuse fuses a range of code afresh.
func (r *Realm) fuse(code []instruction, from, to int) {
	landings := make([]bool, to-from+1)
	for pc := from; pc < to; pc++ {
		for {
			temporary, ok := code[pc].(interface{ unfused() instruction })
			if !ok {
				break
			}
			code[pc] = temporary.unfused()
		}
		if op := r.opcodeOf(code[pc]); op >= opJump && op <= opOtherJump {
			if target := pc + int(*operand[int32](code[pc])); from <= target && target <= to {
				landings[target-from] = true
			}
		}
	}
	f := fuser{Realm: r, code: code}
	for pc, end := from, from; pc < to; {
		if table, length := f.switchTable(pc); table != nil && pc+length <= to {
			code[pc], pc = table, pc+length
			continue
		}
		for end <= pc || end < to && !landings[end-from] {
			end++
		}
		pc = f.sequence(pc, end)
	}
}

func (w *warming) unfused() instruction { return w.replaced }

// at returns an instruction's opcode, and goja's own instruction unless ours does something else.
func (f *fuser) at(pc int) (opcode, instruction) {
	in := f.code[min(pc, len(f.code)-1)]
	if ours, ok := in.(*mendedOperator); ok {
		return ours.op, ours.replaced
	}
	return f.opcodeOf(in), in
}

// sequence fuses as much as it can from start on, and returns where that ends.
func (f *fuser) sequence(start, limit int) int {
	const longest = 64
	f.values, f.pops = f.values[:0], 0
	pc, sound := start, start
	for pc < min(limit, start+longest) {
		length := f.evaluate(pc, limit)
		if length == 0 {
			break
		}
		// Values that are put on the stack must not overwrite what later ones may need.
		if pc += length; f.pops == 0 || len(f.values) == 1 {
			sound = pc
		}
	}
	count, pops := len(f.values), f.pops
	if pc < limit {
		if in, end := f.consumer(start, pc, limit); in != nil && (f.pops == 0 || len(f.values) == 0) {
			f.code[start] = in
			return end
		}
	}
	if sound == start {
		if op, in := f.at(start); op == opCall {
			f.code[start] = f.invocation(start)
		} else if op == opEnterStashless {
			sizes := operand[enterFuncStashless](in)
			f.code[start] = &frameEntry{standIn{in}, int(sizes.args), int(sizes.stackSize)}
		}
		return start + 1
	}
	if sound != pc || count != len(f.values) || pops != f.pops {
		f.values, f.pops = f.values[:0], 0
		for pc = start; pc < sound; {
			pc += f.evaluate(pc, sound)
		}
	}
	if op, _ := f.at(start); sound-start > 1 || op >= opMember {
		f.code[start] = f.pusher(start, sound)
	}
	return sound
}

func (f *fuser) push(n node) { f.values = append(f.values, n) }

// peek returns the node for a value that stays on the stack.
func (f *fuser) peek(depth int) node {
	if depth < len(f.values) {
		return f.values[len(f.values)-1-depth]
	}
	return &stacked{len(f.values) - 1 - depth - f.pops}
}

func (f *fuser) pop() node {
	n := f.peek(0)
	if len(f.values) == 0 {
		f.pops++
	} else {
		f.values = f.values[:len(f.values)-1]
	}
	return n
}

// evaluate follows an instruction that only works out a value. It returns how many it took, which is 0
// for any other.
func (f *fuser) evaluate(pc, limit int) int {
	op, in := f.at(pc)
	switch ours := in.(type) {
	case *globalLoad:
		f.load(ours, ours.callee)
		return 1
	case *importLoad:
		f.load(ours, ours.callee)
		return 1
	}
	switch op {
	case opConstant:
		f.push(constantOf(*operand[Value](in)))
	case opUndefined:
		f.push(constantOf(Undefined))
	case opThis:
		f.push(&fixed{})
	case opLoadLocal, opLoadLocalLexical, opLoadFixed, opLoadFixedLexical, opLoadCaptured, opLoadCapturedLexical:
		v := variableOf(op, in)
		if v == nil || f.mayLackArguments(op, in) {
			return 0
		}
		f.push(v)
	case opDuplicate:
		f.push(f.peek(0))
	case opCopyDown:
		depth := int(*operand[uint32](in))
		if depth >= len(f.values) {
			return 0
		}
		f.values[len(f.values)-1-depth] = f.peek(0)
	case opMember:
		f.push(&member{holder: f.pop(), site: f.siteFor(*operand[name](in))})
	case opMethod:
		holder := f.peek(0)
		if len(f.values) > 0 {
			holder = &stacked{len(f.values) - 1}
		}
		f.push(&member{holder, f.siteFor(*operand[name](in)), true})
	case opCall:
		if !f.pureCall(int(*operand[uint32](in))) {
			return 0
		}
	case opElement:
		key := f.pop()
		f.push(&element{f.pop(), key})
	case opElementToUpdate:
		f.push(&element{f.peek(1), f.peek(0)})
	case opInstanceOf:
		class := f.pop()
		f.push(&instanceTest{f.pop(), class, f.siteFor("prototype")})
	case opNot:
		f.push(&negation{f.pop()})
	case opTypeOf:
		return f.typeTest(pc, limit)
	default:
		return f.operator(op)
	}
	return 1
}

func (f *fuser) load(n node, callee bool) {
	if callee {
		f.push(constantOf(Undefined))
	}
	f.push(n)
}

// mayLackArguments reports whether an instruction reads an argument, in one of the few functions for
// which goja does not make up those that were left out.
func (f *fuser) mayLackArguments(op opcode, in instruction) bool {
	return op == opLoadLocalLexical && *operand[int](in) < 0 && !slices.Contains([]opcode{opEnter, opEnterStashless}, f.opcodeOf(originalOf(f.code[0])))
}

// A place is a variable as a node.
type place interface {
	node
	address(m *machine) *Value
}

// variableOf returns the variable that an instruction loads or stores.
func variableOf(op opcode, in instruction) place {
	var v variable
	if op == opLoadCaptured || (op == opLoadLocal || op == opLoadFixed) && *operand[int](in) != 0 { // 0 is the receiver
		v.unset = Undefined
	}
	switch op {
	case opLoadCaptured, opLoadCapturedLexical, opStoreCaptured, opStoreCapturedLexical:
		both := int(*operand[uint32](in))
		v.index = both & (1<<24 - 1)
		return &captured{v, both >> 24}
	case opLoadFixed, opLoadFixedLexical, opStoreFixed, opStoreFixedLexical:
		v.index = *operand[int](in)
	default:
		if v.index = *operand[int](in); v.index > 0 {
			return &local{v}
		}
		v.index = -v.index
	}
	return &fixed{v}
}

func (f *fuser) typeTest(pc, limit int) int {
	load, text := f.at(pc + 1)
	op, _ := f.at(pc + 2)
	if pc+3 > limit || load != opConstant || op < opSame || !IsString(*operand[Value](text)) {
		return 0
	}
	f.push(&typeTest{f.pop(), (*operand[Value](text)).String(), op == opSame || op == opEqual})
	return 3
}

func (f *fuser) operator(op opcode) int {
	if op < opIncrement {
		return 0
	}
	b := operands{op: op, realm: f.Realm}
	with := func(op opcode, n int) { b.op, b.right = op, constantOf(Int(n)) }
	switch op {
	case opIncrement:
		with(opAdd, 1)
	case opDecrement:
		with(opSubtract, 1)
	case opNegate:
		with(opMultiply, -1)
	case opToNumber:
		with(opMultiply, 1)
	case opInvert:
		with(opXor, -1)
	default:
		b.right = f.pop()
	}
	b.left = f.pop()
	_, leftUnboxed := b.left.(*arithmetic)
	_, rightUnboxed := b.right.(*arithmetic)
	switch unboxed := leftUnboxed || rightUnboxed; {
	case op >= opSame && !unboxed:
		f.push(&equality{b})
	case op >= opLess:
		f.push(&comparison{b})
	case op == opAdd && (!unboxed || isText(b.left) || isText(b.right)):
		f.push(&sum{b})
	default:
		f.push(&arithmetic{b})
	}
	return 1
}

func isText(n node) bool {
	c, ok := n.(*constant)
	return ok && IsString(c.v)
}
