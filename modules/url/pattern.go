package url

import (
	"slices"

	"github.com/gonode/gonode/modules/url/urlpattern"
	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A pattern is the state of a URLPattern.
type pattern struct {
	components [urlpattern.Count]urlpattern.Component
	regexps    [urlpattern.Count]*js.Object
}

func (m *Module) definePattern() js.Value {
	rt := m.rt
	class := rt.NewClass(bind.ClassSpec{Name: "URLPattern", Style: bind.WebStyle, Init: func(this *js.Object, c js.Call) { js.Attach(this, m.compilePattern(c)) }})
	methods := bind.Methods[*pattern]{Props: class.Props, Find: func(this js.Value) *pattern {
		p := js.State[*pattern](this)
		if p == nil {
			rt.Throwf("TypeError", "Illegal invocation")
		}
		return p
	}}
	for i, name := range urlpattern.Names {
		methods.Getter(name, func(p *pattern) js.Value { return js.Str(p.components[i].Pattern) })
	}
	methods.Getter("hasRegExpGroups", func(p *pattern) js.Value {
		return js.Bool(slices.ContainsFunc(p.components[:], func(c urlpattern.Component) bool { return c.HasRegexpGroups }))
	})
	methods.Method("test", 0, func(p *pattern, c js.Call) js.Value { return js.Bool(m.match(p, c) != js.Null) })
	methods.Method("exec", 0, m.match)
	return class.Constructor
}

// readInit reads an object of components. Its base is nil if it has none, and ok is false if that is no URL.
func (m *Module) readInit(v js.Value) (in urlpattern.Init, base *weburl.URL, ok bool) {
	if !js.IsNullish(v) && js.AsObject(v) == nil {
		panic(m.rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "Input must be an object or a string"))
	}
	in = urlpattern.Init{}
	for i, name := range urlpattern.Names {
		if value := js.Get(js.AsObject(v), name); js.IsString(value) {
			in[i] = js.ToString(value)
		}
	}
	base, ok = parseBase(js.Get(js.AsObject(v), "baseURL"))
	return in, base, ok
}

func parseBase(v js.Value) (*weburl.URL, bool) {
	if v == js.Undefined {
		return nil, true
	}
	base, ok := weburl.Parse(js.ToString(v), nil)
	return &base, ok
}

func (m *Module) compilePattern(c js.Call) *pattern {
	rt, input, baseText, options := m.rt, c.Argument(0), c.Argument(1), c.Argument(2)
	if len(c.Arguments) < 3 && !js.IsString(baseText) {
		baseText, options = js.Undefined, baseText
	}
	if !js.IsNullish(options) && js.AsObject(options) == nil || baseText != js.Undefined && !js.IsString(baseText) {
		panic(rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "baseURL must be a string, and options an object"))
	}
	require := func(ok bool) {
		if !ok {
			panic(rt.PlainError("TypeError", "ERR_INVALID_URL_PATTERN", "Failed to construct URLPattern"))
		}
	}
	compile := func(component urlpattern.Component, flags string) (regexp *js.Object) {
		require(rt.Try(func() { regexp = rt.Construct(rt.Intrinsic("RegExp"), js.Str(component.Regexp), js.Str(flags)) }) == nil)
		return regexp
	}
	matches := func(protocol urlpattern.Component, scheme string) bool {
		return m.exec(compile(protocol, "v"), scheme) != nil
	}

	var in urlpattern.Init
	var err error
	base, ok := parseBase(baseText)
	if js.IsString(input) {
		in, err = urlpattern.Split(js.ToString(input), matches)
		_, absolute := in[urlpattern.Protocol]
		require(ok && err == nil && (absolute || base != nil))
	} else {
		in, base, ok = m.readInit(input)
		require(ok && baseText == js.Undefined)
	}
	p, ignoreCase := &pattern{}, js.Get(js.AsObject(options), "ignoreCase").ToBoolean()
	p.components, err = urlpattern.Compile(in, base, matches)
	require(err == nil)
	for i, component := range p.components {
		if p.regexps[i] = compile(component, "v"); ignoreCase && i >= urlpattern.Pathname {
			p.regexps[i] = compile(component, "vi")
		}
	}
	return p
}

func (m *Module) exec(regexp *js.Object, text string) *js.Object {
	return js.AsObject(m.rt.Call(m.rt.Intrinsic("RegExp.prototype.exec"), regexp, js.Str(text)))
}

var matchShape = js.NewShape("input", "groups")

func (m *Module) match(p *pattern, c js.Call) js.Value {
	rt, input, baseText := m.rt, c.Argument(0), c.Argument(1)
	if baseText != js.Undefined && !js.IsString(baseText) {
		panic(rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "baseURL must be a string"))
	}
	var values [urlpattern.Count]string
	var ok bool
	inputs := rt.NewArray(js.Or(input, rt.NewObject()))
	if js.IsString(input) {
		u, fail := m.read(c)
		if values, ok = urlpattern.Values(&u), fail == nil; baseText != js.Undefined {
			js.Push(inputs, baseText)
		}
	} else if in, base, valid := m.readInit(input); baseText != js.Undefined {
		panic(rt.PlainError("TypeError", "ERR_OPERATION_FAILED", "Failed to exec URLPattern"))
	} else if valid {
		values, ok = urlpattern.Resolve(in, base)
	}
	result := rt.Create(nil)
	js.Put(result, "inputs", inputs)
	for i, value := range values {
		found, groups := m.exec(p.regexps[i], value), rt.NewObject()
		if !ok || found == nil {
			return js.Null
		}
		for n, name := range p.components[i].Names {
			js.Put(groups, name, js.At(found, n+1))
		}
		js.Put(result, urlpattern.Names[i], rt.Record(matchShape, js.Str(value), groups))
	}
	return result
}
