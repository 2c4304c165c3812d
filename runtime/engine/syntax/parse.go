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
}

// Parse parses and rewrites src. Its error is an *Error or ErrTooDeep.
func Parse(src string, options Options) (*Tree, error) {
	src = strings.ToValidUTF8(src, "\ufffd")
	if nestsTooDeep(src) {
		return nil, ErrTooDeep
	}
	if options.TypeScript {
		text, err := transform(src, options, "")
		if err != nil {
			return nil, err
		}
		return parse(text, options)
	}
	tree, err := parse(&Text{Original: src, Code: src}, options)
	if failure, ok := errors.AsType[*Error](err); ok && failure.parserOnly && parserMayBeWrong(failure) {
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
	return !failure.ModuleSyntax && (strings.HasPrefix(failure.Message, "Unexpected") || strings.HasPrefix(failure.Message, "missing )"))
}

func parse(text *Text, options Options) (tree *Tree, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			failure, ok := thrown.(*Error)
			if !ok {
				panic(thrown)
			}
			failure.Text = text
			tree, err = nil, failure
		}
	}()
	masked := mask(text.Code, options.Goal == ESModule)
	prefix, suffix := "", ""
	switch options.Goal {
	case FunctionBody:
		prefix, suffix = "(function ("+strings.Join(options.Params, ", ")+") {\n", "\n})"
	case ESModule:
		prefix, suffix = "(async function () {'use strict';\n", "\n})"
	case Script:
	}
	text.Prefix = len(prefix)
	program, err := parseProgram(prefix + masked.text() + suffix)
	if list, ok := errors.AsType[parser.ErrorList](err); ok {
		panic(parserError(text.Code, list[0].Offset-text.Prefix, list[0].Message))
	}

	tree = &Tree{Program: program, Text: text}
	w := &rewriter{tree: tree, mask: masked, prefix: text.Prefix, lexical: options.Lexical}
	if options.Goal == Script {
		w.script(program, options.Strict)
		return tree, nil
	}
	wrapper := wrapperOf(program, text)
	if options.Goal == ESModule {
		wrapper.Body.List = w.takeMarkers(wrapper.Body.List)
		w.module(wrapper)
		tree.Module = w.finishModule(wrapper)
		return tree, nil
	}
	source := wrapper.Source
	if masked.masked != nil {
		source = prefix[1:] + text.Code + "\n}"
	}
	w.fn = &function{}
	w.function(wrapper)
	wrapper.Source = source
	return tree, nil
}

// wrapperOf returns the function around a source, which the source must not have closed.
func wrapperOf(program *ast.Program, text *Text) *ast.FunctionLiteral {
	if statement, ok := program.Body[0].(*ast.ExpressionStatement); ok && len(program.Body) == 1 {
		if wrapper, ok := statement.Expression.(*ast.FunctionLiteral); ok {
			return wrapper
		}
	}
	panic(unexpectedToken(strayBrace(text.Code)))
}

// parseProgram is the one way to goja's parser.
func parseProgram(source string) (*ast.Program, error) {
	if strings.ContainsFunc(source, func(r rune) bool { return r >= utf8.RuneSelf }) || strings.Contains(source, `\u`) {
		late.Text()
	}
	return parser.ParseFile(nil, "", source, 0, parser.WithDisableSourceMaps)
}
