// Package syntax turns today's JavaScript and TypeScript into a tree that goja can compile.
//
// It takes three steps. What goja's parser lacks (modules, import(), using) is masked with text
// of the same length. goja parses the result. The tree is then rewritten, so that what the
// compiler lacks or gets wrong is spelled with hooks: identifiers that no program can write, and
// to which the engine gives a meaning. Offsets stay those of the user's text throughout. Only
// TypeScript, and valid code that goja's parser refuses, go through esbuild first.
package syntax

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"github.com/gonode/gonode/runtime/engine/syntax/outline"

	"github.com/gonode/gonode/runtime/late"
)

// Goal is what a source is parsed as.
type Goal uint8

// The goals. The tree of a FunctionBody or an ESModule is one function expression.
const (
	Script Goal = iota
	FunctionBody
	ESModule
)

// Options say how to parse a source.
type Options struct {
	Goal       Goal
	Params     []string // of a FunctionBody
	Strict     bool
	TypeScript bool
	// Lexical reports whether code outside a Script has a lexical variable of this name. A
	// function declared in a block then stays in its block.
	Lexical func(name string) bool
}

// Tree is a parsed source.
type Tree struct {
	Program *ast.Program
	Module  *Module // of an ESModule
	Text    *Text
	// Dynamic says that it has a with statement or a direct eval, which can give names other meanings.
	Dynamic bool
	// Deferred has the functions that the tree has only stubs of.
	Deferred []*outline.Function

	excerpt excerpt
	prefix  int // the length of what was parsed before the excerpt
}

// Parse parses and rewrites src. Its error is an *Error or ErrTooDeep.
func Parse(src string, options Options) (*Tree, error) {
	if !utf8.ValidString(src) {
		src = strings.ToValidUTF8(src, "\ufffd")
	}
	text := &Text{Original: src, Code: src}
	if options.TypeScript {
		if nestsTooDeep(src) {
			return nil, ErrTooDeep
		}
		var err error
		if text, err = transform(src, options, ""); err != nil {
			return nil, err
		}
	}
	tree, err := parse(text, options)
	if failure, ok := errors.AsType[*Error](err); ok && !options.TypeScript && failure.parserOnly && parserMayBeWrong(failure) {
		if text, err := transform(src, options, ""); err == nil {
			if tree, err := parse(text, options); err == nil {
				return tree, nil
			}
		}
	}
	return tree, err
}

// parserMayBeWrong tells a parser that is lost from one that has found a rule broken.
func parserMayBeWrong(failure *Error) bool {
	return !failure.ModuleSyntax && (strings.HasPrefix(failure.Message, "Unexpected") || strings.HasPrefix(failure.Message, "missing )") ||
		strings.HasPrefix(failure.Message, "Missing initializer"))
}

func parse(text *Text, options Options) (*Tree, error) {
	prefix, suffix := "", ""
	switch options.Goal {
	case FunctionBody:
		prefix, suffix = "(function ("+strings.Join(options.Params, ", ")+") {\n", "\n})"
	case ESModule:
		prefix, suffix = "(async function () {'use strict';\n", "\n})"
	case Script:
	}
	text.Prefix = len(prefix)
	if options.Goal != Script && len(text.Code) >= leastDeferring {
		if deferred := outline.Find(text.Code, options.Goal == ESModule); len(deferred) > 0 {
			tree := &Tree{Text: text, Deferred: deferred, excerpt: newExcerpt(text.Code, 0, len(text.Code), deferred)}
			if tree.parse(prefix, suffix, options) == nil {
				return tree, nil
			}
		}
	}
	tree := &Tree{Text: text, excerpt: excerpt{text: text.Code}}
	if err := tree.parse(prefix, suffix, options); err != nil {
		return nil, err
	}
	return tree, nil
}

// parse fills in the tree from its excerpt.
func (t *Tree) parse(prefix, suffix string, options Options) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			failure, ok := thrown.(*Error)
			if !ok {
				panic(thrown)
			}
			failure.Text, failure.Offset = t.Text, t.excerpt.inCode(failure.Offset)
			err = failure
		}
	}()
	code := t.excerpt.text
	if nestsTooDeep(code) {
		return ErrTooDeep
	}
	masked := mask(code, options.Goal == ESModule)
	t.prefix = len(prefix)
	t.Program, err = parseProgram(prefix + masked.text() + suffix)
	if list, ok := errors.AsType[parser.ErrorList](err); ok {
		panic(parserError(code, list[0].Offset-t.prefix, list[0].Message))
	}

	w := &rewriter{tree: t, mask: masked, prefix: t.prefix, lexical: options.Lexical}
	if options.Goal == Script {
		w.script(t.Program, options.Strict)
		return nil
	}
	wrapper := wrapperOf(t.Program, code)
	if options.Goal == ESModule {
		wrapper.Body.List = w.takeMarkers(wrapper.Body.List)
		w.module(wrapper)
		t.Module = w.finishModule(wrapper)
		t.Module.relocate(t.excerpt.inCode)
		return nil
	}
	source := wrapper.Source
	if masked.masked != nil || !t.IsWhole() {
		source = prefix[1:] + t.Text.Code + "\n}"
	}
	w.fn = &function{}
	w.function(wrapper)
	wrapper.Source = source
	return nil
}

// wrapperOf returns the function around a source, which the source must not have closed.
func wrapperOf(program *ast.Program, code string) *ast.FunctionLiteral {
	if statement, ok := program.Body[0].(*ast.ExpressionStatement); ok && len(program.Body) == 1 {
		if wrapper, ok := statement.Expression.(*ast.FunctionLiteral); ok {
			return wrapper
		}
	}
	panic(unexpectedToken(strayBrace(code)))
}

// parseProgram is the one way to goja's parser.
func parseProgram(source string) (*ast.Program, error) {
	if strings.ContainsFunc(source, func(r rune) bool { return r >= utf8.RuneSelf }) || strings.Contains(source, `\u`) {
		late.Text()
	}
	return parser.ParseFile(nil, "", source, 0, parser.WithDisableSourceMaps)
}
