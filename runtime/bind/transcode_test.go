package bind

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	js "github.com/gonode/gonode/runtime/engine"
)

var anyEncoding = rapid.SampledFrom([]Encoding{UTF8, UTF16LE, Latin1, ASCII, Base64, Base64URL, Hex})

func TestDecodingDoesNotDependOnChunks(t *testing.T) {
	awkward := rapid.SampledFrom([]byte("a\x80\x9f\xa0\xc3\xd8\xdc\xe0\xed\xf0\xff"))
	rapid.Check(t, func(t *rapid.T) {
		d := Decoder{Encoding: anyEncoding.Draw(t, "encoding")}
		chunks := rapid.SliceOf(rapid.SliceOfN(awkward, 0, 5)).Draw(t, "chunks")
		text := js.Str("")
		for _, chunk := range chunks {
			text = text.Concat(d.Write(chunk))
		}
		if text, want := text.Concat(d.End()), d.Encoding.Text(bytes.Join(chunks, nil)); !text.SameAs(want) {
			t.Fatalf("got %q, want %q", text, want)
		}
	})
}

func TestLengthAndWriteAgreeWithBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := anyEncoding.Draw(t, "encoding")
		text := e.Text(rapid.SliceOf(rapid.Byte()).Draw(t, "data"))
		all, room := e.Bytes(text), make([]byte, rapid.IntRange(0, 20).Draw(t, "room"))
		if n := e.ByteLength(text); n != len(all) {
			t.Fatalf("the length is %d, not %d", len(all), n)
		}
		if n := e.Write(room, text); !bytes.HasPrefix(all, room[:n]) || n < min(len(all), len(room)-3) {
			t.Fatalf("wrote %q of %q", room[:n], all)
		}
	})
}

func TestTextHasTheUnitsOfItsCharacters(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", "plain text", "é", "東", "😀", "\ufffd", "\x7f"}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(pieces.Draw(t, "pieces"), "")
		if got := js.CodeUnits(UTF8.Text([]byte(text))); !slices.Equal(got, utf16.Encode([]rune(text))) {
			t.Fatalf("%q gives %x", text, got)
		}
	})
}

func TestIsASCIIFindsAHighByteAnywhere(t *testing.T) {
	for size := range 100 {
		data := bytes.Repeat([]byte{0x7f}, size)
		for at := range data {
			if data[at]++; IsASCII(data) {
				t.Fatalf("missed byte %d of %d", at, size)
			}
			data[at]--
		}
		if !IsASCII(data) {
			t.Fatalf("refused %d bytes of ASCII", size)
		}
	}
}
