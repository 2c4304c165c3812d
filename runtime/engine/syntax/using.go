package syntax

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// resources is what a block's using declarations need.
type resources struct {
	used, awaited bool
	ofModule      bool
}

const resourceList = " list"

// using reports whether the const declaration at an index is a masked using declaration.
func (w *rewriter) using(at file.Idx) (awaited, ok bool) {
	awaited, ok = w.mask.usings[w.offset(at)]
	return awaited, ok && at != 0
}

func (w *rewriter) headIsUsing(s ast.Statement) bool {
	switch s := s.(type) {
	case *ast.LabelledStatement:
		return w.headIsUsing(s.Statement)
	case *ast.ForStatement:
		if head, ok := s.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			_, using := w.using(head.LexicalDeclaration.Idx)
			return using
		}
	}
	return false
}

func (w *rewriter) lexicalDeclaration(d *ast.LexicalDeclaration) {
	w.bindings(d.List)
	awaited, using := w.using(d.Idx)
	if !using {
		return
	}
	scope := w.fn.resources
	if scope == nil || awaited && !w.fn.async {
		w.fail(d.Idx, "Unexpected identifier '"+tokenAt(w.mask.src, w.offset(d.List[0].Idx0())).Text+"'")
	}
	scope.used, scope.awaited = true, scope.awaited || awaited
	if awaited {
		w.noteAwait()
	}
	var list ast.Expression = identifier(resourceList)
	if scope.ofModule {
		list = hook(HookModuleResources, 0)
	}
	for _, binding := range d.List {
		if _, named := binding.Target.(*ast.Identifier); !named {
			w.fail(binding.Idx0(), "Invalid destructuring in a using declaration")
		}
		if binding.Initializer == nil {
			w.fail(binding.Idx0(), "Missing initializer in using declaration")
		}
		binding.Initializer = call(hook(HookUse, binding.Idx0()), list, binding.Initializer, &ast.BooleanLiteral{Value: awaited})
	}
}

// disposing rewrites the statements of a block, of which the first few stay as they are.
func (w *rewriter) disposing(list []ast.Statement, keep int) []ast.Statement {
	if len(w.mask.usings) == 0 {
		w.statements(list)
		return list
	}
	return slices.Concat(list[:keep], w.disposingOf(func() []ast.Statement {
		w.statements(list[keep:])
		return list[keep:]
	}))
}

// disposingOf wraps the statements that walk returns, if they declare any resources:
//
//	const list = resources
//	try { … } catch (e) { fail(list, e) } finally {
//		while (dispose(list)) try { await pending(list) } catch (e) { fail(list, e) }
//	}
func (w *rewriter) disposingOf(walk func() []ast.Statement) []ast.Statement {
	outer, scope := w.fn.resources, &resources{}
	w.fn.resources = scope
	body := walk()
	w.fn.resources = outer
	if !scope.used {
		return body
	}
	list := identifier(resourceList)
	record := catching(constant(identifier(" "), call(hook(HookFail, 0), list, identifier(caught))))
	dispose := call(hook(HookDispose, 0), list)
	cleanup := statement(dispose)
	if scope.awaited {
		wait := statement(&ast.AwaitExpression{Argument: call(hook(HookPending, 0), list)})
		cleanup = &ast.WhileStatement{Test: dispose, Body: &ast.TryStatement{Body: block(wait), Catch: record}}
	}
	return []ast.Statement{
		constant(list, hook(HookResources, 0)),
		&ast.TryStatement{Body: block(body...), Catch: record, Finally: block(cleanup)},
	}
}
