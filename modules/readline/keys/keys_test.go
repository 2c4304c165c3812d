package keys

import (
	"strings"
	"testing"
)

func TestNext(t *testing.T) {
	for _, want := range []Key{
		{Sequence: "Q", Name: "q", Shift: true},
		{Sequence: "é"},
		{Sequence: "\x03", Name: "c", Ctrl: true},
		{Sequence: "\x1bb", Name: "b", Meta: true},
		{Sequence: "\x1b[1;5D", Name: "left", Code: "[D", Ctrl: true},
		{Sequence: "\x1b[3~", Name: "delete", Code: "[3~"},
		{Sequence: "\x1bOQ", Name: "f2", Code: "OQ"},
		{Sequence: "\x1b[200~", Name: "paste-start", Code: "[200~"},
	} {
		if got, ok := Next(want.Sequence+"x", false); !ok || got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

// A key does not depend on how its bytes were split between reads.
func FuzzNext(f *testing.F) {
	f.Add("\x1b\x1b[[1;5é")
	f.Fuzz(func(t *testing.T, input string) {
		if input == "" {
			return
		}
		key, ok := Next(input, false)
		if !ok {
			return
		}
		if again, _ := Next(key.Sequence, false); again != key || !strings.HasPrefix(input, key.Sequence) {
			t.Fatalf("got %+v, then %+v", key, again)
		}
	})
}
