package trace_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/loop/trace"
	"github.com/gonode/gonode/threadpool"
)

var update = flag.Bool("update", false, "rewrite the snapshots")

const ms = time.Millisecond

func at(function string, line int) *loop.Site {
	return &loop.Site{Function: function, File: "/app/main.js", Line: line, Column: 3}
}

// everything has one of each thing that the terminal view shows.
func everything() *trace.Loop {
	return &trace.Loop{
		Name: "main.js", Ending: "process.exit was called", End: 190 * ms,
		Open: []trace.Open{{Kind: "TCPServerWrap", Site: at("", 2), Count: 1}},
		Findings: []trace.Finding{
			{Title: "Blocked loop", Problem: "It ran long.", Remedy: "Run less.", Site: at("spin", 9), Stack: []*loop.Site{at("spin", 9)}, Count: 2},
		},
		Events: []trace.Event{
			{Type: trace.Callback, Name: "main script", ID: 1, Function: at("", 1), End: 2 * ms},
			{Type: trace.Output, Depth: 1, Name: "two\nlines\a\n"},
			{Type: trace.Tick, Depth: 1, Name: "tick", ID: 2, By: 1, Site: at("", 3), Function: at("soon", 3), Queued: ms / 2, Start: ms, End: ms + ms/100},
			{Type: trace.Phase, Name: "poll", Phase: loop.PhasePoll, Iteration: 1, Poll: &trace.Poll{Timeout: 500 * ms, Waited: 98 * ms, Reason: loop.WaitTimer}},
			{Type: trace.PoolJob, Name: "PBKDF2Request", Site: at("", 4), Start: 0, End: 40 * ms, Pool: &trace.Pool{Delivered: 41 * ms}},
			{Type: trace.PoolJob, Name: "PBKDF2Request", Site: at("", 4), Start: 40 * ms, End: 80 * ms, Pool: &trace.Pool{Delivered: 100 * ms}},
			{
				Type: trace.Callback, Depth: 1, Phase: loop.PhasePoll, Name: "PBKDF2Request", ID: 3, By: 1, Site: at("", 4), Function: at("", 4),
				Start: 100 * ms, End: 190 * ms, Unfinished: true, Stack: []*loop.Site{at("spin", 9), at("", 5)},
			},
		},
	}
}

func repetitive() *trace.Loop {
	l, site := &trace.Loop{Name: "main.js", Ending: "nothing was left to wait for", End: time.Second, Dropped: 12000, Gap: 300}, at("beat", 7)
	for i := range uint64(200) {
		l.Events = append(l.Events,
			trace.Event{Type: trace.Phase, Name: "timers", Phase: loop.PhaseTimers, Iteration: i + 1},
			trace.Event{Type: trace.Callback, Depth: 1, Phase: loop.PhaseTimers, Name: "Timeout", ID: i + 2, By: 1, Site: site, Function: site},
			trace.Event{Type: trace.Output, Depth: 2, Name: fmt.Sprintln(i), Site: site})
	}
	l.Events[451].End = 60 * ms // a slow one is never folded away
	return l
}

func TestTerminalView(t *testing.T) {
	for name, l := range map[string]*trace.Loop{"everything": everything(), "coloured": everything(), "folded": repetitive()} {
		var got strings.Builder
		err := (&trace.Trace{Loops: []*trace.Loop{l}, PoolSize: 1, Dir: "/app"}).WriteTree(&got, name == "coloured")
		path := "testdata/" + name + ".txt"
		if *update && err == nil {
			err = os.WriteFile(path, []byte(got.String()), 0o644)
		}
		if want, _ := os.ReadFile(path); err != nil || got.String() != string(want) {
			t.Errorf("%s differs (%v):\n%s", path, err, got.String())
		}
	}
}

func TestBufferKeepsBothEnds(t *testing.T) {
	const callbacks = 120_000
	recording, l := trace.New(), loop.New(nil)
	recorder := recording.Record("main", l, trace.GoProgram{})
	for range callbacks {
		recorder.Run("callback", nil, func() {})
	}
	recorder.Close()
	got := recording.Finish(0).Loops[0]
	if got.Dropped == 0 || got.Dropped+len(got.Events) != callbacks {
		t.Fatalf("%d kept and %d dropped", len(got.Events), got.Dropped)
	}
	for i, e := range got.Events {
		want := i + 1
		if i >= got.Gap {
			want += got.Dropped
		}
		if int(e.ID) != want || e.End <= e.Start {
			t.Fatalf("event %d is %+v", i, e)
		}
	}
}

// A Go program can record a loop that runs no JavaScript.
func Example() {
	l := loop.New(threadpool.New(threadpool.Config{}))
	defer l.Close()
	recording := trace.New()
	recorder := recording.Record("main", l, trace.GoProgram{})

	origin := recorder.Origin()
	l.Work("checksum", func() {}, func() { recorder.Run("checksum done", origin, func() {}) })
	l.Run()
	recorder.Close()

	for _, e := range recording.Finish(0).Loops[0].Events {
		fmt.Println(e.Name, e.Site != nil)
	}
	// Output:
	// poll false
	// checksum true
	// checksum done true
}
