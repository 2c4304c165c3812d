package stream

// This file decides whether a readable side flows: by resume and pause, and by who listens.

import (
	"github.com/gonode/gonode/modules/events"
	js "github.com/gonode/gonode/runtime/engine"
)

// Resume is readable.resume().
func (r *Readable) Resume() {
	if r.Destroyed {
		return
	}
	if r.asked = Flowing; r.Flow == Flowing {
		return
	}
	if r.Flow = Flowing; r.hearsReadable {
		r.Flow = Paused
	}
	if !r.resumeScheduled {
		r.resumeScheduled = true
		r.rt.NextTick(r.startFlowing)
	}
}

func (r *Readable) startFlowing() {
	if !r.Reading {
		r.prime()
	}
	r.resumeScheduled = false
	r.Emit("resume")
	if r.drain(); r.Flow == Flowing && !r.Reading {
		r.prime()
	}
}

// Pause is readable.pause().
func (r *Readable) Pause() {
	if r.Destroyed {
		return
	}
	if r.Flow != Paused {
		r.Flow = Paused
		r.Emit("pause")
	}
	r.asked = Paused
}

// IsPaused is readable.isPaused().
func (r *Readable) IsPaused() bool { return r.asked == Paused || r.Flow == Paused }

// listenerAdded starts the stream for a consumer of either kind.
func (r *Readable) listenerAdded(event js.Value) {
	switch {
	case is(event, "data"):
		r.hearsData = true
		r.hearsReadable = r.hearsReadable || events.ListenerCount(r.Object, "readable") > 0
		if r.Flow != Paused {
			r.Invoke("resume")
		}
	case is(event, "readable") && !r.EndEmitted && !r.hearsReadable:
		r.hearsReadable, r.NeedReadable, r.Flow, r.readableEmitted = true, true, Paused, false
		if r.Length > 0 {
			r.scheduleReadable()
		} else if !r.Reading {
			r.rt.NextTick(r.prime)
		}
	}
}

func (r *Readable) listenerRemoved(event js.Value) {
	if event == js.Undefined || is(event, "readable") {
		r.rt.NextTick(r.chooseMode)
	}
	if event == js.Undefined || is(event, "data") {
		r.hearsData = events.ListenerCount(r.Object, "data") > 0
	}
}

// chooseMode goes back to flowing once the listeners of "readable" have gone.
func (r *Readable) chooseMode() {
	r.hearsReadable = events.ListenerCount(r.Object, "readable") > 0
	switch {
	case r.resumeScheduled && r.asked == Flowing:
		r.Flow = Flowing
	case r.hearsData:
		r.Invoke("resume")
	case !r.hearsReadable:
		r.Flow = Idle
	}
}
