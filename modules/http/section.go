package http

import (
	"strings"

	"github.com/gonode/gonode/modules/http/http1"
	js "github.com/gonode/gonode/runtime/engine"
)

// A section is the headers or the trailers of an incoming message. Each of the three ways in which
// scripts see it is made when it is first asked for.
type section struct {
	text                   string
	fields                 []http1.Field
	raw, merged, separated js.Value
}

func (s *section) take(p *http1.Parser, limit int) {
	fields := p.Fields
	if limit > 0 && len(fields) > limit {
		fields = fields[:limit]
	}
	s.text, s.fields = string(p.Text), append(s.fields[:0], fields...)
}

// find returns the first value of a field, whose name is given in lower case.
func (s *section) find(name string) (string, bool) {
	for _, f := range s.fields {
		if int(f.Name.End-f.Name.Start) == len(name) && strings.EqualFold(f.Name.In(s.text), name) {
			return f.Value.In(s.text), true
		}
	}
	return "", false
}

func (s *section) list(m *Module) js.Value {
	if s.raw == nil {
		list := make([]js.Value, 0, 2*len(s.fields))
		for _, f := range s.fields {
			list = append(list, js.Latin1(f.Name.In(s.text)), js.Latin1(f.Value.In(s.text)))
		}
		s.raw = m.rt.NewArray(list...)
	}
	return s.raw
}

// each goes through the fields, in the list if a script has seen that and so may have changed it.
func (s *section) each(f func(name string, value js.Value)) {
	if list := js.AsObject(s.raw); list != nil {
		for i := range len(s.fields) {
			f(js.At(list, 2*i).String(), js.At(list, 2*i+1))
		}
		return
	}
	for _, field := range s.fields {
		f(field.Name.In(s.text), js.Latin1(field.Value.In(s.text)))
	}
}

func (s *section) merge(m *Module, joinAll bool) js.Value {
	if s.merged == nil {
		merged := m.rt.ObjectFor(len(s.fields))
		s.each(func(name string, value js.Value) { m.addField(merged, name, value, joinAll) })
		s.merged = merged
	}
	return s.merged
}

func (s *section) separate(m *Module) js.Value {
	if s.separated == nil {
		separated := m.rt.Create(nil)
		s.each(func(name string, value js.Value) { m.addToList(separated, strings.ToLower(name), value) })
		s.separated = separated
	}
	return s.separated
}

func (m *Module) addToList(to *js.Object, name string, value js.Value) {
	if own, _ := js.Own(to, name); js.IsArray(js.Or(own.Value, js.Undefined)) {
		js.Push(js.AsObject(own.Value), value)
	} else {
		js.Put(to, name, m.rt.NewArray(value))
	}
}

// addField adds a field to a headers object, by Node's rules for one that comes twice.
func (m *Module) addField(to *js.Object, name string, value js.Value, joinAll bool) {
	name = lowerCase(name)
	earlier, repeated := js.Find(to, name).Value().(js.String)
	switch {
	case name == "set-cookie":
		m.addToList(to, name, value)
	case name == "__proto__":
	case !repeated:
		js.Put(to, name, value)
	case name == "cookie":
		js.Put(to, name, js.Concat(js.Concat(earlier, js.Str("; ")), js.ToJSString(value)))
	case joinAll || !singular(name):
		js.Put(to, name, js.Concat(js.Concat(earlier, js.Str(", ")), js.ToJSString(value)))
	}
}

// singular reports whether a field keeps only its first value.
func singular(name string) bool {
	switch name {
	case "age", "authorization", "content-length", "content-type", "etag", "expires", "from", "host", "if-modified-since",
		"if-unmodified-since", "last-modified", "location", "max-forwards", "proxy-authorization", "referer", "retry-after",
		"server", "user-agent":
		return true
	}
	return false
}

// lowerCase spares the most common names an allocation.
func lowerCase(name string) string {
	switch name {
	case "Host":
		return "host"
	case "Accept":
		return "accept"
	case "Connection":
		return "connection"
	case "Content-Type":
		return "content-type"
	case "Content-Length":
		return "content-length"
	case "Date":
		return "date"
	case "User-Agent":
		return "user-agent"
	}
	return strings.ToLower(name)
}

// hasWord reports whether a lower-case word stands, in any case, between non-word characters of text.
func hasWord(text, word string) bool {
	isWord := func(i int) bool {
		return i >= 0 && i < len(text) && (text[i]|0x20 >= 'a' && text[i]|0x20 <= 'z' || text[i] >= '0' && text[i] <= '9' || text[i] == '_')
	}
	for i := 0; i+len(word) <= len(text); i++ {
		if strings.EqualFold(text[i:i+len(word)], word) && !isWord(i-1) && !isWord(i+len(word)) {
			return true
		}
	}
	return false
}
