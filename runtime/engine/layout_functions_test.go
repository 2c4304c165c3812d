package engine

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// signatureOf lists the types of a function's receiver, parameters and results, as the calling
// convention sees them.
func signatureOf(f *ast.FuncDecl) string {
	names := strings.NewReplacer("unistring.String", "name", "PropertyDescriptor", "descriptor", "FunctionCall", "Call",
		"resultType", "suspension", "StackFrame", "stackFrame", "interface{}", "any", "unsafe.Pointer", "*")
	var list []string
	for _, fields := range [...]*ast.FieldList{f.Recv, f.Type.Params, f.Type.Results} {
		if fields == nil {
			continue
		} else if fields == f.Type.Results {
			list = append(list, "->")
		}
		for _, field := range fields.List {
			written := names.Replace(types.ExprString(field.Type))
			for range max(len(field.Names), 1) {
				list = append(list, regexp.MustCompile(`^\*.*`).ReplaceAllString(written, "*"))
			}
		}
	}
	return strings.Join(list, " ")
}

func functionsIn(t *testing.T, path string) (functions []*ast.FuncDecl) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok {
			functions = append(functions, f)
		}
	}
	return functions
}

func TestFunctionsMatchGoja(t *testing.T) {
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", "github.com/dop251/goja").Output()
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(dir)), "*.go"))
	theirs, entered := map[string]string{}, ""
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		for _, f := range functionsIn(t, path) {
			symbol := f.Name.Name
			if f.Recv != nil {
				symbol = "(" + types.ExprString(f.Recv.List[0].Type) + ")." + symbol
			}
			theirs[symbol] = signatureOf(f)
		}
		if filepath.Base(path) == "func.go" {
			entered = structIn(t, path, "genEnterNextCtx")
		}
	}
	for _, f := range functionsIn(t, "layout_functions.go") {
		_, symbol, _ := strings.Cut(f.Doc.List[len(f.Doc.List)-1].Text, "dop251/goja.")
		if ours := signatureOf(f); ours != theirs[symbol] {
			t.Errorf("%s has changed:\nours   %s\ntheirs %s", symbol, ours, theirs[symbol])
		}
	}
	if ours := structIn(t, "layout_machine.go", "genEnterNextCtx"); ours != entered {
		t.Errorf("genEnterNextCtx is now %s", entered)
	}
}

// structIn returns the text of a type that reflection cannot reach.
func structIn(t *testing.T, path, typeName string) (text string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == typeName {
			text = types.ExprString(spec.Type)
		}
	}
	return text
}
