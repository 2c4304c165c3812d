package resolve

// This file is a package's "exports" and "imports", which both module systems share.

import (
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A lookup is one request to one of a package's two maps.
type lookup struct {
	*Resolver
	pkg      *Package
	system   string // the condition: "require" or "import"
	importer string // may be ""
	internal bool   // in imports, not exports

	key, wildcard string // the key that matched, and what its "*" stood for
}

// An outcome is a path, or "node:name", or neither: excluded by a null, or matching no condition.
type outcome struct {
	path     string
	excluded bool
}

func (l *lookup) from() string {
	if l.importer == "" {
		return ""
	}
	return " imported from " + l.importer
}

func (l *lookup) field() string {
	if l.internal {
		return "imports"
	}
	return "exports"
}

func (l *lookup) invalidConfig(why string) *Error {
	return failure("Error", "ERR_INVALID_PACKAGE_CONFIG", "Invalid package config %s%s. %s", l.pkg.Path(), l.from(), why)
}

// exported resolves a subpath, such as "." or "./sub", through a package's exports.
func (r *Resolver) exported(pkg *Package, subpath, system, importer string) (string, *Error) {
	l := &lookup{Resolver: r, pkg: pkg, system: system, importer: importer}
	exports := pkg.exports
	isSubpath := func(key string) bool { return strings.HasPrefix(key, ".") }
	if !slices.ContainsFunc(exports.keys, isSubpath) {
		exports = &target{keys: []string{"."}, children: []*target{exports}}
	} else if slices.ContainsFunc(exports.keys, func(key string) bool { return !isSubpath(key) }) {
		return "", l.invalidConfig(`"exports" cannot contain some keys starting with '.' and some not. ` +
			"The exports object must either be an object of package subpath keys or an object of main entry condition name keys only.")
	}
	found, err := l.match(exports, subpath)
	switch {
	case err != nil || found.path != "":
		return found.path, err
	case subpath == ".":
		return "", failure("Error", "ERR_PACKAGE_PATH_NOT_EXPORTED", `No "exports" main defined in %s%s`, pkg.Path(), l.from())
	}
	return "", failure("Error", "ERR_PACKAGE_PATH_NOT_EXPORTED", `Package subpath '%s' is not defined by "exports" in %s%s`, subpath, pkg.Path(), l.from())
}

// imported resolves a name that begins with "#" through the imports of the importer's package.
func (r *Resolver) imported(name, system, importer string) (string, *Error) {
	if name == "#" || strings.HasSuffix(name, "/") {
		return "", invalidSpecifier(name, "is not a valid internal imports specifier name", importer)
	}
	pkg, err := r.Scope(importer)
	if err != nil {
		return "", err
	}
	where := ""
	if pkg != nil {
		where = " in package " + pkg.Path()
	}
	if pkg != nil && pkg.imports != nil {
		l := &lookup{Resolver: r, pkg: pkg, system: system, importer: importer, internal: true}
		if found, err := l.match(pkg.imports, name); err != nil || found.path != "" {
			return found.path, err
		}
	}
	return "", failure("TypeError", "ERR_PACKAGE_IMPORT_NOT_DEFINED", `Package import specifier "%s" is not defined%s imported from %s`, name, where, importer)
}

func invalidSpecifier(request, why, importer string) *Error {
	if importer != "" {
		why += " imported from " + importer
	}
	return failure("TypeError", "ERR_INVALID_MODULE_SPECIFIER", `Invalid module "%s" %s`, request, why)
}

// match picks the exact key, or else the pattern with the longest prefix, then the longest.
func (l *lookup) match(entries *target, request string) (outcome, *Error) {
	if t := entries.lookup(request); t != nil && !strings.Contains(request, "*") && !strings.HasSuffix(request, "/") {
		l.key = request
		return l.follow(t)
	}
	best := -1
	for _, key := range entries.keys {
		prefix, suffix, isPattern := strings.Cut(key, "*")
		fits := isPattern && !strings.Contains(suffix, "*") && len(request) >= len(key) &&
			strings.HasPrefix(request, prefix) && strings.HasSuffix(request, suffix)
		if fits && (len(prefix) > best || len(prefix) == best && len(key) > len(l.key)) {
			best, l.key, l.wildcard = len(prefix), key, request[len(prefix):len(request)-len(suffix)]
		}
	}
	if best < 0 {
		return outcome{}, nil
	}
	return l.follow(entries.lookup(l.key))
}

func (l *lookup) follow(t *target) (outcome, *Error) {
	switch t.kind {
	case targetNull:
		return outcome{excluded: true}, nil
	case targetString:
		path, err := l.followString(t.text)
		return outcome{path: path}, err
	case targetList:
		return l.followList(t.children)
	case targetMap:
		return l.followConditions(t)
	default:
		return outcome{}, l.invalidTarget(t.text, "")
	}
}

// followList takes the first alternative that is valid, or else ends as the last that said anything.
func (l *lookup) followList(alternatives []*target) (last outcome, lastErr *Error) {
	last.excluded = len(alternatives) == 0
	for _, t := range alternatives {
		found, err := l.follow(t)
		if found.path != "" || err != nil && err.Code != "ERR_INVALID_PACKAGE_TARGET" {
			return found, err
		}
		if found.excluded || err != nil {
			last, lastErr = found, err
		}
	}
	return last, lastErr
}

func (l *lookup) followConditions(t *target) (outcome, *Error) {
	for _, key := range t.keys {
		if n, err := strconv.ParseUint(key, 10, 32); err == nil && strconv.FormatUint(n, 10) == key {
			return outcome{}, l.invalidConfig(`"exports" cannot contain numeric property keys.`)
		}
	}
	for i, key := range t.keys {
		if key == "default" || key == "node" || key == "module-sync" || key == l.system || slices.Contains(l.Conditions, key) {
			if found, err := l.follow(t.children[i]); found != (outcome{}) || err != nil {
				return found, err
			}
		}
	}
	return outcome{}, nil
}

func (l *lookup) followString(text string) (string, *Error) {
	filled := text
	if l.wildcard != "" {
		filled = strings.ReplaceAll(text, "*", l.wildcard)
	}
	if !strings.HasPrefix(text, "./") {
		if l.internal && !strings.HasPrefix(text, "../") && !strings.HasPrefix(text, "/") && !hasScheme(text) {
			return l.bare(filled, l.system, l.pkg.Path())
		}
		hint := ""
		if !l.internal && text != "" {
			hint = `; targets must start with "./"`
		}
		return "", l.invalidTarget(strconv.Quote(text), hint)
	}
	if escapes(text[2:]) {
		return "", l.invalidTarget(strconv.Quote(text), "")
	}
	if escapes(l.wildcard) || escapes(filled[2:]) {
		why := `request is not a valid match in pattern "` + l.key + `" for the "` + l.field() + `" resolution of ` + l.pkg.Path()
		return "", invalidSpecifier(strings.Replace(l.key, "*", l.wildcard, 1), why, l.importer)
	}
	return joinURLPath(l.pkg.Dir, filled, l.importer)
}

func (l *lookup) invalidTarget(shown, hint string) *Error {
	what := `"` + l.field() + `" target ` + shown + " defined for '" + l.key + "'"
	if l.key == "." {
		what = `"exports" main target ` + shown + " defined"
	}
	return failure("Error", "ERR_INVALID_PACKAGE_TARGET", "Invalid %s in the package config %s%s%s", what, l.pkg.Path(), l.from(), hint)
}

// escapes reports whether a path has a segment that could lead out of its package, however spelt.
func escapes(path string) bool {
	for segment := range strings.FieldsFuncSeq(path, func(c rune) bool { return strings.ContainsRune(`/\?#`, c) }) {
		plain, _ := url.PathUnescape(segment)
		if plain == "." || plain == ".." || strings.EqualFold(plain, "node_modules") {
			return true
		}
	}
	return false
}

func hasScheme(specifier string) bool {
	scheme, _, found := strings.Cut(specifier, ":")
	u, err := url.Parse(scheme + ":")
	return found && err == nil && u.Scheme != ""
}

// joinURLPath appends the path of a relative URL to a folder, keeping a final slash.
func joinURLPath(dir, relative, importer string) (string, *Error) {
	if end := strings.IndexAny(relative, "?#"); end >= 0 {
		relative = relative[:end]
	}
	if lower := strings.ToLower(relative); strings.Contains(lower, "%2f") || strings.Contains(lower, "%5c") {
		return "", invalidSpecifier(filepath.Join(dir, relative), `must not include encoded "/" or "\" characters`, importer)
	}
	plain, err := url.PathUnescape(strings.ReplaceAll(relative, `\`, "/"))
	if err != nil {
		return "", &Error{Class: "URIError", Message: "URI malformed"}
	}
	if strings.HasSuffix(plain, "/") {
		return filepath.Join(dir, plain) + "/", nil
	}
	return filepath.Join(dir, plain), nil
}
