package engine

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// SharedMemory is what the SharedArrayBuffers of several realms have in common. It is safe from any
// goroutine.
type SharedMemory struct {
	data []byte

	// mu makes each operation of Atomics one step, and guards the waiters.
	mu      sync.Mutex
	waiters map[int][]*waiter // by offset, the earliest first
}

// A waiter is woken once, by whoever takes it off its list: a realm, or nil for a timer.
type waiter struct {
	wake func(outcome string, by *Realm)
}

// NewSharedMemory returns shared memory over data, without a copy.
func NewSharedMemory(data []byte) *SharedMemory {
	return &SharedMemory{data: data, waiters: map[int][]*waiter{}}
}

// SharedOf returns the memory of a SharedArrayBuffer, or nil. Such an object has
// BrandArrayBuffer, and must never be detached.
func SharedOf(v Value) *SharedMemory { return State[*SharedMemory](v) }

// NewSharedArrayBuffer returns this realm's object for memory that may have come from another.
func (r *Realm) NewSharedArrayBuffer(memory *SharedMemory) *Object {
	buffer := Attach(r.NewArrayBuffer(memory.data), memory)
	baseOf(buffer).prototype = r.Intrinsic("SharedArrayBuffer.prototype")
	return buffer
}

func (r *Realm) sharedArrayBufferClass() Value {
	class, proto := r.NewBuiltinClass("SharedArrayBuffer", 1, func(c Call, proto func() *Object) *Object {
		buffer := r.constructBuffer(c, proto)
		return Attach(buffer, NewSharedMemory(bufferOf(buffer).data))
	})
	receiver := func(this Value, method string) *arrayBufferObject {
		if SharedOf(this) == nil {
			r.Incompatible(this, "SharedArrayBuffer.prototype."+method)
		}
		return bufferOf(this)
	}
	DefineGetter(r, class, SymSpecies, func(c Call) Value { return c.This })
	r.defineResizing(proto, "growable", "grow", receiver)
	DefineMethod(r, proto, "slice", 2, func(c Call) Value {
		data := receiver(c.This, "slice").data
		start := RelativeIndex(c.Argument(0), len(data))
		part := data[start:max(start, RelativeIndex(Or(c.Argument(1), Int(len(data))), len(data)))]
		result := r.Construct(r.SpeciesOf(AsObject(c.This), class), Int(len(part)))
		if copied := receiver(result, "slice").data; SharedOf(result) == SharedOf(c.This) || copy(copied, part) < len(part) {
			r.Throwf("TypeError", "SharedArrayBuffer subclass returned an unsuitable buffer from species constructor")
		}
		return result
	})
	return class
}

// enlist adds a waiter, unless the cell has another value than expected or there is no time to wait.
// It returns how the wait ended, or "" and a function that gives it up.
func (c cell) enlist(expected uint64, timeout time.Duration, wake func(outcome string, by *Realm)) (outcome string, giveUp func()) {
	m := c.shared
	m.mu.Lock()
	defer m.mu.Unlock()
	if c.load() != expected {
		return "not-equal", nil
	} else if timeout == 0 {
		return "timed-out", nil
	}
	w := &waiter{}
	giveUp = func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if at := slices.Index(m.waiters[c.offset], w); at >= 0 {
			m.wake(c.offset, at, 1, "timed-out", nil)
		}
	}
	timer := time.AfterFunc(timeout, giveUp)
	w.wake = func(outcome string, by *Realm) {
		timer.Stop()
		wake(outcome, by)
	}
	m.waiters[c.offset] = append(m.waiters[c.offset], w)
	return "", giveUp
}

// wake is called with the lock held.
func (m *SharedMemory) wake(offset, first, count int, outcome string, by *Realm) int {
	list := m.waiters[offset]
	count = min(count, len(list))
	for _, w := range list[first : first+count] {
		w.wake(outcome, by)
	}
	if m.waiters[offset] = slices.Delete(list, first, first+count); count == len(list) {
		delete(m.waiters, offset)
	}
	return count
}

// wait blocks the realm's goroutine. goja's interrupt is only a flag, so that is looked at now and then.
func (r *Realm) wait(c cell, expected uint64, timeout time.Duration) string {
	woken := make(chan string, 1)
	outcome, giveUp := c.enlist(expected, timeout, func(outcome string, _ *Realm) { woken <- outcome })
	for outcome == "" {
		select {
		case outcome = <-woken:
		case <-time.After(20 * time.Millisecond):
			if atomic.LoadUint32(&r.machine.interrupted) != 0 {
				giveUp()
			}
		}
	}
	return outcome
}

var waitResultShape = NewShape("async", "value")

func (r *Realm) waitAsync(c cell, expected uint64, timeout time.Duration) Value {
	if r.Later == nil {
		r.Throwf("TypeError", "Atomics.waitAsync cannot be called in this context")
	}
	d := r.NewPromise()
	outcome, _ := c.enlist(expected, timeout, func(outcome string, by *Realm) {
		if settle := func() { d.Resolve(Str(outcome)) }; by == r {
			settle()
		} else {
			r.Later("Atomics.waitAsync", settle)
		}
	})
	if outcome != "" {
		return r.Record(waitResultShape, False, Str(outcome))
	}
	return r.Record(waitResultShape, True, d.Promise)
}
