package fs

// This file is the operations that make, remove and follow names.

import (
	"cmp"
	"errors"
	"math"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/fs/disk"
	"github.com/gonode/gonode/modules/stream"
	js "github.com/gonode/gonode/runtime/engine"
)

func rename(a *args) task {
	from, to := a.checkPath(a.at(0), "oldPath"), a.checkPath(a.at(1), "newPath")
	return do(func() error { return disk.Fail(unix.Rename(from.Full, to.Full), "rename", from, to) })
}

func link(a *args) task {
	from, to := a.checkPath(a.at(0), "existingPath"), a.checkPath(a.at(1), "newPath")
	return do(func() error { return disk.Fail(unix.Link(from.Full, to.Full), "link", from, to) })
}

func symlink(a *args) task {
	if kind := a.at(2); !js.IsNullish(kind) && !(js.IsString(kind) && strings.Contains(" dir file junction ", " "+kind.String()+" ")) {
		panic(a.rt.InvalidArgValue("type", kind, "must be one of: 'dir', 'file', 'junction', null, undefined"))
	}
	target, path := a.checkPath(a.at(0), "target"), a.path(1)
	return do(func() error { return disk.Fail(unix.Symlink(target.Given, path.Full), "symlink", target, path) })
}

func unlink(a *args) task {
	path := a.path(0)
	return do(func() error { return disk.Fail(unix.Unlink(path.Full), "unlink", path) })
}

// naming returns a task whose value is a path, in the encoding of the second argument.
func (a *args) naming(find func() (string, error)) task {
	m, o := a.module, a.options(1)
	return task{work: func(*worker) (result, error) {
		name, err := find()
		return func(*worker) js.Value { return m.name(o, name) }, err
	}}
}

func readlink(a *args) task {
	path := a.path(0)
	return a.naming(func() (string, error) {
		target, err := os.Readlink(path.Full)
		return target, disk.Fail(err, "readlink", path)
	})
}

// realpath works out ".." before it follows links, which its native form does not.
func realpath(a *args) task {
	if a.form == promiseForm {
		return nativeRealpath(a)
	}
	given := a.rt.UnwrapURL(a.at(0))
	full := a.resolve(a.checkPath(js.ToJSString(given), "path"))
	return a.naming(func() (string, error) { return disk.Realpath(disk.Path{Given: full, Full: full}) })
}

func nativeRealpath(a *args) task {
	path := a.absolute(a.path(0))
	return a.naming(func() (string, error) {
		if _, err := disk.Stat(path); err != nil {
			return "", disk.Fail(errors.Unwrap(err), "realpath", path)
		}
		return disk.Realpath(path)
	})
}

func mkdir(a *args) task {
	mode, recursive := 0o777, false
	if given := a.at(1); js.IsNumber(given) || js.IsString(given) {
		mode = a.rt.CheckFileMode(given, "mode")
	} else {
		recursive = a.rt.BoolOption(js.AsObject(given), "recursive", false)
		mode = a.checkMode(a.option(1, "mode"), "options.mode", mode)
	}
	path := a.path(0)
	return task{work: func(*worker) (result, error) {
		if !recursive {
			return nil, disk.Fail(unix.Mkdir(path.Full, uint32(mode)), "mkdir", path)
		}
		first, err := disk.MakeFolders(path, mode)
		if first == "" {
			return nil, err
		}
		return func(*worker) js.Value { return js.Str(first) }, err
	}}
}

func (a *args) prefix() disk.Path {
	prefix := a.checkPath(a.at(0), "prefix")
	if strings.HasSuffix(prefix.Given, "X") {
		a.rt.WarnOnce("mkdtemp() templates ending with X are not portable. For details see: https://nodejs.org/api/fs.html", "", "")
	}
	prefix.Full = cmp.Or(prefix.Full, a.rt.Dir.Path("./"))
	return prefix
}

func mkdtemp(a *args) task {
	prefix := a.prefix()
	return a.naming(func() (string, error) {
		made, err := disk.MakeTemporary(prefix)
		return made.Given, err
	})
}

func mkdtempDisposable(a *args) task {
	m, f, o, prefix := a.module, a.form, a.options(1), a.absolute(a.prefix())
	return task{work: func(*worker) (result, error) {
		made, err := disk.MakeTemporary(prefix)
		removal := task{work: func(w *worker) (result, error) {
			return nil, disk.Removal{Recursive: true, Force: true}.Remove(w, made)
		}}
		return func(*worker) js.Value {
			folder, key := m.rt.On(m.rt.NewObject()), js.SymDispose
			remove := func(js.Call) js.Value { return m.runNow(removal) }
			if f == promiseForm {
				folder, key = m.rt.On(m.rt.Create(nil)), js.SymAsyncDispose
				remove = func(js.Call) js.Value {
					return m.rt.Async(func(d *js.Deferred) { m.start(removal, f, stream.Settle(d)) })
				}
			}
			folder.Value("path", m.name(o, made.Given))
			folder.Method("remove", 0, remove)
			folder.SymbolMethod(key, 0, remove)
			return folder.Object
		}, err
	}}
}

func (a *args) removal() disk.Removal {
	given := a.orEmpty(a.rt.CheckOptions(a.at(1), "options"))
	option := func(key string, fallback js.Value) js.Value {
		if js.HasOwn(given, key) {
			return js.Get(given, key)
		}
		return fallback
	}
	return disk.Removal{
		Recursive: a.rt.CheckBool(option("recursive", js.False), "options.recursive"),
		Delay:     time.Duration(a.rt.CheckInteger(option("retryDelay", js.Int(100)), "options.retryDelay", 0, math.MaxInt32)) * time.Millisecond,
		Retries:   a.rt.CheckUint32(option("maxRetries", js.Int(0)), "options.maxRetries"),
		Force:     a.rt.CheckBool(option("force", js.False), "options.force"),
	}
}

func rm(a *args) task {
	path, removal := a.path(0), a.removal()
	return task{work: func(w *worker) (result, error) { return nil, removal.Remove(w, path) }}
}

func rmdir(a *args) task {
	path, removal := a.path(0), a.removal()
	if removal.Recursive {
		a.rt.WarnOnce("In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. Use fs.rm(path, { recursive: true }) instead", "DeprecationWarning", "DEP0147")
	}
	return task{work: func(w *worker) (result, error) {
		if removal.Recursive {
			if info, err := disk.Lstat(path); err != nil {
				return nil, err
			} else if info.Is(unix.S_IFDIR) {
				return nil, removal.Remove(w, path)
			}
		}
		return nil, disk.Fail(unix.Rmdir(path.Full), "rmdir", path)
	}}
}
