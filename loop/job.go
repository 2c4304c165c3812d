package loop

import "time"

// A Job is a request that the thread pool serves.
type Job struct {
	Request
	// Thread is the pool thread that ran the job.
	Thread int
	// Waited says that no thread was free when the job came.
	Waited bool
	// Queued, Started and Finished are readings of Loop.Elapsed, taken only for an Observer.
	Queued, Started, Finished time.Duration

	work, done func()
	observed   bool
}

// Work runs work on the pool, and then done in the poll phase. Jobs start in the order given, and
// are delivered in the order that they finish. kind is Node's name for the request.
func (l *Loop) Work(kind string, work, done func()) *Job {
	job := l.newJob(kind, work, done)
	job.Waited = !l.pool.Submit(job)
	return job
}

// SlowWork is Work for what may wait on the network, such as a name look-up.
func (l *Loop) SlowWork(kind string, work, done func()) *Job {
	job := l.newJob(kind, work, done)
	job.Waited = !l.pool.SubmitSlow(job)
	return job
}

func (l *Loop) newJob(kind string, work, done func()) *Job {
	job := &Job{work: work, done: done, observed: l.Observer != nil}
	job.job = job
	job.Begin(l, kind)
	job.stamp(&job.Queued)
	return job
}

// Cancel takes back a job that has not started, and reports whether it could. If so, neither of
// the job's functions runs.
func (j *Job) Cancel() bool {
	cancelled := j.loop.pool.Cancel(j)
	if cancelled {
		j.End()
	}
	return cancelled
}

// Run is the pool's side of the job.
func (j *Job) Run(thread int) {
	j.Thread = thread
	j.stamp(&j.Started)
	j.work()
	j.stamp(&j.Finished)
	j.loop.inbox.post((*delivery)(j))
}

func (j *Job) stamp(at *time.Duration) {
	if j.observed {
		*at = j.loop.Elapsed()
	}
}

// delivery is the loop's side of a job.
type delivery Job

func (d *delivery) Run() {
	d.End()
	if observer := d.loop.Observer; observer != nil {
		observer.JobDelivered((*Job)(d))
	}
	d.done()
}
