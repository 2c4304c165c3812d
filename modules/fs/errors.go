package fs

import (
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/gonode/gonode/modules/fs/disk"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// thrown carries a script's own error through Go code.
type thrown struct{ value js.Value }

func (thrown) Error() string { return "the script threw" }

// A plainRefusal is an error of cpSync that Node makes in its native layer, with only a code.
type plainRefusal struct{ code, message string }

func (e plainRefusal) Error() string { return e.message }

// plainly words cp's refusals as cpSync does.
func plainly(err error) error {
	e, ok := errors.AsType[*disk.Refusal](err)
	switch {
	case !ok || e.Errno == syscall.EEXIST:
		return err
	case e.Code == "ERR_FS_EISDIR":
		return plainRefusal{e.Code, "Recursive option not enabled, cannot copy a directory: " + strings.TrimSuffix(e.Path, "/") + "/"}
	case strings.HasPrefix(e.Detail, "cannot "):
		return plainRefusal{e.Code, "C" + e.Detail[1:]}
	}
	return plainRefusal{e.Code, e.Detail + " " + e.Path}
}

// errorOf returns Node's error for one from a task.
func (m *module) errorOf(err error) js.Value {
	if e, ok := errors.AsType[thrown](err); ok {
		return e.value
	}
	if e, ok := errors.AsType[*disk.Error](err); ok {
		return m.rt.SystemError(e.Cause, e.Call, e.Paths...)
	}
	if e, ok := errors.AsType[*disk.Refusal](err); ok {
		return m.refusal(e)
	}
	if e, ok := errors.AsType[plainRefusal](err); ok {
		return m.rt.PlainError("Error", e.code, e.message)
	}
	if size, ok := errors.AsType[disk.TooLarge](err); ok {
		return m.rt.RangeError("ERR_FS_FILE_TOO_LARGE", "File size (%d) is greater than 2 GiB", int64(size))
	}
	return m.rt.AbortError(nil) // all that is left is the end of a context
}

var refusalShape = js.NewShape("code", "message", "path", "syscall", "errno")

func (m *module) refusal(e *disk.Refusal) *js.Object {
	code, errno := bind.ErrnoName(e.Errno), js.Int(e.Errno)
	err := m.rt.Error(e.Code, "%s", fmt.Sprintf("%s: %s returned %s (%s) %s", e.Summary, e.Call, code, e.Detail, e.Path))
	js.Define(err, "name", js.Str("SystemError"), js.Hidden)
	js.Put(err, "info", m.rt.Record(refusalShape, js.Str(code), js.Str(e.Detail), js.Str(e.Path), js.Str(e.Call), errno))
	js.Put(err, "errno", errno)
	js.Put(err, "syscall", js.Str(e.Call))
	js.Put(err, "path", js.Str(e.Path))
	return err
}

func (m *module) notImplemented(method string) *js.Object {
	return m.rt.Error("ERR_METHOD_NOT_IMPLEMENTED", "The %s method is not implemented", method)
}
