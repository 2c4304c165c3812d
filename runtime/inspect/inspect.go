// Package inspect shows JavaScript values as Node does, for util, console and error reports.
//
// Showing an object has three steps. Its outline says what kind of thing it is, without looking inside.
// If the depth allows, its contents and properties are then written as a row of entries. Last, the
// layout leaves those on one line, or moves them into columns or one below the other.
package inspect

import (
	"math"
	"slices"
	"strconv"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

const (
	// maxNesting stands in for the stack overflow that stops Node on a very deep value.
	maxNesting = 1024
	// The descent stops when shared objects have made this much text on one level, or on all together.
	maxLevelSize = 1 << 27
	maxTotalSize = 1 << 31
)

// Value returns util.inspect(v).
func Value(r *js.Realm, v js.Value) string { return Defaults(r).Inspect(r, v) }

// Depth returns util.inspect(v, { depth }).
func Depth(r *js.Realm, v js.Value, depth int) string {
	o := Defaults(r)
	o.Depth = float64(depth)
	return o.Inspect(r, v)
}

// Fatal returns the text of an uncaught value as Node's last report gives it: inspected deeply, and
// without its custom inspector.
func Fatal(r *js.Realm, v js.Value, colors bool) string {
	o := Defaults(r)
	o.Depth, o.Colors, o.CustomInspect, o.fatal = max(o.Depth, 5), colors, false, true
	return o.Inspect(r, v)
}

// Inspect returns util.inspect(v, o) as UTF-8.
func (o Options) Inspect(r *js.Realm, v js.Value) string { return js.ToString(o.Show(r, v)) }

// Show returns util.inspect(v, o).
func (o Options) Show(r *js.Realm, v js.Value) js.String {
	return o.settings.compose(func(out Text) Text { return o.Append(out, r, v) })
}

// Labelled does the work of a custom inspect method, whose call is c, for an object that shows as a
// name and some fields: "Blob { size: 0 }".
func Labelled(r *js.Realm, c js.Call, name string, fields js.Value) js.Value {
	options := Defaults(r).With(c.Argument(1))
	if depth := c.Argument(0); js.IsNumber(depth) {
		if depth.ToFloat() < 0 {
			return c.This
		}
		options.Depth = max(options.Depth-1, 0)
	}
	return options.Append(Text(name+" "), r, fields).JS()
}

func (p *printer) tooDeep(level int) bool { return float64(level) > p.Depth }

// attempt returns o[key], or undefined if reading it throws.
func attempt[K js.AnyKey](p *printer, o *js.Object, key K) js.Value {
	v := js.Undefined
	_ = p.r.Try(func() { v = js.Get(o, key) })
	return v
}

// inner shows a value that is part of another.
func (p *printer) inner(v js.Value, level int) {
	p.indent += 2
	p.value(v, level)
	p.indent -= 2
}

func (p *printer) value(v js.Value, level int) {
	switch shown := js.AsObject(v); {
	case shown == nil:
		p.primitive(v)
	case p.nesting == maxNesting:
		p.writeStyled("["+p.labelOf(shown, level)+": Inspection interrupted prematurely. Maximum call stack size exceeded.]", "special")
	default:
		p.nesting++
		p.reference(shown, level)
		p.nesting--
	}
}

// reference shows an object, unless it is a proxy, shows itself, or is already being shown.
func (p *printer) reference(shown *js.Object, level int) {
	s := subject{o: shown, brand: js.BrandOf(shown)}
	for s.brand == js.BrandProxy && !js.IsNamespace(s.o) { // no trap may run
		target, handler := js.ProxyParts(s.o)
		if target == nil {
			p.writeStyled("<Revoked Proxy>", "special")
			return
		}
		if p.ShowProxy {
			p.proxy(target, handler, level)
			return
		}
		s.o, s.brand = target, js.BrandOf(target)
	}
	switch result := p.runCustom(s.o, shown, level); {
	case js.AsObject(result) != shown && js.IsString(result):
		p.write(p.indented(textOf(result)))
	case js.AsObject(result) != shown:
		p.value(result, level)
	case slices.Contains(p.path, s.o):
		p.circularReference(s.o)
	default:
		keys := len(p.keys)
		p.identify(&s, level)
		p.object(&s, level)
		p.dropKeys(keys)
	}
}

func (p *printer) circularReference(o *js.Object) {
	if p.circular == nil {
		p.circular = map[*js.Object]int{}
	}
	if p.circular[o] == 0 {
		p.circular[o] = len(p.circular) + 1
	}
	p.writeStyled("[Circular *"+strconv.Itoa(p.circular[o])+"]", "special")
}

func (p *printer) proxy(target, handler *js.Object, level int) {
	if p.tooDeep(level) {
		p.writeStyled("Proxy [Array]", "special")
		return
	}
	b := block{open: "Proxy [", close: "]"}
	p.begin(&b)
	for _, part := range [...]js.Value{target, handler} {
		p.inner(part, level+1)
		p.endEntry()
	}
	p.arrange(&b, level+1)
}

// runCustom returns what an object's own inspect function gives, or the receiver if it has none.
func (p *printer) runCustom(o, receiver *js.Object, level int) js.Value {
	if !p.CustomInspect {
		return receiver
	}
	custom := js.Get(o, p.settings.custom)
	if !js.IsFunction(custom) || custom == js.Value(p.settings.function) {
		return receiver
	}
	if own, _ := js.Own(o, "constructor"); js.Get(js.AsObject(own.Value), "prototype") == js.Value(o) {
		return receiver // a prototype holds the function for its instances
	}
	options := p.r.NewObject()
	if p.Colors || p.stylize == nil {
		js.Put(options, "stylize", p.settings.stylizer(p.r, p.Colors))
	} else {
		js.Put(options, "stylize", p.stylize)
	}
	return p.r.Call(custom, receiver, depthValue(p.Depth-float64(level)), p.Export(options), Function(p.r))
}

func (p *printer) object(s *subject, level int) {
	var inherited []string
	if p.ShowHidden && !p.tooDeep(level) {
		inherited = p.inheritedEntries(s.o, level)
	}
	p.outline(s)
	switch {
	case s.bare != "" && (len(s.keys)+len(inherited) == 0 || p.tooDeep(level) && s.brand == js.BrandRegExp):
		p.write(s.bare)
	case p.tooDeep(level) && s.orphan:
		p.writeStyled(s.label(), "special")
	case p.tooDeep(level):
		p.writeStyled("["+s.label()+"]", "special")
	default:
		p.inside(s, inherited, level+1)
	}
}

// inside shows an object with its entries, which are at the given level.
func (p *printer) inside(s *subject, inherited []string, level int) {
	b := &s.block
	p.lastLevel = level
	p.enter(s.o)
	p.begin(b)
	p.contents(s, level)
	contents := p.count(b)
	for _, key := range s.keys {
		p.property(s.o, s, key, level)
		p.endEntry()
	}
	for _, entry := range inherited {
		p.entry(entry)
	}
	p.leave()

	if p.circular != nil && p.circular[s.o] > 0 {
		if ref := p.style("<ref *"+strconv.Itoa(p.circular[s.o])+">", "special"); p.Compact == CompactAlways {
			b.open = ref + " " + b.open
		} else {
			b.base = strings.TrimSuffix(ref+" "+b.base, " ")
		}
		p.rewrite(b, p.entries(b))
	}
	if p.Sorted && b.list {
		p.sort(b, contents)
	} else if p.Sorted {
		p.sort(b, 0)
	}
	p.arrange(b, level)
	p.account(level, len(p.out)-b.start)
}

// sort orders a block's entries, apart from some at its start.
func (p *printer) sort(b *block, fixed int) {
	entries := p.entries(b)
	texts := p.r.ArrayFor(len(entries) - fixed)
	for _, entry := range entries[fixed:] {
		js.Push(texts, jsString(entry))
	}
	p.r.Call(p.r.Intrinsic("Array.prototype.sort"), texts, js.Or(p.compare, js.Undefined))
	for i := range entries[fixed:] {
		entries[fixed+i] = textOf(js.At(texts, i))
	}
	p.rewrite(b, entries)
}

func (p *printer) account(level, size int) {
	if size < 1<<10 {
		return
	}
	if p.sizes == nil {
		p.sizes = map[int]int{}
	}
	p.totalSize += size
	if p.sizes[level] += size; p.sizes[level] > maxLevelSize || p.totalSize > maxTotalSize {
		p.Depth = math.Inf(-1)
	}
}
