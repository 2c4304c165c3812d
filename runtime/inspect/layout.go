package inspect

import (
	"math"
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// A block is an object whose entries are already text, and only need arranging: base open entries close.
type block struct {
	base, open, close string
	entries           []string
	list              bool // the entries have no keys, so they may stand in columns
	numbers           int  // how many of the first entries are numbers, which align to the right
}

func spaces(n int) string {
	const plenty = "                                                                "
	if n <= len(plenty) {
		return plenty[:max(n, 0)]
	}
	return strings.Repeat(" ", n)
}

// indented makes the later lines of text start where the printer now is.
func (p *printer) indented(text string) string {
	if p.indent == 0 || !strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\n", "\n"+spaces(p.indent))
}

// arrange lays out a block whose entries are at the given level of nesting.
func (p *printer) arrange(b *block, level int) string {
	if p.Compact == CompactAlways {
		return p.arrangeDense(b)
	}
	head := b.open
	if b.base != "" {
		head = b.base + " " + b.open
	}
	rows := b.entries
	if p.Compact >= 1 {
		if b.list && len(rows) > 6 {
			rows = p.columns(b)
		}
		// Only the innermost levels share a line.
		const margin = 10
		if len(rows) == len(b.entries) && p.lastLevel-level < p.Compact &&
			p.fits(b, len(rows)+p.indent+termtext.Length(b.open)+termtext.Length(b.base)+margin) {
			if line := p.enclose(head, " ", rows, ", ", " ", b.close); strings.IndexByte(line[len(head):], '\n') < 0 {
				return line
			}
		}
	}
	between := p.join(",", "\n", spaces(p.indent+2))
	return p.enclose(head, between[1:], rows, between, between[1:len(between)-2], b.close)
}

// arrangeDense is the layout of compact: true, where braces never get a line of their own.
func (p *printer) arrangeDense(b *block) string {
	head := b.open
	if b.base != "" {
		head += " " + b.base
	}
	if p.fits(b, 0) {
		return p.enclose(head, " ", b.entries, ", ", " ", b.close)
	}
	between := p.join(",", "\n", spaces(p.indent+2))
	if len(head) == 1 {
		return p.enclose(head, " ", b.entries, between, " ", b.close)
	}
	return p.enclose(head, between[1:], b.entries, between, " ", b.close)
}

// fits reports whether the entries have room on a line of which some is already used.
func (p *printer) fits(b *block, used int) bool {
	used += len(b.entries)
	if used+len(b.entries) > p.BreakLength {
		return false
	}
	for _, entry := range b.entries {
		if p.Colors {
			entry = termtext.Strip(entry)
		}
		if used += termtext.Length(entry); used > p.BreakLength {
			return false
		}
	}
	return b.base == "" || !strings.Contains(b.base, "\n")
}

// columns sets many short entries in a grid, and returns its rows.
func (p *printer) columns(b *block) []string {
	cells, note := b.entries, []string(nil)
	if len(cells) > p.MaxArrayLength {
		cells, note = cells[:len(cells)-1], cells[len(cells)-1:] // "... n more items"
	}
	widths := make([]int, len(cells))
	for i, cell := range cells {
		widths[i] = termtext.Width(cell)
	}
	count := p.columnCount(widths, len(b.entries))
	if count <= 1 {
		return b.entries
	}
	columnWidths := make([]int, count)
	for i, width := range widths {
		columnWidths[i%count] = max(columnWidths[i%count], width)
	}
	right := b.numbers >= len(b.entries)

	var rows []string
	var row strings.Builder
	for i, cell := range cells {
		padding := spaces(columnWidths[i%count] - widths[i])
		if right {
			row.WriteString(padding)
			padding = ""
		}
		if row.WriteString(cell); i%count == count-1 || i == len(cells)-1 {
			rows = append(rows, row.String())
			row.Reset()
		} else {
			row.WriteString(", " + padding)
		}
	}
	return append(rows, note...)
}

// columnCount aims at a grid that looks square, and gives up when a few cells are much wider than the rest.
func (p *printer) columnCount(widths []int, entries int) int {
	const gap, characterAspect, mostColumns = len(", "), 2.5, 15
	widest, total := slices.Max(widths), 0
	for _, width := range widths {
		total += width + gap
	}
	cell := widest + gap
	if 3*cell+p.indent >= p.BreakLength || total <= 5*cell && widest > 6 {
		return 1
	}
	slack := math.Sqrt(float64(cell) - float64(total)/float64(entries))
	typical := max(float64(cell-3)-slack, 1)
	square := int(math.Round(math.Sqrt(characterAspect*typical*float64(len(widths))) / typical))
	return min(square, (p.BreakLength-p.indent)/cell, 4*min(p.Compact, mostColumns), mostColumns)
}
