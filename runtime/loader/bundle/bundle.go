// Package bundle keeps a program's files in an executable, and lets the loader read them there.
//
// The files are not joined or rewritten. They follow the executable as a zip archive, laid out as they
// were on the disk, and appear beneath the executable's own path, where no real file can be. So the
// usual resolver finds them, and stack traces have their names and lines.
package bundle

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/gonode/gonode/runtime/loader/resolve"
)

// The archive's comment is the main script and the working directory, each ended by a NUL, and then
// this mark.
const mark = "\x00gonode bundle 1"

// A Bundle is the files of a compiled program. It is safe from any goroutine, and nil is an empty one.
type Bundle struct {
	// Main is the path of the script to run.
	Main string

	root, workingDir string
	// entries has nil for a folder.
	entries map[string]*zip.File
}

// Open returns the bundle in an executable, or nil if it has none.
func Open(executable string) (*Bundle, error) {
	fd, err := syscall.Open(executable, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, nil // it may be run but not read, and so was not compiled from
	}
	var end [len(mark)]byte
	size, _ := syscall.Seek(fd, 0, io.SeekEnd)
	if _, err := syscall.Pread(fd, end[:], size-int64(len(end))); err != nil || string(end[:]) != mark {
		return nil, syscall.Close(fd)
	}
	archive, err := zip.NewReader(os.NewFile(uintptr(fd), executable), size)
	if err != nil {
		return nil, err
	}
	main, workingDir, _ := strings.Cut(strings.TrimSuffix(archive.Comment, mark), "\x00")
	b := &Bundle{Main: filepath.Join(executable, main), root: executable, workingDir: workingDir, entries: map[string]*zip.File{executable: nil}}
	for _, entry := range archive.File {
		path := executable + "/" + entry.Name
		for b.entries[path] = entry; ; b.entries[path] = nil {
			path = filepath.Dir(path)
			if _, known := b.entries[path]; known {
				break
			}
		}
	}
	return b, nil
}

// Holds reports whether a path lies in the bundle.
func (b *Bundle) Holds(path string) bool {
	return b != nil && strings.HasPrefix(path, b.root) && (len(path) == len(b.root) || path[len(b.root)] == '/')
}

// Relative returns the path of a file that was named from the directory of the compilation, or "".
func (b *Bundle) Relative(name string) string {
	if b == nil || b.entries[filepath.Join(b.root, b.workingDir, name)] == nil {
		return ""
	}
	return filepath.Join(b.root, b.workingDir, name)
}

// Over returns the bundle's files, with others for every other path.
func (b *Bundle) Over(others resolve.Files) resolve.Files {
	if b == nil {
		return others
	}
	return overlay{b, others}
}

type overlay struct {
	*Bundle
	others resolve.Files
}

func (o overlay) IsTop(dir string) bool { return dir == o.root || o.others.IsTop(dir) }

func (o overlay) Kind(path string) resolve.Kind {
	switch entry, known := o.entries[filepath.Clean(path)]; {
	case !o.Holds(path):
		return o.others.Kind(path)
	case !known:
		return resolve.Missing
	case entry == nil:
		return resolve.Directory
	}
	return resolve.File
}

func (o overlay) Real(path string) string {
	if !o.Holds(path) {
		return o.others.Real(path)
	}
	if entry := o.entries[filepath.Clean(path)]; entry != nil && entry.Mode()&fs.ModeSymlink != 0 {
		target, _ := contents(entry)
		return filepath.Join(o.root, string(target))
	}
	return path
}

func (o overlay) Read(path string) ([]byte, error) {
	if !o.Holds(path) {
		return o.others.Read(path)
	}
	entry := o.entries[filepath.Clean(o.Real(path))]
	if entry == nil {
		return nil, syscall.ENOENT
	}
	return contents(entry)
}

func contents(entry *zip.File) ([]byte, error) {
	r, err := entry.Open()
	if err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, entry.UncompressedSize64+bytes.MinRead))
	_, err = data.ReadFrom(r)
	return data.Bytes(), errors.Join(err, r.Close())
}
