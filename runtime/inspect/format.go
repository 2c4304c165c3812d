package inspect

import (
	"math"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

// Format returns util.format(...args) as UTF-8.
func Format(r *js.Realm, args ...js.Value) string { return js.ToString(Defaults(r).Format(r, args)) }

// Format returns util.formatWithOptions(o, ...args).
func (o Options) Format(r *js.Realm, args []js.Value) js.String {
	return o.settings.compose(func(out Text) Text { return o.AppendFormat(out, r, args) })
}

// AppendFormat appends util.formatWithOptions(o, ...args).
func (o *Options) AppendFormat(out Text, r *js.Realm, args []js.Value) Text {
	used := 0
	if len(args) > 1 && js.IsString(args[0]) {
		out, used = o.appendTemplate(out, r, args)
	}
	for i := used; i < len(args); i++ {
		if i > 0 {
			out = append(out, ' ')
		}
		if js.IsString(args[i]) {
			out = append(out, textOf(args[i])...)
		} else {
			out = o.Append(out, r, args[i])
		}
	}
	return out
}

// appendTemplate fills in the first argument, and returns how many it used.
func (o *Options) appendTemplate(out []byte, r *js.Realm, args []js.Value) ([]byte, int) {
	template, used := textOf(args[0]), 1
	for {
		at := strings.IndexByte(template, '%')
		if at < 0 || at == len(template)-1 {
			return append(out, template...), used
		}
		switch verb := template[at+1]; {
		case verb == '%':
			out = append(out, template[:at+1]...)
		case used < len(args) && strings.IndexByte("sdifjoOc", verb) >= 0:
			out = o.substitute(append(out, template[:at]...), r, verb, args[used])
			used++
		default:
			out = append(out, template[:at+2]...)
		}
		template = template[at+2:]
	}
}

func (o *Options) substitute(out []byte, r *js.Realm, verb byte, v js.Value) []byte {
	switch verb {
	case 's':
		if isNumeric(v) {
			return o.appendNumeral(out, v)
		}
		if !js.IsObject(v) || hasOwnConversion(r, js.AsObject(v)) {
			return append(out, plainText(v)...)
		}
		brief := *o
		brief.Depth, brief.Colors, brief.Compact = 0, false, 3
		return brief.Append(out, r, v)
	case 'd', 'i', 'f':
		return o.appendNumeral(out, numeric(r, verb, v))
	case 'j':
		return append(out, stringify(r, v)...)
	case 'o':
		full := *o
		full.Depth, full.ShowHidden, full.ShowProxy = 4, true, true
		return full.Append(out, r, v)
	case 'c':
		return out // CSS means nothing to a terminal
	}
	return o.Append(out, r, v)
}

func numeric(r *js.Realm, verb byte, v js.Value) js.Value {
	switch {
	case js.IsSymbol(v):
		v = js.Num(math.NaN())
	case verb == 'f':
		v = r.Call(r.Intrinsic("parseFloat"), js.Undefined, v)
	case js.IsBigInt(v):
	case verb == 'i':
		v = r.Call(r.Intrinsic("parseInt"), js.Undefined, v)
	case !js.IsNumber(v):
		v = r.Call(r.Intrinsic("Number"), js.Undefined, v)
	}
	return v
}

func stringify(r *js.Realm, v js.Value) (text string) {
	thrown := r.Try(func() { text = textOf(r.Call(r.Intrinsic("JSON.stringify"), js.Undefined, v)) })
	if thrown == nil {
		return text
	}
	if message := js.Get(js.AsObject(thrown.Value()), "message"); strings.HasPrefix(message.String(), "Converting circular structure") {
		return "[Circular]"
	}
	panic(thrown)
}

// hasOwnConversion reports whether o becomes a string by other means than the language's own.
func hasOwnConversion(r *js.Realm, o *js.Object) bool {
	for js.BrandOf(o) == js.BrandProxy {
		if o, _ = js.ProxyParts(o); o == nil {
			return false
		}
	}
	hasText, hasPrimitive := js.IsFunction(js.Get(o, "toString")), js.IsFunction(js.Get(o, js.SymToPrimitive))
	for holder := o; holder != nil; holder = holder.Prototype() {
		if hasText && js.HasOwn(holder, "toString") || hasPrimitive && js.HasOwn(holder, js.SymToPrimitive) {
			return holder == o || !isLanguagePrototype(r, holder)
		}
	}
	return false
}
