package fetch

import (
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/modules/url"
	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A request is the state of a Request.
type request struct {
	message
	url weburl.URL
	// signal is the one that was given, or nil, and own the one that scripts see, which follows it.
	signal, own                                        *js.Object
	method, referrer, integrity                        string
	mode, credentials, cache, redirect, referrerPolicy string
	keepalive                                          bool
}

// A choice is an option that takes one of some words.
type choice struct {
	name  string
	at    func(*request) *string
	words string
}

var choices = [...]choice{
	{"referrerPolicy", func(r *request) *string { return &r.referrerPolicy },
		", no-referrer, no-referrer-when-downgrade, same-origin, origin, strict-origin, origin-when-cross-origin, strict-origin-when-cross-origin, unsafe-url"},
	{"mode", func(r *request) *string { return &r.mode }, "navigate, same-origin, no-cors, cors"},
	{"credentials", func(r *request) *string { return &r.credentials }, "omit, same-origin, include"},
	{"cache", func(r *request) *string { return &r.cache }, "default, no-store, reload, no-cache, force-cache, only-if-cached"},
	{"redirect", func(r *request) *string { return &r.redirect }, "follow, manual, error"},
}

func (m *module) parseURL(v js.Value) weburl.URL {
	text := js.ToString(v)
	parsed, ok := weburl.Parse(text, nil)
	if !ok {
		panic(m.causedError("Failed to parse URL from "+text, m.rt.Try(func() { url.Of(m.rt).Parse(text) }).Value()))
	}
	return parsed
}

func (m *module) readRequest(c js.Call) *request {
	m.requireArguments(c, 1, "Request constructor")
	r := &request{method: "GET", referrer: "about:client", mode: "cors", credentials: "same-origin", cache: "default", redirect: "follow"}
	source, init := bind.Find[request](c.Argument(0)), m.dictionary(c.Argument(1), "Request constructor")
	if source != nil {
		*r = *source
		r.headers, r.own = source.headers.clone(), nil
	} else if r.url, r.headers = m.parseURL(c.Argument(0)), (&headers{}); r.url.Username != "" || r.url.Password != "" {
		panic(m.typeError("Request cannot be constructed from a URL that includes credentials: %s", c.Argument(0)))
	}
	if init != nil {
		m.readOptions(r, init)
	}
	given := js.Get(init, "body")
	switch {
	case (r.body != nil || !js.IsNullish(given)) && (r.method == "GET" || r.method == "HEAD"):
		panic(m.typeError("Request with GET/HEAD method cannot have body."))
	case !js.IsNullish(given):
		if r.body = m.readBody(given, r.headers); r.body.parts == nil && js.Get(init, "duplex") == js.Undefined {
			panic(m.typeError("RequestInit: duplex option is required when sending a body."))
		}
	case r.body.unusable():
		panic(m.typeError("Cannot construct a Request with a Request object that has already been used."))
	case r.body != nil:
		moved := *r.body
		r.body, source.body = &moved, &body{used: true}
	}
	return r
}

func (m *module) readOptions(r *request, init *js.Object) {
	for _, option := range &choices {
		if v := js.Get(init, option.name); v != js.Undefined {
			if *option.at(r) = js.ToString(v); !slices.Contains(strings.Split(option.words, ", "), *option.at(r)) {
				panic(m.typeError("Request constructor: %s is not an accepted type. Expected one of %s.", v, option.words))
			}
		}
	}
	if r.mode == "navigate" {
		panic(m.typeError("Request constructor: invalid request mode navigate."))
	}
	if r.cache == "only-if-cached" && r.mode != "same-origin" {
		panic(m.typeError("'only-if-cached' can be set only with 'same-origin' mode"))
	}
	if js.Get(init, "dispatcher").ToBoolean() {
		panic(m.rt.Unsupported("The dispatcher option of fetch"))
	}
	if v := js.Get(init, "referrer"); v != js.Undefined {
		if r.referrer = js.ToString(v); r.referrer != "" {
			parsed := m.parseURL(v)
			r.referrer = parsed.String()
		}
	}
	if v := js.Get(init, "method"); v != js.Undefined {
		r.method = m.readMethod(v)
	}
	if v := js.Get(init, "signal"); v != js.Undefined {
		if r.signal = js.AsObject(v); v != js.Null && !js.IsFunction(js.Get(r.signal, "addEventListener")) {
			panic(m.typeError(`RequestInit: Expected signal ("%s") to be an instance of AbortSignal.`, m.rt.Inspect(v)))
		}
	}
	if v := js.Get(init, "headers"); v != js.Undefined {
		r.headers = m.readHeaders(v)
	}
	r.integrity = js.ToString(js.Or(js.Get(init, "integrity"), js.Str(r.integrity)))
	r.keepalive = js.Or(js.Get(init, "keepalive"), js.Bool(r.keepalive)).ToBoolean()
}

func (m *module) readMethod(v js.Value) string {
	method := m.byteString(v)
	if !http1.IsToken(method) {
		panic(m.typeError("'%s' is not a valid HTTP method.", v))
	}
	switch upper := strings.ToUpper(method); upper {
	case "CONNECT", "TRACE", "TRACK":
		panic(m.typeError("'%s' HTTP method is unsupported.", v))
	case "DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT":
		return upper
	}
	return method
}

func (m *module) showSignal(r *request) js.Value {
	if r.own != nil {
		return r.own
	}
	web := events.WebOf(m.rt)
	if given := js.State[*events.Signal](js.Or(r.signal, js.Undefined)); given != nil {
		r.own = web.AnySignal(given).Object
		return r.own
	}
	own := web.NewSignal()
	if abort := func() { own.Abort(js.Get(r.signal, "reason")) }; events.Aborted(r.signal) {
		abort()
	} else {
		events.OnAbort(m.rt, r.signal, abort)
	}
	r.own = own.Object
	return r.own
}

func (r *request) attach(this *js.Object) *js.Object {
	return js.Attach(js.Attach(this, r), &r.message)
}

func (m *module) defineRequest() {
	m.request = m.rt.NewClass(bind.ClassSpec{Name: "Request", Length: 1, Style: bind.WebStyle, Init: func(this *js.Object, c js.Call) { m.readRequest(c).attach(this) }})
	js.Attach(m.request.Prototype, runtime.UncloneableClass(true))
	methods, add := methodsOf[request](m, m.request, "Request")
	methods.Getter("method", func(r *request) js.Value { return js.Str(r.method) })
	methods.Getter("url", func(r *request) js.Value { return js.Str(r.url.String()) })
	methods.Getter("referrer", func(r *request) js.Value { return js.Str(r.referrer) })
	for _, option := range &choices {
		methods.Getter(option.name, func(r *request) js.Value { return js.Str(*option.at(r)) })
	}
	methods.Getter("integrity", func(r *request) js.Value { return js.Str(r.integrity) })
	methods.Getter("keepalive", func(r *request) js.Value { return js.Bool(r.keepalive) })
	methods.Getter("signal", m.showSignal)
	methods.Getter("destination", func(*request) js.Value { return js.Str("") })
	methods.Getter("duplex", func(*request) js.Value { return js.Str("half") })
	methods.Getter("isReloadNavigation", func(*request) js.Value { return js.False })
	methods.Getter("isHistoryNavigation", func(*request) js.Value { return js.False })
	add("clone", 0, func(r *request, _ js.Call) js.Value {
		if r.body.unusable() {
			panic(m.typeError("unusable"))
		}
		other := *r
		other.message, other.own = message{r.headers.clone(), m.cloneBody(r.body)}, nil
		return other.attach(m.request.New())
	})
	m.defineBody(m.request, "Request")
	m.request.InspectAs("method", "url", "headers", "destination", "referrer", "referrerPolicy", "mode", "credentials", "cache", "redirect",
		"integrity", "keepalive", "isReloadNavigation", "isHistoryNavigation", "signal")
}
