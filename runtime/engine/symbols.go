package engine

// Few objects have more than a few symbols, so going through an object's list is quicker than goja's
// hashing.

import "slices"

const fewSymbols = 12

// ownSymbol returns an own property in its stored form, or nil. It gives up, with false, on an object
// that may run a script to answer.
func ownSymbol(o *Object, key *Symbol) (stored Value, ok bool) {
	i := implOf(o)
	switch i.tab.gojas() {
	case tabs.object, tabs.array, tabs.class, tabs.plainFunction, tabs.function, tabs.error, tabs.typedArray:
	case tabs.templated, tabs.templatedFunction, tabs.templatedArray:
		if t := (*templatedObject)(i.data); t.symValues == nil && slices.Contains(t.tmpl.symPropNames, key) {
			return getOwnSym.on(i)(i.data, key), true
		}
	default:
		return nil, false
	}
	symbols := (*orderedMap)((*baseObject)(i.data).symValues)
	if symbols == nil {
		return nil, true
	} else if symbols.size > fewSymbols {
		return getOwnSym.on(i)(i.data, key), true
	}
	if e := symbols.entryOf(key); e != nil {
		return e.value, true
	}
	return nil, true
}

func (m *orderedMap) entryOf(key *Symbol) *mapEntry {
	e := m.iterFirst
	for e != nil && (*Symbol)(ifaceOf(e.key).data) != key {
		e = e.iterNext
	}
	return e
}

// storedUnder is a site's stored, for a symbol.
func storedUnder(o *Object, key *Symbol) Value {
	for o != nil {
		if i := implOf(o); i.tab.isLean() && (*baseObject)(i.data).symValues == nil {
			o = (*baseObject)(i.data).prototype
		} else if stored, ok := ownSymbol(o, key); stored != nil || !ok {
			return stored
		} else {
			o = prototypeOf(o)
		}
	}
	return Undefined
}

// Peek returns o[key], unless finding it might run a script.
func Peek(o *Object, key *Symbol) (v Value, ok bool) {
	v = dataOf(storedUnder(o, key))
	return v, v != nil
}

// Description returns a symbol's description, which is empty if it has none.
func Description(s *Symbol) String { return stringOf(nameOf(s)) }

// prototypeOf is o.Prototype, without a call for the commonest kinds of object.
func prototypeOf(o *Object) *Object {
	if i := implOf(o); i.tab.isLean() {
		return (*baseObject)(i.data).prototype
	} else if t := templatedOf(o); t != nil && t.protoMaterialised {
		return t.prototype
	}
	return o.Prototype()
}
