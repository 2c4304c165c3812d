package loop

import (
	"sync/atomic"
	"time"
)

// Usage says how a loop has spent its time.
type Usage struct {
	// Began is the reading of Elapsed at which the loop first ran, or 0.
	Began time.Duration
	// Idle is the time since then that went on waiting in polls, and Active is the rest.
	Idle, Active time.Duration
}

type usage struct {
	began atomic.Int64
	// While the loop waits, the time at which it began to is taken from idle, which makes that
	// negative. One word then gives a reader both the total and the wait in progress.
	idle atomic.Int64
}

func (u *usage) rest(now time.Duration)   { u.idle.Add(-int64(now)) }
func (u *usage) resume(now time.Duration) { u.idle.Add(int64(now)) }

// Usage is safe from any goroutine.
func (l *Loop) Usage() Usage {
	began, idle, now := time.Duration(l.usage.began.Load()), time.Duration(l.usage.idle.Load()), l.Elapsed()
	if began == 0 {
		return Usage{}
	}
	if idle < 0 {
		idle += now
	}
	return Usage{began, idle, now - began - idle}
}
