package runtime

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// RestoreDefault gives a signal its default action. Go's own handler would instead print every
// goroutine at SIGABRT or SIGQUIT, and ignore others such as SIGUSR2.
func RestoreDefault(sig syscall.Signal) {
	var defaultAction [4]uint64 // a zeroed sigaction
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(sig), uintptr(unsafe.Pointer(&defaultAction)), 0, 8, 0, 0)
}
