package loop

// The loop never blocks in the kernel itself. It asks its poller without waiting, and then parks on
// the poller's own descriptor through Go's scheduler, from which another goroutine wakes it by
// setting a deadline in the past. That takes a tenth of the time of an eventfd's round trip.

import (
	"os"
	"syscall"
	"time"
)

// Events is a set of conditions on a descriptor.
type Events uint8

// The conditions. An error or a hang-up is reported as all that the watcher wants, so that its next
// read or write finds out which.
const (
	Readable Events = 1 << iota
	Writable
)

// A poller is the kernel's side of watching descriptors: epoll or kqueue. It is level-triggered.
type poller interface {
	// fd is readable while any event is ready, unless it is muted.
	fd() int
	// mute keeps events from Go's scheduler, which would wake a thread for each while the loop is busy, and
	// whose looking would change their order. It reports whether that is a change. An event that came while
	// it was muted may wake nobody.
	mute(muted bool) bool
	// close leaves fd open.
	close()
	change(fd int, from, to Events) error
	// ready appends the events that are ready now, without waiting.
	ready(events []event) []event
}

type event struct {
	fd     int
	events Events
}

const maxEvents = 256

// A Watcher runs a callback in the poll phase while its descriptor is ready. It does not keep the
// loop alive, and does not own the descriptor. A descriptor has one watcher at a time.
type Watcher struct {
	io    *watchers
	ready func(Events)
	fd    int
	want  Events
}

// Init binds the watcher to a descriptor. It wants nothing yet.
func (w *Watcher) Init(l *Loop, fd int, ready func(Events)) {
	*w = Watcher{io: &l.io, fd: fd, ready: ready}
}

// Wants returns the conditions that are being watched.
func (w *Watcher) Wants() Events { return w.want }

// Want replaces the conditions to watch. The error is a syscall.Errno.
func (w *Watcher) Want(events Events) error {
	if events == w.want {
		return nil
	}
	if events == 0 {
		w.Stop()
		return nil
	}
	io := w.io
	if err := io.open(); err != nil {
		return err
	}
	if err := io.poller.change(w.fd, w.want, events); err != nil {
		return err
	}
	if w.want == 0 {
		if w.fd >= len(io.byFD) {
			io.byFD = append(io.byFD, make([]*Watcher, w.fd+1-len(io.byFD))...)
		}
		io.byFD[w.fd] = w
		io.count++
	}
	w.want = events
	return nil
}

// Stop ends the watching. It must come before the descriptor is closed.
func (w *Watcher) Stop() {
	if w.want == 0 {
		return
	}
	io := w.io
	_ = io.poller.change(w.fd, w.want, 0) // fails only if a script has closed the descriptor under us
	io.byFD[w.fd], w.want = nil, 0
	io.count--
	// The number may be given to a new descriptor before this poll's events are all served.
	for i := range io.batch {
		if io.batch[i].fd == w.fd {
			io.batch[i].events = 0
		}
	}
}

type watchers struct {
	byFD  []*Watcher
	count int
	batch []event // the events of the current poll
	burst burst
	// busyTurns counts the polls that have found events since the loop last had to wait.
	busyTurns int

	poller poller // nil until needed
	file   *os.File
	conn   syscall.RawConn
	// These two are made once, as every park passes them on.
	wake  func()
	check func(uintptr) bool
}

func (io *watchers) open() error {
	if io.poller != nil {
		return nil
	}
	p, err := newPoller()
	if err != nil {
		return err
	}
	_ = syscall.SetNonblock(p.fd(), true) // this is what makes os.NewFile use Go's poller
	io.poller, io.file = p, os.NewFile(uintptr(p.fd()), "poller")
	io.conn, _ = io.file.SyscallConn() // fails only for a nil file
	io.wake = func() { _ = io.file.SetReadDeadline(time.Unix(0, 1)) }
	io.check = func(uintptr) bool {
		if io.collect() {
			io.busyTurns++
			return true
		}
		io.busyTurns = 0
		return io.poller.mute(false) && io.collect()
	}
	return nil
}

func (io *watchers) close() {
	if io.file != nil {
		io.poller.close()
		_ = io.file.Close()
	}
}

func (io *watchers) collect() bool {
	if io.count > 0 {
		io.batch = io.poller.ready(io.batch[:0])
	}
	return len(io.batch) > 0
}

func (l *Loop) poll(timeout time.Duration, reason WaitReason) {
	l.enter(PhasePoll)
	io := &l.io
	if timeout == 0 || l.inbox.filled.Load() {
		if io.collect() {
			io.poller.mute(true)
		}
	} else {
		l.usage.rest(l.Elapsed())
		l.park(timeout)
		l.usage.resume(l.Elapsed())
	}
	if l.Observer != nil {
		l.Observer.Polled(timeout, reason)
	}
	io.burst.open = l.SendsInBursts && len(io.batch) >= busyPoll
	for i := range io.batch {
		l.sendIfDue()
		if e := io.batch[i]; e.events != 0 && e.fd < len(io.byFD) {
			if w := io.byFD[e.fd]; w != nil && e.events&w.want != 0 {
				w.ready(e.events & w.want)
			}
		}

	}
	io.burst.open = false
	l.Flush()
	l.metrics.Events += uint64(len(io.batch) + l.inbox.deliver())
	io.batch = io.batch[:0]
}

// park waits for an event, a post or the timeout.
func (l *Loop) park(timeout time.Duration) {
	io := &l.io
	var deadline time.Time
	if timeout != Forever {
		deadline = time.Now().Add(timeout)
	}
	if io.open() != nil || io.file.SetReadDeadline(deadline) != nil {
		// With no descriptor to spare for a poller, nothing is being watched: look again soon.
		time.Sleep(time.Millisecond)
		io.collect()
		return
	}
	if l.inbox.setWake(io.wake) {
		_ = io.conn.Read(io.check) // the only error is the deadline
	}
	l.inbox.setWake(nil)
	if io.busyTurns > 1 || len(io.batch) > 1 {
		io.poller.mute(true)
	}
}
