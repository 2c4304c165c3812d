package disk

import (
	"encoding/binary"
	"io/fs"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const timeNow, timeOmit = unix.UTIME_NOW, unix.UTIME_OMIT

// The calls that scripts make by the thousand are made here, and not through x/sys. That spares each
// an allocation and a few frames, and a return is slow after the kernel has cleared the processor's
// predictions.

// A cName is room for a path as the kernel takes it.
type cName [256]byte

// of returns nil for a path with a zero byte.
func (room *cName) of(path string) *byte {
	if strings.IndexByte(path, 0) >= 0 {
		return nil
	}
	return &append(append(room[:0], path...), 0)[0]
}

func errorOf(errno unix.Errno) error {
	if errno == 0 {
		return nil
	}
	return errno
}

func open(path string, flags, mode int) (int, error) {
	var room cName
	dir, name := unix.AT_FDCWD, room.of(path)
	if name == nil {
		return -1, unix.EINVAL
	}
	fd, _, errno := syscall.Syscall6(unix.SYS_OPENAT, uintptr(dir), uintptr(unsafe.Pointer(name)), uintptr(flags|unix.O_LARGEFILE), uintptr(uint32(mode)), 0, 0)
	return int(fd), errorOf(errno)
}

// statAt uses statx, as only that gives the time of birth.
func (i *Info) statAt(dir int, path string, flags int, pace Pace) error {
	var room cName
	var s unix.Statx_t
	name := room.of(path)
	if name == nil {
		return unix.EINVAL
	}
	const wanted = unix.STATX_BASIC_STATS | unix.STATX_BTIME
	var errno unix.Errno
	if pace == Direct {
		_, _, errno = syscall.RawSyscall6(unix.SYS_STATX, uintptr(dir), uintptr(unsafe.Pointer(name)), uintptr(flags), wanted, uintptr(unsafe.Pointer(&s)), 0)
	} else {
		_, _, errno = syscall.Syscall6(unix.SYS_STATX, uintptr(dir), uintptr(unsafe.Pointer(name)), uintptr(flags), wanted, uintptr(unsafe.Pointer(&s)), 0)
	}
	i.Dev, i.Rdev = unix.Mkdev(s.Dev_major, s.Dev_minor), unix.Mkdev(s.Rdev_major, s.Rdev_minor)
	i.Mode, i.Nlink, i.UID, i.GID = uint64(s.Mode), uint64(s.Nlink), uint64(s.Uid), uint64(s.Gid)
	i.Blksize, i.Ino, i.Size, i.Blocks = uint64(s.Blksize), s.Ino, s.Size, s.Blocks
	for n, t := range [...]*unix.StatxTimestamp{&s.Atime, &s.Mtime, &s.Ctime, &s.Btime} {
		i.Times[n] = unix.Timespec{Sec: t.Sec, Nsec: int64(t.Nsec)}
	}
	return errorOf(errno)
}

func (i *Info) statOpen(fd int) error { return i.statAt(fd, "", unix.AT_EMPTY_PATH, Yielding) }

func closeDirectly(fd int) unix.Errno {
	result, _ := unix.RawSyscallNoError(unix.SYS_CLOSE, uintptr(fd), 0, 0)
	return unix.Errno(-result)
}

// readSmall reads the whole of a small file that is in memory, from its start, and needs no second call to
// find its end. Only a real file can be read at a position without waiting, and such a read stops
// short only at the end, or at a block that is not cached.
func readSmall(fd int, room *Room) (size int, ok bool) {
	const smallestBlock = 512
	vector := unix.Iovec{Base: &room[0], Len: smallFile}
	n, _, errno := syscall.RawSyscall6(unix.SYS_PREADV2, uintptr(fd), uintptr(unsafe.Pointer(&vector)), 1, 0, 0, unix.RWF_NOWAIT)
	return int(n), errno == 0 && n%smallestBlock != 0
}

// appendEntries lists a folder in the order that the system keeps it.
func appendEntries(entries []Entry, path string, room *Room) ([]Entry, error) {
	const lengthAt, typeAt, nameAt = unsafe.Offsetof(unix.Dirent{}.Reclen), unsafe.Offsetof(unix.Dirent{}.Type), unsafe.Offsetof(unix.Dirent{}.Name)
	fd, err := retry(func() (int, error) { return open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0) })
	if err != nil {
		return nil, err
	}
	defer func() { _ = syscall.Close(fd) }() // nothing was written to it
	for {
		n, err := retry(func() (int, error) { return syscall.Getdents(fd, room[:]) })
		if n <= 0 {
			return entries, err
		}
		// The names are all parts of one string.
		records := string(room[:n])
		entries = slices.Grow(entries, n/32)
		for at := uintptr(0); at < uintptr(n); at += uintptr(binary.NativeEndian.Uint16(room[at+lengthAt:])) {
			name := records[at+nameAt:]
			if name = name[:strings.IndexByte(name, 0)]; name == "." || name == ".." {
				continue
			}
			kind := room[at+typeAt]
			if kind == unix.DT_UNKNOWN { // some file systems never say
				var info Info
				if err := info.statAt(fd, name, unix.AT_SYMLINK_NOFOLLOW, Yielding); IsMissing(err) {
					continue
				} else if err != nil {
					return nil, err
				}
				kind = byte(info.Mode >> 12)
			}
			entries = append(entries, Entry{Name: name, Type: entryTypes[kind&0xf]})
		}
	}
}

var entryTypes = [16]fs.FileMode{
	unix.DT_FIFO: fs.ModeNamedPipe, unix.DT_CHR: fs.ModeDevice | fs.ModeCharDevice, unix.DT_DIR: fs.ModeDir,
	unix.DT_BLK: fs.ModeDevice, unix.DT_LNK: fs.ModeSymlink, unix.DT_SOCK: fs.ModeSocket,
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
