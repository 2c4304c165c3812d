package loop

import "iter"

// A Handle is something long-lived, such as a socket, a server, a child or a port. It keeps the
// loop alive while it is both active and referenced. Embed it, and call Open before anything else.
type Handle struct {
	// Kind is Node's name for the resource, such as "TCPSocketWrap".
	Kind string
	// Origin is where the handle was made, if the loop has an Observer.
	Origin *Origin
	// Owner, if set, is what the handle serves. The loop only lists it.
	Owner any

	loop    *Loop
	link    link[Handle]
	release func()
	active  bool
	unref   bool
}

// Open registers an inactive, referenced handle. release frees what it holds, such as its
// descriptor. It runs once, when the handle or the whole loop is closed, and may be nil.
func (h *Handle) Open(l *Loop, kind string, release func()) {
	*h = Handle{Kind: kind, Origin: l.origin(), loop: l, release: release}
	l.handles.push(&h.link, h)
}

// AlsoRelease adds to what an open handle does when it is closed.
func (h *Handle) AlsoRelease(more func()) {
	release := h.release
	h.release = func() {
		if release != nil {
			release()
		}
		more()
	}
}

// Loop returns the loop that the handle was opened on.
func (h *Handle) Loop() *Loop { return h.loop }

// SetActive says whether the handle is waiting for something, as a socket does while it reads.
func (h *Handle) SetActive(active bool) { h.set(active && !h.Closed(), h.unref) }

// SetRef says whether the handle may keep the loop alive. It is a flag, not a count.
func (h *Handle) SetRef(ref bool) { h.set(h.active, !ref) }

// HasRef returns what SetRef last said.
func (h *Handle) HasRef() bool { return !h.unref }

// KeepsAlive reports whether the handle is active and referenced.
func (h *Handle) KeepsAlive() bool { return h.active && !h.unref }

// Closed reports whether Close was called, or Open never was.
func (h *Handle) Closed() bool { return !h.link.linked() }

// Close releases the handle now, and runs closed, unless it is nil, in the close phase. Closing
// again does nothing.
func (h *Handle) Close(closed func()) {
	if h.Closed() {
		return
	}
	h.set(false, h.unref)
	h.link.unlink()
	if h.release != nil {
		h.release()
	}
	if closed != nil {
		h.loop.closing = append(h.loop.closing, closed)
	}
}

func (h *Handle) set(active, unref bool) {
	if h.KeepsAlive() {
		h.loop.keptAlive--
	}
	h.active, h.unref = active, unref
	if h.KeepsAlive() {
		h.loop.keptAlive++
	}
}

// A Request is one operation in flight, such as a write, a connect or a pool job. It keeps the loop
// alive from Begin to End, and may then be used again.
type Request struct {
	// Kind is Node's name for the resource, such as "FSReqCallback".
	Kind string
	// Origin is where the request was made, if the loop has an Observer.
	Origin *Origin

	loop *Loop
	link link[Request]
	job  *Job // if the pool serves it
}

// Begin marks the request as in flight. It does nothing if it already is.
func (r *Request) Begin(l *Loop, kind string) {
	if !r.link.linked() {
		r.Kind, r.Origin, r.loop = kind, l.origin(), l
		l.requests.push(&r.link, r)
		l.keptAlive++
	}
}

// End marks the request as finished. It does nothing if it is not in flight.
func (r *Request) End() {
	if r.link.linked() {
		r.link.unlink()
		r.loop.keptAlive--
	}
}

// A Resource describes a request, handle, timer or immediate that is referenced.
type Resource struct {
	Kind   string
	Origin *Origin
	// Idle marks a handle that is open but waits for nothing, and so does not keep the loop alive.
	Idle bool
	// Owner is a handle's.
	Owner any
	// IsRequest marks a request.
	IsRequest bool
}

// Resources lists the requests, then the referenced handles, timers and immediates.
func (l *Loop) Resources() iter.Seq[Resource] {
	return func(yield func(Resource) bool) {
		_ = l.requests.each(func(r *Request) bool { return yield(Resource{Kind: r.Kind, Origin: r.Origin, IsRequest: true}) }) &&
			l.handles.each(func(h *Handle) bool {
				return h.unref || yield(Resource{Kind: h.Kind, Origin: h.Origin, Idle: !h.active, Owner: h.Owner})
			}) &&
			l.timers.each(func(t *Timer) bool { return t.unref || yield(Resource{Kind: "Timeout", Origin: t.origin}) }) &&
			l.immediates.queue.each(func(i *Immediate) bool { return i.unref || yield(Resource{Kind: "Immediate", Origin: i.origin}) })
	}
}
