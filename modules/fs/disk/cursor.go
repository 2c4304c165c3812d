package disk

import (
	"context"
	"errors"
	"io"
	"os"
	"path"

	"golang.org/x/sys/unix"
)

// A Cursor lists a folder a few entries at a time, in the order that the system keeps them.
type Cursor struct {
	root      Path
	recursive bool
	// file is the open folder, queue[0]. The garbage collector closes it if the script does not.
	file   *os.File
	queue  []string
	ctx    context.Context
	disown func() bool
}

// OpenCursor opens a folder. With recursive, the folders inside it are listed after it. The
// end of ctx closes it.
func OpenCursor(ctx context.Context, root Path, recursive bool) (*Cursor, error) {
	c := &Cursor{ctx: ctx, root: root, recursive: recursive, queue: []string{""}}
	return c, c.open(root)
}

func (c *Cursor) open(folder Path) error {
	file, err := os.OpenFile(folder.Full, os.O_RDONLY|unix.O_DIRECTORY, 0)
	if err == nil {
		c.file, c.disown = file, context.AfterFunc(c.ctx, func() { _ = file.Close() }) // nobody is left to tell
	}
	return Fail(err, "opendir", folder)
}

// Next returns up to count entries, and none at the end.
func (c *Cursor) Next(count int) (entries []Entry, err error) {
	for c.file != nil {
		children, err := c.file.ReadDir(count)
		for _, child := range children {
			if entries = append(entries, Entry{c.queue[0], child.Name(), child.Type()}); c.recursive && child.IsDir() {
				c.queue = append(c.queue, path.Join(c.queue[0], child.Name()))
			}
		}
		if !errors.Is(err, io.EOF) {
			return entries, Fail(err, "readdir")
		}
		if err = c.Close(); err == nil && len(c.queue) > 1 {
			c.queue = c.queue[1:]
			err = c.open(c.root.Join(c.queue[0]))
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// Close ends the listing.
func (c *Cursor) Close() error {
	file := c.file
	if c.file = nil; file == nil || !c.disown() {
		return nil
	}
	return Fail(file.Close(), "closedir")
}
