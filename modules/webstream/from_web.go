package webstream

// This file is fromWeb: Node's own streams over web streams.

import (
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// fromWeb returns a Readable, a Writable, or a Duplex if it is given both sides.
func (m *Module) fromWeb(from *Readable, to *Writable, given *js.Object) *js.Object {
	rt, streams, options := m.rt, stream.Load(m.rt), m.rt.NewObject()
	for _, key := range [...]string{"highWaterMark", "encoding", "signal"} {
		js.Put(options, key, js.Get(given, key))
	}
	for key, fallback := range map[string]bool{"objectMode": false, "decodeStrings": true, "allowHalfOpen": false} {
		js.Put(options, key, js.Bool(rt.BoolOption(given, key, fallback)))
	}
	if encoding := js.Get(given, "encoding"); encoding != js.Undefined {
		if _, known := bind.ParseEncoding(encoding.String()); !known {
			panic(rt.InvalidArgValue("options.encoding", encoding, "is invalid"))
		}
	}
	class, init := streams.Duplex, streams.InitDuplex
	if to == nil {
		class, init = streams.Readable, streams.InitReadable
	} else if from == nil {
		class, init = streams.Writable, streams.InitWritable
	}
	b := &bridge{Module: m, streams: streams, object: class.New(), from: from, to: to}
	hooks := stream.Hooks{Destroy: b.destroy}
	if from != nil {
		hooks.Read = b.reads(from.NewReader())
	}
	if to != nil {
		hooks.Write, hooks.Final = b.writes(to.newWriter())
	}
	streams.Implement(rt.On(b.object), hooks)
	return init(b.object, options).Object
}

type bridge struct {
	*Module
	streams *stream.Module
	object  *js.Object
	from    *Readable
	to      *Writable
}

// failure returns a web stream's error as one that a Node stream does not take for success.
func (b *bridge) failure(err js.Value) js.Value {
	if err != nil && !err.ToBoolean() {
		return b.rt.AbortError(nil)
	}
	return err
}

func (b *bridge) reads(reader *Reader) func(*stream.Stream, int) {
	b.streams.Await(reader.closed.promise(b.rt), func(_, err js.Value) {
		if err != nil {
			b.streams.Destroy(b.object, b.failure(err))
		}
	})
	return func(s *stream.Stream, _ int) {
		reader.Read(func(chunk js.Value, done bool, err js.Value) {
			if done {
				chunk = js.Null
			}
			if err == nil {
				b.rt.QueueMicrotask(func() { s.Invoke("push", chunk) })
			}
		})
	}
}

func (b *bridge) writes(writer *writer) (func(*stream.Stream, stream.Chunk, stream.Done), func(*stream.Stream, stream.Done)) {
	b.streams.Await(writer.closed.promise(b.rt), func(_, err js.Value) {
		if err != nil {
			b.streams.Destroy(b.object, b.failure(err))
		} else if !js.Get(b.object, "writableEnded").ToBoolean() {
			b.streams.Destroy(b.object, b.streams.PrematureClose())
		}
	})
	write := func(_ *stream.Stream, chunk stream.Chunk, done stream.Done) {
		b.rt.Enqueue(func() {
			b.to.write(chunk.Data, func(err js.Value) { b.rt.QueueMicrotask(func() { done(b.failure(err)) }) })
		})
	}
	final := func(_ *stream.Stream, done stream.Done) {
		b.streams.Await(b.to.Close(), func(_, err js.Value) { done(b.failure(err)) })
	}
	return write, final
}

func (b *bridge) destroy(_ *stream.Stream, cause js.Value, done stream.Done) {
	var pending []js.Value
	if b.to != nil && b.to.state == open {
		if cause == nil && b.from == nil {
			pending = append(pending, b.to.Close())
		} else {
			pending = append(pending, b.to.Abort(js.Or(cause, js.Null)))
		}
	}
	if b.from != nil && b.from.state == open {
		pending = append(pending, b.from.Cancel(js.Or(cause, js.Null)))
	}
	if pending == nil {
		done(cause)
		return
	}
	b.streams.Await(b.rt.Invoke(b.rt.Intrinsic("Promise"), "allSettled", b.rt.NewArray(pending...)), func(_, _ js.Value) { done(cause) })
}
