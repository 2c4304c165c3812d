package codec

import (
	"bytes"
	"errors"
	"testing"

	"pgregory.net/rapid"
)

// pump passes input through a codec in pieces, and returns the output and how much input was used.
func pump(c Codec, input []byte, piece, room int, between, last Flush) (output []byte, used int, err error) {
	buffer := make([]byte, room)
	for done := false; !done; {
		next, flush := input[:min(piece, len(input))], between
		if input, done = input[len(next):], len(next) == len(input); done {
			flush = last
		}
		for written := room; written == room; {
			var n int
			n, written, err = c.Process(next, buffer, flush)
			next, used, output = next[max(n, 0):], used+n, append(output, buffer[:written]...)
			if err != nil {
				return output, used, err
			}
		}
	}
	return output, used, nil
}

func TestAnySplitGivesTheSameData(t *testing.T) {
	var cache Cache
	rapid.Check(t, func(t *rapid.T) {
		options := Options{
			Format: rapid.SampledFrom([]Format{Raw, Zlib, Gzip, Brotli, Zstd}).Draw(t, "format"),
			Level:  rapid.IntRange(0, 6).Draw(t, "level"), WindowBits: 15, PledgedSize: -1,
		}
		plain := bytes.Repeat(rapid.SliceOfN(rapid.Byte(), 1, 50).Draw(t, "pattern"), rapid.IntRange(1, 200).Draw(t, "repeats"))
		size := rapid.IntRange(1, 2000)
		between := rapid.SampledFrom([]Flush{None, Sync}).Draw(t, "flush")
		packed, _, err := pump(cache.NewEncoder(options), plain, size.Draw(t, "piece"), size.Draw(t, "room"), between, Finish)
		if err != nil {
			t.Fatal(err)
		}
		padded := append(bytes.Clone(packed), make([]byte, 8)...)
		got, used, err := pump(cache.NewDecoder(options), padded, size.Draw(t, "piece"), size.Draw(t, "room"), None, Finish)
		if err != nil || !bytes.Equal(got, plain) || used != len(packed) {
			t.Fatalf("got %d of %d bytes from %d of %d, error %v", len(got), len(plain), used, len(packed), err)
		}
		cut := packed[:rapid.IntRange(0, len(packed)-1).Draw(t, "cut")]
		got, _, err = pump(cache.NewDecoder(options), cut, len(packed), 4096, None, Finish)
		if e, ok := errors.AsType[*Error](err); !ok || e.Code != "Z_BUF_ERROR" || !bytes.HasPrefix(plain, got) {
			t.Fatalf("%d of %d bytes gave error %v", len(cut), len(packed), err)
		}
	})
}

func TestFlushedDataDecodesAtOnce(t *testing.T) {
	var cache Cache
	for _, format := range []Format{Raw, Zlib, Gzip, Brotli, Zstd} {
		options := Options{Format: format, Level: 1, WindowBits: 15, PledgedSize: -1}
		encoder, decoder := cache.NewEncoder(options), cache.NewDecoder(options)
		for _, message := range []string{"first", "second, second, second"} {
			packed, _, _ := pump(encoder, []byte(message), 100, 100, Sync, Sync)
			if got, _, err := pump(decoder, packed, 100, 100, None, None); string(got) != message {
				t.Errorf("format %d: got %q, %v, want %q", format, got, err, message)
			}
		}
		decoder.Close()
	}
}

func FuzzHeaders(f *testing.F) {
	f.Add([]byte("\x1f\x8b\x08\x1e\x00\x00\x00\x00\x00\x03\x01\x00xname\x00comment\x00"))
	f.Add([]byte("\x78\xbb\x04\x09\x01\xa5"))
	var cache Cache
	f.Fuzz(func(t *testing.T, data []byte) {
		whole, _, wholeErr := pump(cache.NewDecoder(Options{Format: Detect}), data, len(data)+1, 4096, None, Finish)
		split, _, splitErr := pump(cache.NewDecoder(Options{Format: Detect}), data, 1, 4096, None, Finish)
		if (wholeErr == nil) != (splitErr == nil) || wholeErr == nil && !bytes.Equal(whole, split) {
			t.Fatalf("whole: %v, byte by byte: %v", wholeErr, splitErr)
		}
	})
}
