package engine

// In fused code, calls and returns between plain functions keep goja's conventions without passing
// through its layers.

// An invocation is a call instruction.
type invocation struct {
	standIn
	args int
}

func (c *invocation) unfused() instruction { return c.replaced }

func (c *invocation) exec(m *machine) {
	at := m.sp - c.args - 2 // the receiver, with the function above it
	callee := AsObject(m.stack[at+1])
	depth := len(m.callStack)
	if callee == nil || depth >= cap(m.callStack) || depth >= m.maxCallStackSize {
		c.replaced.exec(m)
		return
	}
	i, this, newTarget := implOf(callee), m.stack[at], m.newTarget
	switch i.tab.gojas() {
	case tabs.plainFunction, tabs.method:
	case tabs.arrow:
		this, newTarget = nil, (*arrowFuncObject)(i.data).newTarget
	default:
		vmCall.on(i)(i.data, m, c.args)
		return
	}
	m.callStack = m.callStack[:depth+1]
	caller, f := &m.callStack[depth], (*funcObject)(i.data)
	caller.prg, caller.stash, caller.privEnv, caller.newTarget, caller.result = m.prg, m.stash, m.privEnv, m.newTarget, m.result
	caller.pc, caller.sb, caller.args = m.pc, m.sb, m.args
	m.stack[at], m.stack[at+1] = callee, this
	m.prg, m.stash, m.privEnv, m.newTarget, m.pc, m.args = f.prg, f.stash, f.privEnv, newTarget, 0, c.args
	if entry, ok := f.prg.code[0].(*frameEntry); ok {
		entry.exec(m)
	}
}

// A frameEntry begins a function that has no variable that a closure can see.
type frameEntry struct {
	standIn
	parameters, locals int
}

func (e *frameEntry) unfused() instruction { return e.replaced }

func (e *frameEntry) exec(m *machine) {
	m.sb = m.sp - m.args - 1
	for ; m.args < e.parameters; m.args++ {
		m.push(Undefined)
	}
	for range e.locals {
		m.push(nil)
	}
	m.pc++
}

// A returning is a return, with the expression that gives its value.
type returning struct {
	fused
	value node
}

func (r *returning) exec(m *machine) {
	v := evaluate(r.value, m)
	if v == nil {
		r.miss(m)
		return
	}
	r.runs++
	m.stack[m.sb-1], m.sp = v, m.sb
	depth := len(m.callStack) - 1
	caller := &m.callStack[depth]
	m.prg, m.stash, m.privEnv, m.newTarget, m.result = caller.prg, caller.stash, caller.privEnv, caller.newTarget, caller.result
	m.pc, m.sb, m.args = caller.pc+1, caller.sb, caller.args
	caller.stash, m.callStack = nil, m.callStack[:depth]
}
