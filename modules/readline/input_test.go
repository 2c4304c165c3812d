package readline

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLineEndFindsTheFirstEnding(t *testing.T) {
	ending := regexp.MustCompile("\r\n|[\r\n\u2028\u2029]")
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", "plain text", "\t", "\x0e", "é", "€", "\r", "\n", "\u2028", "\u2029"}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(pieces.Draw(t, "pieces"), "")
		want := append(ending.FindStringIndex(text), -1, -1)
		if at, size := lineEnd([]byte(text)); at != want[0] || at+size != want[1] {
			t.Fatalf("%q: %d bytes at %d, want %v", text, size, at, want[:2])
		}
	})
}
