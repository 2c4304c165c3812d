package engine

// JSON.parse works in place on either form of a string. Most of its time goes to making objects, so
// it remembers the keys, and the lists of keys, that it has lately seen.

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja/unistring"

	"github.com/gonode/gonode/runtime/engine/regex"
)

// maxJSONDepth is how deep a text's arrays and objects may nest.
const maxJSONDepth = 200_000

// jsonMemory is what one parse leaves for the next. Parsing runs no JavaScript, so parses never nest.
type jsonMemory struct {
	values []Value
	names  []name
	units  []uint16
	keys   RecentKeys
	shapes [64]*shape
}

// A jsonRecord is where a value came from, which a reviver is told.
type jsonRecord struct {
	value      Value
	start, end int
	children   map[name]*jsonRecord
}

type jsonParser[U regex.Unit] struct {
	*jsonMemory
	realm      *Realm
	source     String
	text       []U
	pos, depth int
	record     *jsonRecord // of the value being read, if there is a reviver
}

// parseJSON fills in record unless that is nil.
func (r *Realm) parseJSON(memory *jsonMemory, source String, record *jsonRecord) Value {
	ascii, units := Contents(source)
	if units != nil {
		return (&jsonParser[uint16]{jsonMemory: memory, realm: r, source: source, text: units, record: record}).whole()
	}
	return (&jsonParser[byte]{jsonMemory: memory, realm: r, source: source, text: bytesOf(ascii), record: record}).whole()
}

func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

func (p *jsonParser[U]) whole() Value {
	v := p.value()
	if p.peek() >= 0 {
		p.fail("Unexpected non-whitespace character after JSON")
	}
	p.release()
	return v
}

// release lets go of the working space that a large text needed.
func (m *jsonMemory) release() {
	if len(m.values) > 0 || cap(m.values)+cap(m.units) > 1<<14 {
		m.values, m.names, m.units = nil, nil, nil
	}
}

// at returns the present character, or -1 at the end.
func (p *jsonParser[U]) at() int {
	if p.pos < len(p.text) {
		return int(p.text[p.pos])
	}
	return -1
}

// peek is at, after any white space.
func (p *jsonParser[U]) peek() int {
	for ; p.pos < len(p.text); p.pos++ {
		if c := p.text[p.pos]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return int(c)
		}
	}
	return -1
}

func (p *jsonParser[U]) accept(c int) bool {
	found := p.peek() == c
	if found {
		p.pos++
	}
	return found
}

func (p *jsonParser[U]) value() (v Value) {
	c := p.peek()
	start := p.pos
	switch c {
	case '"':
		v = p.string()
	case '{', '[':
		if p.depth++; p.depth > maxJSONDepth {
			p.release()
			p.realm.Overflow()
		}
		if p.pos++; c == '{' {
			v = p.object()
		} else {
			v = p.array()
		}
		p.depth--
	case 't':
		v = p.word("true", True)
	case 'f':
		v = p.word("false", False)
	case 'n':
		v = p.word("null", Null)
	default:
		v = p.number()
	}
	if p.record != nil {
		p.record.value, p.record.start, p.record.end = v, start, p.pos
	}
	return v
}

// recorded reads the value of a member.
func (p *jsonParser[U]) recorded(key name) Value {
	parent := p.record
	if parent.children == nil {
		parent.children = map[name]*jsonRecord{}
	}
	p.record = &jsonRecord{}
	parent.children[key] = p.record
	v := p.value()
	p.record = parent
	return v
}

func (p *jsonParser[U]) word(text string, v Value) Value {
	for i := range len(text) {
		if p.at() != int(text[i]) {
			p.unexpected()
		}
		p.pos++
	}
	return v
}

func (p *jsonParser[U]) array() Value {
	base := len(p.values)
	for more := !p.accept(']'); more; {
		var v Value
		if p.record == nil {
			v = p.value()
		} else {
			v = p.recorded(name(strconv.Itoa(len(p.values) - base)))
		}
		p.values = append(p.values, v)
		if more = p.accept(','); !more && !p.accept(']') {
			p.fail("Expected ',' or ']' after array element in JSON")
		}
	}
	array := p.realm.ArrayOf(p.values[base:]...)
	clear(p.values[base:])
	p.values = p.values[:base]
	return array
}

func (p *jsonParser[U]) object() Value {
	if p.accept('}') {
		return p.realm.create(p.realm.ObjectPrototype, 0).val
	}
	values, names := len(p.values), len(p.names)
	for expected := "Expected property name or '}' in JSON"; ; expected = "Expected double-quoted property name in JSON" {
		if p.peek() != '"' {
			p.fail(expected)
		}
		key := p.key()
		if !p.accept(':') {
			p.fail("Expected ':' after property name in JSON")
		}
		var v Value
		if p.record == nil {
			v = p.value()
		} else {
			v = p.recorded(key)
		}
		if p.values, p.names = append(p.values, v), append(p.names, key); !p.accept(',') {
			break
		}
	}
	if !p.accept('}') {
		p.fail("Expected ',' or '}' after property value in JSON")
	}
	o := p.realm.withProperties(p.realm.ObjectPrototype, p.shapeOf(p.realm, p.names[names:]), p.names[names:], p.values[values:])
	clear(p.values[values:])
	p.values, p.names = p.values[:values], p.names[:names]
	return o
}

func withoutRepeats(names []name) (distinct []name) {
	seen := map[name]bool{}
	for _, n := range names {
		if !seen[n] {
			seen[n], distinct = true, append(distinct, n)
		}
	}
	return distinct
}

// shapeOf returns nil if the names make no shape.
func (m *jsonMemory) shapeOf(r *Realm, names []name) *shape {
	if len(names) > mostNames {
		return nil
	}
	known := &m.shapes[(len(names)*7+int(tagOf(names[0]))*3+int(tagOf(names[len(names)-1])))%len(m.shapes)]
	if *known == nil || !slices.Equal((*known).names, names) {
		*known = r.shapes.of(names)
	}
	return *known
}

// plainRun moves past a string's opening quote, and past the ASCII characters that stand for
// themselves. It returns them, and whether they are the whole string.
func (p *jsonParser[U]) plainRun() (run []U, whole bool) {
	text := p.text[p.pos+1:]
	for i, c := range text {
		if c == '"' {
			p.pos += i + 2
			return text[:i], true
		} else if c == '\\' || c < ' ' || c >= utf8.RuneSelf {
			p.pos += i + 1
			return text[:i], false
		}
	}
	p.pos = len(p.text)
	return text, false
}

func narrowed[U regex.Unit](ascii []U) string {
	text := make([]byte, len(ascii))
	for i, c := range ascii {
		text[i] = byte(c)
	}
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// narrowedValue makes a short string in one allocation, with its text.
func narrowedValue[U regex.Unit](ascii []U) Value {
	const short = 16
	if len(ascii) > short {
		return asciiValue(narrowed(ascii))
	}
	both := new(struct {
		header string
		text   [short]byte
	})
	for i, c := range ascii {
		both.text[i] = byte(c)
	}
	both.header = unsafe.String(&both.text[0], len(ascii))
	return iface{tabs.ascii, unsafe.Pointer(&both.header)}.value()
}

func (p *jsonParser[U]) key() name {
	run, whole := p.plainRun()
	if !whole {
		return nameOf(p.restOfString(run))
	}
	return recentName(&p.keys, run)
}

// string copies its text, so that a small value does not keep a large source alive.
func (p *jsonParser[U]) string() Value {
	run, whole := p.plainRun()
	if whole {
		return narrowedValue(run)
	}
	return p.restOfString(run)
}

func (p *jsonParser[U]) restOfString(start []U) Value {
	units, all := append(p.units[:0], unistring.BOM), uint16(0)
	for _, c := range start {
		units = append(units, uint16(c))
	}
	for ; p.at() != '"'; p.pos++ {
		c := p.at()
		switch {
		case c == '\\':
			c = p.escape()
		case c < 0:
			p.fail("Unterminated string in JSON")
		case c < ' ':
			p.fail("Bad control character in string literal in JSON")
		}
		units, all = append(units, uint16(c)), all|uint16(c)
	}
	if p.units, p.pos = units, p.pos+1; all < utf8.RuneSelf {
		return narrowedValue(units[1:])
	}
	return unicodeString(slices.Clone(units))
}

// escape stops at the last character of an escape sequence.
func (p *jsonParser[U]) escape() (unit int) {
	p.pos++
	c := p.at()
	if i := strings.IndexRune(`"\/bfnrt`, rune(c)); i >= 0 {
		return int("\"\\/\b\f\n\r\t"[i])
	} else if c < 0 || c > 0xff {
		p.unexpected()
	} else if c != 'u' {
		p.fail("Bad escaped character in JSON")
	}
	for range 4 {
		p.pos++
		digit := strings.IndexRune("0123456789abcdef0123456789ABCDEF", rune(p.at()))
		if digit < 0 {
			p.fail("Bad Unicode escape in JSON")
		}
		unit = unit<<4 | digit%16
	}
	return unit
}

// digits reads at least one, or fails. Their value is right if there are no more than 18.
func (p *jsonParser[U]) digits(failure string) (value int64) {
	start := p.pos
	for ; p.pos < len(p.text) && p.text[p.pos]-'0' < 10; p.pos++ {
		value = value*10 + int64(p.text[p.pos]-'0')
	}
	if p.pos == start {
		p.fail(failure)
	}
	return value
}

func (p *jsonParser[U]) number() Value {
	start, sign := p.pos, int64(1)
	if c := p.at(); c == '-' {
		p.pos, sign = p.pos+1, -1
	} else if c < '0' || c > '9' {
		p.unexpected()
	}
	first := p.pos
	whole := p.digits("No number after minus sign in JSON")
	if p.text[first] == '0' && p.pos > first+1 {
		p.pos = first + 1
		p.unexpected()
	}
	if c := p.at(); c != '.' && c|' ' != 'e' && p.pos-first < 16 && (whole != 0 || sign > 0) {
		return Int(sign * whole)
	}
	if p.at() == '.' {
		p.pos++
		p.digits("Unterminated fractional number in JSON")
	}
	if p.at()|' ' == 'e' {
		if p.pos++; p.at() == '+' || p.at() == '-' {
			p.pos++
		}
		p.digits("Exponent part is missing a number in JSON")
	}
	text := make([]byte, 0, 32)
	for _, c := range p.text[start:p.pos] {
		text = append(text, byte(c))
	}
	f, _ := strconv.ParseFloat(string(text), 64) // out of range, it is infinite
	return Num(f)
}

func (p *jsonParser[U]) fail(problem string) {
	line, lineStart := 1, 0
	for i, c := range p.text[:p.pos] {
		if c == '\n' || c == '\r' && (i+1 == p.pos || p.text[i+1] != '\n') {
			line, lineStart = line+1, i+1
		}
	}
	p.release()
	p.realm.Throwf("SyntaxError", "%s at position %d (line %d column %d)", problem, p.pos, line, p.pos-lineStart+1)
}

func (p *jsonParser[U]) unexpected() {
	const context = 10
	p.release()
	from, to, before, after := 0, len(p.text), "", ""
	switch c := p.at(); {
	case c < 0:
		p.realm.Throwf("SyntaxError", "Unexpected end of JSON input")
	case c == '"':
		p.fail("Unexpected string in JSON")
	case c == '-' || '0' <= c && c <= '9':
		p.fail("Unexpected number in JSON")
	case slices.Contains([]name{"undefined", "NaN", "Infinity", "[object Object]"}, nameOf(p.source)):
		p.realm.Throwf("SyntaxError", `"%s" is not valid JSON`, p.source)
	case len(p.text) > 2*context:
		if p.pos >= context {
			from, before = p.pos-context, "..."
		}
		if p.pos < len(p.text)-context {
			to, after = p.pos+context, "..."
		}
	}
	p.realm.Throwf("SyntaxError", `Unexpected token '%s', %s"%s"%s is not valid JSON`,
		p.source.Substring(p.pos, p.pos+1), before, p.source.Substring(from, to), after)
}
