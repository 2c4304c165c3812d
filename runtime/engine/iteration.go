package engine

// Going through an array or an object's keys needs no iterator object while no script could tell.

import "unsafe"

// A symbolGuard remembers that an object's property under a symbol is the one that it was born with.
type symbolGuard struct {
	entry  *mapEntry
	stored Value
	was    valueProperty
}

// holds asks isStock only when the property has changed.
func (g *symbolGuard) holds(o *Object, key *Symbol, isStock func(*Realm, Property) bool) bool {
	if g.entry != nil && ifaceOf(g.entry.value) == ifaceOf(g.stored) {
		if now := (*valueProperty)(ifaceOf(g.stored).data); now.getterFunc == g.was.getterFunc && ifaceOf(now.value) == ifaceOf(g.was.value) {
			return true
		}
	}
	p, _ := Own(o, key)
	if !isStock(realmOf(o), p) {
		return false
	}
	if e := (*orderedMap)(baseOf(o).symValues).entryOf(key); ifaceOf(e.value).tab == tabs.property {
		*g = symbolGuard{e, e.value, *(*valueProperty)(ifaceOf(e.value).data)}
	}
	return true
}

// isStockSpecies accepts the getter of any of goja's classes, as each returns its receiver.
func isStockSpecies(_ *Realm, p Property) bool {
	return p.Getter != nil && implOf(p.Getter).tab == tabs.function && nameOfFunction(p.Getter) == "get [Symbol.species]"
}

func isArrayValues(r *Realm, p Property) bool { return AsObject(p.Value) == arrayValues(r.VM) }

// arrays is what the realm knows of Array and its iterators.
type arrays struct {
	class                     *Object
	constructor               site
	species, iterator         symbolGuard
	next, finish              search
	iteratorProto, stockNext  *Object
	noElements, noEnumerables uint64  // the last epochs in which Array.prototype and keyless had none
	keyless                   *Object // a prototype
}

// plainlyIterable returns v if it is an array whose iterator gives its elements and does nothing else.
func (r *Realm) plainlyIterable(v Value) *arrayObject {
	o, known := AsObject(v), &r.arrays
	if o == nil {
		return nil
	}
	a := arrayOf(o)
	if a == nil || a.prototype != r.arrayPrototype || a.symValues != nil || !known.iterator.holds(a.prototype, SymIterator, isArrayValues) {
		return nil
	}
	if known.iteratorProto == nil {
		known.iteratorProto, known.next, known.finish = arrayIteratorPrototype(r.VM), r.siteFor("next").search, r.siteFor("return").search
	}
	next := AsObject(dataOf(known.next.through(known.iteratorProto)))
	if next == nil || ifaceOf(known.finish.through(known.iteratorProto)).tab != tabs.undefined {
		return nil
	}
	if next != known.stockNext {
		if implName(implOf(next)) != "*goja.iteratorNextFunction" {
			return nil
		}
		known.stockNext = next
	}
	return a
}

// A cursor lies in the place that an item of goja's stack of iterators has for an asynchronous one.
// goja neither reads that in a plain loop, nor closes it.
type cursor struct {
	array *Object // nil at the end
	index int
}

// next returns nil at the end.
func (c *cursor) next() Value {
	if c.array == nil || c.index >= Length(c.array) {
		c.array = nil
		return nil
	}
	c.index++
	return At(c.array, c.index-1)
}

func (m *machine) cursor() *cursor { return (*cursor)(m.iterStack[len(m.iterStack)-1].aiter) }

// iteration returns what is to stand in for an instruction that iterates, and otherwise nil.
func (r *Realm) iteration(in instruction, op opcode) instruction {
	first := withRealm{standIn{in}, r}
	switch op {
	case opIterate:
		return &iterationStart{first, 0}
	case opIterateAndPop:
		return &iterationStart{first, 1}
	case opLoopStep:
		return &loopStep{first.standIn}
	case opPatternStep:
		return &patternStep{first.standIn}
	case opPatternRest:
		return &patternRest{first}
	case opSpreadArguments:
		return &argumentSpread{first}
	case opEnumerate:
		return &enumeration{first}
	default:
		return nil
	}
}

type iterationStart struct {
	withRealm
	pops int
}

func (s *iterationStart) exec(m *machine) {
	a := s.realm.plainlyIterable(m.stack[m.sp-1])
	if a == nil {
		s.replaced.exec(m)
		return
	}
	m.iterStack = append(m.iterStack, iterStackItem{aiter: unsafe.Pointer(&cursor{array: a.val})})
	m.sp -= s.pops
	m.pc++
}

type loopStep struct{ standIn }

func (s *loopStep) exec(m *machine) {
	if c := m.cursor(); c == nil {
		s.replaced.exec(m)
	} else if v := c.next(); v == nil {
		m.pc += int(*operand[int32](s.replaced))
	} else {
		m.iterStack[len(m.iterStack)-1].val = v
		m.pc++
	}
}

type patternStep struct{ standIn }

func (s *patternStep) exec(m *machine) {
	c := m.cursor()
	if c == nil {
		s.replaced.exec(m)
		return
	}
	m.push(Or(c.next(), Undefined))
	m.pc++
}

type patternRest struct{ withRealm }

func (s *patternRest) exec(m *machine) {
	c := m.cursor()
	if c == nil {
		s.replaced.exec(m)
		return
	}
	rest, last := s.realm.newArray(2), len(m.iterStack)-1
	m.iterStack[last], m.iterStack = iterStackItem{}, m.iterStack[:last]
	for v := c.next(); v != nil; v = c.next() {
		rest.add(v)
	}
	m.push(rest.val)
	m.pc++
}

// spreadable returns the elements of an array that can be spread by copying them.
func (r *Realm) spreadable(v Value) ([]Value, bool) {
	if a := copyable(v); a != nil && r.plainlyIterable(v) != nil {
		return a.values, true
	}
	return nil, false
}

type argumentSpread struct{ withRealm }

func (s *argumentSpread) exec(m *machine) {
	elements, ok := s.realm.spreadable(m.stack[m.sp-1])
	if !ok {
		s.replaced.exec(m)
		return
	}
	m.sp--
	for _, v := range elements {
		m.push(v)
	}
	m.pc++
}

// An enumeration begins a for…in loop. goja lists the keys of each prototype, and keeps a set of those
// that it has seen.
type enumeration struct{ withRealm }

func (e *enumeration) exec(m *machine) {
	var shaped *shapedObject
	if o := AsObject(m.stack[m.sp-1]); o != nil {
		shaped = shapedOf(o)
	}
	if shaped == nil || !e.realm.isKeyless(shaped.prototype) {
		e.replaced.exec(m)
		return
	}
	m.iterStack = append(m.iterStack, iterStackItem{f: shaped.keysOf(shaped.shape, false)})
	m.sp--
	m.pc++
}

// isKeyless reports whether a prototype is known to have no enumerable property, own or inherited.
func (r *Realm) isKeyless(proto *Object) bool {
	known := &r.arrays
	if proto == known.keyless && known.noEnumerables == r.epoch {
		return true
	}
	for o := proto; o != nil; o = o.Prototype() {
		if !watch(o) || len(Keys(o, false)) > 0 {
			return false
		}
	}
	known.keyless, known.noEnumerables = proto, r.epoch
	return true
}

// mendMap has the iterators of a Map make lean pairs.
func (r *Realm) mendMap(*Object) {
	const keys, entries = 0, 2 // goja's iterationKind
	next := (*iteratorNextFunction)(implOf(AsObject(Get(mapIteratorPrototype(r.VM), "next"))).data)
	stepperOf := next.getNextResult
	next.getNextResult = func(iterator *Object) func(Value) (Value, bool) {
		step := stepperOf(iterator)
		if step == nil || (*mapIterObject)(implOf(iterator).data).kind != entries {
			return step
		}
		it := (*mapIterObject)(implOf(iterator).data)
		return func(Value) (Value, bool) {
			it.kind = keys
			key, more := step(nil)
			if it.kind = entries; !more {
				return key, false
			}
			return r.ArrayOf(key, it.iter.cur.value), true
		}
	}
}
