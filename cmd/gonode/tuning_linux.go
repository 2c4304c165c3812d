package main

import (
	goruntime "runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// prefaultHeap has another core take the page faults of a heap that is filling up to its first
// collection, which are a tenth of the time of many a short script.
//
// Go maps its heap one chunk after another, and the kernel refuses to fill a chunk before then. So
// only memory that Go has asked for is filled, and nothing that it holds is changed.
func prefaultHeap() {
	const (
		chunk    = 4 << 20
		delay    = 5 * time.Millisecond // for the scripts that end at once
		interval = time.Millisecond
		patience = 50 // intervals, after which the heap is growing too slowly to matter
	)
	if goruntime.NumCPU() == 1 {
		return
	}
	time.AfterFunc(delay, func() {
		newest := make([]byte, 128<<10) // too large for the stack, or for any gap
		next := uintptr(unsafe.Pointer(&newest[len(newest)-1]))&^(chunk-1) + chunk
		for last, waited := next+garbageFloor, 0; next < last && waited < patience; waited++ {
			if _, _, errno := unix.Syscall(unix.SYS_MADVISE, next, chunk, unix.MADV_POPULATE_WRITE); errno == 0 {
				next, waited = next+chunk, 0
			} else {
				time.Sleep(interval)
			}
		}
	})
}
