package stream

import (
	"bytes"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// ConsumerExports returns the exports of node:stream/consumers.
func ConsumerExports(rt *runtime.Runtime) js.Value {
	m, exports := Load(rt), rt.NewExports()
	consumer := func(name string, convert func(chunks *js.Object) js.Value) {
		exports.Method(name, 1, func(c js.Call) js.Value {
			chunks := rt.Async(func(d *js.Deferred) { m.Collect(m.Values(c.Argument(0)), Settle(d)) })
			return rt.Then(chunks, func(all js.Value) js.Value { return convert(js.AsObject(all)) }, nil)
		})
	}
	blob := func(chunks *js.Object) *js.Object { return rt.Construct(js.Get(rt.Require("buffer"), "Blob"), chunks) }
	binary := func(name string, wrap func([]byte) *js.Object) {
		consumer(name, func(chunks *js.Object) js.Value {
			return rt.Then(rt.Invoke(blob(chunks), "arrayBuffer"), func(memory js.Value) js.Value {
				data, _ := js.Bytes(memory)
				return wrap(data)
			}, nil)
		})
	}
	binary("arrayBuffer", rt.NewArrayBuffer)
	consumer("blob", func(chunks *js.Object) js.Value { return blob(chunks) })
	binary("buffer", rt.NewBuffer)
	binary("bytes", rt.NewUint8Array)
	consumer("text", m.text)
	consumer("json", func(chunks *js.Object) js.Value {
		return rt.Call(rt.Intrinsic("JSON.parse"), js.Undefined, m.text(chunks))
	})
	return exports.Object
}

// text joins chunks as a TextDecoder would, so without a byte order mark.
func (m *Module) text(chunks *js.Object) js.Value {
	text, first := js.Str(""), true
	var run []byte
	decode := func() {
		if first && len(run) > 0 {
			first, run = false, bytes.TrimPrefix(run, []byte("\uFEFF"))
		}
		text, run = js.Concat(text, m.rt.Text(bind.UTF8, run)), run[:0]
	}
	for _, chunk := range js.Elements(chunks) {
		if piece, ok := chunk.(js.String); ok {
			decode()
			text = js.Concat(text, piece)
		} else if data, ok := js.Bytes(chunk); ok {
			run = append(run, data...)
		} else {
			panic(m.rt.InvalidArgType("input", chunk, "SharedArrayBuffer", "ArrayBuffer", "ArrayBufferView"))
		}
	}
	decode()
	return text
}
