package source

import (
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime/engine/syntax"
)

// A Path is an expression that only reads: a name or a literal, and then properties.
type Path struct {
	// Root is the code of the name or the literal. A key is a Path too.
	Root string
	Keys []Path
}

// A Target is what is being typed at the end of a line.
type Target struct {
	// Text is all of it, and Partial the unfinished name that it ends in.
	Text, Partial string
	// Object is what stands before the dot, or nil for a global.
	Object *Path
}

// FindTarget returns what to complete at the end of a line. It fails where knowing the choices would
// mean running something, as after a call.
func FindTarget(line string) (t Target, ok bool) {
	tokens, _ := scan(line)
	if len(tokens) == 0 || tokens[len(tokens)-1].End() != len(line) {
		return t, line == ""
	}
	start := len(line)
	if last := tokens[len(tokens)-1]; last.Kind == syntax.Word {
		t.Partial, start, tokens = last.Text, last.Start, tokens[:len(tokens)-1]
	}
	if n := len(tokens); n > 0 && isDot(tokens[n-1]) {
		path, first := pathBefore(line, tokens[:n-1])
		if first < 0 {
			return t, false
		}
		t.Object, start = &path, tokens[first].Start
	} else if t.Partial == "" || n > 0 && slices.ContainsFunc([]string{"let", "const", "var", "function", "class"}, tokens[n-1].Is) {
		return t, false
	}
	t.Text = line[start:]
	return t, true
}

func isDot(t token) bool { return t.Is(".") || t.Is("?.") }

// opener returns the index of the bracket that the last token closes, or -1.
func opener(tokens []token) int {
	at := len(tokens) - 2
	for at >= 0 && tokens[at].depth >= tokens[len(tokens)-1].depth {
		at--
	}
	return at
}

// pathBefore reads the path that tokens end in, and returns the index of its first token, or -1.
func pathBefore(code string, tokens []token) (path Path, first int) {
	n := len(tokens)
	if n == 0 {
		return path, -1
	}
	last := tokens[n-1]
	switch {
	case last.Kind == syntax.Word && n > 1 && isDot(tokens[n-2]):
		path, first = pathBefore(code, tokens[:n-2])
		path.Keys = append(path.Keys, Path{Root: `"` + last.Text + `"`})
		return path, first
	case last.Kind != syntax.Punct && !strings.HasPrefix(last.Text, "}"):
		return Path{Root: last.Text}, n - 1
	}
	open := opener(tokens)
	if open < 0 || !last.Is("]") && !last.Is(")") && !last.Is("}") {
		return path, -1
	}
	inside, before := tokens[open+1:n-1], tokens[:open]
	if open > 0 && tokens[open-1].Is("?.") {
		before = before[:open-1]
	}
	if len(before) > 0 && before[len(before)-1].Is(".") {
		return path, -1
	}
	applied := len(before) > 0 && endsValue(before[len(before)-1])
	if !applied && isConstant(inside) {
		return Path{Root: code[tokens[open].Start:last.End()]}, open
	}
	inner, start := pathBefore(code, inside)
	if start != 0 && onlyReads(inside) {
		inner, start = Path{Root: code[inside[0].Start:last.Start]}, 0
	}
	switch {
	case start != 0 || applied != last.Is("]"):
		return path, -1
	case !applied:
		return inner, open
	}
	path, first = pathBefore(code, before)
	path.Keys = append(path.Keys, inner)
	return path, first
}

func endsValue(t token) bool {
	if t.Kind == syntax.Punct {
		return t.Is(")") || t.Is("]")
	}
	return !slices.ContainsFunc([]string{"return", "typeof", "void", "in", "of", "await"}, t.Is)
}

// isConstant reports whether tokens name no variable, and so can call or change nothing.
func isConstant(tokens []token) bool {
	for i, t := range tokens {
		isKey := i+1 < len(tokens) && tokens[i+1].Is(":")
		if t.Kind == syntax.Word && !isKey && !t.Is("true") && !t.Is("false") && !t.Is("null") || t.Is("(") {
			return false
		}
	}
	return true
}

// onlyReads reports whether tokens are an expression that calls nothing, assigns nothing and reads no property.
func onlyReads(tokens []token) bool {
	for i, t := range tokens {
		applies := i > 0 && endsValue(tokens[i-1]) && (t.Is("(") || t.Is("[") || strings.HasPrefix(t.Text, "`"))
		changes := t.Kind == syntax.Punct && (t.Text == "++" || t.Text == "--" || strings.Contains(t.Text, "="))
		if applies || changes || isDot(t) || t.Is("new") || t.Is("delete") || t.Is("await") {
			return false
		}
	}
	return len(tokens) > 0
}
