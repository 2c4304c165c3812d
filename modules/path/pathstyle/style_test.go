package pathstyle

import (
	"path"
	"testing"

	"pgregory.net/rapid"
)

func TestPosixProperties(t *testing.T) {
	cwd := func() string { return "/home/user" }
	paths := rapid.StringMatching(`(/|\.|\.\.|a|é\.b){0,8}`)
	rapid.Check(t, func(t *rapid.T) {
		from, to := paths.Draw(t, "from"), paths.Draw(t, "to")
		want := path.Join(cwd(), to)
		if path.IsAbs(to) {
			want = path.Clean(to)
		}
		if got := Posix.Resolve(cwd, from, Posix.Relative(cwd, from, to)); got != want {
			t.Errorf("the way from %q to %q leads to %q, want %q", from, to, got, want)
		}
		if normal := Posix.Normalize(to); Posix.Normalize(normal) != normal || Posix.Resolve(cwd, normal) != want {
			t.Errorf("%q is normalised to %q", to, normal)
		}
	})
}
