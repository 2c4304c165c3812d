package loop

import (
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// An outbox is a queue of writes that the loop adds to while any one goroutine sends from it.
type outbox struct {
	writes [maxEvents]heldWrite
	count  atomic.Int32

	// sending is held by whoever sends, and guards the counts of what is sent. A helper gives it up when the
	// loop wants it.
	sending         sync.Mutex
	wanted          atomic.Bool
	sent, sentBytes int

	// Each write's bytes follow those of the one before.
	size int
	data [128 << 10]byte
}

type heldWrite struct {
	stream *Stream
	end    int
	// The outcome is nothing, an error that the kernel will not repeat, or bytes that it had no memory for.
	err    error
	unsent []byte
}

func (o *outbox) fits(size int) bool {
	return o.size+size <= len(o.data) && int(o.count.Load()) < len(o.writes)
}

func (o *outbox) add(s *Stream, buffers [][]byte) {
	for _, buffer := range buffers {
		o.size += copy(o.data[o.size:], buffer)
	}
	o.writes[o.count.Load()] = heldWrite{stream: s, end: o.size}
	o.count.Add(1)
}

// sendNext sends the next stream's run of writes, and reports whether there was one and the kernel is done with it.
func (o *outbox) sendNext() bool {
	last, count := o.sent, int(o.count.Load())
	if last == count {
		return false
	}
	for last+1 < count && o.writes[last+1].stream == o.writes[last].stream {
		last++
	}
	w := &o.writes[last]
	n, err := send(w.stream.fd, o.data[o.sentBytes:w.end])
	switch {
	case err == nil && o.sentBytes+n < w.end:
		o.sentBytes += n
		return false
	case isErrno(err, unix.EAGAIN), isErrno(err, unix.ENOBUFS):
		return false
	case !isErrno(err, unix.EPIPE):
		w.err = err
	}
	o.sent, o.sentBytes = last+1, w.end
	return true
}

// help sends on the loop's behalf, unless someone already is.
func (o *outbox) help() {
	if !o.sending.TryLock() {
		return
	}
	defer o.sending.Unlock()
	for more := true; more && !o.wanted.Load(); {
		more = o.sendNext()
	}
}

// patience is how often the loop tries for the lock before it sleeps: for about as long as a send takes.
const patience = 20_000

// empty sends what is left, and returns all the writes, which are valid until the next is added.
func (o *outbox) empty() []heldWrite {
	o.wanted.Store(true)
	for tries := 0; !o.sending.TryLock(); tries++ {
		if tries == patience {
			o.sending.Lock()
			break
		}
	}
	defer o.sending.Unlock()
	o.wanted.Store(false)
	for more := true; more; {
		more = o.sendNext()
	}
	writes := o.writes[:o.count.Swap(0)]
	for i := o.sent; i < len(writes); i++ {
		w := &writes[i]
		w.unsent = o.data[min(o.sentBytes, w.end):w.end]
		o.sentBytes = max(o.sentBytes, w.end)
	}
	o.size, o.sent, o.sentBytes = 0, 0, 0
	return writes
}
