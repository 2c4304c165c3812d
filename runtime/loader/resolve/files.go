package resolve

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Files is where modules are looked for. Its paths are absolute.
type Files interface {
	Kind(path string) Kind
	Read(path string) ([]byte, error)
	// Real follows a path's symbolic links, or returns it as it is if they lead nowhere.
	Real(path string) string
	// IsTop reports whether the search for a file's package ends at a folder.
	IsTop(dir string) bool
}

// A Kind is what is at a path.
type Kind uint8

// The kinds.
const (
	Missing Kind = iota
	File
	Directory
)

// Disk is the real file system. It remembers the links that it has followed.
type Disk struct{ realDirs map[string]string }

// IsTop implements Files.
func (*Disk) IsTop(dir string) bool { return dir == filepath.Dir(dir) }

// Read implements Files. os.ReadFile would offer each file to Go's poller, which costs five system calls,
// and starting that poller is a tenth of a short script's time.
func (*Disk) Read(path string) ([]byte, error) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	for errors.Is(err, unix.EINTR) {
		fd, err = unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	}
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(fd), path)
	data, err := io.ReadAll(file)
	return data, errors.Join(err, file.Close())
}

// Kind implements Files.
func (*Disk) Kind(path string) Kind {
	var stat unix.Stat_t
	switch {
	case unix.Stat(path, &stat) != nil:
		return Missing
	case stat.Mode&unix.S_IFMT == unix.S_IFDIR:
		return Directory
	}
	return File
}

// Real implements Files.
func (d *Disk) Real(path string) string {
	if info, err := os.Lstat(path); err != nil || info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
		return path
	}
	dir, name := filepath.Dir(path), filepath.Base(path)
	if dir == path {
		return path
	}
	if d.realDirs[dir] == "" {
		if d.realDirs == nil {
			d.realDirs = map[string]string{}
		}
		d.realDirs[dir] = d.Real(dir)
	}
	return filepath.Join(d.realDirs[dir], name)
}
