package trace

// Findings are made as the program runs, so they cover the events that the buffer has dropped too.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/gonode/gonode/loop"
)

const (
	// blockedAfter is the longest that a callback may run, with its ticks and promise jobs.
	blockedAfter = 50 * time.Millisecond
	// With so many ticks and promise jobs, it is their number that is the trouble.
	starvingCount = 1000
	alarmAfter    = 250 * time.Millisecond
	// saturatedAfter is the longest that a job may wait for a thread.
	saturatedAfter = 20 * time.Millisecond
	mostFindings   = 100
)

// A Finding is something that is wrong with a program, and what to do about it.
type Finding struct {
	// Title is "Blocked loop", "Starvation", "Saturated pool" or "Race".
	Title           string
	Problem, Remedy string
	// Site is the line to look at, and Stack how it was reached. Either may be nil.
	Site  *loop.Site
	Stack []*loop.Site
	// The finding tells of the worst of Count times, which began At.
	Count     int
	At, worst time.Duration
}

type line struct {
	file   string
	number int
}

func lineOf(site *loop.Site) line {
	if site == nil {
		return line{}
	}
	return line{site.File, site.Line}
}

type findingKey struct {
	title string
	line  line
}

// findings has one of each title for each line.
type findings map[findingKey]Finding

func (all *findings) add(f Finding) {
	if *all == nil {
		*all = findings{}
	}
	key := findingKey{f.Title, lineOf(f.Site)}
	earlier, seen := (*all)[key]
	if seen && earlier.worst >= f.worst {
		f = earlier
	}
	if f.Count = earlier.Count + 1; seen || len(*all) < mostFindings {
		(*all)[key] = f
	}
}

func (all *findings) all() []Finding {
	return slices.SortedFunc(maps.Values(*all), func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.worst, a.worst), cmp.Compare(a.At, b.At))
	})
}

// A turn is one callback with all its ticks and promise jobs, during which the loop stands still.
type turn struct {
	began, firstScheduled time.Duration
	ticks, promiseJobs    int
	// latest scheduled the latest of those.
	latest  *loop.Site
	alarmed bool

	lastSample time.Duration
	spent      map[line]time.Duration
	hottest    []*loop.Site

	// timer is one of a millisecond.
	timer, immediate *loop.Site
}

// addSample charges a line with the time since the last sample, as a long call of Go code is sampled
// only once, when it returns.
func (t *turn) addSample(at time.Duration, stack []*loop.Site) {
	if t.spent == nil {
		t.spent = map[line]time.Duration{}
	}
	here := lineOf(stack[0])
	t.spent[here] += at - t.lastSample
	if t.lastSample = at; t.hottest == nil || t.spent[here] > t.spent[lineOf(t.hottest[0])] {
		t.hottest = stack
	}
}

// Armed implements loop.Observer.
func (r *Recorder) Armed(origin *loop.Origin, milliseconds int64) {
	switch {
	case r.program.Here() == nil: // the runtime's own
	case milliseconds == 0 && r.turn.immediate == nil:
		r.turn.immediate = origin.Site
	case milliseconds == 1 && r.turn.timer == nil:
		r.turn.timer = origin.Site
	}
}

func (r *Recorder) countBetween(kind Type) {
	t := &r.turn
	if kind == Tick {
		t.ticks++
	} else {
		t.promiseJobs++
	}
	if alarm := r.recording.Alarm; alarm != nil && !t.alarmed && t.ticks+t.promiseJobs >= starvingCount && r.lastMoment-t.began > alarmAfter {
		t.alarmed = true
		alarm(t.starvation(r.lastMoment, "have run back to back for %s so far"))
	}
}

func (t *turn) starvation(now time.Duration, tense string) Finding {
	culprits := count(t.ticks, "tick")
	if t.promiseJobs > t.ticks {
		culprits = count(t.promiseJobs, "promise job")
	}
	return Finding{
		Title: "Starvation", Site: t.latest, Count: 1, At: t.began, worst: now - t.began,
		Problem: culprits + " " + fmt.Sprintf(tense, duration(now-t.began)) + ". No timer or I/O callback runs until they stop.",
		Remedy:  "Schedule the next step with setImmediate, which lets the loop turn.",
	}
}

// judge looks at a turn that has ended.
func (r *Recorder) judge(e *Event) {
	t, ran := &r.turn, e.End-e.Start
	if t.timer != nil && t.immediate != nil && e.Phase != loop.PhasePending && e.Phase != loop.PhasePoll && e.Phase != loop.PhaseTimers {
		r.findings.add(Finding{
			Title: "Race", Site: t.timer, At: e.Start,
			Problem: fmt.Sprintf("This timer and the setImmediate on line %d may run in either order: the timer wins only if a millisecond passes before the loop next looks at its timers.", t.immediate.Line),
			Remedy:  "Do not rely on the order. Schedule one from the other's callback, or both from an I/O callback, where the immediate is always first.",
		})
	}
	if ran < blockedAfter {
		return
	}
	e.Stack = t.hottest
	// Outside the loop, time holds nothing up until there is something for the loop to do.
	heldUp := e.Phase != loop.PhaseNone || t.firstScheduled != 0 && e.End-t.firstScheduled >= blockedAfter && r.loop.Alive()
	switch {
	case t.ticks+t.promiseJobs >= starvingCount && (heldUp || t.alarmed || e.Unfinished):
		r.findings.add(t.starvation(e.End, "ran back to back for %s"))
	case heldUp || e.Unfinished:
		f := Finding{
			Title: "Blocked loop", Site: cmp.Or(e.Function, e.Site), Stack: t.hottest, At: e.Start, worst: ran,
			Problem: fmt.Sprintf("One callback (%s) ran for %s, and everything else waited.", e.Name, duration(ran)),
			Remedy:  "Use the asynchronous form of the call, move the work to a Worker, or split it up with setImmediate.",
		}
		if t.hottest != nil {
			f.Site = t.hottest[0]
		}
		r.findings.add(f)
	}
}

// noteWait looks at a pool job that found no thread free.
func (r *Recorder) noteWait(job Event) {
	if wait := job.Start - job.Queued; wait >= saturatedAfter {
		r.findings.add(Finding{
			Title: "Saturated pool", Site: job.Site, At: job.Queued, worst: wait,
			Problem: fmt.Sprintf("A %s waited %s for a thread. The pool has %d, and none was free.", job.Name, duration(wait), r.poolSize),
			Remedy:  "Start fewer of these at once, or raise UV_THREADPOOL_SIZE if there are cores to spare.",
		})
	}
}
