package glob

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct{ pattern, matches, misses string }{
		{"*.js", "a.js é.js", ".js .a.js a/b.js a.jsx"},
		{"a/**", "a/b a/b/c a/", "a a/.b b/c"},
		{"**/*.md", "a.md x/y/a.md /x/a.md", ".x/a.md ../a.md"},
		{"a/**/b", "a/b a/x/y/b a//b a/b/", "a/x a/.x/b"},
		{"{a,b{1..3},c{08..10}}", "a b2 c09 c10", "b b4 c9"},
		{"[a-c]?[!x][[:digit:]]", "aby1 c..0", "dby1 abx1 abyz"},
		{"+(ab|c).@(js|ts)", "ab.js abcab.ts", ".js a.js ab.jsts"},
		{"!(*.test).js", "a.js a.b.js", "a.test.js .a.js"},
		{"a[b{c", "a[b{c", "ab"},
		{"*(*(*(*(a))))b", "aab b", strings.Repeat("a", 100)},
	} {
		for want, names := range map[bool]string{true: c.matches, false: c.misses} {
			for name := range strings.FieldsSeq(names) {
				if Match(c.pattern, name) != want {
					t.Errorf("Match(%q, %q) = %v", c.pattern, name, !want)
				}
			}
		}
	}
}

func TestSearchFindsWhatMatches(t *testing.T) {
	root := t.TempDir()
	files := []string{"a/b/c.x", "a/.b/c.x", "a/c.x", "b/a/b/a.x", "c.x"}
	for _, file := range files {
		if err := os.MkdirAll(path.Join(root, path.Dir(file)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path.Join(root, file), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		folders := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", ".b", "*", "**", "{a,b}", "!(a)"}), 0, 4).Draw(t, "folders")
		pattern := Compile(strings.Join(append(folders, "*.x"), "/"))
		var found []string
		for e := range (&Search{Root: root, Patterns: []Pattern{pattern}}).All() {
			found = append(found, e.Path)
		}
		for _, file := range files {
			if pattern.Match(file) != slices.Contains(found, file) {
				t.Fatalf("%s: found %v", file, found)
			}
		}
	})
}

func FuzzMatch(f *testing.F) {
	f.Add("a/{b,c}/**/+([[:alpha:]]|?)", "a/b/x/y")
	f.Fuzz(func(t *testing.T, pattern, name string) {
		if Match(pattern, name); !strings.ContainsAny(name, `*?[({\`) && !Match(name, name) {
			t.Errorf("%q does not match itself", name)
		}
	})
}
