package engine

// Spread returns { __proto__: proto, ...sources }, with room for a few more properties. A source may
// be nil.
func (r *Realm) Spread(proto *Object, sources ...*Object) *Object {
	room := usualRoom
	for _, source := range sources {
		if source != nil && shapedOf(source) != nil {
			room += len(shapedOf(source).slots)
		}
	}
	return Assign(r.create(proto, room).val, sources...)
}

// Assign defines on target the own enumerable properties of each source, which may be nil, as
// spreading does. It returns target.
func Assign(target *Object, sources ...*Object) *Object {
	for _, source := range sources {
		if source == nil || assignPlain(target, source) {
			continue
		}
		for _, name := range append(Keys(source, true), SymbolKeys(source, true)...) {
			key := KeyOf(name)
			Put(target, key, Get(source, key))
		}
	}
	return target
}

// isPlain reports whether o is an ordinary object with only plain properties, and no symbols.
func isPlain(o *Object) bool {
	if !isOrdinary(o) || baseOf(o).symValues != nil {
		return false
	}
	for _, stored := range baseOf(o).ownProperties {
		if ifaceOf(stored).tab == tabs.property {
			return false
		}
	}
	return true
}

// assignPlain copies a plain object, without making its names strings.
func assignPlain(target, source *Object) bool {
	if !isPlain(source) {
		return false
	}
	if from, to := shapedOf(source), shapedOf(target); from != nil && to != nil && len(to.slots) == 0 && to.extensible {
		to.become(from.shape, from.slots)
		to.changed()
		return true
	}
	for key, v := range baseOf(source).ownProperties {
		Put(target, Key{name: key}, v)
	}
	return true
}
