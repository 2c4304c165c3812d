// Package trace records what event loops do, and shows it: as a tree for a terminal, as a page with a
// timeline and a player, or as Trace Event JSON.
//
// A Recording holds one Recorder for each loop. A recorder sees phases, polls and pool jobs by itself,
// and is told where each callback begins and ends. It only watches, so it never changes an order.
package trace

import (
	"slices"
	"sync"
	"time"

	"github.com/gonode/gonode/loop"
)

// A Type is what an Event is.
type Type uint8

// The types. A phase holds callbacks, a callback holds its ticks and promise jobs, and any of those
// three holds its output. A pool job lies outside them all.
const (
	Phase Type = iota
	Callback
	Tick
	PromiseJob
	Output
	PoolJob
)

// An Event is one thing that happened. Its times count from the start of the recording.
type Event struct {
	Type Type
	// Depth is the number of events that hold it.
	Depth uint8
	// Phase is where the loop was.
	Phase loop.Phase
	// Again marks a callback that has run before from the same scheduling, as an interval's does.
	Again bool
	// Unfinished marks what was still running when the program ended.
	Unfinished bool
	Iteration  uint64
	// Name is a phase's, the kind of a callback or a pool job, or the text of output.
	Name string
	// ID numbers the callbacks, ticks and promise jobs of one loop, and By is that of the one that
	// scheduled it.
	ID, By uint64
	// Site is where it was scheduled or printed, and Function is where its code begins. Either may be nil.
	Site, Function *loop.Site
	// Queued is when it began to wait.
	Queued, Start, End time.Duration

	// Stack, in a callback that blocked the loop, is where it spent most of its time.
	Stack []*loop.Site
	// Poll is set for a poll phase, and Pool for a pool job.
	Poll *Poll
	Pool *Pool
}

// A Poll says how long a poll phase might wait, why, and how long it did.
type Poll struct {
	Timeout, Waited time.Duration
	Reason          loop.WaitReason
}

// A Pool says which thread ran a job, and when the loop took its result.
type Pool struct {
	Thread    int
	Delivered time.Duration
}

// An Open is some handles or requests, of one kind and from one place, that kept a loop alive.
type Open struct {
	Kind  string
	Site  *loop.Site
	Count int
}

// A Loop is what was recorded of one.
type Loop struct {
	Name string
	// Events are in the order that they began, but for pool jobs, which come when they are delivered.
	Events []Event
	// Dropped events would have come before Events[Gap].
	Dropped, Gap int
	// Ending says why the program ended, at End, and Open what was then keeping it alive.
	Ending   string
	End      time.Duration
	Open     []Open
	Findings []Finding
}

// A Trace is a finished recording.
type Trace struct {
	Loops []*Loop
	// PoolSize is 0 if the pool was never used.
	PoolSize int
	// Unrecorded counts the loops past the limit, and those that would not stop.
	Unrecorded int
	// Dir, if set, is left off the names of files.
	Dir string
}

// The bounds of a recording. A loop keeps the first fifth of its events, and the last four fifths.
const (
	mostLoops        = 64
	mostMainEvents   = 50_000
	mostWorkerEvents = 5_000
	longestOutput    = 500
)

// A Recording gathers the recorders of a program's loops. It is safe from any goroutine.
type Recording struct {
	// Alarm, if set, is told at once of starvation, which may never end. It runs on the starved loop.
	Alarm func(Finding)

	began      time.Time
	mu         sync.Mutex
	recorders  []*Recorder
	unrecorded int
}

// New starts a recording.
func New() *Recording { return &Recording{began: time.Now()} }

// Finish returns the trace, once each recorder is closed. It waits for them at most so long.
func (r *Recording) Finish(patience time.Duration) *Trace {
	r.mu.Lock()
	recorders, t := slices.Clone(r.recorders), &Trace{Unrecorded: r.unrecorded}
	r.mu.Unlock()
	deadline := time.Now().Add(patience)
	for _, recorder := range recorders {
		select {
		case <-recorder.closed:
		case <-time.After(time.Until(deadline)):
		}
		select {
		case <-recorder.closed:
			t.Loops, t.PoolSize = append(t.Loops, &recorder.result), max(t.PoolSize, recorder.poolSize)
		default:
			t.Unrecorded++
		}
	}
	return t
}

// A buffer keeps the first events that it is given, and the latest in a ring.
type buffer struct {
	events       []Event
	limit, count int
}

func (b *buffer) head() int { return b.limit / 5 }

func (b *buffer) place(n int) int {
	if n < b.limit {
		return n
	}
	return b.head() + (n-b.head())%(b.limit-b.head())
}

// add returns the event's number.
func (b *buffer) add(e Event) int {
	if b.count < b.limit {
		b.events = append(b.events, e)
	} else {
		b.events[b.place(b.count)] = e
	}
	b.count++
	return b.count - 1
}

// update replaces an event, unless it has been dropped.
func (b *buffer) update(n int, e Event) {
	if n < b.head() || n >= b.count-(b.limit-b.head()) {
		b.events[b.place(n)] = e
	}
}

func (b *buffer) inOrder() (events []Event, dropped, gap int) {
	if b.count <= b.limit {
		return b.events, 0, 0
	}
	oldest := b.place(b.count)
	return slices.Concat(b.events[:b.head()], b.events[oldest:], b.events[b.head():oldest]), b.count - b.limit, b.head()
}
