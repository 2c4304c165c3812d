package loop

// A system call from deep in a callback costs a third more than one from the loop, and a peer that is sent
// one answer at a time falls asleep between them. So in a busy poll, small writes to TCP sockets are copied
// aside and sent in bursts, between callbacks. To a script and its peers that is a slightly slower network:
//
//   - A write is held only if the kernel is known to have room for it, so it can be reported as done.
//   - Writes leave in the order that they were made, before anything else is done to a socket, and before
//     the poll ends. While a slow callback keeps them waiting, a watchdog sends them.
//   - If the connection turns out to be broken, the next read says so.

import (
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// busyPoll is the fewest events that are worth a burst.
	busyPoll = 4
	// mostHeld is few enough that a peer works on one burst while the loop gathers the next.
	mostHeld = 16
	// largestHeld is the size above which copying a write costs more than holding it saves.
	largestHeld = 8 << 10
	// longestHold is how long a burst may gather, unless a single callback takes longer.
	longestHold = 400 * time.Microsecond
	watchPeriod = time.Millisecond

	// emptyRoom is what a socket with nothing unacknowledged is sure to take, when each send counts for
	// sendOverhead more than its size.
	emptyRoom, sendOverhead = 16 << 10, 512
)

type burst struct {
	// mu guards the five fields that the watchdog sees. Only the loop adds to held, or empties it.
	mu    sync.Mutex
	held  []heldWrite // at most one for each stream
	data  []byte
	began time.Duration
	// watched says that the watchdog is due to run, and used that a write was held since it last did.
	watched, used bool

	watchdog *time.Timer
	// open says that a busy poll is being served.
	open bool
	// resumeAt ends the pause that follows a slow callback.
	resumeAt time.Duration
}

// A heldWrite is the range of the burst's data that a stream has yet to send.
type heldWrite struct {
	stream   *Stream
	from, to int
	err      error
}

// hold takes a write into the burst, if it can.
func (s *Stream) hold(buffers [][]byte) bool {
	l, b, size := s.loop, &s.loop.io.burst, 0
	for _, buffer := range buffers {
		size += len(buffer)
	}
	// A stream that is reading has heard of any earlier failure, and will hear of a later one.
	if !b.open || !s.isTCP || s.reader == nil || s.blocking || size > largestHeld {
		return false
	}
	last := len(b.held) - 1
	extends := last >= 0 && b.held[last].stream == s
	if slices.ContainsFunc(b.held, func(w heldWrite) bool { return w.stream == s }) && (!extends || int(s.room) < size+sendOverhead) {
		l.Flush()
		extends = false
	}
	if s.request != nil || s.writes != nil || !s.findRoom(size) {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.held) == 0 {
		if b.began = l.Elapsed(); b.began < b.resumeAt {
			return false
		}
	}
	if !extends {
		b.held = append(b.held, heldWrite{stream: s, from: len(b.data)})
	}
	for _, buffer := range buffers {
		b.data = append(b.data, buffer...)
	}
	b.held[len(b.held)-1].to = len(b.data)
	s.spend(size)
	l.startWatchdog()
	return true
}

// findRoom asks the kernel when the count has run out. After a no it waits for some sends before asking again.
func (s *Stream) findRoom(size int) bool {
	if s.room >= 0 && int(s.room) < size+sendOverhead {
		s.room = -mostHeld
		if queued, err := unacknowledged(s.fd); queued == 0 && err == nil {
			s.room = emptyRoom
		}
	}
	return s.room > 0
}

// spend counts a send against the room.
func (s *Stream) spend(size int) {
	if s.room < 0 {
		s.room++
	} else {
		s.room = int32(max(int(s.room)-size-sendOverhead, 0))
	}
}

func (l *Loop) startWatchdog() {
	b := &l.io.burst
	if b.watchdog == nil {
		b.watchdog = time.AfterFunc(time.Hour, l.watchBurst) // which must not run until it is stored
	}
	if !b.watched {
		b.watchdog.Reset(watchPeriod)
	}
	b.watched, b.used = true, true
}

// watchBurst runs on a goroutine of its own. It keeps going while the loop is busy with bursts, since starting
// a timer for each would wake a thread.
func (l *Loop) watchBurst() {
	b := &l.io.burst
	if !b.mu.TryLock() { // the loop is at work on it
		b.watchdog.Reset(watchPeriod)
		return
	}
	defer b.mu.Unlock()
	if b.watched, b.used = b.used, false; b.watched {
		b.watchdog.Reset(watchPeriod)
	}
	if l.Elapsed()-b.began > longestHold {
		b.send()
	}
}

func (b *burst) send() {
	for i := range b.held {
		if w := &b.held[i]; w.from < w.to && w.err == nil {
			n, err := send(w.stream.fd, b.data[w.from:w.to])
			w.from, w.err = w.from+max(n, 0), err
		}
	}
}

// Flush sends the writes that are being held. It must come before anything that could end the process
// without closing the loop.
func (l *Loop) Flush() {
	b := &l.io.burst
	if len(b.held) == 0 {
		return
	}
	b.mu.Lock()
	b.send()
	held := b.held
	b.held = b.held[:0]
	b.mu.Unlock()
	for _, w := range held {
		switch s := w.stream; {
		case w.from == w.to:
		case w.err == nil || isErrno(w.err, unix.EAGAIN) || isErrno(w.err, unix.ENOBUFS): // the kernel is short of memory
			s.Write([][]byte{slices.Clone(b.data[w.from:w.to])}, nil)
		case !isErrno(w.err, unix.EPIPE): // the kernel tells that one again, but the others only once
			s.broken = w.err
		}
	}
	clear(held)
	b.data = b.data[:0]
}

// flushIfDue follows each event of a poll.
func (l *Loop) flushIfDue() {
	b := &l.io.burst
	if len(b.held) == 0 {
		return
	}
	now := l.Elapsed()
	age := now - b.began
	if age > 2*longestHold { // slow callbacks thus delay answers for at most a twentieth of the time
		b.resumeAt = now + 20*min(age, watchPeriod)
	}
	if age >= longestHold || len(b.held) >= mostHeld {
		l.Flush()
	}
}
