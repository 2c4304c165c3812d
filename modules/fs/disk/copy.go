package disk

import (
	"cmp"
	"errors"
	"os"
	"path"
	"strings"

	"golang.org/x/sys/unix"
)

// A Copier holds the options of cp.
type Copier struct {
	Dereference, ErrorOnExist, Force, PreserveTimestamps, Recursive, VerbatimSymlinks bool
	// Flags are those of CopyFile.
	Flags int
	// Filter, if set, says whether to copy an entry.
	Filter func(from, to Path) (bool, error)
}

func refuseCopy(code, summary string, errno unix.Errno, at Path, detail string) error {
	return &Refusal{"ERR_FS_CP_" + code, summary, errno, "cp", detail, at.Given}
}

func invalidCopy(to Path, detail string) error {
	return refuseCopy("EINVAL", "Invalid src or dest", unix.EINVAL, to, detail)
}

func intoItself(from, to string, at Path) error {
	return invalidCopy(at, "cannot copy "+from+" to a subdirectory of self "+to)
}

// within reports whether inner is outer or lies inside it, going by their names alone.
func within(outer, inner string) bool {
	return strings.HasPrefix(path.Clean(inner)+"/", strings.TrimSuffix(path.Clean(outer), "/")+"/")
}

// Copy copies a file, a link or a tree, and makes the folders above its destination.
func (c *Copier) Copy(from, to Path) error { return c.copy(from, to, true) }

func (c *Copier) copy(from, to Path, top bool) error {
	if c.Filter != nil {
		if wanted, err := c.Filter(from, to); !wanted {
			return err
		}
	}
	stat := Lstat
	if c.Dereference {
		stat = Stat
	}
	source, err := stat(from)
	if err != nil {
		return err
	}
	target, err := stat(to)
	exists := err == nil
	if exists {
		err = checkOverwrite(from, to, &source, &target)
	}
	if err != nil && !IsMissing(err) {
		return err
	}
	if top {
		if err := c.prepare(from, to, &source); err != nil {
			return err
		}
	}
	switch {
	case source.Is(unix.S_IFLNK):
		return c.copyLink(from, to, exists)
	case source.Is(unix.S_IFSOCK):
		return refuseCopy("SOCKET", "Cannot copy a socket file", unix.EINVAL, to, "cannot copy a socket file: "+to.Given)
	case source.Is(unix.S_IFIFO):
		return refuseCopy("FIFO_PIPE", "Cannot copy a FIFO pipe", unix.EINVAL, to, "cannot copy a FIFO pipe: "+to.Given)
	case source.Is(unix.S_IFDIR):
		return c.copyFolder(from, to, &source, exists)
	case exists && !c.Force && c.ErrorOnExist:
		return refuseCopy("EEXIST", "Target already exists", unix.EEXIST, to, to.Given+" already exists")
	case exists && !c.Force:
		return nil
	case exists:
		if err := unix.Unlink(to.Full); err != nil {
			return Fail(err, "unlink", to)
		}
	}
	if err := CopyFile(from, to, c.Flags); err != nil || !c.PreserveTimestamps {
		return err
	}
	source, err = Stat(from) // reading it has changed its time of access
	return cmp.Or(err, Fail(unix.UtimesNano(to.Full, source.Times[:2]), "utime", to))
}

func checkOverwrite(from, to Path, source, target *Info) error {
	switch {
	case source.sameFile(target):
		return invalidCopy(to, "src and dest cannot be the same")
	case source.Is(unix.S_IFDIR) && !target.Is(unix.S_IFDIR):
		return refuseCopy("DIR_TO_NON_DIR", "Cannot overwrite non-directory with directory", unix.EISDIR, to,
			"cannot overwrite non-directory "+to.Given+" with directory "+from.Given)
	case !source.Is(unix.S_IFDIR) && target.Is(unix.S_IFDIR):
		return refuseCopy("NON_DIR_TO_DIR", "Cannot overwrite directory with non-directory", unix.ENOTDIR, to,
			"cannot overwrite directory "+to.Given+" with non-directory "+from.Given)
	}
	return nil
}

// prepare refuses a copy that would never end, and makes the folder that is to hold it.
func (c *Copier) prepare(from, to Path, source *Info) error {
	for above := to.Parent(); source.Is(unix.S_IFDIR) && above.Full != above.Parent().Full; above = above.Parent() {
		if info, err := Stat(above); err == nil && info.sameFile(source) && within(above.Full, to.Full) {
			return intoItself(from.Given, to.Given, to)
		}
	}
	if source.Is(unix.S_IFDIR) && !c.Recursive {
		return &Refusal{"ERR_FS_EISDIR", "Path is a directory", unix.EISDIR, "cp", from.Given + " is a directory (not copied)", from.Given}
	}
	_, err := MakeFolders(to.Parent(), 0o777)
	return err
}

func (c *Copier) copyFolder(from, to Path, source *Info, exists bool) error {
	entries, err := List(from, false, nil)
	if err == nil && !exists {
		err = Fail(unix.Mkdir(to.Full, 0o777), "mkdir", to)
	}
	for i := 0; err == nil && i < len(entries); i++ {
		err = c.copy(from.Join(entries[i].Name), to.Join(entries[i].Name), false)
	}
	if err != nil || exists {
		return err
	}
	return Fail(unix.Chmod(to.Full, uint32(source.Mode)), "chmod", to)
}

func (c *Copier) copyLink(from, to Path, exists bool) error {
	target, err := readLink(from, c.VerbatimSymlinks)
	if err != nil {
		return err
	}
	if exists {
		old, err := readLink(to, false)
		switch {
		case errors.Is(err, unix.EINVAL): // not a link, which the attempt to make one reports
		case err != nil:
			return err
		case IsFolder(from) && within(target, old):
			return intoItself(target, old, to)
		case IsFolder(to) && within(old, target):
			return refuseCopy("SYMLINK_TO_SUBDIRECTORY", "Cannot overwrite symlink in subdirectory of self", unix.EINVAL, to,
				"cannot overwrite "+old+" with "+target)
		default:
			if err := unix.Unlink(to.Full); err != nil {
				return Fail(err, "unlink", to)
			}
		}
	}
	return Fail(unix.Symlink(target, to.Full), "symlink", Path{Given: target}, to)
}

func readLink(link Path, verbatim bool) (string, error) {
	target, err := os.Readlink(link.Full)
	if !verbatim && !path.IsAbs(target) {
		target = path.Join(link.Parent().Full, target)
	}
	return target, Fail(err, "readlink", link)
}
