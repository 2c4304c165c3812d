package termtext

import (
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{
		"abc": 3, "\x1b[31mred\x1b[39m": 3, "日本": 4, "e\u0301": 1, "😀": 2, "\t": 0,
		"\x1b]8;;http://a.test\x07link\x1b]8;;\x07": 4,
	} {
		if got := Width(text); got != want {
			t.Errorf("Width(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestLengthCountsCodeUnits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.String().Draw(t, "s")
		if got, want := Length(s), len(utf16.Encode([]rune(s))); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}
