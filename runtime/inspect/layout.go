package inspect

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// A block is an object being written: base open entries close. It is first written as if on one line,
// with a separator after each entry, and most blocks stay that way.
type block struct {
	base, open, close string
	list              bool // the entries have no keys, so they may stand in columns
	numbers           int  // how many of the first entries are numbers, which align to the right
	start, body       int  // where it and its entries start in the printer's out
	first             int  // where its entries start in the printer's ends
}

const separator = ", "

func (p *printer) begin(b *block) {
	switch b.start = len(p.out); {
	case b.base == "":
		p.write(b.open)
	case p.Compact == CompactAlways:
		p.write(b.open + " " + b.base)
	default:
		p.write(b.base + " " + b.open)
	}
	p.write(" ")
	b.body, b.first = len(p.out), len(p.ends)
}

func (p *printer) endEntry() {
	p.ends = append(p.ends, len(p.out))
	p.write(separator)
}

func (p *printer) entry(text string) {
	p.write(text)
	p.endEntry()
}

// count returns how many entries a block has so far.
func (p *printer) count(b *block) int { return len(p.ends) - b.first }

// entries returns a copy of a block's entries.
func (p *printer) entries(b *block) []string {
	entries, text, from := make([]string, p.count(b)), string(p.out[b.body:]), 0
	for i, end := range p.ends[b.first:] {
		entries[i], from = text[from:end-b.body], end-b.body+len(separator)
	}
	return entries
}

// rewrite starts a block again, with the given entries.
func (p *printer) rewrite(b *block, entries []string) {
	p.out, p.ends = p.out[:b.start], p.ends[:b.first]
	p.begin(b)
	for _, entry := range entries {
		p.entry(entry)
	}
}

const blankLine = "\n                                                                "

func spaces(n int) string {
	if n < len(blankLine) {
		return blankLine[1:][:max(n, 0)]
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

// arrange ends a block whose entries are at the given level of nesting.
func (p *printer) arrange(b *block, level int) {
	if p.Compact == CompactAlways {
		p.arrangeDense(b)
		return
	}
	if p.Compact >= 1 {
		var rows []string
		if b.list && p.count(b) > 6 {
			rows = p.columns(b)
		}
		// Only the innermost levels share a line.
		const margin = 10
		if rows != nil {
			p.rewrite(b, rows)
		} else if p.lastLevel-level < p.Compact && bytes.IndexByte(p.out[b.body:], '\n') < 0 &&
			p.fits(b, p.count(b)+p.indent+termtext.Length(b.open)+termtext.Length(b.base)+margin) {
			p.onOneLine(b)
			return
		}
	}
	newLine := p.newLine()
	p.onLines(b, newLine, newLine[:len(newLine)-2])
}

// arrangeDense is the layout of compact: true, where braces never get a line of their own.
func (p *printer) arrangeDense(b *block) {
	switch {
	case p.fits(b, 0):
		p.onOneLine(b)
	case b.base == "" && len(b.open) == 1:
		p.onLines(b, " ", " ")
	default:
		p.onLines(b, p.newLine(), " ")
	}
}

// newLine returns what starts the line of an entry.
func (p *printer) newLine() string {
	if n := len("\n") + p.indent + 2; n <= len(blankLine) {
		return blankLine[:n]
	}
	return "\n" + spaces(p.indent+2)
}

func (p *printer) onOneLine(b *block) {
	p.out, p.ends = append(p.out[:max(len(p.out)-len(separator), b.body)], ' '), p.ends[:b.first]
	p.write(b.close)
}

// onLines moves a block's entries apart, the last first, so that each but the first starts a line. What
// is given comes before the first and after the last.
func (p *printer) onLines(b *block, before, after string) {
	newLine, ends := p.newLine(), p.ends[b.first:]
	end := b.body
	if len(ends) > 0 {
		end = ends[len(ends)-1] + (len(ends)-1)*(len(newLine)-len(" "))
	}
	end += len(before) - len(" ")
	out := slices.Grow(p.out, max(end-len(p.out), 0))[:end]
	for i := len(ends) - 1; i > 0; i-- {
		entry := p.out[ends[i-1]+len(separator) : ends[i]]
		end -= copy(out[end-len(entry):], entry)
		end -= copy(out[end-len(newLine):], newLine) + len(",")
		out[end] = ','
	}
	if len(ends) > 0 {
		copy(out[end-(ends[0]-b.body):], p.out[b.body:ends[0]])
	}
	copy(out[b.body-len(" "):], before)
	p.out, p.ends = append(append(out, after...), b.close...), p.ends[:b.first]
}

// fits reports whether the entries have room on a line of which some is already used.
func (p *printer) fits(b *block, used int) bool {
	count := p.count(b)
	room := p.BreakLength - used - count
	if count > room || b.base != "" && strings.Contains(b.base, "\n") {
		return false
	}
	text := view(p.out[b.body:])
	if room += count * len(separator); len(text) <= room {
		return true
	} else if p.Colors {
		text = termtext.Strip(text)
	}
	return termtext.Length(text) <= room
}

// columns sets many short entries in a grid, and returns its rows, or nil if they make none.
func (p *printer) columns(b *block) []string {
	entries := p.entries(b)
	cells, note := entries, []string(nil)
	if len(cells) > p.MaxArrayLength {
		cells, note = cells[:len(cells)-1], cells[len(cells)-1:] // "... n more items"
	}
	widths := make([]int, len(cells))
	for i, cell := range cells {
		widths[i] = width(cell)
	}
	count := p.columnCount(widths, len(entries))
	if count <= 1 {
		return nil
	}
	columnWidths := make([]int, count)
	for i, width := range widths {
		columnWidths[i%count] = max(columnWidths[i%count], width)
	}
	right := b.numbers >= len(entries)

	rows := entries[:0] // a row takes the place of cells that have been read
	var grid strings.Builder
	grid.Grow(len(cells) * (slices.Max(columnWidths) + len(separator)))
	for i, rowStart := 0, 0; i < len(cells); i++ {
		padding := spaces(columnWidths[i%count] - widths[i])
		if right {
			grid.WriteString(padding)
			padding = ""
		}
		if grid.WriteString(cells[i]); i%count == count-1 || i == len(cells)-1 {
			rows, rowStart = append(rows, grid.String()[rowStart:]), grid.Len()
		} else {
			grid.WriteString(separator)
			grid.WriteString(padding)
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
