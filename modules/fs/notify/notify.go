// Package notify tells a loop when files change, through inotify or kqueue. It knows no JavaScript.
package notify

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gonode/gonode/loop"
)

// An Event is a change to a watched file, or to an entry of a watched folder.
type Event struct {
	// Name leads from the watched folder to the entry. It is the base name of what is watched
	// when that itself changed.
	Name string
	// Renamed says that the name came or went. Otherwise contents or attributes changed.
	Renamed bool
}

// A Watch is a handle that reports changes beneath one path until it is closed.
type Watch struct {
	loop.Handle
	hub       *Hub
	root      string
	recursive bool
	report    func(Event)
	// cancels holds a subscription for the root, under "", and for each folder beneath it.
	cancels map[string]func()
}

// Watch runs report in the poll phase for each change to root, which is an absolute path.
func (h *Hub) Watch(root string, recursive bool, report func(Event)) (*Watch, error) {
	w := &Watch{hub: h, root: root, recursive: recursive, report: report, cancels: map[string]func(){}}
	w.Open(h.Loop, "FSEventWrap", func() { w.forget("") })
	err := w.subscribe("")
	if err == nil && recursive {
		err = w.subscribeBeneath("", false)
	}
	if err != nil {
		w.Close(nil)
		return nil, err
	}
	w.SetActive(true)
	return w, nil
}

func (w *Watch) subscribe(folder string) error {
	if w.cancels[folder] != nil || w.Closed() {
		return nil
	}
	cancel, err := w.hub.subscribe(path.Join(w.root, folder), func(e Event) { w.changed(folder, e) })
	if err == nil {
		w.cancels[folder] = cancel
	}
	return err
}

// subscribeBeneath watches the folders inside one. A new folder may have gained entries before it
// was watched, which announce reports.
func (w *Watch) subscribeBeneath(folder string, announce bool) error {
	start := path.Join(w.root, folder) + "/"
	return filepath.WalkDir(start, func(full string, entry fs.DirEntry, err error) error {
		if err != nil || full == start || w.Closed() {
			return nil //nolint:nilerr // what has gone or cannot be read is not watched
		}
		name := path.Join(folder, strings.TrimPrefix(full, path.Clean(start)+"/"))
		if entry.IsDir() {
			if err := w.subscribe(name); isLimit(err) {
				return err
			}
		}
		if announce {
			w.report(Event{name, true})
		}
		return nil
	})
}

func (w *Watch) forget(folder string) {
	for _, name := range slices.Collect(maps.Keys(w.cancels)) {
		if folder == "" || name == folder || strings.HasPrefix(name, folder+"/") {
			w.cancels[name]()
			delete(w.cancels, name)
		}
	}
}

// changed takes an event that has no name when it is about the subscribed path itself.
func (w *Watch) changed(folder string, e Event) {
	switch {
	case w.Closed() || e.Name == "" && folder != "": // the folder above reports it
		return
	case e.Name == "":
		w.report(Event{path.Base(w.root), e.Renamed})
		return
	}
	name := path.Join(folder, e.Name)
	moved := w.recursive && e.Renamed
	if moved && w.cancels[name] != nil {
		w.forget(name)
	}
	added := moved && isFolder(path.Join(w.root, name)) && w.subscribe(name) == nil
	w.report(Event{name, e.Renamed})
	if added {
		_ = w.subscribeBeneath(name, true) // past the system's limit, what is watched already carries on
	}
}

func isFolder(full string) bool {
	info, err := os.Lstat(full)
	return err == nil && info.IsDir()
}

func isLimit(err error) bool { return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) }
