package zlib

// Node does not document what is in this file, but packages such as tar and pngjs use it to compress
// a piece at a time without waiting.

import (
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *module) defineInternals(methods bind.Methods[*engine]) {
	rt := m.rt
	methods.Props.Getter("_closed", func(c js.Call) js.Value { return js.Bool(!js.Get(js.AsObject(c.This), "_handle").ToBoolean()) })
	fields := bind.FieldsOf[engine](methods.Props)
	fields.Computed("_level", func(e *engine) js.Value { return js.Int(e.options.Level) }, nil)
	fields.Computed("_strategy", func(e *engine) js.Value { return js.Int(e.strategy) }, nil)
	fields.Computed("_outOffset", func(*engine) js.Value { return js.Int(0) }, nil)
	fields.Computed("_outBuffer", func(e *engine) js.Value { return rt.NewBuffer(make([]byte, e.chunkSize)) }, nil)
	fields.Computed("_finishFlushFlag", func(e *engine) js.Value {
		_, _, finish := e.flushes()
		return js.Int(finish)
	}, nil)
	methods.Method("_processChunk", 3, func(e *engine, c js.Call) js.Value {
		e.checkIdle()
		input, flush := m.checkInput(c.Argument(0)), e.flushOf(c.Argument(1))
		if js.IsFunction(c.Argument(2)) {
			e.process(input, flush, m.streams.DoneOf(c.Argument(2)))
			return js.Undefined
		}
		defer e.close()
		output, err := e.convert(rt.Loop.Context(), input, flush)
		if js.Set(e.Object, "bytesWritten", js.Int(e.used)); err != nil {
			panic(m.errorOf(err))
		}
		return rt.NewBuffer(output)
	})

	m.handle = rt.NewClass(bind.ClassSpec{Name: "Zlib"})
	handle := bind.MethodsOf[*engine](m.handle.Props, "Zlib")
	handle.Void("close", 0, func(e *engine, _ js.Call) {
		if e.closed = true; !e.busy {
			e.codec.Close()
		}
	})
	// writeSync takes a flush, and then a buffer, an offset and a length for the input and for the output.
	handle.Method("writeSync", 7, func(e *engine, c js.Call) js.Value {
		part := func(at int) []byte {
			data := rt.CheckBytes(c.Argument(at), "buffer")
			data = data[rt.CheckInteger(c.Argument(at+1), "offset", 0, len(data)):]
			return data[:rt.CheckInteger(c.Argument(at+2), "length", 0, len(data))]
		}
		e.checkIdle()
		input, output := part(1), part(4)
		used, written, err := e.codec.Process(input, output, e.flushOf(c.Argument(0)))
		if err != nil {
			panic(m.errorOf(err))
		}
		js.Put(e.Object, "_writeState", rt.NewArray(js.Int(len(output)-written), js.Int(len(input)-max(used, 0))))
		return js.Undefined
	})
}
