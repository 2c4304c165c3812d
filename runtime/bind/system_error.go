package bind

import (
	"cmp"
	"errors"
	"strconv"
	"syscall"

	js "github.com/gonode/gonode/runtime/engine"
)

// Errno returns the error number inside a Go error, or EIO if it has none.
func Errno(err error) syscall.Errno {
	errno, _ := errors.AsType[syscall.Errno](err)
	return cmp.Or(errno, syscall.EIO)
}

// SystemError returns a file system's kind of error: "ENOENT: no such file or directory, open 'a'".
// It takes no path, one, or a source and a destination.
func (r *Realm) SystemError(cause error, call string, paths ...string) *js.Object {
	errno := Errno(cause)
	message := ErrnoName(errno) + ": " + ErrnoMessage(errno) + ", " + call
	for i, path := range paths {
		message += [...]string{" '", " -> '"}[i] + path + "'"
	}
	err := r.errnoError(errno, call, message)
	for i, path := range paths {
		js.Put(err, [...]string{"path", "dest"}[i], js.Str(path))
	}
	return err
}

// ErrnoError returns a handle's kind of error: "read ECONNRESET".
func (r *Realm) ErrnoError(cause error, call string) *js.Object {
	errno := Errno(cause)
	return r.errnoError(errno, call, call+" "+ErrnoName(errno))
}

// AddressError returns a socket's kind of error: "connect ECONNREFUSED 127.0.0.1:80". A port of 0
// is left out.
func (r *Realm) AddressError(cause error, call, address string, port int) *js.Object {
	errno := Errno(cause)
	message := call + " " + ErrnoName(errno)
	if call == "listen" {
		message += ": " + ErrnoMessage(errno)
	}
	if address != "" {
		message += " " + address
	}
	if port > 0 {
		message += ":" + strconv.Itoa(port)
	}
	err := r.errnoError(errno, call, message)
	js.Put(err, "address", js.Str(address))
	if port != 0 {
		js.Put(err, "port", js.Int(port))
	}
	return err
}

func (r *Realm) errnoError(errno syscall.Errno, call, message string) *js.Object {
	err := r.NewError("Error", message)
	js.Put(err, "errno", js.Int(-int(errno)))
	js.Put(err, "code", js.Str(ErrnoName(errno)))
	js.Put(err, "syscall", js.Str(call))
	return err
}
