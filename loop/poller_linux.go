package loop

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// An epoll is two: epfd watches the descriptors, and outer watches epfd, unless it is muted.
type epoll struct {
	epfd   int
	outer  int
	muted  bool
	events [maxEvents]unix.EpollEvent
}

func newPoller() (poller, error) {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	p := &epoll{epfd: fd}
	if p.outer, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err == nil {
		if err = unix.EpollCtl(p.outer, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN}); err == nil {
			return p, nil
		}
		_ = unix.Close(p.outer)
	}
	p.close()
	return nil, err
}

func (p *epoll) fd() int { return p.outer }
func (p *epoll) close()  { _ = unix.Close(p.epfd) }

func (p *epoll) mute(muted bool) bool {
	if muted == p.muted {
		return false
	}
	e := unix.EpollEvent{Events: unix.EPOLLIN}
	if p.muted = muted; muted {
		e.Events = 0
	}
	_ = unix.EpollCtl(p.outer, unix.EPOLL_CTL_MOD, p.epfd, &e) // a change needs no memory, and so cannot fail
	return true
}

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
