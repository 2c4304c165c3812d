// Package mediatype reads and writes MIME types as the WHATWG MIME Sniffing Standard says.
//
// Go's mime package refuses parameters that the standard skips, and forgets their order.
package mediatype

import (
	"slices"
	"strings"
)

// A Type is a parsed MIME type.
type Type struct {
	Type, Subtype string
	Params        Params
}

// A Param is one parameter of a type.
type Param struct{ Name, Value string }

// Params are parameters in their order, each name once.
type Params []Param

const whitespace = " \t\r\n"

// BadTokenIndex returns the index of the first byte that a type, subtype or parameter name may not hold, or -1.
func BadTokenIndex(s string) int {
	return strings.IndexFunc(s, func(c rune) bool { return c <= ' ' || c > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, c) })
}

// BadValueIndex returns the index of the first byte that a parameter's value may not hold, or -1.
func BadValueIndex(s string) int {
	return strings.IndexFunc(s, func(c rune) bool { return c < ' ' && c != '\t' || c == 0x7f || c > 0xff })
}

// IsToken reports whether s may be a type, subtype or parameter name.
func IsToken(s string) bool { return s != "" && BadTokenIndex(s) < 0 }

// Parse reads text. If it fails, Type and Subtype are as written, and show what is wrong.
func Parse(text string) (t Type, ok bool) {
	var rest string
	t.Type, rest, _ = strings.Cut(strings.Trim(text, whitespace), "/")
	t.Subtype, rest, _ = strings.Cut(rest, ";")
	if t.Subtype = strings.TrimRight(t.Subtype, whitespace); !IsToken(t.Type) || !IsToken(t.Subtype) {
		return t, false
	}
	t.Type, t.Subtype = strings.ToLower(t.Type), strings.ToLower(t.Subtype)
	seen := map[string]bool{}
	for rest != "" {
		field, next, _ := strings.Cut(rest, ";")
		name, value, _ := strings.Cut(field, "=")
		quoted := strings.HasPrefix(value, `"`)
		if value = strings.TrimRight(value, whitespace); quoted {
			value, next = unquote(rest[len(name)+2:])
		}
		rest = next
		if name = strings.TrimLeft(name, whitespace); !IsToken(name) || value == "" && !quoted || BadValueIndex(value) >= 0 {
			continue
		}
		if name = strings.ToLower(name); !seen[name] {
			seen[name], t.Params = true, append(t.Params, Param{name, value})
		}
	}
	return t, true
}

// unquote reads up to the closing quote, and returns the parameters that follow.
func unquote(s string) (value, rest string) {
	var out []byte
	i := 0
	for ; i < len(s) && s[i] != '"'; i++ {
		if s[i] == '\\' && i+1 < len(s) {
			i++
		}
		out = append(out, s[i])
	}
	_, rest, _ = strings.Cut(s[i:], ";")
	return string(out), rest
}

// Index returns where the named parameter is, or -1.
func (params Params) Index(name string) int {
	return slices.IndexFunc(params, func(p Param) bool { return p.Name == name })
}

func (params Params) String() string {
	fields := make([]string, len(params))
	for i, p := range params {
		if !IsToken(p.Value) {
			p.Value = `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace(p.Value) + `"`
		}
		fields[i] = p.Name + "=" + p.Value
	}
	return strings.Join(fields, ";")
}

// Essence returns the type and subtype.
func (t *Type) Essence() string { return t.Type + "/" + t.Subtype }

func (t *Type) String() string {
	if len(t.Params) == 0 {
		return t.Essence()
	}
	return t.Essence() + ";" + t.Params.String()
}
