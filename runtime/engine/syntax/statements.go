package syntax

import (
	"github.com/dop251/goja/ast"
)

func (w *rewriter) statements(list []ast.Statement) {
	for i, s := range list {
		list[i] = w.statement(s)
	}
}

func (w *rewriter) bindings(list []*ast.Binding) {
	for _, binding := range list {
		w.expression(binding.Target)
		binding.Initializer = w.expression(binding.Initializer)
	}
}

// enter notes a statement that can bind names. Only sloppy code needs to know.
func (w *rewriter) enter(scope ast.Node) { w.fn.scopes = append(w.fn.scopes, scope) }
func (w *rewriter) leave()               { w.fn.scopes = w.fn.scopes[:len(w.fn.scopes)-1] }

// statement rewrites s, which may be nil, and returns what takes its place.
func (w *rewriter) statement(s ast.Statement) ast.Statement {
	switch s := s.(type) {
	case *ast.ExpressionStatement:
		s.Expression = w.expression(s.Expression)
	case *ast.VariableStatement:
		w.bindings(s.List)
	case *ast.LexicalDeclaration:
		w.lexicalDeclaration(s)
	case *ast.ReturnStatement:
		if w.fn.isModule {
			w.fail(s.Return, "Illegal return statement")
		}
		if s.Argument = w.expression(s.Argument); s.Argument != nil && w.fn.asyncGenerator {
			s.Argument = &ast.AwaitExpression{Await: s.Return, Argument: s.Argument}
		}
	case *ast.IfStatement:
		s.Test, s.Consequent, s.Alternate = w.expression(s.Test), w.branch(s.Consequent), w.branch(s.Alternate)
	case *ast.BlockStatement:
		w.block(s)
	case *ast.FunctionDeclaration:
		w.function(s.Function)
	case *ast.ClassDeclaration:
		w.class(s.Class)
	case *ast.ThrowStatement:
		s.Argument = w.expression(s.Argument)
	case *ast.TryStatement:
		w.try(s)
	case *ast.SwitchStatement:
		return w.switchStatement(s)
	case *ast.WhileStatement:
		s.Test, s.Body = w.expression(s.Test), w.statement(s.Body)
	case *ast.DoWhileStatement:
		s.Body, s.Test = w.statement(s.Body), w.expression(s.Test)
	case *ast.WithStatement:
		w.tree.Dynamic = true
		s.Object, s.Body = w.expression(s.Object), w.statement(s.Body)
	case *ast.ForStatement, *ast.LabelledStatement:
		if w.headIsUsing(s) {
			return block(w.disposingOf(func() []ast.Statement { return []ast.Statement{w.labelledOrFor(s)} })...)
		}
		return w.labelledOrFor(s)
	case *ast.ForInStatement:
		w.forInto(s.Into, false)
		w.enter(s.Into)
		s.Source, s.Body = w.expression(s.Source), w.statement(s.Body)
		w.leave()
	case *ast.ForOfStatement:
		w.forOf(s)
	}
	return s
}

// branch rewrites an arm of an if statement. A function declared there acts as if in a block.
func (w *rewriter) branch(s ast.Statement) ast.Statement {
	if isPlainFunction(s) && !w.fn.strict {
		s = block(s)
	}
	return w.statement(s)
}

func (w *rewriter) block(b *ast.BlockStatement) {
	if b == nil {
		return
	}
	w.checkBlockFunctions(b.List)
	setters := w.hoist(&b.List, b)
	w.enter(b)
	b.List = w.disposing(b.List, 0)
	w.leave()
	if setters != nil {
		b.List = append(setters, block(b.List...))
	}
}

func (w *rewriter) try(s *ast.TryStatement) {
	w.block(s.Body)
	if s.Catch != nil {
		w.expression(s.Catch.Parameter)
		w.enter(s.Catch)
		w.block(s.Catch.Body)
		w.leave()
	}
	w.block(s.Finally)
}

func (w *rewriter) switchStatement(s *ast.SwitchStatement) ast.Statement {
	s.Discriminant = w.expression(s.Discriminant)
	w.checkBlockFunctions(statementsOf(s))
	var setters []ast.Statement
	for _, clause := range s.Body {
		setters = append(setters, w.hoist(&clause.Consequent, s)...)
	}
	outer := w.fn.resources
	w.fn.resources = nil
	w.enter(s)
	for _, clause := range s.Body {
		clause.Test = w.expression(clause.Test)
		w.statements(clause.Consequent)
	}
	w.leave()
	w.fn.resources = outer
	if setters != nil {
		return block(append(setters, s)...)
	}
	return s
}

func (w *rewriter) labelledOrFor(s ast.Statement) ast.Statement {
	switch s := s.(type) {
	case *ast.LabelledStatement:
		w.identifier(s.Label)
		s.Statement = w.labelledOrFor(s.Statement)
	case *ast.ForStatement:
		switch head := s.Initializer.(type) {
		case *ast.ForLoopInitializerExpression:
			head.Expression = w.expression(head.Expression)
		case *ast.ForLoopInitializerVarDeclList:
			w.bindings(head.List)
		case *ast.ForLoopInitializerLexicalDecl:
			w.lexicalDeclaration(&head.LexicalDeclaration)
		}
		w.enter(s.Initializer)
		s.Test, s.Update, s.Body = w.expression(s.Test), w.expression(s.Update), w.statement(s.Body)
		w.leave()
	default:
		return w.statement(s)
	}
	return s
}

func (w *rewriter) forInto(into ast.ForInto, allowUsing bool) {
	switch into := into.(type) {
	case *ast.ForIntoExpression:
		into.Expression = w.expression(into.Expression)
	case *ast.ForIntoVar:
		w.bindings([]*ast.Binding{into.Binding})
	case *ast.ForDeclaration:
		if _, using := w.using(into.Idx); using && !allowUsing {
			w.fail(into.Idx, "Invalid 'using' in for-in loop")
		}
		w.expression(into.Target)
	}
}

func (w *rewriter) forOf(s *ast.ForOfStatement) {
	w.forInto(s.Into, true)
	if head, ok := s.Into.(*ast.ForDeclaration); ok {
		if _, using := w.using(head.Idx); using {
			item := identifier(" item")
			declaration := constant(head.Target, item)
			declaration.Idx, head.Target = head.Idx, item
			s.Body = block(declaration, s.Body)
		}
	}
	w.enter(s.Into)
	s.Source, s.Body = w.expression(s.Source), w.statement(s.Body)
	w.leave()
	if s.Await {
		w.noteAwait()
		if w.fn.asyncGenerator {
			s.Body = closedOnReturn(s.Body)
		}
	}
}
