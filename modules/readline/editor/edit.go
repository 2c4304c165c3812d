package editor

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gonode/gonode/modules/readline/keys"
	"github.com/gonode/gonode/runtime/inspect/termtext"
)

const maxUndo, maxKilled = 2048, 32

// Press acts on a key that moves the cursor or changes the line, and reports whether it was one.
// The caller handles the others: text, return, tab and the signals.
func (e *Editor) Press(key keys.Key) bool {
	chord := Chord(key)
	e.yanking = e.yanking && chord == "M-y"
	e.noteBrowsing(chord == "up" || chord == "down")
	switch chord {
	case "undo":
		e.restore(&e.undo, &e.redo)
	case "redo":
		e.restore(&e.redo, &e.undo)
	case "left", "C-b":
		e.MoveTo(e.previousCharacter())
	case "right", "C-f":
		e.MoveTo(e.nextCharacter())
	case "home", "C-a":
		e.MoveTo(0)
	case "end", "C-e":
		e.MoveTo(len(e.line))
	case "C-left", "M-b":
		e.MoveTo(e.previousWord())
	case "C-right", "M-f":
		e.MoveTo(e.nextWord())
	case "backspace", "C-h":
		e.remove(e.previousCharacter(), e.cursor)
	case "delete", "C-d":
		e.remove(e.cursor, e.nextCharacter())
	case "C-w", "C-backspace", "M-backspace":
		e.remove(e.previousWord(), e.cursor)
	case "C-delete", "M-d", "M-delete":
		e.remove(e.cursor, e.nextWord())
	case "C-u", "C-S-backspace":
		e.kill(0, e.cursor)
	case "C-k", "C-S-delete":
		e.kill(e.cursor, len(e.line))
	case "C-y":
		e.yank()
	case "M-y":
		e.yankOlder()
	case "C-l":
		e.Host.Control(To(0, 0))
		e.Host.Control(ClearScreenDown)
		e.Refresh()
	case "up":
		e.moveUp()
	case "down":
		e.moveDown()
	case "C-p":
		e.browse(1)
	case "C-n":
		e.browse(-1)
	default:
		return false
	}
	return true
}

// Chord names a key with its modifiers as Emacs does: "C-a", "M-f", "left".
func Chord(key keys.Key) string {
	switch {
	case key.Sequence == "\x1f":
		return "undo"
	case key.Sequence == "\x1e":
		return "redo"
	case key.Ctrl && key.Shift:
		return "C-S-" + key.Name
	case key.Ctrl:
		return "C-" + key.Name
	case key.Meta:
		return "M-" + key.Name
	}
	return key.Name
}

func (e *Editor) previousCharacter() int {
	_, size := utf8.DecodeLastRuneInString(e.BeforeCursor())
	return e.cursor - size
}

func (e *Editor) nextCharacter() int {
	_, size := utf8.DecodeRuneInString(e.line[e.cursor:])
	return e.cursor + size
}

func isWord(c rune) bool {
	return c == '_' || c < utf8.RuneSelf && (unicode.IsLetter(c) || unicode.IsDigit(c))
}

// like returns a test for the characters that run on with c: word characters, spaces, or the rest.
func like(c rune) func(rune) bool {
	return func(other rune) bool {
		return isWord(other) == isWord(c) && unicode.IsSpace(other) == unicode.IsSpace(c)
	}
}

func (e *Editor) previousWord() int {
	text := strings.TrimRightFunc(e.BeforeCursor(), unicode.IsSpace)
	last, _ := utf8.DecodeLastRuneInString(text)
	return len(strings.TrimRightFunc(text, like(last)))
}

func (e *Editor) nextWord() int {
	text := e.line[e.cursor:]
	first, _ := utf8.DecodeRuneInString(text)
	return len(e.line) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(text, like(first)), unicode.IsSpace))
}

func (e *Editor) remember() {
	if e.undo = append(e.undo, e.state); len(e.undo) > maxUndo {
		e.undo = e.undo[1:]
	}
}

func (e *Editor) restore(from, to *[]state) {
	if n := len(*from) - 1; n >= 0 {
		*to = append(*to, e.state)
		e.state, *from = (*from)[n], (*from)[:n]
		e.Refresh()
	}
}

// Replace puts text in place of the bytes from start to end, with the cursor after it.
func (e *Editor) Replace(start, end int, text string) {
	e.remember()
	e.Set(e.line[:start]+text, e.line[end:])
	e.Refresh()
}

func (e *Editor) remove(start, end int) {
	if start < end {
		e.Replace(start, end, "")
	}
}

// Insert types text at the cursor.
func (e *Editor) Insert(text string) {
	before, after := e.BeforeCursor(), e.line[e.cursor:]
	if !e.Pasting && (after != "" || e.Measure(e.Prompt+before+text).Row > e.CursorPosition().Row) {
		e.Replace(e.cursor, e.cursor, text)
		return
	}
	e.remember()
	if e.typed.String() != before {
		e.typed.Reset()
		e.typed.WriteString(before)
	}
	e.typed.WriteString(text)
	e.Set(e.typed.String(), after)
	e.Host.Show(text)
}

func (e *Editor) kill(start, end int) {
	if text := e.line[start:end]; text != "" && (len(e.killed) == 0 || e.killed[0] != text) {
		e.killed, e.killIndex = slices.Insert(e.killed[:min(len(e.killed), maxKilled-1)], 0, text), 0
	}
	e.Replace(start, end, "")
}

func (e *Editor) yank() {
	if e.yanking = len(e.killed) > 0; e.yanking {
		e.Insert(e.killed[e.killIndex])
	}
}

func (e *Editor) yankOlder() {
	if e.yanking && len(e.killed) > 1 && strings.HasSuffix(e.BeforeCursor(), e.killed[e.killIndex]) {
		start := e.cursor - len(e.killed[e.killIndex])
		e.killIndex = (e.killIndex + 1) % len(e.killed)
		e.Replace(start, e.cursor, e.killed[e.killIndex])
	}
}

// rowStart returns the offset that follows the last line break before offset.
func (e *Editor) rowStart(offset int) int { return strings.LastIndexByte(e.line[:offset], '\n') + 1 }

// moveToRow keeps the cursor's column, as far as the row that begins at start reaches.
func (e *Editor) moveToRow(start int) {
	row, _, _ := strings.Cut(e.line[start:], "\n")
	head, _ := termtext.Cut(row, termtext.Length(e.line[e.rowStart(e.cursor):e.cursor]))
	e.MoveTo(start + len(head))
}

func (e *Editor) moveUp() {
	if start := e.rowStart(e.cursor); start > 0 {
		e.moveToRow(e.rowStart(start - 1))
	} else {
		e.browse(1)
	}
}

func (e *Editor) moveDown() {
	if rest := strings.IndexByte(e.line[e.cursor:], '\n'); rest >= 0 {
		e.moveToRow(e.cursor + rest + 1)
	} else {
		e.browse(-1)
	}
}

// noteBrowsing makes the arrow keys find only entries that start as the line did when they were first pressed.
func (e *Editor) noteBrowsing(arrow bool) {
	switch {
	case arrow && e.search == nil && !strings.Contains(e.line, "\n"):
		e.search = new(e.BeforeCursor())
	case !arrow && e.search != nil:
		if e.search = nil; e.HistoryIndex == len(e.Host.History()) {
			e.HistoryIndex = -1
		}
	}
}

// browse shows the next older entry of the history for a step of 1, and the next newer for -1.
func (e *Editor) browse(step int) {
	history := e.Host.History()
	i := min(e.HistoryIndex, len(history)) + step
	if len(history) == 0 || i < -1 || i > len(history) {
		return
	}
	var text string
	if e.search != nil {
		text = *e.search
	}
	for ; 0 <= i && i < len(history); i += step {
		if entry := FromHistory(history[i]); strings.HasPrefix(entry, text) && entry != e.line {
			text = entry
			break
		}
	}
	e.HistoryIndex = i
	e.Replace(0, len(e.line), text)
}

// ToHistory folds a line with breaks into one entry, as Node's history file does: last row first, with returns between.
func ToHistory(line string) string { return reverseRows(line, "\n", "\r") }

// FromHistory undoes ToHistory.
func FromHistory(entry string) string { return reverseRows(entry, "\r", "\n") }

func reverseRows(text, from, to string) string {
	rows := strings.Split(text, from)
	slices.Reverse(rows)
	return strings.Join(rows, to)
}

// Complete extends the text before the cursor, which ends in typed, by what all the choices start with.
// If that adds nothing and list is set, it shows the choices. An empty choice separates groups.
func (e *Editor) Complete(choices []string, typed string, list bool) {
	if len(choices) == 0 {
		return
	}
	switch shared := SharedPrefix(choices); {
	case len(shared) > len(typed) && strings.HasPrefix(shared, typed):
		e.Insert(shared[len(typed):])
	case !strings.HasPrefix(typed, shared):
		e.Replace(max(e.cursor-len(typed), 0), e.cursor, shared)
	case list:
		e.Host.Show(e.grid(choices))
		e.Refresh()
	}
}

// SharedPrefix returns what all the choices that are not empty start with.
func SharedPrefix(choices []string) string {
	var shared string
	first := true
	for _, choice := range choices {
		if first && choice != "" {
			shared, first = choice, false
		}
		for choice != "" && !strings.HasPrefix(choice, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	return shared
}

// Unbounded is the width of an output that is no terminal.
const Unbounded = 1 << 30

func (e *Editor) grid(choices []string) string {
	width := 0
	for _, choice := range choices {
		width = max(width, termtext.Width(choice)+2)
	}
	perRow := max(e.Host.Columns()%Unbounded/width, 1)
	var out strings.Builder
	out.WriteString("\r\n")
	column := 0
	for i, choice := range choices {
		switch {
		case choice == "":
			out.WriteString("\r\n\r\n")
			column = 0
			continue
		case column == perRow:
			out.WriteString("\r\n")
			column = 0
		case column > 0:
			out.WriteString(strings.Repeat(" ", width-termtext.Width(choices[i-1])))
		}
		out.WriteString(choice)
		column++
	}
	if column > 0 {
		out.WriteString("\r\n\r\n")
	}
	return out.String()
}
