package syntax

import (
	"slices"
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

func isPlainFunction(s ast.Statement) bool {
	d, ok := s.(*ast.FunctionDeclaration)
	return ok && !d.Function.Async && !d.Function.Generator
}

// statementsOf returns the statements whose declarations belong to a block or a switch.
func statementsOf(scope ast.Node) (list []ast.Statement) {
	switch scope := scope.(type) {
	case *ast.BlockStatement:
		return scope.List
	case *ast.SwitchStatement:
		for _, clause := range scope.Body {
			list = append(list, clause.Consequent...)
		}
	}
	return list
}

// checkBlockFunctions refuses a generator or async function that shares its name with a later
// function of the block. goja checks only the other order.
func (w *rewriter) checkBlockFunctions(list []ast.Statement) {
	var special map[unistring.String]bool
	for _, s := range list {
		d, ok := s.(*ast.FunctionDeclaration)
		if !ok {
			continue
		}
		name := d.Function.Name
		if special[name.Name] {
			w.fail(name.Idx, redeclared(name.Name.String()))
		}
		if !isPlainFunction(s) {
			if special == nil {
				special = map[unistring.String]bool{}
			}
			special[name.Name] = true
		}
	}
}

// hoist gives each function that sloppy code declares in a block a variable of the enclosing
// function too (Annex B), set when the declaration is reached. The function's own name hides
// that variable in the block, so it is set through an arrow function declared just outside.
// hoist returns those declarations.
func (w *rewriter) hoist(list *[]ast.Statement, scope ast.Node) (setters []ast.Statement) {
	if w.fn.strict || !slices.ContainsFunc(*list, isPlainFunction) {
		return nil
	}
	var rewritten []ast.Statement
	for _, s := range *list {
		rewritten = append(rewritten, s)
		if !isPlainFunction(s) {
			continue
		}
		name := s.(*ast.FunctionDeclaration).Function.Name
		if !w.canHoist(name.Name, scope) {
			continue
		}
		*w.fn.vars = append(*w.fn.vars, &ast.VariableDeclaration{List: []*ast.Binding{{Target: name}}})
		suffix := unistring.String(strconv.Itoa(int(name.Idx)))
		setter, value := identifier(" set"+suffix), identifier(" value"+suffix)
		setters = append(setters, constant(setter, &ast.ArrowFunctionLiteral{
			ParameterList: &ast.ParameterList{List: []*ast.Binding{{Target: value}}},
			Body:          &ast.ExpressionBody{Expression: &ast.AssignExpression{Operator: token.ASSIGN, Left: name, Right: value}},
		}))
		rewritten = append(rewritten, constant(value, call(setter, name))) // a declaration has no completion value
	}
	*list = rewritten
	return setters
}

// canHoist reports whether "var name" would be legal in scope, and hide no parameter.
func (w *rewriter) canHoist(name unistring.String, scope ast.Node) bool {
	var taken []*ast.Identifier
	if params := w.fn.params; params != nil {
		taken = targetNames(params.Rest, bindingNames(params.List, nil))
	} else if w.lexical != nil && w.lexical(name.String()) {
		return false
	}
	for i, outer := range w.fn.scopes {
		switch outer := outer.(type) {
		case *ast.CatchStatement:
			if _, simple := outer.Parameter.(*ast.Identifier); !simple || outer.Body == scope {
				taken = targetNames(outer.Parameter, taken)
			}
		case *ast.ForDeclaration:
			taken = targetNames(outer.Target, taken)
		case *ast.ForLoopInitializerLexicalDecl:
			taken = bindingNames(outer.LexicalDeclaration.List, taken)
		}
		for _, s := range statementsOf(outer) {
			_, isVar := s.(*ast.VariableStatement)
			if !isVar && (!isPlainFunction(s) || i > 0) { // goja takes the other kinds of function for lexical anywhere
				taken = declaredNames(s, taken)
			}
		}
	}
	return name != "arguments" && !slices.ContainsFunc(taken, func(id *ast.Identifier) bool { return id.Name == name })
}
