package frame

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
)

// decode describes the messages in input, fed step bytes at a time.
func decode(input []byte, step int) string {
	d := Decoder{Limit: 1 << 20}
	out := ""
	for piece := range slices.Chunk(input, step) {
		d.Feed(piece)
		for m, violation := d.Next(); m != nil || violation != nil; m, violation = d.Next() {
			if violation != nil {
				return out + fmt.Sprint(violation.Code)
			}
			out += fmt.Sprintf("%d:%s ", m.Opcode, m.Payload)
		}
	}
	return out
}

var cases = map[string]string{
	"\x81\x02hi\x82\x7e\x00\x01x":              "1:hi 2:x ",
	"\x01\x01\xc3\x89\x01p\x80\x01\xa9":        "9:p 1:é ",
	"\x88\x04\x03\xe8ok":                       "8:\x03\xe8ok ",
	"\x81\x01\xff":                             "1007",
	"\x81\x81":                                 "1002",
	"\x80\x00":                                 "1002",
	"\x88\x01\x03":                             "1002",
	"\x82\x7f\xff\xff\xff\xff\xff\xff\xff\xff": "1009",
}

func TestDecode(t *testing.T) {
	for input, want := range cases {
		if got := decode([]byte(input), 64); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestEncodeMasks(t *testing.T) {
	for size, header := range map[int]int{5: 2, 126: 4, 70000: 10} {
		payload := bytes.Repeat([]byte{7}, size)
		encoded := Encode(Binary, payload)
		mask, masked := encoded[header:header+4], encoded[header+4:]
		for i := range masked {
			masked[i] ^= mask[i%4]
		}
		if !bytes.Equal(masked, payload) {
			t.Errorf("a payload of %d bytes changed", size)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	for input := range cases {
		f.Add([]byte(input))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		if whole, split := decode(input, len(input)+1), decode(input, 1); whole != split {
			t.Fatalf("whole %q, byte by byte %q", whole, split)
		}
	})
}
