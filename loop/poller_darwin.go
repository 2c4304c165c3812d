package loop

import (
	"errors"

	"golang.org/x/sys/unix"
)

type kqueue struct {
	kq     int
	events [maxEvents]unix.Kevent_t
}

func newPoller() (poller, error) {
	fd, err := unix.Kqueue()
	if err != nil {
		return nil, err
	}
	unix.CloseOnExec(fd)
	return &kqueue{kq: fd}, nil
}

func (p *kqueue) fd() int { return p.kq }

func (*kqueue) mute(bool) bool { return false }
func (*kqueue) close()         {}

// change adds or deletes a filter for each condition that differs.
func (p *kqueue) change(fd int, from, to Events) error {
	changes := make([]unix.Kevent_t, 0, 2)
	for _, f := range [...]struct {
		events Events
		filter int16
	}{{Readable, unix.EVFILT_READ}, {Writable, unix.EVFILT_WRITE}} {
		if (from^to)&f.events == 0 {
			continue
		}
		change := unix.Kevent_t{Ident: uint64(fd), Filter: f.filter, Flags: unix.EV_DELETE}
		if to&f.events != 0 {
			change.Flags = unix.EV_ADD
		}
		changes = append(changes, change)
	}
	// An interrupted call has applied all of its changes.
	if _, err := unix.Kevent(p.kq, changes, nil, nil); !errors.Is(err, unix.EINTR) {
		return err
	}
	return nil
}

func (p *kqueue) ready(events []event) []event {
	n, err := unix.Kevent(p.kq, nil, p.events[:], &unix.Timespec{})
	for errors.Is(err, unix.EINTR) {
		n, err = unix.Kevent(p.kq, nil, p.events[:], &unix.Timespec{})
	}
	for _, e := range p.events[:max(n, 0)] {
		set := Readable
		if e.Filter == unix.EVFILT_WRITE {
			set = Writable
		}
		events = append(events, event{int(e.Ident), set})
	}
	return events
}
