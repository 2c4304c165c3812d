package stream

import (
	"slices"

	"github.com/gonode/gonode/modules/events"
	js "github.com/gonode/gonode/runtime/engine"
)

// A pipe carries one readable side's chunks to one destination, which may be any writer.
type pipe struct {
	from      *Readable
	to        *js.Object
	listeners *Listeners
	// hearsDrain waits for the first full write, so that most pipes add one listener fewer.
	hearsDrain, removed bool
}

var unpipeShape = js.NewShape("hasUnpiped")

func (r *Readable) pipe(to *js.Object, end bool) {
	m := r.m
	p := &pipe{from: r, to: to, listeners: m.Listen()}
	r.pipes = append(r.pipes, to)

	unpipe := func(js.Value) { r.Invoke("unpipe", to) }
	ended := unpipe
	if end && to != m.rt.Stdout.Stream && to != m.rt.Stderr.Stream {
		ended = func(js.Value) { m.rt.Invoke(to, "end") }
	}
	if r.EndEmitted {
		m.rt.NextTick(func() { ended(nil) })
	} else {
		p.listeners.Once(r.Object, "end", ended)
	}
	p.listeners.add(to, "on", "unpipe", func(c js.Call) js.Value {
		// A stream that is piped twice to one destination loses one pipe at a time.
		if mark := js.AsObject(c.Argument(1)); c.Argument(0) == r.Object && js.Get(mark, "hasUnpiped") == js.False {
			js.Set(mark, "hasUnpiped", js.True)
			p.remove()
		}
		return js.Undefined
	})
	p.listeners.On(r.Object, "data", p.write)
	p.listeners.Prepend(to, "error", p.failed)
	p.listeners.On(to, "close", unpipe)
	p.listeners.On(to, "finish", unpipe)

	m.events.Emit(to, "pipe", r.Object)
	if js.Get(to, "writableNeedDrain") == js.True {
		p.wait()
	} else if r.Flow != Flowing {
		r.Invoke("resume")
	}
}

func (p *pipe) write(chunk js.Value) {
	rt := p.from.rt
	if ex := rt.Try(func() {
		var full bool
		if s := js.State[*Stream](p.to); s != nil && s.W != nil && js.Get(p.to, "write") == s.m.plain.write {
			full = !s.W.Write(chunk, js.Undefined, Callback{})
		} else {
			full = rt.Invoke(p.to, "write", chunk) == js.False
		}
		if full {
			p.wait()
		}
	}); ex != nil {
		rt.Invoke(p.to, "destroy", ex.Value())
	}
}

// wait pauses the source until the destination drains.
func (p *pipe) wait() {
	r := p.from
	if p.removed {
		return
	}
	if slices.Contains(r.pipes, p.to) && !slices.Contains(r.awaitDrain, p.to) {
		r.awaitDrain = append(r.awaitDrain, p.to)
	}
	if r.Invoke("pause"); !p.hearsDrain {
		p.hearsDrain = true
		p.listeners.On(p.to, "drain", p.drained)
	}
}

func (p *pipe) drained(js.Value) {
	r := p.from
	r.awaitDrain = slices.DeleteFunc(r.awaitDrain, func(to *js.Object) bool { return to == p.to })
	if len(r.awaitDrain) == 0 && r.hearsData {
		r.Invoke("resume")
	}
}

// failed unpipes, and then makes sure that listening for the error has not swallowed it.
func (p *pipe) failed(err js.Value) {
	m := p.from.m
	p.from.Invoke("unpipe", p.to)
	if p.listeners.Remove(); events.ListenerCount(p.to, "error") > 0 {
		return
	}
	if s := Of(p.to); s != nil && !s.ErrorEmitted {
		s.Fail(errorOf(err))
	} else {
		m.events.Emit(p.to, "error", err)
	}
}

func (p *pipe) remove() {
	p.removed = true
	p.listeners.Remove()
	// The source's other destinations must not wait for this one.
	if state := js.Get(p.to, "_writableState"); p.hearsDrain && len(p.from.awaitDrain) > 0 && (!state.ToBoolean() || has(state, "needDrain")) {
		p.drained(nil)
	}
}

func (r *Readable) unpipe(to js.Value) {
	gone := r.pipes
	if !to.ToBoolean() {
		r.pipes = nil
	} else if at := slices.Index(r.pipes, js.AsObject(to)); at >= 0 {
		gone, r.pipes = []*js.Object{js.AsObject(to)}, slices.Delete(r.pipes, at, at+1)
	} else {
		return
	}
	if len(gone) > 0 && len(r.pipes) == 0 {
		r.Invoke("pause")
	}
	for _, destination := range gone {
		r.m.events.Emit(destination, "unpipe", r.Object, r.rt.Record(unpipeShape, js.False))
	}
}

// pipeLegacy is the pipe of the base class, for sources that only emit "data".
func (m *Module) pipeLegacy(c js.Call) js.Value {
	from, to := c.This.ToObject(m.rt.VM), c.Argument(0).ToObject(m.rt.VM)
	listeners := m.Listen()
	listeners.On(from, "data", func(chunk js.Value) {
		if has(to, "writable") && m.rt.Invoke(to, "write", chunk) == js.False {
			m.invokeIfPresent(from, "pause")
		}
	})
	listeners.On(to, "drain", func(js.Value) {
		if has(from, "readable") {
			m.invokeIfPresent(from, "resume")
		}
	})
	for _, step := range [...]struct{ event, method string }{{"end", "end"}, {"close", "destroy"}} {
		if !has(to, "_isStdio") && get(c.Argument(1), "end") != js.False {
			listeners.On(from, step.event, func(js.Value) { m.invokeIfPresent(to, step.method) })
		}
		listeners.On(from, step.event, func(js.Value) { listeners.Remove() })
	}
	listeners.On(to, "close", func(js.Value) { listeners.Remove() })
	for _, emitter := range [...]*js.Object{from, to} {
		listeners.Prepend(emitter, "error", func(err js.Value) {
			if listeners.Remove(); events.ListenerCount(emitter, "error") == 0 {
				m.events.Emit(emitter, "error", err)
			}
		})
	}
	m.events.Emit(to, "pipe", from)
	return to
}

// wrap feeds the stream from one that only emits "data".
func (r *Readable) wrap(old *js.Object) {
	m, paused := r.m, false
	listeners := m.Listen()
	listeners.On(old, "data", func(chunk js.Value) {
		if !r.Invoke("push", chunk).ToBoolean() {
			paused = true
			m.invokeIfPresent(old, "pause")
		}
	})
	listeners.On(old, "end", func(js.Value) { r.Invoke("push", js.Null) })
	listeners.On(old, "error", func(err js.Value) { r.Fail(errorOf(err)) })
	listeners.On(old, "close", func(js.Value) { r.Invoke("destroy") })
	listeners.On(old, "destroy", func(js.Value) { r.Invoke("destroy") })
	m.Implement(m.rt.On(r.Object), Hooks{Read: func(*Stream, int) {
		if paused {
			paused = false
			m.invokeIfPresent(old, "resume")
		}
	}})
	for _, name := range js.Keys(old, false) {
		key := js.KeyOf(name)
		if method := function(js.Get(old, key)); method != nil && js.Get(r.Object, key) == js.Undefined {
			js.Set(r.Object, key, m.rt.Invoke(method, "bind", old))
		}
	}
}
