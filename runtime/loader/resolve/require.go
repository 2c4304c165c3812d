package resolve

import (
	"path/filepath"
	"strings"
)

// Find looks for a CommonJS request in each of some absolute folders, trying each extension. It
// returns "" if there is no such file. It does not follow symbolic links.
func (r *Resolver) Find(request string, dirs, extensions []string) (string, *Error) {
	name, subpath := splitPackage(request)
	if filepath.IsAbs(request) {
		name, dirs = "", []string{"/"}
	}
	last := request[strings.LastIndexByte(request, '/')+1:]
	onlyDirectory := last == "" || last == "." || last == ".."
	for _, dir := range dirs {
		if name != "" {
			if r.Files.Kind(dir) != Directory {
				continue
			}
			pkg, err := r.Package(filepath.Join(dir, name))
			if err != nil {
				return "", err
			}
			if pkg != nil && pkg.exports != nil {
				return r.mustExist(r.exported(pkg, subpath, "require", ""))
			}
		}
		base := filepath.Join(dir, request)
		kind := r.Files.Kind(base)
		if !onlyDirectory {
			if kind == File {
				return base, nil
			}
			if found := r.withExtension(base, extensions); found != "" {
				return found, nil
			}
		}
		if kind == Directory {
			if found, err := r.entryOf(base, extensions); found != "" || err != nil {
				return found, err
			}
		}
	}
	return "", nil
}

// FindInOwnPackage resolves a CommonJS request for a name in the imports of the requirer's package,
// or for that package itself. It returns "" if the request is neither.
func (r *Resolver) FindInOwnPackage(request, requirer string) (string, *Error) {
	name, subpath := splitPackage(request)
	if name == "" {
		return "", nil
	}
	pkg, err := r.Scope(requirer)
	switch {
	case pkg == nil:
		return "", err
	case request[0] == '#' && pkg.imports != nil:
		path, err := r.imported(request, "require", requirer)
		if err != nil && err.Code == "ERR_MODULE_NOT_FOUND" {
			err = NotFound(request)
		}
		return r.mustExist(path, err)
	case name == pkg.Name && pkg.exports != nil:
		return r.mustExist(r.exported(pkg, subpath, "require", requirer))
	}
	return "", nil
}

// NotFound returns the error for a CommonJS request that names no file.
func NotFound(request string) *Error {
	return failure("Error", "MODULE_NOT_FOUND", "Cannot find module '%s'", request)
}

func (r *Resolver) mustExist(path string, err *Error) (string, *Error) {
	if err == nil && !strings.HasPrefix(path, "node:") && r.Files.Kind(path) != File {
		return "", NotFound(path)
	}
	return path, err
}

func (r *Resolver) withExtension(base string, extensions []string) string {
	for _, extension := range extensions {
		if r.Files.Kind(base+extension) == File {
			return base + extension
		}
	}
	return ""
}

// entryOf returns a folder's "main", or else its index.
func (r *Resolver) entryOf(dir string, extensions []string) (string, *Error) {
	pkg, err := r.Package(dir)
	if err != nil {
		return "", err
	}
	if pkg == nil || pkg.Main == "" {
		return r.withExtension(dir+"/index", extensions), nil
	}
	main := filepath.Join(dir, pkg.Main)
	if r.Files.Kind(main) == File {
		return main, nil
	}
	for _, base := range []string{main, main + "/index", dir + "/index"} {
		if found := r.withExtension(base, extensions); found != "" {
			return found, nil
		}
	}
	err = NotFound(main)
	err.Message += `. Please verify that the package.json has a valid "main" entry`
	return "", err
}
