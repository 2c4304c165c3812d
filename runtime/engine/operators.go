package engine

import (
	"math/big"
	"slices"
	"unsafe"
)

// integer boxes a safe integer. Boxes are made many at a time, which costs a fraction as much.
func (r *Realm) integer(n int64) Value {
	if uint64(n) < 256 {
		return Int(n)
	}
	if r.boxesLeft == 0 {
		r.boxes, r.boxesLeft = new([16]int64), len(r.boxes)
	}
	r.boxesLeft--
	box := &r.boxes[r.boxesLeft]
	*box = n
	return iface{tabs.integer, unsafe.Pointer(box)}.value()
}

// An operation is a binary operator, with the loads before it and the jump after it.
type operation struct {
	standIn
	realm       *Realm
	op          opcode
	left, right place
	stacked     int // how many of its operands are on the stack already
	length      int

	jumpOn Value // nil if it does not jump
	jump   int
}

func (o *operation) exec(m *machine) {
	var left, right, result Value
	switch o.stacked {
	case 0:
		left, right = o.left.load(m), o.right.load(m)
	case 1:
		left, right = m.stack[m.sp-1], o.right.load(m)
	default:
		left, right = m.stack[m.sp-2], m.stack[m.sp-1]
	}
	switch a, b := ifaceOf(left), ifaceOf(right); {
	case a.tab == tabs.integer && b.tab == tabs.integer:
		result = o.realm.onIntegers(o.op, *(*int64)(a.data), *(*int64)(b.data))
	case left == nil || right == nil:
	case o.op == opSame || o.op == opNotSame:
		result = Bool(left.StrictEquals(right) == (o.op == opSame))
	case o.op == opElement && b.tab == tabs.integer && AsObject(left) != nil:
		result = storedAt(AsObject(left), int(*(*int64)(b.data)))
	case o.stacked == 2 && o.op == opAdd:
		result = o.realm.joined(left, right)
	case o.stacked == 2 && o.op == opShiftLeft && IsBigInt(left) && IsBigInt(right):
		o.realm.checkBigInt(left, right.Export().(*big.Int))
	}
	if result == nil {
		o.replaced.exec(m)
		return
	}
	if m.sp -= o.stacked; o.jumpOn == nil {
		m.push(result)
	} else if ifaceOf(result).data == ifaceOf(o.jumpOn).data {
		m.pc += o.jump
		return
	}
	m.pc += o.length
}

// onIntegers returns nil if the result is not a safe integer or a boolean.
func (r *Realm) onIntegers(op opcode, a, b int64) Value {
	switch op {
	case opAdd:
		a += b
	case opSubtract:
		a -= b
	case opAnd:
		a = int64(int32(a & b))
	case opOr:
		a = int64(int32(a | b))
	case opXor:
		a = int64(int32(a ^ b))
	case opShiftLeft:
		a = int64(int32(a) << (b & 31))
	case opShiftRight:
		a = int64(int32(a) >> (b & 31))
	case opShiftUnsigned:
		a = int64(uint32(a) >> (b & 31))
	case opLess:
		return Bool(a < b)
	case opAtMost:
		return Bool(a <= b)
	case opGreater:
		return Bool(a > b)
	case opAtLeast:
		return Bool(a >= b)
	case opSame:
		return Bool(a == b)
	case opNotSame:
		return Bool(a != b)
	default:
		return nil
	}
	if a > MaxSafeInteger || a < -MaxSafeInteger {
		return nil
	}
	return r.integer(a)
}

// An increment is ++ or --, with the load before it if there is one.
type increment struct {
	standIn
	realm    *Realm
	variable place
	by       int64
}

func (in *increment) exec(m *machine) {
	if in.variable.kind == opOther {
		in.onStack(m)
		return
	}
	if n := ifaceOf(in.variable.load(m)); n.tab == tabs.integer && uint64(*(*int64)(n.data)) < MaxSafeInteger {
		m.push(in.realm.integer(*(*int64)(n.data) + in.by))
		m.pc += 2
	} else {
		in.replaced.exec(m)
	}
}

// onStack also mends goja's result for what is no integer, which it leaves as a float even when it is whole.
func (in *increment) onStack(m *machine) {
	in.replaced.exec(m)
	if v := m.stack[m.sp-1]; ifaceOf(v).tab == tabs.float {
		m.stack[m.sp-1] = Num(v.ToFloat())
	}
}

// joined returns left + right if both are strings, and otherwise nil.
//
// goja links long strings, and copies them all when the result is first read, so a loop that both
// appends and reads is quadratic. A string that has been read is therefore moved to a buffer with
// room after it. Each string in that buffer is a prefix of the next, so none ever changes.
func (r *Realm) joined(left, right Value) Value {
	a, ok := left.(String)
	b, both := right.(String)
	if !ok || !both {
		return nil
	}
	r.checkStringLength(a.Length() + b.Length())
	if a.Length() < 4*ropeLength || ifaceOf(right).tab != tabs.ascii {
		return Concat(a, b)
	}
	if flat := ifaceOf(ToJSString(left)); flat.tab == tabs.ascii {
		text := *(*string)(flat.data)
		if unsafe.StringData(text) != unsafe.SliceData(r.growing) || len(text) != len(r.growing) {
			if ifaceOf(left).tab == tabs.ascii {
				return Concat(a, b)
			}
			r.growing = append(make([]byte, 0, len(text)+len(text)/4), text...)
		}
		r.growing = append(r.growing, *(*string)(ifaceOf(right).data)...)
		return asciiValue(unsafe.String(unsafe.SliceData(r.growing), len(r.growing)))
	}
	return Concat(a, b)
}

// checkBigInt refuses to make a bigint of more than 2³⁰ bits, as V8 does, from one that is not 0.
func (r *Realm) checkBigInt(from Value, bits *big.Int) {
	if bits.Sign() > 0 && bits.BitLen() > 30 && from.ToBoolean() {
		r.Throwf("RangeError", "Maximum BigInt size exceeded")
	}
}

// deletion is the delete operator with a computed key. goja searches an object's names from the
// first and then moves the rest, so emptying a large one from either end is quadratic.
type deletion struct{ standIn }

func (d *deletion) exec(m *machine) {
	o, key := AsObject(m.peek(1)), m.peek(0)
	if o == nil || implOf(o).tab != tabs.object || len(baseOf(o).propNames) < 32 || !IsString(key) && !IsNumber(key) || !baseOf(o).remove(nameOf(key)) {
		d.replaced.exec(m)
		return
	}
	m.sp--
	m.stack[m.sp-1] = True
	m.pc++
}

// remove deletes a plain property, unless the list of names is shared. It reports whether it did.
func (base *baseObject) remove(key name) bool {
	names := base.propNames
	if v := base.values[key]; v == nil || ifaceOf(v).tab == tabs.property || cap(names) > len(names) && names[:cap(names)][cap(names)-1] == copyMarker {
		return false
	}
	at, back := 0, len(names)-1
	for names[at] != key && names[back] != key {
		at, back = at+1, back-1
	}
	if names[at] == key {
		copy(names[1:], names[:at])
		names[0], base.propNames = "", names[1:]
	} else {
		at = back
		base.propNames = slices.Delete(names, at, at+1)
	}
	if delete(base.values, key); at < base.lastSortedPropLen {
		base.lastSortedPropLen--
	}
	if at < base.idxPropCount {
		base.idxPropCount--
	}
	return true
}

// throwing gives an error just the place of its throw. Without one, goja lists the whole stack.
type throwing struct{ standIn }

func (t *throwing) exec(m *machine) {
	if o := AsObject(m.peek(0)); o != nil && implOf(o).tab == tabs.error {
		(*errorObject)(implOf(o).data).stack = []stackFrame{{prg: m.prg, pc: m.pc}}
	}
	t.replaced.exec(m)
}
