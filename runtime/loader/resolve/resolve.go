// Package resolve finds the file that a require or an import names, by Node's rules. It knows no
// JavaScript.
package resolve

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// An Error is a failure to resolve, with the class and the code that Node gives it.
type Error struct {
	Class, Code, Message string
	// URL is that of the file that an import did not find, if it got that far.
	URL string
}

func (e *Error) Error() string { return e.Message }

func failure(class, code, format string, args ...any) *Error {
	return &Error{Class: class, Code: code, Message: fmt.Sprintf(format, args...)}
}

// A Resolver remembers the packages and the links that it has read.
type Resolver struct {
	// Conditions are matched in exports and imports, beside "node", "default" and the module system's.
	Conditions []string
	// IsBuiltin reports whether a name without "node:" is a built-in module.
	IsBuiltin func(name string) bool

	packages map[string]*Package
	realDirs map[string]string
}

type fileKind uint8

const (
	missing fileKind = iota
	file
	directory
)

func kindOf(path string) fileKind {
	var stat unix.Stat_t
	switch {
	case unix.Stat(path, &stat) != nil:
		return missing
	case stat.Mode&unix.S_IFMT == unix.S_IFDIR:
		return directory
	}
	return file
}

// Real returns an absolute path with its symbolic links followed, or as it is if they lead nowhere.
func (r *Resolver) Real(path string) string {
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
	if r.realDirs[dir] == "" {
		if r.realDirs == nil {
			r.realDirs = map[string]string{}
		}
		r.realDirs[dir] = r.Real(dir)
	}
	return filepath.Join(r.realDirs[dir], name)
}

// IsRelative reports whether a request is ".", "..", or begins with one of them and a slash.
func IsRelative(request string) bool {
	first, _, _ := strings.Cut(request, "/")
	return first == "." || first == ".."
}

// ModulePaths lists the node_modules folders that are searched from a folder, the nearest first.
func ModulePaths(dir string) []string {
	var paths []string
	for ; dir != "/" && dir != "."; dir = filepath.Dir(dir) {
		if filepath.Base(dir) != "node_modules" {
			paths = append(paths, dir+"/node_modules")
		}
	}
	return append(paths, "/node_modules")
}

// splitPackage divides "@scope/name/sub" into the package's name and "./sub". The name is "" if the
// request cannot be a package's.
func splitPackage(request string) (name, subpath string) {
	end := strings.IndexByte(request+"/", '/')
	if strings.HasPrefix(request, "@") {
		if end == len(request) {
			return "", ""
		}
		end += 1 + strings.IndexByte(request[end+1:]+"/", '/')
	}
	if name = request[:end]; strings.HasPrefix(name, ".") || strings.ContainsAny(name, `%\`) {
		return "", ""
	}
	return name, "." + request[end:]
}
