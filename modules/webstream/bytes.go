package webstream

// This file is byte streams. A buffer that a script hands over is detached, and what the stream
// holds is the memory alone, which gets a new ArrayBuffer whenever a script is to see it.

import (
	"bytes"
	"math"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A span is the part of a buffer's memory that a view covered.
type span struct {
	memory         []byte
	offset, length int
}

func (s span) data() []byte { return s.memory[s.offset : s.offset+s.length] }

// A pull is a read that has a buffer to fill.
type pull struct {
	span
	// least is how many bytes it needs, and unit the size of its view's elements.
	filled, least, unit int
	// class is the kind of view to give back, or "" for a Uint8Array.
	class string
	// orphan says that its reader has been released.
	orphan bool
}

func (p *pull) room() int { return p.length - p.filled }

type byteQueue struct {
	*Readable
	spans        []span
	pulls        []*pull
	request      *byobRequest
	autoAllocate int
}

// A byobRequest lends the source the unfilled part of the first pull.
type byobRequest struct {
	queue        *byteQueue // nil once it is answered
	object, view *js.Object
}

func (m *Module) checkView(v js.Value, name, ifEmpty string) {
	data := m.rt.CheckBytes(v, name)
	if buffer, _, _ := js.View(v); js.SharedOf(buffer) != nil {
		panic(m.rt.InvalidArgValue(name, v, "must not be backed by a SharedArrayBuffer"))
	} else if js.IsDetached(buffer) || len(data) == 0 && ifEmpty != "" {
		panic(m.invalidState(ifEmpty))
	}
}

// takeView detaches a view's buffer. One that others depend on, such as the pool of small Buffers,
// is copied instead.
func (m *Module) takeView(view js.Value) span {
	buffer, offset, length := js.View(view)
	if bool(js.State[bind.Untransferable](buffer)) || bool(js.State[js.Pinned](buffer)) {
		data, _ := js.Bytes(view)
		return span{bytes.Clone(data), 0, length}
	}
	return span{js.Detach(buffer), offset, length}
}

func (m *Module) viewOf(s span) *js.Object {
	return m.rt.NewByteView(m.rt.Intrinsic("Uint8Array.prototype"), m.rt.NewArrayBuffer(s.memory), s.offset, s.length)
}

func (q *byteQueue) add(s span) {
	q.spans, q.queued = append(q.spans, s), q.queued+float64(s.length)
}

func (q *byteQueue) enqueue(s span) {
	if len(q.pulls) > 0 {
		if q.request != nil && q.request.detached() {
			panic(q.m.invalidState("Destination ArrayBuffer is detached"))
		}
		if q.invalidateRequest(); q.pulls[0].orphan {
			q.salvage()
		}
	}
	if q.waiting() && !q.reader.byob && len(q.spans) == 0 {
		if len(q.pulls) > 0 {
			shift(&q.pulls) // the buffer that was allocated for this read is not needed
		}
		shift(&q.reader.requests)(q.m.viewOf(s), false, nil)
		return
	}
	q.add(s)
	q.commit(q.fillPulls())
}

// salvage keeps the bytes that were written for a reader that has gone.
func (q *byteQueue) salvage() {
	if p := shift(&q.pulls); p.filled > 0 {
		q.add(span{bytes.Clone(p.data()[:p.filled]), 0, p.filled})
	}
}

func (q *byteQueue) released() {
	if len(q.pulls) > 0 {
		q.pulls[0].orphan, q.pulls = true, q.pulls[:1]
	}
}

func (q *byteQueue) serve(request ReadRequest) {
	if len(q.spans) > 0 {
		first := shift(&q.spans)
		q.queued -= float64(first.length)
		q.drained()
		request(q.m.viewOf(first), false, nil)
		return
	}
	if q.autoAllocate > 0 {
		q.pulls = append(q.pulls, &pull{span: span{q.m.rt.Allocate(q.autoAllocate), 0, q.autoAllocate}, least: 1, unit: 1})
	}
	q.reader.requests = append(q.reader.requests, request)
	q.pullIfNeeded()
}

func (reader *Reader) readInto(c js.Call, request ReadRequest) {
	m, view := reader.m, c.Argument(0)
	m.checkView(view, "view", "View or Viewed ArrayBuffer is zero-length or detached")
	data, _ := js.Bytes(view)
	p, limit := &pull{class: js.TypedArrayName(view), unit: 1}, "<= view.length"
	if p.class == "" {
		p.class, limit = "DataView", "<= view.byteLength"
	} else {
		p.unit = len(data) / js.TypedArrayLength(js.AsObject(view))
	}
	least := js.Or(js.Get(m.dictionary(c.Argument(1), "options"), "min"), js.Int(1))
	switch n := m.rt.CheckNumber(least, "options.min"); {
	case n != math.Trunc(n):
		panic(m.rt.InvalidArgValue("options.min", least, "must be an integer"))
	case n <= 0:
		panic(m.rt.InvalidArgValue("options.min", least, "must be greater than 0"))
	case n > float64(len(data)/p.unit):
		panic(m.rt.OutOfRange("options.min", limit, least))
	default:
		p.least = int(n) * p.unit
	}
	q := reader.attached().bytes
	p.span = m.takeView(view)
	q.pullInto(p, request)
}

func (q *byteQueue) pullInto(p *pull, request ReadRequest) {
	switch q.Disturbed = true; {
	case q.state == errored:
		request(js.Undefined, true, q.err)
	case len(q.pulls) == 0 && q.state == closed:
		request(q.result(p), true, nil)
	case len(q.pulls) == 0 && q.fill(p):
		q.drained()
		request(q.result(p), false, nil)
	case len(q.pulls) == 0 && q.closeRequested:
		q.Error(q.m.invalidState("ReadableStream closed"))
		request(js.Undefined, true, q.err)
	default:
		q.pulls, q.reader.requests = append(q.pulls, p), append(q.reader.requests, request)
		if len(q.pulls) == 1 {
			q.pullIfNeeded()
		}
	}
}

// fill moves queued bytes into a pull, and reports whether it has enough. If so, they are whole elements.
func (q *byteQueue) fill(p *pull) bool {
	goal := p.filled + min(int(q.queued), p.room())
	whole := goal - goal%p.unit
	if whole >= p.least {
		goal = whole
	}
	for p.filled < goal {
		first := &q.spans[0]
		n := copy(p.data()[p.filled:goal], first.data())
		p.filled, q.queued = p.filled+n, q.queued-float64(n)
		if first.offset, first.length = first.offset+n, first.length-n; first.length == 0 {
			shift(&q.spans)
		}
	}
	return whole >= p.least
}

// fillPulls returns the pulls that the queue completes. It runs no script, so that all of them are
// filled before any is answered.
func (q *byteQueue) fillPulls() (ready []*pull) {
	for len(q.pulls) > 0 && q.queued > 0 && q.fill(q.pulls[0]) {
		ready = append(ready, shift(&q.pulls))
	}
	return ready
}

func (q *byteQueue) commit(ready []*pull) {
	for _, p := range ready {
		if q.waiting() {
			shift(&q.reader.requests)(q.result(p), q.state == closed, nil)
		}
	}
	for q.waiting() && !q.reader.byob && len(q.spans) > 0 {
		q.serve(shift(&q.reader.requests))
	}
}

func (q *byteQueue) result(p *pull) js.Value {
	if p.class == "" {
		return q.m.viewOf(span{p.memory, p.offset, p.filled})
	}
	rt := q.m.rt
	return rt.Construct(rt.Intrinsic(p.class), rt.NewArrayBuffer(p.memory), js.Int(p.offset), js.Int(p.filled/p.unit))
}

// checkWhole fails a stream that is closed in the middle of an element.
func (q *byteQueue) checkWhole() {
	if len(q.pulls) > 0 && q.pulls[0].filled%q.pulls[0].unit != 0 {
		q.Error(q.m.invalidState("Partial read"))
		panic(q.err)
	}
}

// respond takes note that the source has written count bytes into the first pull.
func (q *byteQueue) respond(count int) {
	q.invalidateRequest()
	p := q.pulls[0]
	switch p.filled += count; {
	case q.state == closed:
		if p.orphan {
			shift(&q.pulls)
		}
		ready := q.pulls
		q.pulls = nil
		q.commit(ready)
	case p.orphan:
		q.salvage()
		q.commit(q.fillPulls())
	case p.filled >= p.least:
		shift(&q.pulls)
		if extra := p.filled % p.unit; extra > 0 {
			p.filled -= extra
			q.add(span{bytes.Clone(p.data()[p.filled:][:extra]), 0, extra})
		}
		q.commit(append([]*pull{p}, q.fillPulls()...))
	}
	q.pullIfNeeded()
}

func (q *byteQueue) requestObject() js.Value {
	if len(q.pulls) == 0 {
		return js.Null
	}
	if p := q.pulls[0]; q.request == nil {
		q.request = &byobRequest{queue: q, view: q.m.viewOf(span{p.memory, p.offset + p.filled, p.room()})}
		q.request.object = js.Attach(q.m.byobRequest.New(), q.request)
	}
	return q.request.object
}

func (r *byobRequest) detached() bool {
	buffer, _, _ := js.View(r.view)
	return js.IsDetached(buffer)
}

func (q *byteQueue) invalidateRequest() {
	if r := q.request; r != nil {
		if buffer, _, _ := js.View(r.view); !r.detached() {
			js.Detach(buffer)
		}
		r.queue, r.view, q.request = nil, nil, nil
	}
}

func (m *Module) defineRequest() {
	class, k := newClass[*byobRequest](m, "ReadableStreamBYOBRequest", 0, nil)
	m.byobRequest = class
	check := func(r *byobRequest, count int) *pull {
		switch {
		case r.queue == nil:
			panic(m.invalidState("This BYOB request has been invalidated"))
		case r.queue.state == closed && count != 0:
			panic(m.invalidState("Controller is closed but view is not zero-length"))
		case r.queue.state != closed && count == 0:
			panic(m.invalidState("View cannot be zero-length"))
		}
		return r.queue.pulls[0]
	}
	k.Getter("view", func(r *byobRequest) js.Value { return js.Or(r.view, js.Null) })
	k.Void("respond", 1, func(r *byobRequest, c js.Call) {
		count := js.ToLength(c.Argument(0))
		if r.queue != nil && r.detached() {
			panic(m.invalidState("Viewed ArrayBuffer is detached"))
		} else if count > check(r, count).room() {
			panic(m.rt.InvalidArgRange("bytesWritten", c.Argument(0), "is invalid"))
		}
		r.queue.respond(count)
	})
	k.Void("respondWithNewView", 1, func(r *byobRequest, c js.Call) {
		view := c.Argument(0)
		m.rt.CheckBytes(view, "view")
		buffer, offset, length := js.View(view)
		if r.queue != nil && js.IsDetached(buffer) {
			panic(m.invalidState("Viewed ArrayBuffer is detached"))
		}
		p := check(r, length)
		if memory, _ := js.Bytes(buffer); offset != p.offset+p.filled || len(memory) != len(p.memory) || length > p.room() {
			panic(m.rt.InvalidArgRange("view", view, "is invalid"))
		}
		if taken := m.takeView(view); len(taken.memory) == len(p.memory) {
			p.memory = taken.memory
		} else {
			copy(p.data()[p.filled:], taken.data())
		}
		r.queue.respond(length)
	})
	k.show(func(r *byobRequest) []js.Value { return []js.Value{js.Or(r.view, js.Null)} }, "view")
}
