package http2

// This file is an Http2Stream's life. It is closed when the protocol has done with it, and destroyed
// once the script has also read what it brought.

import (
	"bytes"
	"cmp"
	"slices"

	"golang.org/x/net/http2"

	"github.com/gonode/gonode/modules/http2/h2"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/modules/timers"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// An exchange is the state of an Http2Stream.
type exchange struct {
	*stream.Stream
	s *session
	// wire is nil until the session has connected.
	wire  *h2.Stream
	cause runtime.Cause
	idle  net.IdleTimer
	// compat, if the compatibility API serves the stream, is told what happens to it.
	compat *compat

	timeout, sentHeaders, sentTrailers, sentInformation js.Value
	// authority and scheme are the request's.
	authority, scheme js.Value
	// unconsumed counts the bytes for which the peer gets room once the script reads.
	unconsumed, unsent int
	code               h2.Code

	closed, aborted, headersSent, isHead, endAfterHeaders bool
	reading, didRead, hasTrailers, trailersReady          bool
	sendsFile                                             bool
}

var (
	streamShape  = js.NewShape("stream")
	headersShape = js.NewShape("stream", "headers")
	flagsShape   = js.NewShape("stream", "headers", "flags")
)

func (s *session) newExchange() *exchange {
	e := &exchange{s: s, cause: s.rt.Capture()}
	e.Stream = s.streams.InitDuplex(js.Attach(s.module.exchanges[s.end].New(), e), nil)
	e.R.AutoDestroy, e.W.AutoDestroy, e.W.DecodeStrings, e.R.ReadingMore = false, false, false, true
	e.W.Cork()
	s.made++
	s.exchanges[e] = s.made
	return e
}

func (e *exchange) open(wire *h2.Stream) {
	e.wire, wire.Owner = wire, e
	e.W.Uncork()
	e.Emit("ready")
}

func (e *exchange) whenOpen(f func()) {
	if e.wire != nil {
		f()
	} else {
		e.s.events.Once(e.Object, "ready", e.s.listener(f))
	}
}

func (e *exchange) channels() *channels { return &e.s.module.channels[e.s.end] }

func (e *exchange) touch() {
	e.idle.Touch()
	e.s.idle.Touch()
}

func (e *exchange) callback(f func()) {
	if !e.Destroyed {
		e.touch()
		e.s.rt.Callback("Http2Stream", e.cause, f)
	}
}

func (e *exchange) emitSoon(event string, args ...js.Value) {
	e.s.rt.NextTick(func() { e.Emit(event, args...) })
}

func (h *handler) Opened(wire *h2.Stream, fields []h2.Field, flags http2.Flags) {
	s := (*session)(h)
	s.idle.Touch()
	s.callback(func() {
		e := s.newExchange()
		headers, raw := s.decode(fields)
		e.authority, e.scheme = js.Or(js.Get(headers, ":authority"), js.Get(headers, "host")), js.Get(headers, ":scheme")
		if e.open(wire); s.closed {
			wire.Reset(http2.ErrCodeRefusedStream)
			e.closed = true
			e.Invoke("destroy")
			return
		}
		e.channels().created.PublishRecord(headersShape, e.Object, headers)
		e.channels().start.PublishRecord(headersShape, e.Object, headers)
		if e.endAfterHeaders = wire.RemoteEnded; e.endAfterHeaders {
			e.R.Push(js.Null)
		}
		if e.isHead = s.end == serverEnd && net.Is(js.Get(headers, ":method"), "HEAD"); e.isHead || s.end == clientEnd {
			e.Invoke("end")
		}
		s.rt.NextTick(func() { s.emit("stream", e.Object, headers, js.Int(flags), raw) })
	})
}

func (e *exchange) Headers(fields []h2.Field, flags http2.Flags) {
	e.callback(func() {
		s := e.s
		headers, raw := s.decode(fields)
		event, status := "response", js.Get(headers, ":status").ToInteger()
		switch {
		case status == 0:
			event = "trailers"
		case status < 200:
			event = "headers"
		case e.wire.ID%2 == 0:
			event = "push"
		case status == 421 && s.encrypted == js.True:
			s.origins = slices.DeleteFunc(s.originSet(), func(origin string) bool { return origin == e.scheme.String()+"://"+e.authority.String() })
		}
		if status == 100 {
			e.emitSoon("continue")
		}
		if e.emitSoon(event, headers, js.Int(flags), raw); status >= 200 {
			e.channels().finish.PublishRecord(flagsShape, e.Object, headers, js.Int(flags))
		}
		if e.compat != nil {
			e.compat.request.addTrailers(headers, raw)
		}
		if e.wire.RemoteEnded {
			e.R.Push(js.Null)
		}
	})
}

func (e *exchange) Data(data []byte) {
	e.unconsumed += len(data)
	e.callback(func() {
		if e.reading = e.R.PushBytes(bytes.Clone(data)) && e.reading; e.reading {
			e.consume()
		}
	})
}

func (e *exchange) consume() {
	if e.unconsumed > 0 {
		e.wire.Consume(e.unconsumed)
		e.unconsumed = 0
		e.s.schedule()
	}
}

func (e *exchange) DataEnded() {
	e.callback(func() {
		e.R.Push(js.Null)
		e.Invoke("read", js.Int(0))
	})
}

func (e *exchange) read() {
	if !e.didRead {
		e.didRead, e.R.ReadingMore = true, false
	}
	e.reading = true
	e.consume()
}

func (e *exchange) Finishing() bool {
	return e.W.Ending && !e.aborted && !e.sendsFile && len(e.W.Queued()) == 0
}

func (e *exchange) write(chunks []stream.Chunk, done stream.Done) {
	e.whenOpen(func() {
		if e.touch(); !e.headersSent && e.s.end == serverEnd && !e.closed {
			e.Invoke("respond")
		}
		data, isBuffer := js.Bytes(chunks[0].Data)
		if !isBuffer || len(chunks) > 1 {
			data = nil
			for _, chunk := range chunks {
				if part, ok := js.Bytes(chunk.Data); ok {
					data = append(data, part...)
				} else {
					encoding, _ := bind.ParseEncoding(chunk.Encoding.String()) // the stream has checked it
					data = encoding.Append(data, js.ToJSString(chunk.Data))
				}
			}
		}
		e.send(data, func() { done(nil) })
		e.publishChunks(chunks)
	})
}

func (e *exchange) send(data []byte, done func()) {
	rt := e.s.rt
	cause := rt.Capture()
	e.unsent += len(data)
	e.wire.Write(data, func() {
		e.unsent -= len(data)
		e.touch()
		rt.Callback("Http2Stream", cause, done)
	})
	e.s.schedule()
}

func (e *exchange) publishChunks(chunks []stream.Chunk) {
	rt, channel := e.s.rt, e.channels().chunkSent
	if e.s.end != clientEnd || !channel.Active() {
		return
	}
	data, encoding := chunks[0].Data, chunks[0].Encoding
	if len(chunks) > 1 {
		list, text := rt.NewArray(), slices.ContainsFunc(chunks, func(c stream.Chunk) bool { return js.IsString(c.Data) })
		for _, chunk := range chunks {
			if text {
				js.Push(list, rt.Record(js.NewShape("chunk", "encoding"), chunk.Data, chunk.Encoding))
			} else {
				js.Push(list, chunk.Data)
			}
		}
		data, encoding = list, js.Str("")
	}
	channel.PublishRecord(js.NewShape("stream", "writev", "data", "encoding"), e.Object, js.Bool(len(chunks) > 1), data, encoding)
}

func (e *exchange) final(done stream.Done) {
	e.whenOpen(func() {
		if !e.sendsFile {
			e.wire.End()
			e.s.schedule()
		}
		e.s.events.On(e.Object, "finish", e.s.listener(e.destroyIfDone))
		if done(nil); e.s.end == clientEnd {
			e.channels().bodySent.PublishRecord(streamShape, e.Object)
		}
	})
}

func (e *exchange) WantsTrailers() {
	e.callback(func() {
		if e.trailersReady = true; !e.closed && !e.s.events.Emit(e.Object, "wantTrailers") {
			e.Invoke("sendTrailers", e.s.rt.NewObject())
		}
	})
}

func (e *exchange) Closed(code h2.Code) {
	e.callback(func() {
		e.close(code, false)
		if !net.Flag(e.Object, "readable") || code != http2.ErrCodeNo {
			e.Invoke("destroy")
			return
		}
		e.s.events.On(e.Object, "end", e.s.listener(e.destroyIfDone))
		if e.R.Push(js.Null); e.neglected() {
			e.Invoke("resume")
		} else {
			e.Invoke("read", js.Int(0))
		}
	})
}

// neglected reports whether a server has shown no interest in the request's body.
func (e *exchange) neglected() bool {
	return e.s.end == serverEnd && !e.didRead && e.R.Flow == stream.Idle
}

func (e *exchange) destroyIfDone() {
	switch {
	case !e.W.Finished || e.Destroyed:
	case e.closed && !net.Flag(e.Object, "readable"):
		e.Invoke("destroy")
	case e.headersSent && !e.hasTrailers && !e.sendsFile && !e.closed && !e.wire.RemoteEnded && e.neglected():
		timers.Of(e.s.rt).SetImmediate(func() { e.close(http2.ErrCodeNo, true) })
	}
}

// close marks the stream as closed. If the peer is to be told, an orderly close waits for what was written.
func (e *exchange) close(code h2.Code, tell bool) {
	if e.closed {
		return
	}
	e.closed, e.code = true, code
	e.idle.Stop()
	ended := e.W.Ending
	if !ended {
		e.aborted = true
		if e.Emit("aborted"); e.compat != nil {
			e.compat.aborted()
		}
		e.Invoke("end")
	}
	reset := func() {
		if e.wire == nil {
			e.R.Push(js.Null)
		}
		e.whenOpen(func() {
			e.wire.Reset(code)
			e.s.schedule()
		})
	}
	if tell && ended && !e.W.Finished && code == http2.ErrCodeNo && !e.Destroyed {
		e.s.events.Once(e.Object, "finish", e.s.listener(reset))
	} else if tell {
		reset()
	}
	e.channels().closed.PublishRecord(streamShape, e.Object)
}

func (e *exchange) destroy(err js.Value, done stream.Done) {
	s := e.s
	code := cmp.Or(s.goAwayCode, s.closeCode)
	switch {
	case err == nil && e.closed:
		code = e.code
	case err == nil || code != http2.ErrCodeNo:
	case net.Is(js.Get(js.AsObject(err), "name"), "AbortError"):
		code = http2.ErrCodeCancel
	default:
		code = http2.ErrCodeInternal
	}
	if e.close(code, false); e.wire != nil && !s.destroyed {
		e.wire.Reset(e.code)
	}
	e.R.Push(js.Null)
	delete(s.exchanges, e)
	if s.schedule(); !s.ready {
		s.rt.NextTick(s.destroyIfDone)
	}
	// Being cancelled is no error: the aborted event tells of it.
	if err == nil && code != http2.ErrCodeNo && code != http2.ErrCodeCancel {
		err = s.problem("STREAM_ERROR", codeName(code))
	}
	if err != nil {
		e.channels().failed.PublishRecord(js.NewShape("stream", "error"), e.Object, err)
	}
	done(err)
}

// check deals with headers that were too large to send.
func (e *exchange) check(err error) {
	s := e.s
	if s.schedule(); err == nil {
		return
	}
	s.rt.NextTick(func() {
		e.Emit("frameError", js.Int(http2.FrameHeaders), js.Int(http2.ErrCodeFrameSize), js.Int(e.wire.ID))
		timers.Of(s.rt).SetImmediate(func() {
			if s.end == clientEnd && e.sentTrailers == nil {
				e.close(http2.ErrCodeRefusedStream, true) // the server has never heard of it
			}
			e.close(http2.ErrCodeFrameSize, true)
			s.close(js.Undefined)
		})
	})
}
