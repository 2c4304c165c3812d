package http

// This file holds the headers of an outgoing message until they are sent.

import (
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type header struct {
	key, name string // key is the name in lower case
	value     js.Value
}

// A headerList is in the order of first setting. It is nil until a header has been set.
type headerList []header

func (l headerList) index(key string) int {
	for i := range l {
		if l[i].key == key {
			return i
		}
	}
	return -1
}

func (l headerList) get(key string) js.Value {
	if at := l.index(key); at >= 0 {
		return l[at].value
	}
	return js.Undefined
}

func (o *outgoing) setHeader(name, value js.Value) {
	if o.head != nil {
		panic(o.m.headersSent("set"))
	}
	h := header{name: o.m.checkName(name, "Header name"), value: value}
	o.m.checkValue(h.name, value)
	h.key = lowerCase(h.name)
	if at := o.headers.index(h.key); at >= 0 {
		o.headers[at] = h
	} else if o.headers == nil {
		o.headers = append(make(headerList, 0, 2), h)
	} else {
		o.headers = append(o.headers, h)
	}
}

func (o *outgoing) appendHeader(name, value js.Value) {
	rt := o.m.rt
	if o.head != nil {
		panic(o.m.headersSent("append"))
	}
	text := o.m.checkName(name, "Header name")
	o.m.checkValue(text, value)
	at := o.headers.index(lowerCase(text))
	if at < 0 {
		rt.Invoke(o.object, "setHeader", name, value)
		return
	}
	if !js.IsArray(o.headers[at].value) {
		o.headers[at].value = rt.NewArray(o.headers[at].value)
	}
	list := js.AsObject(o.headers[at].value)
	for _, each := range ValuesOf(value) {
		js.Push(list, each)
	}
}

// ValuesOf returns the elements of an array, or else the one value.
func ValuesOf(v js.Value) []js.Value {
	if js.IsArray(v) {
		return js.Elements(js.AsObject(v))
	}
	return []js.Value{v}
}

func (o *outgoing) removeHeader(key string) {
	if o.head != nil {
		panic(o.m.headersSent("remove"))
	}
	switch key {
	case "connection":
		o.removedConnection = true
	case "content-length":
		o.removedLength = true
	case "transfer-encoding":
		o.removedEncoding = true
	case "date":
		o.sendDate = false
	}
	if at := o.headers.index(key); at >= 0 {
		o.headers = slices.Delete(o.headers, at, at+1)
	}
}

// setHeaders takes a Map or a Headers, which gives each cookie as an entry of its own.
func (o *outgoing) setHeaders(c js.Call) {
	rt, source := o.m.rt, js.AsObject(c.Argument(0))
	if o.head != nil {
		panic(o.m.headersSent("set"))
	}
	if js.IsArray(c.Argument(0)) || !js.IsFunction(js.Get(source, "keys")) || !js.IsFunction(js.Get(source, "get")) {
		panic(rt.InvalidArgType("headers", c.Argument(0), "Headers", "Map"))
	}
	var cookies []js.Value
	for entry := range rt.Iterate(source) {
		pair := entry.ToObject(rt.VM)
		if name, value := js.At(pair, 0), js.At(pair, 1); name.String() == "set-cookie" {
			cookies = append(cookies, ValuesOf(value)...)
		} else {
			rt.Invoke(o.object, "setHeader", name, value)
		}
	}
	if cookies != nil {
		rt.Invoke(o.object, "setHeader", js.Str("set-cookie"), rt.NewArray(cookies...))
	}
}

// EachField goes through an object of fields, a list of pairs, or a flat list of names and values.
func (m *Module) EachField(fields *js.Object, f func(name, value js.Value)) {
	if !js.IsArray(fields) {
		for _, key := range js.AppendKeys(make([]js.Key, 0, 8), fields, js.WithHidden) {
			f(key.Value(), js.Get(fields, key))
		}
		return
	}
	list := js.Elements(fields)
	if len(list) > 0 && js.IsArray(list[0]) {
		for _, entry := range list {
			pair := entry.ToObject(m.rt.VM)
			f(js.At(pair, 0), js.At(pair, 1))
		}
		return
	}
	if len(list)%2 != 0 {
		panic(m.rt.InvalidArgValue("headers", fields, "is invalid"))
	}
	for i := 0; i < len(list); i += 2 {
		f(list[i], list[i+1])
	}
}

// eachLine calls f for each line that a field makes: one for each of several values, unless they are joined.
func (o *outgoing) eachLine(key string, value js.Value, f func(js.Value)) {
	switch {
	case js.AsObject(value) == nil || !js.IsArray(value):
		f(value)
	case slices.Contains(o.unique, key) || key == "cookie" && js.Length(js.AsObject(value)) > 1:
		f(o.m.rt.Invoke(js.AsObject(value), "join", js.Str("; ")))
	default:
		for _, each := range js.Elements(js.AsObject(value)) {
			f(each)
		}
	}
}

func appendLine(text []byte, name string, value js.String) []byte {
	return append(bind.Latin1.Append(append(append(text, name...), ": "...), value), "\r\n"...)
}

func (o *outgoing) addTrailers(c js.Call) {
	m := o.m
	o.trailer = nil
	m.EachField(c.Argument(0).ToObject(m.rt.VM), func(field, value js.Value) {
		name := m.checkName(field, "Trailer name")
		o.eachLine(lowerCase(name), value, func(v js.Value) { o.trailer = appendLine(o.trailer, name, m.checkText(v, "trailer content", name)) })
	})
}

func (m *Module) uniqueHeaders(options *js.Object) (names []string) {
	if list := js.Get(options, "uniqueHeaders"); js.IsArray(list) {
		for _, name := range js.Elements(js.AsObject(list)) {
			names = append(names, strings.ToLower(name.String()))
		}
	}
	return names
}

func (m *Module) defineHeaderMethods(methods bind.Methods[*outgoing]) {
	rt := m.rt
	key := func(c js.Call) string { return lowerCase(rt.CheckString(c.Argument(0), "name")) }
	methods.Chain("setHeader", 2, func(o *outgoing, c js.Call) { o.setHeader(c.Argument(0), c.Argument(1)) })
	methods.Chain("setHeaders", 1, (*outgoing).setHeaders)
	methods.Chain("appendHeader", 2, func(o *outgoing, c js.Call) { o.appendHeader(c.Argument(0), c.Argument(1)) })
	methods.Method("getHeader", 1, func(o *outgoing, c js.Call) js.Value { return o.headers.get(key(c)) })
	methods.Method("hasHeader", 1, func(o *outgoing, c js.Call) js.Value { return js.Bool(o.headers.index(key(c)) >= 0) })
	methods.Void("removeHeader", 1, func(o *outgoing, c js.Call) { o.removeHeader(key(c)) })
	methods.Void("addTrailers", 1, (*outgoing).addTrailers)
	for method, pick := range map[string]func(header) string{
		"getHeaderNames":    func(h header) string { return h.key },
		"getRawHeaderNames": func(h header) string { return h.name },
	} {
		methods.Method(method, 0, func(o *outgoing, _ js.Call) js.Value {
			names := rt.NewArray()
			for _, h := range o.headers {
				js.Push(names, js.Str(pick(h)))
			}
			return names
		})
	}
	methods.Method("getHeaders", 0, func(o *outgoing, _ js.Call) js.Value {
		all := rt.Create(nil)
		for _, h := range o.headers {
			js.Put(all, h.key, h.value)
		}
		return all
	})
}
