package notify

import (
	"cmp"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
)

// A Hub serves all the watches of one loop.
type Hub struct {
	Loop *loop.Loop
}

// A subscription has its own kqueue, which watches one path and, for a folder, each file in it:
// kqueue says only that a descriptor's file changed.
type subscription struct {
	full    string
	report  func(Event)
	queue   int
	watcher loop.Watcher
	names   map[int]string
	// files holds each entry's descriptor, or -1 for one that is not a plain file.
	files map[string]int
}

const (
	changes = unix.NOTE_ATTRIB | unix.NOTE_WRITE | unix.NOTE_EXTEND
	renames = unix.NOTE_RENAME | unix.NOTE_DELETE | unix.NOTE_REVOKE
)

func (h *Hub) subscribe(full string, report func(Event)) (cancel func(), err error) {
	s := &subscription{full: full, report: report, names: map[int]string{}, files: map[string]int{}}
	if s.queue, err = unix.Kqueue(); err != nil {
		return nil, err
	}
	unix.CloseOnExec(s.queue)
	s.watcher.Init(h.Loop, s.queue, s.read)
	if err := cmp.Or(s.add(""), s.watcher.Want(loop.Readable)); err != nil {
		s.close()
		return nil, err
	}
	s.compare()
	return s.close, nil
}

func (s *subscription) add(name string) error {
	full := s.full
	if name != "" {
		full += "/" + name
	}
	fd, err := unix.Open(full, unix.O_EVTONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	s.names[fd], s.files[name] = name, fd
	change := unix.Kevent_t{Ident: uint64(fd), Filter: unix.EVFILT_VNODE, Flags: unix.EV_ADD | unix.EV_CLEAR, Fflags: changes | renames}
	_, err = unix.Kevent(s.queue, []unix.Kevent_t{change}, nil, nil)
	return err
}

func (s *subscription) remove(name string) {
	if fd, known := s.files[name]; known && fd >= 0 {
		delete(s.names, fd)
		_ = unix.Close(fd)
	}
	delete(s.files, name)
}

func (s *subscription) close() {
	s.watcher.Stop()
	for name := range s.files {
		s.remove(name)
	}
	_ = unix.Close(s.queue)
}

// compare lists a folder again, and returns the names that came or went.
func (s *subscription) compare() (events []Event, isFolder bool) {
	entries, err := os.ReadDir(s.full)
	present := map[string]bool{"": true}
	for _, entry := range entries {
		name := entry.Name()
		present[name] = true
		if _, known := s.files[name]; !known {
			if s.files[name] = -1; entry.Type()&fs.ModeType == 0 {
				_ = s.add(name) // its coming and going is still reported
			}
			events = append(events, Event{name, true})
		}
	}
	for name := range s.files {
		if !present[name] {
			s.remove(name)
			events = append(events, Event{name, true})
		}
	}
	return events, err == nil
}

func (s *subscription) read(loop.Events) {
	var ready [1]unix.Kevent_t
	if n, _ := unix.Kevent(s.queue, nil, ready[:], &unix.Timespec{}); n < 1 {
		return
	}
	e := Event{s.names[int(ready[0].Ident)], ready[0].Fflags&renames != 0}
	events := []Event{e}
	if e.Name != "" && e.Renamed {
		s.remove(e.Name) // another file may have taken its name
		s.compare()
	} else if e.Name == "" && !e.Renamed {
		if differences, isFolder := s.compare(); isFolder {
			events = differences
		}
	}
	for _, e := range events {
		s.report(e)
	}
}
