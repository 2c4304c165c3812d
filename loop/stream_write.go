package loop

import "golang.org/x/sys/unix"

// maxVectors is IOV_MAX, the most buffers that one system call takes.
const maxVectors = 1024

type write struct {
	buffers     [][]byte
	descriptors []int
	done        func(error)
	err         error
}

// writeQueue holds the writes that wait for room, then those that wait for their callbacks.
type writeQueue struct {
	Request
	waiting, finished []write
	bytes             int
	shutdown          func(error)
}

// TryWrite writes what the kernel takes now, and returns the buffers that are left, in the same array.
// It writes nothing while earlier writes wait.
func (s *Stream) TryWrite(buffers [][]byte) ([][]byte, error) {
	switch {
	case s.fd < 0:
		return nil, unix.EBADF
	case s.shut:
		return nil, unix.EPIPE
	case s.hold(buffers):
		return nil, nil
	}
	if s.loop.Flush(); s.request != nil || s.writes != nil && len(s.writes.waiting) > 0 {
		return buffers, nil
	}
	w := write{buffers: buffers}
	_, err := s.writeSome(&w)
	return w.buffers, err
}

// Write queues buffers, which must not change until done runs. It never calls done before it returns.
// Descriptors, on a Unix socket, travel with the first byte, and must stay open until then too.
func (s *Stream) Write(buffers [][]byte, done func(error), descriptors ...int) {
	s.loop.Flush()
	q := s.queue("SimpleWriteWrap")
	w := write{buffers: buffers, descriptors: descriptors, done: done}
	if s.shut {
		w.err = unix.EPIPE
		q.finished = append(q.finished, w)
		s.loop.Defer(s.report)
		return
	}
	for _, b := range buffers {
		q.bytes += len(b)
	}
	if q.waiting = append(q.waiting, w); len(q.waiting) == 1 && s.request == nil {
		if s.flush(); len(q.waiting) == 0 {
			s.loop.Defer(s.report)
		}
	}
}

// Queued counts the bytes that wait for room in the kernel.
func (s *Stream) Queued() int {
	if s.writes == nil {
		return 0
	}
	return s.writes.bytes
}

// Shutdown ends the writing side once the queue is empty, and then runs done.
func (s *Stream) Shutdown(done func(error)) error {
	if s.fd < 0 || s.shut {
		return unix.ENOTCONN
	}
	s.loop.Flush()
	s.shut = true
	s.queue("SimpleShutdownWrap").shutdown = done
	s.loop.Defer(s.report)
	return nil
}

func (s *Stream) queue(kind string) *writeQueue {
	if s.writes == nil {
		s.writes = &writeQueue{}
	}
	s.writes.Begin(s.loop, kind)
	return s.writes
}

// flush writes until the queue is empty or the kernel is full.
func (s *Stream) flush() {
	q := s.writes
	for len(q.waiting) > 0 {
		w := &q.waiting[0]
		n, err := s.writeSome(w)
		if q.bytes -= n; err == nil && len(w.buffers) > 0 {
			if err = s.watch(Writable, true); err == nil {
				return
			}
		}
		q.finishFirst(err)
	}
	_ = s.watch(Writable, false) // narrowing cannot fail
}

func (q *writeQueue) finishFirst(err error) {
	for _, b := range q.waiting[0].buffers {
		q.bytes -= len(b)
	}
	q.finished = append(q.finished, write{done: q.waiting[0].done, err: err})
	q.waiting[0] = write{}
	q.waiting = q.waiting[1:]
}

func (q *writeQueue) failAll(err error) {
	for len(q.waiting) > 0 {
		q.finishFirst(err)
	}
}

// report runs the callbacks of finished writes, and then a shutdown that was waiting for them.
func (s *Stream) report() {
	q := s.writes
	if q == nil {
		return
	}
	finished := q.finished
	q.finished = nil
	for _, w := range finished {
		if w.done != nil {
			w.done(w.err)
		}
	}
	if len(q.waiting) > 0 || len(q.finished) > 0 || s.request != nil {
		return
	}
	q.End()
	s.writes = nil
	switch {
	case q.shutdown == nil:
	case s.Closed():
		q.shutdown(unix.ECANCELED)
	default:
		q.shutdown(unix.Shutdown(s.fd, unix.SHUT_WR))
	}
}

// writeSome takes from w what the kernel has room for, and returns how many bytes that was.
func (s *Stream) writeSome(w *write) (int, error) {
	total := 0
	for w.advance(0); len(w.buffers) > 0; {
		batch := w.buffers[:min(len(w.buffers), maxVectors)]
		n, err := s.writeOnce(batch, w.descriptors)
		switch {
		case isErrno(err, unix.EINTR):
			continue
		case isErrno(err, unix.EAGAIN) && s.blocking:
			_, _ = unix.Poll([]unix.PollFd{{Fd: int32(s.fd), Events: unix.POLLOUT}}, -1) // the next write reports any error
			continue
		case isErrno(err, unix.EAGAIN), isErrno(err, unix.ENOBUFS):
			return total, nil
		case err != nil:
			return total, err
		}
		after := len(w.buffers) - len(batch)
		w.descriptors = nil
		w.advance(n)
		s.spend(n)
		if total += n; len(w.buffers) > after && !s.blocking {
			break
		}
	}
	return total, nil
}

func (s *Stream) writeOnce(buffers [][]byte, descriptors []int) (int, error) {
	switch {
	case len(descriptors) > 0:
		return unix.SendmsgBuffers(s.fd, buffers, unix.UnixRights(descriptors...), nil, 0)
	case s.isSocket:
		if data := s.loop.join(buffers); data != nil {
			return send(s.fd, data)
		}
	}
	return unix.Writev(s.fd, buffers)
}

// join returns the buffers as one, or nil if copying them would cost more than a vector does.
func (l *Loop) join(buffers [][]byte) []byte {
	if len(buffers) == 1 {
		return buffers[0]
	}
	l.joined = l.joined[:0]
	for _, b := range buffers {
		if len(l.joined)+len(b) > largestHeld {
			return nil
		}
		l.joined = append(l.joined, b...)
	}
	return l.joined
}

// advance drops n bytes from the front, and any empty buffers that follow.
func (w *write) advance(n int) {
	for len(w.buffers) > 0 && n >= len(w.buffers[0]) {
		n -= len(w.buffers[0])
		w.buffers = w.buffers[1:]
	}
	if n > 0 {
		w.buffers[0] = w.buffers[0][n:]
	}
}
