package util

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/util/mediatype"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// mimeClasses are one runtime's MIMEType and MIMEParams.
type mimeClasses struct {
	rt               *runtime.Runtime
	mimeType, params *bind.Class
}

// A mimeType is the state of a MIMEType. Its MIMEParams has a pointer to the parameters as its state.
type mimeType struct {
	mediatype.Type
	params *js.Object
}

func mimeOf(rt *runtime.Runtime) *mimeClasses { return runtime.Use(rt, (*mimeClasses).load) }

func (m *mimeClasses) load(rt *runtime.Runtime) {
	m.rt = rt
	m.defineParams()
	m.mimeType = rt.NewClass(bind.ClassSpec{Name: "MIMEType", Length: 1, Init: func(this *js.Object, c js.Call) {
		text := js.ToString(c.Argument(0))
		parsed, ok := mediatype.Parse(text)
		if !ok && strings.Contains(text, "/") {
			m.token("type", parsed.Type, text)
			m.token("subtype", parsed.Subtype, text)
		}
		if !ok {
			panic(m.invalid("type", text, -1))
		}
		t := &mimeType{Type: parsed}
		t.params = js.Attach(m.params.New(), &t.Params)
		js.Attach(this, t)
	}})
	methods := bind.MethodsOf[*mimeType](m.mimeType.Props, "MIMEType")
	methods.Accessor("type", func(t *mimeType) js.Value { return js.Str(t.Type.Type) },
		func(t *mimeType, v js.Value) { t.Type.Type = strings.ToLower(m.checkToken("type", v)) })
	methods.Accessor("subtype", func(t *mimeType) js.Value { return js.Str(t.Subtype) },
		func(t *mimeType, v js.Value) { t.Subtype = strings.ToLower(m.checkToken("subtype", v)) })
	methods.Getter("essence", func(t *mimeType) js.Value { return js.Str(t.Essence()) })
	methods.Getter("params", func(t *mimeType) js.Value { return t.params })
	m.mimeType.Value("toJSON", methods.Method("toString", 0, func(t *mimeType, _ js.Call) js.Value { return js.Str(t.String()) }))
}

func (m *mimeClasses) invalid(part, text string, at int) *js.Object {
	var where string
	if at >= 0 {
		where = fmt.Sprintf(" at %d", at)
	}
	return m.rt.TypeError("ERR_INVALID_MIME_SYNTAX", `The MIME syntax for a %s in "%s" is invalid%s`, part, text, where)
}

// token throws unless a part of a text is a token.
func (m *mimeClasses) token(part, token, text string) string {
	if !mediatype.IsToken(token) {
		panic(m.invalid(part, text, mediatype.BadTokenIndex(token)))
	}
	return token
}

func (m *mimeClasses) checkToken(part string, v js.Value) string {
	text := js.ToString(v)
	return m.token(part, text, text)
}

func (m *mimeClasses) defineParams() {
	rt := m.rt
	m.params = rt.NewClass(bind.ClassSpec{Name: "MIMEParams", Init: func(this *js.Object, _ js.Call) { js.Attach(this, new(mediatype.Params)) }})
	methods := bind.MethodsOf[*mediatype.Params](m.params.Props, "MIMEParams")
	find := func(p *mediatype.Params, c js.Call) int { return p.Index(js.ToString(c.Argument(0))) }
	methods.Method("delete", 1, func(p *mediatype.Params, c js.Call) js.Value {
		if at := find(p, c); at >= 0 {
			*p = slices.Delete(*p, at, at+1)
		}
		return js.Undefined
	})
	methods.Method("get", 1, func(p *mediatype.Params, c js.Call) js.Value {
		if at := find(p, c); at >= 0 {
			return js.Str((*p)[at].Value)
		}
		return js.Null
	})
	methods.Method("has", 1, func(p *mediatype.Params, c js.Call) js.Value { return js.Bool(find(p, c) >= 0) })
	methods.Method("set", 2, func(p *mediatype.Params, c js.Call) js.Value {
		param := mediatype.Param{Name: m.checkToken("parameter name", c.Argument(0)), Value: js.ToString(c.Argument(1))}
		if at := mediatype.BadValueIndex(param.Value); at >= 0 {
			panic(m.invalid("parameter value", param.Value, at))
		}
		if at := p.Index(param.Name); at >= 0 {
			(*p)[at] = param
		} else {
			*p = append(*p, param)
		}
		return js.Undefined
	})
	for _, view := range []string{"entries", "keys", "values"} {
		methods.Method(view, 0, func(p *mediatype.Params, _ js.Call) js.Value {
			byName := rt.Construct(rt.Intrinsic("Map"))
			for _, param := range *p {
				rt.Invoke(byName, "set", js.Str(param.Name), js.Str(param.Value))
			}
			return rt.Invoke(byName, view)
		})
	}
	js.Define(m.params.Prototype, js.SymIterator, js.Get(m.params.Prototype, "entries"), js.Hidden)
	m.params.Value("toJSON", methods.Method("toString", 0, func(p *mediatype.Params, _ js.Call) js.Value { return js.Str(p.String()) }))
}
