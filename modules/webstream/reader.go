package webstream

import (
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A ReadRequest is given the outcome of a read: a chunk, the end or an error. It may be called
// before the read returns, or from inside the source's enqueue, and must not throw.
type ReadRequest func(chunk js.Value, done bool, err js.Value)

// A Reader is the lock on a Readable, and the state of a reader of either kind.
type Reader struct {
	m        *Module
	stream   *Readable // nil once released
	byob     bool
	requests []ReadRequest
	closed   latch
}

func (r *Readable) checkUnlocked() {
	if r.Locked() {
		panic(r.m.invalidState("ReadableStream is locked"))
	}
}

// NewReader locks the stream, or throws if it is locked.
func (r *Readable) NewReader() *Reader {
	r.checkUnlocked()
	if r.reader = (&Reader{m: r.m, stream: r}); r.state != open {
		r.reader.closed.settle(r.err)
	}
	return r.reader
}

// Read asks for the next chunk.
func (reader *Reader) Read(request ReadRequest) {
	r := reader.stream
	if r.Disturbed = true; r.state == open {
		r.serve(request)
	} else {
		request(js.Undefined, true, r.err)
	}
}

// Release unlocks the stream, and fails the reads that are waiting.
func (reader *Reader) Release() {
	r := reader.stream
	if r == nil {
		return
	}
	reader.closed.settle(r.m.invalidState("Reader released"))
	if r.reader, reader.stream = nil, nil; r.bytes != nil {
		r.bytes.released()
	}
	if len(reader.requests) > 0 {
		reader.endRequests(r.m.invalidState("Releasing reader"))
	}
}

func (reader *Reader) endRequests(err js.Value) {
	requests := reader.requests
	reader.requests = nil
	for _, request := range requests {
		request(js.Undefined, true, err)
	}
}

// ReadAll locks the stream, gives each chunk to take, which may throw, and then calls done.
func (r *Readable) ReadAll(take func(chunk js.Value), done stream.Done) {
	rt, reader := r.m.rt, r.NewReader()
	var request ReadRequest
	request = func(chunk js.Value, over bool, err js.Value) {
		rt.QueueMicrotask(func() {
			if over {
				done(err)
			} else if ex := rt.Try(func() { take(chunk) }); ex != nil {
				done(ex.Value())
			} else {
				reader.Read(request)
			}
		})
	}
	reader.Read(request)
}

func (reader *Reader) attached() *Readable {
	if reader.stream == nil {
		panic(reader.m.invalidState("The reader is not attached to a stream"))
	}
	return reader.stream
}

// promised returns a request that settles a promise with { value, done }.
func (m *Module) promised() (ReadRequest, *js.Object) {
	d := m.rt.NewPromise()
	return func(chunk js.Value, done bool, err js.Value) {
		if err != nil {
			d.Reject(err)
		} else {
			d.Resolve(m.rt.IteratorResult(chunk, done))
		}
	}, d.Promise
}

func (m *Module) defineReaders() {
	define := func(name, requests string, byob bool, read func(*Reader, js.Call, ReadRequest)) *bind.Class {
		class, k := newClass[*Reader](m, name, 1, func(this *js.Object, c js.Call) {
			r := m.checkReadable(c.Argument(0), "stream")
			if r.checkUnlocked(); byob && r.bytes == nil {
				panic(m.rt.InvalidArgValue("stream", r.Object, "must be a byte stream"))
			}
			js.Attach(this, r.NewReader())
			r.reader.byob = byob
		})
		k.promise("read", 0, func(reader *Reader, c js.Call) js.Value {
			if reader.byob != byob {
				panic(m.rt.InvalidThis(name))
			}
			request, promise := m.promised()
			read(reader, c, request)
			return promise
		})
		k.Void("releaseLock", 0, func(reader *Reader, _ js.Call) { reader.Release() })
		k.latch("closed", func(reader *Reader) *latch { return &reader.closed })
		k.promise("cancel", 0, func(reader *Reader, c js.Call) js.Value { return reader.attached().Cancel(c.Argument(0)) })
		k.show(func(reader *Reader) []js.Value {
			shown := js.Undefined
			if reader.stream != nil {
				shown = reader.stream.Object
			}
			return []js.Value{shown, js.Int(len(reader.requests)), reader.closed.promise(m.rt)}
		}, "stream", requests, "close")
		return class
	}
	m.reader = define("ReadableStreamDefaultReader", "readRequests", false, func(reader *Reader, _ js.Call, request ReadRequest) {
		reader.attached()
		reader.Read(request)
	})
	m.byobReader = define("ReadableStreamBYOBReader", "readIntoRequests", true, (*Reader).readInto)

	m.iterator = m.rt.Create(m.rt.AsyncIteratorPrototype())
	k := members[*iteration]{bind.MethodsOf[*iteration](m.rt.On(m.iterator), "ReadableStreamAsyncIterator"), m, ""}
	k.promise("next", 0, func(it *iteration, _ js.Call) js.Value { return it.inTurn(it.next) })
	k.promise("return", 1, func(it *iteration, c js.Call) js.Value {
		value := c.Argument(0)
		return it.inTurn(func() js.Value { return it.leave(value) })
	})
	k.Props.Tag("ReadableStream AsyncIterator")
}

// An iteration is the state of a stream's async iterator.
type iteration struct {
	*Reader
	preventCancel bool
	last          *js.Object // the promise of the latest call
}

func (r *Readable) values(preventCancel bool) *js.Object {
	return js.Attach(r.m.rt.Create(r.m.iterator), &iteration{Reader: r.NewReader(), preventCancel: preventCancel})
}

// inTurn runs a step once the one before it has settled.
func (it *iteration) inTurn(step func() js.Value) js.Value {
	state := js.Fulfilled
	if it.last != nil {
		state, _ = js.PromiseState(it.last)
	}
	if state == js.Pending {
		after := func(js.Value) js.Value { return step() }
		it.last = it.m.rt.Then(it.last, after, after)
	} else {
		it.last = js.AsObject(step())
	}
	return it.last
}

func (it *iteration) next() js.Value {
	request, promise := it.m.promised()
	if it.stream == nil {
		request(js.Undefined, true, nil)
		return promise
	}
	it.Read(func(chunk js.Value, done bool, err js.Value) {
		if done {
			it.Release()
		}
		request(chunk, done, err)
	})
	return promise
}

func (it *iteration) leave(value js.Value) js.Value {
	cancelled := js.Undefined
	if it.stream != nil && !it.preventCancel {
		cancelled = it.stream.Cancel(value)
	}
	it.Release()
	return it.m.rt.Then(cancelled, func(js.Value) js.Value { return it.m.rt.IteratorResult(value, true) }, nil)
}

// Tee locks the stream, and returns two that each give all of its chunks.
func (r *Readable) Tee() (first, second *Readable) {
	t := &tee{reader: r.NewReader(), cancelled: r.m.rt.NewPromise()}
	for i := range t.branches {
		source := Source{Bytes: r.bytes != nil, Pull: t.pull, Cancel: func(reason js.Value) js.Value { return t.cancel(i, reason) }}
		if r.bytes == nil {
			source.HighWaterMark = 1
		}
		t.branches[i] = r.m.NewReadable(source)
	}
	r.m.rt.Await(t.reader.closed.promise(r.m.rt), func(js.Value) {}, func(err js.Value) {
		t.branches[0].Error(err)
		t.branches[1].Error(err)
		t.cancelled.Resolve(js.Undefined)
	})
	return t.branches[0], t.branches[1]
}

type tee struct {
	reader    *Reader
	branches  [2]*Readable
	reasons   [2]js.Value
	cancelled *js.Deferred
	reading   bool
	// again is a branch that asked while a read was under way.
	again *Readable
}

func (t *tee) cancel(branch int, reason js.Value) js.Value {
	if t.reasons[branch] = reason; t.reasons[1-branch] != nil {
		t.cancelled.Resolve(t.reader.stream.Cancel(t.reader.m.rt.NewArray(t.reasons[0], t.reasons[1])))
	}
	return t.cancelled.Promise
}

func (t *tee) pull(asker *Readable) js.Value {
	if t.reading {
		t.again = asker
		return nil
	}
	t.reading = true
	// A source that fills the buffers that it is lent must be lent one.
	if t.reader.byob = asker.bytes != nil && len(asker.bytes.pulls) > 0; t.reader.byob {
		size := asker.bytes.pulls[0].room()
		t.reader.stream.bytes.pullInto(&pull{span: span{make([]byte, size), 0, size}, least: 1, unit: 1}, t.share)
	} else {
		t.reader.Read(t.share)
	}
	return nil
}

func (t *tee) share(chunk js.Value, done bool, err js.Value) {
	if err != nil {
		return
	}
	// Waiting a turn lets an error that is already known overtake the chunk.
	t.reader.m.rt.Enqueue(func() {
		t.again = nil
		data, _ := js.Bytes(chunk)
		for _, branch := range t.branches {
			if done {
				branch.Close()
			} else if branch.bytes != nil {
				branch.EnqueueBytes(append([]byte(nil), data...))
			} else {
				branch.Enqueue(chunk)
			}
		}
		if t.reading = false; done {
			t.cancelled.Resolve(js.Undefined)
		} else if t.again != nil {
			t.pull(t.again)
		}
	})
}
