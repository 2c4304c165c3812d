package inspect

import (
	"slices"

	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// mostKept bounds the lists that one call leaves to the next.
const mostKept = 256

// A printer writes one value at a time, straight onto the end of its caller's text. A realm keeps one
// between calls, so that showing a small value allocates nothing.
type printer struct {
	Options
	progress
	r *js.Realm

	// Each object that is being shown has a part of these, the outermost first.
	path []*js.Object
	keys []js.Key
	ends []int // of its entries in out
}

// progress is how far a printer has come.
type progress struct {
	out       []byte
	circular  map[*js.Object]int // the objects met inside themselves, with their references
	indent    int
	lastLevel int // of the object most lately opened
	nesting   int
	sizes     map[int]int // how much text the large objects of each level have made
	totalSize int
}

// Append appends util.inspect(v, o).
func (o *Options) Append(out Text, r *js.Realm, v js.Value) Text {
	s := o.settings
	p := s.idle
	if s.idle = nil; p == nil {
		p = &printer{r: r}
		s.arrayPrototype, s.custom, s.constructor = r.Intrinsic("Array.prototype"), Custom(r), js.Named("constructor")
	}
	p.Options, p.out = *o, out
	p.value(v, 0)
	if out = p.out; len(p.path) == 0 && max(cap(p.keys), cap(p.ends)) <= mostKept {
		p.Options, p.progress, s.idle = Options{}, progress{}, p
	}
	return out
}

func (p *printer) write(text string) { p.out = append(p.out, text...) }

// capture returns what f writes, and leaves none of it behind.
func (p *printer) capture(f func()) string {
	start, entries := len(p.out), len(p.ends)
	defer func() { p.out, p.ends = p.out[:start], p.ends[:entries] }()
	f()
	return string(p.out[start:])
}

// innerText returns what inner would write.
func (p *printer) innerText(v js.Value, level int) string {
	return p.capture(func() { p.inner(v, level) })
}

// paint gives a style to what has been written since start.
func (p *printer) paint(start int, style string) {
	if p.Colors || p.stylize != nil {
		p.repaint(start, style)
	}
}

func (p *printer) repaint(start int, style string) {
	if !p.Colors {
		styled := p.r.Call(p.stylize, js.Undefined, Text(p.out[start:]).JS(), js.Str(style))
		p.out = append(p.out[:start], textOf(styled)...)
		return
	}
	p.out = p.settings.colorize(p.r, p.out, start, style)
}

func (p *printer) writeStyled(text, style string) {
	start := len(p.out)
	p.write(text)
	p.paint(start, style)
}

// style returns what writeStyled would write.
func (p *printer) style(text, style string) string {
	if !p.Colors && p.stylize == nil {
		return text
	}
	return p.capture(func() { p.writeStyled(text, style) })
}

// enter and leave surround the showing of what is inside an object.
func (p *printer) enter(o *js.Object) { p.path = append(p.path, o) }

func (p *printer) leave() {
	last := len(p.path) - 1
	p.path[last], p.path = nil, p.path[:last]
}

// listKeys returns a list that lasts until dropKeys.
func (p *printer) listKeys(o *js.Object, which js.Listing) []js.Key {
	first := len(p.keys)
	p.keys = js.AppendKeys(p.keys, o, which)
	return slices.Clip(p.keys[first:])
}

func (p *printer) dropKeys(from int) {
	clear(p.keys[from:])
	p.keys = p.keys[:from]
}

// width returns the number of columns that text fills.
func width(text string) int {
	if indexSurrogate(text) >= 0 {
		text = js.ToString(jsString(text))
	}
	return termtext.Width(text)
}
