package engine

// goja's arguments object is a map with a property for each index. Most are only counted, indexed or
// applied, so ours is a list until a script does more with it. goja's own instruction then makes the
// real one, from the scope as it was.

import (
	"slices"
	"unsafe"
)

type leanArguments struct {
	baseObject
	named, extra []Value // the first are the function's variables, if it is sloppy
	callee       Value
	creation     *argumentsCreation
}

type argumentsCreation struct {
	withRealm
	mapped bool
}

func (c *argumentsCreation) exec(m *machine) {
	r := c.realm
	if r.argumentSymbols == nil {
		holder := r.NewObject()
		Define(holder, SymIterator, arrayValues(r.VM), Hidden)
		r.argumentSymbols = baseOf(holder).symValues
	}
	all := new(struct {
		Object
		impl leanArguments
	})
	a := &all.impl
	a.named, a.extra = m.stash.values[:min(m.args, int(*operand[uint32](c.replaced)))], m.stash.extraArgs
	if !c.mapped { // the variables, and a rest parameter, may change
		a.named, a.extra = nil, slices.Concat(a.named, a.extra)
	}
	a.callee, a.creation, a.symValues = m.stack[m.sb-1], c, r.argumentSymbols
	m.push(r.adoptLean(&all.Object, &a.baseObject, &tables.arguments.itab, "Arguments", r.ObjectPrototype))
	m.pc++
}

// argumentsOf returns nil unless v is an arguments object that is still lean.
func argumentsOf(v Value) *leanArguments {
	if o := AsObject(v); o != nil && implOf(o).tab == &tables.arguments.itab {
		return (*leanArguments)(implOf(o).data)
	}
	return nil
}

func (a *leanArguments) length() int { return len(a.named) + len(a.extra) }

// at returns nil past either end.
func (a *leanArguments) at(index int64) Value {
	if uint64(index) < uint64(len(a.named)) {
		return a.named[index]
	} else if index -= int64(len(a.named)); uint64(index) < uint64(len(a.extra)) {
		return a.extra[index]
	}
	return nil
}

func (a *leanArguments) fill() {
	scope := &stash{values: a.named, extraArgs: a.extra}
	if !a.creation.mapped {
		named := min(len(a.extra), int(*operand[uint32](a.creation.replaced)))
		scope.values, scope.extraArgs = a.extra[:named], a.extra[named:]
	}
	scratch := &machine{r: runtimeOf(a.val), stack: []Value{a.callee}, sp: 1, sb: 1, args: a.length(), stash: scope}
	a.creation.replaced.exec(scratch)
	made := implOf(AsObject(scratch.peek(0)))
	base := (*baseObject)(made.data)
	base.class, base.hasState, base.val, base.prototype = a.class, a.hasState, a.val, a.prototype
	base.extensible, base.privateElements = a.extensible, a.privateElements
	(*gojaObject)(unsafe.Pointer(a.val)).self = made
}

func (t *table) makeLeanArguments() {
	t.original = &t.itab // it is of none of goja's types
	t.makeLeanFunction()
	export.set(t, fillAndExport)
	getStr.set(t, argumentsGet)
	getIdx.set(t, argumentsGetIndex)
	setForeignIdx.set(t, argumentsSetForeignIndex)
	setSym.set(t, argumentsSetSymbol)
	defineSym.set(t, argumentsDefineSymbol)
	deleteSym.set(t, argumentsDeleteSymbol)
	iterateSymbols.set(t, argumentsIterateSymbols)
}

func argumentsGet(p self, key name, receiver Value) Value {
	if a := argumentsOf((*baseObject)(p).val); a != nil && key == "length" {
		return Int(a.length())
	}
	return leanGet(p, key, receiver)
}

func argumentsGetIndex(p self, index int64, receiver Value) Value {
	if a := argumentsOf((*baseObject)(p).val); a != nil {
		if v := a.at(index); v != nil {
			return v
		} else if a.prototype == nil {
			return nil
		}
		i := implOf(a.prototype)
		return getIdx.on(i)(i.data, index, Or(receiver, a.val))
	}
	i := inherited(p)
	return getIdx.on(i)(i.data, index, receiver)
}

func argumentsSetForeignIndex(p self, index int64, v, receiver Value, throw bool) (done, handled bool) {
	i := fillIf(true, p)
	return setForeignIdx.on(i)(i.data, index, v, receiver, throw)
}

func argumentsSetSymbol(p self, key *Symbol, v Value, throw bool) bool {
	i := fillIf(true, p)
	return setSym.on(i)(i.data, key, v, throw)
}

func argumentsDefineSymbol(p self, key *Symbol, d descriptor, throw bool) bool {
	i := fillIf(true, p)
	return defineSym.on(i)(i.data, key, d, throw)
}

func argumentsDeleteSymbol(p self, key *Symbol, throw bool) bool {
	i := fillIf(true, p)
	return deleteSym.on(i)(i.data, key, throw)
}

func argumentsIterateSymbols(p self) nextKey {
	i := fillIf(true, p)
	return iterateSymbols.on(i)(i.data)
}
