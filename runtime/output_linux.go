package runtime

import (
	"syscall"
	"unsafe"
)

// writeBriefly is for a write that waits for no other goroutine, so the scheduler need not hear of it.
func writeBriefly(fd int, text []byte) (int, error) {
	n, _, errno := syscall.RawSyscall6(syscall.SYS_WRITE, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(text))), uintptr(len(text)), 0, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}
