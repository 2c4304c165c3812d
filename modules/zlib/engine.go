package zlib

// This file is the streams. Each step on the pool makes about as much output as the stream has room
// for, so memory stays bounded however much the data expands.

import (
	"bytes"

	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/modules/zlib/codec"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// The bounds of one step's output.
const defaultStep, maxStep = 64 << 10, 4 << 20

// An engine is the state of a stream, or of one conversion.
type engine struct {
	*module
	*stream.Stream
	kind
	options            codec.Options
	codec              codec.Codec
	flush, finishFlush codec.Flush
	strategy           int
	chunkSize          int
	maxOutput          int
	rejectsJunk        bool
	// used counts the input taken. The pool has it, and the codec, while busy is set.
	used         int
	busy, closed bool
	// junk says that the last step left input past the end of the compressed data.
	junk bool
	// held is the rest of a chunk's work, which waits for the reader.
	held func()
}

// A marker is attached to the empty chunk that stands for a flush.
type marker struct {
	flush codec.Flush
	// then, if set, runs after the flush and before the next chunk.
	then func()
}

func (e *engine) open() {
	if e.decodes {
		e.codec = e.cache.NewDecoder(e.options)
	} else {
		e.codec = e.cache.NewEncoder(e.options)
	}
}

func (e *engine) attach(this, given *js.Object) {
	var options *js.Object
	if given != nil {
		options = e.rt.Create(given)
		for _, key := range [...]string{"encoding", "objectMode", "writableObjectMode", "flush"} {
			js.Put(options, key, js.Undefined)
		}
	}
	e.Stream = e.streams.InitTransform(js.Attach(this, e), options)
	js.Put(this, "bytesWritten", js.Int(e.used))
	js.Put(this, "_handle", js.Attach(e.handle.New(), e))
	js.Put(this, "_chunkSize", js.Int(e.chunkSize))
}

// step makes up to size bytes of output, and reports whether there may be more for this input.
func (e *engine) step(input []byte, size int, flush codec.Flush) (output, rest []byte, more bool, err error) {
	room, _ := e.scratch.Get().(*[]byte)
	if room == nil || len(*room) < size {
		room = new(make([]byte, max(size, defaultStep)))
	}
	used, written, err := e.codec.Process(input, (*room)[:size], flush)
	e.used += used
	if output, more = (*room)[:written], written == size; written < len(*room) {
		output = bytes.Clone(output)
		e.scratch.Put(room)
	}
	if e.junk = !more && used < len(input); e.junk && e.rejectsJunk && err == nil {
		err = errJunk
	}
	return output, input[max(used, 0):], more, err
}

func (e *engine) process(input []byte, flush codec.Flush, done stream.Done) {
	if e.closed {
		e.rt.NextTick(func() { done(nil) })
		return
	}
	e.checkIdle() // a script may call _write or _transform itself
	var output []byte
	var more bool
	var err error
	size := max(min(e.R.HighWaterMark-e.R.Length, maxStep)/e.chunkSize, 1) * e.chunkSize
	e.busy = true
	e.rt.Work("Zlib", func() { output, input, more, err = e.step(input, size, flush) }, func() {
		if e.busy = false; e.closed {
			e.codec.Close()
		}
		js.Set(e.Object, "bytesWritten", js.Int(e.used))
		switch wanted := e.pushAll(output); {
		case e.Destroyed:
			done(nil)
		case err != nil:
			e.Invoke("destroy", e.errorOf(err))
		case more && wanted:
			e.process(input, flush, done)
		case more:
			e.held = func() { e.process(input, flush, done) }
		default:
			if e.junk {
				e.Invoke("push", js.Null)
			}
			done(nil)
		}
	})
}

// pushAll pushes output in chunks, and reports whether the reader wants more.
func (e *engine) pushAll(output []byte) (wanted bool) {
	if len(output) == 0 {
		return true
	}
	memory := e.rt.NewArrayBuffer(output)
	for at := 0; at < len(output) && !e.Destroyed && !js.IsDetached(memory); at += e.chunkSize {
		wanted = e.Invoke("push", e.rt.NewBufferView(memory, at, min(e.chunkSize, len(output)-at))).ToBoolean()
	}
	return wanted
}

func (e *engine) transform(chunk stream.Chunk, done stream.Done) {
	input, flush := e.checkInput(chunk.Data), e.flush
	if mark := js.State[*marker](chunk.Data); mark != nil {
		if flush = mark.flush; mark.then != nil {
			flushed := done
			done = func(err js.Value) {
				mark.then()
				flushed(err)
			}
		}
	}
	if e.W.Ending && e.W.Length == len(input) && len(e.W.Queued()) == 0 {
		flush = max(flush, e.finishFlush)
	}
	e.process(input, flush, done)
}

// close goes through the handle, whose close some packages replace to keep an engine open.
func (e *engine) close() {
	if handle := js.AsObject(js.Get(e.Object, "_handle")); handle != nil {
		e.rt.Invoke(handle, "close")
	}
	js.Set(e.Object, "_handle", js.Null)
}

func (e *engine) checkIdle() {
	if e.closed {
		panic(e.rt.Error("ERR_INTERNAL_ASSERTION", "zlib binding closed"))
	} else if e.busy {
		panic(e.rt.NewError("Error", "Cannot use zlib stream while a write is in progress"))
	}
}

func (e *engine) requestFlush(c js.Call) {
	_, full, _ := e.flushes()
	number, callback := js.Or(c.Argument(0), js.Int(full)), c.Argument(1)
	if js.IsFunction(number) {
		number, callback = js.Int(full), number
	}
	switch {
	case !e.W.Ending:
		e.Invoke("write", js.Attach(e.rt.NewBuffer(nil), &marker{flush: e.flushOf(number)}), js.Str(""), callback)
	case !callback.ToBoolean():
	case e.W.Finished:
		e.rt.NextTickCall(e.rt.CheckFunction(callback, "callback"))
	default:
		e.Invoke("once", js.Str("end"), callback)
	}
}

func (e *engine) setParams(c js.Call) {
	level, strategy := e.checkRange(c.Argument(0), "level", -1, 9, e.options.Level), e.checkRange(c.Argument(1), "strategy", 0, 4, e.strategy)
	done := e.streams.DoneOf(c.Argument(2))
	if level == e.options.Level && strategy == e.strategy || e.format >= codec.Brotli {
		e.rt.NextTick(func() { done(nil) })
		return
	}
	e.W.Write(js.Attach(e.rt.NewBuffer(nil), &marker{flush: codec.Sync, then: func() {
		e.options.Level, e.strategy = level, strategy
		if encoder, ok := e.codec.(*codec.Encoder); ok {
			encoder.SetLevel(level, strategy == huffmanOnly)
		}
	}}), js.Undefined, stream.Callback{Native: func(js.Value) {
		if !e.Destroyed {
			done(nil)
		}
	}})
}

func (m *module) defineBase() *js.Object {
	base := m.rt.NewClass(bind.ClassSpec{Name: "Zlib", Style: bind.FunctionStyle, Extends: m.streams.Transform.Constructor})
	methods, release := bind.FoundMethods[engine](base.Props, "Zlib"), js.Get(m.streams.Transform.Prototype, "_read")
	m.streams.Implement(base.Props, stream.Hooks{
		Transform: func(s *stream.Stream, chunk stream.Chunk, done stream.Done) {
			methods.Find(s.Object).transform(chunk, done)
		},
		Flush: func(s *stream.Stream, done stream.Done) {
			e := methods.Find(s.Object)
			e.process(nil, max(e.flush, e.finishFlush), done)
		},
		// The writable side finishes without waiting for the last output to be read.
		Final: func(_ *stream.Stream, done stream.Done) { done(nil) },
		Read: func(s *stream.Stream, _ int) {
			if e := methods.Find(s.Object); e.held != nil {
				held := e.held
				e.held = nil
				held()
			}
			m.rt.Call(release, s.Object)
		},
		Destroy: func(s *stream.Stream, err js.Value, done stream.Done) {
			methods.Find(s.Object).close()
			done(err)
		},
	})
	methods.Void("flush", 2, (*engine).requestFlush)
	methods.Void("params", 3, (*engine).setParams)
	methods.Void("reset", 0, func(e *engine, _ js.Call) {
		e.checkIdle()
		e.codec.Close()
		e.open()
	})
	methods.Void("close", 1, func(e *engine, c js.Call) {
		if c.Argument(0).ToBoolean() {
			m.streams.Finished(e.Object, stream.Watch{}, m.streams.DoneOf(m.rt.CheckFunction(c.Argument(0), "callback")))
		}
		e.Invoke("destroy")
	})
	m.defineInternals(methods)
	return base.Constructor
}
