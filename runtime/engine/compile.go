package engine

import (
	"errors"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"github.com/gonode/gonode/runtime/engine/syntax"
)

// Source is program text, with the name that stack traces give it.
type Source struct {
	Name string
	Text string
	// TypeScript says that the text has types to remove.
	TypeScript bool
	// LineOffset is added to each line number, and ColumnOffset to the columns of the first line.
	LineOffset, ColumnOffset int
	// Import, if set, serves the source's import() calls in place of Realm.Import.
	Import func(ImportCall)
	// Scopes are objects whose properties the source sees as variables, the innermost last.
	Scopes []*Object
	// World, if set, is the global scope that the source runs in.
	World *World
}

// A unit is one compiled source. Each of its functions points at its file, which is how a stack
// frame leads back here.
type unit struct {
	file   file.File
	source Source
	text   *syntax.Text
	module *Module // that it is, or that its eval was called in

	evalCaller *frame // for eval and new Function
	host       bool   // see InFrame
	direct     bool   // it is a direct eval
	sourceMap  *userMap
}

// unitMark, as a file's base, says that the file is the head of a unit. goja does not use the base.
const unitMark = -1

// unitOf returns nil for a native function, and for code compiled directly through goja.
func unitOf(p *program) *unit {
	if p == nil || p.src == nil || p.src.Base() != unitMark {
		return nil
	}
	return (*unit)(unsafe.Pointer(p.src))
}

func (r *Realm) parse(u *unit, options syntax.Options) *syntax.Tree {
	options.TypeScript = u.source.TypeScript
	tree, err := syntax.Parse(u.source.Text, options)
	r.checkParsed(u, err)
	u.text = tree.Text
	u.file = *file.NewFile(u.source.Name, "", unitMark)
	tree.Program.File = &u.file
	return tree
}

func (r *Realm) checkParsed(u *unit, err error) {
	if errors.Is(err, syntax.ErrTooDeep) {
		r.Overflow()
	}
	if failure, ok := errors.AsType[*syntax.Error](err); ok {
		panic(r.syntaxError(u, failure))
	}
}

func (r *Realm) compileTree(u *unit, tree *syntax.Tree, strict, inGlobal bool, evalIn *machine) *goja.Program {
	compiled, err := compileAST(tree.Program, strict, inGlobal, evalIn)
	if failure, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok {
		panic(r.syntaxError(u, &syntax.Error{
			Message: syntax.CompilerMessage(failure.Message), Text: u.text, Offset: tree.Position(failure.Offset) - u.text.Prefix,
		}))
	}
	return compiled
}

// generate compiles a tree, and mends the result. evalIn is nil for all but an eval.
func (r *Realm) generate(u *unit, tree *syntax.Tree, strict, inGlobal bool, evalIn *machine) *goja.Program {
	compiled := r.compileTree(u, tree, strict, inGlobal, evalIn)
	dynamic := tree.Dynamic || !inGlobal || u.source.Scopes != nil || u.source.World != nil || u.direct
	p := patcher{unitPatcher: &unitPatcher{realm: r, unit: u, dynamic: dynamic}, tree: tree}
	if !inGlobal {
		p.evalScope = evalIn.stash
	}
	p.program(programOf(compiled), otherProgram)
	return compiled
}

// A Script is compiled source, ready to run in the global scope.
type Script struct {
	program *goja.Program
	unit    *unit
}

// Compile compiles a script, or throws a SyntaxError.
func (r *Realm) Compile(source Source) *Script {
	u := &unit{source: source}
	tree := r.parse(u, syntax.Options{Lexical: r.outermost(u).hasLexical})
	return &Script{r.generate(u, tree, false, true, nil), u}
}

// Run runs a script, and returns the value of its last statement.
func (r *Realm) Run(script *Script) Value {
	if u := script.unit; !u.direct && (u.source.World != nil || u.source.Scopes != nil) {
		onEntry(programOf(script.program), func(m *machine) { m.stash = r.outermost(u) })
	}
	result, err := r.VM.RunProgram(script.program)
	rethrow(err)
	return Or(result, Undefined)
}

// CompileFunction returns a function whose body is the source, or throws a SyntaxError. The source
// may begin with a #! line.
func (r *Realm) CompileFunction(source Source, params ...string) *Object {
	u := &unit{source: source}
	tree := r.parse(u, syntax.Options{Goal: syntax.FunctionBody, Params: params})
	return AsObject(r.Run(&Script{r.generate(u, tree, false, true, nil), u}))
}

// A syntaxSite is attached to a SyntaxError that a source caused.
type syntaxSite struct {
	unit         *unit
	offset       int
	moduleSyntax bool
}

func (r *Realm) syntaxError(u *unit, failure *syntax.Error) *Object {
	u.text = failure.Text
	return Attach(r.NewError("SyntaxError", failure.Message), &syntaxSite{u, failure.Offset, failure.ModuleSyntax})
}

// IsSyntaxError reports whether thrown came from compiling a source, and if so whether the fault
// is an import or export declaration, or import.meta, outside a module.
func IsSyntaxError(thrown Value) (is, moduleSyntax bool) {
	site := State[*syntaxSite](thrown)
	return site != nil, site != nil && site.moduleSyntax
}

// hasLexical reports whether a var of this name, declared from scope s, would clash with a let.
func (s *stash) hasLexical(variable string) bool {
	for ; s != nil; s = s.outer {
		if flags, ok := s.names[keyOf(variable).name]; ok && flags&varFlag == 0 {
			return true
		}
		if s.funcType != 0 {
			break
		}
	}
	return false
}
