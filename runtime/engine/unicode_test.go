package engine

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestWideAgreesWithGo(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"a", "plain text", "é", "\u0080", "\u07ff", "\u0800", "東", "\ucfff", "\ud7ff", "\ufffd", "😀",
		"\x80", "\xbf", "\xc0", "\xc1", "\xc2", "\xe0", "\xe1", "\xec\x80", "\xed\xa0", "\xf0", "\xff",
	})
	rapid.Check(t, func(t *rapid.T) {
		s := strings.Join(rapid.SliceOf(piece).Draw(t, "before"), "") + "é" + strings.Join(rapid.SliceOf(piece).Draw(t, "after"), "")
		if text, valid := Wide(s); !slices.Equal(CodeUnits(text), utf16.Encode([]rune(s))) || valid != utf8.ValidString(s) {
			t.Fatalf("%q gives %x, %v", s, CodeUnits(text), valid)
		}
	})
}

func TestCodeUnitsBecomeUTF8AsInGo(t *testing.T) {
	unit := rapid.SampledFrom([]uint16{'a', 'b', 'c', 'd', 0, 0x7f, 'e', 'f', 0x80, 0x100, 0x7ff, 0x800, 0x7fff, 0x8000, 0xd7ff, 0xd83d, 0xde00, 0xe000, 0xffff})
	rapid.Check(t, func(t *rapid.T) {
		units := rapid.SliceOf(unit).Draw(t, "units")
		want := string(utf16.Decode(units))
		if got := string(AppendUTF8(nil, units)); got != want || UTF8Length(units) != len(want) || ToString(UTF16(units)) != want {
			t.Fatalf("%x gives %q, want %q", units, got, want)
		}
		if low := AppendLowBytes(nil, units); !slices.EqualFunc(low, units, func(b byte, unit uint16) bool { return b == byte(unit) }) {
			t.Fatalf("%x has the low bytes %x", units, low)
		}
	})
}
