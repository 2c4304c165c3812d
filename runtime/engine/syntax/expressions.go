package syntax

import (
	"unicode/utf16"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/gonode/gonode/runtime/engine/regex"
)

func (w *rewriter) expressions(list []ast.Expression) {
	for i, e := range list {
		list[i] = w.expression(e)
	}
}

// expression rewrites e, which may be nil, and returns what takes its place.
func (w *rewriter) expression(e ast.Expression) ast.Expression {
	switch e := e.(type) {
	case *ast.Identifier:
		w.identifier(e)
	case *ast.StringLiteral:
		if w.isImport(e.Idx) {
			e.Value = "import" // a method's name
		}
	case *ast.DotExpression:
		if id, ok := e.Left.(*ast.Identifier); ok && w.isImport(id.Idx) {
			return w.importMeta(e)
		}
		e.Left = w.expression(e.Left)
	case *ast.CallExpression:
		w.call(e)
	case *ast.BinaryExpression:
		e.Left, e.Right = w.expression(e.Left), w.expression(e.Right)
		if e.Operator == token.EXPONENT {
			e.Right = parenthesised(e.Right) // or the compiler would fold it, inexactly
		}
	case *ast.AssignExpression:
		e.Left, e.Right = w.expression(e.Left), w.expression(e.Right)
	case *ast.BracketExpression:
		e.Left, e.Member = w.expression(e.Left), w.expression(e.Member)
	case *ast.UnaryExpression:
		e.Operand = w.expression(e.Operand)
	case *ast.ConditionalExpression:
		e.Test, e.Consequent, e.Alternate = w.expression(e.Test), w.expression(e.Consequent), w.expression(e.Alternate)
	case *ast.SequenceExpression:
		w.expressions(e.Sequence)
	case *ast.ArrayLiteral:
		w.expressions(e.Value)
	case *ast.ArrayPattern:
		w.expressions(e.Elements)
		e.Rest = w.expression(e.Rest)
	case *ast.ObjectLiteral:
		w.properties(e.Value)
	case *ast.ObjectPattern:
		w.properties(e.Properties)
		e.Rest = w.expression(e.Rest)
	case *ast.PropertyKeyed:
		e.Key, e.Value = w.expression(e.Key), w.expression(e.Value)
	case *ast.PropertyShort:
		w.identifier(&e.Name)
		e.Initializer = w.expression(e.Initializer)
	case *ast.SpreadElement:
		e.Expression = w.expression(e.Expression)
	case *ast.NewExpression:
		e.Callee = w.expression(e.Callee)
		w.expressions(e.ArgumentList)
	case *ast.TemplateLiteral:
		e.Tag = w.expression(e.Tag)
		w.expressions(e.Expressions)
	case *ast.PrivateDotExpression:
		e.Left = w.expression(e.Left)
	case *ast.OptionalChain:
		e.Expression = w.expression(e.Expression)
	case *ast.Optional:
		e.Expression = w.expression(e.Expression)
	case *ast.YieldExpression:
		e.Argument = w.expression(e.Argument)
	case *ast.AwaitExpression:
		w.noteAwait()
		e.Argument = w.expression(e.Argument)
	case *ast.SuperExpression:
		w.fn.usesSuper = true
	case *ast.MetaProperty:
		if w.fn.seesModuleTop {
			w.fail(e.Idx, "new.target expression is not allowed here")
		}
	case *ast.RegExpLiteral:
		return w.regExp(e)
	case *ast.FunctionLiteral:
		w.function(e)
	case *ast.ArrowFunctionLiteral:
		w.arrow(e)
	case *ast.ClassLiteral:
		w.class(e)
	}
	return e
}

func (w *rewriter) properties(list []ast.Property) {
	for _, property := range list {
		w.expression(property)
	}
}

func (w *rewriter) identifier(id *ast.Identifier) {
	switch {
	case id == nil:
	case id.Name == importMask && w.isImport(id.Idx):
		w.fail(id.Idx, "Unexpected token 'import'")
	case id.Name == "await" && w.mask.module != nil:
		w.fail(id.Idx, "Unexpected reserved word")
	case id.Name == "arguments" && w.fn.seesModuleTop:
		id.Name = HookArguments
	}
}

func (w *rewriter) isImport(at file.Idx) bool {
	return len(w.mask.imports) > 0 && w.mask.imports[w.offset(at)]
}

func (w *rewriter) importMeta(e *ast.DotExpression) ast.Expression {
	at := w.offset(e.Identifier.Idx)
	if name := tokenAt(w.mask.src, at); name.Text != "meta" {
		panic(unexpectedToken(name))
	}
	if w.mask.module == nil {
		panic(&Error{Message: "Cannot use 'import.meta' outside a module", Offset: at, ModuleSyntax: true})
	}
	return hook(HookImportMeta, e.Idx0())
}

// call rewrites a call, and moves its position to where V8 reports it: the callee's name.
func (w *rewriter) call(e *ast.CallExpression) {
	switch callee := e.Callee.(type) {
	case *ast.Identifier:
		e.LeftParenthesis = callee.Idx
		w.tree.Dynamic = w.tree.Dynamic || callee.Name == "eval"
		if callee.Name == importMask && w.isImport(callee.Idx) {
			w.checkImportCall(e)
			e.Callee = hook(HookImport, callee.Idx)
		}
	case *ast.DotExpression:
		e.LeftParenthesis = callee.Identifier.Idx
	case *ast.SuperExpression:
		e.LeftParenthesis = callee.Idx
	}
	e.Callee = w.expression(e.Callee)
	w.expressions(e.ArgumentList)
}

func (w *rewriter) checkImportCall(e *ast.CallExpression) {
	if n := len(e.ArgumentList); n < 1 || n > 2 {
		w.fail(e.RightParenthesis, "import() requires a specifier")
	}
	for _, arg := range e.ArgumentList {
		if _, spread := arg.(*ast.SpreadElement); spread {
			w.fail(arg.Idx0(), "Unexpected token '...'")
		}
	}
}

func (w *rewriter) regExp(e *ast.RegExpLiteral) ast.Expression {
	flags, ok := regex.ParseFlags(e.Flags)
	if !ok {
		w.fail(e.Idx, "Invalid regular expression flags")
	}
	if _, err := regex.Parse(utf16.Encode([]rune(e.Pattern)), flags); err != nil {
		w.fail(e.Idx, err.Error())
	}
	return hook(unistring.String(HookRegExp+e.Flags+"/"+e.Pattern), e.Idx)
}
