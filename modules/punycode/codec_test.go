package punycode

import (
	"strings"
	"testing"

	"golang.org/x/net/idna"
)

// FuzzCodec checks that decode undoes encode, that encode agrees with x/net, and that any text may be decoded.
func FuzzCodec(f *testing.F) {
	for _, text := range []string{"mañana", "他们为什么不说中文", "a-😀-b", "99999999999a", "é-a"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = decode(text)
		text = strings.ToValidUTF8(text, "")
		encoded, err := encode([]rune(text))
		if err != nil {
			t.Skip(err)
		}
		if back, err := decodeText(encoded); back != text {
			t.Errorf("%q became %q and then %q: %v", text, encoded, back, err)
		}
		if theirs, err := idna.Punycode.ToASCII(text); err == nil && theirs != text && !strings.ContainsAny(text, ".-") && theirs != "xn--"+encoded {
			t.Errorf("%q became %q, want %q", text, encoded, theirs)
		}
	})
}
