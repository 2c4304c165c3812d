package disk

import (
	"math"

	"golang.org/x/sys/unix"
)

// Info is what stat says of a file.
type Info struct {
	Dev, Mode, Nlink, UID, GID, Rdev, Blksize, Ino, Size, Blocks uint64
	// Times are those of the last access, modification and change, and of the birth.
	Times [4]unix.Timespec
}

// Numbers returns all but the times, in the order of their fields.
func (i *Info) Numbers() [10]uint64 {
	return [...]uint64{i.Dev, i.Mode, i.Nlink, i.UID, i.GID, i.Rdev, i.Blksize, i.Ino, i.Size, i.Blocks}
}

// Is reports whether the file is of a type, such as unix.S_IFDIR.
func (i *Info) Is(fileType uint64) bool { return i.Mode&unix.S_IFMT == fileType }

func (i *Info) sameFile(other *Info) bool { return i.Dev == other.Dev && i.Ino == other.Ino }

// Stat describes a file, following links.
func Stat(p Path) (info Info, err error) {
	err = info.Stat(p, Yielding)
	return info, err
}

// Lstat describes a file or a link.
func Lstat(p Path) (info Info, err error) {
	err = info.Lstat(p, Yielding)
	return info, err
}

// Stat is the package's Stat, in place.
func (i *Info) Stat(p Path, pace Pace) error {
	return Fail(i.statAt(unix.AT_FDCWD, p.Full, 0, pace), "stat", p)
}

// Lstat is the package's Lstat, in place.
func (i *Info) Lstat(p Path, pace Pace) error {
	return Fail(i.statAt(unix.AT_FDCWD, p.Full, unix.AT_SYMLINK_NOFOLLOW, pace), "lstat", p)
}

// Fstat describes an open file.
func Fstat(fd int) (info Info, err error) {
	err = Fail(info.statOpen(fd), "fstat")
	return info, err
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(p Path) bool {
	info, err := Stat(p)
	return err == nil && info.Is(unix.S_IFDIR)
}

// Statfs returns a file system's type, block size, fragment size, blocks, free blocks, blocks
// available to users, files and free files.
func Statfs(p Path) ([]uint64, error) {
	var s unix.Statfs_t
	err := unix.Statfs(p.Full, &s)
	return []uint64{uint64(s.Type), uint64(s.Bsize), fragmentSize(&s), s.Blocks, s.Bfree, s.Bavail, s.Files, s.Ffree}, Fail(err, "statfs", p)
}

// Timespec converts seconds since 1970. NaN means no change, and an infinity means now.
func Timespec(seconds float64) unix.Timespec {
	switch {
	case math.IsNaN(seconds):
		return unix.Timespec{Nsec: timeOmit}
	case math.IsInf(seconds, 0):
		return unix.Timespec{Nsec: timeNow}
	}
	whole := math.Floor(seconds)
	return unix.Timespec{Sec: int64(whole), Nsec: int64((seconds-whole)*1e6) * 1e3}
}

// Matches reports whether two descriptions are the same, but for the time of access.
func (i Info) Matches(other Info) bool {
	i.Times[0], i.Blocks = other.Times[0], other.Blocks
	return i == other
}
