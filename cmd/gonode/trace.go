package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gonode/gonode/loop/trace"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/options"
)

// A tracing is a run with --trace-loop.
type tracing struct {
	recording *trace.Recording
	dir       string
	// file and write are nil for the terminal view.
	file  *os.File
	write func(*trace.Trace, io.Writer) error
	// interrupted is the signal that stopped the program, if one did.
	interrupted atomic.Int32
}

// startTracing opens the file first, so that a bad path is refused before the script runs.
func startTracing(target, dir string) (t *tracing, err error) {
	t = &tracing{recording: trace.New(), dir: dir}
	switch filepath.Ext(target) {
	case ".html":
		t.write = (*trace.Trace).WritePage
	case ".json":
		t.write = (*trace.Trace).WriteJSON
	default:
		if target == options.Given {
			return t, nil
		}
		return nil, errors.New("the file of --trace-loop must end in .html or .json")
	}
	if t.file, err = os.Create(target); err != nil {
		return nil, fmt.Errorf("cannot write the trace: %w", err)
	}
	return t, nil
}

// run runs the program, and writes the trace however that ends.
func (t *tracing) run(rt *runtime.Runtime, start func()) int {
	coloured := rt.Stderr.HasColors()
	t.recording.Alarm = func(f trace.Finding) { _ = trace.WriteAlarm(&rt.Stderr, f, t.dir, coloured) }
	t.stopAtSignals(rt)
	code := rt.Run(start)

	recorded := t.recording.Finish(time.Second)
	recorded.Dir = t.dir
	sig := syscall.Signal(t.interrupted.Load())
	if sig != 0 {
		recorded.Loops[0].Ending = map[syscall.Signal]string{syscall.SIGINT: "Ctrl-C (SIGINT)", syscall.SIGTERM: "SIGTERM"}[sig]
	}
	if t.file == nil {
		_ = recorded.WriteTree(&rt.Stderr, coloured) // there is nowhere to say that it failed
	} else if err := errors.Join(t.write(recorded, t.file), t.file.Close()); err != nil {
		code = fail(max(code, runtime.ExitFailure), fmt.Errorf("cannot write the trace: %w", err))
	} else {
		_ = recorded.WriteFindings(&rt.Stderr, coloured)
		rt.Stderr.WriteNow([]byte("\nThe trace is in " + t.file.Name() + "\n"))
	}
	if sig != 0 {
		runtime.DieBy(sig)
	}
	return code
}

// stopAtSignals has Ctrl-C stop even a busy script, unless that listens for it. A second one ends the
// process, for a script that is stuck in a call that cannot be stopped.
func (t *tracing) stopAtSignals(rt *runtime.Runtime) {
	arrivals := make(chan os.Signal, 2)
	signal.Notify(arrivals, syscall.SIGINT, syscall.SIGTERM)
	go func() {
		var first time.Time
		for arrival := range arrivals {
			switch sig := arrival.(syscall.Signal); {
			case first.IsZero() && rt.Loop.Catching(sig):
			case first.IsZero():
				first = time.Now()
				t.interrupted.Store(int32(sig))
				rt.Terminate(128 + int(sig))
			case time.Since(first) > 100*time.Millisecond: // or else it is the same one, sent to a group too
				runtime.DieBy(sig)
			}
		}
	}()
}
