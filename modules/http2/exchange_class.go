package http2

// This file is what scripts see of a stream at either end.

import (
	"math"

	"github.com/gonode/gonode/modules/http2/h2"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *module) defineExchanges() {
	rt := m.rt
	base := rt.NewClass(bind.ClassSpec{Name: "Http2Stream", Extends: m.streams.Duplex.Constructor})
	for side, name := range [...]string{"ServerHttp2Stream", "ClientHttp2Stream"} {
		m.exchanges[side] = rt.NewClass(bind.ClassSpec{Name: name, Extends: base.Constructor})
	}
	methods := bind.FoundMethods[exchange](base.Props, "Http2Stream")
	of := func(s *stream.Stream) *exchange { return methods.Find(s.Object) }
	m.streams.Implement(base.Props, stream.Hooks{
		Read:    func(s *stream.Stream, _ int) { of(s).read() },
		Write:   func(s *stream.Stream, chunk stream.Chunk, done stream.Done) { of(s).write([]stream.Chunk{chunk}, done) },
		Writev:  func(s *stream.Stream, chunks []stream.Chunk, done stream.Done) { of(s).write(chunks, done) },
		Final:   func(s *stream.Stream, done stream.Done) { of(s).final(done) },
		Destroy: func(s *stream.Stream, err js.Value, done stream.Done) { of(s).destroy(err, done) },
	})
	methods.Chain("setTimeout", 2, func(e *exchange, c js.Call) {
		if !e.Destroyed {
			e.timeout = c.Argument(0)
			e.idle.Set(rt, e.Object, c.Argument(0), c.Argument(1))
			e.s.idle.Touch()
		}
	})
	methods.Void("_onTimeout", 0, func(e *exchange, _ js.Call) {
		if e.Emit("timeout"); e.compat != nil {
			e.compat.timedOut()
		}
	})
	methods.Void("close", 0, func(e *exchange, c js.Call) {
		code := rt.CheckInteger(js.Or(c.Argument(0), js.Int(0)), "code", 0, math.MaxUint32)
		if c.Argument(1) != js.Undefined {
			if rt.CheckFunction(c.Argument(1), "callback"); !e.closed {
				m.events.Once(e.Object, "close", c.Argument(1))
			}
		}
		e.close(h2.Code(code), true)
	})
	methods.Void("priority", 1, func(e *exchange, _ js.Call) {
		m.rt.WarnOnce("http2Stream.priority is longer supported after priority signalling was deprecated in RFC 9113", "DeprecationWarning", "DEP0194")
		e.checkOpen()
	})
	methods.Void("sendTrailers", 1, (*exchange).sendTrailers)
	m.defineExchangeFields(bind.FieldsOf[exchange](base.Props))
	base.InspectAs("id", "closed", "destroyed", "state", "_readableState", "_writableState")
	m.defineResponding(bind.FoundMethods[exchange](m.exchanges[serverEnd].Props, "ServerHttp2Stream"))
}

func (e *exchange) checkOpen() {
	if e.Destroyed || e.closed {
		panic(e.s.problem("INVALID_STREAM"))
	}
	e.touch()
}

func (e *exchange) sendTrailers(c js.Call) {
	s := e.s
	if e.checkOpen(); e.sentTrailers != nil {
		panic(s.problem("TRAILERS_ALREADY_SENT"))
	} else if !e.trailersReady {
		panic(s.problem("TRAILERS_NOT_READY"))
	}
	trailers := s.readHeaders(c.Argument(0), false)
	fields := s.encode(trailers, noPseudo)
	e.sentTrailers, e.hasTrailers = trailers.shown, false
	e.check(e.wire.SendTrailers(fields))
	e.destroyIfDone()
}

// The values of stream.state.state.
const (
	stateOpen = iota + 2
	stateReservedLocal
	_ // reserved by the peer
	stateHalfClosedLocal
	stateHalfClosedRemote
	stateClosed
)

func (e *exchange) showState() js.Value {
	w, state := e.wire, stateOpen
	switch {
	case w == nil || e.Destroyed:
		return e.s.rt.NewObject()
	case w.IsClosed():
		state = stateClosed
	case w.Reserved:
		state = stateReservedLocal + int(e.s.end)
	case w.LocalEnded:
		state = stateHalfClosedLocal
	case w.RemoteEnded:
		state = stateHalfClosedRemote
	}
	return e.s.rt.Record(js.NewShape("state", "weight", "sumDependencyWeight", "localClose", "remoteClose", "localWindowSize"),
		js.Int(state), js.Int(16), js.Int(0), js.Bool(w.LocalEnded).ToNumber(), js.Bool(w.RemoteEnded).ToNumber(), js.Int(w.Window.Size-w.Window.Used))
}

func (m *module) defineExchangeFields(fields bind.Fields[exchange]) {
	for name, at := range map[string]func(*exchange) *bool{
		"closed":          func(e *exchange) *bool { return &e.closed },
		"aborted":         func(e *exchange) *bool { return &e.aborted },
		"headersSent":     func(e *exchange) *bool { return &e.headersSent },
		"headRequest":     func(e *exchange) *bool { return &e.isHead },
		"endAfterHeaders": func(e *exchange) *bool { return &e.endAfterHeaders },
	} {
		fields.Bool(name, at)
	}
	fields.Value("timeout", js.Undefined, func(e *exchange) *js.Value { return &e.timeout })
	fields.Value("sentHeaders", js.Undefined, func(e *exchange) *js.Value { return &e.sentHeaders })
	fields.Value("sentTrailers", js.Undefined, func(e *exchange) *js.Value { return &e.sentTrailers })
	fields.Value("sentInfoHeaders", js.Undefined, func(e *exchange) *js.Value { return &e.sentInformation })
	fields.Computed("state", (*exchange).showState, nil)
	fields.Computed("pending", func(e *exchange) js.Value { return js.Bool(e.wire == nil) }, nil)
	fields.Computed("rstCode", func(e *exchange) js.Value { return js.Int(e.code) }, nil)
	fields.Computed("bufferSize", func(e *exchange) js.Value { return js.Int(max(e.W.Length, e.unsent)) }, nil)
	fields.Computed("pushAllowed", func(e *exchange) js.Value { return js.Bool(e.mayPush()) }, nil)
	fields.Computed("id", func(e *exchange) js.Value {
		if e.wire == nil {
			return js.Undefined
		}
		return js.Int(e.wire.ID)
	}, nil)
	fields.Computed("session", func(e *exchange) js.Value {
		if e.Destroyed {
			return js.Undefined
		}
		return e.s.object
	}, nil)
}
