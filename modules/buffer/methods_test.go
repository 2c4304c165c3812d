package buffer

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestLastIndexFindsANeedleAcrossItsParts(t *testing.T) {
	letters := rapid.SampledFrom([]byte("ab"))
	rapid.Check(t, func(t *rapid.T) {
		start, needle := rapid.SliceOf(letters).Draw(t, "start"), rapid.SliceOfN(letters, 1, 5).Draw(t, "needle")
		for rest := range 900 {
			data := slices.Concat(start, make([]byte, rest))
			if got, want := lastIndex(data, needle), bytes.LastIndex(data, needle); got != want {
				t.Fatalf("with %d more bytes: got %d, want %d", rest, got, want)
			}
		}
	})
}
