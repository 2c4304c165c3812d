package engine

import (
	"slices"
	"unsafe"
)

// A shapedObject is an ordinary object whose named properties are in a slice, which is normally part
// of the same allocation. Its baseObject has the rest: the prototype, symbols and private fields.
type shapedObject struct {
	baseObject
	shape *shape  // nil once it is filled
	slots []Value // in goja's stored form, one for each name
}

// shapedOf returns nil for any other kind of object.
func shapedOf(o *Object) *shapedObject {
	if i := implOf(o); i.tab == &tables.shaped.itab {
		return (*shapedObject)(i.data)
	}
	return nil
}

type wholeShaped struct {
	Object
	impl shapedObject
}

func withRoom[Room any]() *wholeShaped {
	all := new(struct {
		wholeShaped
		room Room
	})
	all.impl.slots = emptyIn(&all.room)
	return &all.wholeShaped
}

// emptyIn returns an empty list that can grow within an array of values.
func emptyIn[Room any](room *Room) []Value {
	return unsafe.Slice((*Value)(unsafe.Pointer(room)), unsafe.Sizeof(*room)/unsafe.Sizeof(Value(nil)))[:0]
}

// create returns an empty object with room for some properties.
func (r *Realm) create(proto *Object, room int) *shapedObject {
	var whole *wholeShaped
	switch room { // each size fills one of Go's classes of allocation
	case 0:
		whole = new(wholeShaped)
	case 1:
		whole = withRoom[[1]Value]()
	case 2:
		whole = withRoom[[2]Value]()
	case 3:
		whole = withRoom[[3]Value]()
	case 4, 5:
		whole = withRoom[[5]Value]()
	case 6, 7:
		whole = withRoom[[7]Value]()
	case 8, 9, 10, 11:
		whole = withRoom[[11]Value]()
	case 12, 13, 14, 15:
		whole = withRoom[[15]Value]()
	default:
		whole = new(wholeShaped)
		whole.impl.slots = make([]Value, 0, room)
	}
	return r.asShaped(whole, proto)
}

func (r *Realm) asShaped(whole *wholeShaped, proto *Object) *shapedObject {
	r.adoptLean(&whole.Object, &whole.impl.baseObject, &tables.shaped.itab, "Object", proto)
	whole.impl.shape = &r.shapes.empty
	return &whole.impl
}

// become gives an empty object its properties.
func (o *shapedObject) become(s *shape, values []Value) *Object {
	o.shape, o.slots = s, append(o.slots, values[:len(s.names)]...)
	return o.val
}

// grow adds the last property of a shape that extends the object's.
func (o *shapedObject) grow(to *shape, stored Value) {
	if len(o.slots) == cap(o.slots) {
		o.makeRoom()
	}
	o.shape, o.slots = to, append(o.slots, stored)
	o.changed()
}

// makeRoom also tells the prototype, so that its later objects are born large enough.
func (o *shapedObject) makeRoom() {
	const mostExpected = 48
	if proto := o.prototype; proto != nil && proto != realmOf(proto).ObjectPrototype {
		if base := baseOf(proto); base != nil && len(o.slots) < mostExpected {
			base.instanceSize = max(base.instanceSize, uint8(len(o.slots)+1))
		}
	}
	old := o.slots
	o.slots = append(make([]Value, 0, max(2*len(old), 4)), old...)
	clear(old)
}

// changed is called when a property has come, gone or moved.
func (o *shapedObject) changed() {
	if o.watched {
		realmOf(o.val).epoch++
	}
}

func (o *shapedObject) fill() {
	names := o.shape.names
	o.values, o.propNames = make(map[name]Value, len(names)), append(make([]name, 0, len(names)+4), names...)
	for i, key := range names {
		o.values[key] = o.slots[i]
	}
	clear(o.slots)
	o.changed()
	o.shape, o.slots, o.watched = nil, nil, false
	o.setTable(tabs.object)
}

// own returns a property in its stored form, or nil.
func (o *shapedObject) own(key name) Value {
	if o.shape == nil {
		return o.values[key]
	}
	if i := o.shape.find(key, tagOf(key)); i >= 0 {
		return o.slots[i]
	}
	return nil
}

// overwrite assigns to a plain own property, and reports whether there was one.
func (o *shapedObject) overwrite(key, v Value) bool {
	var stored *Value
	if symbol, ok := key.(*Symbol); ok && o.symValues != nil && (*orderedMap)(o.symValues).size <= fewSymbols {
		if e := (*orderedMap)(o.symValues).entryOf(symbol); e != nil {
			stored = &e.value
		}
	} else if ifaceOf(key).tab == tabs.ascii {
		if i := o.shape.find(nameOf(key), tagOf(nameOf(key))); i >= 0 {
			stored = &o.slots[i]
		}
	}
	if stored == nil || ifaceOf(*stored).tab == tabs.property {
		return false
	}
	*stored = v
	return true
}

// put adds or replaces a property. most is as for extend.
func (o *shapedObject) put(key name, stored Value, most int) {
	if o.shape != nil {
		tag := tagOf(key)
		if i := o.shape.find(key, tag); i >= 0 {
			o.slots[i] = stored
			o.changed()
			return
		}
		if to := realmOf(o.val).shapes.extend(o.shape, key, tag, most); to != nil {
			o.grow(to, stored)
			return
		}
		o.fill()
	}
	i := implOf(o.val)
	putProp.on(i)(i.data, key, stored, true, true, true)
}

func (t *table) makeShaped() {
	getStr.set(t, shapedGet)
	hasAndGetStr.set(t, shapedHasAndGet)
	getOwnStr.set(t, shapedGetOwn)
	hasOwnStr.set(t, shapedHasOwn)
	setStr.set(t, shapedSet)
	setForeignStr.set(t, shapedSetForeign)
	defineStr.set(t, shapedDefine)
	putProp.set(t, shapedPut)
	deleteStr.set(t, shapedDelete)
	stringKeys.set(t, shapedKeys)
	iterateStringKeys.set(t, shapedIterateKeys)
	setProto.set(t, watchedSetProto)
	export.set(t, fillAndExport)
}

func shapedGet(p self, key name, receiver Value) Value {
	o := (*shapedObject)(p)
	stored := o.own(key)
	if stored != nil && ifaceOf(stored).tab != tabs.property {
		return stored
	}
	return getWithOwn(&o.baseObject, stored, key, receiver)
}

// get is Get. Unlike goja's getStr, it does not tell a missing property from an undefined one.
func (o *shapedObject) get(key name) Value {
	if i := o.shape.find(key, tagOf(key)); i >= 0 {
		return valueOf(o.slots[i], o.val)
	} else if stored := realmOf(o.val).inheritedBy(&o.baseObject, key); stored != nil {
		return valueOf(stored, o.val)
	}
	return Or(getWithOwn(&o.baseObject, nil, key, nil), Undefined)
}

// valueOf reads a property that is in its stored form.
func valueOf(stored, receiver Value) Value {
	i := ifaceOf(stored)
	if i.tab != tabs.property {
		return stored
	}
	p := (*valueProperty)(i.data)
	if p.getterFunc != nil {
		return realmOf(p.getterFunc).Call(p.getterFunc, receiver)
	}
	return Or(p.value, Undefined)
}

func shapedHasAndGet(p self, key name, receiver Value) (Value, bool) {
	return hasAndGetWithOwn((*baseObject)(p), key, shapedGetOwn(p, key), receiver)
}

func shapedGetOwn(p self, key name) Value { return (*shapedObject)(p).own(key) }

func shapedHasOwn(p self, key name) bool { return (*shapedObject)(p).own(key) != nil }

func shapedSetForeign(p self, key name, v, receiver Value, throw bool) (done, handled bool) {
	return setWithOwn((*baseObject)(p), key, shapedGetOwn(p, key), v, receiver, throw)
}

func shapedSet(p self, key name, v Value, throw bool) bool {
	o := (*shapedObject)(p)
	var stored Value
	if o.shape != nil {
		if i := o.shape.find(key, tagOf(key)); i >= 0 {
			if stored = o.slots[i]; ifaceOf(stored).tab != tabs.property {
				o.slots[i] = v
				return true
			}
		}
	}
	if o.shape == nil || stored == nil && !o.extensible {
		filled(o.val)
		i := implOf(o.val)
		return setStr.on(i)(i.data, key, v, throw)
	}
	if stored != nil || !canShadow(realmOf(o.val).inheritedBy(&o.baseObject, key)) {
		if done, handled := setWithOwn(&o.baseObject, key, stored, v, o.val, throw); handled {
			return done
		}
	}
	if stored != nil {
		(*valueProperty)(ifaceOf(stored).data).value = v
	} else {
		o.put(key, v, mostComputedNames)
	}
	return true
}

func shapedDefine(p self, key name, d descriptor, throw bool) bool {
	o := (*shapedObject)(p)
	var ok bool
	stored := o.own(key)
	if stored == nil && o.extensible && d.Value != nil && d.Writable.Bool() && d.Enumerable.Bool() && d.Configurable.Bool() {
		stored = d.Value
	} else if stored, ok = redefined(&o.baseObject, key, nil, stored, d, throw); !ok {
		return false
	}
	o.put(key, stored, mostComputedNames)
	return true
}

func shapedPut(p self, key name, v Value, writable, enumerable, configurable bool) Value {
	if !writable || !enumerable || !configurable {
		v = (&valueProperty{value: v, writable: writable, enumerable: enumerable, configurable: configurable}).asValue()
	}
	(*shapedObject)(p).put(key, v, mostNames)
	return v
}

func shapedDelete(p self, key name, throw bool) bool {
	o := (*shapedObject)(p)
	stored := o.own(key)
	if stored == nil {
		return true
	}
	if o.shape != nil && len(o.slots) <= mostComputedNames && propertyOf(stored).Attributes&Configurable != 0 {
		var room [mostComputedNames]name
		at := o.shape.find(key, tagOf(key))
		o.shape = realmOf(o.val).shapes.of(slices.Delete(append(room[:0], o.shape.names...), at, at+1))
		o.slots = slices.Delete(o.slots, at, at+1)
		o.changed()
		return true
	}
	filled(o.val)
	i := implOf(o.val)
	return deleteStr.on(i)(i.data, key, throw)
}

func isEnumerable(stored Value) bool {
	i := ifaceOf(stored)
	return i.tab != tabs.property || (*valueProperty)(i.data).enumerable
}

func shapedKeys(p self, all bool, keys []Value) []Value {
	o := (*shapedObject)(p)
	if o.shape == nil {
		return stringKeys.on(inherited(p))(p, all, keys)
	}
	keys = slices.Grow(keys, len(o.slots))
	for i, stored := range o.slots {
		if all || isEnumerable(stored) {
			keys = append(keys, o.shape.key(i))
		}
	}
	return keys
}

func shapedIterateKeys(p self) nextKey {
	o := (*shapedObject)(p)
	if o.shape == nil {
		return iterateStringKeys.on(inherited(p))(p)
	}
	return o.keysOf(o.shape, true)
}

// keysOf lists those names of a shape that the object still has when their turn comes.
func (o *shapedObject) keysOf(s *shape, all bool) nextKey {
	var it struct {
		at   int
		next nextKey
	}
	it.next = func() (propIterItem, nextKey) {
		for ; it.at < len(s.names); it.at++ {
			var stored Value
			if o.shape == s {
				stored = o.slots[it.at]
			} else {
				stored = o.own(s.names[it.at])
			}
			if stored == nil || !all && !isEnumerable(stored) {
				continue
			}
			it.at++
			return propIterItem{name: s.key(it.at - 1), value: stored}, it.next
		}
		return propIterItem{}, nil
	}
	return it.next
}

// ownProperties ranges over the named properties of an ordinary object, in order and in their stored
// form. Nothing may change the object meanwhile.
func (base *baseObject) ownProperties(yield func(name, Value) bool) {
	if o := shapedOf(base.val); o != nil {
		for i, stored := range o.slots {
			if !yield(o.shape.names[i], stored) {
				return
			}
		}
		return
	}
	ensurePropOrder(base)
	for _, key := range base.propNames {
		if stored := base.values[key]; stored != nil && !yield(key, stored) {
			return
		}
	}
}

// isOrdinary reports whether o is of goja's plainest type, shaped or not.
func isOrdinary(o *Object) bool { return implOf(o).tab.gojas() == tabs.object }
