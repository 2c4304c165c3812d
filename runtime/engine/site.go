package engine

import "unsafe"

// A site is a place in a program that names a property. It remembers where it last found it: an own
// property by the object's shape, and an inherited one for as long as the realm's epoch lasts. Every
// object that such a search passes is watched from then on, and begins a new epoch when it gains,
// loses or redefines a property, or changes its prototype.
type site struct {
	shape *shape
	index int // in that shape, or -1
	search
	before, after *shape // when the property was last added
}

// A search is the part of a site that remembers an inherited property.
type search struct {
	realm *Realm
	key   name
	tag   byte
	// exotic says that some types keep a property of this name outside their map.
	exotic bool

	from  *Object // where it began
	epoch uint64
	found *Value
	boxed Value // what found points to, unless that is a slot
}

// inheritedBy is through for code that has no site. It shares a table of searches with all such code.
func (r *Realm) inheritedBy(base *baseObject, key name) Value {
	if base.prototype == nil {
		return Undefined
	}
	if r.searches == nil {
		r.searches = new([256]*search)
	}
	tag := tagOf(key)
	place := &r.searches[tag^byte(uintptr(unsafe.Pointer(base.prototype))>>4*0x9e3779b1>>16)]
	s := *place
	if s == nil || s.key != key {
		if !suitsShape(key) {
			return nil
		} else if s == nil {
			s = new(search)
			*place = s
		}
		*s = search{realm: r, key: key, tag: tag}
	}
	return s.through(base.prototype)
}

func (r *Realm) siteFor(key name) site {
	return site{search: search{realm: r, key: key, tag: tagOf(key), exotic: isInborn(key) || key == "NaN" || key == "Infinity"}}
}

// indexIn returns -1 if the object lacks the property.
func (s *site) indexIn(o *shapedObject) int {
	if o.shape != s.shape {
		s.learn(o.shape)
	}
	return s.index
}

//go:noinline
func (s *site) learn(of *shape) { s.shape, s.index = of, of.find(s.key, s.tag) }

// through returns the property, in its stored form, of an object that may be watched or of its
// prototypes. That is undefined if none has it, and nil if the search needs a script or is too long.
func (s *search) through(from *Object) Value {
	if s.from != from || s.epoch != s.realm.epoch {
		s.redo(from)
	}
	return *s.found
}

func (s *search) redo(from *Object) {
	const longestChain = 32
	epoch, found, boxed := s.realm.epoch, &s.boxed, Undefined
	for o, depth := from, 0; o != nil; o, depth = o.Prototype(), depth+1 {
		if depth == longestChain || !watch(o) {
			boxed = nil
			break
		}
		if shaped := shapedOf(o); shaped != nil {
			if i := shaped.shape.find(s.key, s.tag); i >= 0 {
				found = &shaped.slots[i]
				break
			}
		} else if t := templatedOf(o); t != nil && t.isPending(s.key) { // making it may use the stack
			epoch, boxed = 0, nil
			break
		} else if stored := s.boxedIn(o); stored != nil {
			boxed = stored
			break
		}
	}
	s.from, s.epoch, s.found, s.boxed = from, epoch, found, boxed
}

// boxedIn returns an own property from a map, in a form that assignments change in place.
func (s *search) boxedIn(o *Object) Value {
	i := implOf(o)
	stored := getOwnStr.on(i)(i.data, s.key)
	if stored != nil && ifaceOf(stored).tab != tabs.property {
		stored = (&valueProperty{value: stored, writable: true, enumerable: true, configurable: true}).asValue()
		(*baseObject)(i.data).values[s.key] = stored
	}
	return stored
}

// stored finds the property of any value, as through does.
func (s *site) stored(holder Value) Value {
	o := AsObject(holder)
	if o == nil {
		if ifaceOf(holder).tab != tabs.ascii && !IsString(holder) {
			return nil
		} else if s.exotic && s.key == "length" {
			return s.realm.integer(int64(stringLength(holder)))
		}
		return s.through(s.realm.stringPrototype)
	}
	i := implOf(o)
	if i.tab == &tables.shaped.itab {
		shaped := (*shapedObject)(i.data)
		if at := s.indexIn(shaped); at >= 0 {
			return shaped.slots[at]
		}
		return s.through(shaped.prototype)
	}
	inborn := 0
	switch i.tab.gojas() {
	case tabs.array:
		if inborn = 1; s.exotic && s.key == "length" {
			return s.realm.integer(int64((*arrayObject)(i.data).length))
		}
	case tabs.templated, tabs.templatedFunction, tabs.templatedArray:
		return s.through(o)
	case &tables.arguments.itab:
		if s.key == "length" {
			return Int((*leanArguments)(i.data).length())
		}
		return nil
	case tabs.object, tabs.promise, tabs.error, tabs.mapObject, tabs.setObject:
	case tabs.typedArray:
		if a := (*typedArrayObject)(i.data); s.exotic && a.values[s.key] == nil {
			return s.lengthOf(a)
		}
	case tabs.function, tabs.plainFunction, tabs.arrow, tabs.method, tabs.class:
		if s.exotic && (*baseObject)(i.data).values[s.key] == nil {
			return nil
		}
	default:
		return nil
	}
	base := (*baseObject)(i.data)
	if len(base.propNames) > inborn {
		if stored := base.values[s.key]; stored != nil {
			return stored
		}
	}
	return s.through(base.prototype)
}

// lengthOf returns nil unless the site reads a typed array's length, through the original getter.
func (s *site) lengthOf(a *typedArrayObject) Value {
	if s.key != "length" || a.viewedArrayBuf.data == nil {
		return nil
	}
	if i := ifaceOf(s.through(a.prototype)); i.tab != tabs.property || (*valueProperty)(i.data).getterFunc != s.realm.typedLength {
		return nil
	}
	return s.realm.integer(int64(a.length))
}

func stringLength(s Value) int {
	if i := ifaceOf(s); i.tab == tabs.ascii {
		return len(*(*string)(i.data))
	}
	return s.(String).Length()
}

// get returns nil if reading the property might run a script, or throw.
func (s *site) get(holder Value) Value { return dataOf(s.stored(holder)) }

// set assigns to a property of a shaped object, and reports whether that was simple enough to do.
func (s *site) set(o *shapedObject, v Value) bool {
	at := s.indexIn(o)
	if at < 0 {
		return canShadow(s.through(o.prototype)) && s.add(o, v)
	}
	if stored := ifaceOf(o.slots[at]); stored.tab != tabs.property {
		o.slots[at] = v
	} else if p := (*valueProperty)(stored.data); p.writable {
		p.value = v
	} else {
		return false
	}
	return true
}

// canShadow is given the result of a search. It reports whether an assignment makes an own property.
func canShadow(inherited Value) bool {
	i := ifaceOf(inherited)
	return i.tab != nil && (i.tab != tabs.property || (*valueProperty)(i.data).writable)
}

// add is set for a plain property that is defined, whatever the prototypes have.
func (s *site) add(o *shapedObject, v Value) bool {
	if o.shape != s.before {
		if s.before, s.after = o.shape, nil; s.indexIn(o) < 0 {
			s.after = s.realm.shapes.extend(o.shape, s.key, s.tag, mostNames)
		}
	}
	if s.after == nil || !o.extensible {
		return false
	}
	o.grow(s.after, v)
	return true
}

// watch reports whether o is of a type that can be watched.
func watch(o *Object) bool {
	i := implOf(o)
	to := i.tab
	switch i.tab.gojas() {
	case tabs.object:
		if to != &tables.shaped.itab {
			to = &tables.object.itab
		}
	case tabs.templated:
		to = &tables.templated.itab
	case tabs.templatedFunction:
		to = &tables.builtin.itab
	case tabs.templatedArray:
		to = &tables.arrayParent.itab
	default:
		return false
	}
	if base := (*baseObject)(i.data); !base.watched {
		base.watched = true
		base.setTable(to)
	}
	return true
}

func (t *table) makeWatched() {
	setStr.set(t, watchedSet)
	defineStr.set(t, watchedDefine)
	putProp.set(t, watchedPut)
	deleteStr.set(t, watchedDelete)
	setProto.set(t, watchedSetProto)
}

// noted begins a new epoch if the object is watched, and passes on a method's result.
func noted[T any](p self, result T) T {
	if base := (*baseObject)(p); base.watched {
		realmOf(base.val).epoch++
	}
	return result
}

func watchedSet(p self, key name, v Value, throw bool) bool {
	known := (*baseObject)(p).values[key] != nil
	done := setStr.on(inherited(p))(p, key, v, throw)
	if known {
		return done
	}
	return noted(p, done)
}

func watchedDefine(p self, key name, d descriptor, throw bool) bool {
	return noted(p, defineStr.on(inherited(p))(p, key, d, throw))
}

func watchedPut(p self, key name, v Value, writable, enumerable, configurable bool) Value {
	return noted(p, putProp.on(inherited(p))(p, key, v, writable, enumerable, configurable))
}

func watchedDelete(p self, key name, throw bool) bool {
	return noted(p, deleteStr.on(inherited(p))(p, key, throw))
}

func watchedSetProto(p self, proto *Object, throw bool) bool {
	return noted(p, setProto.on(inherited(p))(p, proto, throw))
}
