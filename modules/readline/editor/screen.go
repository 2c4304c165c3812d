// Package editor is the line editor behind readline and the REPL: the text, the cursor, and the escape
// sequences that keep a terminal showing them.
package editor

import (
	"strconv"
	"strings"

	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// A Host connects an editor to its terminal and its history.
type Host interface {
	// Columns returns the terminal's width.
	Columns() int
	// Show writes text, which a host that asks for a password may hide.
	Show(text string)
	// Control writes an escape sequence.
	Control(sequence string)
	// History returns earlier lines, the latest first.
	History() []string
}

// An Editor holds the line being typed.
type Editor struct {
	Host    Host
	Prompt  string
	TabSize int
	// Pasting is set while more input is already waiting: redrawing after each character would be quadratic.
	Pasting bool
	// Row is how far below the prompt's first row the terminal's cursor is.
	Row int
	// HistoryIndex is the entry being shown, or -1.
	HistoryIndex int

	state
	entered    state           // the line last taken, which Continue gives back
	typed      strings.Builder // grows the line in place, or a long paste would copy it for each character
	undo, redo []state
	killed     []string
	killIndex  int
	yanking    bool
	search     *string // what the line started with when browsing the history began
}

type state struct {
	line   string
	cursor int // in bytes
}

// A Position is a place on the screen, counted from the start of the prompt.
type Position struct{ Column, Row int }

// Continuation starts the later rows of a line that holds line breaks.
const Continuation = "| "

// Escape sequences that erase.
const (
	ClearToLineStart = "\x1b[1K"
	ClearToLineEnd   = "\x1b[0K"
	ClearLine        = "\x1b[2K"
	ClearScreenDown  = "\x1b[0J"
)

// ToColumn returns the sequence that moves the cursor within its row.
func ToColumn(x int) string { return "\x1b[" + strconv.Itoa(x+1) + "G" }

// To returns the sequence that moves the cursor to a place on the screen.
func To(x, y int) string { return "\x1b[" + strconv.Itoa(y+1) + ";" + strconv.Itoa(x+1) + "H" }

// By returns the sequence that moves the cursor from where it is.
func By(dx, dy int) string {
	step := func(distance int, back, forth string) string {
		switch {
		case distance < 0:
			return "\x1b[" + strconv.Itoa(-distance) + back
		case distance > 0:
			return "\x1b[" + strconv.Itoa(distance) + forth
		}
		return ""
	}
	return step(dx, "D", "C") + step(dy, "A", "B")
}

// Line returns the text typed so far.
func (e *Editor) Line() string { return e.line }

// BeforeCursor returns the part of the line that is left of the cursor.
func (e *Editor) BeforeCursor() string { return e.line[:e.cursor] }

// Set replaces the text on both sides of the cursor, and draws nothing.
func (e *Editor) Set(before, after string) { e.state = state{before + after, len(before)} }

// Measure returns where the cursor would be after showing text.
func (e *Editor) Measure(text string) Position {
	columns, offset, rows := e.Host.Columns(), 0, 0
	for _, c := range termtext.Strip(text) {
		switch width := termtext.RuneWidth(c); {
		case c == '\n':
			rows += max((offset+columns-1)/columns, 1)
			if offset = 0; strings.Contains(e.line, "\n") {
				offset = len(Continuation)
			}
		case c == '\t':
			offset += e.TabSize - offset%e.TabSize
		case width == 2 && (offset+1)%columns == 0:
			offset += 3 // a wide character is not split between rows
		default:
			offset += width
		}
	}
	return Position{offset % columns, rows + offset/columns}
}

// CursorPosition returns where the cursor belongs.
func (e *Editor) CursorPosition() Position { return e.Measure(e.Prompt + e.BeforeCursor()) }

func (e *Editor) move(dx, dy int) {
	if dx != 0 || dy != 0 {
		e.Host.Control(By(dx, dy))
	}
}

// Refresh draws the prompt and the line again.
func (e *Editor) Refresh() {
	end, cursor := e.Measure(e.Prompt+e.line), e.CursorPosition()
	e.move(0, -e.Row)
	e.Host.Control(ToColumn(0))
	e.Host.Control(ClearScreenDown)
	e.Host.Show(e.Prompt + strings.ReplaceAll(e.line, "\n", "\n"+Continuation))
	if end.Column == 0 {
		e.Host.Show(" ") // a terminal opens the next row only when it has something to put there
	}
	e.Host.Control(ToColumn(cursor.Column))
	e.move(0, cursor.Row-end.Row)
	e.Row = cursor.Row
}

// MoveTo puts the cursor before the byte at an offset.
func (e *Editor) MoveTo(offset int) {
	if offset = max(min(offset, len(e.line)), 0); offset == e.cursor {
		return
	}
	from := e.CursorPosition()
	e.cursor = offset
	if to := e.CursorPosition(); to.Row == from.Row {
		e.move(to.Column-from.Column, 0)
	} else {
		e.Refresh()
	}
}

// Take ends the line, and starts an empty one on the next row.
func (e *Editor) Take() string {
	e.entered = e.state
	e.MoveTo(len(e.line))
	e.Host.Show("\r\n")
	line := e.line
	e.state, e.Row, e.undo, e.redo = state{}, 0, nil, nil
	return line
}

// Continue takes back the line just taken, with a line break where the cursor was.
func (e *Editor) Continue() {
	before, after := e.entered.line[:e.entered.cursor], e.entered.line[e.entered.cursor:]
	e.state = e.entered
	e.Row = e.Measure(e.Prompt+e.line).Row + 1
	if e.Set(before+"\n", after); after == "" {
		e.Host.Show(Continuation)
	} else {
		e.Refresh()
	}
}
