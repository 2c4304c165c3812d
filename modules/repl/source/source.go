// Package source is what the REPL needs to know about the text that it is given: whether it is
// finished, what it declares, and how to run it if it awaits.
package source

import (
	"errors"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/gonode/gonode/runtime/engine/syntax"
)

func check(code string) error {
	_, err := syntax.Parse(code, syntax.Options{})
	return err
}

func inAsync(code string) string { return "(async () => { " + code + "\n})()" }

// Valid reports whether code is a script, or would be one if it could await.
func Valid(code string) bool { return check(code) == nil || check(inAsync(code)) == nil }

// A token knows how many brackets are open before it.
type token struct {
	syntax.Token
	depth int
}

func scan(code string) (tokens []token, open int) {
	for s := syntax.NewScanner(code); ; {
		depth := s.Depth()
		next := s.Next()
		if next.Kind == syntax.EOF {
			return tokens, depth
		}
		// The scanner gives an operator a character at a time.
		if last := len(tokens) - 1; last >= 0 && tokens[last].End() == next.Start && slices.Contains([]string{"?.", "++", "--"}, tokens[last].Text+next.Text) {
			tokens[last].Text += next.Text
			continue
		}
		tokens = append(tokens, token{next, depth})
	}
}

// AsExpression puts brackets round what starts as a block would but is meant as an object.
func AsExpression(code string) string {
	trimmed := strings.TrimSpace(code)
	if wrapped := "(" + trimmed + "\n)"; strings.HasPrefix(trimmed, "{") && !strings.HasSuffix(trimmed, ";") && Valid(wrapped) {
		return wrapped
	}
	return code
}

// Unfinished reports whether code is wrong only in that it stops too soon.
func Unfinished(code string) bool {
	if strings.HasPrefix(strings.TrimSpace(code), "{") && Unfinished("("+code) {
		return true
	}
	// Without its awaits, code has the same faults in a script as it would in an async function.
	tokens, _ := scan(code)
	plain := []byte(code)
	for _, t := range tokens {
		if t.Is("await") {
			copy(plain[t.Start:], "     ")
		}
	}
	faultless := func(text string) bool {
		failure, failed := errors.AsType[*syntax.Error](check(text))
		return !failed || failure.Offset >= len(strings.TrimRight(text, " \t\r\n"))
	}
	if text := string(plain); check(text) == nil {
		return false
	} else if faultless(text) || faultless(text+"*/") || strings.Contains(text, "`") && faultless(text+"`") {
		return true
	}
	return strings.HasSuffix(code, "\\\n") && (faultless(code+`"`) || faultless(code+"'"))
}

// Declared returns the names that code declares at its top level, and of those the functions.
func Declared(code string) (names, functions []string) {
	tree, err := syntax.Parse("async function f() { "+code+"\n}", syntax.Options{})
	if err != nil {
		return nil, nil
	}
	wrapper, ok := tree.Program.Body[0].(*ast.FunctionDeclaration)
	if !ok {
		return nil, nil
	}
	for _, statement := range wrapper.Function.Body.List {
		var bindings []*ast.Binding
		switch s := statement.(type) {
		case *ast.LexicalDeclaration:
			bindings = s.List
		case *ast.VariableStatement:
			bindings = s.List
		case *ast.ClassDeclaration:
			names = append(names, s.Class.Name.Name.String())
		case *ast.FunctionDeclaration:
			functions = append(functions, s.Function.Name.Name.String())
		}
		for _, binding := range bindings {
			names = appendBound(names, binding.Target)
		}
	}
	return append(names, functions...), functions
}

func appendBound(names []string, target ast.Node) []string {
	switch t := target.(type) {
	case *ast.Identifier:
		if name := t.Name.String(); !strings.HasPrefix(name, " ") { // which is a hook's
			names = append(names, name)
		}
	case *ast.AssignExpression:
		return appendBound(names, t.Left)
	case *ast.PropertyShort:
		return appendBound(names, &t.Name)
	case *ast.PropertyKeyed:
		return appendBound(names, t.Value)
	case *ast.ObjectPattern:
		for _, property := range t.Properties {
			names = appendBound(names, property)
		}
		return appendBound(names, t.Rest)
	case *ast.ArrayPattern:
		for _, element := range t.Elements {
			names = appendBound(names, element)
		}
		return appendBound(names, t.Rest)
	}
	return names
}

// Awaiting rewrites code that has a top-level await as a script whose value is a promise. Its
// declarations stay global, and the promise gives { value } if it ends in an expression.
func Awaiting(code string) (script string, ok bool) {
	tokens, _ := scan(code)
	if !slices.ContainsFunc(tokens, func(t token) bool { return t.Is("await") }) || check(inAsync(code)) != nil {
		return "", false
	}
	// As a script, "await (x)" is a call. A module tells what it is.
	if tree, err := syntax.Parse(code, syntax.Options{Goal: syntax.ESModule}); err == nil && !tree.Module.Awaits || err != nil && check(code) == nil {
		return "", false
	}
	var body strings.Builder
	var starts []int // of what may be the last statement
	keyword, copied, inClass := "var ", 0, false
	for i, t := range tokens {
		first := i == 0 || t.depth == 0 && (tokens[i-1].Is(";") || t.Kind != syntax.Punct && !t.Member && (t.Newline || tokens[i-1].Is("}")))
		body.WriteString(code[copied:t.Start])
		switch copied = t.End(); {
		case first && (t.Is("let") || t.Is("const") || t.Is("var")):
			if body.WriteString(";0,"); !t.Is("var") { // which turns the declarations into assignments
				keyword = "let "
			}
			starts = nil
		case first && t.Is("class") && i+1 < len(tokens):
			body.WriteString(";" + tokens[i+1].Text + " = class")
			starts, inClass = nil, true
		case inClass && t.Is("}") && t.depth == 1:
			body.WriteString("};")
			inClass = false
		default:
			if first && !t.Is("function") {
				starts = append(starts, body.Len())
			}
			body.WriteString(t.Text)
		}
	}
	text := strings.TrimRight(body.String(), "; \t\r\n")
	for _, start := range slices.Backward(starts[max(len(starts)-3, 0):]) {
		if start < len(text) && Valid(text[:start]) {
			if returning := text[:start] + "return { value: (" + text[start:] + "\n) }"; check(inAsync(returning)) == nil {
				text = returning
			}
			break
		}
	}
	names, functions := Declared(code)
	for _, name := range functions {
		script, text = script+"var "+name+"; ", "this."+name+" = "+name+"; "+text
	}
	if names = names[:len(names)-len(functions)]; len(names) > 0 {
		script += keyword + strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ") + "; "
	}
	return script + inAsync(text), true
}

// DynamicImport returns what to write in the REPL for an import declaration.
func DynamicImport(declaration string) string {
	tree, err := syntax.Parse(declaration, syntax.Options{Goal: syntax.ESModule})
	if err != nil || len(tree.Module.Requests) == 0 {
		return `await import("…");`
	}
	call := `await import("` + tree.Module.Requests[0].Specifier + `");`
	var names []string
	for _, imported := range tree.Module.Imports {
		switch {
		case imported.Namespace:
			return "const " + imported.As + " = " + call
		case imported.Name == imported.As:
			names = append(names, imported.As)
		default:
			names = append(names, imported.Name+": "+imported.As)
		}
	}
	if names == nil {
		return call
	}
	return "const { " + strings.Join(names, ", ") + " } = " + call
}
