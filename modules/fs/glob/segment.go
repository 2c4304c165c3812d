package glob

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxNesting is how deep groups may nest. Deeper ones stand for themselves.
const maxNesting = 32

// A segment matches one name in a path.
type segment struct {
	text string
	// terms is nil when text has no wildcard.
	terms []*term
}

// A term is a test of one character, a star, or a group with its operator.
type term struct {
	accepts func(rune) bool
	// explicit marks a term that names its characters, and so may match a leading dot.
	explicit     bool
	operator     byte
	alternatives [][]*term
}

func (s segment) globstar() bool { return s.text == "**" }

func parseSegment(text string) segment {
	if !strings.ContainsAny(text, "*?[(") {
		return segment{text: text}
	}
	return segment{text, parseTerms(text, 0)}
}

func parseTerms(text string, depth int) (terms []*term) {
	for text != "" {
		t, length := parseTerm(text, depth)
		terms, text = append(terms, t), text[length:]
	}
	return terms
}

func parseTerm(text string, depth int) (*term, int) {
	if len(text) > 1 && text[1] == '(' && strings.Contains("?*+@!", text[:1]) && depth < maxNesting {
		if parts, length := cutGroup(text[2:], '(', '|', ')'); parts != nil {
			group := &term{operator: text[0]}
			for _, part := range parts {
				group.alternatives = append(group.alternatives, parseTerms(part, depth+1))
			}
			return group, 2 + length
		}
	}
	c, length := utf8.DecodeRuneInString(text)
	switch c {
	case '*':
		return &term{}, 1
	case '?':
		return &term{accepts: func(rune) bool { return true }}, 1
	case '[':
		if class, length := parseClass(text); class != nil {
			return class, length
		}
	}
	return &term{accepts: func(r rune) bool { return r == c }, explicit: true}, length
}

func parseClass(text string) (*term, int) {
	rest := text[1:]
	negated := strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "^")
	if negated {
		rest = rest[1:]
	}
	var members []func(rune) bool
	for rest != "" && (rest[0] != ']' || members == nil) {
		if name, after, ok := strings.Cut(rest, ":]"); ok && namedClass(name) != nil {
			members, rest = append(members, namedClass(name)), after
			continue
		}
		low, length := utf8.DecodeRuneInString(rest)
		high := low
		if rest = rest[length:]; len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
			high, length = utf8.DecodeRuneInString(rest[1:])
			rest = rest[1+length:]
		}
		members = append(members, func(r rune) bool { return low <= r && r <= high })
	}
	if rest == "" {
		return nil, 0
	}
	return &term{explicit: strings.HasPrefix(text, "[.]"), accepts: func(r rune) bool {
		for _, member := range members {
			if member(r) {
				return !negated
			}
		}
		return negated
	}}, len(text) - len(rest) + 1
}

func namedClass(name string) func(rune) bool {
	switch name {
	case "[:alpha":
		return unicode.IsLetter
	case "[:digit":
		return unicode.IsDigit
	case "[:alnum", "[:word":
		return func(r rune) bool { return unicode.In(r, unicode.L, unicode.Nd) || r == '_' && name == "[:word" }
	case "[:lower":
		return unicode.IsLower
	case "[:upper":
		return unicode.IsUpper
	case "[:space":
		return unicode.IsSpace
	case "[:blank":
		return func(r rune) bool { return r == '\t' || unicode.Is(unicode.Zs, r) }
	case "[:punct":
		return unicode.IsPunct
	case "[:cntrl":
		return unicode.IsControl
	case "[:print", "[:graph":
		return func(r rune) bool { return unicode.IsPrint(r) && (r != ' ' || name == "[:print") }
	case "[:xdigit":
		return func(r rune) bool { return unicode.Is(unicode.ASCII_Hex_Digit, r) }
	case "[:ascii":
		return func(r rune) bool { return r <= unicode.MaxASCII }
	}
	return nil
}

func (s segment) match(name string) bool {
	if s.terms == nil {
		return s.text == name
	}
	if name == "" || name == "." || name == ".." {
		return false
	}
	m := matcher{name: []rune(name)}
	return m.ends(s.terms, 0)[len(m.name)]
}

// A matcher follows every way to match at once, as a set of positions in the name, and remembers
// what each group does from each position. So no pattern takes exponential time.
type matcher struct {
	name   []rune
	groups map[groupStart][]bool
}

type groupStart struct {
	group *term
	from  int
}

// hides reports whether a position holds a leading dot.
func (m *matcher) hides(at int) bool { return at == 0 && m.name[0] == '.' }

func (m *matcher) ends(terms []*term, from int) []bool {
	at, next := make([]bool, len(m.name)+1), make([]bool, len(m.name)+1)
	at[from] = true
	for _, t := range terms {
		for i, reached := range at {
			switch {
			case t.accepts == nil && t.alternatives == nil:
				next[i] = reached && !m.hides(i) || i > 0 && next[i-1]
			case !reached:
			case t.alternatives != nil:
				union(next, m.group(t, i))
			case i < len(m.name):
				next[i+1] = t.accepts(m.name[i]) && (t.explicit || !m.hides(i))
			}
		}
		at, next = next, at
		clear(next)
	}
	return at
}

func (m *matcher) group(t *term, from int) []bool {
	if known, ok := m.groups[groupStart{t, from}]; ok {
		return known
	}
	ends := make([]bool, len(m.name)+1)
	for _, terms := range t.alternatives {
		union(ends, m.ends(terms, from))
	}
	for i := from; i < len(ends); i++ {
		if t.operator == '!' {
			ends[i] = !ends[i] && !m.hides(from)
		} else if ends[i] && i > from && (t.operator == '*' || t.operator == '+') {
			union(ends, m.group(t, i))
		}
	}
	ends[from] = ends[from] || t.operator == '*' || t.operator == '?'
	if m.groups == nil {
		m.groups = map[groupStart][]bool{}
	}
	m.groups[groupStart{t, from}] = ends
	return ends
}

func union(set, other []bool) {
	for i, member := range other {
		set[i] = set[i] || member
	}
}
