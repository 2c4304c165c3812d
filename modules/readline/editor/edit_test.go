package editor

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/gonode/gonode/modules/readline/keys"
)

type quietHost struct{}

func (quietHost) Columns() int      { return 10 }
func (quietHost) Show(string)       {}
func (quietHost) Control(string)    {}
func (quietHost) History() []string { return []string{"bee", "}\r{", "ant"} }

// typed returns the line after input, with a bar where the cursor is.
func typed(input string) string {
	e := Editor{Host: quietHost{}, TabSize: 8, HistoryIndex: -1}
	for input != "" {
		key, _ := keys.Next(input, true)
		if input = input[len(key.Sequence):]; !e.Press(key) {
			e.Insert(key.Sequence)
		}
	}
	return e.BeforeCursor() + "|" + e.line[e.cursor:]
}

func TestEditing(t *testing.T) {
	const up, down, left = "\x1b[A", "\x1b[B", "\x1b[D"
	for input, want := range map[string]string{
		"a😀" + left + "é":          "aé|😀",
		"one two.three\x17\x17":    "one two|",
		"one two\x1bb\x0b\x01\x19": "two|one ",
		"a\x15b\x15\x19\x1by":      "a|",
		"ab\x7f\x1f":               "ab|",
		"a" + up:                   "ant|",
		"a" + up + down:            "a|",
		up + up + up:               "{|\n}",
	} {
		if got := typed(input); got != want {
			t.Errorf("%q gives %q, want %q", input, got, want)
		}
	}
}

func TestCursorStaysBetweenCharacters(t *testing.T) {
	presses := strings.Split("é,日, ,x,\x7f,\x17,\x15,\x19,\x1by,\x1f,\x1e,\x1bd,\x01,\x1b[A,\x1b[B,\x1b[C,\x1b[D", ",")
	rapid.Check(t, func(t *rapid.T) {
		if got := typed(strings.Join(rapid.SliceOf(rapid.SampledFrom(presses)).Draw(t, "keys"), "")); !utf8.ValidString(got) {
			t.Fatalf("got %q", got)
		}
	})
}
