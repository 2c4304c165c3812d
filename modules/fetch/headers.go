package fetch

import (
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// A field has one byte for each character of its text. key is its name in lower case.
type field struct{ key, name, value string }

// headers is the state of a Headers.
type headers struct {
	object *js.Object // nil until a script asks for it
	// fields has every value apart, in the order of adding. sorted is as iteration shows them, or nil.
	fields, sorted []field
	frozen         bool
}

func (h *headers) add(name, value string) {
	h.fields, h.sorted = append(h.fields, field{strings.ToLower(name), name, value}), nil
}

func (h *headers) remove(key string) {
	h.fields, h.sorted = slices.DeleteFunc(h.fields, func(f field) bool { return f.key == key }), nil
}

func (h *headers) set(name, value string) {
	key := strings.ToLower(name)
	at := slices.IndexFunc(h.fields, func(f field) bool { return f.key == key })
	if h.remove(key); at < 0 {
		at = len(h.fields)
	}
	h.fields = slices.Insert(h.fields, at, field{key, name, value})
}

// fill adds a header that is not there.
func (h *headers) fill(key, value string) {
	if _, found := h.get(key); !found {
		h.add(key, value)
	}
}

func (h *headers) values(key string) (values []string) {
	for _, f := range h.fields {
		if f.key == key {
			values = append(values, f.value)
		}
	}
	return values
}

func separator(key string) string {
	if key == "cookie" {
		return "; "
	}
	return ", "
}

func (h *headers) get(key string) (string, bool) {
	values := h.values(key)
	return strings.Join(values, separator(key)), values != nil
}

// joined returns one field for each name, in the order of first adding. Cookies that are set stay apart.
func (h *headers) joined() (list []field) {
	places := make(map[string]int, len(h.fields))
	for _, f := range h.fields {
		if at, seen := places[f.key]; seen && f.key != "set-cookie" {
			list[at].value += separator(f.key) + f.value
		} else {
			places[f.key], list = len(list), append(list, f)
		}
	}
	return list
}

func (h *headers) at(index int) (name, value js.Value) {
	if h.sorted == nil {
		h.sorted = h.joined()
		slices.SortStableFunc(h.sorted, func(a, b field) int { return strings.Compare(a.key, b.key) })
	}
	if index >= len(h.sorted) {
		return nil, nil
	}
	return js.Str(h.sorted[index].key), js.Latin1(h.sorted[index].value)
}

func (h *headers) clone() *headers { return &headers{fields: slices.Clone(h.fields), frozen: h.frozen} }

func (m *module) showHeaders(h *headers) js.Value {
	if h.object == nil {
		h.object = js.Attach(m.headers.New(), h)
	}
	return h.object
}

func (m *module) headerName(v js.Value, method string) string {
	name := m.byteString(v)
	if !http1.IsToken(name) {
		panic(m.typeError(`Headers.%s: "%s" is an invalid header name.`, method, js.Latin1(name)))
	}
	return name
}

func (m *module) headerValue(v js.Value, method string) string {
	value := strings.Trim(m.byteString(v), " \t\r\n")
	if strings.ContainsAny(value, "\x00\r\n") {
		panic(m.typeError(`Headers.%s: "%s" is an invalid header value.`, method, js.Latin1(value)))
	}
	return value
}

// readHeaders takes a Headers, pairs, or an object of names and values.
func (m *module) readHeaders(init js.Value) *headers {
	h, source := &headers{}, js.AsObject(init)
	add := func(name, value js.Value) { h.add(m.headerName(name, "append"), m.headerValue(value, "append")) }
	switch other := js.State[*headers](init); {
	case init == js.Undefined:
	case other != nil:
		h.fields = slices.Clone(other.fields)
	case source == nil:
		panic(m.typeError("Headers constructor: Argument 1 could not be converted to one of: sequence<sequence<ByteString>>, record<ByteString, ByteString>."))
	case js.IsFunction(js.Get(source, js.SymIterator)):
		for entry := range m.rt.Iterate(source) {
			var pair []js.Value
			if js.AsObject(entry) != nil {
				pair = slices.Collect(m.rt.Iterate(entry))
			}
			if len(pair) != 2 {
				panic(m.typeError("Headers constructor: expected name/value pair to be length 2, found %d.", len(pair)))
			}
			add(pair[0], pair[1])
		}
	default:
		for _, name := range js.Keys(source, true) {
			add(name, js.Get(source, js.KeyOf(name)))
		}
	}
	return h
}

func (m *module) defineHeaders() {
	rt := m.rt
	m.headers = rt.NewClass(bind.ClassSpec{Name: "Headers", Style: bind.WebStyle, Init: func(this *js.Object, c js.Call) {
		h := m.readHeaders(c.Argument(0))
		h.object = js.Attach(this, h)
	}})
	js.Attach(m.headers.Prototype, runtime.UncloneableClass(true))
	methods, add := methodsOf[headers](m, m.headers, "Headers")
	change := func(method string, length int, f func(h *headers, name, value string)) {
		add(method, length, func(h *headers, c js.Call) js.Value {
			name, value := m.headerName(c.Argument(0), method), m.headerValue(c.Argument(length-1), method)
			if h.frozen {
				panic(m.typeError("immutable"))
			}
			f(h, name, value)
			return nil
		})
	}
	change("append", 2, (*headers).add)
	change("delete", 1, func(h *headers, name, _ string) { h.remove(strings.ToLower(name)) })
	add("get", 1, func(h *headers, c js.Call) js.Value {
		if value, found := h.get(strings.ToLower(m.headerName(c.Argument(0), "get"))); found {
			return js.Latin1(value)
		}
		return js.Null
	})
	add("has", 1, func(h *headers, c js.Call) js.Value {
		return js.Bool(h.values(strings.ToLower(m.headerName(c.Argument(0), "has"))) != nil)
	})
	change("set", 2, (*headers).set)
	add("getSetCookie", 0, func(h *headers, _ js.Call) js.Value {
		cookies := rt.NewArray()
		for _, cookie := range h.values("set-cookie") {
			js.Push(cookies, js.Latin1(cookie))
		}
		return cookies
	})
	definePairs(m, methods, "Headers", (*headers).at)
	methods.SymbolMethod(inspect.Custom(rt.JS()), 2, func(h *headers, c js.Call) js.Value {
		shown := rt.NewObject()
		for _, f := range h.joined() {
			value, _ := h.get(f.key)
			js.Put(shown, f.name, js.Latin1(value))
		}
		return inspect.Labelled(rt.JS(), c, "Headers", shown)
	})
}
