package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// A rewriter walks a tree once, changing it in place.
type rewriter struct {
	tree    *Tree
	mask    *masker
	prefix  int
	lexical func(name string) bool
	fn      *function
}

// function is the state of the function or script being walked.
type function struct {
	strict         bool
	async          bool
	asyncGenerator bool
	isModule       bool
	usesSuper      bool
	seesModuleTop  bool // it is a module's top level, or an arrow function there

	params    *ast.ParameterList
	vars      *[]*ast.VariableDeclaration
	scopes    []ast.Node // the enclosing statements that can bind names, outermost first
	resources *resources // of the innermost block; nil where using is not allowed
}

func (w *rewriter) offset(at file.Idx) int           { return int(at) - 1 - w.prefix }
func (w *rewriter) index(offset int) file.Idx        { return file.Idx(offset + 1 + w.prefix) }
func (w *rewriter) fail(at file.Idx, message string) { fail(w.offset(at), message) }

// unmask gives a function or class the text that the user wrote.
func (w *rewriter) unmask(source *string, node ast.Node) {
	if from, e := w.offset(node.Idx0()), &w.tree.excerpt; (w.mask.masked != nil || !w.tree.IsWhole()) && from >= 0 {
		*source = w.tree.Text.Code[e.inCode(from):e.inCode(w.offset(node.Idx1()))]
	}
}

func saysUseStrict(list []ast.Statement) bool {
	for _, s := range list[:directives(list)] {
		text := s.(*ast.ExpressionStatement).Expression.(*ast.StringLiteral).Literal
		if text[1:len(text)-1] == "use strict" {
			return true
		}
	}
	return false
}

// directives counts the strings at the start of a body.
func directives(list []ast.Statement) int {
	for i, s := range list {
		e, ok := s.(*ast.ExpressionStatement)
		if !ok {
			return i
		}
		if _, ok := e.Expression.(*ast.StringLiteral); !ok {
			return i
		}
	}
	return len(list)
}

func (w *rewriter) script(program *ast.Program, strict bool) {
	body := block(program.Body...)
	w.fn = &function{strict: strict || saysUseStrict(body.List), vars: &program.DeclarationList, scopes: []ast.Node{body}}
	w.statements(body.List)
}

func (w *rewriter) module(wrapper *ast.FunctionLiteral) {
	w.fn = &function{strict: true, async: true, isModule: true, seesModuleTop: true}
	w.fn.resources = &resources{ofModule: true}
	w.statements(wrapper.Body.List)
}

func (w *rewriter) noteAwait() {
	if w.fn.isModule {
		w.mask.module.Awaits = true
	}
}

// within walks the parameters and body of a function.
func (w *rewriter) within(fn *function, body ast.ConciseBody) {
	if w.stub(fn.params, body) {
		return
	}
	outer := w.fn
	w.fn = fn
	statements, isBlock := body.(*ast.BlockStatement)
	fn.strict = outer.strict || isBlock && saysUseStrict(statements.List)
	if fn.params != nil {
		w.bindings(fn.params.List)
		fn.params.Rest = w.expression(fn.params.Rest)
	}
	if isBlock {
		fn.scopes = []ast.Node{statements}
		statements.List = w.disposing(statements.List, directives(statements.List))
	} else {
		concise := body.(*ast.ExpressionBody)
		concise.Expression = w.expression(concise.Expression)
	}
	w.fn = outer
}

// function makes an async generator a plain one. Its awaits stay, and suspend it as its yields
// do; the engine tells the two apart when it drives the generator.
func (w *rewriter) function(f *ast.FunctionLiteral) {
	w.identifier(f.Name)
	w.unmask(&f.Source, f)
	fn := &function{async: f.Async, asyncGenerator: f.Async && f.Generator, params: f.ParameterList, vars: &f.DeclarationList}
	f.Async = f.Async && !f.Generator
	w.within(fn, f.Body)
}

func (w *rewriter) arrow(f *ast.ArrowFunctionLiteral) {
	w.unmask(&f.Source, f)
	w.within(&function{async: f.Async, seesModuleTop: w.fn.seesModuleTop, params: f.ParameterList, vars: &f.DeclarationList}, f.Body)
}

func (w *rewriter) class(c *ast.ClassLiteral) {
	w.identifier(c.Name)
	w.unmask(&c.Source, c)
	fn := w.fn
	strict := fn.strict
	fn.strict = true
	c.SuperClass = w.expression(c.SuperClass)
	for _, element := range c.Body {
		switch e := element.(type) {
		case *ast.MethodDefinition:
			e.Key = w.expression(e.Key)
			w.function(e.Body)
		case *ast.FieldDefinition:
			e.Key = w.expression(e.Key)
			w.fn = &function{strict: true}
			e.Initializer = w.expression(e.Initializer)
			if w.fn.usesSuper { // which goja refuses here, but not in an arrow function
				e.Initializer = call(&ast.ArrowFunctionLiteral{
					Start: e.Idx, ParameterList: &ast.ParameterList{}, Body: &ast.ExpressionBody{Expression: e.Initializer}, Source: "super",
				})
			}
			w.fn = fn
		case *ast.ClassStaticBlock:
			w.within(&function{}, e.Block)
		}
	}
	fn.strict = strict
}

// closedOnReturn wraps the body of a for await loop in an async generator. When goja makes a
// generator return, it runs finally blocks but does not close async iterators; a return
// statement does both.
func closedOnReturn(body ast.Statement) ast.Statement {
	returnValue := hook(HookReturnValue, 0)
	return &ast.TryStatement{
		Body:  block(body),
		Catch: catching(statement(returnValue), &ast.ThrowStatement{Argument: identifier(caught)}),
		Finally: block(&ast.IfStatement{
			Test:       hook(HookReturning, 0),
			Consequent: &ast.ReturnStatement{Argument: returnValue},
		}),
	}
}
