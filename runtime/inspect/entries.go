package inspect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// count writes "1 item" or "2 items".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

func withRemainder(entries []string, remaining int) []string {
	if remaining > 0 {
		return append(entries, "... "+count(remaining, "more item"))
	}
	return entries
}

// HexBytes shows up to most bytes of data, as in "<Buffer 00 ff ... 2 more bytes>".
func HexBytes(data []byte, most int) string {
	text := fmt.Sprintf("% x", data[:min(len(data), most)])
	if len(data) > most {
		text += " ... " + count(len(data)-most, "more byte")
	}
	return text
}

// contents returns the entries for what an object holds, apart from its properties.
func (p *printer) contents(s *subject, level int) []string {
	switch s.brand {
	case js.BrandArray:
		return p.elements(s, level)
	case js.BrandTypedArray:
		return p.numbers(s, level)
	case js.BrandMap, js.BrandSet:
		return p.members(s, level)
	case js.BrandMapIterator, js.BrandSetIterator:
		return p.upcoming(s, level)
	case js.BrandWeakMap, js.BrandWeakSet:
		return []string{p.style("<items unknown>", "special")}
	case js.BrandDataView:
		return p.viewFields(s.o, level)
	case js.BrandArrayBuffer:
		data, _ := js.Bytes(s.o)
		text := p.style("[Uint8Contents]", "special") + ": <" + HexBytes(data, p.MaxArrayLength) + ">"
		if js.IsDetached(s.o) {
			text = p.style("(detached)", "special")
		}
		return []string{text, p.field("byteLength", js.Int(len(data)), level)}
	case js.BrandPromise:
		switch state, result := js.PromiseState(s.o); state {
		case js.Fulfilled:
			return []string{p.inner(result, level)}
		case js.Rejected:
			return []string{p.style("<rejected>", "special") + " " + p.inner(result, level)}
		}
		return []string{p.style("<pending>", "special")}
	}
	return s.entries
}

func isNumeric(v js.Value) bool { return js.IsNumber(v) || js.IsBigInt(v) }

func (p *printer) elements(s *subject, level int) []string {
	length := js.Length(s.o)
	entries := s.entries
	var present []js.Value // the array's keys, listed at the first hole
	i := 0
	for i < length && len(entries) < p.MaxArrayLength {
		own, found := js.OwnAt(s.o, i)
		if found {
			if own.Value != nil && s.numbers == i && isNumeric(own.Value) {
				s.numbers++
			}
			entries = append(entries, p.propertyValue(own, s.o, level, 2))
			i++
			continue
		}
		if present == nil {
			present = js.Keys(s.o, true)
		}
		next := length
		for ; len(present) > 0 && next == length; present = present[1:] {
			if index, err := strconv.Atoi(present[0].String()); err == nil && i < index && index < length {
				next = index
			}
		}
		entries, i = append(entries, p.style("<"+count(next-i, "empty item")+">", "undefined")), next
	}
	if s.numbers == i && i < length && isNumeric(js.At(s.o, i)) {
		s.numbers++ // so that the note does not spoil the alignment
	}
	return withRemainder(entries, length-i)
}

func (p *printer) numbers(s *subject, level int) []string {
	s.numbers = js.TypedArrayLength(s.o)
	entries := make([]string, min(s.numbers, p.MaxArrayLength))
	for i := range entries {
		entries[i] = p.primitive(js.At(s.o, i))
	}
	entries = withRemainder(entries, s.numbers-len(entries))
	if p.ShowHidden {
		entries = append(entries, p.field("BYTES_PER_ELEMENT", js.Get(s.o, "BYTES_PER_ELEMENT"), level), p.field("length", js.Int(s.numbers), level))
		entries = append(entries, p.viewFields(s.o, level)...)
	}
	return entries
}

// field shows a getter of a built-in prototype as if it were a hidden property.
func (p *printer) field(name string, v js.Value, level int) string {
	return p.style("["+name+"]", "string") + ": " + p.inner(v, level)
}

func (p *printer) viewFields(view *js.Object, level int) []string {
	buffer, offset, length := js.View(view)
	fields := []string{p.field("byteLength", js.Int(length), level), p.field("byteOffset", js.Int(offset), level)}
	if js.BrandOf(view) == js.BrandDataView {
		return append(fields, p.field("buffer", buffer, level))
	}
	data, _ := js.Bytes(buffer) // a typed array has just shown them
	return append(fields, p.style("[buffer]", "string")+": "+p.identify(buffer, level).label()+" { [byteLength]: "+p.primitive(js.Int(len(data)))+" }")
}

func (p *printer) members(s *subject, level int) []string {
	entries := s.entries
	for key, value := range js.Entries(s.o) {
		if len(entries) == p.MaxArrayLength {
			break
		}
		entry := p.inner(key, level)
		if s.brand == js.BrandMap {
			entry = p.join(entry, " => ", p.inner(value, level))
		}
		entries = append(entries, entry)
	}
	return withRemainder(entries, js.CollectionSize(s.o)-len(entries))
}

// upcoming shows what an iterator has yet to give.
func (p *printer) upcoming(s *subject, level int) []string {
	items, pairs := js.IteratorPreview(s.o)
	var entries []string
	for _, item := range items[:min(len(items), p.MaxArrayLength)] {
		if !pairs {
			entries = append(entries, p.inner(item[0], level))
			continue
		}
		p.indent += 2
		entries = append(entries, p.arrange(&block{open: "[", close: "]", entries: []string{p.value(item[0], level), p.value(item[1], level)}}, level))
		p.indent -= 2
	}
	return withRemainder(entries, len(items)-len(entries))
}

// property shows a property of holder, which is the subject or one of its prototypes.
func (p *printer) property(holder *js.Object, s *subject, key js.Key, level int) string {
	var own js.Property
	if !s.namespace {
		own, _ = js.Own(holder, key)
	} else if own.Attributes = js.Enumerable; p.r.Try(func() { own.Value = js.Get(holder, key) }) != nil {
		return p.keyText(key) + ": " + p.style("<uninitialized>", "special")
	}
	name := p.keyText(key)
	if own.Attributes&js.Enumerable == 0 {
		name = "[" + name + "]"
	}
	if p.Compact != CompactAlways || s.list {
		return p.join(name, ": ", p.propertyValue(own, s.o, level, 2))
	}
	text := p.propertyValue(own, s.o, level, 3)
	if own.Value != nil && termtext.Width(text) > p.BreakLength {
		return name + ":\n" + spaces(p.indent+3) + text
	}
	return name + ": " + text
}

func (p *printer) propertyValue(own js.Property, receiver *js.Object, level, indent int) string {
	switch {
	case own.Value != nil:
		p.indent += indent
		text := p.value(own.Value, level)
		p.indent -= indent
		return text
	case own.Getter == nil && own.Setter == nil:
		return p.primitive(js.Undefined)
	case own.Getter == nil:
		return p.style("[Setter]", "special")
	}
	label, class := "[Getter", "get"
	if own.Setter != nil {
		label, class = "[Getter/Setter", "set"
	}
	if p.Getters != "all" && p.Getters != class {
		return p.style(label+"]", "special")
	}
	var v js.Value
	var text string
	if thrown := p.r.Try(func() { v = p.r.Call(own.Getter, receiver) }); thrown != nil {
		text = "<Inspection threw (" + p.inner(thrown.Value(), level) + ")>"
	} else if text = p.inner(v, level); js.AsObject(v) != nil {
		return p.style(label+"]", "special") + " " + text
	}
	return p.style(label+":", "special") + " " + text + p.style("]", "special")
}

func (p *printer) keyText(key js.Key) string {
	if name, _ := key.ASCII(); name == "__proto__" {
		return "['__proto__']"
	} else if needsNoQuotes(name) {
		return p.style(name, "name")
	}
	v := key.Value()
	if text, ok := v.(js.String); ok {
		return p.style(p.quote(text), "string")
	}
	return p.style(string(appendEscaped(nil, js.Str(plainText(v)), '\'')), "symbol")
}

func needsNoQuotes(name string) bool {
	for i := range len(name) {
		if c := name[i]; c != '_' && (c < '0' || c > '9' || i == 0) && (c|0x20 < 'a' || c|0x20 > 'z') {
			return false
		}
	}
	return name != ""
}

// isLanguagePrototype reports whether o is the prototype of one of the language's own classes.
func isLanguagePrototype(r *js.Realm, o *js.Object) bool {
	own, _ := js.Own(o, "constructor")
	name := js.Get(js.AsObject(own.Value), "name")
	return js.IsString(name) && !strings.Contains(name.String(), ".") && r.Intrinsic(name.String()) != nil
}

// inheritedEntries shows the data and accessors of the nearest prototypes that a script made.
func (p *printer) inheritedEntries(o *js.Object, level int) (entries []string) {
	const mostPrototypes = 3
	nearer := []*js.Object{o}
	p.path = append(p.path, o)
	for proto := o.Prototype(); proto != nil && len(nearer) <= mostPrototypes && !isLanguagePrototype(p.r, proto); proto = proto.Prototype() {
		for _, key := range js.AppendKeys(nil, proto, js.WithHidden|js.WithSymbols) {
			own, _ := js.Own(proto, key)
			if js.IsFunction(own.Value) || key == js.Named("constructor") ||
				slices.ContainsFunc(nearer, func(o *js.Object) bool { return js.HasOwn(o, key) }) {
				continue
			}
			entry := p.property(proto, &subject{o: o}, key, level)
			if p.Colors {
				entry = "\x1b[2m" + entry + "\x1b[22m"
			}
			entries = append(entries, entry)
		}
		nearer = append(nearer, proto)
	}
	p.path = p.path[:len(p.path)-1]
	return entries
}
