package fs

import (
	"context"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/fs/disk"
	"github.com/gonode/gonode/runtime"
)

// A ledger holds the descriptors to close with a runtime that ends before its process. It is nil for
// one that owns the process. It remembers each one's file, because a socket or another thread may
// have closed the descriptor, whose number then belongs to someone else.
type ledger map[int]fileID

type fileID struct{ device, inode uint64 }

func identify(fd int) fileID {
	info, _ := disk.Fstat(fd) // a closed descriptor is no file
	return fileID{info.Dev, info.Ino}
}

func newLedger(rt *runtime.Runtime) ledger {
	if rt.OwnsProcess {
		return nil
	}
	l := ledger{}
	rt.OnClose(func() {
		for fd, file := range l {
			if identify(fd) == file {
				_ = unix.Close(fd) // nobody is left to tell
			}
		}
	})
	return l
}

func (l ledger) add(fd int) {
	if l != nil {
		l[fd] = identify(fd)
	}
}

// inTransit closes a descriptor that is on its way from the pool, if the runtime ends before claim
// is called. claim reports whether the descriptor is still open.
func (m *module) inTransit(fd int) (claim func() bool) {
	if m.open == nil {
		return func() bool { return true }
	}
	return context.AfterFunc(m.rt.Loop.Context(), func() { _ = unix.Close(fd) }) // nobody is left to tell
}
