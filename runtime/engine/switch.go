package engine

// A switchTable finds the first of a run of constant cases that matches, where goja tries each.
type switchTable struct {
	standIn
	subject node
	numbers map[int64]int
	strings map[name]int
	length  int
}

func (t *switchTable) unfused() instruction { return t.replaced }

const minTableCases = 4

// switchTable looks for cases that goja has compiled as: subject, constant, ===, jump unless, pop
// if the subject is on the stack, jump.
func (f *fuser) switchTable(start int) (table instruction, length int) {
	kind, first := f.at(start)
	size := 5
	if kind == opDuplicate {
		size++
	} else if kind < opLoadLocal || kind > opLoadCapturedLexical || f.mayLackArguments(kind, first) {
		return nil, 0
	}
	isCase := func(code []instruction) bool {
		if len(code) < size || f.opcodeOf(code[1]) != opConstant || f.opcodeOf(code[2]) != opSame || f.opcodeOf(code[3]) != opJumpUnless ||
			int(*operand[int32](code[3])) != size-3 || f.opcodeOf(code[size-1]) != opJump {
			return false
		}
		label := *operand[Value](code[1])
		return code[0] == first && (ifaceOf(label).tab == tabs.integer || IsString(label))
	}
	code := f.code[start:]
	for isCase(code[length:]) {
		length += size
	}
	if length < minTableCases*size {
		return nil, 0
	}
	t := &switchTable{standIn{first}, &stacked{-1}, map[int64]int{}, map[name]int{}, length}
	if kind != opDuplicate {
		t.subject = variableOf(kind, first)
	}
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
	v := t.subject.value(m)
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
