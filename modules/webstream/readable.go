package webstream

// This file is a readable stream's state, and how chunks pass through one that is not of bytes.

import (
	js "github.com/gonode/gonode/runtime/engine"
)

// A Source feeds a Readable. Each function may be nil, and may return a promise to wait for, or nil.
type Source struct {
	Strategy
	// Bytes makes a byte stream, whose chunks are views and whose high-water mark counts bytes.
	Bytes  bool
	Start  func(*Readable) js.Value
	Pull   func(*Readable) js.Value
	Cancel func(reason js.Value) js.Value
}

type state uint8

const (
	open state = iota
	closed
	erroring // of a writable stream only
	errored
)

// A Readable is the state of a ReadableStream and of its controller.
type Readable struct {
	Object *js.Object
	// Disturbed says that the stream has been read or cancelled.
	Disturbed bool

	m          *Module
	source     Source
	controller *js.Object
	reader     *Reader
	state      state
	err        js.Value
	over       latch

	queue  []queued
	queued float64 // the sum of their sizes
	bytes  *byteQueue

	started, pulling, pullAgain, closeRequested bool
}

type queued struct {
	chunk js.Value
	size  float64
}

// NewReadable returns a ReadableStream over a source written in Go.
func (m *Module) NewReadable(source Source) *Readable {
	r := m.initReadable(m.readable.New(), source)
	r.start()
	return r
}

func (m *Module) initReadable(this *js.Object, source Source) *Readable {
	r := &Readable{Object: this, m: m, source: source}
	if js.Attach(this, r); source.Bytes {
		r.bytes = &byteQueue{Readable: r}
	}
	return r
}

func (r *Readable) start() {
	var started js.Value
	if r.source.Start != nil {
		started = r.source.Start(r)
	}
	r.m.upon(func() js.Value { return started }, func(err js.Value) {
		if r.started = true; err != nil {
			r.Error(err)
		}
		r.pullIfNeeded()
	})
}

// Locked reports whether the stream has a reader.
func (r *Readable) Locked() bool { return r.reader != nil }

// Accepts reports whether the source may still enqueue and close.
func (r *Readable) Accepts() bool { return r.state == open && !r.closeRequested }

// Wants reports whether a read is waiting or the queue has room.
func (r *Readable) Wants() bool {
	return r.Accepts() && (r.waiting() || r.queued < r.source.HighWaterMark)
}

func (r *Readable) waiting() bool { return r.reader != nil && len(r.reader.requests) > 0 }

func (r *Readable) desiredSize() js.Value {
	switch r.state {
	case errored:
		return js.Null
	case closed:
		return js.Int(0)
	}
	return js.Num(r.source.HighWaterMark - r.queued)
}

func (r *Readable) pullIfNeeded() {
	switch {
	case !r.started || !r.Wants() || r.source.Pull == nil:
	case r.pulling:
		r.pullAgain = true
	default:
		r.pulling = true
		r.m.upon(func() js.Value { return r.source.Pull(r) }, r.pulled)
	}
}

func (r *Readable) pulled(err js.Value) {
	if err != nil {
		r.Error(err)
	} else if r.pulling = false; r.pullAgain {
		r.pullAgain = false
		r.pullIfNeeded()
	}
}

// Enqueue adds a chunk, unless the stream is over. A byte stream takes over the chunk's buffer.
func (r *Readable) Enqueue(chunk js.Value) {
	switch {
	case !r.Accepts():
		return
	case r.bytes != nil:
		r.bytes.enqueue(r.m.takeView(chunk))
	case r.waiting():
		shift(&r.reader.requests)(chunk, false, nil)
	default:
		size, err := r.m.measure(r.source.Strategy, chunk)
		if err != nil {
			r.Error(err)
			panic(err)
		}
		r.queue, r.queued = append(r.queue, queued{chunk, size}), r.queued+size
	}
	r.pullIfNeeded()
}

// EnqueueBytes adds a Uint8Array over data, which it keeps.
func (r *Readable) EnqueueBytes(data []byte) {
	if r.bytes == nil {
		r.Enqueue(r.m.rt.NewUint8Array(data))
	} else if r.Accepts() && len(data) > 0 {
		r.bytes.enqueue(span{data[:len(data):len(data)], 0, len(data)})
		r.pullIfNeeded()
	}
}

// Close ends the stream after what is queued. It also ends the reads of a BYOB reader.
func (r *Readable) Close() {
	if r.m.rt.Try(r.requestClose) == nil && r.bytes != nil && r.state == closed && len(r.bytes.pulls) > 0 {
		r.bytes.respond(0)
	}
}

func (r *Readable) empty() bool { return len(r.queue) == 0 && (r.bytes == nil || r.queued == 0) }

func (r *Readable) requestClose() {
	if !r.Accepts() {
		return
	}
	if r.closeRequested = true; r.empty() {
		if r.bytes != nil {
			r.bytes.checkWhole()
		}
		r.finish(nil)
	}
}

// Error fails the stream, unless it is over.
func (r *Readable) Error(err js.Value) {
	if r.state == open {
		r.clear()
		r.finish(err)
	}
}

func (r *Readable) clear() {
	if r.queue, r.queued = nil, 0; r.bytes != nil {
		r.bytes.invalidateRequest()
		r.bytes.spans, r.bytes.pulls = nil, nil
	}
}

// finish closes the stream, or fails it if err is not nil.
func (r *Readable) finish(err js.Value) {
	if r.state, r.err = closed, err; err != nil {
		r.state = errored
	}
	r.source.Pull, r.source.Cancel = nil, nil
	if r.over.settle(err); r.reader == nil {
		return
	}
	// A BYOB read of a closed stream ends when the source gives its buffer back.
	if r.reader.closed.settle(err); err != nil || !r.reader.byob {
		r.reader.endRequests(err)
	}
}

// Cancel is stream.cancel(reason), even if the stream is locked. It returns a promise.
func (r *Readable) Cancel(reason js.Value) *js.Object {
	rt, cancel := r.m.rt, r.source.Cancel
	switch r.Disturbed = true; r.state {
	case closed:
		return rt.Resolved(js.Undefined)
	case errored:
		return rt.Rejected(r.err)
	}
	if r.finish(nil); r.reader != nil {
		r.reader.endRequests(nil)
	}
	r.clear()
	d := rt.NewPromise()
	r.m.upon(func() js.Value {
		if cancel == nil {
			return nil
		}
		return cancel(reason)
	}, settler(d))
	return d.Promise
}

// serve answers a read from the queue, or has it wait.
func (r *Readable) serve(request ReadRequest) {
	switch {
	case r.bytes != nil:
		r.bytes.serve(request)
	case len(r.queue) == 0:
		r.reader.requests = append(r.reader.requests, request)
		r.pullIfNeeded()
	default:
		first := shift(&r.queue)
		r.queued = max(r.queued-first.size, 0)
		r.drained()
		request(first.chunk, false, nil)
	}
}

// drained follows the taking of something from the queue.
func (r *Readable) drained() {
	if r.closeRequested && r.empty() {
		r.finish(nil)
	} else {
		r.pullIfNeeded()
	}
}
