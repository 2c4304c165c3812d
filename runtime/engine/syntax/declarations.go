package syntax

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// Request is a module that another one depends on.
type Request struct {
	Specifier  string
	Attributes map[string]string
}

// Import is a name that a module takes from another, to use or to export again.
type Import struct {
	Request   int    // index into Module.Requests
	Name      string // what the other module exports it as
	Namespace bool   // the whole namespace, not one name
	As        string // the local name, or the name under which it is exported again
	Offset    int
}

// Export is a module's own binding, under the name that it is exported as.
type Export struct {
	Name, Local string
	Offset      int
}

// Module lists what an ES module imports and exports.
type Module struct {
	Requests  []Request
	Imports   []Import
	Exports   []Export
	Reexports []Import
	Stars     []int // the requests of "export * from"
	Awaits    bool  // it has a top-level await
}

type moduleSyntax struct {
	Module
	markers  []marker
	requests map[string][]int
}

// A marker is the empty block that stands where an import or export declaration began. Finding
// it among the top-level statements proves that the declaration stood in a legal place.
type marker struct {
	offset  int
	kind    markerKind
	keyword int // where an anonymous default function or class really starts
}

type markerKind uint8

const (
	wholeDeclaration markerKind = iota
	exportsNext
	defaultNamed
	defaultAnonymous
)

func (m *masker) unexpected() {
	panic(unexpectedToken(m.tok))
}

func (m *masker) accept(text string) bool {
	if !m.tok.Is(text) {
		return false
	}
	m.next()
	return true
}

func (m *masker) expect(text string) {
	if !m.accept(text) {
		m.unexpected()
	}
}

// Value is the text that a word or a string stands for, with escapes resolved.
func (t Token) Value() (string, bool) {
	text := t.Text
	if t.Kind == String && len(text) > 1 && text[0] == text[len(text)-1] {
		text = text[1 : len(text)-1]
	} else if t.Kind != Word {
		return "", false
	}
	if !strings.Contains(text, `\`) {
		return text, true
	}
	if t.Kind == Word {
		t.Text = `"` + text + `"`
	}
	program, err := parseProgram(t.Text)
	if err != nil {
		return "", false
	}
	text = program.Body[0].(*ast.ExpressionStatement).Expression.(*ast.StringLiteral).Value.String()
	return text, !strings.ContainsRune(text, utf8.RuneError)
}

// name reads an export's name, which may be a string.
func (m *masker) name() string {
	name, ok := m.tok.Value()
	if !ok {
		m.unexpected()
	}
	m.next()
	return name
}

// checkBinding refuses a token that cannot name a variable in a module.
func checkBinding(t Token) {
	name, _ := t.Value()
	if keyword, _ := token.IsKeyword(name); t.Kind != Word || keyword != 0 && keyword != token.ASYNC {
		panic(unexpectedToken(t))
	}
	if name == "eval" || name == "arguments" {
		fail(t.Start, "Unexpected eval or arguments in strict mode")
	}
}

func (m *masker) binding() string {
	checkBinding(m.tok)
	return m.name()
}

// clause reads "{ a, b as c }". Its entries have the tokens before and after "as".
func (m *masker) clause() (entries []Import, tokens [][2]Token) {
	m.expect("{")
	for !m.accept("}") {
		pair := [2]Token{m.tok, m.tok}
		at := m.tok.Start
		entry := Import{Offset: at, Name: m.name()}
		if entry.As = entry.Name; m.accept("as") {
			pair[1] = m.tok
			entry.As = m.name()
		}
		entries, tokens = append(entries, entry), append(tokens, pair)
		if !m.tok.Is("}") {
			m.expect(",")
		}
	}
	return entries, tokens
}

// request reads a specifier with its attributes, and points the entries at it.
func (m *masker) request(entries []Import) int {
	if m.tok.Kind != String {
		m.unexpected()
	}
	request := Request{Specifier: m.name()}
	if m.accept("with") {
		request.Attributes = m.attributes()
	}
	module := m.module
	same := module.requests[request.Specifier]
	index := len(module.Requests)
	if i := slices.IndexFunc(same, func(i int) bool { return maps.Equal(module.Requests[i].Attributes, request.Attributes) }); i >= 0 {
		index = same[i]
	} else {
		if module.requests == nil {
			module.requests = map[string][]int{}
		}
		module.Requests, module.requests[request.Specifier] = append(module.Requests, request), append(same, index)
	}
	for i := range entries {
		entries[i].Request = index
	}
	return index
}

func (m *masker) attributes() map[string]string {
	attributes := map[string]string{}
	m.expect("{")
	for !m.accept("}") {
		start, key := m.tok.Start, m.name()
		if _, repeated := attributes[key]; repeated {
			fail(start, "Import attribute has duplicate key '"+key+"'")
		}
		if m.expect(":"); m.tok.Kind != String {
			m.unexpected()
		}
		if attributes[key] = m.name(); !m.tok.Is("}") {
			m.expect(",")
		}
	}
	return attributes
}

// mark replaces the text from start to the end of the last token with a marker and more text.
func (m *masker) mark(at marker, text string) {
	m.write(at.offset, m.prev.End(), "{}"+text)
	m.module.markers = append(m.module.markers, at)
}

func (m *masker) endDeclaration(start int) {
	if !m.accept(";") && !m.tok.Newline && m.tok.Kind != EOF {
		m.unexpected()
	}
	m.mark(marker{offset: start}, "")
}

func (m *masker) importDeclaration(start int) {
	var entries []Import
	if m.tok.Kind != String {
		more := true
		if m.tok.Kind == Word {
			at := m.tok.Start
			entries = append(entries, Import{Offset: at, Name: "default", As: m.binding()})
			more = m.accept(",")
		}
		if more && m.accept("*") {
			m.expect("as")
			at := m.tok.Start
			entries = append(entries, Import{Offset: at, Namespace: true, As: m.binding()})
		} else if more {
			named, tokens := m.clause()
			for _, pair := range tokens {
				checkBinding(pair[1])
			}
			entries = append(entries, named...)
		}
		m.expect("from")
	}
	m.request(entries)
	m.module.Imports = append(m.module.Imports, entries...)
	m.endDeclaration(start)
}

func (m *masker) exportDeclaration() {
	start, module := m.tok.Start, m.module
	m.next()
	switch {
	case m.accept("default"):
		m.exportDefault(start)
	case m.accept("*"):
		var entries []Import
		if m.accept("as") {
			at := m.tok.Start
			entries = []Import{{Offset: at, Namespace: true, As: m.name()}}
		}
		m.expect("from")
		if index := m.request(entries); entries == nil {
			module.Stars = append(module.Stars, index)
		}
		module.Reexports = append(module.Reexports, entries...)
		m.endDeclaration(start)
	case m.tok.Is("{"):
		entries, tokens := m.clause()
		if m.accept("from") {
			m.request(entries)
			module.Reexports = append(module.Reexports, entries...)
		} else {
			for i, entry := range entries {
				checkBinding(tokens[i][0])
				module.Exports = append(module.Exports, Export{Name: entry.As, Local: entry.Name, Offset: entry.Offset})
			}
		}
		m.endDeclaration(start)
	case slices.ContainsFunc([]string{"var", "let", "const", "function", "async", "class"}, m.tok.Is):
		m.mark(marker{offset: start, kind: exportsNext}, "")
	default:
		m.unexpected()
	}
}

// exportDefault turns what follows "export default" into a declaration, with a name if it has none.
func (m *masker) exportDefault(start int) {
	end, keyword := m.prev.End(), m.tok.Start
	head := ""
	if m.accept("async") {
		head = "async "
	}
	switch {
	case m.tok.Is("function") && (head == "" || !m.tok.Newline):
		head += "function"
		if m.next(); m.accept("*") {
			head += "*"
		}
	case head == "" && m.accept("class"):
		head = "class"
	default:
		m.write(start, end, "{}let $=")
		m.module.markers = append(m.module.markers, marker{offset: start, kind: defaultAnonymous})
		return
	}
	if m.tok.Kind == Word && !m.tok.Is("extends") {
		m.write(start, end, "{}")
		m.module.markers = append(m.module.markers, marker{offset: start, kind: defaultNamed})
	} else {
		m.mark(marker{offset: start, kind: defaultAnonymous, keyword: keyword}, head+" $")
	}
}

// relocate changes each offset.
func (m *Module) relocate(moved func(int) int) {
	for _, list := range [...][]Import{m.Imports, m.Reexports} {
		for i := range list {
			list[i].Offset = moved(list[i].Offset)
		}
	}
	for i := range m.Exports {
		m.Exports[i].Offset = moved(m.Exports[i].Offset)
	}
}
