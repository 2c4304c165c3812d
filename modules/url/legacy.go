package url

import (
	"errors"
	"strings"

	"github.com/gonode/gonode/modules/url/legacyurl"
	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// legacy is one runtime's Url class. Its instances are plain records, which scripts change freely.
type legacy struct {
	*Module
	class              *bind.Class
	warned, warnedPort bool
}

var legacyShape = js.NewShape("protocol", "slashes", "auth", "host", "port", "hostname", "hash", "search", "query", "pathname", "path", "href")

func (m *Module) defineLegacy(exports bind.Props) {
	rt, l := m.rt, &legacy{Module: m}
	l.class = rt.NewClass(bind.ClassSpec{Name: "Url", Style: bind.FunctionStyle, Mixin: true, Init: func(this *js.Object, _ js.Call) {
		for _, name := range js.Keys(l.export(legacyurl.URL{}, false), false) {
			js.Set(this, js.KeyOf(name), js.Null)
		}
	}})
	l.class.Method("parse", 3, func(c js.Call) js.Value {
		return rt.Call(rt.Intrinsic("Object.assign"), js.Undefined, c.This, l.parse(c))
	})
	l.class.Method("format", 0, func(c js.Call) js.Value { return l.format(c.This) })
	l.class.Method("resolve", 1, func(c js.Call) js.Value { return js.Str(l.resolve(c.This, c.Argument(0)).String()) })
	l.class.Method("resolveObject", 1, func(c js.Call) js.Value { return l.export(*l.resolve(c.This, c.Argument(0)), false) })

	exports.Value("Url", l.class.Constructor)
	exports.Method("parse", 3, func(c js.Call) js.Value {
		if l.warn(); rt.InstanceOf(c.Argument(0), l.class.Constructor) {
			return c.Argument(0)
		}
		return l.parse(c)
	})
	exports.Method("resolve", 2, func(c js.Call) js.Value {
		l.warn()
		return js.Str(l.resolve(c.Argument(0), c.Argument(1)).String())
	})
	exports.Method("resolveObject", 2, func(c js.Call) js.Value {
		if !c.Argument(0).ToBoolean() {
			return c.Argument(1)
		}
		return l.export(*l.resolve(c.Argument(0), c.Argument(1)), false)
	})
	exports.Method("format", 2, func(c js.Call) js.Value {
		switch given := c.Argument(0); {
		case js.IsString(given):
			u := l.read(given, false)
			return js.Str(u.String())
		case !js.IsObject(given):
			panic(rt.InvalidArgType("urlObject", given, "Object", "string"))
		case Record(given) != nil:
			return m.formatWithout(*Record(given), c.Argument(1))
		}
		return l.format(c.Argument(0))
	})
}

func (l *legacy) warn() {
	if !l.warned && !l.rt.CalledByPackage() {
		l.warned = true
		l.rt.Warn("`url.parse()` behavior is not standardized and prone to errors that have security implications. "+
			"Use the WHATWG URL API instead. CVEs are not issued for `url.parse()` vulnerabilities.", "DeprecationWarning", "DEP0169")
	}
}

func (l *legacy) read(v js.Value, slashesDenoteHost bool) legacyurl.URL {
	text := l.rt.CheckString(v, "url")
	u, err := legacyurl.Parse(text, slashesDenoteHost)
	switch {
	case errors.Is(err, legacyurl.ErrAuth):
		l.rt.Throwf("URIError", "URI malformed")
	case err != nil:
		panic(l.invalid(v, js.Undefined))
	case u.BadPort && !l.warnedPort:
		l.warnedPort = true
		l.rt.Warn("The URL "+text+" is invalid. Future versions of Node.js will throw an error.", "DeprecationWarning", "DEP0170")
	}
	return u
}

func (l *legacy) parse(c js.Call) *js.Object {
	return l.export(l.read(c.Argument(0), c.Argument(2).ToBoolean()), c.Argument(1).ToBoolean())
}

func (l *legacy) export(u legacyurl.URL, parseQuery bool) *js.Object {
	field := func(text string, present bool) js.Value {
		if text == "" && !present {
			return js.Null
		}
		return js.Str(text)
	}
	slashes, query := js.Null, field(strings.TrimPrefix(u.Search, "?"), u.Search != "")
	if u.Slashes {
		slashes = js.True
	}
	if parseQuery {
		query = l.rt.Invoke(l.rt.Require("querystring"), "parse", query)
	}
	return l.rt.Build(l.class.Prototype, legacyShape, field(u.Protocol, false), slashes, field(u.Auth, u.HasAuth), field(u.Host, u.HasHost),
		field(u.Port, false), field(u.Hostname, u.HasHost), field(u.Hash, false), field(u.Search, false), query,
		field(u.Pathname, false), field(u.Pathname+u.Search, false), js.Str(u.String()))
}

// fields reads an object that has some of a Url's properties.
func (l *legacy) fields(v js.Value) legacyurl.URL {
	o := js.AsObject(v)
	text := func(name string) string {
		if v := js.Get(o, name); v.ToBoolean() {
			return js.ToString(v)
		}
		return ""
	}
	u := legacyurl.URL{
		Protocol: text("protocol"), Slashes: text("slashes") != "", Auth: text("auth"), Host: text("host"), Hostname: text("hostname"),
		Port: text("port"), Pathname: text("pathname"), Search: text("search"), Hash: text("hash"),
		HasAuth: js.IsString(js.Get(o, "auth")), HasHost: js.IsString(js.Get(o, "host")),
	}
	if query := js.Get(o, "query"); u.Search == "" && js.IsObject(query) {
		u.Search = js.ToString(l.rt.Invoke(l.rt.Require("querystring"), "stringify", query))
	}
	return u
}

func (l *legacy) format(v js.Value) js.Value {
	u := l.fields(v)
	return js.Str(u.String())
}

func (l *legacy) resolve(from, to js.Value) *legacyurl.URL {
	read := func(v js.Value) legacyurl.URL {
		if l.rt.InstanceOf(v, l.class.Constructor) {
			return l.fields(v)
		}
		return l.read(v, true)
	}
	return new(read(from).Resolve(read(to)))
}

// formatWithout is url.format for a URL, less the parts that the options turn off.
func (m *Module) formatWithout(u weburl.URL, given js.Value) js.Value {
	var options *js.Object
	if given.ToBoolean() {
		options = m.rt.CheckObject(given, "options")
	}
	off := func(name string) bool {
		return !js.IsNullish(js.Get(options, name)) && !js.Get(options, name).ToBoolean()
	}
	if off("fragment") {
		u.Fragment = ""
	}
	if off("search") {
		u.Query = ""
	}
	if off("auth") {
		u.Username, u.Password = "", ""
	}
	if js.Get(options, "unicode").ToBoolean() {
		u.Hostname = weburl.ToUnicode(u.Hostname)
	}
	return js.Str(u.String())
}
