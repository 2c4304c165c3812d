package engine

// Caller returns the place of the innermost running script, with the text of its line.
func (r *Realm) Caller() (site Frame, line string) {
	for f := range r.frames {
		if u := unitOf(f.prg); u != nil {
			return r.excerpt(u, f.offset())
		}
	}
	return site, ""
}

// MappedFrames is Frames that follows source maps, if the realm does that.
func (r *Realm) MappedFrames(limit int) []Frame {
	list, i := r.Frames(limit), 0
	for f := range r.frames {
		if u := unitOf(f.prg); u != nil && i < len(list) {
			name := list[i].Function
			list[i], _ = r.mapped(u, list[i])
			list[i].Function = name
			i++
		}
	}
	return list
}
