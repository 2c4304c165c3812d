package weburl

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestParse(t *testing.T) {
	for _, c := range []struct{ input, base, want string }{
		{" HTTP://Example.COM:80/a/./b/../c d?q='#f`\n", "", "http://example.com/a/c%20d?q=%27#f%60"},
		{`https:\\u:p:@@host\x`, "", "https://u:p%3A%40@host/x"},
		{"http://0x7f.1/", "", "http://127.0.0.1/"},
		{"http://[::FFFF:1.2.3.4]:081", "", "http://[::ffff:102:304]:81/"},
		{"http://faß.de", "", "http://xn--fa-hia.de/"},
		{"data:x #y", "", "data:x%20#y"},
		{"web:/.//p", "", "web:/.//p"},
		{"../../x", "file:///C:/a/b", "file:///C:/x"},
		{"?n", "ws://h/p?o#f", "ws://h/p?n"},
		{"#n", "mailto:a@b?s", "mailto:a@b?s#n"},
		{"x", "mailto:a@b", ""},
		{"http://h:65536", "", ""},
		{"http://1.2.3.256", "", ""},
		{"http://a b/", "", ""},
	} {
		var base *URL
		if parsed, ok := Parse(c.base, nil); ok {
			base = &parsed
		}
		got := ""
		if u, ok := Parse(c.input, base); ok {
			got = u.String()
		}
		if got != c.want {
			t.Errorf("Parse(%q, %q) = %q, want %q", c.input, c.base, got, c.want)
		}
	}
}

func TestFormRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pairs := rapid.SliceOf(rapid.Make[Pair]()).Draw(t, "pairs")
		if got := ParseForm(FormatForm(pairs)); !slices.Equal(got, pairs) {
			t.Fatalf("got %q", got)
		}
	})
}

// An href parses to itself.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"//u@h:1/../%2e?#", "file:c|/..", "x:/..//a", "ws://[1::]/é", "a: ?"} {
		f.Add(seed)
	}
	base, _ := Parse("http://host/a/b?c", nil)
	f.Fuzz(func(t *testing.T, input string) {
		u, ok := Parse(input, &base)
		if !ok {
			return
		}
		if again, ok := Parse(u.String(), nil); !ok || again != u {
			t.Fatalf("%q gives %q, then %q", input, u.String(), again.String())
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		base, _ := Parse("http://127.0.0.1:8080", nil)
		Parse("/users?id=42", &base)
	}
}
