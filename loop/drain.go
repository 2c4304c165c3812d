package loop

import (
	"time"

	"golang.org/x/sys/unix"
)

// Drain blocks until the queued writes are done, or the peer has taken nothing for a while. It runs
// no callback, and is for a loop that is about to close.
func (s *Stream) Drain(patience time.Duration) {
	for s.fd >= 0 && s.Queued() > 0 {
		ready, err := unix.Poll([]unix.PollFd{{Fd: int32(s.fd), Events: unix.POLLOUT}}, int(patience.Milliseconds()))
		if ready <= 0 && !isErrno(err, unix.EINTR) {
			return
		}
		s.flush()
	}
}
