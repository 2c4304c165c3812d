package disk

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func readPrivately(t *testing.T, name string) (data []byte) {
	t.Helper()
	err := WithFile(Path{name, name}, unix.O_RDONLY, 0, func(fd int) (err error) {
		data, err = ReadAll(t.Context(), fd, true, nil)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestReadAllOfAFileThatIsPartlyCached(t *testing.T) {
	for _, size := range []int{0, 1, 512, 4096, 5000, smallFile - 1, smallFile, smallFile + 1} {
		want := bytes.Repeat([]byte("0123456"), size)[:size]
		file, err := os.Create(filepath.Join(t.TempDir(), "file"))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := file.Write(want); err != nil || file.Sync() != nil {
			t.Fatal("cannot write the file:", err)
		}
		for _, cached := range []int64{2 * smallFile, 4096, 0} {
			if err := unix.Fadvise(int(file.Fd()), cached, 0, unix.FADV_DONTNEED); err != nil {
				t.Fatal(err)
			}
			if got := readPrivately(t, file.Name()); !bytes.Equal(got, want) {
				t.Errorf("with %d bytes cached, read %d of %d", cached, len(got), size)
			}
		}
		_ = file.Close()
	}
}

func TestReadAllOfAFileThatComesInShortReads(t *testing.T) {
	if got := readPrivately(t, "/proc/self/smaps"); !bytes.Contains(got, []byte("[stack]")) {
		t.Errorf("read only %d bytes", len(got))
	}
}
