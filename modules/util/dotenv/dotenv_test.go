package dotenv

import (
	"maps"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	type vars = map[string]string
	for text, want := range map[string]vars{
		"# note\n\n A = b c # why\r\nB=": {"A": "b c", "B": ""},
		"export  A=1\nexport=2":          {"A": "1", "export": "2"},
		"A=\"x\\ny # z\" w\nB='\\n'":     {"A": "x\ny # z", "B": `\n`},
		"A=`one\ntwo`\nA2=a=b":           {"A": "one\ntwo", "A2": "a=b"},
		"A=\"open # x\nB=1\nB=2":         {"A": `"open # x`, "B": "2"},
		"=x\nC\n#D=1":                    {},
	} {
		if got := Parse(text); !maps.Equal(got, want) {
			t.Errorf("Parse(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("export A=\"b\nc\" # d\r\nE='")
	f.Fuzz(func(t *testing.T, text string) {
		got := Parse(text)
		for name := range got {
			if name == "" || strings.ContainsAny(name, "=\n") {
				t.Fatalf("bad name %q", name)
			}
		}
		if !maps.Equal(got, Parse(strings.ReplaceAll(text, "\n", "\r\n"))) {
			t.Fatal("CRLF changes the result")
		}
	})
}
