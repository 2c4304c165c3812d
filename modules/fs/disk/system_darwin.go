package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

const timeNow, timeOmit = -1, -2

func open(path string, flags, mode int) (int, error) { return unix.Open(path, flags, uint32(mode)) }

func closeDirectly(fd int) unix.Errno {
	errno, _ := errors.AsType[unix.Errno](unix.Close(fd))
	return errno
}

func (i *Info) statAt(dir int, path string, flags int, _ Pace) error {
	var s unix.Stat_t
	err := unix.Fstatat(dir, path, &s, flags)
	*i = infoOf(&s)
	return err
}

func (i *Info) statOpen(fd int) error {
	var s unix.Stat_t
	err := unix.Fstat(fd, &s)
	*i = infoOf(&s)
	return err
}

// appendEntries lists a folder.
func appendEntries(entries []Entry, path string, _ *Room) ([]Entry, error) {
	children, err := os.ReadDir(path)
	for _, child := range children {
		entries = append(entries, Entry{Name: child.Name(), Type: child.Type()})
	}
	return entries, err
}

func infoOf(s *unix.Stat_t) Info {
	return Info{
		Dev: uint64(s.Dev), Mode: uint64(s.Mode), Nlink: uint64(s.Nlink), UID: uint64(s.Uid), GID: uint64(s.Gid),
		Rdev: uint64(s.Rdev), Blksize: uint64(s.Blksize), Ino: s.Ino, Size: uint64(s.Size), Blocks: uint64(s.Blocks),
		Times: [4]unix.Timespec{s.Atim, s.Mtim, s.Ctim, s.Btim},
	}
}

// readSmall needs a read that refuses to wait, which only Linux has.
func readSmall(int, *Room) (size int, ok bool) { return 0, false }

func fragmentSize(s *unix.Statfs_t) uint64 { return uint64(s.Bsize) }

func clone(_, _ int) error { return unix.ENOSYS }

// SyncData flushes a file's contents.
func SyncData(fd int) error { return unix.Fsync(fd) }

// SetTimes sets the times of access and modification of an open file.
func SetTimes(fd int, times []unix.Timespec) error {
	return unix.Futimes(fd, []unix.Timeval{unix.NsecToTimeval(times[0].Nano()), unix.NsecToTimeval(times[1].Nano())})
}
