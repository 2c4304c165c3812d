package inspect

import (
	"fmt"
	"slices"
	"strconv"

	js "github.com/gonode/gonode/runtime/engine"
)

// count writes "1 item" or "2 items".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// remainder ends a list that is cut short.
func (p *printer) remainder(remaining int) {
	if remaining > 0 {
		p.entry("... " + count(remaining, "more item"))
	}
}

// HexBytes shows up to most bytes of data, as in "<Buffer 00 ff ... 2 more bytes>".
func HexBytes(data []byte, most int) string {
	text := fmt.Sprintf("% x", data[:min(len(data), most)])
	if len(data) > most {
		text += " ... " + count(len(data)-most, "more byte")
	}
	return text
}

// contents writes the entries for what an object holds, apart from its properties.
func (p *printer) contents(s *subject, level int) {
	switch s.brand {
	case js.BrandArray:
		p.elements(s, level)
	case js.BrandTypedArray:
		p.numbers(s, level)
	case js.BrandMap, js.BrandSet:
		p.members(s.o, level)
	case js.BrandMapIterator, js.BrandSetIterator:
		p.upcoming(s.o, level)
	case js.BrandWeakMap, js.BrandWeakSet:
		p.entry(p.style("<items unknown>", "special"))
	case js.BrandDataView:
		p.viewFields(s.o, level)
	case js.BrandArrayBuffer:
		data, _ := js.Bytes(s.o)
		text := p.style("[Uint8Contents]", "special") + ": <" + HexBytes(data, p.MaxArrayLength) + ">"
		if js.IsDetached(s.o) {
			text = p.style("(detached)", "special")
		}
		p.entry(text)
		p.field("byteLength", js.Int(len(data)), level)
	case js.BrandPromise:
		switch state, result := js.PromiseState(s.o); state {
		case js.Fulfilled:
			p.inner(result, level)
		case js.Rejected:
			p.write(p.style("<rejected>", "special") + " ")
			p.inner(result, level)
		default:
			p.writeStyled("<pending>", "special")
		}
		p.endEntry()
	}
}

func isNumeric(v js.Value) bool { return js.IsNumber(v) || js.IsBigInt(v) }

func (p *printer) elements(s *subject, level int) {
	length := js.Length(s.o)
	var present []js.Value // the array's keys, listed at the first hole
	i := 0
	for ; i < length && p.count(&s.block) < p.MaxArrayLength; p.endEntry() {
		if own := js.FindAt(s.o, i); own.Exists() {
			if v := own.Value(); v == nil {
				p.accessor(own, s.o, level)
			} else if p.inner(v, level); s.numbers == i && isNumeric(v) {
				s.numbers++
			}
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
		p.writeStyled("<"+count(next-i, "empty item")+">", "undefined")
		i = next
	}
	if s.numbers == i && i < length && isNumeric(js.At(s.o, i)) {
		s.numbers++ // so that the note does not spoil the alignment
	}
	p.remainder(length - i)
}

func (p *printer) numbers(s *subject, level int) {
	s.numbers = js.TypedArrayLength(s.o)
	for i := range min(s.numbers, p.MaxArrayLength) {
		p.primitive(js.At(s.o, i))
		p.endEntry()
	}
	p.remainder(s.numbers - p.MaxArrayLength)
	if p.ShowHidden {
		p.field("BYTES_PER_ELEMENT", js.Get(s.o, "BYTES_PER_ELEMENT"), level)
		p.field("length", js.Int(s.numbers), level)
		p.viewFields(s.o, level)
	}
}

// field writes the entry for a getter of a built-in prototype, as if it were a hidden property.
func (p *printer) field(name string, v js.Value, level int) {
	p.write(p.style("["+name+"]", "string") + ": ")
	p.inner(v, level)
	p.endEntry()
}

func (p *printer) viewFields(view *js.Object, level int) {
	buffer, offset, length := js.View(view)
	p.field("byteLength", js.Int(length), level)
	p.field("byteOffset", js.Int(offset), level)
	if js.BrandOf(view) == js.BrandDataView {
		p.field("buffer", buffer, level)
		return
	}
	data, _ := js.Bytes(buffer) // a typed array has just shown them
	p.entry(p.style("[buffer]", "string") + ": " + p.labelOf(buffer, level) + " { [byteLength]: " + p.innerText(js.Int(len(data)), level) + " }")
}

func (p *printer) members(collection *js.Object, level int) {
	shown, isMap := 0, js.BrandOf(collection) == js.BrandMap
	for key, value := range js.Entries(collection) {
		if shown == p.MaxArrayLength {
			break
		}
		if p.inner(key, level); isMap {
			p.write(" => ")
			p.inner(value, level)
		}
		p.endEntry()
		shown++
	}
	p.remainder(js.CollectionSize(collection) - shown)
}

// upcoming shows what an iterator has yet to give.
func (p *printer) upcoming(iterator *js.Object, level int) {
	items, pairs := js.IteratorPreview(iterator)
	for _, item := range items[:min(len(items), p.MaxArrayLength)] {
		if pairs {
			p.pair(item, level)
		} else {
			p.inner(item[0], level)
		}
		p.endEntry()
	}
	p.remainder(len(items) - p.MaxArrayLength)
}

func (p *printer) pair(item [2]js.Value, level int) {
	b := block{open: "[", close: "]"}
	p.indent += 2
	p.begin(&b)
	for _, v := range item {
		p.value(v, level)
		p.endEntry()
	}
	p.arrange(&b, level)
	p.indent -= 2
}

// property shows a property of holder, which is the subject or one of its prototypes.
func (p *printer) property(holder *js.Object, s *subject, key js.Key, level int) {
	var own js.Found
	if !s.namespace {
		own = js.Find(holder, key)
	}
	if own.Enumerable() || s.namespace {
		p.key(key)
		p.write(": ")
	} else {
		p.write("[")
		p.key(key)
		p.write("]: ")
	}
	v, start := own.Value(), len(p.out)
	switch {
	case s.namespace && !readExport(p.r, holder, key, &v):
		p.writeStyled("<uninitialized>", "special")
	case v == nil:
		p.accessor(own, s.o, level)
	case p.Compact != CompactAlways || s.list:
		p.inner(v, level)
	default:
		p.indent++
		p.inner(v, level)
		if p.indent--; width(view(p.out[start:])) > p.BreakLength {
			p.out = slices.Replace(p.out, start-1, start, []byte("\n"+spaces(p.indent+3))...)
		}
	}
}

// readExport reports false for a variable that its module has not yet initialised.
func readExport(r *js.Realm, namespace *js.Object, key js.Key, v *js.Value) bool {
	return r.Try(func() { *v = js.Get(namespace, key) }) == nil
}

func (p *printer) accessor(found js.Found, receiver *js.Object, level int) {
	switch own, _ := found.Property(); {
	case own.Getter != nil:
		p.write(p.getterText(own, receiver, level))
	case own.Setter != nil:
		p.writeStyled("[Setter]", "special")
	default:
		p.primitive(js.Undefined)
	}
}

func (p *printer) getterText(own js.Property, receiver *js.Object, level int) string {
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
		text = "<Inspection threw (" + p.innerText(thrown.Value(), level) + ")>"
	} else if text = p.innerText(v, level); js.AsObject(v) != nil {
		return p.style(label+"]", "special") + " " + text
	}
	return p.style(label+":", "special") + " " + text + p.style("]", "special")
}

func (p *printer) key(key js.Key) {
	start := len(p.out)
	if name, _ := key.ASCII(); name == "__proto__" {
		p.write("['__proto__']")
	} else if needsNoQuotes(name) {
		p.writeStyled(name, "name")
	} else if text, ok := key.Value().(js.String); ok {
		p.quote(text)
	} else {
		p.out = appendEscaped(p.out, jsString(plainText(key.Value())), '\'')
		p.paint(start, "symbol")
	}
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
	return js.IsString(name) && r.IsStandard(name.String())
}

// inheritedEntries shows the data and accessors of the nearest prototypes that a script made.
func (p *printer) inheritedEntries(o *js.Object, level int) (entries []string) {
	const mostPrototypes = 3
	nearer := []*js.Object{o}
	p.enter(o)
	for proto := o.Prototype(); proto != nil && len(nearer) <= mostPrototypes && !isLanguagePrototype(p.r, proto); proto = proto.Prototype() {
		for _, key := range js.AppendKeys(nil, proto, js.WithHidden|js.WithSymbols) {
			own, _ := js.Own(proto, key)
			if js.IsFunction(own.Value) || key == js.Named("constructor") ||
				slices.ContainsFunc(nearer, func(o *js.Object) bool { return js.HasOwn(o, key) }) {
				continue
			}
			entry := p.capture(func() { p.property(proto, &subject{o: o}, key, level) })
			if p.Colors {
				entry = "\x1b[2m" + entry + "\x1b[22m"
			}
			entries = append(entries, entry)
		}
		nearer = append(nearer, proto)
	}
	p.leave()
	return entries
}
