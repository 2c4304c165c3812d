package resolve

import (
	"path/filepath"
	"strings"
)

// Import resolves an ES module's specifier that is a relative or absolute URL path, a package, or a
// name in imports. The caller deals with whole URLs, and with a query or a fragment. The result is
// a file, with its symbolic links not followed, or "node:name".
func (r *Resolver) Import(specifier, importer string) (path string, err *Error) {
	switch {
	case strings.HasPrefix(specifier, "/"):
		path, err = joinURLPath("/", specifier, importer)
	case IsRelative(specifier):
		path, err = joinURLPath(filepath.Dir(importer), specifier, importer)
	case strings.HasPrefix(specifier, "#"):
		path, err = r.imported(specifier, "import", importer)
	default:
		path, err = r.bare(specifier, "import", importer)
	}
	if err != nil || strings.HasPrefix(path, "node:") {
		return path, err
	}
	return path, CheckFile(path, importer)
}

// CheckFile returns the error, if any, of importing an absolute path.
func CheckFile(path, importer string) (err *Error) {
	switch kind := kindOf(path); {
	case kind == directory || strings.HasSuffix(path, "/"):
		err = failure("Error", "ERR_UNSUPPORTED_DIR_IMPORT", "Directory import '%s' is not supported resolving ES modules imported from %s", path, importer)
	case kind == missing:
		err = failure("Error", "ERR_MODULE_NOT_FOUND", "Cannot find module '%s' imported from %s", path, importer)
	default:
		return nil
	}
	err.URL = path
	return err
}

// bare resolves a package's name and subpath by the rules of ES modules.
func (r *Resolver) bare(specifier, system, importer string) (string, *Error) {
	if r.IsBuiltin != nil && r.IsBuiltin(specifier) {
		return "node:" + specifier, nil
	}
	name, subpath := splitPackage(specifier)
	if name == "" {
		return "", invalidSpecifier(specifier, "is not a valid package name", importer)
	}
	own, err := r.Scope(importer)
	if err != nil {
		return "", err
	}
	if own != nil && own.Name == name && own.exports != nil {
		return r.exported(own, subpath, system, importer)
	}
	for _, modules := range ModulePaths(filepath.Dir(importer)) {
		if dir := filepath.Join(modules, name); kindOf(dir) == directory {
			return r.inPackage(dir, subpath, system, importer)
		}
	}
	return "", packageNotFound(name, importer)
}

func (r *Resolver) inPackage(dir, subpath, system, importer string) (string, *Error) {
	pkg, err := r.Package(dir)
	switch {
	case err != nil:
		return "", err
	case pkg != nil && pkg.exports != nil:
		return r.exported(pkg, subpath, system, importer)
	case subpath != ".":
		return joinURLPath(dir, subpath, importer)
	}
	if entry, _ := r.entryOf(dir, []string{".js", ".json", ".node"}); entry != "" {
		return entry, nil
	}
	return "", packageNotFound(dir+"/index.js", importer)
}

func packageNotFound(name, importer string) *Error {
	return failure("Error", "ERR_MODULE_NOT_FOUND", "Cannot find package '%s' imported from %s", name, importer)
}
