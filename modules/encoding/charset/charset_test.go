package charset

import (
	"bytes"
	"testing"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for _, c := range []struct{ label, data, want string }{
		{" Latin1\n", "\x80\x81", "€\u0081"},
		{"utf-8", "\xef\xbb\xbfa\xf0\x9f\x98", "a\ufffd"},
		{"utf-16be", "\xd8\x3d\xde\x00\xd8\x3d\x00a", "😀\ufffda"},
		{"iso-2022-jp", "\x1b$B$\"\x1b(Ba", "あa"},
	} {
		if got, _ := NewDecoder(c.label).Decode([]byte(c.data), false); string(got) != c.want {
			t.Errorf("%s: %q gives %q, want %q", c.label, c.data, got, c.want)
		}
	}
}

// FuzzDecode checks that it makes no difference where a stream is cut.
func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xef\xbb\xbfa\xf0\x9f\x98\x80\xe2"), uint(2))
	f.Add([]byte("\xff\xfe\x3d\xd8\x00\xde\x3d\xd8a"), uint(5))
	f.Add([]byte("\x82\xa0\x81\x30\x81\x30\x1b$B$\""), uint(4))
	f.Fuzz(func(t *testing.T, data []byte, cut uint) {
		cut %= uint(len(data) + 1)
		for _, label := range []string{"utf-8", "utf-16le", "windows-1251", "shift_jis", "euc-kr"} {
			d := NewDecoder(label)
			whole, _ := d.Decode(data, false)
			first, _ := d.Decode(data[:cut], true)
			second, _ := d.Decode(data[cut:], false)
			if pieces := append(bytes.Clone(first), second...); !bytes.Equal(pieces, whole) || !utf8.Valid(whole) {
				t.Errorf("%s: %q whole, and %q cut at %d", label, whole, pieces, cut)
			}
		}
	})
}
