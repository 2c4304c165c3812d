package regex

import (
	"cmp"
	"slices"
	"unicode"
)

// A charSet says whether a character belongs to a set. The compiler tabulates its answers for
// ASCII, so it is called while matching only for other characters.
type charSet func(rune) bool

func anything(rune) bool { return true }
func nothing(rune) bool  { return false }

func isDigit(c rune) bool   { return '0' <= c && c <= '9' }
func isLetter(c rune) bool  { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWord(c rune) bool    { return isLetter(c) || isDigit(c) || c == '_' }
func isLineEnd(c rune) bool { return c == '\n' || c == '\r' || c == '\u2028' || c == '\u2029' }

// IsSpace reports whether JavaScript counts c as white space or a line's end.
func IsSpace(c rune) bool { return c == '\ufeff' || c != '\u0085' && unicode.IsSpace(c) }

func not(set charSet) charSet { return func(c rune) bool { return !set(c) } }

func union(sets []charSet) charSet {
	if len(sets) == 1 {
		return sets[0]
	}
	return func(c rune) bool {
		return slices.ContainsFunc(sets, func(set charSet) bool { return set(c) })
	}
}

type span struct{ first, last rune }

func spanSet(spans []span) charSet {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	merged := spans[:0]
	for _, s := range spans {
		if n := len(merged) - 1; n >= 0 && s.first <= merged[n].last+1 {
			merged[n].last = max(merged[n].last, s.last)
		} else {
			merged = append(merged, s)
		}
	}
	return func(c rune) bool {
		i, _ := slices.BinarySearchFunc(merged, c, func(s span, c rune) int { return int(s.last - c) })
		return i < len(merged) && merged[i].first <= c
	}
}

// folding is a way of comparing characters.
type folding uint8

const (
	exactCase folding = iota
	upperCase         // the i flag alone
	simpleFolding
)

func (p *parser) folding() folding {
	switch {
	case !p.flags.Has(IgnoreCase):
		return exactCase
	case p.strict():
		return simpleFolding
	}
	return upperCase
}

func (f folding) equal(a, b rune) bool {
	switch {
	case a == b || f == exactCase:
		return a == b
	case a|b <= unicode.MaxASCII:
		return isLetter(a) && a^b == 0x20
	case f == upperCase:
		return min(a, b) > unicode.MaxASCII && unicode.ToUpper(a) == unicode.ToUpper(b)
	}
	other := unicode.SimpleFold(a)
	for other != a && other != b {
		other = unicode.SimpleFold(other)
	}
	return other == b
}

// folded adds to a set the other cases of its characters, if case is ignored.
func (p *parser) folded(set charSet) charSet {
	fold := p.folding()
	if fold == exactCase {
		return set
	}
	return func(c rune) bool {
		for other := unicode.SimpleFold(c); other != c; other = unicode.SimpleFold(other) {
			if set(other) && fold.equal(c, other) {
				return true
			}
		}
		return set(c)
	}
}
