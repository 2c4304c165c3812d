package syntax

import "errors"

// ErrTooDeep is the error for a source that is nested too deeply to compile.
var ErrTooDeep = errors.New("syntax: nested too deeply")

// goja's parser and compiler recurse without a limit. The depth is estimated beforehand, in tokens
// that are part of something unfinished, of which a bracket counts as several.
const (
	maxNesting  = 200_000
	bracketCost = 10
)

func nestsTooDeep(src string) bool {
	if len(src) < maxNesting/bracketCost {
		return false
	}
	depth, outer := 0, []int{-bracketCost}
	for s := NewScanner(src); depth < maxNesting; depth++ {
		ended := s.operand || s.last.Text == "}"
		switch t := s.Next(); {
		case t.Kind == EOF:
			return false
		case s.Depth() >= len(outer):
			outer = append(outer, depth)
			depth += bracketCost
		case s.Depth() < len(outer)-1:
			depth, outer = outer[len(outer)-1], outer[:len(outer)-1]
		case t.Text == ";" || t.Text == "," || ended && t.Kind == Word && t.Text != "else":
			depth = outer[len(outer)-1] + bracketCost
		}
	}
	return true
}
