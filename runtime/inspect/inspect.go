// Package inspect shows JavaScript values as Node does, for util, console and error reports.
//
// Showing an object has three steps. Its outline says what kind of thing it is, without looking inside.
// If the depth allows, its contents and properties then become a list of entries. Last, the layout
// arranges those on one line, in columns, or one below the other.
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

// Inspect returns util.inspect(v, o).
func (o Options) Inspect(r *js.Realm, v js.Value) string {
	return strings.Clone(o.show(r, v))
}

// show returns text that shares its memory with other text, and so is not for keeping.
func (o *Options) show(r *js.Realm, v js.Value) string {
	s := settingsOf(r)
	p := s.idle
	if s.idle = nil; p == nil {
		p = &printer{r: r, settings: s, scratch: new(scratch)}
		s.arrayPrototype, s.custom = r.Intrinsic("Array.prototype"), Custom(r)
	}
	p.Options, p.path = *o, p.pathRoom[:0]
	text := p.value(v, 0)
	p.Options, p.progress, s.idle = Options{}, progress{}, p
	return text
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
	return js.Str(name + " " + options.Inspect(r, fields))
}

// A printer serves one call of util.inspect at a time.
type printer struct {
	Options
	progress
	*scratch
	r        *js.Realm
	settings *settings
}

// progress is how far a printer has come.
type progress struct {
	path      []*js.Object       // the objects being shown, outermost first
	circular  map[*js.Object]int // those met inside themselves, with their references
	indent    int
	lastLevel int // of the object most lately opened
	nesting   int
	sizes     map[int]int // how much text the large objects of each level have made
	totalSize int
	pathRoom  [4]*js.Object
}

func (p *printer) style(text, style string) string {
	switch {
	case p.Colors:
		return colorize(p.r, text, style)
	case p.stylize != nil:
		return js.ToString(p.r.Call(p.stylize, js.Undefined, js.Str(text), js.Str(style)))
	}
	return text
}

func (p *printer) tooDeep(level int) bool { return float64(level) > p.Depth }

// attempt returns o[key], or undefined if reading it throws.
func attempt[K js.AnyKey](p *printer, o *js.Object, key K) js.Value {
	for holder := o; js.BrandOf(holder) != js.BrandProxy; {
		if own, found := js.Own(holder, key); found && own.Value != nil {
			return own.Value
		} else if found {
			break
		} else if holder = holder.Prototype(); holder == nil {
			return js.Undefined
		}
	}
	v := js.Undefined
	_ = p.r.Try(func() { v = js.Get(o, key) })
	return v
}

// inner shows a value that is part of another.
func (p *printer) inner(v js.Value, level int) string {
	p.indent += 2
	text := p.value(v, level)
	p.indent -= 2
	return text
}

func (p *printer) value(v js.Value, level int) string {
	shown := js.AsObject(v)
	if shown == nil {
		return p.primitive(v)
	}
	if p.nesting++; p.nesting > maxNesting {
		p.nesting--
		return p.style("["+p.identify(shown, level).label()+": Inspection interrupted prematurely. Maximum call stack size exceeded.]", "special")
	}
	text := p.reference(shown, level)
	p.nesting--
	return text
}

// reference shows an object, unless it is a proxy, shows itself, or is already being shown.
func (p *printer) reference(shown *js.Object, level int) string {
	o := shown
	for js.BrandOf(o) == js.BrandProxy && !js.IsNamespace(o) { // no trap may run
		target, handler := js.ProxyParts(o)
		if target == nil {
			return p.style("<Revoked Proxy>", "special")
		}
		if p.ShowProxy {
			return p.proxy(target, handler, level)
		}
		o = target
	}
	if p.CustomInspect {
		if result := p.runCustom(o, shown, level); js.IsString(result) {
			return p.indented(js.ToString(result))
		} else if result != js.Value(shown) {
			return p.value(result, level)
		}
	}
	if slices.Contains(p.path, o) {
		if p.circular == nil {
			p.circular = map[*js.Object]int{}
		}
		if p.circular[o] == 0 {
			p.circular[o] = len(p.circular) + 1
		}
		return p.style("[Circular *"+strconv.Itoa(p.circular[o])+"]", "special")
	}
	s := p.identify(o, level)
	text := p.object(s, level)
	p.release(s)
	return text
}

func (p *printer) proxy(target, handler *js.Object, level int) string {
	if p.tooDeep(level) {
		return p.style("Proxy [Array]", "special")
	}
	entries := []string{p.inner(target, level+1), p.inner(handler, level+1)}
	return p.arrange(&block{open: "Proxy [", close: "]", entries: entries}, level+1)
}

// runCustom returns what an object's own inspect function gives, or the receiver if it has none.
func (p *printer) runCustom(o, receiver *js.Object, level int) js.Value {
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

func (p *printer) object(s *subject, level int) string {
	o := s.o
	var inherited []string
	if p.ShowHidden && !p.tooDeep(level) {
		inherited = p.inheritedEntries(o, level)
	}
	p.outline(s)
	switch {
	case s.bare != "" && len(s.keys) == 0 && len(inherited) == 0:
		return s.bare
	case p.tooDeep(level) && s.brand == js.BrandRegExp && s.bare != "":
		return s.bare
	case p.tooDeep(level) && s.orphan:
		return p.style(s.label(), "special")
	case p.tooDeep(level):
		return p.style("["+s.label()+"]", "special")
	}

	level++
	p.path, p.lastLevel = append(p.path, o), level
	b := &s.block
	b.entries = p.contents(s, level)
	contents := len(b.entries)
	for _, key := range s.keys {
		b.entries = append(b.entries, p.property(o, s, key, level))
	}
	b.entries = append(b.entries, inherited...)
	p.path = p.path[:len(p.path)-1]

	if number := p.circular[o]; number > 0 {
		if ref := p.style("<ref *"+strconv.Itoa(number)+">", "special"); p.Compact == CompactAlways {
			b.open = ref + " " + b.open
		} else {
			b.base = strings.TrimSuffix(ref+" "+b.base, " ")
		}
	}
	if p.Sorted && b.list {
		p.sort(b.entries[contents:])
	} else if p.Sorted {
		p.sort(b.entries)
	}
	text := p.arrange(b, level)
	p.account(level, len(text))
	return text
}

func (p *printer) sort(entries []string) {
	texts := p.r.NewStrings(entries)
	p.r.Call(p.r.Intrinsic("Array.prototype.sort"), texts, js.Or(p.compare, js.Undefined))
	for i := range entries {
		entries[i] = js.ToString(js.At(texts, i))
	}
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
