// Package threadpool runs blocking work on a bounded number of threads, first in, first out.
//
// A job holds one thread from start to end, so the pool's size shows in timings as it does in
// libuv. A thread is a goroutine that lives only while there is work: an idle pool costs nothing
// and needs no closing.
package threadpool

import (
	"runtime"
	"slices"
	"sync"
)

// A Job is one piece of blocking work. Run is told which thread it holds, counting from 0.
type Job interface {
	Run(thread int)
}

// Config says how a pool is sized.
type Config struct {
	// Size is asked once, at the first job. Nil means DefaultSize.
	Size func() int
	// Grew, if set, is told each time more threads are busy at once than ever before.
	Grew func(threads int)
}

// A Pool is safe for use by any number of goroutines.
type Pool struct {
	config Config
	cores  chan struct{} // see Turn

	mu      sync.Mutex
	size    int   // 0 until the first job
	started int   // threads that have ever been needed
	idle    []int // numbers of those that have nothing to do, the lowest last
	slow    int   // slow jobs now running
	serial  uint64
	// Slow jobs wait apart, so that others can pass them while they are at their limit.
	waiting, waitingSlow queue
}

// New returns a pool that starts at its first job.
func New(config Config) *Pool {
	return &Pool{config: config, cores: make(chan struct{}, runtime.NumCPU())}
}

// Submit queues a job behind all that were submitted before it, and reports whether a thread took it
// at once.
func (p *Pool) Submit(job Job) bool { return p.submit(job, false) }

// SubmitSlow queues a job that may wait on the network, such as a name look-up. Such jobs hold at
// most half of the threads, so that they cannot starve file operations.
func (p *Pool) SubmitSlow(job Job) bool { return p.submit(job, true) }

// Cancel takes back a job that has not started, and reports whether it could.
func (p *Pool) Cancel(job Job) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.waiting.remove(job) || p.waitingSlow.remove(job)
}

// Size returns the number of threads, or 0 if the pool has not started.
func (p *Pool) Size() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.size
}

func (p *Pool) submit(job Job, slow bool) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.size == 0 {
		p.start()
	}
	p.serial++
	line := &p.waiting
	if slow {
		line = &p.waitingSlow
	}
	line.push(entry{job, p.serial, slow})
	p.dispatch()
	return line.len() == 0
}

func (p *Pool) start() {
	p.size = DefaultSize
	if p.config.Size != nil {
		p.size = min(max(p.config.Size(), 1), MaxSize)
	}
}

// dispatch gives waiting jobs to free threads.
func (p *Pool) dispatch() {
	for len(p.idle) > 0 || p.started < p.size {
		next, ok := p.take()
		if !ok {
			return
		}
		go p.serve(p.claimThread(), next)
	}
}

func (p *Pool) claimThread() int {
	if last := len(p.idle) - 1; last >= 0 {
		thread := p.idle[last]
		p.idle = p.idle[:last]
		return thread
	}
	p.started++
	if p.config.Grew != nil {
		p.config.Grew(p.started)
	}
	return p.started - 1
}

// take returns the oldest job that may start now.
func (p *Pool) take() (entry, bool) {
	slowMayStart := p.waitingSlow.len() > 0 && p.slow < (p.size+1)/2
	switch {
	case slowMayStart && (p.waiting.len() == 0 || p.waitingSlow.first().serial < p.waiting.first().serial):
		p.slow++
		return p.waitingSlow.pop(), true
	case p.waiting.len() > 0:
		return p.waiting.pop(), true
	}
	return entry{}, false
}

func (p *Pool) serve(thread int, next entry) {
	for more := true; more; {
		next.job.Run(thread)

		p.mu.Lock()
		if next.slow {
			p.slow--
		}
		if next, more = p.take(); more {
			p.dispatch()
		} else {
			at, _ := slices.BinarySearchFunc(p.idle, thread, func(a, b int) int { return b - a })
			p.idle = slices.Insert(p.idle, at, thread)
		}
		p.mu.Unlock()
	}
}
