package stream

import (
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Chunk is one write.
type Chunk struct {
	// Data is a Buffer, unless the stream has objectMode on or decodeStrings off.
	Data js.Value
	// Encoding is the name of a string's encoding, or "buffer".
	Encoding js.Value
}

// Hooks are the methods that a subclass written in Go implements. Any may be nil. A stream calls
// them directly, with no JavaScript callback made, unless a script has overridden them.
type Hooks struct {
	Construct func(s *Stream, done Done)
	Read      func(s *Stream, size int)
	// Running reports whether read(0) would only ask again for what Read is already fetching.
	Running func(s *Stream) bool
	Write   func(s *Stream, chunk Chunk, done Done)
	Writev  func(s *Stream, chunks []Chunk, done Done)
	Final   func(s *Stream, done Done)
	// Destroy passes on to done the error to emit, which is normally err.
	Destroy func(s *Stream, err js.Value, done Done)
	// Transform and Flush push what they produce.
	Transform func(s *Stream, chunk Chunk, done Done)
	Flush     func(s *Stream, done Done)
}

// Implement adds hooks to a prototype, or to one stream, as the methods _read, _write and so on.
func (m *Module) Implement(target bind.Props, h Hooks) {
	define := func(name string, length int, f func(*Stream, js.Call)) {
		js.Attach(target.Method(name, length, func(c js.Call) js.Value {
			f(m.This(c.This), c)
			return js.Undefined
		}), &h)
	}
	for _, hook := range [...]struct {
		name string
		f    func(*Stream, Done)
	}{{"_construct", h.Construct}, {"_final", h.Final}, {"_flush", h.Flush}} {
		if hook.f != nil {
			define(hook.name, 1, func(s *Stream, c js.Call) { hook.f(s, m.DoneOf(c.Argument(0))) })
		}
	}
	for _, hook := range [...]struct {
		name string
		f    func(*Stream, Chunk, Done)
	}{{"_write", h.Write}, {"_transform", h.Transform}} {
		if hook.f != nil {
			define(hook.name, 3, func(s *Stream, c js.Call) { hook.f(s, Chunk{c.Argument(0), c.Argument(1)}, m.DoneOf(c.Argument(2))) })
		}
	}
	if h.Read != nil {
		define("_read", 1, func(s *Stream, c js.Call) { h.Read(s, int(c.Argument(0).ToInteger())) })
	}
	if h.Writev != nil {
		define("_writev", 2, func(s *Stream, c js.Call) { h.Writev(s, m.ChunksOf(c.Argument(0)), m.DoneOf(c.Argument(1))) })
	}
	if h.Destroy != nil {
		define("_destroy", 2, func(s *Stream, c js.Call) { h.Destroy(s, errorOf(c.Argument(0)), m.DoneOf(c.Argument(1))) })
	}
}

// ChunksOf reads the argument of _writev.
func (m *Module) ChunksOf(list js.Value) (chunks []Chunk) {
	for _, entry := range m.rt.CheckArray(list, "chunks") {
		chunks = append(chunks, Chunk{get(entry, "chunk"), get(entry, "encoding")})
	}
	return chunks
}

// ListOf is the reverse of ChunksOf.
func (m *Module) ListOf(chunks []Chunk) *js.Object {
	list := make([]js.Value, len(chunks))
	for i, chunk := range chunks {
		list[i] = m.rt.Record(chunkShape, chunk.Data, chunk.Encoding)
	}
	return m.rt.NewArray(list...)
}

// Callback returns done as a JavaScript function that takes an error first.
func (m *Module) Callback(done Done) *js.Object {
	return m.rt.NewFunction("", 1, func(c js.Call) js.Value {
		done(errorOf(c.Argument(0)))
		return js.Undefined
	})
}

// DoneOf is the reverse of Callback. If callback is not a function, the result does nothing.
func (m *Module) DoneOf(callback js.Value) Done {
	return func(err js.Value) {
		switch {
		case !js.IsFunction(callback):
		case err == nil:
			m.rt.Call(callback, js.Undefined)
		default:
			m.rt.Call(callback, js.Undefined, err)
		}
	}
}

// errorOf reads a callback's first argument, in which anything falsy means success.
func errorOf(v js.Value) js.Value {
	if v.ToBoolean() {
		return v
	}
	return nil
}

// attempt runs f, and gives failed what it throws.
func (m *Module) attempt(failed Done, f func()) {
	if ex := m.rt.Try(f); ex != nil {
		failed(ex.Value())
	}
}
