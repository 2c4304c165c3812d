package loop

// A small send to a process on the same machine spends a third of its time in waking that process,
// which is asleep again by the time of the next. So the answers to one poll's events leave in a burst,
// and the peer is woken once. It is the kernel that holds them back: each write succeeds or fails as it
// would have, and what was written leaves even if the process dies. While a callback keeps the loop from
// ending a burst, a watchdog does it.

import (
	"slices"
	"sync"
	"time"
)

const (
	// longestHold is how long a burst may gather, unless a single callback takes longer.
	longestHold = 400 * time.Microsecond
	watchPeriod = time.Millisecond
	// mostHeld is few enough that the peer works on one burst while the loop gathers the next.
	mostHeld = 16
	// largestHeld is the size above which waking the peer is a small part of a send.
	largestHeld = 8 << 10
)

type burst struct {
	// mu guards the three fields that the watchdog sees. Only the loop changes held, so it reads that freely.
	mu   sync.Mutex
	held []int // descriptors, each of which leaves the list before it is closed
	// watched says that the watchdog is due to run, and used that a send was held since it last did.
	watched, used bool

	watchdog *time.Timer
	began    time.Duration
	// open says that the poll has more events to serve.
	open bool
	// resumeAt ends the pause that follows a slow callback.
	resumeAt time.Duration
}

// SendInBursts lets what is written during a poll wait for the poll's other events, if the stream was
// accepted from the same machine. It suits a server that answers many requests.
func (s *Stream) SendInBursts() { s.bursts = s.nearby }

// joinBurst reports whether a send of this size is to be held back.
func (s *Stream) joinBurst(size int) bool {
	b := &s.loop.io.burst
	if !s.bursts || !b.open || size > largestHeld {
		return false
	}
	if len(b.held) == 0 {
		if b.began = s.loop.Elapsed(); b.began < b.resumeAt {
			return false
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.used = true; !slices.Contains(b.held, s.fd) {
		b.held = append(b.held, s.fd)
	}
	if b.watchdog == nil {
		b.watchdog = time.AfterFunc(watchPeriod, b.watch)
	} else if !b.watched {
		b.watchdog.Reset(watchPeriod)
	}
	b.watched = true
	return true
}

// watch runs on a goroutine of its own. It keeps going while the loop is busy with bursts, since starting
// a timer for each would wake a thread, and it leaves the list alone, since the callback may write more.
func (b *burst) watch() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.watched = b.used || len(b.held) > 0; b.watched {
		b.watchdog.Reset(watchPeriod)
	}
	b.used = false
	for _, fd := range b.held {
		push(fd)
	}
}

// leave sends what a descriptor holds, ahead of closing it: a reset would throw that away.
func (b *burst) leave(fd int) {
	if at := slices.Index(b.held, fd); at >= 0 {
		b.mu.Lock()
		defer b.mu.Unlock()
		push(fd)
		b.held = slices.Delete(b.held, at, at+1)
	}
}

// endBurstIfDue follows each event of a poll.
func (l *Loop) endBurstIfDue() {
	b := &l.io.burst
	if len(b.held) == 0 {
		return
	}
	now := l.Elapsed()
	age := now - b.began
	if b.open && age < longestHold && len(b.held) < mostHeld {
		return
	}
	if age > 2*longestHold { // slow callbacks thus delay answers for at most a twentieth of the time
		b.resumeAt = now + 20*min(age, watchPeriod)
	}
	for _, fd := range b.held {
		push(fd)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.held = b.held[:0]
}
