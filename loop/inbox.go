package loop

import (
	"sync"
	"sync/atomic"
)

// The inbox is the one way into a loop from other goroutines.
type inbox struct {
	filled atomic.Bool // lets a busy loop look without the lock

	mu        sync.Mutex
	callbacks []Callback
	wake      func() // set while the loop is parked
	closed    bool

	spare []Callback // the array of the previous delivery
}

// Post runs callback on the loop's goroutine, in the poll phase. It is safe from any goroutine, and
// reports false if the loop is closed. It does not keep the loop alive: hold a Handle or a Request
// for that.
func (l *Loop) Post(callback func()) bool { return l.inbox.post(Func(callback)) }

func (in *inbox) post(callback Callback) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.closed {
		return false
	}
	in.callbacks = append(in.callbacks, callback)
	in.filled.Store(true)
	if in.wake != nil {
		in.wake()
		in.wake = nil
	}
	return true
}

// setWake says how to wake the loop that is about to park, or nil once it is back. It reports
// whether the inbox is empty, as it must be for the loop to park.
func (in *inbox) setWake(wake func()) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.wake = wake
	return len(in.callbacks) == 0
}

// deliver runs what has been posted so far, and returns how much that was.
func (in *inbox) deliver() int {
	if !in.filled.Load() {
		return 0
	}
	in.mu.Lock()
	batch := in.callbacks
	in.callbacks, in.spare = in.spare, nil
	in.filled.Store(false)
	in.mu.Unlock()

	for _, callback := range batch {
		callback.Run()
	}
	clear(batch)
	in.spare = batch[:0]
	return len(batch)
}

func (in *inbox) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed, in.callbacks, in.wake = true, nil, nil
}
