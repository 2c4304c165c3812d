package loop

// A small send to a process on the same machine spends a third of its time in waking that process,
// which is asleep again by the time of the next. So the answers to one poll's events leave in a burst,
// and the peer is woken once. It is the kernel that holds them back: each write succeeds or fails as it
// would have, and what was written leaves even if the loop blocks or the process dies.

import "time"

const (
	// longestHold is how long a burst may gather, unless a single callback takes longer.
	longestHold = 400 * time.Microsecond
	// mostHeld is few enough that the peer works on one burst while the loop gathers the next.
	mostHeld = 16
	// largestHeld is the size above which waking the peer is a small part of a send.
	largestHeld = 8 << 10
)

type burst struct {
	streams []*Stream
	began   time.Duration
	// open says that the poll has more events to serve, and that callbacks have lately been quick.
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
		s.held = false // the send takes what was held with it
		return false
	}
	if len(b.streams) == 0 {
		if b.began = s.loop.Elapsed(); b.began < b.resumeAt {
			return false
		}
	}
	if !s.held {
		s.held, b.streams = true, append(b.streams, s)
	}
	return true
}

func (s *Stream) release() {
	if s.held {
		s.held = false
		push(s.fd)
	}
}

// endBurstIfDue follows each event of a poll.
func (l *Loop) endBurstIfDue() {
	b := &l.io.burst
	if len(b.streams) == 0 {
		return
	}
	now := l.Elapsed()
	held := now - b.began
	if b.open && held < longestHold && len(b.streams) < mostHeld {
		return
	}
	if held > 2*longestHold { // slow callbacks thus delay answers for at most a twentieth of the time
		b.resumeAt = now + 20*held
	}
	for _, s := range b.streams {
		s.release()
	}
	clear(b.streams)
	b.streams = b.streams[:0]
}
