package inspect

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	js "github.com/gonode/gonode/runtime/engine"
)

// A subject is an object being shown.
type subject struct {
	o      *js.Object
	brand  js.Brand
	class  string // the name of its constructor
	orphan bool   // it has no prototype, and so no class
	tag    string // its Symbol.toStringTag

	block
	keys      []js.Key
	bare      string // the whole text if there turn out to be no properties, or empty if there are always contents
	namespace bool
}

func (p *printer) identify(s *subject, level int) {
	o := s.o
	s.class, s.orphan = p.className(o, level)
	tag, plain := js.Peek(o, js.SymToStringTag)
	if !plain {
		tag = attempt(p, o, js.SymToStringTag)
	}
	if js.IsString(tag) {
		// An own tag that shows among the properties is not shown twice.
		if own, found := js.Own(o, js.SymToStringTag); !found || !p.ShowHidden && own.Attributes&js.Enumerable == 0 {
			s.tag = textOf(tag)
		}
	}
}

func (p *printer) labelOf(o *js.Object, level int) string {
	s := subject{o: o, brand: js.BrandOf(o)}
	p.identify(&s, level)
	return s.label()
}

// className finds the nearest constructor that has a name and of which o is an instance.
func (p *printer) className(o *js.Object, level int) (name string, orphan bool) {
	for holder, steps := o, 0; holder != nil && steps < maxNesting; holder, steps = holder.Prototype(), steps+1 {
		switch holder {
		case o:
		case p.r.ObjectPrototype:
			return "Object", false
		case p.settings.arrayPrototype:
			return "Array", false
		}
		if constructor := js.AsObject(js.Find(holder, p.settings.constructor).Value()); constructor != nil && js.IsFunction(constructor) {
			instance := false
			_ = p.r.Try(func() { instance = p.r.InstanceOf(o, constructor) })
			if name := plainText(js.Get(constructor, "name")); instance && name != "" {
				return name, false
			}
		}
	}
	proto := o.Prototype()
	if proto == nil {
		return "", true
	}
	if p.tooDeep(level) || level > maxNesting {
		return "Object <Complex prototype>", false
	}
	if name, orphan = p.className(proto, level+1); orphan {
		options := p.Options
		options.CustomInspect, options.Depth = false, -1
		name = textOf(options.Show(p.r, proto))
	}
	return "Object <" + name + ">", false
}

// title names the object: "Foo(3) [tag] ". kind stands in for the class of an orphan.
func (s *subject) title(kind, size string) string {
	title, redundant := s.class+size+" ", false
	if s.orphan {
		title, redundant = "["+kind+size+": null prototype] ", s.tag == kind
	} else if _, after, found := strings.Cut(s.class, s.tag); found {
		redundant = after == "" || unicode.IsUpper(rune(after[0])) // the tag is a word of the class's name
	}
	if s.tag == "" || redundant {
		return title
	}
	return title + "[" + s.tag + "] "
}

// kind returns the built-in class that the object was made as.
func (s *subject) kind() string {
	switch s.brand {
	case js.BrandTypedArray:
		return js.TypedArrayName(s.o)
	case js.BrandArray:
		return "Array"
	case js.BrandArrayBuffer:
		return "ArrayBuffer"
	case js.BrandDataView:
		return "DataView"
	case js.BrandDate:
		return "Date"
	case js.BrandRegExp:
		return "RegExp"
	case js.BrandMap:
		return "Map"
	case js.BrandSet:
		return "Set"
	case js.BrandWeakMap:
		return "WeakMap"
	case js.BrandWeakSet:
		return "WeakSet"
	case js.BrandPromise:
		return "Promise"
	}
	return "Object"
}

// label names the object where there is no room for more.
func (s *subject) label() string { return strings.TrimSuffix(s.title(s.kind(), ""), " ") }

func sized(n int) string { return "(" + strconv.Itoa(n) + ")" }

// outline settles how the object opens and closes, and which of its properties show.
func (p *printer) outline(s *subject) {
	iterable := func() bool { return s.orphan || js.Has(s.o, js.SymIterator) }
	if (s.brand == js.BrandArray || s.brand == js.BrandTypedArray) && iterable() {
		p.outlineList(s)
		return
	}
	s.keys = p.listKeys(s.o, p.Listing())
	s.open, s.close = "{", "}"
	switch {
	case (s.brand == js.BrandMap || s.brand == js.BrandSet) && iterable():
		size := js.CollectionSize(s.o)
		if s.open = s.title(s.kind(), sized(size)) + "{"; size == 0 {
			s.bare = s.open + "}"
		}
	case s.brand == js.BrandMapIterator || s.brand == js.BrandSetIterator:
		s.outlineIterator()
	case js.IsFunction(s.o):
		s.base = p.functionText(s)
		s.bare = p.style(s.base, "special")
	case s.class == "Object":
		if s.brand == js.BrandArguments {
			s.open = "[Arguments] {"
		} else if s.tag != "" {
			s.open = s.title("Object", "") + "{"
		}
		if s.brand = js.BrandObject; len(s.keys) == 0 {
			s.bare = s.open + "}"
		}
	default:
		p.outlineBuiltin(s)
	}
}

func (p *printer) outlineList(s *subject) {
	var length int
	if s.brand == js.BrandArray {
		length = js.Length(s.o)
	} else {
		length = js.TypedArrayLength(s.o)
	}
	s.keys = p.listKeys(s.o, p.Listing()|js.WithoutIndexes)
	if s.open, s.close, s.list = "[", "]", true; s.class != "Array" || s.tag != "" {
		s.open = s.title(s.kind(), sized(length)) + "["
	}
	if length == 0 && (!p.ShowHidden || s.brand == js.BrandArray) {
		s.bare = s.open + "]"
	}
}

func (s *subject) outlineIterator() {
	kind := "Map"
	if s.brand == js.BrandSetIterator {
		kind = "Set"
	}
	if s.open = ""; s.tag != "" && s.tag != kind+" Iterator" {
		s.open = "[" + s.tag + "] "
	}
	if _, pairs := js.IteratorPreview(s.o); pairs {
		s.open += "[" + kind + " Entries] {"
	} else {
		s.open += "[" + kind + " Iterator] {"
	}
}

func (p *printer) outlineBuiltin(s *subject) {
	// described sets the base of an object that one line of text stands for.
	described := func(text, style string) {
		if s.base = text; s.title(s.kind(), "") != s.kind()+" " {
			s.base = s.title(s.kind(), "") + text
		}
		s.bare = p.style(s.base, style)
	}
	switch {
	case s.brand == js.BrandRegExp:
		pattern := s.o
		if !js.Has(pattern, "source") {
			pattern = p.r.Construct(p.r.Intrinsic("RegExp"), pattern)
		}
		described(textOf(p.r.Call(p.r.Intrinsic("RegExp.prototype.toString"), pattern)), "regexp")
	case s.brand == js.BrandDate && math.IsNaN(p.r.Call(p.r.Intrinsic("Date.prototype.getTime"), s.o).ToFloat()):
		described("Invalid Date", "date")
	case s.brand == js.BrandDate:
		described(p.r.Call(p.r.Intrinsic("Date.prototype.toISOString"), s.o).String(), "date")
	case IsError(p.r, s.o):
		s.base = p.errorText(s)
		s.bare = s.base
	case s.brand == js.BrandBoxed:
		p.outlineBoxed(s)
	case s.tag == "URL" && js.IsString(attempt(p, s.o, "href")):
		s.base = textOf(js.Get(s.o, "href"))
		s.brand, s.bare = js.BrandObject, s.base
	case js.IsNamespace(s.o):
		s.open, s.namespace = s.title("Module", "")+"{", true
	default:
		s.open = s.title(s.kind(), "") + "{"
		if !slices.Contains([]js.Brand{js.BrandArrayBuffer, js.BrandDataView, js.BrandPromise, js.BrandWeakMap, js.BrandWeakSet}, s.brand) {
			s.brand, s.bare = js.BrandObject, s.open+"}"
		}
	}
}

func (p *printer) outlineBoxed(s *subject) {
	primitive := js.Unbox(s.o)
	style := js.TypeOf(primitive)
	kind := strings.Replace(strings.ToUpper(style[:1])+style[1:], "Bigint", "BigInt", 1)
	if text, ok := primitive.(js.String); ok {
		s.keys = s.keys[min(text.Length(), len(s.keys)):] // its characters
	}
	if s.orphan {
		kind += " (null prototype)"
	} else if s.class != kind {
		kind += " (" + s.class + ")"
	}
	plain := printer{Options: p.Options, progress: progress{indent: p.indent}}
	plain.Colors, plain.stylize = false, nil
	plain.primitive(primitive)
	s.base = "[" + kind + ": " + string(plain.out) + "]" + s.tagSuffix()
	s.bare = p.style(s.base, style)
}

func (s *subject) tagSuffix() string {
	if s.tag == "" || s.tag == s.class {
		return ""
	}
	return " [" + s.tag + "]"
}

func (p *printer) functionText(s *subject) string {
	if s.brand == js.BrandClass || js.State[js.NativeClass](s.o) {
		return p.classText(s)
	}
	kind := "Function"
	switch {
	case s.class == "AsyncGeneratorFunction":
		kind = s.class
	case s.brand == js.BrandGeneratorFunction:
		kind = "GeneratorFunction"
	case s.brand == js.BrandAsyncFunction:
		kind = "AsyncFunction"
	}
	text := "[" + kind
	if s.orphan {
		text += " (null prototype)"
	}
	switch name := js.Get(s.o, "name"); {
	case !js.IsString(name):
		text += ": " + p.capture(func() { p.value(name, 0) }) + "]"
	case name.ToBoolean():
		text += ": " + textOf(name) + "]"
	default:
		text += " (anonymous)]"
	}
	if s.class != kind && !s.orphan {
		text += " " + s.class
	}
	return text + s.tagSuffix()
}

func (p *printer) classText(s *subject) string {
	text := "[class (anonymous)"
	if name := js.Get(s.o, "name"); js.HasOwn(s.o, "name") && name.ToBoolean() {
		text = "[class " + plainText(name)
	}
	if s.class != "Function" && !s.orphan {
		text += " [" + s.class + "]"
	}
	text += s.tagSuffix()
	if s.orphan {
		text += " extends [null prototype]"
	} else if parent := js.Get(s.o.Prototype(), "name"); parent.ToBoolean() {
		text += " extends " + plainText(parent)
	}
	return text + "]"
}
