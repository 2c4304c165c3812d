package stream

// This file is what both sides of a stream share: construction, failure and destruction.

import (
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// Done reports the end of an operation. err is nil if it succeeded.
type Done func(err js.Value)

// A Stream is the state behind a Readable, a Writable or a Duplex. Its Go methods are the base
// class's own. Use Invoke for a method that a script may have overridden.
type Stream struct {
	Object *js.Object
	// R and W are the readable and the writable side. One of them may be nil.
	R *Readable
	W *Writable
	// Errored is the first error, or nil.
	Errored js.Value

	Destroyed, Closed, CloseEmitted, ErrorEmitted bool
	// EmitClose says whether "close" is emitted.
	EmitClose bool

	m           *Module
	rt          *runtime.Runtime
	constructed bool
	// destroyLater is a destruction that waits for _construct.
	destroyLater Done
}

// A side holds what the readable and the writable side each have their own of.
type side struct {
	*Stream
	// Length is how much is buffered: bytes, characters or objects.
	Length, HighWaterMark   int
	ObjectMode, AutoDestroy bool
	// Disabled marks the side of a Duplex that was made without it.
	Disabled bool

	sync            bool // a call of _read, _write or _final is on the stack
	defaultEncoding js.Value
}

// size returns what a chunk adds to Length.
func (s *side) size(chunk js.Value) int {
	if s.ObjectMode {
		return 1
	}
	if text, ok := chunk.(js.String); ok {
		return text.Length()
	}
	data, _ := js.Bytes(chunk)
	return len(data)
}

func (s *side) hasRoom() bool { return s.Length < s.HighWaterMark || s.Length == 0 }

// Invoke calls one of the stream's methods, as a script would.
func (s *Stream) Invoke(method string, args ...js.Value) js.Value {
	return s.rt.Invoke(s.Object, method, args...)
}

// Emit emits an event on the stream.
func (s *Stream) Emit(event string, args ...js.Value) { s.m.events.Emit(s.Object, event, args...) }

// Fail reports an error: it destroys the stream, or only emits the error if autoDestroy is off.
func (s *Stream) Fail(err js.Value) { s.fail(err, false) }

func (s *Stream) fail(err js.Value, later bool) {
	switch {
	case s.Destroyed:
	case s.R != nil && s.R.AutoDestroy || s.W != nil && s.W.AutoDestroy:
		s.Invoke("destroy", js.Or(err, js.Undefined))
	case err == nil:
	case later:
		s.record(err)
		s.rt.NextTick(func() { s.emitError(err) })
	default:
		s.record(err)
		s.emitError(err)
	}
}

func (s *Stream) record(err js.Value) {
	if s.Errored == nil {
		s.Errored = err
	}
}

func (s *Stream) emitError(err js.Value) {
	if !s.ErrorEmitted {
		s.ErrorEmitted = true
		s.Emit("error", err)
	}
}

// destroyIfOver destroys a stream whose every side has come to its end.
func (s *Stream) destroyIfOver() {
	r, w := s.R, s.W
	if (r == nil || r.AutoDestroy && (r.EndEmitted || r.Disabled)) && (w == nil || w.AutoDestroy && (w.Finished || w.Disabled)) {
		s.Invoke("destroy")
	}
}

// Destroy is stream.destroy(err). err may be nil.
func (s *Stream) Destroy(err js.Value) { s.destroy(err, nil) }

func (s *Stream) destroy(err js.Value, callback *js.Object) {
	if s.Destroyed {
		if callback != nil {
			s.rt.Call(callback, js.Undefined)
		}
		return
	}
	if w := s.W; w != nil && (len(w.queue) > 0 || len(w.onFinish) > 0) {
		s.rt.NextTick(w.abandon)
	}
	s.Destroyed = true
	s.record(err)
	if s.constructed {
		s.release(err, callback)
	} else {
		s.destroyLater = func(failure js.Value) { s.release(s.m.aggregate(failure, err), callback) }
	}
}

// release runs _destroy, and then emits the last events.
func (s *Stream) release(cause js.Value, callback *js.Object) {
	called := false
	done := func(err js.Value) {
		if called {
			return
		}
		called, s.Closed = true, true
		s.record(err)
		if callback != nil {
			s.rt.Call(callback, js.Undefined, js.Or(err, js.Null))
		}
		s.rt.NextTick(func() {
			if err != nil {
				s.emitError(err)
			}
			if s.CloseEmitted = true; s.EmitClose {
				s.Emit("close")
			}
		})
	}
	s.m.attempt(done, func() {
		method := js.Get(s.Object, "_destroy")
		if hooks := js.State[*Hooks](method); hooks != nil {
			hooks.Destroy(s, cause, done)
		} else {
			s.rt.Call(method, s.Object, js.Or(cause, js.Null), s.m.Callback(done))
		}
	})
}

// Undestroy makes a destroyed stream usable again, as a socket that reconnects needs.
func (s *Stream) Undestroy() {
	s.constructed, s.Errored = true, nil
	s.Destroyed, s.Closed, s.CloseEmitted, s.ErrorEmitted = false, false, false, false
	if r := s.R; r != nil {
		r.Reading, r.Ended, r.EndEmitted = false, r.Disabled, r.Disabled
	}
	if w := s.W; w != nil {
		w.finalCalled, w.prefinished = false, false
		w.Ending, w.Ended, w.Finished = w.Disabled, w.Disabled, w.Disabled
	}
}

// construct runs _construct on the next tick. Reads, writes and destruction wait for it.
func (s *Stream) construct() {
	s.constructed = false
	called := false
	finish := func(err js.Value) {
		if called {
			s.Fail(js.Or(err, s.m.multipleCallback()))
			return
		}
		called, s.constructed = true, true
		switch {
		case s.Destroyed && s.destroyLater != nil:
			s.destroyLater(err)
		case s.Destroyed:
		case err != nil:
			s.fail(err, true)
		default:
			s.begin()
		}
	}
	done := func(err js.Value) { s.rt.NextTick(func() { finish(err) }) }
	s.rt.NextTick(func() {
		s.m.attempt(done, func() { s.Invoke("_construct", s.m.Callback(done)) })
	})
}

func (s *Stream) begin() {
	if s.R != nil && s.R.NeedReadable {
		s.R.scheduleFill()
	}
	if w := s.W; w != nil {
		if !w.Writing {
			w.flush()
		}
		w.tryFinish()
	}
}
