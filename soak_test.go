package gonode_test

import (
	"flag"
	"runtime"
	"testing"
	"time"

	"github.com/gonode/gonode"
	"github.com/gonode/gonode/modules"
)

var soak = flag.Bool("soak", false, "run the loads in full, and not a hundredth of each")

type holdings struct{ descriptors, goroutines, heapKiB int }

func measure(t *testing.T) holdings {
	t.Helper()
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only empties the caches of sync.Pool
	runtime.ReadMemStats(&memory)
	return holdings{openDescriptors(t), runtime.NumGoroutine(), int(memory.HeapAlloc >> 10)}
}

// TestSoak checks that a program that is still running holds no more after a load than before.
func TestSoak(t *testing.T) {
	const heapSlackKiB = 1024
	program, err := gonode.Config{Modules: modules.All()}.Start(t.Context(), "testdata/fixtures/soak.mjs")
	if err != nil {
		t.Fatal(err)
	}
	for _, load := range []struct {
		name  string
		count int
	}{{"requests", 1_000_000}, {"timers", 1_000_000}, {"workers", 1000}, {"children", 1000}} {
		run := func(count int) {
			var good int
			if result, err := program.Call(t.Context(), load.name, count); err != nil || result.Decode(&good) != nil || good != count {
				t.Fatalf("%s: %d of %d went well: %v", load.name, good, count, err)
			}
		}
		if !*soak {
			load.count /= 100
		}
		run(min(load.count/2, 5000)) // loads the modules, and fills what is kept for next time
		before := measure(t)
		run(load.count)
		after := measure(t)
		// Handles close, and goroutines end, just after the last result.
		for deadline := time.Now().Add(10 * time.Second); after.descriptors > before.descriptors || after.goroutines > before.goroutines || after.heapKiB > before.heapKiB+heapSlackKiB; after = measure(t) {
			if time.Now().After(deadline) {
				t.Fatalf("%s: %+v became %+v", load.name, before, after)
			}
		}
		t.Logf("%d %s: %+v became %+v", load.count, load.name, before, after)
	}
	if err := program.Close(); err != nil {
		t.Error(err)
	}
}
