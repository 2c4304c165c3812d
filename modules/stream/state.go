package stream

// This file shows Go's state to scripts, as _readableState and _writableState. Node does not
// document them, but packages read and write them.

import (
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// fields defines accessors over the fields of a T.
type fields[T comparable] struct{ bind.Methods[T] }

func (f fields[T]) flag(name string, field func(T) *bool) {
	f.Accessor(name, func(s T) js.Value { return js.Bool(*field(s)) }, func(s T, v js.Value) { *field(s) = v.ToBoolean() })
}

func (f fields[T]) number(name string, field func(T) *int) {
	f.Accessor(name, func(s T) js.Value { return js.Int(*field(s)) }, func(s T, v js.Value) { *field(s) = max(int(v.ToInteger()), 0) })
}

func (f fields[T]) value(name string, field func(T) *js.Value) {
	f.Accessor(name, func(s T) js.Value { return js.Or(*field(s), js.Null) }, func(s T, v js.Value) { *field(s) = errorOf(v) })
}

type sided interface{ own() *side }

func (s *side) own() *side { return s }

// newStateClass returns the class of one side's state, with the fields that both sides have.
func (m *Module) newStateClass(name, enabled string) *bind.Class {
	class := m.rt.NewClass(bind.ClassSpec{Name: name, Length: 3})
	find := bind.MethodsOf[sided](class.Props, name).Find
	f := fields[*side]{bind.Methods[*side]{Props: class.Props, Find: func(this js.Value) *side { return find(this).own() }}}
	f.flag("objectMode", func(s *side) *bool { return &s.ObjectMode })
	f.flag("autoDestroy", func(s *side) *bool { return &s.AutoDestroy })
	f.flag("sync", func(s *side) *bool { return &s.sync })
	f.flag("constructed", func(s *side) *bool { return &s.constructed })
	f.flag("destroyed", func(s *side) *bool { return &s.Destroyed })
	f.flag("closed", func(s *side) *bool { return &s.Closed })
	f.flag("closeEmitted", func(s *side) *bool { return &s.CloseEmitted })
	f.flag("errorEmitted", func(s *side) *bool { return &s.ErrorEmitted })
	f.flag("emitClose", func(s *side) *bool { return &s.EmitClose })
	f.number("length", func(s *side) *int { return &s.Length })
	f.number("highWaterMark", func(s *side) *int { return &s.HighWaterMark })
	f.value("errored", func(s *side) *js.Value { return &s.Errored })
	f.Accessor("defaultEncoding", func(s *side) js.Value { return s.defaultEncoding }, func(s *side, v js.Value) { s.defaultEncoding = v })
	f.Accessor(enabled, func(s *side) js.Value {
		if s.Disabled {
			return js.False
		}
		return js.Undefined
	}, func(s *side, v js.Value) { s.Disabled = v == js.False })
	return class
}

func (m *Module) newReadableState() *bind.Class {
	class := m.newStateClass("ReadableState", "readable")
	f := fields[*Readable]{bind.MethodsOf[*Readable](class.Props, "ReadableState")}
	f.flag("ended", func(r *Readable) *bool { return &r.Ended })
	f.flag("endEmitted", func(r *Readable) *bool { return &r.EndEmitted })
	f.flag("reading", func(r *Readable) *bool { return &r.Reading })
	f.flag("readingMore", func(r *Readable) *bool { return &r.ReadingMore })
	f.flag("needReadable", func(r *Readable) *bool { return &r.NeedReadable })
	f.flag("emittedReadable", func(r *Readable) *bool { return &r.readableEmitted })
	f.flag("readableListening", func(r *Readable) *bool { return &r.hearsReadable })
	f.flag("resumeScheduled", func(r *Readable) *bool { return &r.resumeScheduled })
	f.flag("dataEmitted", func(r *Readable) *bool { return &r.DataEmitted })
	f.value("encoding", func(r *Readable) *js.Value { return &r.encoding })
	f.Accessor("decoder", func(r *Readable) js.Value {
		if r.decoder == nil {
			return js.Null
		}
		return m.rt.Construct(js.Get(m.rt.Require("string_decoder"), "StringDecoder"), js.Str(r.decoder.Encoding.String()))
	}, func(r *Readable, v js.Value) {
		if r.decoder = nil; v.ToBoolean() {
			r.decoder = &bind.Decoder{Encoding: m.rt.CheckEncoding(get(v, "encoding"))}
		}
	})
	f.Accessor("flowing", func(r *Readable) js.Value { return r.Flow.value() }, func(r *Readable, v js.Value) { r.Flow = flowOf(v) })
	f.Accessor("paused", func(r *Readable) js.Value { return js.Bool(r.asked == Paused) }, func(r *Readable, v js.Value) { r.asked = flowOf(js.Bool(!v.ToBoolean())) })
	f.Accessor("buffer", (*Readable).buffered, func(r *Readable, v js.Value) { r.chunks = chunkQueue{items: m.rt.CheckArray(v, "buffer")} })
	f.Accessor("bufferIndex", func(*Readable) js.Value { return js.Int(0) }, func(*Readable, js.Value) {})
	f.Getter("pipes", func(r *Readable) js.Value { return m.list(r.pipes) })
	f.Getter("pipesCount", func(r *Readable) js.Value { return js.Int(len(r.pipes)) })
	f.Getter("multiAwaitDrain", func(r *Readable) js.Value { return js.Bool(len(r.pipes) > 1) })
	f.Accessor("awaitDrainWriters", func(r *Readable) js.Value {
		if len(r.pipes) > 1 {
			return m.rt.Construct(m.rt.Intrinsic("Set"), m.list(r.awaitDrain))
		} else if len(r.awaitDrain) > 0 {
			return r.awaitDrain[0]
		}
		return js.Null
	}, func(r *Readable, _ js.Value) { r.awaitDrain = nil })
	return class
}

func (r *Readable) buffered() js.Value { return r.rt.NewArray(r.chunks.all()...) }

func (f Flow) value() js.Value { return [...]js.Value{js.Null, js.True, js.False}[f] }

func flowOf(v js.Value) Flow {
	if js.IsNullish(v) {
		return Idle
	} else if v.ToBoolean() {
		return Flowing
	}
	return Paused
}

func (m *Module) list(objects []*js.Object) *js.Object {
	array := m.rt.NewArray()
	for _, o := range objects {
		js.Push(array, o)
	}
	return array
}

func (m *Module) newWritableState() *bind.Class {
	class := m.newStateClass("WritableState", "writable")
	f := fields[*Writable]{bind.MethodsOf[*Writable](class.Props, "WritableState")}
	f.flag("ending", func(w *Writable) *bool { return &w.Ending })
	f.flag("ended", func(w *Writable) *bool { return &w.Ended })
	f.flag("finished", func(w *Writable) *bool { return &w.Finished })
	f.flag("writing", func(w *Writable) *bool { return &w.Writing })
	f.flag("needDrain", func(w *Writable) *bool { return &w.NeedDrain })
	f.flag("decodeStrings", func(w *Writable) *bool { return &w.DecodeStrings })
	f.flag("finalCalled", func(w *Writable) *bool { return &w.finalCalled })
	f.flag("prefinished", func(w *Writable) *bool { return &w.prefinished })
	f.flag("bufferProcessing", func(w *Writable) *bool { return &w.flushing })
	f.number("corked", func(w *Writable) *int { return &w.Corked })
	f.number("pendingcb", func(w *Writable) *int { return &w.pending })
	f.number("writelen", func(w *Writable) *int { return &w.inFlight })
	f.Getter("onwrite", func(w *Writable) js.Value { return w.scriptCallback() })
	f.Getter("writecb", func(w *Writable) js.Value { return js.Or(w.current.Script, m.nothing) })
	f.Getter("buffered", (*Writable).buffered)
	f.Getter("bufferedIndex", func(*Writable) js.Value { return js.Int(0) })
	f.Getter("bufferedRequestCount", func(w *Writable) js.Value { return js.Int(len(w.queue)) })
	f.Method("getBuffer", 0, func(w *Writable, _ js.Call) js.Value { return w.buffered() })
	return class
}

func (w *Writable) buffered() js.Value { return w.describe(w.queue) }
