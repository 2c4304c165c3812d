package loop

// An Immediate runs a callback once, in the check phase. The zero value is ready to be started.
type Immediate struct {
	link     link[Immediate]
	owner    *immediates
	callback Callback
	batch    uint32
	origin   *Origin
	unref    bool
}

type immediates struct {
	queue      list[Immediate]
	batch      uint32 // stamped on newcomers, to tell them from those that the running phase serves
	referenced int
	extend     bool
}

// Start queues the immediate. One queued during the check phase waits for the next.
func (i *Immediate) Start(l *Loop, callback Callback) {
	i.Stop()
	is := &l.immediates
	i.owner, i.callback, i.batch, i.origin = is, callback, is.batch, l.armed(0)
	is.queue.push(&i.link, i)
	if !i.unref {
		is.referenced++
	}
}

// Stop takes the immediate off the queue. It does nothing to one that is not queued.
func (i *Immediate) Stop() {
	if i.Active() {
		i.link.unlink()
		if !i.unref {
			i.owner.referenced--
		}
	}
}

// Active reports whether the immediate is queued.
func (i *Immediate) Active() bool { return i.link.linked() }

// HasRef reports whether the immediate keeps the loop alive while it is queued.
func (i *Immediate) HasRef() bool { return !i.unref }

// SetRef says whether the immediate keeps the loop alive, and the poll from waiting.
func (i *Immediate) SetRef(ref bool) {
	if i.Active() && ref == i.unref {
		i.owner.referenced += step(ref)
	}
	i.unref = !ref
}

// ExtendCheck makes a check phase, from its last immediate, also run the immediates queued
// since it began. Node does this when that last callback throws.
func (l *Loop) ExtendCheck() { l.immediates.extend = true }

func (l *Loop) runImmediates() {
	l.enter(PhaseCheck)
	is := &l.immediates
	for is.extend = true; is.extend; {
		is.extend = false
		is.batch++
		for is.queue.first != nil && is.queue.first.value.batch != is.batch {
			next := is.queue.first.value
			next.Stop()
			is.extend = false
			next.callback.Run()
		}
	}
}
