package loop

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// exitDescriptor returns a kqueue whose only event is the child's end.
func exitDescriptor(pid int) int {
	fd, err := unix.Kqueue()
	if err != nil {
		return -1
	}
	exit := unix.Kevent_t{Ident: uint64(pid), Filter: unix.EVFILT_PROC, Flags: unix.EV_ADD, Fflags: unix.NOTE_EXIT}
	if _, err := unix.Kevent(fd, []unix.Kevent_t{exit}, nil, nil); err != nil {
		_ = unix.Close(fd)
		return -1
	}
	return fd
}

// SocketPair returns two connected descriptors that children do not inherit.
func SocketPair() ([2]int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err == nil {
		unix.CloseOnExec(pair[0])
		unix.CloseOnExec(pair[1])
	}
	return pair, err
}
