package fs

// This file is the operations on whole files.

import (
	"math"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/buffer"
	"github.com/gonode/gonode/modules/fs/disk"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// onFile returns a task on the first argument, which is a path or a descriptor.
func (a *args) onFile(o *options, flags, mode int) task {
	t := task{signal: o.signal}
	if v := a.at(0); a.form != promiseForm && bind.IsInteger(v) && math.Abs(v.ToFloat()) <= math.MaxInt32 || a.onHandle {
		t.fd = a.fd()
		return t
	}
	t.path, t.opens, t.flags, t.mode = a.path(0), true, flags, mode
	if flag := o.get("flag"); flag.ToBoolean() {
		t.flags = a.checkFlags(flag)
	}
	return t
}

func readFile(a *args) task {
	o := a.options(1)
	t := a.onFile(&o, unix.O_RDONLY, 0o666)
	t.asText, t.encoding = o.asText, o.encoding
	t.work = func(w *worker) (_ result, err error) {
		w.data, err = disk.ReadAll(w, w.fd, w.opens, w.room)
		return (*worker).contents, err
	}
	return t
}

func (w *worker) contents() js.Value {
	if w.asText {
		return w.m.rt.TakeText(w.encoding, w.data)
	}
	return w.m.rt.NewBuffer(w.data)
}

func writeFile(a *args) task  { return a.writeFile(unix.O_TRUNC) }
func appendFile(a *args) task { return a.writeFile(unix.O_APPEND) }

func (a *args) writeFile(flags int) task {
	o, content := a.options(2), a.at(1)
	flush := !js.IsNullish(o.get("flush")) && a.rt.CheckBool(o.get("flush"), "options.flush")
	var data []byte
	var refill func() js.Value
	var stop func()
	if a.form == promiseForm && !js.IsString(content) && !js.IsView(content) && stream.IsIterable(content) {
		refill, stop = a.pieces(content, o, &data)
	} else {
		data = a.content(content, "data", o.encoding)
	}
	t := a.onFile(&o, unix.O_WRONLY|unix.O_CREAT|flags, a.checkMode(o.get("mode"), "mode", 0o666))
	t.asks, t.cleanup = refill != nil || flush, stop
	t.work = func(w *worker) (_ result, err error) {
		for more := true; more; {
			if err, more = disk.WriteAll(w, w.fd, data), false; err == nil && refill != nil {
				more, err = w.ask(refill)
			}
		}
		if err == nil && flush {
			_, err = w.ask(func() js.Value { return a.flush(w.fd) })
		}
		return nil, err
	}
	return t
}

// flush goes through the module's own fsync, which scripts replace to watch or to skip it.
func (a *args) flush(fd int) js.Value {
	if a.form == syncForm {
		return a.rt.Invoke(a.exports.Object, "fsyncSync", js.Int(fd))
	}
	return a.rt.Async(func(d *js.Deferred) {
		a.rt.Invoke(a.exports.Object, "fsync", js.Int(fd), stream.Load(a.rt).Callback(func(err js.Value) { stream.Settle(d)(nil, err) }))
	})
}

// pieces returns a question that puts an iterable's next piece in data, and answers whether there was one.
func (a *args) pieces(iterable js.Value, o options, data *[]byte) (refill func() js.Value, stop func()) {
	rt, source := a.rt, stream.Load(a.rt).Values(iterable)
	open := true
	stop = func() {
		if open {
			source.Stop(nil, func(js.Value) {})
		}
	}
	return func() js.Value {
		d := rt.NewPromise()
		source.Next(func(piece, err js.Value) {
			if open = piece != nil; !open {
				stream.Settle(d)(js.False, err)
				return
			}
			d.Attempt(func() {
				if !js.IsView(piece) {
					piece = rt.Invoke(js.AsObject(js.Get(rt.Require("buffer"), "Buffer")), "from", piece, o.encodingName)
				}
				*data, _ = js.Bytes(piece)
				d.Resolve(js.True)
			})
		})
		return d.Promise
	}, stop
}

func copyFile(a *args) task {
	from, to, flags := a.checkPath(a.at(0), "src"), a.checkPath(a.at(1), "dest"), a.checkBits(a.at(2))
	return do(func() error { return disk.CopyFile(from, to, flags) })
}

func cp(a *args) task {
	given := a.rt.CheckOptions(a.at(2), "options")
	flag := func(key string, fallback bool) bool {
		if !js.HasOwn(a.orEmpty(given), key) {
			return fallback
		}
		return a.rt.CheckBool(js.Get(given, key), "options."+key)
	}
	copier := disk.Copier{
		Dereference: flag("dereference", false), ErrorOnExist: flag("errorOnExist", false), Force: flag("force", true),
		PreserveTimestamps: flag("preserveTimestamps", false), Recursive: flag("recursive", false),
		VerbatimSymlinks: flag("verbatimSymlinks", false),
	}
	if mode := js.Get(given, "mode"); !js.IsNullish(mode) {
		copier.Flags = a.rt.CheckInteger(mode, "mode", 0, 7)
	}
	if copier.Dereference && copier.VerbatimSymlinks {
		panic(a.rt.TypeError("ERR_INCOMPATIBLE_OPTION_PAIR", `Option "dereference" cannot be used in combination with option "verbatimSymlinks"`))
	}
	var filter *js.Object
	if v := js.Get(given, "filter"); v != js.Undefined {
		filter = a.rt.CheckFunction(v, "options.filter")
	}
	from, to := a.absolute(a.checkPath(a.at(0), "src")), a.absolute(a.checkPath(a.at(1), "dest"))
	sync := a.form == syncForm
	return task{asks: filter != nil, work: func(w *worker) (result, error) {
		if filter != nil {
			copier.Filter = func(from, to disk.Path) (bool, error) {
				return w.ask(func() js.Value {
					wanted := a.rt.Call(filter, js.Undefined, js.Str(from.Given), js.Str(to.Given))
					if a.form == syncForm && js.BrandOf(wanted) == js.BrandPromise {
						panic(a.rt.TypeError("ERR_INVALID_RETURN_VALUE", `Expected boolean to be returned from the "filter" function but got an instance of Promise.`))
					}
					return wanted
				})
			}
		}
		if sync {
			return nil, plainly(copier.Copy(from, to))
		}
		return nil, copier.Copy(from, to)
	}}
}

func (m *module) orEmpty(o *js.Object) *js.Object {
	if o == nil {
		return m.rt.NewObject()
	}
	return o
}

// openAsBlob returns a Blob that reads the file when it is used, and fails if the file has changed by then.
func (m *module) openAsBlob(c js.Call) js.Value {
	blob := &buffer.Blob{Origin: m.rt}
	if v := js.Get(m.rt.CheckOptions(c.Argument(1), "options"), "type"); v.ToBoolean() {
		blob.Type = m.rt.CheckString(v, "options.type")
	}
	path := m.absolute(m.checkPath(c.Argument(0), "path"))
	opened, err := disk.Stat(path)
	if err != nil {
		panic(m.rt.PlainError("TypeError", "ERR_INVALID_ARG_VALUE", "Unable to open file as blob"))
	}
	blob.Size = int(opened.Size)
	blob.Read = func(start, end int) ([]byte, bool) {
		data, err := disk.ReadUnchanged(path, &opened, start, end)
		return data, err == nil
	}
	return m.rt.Resolved(buffer.BlobsOf(m.rt).New(blob))
}
