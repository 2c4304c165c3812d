package engine

import (
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"
)

func byCodePoint(flags string) bool { return strings.ContainsAny(flags, "uv") }

// nextIndex steps over one character.
func nextIndex(subject String, at int, pairs bool) int {
	if pairs && at+1 < subject.Length() && utf16.DecodeRune(rune(subject.CharAt(at)), rune(subject.CharAt(at+1))) > 0xffff {
		return at + 2
	}
	return at + 1
}

// stepOn keeps a global search from finding the same empty match again.
func stepOn(o *Object, subject String, flags string) {
	Set(o, "lastIndex", Int(nextIndex(subject, ToLength(Get(o, "lastIndex")), byCodePoint(flags))))
}

func (x *regExps) match(o *Object, subject String, _ Call) Value {
	flags := x.flagsOf(o)
	if !strings.Contains(flags, "g") {
		return x.resultOf(x.exec(o, subject))
	}
	Set(o, "lastIndex", Int(0))
	var all []Value
	for m := x.exec(o, subject); m.found(); m = x.exec(o, subject) {
		text := ToJSString(m.capture(0))
		if all = append(all, text); text.Length() == 0 {
			stepOn(o, subject, flags)
		}
	}
	if all == nil {
		return Null
	}
	return x.NewArray(all...)
}

type matchIterator struct {
	regExp  *Object // nil when it is done
	subject String
	flags   string
}

func (x *regExps) matchAll(o *Object, subject String, _ Call) Value {
	species, flags := x.SpeciesOf(o, x.class), x.flagsOf(o)
	matcher := x.Construct(species, o, Str(flags))
	Set(matcher, "lastIndex", Int(ToLength(Get(o, "lastIndex"))))
	if x.iteratorProto == nil {
		x.iteratorProto = x.Create(x.Intrinsic("Iterator.prototype"))
		DefineMethod(x.Realm, x.iteratorProto, "next", 0, x.nextMatch)
		Define(x.iteratorProto, SymToStringTag, Str("RegExp String Iterator"), Configurable)
	}
	return Attach(x.Create(x.iteratorProto), &matchIterator{matcher, subject, flags})
}

func (x *regExps) nextMatch(c Call) Value {
	it := Receiver[matchIterator](x.Realm, c.This, "%RegExpStringIterator%.prototype.next")
	var m match
	if it.regExp != nil {
		m = x.exec(it.regExp, it.subject)
	}
	result := x.resultOf(m)
	if !m.found() || !strings.Contains(it.flags, "g") {
		it.regExp = nil
	} else if m.isEmpty() {
		stepOn(it.regExp, it.subject, it.flags)
	}
	if !m.found() {
		result = Undefined
	}
	return x.IteratorResult(result, !m.found())
}

func (x *regExps) search(o *Object, subject String, _ Call) Value {
	setLastIndex := func(v Value) Value {
		old := Get(o, "lastIndex")
		if !old.SameAs(v) {
			Set(o, "lastIndex", v)
		}
		return old
	}
	before := setLastIndex(Int(0))
	m, index := x.exec(o, subject), Int(-1)
	if m.spans != nil {
		index = Int(m.spans[0])
	}
	if setLastIndex(before); m.result != nil {
		return Get(m.result, "index")
	}
	return index
}

func (x *regExps) split(o *Object, subject String, c Call) Value {
	species, flags := x.SpeciesOf(o, x.class), x.flagsOf(o)
	// find returns the next separator, and its span. The standard tries a sticky copy of o at each
	// position, which matters only if a script can see it.
	var find func(from int) (m match, start, end int)
	if re := x.untouched(o); re != nil && species == x.class && Get(o, "exec") == x.execFunction {
		find = func(from int) (match, int, int) {
			if spans := x.find(re, subject, from, false); spans != nil {
				return match{re: re, subject: subject, spans: spans}, int(spans[0]), int(spans[1])
			}
			return match{}, subject.Length(), 0
		}
	} else {
		if !strings.Contains(flags, "y") {
			flags += "y"
		}
		splitter := x.Construct(species, o, Str(flags))
		find = func(from int) (m match, start, end int) {
			Set(splitter, "lastIndex", Int(from))
			if m = x.exec(splitter, subject); m.found() {
				end = min(ToLength(Get(splitter, "lastIndex")), subject.Length())
			}
			return m, from, end
		}
	}
	limit := int(ToUint32(Or(c.Argument(1), Int(-1))))
	if subject.Length() == 0 && limit > 0 {
		if m, _, _ := find(0); m.found() {
			limit = 0
		}
	}
	var pieces []Value
	last := 0
	for at := 0; at < subject.Length() && len(pieces) < limit; {
		m, start, end := find(at)
		if !m.found() || end == last || start == subject.Length() {
			at = nextIndex(subject, start, byCodePoint(flags))
			continue
		}
		pieces, last, at = append(pieces, subject.Substring(last, start)), end, end
		for group, groups := 1, m.groupCount(); group < groups && len(pieces) < limit; group++ {
			pieces = append(pieces, m.capture(group))
		}
	}
	if len(pieces) < limit {
		pieces = append(pieces, subject.Substring(last, subject.Length()))
	}
	return x.NewArray(pieces...)
}

func (m *match) groupCount() int {
	if m.result != nil {
		return Length(m.result)
	}
	return m.re.Groups
}

// allMatches finds what replace is to replace, before any replacer function can interfere.
func (x *regExps) allMatches(o *Object, subject String) (matches []match) {
	flags := x.flagsOf(o)
	global := strings.Contains(flags, "g")
	if global {
		Set(o, "lastIndex", Int(0))
	}
	var spans []int32
	for m := x.exec(o, subject); m.found(); m = x.exec(o, subject) {
		if m.spans != nil {
			spans = append(spans, m.spans...)
			m.spans = spans[len(spans)-len(m.spans):]
		}
		if matches = append(matches, m); !global {
			break
		}
		if m.isEmpty() {
			stepOn(o, subject, flags)
		}
	}
	return matches
}

// A found is a match in the form that a replacement is made from.
type found struct {
	start, end int
	captures   []Value
	groups     Value
}

func (x *regExps) details(m match, captures bool) (f found) {
	if m.result == nil {
		if f.start, f.end = int(m.spans[0]), int(m.spans[1]); captures {
			f.captures = m.captures()
			f.groups = x.byName(m.re, f.captures)
		}
		return f
	}
	count, matched := m.groupCount(), ToJSString(m.capture(0))
	f.start = min(ToLength(Get(m.result, "index")), m.subject.Length())
	f.end, f.captures = f.start+matched.Length(), []Value{matched}
	for group := 1; group < min(count, MaxListLength); group++ {
		v := m.capture(group)
		if v != Undefined {
			v = ToJSString(v)
		}
		f.captures = append(f.captures, v)
	}
	f.groups = Get(m.result, "groups")
	return f
}

func (x *regExps) replace(o *Object, subject String, c Call) Value {
	replacer := Callable(c.Argument(1))
	var template String
	hasDollar := false
	if replacer == nil {
		template = ToJSString(c.Argument(1))
		hasDollar = strings.Contains(string(nameOf(template)), "$")
	}
	matches := x.allMatches(o, subject)
	if matches == nil {
		return subject
	}
	var out goja.StringBuilder
	next, length := 0, 0
	for _, m := range matches {
		f, replacement := x.details(m, replacer != nil || hasDollar), template
		if replacer != nil {
			args := append(f.captures, Int(f.start), subject)
			if f.groups != Undefined {
				args = append(args, f.groups)
			}
			if m.spans != nil {
				x.lastSubject, x.lastSpans = subject, append(x.lastSpans[:0], m.spans...)
			}
			replacement = ToJSString(Or(replacer(Call{This: Undefined, Arguments: args}), Undefined))
		} else if f.groups == Null || hasDollar {
			replacement = x.substitute(template, subject, f)
		}
		if f.start >= next {
			if length += f.start - next + replacement.Length(); length > MaxStringLength {
				x.Throwf("RangeError", "Invalid string length")
			}
			out.WriteSubstring(subject, next, f.start)
			out.WriteString(replacement)
			next = f.end
		}
	}
	out.WriteSubstring(subject, min(next, subject.Length()), subject.Length())
	return out.String()
}

// substitute expands the $ patterns of a replacement.
func (x *regExps) substitute(template, subject String, f found) String {
	var groups *Object
	if f.groups != Undefined {
		groups = f.groups.ToObject(x.VM)
	}
	var out goja.StringBuilder
	size, written := template.Length(), 0
	digit := func(i int) int {
		if i < size && '0' <= template.CharAt(i) && template.CharAt(i) <= '9' {
			return int(template.CharAt(i) - '0')
		}
		return -1
	}
	for i := 0; i+1 < size; i++ {
		if template.CharAt(i) != '$' {
			continue
		}
		var v Value
		end := i + 2
		switch c := template.CharAt(i + 1); {
		case c == '$':
			v = Str("$")
		case c == '&':
			v = f.captures[0]
		case c == '`':
			v = subject.Substring(0, f.start)
		case c == '\'':
			v = subject.Substring(min(f.end, subject.Length()), subject.Length())
		case c == '<' && groups != nil:
			for end < size && template.CharAt(end) != '>' {
				end++
			}
			if end++; end <= size {
				v = Get(groups, KeyOf(template.Substring(i+2, end-1)))
			}
		case digit(i+1) >= 0:
			number := digit(i + 1)
			if both := number*10 + digit(end); digit(end) >= 0 && both < len(f.captures) {
				number, end = both, end+1
			}
			if 0 < number && number < len(f.captures) {
				v = f.captures[number]
			}
		}
		if v != nil {
			out.WriteSubstring(template, written, i)
			out.WriteString(ToJSString(Or(v, Str(""))))
			written, i = end, end-1
		}
	}
	out.WriteSubstring(template, written, size)
	return out.String()
}
