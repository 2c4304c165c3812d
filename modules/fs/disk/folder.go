package disk

import (
	"context"
	"encoding/binary"
	"errors"
	"io/fs"
	"math/bits"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// An Entry is one name in a listing.
type Entry struct {
	// Folder leads from the folder that was listed to the one that holds the entry.
	Folder, Name string
	Type         fs.FileMode
}

// List returns a folder's entries, sorted. With recursive, those of the folders inside follow,
// level by level.
func List(root Path, recursive bool, room *Room) (entries []Entry, err error) {
	if room == nil {
		room = new(Room)
	}
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		folder, first := root, len(entries)
		if queue[0] != "" {
			folder = root.Join(queue[0])
		}
		if entries, err = appendEntries(entries, folder.Full, room); err != nil {
			return nil, Fail(err, "scandir", folder)
		}
		children := entries[first:]
		sortByName(children)
		for i, child := range children {
			children[i].Folder = queue[0]
			if recursive && (child.Type.IsDir() || child.Type == fs.ModeSymlink && IsFolder(folder.Join(child.Name))) {
				queue = append(queue, path.Join(queue[0], child.Name))
			}
		}
	}
	return entries, nil
}

// sortByName first sorts numbers that hold the start of a name and its place, which is several times
// quicker than comparing names and moving entries. Only names that start alike are then compared.
func sortByName(entries []Entry) {
	placeBits := bits.Len(uint(len(entries)))
	keys, unsorted := make([]uint64, 0, 64), append(make([]Entry, 0, 64), entries...)
	for place, e := range entries {
		var start [8]byte
		copy(start[:], e.Name)
		keys = append(keys, binary.BigEndian.Uint64(start[:])>>placeBits<<placeBits|uint64(place))
	}
	slices.Sort(keys)
	alike := 0
	for i, key := range keys {
		entries[i] = unsorted[key&(1<<placeBits-1)]
		if i+1 == len(keys) || keys[i+1]>>placeBits != key>>placeBits {
			if i > alike {
				slices.SortFunc(entries[alike:i+1], func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
			}
			alike = i + 1
		}
	}
}

// MakeFolders makes a folder and those above it, and returns the path of the first that it
// made, or "".
func MakeFolders(p Path, mode int) (first string, err error) {
	err = unix.Mkdir(p.Full, uint32(mode))
	if above := p.Parent(); IsMissing(err) && p.Full != "" && above.Full != p.Full {
		if first, err = MakeFolders(above, mode); err != nil {
			return "", Fail(errors.Unwrap(err), "mkdir", p)
		}
		err = unix.Mkdir(p.Full, uint32(mode))
	}
	switch {
	case err == nil && first == "":
		return p.Given, nil
	case err == nil || IsFolder(p):
		return first, nil
	case errors.Is(err, unix.EEXIST):
		if _, dangling := Stat(p); dangling != nil {
			err = errors.Unwrap(dangling)
		}
	}
	return "", Fail(err, "mkdir", p)
}

// MakeTemporary makes a folder whose name is a prefix and six random characters.
func MakeTemporary(prefix Path) (Path, error) {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	for {
		var suffix [6]byte
		for i := range suffix {
			suffix[i] = alphabet[rand.IntN(len(alphabet))]
		}
		p := Path{prefix.Given + string(suffix[:]), prefix.Full + string(suffix[:])}
		if err := unix.Mkdir(p.Full, 0o700); !errors.Is(err, unix.EEXIST) {
			return p, Fail(err, "mkdtemp", Path{Given: prefix.Given + "XXXXXX"})
		}
	}
}

// Realpath resolves every link in a path. Its error names the part that is missing.
func Realpath(p Path) (string, error) {
	resolved, err := filepath.EvalSymlinks(p.Full)
	if err == nil {
		return resolved, nil
	}
	failed, ok := errors.AsType[*fs.PathError](err)
	info, statErr := Stat(p)
	switch {
	case ok && statErr == nil && (info.Is(unix.S_IFIFO) || info.Is(unix.S_IFSOCK)):
		return failed.Path, nil // a link in /proc to something that has no name
	case ok:
		return "", Fail(err, "lstat", Path{Given: failed.Path})
	case statErr != nil:
		return "", statErr
	}
	return "", Fail(err, "realpath", p)
}

// A Removal holds the options of rm.
type Removal struct {
	Recursive, Force bool
	Retries          int
	// Each retry waits this much longer than the one before.
	Delay time.Duration
}

// Remove removes a file, or a folder with all that is in it.
func (r Removal) Remove(ctx context.Context, p Path) error {
	info, err := Lstat(p)
	switch {
	case r.Force && IsMissing(err):
		return nil
	case err != nil:
		return err
	case !info.Is(unix.S_IFDIR):
		return Fail(unix.Unlink(p.Full), "unlink", p)
	case !r.Recursive:
		return &Refusal{"ERR_FS_EISDIR", "Path is a directory", unix.EISDIR, "rm", "is a directory", p.Given}
	}
	passing := []unix.Errno{unix.EBUSY, unix.EMFILE, unix.ENFILE, unix.ENOTEMPTY, unix.EPERM}
	for attempt := 1; ; attempt++ {
		err := os.RemoveAll(p.Full)
		if errno, _ := errors.AsType[unix.Errno](err); attempt > r.Retries || !slices.Contains(passing, errno) {
			return Fail(err, "rm", p)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Duration(attempt) * r.Delay):
		}
	}
}
