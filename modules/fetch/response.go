package fetch

import (
	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A response is the state of a Response.
type response struct {
	message
	status     int
	statusText js.Value
	kind, url  string
	redirected bool
}

func (r *response) attach(this *js.Object) *js.Object {
	return js.Attach(js.Attach(this, r), &r.message)
}

func isBodiless(status int) bool {
	return status == 101 || status == 204 || status == 205 || status == 304
}

func isRedirect(status int) bool {
	return status >= 301 && status <= 303 || status == 307 || status == 308
}

func (m *module) readResponse(content, options js.Value, mediaType string) *response {
	init := m.dictionary(options, "Response constructor")
	r := &response{kind: "default", status: int(uint16(js.ToUint32(js.Or(js.Get(init, "status"), js.Int(200)))))}
	if r.status < 200 || r.status > 599 {
		m.rt.Throwf("RangeError", `init["status"] must be in the range of 200 to 599, inclusive.`)
	}
	if r.statusText = js.Latin1(m.byteString(js.Or(js.Get(init, "statusText"), js.Str("")))); !http1.IsFieldValue(r.statusText.String()) {
		panic(m.typeError("Invalid statusText"))
	}
	if r.headers = m.readHeaders(js.Get(init, "headers")); js.IsNullish(content) {
		return r
	}
	if isBodiless(r.status) {
		panic(m.typeError("Response constructor: Invalid response status code %d", r.status))
	}
	if mediaType != "" {
		r.headers.fill("content-type", mediaType)
	}
	r.body = m.readBody(content, r.headers)
	return r
}

func (m *module) defineResponse() {
	rt := m.rt
	m.response = rt.NewClass(bind.ClassSpec{Name: "Response", Style: bind.WebStyle, Init: func(this *js.Object, c js.Call) {
		m.readResponse(c.Argument(0), c.Argument(1), "").attach(this)
	}})
	js.Attach(m.response.Prototype, runtime.UncloneableClass(true))
	m.response.Static.Method("error", 0, func(js.Call) js.Value {
		return (&response{message: message{headers: &headers{frozen: true}}, kind: "error", statusText: js.Str("")}).attach(m.response.New())
	})
	m.response.Static.Method("json", 1, func(c js.Call) js.Value {
		m.requireArguments(c, 1, "Response.json")
		text := rt.Call(rt.Intrinsic("JSON.stringify"), js.Undefined, c.Argument(0))
		if text == js.Undefined {
			panic(m.typeError("Value is not JSON serializable"))
		}
		return m.readResponse(text, c.Argument(1), "application/json").attach(m.response.New())
	})
	m.response.Static.Method("redirect", 1, func(c js.Call) js.Value {
		m.requireArguments(c, 1, "Response.redirect")
		target, r := m.parseURL(c.Argument(0)), m.readResponse(js.Null, js.Undefined, "")
		if r.status = int(js.ToUint32(js.Or(c.Argument(1), js.Int(302)))); !isRedirect(r.status) {
			rt.Throwf("RangeError", "Invalid status code %d", r.status)
		}
		r.headers.add("location", target.String())
		r.headers.frozen = true
		return r.attach(m.response.New())
	})
	methods, add := methodsOf[response](m, m.response, "Response")
	methods.Getter("type", func(r *response) js.Value { return js.Str(r.kind) })
	methods.Getter("url", func(r *response) js.Value { return js.Str(r.url) })
	methods.Getter("redirected", func(r *response) js.Value { return js.Bool(r.redirected) })
	methods.Getter("status", func(r *response) js.Value { return js.Int(r.status) })
	methods.Getter("ok", func(r *response) js.Value { return js.Bool(r.status/100 == 2) })
	methods.Getter("statusText", func(r *response) js.Value { return r.statusText })
	add("clone", 0, func(r *response, _ js.Call) js.Value {
		if r.body.unusable() {
			panic(m.typeError("Response.clone: Body has already been consumed."))
		}
		other := *r
		other.message = message{r.headers.clone(), m.cloneBody(r.body)}
		return other.attach(m.response.New())
	})
	m.defineBody(m.response, "Response")
	m.response.InspectAs("status", "statusText", "headers", "body", "bodyUsed", "ok", "redirected", "type", "url")
}
