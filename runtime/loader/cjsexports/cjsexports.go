// Package cjsexports finds the names that a CommonJS file exports, without running it, so that an
// ES module can import them. It knows the patterns that Node knows, and no more: a program that
// links here links there.
package cjsexports

import (
	"slices"

	"github.com/gonode/gonode/runtime/engine/syntax"
)

// Exports is what a file was seen to export.
type Exports struct {
	Names []string
	// Reexports are the requests of the modules whose names it passes on.
	Reexports []string
}

type finder struct {
	Exports
	scanner *syntax.Scanner
	tok     syntax.Token

	risky    map[string]bool   // names whose getters may do anything
	required map[string]string // the request that each variable was set from
}

// Scan accepts any text.
func Scan(src string) Exports {
	f := &finder{scanner: syntax.NewScanner(src), risky: map[string]bool{}, required: map[string]string{}}
	for f.next(); f.tok.Kind != syntax.EOF; {
		atTop := f.scanner.Depth() == 0
		switch {
		case f.tok.Kind != syntax.Word:
			f.next()
		case f.accept("exports"):
			f.member()
		case f.accept("module"):
			if f.accept(".", "exports") {
				f.moduleExports()
			}
		case f.accept("Object"):
			f.objectCall(atTop)
		case atTop && (f.tok.Text == "__exportStar" || f.tok.Text == "__export"):
			if f.next(); f.accept("(") {
				f.reexport()
			}
		case atTop && (f.accept("var") || f.accept("let") || f.accept("const")):
			f.variable()
		default:
			f.next()
		}
	}
	f.Names = slices.DeleteFunc(f.Names, func(name string) bool { return f.risky[name] })
	return f.Exports
}

func (f *finder) next() { f.tok = f.scanner.Next() }

// accept consumes tokens for as long as they are the given ones. Only the first must not follow a dot.
func (f *finder) accept(texts ...string) bool {
	for i, text := range texts {
		if f.tok.Text != text || i == 0 && f.tok.Member {
			return false
		}
		f.next()
	}
	return true
}

// take consumes a word or a string, and returns what it spells.
func (f *finder) take(kind syntax.Kind) (string, bool) {
	if f.tok.Kind != kind {
		return "", false
	}
	text, ok := f.tok.Value()
	f.next()
	return text, ok
}

// property reads .name or ['name'].
func (f *finder) property() (name string, ok bool) {
	if f.accept(".") {
		return f.take(syntax.Word)
	}
	if f.accept("[") {
		name, ok = f.take(syntax.String)
	}
	return name, ok && f.accept("]")
}

func (f *finder) member() {
	if name, ok := f.property(); ok && f.accept("=") {
		f.Names = append(f.Names, name)
	}
}

func (f *finder) require() (request string, ok bool) {
	if f.accept("require", "(") {
		request, ok = f.take(syntax.String)
	}
	return request, ok && f.accept(")")
}

func (f *finder) reexport() bool {
	request, ok := f.require()
	if ok {
		f.Reexports = append(f.Reexports, request)
	}
	return ok
}

func (f *finder) moduleExports() {
	if !f.accept("=") {
		f.member()
		return
	}
	if f.Reexports = nil; !f.accept("{") {
		f.reexport()
		return
	}
	for f.literalEntry() && f.accept(",") {
	}
}

// literalEntry reads one entry of an object literal, and reports whether the next may be read too.
func (f *finder) literalEntry() bool {
	if f.accept("...") {
		return f.reexport() || f.word()
	}
	name, ok := f.take(syntax.Word)
	if !ok {
		if name, ok = f.take(syntax.String); !ok || f.tok.Text != ":" {
			return false
		}
	}
	if f.accept(":") && !f.word() {
		return false
	}
	f.Names = append(f.Names, name)
	return true
}

func (f *finder) word() bool {
	_, ok := f.take(syntax.Word)
	return ok
}

// variable notes var x = require('x'), also through Babel's helper.
func (f *finder) variable() {
	name, ok := f.take(syntax.Word)
	if ok && f.accept("=") {
		f.accept("_interopRequireWildcard", "(")
		if request, ok := f.require(); ok {
			f.required[name] = request
		}
	}
}

func (f *finder) objectCall(atTop bool) {
	if !f.accept(".") {
		return
	}
	switch method, _ := f.take(syntax.Word); {
	case method == "defineProperty" && f.accept("(") && (f.accept("exports") || f.accept("module", ".", "exports")) && f.accept(","):
		if name, ok := f.take(syntax.String); ok && f.harmlessDescriptor() {
			f.Names = append(f.Names, name)
		} else if ok {
			f.risky[name] = true
		}
	case method == "keys" && atTop && f.accept("("): // Babel's export *
		from, _ := f.take(syntax.Word)
		if request, ok := f.required[from]; ok && f.accept(")", ".", "forEach", "(", "function", "(") && f.word() &&
			f.accept(")", "{", "if", "(") && f.word() && (f.accept("===") || f.accept("!", "==")) {
			if first, _ := f.take(syntax.String); first == "default" {
				f.Reexports = append(f.Reexports, request)
			}
		}
	}
}

// harmlessDescriptor accepts a value, or a getter that only returns a variable or its property.
func (f *finder) harmlessDescriptor() bool {
	if !f.accept(",", "{") || f.accept("enumerable") && !f.accept(":", "true", ",") {
		return false
	}
	if f.accept("value") {
		return f.accept(":")
	}
	if !f.accept("get") || f.accept(":") && !f.accept("function") {
		return false
	}
	if f.word(); !f.accept("(", ")", "{", "return") || !f.word() {
		return false
	}
	f.property()
	f.accept(";")
	closed := f.accept("}")
	f.accept(",")
	return closed && f.accept("}", ")")
}
