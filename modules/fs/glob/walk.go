package glob

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"slices"
)

// An Entry is a file that a search has come to.
type Entry struct {
	// Path is spelt as the pattern is: from the root of the search, unless it is absolute.
	Path string
	Type fs.FileMode
}

// A Search finds the files that match any of some patterns. It passes over what it cannot read.
type Search struct {
	// Root is the absolute path where relative patterns start.
	Root     string
	Patterns []Pattern
	// Exclude holds absolute patterns. What matches one is neither reported nor entered.
	Exclude []Pattern
	// Prune, if set, is asked before a folder is entered, and about each entry that a globstar
	// meets, for which byName is true.
	Prune func(e Entry, byName bool) bool
	// FollowSymlinks lets a globstar pass through links.
	FollowSymlinks bool
}

// Full returns the absolute path of an entry.
func (s *Search) Full(name string) string {
	if path.IsAbs(name) {
		return name
	}
	return path.Join(s.Root, name)
}

// All yields each match once.
func (s *Search) All() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		w := walk{Search: s, yield: yield, reported: map[string]bool{}}
		for _, segments := range slices.Concat(s.Patterns...) {
			w.segments, w.visited = segments, map[visit]bool{}
			if segments[0].text != "" {
				w.enter(Entry{".", fs.ModeDir}, 0)
			} else if len(segments) > 1 {
				w.enter(Entry{"/", fs.ModeDir}, 1)
			}
		}
	}
}

type walk struct {
	*Search
	yield    func(Entry) bool
	stopped  bool
	reported map[string]bool

	segments []segment
	visited  map[visit]bool
	above    []fs.FileInfo // the folders that a globstar is inside, to notice a cycle of links
}

type visit struct {
	path  string
	index int
}

func (w *walk) excluded(e Entry) bool {
	return slices.ContainsFunc(w.Exclude, func(p Pattern) bool {
		return p.Match(w.Full(e.Path)) || e.Type.IsDir() && p.Match(w.Full(e.Path)+"/")
	})
}

func (w *walk) report(e Entry) {
	if !w.stopped && !w.reported[e.Path] && !w.excluded(e) {
		w.reported[e.Path] = true
		w.stopped = !w.yield(e)
	}
}

// matched carries on from an entry that the segments before index account for.
func (w *walk) matched(e Entry, index int) {
	if index == len(w.segments) {
		w.report(e)
	} else if w.isFolder(e) && !w.excluded(e) && (w.Prune == nil || !w.Prune(e, false)) {
		w.enter(e, index)
	}
}

func (w *walk) isFolder(e Entry) bool {
	if e.Type&fs.ModeSymlink == 0 {
		return e.Type.IsDir()
	}
	info, err := os.Stat(w.Full(e.Path))
	return err == nil && info.IsDir()
}

func (w *walk) enter(folder Entry, index int) {
	if w.stopped || w.visited[visit{folder.Path, index}] {
		return
	}
	w.visited[visit{folder.Path, index}] = true
	switch s := w.segments[index]; {
	case s.globstar():
		w.descend(folder, index)
	case s.terms == nil:
		name := path.Join(folder.Path, s.text)
		if info, err := os.Lstat(w.Full(name)); err == nil {
			w.matched(Entry{name, info.Mode().Type()}, index+1)
		}
	default:
		for _, child := range w.list(folder) {
			if s.match(path.Base(child.Path)) {
				w.matched(child, index+1)
			}
		}
	}
}

// descend matches a globstar. As in the shell, it may end on a link, unless it starts the pattern.
func (w *walk) descend(folder Entry, index int) {
	last := index == len(w.segments)-1
	if last {
		w.report(folder)
	}
	if w.FollowSymlinks {
		info, err := os.Stat(w.Full(folder.Path))
		if err != nil || slices.ContainsFunc(w.above, func(above fs.FileInfo) bool { return os.SameFile(above, info) }) {
			return
		}
		w.above = append(w.above, info)
		defer func() { w.above = w.above[:len(w.above)-1] }()
	}
	if !last && w.segments[index+1].terms == nil && path.Clean("/"+w.segments[index+1].text) == "/" {
		w.enter(folder, index+1) // "", "." and ".." are in no listing
	}
	for _, child := range w.list(folder) {
		name := path.Base(child.Path)
		next := !last && w.segments[index+1].match(name)
		if w.stopped || name[0] == '.' && !next || w.Prune != nil && w.Prune(child, true) {
			continue
		}
		if next {
			w.matched(child, index+2)
		}
		switch {
		case name[0] == '.':
		case child.Type.IsDir() || w.FollowSymlinks && w.isFolder(child):
			w.matched(child, index)
		case last || index > 0:
			w.matched(child, index+1)
		}
	}
}

func (w *walk) list(folder Entry) []Entry {
	children, _ := os.ReadDir(w.Full(folder.Path))
	entries := make([]Entry, len(children))
	for i, child := range children {
		entries[i] = Entry{path.Join(folder.Path, child.Name()), child.Type()}
	}
	return entries
}
