package disk

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestReadAllAroundTheSmallFileSize(t *testing.T) {
	for _, size := range []int{0, 1, smallFile - 1, smallFile, smallFile + 1, 5 * smallFile} {
		want := bytes.Repeat([]byte("0123456"), size)[:size]
		name := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(name, append([]byte("skip"), want...), 0o666); err != nil {
			t.Fatal(err)
		}
		err := WithFile(Path{name, name}, unix.O_RDONLY, 0, func(fd int) error {
			if _, err := Read(fd, make([]byte, len("skip")), -1); err != nil {
				return err
			}
			got, err := ReadAll(t.Context(), fd, false, nil)
			if !bytes.Equal(got, want) {
				t.Errorf("a file gave %d of %d bytes", len(got), size)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}

		var ends [2]int
		if err := unix.Pipe(ends[:]); err != nil {
			t.Fatal(err)
		}
		written := make(chan error)
		go func() {
			err := WriteAll(t.Context(), ends[1], want)
			_ = Close(ends[1], Yielding)
			written <- err
		}()
		got, err := ReadAll(t.Context(), ends[0], true, nil)
		if writeErr := <-written; err != nil || writeErr != nil || !bytes.Equal(got, want) {
			t.Errorf("a pipe gave %d of %d bytes: %v, %v", len(got), size, err, writeErr)
		}
		_ = Close(ends[0], Yielding)
	}
}
