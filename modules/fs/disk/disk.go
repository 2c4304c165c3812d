// Package disk holds the blocking work behind node:fs, with libuv's behaviour and the details that
// Node's errors report. It knows no JavaScript, and is safe on any goroutine.
package disk

import (
	"errors"
	"path"
	"strings"

	"golang.org/x/sys/unix"
)

// A Path names a file twice: as the script gave it, for messages, and in full, for the kernel.
type Path struct{ Given, Full string }

// Join returns the path of an entry in a folder.
func (p Path) Join(name string) Path { return Path{path.Join(p.Given, name), p.Full + "/" + name} }

// Parent drops the last name. It does not work out "..", which would be wrong after a link.
func (p Path) Parent() Path { return Path{parent(p.Given), parent(p.Full)} }

func parent(name string) string {
	dir, _ := path.Split(strings.TrimRight(name, "/"))
	if trimmed := strings.TrimRight(dir, "/"); trimmed != "" {
		return trimmed
	}
	if path.IsAbs(name) {
		return "/"
	}
	return "."
}

// A Pace is how to make a system call that waits for the file system, but never for another goroutine.
type Pace uint8

const (
	// Yielding lets Go run other goroutines, and collect garbage, for as long as the call takes.
	Yielding Pace = iota
	// Direct saves telling the scheduler, and makes a collection wait for the call. That suits a process's
	// main script, which is waiting anyway.
	Direct
)

// An Error is a system call's failure.
type Error struct {
	Cause error
	// Call is Node's name for the system call.
	Call  string
	Paths []string
}

func (e *Error) Error() string {
	return e.Call + " " + strings.Join(e.Paths, " ") + ": " + e.Cause.Error()
}
func (e *Error) Unwrap() error { return e.Cause }

// Fail returns an *Error, or nil if cause is nil.
func Fail(cause error, call string, paths ...Path) error {
	if cause == nil {
		return nil
	}
	e := &Error{Cause: cause, Call: call}
	for _, p := range paths {
		e.Paths = append(e.Paths, p.Given)
	}
	return e
}

// A Refusal is a failure that Node finds for itself and gives a code, such as copying a folder
// into itself.
type Refusal struct {
	Code, Summary string
	Errno         unix.Errno
	Call, Detail  string
	Path          string
}

func (r *Refusal) Error() string { return r.Summary + ": " + r.Detail }

// IsMissing reports whether err says that there is no such file.
func IsMissing(err error) bool { return errors.Is(err, unix.ENOENT) }

// retry repeats a system call that a signal interrupts.
func retry[T any](call func() (T, error)) (T, error) {
	for {
		if result, err := call(); err == nil || !errors.Is(err, unix.EINTR) {
			return result, err
		}
	}
}
