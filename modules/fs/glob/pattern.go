// Package glob matches paths against the patterns of fs.glob, and finds the files that match.
//
// The syntax is the shell's: *, ?, [classes], {alternatives}, {1..9}, the groups ?(…), *(…), +(…),
// @(…) and !(…), and ** for any number of folders. A wildcard never matches a leading dot. A
// backslash separates folders, as a slash does, and escapes nothing.
package glob

import (
	"path"
	"slices"
	"strings"
)

// A Pattern is a compiled glob: one list of segments for each way to expand its braces.
type Pattern [][]segment

// Compile parses a glob. Every text is one, as what is malformed stands for itself.
func Compile(text string) Pattern {
	var p Pattern
	for _, expanded := range expandBraces(strings.ReplaceAll(text, `\`, "/")) {
		var segments []segment
		for _, name := range split(expanded) {
			if s := parseSegment(name); !s.globstar() || len(segments) == 0 || !segments[len(segments)-1].globstar() {
				segments = append(segments, s)
			}
		}
		p = append(p, segments)
	}
	return p
}

// split cuts at slashes, and works out "." and ".." where that needs no file system. An empty first
// name is the root, and an empty last name asks for a folder.
func split(text string) []string {
	all := strings.Split(text, "/")
	names := all[:1]
	for i, name := range all[1:] {
		switch previous := names[len(names)-1]; {
		case (name == "" || name == ".") && i+2 < len(all):
		case name == ".." && !slices.Contains([]string{"", ".", "..", "**"}, previous):
			if len(names) == 1 {
				names[0] = "."
			} else {
				names = names[:len(names)-1]
			}
		default:
			names = append(names, name)
		}
	}
	return names
}

// Match reports whether name, a path with forward slashes, matches a glob.
func Match(pattern, name string) bool { return Compile(pattern).Match(name) }

// Match reports whether name, a path with forward slashes, matches the pattern.
func (p Pattern) Match(name string) bool {
	names := split(name)
	return slices.ContainsFunc(p, func(segments []segment) bool { return matchPath(segments, names) })
}

// MatchBase is Match, but a pattern that has no slash need only match the last part of name.
func (p Pattern) MatchBase(name string) bool {
	return p.Match(name) || slices.ContainsFunc(p, func(s []segment) bool { return len(s) == 1 && s[0].match(path.Base(name)) })
}

func matchPath(segments []segment, names []string) bool {
	// reached[n] says that the segments so far can account for the first n names.
	reached := make([]bool, len(names)+1)
	reached[0] = true
	for i, s := range segments {
		next := make([]bool, len(reached))
		// A last globstar stands for what is inside a folder, and not for the folder.
		skips := s.globstar() && i < len(segments)-1
		next[0] = reached[0] && skips
		for n, name := range names {
			if s.globstar() {
				next[n+1] = skips && reached[n+1] || (reached[n] || next[n]) && !strings.HasPrefix(name, ".")
			} else {
				next[n+1] = reached[n] && s.match(name)
			}
		}
		reached = next
	}
	last := len(names) - 1
	return reached[last+1] || last > 0 && names[last] == "" && reached[last]
}
