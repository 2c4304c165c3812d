package loop

import "time"

// A Phase is one step of an iteration.
type Phase uint8

// The phases, in the order of an iteration. PhaseNone is the time outside Run.
const (
	PhaseNone Phase = iota
	PhasePending
	PhasePoll
	PhaseCheck
	PhaseClose
	PhaseTimers
)

func (p Phase) String() string {
	return [...]string{"outside", "pending", "poll", "check", "close", "timers"}[p]
}

// A WaitReason says what decided a poll's timeout.
type WaitReason uint8

// The reasons for a poll's timeout. All but the last two mean that it does not wait.
const (
	WaitPending WaitReason = iota
	WaitImmediates
	WaitClosing
	WaitEnding
	WaitTimer
	WaitIO
)

func (r WaitReason) String() string {
	return [...]string{
		"callbacks are pending", "immediates are queued", "handles are closing", "nothing is left to wait for",
		"a timer is due then", "only I/O or the pool can wake it",
	}[r]
}

// Forever is the timeout of a poll that waits without limit.
const Forever time.Duration = -1

// A Site is a place in a program. Lines and columns count from 1.
type Site struct {
	Function, File string
	Line, Column   int
	// Source is all the text of the file, if that is at hand.
	Source string
}

// An Origin says how something came to be scheduled. An Observer makes it, and the loop only keeps it.
type Origin struct {
	Site *Site
	// By is the Observer's number for the callback that was running.
	By uint64
	// At is when, and LastRan is when the latest of its callbacks ended, by the Observer's clock.
	At, LastRan time.Duration
}

// An Observer is told what a loop does, on the loop's goroutine. It must change nothing.
type Observer interface {
	// EnterPhase ends the phase before it.
	EnterPhase(phase Phase, iteration uint64)
	// Polled follows a poll's wait, before its callbacks.
	Polled(timeout time.Duration, reason WaitReason)
	// Origin names the place that is scheduling something now.
	Origin() *Origin
	// Armed follows the start of a timer, or of an immediate, for which it is given 0.
	Armed(origin *Origin, milliseconds int64)
	// JobDelivered comes just before a pool job's callback.
	JobDelivered(job *Job)
}

// Metrics counts what a loop has done.
type Metrics struct {
	Iterations uint64
	// Events is how many descriptors and posted callbacks the polls have served.
	Events uint64
}

// Metrics returns the counts so far.
func (l *Loop) Metrics() Metrics { return l.metrics }

func (l *Loop) enter(phase Phase) {
	if l.Observer != nil {
		l.Observer.EnterPhase(phase, l.metrics.Iterations)
	}
}

func (l *Loop) origin() *Origin {
	if l.Observer == nil {
		return nil
	}
	return l.Observer.Origin()
}

func (l *Loop) armed(milliseconds int64) *Origin {
	origin := l.origin()
	if origin != nil {
		l.Observer.Armed(origin, milliseconds)
	}
	return origin
}
