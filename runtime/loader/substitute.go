package loader

// This file lets a test put its own exports in the place of a module.

import (
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

// A Substitute stands in for a module, for both require and import.
type Substitute struct {
	// Exports has the named exports, and perhaps "default".
	Exports *js.Object
	// Cached gives every user the same instance.
	Cached bool

	required js.Value
	imported *js.Module
}

// Replace has s stand in for what a file would import by a specifier, until restore is called. It
// returns nil if the module has a substitute already.
func (l *Loader) Replace(specifier, importer string, s *Substitute) (restore func()) {
	url := l.locate(js.Request{Specifier: specifier}, l.referrerURL(importer)).url
	if l.substitutes[url] != nil {
		return nil
	}
	if l.substitutes == nil {
		l.substitutes = map[string]*Substitute{}
	}
	l.substitutes[url] = s
	return func() {
		if l.substitutes[url] == s {
			delete(l.substitutes, url)
		}
	}
}

// requireSubstitute puts the named exports on the default one.
func (l *Loader) requireSubstitute(s *Substitute) js.Value {
	if s.Cached && s.required != nil {
		return s.required
	}
	var exports js.Value = l.NewObject()
	if js.HasOwn(s.Exports, "default") {
		exports = js.Get(s.Exports, "default")
	}
	for _, name := range js.Keys(s.Exports, false) {
		if name.String() == "default" {
			continue
		}
		if !js.IsObject(exports) {
			l.Throwf("Error", "Cannot create mock because named exports cannot be applied to the provided default export.")
		}
		p, _ := js.Own(s.Exports, js.KeyOf(name))
		js.DefineProperty(js.AsObject(exports), js.KeyOf(name), p)
	}
	s.required = exports
	return exports
}

func (l *Loader) importSubstitute(url string, s *Substitute) *js.Module {
	if s.Cached && s.imported != nil {
		return s.imported
	}
	exports := js.Assign(l.Create(nil), s.Exports)
	if f := l.likelyFormat(url); f == builtinModule || f != jsonModule && l.isCommonJS(resolve.FilePath(url), f) {
		js.Put(exports, "default", l.requireSubstitute(s))
	}
	s.imported = l.NewSyntheticModule(url, js.Synthetic{
		Names:    func() []string { return stringsOf(l.NewArray(js.Keys(exports, false)...)) },
		Has:      func(name string) bool { return js.HasOwn(exports, name) },
		Evaluate: func() func(string) js.Value { return func(name string) js.Value { return js.Get(exports, name) } },
	})
	return s.imported
}

func (l *Loader) isCommonJS(path string, f format) bool {
	if f.isUndecided() && path != "" {
		f = l.decide(path, l.ReadSource(path), l.scriptFormat(path))
	}
	return f.isCommonJS()
}
