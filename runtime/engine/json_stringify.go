package engine

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja/unistring"
)

// A jsonWriter writes bytes. A code unit past ASCII is wideMark and then its two halves, so text
// that is nearly all ASCII is widened only once, at the end.
type jsonWriter struct {
	realm *Realm
	out   []byte
	wide  int // how many code units past ASCII it has

	replacer Func
	only     []name // nil unless the replacer is a list
	gap      String // nil for none
	path     []jsonStep
	members  []jsonMember

	// ran counts the times that a script may have run, and so changed what has been read.
	ran         int
	plainProtos [2]*Object // known to have no toJSON since a script last ran
}

const wideMark = 0xff

// A jsonKey is a property's name, or an index if that is not negative.
type jsonKey struct {
	name  name
	index int
}

type jsonStep struct {
	key    jsonKey
	object *Object
}

type jsonMember struct {
	name  name
	value Value // nil if it has yet to be read
}

func (k jsonKey) value() Value {
	if k.index >= 0 {
		return ToJSString(Int(k.index))
	}
	return stringOf(k.name)
}

func (w *jsonWriter) stringify(v, replacer, space Value) Value {
	*w = jsonWriter{realm: w.realm, out: w.out[:0], path: w.path[:0], members: w.members[:0]}
	w.configure(replacer, space)
	var holder *Object
	if w.replacer != nil {
		holder = w.realm.NewObject()
		Put(holder, "", v)
	}
	if !w.write(holder, jsonKey{index: -1}, v) {
		return Undefined
	}
	w.checkLength()
	out := w.out
	if cap(out) > 4<<20 {
		w.out = nil
	}
	if w.wide == 0 {
		return asciiValue(string(out))
	}
	units := make([]uint16, 1+len(out)-2*w.wide)
	units[0] = unistring.BOM
	for i, n := 0, 1; i < len(out); i, n = i+1, n+1 {
		if units[n] = uint16(out[i]); out[i] == wideMark {
			units[n], i = uint16(out[i+1])<<8|uint16(out[i+2]), i+2
		}
	}
	return unicodeString(units)
}

func (w *jsonWriter) checkLength() { w.realm.checkStringLength(len(w.out) - 2*w.wide) }

// unboxed converts a Number or a String object as the operators do, and opens any other but a Symbol.
func unboxed(v Value) Value {
	if BrandOf(v) != BrandBoxed {
		return v
	}
	switch inner := Unbox(AsObject(v)); {
	case IsNumber(inner):
		return v.ToNumber()
	case IsString(inner):
		return ToJSString(v)
	case !IsSymbol(inner):
		return inner
	}
	return v
}

func (w *jsonWriter) configure(replacer, space Value) {
	if w.replacer = Callable(replacer); w.replacer == nil && w.realm.isArray(replacer) {
		var names []name
		for _, item := range Elements(AsObject(replacer)) {
			inner := item
			if BrandOf(item) == BrandBoxed {
				inner = Unbox(AsObject(item))
			}
			if IsString(inner) || IsNumber(inner) {
				names = append(names, nameOf(ToJSString(item)))
			}
		}
		w.only = append([]name{}, withoutRepeats(names)...)
	}
	if space = unboxed(space); IsNumber(space) {
		space = Str(strings.Repeat(" ", min(ToLength(space), 10)))
	}
	if gap, ok := space.(String); ok && gap.Length() > 0 {
		w.gap = gap.Substring(0, min(gap.Length(), 10))
	}
}

// noteScript is called where a getter, a trap or a method may have run.
func (w *jsonWriter) noteScript() { w.ran, w.plainProtos = w.ran+1, [2]*Object{} }

// mayConvert reports whether looking up toJSON on o could find one, or run a script.
func (w *jsonWriter) mayConvert(o *Object) bool {
	tab, kind := implOf(o).tab.gojas(), 0
	if tab == tabs.array {
		kind = 1
	} else if tab != tabs.object {
		return true
	}
	base := baseOf(o)
	if shaped := shapedOf(o); shaped != nil && shaped.own("toJSON") != nil || len(base.propNames) > kind && base.values["toJSON"] != nil {
		return true
	}
	if base.prototype != w.plainProtos[kind] {
		if w.realm.inheritedBy(base, "toJSON") != Undefined {
			return true
		}
		w.plainProtos[kind] = base.prototype
	}
	return false
}

// write reports whether the value has a form in JSON.
func (w *jsonWriter) write(holder *Object, key jsonKey, v Value) bool {
	if o := AsObject(v); o != nil && w.mayConvert(o) || o == nil && IsBigInt(v) {
		if toJSON := Callable(GetOf(w.realm, v, "toJSON")); toJSON != nil {
			v = Or(toJSON(Call{This: v, Arguments: []Value{key.value()}}), Undefined)
		}
		w.noteScript()
	}
	if w.replacer != nil {
		v = Or(w.replacer(Call{This: holder, Arguments: []Value{key.value(), v}}), Undefined)
		w.noteScript()
	}
	if o := AsObject(v); o != nil {
		if tab := implOf(o).tab.gojas(); tab != tabs.object && tab != tabs.array {
			if v = unboxed(o); v != o {
				return w.primitive(v)
			} else if IsFunction(o) {
				return false
			}
		} else if raw := State[*rawJSON](o); raw != nil {
			w.verbatim(raw.text)
			return true
		}
		w.container(key, o)
		return true
	}
	return w.primitive(v)
}

func (w *jsonWriter) primitive(v Value) bool {
	switch i := ifaceOf(v); {
	case i.tab == tabs.integer || i.tab == tabs.float && math.Abs(*(*float64)(i.data)) <= math.MaxFloat64:
		w.out = AppendNumber(w.out, v)
	case i.tab == tabs.float:
		w.out = append(w.out, "null"...)
	case IsString(v):
		w.quote(nameOf(v))
	case v == Null || IsBoolean(v):
		w.out = append(w.out, v.String()...)
	case IsBigInt(v):
		w.realm.Throwf("TypeError", "Do not know how to serialize a BigInt")
	default:
		return false
	}
	return true
}

func (w *jsonWriter) container(key jsonKey, o *Object) {
	if at := slices.IndexFunc(w.path, func(step jsonStep) bool { return step.object == o }); at >= 0 {
		w.realm.Throwf("TypeError", "%s", describeCycle(w.path[at:], key))
	}
	defer w.realm.Descend()()
	w.path = append(w.path, jsonStep{key, o})
	brackets := "{}"
	var filled bool
	if tab := implOf(o).tab.gojas(); tab == tabs.array || tab != tabs.object && w.realm.isArray(o) {
		brackets, w.out = "[]", append(w.out, '[')
		filled = w.elements(o)
	} else {
		w.out = append(w.out, '{')
		filled = w.properties(o)
	}
	w.path[len(w.path)-1] = jsonStep{}
	if w.path = w.path[:len(w.path)-1]; filled {
		w.separate(false)
	}
	w.out = append(w.out, brackets[1])
}

func (w *jsonWriter) separate(comma bool) {
	if comma {
		w.out = append(w.out, ',')
	}
	if len(w.out) > MaxStringLength {
		w.checkLength()
	}
	if w.gap != nil {
		w.out = append(w.out, '\n')
		for range w.path {
			w.verbatim(w.gap)
		}
	}
}

func (w *jsonWriter) elements(array *Object) bool {
	length := Length(array)
	w.realm.checkStringLength(2 * length)
	for i := range length {
		v := storedAt(array, i)
		if v == nil {
			v = At(array, i)
			w.noteScript()
		}
		if w.separate(i > 0); !w.write(array, jsonKey{index: i}, v) {
			w.out = append(w.out, "null"...)
		}
	}
	return length > 0
}

func (w *jsonWriter) properties(o *Object) (filled bool) {
	first := len(w.members)
	w.list(o)
	for i, end, ran := first, len(w.members), w.ran; i < end; i++ {
		member := w.members[i]
		if member.value == nil || w.ran != ran {
			member.value = Get(o, Key{name: member.name})
			w.noteScript()
		}
		size, wide := len(w.out), w.wide
		w.separate(filled)
		w.quote(member.name)
		if w.out = append(w.out, ':'); w.gap != nil {
			w.out = append(w.out, ' ')
		}
		if w.write(o, jsonKey{member.name, -1}, member.value) {
			filled = true
		} else {
			w.out, w.wide = w.out[:size], wide
		}
	}
	clear(w.members[first:])
	w.members = w.members[:first]
	return filled
}

// list adds the members that an object is to be written with.
func (w *jsonWriter) list(o *Object) {
	switch base := baseOf(o); {
	case w.only != nil:
		for _, key := range w.only {
			w.members = append(w.members, jsonMember{name: key})
		}
	case isOrdinary(o):
		for key, stored := range base.ownProperties {
			if isEnumerable(stored) {
				w.members = append(w.members, jsonMember{key, dataOf(stored)})
			}
		}
	default:
		for _, key := range Keys(o, false) {
			w.members = append(w.members, jsonMember{name: nameOf(key)})
		}
	}
}

func (w *jsonWriter) verbatim(s String) {
	ascii, units := Contents(s)
	w.out = append(w.out, ascii...)
	for _, c := range units {
		w.unit(c)
	}
}

func (w *jsonWriter) unit(c uint16) {
	if c < utf8.RuneSelf {
		w.out = append(w.out, byte(c))
	} else {
		w.out, w.wide = append(w.out, wideMark, byte(c>>8), byte(c)), w.wide+1
	}
}

func (w *jsonWriter) quote(text name) {
	w.out = append(w.out, '"')
	if units := text.AsUtf16(); units != nil {
		w.quoteUnits(units[1:])
	} else {
		start := 0
		for i := range len(text) {
			if c := text[i]; c < ' ' || c == '"' || c == '\\' {
				w.out, start = appendEscape(append(w.out, text[start:i]...), uint16(c)), i+1
			}
		}
		w.out = append(w.out, text[start:]...)
	}
	w.out = append(w.out, '"')
}

func (w *jsonWriter) quoteUnits(units []uint16) {
	for i := 0; i < len(units); i++ {
		switch c := units[i]; {
		case c >= ' ' && c != '"' && c != '\\' && !utf16.IsSurrogate(rune(c)):
			w.unit(c)
		case i+1 < len(units) && utf16.DecodeRune(rune(c), rune(units[i+1])) != utf8.RuneError:
			i++
			w.unit(c)
			w.unit(units[i])
		default:
			w.out = appendEscape(w.out, c)
		}
	}
}

func appendEscape(out []byte, c uint16) []byte {
	if i := strings.IndexByte("\"\\\b\f\n\r\t", byte(c)); i >= 0 && c < utf8.RuneSelf {
		return append(out, '\\', `"\bfnrt`[i])
	}
	const hex = "0123456789abcdef"
	return append(out, '\\', 'u', hex[c>>12], hex[c>>8&15], hex[c>>4&15], hex[c&15])
}

func describeCycle(cycle []jsonStep, closing jsonKey) string {
	label := func(key jsonKey) string {
		if key.index >= 0 {
			return "index " + strconv.Itoa(key.index)
		} else if key.name == "" {
			return "<anonymous>"
		}
		return "property '" + key.name.String() + "'"
	}
	text := fmt.Appendf(nil, "Converting circular structure to JSON\n    --> starting at object with constructor '%s'", constructorName(cycle[0].object))
	for i, step := range cycle {
		if i == 1 || i > 1 && i == len(cycle)-1 {
			text = fmt.Appendf(text, "\n    |     %s -> object with constructor '%s'", label(step.key), constructorName(step.object))
		} else if i == 2 {
			text = append(text, "\n    |     ..."...)
		}
	}
	return string(text) + "\n    --- " + label(closing) + " closes the circle"
}
