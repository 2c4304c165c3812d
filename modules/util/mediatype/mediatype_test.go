package mediatype

import "testing"

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		` Text/HTML ; A=b ;a=c;d;e=`: "text/html;a=b",
		`a/b;x="1;\"2" junk;y=""`:    `a/b;x="1;\"2";y=""`,
		`a/b;x="open\`:               `a/b;x="open\\"`,
	} {
		if got, ok := Parse(text); !ok || got.String() != want {
			t.Errorf("Parse(%q) = %q, want %q", text, got.String(), want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`a/b; c="d\"";é=f`)
	f.Fuzz(func(t *testing.T, text string) {
		if first, ok := Parse(text); ok {
			if again, _ := Parse(first.String()); again.String() != first.String() {
				t.Fatalf("%q, then %q", first.String(), again.String())
			}
		}
	})
}
