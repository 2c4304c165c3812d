package stream

import js "github.com/gonode/gonode/runtime/engine"

// DestroyedError returns ERR_STREAM_DESTROYED.
func (m *Module) DestroyedError(method string) *js.Object {
	return m.rt.Error("ERR_STREAM_DESTROYED", "Cannot call %s after a stream was destroyed", method)
}

// PrematureClose returns ERR_STREAM_PREMATURE_CLOSE.
func (m *Module) PrematureClose() *js.Object {
	return m.rt.Error("ERR_STREAM_PREMATURE_CLOSE", "Premature close")
}

// NotImplemented returns ERR_METHOD_NOT_IMPLEMENTED.
func (m *Module) NotImplemented(method string) *js.Object {
	return m.rt.Error("ERR_METHOD_NOT_IMPLEMENTED", "The %s method is not implemented", method)
}

func (m *Module) multipleCallback() *js.Object {
	return m.rt.Error("ERR_MULTIPLE_CALLBACK", "Callback called multiple times")
}

func (m *Module) nullValue() *js.Object {
	return m.rt.TypeError("ERR_STREAM_NULL_VALUES", "May not write null values to stream")
}

func (m *Module) invalidChunk(chunk js.Value) *js.Object {
	return m.rt.InvalidArgType("chunk", chunk, "string", "Buffer", "TypedArray", "DataView")
}

func (m *Module) invalidReturn(expected, from string, got js.Value) *js.Object {
	return m.rt.TypeError("ERR_INVALID_RETURN_VALUE", `Expected %s to be returned from the "%s" function but got %s.`, expected, from, m.rt.Describe(got))
}

func (m *Module) aborted(signal *js.Object) *js.Object {
	return m.rt.AbortError(js.Get(signal, "reason"))
}

// aggregate returns one error that stands for two, either of which may be nil.
func (m *Module) aggregate(inner, outer js.Value) js.Value {
	if inner == nil || outer == nil || inner.SameAs(outer) {
		return js.Or(inner, outer)
	}
	if errors := get(outer, "errors"); js.IsArray(errors) {
		js.Push(js.AsObject(errors), inner)
		return outer
	}
	both := m.rt.Construct(m.rt.Intrinsic("AggregateError"), m.rt.NewArray(outer, inner), get(outer, "message"))
	js.Put(both, "code", get(outer, "code"))
	return both
}

func hasCode(err js.Value, code string) bool { return is(get(err, "code"), code) }

func isAbortError(err js.Value) bool { return is(get(err, "name"), "AbortError") }
