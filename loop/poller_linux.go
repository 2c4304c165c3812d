package loop

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

type epoll struct {
	epfd   int
	events [maxEvents]unix.EpollEvent
}

func newPoller() (poller, error) {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	return &epoll{epfd: fd}, nil
}

func (p *epoll) fd() int { return p.epfd }

func (p *epoll) change(fd int, from, to Events) error {
	op := unix.EPOLL_CTL_MOD
	if from == 0 {
		op = unix.EPOLL_CTL_ADD
	} else if to == 0 {
		op = unix.EPOLL_CTL_DEL
	}
	e := unix.EpollEvent{Fd: int32(fd)}
	if to&Readable != 0 {
		e.Events |= unix.EPOLLIN
	}
	if to&Writable != 0 {
		e.Events |= unix.EPOLLOUT
	}
	return unix.EpollCtl(p.epfd, op, fd, &e)
}

func (p *epoll) ready(events []event) []event {
	// With no timeout the call cannot block, so the scheduler need not hear of it.
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(p.epfd), uintptr(unsafe.Pointer(&p.events)), maxEvents, 0, 0, 0)
	if errno != 0 {
		return events
	}
	const failed = unix.EPOLLERR | unix.EPOLLHUP
	for _, e := range p.events[:n] {
		var set Events
		if e.Events&(unix.EPOLLIN|failed) != 0 {
			set |= Readable
		}
		if e.Events&(unix.EPOLLOUT|failed) != 0 {
			set |= Writable
		}
		events = append(events, event{int(e.Fd), set})
	}
	return events
}
