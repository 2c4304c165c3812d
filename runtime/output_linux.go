package runtime

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// writeBriefly is for a write that waits for no other goroutine, so the scheduler need not hear of it.
// It returns how much it wrote, which is negative for an error.
func writeBriefly(fd int, text []byte) int {
	n, _ := unix.RawSyscallNoError(unix.SYS_WRITE, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(text))), uintptr(len(text)))
	return int(n)
}
