// Package loop is an event loop with the phases and rules of libuv, as Node drives it.
//
// It knows no JavaScript. One goroutine owns a loop: it calls Run, every callback runs on it, and
// only it may touch the loop's handles. Other goroutines reach the loop through Post alone.
package loop

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/gonode/gonode/threadpool"
)

// A Callback is what a timer or an immediate runs. It is an interface so that a value which embeds
// a Timer can be its own callback, at no allocation.
type Callback interface {
	Run()
}

// Func makes a function a Callback.
type Func func()

// Run calls f.
func (f Func) Run() { f() }

// A Loop runs callbacks until nothing keeps it alive.
type Loop struct {
	// Observer, if set, is told what the loop does.
	Observer Observer
	// SendsInBursts lets a busy poll hold small writes for a moment. It is for a loop whose owner knows when
	// the process is about to end, and calls Flush.
	SendsInBursts bool

	pool    *threadpool.Pool
	started time.Time
	metrics Metrics
	usage   usage
	ctx     context.Context
	cancel  context.CancelFunc

	keptAlive  int // active referenced handles, and unfinished requests
	handles    list[Handle]
	requests   list[Request]
	pending    []func()
	spare      []func() // the array of the previous pending pass
	closing    []func()
	immediates immediates
	timers     timers
	io         watchers
	inbox      inbox
	catching   [maxSignal + 1]atomic.Int32
	readBuffer []byte // shared by all reads, as each is handed on before the next
	joined     []byte // the same for small writes of several buffers
}

// New returns a loop that sends its blocking work to pool.
func New(pool *threadpool.Pool) *Loop {
	l := &Loop{pool: pool, started: time.Now()}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	return l
}

// Run returns when nothing keeps the loop alive. It may be called again.
func (l *Loop) Run() {
	l.usage.began.CompareAndSwap(0, int64(l.Elapsed()))
	if l.Alive() {
		l.runTimers()
	}
	for l.Alive() {
		l.metrics.Iterations++
		l.runPending()
		l.poll(l.pollTimeout())
		for pass := 0; pass < 8 && len(l.pending) > 0; pass++ {
			l.runPending()
		}
		l.runImmediates()
		l.runClosing()
		l.runTimers()
	}
	l.enter(PhaseNone)
}

// Alive reports whether Run has anything to wait for.
func (l *Loop) Alive() bool {
	return l.keptAlive > 0 || l.timers.referenced > 0 || l.hasWorkNow()
}

func (l *Loop) hasWorkNow() bool {
	return len(l.pending) > 0 || len(l.closing) > 0 || l.immediates.referenced > 0
}

// pollTimeout says how long the poll may wait, and why.
func (l *Loop) pollTimeout() (time.Duration, WaitReason) {
	switch {
	case len(l.pending) > 0:
		return 0, WaitPending
	case l.immediates.referenced > 0:
		return 0, WaitImmediates
	case len(l.closing) > 0:
		return 0, WaitClosing
	case !l.Alive():
		return 0, WaitEnding
	case len(l.timers.heap) > 0:
		return time.Duration(max(l.timers.heap[0].expiry-l.Now(), 0)) * time.Millisecond, WaitTimer
	}
	return Forever, WaitIO
}

// Defer puts off an I/O callback to the pending phase, as for a write that finished at once.
func (l *Loop) Defer(callback func()) {
	l.pending = append(l.pending, callback)
}

func (l *Loop) runPending() {
	l.enter(PhasePending)
	batch := l.pending
	l.pending, l.spare = l.spare, nil
	for _, callback := range batch {
		callback()
	}
	clear(batch)
	l.spare = batch[:0]
}

// runClosing runs close callbacks, the last closed first.
func (l *Loop) runClosing() {
	l.enter(PhaseClose)
	batch := l.closing
	l.closing = nil
	for i := len(batch) - 1; i >= 0; i-- {
		batch[i]()
	}
}

// Now reads the clock afresh, in whole milliseconds since the loop was made.
func (l *Loop) Now() int64 { return l.Elapsed().Milliseconds() }

// Elapsed is Now at the clock's full resolution.
func (l *Loop) Elapsed() time.Duration { return time.Since(l.started) }

// Started returns the moment that Now counts from.
func (l *Loop) Started() time.Time { return l.started }

// Pool returns the pool that the loop sends its blocking work to.
func (l *Loop) Pool() *threadpool.Pool { return l.pool }

// Context ends when the loop is cancelled or closed, so that long work can give up.
func (l *Loop) Context() context.Context { return l.ctx }

// Cancel ends the loop's Context, ahead of Close. It is safe from any goroutine.
func (l *Loop) Cancel() { l.cancel() }

// Close releases every handle that is still open, abandons unfinished work, and runs no callback.
func (l *Loop) Close() {
	l.cancel()
	l.inbox.close()
	for r := l.requests.first; r != nil; r = r.next {
		if r.value.job != nil {
			l.pool.Cancel(r.value.job)
		}
	}
	for l.handles.first != nil {
		l.handles.first.value.Close(nil)
	}
	l.io.close()
}
