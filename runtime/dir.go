package runtime

import (
	"path/filepath"
	"sync"

	"golang.org/x/sys/unix"
)

// A Dir is a working directory. A runtime shares one with its workers, so it is safe from any
// goroutine.
type Dir struct {
	private bool

	mu   sync.Mutex
	path string // for the process's own, a cache that is empty when stale
}

// ProcessDir returns the process's own working directory, which Change really changes.
func ProcessDir() *Dir { return &Dir{} }

// PrivateDir returns a working directory, at an absolute path, that the process knows nothing of.
func PrivateDir(path string) *Dir { return &Dir{private: true, path: path} }

// Read returns the directory's absolute path. It fails if the directory has been removed.
func (d *Dir) Read() (path string, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.path == "" {
		d.path, err = unix.Getwd()
	}
	return d.path, err
}

// Get is Read that gives "" for a directory that has been removed.
func (d *Dir) Get() string {
	path, _ := d.Read()
	return path
}

// Path returns what to give a system call for a path that is relative to the directory.
func (d *Dir) Path(path string) string {
	if !d.private || path == "" || filepath.IsAbs(path) {
		return path
	}
	return d.Get() + "/" + path
}

// Change moves to another directory.
func (d *Dir) Change(path string) (err error) {
	if !d.private {
		path, err = "", unix.Chdir(path)
	} else if err = unix.Access(d.Path(path)+"/.", unix.X_OK); err == nil {
		path, err = filepath.EvalSymlinks(d.Path(path))
	}
	if err == nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.path = path
	}
	return err
}
