package perf

import (
	"slices"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// Spans is how other modules time their operations. It costs nothing until a script observes them.
type Spans struct{ timeline *timeline }

// A Span is one operation that is being timed. A nil one is not.
type Span struct {
	timeline *timeline
	entry    entry
}

// SpansOf returns a runtime's Spans.
func SpansOf(rt *runtime.Runtime) *Spans { return runtime.Use(rt, func(*Spans, *runtime.Runtime) {}) }

// Begin starts an entry of a type, such as "dns", or returns nil if nothing observes that type.
func (s *Spans) Begin(kind, name string) *Span {
	t := s.timeline
	if t == nil || !slices.ContainsFunc(t.observers, func(o *observer) bool { return slices.Contains(o.kinds, kind) }) {
		return nil
	}
	return &Span{t, entry{kind: kind, name: name, start: now(t.rt)}}
}

// End gives the entry to the observers. detail is called only if the span is not nil.
func (s *Span) End(detail func() js.Value) {
	if s != nil {
		t := s.timeline
		s.entry.duration, s.entry.detail = now(t.rt)-s.entry.start, detail()
		t.announce(t.newEntry(t.nodeEntry, &s.entry))
	}
}
