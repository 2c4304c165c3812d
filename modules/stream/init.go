package stream

// This file turns objects into streams, and finds their state again.

import (
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// InitReadable does Readable.call(this, options). options may be nil, and Go code may then set the
// fields of the result instead.
func (m *Module) InitReadable(this, options *js.Object) *Stream {
	return m.init(this, options, true, false)
}

// InitWritable is InitReadable for a Writable.
func (m *Module) InitWritable(this, options *js.Object) *Stream {
	return m.init(this, options, false, true)
}

// InitDuplex is InitReadable for a Duplex.
func (m *Module) InitDuplex(this, options *js.Object) *Stream {
	return m.init(this, options, true, true)
}

func (m *Module) init(this, options *js.Object, readable, writable bool) *Stream {
	m.events.InitWith(this, options)
	s := js.State[*Stream](this)
	// Old code makes a duplex by calling both constructors.
	joins := s != nil && (s.R != nil) != readable && (s.W != nil) != writable
	if !joins {
		s = &Stream{Object: this, m: m, rt: m.rt, constructed: true}
		js.Attach(this, s)
	}
	s.EmitClose = js.Get(options, "emitClose") != js.False
	duplex := readable && writable
	if readable {
		s.R = &Readable{side: m.newSide(s, options, duplex, "readable")}
		js.Set(this, "_readableState", js.Attach(m.readableState().New(), s.R))
		if encoding := js.Get(options, "encoding"); encoding.ToBoolean() {
			s.R.SetEncoding(encoding)
			s.R.encoding = encoding
		}
	}
	if writable {
		s.W = &Writable{side: m.newSide(s, options, duplex, "writable"), DecodeStrings: js.Get(options, "decodeStrings") != js.False}
		js.Set(this, "_writableState", js.Attach(m.writableState().New(), s.W))
	}
	if duplex {
		js.Set(this, "allowHalfOpen", js.Bool(js.Get(options, "allowHalfOpen") != js.False))
		s.R.Disabled, s.W.Disabled = js.Get(options, "readable") == js.False, js.Get(options, "writable") == js.False
		s.Undestroy()
	}
	if options != nil {
		if readable {
			adopt(this, options, "read")
		}
		if writable {
			adopt(this, options, "write", "writev", "final")
		}
		adopt(this, options, "destroy", "construct")
	}
	if s.constructed && js.IsFunction(js.Get(this, "_construct")) {
		s.construct()
	}
	if signal := js.Get(options, "signal"); signal.ToBoolean() {
		m.addAbortSignal(signal, this)
	}
	return s
}

// adopt takes methods from a constructor's options, so that read becomes _read.
func adopt(this, options *js.Object, names ...string) {
	for _, name := range names {
		if method := js.Get(options, name); js.IsFunction(method) {
			js.Set(this, "_"+name, method)
		}
	}
}

func (m *Module) newSide(s *Stream, options *js.Object, duplex bool, name string) side {
	side := side{Stream: s, sync: true, AutoDestroy: true, defaultEncoding: m.utf8Encoding, HighWaterMark: m.DefaultHighWaterMark(false)}
	if options == nil {
		return side
	}
	side.ObjectMode = has(options, "objectMode") || duplex && has(options, name+"ObjectMode")
	side.AutoDestroy = js.Get(options, "autoDestroy") != js.False
	key := "highWaterMark"
	mark := js.Get(options, key)
	if duplex && js.IsNullish(mark) {
		mark = js.Get(options, name+"HighWaterMark")
	}
	if duplex {
		key = name + "HighWaterMark"
	}
	switch {
	case js.IsNullish(mark):
		side.HighWaterMark = m.DefaultHighWaterMark(side.ObjectMode)
	case !bind.IsInteger(mark) || mark.ToFloat() < 0:
		panic(m.rt.InvalidArgValue("options."+key, mark, "is invalid"))
	default:
		side.HighWaterMark = int(mark.ToInteger())
	}
	if encoding := js.Get(options, "defaultEncoding"); !js.IsNullish(encoding) {
		side.defaultEncoding = m.checkEncoding(encoding)
	}
	return side
}

// DefaultHighWaterMark is stream.getDefaultHighWaterMark.
func (m *Module) DefaultHighWaterMark(objectMode bool) int {
	if objectMode {
		return m.objectMark
	}
	return m.byteMark
}

// Of returns the state of a stream, or nil. It sees through proxies and prototypes.
func Of(v js.Value) *Stream {
	if s := js.State[*Stream](v); s != nil {
		return s
	}
	if r := js.State[*Readable](get(v, "_readableState")); r != nil {
		return r.Stream
	}
	if w := js.State[*Writable](get(v, "_writableState")); w != nil {
		return w.Stream
	}
	return nil
}

// This is Of that throws ERR_INVALID_THIS at anything but a stream.
func (m *Module) This(v js.Value) *Stream {
	s := Of(v)
	if s == nil {
		panic(m.rt.InvalidThis("Stream"))
	}
	return s
}

func readableOf(v js.Value) *Readable {
	if s := Of(v); s != nil {
		return s.R
	}
	return nil
}

func writableOf(v js.Value) *Writable {
	if s := Of(v); s != nil {
		return s.W
	}
	return nil
}

// required makes a finder throw at a receiver that lacks the state.
func required[T any](m *Module, find func(js.Value) *T, class string) func(js.Value) *T {
	return func(this js.Value) *T {
		state := find(this)
		if state == nil {
			panic(m.rt.InvalidThis(class))
		}
		return state
	}
}
