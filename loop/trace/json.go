package trace

// This file is the Trace Event format. Each loop is a process with one thread, and the pool is
// another with a thread for each of its own.

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/gonode/gonode/loop"
)

type traceEvent struct {
	Name     string    `json:"name"`
	Category string    `json:"cat,omitempty"`
	Type     string    `json:"ph"`
	Start    float64   `json:"ts"`
	Duration *float64  `json:"dur,omitempty"`
	Process  int       `json:"pid"`
	Thread   int       `json:"tid"`
	Args     traceArgs `json:"args"`
}

type traceArgs struct {
	Name        string   `json:"name,omitempty"`
	Iteration   *uint64  `json:"iteration,omitempty"`
	TimeoutMs   *float64 `json:"timeoutMs,omitempty"`
	Reason      string   `json:"reason,omitempty"`
	ID          uint64   `json:"id,omitempty"`
	Function    string   `json:"function,omitempty"`
	ScheduledAt string   `json:"scheduledAt,omitempty"`
	ScheduledBy uint64   `json:"scheduledBy,omitempty"`
	WaitedMs    *float64 `json:"waitedMs,omitempty"`
	QueuedMs    *float64 `json:"queuedMs,omitempty"`
	DeliveryMs  *float64 `json:"deliveryMs,omitempty"`
	Stack       []string `json:"stack,omitempty"`
	Text        string   `json:"text,omitempty"`
	At          string   `json:"at,omitempty"`
	Remedy      string   `json:"remedy,omitempty"`
	Count       int      `json:"count,omitempty"`
}

const poolProcess = 0

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

func position(site *loop.Site) string {
	if site == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", site.File, site.Line, site.Column)
}

func positions(stack []*loop.Site) (all []string) {
	for _, site := range stack {
		all = append(all, functionName(site)+" ("+position(site)+")")
	}
	return all
}

// WriteJSON writes the view that Perfetto opens.
func (t *Trace) WriteJSON(w io.Writer) error {
	events := []traceEvent{{Name: "process_name", Type: "M", Process: poolProcess, Args: traceArgs{Name: "thread pool"}}}
	for i, l := range t.Loops {
		note := func(category, name string, at time.Duration, args traceArgs) {
			events = append(events, traceEvent{Name: name, Category: category, Type: "i", Start: microseconds(at), Process: i + 1, Args: args})
		}
		events = append(events, traceEvent{Name: "process_name", Type: "M", Process: i + 1, Args: traceArgs{Name: l.Name}})
		for n := range l.Events {
			if e := &l.Events[n]; e.Type == Output {
				note("output", "output", e.Start, traceArgs{Text: e.Name, At: position(e.Site)})
			} else if !e.idle() {
				events = append(events, complete(e, i+1))
			}
		}
		if l.Dropped > 0 {
			note("dropped", "events dropped", l.Events[l.Gap].Start, traceArgs{Count: l.Dropped})
		}
		note("ending", l.Ending, l.End, traceArgs{})
		for _, open := range l.Open {
			note("alive", open.Kind, l.End, traceArgs{At: position(open.Site), Count: open.Count})
		}
		for _, f := range l.Findings {
			note("finding", f.Title, f.At, traceArgs{Text: f.Problem, Remedy: f.Remedy, At: position(f.Site), Stack: positions(f.Stack), Count: f.Count})
		}
	}
	return json.NewEncoder(w).Encode(struct {
		Events []traceEvent `json:"traceEvents"`
	}{events})
}

func complete(e *Event, process int) traceEvent {
	out := traceEvent{Name: e.Name, Type: "X", Start: microseconds(e.Start), Duration: new(microseconds(e.End - e.Start)), Process: process}
	args := &out.Args
	args.ScheduledAt, args.ScheduledBy = position(e.Site), e.By
	switch e.Type {
	case Phase:
		if out.Category, args.Iteration = "phase", &e.Iteration; e.Poll != nil {
			args.Reason, args.WaitedMs, args.TimeoutMs = e.Poll.Reason.String(), new(milliseconds(e.Poll.Waited)), new(-1.0)
			if e.Poll.Timeout != loop.Forever {
				*args.TimeoutMs = milliseconds(e.Poll.Timeout)
			}
		}
	case PoolJob:
		out.Category, out.Process, out.Thread = "pool", poolProcess, e.Pool.Thread+1
		args.QueuedMs, args.DeliveryMs = new(milliseconds(e.Start-e.Queued)), new(milliseconds(e.Pool.Delivered-e.End))
	default:
		out.Category, args.ID, args.WaitedMs, args.Stack = "callback", e.ID, new(milliseconds(e.Start-e.Queued)), positions(e.Stack)
		if e.Function != nil {
			args.Function = functionName(e.Function)
		}
		if e.Site == nil {
			args.ScheduledAt = position(e.Function) // nothing schedules the main script
		}
	}
	return out
}
