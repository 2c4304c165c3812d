package syntax

// Most functions of a large source are never called. Their bodies are cut from the text that is parsed,
// and each becomes a stub that only names the variables that it shares with its surroundings. That has
// goja keep those where closures can see them, and its code then says where. See package outline.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/gonode/gonode/runtime/engine/syntax/outline"
)

// HookShared is called by a stub, followed by its index in Tree.Deferred, with the function's free
// variables. The tree of a deferred function calls it with those that it was told are not global.
const HookShared = " shared"

// leastDeferring is the size of the smallest source that is worth outlining.
const leastDeferring = 600

// An excerpt is a range of a Text's code, less the bodies of some functions.
type excerpt struct {
	text   string
	origin int
	cuts   []cut
}

type cut struct {
	at      int // in the excerpt, between the braces
	removed int // by this cut and those before it
}

func newExcerpt(code string, start, end int, deferred []*outline.Function) excerpt {
	if len(deferred) == 0 {
		return excerpt{text: code[start:end], origin: start}
	}
	e, removed := excerpt{origin: start, cuts: make([]cut, len(deferred))}, 0
	var text strings.Builder
	for i, f := range deferred {
		text.WriteString(code[start : f.Body+1])
		start = f.End - 1
		removed += start - (f.Body + 1)
		e.cuts[i] = cut{text.Len(), removed}
	}
	text.WriteString(code[start:end])
	e.text = text.String()
	return e
}

func (e *excerpt) search(offset int) (index int, found bool) {
	return slices.BinarySearchFunc(e.cuts, offset, func(c cut, offset int) int { return cmp.Compare(c.at, offset) })
}

// inCode turns an offset in the excerpt into one in the code.
func (e *excerpt) inCode(offset int) int {
	if after, _ := e.search(offset + 1); after > 0 {
		offset += e.cuts[after-1].removed
	}
	return offset + e.origin
}

// Position turns a position that goja takes from the tree into the one that it would be if the whole
// text had been parsed.
func (t *Tree) Position(position int) int {
	return t.excerpt.inCode(position-t.prefix) + t.Text.Prefix
}

// IsWhole reports whether Position changes nothing.
func (t *Tree) IsWhole() bool { return t.excerpt.origin == 0 && t.excerpt.cuts == nil }

// stub turns a function whose body was cut into a stub, and reports whether it was.
func (w *rewriter) stub(params *ast.ParameterList, body ast.ConciseBody) bool {
	statements, ok := body.(*ast.BlockStatement)
	if !ok || len(statements.List) > 0 {
		return false
	}
	index, found := w.tree.excerpt.search(w.offset(statements.RightBrace))
	if !found {
		return false
	}
	length := slices.IndexFunc(params.List, func(b *ast.Binding) bool { return b.Initializer != nil })
	if length < 0 {
		length = len(params.List)
	}
	f := w.tree.Deferred[index]
	if params.List, params.Rest = unnamedParameters(length), nil; f.Strict {
		statements.List = append(statements.List, statement(&ast.StringLiteral{Literal: `"use strict"`, Value: "use strict"}))
	}
	statements.List = append(statements.List, &ast.ReturnStatement{Argument: sharing(HookShared+strconv.Itoa(index), f.Free)})
	return true
}

func sharing(hookName string, names []string) *ast.CallExpression {
	identifiers, arguments := make([]ast.Identifier, len(names)), make([]ast.Expression, len(names))
	for i, name := range names {
		identifiers[i].Name = unistring.NewFromString(name)
		arguments[i] = &identifiers[i]
	}
	return call(hook(unistring.String(hookName), 0), arguments...)
}

// unnamedParameters have names that no program can write.
func unnamedParameters(count int) []*ast.Binding {
	list := make([]*ast.Binding, count)
	for i := range list {
		list[i] = &ast.Binding{Target: identifier(unistring.String(strconv.Itoa(i)))}
	}
	return list
}

// ParseDeferred parses a function that a Tree has left out. The result is one function that declares
// the given variables and lexicals, as the last of those that closures can see, and calls HookShared
// with them and then with the deferred function. The first of them has at least the index firstShared,
// which no other variable in the tree reaches.
func ParseDeferred(text *Text, f *outline.Function, variables, lexicals []string) (tree *Tree, firstShared int, err error) {
	prefix, suffix := "(", ")"
	if f.Kind == outline.Method {
		prefix, suffix = "({", "})"
	}
	if f.Async {
		prefix += "async "
	}
	if f.Kind == outline.Plain {
		prefix += "function"
	}
	if f.Generator {
		prefix += "*"
	}
	if prefix += " " + f.OwnName; f.Kind == outline.Method {
		prefix += "m"
	}
	tree = &Tree{Text: text, Deferred: f.Inner, excerpt: newExcerpt(text.Code, f.Start, f.End, f.Inner)}
	if err := tree.parse(prefix, suffix, Options{Strict: f.Strict}); err != nil {
		return nil, 0, err
	}

	const hidden = 8 // the receiver, the arguments object, and the variables that the rewriter adds
	firstShared = f.MostVariables + hidden
	declared := func(names []string) (list []*ast.Binding) {
		for _, name := range names {
			list = append(list, &ast.Binding{Target: identifier(unistring.NewFromString(name))})
		}
		return list
	}
	only := tree.Program.Body[0].(*ast.ExpressionStatement)
	shared := sharing(HookShared, slices.Concat(variables, lexicals, []string{"arguments"})) // which moves the parameters in with the rest
	shared.ArgumentList = append(shared.ArgumentList, only.Expression)
	body := block(statement(shared))
	if len(lexicals) > 0 {
		body.List = slices.Insert(body.List, 0, ast.Statement(&ast.LexicalDeclaration{Token: token.LET, List: declared(lexicals)}))
	}
	only.Expression = &ast.FunctionLiteral{
		ParameterList: &ast.ParameterList{List: unnamedParameters(firstShared)}, Body: body,
		DeclarationList: []*ast.VariableDeclaration{{List: declared(variables)}},
	}
	return tree, firstShared, nil
}
