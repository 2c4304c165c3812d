package engine

// The instructions that fusion.go makes.

import "slices"

// fused is what they all have.
type fused struct {
	withRealm
	values []node // to leave on the stack
	pops   int
	next   int // where the program goes on

	start, last, end int // of the sequence, and where its last step begins
	runs, misses     int
}

func (f *fused) unfused() instruction { return f.replaced }

func (f *fuser) header(start, last, end int) fused {
	h := fused{withRealm: withRealm{standIn{f.code[start]}, f.Realm}, pops: f.pops, start: start, last: last, end: end, next: f.after(end)}
	if len(f.values) > 0 {
		h.values = slices.Clone(f.values)
	}
	return h
}

// after follows the jump that may be at pc.
func (f *fuser) after(pc int) int {
	if op, in := f.at(pc); op == opJump {
		return pc + int(*operand[int32](in))
	}
	return pc
}

// prepare puts the values above the top of the stack.
func (f *fused) prepare(m *machine) bool {
	for len(m.stack) < m.sp+len(f.values) {
		m.stack = append(m.stack, nil)
	}
	for i, n := range f.values {
		v := evaluate(n, m)
		if v == nil {
			return false
		}
		m.stack[m.sp+i] = v
	}
	return true
}

func (f *fused) commit(m *machine) {
	m.sp += len(f.values) - f.pops
	m.pc = f.next
	f.runs++
}

// miss runs goja's instruction. A sequence that often gives up is split before its last step, until
// what gives up stands alone.
func (f *fused) miss(m *machine) {
	const patience = 16
	if f.misses++; f.misses > patience && f.misses > f.runs/4 {
		if m.prg.code[f.start] = f.replaced; f.last > f.start {
			f.realm.fuse(m.prg.code, f.last, f.end)
			f.realm.fuse(m.prg.code, f.start, f.last)
		}
	}
	f.replaced.exec(m)
}

func (f *fuser) pusher(start, end int) instruction {
	if op, in := f.at(start); end == start+1 && (op == opMember || op == opMethod) {
		return &memberRead{standIn{in}, f.siteFor(*operand[name](in)), op == opMethod}
	}
	h := f.header(start, end-1, end)
	then := f.invocation(h.next)
	if len(h.values) == 1 {
		return &pushOne{h, h.values[0], then}
	}
	return &pushSeveral{h, then}
}

// invocation returns nil unless there is a call at pc.
func (f *fuser) invocation(pc int) *invocation {
	op, in := f.at(pc)
	if op != opCall {
		known, _ := in.(*invocation)
		return known
	}
	return &invocation{standIn{in}, int(*operand[uint32](in))}
}

// A memberRead stands alone, and so can also call a getter.
type memberRead struct {
	standIn
	site   site
	method bool // the holder stays on the stack, as the receiver of a call
}

func (e *memberRead) unfused() instruction { return e.replaced }

func (e *memberRead) exec(m *machine) {
	holder := m.stack[m.sp-1]
	stored := e.site.stored(holder)
	if stored == nil {
		e.replaced.exec(m)
		return
	}
	if v := valueOf(stored, holder); e.method {
		m.push(v)
	} else {
		m.stack[m.sp-1] = v
	}
	m.pc++
}

type pushOne struct {
	fused
	value node
	then  *invocation // that comes next, and need not wait for its turn
}

func (p *pushOne) exec(m *machine) {
	v := evaluate(p.value, m)
	if v == nil {
		p.miss(m)
		return
	}
	m.sp -= p.pops
	m.push(v)
	p.runs++
	if m.pc = p.next; p.then != nil {
		p.then.exec(m)
	}
}

type pushSeveral struct {
	fused
	then *invocation
}

func (p *pushSeveral) exec(m *machine) {
	if !p.prepare(m) {
		p.miss(m)
	} else if p.commit(m); p.then != nil {
		p.then.exec(m)
	}
}

// consumer returns an instruction for the sequence so far and the one at pc, if that is a branch or an
// assignment.
func (f *fuser) consumer(start, pc, limit int) (made instruction, end int) {
	op, in := f.at(pc)
	var to target
	switch op {
	case opJumpIf, opJumpUnless, opKeepIf, opKeepUnless:
		if pc == start {
			return nil, 0
		}
		return f.branch(start, pc), pc + 1
	case opReturn:
		if len(f.values) > 1 {
			return nil, 0
		}
		value := f.pop()
		return &returning{f.header(start, pc, pc+1), value}, pc + 1
	case opStoreLocal, opStoreFixed, opStoreCaptured, opStoreLocalLexical, opStoreFixedLexical, opStoreCapturedLexical:
		if pc == start {
			return nil, 0
		}
		to = &variableTarget{variableOf(op, in), op == opStoreLocalLexical || op == opStoreFixedLexical || op == opStoreCapturedLexical}
	case opSetMember, opSetElement, opPutMember:
	default:
		return nil, 0
	}
	a := &assignment{value: f.pop(), target: to, keeps: op != opPutMember && !f.popsValue(in)}
	switch op {
	case opSetMember:
		a.target = &member{holder: f.pop(), site: f.siteFor(*operand[name](in))}
	case opSetElement:
		key := f.pop()
		a.target = &element{f.pop(), key}
	case opPutMember:
		a.target = &definition{holder: f.peek(0), site: f.siteFor(*operand[name](in))}
	default:
	}
	end = pc + 1
	if next, _ := f.at(end); a.keeps && next == opPop && end < limit {
		a.keeps, end = false, end+1
	}
	a.fused = f.header(start, pc, end)
	return a, end
}

// A branch jumps on a value's truth.
type branch struct {
	fused
	test   node
	on     bool
	target int
	keeps  bool // the value, if it jumps
}

func (f *fuser) branch(start, pc int) instruction {
	b := &branch{test: f.pop(), target: pc, keeps: true}
	b.fused = f.header(start, pc, pc+1)
	op, _ := f.at(pc)
	b.on = op == opJumpIf || op == opKeepIf
	// With && and ||, one jump leads to another on the same value.
	for b.keeps {
		op, in := f.at(b.target)
		if op < opJumpIf || op > opKeepUnless {
			break
		} else if b.on != (op == opJumpIf || op == opKeepIf) {
			b.target, b.keeps = b.target+1, false
		} else {
			b.target, b.keeps = b.target+int(*operand[int32](in)), op >= opKeepIf
		}
	}
	return b
}

func (b *branch) exec(m *machine) {
	v := evaluate(b.test, m)
	if v == nil || b.values != nil && !b.prepare(m) {
		b.miss(m)
		return
	}
	if b.commit(m); isTruthy(v) == b.on {
		if m.pc = b.target; b.keeps {
			m.push(v)
		}
	}
}

// A target is where an assignment goes.
type target interface {
	// store gives up by returning false.
	store(m *machine, v Value) bool
}

type assignment struct {
	fused
	value  node
	target target
	keeps  bool // the value stays on the stack
}

func (a *assignment) exec(m *machine) {
	v := evaluate(a.value, m)
	if v == nil || a.values != nil && !a.prepare(m) || !a.target.store(m, v) {
		a.miss(m)
	} else if a.commit(m); a.keeps {
		m.push(v)
	}
}

type variableTarget struct {
	place
	lexical bool // it must have been initialised
}

func (t *variableTarget) store(m *machine, v Value) bool {
	at := t.address(m)
	if t.lexical && *at == nil {
		return false
	}
	*at = v
	return true
}

func shapedIn(v Value) *shapedObject {
	if o := AsObject(v); o != nil {
		return shapedOf(o)
	}
	return nil
}

func (e *member) store(m *machine, v Value) bool {
	o := shapedIn(evaluate(e.holder, m))
	return o != nil && e.set(o, v)
}

// A definition is a property of an object literal, or a field of a class.
type definition member

func (d *definition) store(m *machine, v Value) bool {
	o := shapedIn(evaluate(d.holder, m))
	return o != nil && d.add(o, v)
}

func (e *element) store(m *machine, v Value) bool {
	o, key := AsObject(evaluate(e.holder, m)), ifaceOf(evaluate(e.key, m))
	if o == nil {
		return false
	} else if key.tab != tabs.integer {
		return shapedOf(o) != nil && shapedOf(o).overwrite(key.value(), v)
	}
	index := *(*int64)(key.data)
	if i := implOf(o); i.tab == tabs.typedArray && IsNumber(v) {
		return setIdx.on(i)(i.data, index, v, false)
	}
	if storedAt(o, int(index)) != nil {
		arrayOf(o).values[index] = v
		return true
	}
	a := denseArray(o)
	if a == nil || index != int64(a.length) || !realmOf(o).inheritsNoElements(a) {
		return false
	}
	a.add(v)
	return true
}
