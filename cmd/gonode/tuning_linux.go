package main

import (
	goruntime "runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// prefaultHeap has another core take the page faults of the heap for as long as that keeps growing. They
// are a tenth of the time of many a short script.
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
		for waited := 0; waited < patience; waited++ {
			// A chunk that is not the last may be part of a large buffer, which may never be touched.
			if isPassed := populate(next+chunk, 1, unix.MADV_POPULATE_READ); isPassed || populate(next, chunk, unix.MADV_POPULATE_WRITE) {
				next, waited = next+chunk, 0
			} else {
				time.Sleep(interval)
			}
		}
	})
}

// populate reports whether the memory is mapped.
func populate(address, size, advice uintptr) bool {
	_, _, errno := unix.Syscall(unix.SYS_MADVISE, address, size, advice)
	return errno == 0
}
