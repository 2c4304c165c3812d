package fs

// This file is the operations on a file's permissions, owner and times.

import (
	"math"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/fs/disk"
	js "github.com/gonode/gonode/runtime/engine"
)

func access(a *args) task {
	path, mode := a.path(0), a.checkBits(a.at(1))
	return do(func() error { return disk.Fail(unix.Access(path.Full, uint32(mode)), "access", path) })
}

func (m *module) exists(c js.Call) js.Value {
	callback := m.rt.CheckFunction(c.Argument(1), "cb")
	var t task
	if m.rt.Try(func() { t = access(&args{module: m, values: c.Arguments[:1]}) }) != nil {
		return m.rt.Call(callback, js.Undefined, js.False)
	}
	m.start(t, callbackForm, func(_, err js.Value) { m.rt.Call(callback, js.Undefined, js.Bool(err == nil)) })
	return js.Undefined
}

func (m *module) existsSync(c js.Call) js.Value {
	var path disk.Path
	ex := m.rt.Try(func() { path = m.checkPath(c.Argument(0), "path") })
	if ex != nil && js.Get(js.AsObject(ex.Value()), "code").String() == "ERR_INVALID_ARG_TYPE" {
		m.rt.WarnOnce("Passing invalid argument types to fs.existsSync is deprecated", "DeprecationWarning", "DEP0187")
	}
	return js.Bool(ex == nil && unix.Access(path.Full, unix.F_OK) == nil)
}

func chmod(a *args) task {
	path, mode := a.path(0), uint32(a.rt.CheckFileMode(a.at(1), "mode"))
	return do(func() error { return disk.Fail(unix.Chmod(path.Full, mode), "chmod", path) })
}

func fchmod(a *args) task {
	mode, fd := uint32(a.rt.CheckFileMode(a.at(1), "mode")), a.fd()
	return do(func() error { return disk.Fail(unix.Fchmod(fd, mode), "fchmod") })
}

func (a *args) owner() (uid, gid int) {
	return a.rt.CheckInteger(a.at(1), "uid", -1, math.MaxUint32), a.rt.CheckInteger(a.at(2), "gid", -1, math.MaxUint32)
}

func (a *args) changeOwner(call string, change func(string, int, int) error) task {
	path := a.path(0)
	uid, gid := a.owner()
	return do(func() error { return disk.Fail(change(path.Full, uid, gid), call, path) })
}

func chown(a *args) task  { return a.changeOwner("chown", unix.Chown) }
func lchown(a *args) task { return a.changeOwner("lchown", unix.Lchown) }

func fchown(a *args) task {
	uid, gid := a.owner()
	fd := a.fd()
	return do(func() error { return disk.Fail(unix.Fchown(fd, uid, gid), "fchown") })
}

func (a *args) times(accessName, changeName string) []unix.Timespec {
	return []unix.Timespec{disk.Timespec(a.seconds(1, accessName)), disk.Timespec(a.seconds(2, changeName))}
}

func (a *args) changeTimes(call string, flags int) task {
	path, times := a.path(0), a.times("time", "time")
	return do(func() error { return disk.Fail(unix.UtimesNanoAt(unix.AT_FDCWD, path.Full, times, flags), call, path) })
}

func utimes(a *args) task  { return a.changeTimes("utime", 0) }
func lutimes(a *args) task { return a.changeTimes("lutime", unix.AT_SYMLINK_NOFOLLOW) }

func futimes(a *args) task {
	times, fd := a.times("atime", "mtime"), a.fd()
	return do(func() error { return disk.Fail(disk.SetTimes(fd, times), "futime") })
}
