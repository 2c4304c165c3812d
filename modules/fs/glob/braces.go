package glob

import (
	"fmt"
	"strconv"
	"strings"
)

// maxExpansions bounds what a few characters of braces can cost. Expansions past it are dropped.
const maxExpansions = 100_000

func expandBraces(text string) []string {
	var done []string
	for stack := []string{text}; len(stack) > 0 && len(done) < maxExpansions; {
		text, stack = stack[len(stack)-1], stack[:len(stack)-1]
		before, choices, after := firstBraces(text)
		if choices == nil {
			done = append(done, text)
		}
		for i := len(choices) - 1; i >= 0; i-- {
			stack = append(stack, before+choices[i]+after)
		}
	}
	return done
}

// firstBraces finds the first pair of braces that holds a list or a range.
func firstBraces(text string) (before string, choices []string, after string) {
	for open := range len(text) {
		if text[open] != '{' || open > 0 && text[open-1] == '$' {
			continue
		}
		choices, length := cutGroup(text[open+1:], '{', ',', '}')
		if len(choices) == 1 {
			choices = sequence(choices[0])
		}
		if choices != nil {
			return text[:open], choices, text[open+1+length:]
		}
	}
	return "", nil, ""
}

// cutGroup splits the inside of a group, which text begins with, at its own separators. It returns
// nil if the group is never closed, and otherwise also the length up to and including the closer.
func cutGroup(text string, opener, separator, closer byte) (parts []string, length int) {
	depth, from := 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == opener:
			depth++
		case c == closer && depth > 0:
			depth--
		case c == closer:
			return append(parts, text[from:i]), i + 1
		case c == separator && depth == 0:
			parts, from = append(parts, text[from:i]), i+1
		}
	}
	return nil, 0
}

// sequence expands "1..9", "01..10..2" or "a..f", and returns nil for anything else.
func sequence(text string) []string {
	ends := strings.Split(text, "..")
	if len(ends) == 2 {
		ends = append(ends, "1")
	}
	if len(ends) != 3 {
		return nil
	}
	first, firstErr := strconv.ParseInt(ends[0], 10, 32)
	last, lastErr := strconv.ParseInt(ends[1], 10, 32)
	step, stepErr := strconv.ParseInt(ends[2], 10, 32)
	format := "%d"
	switch {
	case stepErr != nil:
		return nil
	case firstErr != nil && lastErr != nil && len(ends[0]) == 1 && len(ends[1]) == 1:
		first, last, format = int64(ends[0][0]), int64(ends[1][0]), "%c"
	case firstErr != nil || lastErr != nil:
		return nil
	case ends[0] != strconv.FormatInt(first, 10) || ends[1] != strconv.FormatInt(last, 10):
		format = "%0" + strconv.Itoa(max(len(ends[0]), len(ends[1]))) + "d"
	}
	if step = max(step, -step, 1); last < first {
		step = -step
	}
	var items []string
	for i := range min((last-first)/step+1, maxExpansions) {
		items = append(items, fmt.Sprintf(format, first+i*step))
	}
	return items
}
