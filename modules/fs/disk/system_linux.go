package disk

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const timeNow, timeOmit = unix.UTIME_NOW, unix.UTIME_OMIT

// statAt uses statx, as only that gives the time of birth.
func statAt(dir int, name string, flags int) (Info, error) {
	var s unix.Statx_t
	err := unix.Statx(dir, name, flags, unix.STATX_BASIC_STATS|unix.STATX_BTIME, &s)
	info := Info{
		Dev: unix.Mkdev(s.Dev_major, s.Dev_minor), Mode: uint64(s.Mode), Nlink: uint64(s.Nlink), UID: uint64(s.Uid), GID: uint64(s.Gid),
		Rdev: unix.Mkdev(s.Rdev_major, s.Rdev_minor), Blksize: uint64(s.Blksize), Ino: s.Ino, Size: s.Size, Blocks: s.Blocks,
	}
	for i, t := range [...]unix.StatxTimestamp{s.Atime, s.Mtime, s.Ctime, s.Btime} {
		info.Times[i] = unix.Timespec{Sec: t.Sec, Nsec: int64(t.Nsec)}
	}
	return info, err
}

func statOpen(fd int) (Info, error) { return statAt(fd, "", unix.AT_EMPTY_PATH) }

// readSmall reads the whole of a small file that is in memory, from its start, and needs no second call to
// find its end. Only a real file can be read at a position without waiting, and such a read stops
// short only at the end, or at a block that is not cached.
func readSmall(fd int) (data []byte, ok bool) {
	const smallestBlock = 512
	var room [smallFile]byte
	vector := unix.Iovec{Base: &room[0], Len: smallFile}
	n, _, errno := unix.RawSyscall6(unix.SYS_PREADV2, uintptr(fd), uintptr(unsafe.Pointer(&vector)), 1, 0, 0, unix.RWF_NOWAIT)
	if errno != 0 || n%smallestBlock == 0 {
		return nil, false
	}
	data = make([]byte, n)
	copy(data, room[:])
	return data, true
}

func fragmentSize(s *unix.Statfs_t) uint64 { return uint64(s.Frsize) }

func clone(target, source int) error { return unix.IoctlFileClone(target, source) }

// SyncData flushes a file's contents, and no more of its metadata than they need.
func SyncData(fd int) error { return unix.Fdatasync(fd) }

// SetTimes sets the times of access and modification of an open file.
func SetTimes(fd int, times []unix.Timespec) error {
	if _, _, errno := unix.Syscall6(unix.SYS_UTIMENSAT, uintptr(fd), 0, uintptr(unsafe.Pointer(&times[0])), 0, 0, 0); errno != 0 {
		return errno
	}
	return nil
}
