package engine

// A lean array or function has no map. goja's own methods read a missing map as an empty one, so
// only those that write, or that ask for a property that the map would hold, need to fill it first.

import "unsafe"

// sharedNames returns a list that goja copies before it changes it.
func sharedNames(names ...name) []name { return append(names, copyMarker)[: len(names) : len(names)+1] }

var arrayNames, functionNames = sharedNames("length"), sharedNames("length", "name")

// arrayOf returns nil for anything but an array that is not sparse.
func arrayOf(o *Object) *arrayObject {
	if i := implOf(o); i.tab == &tables.array.itab || i.tab == tabs.array {
		return (*arrayObject)(i.data)
	}
	return nil
}

func (a *arrayObject) fill() {
	a.baseObject.values, a.propNames = map[name]Value{"length": a.lengthProp.asValue()}, arrayNames
	a.setTable(tabs.array)
}

// A leanFunction is how the allocation of every lean function begins.
type leanFunction struct {
	Object
	name name
}

func (base *baseObject) fillFunction() {
	nameProp := &valueProperty{value: stringOf((*leanFunction)(unsafe.Pointer(base.val)).name), configurable: true}
	lengthProp := (*valueProperty)(pastBase(implOf(base.val)))
	base.values, base.propNames = map[name]Value{"length": lengthProp.asValue(), "name": nameProp.asValue()}, functionNames
	if tab := implOf(base.val).tab.gojas(); tab != tabs.asyncFunction && tab != tabs.asyncArrow && tab != tabs.asyncMethod {
		base.setTable(tab)
	}
}

func (t *table) makeLean() {
	hasOwnStr.set(t, leanHasOwn)
	setStr.set(t, leanSet)
	defineStr.set(t, leanDefine)
	putProp.set(t, leanPut)
	deleteStr.set(t, leanDelete)
	stringKeys.set(t, leanKeys)
	iterateStringKeys.set(t, leanIterateKeys)
}

func (t *table) makeLeanArray() {
	t.makeLean()
	setIdx.set(t, leanSetIndex)
	defineIdx.set(t, leanDefineIndex)
}

func (t *table) makeLeanFunction() {
	t.makeLean()
	getStr.set(t, leanGet)
	hasAndGetStr.set(t, leanHasAndGet)
	getOwnStr.set(t, leanGetOwn)
	setForeignStr.set(t, leanSetForeign)
}

// fillIf is inherited, after filling the object if need be.
func fillIf(needed bool, p self) iface {
	if needed {
		filled((*baseObject)(p).val)
	}
	return inherited(p)
}

// fillFor is fillIf for reading a property.
func fillFor(key name, p self) iface {
	return fillIf(isInborn(key) || argumentsOf((*baseObject)(p).val) != nil, p)
}

// isInborn reports whether a lean object may have a property of this name, or inherit one that asks
// what type it is.
func isInborn(key name) bool {
	return key == "length" || key == "name" || key == "prototype" || key == "caller" || key == "arguments"
}

// mayGoSparse reports whether goja might add a named property, or copy the array's, to store an index.
func mayGoSparse(index int64) bool { return uint64(index) > 4096 }

func leanGet(p self, key name, receiver Value) Value {
	i := fillFor(key, p)
	return getStr.on(i)(i.data, key, receiver)
}

func leanHasAndGet(p self, key name, receiver Value) (Value, bool) {
	i := fillFor(key, p)
	return hasAndGetStr.on(i)(i.data, key, receiver)
}

func leanGetOwn(p self, key name) Value {
	i := fillFor(key, p)
	return getOwnStr.on(i)(i.data, key)
}

func leanHasOwn(p self, key name) bool {
	i := fillFor(key, p)
	return hasOwnStr.on(i)(i.data, key)
}

func leanSetForeign(p self, key name, v, receiver Value, throw bool) (done, handled bool) {
	i := fillFor(key, p)
	return setForeignStr.on(i)(i.data, key, v, receiver, throw)
}

func leanSet(p self, key name, v Value, throw bool) bool {
	i := fillIf(key != "length" || arrayOf((*baseObject)(p).val) == nil, p)
	return setStr.on(i)(i.data, key, v, throw)
}

func leanSetIndex(p self, index int64, v Value, throw bool) bool {
	i := fillIf(mayGoSparse(index), p)
	return setIdx.on(i)(i.data, index, v, throw)
}

func leanDefine(p self, key name, d descriptor, throw bool) bool {
	i := fillIf(true, p)
	return defineStr.on(i)(i.data, key, d, throw)
}

func leanDefineIndex(p self, index int64, d descriptor, throw bool) bool {
	i := fillIf(mayGoSparse(index), p)
	if a := (*arrayObject)(p); storedAt(a.val, int(index)) != nil { // as an assignment through a proxy does
		defer a.keepCount()()
	}
	return defineIdx.on(i)(i.data, index, d, throw)
}

func leanPut(p self, key name, v Value, writable, enumerable, configurable bool) Value {
	i := fillIf(true, p)
	return putProp.on(i)(i.data, key, v, writable, enumerable, configurable)
}

func leanDelete(p self, key name, throw bool) bool {
	i := fillIf(true, p)
	return deleteStr.on(i)(i.data, key, throw)
}

func leanKeys(p self, all bool, keys []Value) []Value {
	i := fillIf(all || argumentsOf((*baseObject)(p).val) != nil, p)
	return stringKeys.on(i)(i.data, all, keys)
}

func fillAndExport(p self, context *objectExportCtx) any {
	i := fillIf(true, p)
	return export.on(i)(i.data, context)
}

func leanIterateKeys(p self) nextKey {
	i := fillIf(true, p)
	return iterateStringKeys.on(i)(i.data)
}
