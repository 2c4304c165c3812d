package resolve

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gonode/gonode/modules/url/weburl"
)

// FileURL returns the URL of an absolute path.
func FileURL(path string) string {
	u := weburl.FromPath(path)
	return u.String()
}

// FilePath returns the path that a file URL names, or "" for any other text.
func FilePath(href string) string {
	u, ok := weburl.Parse(href, nil)
	if !ok || u.Scheme != "file" {
		return ""
	}
	path, _ := weburl.Decode(u.Path)
	return path
}

// Import returns the URL that an ES module's specifier names. A file must exist, and its symbolic
// links are followed if follow is set.
func (r *Resolver) Import(specifier, parentURL string, follow bool) (string, *Error) {
	importer := FilePath(parentURL)
	if strings.HasSuffix(importer, "/") {
		importer += "." // so that filepath.Dir gives the folder itself
	}
	var base *weburl.URL
	isPath := strings.HasPrefix(specifier, "/") || IsRelative(specifier)
	if isPath {
		if parent, ok := weburl.Parse(parentURL, nil); ok {
			base = &parent
		}
	}
	u, ok := weburl.Parse(specifier, base)
	switch {
	case ok:
	case r.IsBuiltin != nil && r.IsBuiltin(specifier):
		return "node:" + specifier, nil
	case isPath || importer == "":
		return "", failure("TypeError", "ERR_UNSUPPORTED_RESOLVE_REQUEST",
			`Failed to resolve module specifier "%s" from "%s": Invalid relative URL or base scheme is not hierarchical.`, specifier, parentURL)
	default:
		find := r.bare
		if strings.HasPrefix(specifier, "#") {
			find = r.imported
		}
		path, err := find(specifier, "import", importer)
		if err != nil || strings.HasPrefix(path, "node:") {
			return path, err
		}
		u = weburl.FromPath(path)
	}
	if u.Scheme != "file" {
		return u.String(), nil
	}
	return r.existing(u, strings.TrimSuffix(importer, "."), follow)
}

func (r *Resolver) existing(u weburl.URL, importer string, follow bool) (string, *Error) {
	if u.Hostname != "" {
		return "", failure("TypeError", "ERR_INVALID_FILE_URL_HOST", `File URL host must be "localhost" or empty on %s`, runtime.GOOS)
	}
	path, err := joinURLPath("/", u.Path, importer)
	if err != nil {
		return "", err
	}
	switch kind := r.Files.Kind(path); {
	case kind == Directory || strings.HasSuffix(path, "/"):
		err = failure("Error", "ERR_UNSUPPORTED_DIR_IMPORT", "Directory import '%s' is not supported resolving ES modules imported from %s", path, importer)
	case kind == Missing:
		err = failure("Error", "ERR_MODULE_NOT_FOUND", "Cannot find module '%s' imported from %s", path, importer)
	case follow:
		return FileURL(r.Files.Real(path)) + strings.TrimSuffix(u.Query, "?") + strings.TrimSuffix(u.Fragment, "#"), nil
	default:
		return u.String(), nil
	}
	err.URL = u.String()
	return "", err
}

// PackageFor returns the package.json of the package that a bare specifier names, or "".
func (r *Resolver) PackageFor(specifier, importer string) (string, *Error) {
	name, _ := splitPackage(specifier)
	for _, modules := range ModulePaths(filepath.Dir(importer)) {
		if dir := filepath.Join(modules, name); name != "" && r.Files.Kind(dir) == Directory {
			return filepath.Join(dir, "package.json"), nil
		}
	}
	return "", packageNotFound(specifier, importer)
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
		if dir := filepath.Join(modules, name); r.Files.Kind(dir) == Directory {
			return r.inPackage(dir, specifier, subpath, system, importer)
		}
	}
	return "", packageNotFound(name, importer)
}

func (r *Resolver) inPackage(dir, specifier, subpath, system, importer string) (string, *Error) {
	pkg, err := r.Package(dir)
	switch {
	case err != nil:
		err.Message = fmt.Sprintf(`%s while importing "%s" from %s.`, strings.TrimSuffix(err.Message, "."), specifier, importer)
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
