// Package url is node:url: URL, URLSearchParams, file URLs and the legacy functions. The algorithms
// are in the packages beneath it.
package url

import (
	"strings"

	"github.com/gonode/gonode/modules/buffer"
	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's node:url.
type Module struct {
	rt            *runtime.Runtime
	class, params *bind.Class
	iterator      *js.Object // the prototype of a URLSearchParams's iterators
	words         js.Words
	// base is the last that was given, since programs resolve many references against one.
	base struct {
		weburl.URL
		text  string
		valid bool
	}
}

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

// Exports returns the exports of node:url.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := Of(rt), rt.NewExports()
	m.defineLegacy(exports)
	exports.Value("URL", m.class.Constructor)
	exports.Lazy("URLPattern", m.definePattern)
	exports.Value("URLSearchParams", m.params.Constructor)
	domain := func(name string, convert func(ascii string) string) {
		exports.Method(name, 1, func(c js.Call) js.Value {
			if len(c.Arguments) == 0 {
				panic(rt.MissingArgs("domain"))
			}
			u, _ := weburl.Parse("ws://-", nil)
			if u.SetHostname(js.ToString(c.Argument(0))); u.Hostname == "-" && js.ToString(c.Argument(0)) != "-" {
				return js.Str("")
			}
			return js.Str(convert(u.Hostname))
		})
	}
	domain("domainToASCII", strings.Clone)
	domain("domainToUnicode", weburl.ToUnicode)
	m.defineFiles(exports)
	exports.Method("urlToHttpOptions", 1, func(c js.Call) js.Value {
		if js.AsObject(c.Argument(0)) == nil {
			panic(rt.InvalidArgType("url", c.Argument(0), "Object"))
		}
		return m.HTTPOptions(js.AsObject(c.Argument(0)))
	})
	return exports.Object
}

// A location is the state of a URL.
type location struct {
	weburl.URL
	params *searchParams // nil until it is asked for
	peg    js.Peg
}

func locate(o *js.Object, u weburl.URL) *js.Object {
	l := &location{URL: u}
	return l.peg.Attach(o, l)
}

// record returns the URL with its query up to date. A change through searchParams is written out only now,
// or many changes would take quadratic time.
func (l *location) record() *weburl.URL {
	if p := l.params; p != nil && p.changed {
		p.changed = false
		l.SetSearch(weburl.FormatForm(p.pairs))
	}
	return &l.URL
}

func (l *location) queryReplaced() {
	if l.params != nil {
		l.params.pairs, l.params.changed = parseQuery(l.Query), false
	}
}

// Record returns what a URL object holds, or nil for any other value.
func Record(v js.Value) *weburl.URL {
	if l := js.State[*location](v); l != nil {
		return l.record()
	}
	return nil
}

// Is reports whether v is a URL, or another library's object that passes for one.
func Is(v js.Value) bool {
	o := js.AsObject(v)
	return js.Get(o, "href").ToBoolean() && js.Get(o, "protocol").ToBoolean() && js.Get(o, "auth") == js.Undefined && js.Get(o, "path") == js.Undefined
}

// New returns a URL object.
func (m *Module) New(u weburl.URL) *js.Object { return locate(m.class.New(), u) }

// Parse reads an absolute URL, or throws ERR_INVALID_URL.
func (m *Module) Parse(text string) weburl.URL {
	u, ok := weburl.Parse(text, nil)
	if !ok {
		panic(m.invalid(js.Str(text), js.Undefined))
	}
	return u
}

func (m *Module) invalid(input, base js.Value) *js.Object {
	err := m.rt.PlainError("TypeError", "ERR_INVALID_URL", "Invalid URL")
	if js.Put(err, "input", input); base != js.Undefined {
		js.Put(err, "base", base)
	}
	return err
}

// read parses the arguments of the constructor. fail makes the error for what is no URL.
func (m *Module) read(c js.Call) (u weburl.URL, fail func() *js.Object) {
	if len(c.Arguments) == 0 {
		panic(m.rt.MissingArgs("url"))
	}
	input, given := js.ToJSString(c.Argument(0)), c.Argument(1)
	var base *weburl.URL
	ok := true
	if given != js.Undefined {
		given, base = js.ToJSString(given), &m.base.URL
		if text := js.ToString(given); text != m.base.text || text == "" {
			m.base.URL, m.base.valid = weburl.Parse(text, nil)
			m.base.text = text
		}
		ok = m.base.valid
	}
	if ok {
		if u, ok = weburl.Parse(js.ToString(input), base); ok {
			return u, nil
		}
	}
	against := given
	return u, func() *js.Object { return m.invalid(input, against) }
}

func (m *Module) load(rt *runtime.Runtime) {
	m.rt = rt
	m.defineParams()
	m.class = rt.NewClass(bind.ClassSpec{Name: "URL", Length: 1, Style: bind.WebStyle, Init: func(this *js.Object, c js.Call) {
		u, fail := m.read(c)
		if fail != nil {
			panic(fail())
		}
		locate(this, u)
	}})
	js.Attach(m.class.Prototype, runtime.UncloneableClass(true))
	m.defineComponents()
	m.class.InspectAs("href", "origin", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "searchParams", "hash")

	m.class.Static.Method("parse", 1, func(c js.Call) js.Value {
		if u, fail := m.read(c); fail == nil {
			return m.New(u)
		}
		return js.Null
	})
	m.class.Static.Method("canParse", 1, func(c js.Call) js.Value {
		_, fail := m.read(c)
		return js.Bool(fail == nil)
	})
	m.class.Static.Method("createObjectURL", 1, func(c js.Call) js.Value {
		blob := js.State[*buffer.Blob](c.Argument(0))
		if blob == nil {
			panic(rt.InvalidArgType("obj", c.Argument(0), "Blob"))
		}
		return js.Str(buffer.BlobsOf(rt).Register(blob))
	})
	m.class.Static.Method("revokeObjectURL", 1, func(c js.Call) js.Value {
		if len(c.Arguments) == 0 {
			panic(rt.MissingArgs("url"))
		}
		buffer.BlobsOf(rt).Revoke(js.ToString(c.Argument(0)))
		return js.Undefined
	})
}

func (m *Module) defineComponents() {
	// What reads the query has V8's words for a wrong receiver of a private method, and the rest those for a private field.
	finder := func(complaint string) func(js.Value) *location {
		return func(this js.Value) *location {
			l := js.State[*location](this)
			if l == nil {
				panic(m.rt.NewError("TypeError", complaint))
			}
			return l
		}
	}
	findFresh := finder("Receiver must be an instance of class URL")
	find := finder("Cannot read private member #context from an object whose class did not declare it")
	methods, fresh := bind.Methods[*location]{Props: m.class.Props, Find: find}, bind.Methods[*location]{Props: m.class.Props, Find: findFresh}
	href := func(l *location, _ js.Call) js.Value { return js.Str(l.record().String()) }
	component := func(name string, get func(*weburl.URL) string, set func(*weburl.URL, string)) {
		isQuery, reader := name == "href" || name == "search", find
		if isQuery {
			reader = findFresh
		}
		m.class.Accessor(name, func(c js.Call) js.Value { return js.Str(get(reader(c.This).record())) }, func(c js.Call) js.Value {
			l, text := find(c.This), js.ToString(c.Argument(0))
			if set(l.record(), text); isQuery {
				l.queryReplaced()
			}
			return js.Undefined
		})
	}
	fresh.Method("toString", 0, href)
	component("href", (*weburl.URL).String, func(u *weburl.URL, text string) { *u = m.Parse(text) })
	methods.Getter("origin", func(l *location) js.Value { return js.Str(l.Origin()) })
	component("protocol", func(u *weburl.URL) string { return u.Scheme + ":" }, (*weburl.URL).SetProtocol)
	component("username", func(u *weburl.URL) string { return u.Username }, (*weburl.URL).SetUsername)
	component("password", func(u *weburl.URL) string { return u.Password }, (*weburl.URL).SetPassword)
	component("host", (*weburl.URL).Host, (*weburl.URL).SetHost)
	component("hostname", func(u *weburl.URL) string { return u.Hostname }, (*weburl.URL).SetHostname)
	component("port", func(u *weburl.URL) string { return u.Port }, (*weburl.URL).SetPort)
	component("pathname", func(u *weburl.URL) string { return u.Path }, (*weburl.URL).SetPathname)
	component("search", (*weburl.URL).Search, (*weburl.URL).SetSearch)
	methods.Getter("searchParams", func(l *location) js.Value {
		if l.params == nil {
			object, params := js.CreateWith[searchParams](m.rt.JS(), m.params.Prototype)
			l.params, params.object, params.pairs = params, object, parseQuery(l.Query)
		}
		return l.params.object
	})
	component("hash", (*weburl.URL).Hash, (*weburl.URL).SetHash)
	fresh.Method("toJSON", 0, href)
}

var optionsShape = js.NewShape("protocol", "hostname", "hash", "search", "pathname", "path", "href")

// components are what a URL's getters give.
type components struct{ protocol, hostname, hash, search, pathname, href, port, username, password js.Value }

// HTTPOptions is url.urlToHttpOptions.
func (m *Module) HTTPOptions(u *js.Object) *js.Object {
	get := func(name string) js.Value { return js.Get(u, name) }
	options := m.optionsOf(&components{
		get("protocol"), get("hostname"), get("hash"), get("search"), get("pathname"), get("href"), get("port"), get("username"), get("password"),
	})
	if len(js.Keys(u, true)) > 0 {
		return m.rt.Spread(nil, u, options)
	}
	return options
}

// HTTPOptionsOf is HTTPOptions for the text of a URL.
func (m *Module) HTTPOptionsOf(text string) *js.Object {
	u := m.Parse(text)
	word := m.words.Of
	return m.optionsOf(&components{
		word(u.Scheme + ":"), word(u.Hostname), word(u.Hash()), word(u.Search()), js.Str(u.Path), js.Str(u.String()),
		word(u.Port), word(u.Username), word(u.Password),
	})
}

func (m *Module) optionsOf(u *components) *js.Object {
	text := func(v js.Value) string {
		if v.ToBoolean() {
			return js.ToString(v)
		}
		return ""
	}
	if host := text(u.hostname); strings.HasPrefix(host, "[") {
		u.hostname = js.Str(strings.Trim(host, "[]"))
	}
	path := js.Str(text(u.pathname) + text(u.search))
	options := m.rt.Build(nil, optionsShape, u.protocol, u.hostname, u.hash, u.search, u.pathname, path, u.href, nil, nil, nil) // with room for more
	if !u.port.StrictEquals(js.Str("")) {
		js.Put(options, "port", js.Num(js.ToNumber(u.port)))
	}
	if user, password := text(u.username), text(u.password); user != "" || password != "" {
		js.Put(options, "auth", js.Str(m.decode(user)+":"+m.decode(password)))
	}
	return options
}

// decode is decodeURIComponent.
func (m *Module) decode(text string) string {
	decoded, ok := weburl.DecodeComponent(text)
	if !ok {
		m.rt.Throwf("URIError", "URI malformed")
	}
	return decoded
}
