package syntax

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-sourcemap/sourcemap"
)

// Text is a source's text, with the way back from offsets in its tree to the user's lines.
type Text struct {
	Original string // as the user wrote it
	Code     string // as it was parsed: the same, unless it went through esbuild
	Prefix   int    // the length of the wrapper that the tree's offsets count before Code

	transformMap []byte
	transformed  *sourcemap.Consumer
	words        map[string]bool // of Original
	lines        []int           // where each line of Code starts

	// The column found last, from which one further along the same long line is counted.
	lastOffset, lastColumn int
}

// Position is a place in a source. Both numbers count from 1, and columns are UTF-16 units.
type Position struct{ Line, Column int }

func (t *Text) index() []int {
	if t.lines == nil {
		t.lines = []int{0}
		for _, next := range lines(t.Code) {
			t.lines = append(t.lines, next)
		}
		t.lines = t.lines[:len(t.lines)-1]
	}
	return t.lines
}

const lineEnds = "\n\r\u2028\u2029"

// lines ranges over the lines of a source, without their endings, each with where the next starts.
func lines(src string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		// Nearly every source has only LF or CRLF, which can be searched for many times faster.
		usual := strings.Count(src, "\r") == strings.Count(src, "\r\n") && !strings.Contains(src, "\u2028") && !strings.Contains(src, "\u2029")
		for at := 0; ; {
			var line string
			if usual {
				line, _, _ = strings.Cut(src[at:], "\n")
				line = strings.TrimSuffix(line, "\r")
			} else {
				line = firstLine(src[at:])
			}
			at += len(line)
			_, ending := utf8.DecodeRuneInString(src[at:])
			if strings.HasPrefix(src[at:], "\r\n") {
				ending++
			}
			if at += ending; !yield(line, at) || ending == 0 {
				return
			}
		}
	}
}

func firstLine(src string) string {
	if end := strings.IndexAny(src, lineEnds); end >= 0 {
		return src[:end]
	}
	return src
}

func (t *Text) lineStart(line int) int {
	lines := t.index()
	return lines[min(max(line, 1), len(lines))-1]
}

// Position returns where in the user's text an offset into Code lies.
func (t *Text) Position(offset int) Position {
	offset = min(max(offset, 0), len(t.Code))
	line, _ := slices.BinarySearch(t.index(), offset+1)
	from, column := t.lineStart(line), 0
	if from <= t.lastOffset && t.lastOffset <= offset {
		from, column = t.lastOffset, t.lastColumn
	}
	column += width(t.Code[from:offset])
	t.lastOffset, t.lastColumn = offset, column

	if t.transformMap != nil {
		t.transformed, _ = sourcemap.Parse("", t.transformMap) // esbuild's maps are well formed
		t.transformMap = nil
	}
	if t.transformed != nil {
		if _, _, originalLine, originalColumn, ok := t.transformed.Source(line, column); ok {
			line, column = originalLine, originalColumn
		}
	}
	return Position{line, column + 1}
}

func width(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// Line returns a line of the user's text, without its ending.
func (t *Text) Line(number int) string {
	for line := range lines(t.Original) {
		if number--; number == 0 {
			return line
		}
	}
	return ""
}

// TokenWidth is the number of columns of the token at an offset into Code.
func (t *Text) TokenWidth(offset int) int {
	return width(firstLine(tokenAt(t.Code, offset).Text))
}

// OriginalName undoes esbuild's numbering of a name that hides another, which a script would see
// in a function's name.
func (t *Text) OriginalName(name string) string {
	stem := strings.TrimRight(name, "0123456789")
	if stem == name || t.Code == t.Original {
		return name
	}
	if t.words == nil {
		t.words = map[string]bool{}
		for word := range strings.FieldsFuncSeq(t.Original, func(c rune) bool { return c < utf8.RuneSelf && !IsWordByte(byte(c)) }) {
			t.words[word] = true
		}
	}
	for end := len(name); end >= len(stem); end-- {
		if t.words[name[:end]] {
			return name[:end]
		}
	}
	return name
}
