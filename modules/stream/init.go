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

// A Frame is the memory of a Readable that has no options, to be part of a subclass's allocation.
type Frame struct {
	stream   Stream
	readable Readable
	state    js.Cell[[0]js.Value]
	pegs     [2]js.Peg
}

// BuildReadable is InitReadable in a frame. build is given the value of _readableState, and returns an
// object that has it, with an emitter's properties.
func (m *Module) BuildReadable(f *Frame, build func(state *js.Object) *js.Object) *Stream {
	s := &f.stream
	s.R, s.EmitClose = &f.readable, true
	state := f.pegs[0].Attach(f.state.Build(m.rt.JS(), m.readableState().Prototype, js.Shape{}), s.R)
	m.start(s, f.pegs[1].Attach(build(state), s))
	s.R.init(s, nil, false, readableKeys)
	m.events.InitBuilt(s.Object)
	return s
}

func (m *Module) start(s *Stream, this *js.Object) {
	s.Object, s.m, s.rt, s.constructed = this, m, m.rt, true
}

func (m *Module) init(this, options *js.Object, readable, writable bool) *Stream {
	m.events.InitWith(this, options)
	s := js.State[*Stream](this)
	// Old code makes a duplex by calling both constructors.
	if joins := s != nil && (s.R != nil) != readable && (s.W != nil) != writable; !joins {
		s = new(Stream)
		js.Attach(this, s)
		m.start(s, this)
	}
	s.EmitClose = js.Get(options, "emitClose") != js.False
	duplex := readable && writable
	if readable {
		var state *js.Object
		state, s.R = js.CreateWith[Readable](m.rt.JS(), m.readableState().Prototype)
		s.R.init(s, options, duplex, readableKeys)
		js.Set(this, "_readableState", state)
		if encoding := js.Get(options, "encoding"); encoding.ToBoolean() {
			s.R.SetEncoding(encoding)
			s.R.encoding = encoding
		}
	}
	if writable {
		var state *js.Object
		state, s.W = js.CreateWith[Writable](m.rt.JS(), m.writableState().Prototype)
		s.W.init(s, options, duplex, writableKeys)
		s.W.DecodeStrings = js.Get(options, "decodeStrings") != js.False
		js.Set(this, "_writableState", state)
	}
	if duplex {
		js.Set(this, "allowHalfOpen", js.Bool(js.Get(options, "allowHalfOpen") != js.False))
		s.R.Disabled, s.W.Disabled = js.Get(options, "readable") == js.False, js.Get(options, "writable") == js.False
		s.Undestroy()
	}
	if options != nil {
		if readable {
			adopt(this, options, "_read")
		}
		if writable {
			adopt(this, options, "_write", "_writev", "_final")
		}
		adopt(this, options, "_destroy", "_construct")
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
		if method := js.Get(options, name[1:]); js.IsFunction(method) {
			js.Set(this, name, method)
		}
	}
}

// sideKeys are the options that a duplex has for one of its sides.
type sideKeys struct{ objectMode, highWaterMark string }

var (
	readableKeys = sideKeys{"readableObjectMode", "readableHighWaterMark"}
	writableKeys = sideKeys{"writableObjectMode", "writableHighWaterMark"}
)

func (s *side) init(stream *Stream, options *js.Object, duplex bool, keys sideKeys) {
	m := stream.m
	s.Stream, s.sync, s.AutoDestroy, s.defaultEncoding, s.HighWaterMark = stream, true, true, m.utf8Encoding, m.byteMark
	if options == nil {
		return
	}
	s.ObjectMode = has(options, "objectMode") || duplex && has(options, keys.objectMode)
	s.AutoDestroy = js.Get(options, "autoDestroy") != js.False
	key := "highWaterMark"
	mark := js.Get(options, key)
	if duplex && js.IsNullish(mark) {
		mark = js.Get(options, keys.highWaterMark)
	}
	if duplex {
		key = keys.highWaterMark
	}
	switch {
	case js.IsNullish(mark):
		s.HighWaterMark = m.DefaultHighWaterMark(s.ObjectMode)
	case !bind.IsInteger(mark) || mark.ToFloat() < 0:
		panic(m.rt.InvalidArgValue("options."+key, mark, "is invalid"))
	default:
		s.HighWaterMark = int(mark.ToInteger())
	}
	if encoding := js.Get(options, "defaultEncoding"); !js.IsNullish(encoding) {
		s.defaultEncoding = m.checkEncoding(encoding)
	}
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
