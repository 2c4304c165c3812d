package runtime

import (
	goruntime "runtime"
	"runtime/metrics"
)

// LiveHeap returns the bytes that the last collection found in use. All the runtimes of a process
// share one heap.
func LiveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// AfterEachCollection gives f the live heap, on another goroutine, until it returns false.
func AfterEachCollection(f func(live uint64) bool) {
	goruntime.AddCleanup(new(*byte), func(struct{}) {
		if f(LiveHeap()) {
			AfterEachCollection(f)
		}
	}, struct{}{})
}
