package trace

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gonode/gonode/loop"
)

// A colour is the number of an ANSI style.
type colour int

const (
	bold    colour = 1
	faint   colour = 2
	red     colour = 31
	green   colour = 32
	yellow  colour = 33
	blue    colour = 34
	magenta colour = 35
	cyan    colour = 36
)

func phaseColour(phase loop.Phase) colour {
	return [...]colour{loop.PhaseNone: bold, loop.PhasePending: cyan, loop.PhasePoll: blue, loop.PhaseCheck: green, loop.PhaseClose: cyan, loop.PhaseTimers: yellow}[phase]
}

type terminal struct {
	*Trace
	out      *bufio.Writer
	coloured bool
}

func (t *terminal) paint(c colour, text string) string {
	if !t.coloured || text == "" {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", c, text)
}

func (t *terminal) dim(text string) string { return t.paint(faint, text) }

func (t *terminal) line(parts ...string) {
	_, _ = t.out.WriteString(strings.Join(parts, "") + "\n") // Flush tells
}

func (t *terminal) heading(text string) {
	t.line()
	t.line(t.paint(bold, "── "+text+" ──"))
}

// plain keeps a program's text from controlling the terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.IsControl(r) {
			return '·'
		}
		return r
	}, text)
}

// WriteTree writes the view for a terminal.
func (t *Trace) WriteTree(w io.Writer, coloured bool) error {
	view := &terminal{t, bufio.NewWriter(w), coloured}
	const mostTrees = 8
	for _, l := range t.Loops[:min(len(t.Loops), mostTrees)] {
		view.heading("Event loop of " + plain(l.Name))
		(&tree{terminal: view, folding: len(l.Events) > wholeEvents, seen: map[likeness]int{}}).children(buildTree(l), "")
		view.ending(l)
	}
	if hidden := max(len(t.Loops)-mostTrees, 0) + t.Unrecorded; hidden > 0 {
		view.line(view.dim("⋯ " + count(hidden, "more loop") + " not shown"))
	}
	view.pool()
	view.findings()
	return view.out.Flush()
}

// WriteFindings writes only the end of WriteTree's view.
func (t *Trace) WriteFindings(w io.Writer, coloured bool) error {
	view := &terminal{t, bufio.NewWriter(w), coloured}
	view.findings()
	return view.out.Flush()
}

// WriteAlarm writes a finding that cannot wait for the end. dir is as in a Trace.
func WriteAlarm(w io.Writer, f Finding, dir string, coloured bool) error {
	view := &terminal{&Trace{Dir: dir}, bufio.NewWriter(w), coloured}
	view.finding(f, "")
	return view.out.Flush()
}

func (t *terminal) ending(l *Loop) {
	const most = 20
	t.line(t.paint(bold, "ended"), t.dim(" after "+duration(l.End)+": "+l.Ending))
	if len(l.Open) > 0 {
		t.line("  still keeping it alive:")
	}
	for _, open := range l.Open[:min(len(l.Open), most)] {
		t.line(strings.TrimRight(fmt.Sprintf("    %d × %s  %s", open.Count, open.Kind, t.dim(plain(t.place(open.Site)))), " "))
	}
	if len(l.Open) > most {
		t.line("    ", t.dim("⋯ and from "+count(len(l.Open)-most, "more place")))
	}
}

func (t *terminal) stack(stack []*loop.Site, indent string) {
	for _, site := range stack[:min(len(stack), 10)] {
		t.line(indent, t.dim(plain(fmt.Sprintf("at %s (%s:%d)", functionName(site), t.place(site), site.Column))))
	}
}

func (t *terminal) findings() {
	const most = 10
	t.heading("Findings")
	shown := 0
	for i, l := range t.Loops {
		for _, f := range l.Findings {
			if shown++; shown > most {
				continue
			} else if i == 0 {
				t.finding(f, "")
			} else {
				t.finding(f, " in "+plain(l.Name))
			}
		}
	}
	if shown == 0 {
		t.line("None.")
	} else if shown > most {
		t.line(t.dim("⋯ " + count(shown-most, "more finding")))
	}
}

func (t *terminal) finding(f Finding, where string) {
	if f.Site != nil {
		where = " at " + plain(t.place(f.Site)) + where
	}
	if f.Count > 1 {
		where += ", " + count(f.Count, "time")
	}
	t.line(t.paint(red, f.Title), t.paint(bold, where))
	t.line("  ", f.Problem)
	t.stack(f.Stack, "    ")
	t.line("  ", t.paint(green, "Remedy: "), f.Remedy)
}

// pool draws a lane for each thread, with its longest jobs.
func (t *terminal) pool() {
	const mostLanes, mostJobs = 16, 4
	var lanes [][]*Event
	var from, to time.Duration
	for _, l := range t.Loops {
		for i := range l.Events {
			if job := &l.Events[i]; job.Pool != nil {
				if lanes == nil || job.Queued < from {
					from = job.Queued
				}
				to = max(to, job.Pool.Delivered)
				lanes = append(lanes, make([][]*Event, max(job.Pool.Thread+1-len(lanes), 0))...)
				lanes[job.Pool.Thread] = append(lanes[job.Pool.Thread], job)
			}
		}
	}
	if lanes == nil {
		return
	}
	t.heading("Thread pool of " + count(t.PoolSize, "thread") + ", over " + duration(to-from))
	t.line(t.dim("· queued  █ running  ░ waiting to be delivered"))
	for thread, jobs := range lanes[:min(len(lanes), mostLanes)] {
		label := fmt.Sprintf("thread %-2d ", thread+1)
		slices.SortStableFunc(jobs, func(a, b *Event) int { return cmp.Compare(b.End-b.Queued, a.End-a.Queued) })
		longest := jobs[:min(len(jobs), mostJobs)]
		slices.SortFunc(longest, func(a, b *Event) int { return cmp.Compare(a.Start, b.Start) })
		for _, job := range longest {
			t.line(label, t.bar(job, from, to), " ", job.Name, " ", t.dim(fmt.Sprintf("%s, queued %s, ran %s, delivered after %s",
				plain(t.place(job.Site)), duration(job.Start-job.Queued), duration(job.End-job.Start), duration(job.Pool.Delivered-job.End))))
			label = strings.Repeat(" ", len(label))
		}
		if len(jobs) > mostJobs {
			t.line(label, t.dim("⋯ and "+count(len(jobs)-mostJobs, "shorter job")))
		}
	}
	if len(lanes) > mostLanes {
		t.line(t.dim("⋯ " + count(len(lanes)-mostLanes, "more thread")))
	}
}

func (t *terminal) bar(job *Event, from, to time.Duration) string {
	const width = 30
	column := func(at time.Duration) int { return min(int(width*(at-from)/max(to-from, 1)), width) }
	start := min(column(job.Start), width-1)
	queued, end := min(column(job.Queued), start), max(column(job.End), start+1)
	delivered := max(column(job.Pool.Delivered), end)
	return t.dim("│") + strings.Repeat(" ", queued) + t.paint(red, strings.Repeat("·", start-queued)) + t.paint(blue, strings.Repeat("█", end-start)) +
		t.paint(yellow, strings.Repeat("░", delivered-end)) + strings.Repeat(" ", width-delivered) + t.dim("│")
}
