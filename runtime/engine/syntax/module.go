package syntax

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// ExportsFunction names a function, never called, that a module's tree gains. It reads the
// binding of each of Module.Exports in order, so its code tells where each one is stored.
const ExportsFunction = " exports"

// defaultBinding holds an anonymous default export. No user's variable can have the name, and
// functions take it as theirs, as the standard asks.
const defaultBinding = "default"

// takeMarkers removes the markers from a module's statements, and records the exports that are
// declarations.
func (w *rewriter) takeMarkers(list []ast.Statement) []ast.Statement {
	markers, kept := w.mask.module.markers, list[:0]
	for i, statement := range list {
		block, ok := statement.(*ast.BlockStatement)
		if !ok || len(markers) == 0 || w.offset(block.LeftBrace) != markers[0].offset {
			kept = append(kept, statement)
			continue
		}
		if markers[0].kind != wholeDeclaration {
			w.exportDeclared(markers[0], list[min(i+1, len(list)-1)])
		}
		markers = markers[1:]
	}
	if len(markers) > 0 {
		panic(unexpectedToken(tokenAt(w.mask.src, markers[0].offset)))
	}
	return kept
}

func (w *rewriter) exportDeclared(at marker, statement ast.Statement) {
	names := declaredNames(statement, nil)
	if len(names) == 0 || at.kind != exportsNext && len(names) > 1 {
		fail(at.offset, "Unexpected token 'export'")
	}
	if at.kind == defaultAnonymous {
		names[0].Name = defaultBinding
		switch declaration := statement.(type) {
		case *ast.FunctionDeclaration:
			declaration.Function.Function = w.index(at.keyword)
		case *ast.ClassDeclaration:
			declaration.Class.Class = w.index(at.keyword)
		}
	}
	for _, id := range names {
		export := Export{Name: id.Name.String(), Local: id.Name.String(), Offset: w.offset(id.Idx)}
		if at.kind != exportsNext {
			export.Name = "default"
		}
		w.mask.module.Exports = append(w.mask.module.Exports, export)
	}
}

// declaredNames appends the names that a declaration binds.
func declaredNames(statement ast.Statement, names []*ast.Identifier) []*ast.Identifier {
	switch s := statement.(type) {
	case *ast.VariableStatement:
		return bindingNames(s.List, names)
	case *ast.LexicalDeclaration:
		return bindingNames(s.List, names)
	case *ast.FunctionDeclaration:
		return append(names, s.Function.Name)
	case *ast.ClassDeclaration:
		return append(names, s.Class.Name)
	}
	return names
}

func bindingNames(list []*ast.Binding, names []*ast.Identifier) []*ast.Identifier {
	for _, binding := range list {
		names = targetNames(binding.Target, names)
	}
	return names
}

func targetNames(target ast.Expression, names []*ast.Identifier) []*ast.Identifier {
	switch t := target.(type) {
	case *ast.Identifier:
		return append(names, t)
	case *ast.PropertyShort:
		return append(names, &t.Name)
	case *ast.PropertyKeyed:
		return targetNames(t.Value, names)
	case *ast.AssignExpression:
		return targetNames(t.Left, names)
	case *ast.ArrayPattern:
		for _, element := range t.Elements {
			names = targetNames(element, names)
		}
		return targetNames(t.Rest, names)
	case *ast.ObjectPattern:
		for _, property := range t.Properties {
			names = targetNames(property, names)
		}
		return targetNames(t.Rest, names)
	}
	return names
}

// finishModule checks a module's names against each other, and makes its wrapper a generator:
// calling that creates the bindings and hoists the functions, and resuming it runs the body.
func (w *rewriter) finishModule(wrapper *ast.FunctionLiteral) *Module {
	module := &w.mask.module.Module
	declared := w.topLevelNames(wrapper)
	imported := make(map[string]Import, len(module.Imports))
	for _, entry := range module.Imports {
		if _, repeated := imported[entry.As]; repeated || declared[entry.As] {
			fail(entry.Offset, redeclared(entry.As))
		}
		imported[entry.As] = entry
	}

	reads := &ast.ArrayLiteral{}
	module.Exports = slices.DeleteFunc(module.Exports, func(export Export) bool {
		if entry, ok := imported[export.Local]; ok {
			entry.As = export.Name
			module.Reexports = append(module.Reexports, entry)
			return true
		}
		if !declared[export.Local] {
			fail(export.Offset, "Export '"+export.Local+"' is not defined in module")
		}
		reads.Value = append(reads.Value, identifier(unistring.NewFromString(export.Local)))
		return false
	})
	exported := make(map[string]bool, len(module.Exports))
	unique := func(name string, offset int) {
		if exported[name] {
			fail(offset, "Duplicate export of '"+name+"'")
		}
		exported[name] = true
	}
	for _, export := range module.Exports {
		unique(export.Name, export.Offset)
	}
	for _, entry := range module.Reexports {
		unique(entry.As, entry.Offset)
	}

	wrapper.Async, wrapper.Generator = false, true
	wrapper.Body.List = append(wrapper.Body.List, &ast.FunctionDeclaration{Function: &ast.FunctionLiteral{
		Name:          identifier(ExportsFunction),
		ParameterList: &ast.ParameterList{},
		Body:          block(&ast.ReturnStatement{Argument: reads}),
	}})
	return module
}

// topLevelNames gathers a module's variables. Its functions are lexical, unlike a function's.
func (w *rewriter) topLevelNames(wrapper *ast.FunctionLiteral) map[string]bool {
	declared := map[string]bool{}
	for _, declaration := range wrapper.DeclarationList {
		for _, id := range bindingNames(declaration.List, nil) {
			declared[id.Name.String()] = true
		}
	}
	for _, statement := range wrapper.Body.List {
		if _, isVar := statement.(*ast.VariableStatement); isVar {
			continue
		}
		for _, id := range declaredNames(statement, nil) {
			name := id.Name.String()
			if declared[name] {
				w.fail(id.Idx, redeclared(name))
			}
			declared[name] = true
		}
	}
	return declared
}
