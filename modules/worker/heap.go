package worker

import (
	"time"

	"github.com/gonode/gonode/runtime"
)

// busyBesides returns how long the family's other runtimes have spent not waiting.
func (f *family) busyBesides(rt *runtime.Runtime) (busy time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, other := range f.threads {
		if other != rt {
			busy += other.Loop.Elapsed() - other.Loop.Usage().Idle
		}
	}
	return busy
}

// limitHeap ends a worker that outgrows its limit. Runtimes share one heap, and nothing says whose a
// byte is, so a worker is charged only for growth while all the others were waiting. It can then
// escape the limit, but is not ended for another's memory.
func (w *worker) limitHeap(all *family, mebibytes float64) {
	child := w.runtime
	held, before, lastLook, othersBusy := 0.0, runtime.LiveHeap(), time.Now(), all.busyBesides(child)
	runtime.AfterEachCollection(func(live uint64) bool {
		growth, busy := float64(live)-float64(before), all.busyBesides(child)
		if growth < 0 || busy-othersBusy < time.Since(lastLook)/10 {
			held = max(held+growth, 0)
		}
		before, lastLook, othersBusy = live, time.Now(), busy
		if held > mebibytes*(1<<20) && child.Loop.Context().Err() == nil {
			w.tell("error", func() {
				w.emit("error", w.rt.Error("ERR_WORKER_OUT_OF_MEMORY", "Worker terminated due to reaching memory limit: JS heap out of memory"))
			})
			child.Terminate(runtime.ExitFailure)
		}
		return child.Loop.Context().Err() == nil
	})
}
