package notify

import (
	"encoding/binary"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
)

// A Hub serves all the watches of one loop, as a user may have only a few inotify descriptors.
type Hub struct {
	Loop *loop.Loop

	fd          int
	watcher     loop.Watcher
	subscribers map[int][]*func(Event)
}

const (
	changes = unix.IN_ATTRIB | unix.IN_MODIFY
	renames = unix.IN_CREATE | unix.IN_DELETE | unix.IN_DELETE_SELF | unix.IN_MOVE_SELF | unix.IN_MOVED_FROM | unix.IN_MOVED_TO
)

func (h *Hub) subscribe(full string, report func(Event)) (cancel func(), err error) {
	if len(h.subscribers) == 0 {
		if h.fd, err = unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC); err != nil {
			return nil, err
		}
		h.subscribers = map[int][]*func(Event){}
		h.watcher.Init(h.Loop, h.fd, h.read)
	}
	id, err := unix.InotifyAddWatch(h.fd, full, changes|renames)
	if err == nil {
		err = h.watcher.Want(loop.Readable)
	}
	if err != nil {
		h.closeIfIdle()
		return nil, err
	}
	h.subscribers[id] = append(h.subscribers[id], &report)
	return func() {
		// A copy, as read may be ranging over the list.
		h.subscribers[id] = slices.DeleteFunc(slices.Clone(h.subscribers[id]), func(s *func(Event)) bool { return s == &report })
		if len(h.subscribers[id]) == 0 {
			delete(h.subscribers, id)
			_, _ = unix.InotifyRmWatch(h.fd, uint32(id)) // it has gone already if its file has
			h.closeIfIdle()
		}
	}, nil
}

func (h *Hub) closeIfIdle() {
	if len(h.subscribers) == 0 {
		h.watcher.Stop()
		_ = unix.Close(h.fd)
	}
}

func (h *Hub) read(loop.Events) {
	// A callback may close this descriptor, and open another with a new table.
	subscribers, buffer := h.subscribers, make([]byte, 16<<10)
	n, _ := unix.Read(h.fd, buffer)
	for rest := buffer[:max(n, 0)]; len(rest) > 0; {
		id, mask := int(int32(binary.NativeEndian.Uint32(rest))), binary.NativeEndian.Uint32(rest[4:])
		end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(rest[12:])
		e := Event{unix.ByteSliceToString(rest[unix.SizeofInotifyEvent:end]), mask&^changes != 0}
		rest = rest[end:]
		for _, report := range subscribers[id] {
			(*report)(e)
		}
	}
}
