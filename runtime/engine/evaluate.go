package engine

// Evaluation follows the standard's algorithm for cyclic modules. A depth-first walk runs each
// module after its dependencies, and finds the cycles, which succeed or fail as one. A module that
// awaits, or that depends on one that does, runs later, in the order that the walk reached it.

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

type moduleStatus uint8

const (
	unlinked moduleStatus = iota
	linked
	evaluating
	evaluatingAsync
	evaluated
)

type evaluation struct {
	status  moduleStatus
	failure Value
	promise *Deferred

	index, lowestIndex int // in the walk, of it and of the earliest module that it leads back to
	cycleRoot          *Module

	asyncOrder int // not 0 while it, or something it depends on, is awaiting
	waitingFor int
	waiters    []*Module
}

// Evaluate runs a linked module and its dependencies, each at most once. Unless one awaits, the
// promise is settled when Evaluate returns.
func (m *Module) Evaluate() *Object {
	if m.status >= evaluatingAsync && m.cycleRoot != nil {
		m = m.cycleRoot
	}
	if m.promise != nil {
		return m.promise.Promise
	}
	m.promise = m.realm.NewPromise()
	var stack []*Module
	if thrown := m.realm.Try(func() { m.evaluate(&stack) }); thrown != nil {
		for _, failed := range stack {
			failed.status, failed.failure = evaluated, thrown.Value()
		}
		m.promise.Reject(thrown.Value())
	} else if m.asyncOrder == 0 {
		m.promise.Resolve(Undefined)
	}
	return m.promise.Promise
}

// Evaluating reports whether the module is part of an evaluation that is on the stack now.
func (m *Module) Evaluating() bool { return m.status == evaluating }

// Status returns how far the module has come, in the words of node:vm, and what it threw, if anything.
func (m *Module) Status() (name string, failure Value) {
	if m.failure != nil {
		return "errored", m.failure
	}
	return [...]string{"unlinked", "linked", "evaluating", "evaluated", "evaluated"}[m.status], nil
}

// A Dependency is a module, with the specifier that it was imported by.
type Dependency struct {
	Specifier string
	Module    *Module
}

// Waiting ranges over the imports of each module of a linked graph that has yet to run.
func (m *Module) Waiting() iter.Seq2[*Module, Dependency] {
	return func(yield func(*Module, Dependency) bool) {
		seen := map[*Module]bool{}
		for queue := []*Module{m}; len(queue) > 0; queue = queue[1:] {
			if next := queue[0]; !seen[next] && next.status == linked {
				seen[next], queue = true, append(queue, next.dependencies...)
				for i, dependency := range next.dependencies {
					if !yield(next, Dependency{next.Requests[i].Specifier, dependency}) {
						return
					}
				}
			}
		}
	}
}

// GraphAwaits reports whether a linked module, or any that it depends on, has a top-level await.
func (m *Module) GraphAwaits() bool {
	seen := map[*Module]bool{}
	var awaits func(*Module) bool
	awaits = func(m *Module) bool {
		visited := seen[m]
		seen[m] = true
		return !visited && (m.Awaits || slices.ContainsFunc(m.dependencies, awaits))
	}
	return awaits(m)
}

// Stalled returns where the modules of a graph are waiting in a top-level await, with the text of each line.
func (m *Module) Stalled() (sites []Frame, lines []string) {
	seen := map[*Module]bool{}
	for queue := []*Module{m}; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if seen[next] || next.asyncOrder == 0 {
			continue
		}
		seen[next], queue = true, append(queue, next.dependencies...)
		if next.waitingFor == 0 {
			at := suspendedIn(next.body.generator)
			operand := min(max(offsetAt(at.prg, at.pc-1), 0), len(next.unit.text.Code)) // goja has no position for the await itself
			before := next.unit.text.Code[:wordEnd(next.unit.text.Code, operand)]
			site, line := m.realm.excerpt(next.unit, strings.LastIndex(before, "await"))
			sites, lines = append(sites, site), append(lines, line)
		}
	}
	return sites, lines
}

func (m *Module) evaluate(stack *[]*Module) {
	if m.failure != nil {
		panic(m.failure)
	}
	if m.status != linked {
		return
	}
	r := m.realm
	r.moduleClock++
	m.status, m.index, m.lowestIndex = evaluating, r.moduleClock, r.moduleClock
	*stack = append(*stack, m)
	for _, dependency := range m.dependencies {
		if dependency.evaluate(stack); dependency.status == evaluating {
			if dependency.index >= (*stack)[0].index { // and not of an outer walk, under a require
				m.lowestIndex = min(m.lowestIndex, dependency.lowestIndex)
			}
		} else if dependency = dependency.cycleRoot; dependency.failure != nil {
			panic(dependency.failure)
		}
		if dependency.asyncOrder != 0 {
			m.waitingFor++
			dependency.waiters = append(dependency.waiters, m)
		}
	}
	if m.waitingFor > 0 || m.Awaits {
		r.moduleClock++
		if m.asyncOrder = r.moduleClock; m.waitingFor == 0 {
			m.runAsync()
		}
	} else {
		m.runSync()
	}
	for m.lowestIndex == m.index && m.status == evaluating {
		member := (*stack)[len(*stack)-1]
		*stack = (*stack)[:len(*stack)-1]
		if member.status, member.cycleRoot = evaluated, m; member.asyncOrder != 0 {
			member.status = evaluatingAsync
		}
	}
}

// run resumes the module's body, and calls done at its end. failure is nil if nothing threw.
func (m *Module) run(how resumption, v Value, done func(failure Value)) {
	why, operand, thrown := m.realm.resume(&m.body, how, v)
	if thrown == nil && why != finished {
		m.realm.Await(operand, func(v Value) { m.run(byNext, v, done) }, func(reason Value) { m.run(byThrow, reason, done) })
		return
	}
	list := State[*resources](m.resourceList())
	if thrown != nil {
		list.fail(thrown.Value())
		noteThrowSite(thrown)
	}
	list.disposeAll(done)
}

func (m *Module) runSync() {
	if s := m.synthetic; s != nil {
		s.get = s.Evaluate()
		m.Refresh()
		return
	}
	m.run(byNext, Undefined, func(failure Value) {
		if failure != nil {
			panic(failure)
		}
	})
}

func (m *Module) runAsync() {
	result := m.realm.NewPromise()
	react(promiseOf(result.Promise), func(Value) { m.fulfilled() }, m.rejected)
	m.run(byNext, Undefined, result.finish)
}

func (m *Module) settle(failure Value) {
	if m.status, m.asyncOrder, m.failure = evaluated, 0, failure; m.promise != nil {
		m.promise.finish(failure)
	}
}

func (m *Module) fulfilled() {
	if m.status == evaluated {
		return
	}
	m.settle(nil)
	ready := m.releaseWaiters(nil)
	slices.SortFunc(ready, func(a, b *Module) int { return cmp.Compare(a.asyncOrder, b.asyncOrder) })
	for _, waiter := range ready {
		if waiter.status == evaluated {
			continue
		}
		if waiter.Awaits {
			waiter.runAsync()
		} else if thrown := m.realm.Try(waiter.runSync); thrown != nil {
			waiter.rejected(thrown.Value())
		} else {
			waiter.settle(nil)
		}
	}
}

// releaseWaiters appends the modules that have nothing more to wait for once m is done.
func (m *Module) releaseWaiters(ready []*Module) []*Module {
	for _, waiter := range m.waiters {
		if waiter.failure != nil || waiter.cycleRoot.failure != nil {
			continue
		}
		if waiter.waitingFor--; waiter.waitingFor == 0 {
			if ready = append(ready, waiter); !waiter.Awaits {
				ready = waiter.releaseWaiters(ready)
			}
		}
	}
	return ready
}

func (m *Module) rejected(reason Value) {
	if m.status == evaluated {
		return
	}
	m.settle(reason)
	for _, waiter := range m.waiters {
		waiter.rejected(reason)
	}
}
