package main

// A script that makes many objects spends up to a quarter of its time in faulting the heap in, a small
// page at a time. Most systems give huge pages only where they are asked for, and Go neither asks nor
// says when it maps more. But stacks come from the heap's own pages, and go back to them without a
// collection. So a goroutine takes a vast stack, which it never touches, asks for huge pages there, and ends.

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	hugeSpan = 256 << 20
	// hugeDelay spares the shortest scripts the clearing of a huge page.
	hugeDelay = 5 * time.Millisecond
)

// To pass a vastFrame takes room for two, and so a stack of hugeSpan, as stacks come in powers of two.
type vastFrame [hugeSpan * 3 / 8]byte

func useHugePages() {
	time.AfterFunc(hugeDelay, func() {
		// Go would end the process where a limit refused it the addresses.
		if trial, err := unix.Mmap(-1, 0, 2*hugeSpan, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON); err != nil || unix.Munmap(trial) != nil {
			return
		}
		needVastStack(nil)
		var top byte
		end := uintptr(unsafe.Pointer(&top)) &^ uintptr(os.Getpagesize()-1)
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, end-(hugeSpan-1<<20), hugeSpan-1<<20, unix.MADV_HUGEPAGE) // it is only advice
	})
}

//go:noinline
func needVastStack(never *vastFrame) {
	if never != nil {
		pass(*never)
	}
}

//go:noinline
func pass(vastFrame) {}
