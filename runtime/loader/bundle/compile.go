package bundle

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime/engine/syntax"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

// A Problem is something that cannot be bundled.
type Problem struct {
	File string
	Line int
	Text string
	// Fatal is false where the program may well do without it.
	Fatal bool
}

// A Plan is the files that a program needs.
type Plan struct {
	Problems []Problem

	main, workingDir string
	resolver         resolve.Resolver
	files            witness
	scanned          map[string]bool
}

// A witness is the disk, and notes each file that the resolver finds, by the path that it tried. A
// bundle of those gives the resolver the same answers.
type witness struct {
	resolve.Disk
	seen map[string]bool
}

func (w *witness) Kind(path string) resolve.Kind {
	kind := w.Disk.Kind(path)
	if kind == resolve.File {
		w.seen[filepath.Clean(path)], w.seen[w.Real(filepath.Clean(path))] = true, true
	}
	return kind
}

func (w *witness) Read(path string) ([]byte, error) {
	w.Kind(path)
	return w.Disk.Read(path)
}

var extensions = []string{".js", ".json", ".node"}

// NewPlan follows a script's references. builtins names the modules that need no file.
func NewPlan(script, workingDir string, builtins []string) (*Plan, error) {
	p := &Plan{workingDir: workingDir, files: witness{seen: map[string]bool{}}, scanned: map[string]bool{}}
	p.resolver = resolve.Resolver{Files: &p.files, IsBuiltin: func(name string) bool { return slices.Contains(builtins, name) }}
	if !filepath.IsAbs(script) {
		script = filepath.Join(workingDir, script)
	}
	if p.main, _ = p.resolver.Find(script, nil, extensions); p.main == "" {
		return nil, resolve.NotFound(script)
	}
	p.main = p.files.Real(p.main)
	p.scan(p.main, false)
	return p, nil
}

func isScript(path string) bool {
	return slices.Contains([]string{"", ".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"}, filepath.Ext(path))
}

// scan takes in all that a file refers to. Nothing is fatal in an optional one.
func (p *Plan) scan(path string, optional bool) {
	if wasOptional, done := p.scanned[path]; done && (optional || !wasOptional) {
		return
	} else if done {
		p.Problems = slices.DeleteFunc(p.Problems, func(problem Problem) bool { return problem.File == path })
	}
	p.scanned[path] = optional
	_, _ = p.resolver.Scope(path) // its package.json says what kind of module it is
	data, err := p.files.Read(path)
	if err != nil {
		p.Problems = append(p.Problems, Problem{path, 1, err.Error(), !optional})
	}
	if !isScript(path) && path != p.main {
		return
	}
	source := string(data)
	p.check(path, strings.TrimPrefix(source, "\ufeff"), optional)
	for _, r := range runningReferences(path, source) {
		mayFail := optional || r.guarded || r.way == mentioned
		found, why := p.locate(path, r)
		if why != "" {
			fatal := !mayFail && r.name != "" && !p.isOptional(path, r.name)
			p.Problems = append(p.Problems, Problem{path, (&syntax.Text{Code: source}).Position(r.offset).Line, why, fatal})
		} else if found != "" {
			p.scan(p.files.Real(found), optional || r.guarded)
		}
	}
}

func isTyped(path string) bool { return strings.HasSuffix(filepath.Ext(path), "ts") }

// runningReferences leaves out those of TypeScript that are only for types.
func runningReferences(path, source string) []reference {
	all := references(source)
	if !isTyped(path) {
		return all
	}
	code, _, _ := syntax.StripTypes(source, path)
	kept := references(code)
	return slices.DeleteFunc(all, func(r reference) bool {
		return !slices.ContainsFunc(kept, func(other reference) bool { return other.name == r.name })
	})
}

// check reports a syntax error.
func (p *Plan) check(path, text string, optional bool) {
	typed := isTyped(path)
	var err error
	if !strings.Contains(path, "/node_modules/") { // a package may hold scripts for other runtimes
		if _, err = syntax.Parse(text, syntax.Options{Goal: syntax.ESModule, TypeScript: typed}); err != nil {
			_, asScript := syntax.Parse(text, syntax.Options{Goal: syntax.FunctionBody, TypeScript: typed})
			err = later(err, asScript)
		}
	}
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		p.Problems = append(p.Problems, Problem{path, fault.Text.Position(fault.Offset).Line, "SyntaxError: " + fault.Message, !optional})
	}
}

// later returns the error that lies further into a source, or nil if either is.
func later(a, b error) error {
	first, _ := errors.AsType[*syntax.Error](a)
	second, _ := errors.AsType[*syntax.Error](b)
	if first != nil && second != nil && first.Offset > second.Offset {
		return a
	}
	return b
}

// locate returns the file that a reference names, or why there is none. Both are "" if it needs none.
func (p *Plan) locate(from string, r reference) (found, why string) {
	var err *resolve.Error
	switch dir := filepath.Dir(from); {
	case r.way == mentioned:
		path := filepath.Join(dir, r.name)
		kind := p.files.Disk.Kind(path)
		if kind == resolve.Missing || strings.HasPrefix(from, strings.TrimSuffix(path, "/")+"/") {
			return "", ""
		} else if kind == resolve.Directory || filepath.Ext(path) == "" || !isScript(path) {
			return "", fmt.Sprintf("%s is data, which is not bundled: only modules are", r.name)
		}
		found, err = p.resolver.Find(path, nil, extensions)
	case r.way == started && r.name != "" && !resolve.IsRelative(r.name), strings.HasPrefix(r.name, "node:"), p.resolver.IsBuiltin(r.name):
		return "", ""
	case r.name == "":
		return "", "this module's name is computed, so it is found only if something else has it bundled"
	case filepath.IsAbs(r.name):
		return "", r.name + " is an absolute path, which cannot be bundled"
	case r.way == imported:
		var url string
		url, err = p.resolver.Import(r.name, resolve.FileURL(from), false)
		if found = resolve.FilePath(url); err == nil && found == "" {
			return "", ""
		}
	case r.way == started:
		found, err = p.resolver.Find(r.name, []string{p.workingDir}, extensions)
	case resolve.IsRelative(r.name):
		found, err = p.resolver.Find(r.name, []string{dir}, extensions)
	default:
		if found, err = p.resolver.FindInOwnPackage(r.name, from); found == "" && err == nil {
			found, err = p.resolver.Find(r.name, resolve.ModulePaths(dir), extensions)
		}
	}
	switch {
	case err != nil || found == "":
		return "", cmp.Or(err, resolve.NotFound(r.name)).Message
	case strings.HasPrefix(found, "node:"):
		return "", ""
	case filepath.Ext(found) == ".node":
		return "", r.name + " is a native addon, which gonode cannot load"
	}
	return found, ""
}

// isOptional reports whether a file's package can be installed without another. So it can without any
// that it does not list as a dependency, unless it is the program itself.
func (p *Plan) isOptional(from, name string) bool {
	pkg, _ := p.resolver.Scope(from)
	if pkg == nil || resolve.IsRelative(name) {
		return false
	}
	var manifest struct{ Dependencies, OptionalDependencies map[string]string }
	data, _ := p.files.Read(pkg.Path())
	_ = json.Unmarshal(data, &manifest) // the resolver has read it
	lists := func(dependencies map[string]string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(dependencies)), func(listed string) bool { return strings.HasPrefix(name+"/", listed+"/") })
	}
	return lists(manifest.OptionalDependencies) || strings.Contains(from, "/node_modules/") && !lists(manifest.Dependencies)
}

// Includes reports whether a file is one of the program's.
func (p *Plan) Includes(path string) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.workingDir, path)
	}
	return p.files.seen[p.files.Real(path)]
}

// root is the deepest folder that holds every file, and every node_modules that any lies in.
func (p *Plan) root() string {
	root := filepath.Dir(p.main)
	for path := range p.files.seen {
		above, _, _ := strings.Cut(path, "/node_modules/")
		for root != "/" && !strings.HasPrefix(above+"/", root+"/") {
			root = filepath.Dir(root)
		}
	}
	return root
}

// Append writes the bundle after an executable of so many bytes.
func (p *Plan) Append(w io.Writer, offset int64) error {
	archive, root := zip.NewWriter(w), p.root()
	archive.SetOffset(offset)
	within := func(path string) string {
		name, _ := filepath.Rel(root, path) // both are absolute
		return name
	}
	for _, path := range slices.Sorted(maps.Keys(p.files.seen)) {
		header := &zip.FileHeader{Name: within(path)} // stored, as inflating would slow the start
		data, err := p.files.Disk.Read(path)
		if target := p.files.Real(path); target != path {
			header.SetMode(fs.ModeSymlink)
			data = []byte(within(target))
		}
		if filepath.Ext(path) == ".node" {
			continue
		}
		entry, createErr := archive.CreateHeader(header)
		if err = errors.Join(err, createErr); err == nil {
			_, err = entry.Write(data)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(within(p.main)+"\x00"+within(p.workingDir)+mark), archive.Close())
}
