package engine

// goja makes a closure in eight allocations and an array in six. These instructions make the same
// objects in three or four, and let them share their lists of names.

type closure struct {
	standIn
	realm *Realm
	name  Value
	arrow bool
	tab   *itab // nil until goja has made the first
}

func (c *closure) exec(m *machine) {
	made := operand[newFunc](c.replaced)
	if c.tab == nil {
		c.replaced.exec(m)
		c.tab, c.name = implOf(AsObject(m.peek(0))).tab, stringOf(made.name)
		return
	}
	all := new(struct {
		Object
		impl     arrowFuncObject // a plain function is its first part
		nameProp valueProperty
	})
	f := &all.impl
	f.prg, f.src, f.strict, f.stash, f.privEnv = made.prg, made.source, made.strict, m.stash, m.privEnv
	if c.arrow {
		if f.newTarget = m.newTarget; m.sb > 0 {
			f.funcObj = enclosingFunction(m.stack[m.sb-1])
		}
	}
	c.realm.adopt(&all.Object, &f.baseObject, c.tab, "Function", c.realm.functionPrototype, 2)
	f.describe(&f.lenProp, &all.nameProp, made.length, c.name)
	m.push(&all.Object)
	m.pc++
}

// describe gives a new function its length and its name, in places that were allocated with it.
func (base *baseObject) describe(lengthProp, nameProp *valueProperty, length int, name Value) {
	*lengthProp, *nameProp = valueProperty{value: Int(length), configurable: true}, valueProperty{value: name, configurable: true}
	base.values["length"], base.values["name"], base.propNames = lengthProp.asValue(), nameProp.asValue(), functionShape.names
}

type arrayLiteral struct {
	standIn
	realm *Realm
}

func (l *arrayLiteral) exec(m *machine) {
	array := l.realm.NewArray()
	if room := *operand[uint32](l.replaced); room > 0 {
		(*arrayObject)(implOf(array).data).values = make([]Value, 0, room)
	}
	m.push(array)
	m.pc++
}

// An objectLiteral leaves room for the names of as many properties as the instructions after it add.
type objectLiteral struct {
	standIn
	realm *Realm
	room  int
}

func (l *objectLiteral) exec(m *machine) {
	o := l.realm.create(l.realm.ObjectPrototype, l.room)
	if l.room > 1 {
		baseOf(o).propNames = make([]name, 0, l.room)
	}
	m.push(o)
	m.pc++
}

// creation returns what is to stand in for code[0] if that makes an object, and otherwise nil.
func (r *Realm) creation(code []instruction) instruction {
	first := standIn{code[0]}
	switch op := r.opcodeOf(code[0]); op {
	case opPlainFunction, opPlainArrow:
		return &closure{standIn: first, realm: r, arrow: op == opPlainArrow}
	case opNewArray:
		return &arrayLiteral{first, r}
	case opNewObject:
		literal := &objectLiteral{standIn: first, realm: r}
		for _, in := range code[1:min(len(code), 64)] { // only a guess, so it need not find the literal's end
			if op := r.opcodeOf(in); op == opPutMember {
				literal.room++
			} else if op == opNewObject {
				break
			}
		}
		return literal
	default:
		return nil
	}
}
