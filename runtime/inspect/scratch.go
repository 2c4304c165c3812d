package inspect

import (
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

const (
	// textBlock is how much memory is taken at a time for the pieces of text.
	textBlock = 4 << 10
	// mostKept bounds the lists that one call leaves to the next.
	mostKept = 128
)

// scratch is the memory that a printer works in. A realm keeps it between calls, so that showing a
// small value allocates next to nothing.
type scratch struct {
	pieces strings.Builder // only ever added to, so the strings cut from it stay as they are
	idle   []*subject
}

// reserve returns where a piece of the given size will start.
func (s *scratch) reserve(size int) (start int) {
	if s.pieces.Cap()-s.pieces.Len() < size {
		s.pieces.Reset()
		s.pieces.Grow(max(size, textBlock))
	}
	return s.pieces.Len()
}

// cut returns the piece that has just been written.
func (s *scratch) cut(start int) string {
	piece := s.pieces.String()[start:]
	if s.pieces.Cap() > textBlock {
		s.pieces.Reset()
	}
	return piece
}

func (s *scratch) keep(text []byte) string {
	start := s.reserve(len(text))
	s.pieces.Write(text)
	return s.cut(start)
}

func (s *scratch) join(a, b, c string) string {
	start := s.reserve(len(a) + len(b) + len(c))
	s.pieces.WriteString(a)
	s.pieces.WriteString(b)
	s.pieces.WriteString(c)
	return s.cut(start)
}

func (s *scratch) enclose(head, before string, entries []string, between, after, tail string) string {
	size := len(head) + len(before) + len(after) + len(tail)
	for _, entry := range entries {
		size += len(entry) + len(between)
	}
	start, out := s.reserve(size), &s.pieces
	out.WriteString(head)
	out.WriteString(before)
	for i, entry := range entries {
		if i > 0 {
			out.WriteString(between)
		}
		out.WriteString(entry)
	}
	out.WriteString(after)
	out.WriteString(tail)
	return s.cut(start)
}

func (s *scratch) newSubject(o *js.Object) (fresh *subject) {
	if last := len(s.idle) - 1; last >= 0 {
		fresh, s.idle = s.idle[last], s.idle[:last]
	} else {
		fresh = new(subject)
	}
	fresh.o, fresh.brand = o, js.BrandOf(o)
	return fresh
}

func (s *scratch) release(done *subject) {
	keys, entries := done.keys, done.entries
	if max(cap(keys), cap(entries), len(s.idle)) <= mostKept {
		clear(keys)
		clear(entries)
		*done = subject{}
		done.keys, done.entries, s.idle = keys[:0], entries[:0], append(s.idle, done)
	}
}
