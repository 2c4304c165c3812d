package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// The hooks. Each is read as a global variable whose name starts with a space.
const (
	// HookRegExp is followed by flags, a slash and a pattern. It reads as a new RegExp.
	HookRegExp = " /"
	// HookImport is the function behind import().
	HookImport = " import"
	// HookImportMeta reads as import.meta.
	HookImportMeta = " import.meta"
	// HookArguments is "arguments" at the top of a module, where it is a global like any other.
	HookArguments = " arguments"

	// HookResources reads as a new list of the resources of a block with using declarations.
	HookResources = " resources"
	// HookModuleResources reads as the list for a module's top level, which the engine disposes of.
	HookModuleResources = " module resources"
	// HookUse takes a list, a value and whether it is awaited. It adds the value and returns it.
	HookUse = " use"
	// HookFail takes a list and records an error in it.
	HookFail = " fail"
	// HookDispose takes a list and disposes of its resources. It returns true if it stopped to
	// have something awaited, and at the end throws the recorded error.
	HookDispose = " dispose"
	// HookPending takes a list and returns what must be awaited.
	HookPending = " pending"

	// HookReturning reads as whether the running async generator is being made to return.
	HookReturning = " returning"
	// HookReturnValue reads as the value to return, and ends that state.
	HookReturnValue = " return value"
)

func identifier(name unistring.String) *ast.Identifier { return &ast.Identifier{Name: name} }

// hook reads a hook. The parentheses keep typeof, delete and calls from treating it as a name.
func hook(name unistring.String, at file.Idx) ast.Expression {
	return parenthesised(&ast.Identifier{Name: name, Idx: at})
}

func parenthesised(e ast.Expression) ast.Expression {
	return &ast.SequenceExpression{Sequence: []ast.Expression{e}}
}

func call(callee ast.Expression, args ...ast.Expression) *ast.CallExpression {
	return &ast.CallExpression{Callee: callee, LeftParenthesis: callee.Idx0(), ArgumentList: args}
}

func block(list ...ast.Statement) *ast.BlockStatement { return &ast.BlockStatement{List: list} }

func statement(e ast.Expression) ast.Statement { return &ast.ExpressionStatement{Expression: e} }

func constant(name ast.BindingTarget, value ast.Expression) *ast.LexicalDeclaration {
	return &ast.LexicalDeclaration{Token: token.CONST, List: []*ast.Binding{{Target: name, Initializer: value}}}
}

// caught names the error in a catch clause made by catching.
const caught = " error"

func catching(body ...ast.Statement) *ast.CatchStatement {
	return &ast.CatchStatement{Parameter: identifier(caught), Body: block(body...)}
}

func isKeyword(word string) bool {
	keyword, _ := token.IsKeyword(word)
	return keyword != 0 && !token.IsUnreservedWord(keyword)
}
