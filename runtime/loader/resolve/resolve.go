// Package resolve finds the file that a require or an import names, by Node's rules. It knows no
// JavaScript.
package resolve

import (
	"fmt"
	"path/filepath"
	"strings"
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

// A Resolver remembers the packages that it has read.
type Resolver struct {
	// Conditions are matched in exports and imports, beside "node", "default" and the module system's.
	Conditions []string
	// IsBuiltin reports whether a name without "node:" is a built-in module.
	IsBuiltin func(name string) bool

	Files Files

	packages map[string]*Package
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
