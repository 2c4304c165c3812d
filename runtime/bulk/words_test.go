package bulk

import (
	"bytes"
	"encoding/hex"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestHexAgreesWithTheStandardLibraryOnEveryByteInEveryPlace(t *testing.T) {
	for at := range 19 {
		for b := range 256 {
			text := []byte("0123456789abcDEFfA7")
			text[at] = byte(b)
			want, _ := hex.AppendDecode([]byte("kept"), text)
			if got := AppendFromHex([]byte("kept"), text); !bytes.Equal(got, want) {
				t.Fatalf("%q gives %q, want %q", text, got, want)
			}
			if got := string(Hex(text)); got != hex.EncodeToString(text) {
				t.Fatalf("%q gives %s", text, got)
			}
		}
	}
}

func TestSwapReversesEachElement(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]int{2, 4, 8}).Draw(t, "size")
		length := size * rapid.IntRange(0, 9).Draw(t, "elements")
		data := rapid.SliceOfN(rapid.Byte(), length, length).Draw(t, "data")
		want := slices.Clone(data)
		for element := range slices.Chunk(want, size) {
			slices.Reverse(element)
		}
		if Swap(data, size); !bytes.Equal(data, want) {
			t.Fatalf("got %x, want %x", data, want)
		}
	})
}
