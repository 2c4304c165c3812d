package disk

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

const (
	// MaxFileSize is the largest file that ReadAll reads.
	MaxFileSize = math.MaxInt32
	// chunkSize is how much a whole-file operation moves between looks at its context.
	chunkSize  = 4 << 20
	maxVectors = 1024
	smallFile  = 8 << 10
)

// TooLarge is the error for a file past MaxFileSize. Its value is the file's size.
type TooLarge int64

func (TooLarge) Error() string { return "file is too large" }

// Open returns a descriptor that children do not inherit.
func Open(p Path, flags, mode int) (int, error) {
	for {
		if fd, err := open(p.Full, flags|unix.O_CLOEXEC, mode); err == nil || !errors.Is(err, unix.EINTR) {
			return fd, Fail(err, "open", p)
		}
	}
}

// Close closes a descriptor.
func Close(fd int, pace Pace) (err error) {
	if pace == Yielding {
		err = unix.Close(fd)
	} else if errno := closeDirectly(fd); errno != 0 {
		err = errno
	}
	if err != nil && !errors.Is(err, unix.EINTR) {
		return Fail(err, "close")
	}
	return nil
}

// WithFile opens a file for the length of a call.
func WithFile(p Path, flags, mode int, use func(fd int) error) error {
	fd, err := Open(p, flags, mode)
	if err != nil {
		return err
	}
	return cmp.Or(use(fd), Close(fd, Yielding))
}

// Read reads once: at a position, or at the descriptor's own if that is negative.
func Read(fd int, into []byte, position int64) (int, error) {
	n, err := retry(func() (int, error) {
		if position < 0 {
			return unix.Read(fd, into)
		}
		return unix.Pread(fd, into, position)
	})
	return max(n, 0), Fail(err, "read")
}

// Readv is Read into several buffers.
func Readv(fd int, into [][]byte, position int64) (int, error) {
	into = into[:min(len(into), maxVectors)]
	n, err := retry(func() (int, error) {
		if position < 0 {
			return unix.Readv(fd, into)
		}
		return unix.Preadv(fd, into, position)
	})
	return max(n, 0), Fail(err, "read")
}

// Write writes until all is written or the system refuses. As in libuv, it reports an error only
// if it wrote nothing. It changes the list of buffers.
func Write(fd int, buffers [][]byte, position int64) (total int, err error) {
	for len(buffers) > 0 {
		batch := buffers[:min(len(buffers), maxVectors)]
		n, err := retry(func() (int, error) {
			if position < 0 {
				return unix.Writev(fd, batch)
			}
			return unix.Pwritev(fd, batch, position+int64(total))
		})
		if err != nil && total == 0 {
			return 0, Fail(err, "write")
		} else if err != nil {
			break
		}
		for total += n; len(buffers) > 0 && n >= len(buffers[0]); buffers = buffers[1:] {
			n -= len(buffers[0])
		}
		if n > 0 {
			buffers[0] = buffers[0][n:]
		}
	}
	return total, nil
}

// Room is memory to read into, for a caller that makes one call after another. Where it is nil, a
// function finds its own.
type Room [smallFile]byte

// ReadAll reads from a descriptor's position to its end. private says that it has just been opened, and
// will not be read again.
func ReadAll(ctx context.Context, fd int, private bool, start *Room) ([]byte, error) {
	if start == nil {
		start = new(Room)
	}
	if private {
		if size, ok := readSmall(fd, start); ok {
			return start.copy(size), nil
		}
	}
	// Most files are small, and reading on to their end costs less than asking for their size.
	for filled := 0; filled < len(start); {
		n, err := Read(fd, start[filled:], -1)
		if filled += n; n == 0 {
			return start.copy(filled), err
		}
	}
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return nil, Fail(err, "fstat")
	}
	size := 0 // unknown, for a pipe or a file that the kernel makes up
	if stat.Mode&unix.S_IFMT == unix.S_IFREG && stat.Size >= smallFile {
		size = int(stat.Size)
	}
	if size > MaxFileSize {
		return nil, TooLarge(size)
	}
	data := append(make([]byte, 0, size), start[:]...)
	for size == 0 || len(data) < size {
		if len(data) > MaxFileSize {
			return nil, TooLarge(len(data))
		}
		if size == 0 {
			data = slices.Grow(data, smallFile)
		}
		n, err := Read(fd, data[len(data):min(cap(data), len(data)+chunkSize)], -1)
		if err = cmp.Or(err, ctx.Err()); n == 0 || err != nil {
			return data, err
		}
		data = data[:len(data)+n]
	}
	return data, nil
}

func (room *Room) copy(size int) []byte {
	data := make([]byte, size)
	copy(data, room[:])
	return data
}

// WriteAll writes data at a descriptor's position.
func WriteAll(ctx context.Context, fd int, data []byte) error {
	for len(data) > 0 && ctx.Err() == nil {
		n, err := Write(fd, [][]byte{data[:min(len(data), chunkSize)]}, -1)
		if err != nil {
			return err
		}
		data = data[n:]
	}
	return ctx.Err()
}

// The flags of CopyFile.
const (
	CopyExclusive  = 1
	CopyClone      = 2
	CopyCloneForce = 4
)

// CopyFile copies a file's contents and mode. It leaves no partial copy behind.
func CopyFile(from, to Path, flags int) error {
	return Fail(copyFile(from, to, flags), "copyfile", from, to)
}

func copyFile(from, to Path, flags int) error {
	source, err := os.Open(from.Full)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // nothing was written to it
	info, err := source.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return unix.EISDIR
	}
	openFlags := os.O_WRONLY | os.O_CREATE
	if flags&CopyExclusive != 0 {
		openFlags |= os.O_EXCL
	}
	target, err := os.OpenFile(to.Full, openFlags, info.Mode())
	if err != nil {
		return err
	}
	existing, err := target.Stat()
	if err != nil || os.SameFile(info, existing) {
		return cmp.Or(err, target.Close())
	}
	regular := existing.Mode().IsRegular()
	if regular && existing.Size() > 0 {
		err = target.Truncate(0)
	}
	if regular && err == nil {
		err = target.Chmod(info.Mode())
	}
	if err == nil {
		err = copyContents(target, source, flags)
	}
	if err = cmp.Or(err, target.Close()); err != nil && regular {
		_ = os.Remove(to.Full) // the first error is the one to report
	}
	return err
}

func copyContents(target, source *os.File, flags int) error {
	if flags&(CopyClone|CopyCloneForce) != 0 {
		if err := clone(int(target.Fd()), int(source.Fd())); err == nil || flags&CopyCloneForce != 0 {
			return err
		}
	}
	_, err := io.Copy(target, source)
	return err
}

// ReadUnchanged reads a range of a file, and fails unless its size and time are still those of then.
func ReadUnchanged(p Path, then *Info, start, end int) (data []byte, err error) {
	err = WithFile(p, unix.O_RDONLY, 0, func(fd int) error {
		if now, err := Fstat(fd); err != nil || now.Size != then.Size || now.Times[1] != then.Times[1] {
			return cmp.Or(err, error(unix.ESTALE))
		}
		data = make([]byte, end-start)
		for done := 0; done < len(data); {
			n, err := Read(fd, data[done:], int64(start+done))
			if done += n; n == 0 {
				return cmp.Or(err, io.ErrUnexpectedEOF)
			}
		}
		return nil
	})
	return data, err
}
