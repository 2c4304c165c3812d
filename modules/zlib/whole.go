package zlib

// This file converts whole buffers, with no stream unless the caller asks to see it.

import (
	"context"
	"slices"

	"github.com/gonode/gonode/modules/zlib/codec"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

var infoShape = js.NewShape("buffer", "engine")

func (m *module) checkInput(v js.Value) []byte {
	if text, ok := v.(js.String); ok {
		return bind.UTF8.Bytes(text)
	}
	data, ok := js.Bytes(v)
	if !ok {
		panic(m.rt.InvalidArgType("buffer", v, "string", "Buffer", "TypedArray", "DataView", "ArrayBuffer"))
	}
	return data
}

// convert returns all the output for some input. It is safe on the pool.
func (e *engine) convert(ctx context.Context, input []byte, flush codec.Flush) (output []byte, err error) {
	var pieces [][]byte
	total := 0
	for size, more := defaultStep, true; more && err == nil; size = min(2*size, maxStep) {
		var piece []byte
		piece, input, more, err = e.step(input, size, flush)
		pieces, total = append(pieces, piece), total+len(piece)
		if total > e.maxOutput || more && size == maxStep && !js.CanAllocate(2*total) {
			return nil, tooLarge(min(e.maxOutput, total))
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if len(pieces) == 1 {
		return pieces[0], err
	}
	return slices.Concat(pieces...), err
}

// result returns a Buffer, which with the info option comes with the engine.
func (e *engine) result(output []byte, class *bind.Class, options js.Value) js.Value {
	buffer := e.rt.NewBuffer(output)
	if !js.Get(js.AsObject(options), "info").ToBoolean() {
		return buffer
	}
	e.attach(class.New(), js.AsObject(options))
	e.close()
	return e.rt.Record(infoShape, buffer, e.Object)
}

func (m *module) convertNow(k kind, class *bind.Class, c js.Call) js.Value {
	e := m.newEngine(k, c.Argument(1))
	defer e.codec.Close()
	output, err := e.convert(m.rt.Loop.Context(), m.checkInput(c.Argument(0)), e.finishFlush)
	if err != nil {
		panic(m.errorOf(err))
	}
	return e.result(output, class, c.Argument(1))
}

func (m *module) convertLater(k kind, class *bind.Class, c js.Call) js.Value {
	options, callback := c.Argument(1), c.Argument(2)
	if js.IsFunction(options) {
		options, callback = js.Undefined, options
	}
	e, ctx := m.newEngine(k, options), m.rt.Loop.Context()
	m.rt.CheckFunction(callback, "callback")
	var input, output []byte
	var err error
	if !js.IsNullish(c.Argument(0)) {
		input = m.checkInput(c.Argument(0))
	}
	m.rt.Work("Zlib", func() {
		output, err = e.convert(ctx, input, e.finishFlush)
		e.codec.Close()
	}, func() {
		if err != nil {
			m.rt.Call(callback, js.Undefined, m.errorOf(err))
		} else {
			m.rt.Call(callback, js.Undefined, js.Null, e.result(output, class, options))
		}
	})
	return js.Undefined
}
