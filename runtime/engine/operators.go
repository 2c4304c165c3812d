package engine

// The nodes for operators, and the mends of those that goja gets wrong or makes quadratic.

import (
	"math"
	"math/big"
	"unsafe"
)

// integer boxes a safe integer. Boxes are made many at a time, which costs a fraction as much.
func (r *Realm) integer(n int64) Value {
	if uint64(n) < uint64(len(tables.integers)) {
		return iface{tabs.integer, unsafe.Pointer(&tables.integers[n])}.value()
	}
	return iface{tabs.integer, r.box(uint64(n))}.value()
}

func (r *Realm) box(bits uint64) unsafe.Pointer {
	if r.boxesLeft == 0 {
		r.boxes, r.boxesLeft = new([16]uint64), len(r.boxes)
	}
	r.boxesLeft--
	box := &r.boxes[r.boxesLeft&15]
	*box = bits
	return unsafe.Pointer(box)
}

// Num is the package's Num for code that makes many numbers.
func (r *Realm) Num(f float64) Value {
	if v := r.boxed(fromFloat(f)); v != nil {
		return v
	}
	return Num(f)
}

// boxed returns nil for NaN.
func (r *Realm) boxed(n number) Value {
	if n.integer != fraction {
		return r.integer(n.integer)
	} else if n.float != n.float {
		return nil
	}
	return iface{tabs.float, r.box(math.Float64bits(n.float))}.value()
}

// fromInteger rounds one that is past goja's range.
func fromInteger(n int64) number {
	if uint64(n+1<<53) <= 1<<54 {
		return number{integer: n}
	}
	return fromFloat(float64(n))
}

func fromFloat(f float64) number {
	if n := int64(f); float64(n) == f && uint64(n+1<<53) <= 1<<54 && (n != 0 || !math.Signbit(f)) {
		return number{integer: n}
	}
	return number{fraction, f}
}

func (n number) plus(other number) number {
	if n.integer != fraction && other.integer != fraction {
		return fromInteger(n.integer + other.integer)
	}
	return fromFloat(n.asFloat() + other.asFloat())
}

type operands struct {
	left, right node
	op          opcode
	realm       *Realm
}

// An arithmetic is an operator whose operands and result are numbers.
type arithmetic struct{ operands }

func (a *arithmetic) value(m *machine) Value { return a.realm.boxed(a.number(m)) }

func (a *arithmetic) number(m *machine) number {
	x, y := evaluateNumber(a.left, m), evaluateNumber(a.right, m)
	i, j := x.integer, y.integer
	if i == fraction || j == fraction {
		if a.op < opAnd {
			return a.onFloats(x.asFloat(), y.asFloat())
		} else if !(math.Abs(x.asFloat()) < 1<<63 && math.Abs(y.asFloat()) < 1<<63) {
			return giveUp()
		}
		i, j = int64(x.asFloat()), int64(y.asFloat())
	}
	switch a.op {
	case opAdd:
		return fromInteger(i + j)
	case opSubtract:
		return fromInteger(i - j)
	case opMultiply:
		if i > 0 && j > 0 && i|j < 1<<31 {
			return fromInteger(i * j)
		}
	case opRemainder:
		if i >= 0 && j > 0 {
			return number{integer: i % j}
		}
	case opAnd:
		return number{integer: int64(int32(i & j))}
	case opOr:
		return number{integer: int64(int32(i | j))}
	case opXor:
		return number{integer: int64(int32(i ^ j))}
	case opShiftLeft:
		return number{integer: int64(int32(i) << (j & 31))}
	case opShiftRight:
		return number{integer: int64(int32(i) >> (j & 31))}
	case opShiftUnsigned:
		return number{integer: int64(uint32(i) >> (j & 31))}
	default:
	}
	return a.onFloats(float64(i), float64(j))
}

func (a *arithmetic) onFloats(x, y float64) number {
	switch a.op {
	case opAdd:
		return fromFloat(x + y)
	case opSubtract:
		return fromFloat(x - y)
	case opMultiply:
		return fromFloat(x * y)
	case opDivide:
		return fromFloat(x / y)
	default:
		return fromFloat(math.Mod(x, y))
	}
}

// A sum is a + whose operands may be strings.
type sum struct{ operands }

func (s *sum) number(m *machine) number {
	return evaluateNumber(s.left, m).plus(evaluateNumber(s.right, m))
}

func (s *sum) value(m *machine) Value {
	left, right := evaluate(s.left, m), evaluate(s.right, m)
	switch a, b := IsNumber(left), IsNumber(right); {
	case a && b:
		return s.realm.boxed(numberIn(left).plus(numberIn(right)))
	case a:
		left = ToJSString(left)
	case b:
		right = ToJSString(right)
	}
	return s.realm.joined(left, right)
}

// A comparison is <, <=, > or >=, or the equality of a number that need not be boxed.
type comparison struct{ operands }

func (*comparison) number(*machine) number { return giveUp() }

func (c *comparison) value(m *machine) Value {
	x, y := evaluateNumber(c.left, m), evaluateNumber(c.right, m)
	if x.integer != fraction && y.integer != fraction {
		return compare(c.op, x.integer, y.integer)
	} else if a, b := x.asFloat(), y.asFloat(); a == a && b == b {
		return compare(c.op, a, b)
	}
	return nil
}

func compare[T int64 | float64](op opcode, x, y T) Value {
	switch op {
	case opLess:
		return Bool(x < y)
	case opAtMost:
		return Bool(x <= y)
	case opGreater:
		return Bool(x > y)
	case opAtLeast:
		return Bool(x >= y)
	case opSame, opEqual:
		return Bool(x == y)
	default:
		return Bool(x != y)
	}
}

// An equality is ===, !==, == or !=.
type equality struct{ operands }

func (*equality) number(*machine) number { return giveUp() }

func (e *equality) value(m *machine) Value {
	left, right := evaluate(e.left, m), evaluate(e.right, m)
	var equal bool
	switch a, b := ifaceOf(left), ifaceOf(right); {
	case a.tab == tabs.integer && b.tab == tabs.integer:
		equal = *(*int64)(a.data) == *(*int64)(b.data)
	case a.tab == tabs.ascii && b.tab == tabs.ascii:
		equal = *(*string)(a.data) == *(*string)(b.data)
	case left == nil || right == nil:
		return nil
	case e.op == opSame || e.op == opNotSame:
		equal = left.StrictEquals(right)
	case IsNullish(left) || IsNullish(right):
		equal = IsNullish(left) && IsNullish(right)
	case a.tab == b.tab:
		equal = left.StrictEquals(right)
	default:
		return nil
	}
	return Bool(equal == (e.op == opSame || e.op == opEqual))
}

// A mendedOperator takes no operand, so a realm needs only one for each opcode.
type mendedOperator struct {
	withRealm
	op opcode
}

func (r *Realm) mendedOperator(in instruction, op opcode) instruction {
	at := &r.operators[op-opIncrement]
	if *at == nil {
		*at = &mendedOperator{withRealm{standIn{in}, r}, op}
	}
	return *at
}

func (o *mendedOperator) exec(m *machine) {
	switch right := m.stack[m.sp-1]; o.op {
	case opAdd:
		if joined := o.realm.joined(m.stack[m.sp-2], right); joined != nil {
			m.sp--
			m.stack[m.sp-1] = joined
			m.pc++
			return
		}
	case opShiftLeft:
		if left := m.stack[m.sp-2]; IsBigInt(left) && IsBigInt(right) {
			o.realm.checkBigInt(left, right.Export().(*big.Int))
		}
	default: // goja leaves the result of ++ or -- on what is no integer as a float, even when it is whole
		o.replaced.exec(m)
		if v := m.stack[m.sp-1]; ifaceOf(v).tab == tabs.float {
			m.stack[m.sp-1] = Num(v.ToFloat())
		}
		return
	}
	o.replaced.exec(m)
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
