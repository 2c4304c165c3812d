// Package regex matches ECMAScript regular expressions.
//
// It is a backtracking matcher that works in place on either form of a JavaScript string, ASCII
// bytes or UTF-16 units, so an attempt costs only the text that it looks at. Other Go matchers
// want UTF-8 or runes, and converting the subject for each call makes lexers quadratic.
package regex

import (
	"strings"
	"unicode/utf16"
)

// Flags is a set of the flags of a regular expression.
type Flags uint8

// The flags, in the order of FlagLetters.
const (
	HasIndices Flags = 1 << iota
	Global
	IgnoreCase
	Multiline
	DotAll
	Unicode
	UnicodeSets
	Sticky
)

// FlagLetters has the letter of each flag.
const FlagLetters = "dgimsuvy"

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// ByCodePoint reports whether a surrogate pair counts as one character.
func (f Flags) ByCodePoint() bool { return f.Has(Unicode | UnicodeSets) }

func (f Flags) String() string {
	letters := make([]byte, 0, len(FlagLetters))
	for i := range len(FlagLetters) {
		if f.Has(1 << i) {
			letters = append(letters, FlagLetters[i])
		}
	}
	return string(letters)
}

// ParseFlags reads flag letters, and reports whether they are a valid set.
func ParseFlags(letters string) (flags Flags, ok bool) {
	for _, letter := range letters {
		i := strings.IndexRune(FlagLetters, letter)
		if i < 0 || flags.Has(1<<i) {
			return 0, false
		}
		flags |= 1 << i
	}
	return flags, !flags.Has(Unicode) || !flags.Has(UnicodeSets)
}

// Group is a name, and the capturing groups that have it.
type Group struct {
	Name    string
	Numbers []int
}

// Pattern is a parsed regular expression. It is compiled when first matched, and is not safe
// for concurrent use.
type Pattern struct {
	Flags  Flags
	Groups int // the number of capturing groups, counting the whole match
	Named  []Group

	root    *node
	program *program
}

// Error is a fault in a pattern, worded as V8 words it.
type Error struct {
	Source string
	Flags  Flags
	Reason string
}

func (e *Error) Error() string {
	return "Invalid regular expression: /" + e.Source + "/" + e.Flags.String() + ": " + e.Reason
}

type reason string

// Parse checks and parses a pattern. Its error is an *Error.
func Parse(source []uint16, flags Flags) (pattern *Pattern, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			why, ok := thrown.(reason)
			if !ok {
				panic(thrown)
			}
			pattern, err = nil, &Error{string(utf16.Decode(source)), flags, string(why)}
		}
	}()
	p := &parser{src: source, flags: flags, pattern: &Pattern{Flags: flags, Groups: 1}}
	p.parse()
	return p.pattern, nil
}

type kind uint8

const (
	literal  kind = iota // char
	oneOf                // set
	sequence             // children
	choice               // children
	capture              // children[0], as group number min
	repeat               // children[0], min to max times
	look                 // children[0]
	backreference
	inputStart
	inputEnd
	lineStart
	lineEnd
	wordBoundary // set has the word characters
)

const unbounded = 1<<31 - 1

type node struct {
	kind     kind
	char     rune
	set      charSet
	children []*node
	min, max int

	lazy, behind, negated bool
	firstGroup, endGroup  int // the groups inside a repeat

	name    string // of a backreference
	numbers []int
	fold    folding
}
