package loop

// Timers of one duration form a list in order of starting, so the first of a list is always its
// next due, and starting or stopping a timer takes constant time. The lists sit in a heap by
// (expiry, id). A list's expiry is not brought up to date when its first timer stops: it is only a
// lower bound, corrected when it comes due.

import (
	"container/heap"
	"time"
)

// A Timer runs a callback once, in the timers phase. The zero value is a stopped, referenced timer.
type Timer struct {
	link     link[Timer]
	list     *timerList // the one that it is in, or was in when it came due
	callback Callback
	start    int64
	origin   *Origin
	unref    bool
}

type timerList struct {
	list[Timer]
	owner    *timers
	duration int64
	expiry   int64
	id       uint64
	index    int // in the heap, or -1
}

type timers struct {
	byDuration map[int64]*timerList // may hold some that have left the heap, for their next use
	heap       timerHeap
	lastID     uint64
	referenced int
	now        int64      // the clock as read at the start of the timers phase
	running    *timerList // stays in the heap even when empty, until its turn is over
}

// Start arms the timer to run callback after the given milliseconds, at least 1. It moves a timer
// that is already armed.
func (t *Timer) Start(l *Loop, milliseconds int64, callback Callback) {
	t.StartFrom(l, l.Now(), milliseconds, callback)
}

// StartFrom is Start counting from an earlier reading of Loop.Now, as an interval does.
func (t *Timer) StartFrom(l *Loop, start, milliseconds int64, callback Callback) {
	ts, duration := &l.timers, max(milliseconds, 1)
	if t.list == nil || t.list.duration != duration {
		t.Stop()
	}
	t.leaveList()
	if t.origin == nil {
		t.origin = l.armed(duration)
	}
	if t.list == nil || t.list.duration != duration || t.list.first == nil { // an empty list may have been dropped
		t.list = ts.listFor(duration, start)
	}
	t.callback, t.start = callback, start
	t.list.push(&t.link, t)
	if !t.unref {
		ts.referenced++
	}
}

// Stop disarms the timer. It does nothing to one that is not armed.
func (t *Timer) Stop() {
	if t.leaveList() && t.list.first == nil && t.list != t.list.owner.running {
		t.list.owner.drop(t.list)
	}
}

// Active reports whether the timer is armed.
func (t *Timer) Active() bool { return t.link.linked() }

// StartedAt returns the reading of Loop.Now that the timer counts from.
func (t *Timer) StartedAt() int64 { return t.start }

// HasRef reports whether the timer keeps the loop alive while it is armed.
func (t *Timer) HasRef() bool { return !t.unref }

// SetRef says whether the timer keeps the loop alive while it is armed.
func (t *Timer) SetRef(ref bool) {
	if t.Active() && ref == t.unref {
		t.list.owner.referenced += step(ref)
	}
	t.unref = !ref
}

func step(up bool) int {
	if up {
		return 1
	}
	return -1
}

func (t *Timer) leaveList() bool {
	if !t.Active() {
		return false
	}
	t.link.unlink()
	if !t.unref {
		t.list.owner.referenced--
	}
	return true
}

func (ts *timers) listFor(duration, start int64) *timerList {
	tl := ts.byDuration[duration]
	if tl == nil {
		if ts.byDuration == nil {
			ts.byDuration = map[int64]*timerList{}
		}
		tl = &timerList{owner: ts, duration: duration, index: -1}
		ts.byDuration[duration] = tl
	}
	if tl.index < 0 {
		ts.lastID++
		tl.expiry, tl.id = start+duration, ts.lastID
		heap.Push(&ts.heap, tl)
	}
	return tl
}

// mostIdleLists is how many empty lists are kept. A timeout that is always cleared empties its own each time.
const mostIdleLists = 32

func (ts *timers) drop(tl *timerList) {
	heap.Remove(&ts.heap, tl.index)
	if tl.index = -1; len(ts.byDuration) > len(ts.heap)+mostIdleLists {
		delete(ts.byDuration, tl.duration)
	}
}

func (ts *timers) each(yield func(*Timer) bool) bool {
	for _, tl := range ts.heap {
		if !tl.each(yield) {
			return false
		}
	}
	return true
}

// due returns the list's first timer if its time has come.
func (tl *timerList) due() *Timer {
	if tl.first != nil && tl.first.value.start+tl.duration <= tl.owner.now {
		return tl.first.value
	}
	return nil
}

func (l *Loop) runTimers() {
	l.enter(PhaseTimers)
	ts := &l.timers
	if len(ts.heap) == 0 {
		return
	}
	for ts.now = l.Now(); len(ts.heap) > 0 && ts.heap[0].expiry <= ts.now; {
		ts.drain(ts.heap[0])
	}
}

// A due list drains fully before the next one, so a later 10 ms timer can overtake an earlier 15 ms one.
func (ts *timers) drain(tl *timerList) {
	ts.running = tl
	for t := tl.due(); t != nil; t = tl.due() {
		t.leaveList()
		t.callback.Run()
	}
	ts.running = nil
	if tl.first == nil {
		ts.drop(tl)
		return
	}
	ts.lastID++
	tl.expiry, tl.id = tl.first.value.start+tl.duration, ts.lastID
	heap.Fix(&ts.heap, tl.index)
}

// UntilNextTimer returns how long it is, at the least, until a timer is due, if any is armed.
func (l *Loop) UntilNextTimer() (time.Duration, bool) {
	if len(l.timers.heap) == 0 {
		return 0, false
	}
	return time.Duration(l.timers.heap[0].expiry)*time.Millisecond - l.Elapsed(), true
}

// MoreTimersDue reports, to a timer's callback, whether another timer will run in this phase.
func (l *Loop) MoreTimersDue() bool {
	for _, tl := range l.timers.heap {
		if tl.due() != nil {
			return true
		}
	}
	return false
}

type timerHeap []*timerList

func (h timerHeap) Len() int { return len(h) }

func (h timerHeap) Less(i, j int) bool {
	return h[i].expiry < h[j].expiry || h[i].expiry == h[j].expiry && h[i].id < h[j].id
}

func (h timerHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *timerHeap) Push(x any) {
	tl := x.(*timerList)
	tl.index = len(*h)
	*h = append(*h, tl)
}

func (h *timerHeap) Pop() any {
	last := len(*h) - 1
	tl := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return tl
}
