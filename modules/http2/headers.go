package http2

// This file turns headers from what scripts give into fields, and back.

import (
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/http"
	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/modules/http2/h2"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// singular reports whether a header may have only one value.
func singular(name string) bool {
	switch name {
	case "access-control-allow-credentials", "access-control-max-age", "access-control-request-method", "age", "authorization",
		"content-encoding", "content-language", "content-length", "content-location", "content-md5", "content-range", "content-type",
		"date", "dnt", "etag", "expires", "from", "host", "if-match", "if-modified-since", "if-none-match", "if-range",
		"if-unmodified-since", "last-modified", "location", "max-forwards", "proxy-authorization", "range", "referer", "retry-after",
		"tk", "upgrade-insecure-requests", "user-agent", "x-content-type-options":
		return true
	}
	return h2.IsPseudo(name)
}

// A headerSet is headers that a script has given, with the defaults that are added to them.
type headerSet struct {
	// shown is what sentHeaders gives. raw, if the script gave a list, has its names and values in turn.
	shown *js.Object
	raw   []js.Value
}

func (m *module) readHeaders(v js.Value, allowList bool) *headerSet {
	set := &headerSet{shown: m.rt.Create(nil)}
	switch {
	case allowList && js.IsArray(v):
		set.raw = append([]js.Value{}, js.Elements(js.AsObject(v))...)
		for i := 0; i+1 < len(set.raw); i += 2 {
			key, value := js.KeyOf(set.raw[i]), set.raw[i+1]
			if earlier := js.Get(set.shown, key); earlier != js.Undefined {
				value = m.rt.NewArray(append(http.ValuesOf(earlier), http.ValuesOf(value)...)...)
			}
			js.Put(set.shown, key, value)
		}
		if names := js.Get(js.AsObject(v), m.sensitive); names != js.Undefined {
			js.Put(set.shown, m.sensitive, names)
		}
	case allowList && v != js.Undefined && !js.IsObject(v):
		panic(m.rt.InvalidArgType("headers", v, "Object", "Array"))
	default:
		js.Assign(set.shown, m.rt.CheckOptions(v, "headers"))
	}
	return set
}

func (h *headerSet) get(name string) js.Value {
	for i := 0; i+1 < len(h.raw); i += 2 {
		if strings.EqualFold(h.raw[i].String(), name) {
			return h.raw[i+1]
		}
	}
	return js.Get(h.shown, name)
}

// fill gives a header a value, unless it has one.
func (h *headerSet) fill(name string, value js.Value) {
	if !js.IsNullish(h.get(name)) {
		return
	}
	if js.Put(h.shown, name, value); h.raw != nil {
		h.raw = append(h.raw, js.Str(name), value)
	}
}

// The pseudo-headers that each kind of block may have.
const (
	anyPseudo      = ":status:method:scheme:path:authority:protocol:"
	responsePseudo = ":status:"
	noPseudo       = ""
)

// encode checks the headers, and returns their fields with the pseudo-headers first.
func (s *session) encode(h *headerSet, allowed string) []h2.Field {
	m, strict := s.module, js.Get(s.options, "strictSingleValueFields") != js.False
	var secret []string
	if names := js.Get(h.shown, m.sensitive); names != js.Undefined {
		if !js.IsArray(names) {
			panic(m.rt.InvalidArgValue("headers[http2.neverIndex]", names, "is invalid"))
		}
		for _, name := range http.ValuesOf(names) {
			secret = append(secret, strings.ToLower(name.String()))
		}
	}
	list := h.raw
	if list == nil {
		for _, name := range js.Keys(h.shown, true) {
			list = append(list, name, js.Get(h.shown, js.KeyOf(name)))
		}
	}
	fields, pseudo := make([]h2.Field, 0, len(list)/2), 0
	for i := 0; i+1 < len(list); i += 2 {
		name := strings.ToLower(list[i].String())
		if list[i+1] == js.Undefined || name == "" {
			continue
		}
		for _, v := range http.ValuesOf(list[i+1]) {
			f := h2.Field{Name: name, Value: string(bind.Latin1.Bytes(js.ToJSString(v)))}
			f.Sensitive = slices.Contains(secret, name) || name == "authorization" || name == "cookie" && len(f.Value) < 20
			switch {
			case (strict || f.IsPseudo()) && singular(name) && slices.ContainsFunc(fields, func(other h2.Field) bool { return other.Name == name }):
				panic(m.problem("HEADER_SINGLE_VALUE", name))
			case f.IsPseudo() && (!h2.IsPseudo(name) || !strings.Contains(allowed, name+":")):
				panic(m.problem("INVALID_PSEUDOHEADER", name))
			case f.IsPseudo():
				fields = slices.Insert(fields, pseudo, f)
				pseudo++
			case !http1.IsToken(name):
				panic(m.http.InvalidToken("Header name", js.Str(name)))
			case h2.IsConnectionSpecific(name, f.Value) || name == "http2-settings":
				panic(m.problem("INVALID_CONNECTION_HEADERS", name))
			default:
				fields = append(fields, f)
			}
		}
	}
	return fields
}

// decode returns received fields as an object, and as a list of names and values.
func (m *module) decode(fields []h2.Field) (headers, raw *js.Object) {
	rt := m.rt
	headers, list, secret := rt.Create(nil), make([]js.Value, 0, 2*len(fields)), rt.NewArray()
	for _, f := range fields {
		var value js.Value = js.Latin1(f.Value)
		if list = append(list, js.Str(f.Name), value); f.Sensitive {
			js.Push(secret, js.Str(f.Name))
		}
		switch earlier := js.Get(headers, f.Name); {
		case f.Name == ":status":
			value = value.ToNumber()
		case f.Name == "set-cookie" && earlier == js.Undefined:
			value = rt.NewArray(value)
		case earlier == js.Undefined:
		case singular(f.Name):
			continue
		case f.Name == "set-cookie":
			js.Push(js.AsObject(earlier), value)
			continue
		case f.Name == "cookie":
			value = js.Concat(js.ToJSString(earlier), js.Latin1("; "+f.Value))
		default:
			value = js.Concat(js.ToJSString(earlier), js.Latin1(", "+f.Value))
		}
		js.Put(headers, f.Name, value)
	}
	js.Put(headers, m.sensitive, secret)
	return headers, rt.NewArray(list...)
}
