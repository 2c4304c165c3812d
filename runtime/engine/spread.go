package engine

// Spread returns { __proto__: proto, ...sources }, with room for a few more properties. A source may
// be nil.
func (r *Realm) Spread(proto *Object, sources ...*Object) *Object {
	room := 0
	for _, source := range sources {
		if source != nil && implOf(source).tab == tabs.object {
			room += len(baseOf(source).propNames)
		}
	}
	o := r.create(proto, room+room/4)
	baseOf(o).propNames = make([]name, 0, room+4)
	return Assign(o, sources...)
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

// assignPlain copies an ordinary object with only plain properties, without making its names strings.
func assignPlain(target, source *Object) bool {
	base := baseOf(source)
	if implOf(source).tab != tabs.object || base.symValues != nil {
		return false
	}
	for _, n := range base.propNames {
		v := base.values[n]
		if ifaceOf(v).tab == tabs.property {
			return false // copying the earlier ones again changes nothing
		}
		Put(target, Key{name: n}, v)
	}
	return true
}
