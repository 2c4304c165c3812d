package runtime

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// An action is a struct sigaction. Its zero value is the default action.
type action [4]uint64

func swapAction(sig syscall.Signal, to *action) (from action) {
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(sig), uintptr(unsafe.Pointer(to)), uintptr(unsafe.Pointer(&from)), 8, 0, 0)
	return from
}

func restoreDefault(sig syscall.Signal) { swapAction(sig, &action{}) }

// restoreGoHandler copies the action of SIGURG, since Go has one for all and always handles that.
func restoreGoHandler(sig syscall.Signal) { swapAction(sig, new(swapAction(syscall.SIGURG, nil))) }
