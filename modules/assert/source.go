package assert

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// source returns the text of the assertion's call, as far as it stands on one line.
func (c check) source() string {
	site, line := c.rt.Caller()
	before, _ := termtext.Cut(line, max(site.Column-1, 0))
	start := len(strings.TrimRightFunc(before, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(`_$.?[]'"`, r)
	}))
	start += len(line[start:]) - len(strings.TrimLeft(line[start:], `.?[]'"`))
	var shown strings.Builder
	for _, r := range line[start : len(before)+callEnd(line[len(before):])] {
		switch {
		case r == '\b':
			shown.WriteString(`\b`)
		case r == '\f':
			shown.WriteString(`\f`)
		case r < ' ' && r != '\t' && r != '\r':
			fmt.Fprintf(&shown, `\u%04x`, r)
		default:
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// callEnd returns where the first parentheses in code close, or else its length.
func callEnd(code string) int {
	depth, quote := 0, byte(0)
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == '(':
			depth++
		case c == ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(code)
}
