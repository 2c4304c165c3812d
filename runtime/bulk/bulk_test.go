package bulk

import (
	"bytes"
	"encoding/base64"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// spoiled returns text that is long enough for the vector code, with up to two bytes changed.
func spoiled(t *rapid.T, text []byte) []byte {
	for range rapid.IntRange(0, 2).Draw(t, "changes") {
		text[rapid.IntRange(0, len(text)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
	}
	return text
}

func TestAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := spoiled(t, []byte(rapid.StringN(30, 200, -1).Draw(t, "text")))
		if IsUTF8(data) != utf8.Valid(data) {
			t.Fatalf("%q is misjudged", data)
		}
		if text := string(Base64(data, false)); text != base64.StdEncoding.EncodeToString(data) {
			t.Fatalf("%q gives %s", data, text)
		}
		text := spoiled(t, base64.RawStdEncoding.AppendEncode(nil, data))
		want, err := base64.RawStdEncoding.AppendDecode([]byte("kept"), text)
		if got, ok := AppendFromBase64([]byte("kept"), text, false); ok != (err == nil) || ok && !bytes.Equal(got, want) {
			t.Fatalf("%q gives %q, want %q, %v", text, got, want, err)
		}
		if got, _ := AppendFromBase64(nil, Base64(data, true), true); !bytes.Equal(got, data) {
			t.Fatalf("%q comes back as %q", data, got)
		}
	})
}
