package threadpool

import "slices"

type entry struct {
	job    Job
	serial uint64
	slow   bool
}

// queue is first in, first out. It reuses its array whenever half of it has been served.
type queue struct {
	entries []entry
	head    int
}

func (q *queue) len() int     { return len(q.entries) - q.head }
func (q *queue) first() entry { return q.entries[q.head] }
func (q *queue) push(e entry) { q.entries = append(q.entries, e) }

func (q *queue) pop() entry {
	e := q.entries[q.head]
	q.entries[q.head] = entry{}
	if q.head++; q.head*2 >= len(q.entries) {
		q.entries, q.head = slices.Delete(q.entries, 0, q.head), 0
	}
	return e
}

func (q *queue) remove(job Job) bool {
	at := slices.IndexFunc(q.entries, func(e entry) bool { return e.job == job })
	if at >= 0 {
		q.entries = slices.Delete(q.entries, at, at+1)
	}
	return at >= 0
}
