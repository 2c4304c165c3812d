package bundle

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime/engine/syntax"
)

// A way is how a source refers to another file.
type way uint8

const (
	required way = iota
	imported
	// mentioned is a path, from the source's folder, that may be a script for a worker or a child.
	mentioned
	// started is the script of a worker, from the working directory.
	started
)

// A reference is one place where a source names another file.
type reference struct {
	way way
	// name is "" if the program computes it.
	name   string
	offset int
	// guarded says that the program is ready for it to fail.
	guarded bool
}

// tokens is a source, from some token on.
type tokens []syntax.Token

// match returns what follows some tokens, in which "STRING" stands for any, with the strings' values.
func (t tokens) match(pattern ...string) (rest tokens, values []string, ok bool) {
	if len(t) < len(pattern) {
		return nil, nil, false
	}
	for i, want := range pattern {
		if value, isString := stringOf(t[i]); want == "STRING" && isString {
			values = append(values, value)
		} else if t[i].Text != want {
			return nil, nil, false
		}
	}
	return t[len(pattern):], values, true
}

func stringOf(t syntax.Token) (string, bool) {
	if text := t.Text; len(text) > 1 && text[0] == '`' && text[len(text)-1] == '`' {
		return text[1 : len(text)-1], true
	}
	value, ok := t.Value()
	return value, ok && t.Kind == syntax.String
}

// argument returns the string that is all of a call's first argument, or "".
func (t tokens) argument() string {
	if rest, values, ok := t.match("STRING"); ok && len(rest) > 0 && (rest[0].Is(")") || rest[0].Is(",")) {
		return values[0]
	}
	return ""
}

// closing returns what follows the bracket that is open.
func (t tokens) closing() tokens {
	for depth := 1; len(t) > 0 && depth > 0; t = t[1:] {
		if t[0].Is("(") {
			depth++
		} else if t[0].Is(")") {
			depth--
		}
	}
	return t
}

// references finds, without parsing, where a source names other files.
func references(source string) (found []reference) {
	var all tokens
	var inTry []bool
	var tries []int // the depth outside each try block that is open
	for scanner := syntax.NewScanner(source); ; {
		t := scanner.Next()
		if t.Kind == syntax.EOF {
			break
		} else if t.Is("try") && !t.Member {
			tries = append(tries, scanner.Depth())
		} else if len(tries) > 0 && scanner.Depth() <= tries[len(tries)-1] {
			tries = tries[:len(tries)-1]
		}
		all, inTry = append(all, t), append(inTry, len(tries) > 0)
	}
	for i, t := range all {
		if t.Kind == syntax.Word && (i == 0 || !all[i-1].Is("function")) {
			if r, ok := all[i:].reference(); ok {
				r.offset, r.guarded = t.Start, r.guarded || inTry[i]
				found = append(found, r)
			}
		}
	}
	return found
}

// reference reads one that begins at the first token.
func (t tokens) reference() (reference, bool) {
	for _, form := range []struct {
		way     way
		opening []string
	}{
		{required, []string{"require", "("}}, {required, []string{"require", ".", "resolve", "("}}, {imported, []string{"import", "("}},
		{imported, []string{"import", ".", "meta", ".", "resolve", "("}}, {started, []string{"new", "Worker", "("}},
	} {
		if rest, _, ok := t.match(form.opening...); ok && !t[0].Member {
			after := rest.closing()
			if form.way == started && rest.argument() == "" && rest[:len(rest)-len(after)].namesItsScript() {
				return reference{}, false
			}
			_, _, isMethod := after.match("{")
			_, _, caught := after.match(".", "catch")
			return reference{way: form.way, name: rest.argument(), guarded: caught}, !isMethod || rest.argument() != ""
		}
	}
	for _, keyword := range []string{"import", "from"} {
		if _, values, ok := t.match(keyword, "STRING"); ok && !t[0].Member && t[1].Kind == syntax.String && (!t[1].Newline || keyword == "import") {
			return reference{way: imported, name: values[0]}, true
		}
	}
	if _, values, ok := t.match("URL", "(", "STRING", ",", "import", ".", "meta", ".", "url"); ok {
		return reference{way: mentioned, name: values[0]}, true
	}
	if slices.Contains([]string{"__dirname", "dirname"}, t[0].Text) {
		return t[1:].joined()
	}
	return reference{}, false
}

// namesItsScript reports whether a worker's arguments are code, the file itself, or a reference of their own.
func (t tokens) namesItsScript() bool {
	for i := range t {
		_, _, itself := t[i:].match("(", "import", ".", "meta", ".", "url", ")")
		if _, found := t[i:].reference(); found || itself || slices.Contains([]string{"eval", "__filename", "filename"}, t[i].Text) {
			return true
		}
	}
	return false
}

// joined reads the strings that follow a folder in path.join, a sum or a template.
func (t tokens) joined() (reference, bool) {
	if len(t) > 0 && strings.HasPrefix(t[0].Text, "}") && strings.HasSuffix(t[0].Text, "`") {
		return reference{way: mentioned, name: strings.Trim(t[0].Text, "}`")}, true
	}
	var parts []string
	for len(t) > 1 && (t[0].Is(",") || t[0].Is("+")) {
		part, isString := stringOf(t[1])
		if !isString {
			return reference{}, false
		}
		parts, t = append(parts, part), t[2:]
	}
	return reference{way: mentioned, name: filepath.Join(parts...)}, parts != nil
}
