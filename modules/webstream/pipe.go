package webstream

import (
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/stream"
	js "github.com/gonode/gonode/runtime/engine"
)

// PipeOptions are the options of pipeTo.
type PipeOptions struct {
	PreventAbort, PreventCancel, PreventClose bool
	Signal                                    *js.Object
}

// A pipe moves chunks from one stream to another, and passes the end or the failure of each to the other.
type pipe struct {
	PipeOptions
	from   *Readable
	to     *Writable
	reader *Reader
	writer *writer
	result *js.Deferred
	forget func()
	// These are methods, bound once.
	request   ReadRequest
	done      stream.Done
	stepLater func()
	// unwritten counts the chunks that were read and are not yet written. The ending waits for them.
	unwritten int
	ending    func()
	stopped   bool
}

func (r *Readable) pipeWith(destination, given js.Value) *js.Object {
	m := r.m
	to, options := m.checkWritable(destination, "transform.writable"), m.dictionary(given, "options")
	o := PipeOptions{
		PreventAbort: js.Get(options, "preventAbort").ToBoolean(), PreventCancel: js.Get(options, "preventCancel").ToBoolean(),
		PreventClose: js.Get(options, "preventClose").ToBoolean(), Signal: m.rt.CheckSignal(js.Get(options, "signal"), "options.signal"),
	}
	if r.Locked() {
		panic(m.invalidState("The ReadableStream is locked"))
	} else if to.writer != nil {
		panic(m.invalidState("The WritableStream is locked"))
	}
	return r.PipeTo(to, o)
}

// PipeTo is stream.pipeTo, and returns its promise.
func (r *Readable) PipeTo(to *Writable, options PipeOptions) *js.Object {
	rt := r.m.rt
	p := &pipe{PipeOptions: options, from: r, to: to, reader: r.NewReader(), writer: to.newWriter(), result: rt.NewPromise()}
	r.Disturbed = true
	step := p.step
	p.request, p.done, p.stepLater = p.forward, p.written, func() { rt.Enqueue(step) }
	if p.forget = events.OnAbort(rt, p.Signal, p.aborted); events.Aborted(p.Signal) {
		p.aborted()
	}
	check := func(js.Value) { p.check() }
	rt.Await(p.reader.closed.promise(rt), check, check)
	rt.Await(p.writer.closed.promise(rt), check, check)
	if p.check(); !p.stopped {
		p.stepLater()
	}
	return p.result.Promise
}

func (p *pipe) step() {
	switch ready := &p.writer.ready; {
	case p.stopped || ready.err != nil:
	case !ready.settled:
		p.writer.onReady = p.stepLater
	default:
		p.reader.Read(p.request)
	}
}

// forward waits a turn, so that the sink never runs inside the source's enqueue.
func (p *pipe) forward(chunk js.Value, done bool, _ js.Value) {
	if done {
		return
	}
	p.unwritten++
	p.from.m.rt.Enqueue(func() {
		if p.writer.stream != nil {
			p.to.write(chunk, p.done)
			p.step()
		}
	})
}

func (p *pipe) written(js.Value) {
	if p.unwritten--; p.unwritten == 0 && p.ending != nil {
		p.from.m.rt.Enqueue(p.ending)
	}
}

// check ends the pipe if either stream is over.
func (p *pipe) check() {
	from, to := p.from, p.to
	switch {
	case p.stopped:
	case from.state == errored:
		p.stop(from.err, func() []*js.Object { return unless(p.PreventAbort, to.Abort, from.err) })
	case to.state == errored:
		p.stop(to.err, func() []*js.Object { return unless(p.PreventCancel, from.Cancel, to.err) })
	case from.state == closed:
		p.stop(nil, func() []*js.Object {
			if to.state == errored && !p.PreventClose {
				return []*js.Object{to.m.rt.Rejected(to.err)}
			}
			return unless(p.PreventClose || to.closing != nil || to.state == closed, func(js.Value) *js.Object { return to.Close() }, nil)
		})
	case to.closing != nil || to.state == closed:
		err := to.m.invalidState("Destination WritableStream is closed")
		p.stop(err, func() []*js.Object { return unless(p.PreventCancel, from.Cancel, err) })
	}
}

func unless(prevented bool, action func(js.Value) *js.Object, reason js.Value) []*js.Object {
	if prevented {
		return nil
	}
	return []*js.Object{action(reason)}
}

func (p *pipe) aborted() {
	reason := js.Get(p.Signal, "reason")
	p.stop(reason, func() []*js.Object {
		return append(unless(p.PreventAbort || p.to.state != open, p.to.Abort, reason), unless(p.PreventCancel || p.from.state != open, p.from.Cancel, reason)...)
	})
}

// stop lets the writes end, then waits for the promises of some actions, and settles the pipe with
// their error or else with err.
func (p *pipe) stop(err js.Value, actions func() []*js.Object) {
	if p.stopped {
		return
	}
	p.stopped = true
	rt := p.from.m.rt
	finish := func(err js.Value) {
		p.writer.release()
		p.reader.Release()
		p.forget()
		settler(p.result)(err)
	}
	ending := func() {
		promises := actions()
		left := len(promises) + 1
		succeeded := func(js.Value) {
			if left--; left == 0 {
				finish(err)
			}
		}
		for _, promise := range promises {
			rt.Await(promise, succeeded, finish)
		}
		succeeded(nil)
	}
	switch {
	case p.to.state != open || p.to.closing != nil:
		ending()
	case p.unwritten > 0:
		p.ending = ending
	default:
		rt.Enqueue(ending)
	}
}
