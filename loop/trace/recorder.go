package trace

import (
	"cmp"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gonode/gonode/loop"
)

// A Program tells a recorder about the code that runs on its loop.
type Program interface {
	// Here returns the place that is running, or nil.
	Here() *loop.Site
	// Sample asks for the stack to be noted as soon as code runs. It is called from any goroutine.
	Sample()
	// Samples gives the stacks noted since it was last called, the innermost call first.
	Samples(each func(at time.Time, stack []*loop.Site))
	// PendingJobs returns how many promise jobs are waiting.
	PendingJobs() int
}

// GoProgram is the Program of a loop whose callbacks are written in Go. It samples no stacks.
type GoProgram struct{}

// Here returns the nearest caller outside the loop's packages.
func (GoProgram) Here() *loop.Site {
	var callers [16]uintptr
	for frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])]); ; {
		f, more := frames.Next()
		if !strings.Contains(f.Function, "/gonode/loop.") && !strings.Contains(f.Function, "/gonode/loop/trace.") {
			return &loop.Site{Function: f.Function, File: f.File, Line: f.Line, Column: 1}
		} else if !more {
			return nil
		}
	}
}

// Sample does nothing.
func (GoProgram) Sample() {}

// Samples gives none.
func (GoProgram) Samples(func(time.Time, []*loop.Site)) {}

// PendingJobs returns 0.
func (GoProgram) PendingJobs() int { return 0 }

// A Recorder records one loop. Only that loop's goroutine may use it.
type Recorder struct {
	recording *Recording
	loop      *loop.Loop
	program   Program
	buffer    buffer
	findings  findings

	phase      span // its number is -1 until something happens in it
	running    []span
	lastID     uint64
	lastMoment time.Duration
	// jobsQueued has the moment at which each waiting promise job was queued.
	jobsQueued []time.Duration
	turn       turn
	// busySince is when the running callback began, or 0, for the goroutine that samples stacks.
	busySince atomic.Int64

	result   Loop
	poolSize int
	closed   chan struct{}
}

// A span is an event that has not ended.
type span struct {
	Event
	number int
	origin *loop.Origin
}

// Record starts to record a loop, which must be closed after its recorder. It returns nil once the
// recording has all the loops that it can hold.
func (r *Recording) Record(name string, l *loop.Loop, program Program) *Recorder {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.recorders) == mostLoops {
		r.unrecorded++
		return nil
	}
	recorder := &Recorder{recording: r, loop: l, program: program, result: Loop{Name: name}, closed: make(chan struct{})}
	recorder.phase.number, recorder.buffer.limit = -1, mostWorkerEvents
	if len(r.recorders) == 0 {
		recorder.buffer.limit = mostMainEvents
	}
	r.recorders, l.Observer = append(r.recorders, recorder), recorder
	go recorder.sampleWhileBusy(program)
	return recorder
}

func (r *Recorder) sampleWhileBusy(program Program) {
	const interval = 5 * time.Millisecond
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-r.closed:
			return
		case <-ticker.C:
			if since := time.Duration(r.busySince.Load()); since != 0 && time.Since(r.recording.began)-since > interval {
				program.Sample()
			}
		}
	}
}

// dateJobs makes up for nothing saying when a promise job is queued: those that have appeared since
// the last moment are dated just after it.
func (r *Recorder) dateJobs(waiting int) {
	for len(r.jobsQueued) < waiting {
		r.lastMoment++
		r.jobsQueued = append(r.jobsQueued, r.lastMoment)
	}
}

// moment reads the clock, which never gives the same reading twice.
func (r *Recorder) moment() time.Duration {
	r.dateJobs(r.program.PendingJobs())
	r.lastMoment = max(time.Since(r.recording.began), r.lastMoment+1)
	return r.lastMoment
}

func (r *Recorder) top() *span {
	if len(r.running) == 0 {
		return &r.phase
	}
	return &r.running[len(r.running)-1]
}

// here falls back on the place that scheduled the running callback, as that led to whatever the
// runtime does by itself.
func (r *Recorder) here() *loop.Site {
	if site := r.program.Here(); site != nil {
		return site
	}
	return r.top().Site
}

// Origin returns the origin of something that is being scheduled now.
func (r *Recorder) Origin() *loop.Origin {
	if r.turn.firstScheduled == 0 {
		r.turn.firstScheduled = r.moment()
	}
	return &loop.Origin{Site: r.here(), By: r.top().ID, At: r.moment()}
}

// EnterPhase implements loop.Observer.
func (r *Recorder) EnterPhase(phase loop.Phase, iteration uint64) {
	now := r.moment()
	if r.phase.number >= 0 {
		r.phase.End = now
		r.buffer.update(r.phase.number, r.phase.Event)
	}
	r.phase = span{Event: Event{Type: Phase, Name: phase.String(), Phase: phase, Iteration: iteration, Start: now}, number: -1}
}

// keepPhase adds the current phase to the trace, which leaves out those in which nothing happens.
func (r *Recorder) keepPhase() {
	if r.phase.number < 0 && r.phase.Phase != loop.PhaseNone {
		r.phase.number = r.buffer.add(r.phase.Event)
	}
}

// Polled implements loop.Observer.
func (r *Recorder) Polled(timeout time.Duration, reason loop.WaitReason) {
	r.phase.Poll = &Poll{Timeout: timeout, Reason: reason, Waited: r.moment() - r.phase.Start}
	r.keepPhase()
}

// JobDelivered implements loop.Observer.
func (r *Recorder) JobDelivered(job *loop.Job) {
	offset := r.loop.Started().Sub(r.recording.began)
	e := Event{
		Type: PoolJob, Name: job.Kind, Site: job.Origin.Site, By: job.Origin.By, Pool: &Pool{job.Thread, r.moment()},
		Queued: job.Queued + offset, Start: job.Started + offset, End: job.Finished + offset,
	}
	r.buffer.add(e)
	if r.poolSize == 0 {
		r.poolSize = r.loop.Pool().Size()
	}
	if job.Waited {
		r.noteWait(e)
	}
}

// event returns one that begins now, within whatever is running.
func (r *Recorder) event(kind Type, name string) Event {
	r.keepPhase()
	e := Event{Type: kind, Name: name, Phase: r.phase.Phase, Iteration: r.phase.Iteration, Start: r.moment()}
	if e.Depth = uint8(min(len(r.running), 200)); r.phase.number >= 0 {
		e.Depth++
	}
	return e
}

// Run records f as a callback. It suits a Go program, which takes the origin where it schedules f.
func (r *Recorder) Run(name string, origin *loop.Origin, f func()) {
	r.Begin(Callback, name, origin)
	defer r.End()
	f()
}

// Begin starts a callback, a tick or a promise job. The origin may be nil.
func (r *Recorder) Begin(kind Type, name string, origin *loop.Origin) {
	r.takeSamples()
	var queued time.Duration
	if kind == PromiseJob {
		r.dateJobs(r.program.PendingJobs() + 1) // this one has left the queue
		queued, r.jobsQueued = r.jobsQueued[0], r.jobsQueued[1:]
	}
	r.lastID++
	s := span{Event: r.event(kind, name)}
	s.ID, s.Queued = r.lastID, cmp.Or(queued, s.Start)
	s.number = r.buffer.add(s.Event)
	r.running = append(r.running, s)
	r.From(origin)
	if len(r.running) == 1 {
		r.turn = turn{began: s.Start, lastSample: s.Start}
		r.busySince.Store(int64(s.Start))
	} else if kind != Callback {
		r.countBetween(kind)
	}
	r.program.Sample() // the first instruction to run shows the function
}

// From gives the running callback its origin, which a promise job learns only once it has begun.
func (r *Recorder) From(origin *loop.Origin) {
	if s := r.top(); origin != nil && len(r.running) > 0 {
		s.origin, s.Site, s.By, s.Again = origin, origin.Site, origin.By, origin.LastRan != 0
		if s.Type != PromiseJob {
			s.Queued = min(max(origin.At, origin.LastRan), s.Start)
		}
		if s.Type != Callback {
			r.turn.latest = origin.Site
		}
	}
}

func (r *Recorder) takeSamples() {
	r.program.Samples(func(at time.Time, stack []*loop.Site) {
		if s := r.top(); s.Function == nil && s.Type != Phase && len(r.running) > 0 && s.ID == r.lastID {
			s.Function = stack[0]
		} else {
			r.turn.addSample(at.Sub(r.recording.began), stack)
		}
	})
}

// End ends what was last begun.
func (r *Recorder) End() {
	if len(r.running) == 0 {
		return
	}
	r.takeSamples()
	s := r.top()
	if s.End = r.moment(); s.origin != nil {
		s.origin.LastRan = s.End
	}
	if len(r.running) == 1 {
		r.busySince.Store(0)
		r.judge(&s.Event)
	}
	r.buffer.update(s.number, s.Event)
	r.running = r.running[:len(r.running)-1]
}

// Printed records output.
func (r *Recorder) Printed(text []byte) {
	shown := string(text[:min(len(text), longestOutput)])
	if len(text) > longestOutput {
		shown += "…\n"
	}
	e := r.event(Output, strings.ToValidUTF8(shown, "\uFFFD"))
	e.End, e.Site = e.Start, r.here()
	r.buffer.add(e)
}

// Ending says why the program is about to end, and notes what is keeping it alive. Only the first
// call counts.
func (r *Recorder) Ending(why string) {
	if r.result.Ending != "" {
		return
	}
	r.result.Ending = why
	places := map[Open]int{}
	for resource := range r.loop.Resources() {
		if resource.Idle {
			continue
		}
		key := Open{Kind: resource.Kind}
		if resource.Origin != nil {
			key.Site = resource.Origin.Site
		}
		if _, seen := places[key]; !seen {
			places[key], r.result.Open = len(r.result.Open), append(r.result.Open, key)
		}
		r.result.Open[places[key]].Count++
	}
}

// Close ends the recording of the loop.
func (r *Recorder) Close() {
	r.Ending("it was stopped")
	for len(r.running) > 0 {
		r.top().Unfinished = true
		r.End()
	}
	r.EnterPhase(loop.PhaseNone, 0)
	r.result.End, r.result.Findings = r.moment(), r.findings.all()
	r.result.Events, r.result.Dropped, r.result.Gap = r.buffer.inOrder()
	r.loop.Observer, r.loop, r.program, r.buffer = nil, nil, GoProgram{}, buffer{}
	close(r.closed)
}
