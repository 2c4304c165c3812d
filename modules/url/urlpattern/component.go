package urlpattern

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ErrInvalid is the error for every malformed pattern or component.
var ErrInvalid = errors.New("invalid URL pattern")

// A Component is the compiled pattern of one part of a URL.
type Component struct {
	// Pattern is the normal form of its text.
	Pattern string
	// Regexp is JavaScript's, for the v flag, and has a capture for each of Names.
	Regexp          string
	Names           []string
	HasRegexpGroups bool
}

// A part is fixed text, which is its prefix, unless it has a name.
type part struct{ name, prefix, regexp, suffix, modifier string }

const anything = ".*"

// A compiler reads one component's pattern.
type compiler struct {
	// A named group stops at the delimiter, and takes the prefix that stands before it as its own.
	delimiter, prefix string
	encode            func(string) (string, bool)

	tokens  []token
	parts   []part
	pending string
	unnamed int
	failed  bool
}

func (c *compiler) segment() string { return "[^" + escapeRegexp(c.delimiter) + "]+?" }

func (c *compiler) take(kinds string) (value string, ok bool) {
	t := c.tokens[0]
	if strings.IndexByte(kinds, t.kind) < 0 {
		return "", false
	}
	c.tokens = c.tokens[1:]
	return t.value, true
}

func (c *compiler) text() (text string) {
	for next, ok := c.take(`c\`); ok; next, ok = c.take(`c\`) {
		text += next
	}
	return text
}

// group reads a name, a regular expression or a wildcard. If there is none, it returns no expression.
func (c *compiler) group() (name, regexp string) {
	name, named := c.take(":")
	if regexp, ok := c.take("("); ok {
		return name, regexp
	} else if named {
		return name, c.segment()
	} else if _, ok := c.take("*"); ok {
		return "", anything
	}
	return "", ""
}

func (c *compiler) encoded(text string) string {
	if text == "" {
		return ""
	}
	text, ok := c.encode(text)
	c.failed = c.failed || !ok
	return text
}

func (c *compiler) flush() {
	if c.pending != "" {
		c.parts, c.pending = append(c.parts, part{prefix: c.encoded(c.pending)}), ""
	}
}

func (c *compiler) add(p part) {
	if p.modifier, _ = c.take("?*"); p.regexp == "" && p.modifier == "" {
		c.pending += p.prefix
		return
	}
	if c.flush(); p.regexp == "" && p.prefix == "" {
		return
	}
	if p.name == "" && p.regexp != "" {
		p.name = strconv.Itoa(c.unnamed)
		c.unnamed++
	}
	c.failed = c.failed || p.name != "" && slices.ContainsFunc(c.parts, func(other part) bool { return other.name == p.name })
	p.prefix, p.suffix = c.encoded(p.prefix), c.encoded(p.suffix)
	c.parts = append(c.parts, p)
}

func (c *compiler) parse() {
	for !c.failed {
		var p part
		char, isChar := c.take("c")
		if p.name, p.regexp = c.group(); p.regexp != "" {
			if char == c.prefix {
				p.prefix, char = char, ""
			}
			c.pending += char
			c.add(p)
		} else if isChar {
			c.pending += char
		} else if escaped, ok := c.take(`\`); ok {
			c.pending += escaped
		} else if _, ok := c.take("{"); ok {
			p.prefix = c.text()
			p.name, p.regexp = c.group()
			p.suffix = c.text()
			_, closed := c.take("}")
			c.failed = !closed
			c.add(p)
		} else {
			c.flush()
			c.failed = c.failed || c.tokens[0].kind != end
			return
		}
	}
}

func (c *compiler) compile(pattern string) (component Component, err error) {
	c.tokens = tokenize(pattern)
	if c.parse(); c.failed {
		return component, ErrInvalid
	}
	for i, p := range c.parts {
		component.Regexp += p.expression()
		component.Pattern += c.write(i)
		if p.name != "" {
			component.Names = append(component.Names, p.name)
			component.HasRegexpGroups = component.HasRegexpGroups || p.regexp != anything && p.regexp != c.segment()
		}
	}
	component.Regexp = "^" + component.Regexp + "$"
	return component, nil
}

func escape(text, special string) string {
	var out strings.Builder
	for _, r := range text {
		if strings.ContainsRune(special, r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

func escapeRegexp(text string) string  { return escape(text, `.+*?^${}()[]|/\`) }
func escapePattern(text string) string { return escape(text, `+*?:{}()\`) }

func (p part) expression() string {
	prefix, suffix, repeats := escapeRegexp(p.prefix), escapeRegexp(p.suffix), p.modifier == "*" || p.modifier == "+"
	switch {
	case p.name == "":
		return "(?:" + prefix + ")" + p.modifier
	case !repeats:
		return "(?:" + prefix + "(" + p.regexp + ")" + suffix + ")" + p.modifier
	case prefix+suffix == "":
		return "((?:" + p.regexp + ")" + p.modifier + ")"
	}
	return "(?:" + prefix + "((?:" + p.regexp + ")(?:" + suffix + prefix + "(?:" + p.regexp + "))*)" + suffix + ")" + strings.NewReplacer("*", "?", "+", "").Replace(p.modifier)
}

func (p part) numbered() bool { return p.name != "" && '0' <= p.name[0] && p.name[0] <= '9' }

func continuesName(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size > 0 && isNamePart(r, false)
}

// write returns the shortest text of a part that reads back the same beside its neighbours.
func (c *compiler) write(i int) string {
	p, before, after := c.parts[i], part{}, part{}
	if p.name == "" && p.modifier == "" {
		return escapePattern(p.prefix)
	} else if p.name == "" {
		return "{" + escapePattern(p.prefix) + "}" + p.modifier
	}
	if i > 0 {
		before = c.parts[i-1]
	}
	if i+1 < len(c.parts) {
		after = c.parts[i+1]
	}
	bareName := !p.numbered() && p.regexp == c.segment()
	braces := p.suffix != "" || p.prefix != "" && p.prefix != c.prefix ||
		bareName && p.modifier == "" && (after.name == "" && continuesName(after.prefix) || after.numbered() && after.prefix+after.suffix == "") ||
		p.prefix == "" && before.name == "" && c.prefix != "" && strings.HasSuffix(before.prefix, c.prefix)

	text := escapePattern(p.prefix)
	if !p.numbered() {
		text += ":" + p.name
	}
	switch {
	case p.regexp == anything && p.numbered() && (before.name == "" || before.modifier != "" || braces || p.prefix != ""):
		text += "*"
	case !bareName:
		text += "(" + p.regexp + ")"
	case continuesName(p.suffix):
		text += `\`
	}
	if text += escapePattern(p.suffix); braces {
		text = "{" + text + "}"
	}
	return text + p.modifier
}
