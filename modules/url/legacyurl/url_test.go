package legacyurl

import "testing"

func TestResolve(t *testing.T) {
	for _, c := range [][3]string{
		{"http://u:p@h:1/a/b?q#f", "../../c d", "http://u:p@h:1/c%20d"},
		{"http://u@h/a", "//other", "http://other/"},
		{"/one/two", ".", "/one/"},
		{"one", "../../two", "../../two"},
		{"mailto:a@b", "c@d", "mailto:c@d"},
		{"http://h/a?q", "https:x/y", "https://x/y"},
	} {
		base, _ := Parse(c[0], true)
		ref, _ := Parse(c[1], true)
		if got := base.Resolve(ref); got.String() != c[2] {
			t.Errorf("%q from %q is %q, want %q", c[1], c[0], got.String(), c[2])
		}
	}
}

// Resolving nothing drops the fragment and changes nothing else.
func FuzzParse(f *testing.F) {
	f.Add(`HTTP://a:b@[::1]:8\x?y#z`, "x:../@")
	f.Fuzz(func(t *testing.T, base, ref string) {
		u, _ := Parse(base, false)
		r, _ := Parse(ref, true)
		u = u.Resolve(r)
		got := u.Resolve(URL{})
		if u.Hash = ""; got != u {
			t.Fatalf("got %+v, want %+v", got, u)
		}
	})
}
