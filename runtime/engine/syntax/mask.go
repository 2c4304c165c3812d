package syntax

import "strings"

// importMask stands in for the keyword of import() and import.meta.
const importMask = "$mport"

// A masker overwrites the syntax that goja's parser lacks with syntax of the same length that it
// has, and notes where. Offsets in the tree are then still those of the user's text.
type masker struct {
	src     string
	masked  []byte // nil until the first change
	scanner *Scanner

	tok, prev, beforePrev Token
	depth                 int // of brackets around tok

	imports map[int]bool // offsets of import() and import.meta
	usings  map[int]bool // offsets of using declarations: true for "await using"
	module  *moduleSyntax
}

func mask(src string, isModule bool) *masker {
	m := &masker{src: src}
	if strings.HasPrefix(src, "#!") {
		m.write(0, 2, "//")
	}
	if isModule {
		m.module = &moduleSyntax{}
	} else if !strings.Contains(src, "import") && !strings.Contains(src, "using") {
		return m
	}
	m.scanner, m.imports, m.usings = NewScanner(src), map[int]bool{}, map[int]bool{}
	for m.next(); m.tok.Kind != EOF; {
		switch {
		case m.tok.Kind != Word || m.tok.Member:
			m.next()
		case m.tok.Text == "import":
			m.importKeyword()
		case m.tok.Text == "export" && m.atModuleTop():
			m.exportDeclaration()
		case m.tok.Text == "using":
			m.usingKeyword()
		default:
			m.next()
		}
	}
	return m
}

func (m *masker) text() string {
	if m.masked == nil {
		return m.src
	}
	return string(m.masked)
}

func (m *masker) next() {
	m.depth = m.scanner.Depth()
	m.beforePrev, m.prev, m.tok = m.prev, m.tok, m.scanner.Next()
}

func (m *masker) atModuleTop() bool { return m.module != nil && m.depth == 0 }

// write puts text at start, and blanks what is left before end.
func (m *masker) write(start, end int, text string) {
	if m.masked == nil {
		m.masked = []byte(m.src)
	}
	for i := start + copy(m.masked[start:end], text); i < end; i++ {
		m.masked[i] = ' '
	}
}

func (m *masker) importKeyword() {
	keyword, atTop := m.tok, m.atModuleTop()
	m.next()
	if m.tok.Is("(") || m.tok.Is(".") {
		m.write(keyword.Start, keyword.End(), importMask)
		m.imports[keyword.Start] = true
	} else if atTop {
		m.importDeclaration(keyword.Start)
	}
}

func (m *masker) usingKeyword() {
	keyword := m.tok
	awaited := m.prev.Is("await") && !keyword.Newline
	m.next()
	name := m.tok
	if name.Kind != Word || name.Newline || name.Is("in") || name.Is("instanceof") || name.Is("extends") {
		return
	}
	if awaited {
		m.write(m.beforePrev.Start, m.beforePrev.End(), "")
	} else if name.Is("of") {
		if m.next(); !m.tok.Is("=") {
			return // for (using of list)
		}
	}
	m.write(keyword.Start, keyword.End(), "const")
	m.usings[keyword.Start] = awaited
}
