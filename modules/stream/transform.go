package stream

import js "github.com/gonode/gonode/runtime/engine"

// A valve holds back a write's callback until the readable side has room.
type valve struct{ held Done }

// A transformer is the state of a Transform. It has one chunk at a time, so its callbacks are made once.
type transformer struct {
	*Stream
	*valve
	written     Done // the callback of the write that is being transformed
	before      int  // the readable side's length when that began
	transformed Done
	script      *js.Object
}

func (v *valve) open() {
	if held := v.held; held != nil {
		v.held = nil
		held(nil)
	}
}

// InitTransform is InitReadable for a Transform.
func (m *Module) InitTransform(this, options *js.Object) *Stream {
	s := m.InitDuplex(this, options)
	if s.R.sync = false; s.R.HighWaterMark == 0 {
		// With no room to read ahead, there is none to write ahead unless that is asked for.
		s.W.HighWaterMark = int(js.Get(options, "writableHighWaterMark").ToInteger())
	}
	t := &transformer{Stream: s, valve: new(valve)}
	t.transformed = t.finish
	js.Attach(this, t)
	adopt(this, options, "_transform", "_flush")
	m.rt.Invoke(this, "on", js.Str("prefinish"), m.flushAfterFinal)
	return s
}

func (m *Module) defineTransform() {
	m.Transform = m.newClass("Transform", m.Duplex, m.InitTransform)
	m.Implement(m.Transform.Props, Hooks{
		Transform: func(*Stream, Chunk, Done) { panic(m.NotImplemented("_transform()")) },
		Write:     (*Stream).transform,
		Final:     (*Stream).flushTransform,
		Read:      func(s *Stream, _ int) { s.transformer().open() },
	})
	// A subclass that has its own _final is flushed after it.
	final := js.Get(m.Transform.Prototype, "_final")
	m.flushAfterFinal = m.rt.NewFunction("prefinish", 0, func(c js.Call) js.Value {
		if s := m.This(c.This); js.Get(s.Object, "_final") != final {
			s.flushTransform(func(err js.Value) {
				if err != nil {
					s.Invoke("destroy", err)
				}
			})
		}
		return js.Undefined
	})

	m.PassThrough = m.newClass("PassThrough", m.Transform, m.InitTransform)
	m.Implement(m.PassThrough.Props, Hooks{Transform: func(s *Stream, chunk Chunk, done Done) {
		s.produce(chunk.Data)
		done(nil)
	}})
}

func (s *Stream) transformer() *transformer {
	t := js.State[*transformer](s.Object)
	if t == nil || t.Stream != s {
		panic(s.rt.InvalidThis("Transform"))
	}
	return t
}

func (s *Stream) produce(data js.Value) {
	switch {
	case js.IsNullish(data):
	case s.R == nil: // a script has lent the method to a Writable
		s.Invoke("push", data)
	default:
		s.R.InvokePush(data)
	}
}

// producer returns the callback of _transform and _flush, which may be given data to push.
func (s *Stream) producer(done Done) *js.Object {
	return s.rt.NewFunction("", 2, func(c js.Call) js.Value {
		err := errorOf(c.Argument(0))
		if err == nil {
			s.produce(c.Argument(1))
		}
		done(err)
		return js.Undefined
	})
}

func (s *Stream) transform(chunk Chunk, done Done) {
	t := s.transformer()
	if t.written != nil { // a script's own _write has called this one again before it was done
		t = &transformer{Stream: s, valve: t.valve}
		t.transformed = t.finish
	}
	t.written, t.before = done, s.R.Length
	method := js.Get(s.Object, "_transform")
	if hooks := js.State[*Hooks](method); hooks != nil && hooks.Transform != nil {
		hooks.Transform(s, chunk, t.transformed)
		return
	}
	if t.script == nil {
		t.script = s.producer(t.transformed)
	}
	s.rt.Call(method, s.Object, chunk.Data, chunk.Encoding, t.script)
}

func (t *transformer) finish(err js.Value) {
	done := t.written
	switch t.written = nil; {
	case done == nil:
		t.Fail(t.m.multipleCallback())
	case err == nil && t.R.Ended:
		t.rt.NextTick(func() { done(nil) })
	case err != nil || t.W.Ended || t.R.Length == t.before || t.R.Length < t.R.HighWaterMark:
		done(err)
	default:
		t.held = done
	}
}

func (s *Stream) flushTransform(done Done) {
	flushed := func(err js.Value) {
		if err == nil {
			s.R.InvokePush(js.Null)
		}
		done(err)
	}
	if js.IsFunction(js.Get(s.Object, "_flush")) && !s.Destroyed {
		s.Invoke("_flush", s.producer(flushed))
	} else {
		flushed(nil)
	}
}

// duplexPair returns two streams, each of which reads what the other is written.
func (m *Module) duplexPair(c js.Call) js.Value {
	var sides [2]*Stream
	var valves [2]valve
	for i := range sides {
		other := 1 - i
		sides[i] = m.InitDuplex(m.Duplex.New(), js.AsObject(c.Argument(0)))
		m.Implement(m.rt.On(sides[i].Object).With(js.Hidden), Hooks{
			Read: func(*Stream, int) { valves[i].open() },
			Write: func(s *Stream, chunk Chunk, done Done) {
				if s.W.size(chunk.Data) == 0 {
					m.rt.NextTick(func() { done(nil) })
					return
				}
				sides[other].R.Push(chunk.Data)
				valves[other].held = done
			},
			Final: func(_ *Stream, done Done) {
				m.Listen().On(sides[other].Object, "end", func(js.Value) { done(nil) })
				sides[other].R.Push(js.Null)
			},
			Destroy: func(_ *Stream, err js.Value, done Done) {
				m.rt.NextTick(func() {
					if peer := sides[other]; err != nil {
						peer.Destroy(nil)
					} else if !peer.Destroyed {
						peer.R.Push(js.Null)
					}
				})
				done(err)
			},
		})
	}
	return m.rt.NewArray(sides[0].Object, sides[1].Object)
}
