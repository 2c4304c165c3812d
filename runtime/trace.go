package runtime

import (
	"path/filepath"
	"strconv"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/loop/trace"
	js "github.com/gonode/gonode/runtime/engine"
)

// traced stands between a realm and the recorder of its loop, which know nothing of each other.
type traced struct {
	*js.Watch[*loop.Site]
	rt *Runtime
}

func (rt *Runtime) startTracing() {
	name := "the program"
	if len(rt.Args) > 0 {
		name = filepath.Base(rt.Args[0])
	}
	if rt.ThreadID != 0 {
		name = "worker " + strconv.Itoa(rt.ThreadID) + ", " + name
	}
	t := traced{rt: rt, Watch: js.NewWatch(rt.JS(), func(at js.Frame, source string) *loop.Site {
		return &loop.Site{Function: at.Function, File: at.File, Line: at.Line, Column: at.Column, Source: source}
	})}
	if rt.Tracer = rt.Recording.Record(name, rt.Loop, t); rt.Tracer != nil {
		rt.TraceJobs(t)
	}
}

func (t traced) PendingJobs() int { return t.rt.PendingJobs() }

func (t traced) RunJob(job func()) {
	t.rt.Tracer.Begin(trace.PromiseJob, "promise job", nil)
	defer t.rt.Tracer.End()
	job()
}

func (t traced) Reaction() func() {
	origin := t.rt.Tracer.Origin()
	return func() { t.rt.Tracer.From(origin) }
}
