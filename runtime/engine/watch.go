package engine

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

// profTracker is goja's. While a machine has one, it looks after each instruction whether a sample
// of its stack has been asked for, which makes scripts a little slower.
type profTracker struct {
	req, finished int32
	start, stop   time.Time
	numFrames     int
	frames        [64]stackFrame
}

const (
	noSample int32 = iota
	sampleWanted
	sampleReady
)

// A Watch says where a realm's scripts are, for tracing. S is the tracer's own form of a place.
type Watch[S any] struct {
	realm   *Realm
	convert func(at Frame, source string) S
	places  map[instructionAt]S

	mu      sync.Mutex
	tracker profTracker
	taken   []rawSample
}

type instructionAt struct {
	prg *program
	pc  int
}

type rawSample struct {
	at     time.Time
	frames []stackFrame
}

// NewWatch starts watching a realm, before it has run anything. convert is called once for each place.
func NewWatch[S any](r *Realm, convert func(at Frame, source string) S) *Watch[S] {
	w := &Watch[S]{realm: r, convert: convert, places: map[instructionAt]S{}}
	r.machine.profTracker = unsafe.Pointer(&w.tracker)
	return w
}

func (w *Watch[S]) place(prg *program, pc int) (place S, ok bool) {
	const mostPlaces = 1 << 16 // a script can make code without end
	if place, ok = w.places[instructionAt{prg, pc}]; ok || unitOf(prg) == nil {
		return place, ok
	}
	if len(w.places) == mostPlaces {
		clear(w.places)
	}
	u, f := unitOf(prg), frame{prg: prg, pc: pc, this: Undefined}
	at := u.place(f.offset())
	at.Function, at.File = f.name(), shownPath(at.File)
	w.places[instructionAt{prg, pc}] = w.convert(at, u.source.Text)
	return w.places[instructionAt{prg, pc}], true
}

// Here returns the innermost place in a script that is running, or S's zero value.
func (w *Watch[S]) Here() (here S) {
	for f := range w.realm.frames {
		if place, ok := w.place(f.prg, f.pc); ok {
			return place
		}
	}
	return here
}

// Sample has the stack noted after the next instruction. It is safe from any goroutine.
func (w *Watch[S]) Sample() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.collect(sampleWanted)
}

// collect takes a sample that is ready. One that is still wanted is left, as the machine may be
// writing it.
func (w *Watch[S]) collect(next int32) {
	const mostSamples = 1000
	t := &w.tracker
	state := atomic.LoadInt32(&t.req)
	if state == sampleReady && len(w.taken) < mostSamples {
		w.taken = append(w.taken, rawSample{t.stop, slices.Clone(t.frames[:min(t.numFrames, len(t.frames))])})
	}
	atomic.CompareAndSwapInt32(&t.req, state, next)
}

// Samples gives each stack noted since it was last called, the innermost call first, and withdraws a
// request that has not been met.
func (w *Watch[S]) Samples(each func(at time.Time, stack []S)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.collect(noSample)
	for _, sample := range w.taken {
		var stack []S
		for _, f := range sample.frames {
			if place, ok := w.place(f.prg, f.pc); ok {
				stack = append(stack, place)
			}
		}
		if stack != nil {
			each(sample.at, stack)
		}
	}
	w.taken = w.taken[:0]
}
