package urlpattern

import (
	"strings"
	"testing"
)

// FuzzCompile checks that any text is either refused, or has a path whose normal form is a pattern too.
func FuzzCompile(f *testing.F) {
	for _, text := range []string{"*\n*", "http{s}?://u:p@:a.b:8(0|1)/:c*/{d}?(\\d+)?q#h", "[::1]:", "a://{", "/(?x)\\", ":@", "/*{*}+:é"} {
		f.Add(text)
	}
	special := func(Component, string) bool { return true }
	f.Fuzz(func(t *testing.T, text string) {
		in, err := Split(text, special)
		if err != nil {
			return
		}
		first, err := Compile(in, nil, special)
		if err != nil {
			return
		}
		second, err := Compile(Init{Pathname: first[Pathname].Pattern}, nil, special)
		// As on Node, dropping what stood before a wildcard makes it a modifier of the group before.
		merged := strings.ContainsAny(text, "\t\n\r") || strings.Contains(first[Pathname].Pattern, "**")
		if !merged && (err != nil || len(second[Pathname].Names) != len(first[Pathname].Names)) {
			t.Errorf("%q became %q and then %q: %v", text, first[Pathname].Pattern, second[Pathname].Pattern, err)
		}
	})
}
