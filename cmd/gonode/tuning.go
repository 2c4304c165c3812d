package main

// This file tunes Go's runtime for a process that does nothing but run JavaScript. An embedded
// runtime leaves all of it to its host.

import (
	"os"
	goruntime "runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// garbageFloor is the least garbage that is worth a collection. Scripts make it fast.
	garbageFloor = 32 << 20
	// goFloor is Go's own, which it scales by the collector's percentage.
	goFloor = 4 << 20
)

func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		setGarbageFloor(0)
	}
}

// setGarbageFloor sets the collector's percentage, and does so again after the next collection.
func setGarbageFloor(live uint64) {
	debug.SetGCPercent(int(max(100, 100*garbageFloor/max(live, goFloor))))
	goruntime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		setGarbageFloor(sample[0].Value.Uint64())
	}, struct{}{})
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
