package engine

import "math"

// A node is part of an expression that can be worked out without running a script, changing anything
// or throwing. Where that is not so, or the case is unusual, it gives up: see fusion.go.
type node interface {
	// value gives up by returning nil.
	value(m *machine) Value
	// number spares a parent that wants a number the boxing of it. It gives up by returning NaN, and
	// always does for what is no number.
	number(m *machine) number
}

// A number is an integer of goja's range, or else, when integer is fraction, a float.
type number struct {
	integer int64
	float   float64
}

const fraction = math.MinInt64

func giveUp() number { return number{fraction, math.Float64frombits(0x7ff8 << 48)} }

func (n number) asFloat() float64 {
	if n.integer == fraction {
		return n.float
	}
	return float64(n.integer)
}

func numberIn(v Value) number {
	switch i := ifaceOf(v); i.tab {
	case tabs.integer:
		return number{integer: *(*int64)(i.data)}
	case tabs.float:
		return number{fraction, *(*float64)(i.data)}
	}
	return giveUp()
}

// evaluate is n.value. Most nodes are leaves, and a processor foresees these tests better than it does
// where a method is.
func evaluate(n node, m *machine) Value {
	if leaf, ok := n.(*fixed); ok {
		return leaf.value(m)
	} else if leaf, ok := n.(*constant); ok {
		return leaf.v
	} else if leaf, ok := n.(*local); ok {
		return leaf.value(m)
	} else if leaf, ok := n.(*captured); ok {
		return leaf.value(m)
	}
	return n.value(m)
}

func evaluateNumber(n node, m *machine) number {
	if leaf, ok := n.(*constant); ok {
		return leaf.n
	} else if leaf, ok := n.(*local); ok {
		return numberIn(*leaf.address(m))
	} else if leaf, ok := n.(*fixed); ok {
		return numberIn(*leaf.address(m))
	}
	return n.number(m)
}

type constant struct {
	v Value
	n number
}

func constantOf(v Value) *constant         { return &constant{v, numberIn(v)} }
func (c *constant) value(*machine) Value   { return c.v }
func (c *constant) number(*machine) number { return c.n }

// A variable is a place that holds a value, or nil before it is first set.
type variable struct {
	index int
	unset Value // what it then reads as: undefined for a var, and otherwise nil
}

func (v *variable) read(at *Value) Value {
	if *at == nil {
		return v.unset
	}
	return *at
}

// A local lies above its function's arguments.
type local struct{ variable }

func (l *local) address(m *machine) *Value { return &m.stack[m.sb+m.args+l.index] }
func (l *local) value(m *machine) Value    { return l.read(l.address(m)) }
func (l *local) number(m *machine) number  { return numberIn(*l.address(m)) }

// A fixed is the receiver, an argument, or a local of a function whose arguments are not on the stack.
type fixed struct{ variable }

func (f *fixed) address(m *machine) *Value { return &m.stack[m.sb+f.index] }
func (f *fixed) value(m *machine) Value    { return f.read(f.address(m)) }
func (f *fixed) number(m *machine) number  { return numberIn(*f.address(m)) }

// A captured is a variable that closures can see.
type captured struct {
	variable
	depth int
}

func (c *captured) address(m *machine) *Value {
	scope := m.stash
	for range c.depth {
		scope = scope.outer
	}
	return &scope.values[c.index]
}
func (c *captured) value(m *machine) Value   { return c.read(c.address(m)) }
func (c *captured) number(m *machine) number { return numberIn(*c.address(m)) }

// A stacked is a value at an offset from the top of the stack: one that was there before, or one that
// the same instruction has just put above it.
type stacked struct{ offset int }

func (s *stacked) value(m *machine) Value   { return m.stack[m.sp+s.offset] }
func (s *stacked) number(m *machine) number { return numberIn(s.value(m)) }

func (g *globalLoad) number(m *machine) number { return numberIn(g.value(m)) }
func (l *importLoad) value(*machine) Value     { return *l.cell }
func (l *importLoad) number(*machine) number   { return numberIn(*l.cell) }

// A member is holder.name.
type member struct {
	holder node
	site
	isMethod bool // its holder is the value before it on the stack
}

func (e *member) number(m *machine) number { return numberIn(e.value(m)) }

func (e *member) value(m *machine) Value {
	holder := evaluate(e.holder, m)
	if o := AsObject(holder); o != nil {
		if shaped := shapedOf(o); shaped != nil && shaped.shape == e.shape && e.index >= 0 {
			return dataOf(shaped.slots[e.index])
		}
	}
	return e.get(holder)
}

// An element is holder[key].
type element struct{ holder, key node }

func (e *element) number(m *machine) number { return numberIn(e.value(m)) }

func (e *element) value(m *machine) Value {
	holder, key := evaluate(e.holder, m), ifaceOf(evaluate(e.key, m))
	o := AsObject(holder)
	switch {
	case key.tab == tabs.ascii && o != nil && isOrdinary(o):
		return ordinaryMember(o, *(*name)(key.data))
	case key.tab != tabs.integer:
		if symbol, ok := key.value().(*Symbol); ok && o != nil {
			return dataOf(storedUnder(o, symbol))
		}
		return nil
	case o == nil:
		return letterAt(holder, *(*int64)(key.data))
	case implOf(o).tab == tabs.typedArray:
		return Or(o.GetIdx(*(*int64)(key.data)), Undefined)
	}
	if given := argumentsOf(o); given != nil {
		return given.at(*(*int64)(key.data))
	}
	return storedAt(o, int(*(*int64)(key.data)))
}

// ordinaryMember looks in an object and, if that is its prototype, in Object.prototype.
func ordinaryMember(o *Object, key name) Value {
	i := implOf(o)
	if stored := getOwnStr.on(i)(i.data, key); stored != nil {
		return dataOf(stored)
	}
	switch proto := (*baseObject)(i.data).prototype; proto {
	case nil:
		return Undefined
	case realmOf(o).ObjectPrototype:
		i = implOf(proto)
		return dataOf(Or(getOwnStr.on(i)(i.data, key), Undefined))
	}
	return nil
}

// letterAt returns nil unless s is an ASCII string that has the index.
func letterAt(s Value, index int64) Value {
	if i := ifaceOf(s); i.tab == tabs.ascii && uint64(index) < uint64(len(*(*string)(i.data))) {
		return asciiAt(&tables.letters[(*(*string)(i.data))[index]&0x7f])
	}
	return nil
}

type negation struct{ operand node }

func (*negation) number(*machine) number { return giveUp() }

func (n *negation) value(m *machine) Value {
	if v := evaluate(n.operand, m); v != nil {
		return Bool(!isTruthy(v))
	}
	return nil
}

func isTruthy(v Value) bool {
	if i := ifaceOf(v); i.tab == tabs.boolean {
		return *(*bool)(i.data)
	}
	return v.ToBoolean()
}

// A typeTest is typeof operand === "name", or !==.
type typeTest struct {
	operand node
	name    string
	is      bool
}

func (*typeTest) number(*machine) number { return giveUp() }

func (t *typeTest) value(m *machine) Value {
	if v := evaluate(t.operand, m); v != nil {
		return Bool(TypeOf(v) == t.name == t.is)
	}
	return nil
}

// An instanceTest is instanceof, for a class or a function that leaves it to Function.prototype.
type instanceTest struct {
	operand, class node
	prototype      site
}

func (*instanceTest) number(*machine) number { return giveUp() }

func (t *instanceTest) value(m *machine) Value {
	v, class := evaluate(t.operand, m), AsObject(evaluate(t.class, m))
	if v == nil || class == nil {
		return nil
	}
	for o := class; o != t.prototype.realm.functionPrototype; o = o.Prototype() {
		if o == nil {
			return nil
		}
		switch implOf(o).tab.gojas() {
		case tabs.class, tabs.plainFunction, tabs.function, tabs.templatedFunction:
		default:
			return nil
		}
		if baseOf(o).symValues != nil && HasOwn(o, SymHasInstance) {
			return nil
		}
	}
	proto := AsObject(t.prototype.get(class))
	if proto == nil {
		return nil
	}
	for o := AsObject(v); o != nil; {
		if implOf(o).tab == tabs.proxy {
			return nil
		} else if o = prototypeOf(o); o == proto {
			return True
		}
	}
	return False
}
