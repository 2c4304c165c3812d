package webstream

// A writable stream gives its sink one chunk at a time. A failure first makes it erroring, and it is
// errored only once the sink has finished what it is doing.

import (
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/stream"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Sink takes what a Writable is written. Only Start may be nil. Each function may return a promise
// to wait for, or nil.
type Sink struct {
	Strategy
	Start func(*Writable) js.Value
	Write func(chunk js.Value) js.Value
	Close func() js.Value
	Abort func(reason js.Value) js.Value
}

// A Writable is the state of a WritableStream and of its controller.
type Writable struct {
	Object *js.Object

	m      *Module
	sink   Sink
	writer *writer
	signal *events.Signal
	state  state
	err    js.Value
	over   latch

	queue  []write // the first is in flight if writing is set
	queued float64
	// closing is the promise of close, from the call until the sink has answered.
	closing *js.Deferred
	abort   *abortRequest

	started, writing, sinkClosing, full bool
}

type write struct {
	queued
	done stream.Done
}

type abortRequest struct {
	result *js.Deferred
	// reason is nil if the stream was already erroring, in which case the sink is not told.
	reason js.Value
}

// NewWritable returns a WritableStream over a sink written in Go.
func (m *Module) NewWritable(sink Sink) *Writable { return m.initWritable(m.writable.New(), sink) }

func (m *Module) initWritable(this *js.Object, sink Sink) *Writable {
	w := &Writable{Object: this, m: m, sink: sink, full: sink.HighWaterMark <= 0}
	var started js.Value
	if js.Attach(this, w); sink.Start != nil {
		started = sink.Start(w)
	}
	m.upon(func() js.Value { return started }, func(err js.Value) {
		if w.started = true; err != nil {
			w.Error(err)
		}
		w.advance()
	})
	return w
}

// Error fails the stream, unless it is over or failing.
func (w *Writable) Error(err js.Value) {
	if w.state != open {
		return
	}
	if w.state, w.err = erroring, err; w.writer != nil {
		w.writer.ready.settle(err)
	}
	w.advance()
}

// advance gives an idle sink the next thing to do.
func (w *Writable) advance() {
	switch {
	case !w.started || w.writing || w.sinkClosing:
	case w.state == erroring:
		w.finishErroring()
	case w.state != open:
	case len(w.queue) > 0:
		w.writing = true
		w.m.upon(func() js.Value { return w.sink.Write(w.queue[0].chunk) }, w.wrote)
	case w.closing != nil:
		w.sinkClosing = true
		w.m.upon(w.sink.Close, w.sinkClosed)
	}
}

func (w *Writable) wrote(err js.Value) {
	first := shift(&w.queue)
	w.writing, w.queued = false, max(w.queued-first.size, 0)
	if first.done(err); err != nil {
		w.Error(err)
	}
	w.updateBackpressure()
	w.advance()
}

func (w *Writable) updateBackpressure() {
	full := w.queued >= w.sink.HighWaterMark
	if w.state != open || w.closing != nil || full == w.full {
		return
	}
	if w.full = full; w.writer != nil && full {
		w.writer.ready = latch{}
	} else if w.writer != nil {
		w.writer.ready.settle(nil)
		if ready := w.writer.onReady; ready != nil {
			w.writer.onReady = nil
			ready()
		}
	}
}

func (w *Writable) sinkClosed(err js.Value) {
	settler(w.closing)(err)
	if w.closing, w.sinkClosing = nil, false; w.abort != nil {
		settler(w.abort.result)(err)
		w.abort = nil
	}
	if err != nil {
		w.Error(err)
		w.advance()
		return
	}
	w.state, w.err = closed, nil
	w.finish()
}

func (w *Writable) finishErroring() {
	queue, abort := w.queue, w.abort
	w.state, w.queue, w.queued, w.abort = errored, nil, 0, nil
	for _, each := range queue {
		each.done(w.err)
	}
	switch {
	case abort == nil:
		w.finish()
	case abort.reason == nil:
		abort.result.Reject(w.err)
		w.finish()
	default:
		w.m.upon(func() js.Value { return w.sink.Abort(abort.reason) }, func(err js.Value) {
			settler(abort.result)(err)
			w.finish()
		})
	}
}

func (w *Writable) finish() {
	if w.closing != nil {
		w.closing.Reject(w.err)
		w.closing = nil
	}
	if w.over.settle(w.err); w.writer != nil {
		w.writer.closed.settle(w.err)
	}
}

// write queues a chunk. done must not throw.
func (w *Writable) write(chunk js.Value, done stream.Done) {
	owner, size := w.writer, 1.0
	if w.state == open && !w.sinkClosing {
		var err js.Value
		if size, err = w.m.measure(w.sink.Strategy, chunk); err != nil {
			w.Error(err)
		}
	}
	switch {
	case w.writer != owner:
		done(w.m.invalidState("Mismatched WritableStreams"))
	case w.state == errored:
		done(w.err)
	case w.closing != nil || w.state == closed:
		done(w.m.invalidState("WritableStream is closed"))
	case w.state == erroring:
		done(w.err)
	default:
		w.queue, w.queued = append(w.queue, write{queued{chunk, size}, done}), w.queued+size
		w.updateBackpressure()
		w.advance()
	}
}

// Close ends the stream after what is queued, and returns a promise.
func (w *Writable) Close() *js.Object {
	if w.closing != nil {
		return w.m.rt.Rejected(w.m.invalidState("Failure to close WritableStream"))
	} else if w.state == closed || w.state == errored {
		return w.m.rt.Rejected(w.m.invalidState("WritableStream is closed"))
	}
	result := w.m.rt.NewPromise()
	if w.closing = result; w.writer != nil && w.full && w.state == open {
		w.writer.ready.settle(nil)
	}
	w.advance()
	return result.Promise
}

func (w *Writable) abortSignal() *events.Signal {
	if w.signal == nil {
		w.signal = events.WebOf(w.m.rt).NewSignal()
	}
	return w.signal
}

// Abort drops what is queued and tells the sink. It returns a promise.
func (w *Writable) Abort(reason js.Value) *js.Object {
	if w.state == open || w.state == erroring {
		w.abortSignal().Abort(reason) // which runs listeners, that may end the stream
	}
	switch {
	case w.state == closed || w.state == errored:
		return w.m.rt.Resolved(js.Undefined)
	case w.abort != nil:
		return w.abort.result.Promise
	}
	request := &abortRequest{result: w.m.rt.NewPromise()}
	if w.abort = request; w.state == open {
		request.reason = reason
		w.Error(reason)
	}
	return request.result.Promise
}

// A writer is the lock on a Writable.
type writer struct {
	m             *Module
	stream        *Writable // nil once released
	ready, closed latch
	// onReady, if set, is called when the stream next has room.
	onReady func()
}

func (w *Writable) checkUnlocked() {
	if w.writer != nil {
		panic(w.m.invalidState("WritableStream is locked"))
	}
}

func (w *Writable) newWriter() *writer {
	w.checkUnlocked()
	w.writer = &writer{m: w.m, stream: w}
	if w.state != open || !w.full || w.closing != nil {
		w.writer.ready.settle(w.err)
	}
	if w.state == closed || w.state == errored {
		w.writer.closed.settle(w.err)
	}
	return w.writer
}

func (writer *writer) release() {
	if w := writer.stream; w != nil {
		err := w.m.invalidState("Writer has been released")
		writer.ready.settle(err)
		writer.closed.settle(err)
		w.writer, writer.stream = nil, nil
	}
}
