package resolve

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	for name, text := range files {
		if err == nil {
			err = os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755)
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(root, name), []byte(text), 0o644)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestImport(t *testing.T) {
	root := tree(t, map[string]string{
		"package.json": `{"name": "app", "exports": "./a b.js", "imports": {"#os": "os", "#lib/*": "./*.js"}}`, "a b.js": "",
		"node_modules/old/package.json": `{"main": "lib"}`, "node_modules/old/lib/index.js": "",
		"node_modules/new/package.json": `{"exports": {".": {"custom": "./c.js", "default": "./d.js"}, "./*.js": "./*.js", "./d.js": null, "./bad": "d.js"}}`,
		"node_modules/new/c.js":         "", "node_modules/new/d.js": "",
	})
	r := Resolver{Files: &Disk{}, Conditions: []string{"custom"}, IsBuiltin: func(name string) bool { return name == "os" }}
	for specifier, want := range map[string]string{
		"./a b.js?q#f": "/a%20b.js?q#f", "./x/../a%20b.js": "/a%20b.js", "app": "/a%20b.js", "#lib/a b": "/a%20b.js", "#os": "node:os", "os": "node:os",
		"old": "/node_modules/old/lib/index.js", "new": "/node_modules/new/c.js", "new/c.js": "/node_modules/new/c.js", "data:,a": "data:,a",
		"./a b": "ERR_MODULE_NOT_FOUND", "none": "ERR_MODULE_NOT_FOUND", "old/lib": "ERR_UNSUPPORTED_DIR_IMPORT",
		"new/d.js": "ERR_PACKAGE_PATH_NOT_EXPORTED", "new/bad": "ERR_INVALID_PACKAGE_TARGET", "#none": "ERR_PACKAGE_IMPORT_NOT_DEFINED",
		"./a%2Fb.js": "ERR_INVALID_MODULE_SPECIFIER", "new/../x.js": "ERR_INVALID_MODULE_SPECIFIER", "@scope": "ERR_INVALID_MODULE_SPECIFIER",
	} {
		got, err := r.Import(specifier, FileURL(root+"/main.js"), true)
		if err != nil {
			got = err.Code
		}
		if got = strings.TrimPrefix(got, FileURL(root)); got != want {
			t.Errorf("%s: got %s, want %s", specifier, got, want)
		}
	}
}

// FuzzExports checks that no exports field, and no request, leads out of its package.
func FuzzExports(f *testing.F) {
	f.Add(`{"./*": {"import": ["./a/*.js", null]}, "./b/*/c": "./*/*"}`, "b/%2e%2e/c")
	f.Add(`{"./x": "./node_modules/../../y", "./*": "./.*./z"}`, "x")
	f.Add(`["../a", "./b"]`, "")
	f.Add(`{".*": "./*"}`, "..#")
	f.Fuzz(func(t *testing.T, exports, subpath string) {
		pkg, err := parsePackage("/root/pkg", []byte(`{"exports": `+exports+`}`))
		if err != nil || pkg.exports == nil {
			return
		}
		path, err := new(Resolver).exported(pkg, strings.TrimSuffix("./"+subpath, "/"), "import", "/main.js")
		if err == nil && !strings.HasPrefix(path+"/", "/root/pkg/") {
			t.Fatalf("got %s", path)
		}
	})
}
