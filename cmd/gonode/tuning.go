package main

// This file tunes Go's runtime for a process that does nothing but run JavaScript. An embedded
// runtime leaves all of it to its host.

import (
	"fmt"
	"os"
	goruntime "runtime"
	"runtime/debug"
	"strconv"
	"sync"
	"syscall"

	"github.com/gonode/gonode/runtime"
)

const (
	// garbageFloor is the least garbage that is worth a collection. Scripts make it fast.
	garbageFloor = 32 << 20
	// Up to garbageCeiling, garbage may be twice the live heap, since marking goja's objects is slow.
	garbageCeiling = 512 << 20
	// goFloor is Go's own, which it scales by the collector's percentage.
	goFloor = 4 << 20
)

// tuneCollector is given the value of --max-old-space-size, which may be "".
func tuneCollector(mebibytes string) {
	limit, _ := strconv.ParseUint(mebibytes, 10, 32)
	if limit <<= 20; limit > 0 {
		debug.SetMemoryLimit(int64(limit + limit/4 + garbageFloor)) // so that a collection comes soon after it is passed
		runtime.AfterEachCollection(func(live uint64) bool {
			if live > limit {
				fmt.Fprintf(os.Stderr, "FATAL ERROR: Reached heap limit - JavaScript heap out of memory\n"+
					"The program holds %d MiB, and --max-old-space-size allows %s.\n", live>>20, mebibytes)
				runtime.DieBy(syscall.SIGABRT)
			}
			return true
		})
	}
	if os.Getenv("GOGC") == "" {
		setGarbageFloor(0)
		runtime.AfterEachCollection(setGarbageFloor)
		prefaultHeap()
	}
}

func setGarbageFloor(live uint64) bool {
	garbage := min(max(garbageFloor, 2*live), max(live, garbageCeiling))
	debug.SetGCPercent(int(100 * garbage / max(live, goFloor)))
	return true
}

// processors gives each pool thread and worker a Go processor of its own, so that the kernel shares
// the cores between them and the loop. Without that a busy pool delays timers by tens of
// milliseconds. Each processor costs the collector a little, so they are capped and never lowered.
type processors struct {
	mu      sync.Mutex
	threads int
}

const maxExtraProcessors = 8

func (p *processors) add(threads int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.threads += threads
	if want := min(p.threads+1, goruntime.NumCPU()+maxExtraProcessors); want > goruntime.GOMAXPROCS(0) {
		goruntime.GOMAXPROCS(want)
	}
}
