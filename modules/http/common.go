package http

// Node lets programs require the parts of its http module, and packages that intercept requests use
// the parser of _http_common. This file has those modules.

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// CommonExports returns the exports of _http_common.
func CommonExports(rt *runtime.Runtime) js.Value {
	m, exports := Of(rt), rt.NewExports()
	exports.Method("_checkIsHttpToken", 1, func(c js.Call) js.Value { return js.Bool(http1.IsToken(js.ToString(c.Argument(0)))) })
	exports.Method("_checkInvalidHeaderChar", 1, func(c js.Call) js.Value { return js.Bool(!http1.IsFieldValue(js.ToString(c.Argument(0)))) })
	exports.Value("CRLF", js.Str("\r\n"))
	exports.Value("methods", rt.NewStrings(http1.Methods()))
	exports.Value("HTTPParser", m.parserClass().Constructor)
	return exports.Object
}

// The indexes under which a script gives an HTTPParser its callbacks.
const (
	onMessageBegin = iota
	onHeaders
	onHeadersComplete
	onBody
	onMessageComplete
)

type scriptParser struct {
	reader
	object *js.Object
}

func (m *Module) parserClass() *bind.Class {
	rt := m.rt
	class := rt.NewClass(bind.ClassSpec{Name: "HTTPParser", Style: bind.FunctionStyle, Init: func(this *js.Object, _ js.Call) {
		p := &scriptParser{reader: reader{m: m}, object: this}
		p.parser.Reset(http1.Request, m.maxHeaderSize, false)
		js.Attach(this, p)
	}})
	for i, name := range [...]string{"kOnMessageBegin", "kOnHeaders", "kOnHeadersComplete", "kOnBody", "kOnMessageComplete", "kOnExecute", "kOnTimeout"} {
		class.Static.Value(name, js.Int(i))
	}
	class.Static.Value("REQUEST", js.Int(1+http1.Request))
	class.Static.Value("RESPONSE", js.Int(1+http1.Response))
	methods := bind.MethodsOf[*scriptParser](class.Props, "HTTPParser")
	methods.Void("initialize", 2, func(p *scriptParser, c js.Call) {
		kind := http1.Kind(rt.CheckInteger(c.Argument(0), "type", 1, 2) - 1)
		p.parser.Reset(kind, cmp.Or(int(c.Argument(2).ToInteger()), m.maxHeaderSize), c.Argument(3).ToBoolean())
	})
	methods.Method("execute", 1, func(p *scriptParser, c js.Call) js.Value { return p.execute(rt.CheckBytes(c.Argument(0), "buffer")) })
	methods.Method("finish", 0, func(p *scriptParser, _ js.Call) js.Value {
		switch p.parser.Finish() {
		case http1.Failed:
			return p.failure(nil, 0)
		case http1.End:
			p.call(onMessageComplete)
		}
		return js.Undefined
	})
	for _, name := range [...]string{"close", "free", "remove"} {
		methods.Void(name, 0, func(*scriptParser, js.Call) {}) // the collector frees a parser
	}
	return class
}

func (p *scriptParser) call(index int, args ...js.Value) js.Value {
	if callback := js.At(p.object, index); js.IsFunction(callback) {
		return p.m.rt.Call(callback, p.object, args...)
	}
	return js.Undefined
}

func (p *scriptParser) execute(data []byte) js.Value {
	for used, upgrading := 0, false; ; {
		event, n := p.parser.Next(data[used:])
		switch used += n; event {
		case http1.NeedMore:
			return js.Int(used)
		case http1.Failed:
			return p.failure(data, used)
		case http1.Begin:
			p.call(onMessageBegin)
		case http1.HeadDone:
			// The callback answers 1 if there is no body, and 2 if another protocol follows.
			verdict := p.reportHead().ToInteger()
			if upgrading = verdict == 2 || p.parser.Upgrade; verdict > 0 {
				p.parser.SkipBody()
			}
		case http1.Body:
			p.call(onBody, p.m.rt.NewBuffer(bytes.Clone(p.parser.Chunk)))
		case http1.End:
			if trailers := (section{}); len(p.parser.Fields) > 0 {
				trailers.take(&p.parser, 0)
				p.call(onHeaders, trailers.list(p.m), js.Str(""))
			}
			if p.call(onMessageComplete); upgrading {
				return js.Int(used)
			}
		}
	}
}

func (p *scriptParser) reportHead() js.Value {
	var head section
	parser := &p.parser
	head.take(parser, 0)
	line := js.Latin1(parser.Line.In(head.text))
	start := []js.Value{js.Undefined, js.Undefined, js.Int(parser.Status), line}
	if parser.Method != "" {
		start = []js.Value{js.Int(slices.Index(http1.Methods(), parser.Method)), line, js.Undefined, js.Undefined}
	}
	return p.call(onHeadersComplete, slices.Concat([]js.Value{js.Int(parser.Major), js.Int(parser.Minor), head.list(p.m)}, start,
		[]js.Value{js.Bool(parser.Upgrade), js.Bool(parser.KeepAlive)})...)
}
