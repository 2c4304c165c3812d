package engine

import (
	"math/big"
	"slices"
	"unsafe"

	"github.com/gonode/gonode/runtime/engine/numeric"
)

type globalUse struct {
	variable name
	kind     *itab
}

// A globalLoad reads a global without first searching each enclosing scope by name.
type globalLoad struct {
	otherwise instruction
	callee    bool
	site      site
	lexicals  int // how many the global scope had when none of them hid this one
}

// value returns nil unless the global is a data property.
func (g *globalLoad) value(*machine) Value {
	r := g.site.realm
	if lexical := r.globalScope.names; len(lexical) != g.lexicals {
		if _, hidden := lexical[g.site.key]; hidden {
			return nil
		}
		g.lexicals = len(lexical)
	}
	if stored := ifaceOf(g.site.through(r.Global)); stored.tab == tabs.property {
		return (*valueProperty)(stored.data).value
	}
	return nil
}

func (g *globalLoad) exec(m *machine) {
	v := g.value(m)
	if v == nil {
		g.otherwise.exec(m)
		return
	}
	if g.callee {
		m.push(Undefined)
	}
	m.push(v)
	m.pc++
}

// power is the ** operator, exact where goja's is not.
type power struct {
	otherwise instruction
	realm     *Realm
}

func (p power) exec(m *machine) {
	for i := m.sp - 2; i < m.sp; i++ {
		if v := m.stack[i]; !IsNumber(v) {
			m.stack[i] = toNumeric(v)
		}
	}
	base, exponent := m.peek(1), m.peek(0)
	if !IsNumber(base) || !IsNumber(exponent) {
		if IsBigInt(base) && IsBigInt(exponent) {
			size := big.NewInt(int64(base.Export().(*big.Int).BitLen() - 1))
			p.realm.checkBigInt(base, size.Mul(size, exponent.Export().(*big.Int)))
		}
		p.otherwise.exec(m)
		return
	}
	m.sp--
	m.stack[m.sp-1] = Num(numeric.Pow(base.ToFloat(), exponent.ToFloat()))
	m.pc++
}

// ropeLength is the length from which a string is better linked to than copied.
const ropeLength = 256

// concatenation joins the parts of a template literal. goja copies them all, which makes a
// loop that appends to a string quadratic.
type concatenation struct {
	copying instruction
	realm   *Realm
}

func (c concatenation) exec(m *machine) {
	first := m.sp - *operand[int](c.copying)
	parts := m.stack[first:m.sp]
	for _, part := range parts {
		if i := ifaceOf(part); i.tab == tabs.ascii && len(*(*string)(i.data)) < ropeLength || part.(String).Length() < ropeLength {
			continue
		}
		joined := parts[0]
		for _, part := range parts[1:] {
			joined = c.realm.joined(joined, part)
		}
		m.stack[first], m.sp = joined, first+1
		m.pc++
		return
	}
	c.copying.exec(m)
}

// template pushes the strings of a tagged template. goja makes them anew each time, in a wrapper that
// passes for the same array only to the operators, so a tag could not keep a cache by them.
type template struct {
	making  instruction
	strings *Object
}

func (t *template) exec(m *machine) {
	if t.strings != nil {
		m.push(t.strings)
		m.pc++
		return
	}
	t.making.exec(m)
	t.strings = unwrapped(m.peek(0))
	unwrapped(Get(t.strings, "raw"))
}

func unwrapped(templateArray Value) *Object {
	o := AsObject(templateArray)
	(*gojaObject)(unsafe.Pointer(o)).self = iface{tabs.array, (*taggedTemplateArray)(implOf(o).data).arrayObject}
	return o
}

// shortCircuit mends the jump of an optional chain, which is code[0]. A call with spread arguments
// puts a marker on the stack before its callee is evaluated, and goja's jump past the call leaves
// the marker there.
func (r *Realm) shortCircuit(code []instruction) instruction {
	jump := code[0]
	markers := 0
	for _, in := range code[1:*operand[int32](jump)] {
		if op := r.opcodeOf(in); op == opSpreadCall {
			markers++
		} else if op == opStartSpreadCall {
			markers--
		}
	}
	if markers == 0 {
		return jump
	}
	return step(func(m *machine) {
		next := m.pc + 1
		if jump.exec(m); m.pc != next {
			m.stack[m.sp-1-markers] = m.stack[m.sp-1]
			m.sp -= markers
		}
	})
}

// forgettingNewTarget wraps a function's first instruction. In a plain call from a script, goja
// leaves new.target as the caller had it.
func forgettingNewTarget(first instruction) instruction {
	return step(func(m *machine) {
		if m.callStack[len(m.callStack)-1].pc != returnsToGo {
			m.newTarget = nil
		}
		first.exec(m)
	})
}

// suspending mends an instruction that can suspend its function. marker says that it is goja's
// plain await or yield.
func (r *Realm) suspending(in instruction, marker, coroutine bool) instruction {
	switch {
	case coroutine:
		// To goja every suspension of a coroutine is a yield. We note what it really was.
		return step(func(m *machine) {
			if in.exec(m); m.pc >= 0 || r.coroutine == nil {
				return
			}
			top := ifaceOf(m.peek(0))
			why := *(*suspension)(top.data)
			if r.coroutine.stopped = why; why > yieldedForResult {
				as := yieldedForResult
				if why == delegated {
					as = yielded
				}
				m.stack[m.sp-1] = iface{top.tab, unsafe.Pointer(&suspensions[as])}.value()
			}
		})
	case !marker:
	case *operand[suspension](in) == awaited:
		return &awaiting{in, r}
	case *operand[suspension](in) >= delegated:
		// goja follows a chain of yield* by recursion in Go, which its limit on calls does not see.
		return step(func(m *machine) {
			if len(m.tryStack) > 4*maxCallDepth {
				r.Overflow()
			}
			in.exec(m)
		})
	}
	return in
}

// awaiting is the await of an async function. goja wraps a primitive in a new promise, with two new
// functions to settle it, and then only reads its value. One promise can serve every time.
type awaiting struct {
	await instruction
	realm *Realm
}

func (a *awaiting) exec(m *machine) {
	if v, r := m.stack[m.sp-1], a.realm; AsObject(v) == nil {
		if r.settled == nil {
			r.settled = promiseOf(r.Resolved(Undefined))
			Define(r.settled.val, "constructor", r.Intrinsic("Promise"), Plain)
		}
		r.settled.result, m.stack[m.sp-1] = v, r.settled.val
	}
	a.await.exec(m)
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
