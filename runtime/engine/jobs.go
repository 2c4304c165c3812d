package engine

// jobs is goja's queue of promise jobs, which the host runs when it chooses.
type jobs struct {
	queue *[]func()
	batch []func() // taken from the queue, and run from next on
	next  int

	// Once any context has been set, each job has a stamp: the context that it was queued in.
	context             *Context
	tracking            bool
	stamps, batchStamps []*Context

	tracer JobTracer
	kept   map[Value]struct{} // see keep
}

// Enqueue adds a job to the promise job queue.
func (r *Realm) Enqueue(job func()) { *r.jobs.queue = append(*r.jobs.queue, job) }

// enqueueReaction is Enqueue for a job that stands for a reaction to a promise.
func (r *Realm) enqueueReaction(job func()) {
	if r.jobs.tracer == nil {
		r.Enqueue(job)
		return
	}
	began := r.jobs.tracer.Reaction()
	r.Enqueue(func() {
		began()
		job()
	})
}

// PendingJobs returns how many promise jobs are waiting.
func (r *Realm) PendingJobs() int { return len(*r.jobs.queue) + len(r.jobs.batch) - r.jobs.next }

// A JobTracer is told of promise jobs.
type JobTracer interface {
	// RunJob must call job.
	RunJob(job func())
	// Reaction is called where a script awaits or calls then. The job that comes of it calls the result.
	Reaction() (began func())
}

// TraceJobs sets the tracer.
func (r *Realm) TraceJobs(tracer JobTracer) {
	r.jobs.tracer = tracer
	r.trackContexts()
}

// JobTracer returns the tracer, or nil.
func (r *Realm) JobTracer() JobTracer { return r.jobs.tracer }

func (r *Realm) trackContexts() {
	if !r.jobs.tracking {
		r.jobs.tracking = true
		r.VM.SetAsyncContextTracker(contextTracker{r})
	}
}

// RunJobs runs promise jobs until none is left. If one throws, the rest stay queued.
func (r *Realm) RunJobs() {
	j := &r.jobs
	for r.PendingJobs() > 0 {
		if j.next == len(j.batch) {
			j.stamp()
			j.batch, *j.queue, j.next = *j.queue, j.batch[:0], 0
			j.batchStamps, j.stamps = j.stamps, j.batchStamps[:0]
		}
		job := j.batch[j.next]
		j.batch[j.next] = nil
		if j.tracking {
			r.SetContext(j.takeStamp())
		}
		if j.next++; j.tracer != nil {
			j.tracer.RunJob(job)
		} else {
			job()
		}
	}
	j.kept = nil
}

// WithOwnJobs runs f, and then the promise jobs that it queues, ahead of those already waiting.
func (r *Realm) WithOwnJobs(f func()) {
	j := &r.jobs
	j.stamp()
	waiting, outer := *j.queue, *j
	*j.queue, j.batch, j.next, j.stamps, j.batchStamps = nil, nil, 0, nil, nil
	defer func() {
		*j.queue, j.batch, j.next, j.stamps, j.batchStamps = waiting, outer.batch, outer.next, outer.stamps, outer.batchStamps
		r.SetContext(outer.context)
	}()
	f()
	r.RunJobs()
}

func (j *jobs) stamp() {
	for j.tracking && len(j.stamps) < len(*j.queue) {
		j.stamps = append(j.stamps, j.context)
	}
}

func (j *jobs) takeStamp() (stamp *Context) {
	if j.next < len(j.batchStamps) {
		stamp, j.batchStamps[j.next] = j.batchStamps[j.next], nil
	}
	return stamp
}

// A Context is an immutable set of values that follows asynchronous work, through promises by
// itself, and through other callbacks by the host's doing. Nil is the empty one.
type Context struct {
	key   *Object
	value Value
	rest  *Context
}

// Value returns the value under key, or nil.
func (c *Context) Value(key *Object) Value {
	for ; c != nil; c = c.rest {
		if c.key == key {
			return c.value
		}
	}
	return nil
}

// With returns a context that has value under key, or nothing if value is nil.
func (c *Context) With(key *Object, value Value) (with *Context) {
	for ; c != nil; c = c.rest {
		if c.key != key {
			with = &Context{c.key, c.value, with}
		}
	}
	if value != nil {
		with = &Context{key, value, with}
	}
	return with
}

// Context returns the current context.
func (r *Realm) Context() *Context { return r.jobs.context }

// SetContext makes c the current context, and returns the one before it.
func (r *Realm) SetContext(c *Context) *Context {
	j := &r.jobs
	previous := j.context
	if c != previous {
		r.trackContexts()
		j.stamp()
		j.context = c
	}
	return previous
}

// contextTracker gives a promise's reaction the context in which it was added, not its job's stamp.
type contextTracker struct{ r *Realm }

type tracedReaction struct {
	context *Context
	began   func()
}

func (t contextTracker) Exited() {}

func (t contextTracker) Grab() any {
	if tracer := t.r.jobs.tracer; tracer != nil {
		return tracedReaction{t.r.Context(), tracer.Reaction()}
	}
	return t.r.Context()
}

func (t contextTracker) Resumed(grabbed any) {
	if traced, ok := grabbed.(tracedReaction); ok {
		traced.began()
		grabbed = traced.context
	}
	c, _ := grabbed.(*Context)
	t.r.SetContext(c)
}
