package resolve

import (
	"bytes"
	"encoding/json"
	"path/filepath"
)

// A Package is what resolving needs of a package.json.
type Package struct {
	// Dir is the folder that holds it.
	Dir              string
	Name, Main, Type string

	exports, imports *target // nil if absent
}

// Path returns the path of the package.json.
func (p *Package) Path() string { return filepath.Join(p.Dir, "package.json") }

// A target is a value within exports or imports. JSON objects keep their order.
type target struct {
	kind     targetKind
	text     string // a string's value, or the JSON of what is no valid target
	keys     []string
	children []*target
}

type targetKind uint8

const (
	targetOther targetKind = iota
	targetNull
	targetString
	targetList
	targetMap
)

func (t *target) lookup(key string) *target {
	for i := len(t.keys) - 1; i >= 0; i-- {
		if t.keys[i] == key {
			return t.children[i]
		}
	}
	return nil
}

// decodeTarget is given only JSON that is known to be valid, and so of bounded depth.
func decodeTarget(d *json.Decoder) *target {
	token, _ := d.Token()
	switch token := token.(type) {
	case nil:
		return &target{kind: targetNull}
	case string:
		return &target{kind: targetString, text: token}
	case json.Delim:
		t := &target{kind: targetList}
		if token == '{' {
			t.kind = targetMap
		}
		for d.More() {
			if t.kind == targetMap {
				t.keys = append(t.keys, decodeTarget(d).text)
			}
			t.children = append(t.children, decodeTarget(d))
		}
		_, _ = d.Token()
		return t
	}
	text, _ := json.Marshal(token)
	return &target{text: string(text)}
}

func parsePackage(dir string, data []byte) (*Package, *Error) {
	p := &Package{Dir: dir}
	var fields map[string]json.RawMessage
	if json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &fields) != nil {
		return nil, failure("Error", "ERR_INVALID_PACKAGE_CONFIG", "Invalid package config %s.", p.Path())
	}
	for key, text := range map[string]*string{"name": &p.Name, "main": &p.Main, "type": &p.Type} {
		_ = json.Unmarshal(fields[key], text) // a field that is not a string counts as absent
	}
	for key, tree := range map[string]**target{"exports": &p.exports, "imports": &p.imports} {
		if raw := fields[key]; raw != nil && string(raw) != "null" {
			d := json.NewDecoder(bytes.NewReader(raw))
			d.UseNumber()
			*tree = decodeTarget(d)
		}
	}
	return p, nil
}

// Package returns the package.json in a folder, or nil if there is none.
func (r *Resolver) Package(dir string) (*Package, *Error) {
	p, known := r.packages[dir]
	if known {
		return p, nil
	}
	if data, err := r.Files.Read(dir + "/package.json"); err == nil {
		var invalid *Error
		if p, invalid = parsePackage(dir, data); invalid != nil {
			return nil, invalid
		}
	}
	if r.packages == nil {
		r.packages = map[string]*Package{}
	}
	r.packages[dir] = p
	return p, nil
}

// Scope returns the nearest package.json above a file, or nil.
func (r *Resolver) Scope(path string) (*Package, *Error) {
	for dir := filepath.Dir(path); filepath.Base(dir) != "node_modules"; dir = filepath.Dir(dir) {
		if p, err := r.Package(dir); p != nil || err != nil || r.Files.IsTop(dir) {
			return p, err
		}
	}
	return nil, nil
}
