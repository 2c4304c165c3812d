package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-sourcemap/sourcemap"

	"github.com/gonode/gonode/runtime/engine/syntax"
)

// offsetAt returns where in its unit's code an instruction comes from.
func offsetAt(p *program, pc int) int {
	i, _ := slices.BinarySearchFunc(p.srcMap, pc+1, func(item srcMapItem, pc int) int { return cmp.Compare(item.pc, pc) })
	if i == 0 {
		return 0
	}
	return p.srcMap[i-1].srcPos - unitOf(p).text.Prefix
}

func (f *frame) offset() int { return offsetAt(f.prg, f.pc) }

// place returns the file, line and column of an offset into a unit's code.
func (u *unit) place(offset int) Frame {
	at := u.text.Position(offset)
	if at.Line == 1 {
		at.Column += u.source.ColumnOffset
	}
	return Frame{File: u.source.Name, Line: at.Line + u.source.LineOffset, Column: at.Column}
}

// A userMap is the source map that a file names. Its consumer is nil if there is none to use.
type userMap struct{ consumer *sourcemap.Consumer }

// mapped follows a unit's source map, if the realm does that. It reports whether it did.
func (r *Realm) mapped(u *unit, at Frame) (Frame, bool) {
	if r.LoadSourceMap == nil {
		return at, false
	}
	if u.sourceMap == nil {
		u.sourceMap = &userMap{}
		if reference := syntax.SourceMapURL(u.source.Text); reference != "" {
			location, data := r.LoadSourceMap(u.source.Name, reference)
			u.sourceMap.consumer, _ = sourcemap.Parse(location, data) // a broken map is passed over, as on Node
		}
	}
	if consumer := u.sourceMap.consumer; consumer != nil {
		if file, _, line, column, ok := consumer.Source(at.Line, at.Column-1); ok {
			return Frame{File: file, Line: line, Column: column + 1}, true
		}
	}
	return at, false
}

// excerpt returns a place as the user should see it, with the text of its line.
func (r *Realm) excerpt(u *unit, offset int) (Frame, string) {
	at := u.place(offset)
	if original, ok := r.mapped(u, at); ok {
		if content := u.sourceMap.consumer.SourceContent(original.File); content != "" {
			original.File = shownPath(original.File)
			return original, (&syntax.Text{Original: content}).Line(original.Line)
		}
	}
	if u.evalCaller != nil {
		at.File = "<anonymous_script>"
	}
	if at.Line == u.source.LineOffset+1 {
		at.Column -= u.source.ColumnOffset
	}
	return at, u.text.Line(at.Line - u.source.LineOffset)
}

func shownPath(location string) string { return strings.TrimPrefix(location, "file://") }
