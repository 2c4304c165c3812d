package loop

// A system call from deep in a callback costs more than one from the loop, and a peer that is sent one
// answer at a time falls asleep between them. So in a busy poll, small writes to TCP sockets are copied aside
// and sent in bursts, a large one by another processor while the loop goes on. To a script and its peers that
// is a slightly slower network:
//
//   - A write is held only if the kernel is known to have room for it, so it can be reported as done.
//   - Writes leave in the order that they were made, before anything else is done to a socket, and before
//     the poll ends. While a slow callback keeps them waiting, a watchdog sends them.
//   - If the loop has both ends of a connection, a read finds all that was written before it.
//   - If the connection turns out to be broken, the next read says so.

import (
	"runtime"
	"slices"
	"sync/atomic"
	"time"
)

const (
	// busyPoll is the fewest events that are worth a burst.
	busyPoll = 4
	// largeBurst is the fewest writes that are worth waking another processor for.
	largeBurst = 12
	// largestHeld is the size above which copying a write costs more than holding it saves.
	largestHeld = 8 << 10
	// longestHold is how long a burst gathers, unless a single callback takes longer.
	longestHold = 100 * time.Microsecond
	watchPeriod = time.Millisecond

	// emptyRoom is what a socket with nothing unacknowledged is sure to take, when each send counts for
	// sendOverhead more than its size.
	emptyRoom, sendOverhead = 16 << 10, 512
	// sendsToWait is how many sends go by before a socket that was not empty is asked again.
	sendsToWait = 16
)

type burst struct {
	outbox *outbox // nil until it is needed
	// open says that a busy poll is being served.
	open bool
	// dialled says that the loop has made a connection, and so may have both ends of one.
	dialled bool
	// gathered counts the writes that have been held since began.
	gathered int
	began    atomic.Int64

	watchdog *time.Timer
	// watched says that the watchdog is due to run, and used that a write was held since it last did.
	watched, used atomic.Bool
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
	if b.outbox == nil {
		b.outbox, b.watchdog = new(outbox), time.AfterFunc(time.Hour, l.watchBurst)
	}
	if s.held && int(s.room) < size+sendOverhead || !b.outbox.fits(size) {
		l.Flush()
	}
	if s.request != nil || s.writes != nil || !s.findRoom(size) {
		return false
	}
	if b.gathered++; b.gathered == 1 {
		b.began.Store(int64(l.Elapsed()))
		if b.used.Store(true); !b.watched.Swap(true) {
			b.watchdog.Reset(watchPeriod)
		}
	}
	b.outbox.add(s, buffers)
	s.held = true
	s.spend(size)
	return true
}

// findRoom asks the kernel when the count has run out.
func (s *Stream) findRoom(size int) bool {
	if s.room >= 0 && int(s.room) < size+sendOverhead {
		s.room = -sendsToWait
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

// awaitPeer comes before a read.
func (s *Stream) awaitPeer() {
	b := &s.loop.io.burst
	if !b.dialled || !s.isTCP || b.outbox == nil {
		return
	}
	for i := range b.outbox.count.Load() {
		if writer := b.outbox.writes[i].stream; writer != s && writer.portSum() == s.portSum() {
			s.loop.Flush()
			return
		}
	}
}

// portSum is the same for both ends of a connection, and seldom for two connections.
func (s *Stream) portSum() uint16 {
	if s.ports == 0 {
		local, _ := s.LocalAddress() // a broken connection has none, and needs none
		peer, _ := s.PeerAddress()
		s.ports = max(local.Port()+peer.Port(), 1)
	}
	return s.ports
}

func (l *Loop) burstIsDue() bool {
	return l.Elapsed()-time.Duration(l.io.burst.began.Load()) >= longestHold
}

// sendIfDue comes between the events of a poll.
func (l *Loop) sendIfDue() {
	switch b := &l.io.burst; {
	case b.gathered == 0 || !l.burstIsDue():
	case b.gathered < largeBurst || runtime.NumCPU() == 1:
		l.Flush()
	default:
		b.gathered = 0
		// Go keeps the newest goroutine for this processor for some 50 µs, so the second sets the first free.
		go b.outbox.help()
		go b.outbox.help()
	}
}

// watchBurst runs on a goroutine of its own. It keeps going while the loop is busy with bursts, since
// starting a timer for each would wake a thread.
func (l *Loop) watchBurst() {
	b := &l.io.burst
	b.watched.Store(false)
	if (b.used.Swap(false) || b.outbox.count.Load() > 0) && !b.watched.Swap(true) {
		b.watchdog.Reset(watchPeriod)
	}
	if l.burstIsDue() {
		b.outbox.help()
	}
}

// Flush sends the writes that are being held. It must come before anything that could end the process
// without closing the loop.
func (l *Loop) Flush() {
	b := &l.io.burst
	if b.outbox == nil || b.outbox.count.Load() == 0 {
		return
	}
	b.gathered = 0
	writes := b.outbox.empty()
	defer clear(writes)
	for _, w := range writes {
		s := w.stream
		if s.held = false; w.err != nil && s.broken == nil {
			s.broken = w.err
		} else if len(w.unsent) > 0 {
			s.Write([][]byte{slices.Clone(w.unsent)}, nil)
		}
	}
}
