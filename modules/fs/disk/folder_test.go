package disk

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestListAgreesWithGoOnAFolderThatTakesSeveralReads(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("d", 200), strings.Repeat("é", 40))
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.MkdirAll(dir+"/.folder", 0o700))
	must(os.Symlink("nowhere", dir+"/..link"))
	must(unix.Mkfifo(dir+"/fifo", 0o600))
	for i := range 250 {
		must(os.WriteFile(fmt.Sprintf("%s/%s%d", dir, strings.Repeat("n", i), i), nil, 0o600))
	}
	for _, dir := range []string{dir, dir + "/.folder"} {
		children, err := os.ReadDir(dir)
		must(err)
		var want []Entry
		for _, child := range children {
			want = append(want, Entry{Name: child.Name(), Type: child.Type()})
		}
		got, err := List(Path{dir, dir}, false, nil)
		if must(err); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
