package fs

// This file is ReadStream and WriteStream. They work through the functions of the module's exports,
// or those of the fs option, and keep their position in visible properties: packages replace both.

import (
	"fmt"
	"math"
	"slices"

	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type streamClasses struct {
	*module
	streams     *stream.Module
	read, write *bind.Class
}

// unusedOpen marks the default of the old method open, which graceful-fs still overrides.
type unusedOpen bool

// A fileStream is the state of either kind of stream.
type fileStream struct {
	*streamClasses
	object, functions *js.Object
	// busy says that a read or a write is in flight, and closeLater is the closing that waits for it.
	busy       bool
	closeLater stream.Done
}

func (m *module) exportStreams() {
	for _, kind := range [...]string{"ReadStream", "WriteStream"} {
		for _, name := range [...]string{kind, "File" + kind} {
			m.exports.Lazy(name, func() js.Value { return m.streamClasses().named(kind).Constructor })
		}
		// Scripts also call these with new.
		create := func(args []js.Value, _ *js.Object) *js.Object {
			return m.rt.Construct(js.Get(m.exports.Object, kind), args...)
		}
		m.exports.Value("create"+kind, m.rt.NewConstructor("create"+kind, 2, func(c js.Call) js.Value { return create(c.Arguments, nil) }, create))
	}
}

func (m *module) streamClasses() *streamClasses { return runtime.Use(m.rt, (*streamClasses).load) }

func (k *streamClasses) named(kind string) *bind.Class {
	if kind == "ReadStream" {
		return k.read
	}
	return k.write
}

func (k *streamClasses) load(rt *runtime.Runtime) {
	k.module, k.streams = moduleOf(rt), stream.Load(rt)
	k.read = k.newClass("ReadStream", k.streams.Readable, "_readableState", (*fileStream).initReader)
	k.streams.Implement(k.read.Props, stream.Hooks{Read: func(s *stream.Stream, size int) { k.stateOf(s.Object).readChunk(s, size) }})
	k.read.Method("close", 1, func(c js.Call) js.Value {
		if js.IsFunction(c.Argument(0)) {
			k.streams.Finished(c.This, stream.Watch{}, k.streams.DoneOf(c.Argument(0)))
		}
		k.streams.This(c.This).Invoke("destroy")
		return js.Undefined
	})

	k.write = k.newClass("WriteStream", k.streams.Writable, "_writableState", (*fileStream).initWriter)
	k.streams.Implement(k.write.Props, stream.Hooks{
		Write: func(s *stream.Stream, chunk stream.Chunk, done stream.Done) {
			k.stateOf(s.Object).writeChunks(s, "write", []stream.Chunk{chunk}, done)
		},
		Writev: func(s *stream.Stream, chunks []stream.Chunk, done stream.Done) {
			k.stateOf(s.Object).writeChunks(s, "writev", chunks, done)
		},
	})
	k.write.Method("close", 1, func(c js.Call) js.Value {
		s, callback := k.streams.This(c.This), c.Argument(0)
		if callback.ToBoolean() && s.Closed {
			rt.NextTickCall(rt.CheckFunction(callback, "callback"))
			return js.Undefined
		} else if callback.ToBoolean() {
			s.Invoke("on", js.Str("close"), callback)
		}
		if !js.Get(s.Object, "autoClose").ToBoolean() {
			k.streams.Listen().On(s.Object, "finish", func(js.Value) { s.Invoke("destroy") })
		}
		s.Invoke("end")
		return js.Undefined
	})
	k.write.Alias("destroySoon", "end")
}

func (k *streamClasses) stateOf(this js.Value) *fileStream {
	if s := stream.Of(this); s != nil {
		this = s.Object
	}
	return bind.This[*fileStream](k.rt.Realm, this, "ReadStream or WriteStream")
}

func (k *streamClasses) newClass(name string, parent *bind.Class, side string, init func(f *fileStream, path js.Value, options *js.Object)) *bind.Class {
	class := k.rt.NewClass(bind.ClassSpec{Name: name, Length: 2, Style: bind.FunctionStyle, Extends: parent.Constructor, Init: func(this *js.Object, c js.Call) {
		given := k.args(c, syncForm).options(1)
		options := k.copyOf(given.object)
		js.Put(options, "encoding", given.encodingName)
		js.Put(options, "autoDestroy", js.Or(given.get("autoClose"), js.True))
		f := &fileStream{streamClasses: k, object: this}
		js.Attach(this, f)
		init(f, c.Argument(0), options)
	}})
	k.streams.Implement(class.Props, stream.Hooks{
		Construct: func(s *stream.Stream, done stream.Done) { k.stateOf(s.Object).openFile(s, done) },
		Destroy:   func(s *stream.Stream, err js.Value, done stream.Done) { k.stateOf(s.Object).closeFile(err, done) },
	})
	class.Value("open", js.Attach(k.listener(func(js.Call) {
		k.rt.WarnOnce(name+".prototype.open() is deprecated", "DeprecationWarning", "DEP0135")
	}), unusedOpen(true)))
	state := func(this js.Value) *js.Object {
		return js.AsObject(js.Get(bind.This[*fileStream](k.rt.Realm, this, name).object, side))
	}
	class.With(0).Accessor("autoClose", func(c js.Call) js.Value { return js.Get(state(c.This), "autoDestroy") }, func(c js.Call) js.Value {
		js.Set(state(c.This), "autoDestroy", c.Argument(0))
		return js.Undefined
	})
	class.With(js.Configurable).Getter("pending", func(c js.Call) js.Value { return js.Bool(js.Get(js.AsObject(c.This), "fd") == js.Null) })
	return class
}

// copyOf returns an object with the enumerable properties of another, inherited ones too. It may be nil.
func (m *module) copyOf(o *js.Object) *js.Object {
	copied := m.rt.NewObject()
	for from := o; from != nil && from != m.rt.ObjectPrototype; from = from.Prototype() {
		for _, key := range js.Keys(from, false) {
			js.Put(copied, js.KeyOf(key), js.Get(o, js.KeyOf(key)))
		}
	}
	return copied
}

func (f *fileStream) get(key string) js.Value    { return js.Get(f.object, key) }
func (f *fileStream) set(key string, v js.Value) { js.Set(f.object, key, v) }

// advance adds to a property, unless it is undefined.
func (f *fileStream) advance(key string, count float64) {
	if v := f.get(key); v != js.Undefined {
		f.set(key, js.Num(v.ToFloat()+count))
	}
}

func (f *fileStream) require(function string) {
	f.rt.CheckFunction(js.Get(f.functions, function), "options.fs."+function)
}

// call runs a function of the file system, and gives then its error and its value.
func (f *fileStream) call(function string, then func(err, value js.Value), values ...js.Value) {
	f.rt.Invoke(f.functions, function, append(values, f.listener(func(c js.Call) {
		if c.Argument(0).ToBoolean() {
			then(c.Argument(0), js.Int(0))
		} else {
			then(nil, c.Argument(1))
		}
	}))...)
}

// choose takes the file from the options' descriptor or else from the path, and the position to start at.
func (f *fileStream) choose(path js.Value, options *js.Object, flags string) {
	fd := js.Get(options, "fd")
	if f.functions = js.AsObject(js.Get(options, "fs")); f.functions == nil {
		f.functions = f.exports.Object
	}
	switch h := js.State[*handle](fd); {
	case js.IsNullish(fd):
		f.set("fd", js.Null)
		f.require("open")
		f.set("path", f.rt.UnwrapURL(path))
		f.set("flags", js.Or(js.Get(options, "flags"), js.Str(flags)))
		f.set("mode", js.Or(js.Get(options, "mode"), js.Int(0o666)))
		f.checkPath(path, "path")
	case h != nil && js.Get(options, "fs").ToBoolean():
		panic(f.notImplemented("FileHandle with fs"))
	case h != nil:
		f.set("fd", js.Int(f.rt.CheckInteger(js.Int(h.fd), "fd", 0, math.MaxInt32)))
		f.functions = h.lend()
		f.streams.Listen().On(h.object, "close", func(js.Value) { f.rt.Invoke(f.object, "close") })
	case js.IsNumber(fd):
		f.set("fd", js.Int(f.rt.CheckInteger(fd, "fd", 0, math.MaxInt32)))
	default:
		panic(f.rt.InvalidArgType("options.fd", fd, "number", "FileHandle"))
	}
	if js.Get(options, "autoDestroy").ToBoolean() {
		f.require("close")
	}
	start := js.Get(options, "start")
	if f.set("start", start); start != js.Undefined {
		f.rt.CheckInteger(start, "start", 0, js.MaxSafeInteger)
	}
	f.set("pos", start)
}

// lend returns the functions that a stream needs, made of a FileHandle's methods. The handle stays
// open until the stream has closed.
func (h *handle) lend() *js.Object {
	functions := h.rt.On(h.rt.NewObject())
	h.users++
	for _, each := range [...]struct{ function, method, count string }{
		{"read", "read", "bytesRead"}, {"write", "write", "bytesWritten"}, {"writev", "writev", "bytesWritten"}, {"fsync", "sync", ""}, {"close", "close", ""},
	} {
		functions.Value(each.function, h.listener(func(c js.Call) {
			values := js.Rest(c, 1)
			callback := values[len(values)-1]
			if each.function == "close" {
				h.release()
			}
			stream.Load(h.rt).Await(h.rt.Invoke(h.object, each.method, values[:len(values)-1]...), func(value, err js.Value) {
				h.rt.Call(callback, js.Undefined, js.Or(err, js.Null), js.Get(js.AsObject(value), each.count))
			})
		}))
	}
	return functions.Object
}

func (f *fileStream) initReader(path js.Value, options *js.Object) {
	f.choose(path, options, "r")
	f.require("read")
	start, end := f.get("start"), js.Or(js.Get(options, "end"), js.Num(math.Inf(1)))
	if !end.SameAs(js.Num(math.Inf(1))) {
		if last := f.rt.CheckInteger(end, "end", 0, js.MaxSafeInteger); start.ToInteger() > int64(last) {
			panic(f.rt.OutOfRange("start", fmt.Sprintf(`<= "end" (here: %d)`, last), start))
		}
	}
	f.set("end", end)
	f.set("bytesRead", js.Int(0))
	js.Put(options, "highWaterMark", js.Or(js.Get(options, "highWaterMark"), js.Int(64<<10)))
	f.streams.InitReadable(f.object, options)
}

func (f *fileStream) initWriter(path js.Value, options *js.Object) {
	f.choose(path, options, "w")
	for _, function := range [...]string{"write", "writev"} {
		if js.Get(f.functions, function).ToBoolean() || !js.Get(f.functions, "writev").ToBoolean() && function == "write" {
			f.require(function)
		} else {
			f.set("_"+function, js.Null)
		}
	}
	flush := js.Get(options, "flush")
	if !js.IsNullish(flush) && f.rt.CheckBool(flush, "options.flush") {
		f.require("fsync")
	}
	f.set("flush", js.Bool(flush == js.True))
	f.set("bytesWritten", js.Int(0))
	js.Put(options, "decodeStrings", js.True)
	s := f.streams.InitWritable(f.object, options)
	if encoding := js.Get(options, "encoding"); encoding.ToBoolean() {
		s.Invoke("setDefaultEncoding", encoding)
	}
}

func (f *fileStream) openFile(s *stream.Stream, done stream.Done) {
	switch {
	case js.IsNumber(f.get("fd")):
		done(nil)
	case !bool(js.State[unusedOpen](f.get("open"))):
		f.openByScript(s, done)
	default:
		f.call("open", func(err, fd js.Value) {
			if err != nil {
				done(err)
				return
			}
			f.set("fd", fd)
			done(nil)
			s.Emit("open", fd)
			s.Emit("ready")
		}, f.get("path"), f.get("flags"), f.get("mode"))
	}
}

// openByScript calls an overridden open, which tells how it went only by what it emits.
func (f *fileStream) openByScript(s *stream.Stream, done stream.Done) {
	emit := f.get("emit")
	f.set("emit", f.rt.NewFunction("emit", 1, func(c js.Call) js.Value {
		switch event := c.Argument(0).String(); event {
		case "error":
			f.set("emit", emit)
			done(c.Argument(1))
			return js.True
		case "open":
			f.set("emit", emit)
			done(nil)
		}
		return f.rt.Call(emit, c.This, c.Arguments...)
	}))
	s.Invoke("open")
}

// closeFile waits for the read or the write in flight, as the descriptor's number may be used again.
func (f *fileStream) closeFile(cause js.Value, done stream.Done) {
	if f.busy {
		f.closeLater = func(err js.Value) { f.closeFile(js.Or(cause, err), done) }
		return
	}
	fd := f.get("fd")
	closeNow := func(flushErr, _ js.Value) {
		f.call("close", func(err, _ js.Value) { done(js.Or(err, js.Or(cause, flushErr))) }, fd)
		f.set("fd", js.Null)
	}
	switch {
	case !fd.ToBoolean():
		done(cause)
	case f.get("flush").ToBoolean():
		f.call("fsync", closeNow, fd)
	default:
		closeNow(nil, nil)
	}
}

// idle ends a read or a write, and goes on with a closing that waited for it.
func (f *fileStream) idle(err js.Value) {
	closeLater := f.closeLater
	if f.busy, f.closeLater = false, nil; closeLater != nil {
		closeLater(err)
	}
}

func (f *fileStream) readChunk(s *stream.Stream, size int) {
	position := f.get("pos")
	size = int(min(float64(size), f.get("end").ToFloat()-js.Or(position, f.get("bytesRead")).ToFloat()+1))
	if size <= 0 {
		s.Invoke("push", js.Null)
		return
	}
	data := make([]byte, size)
	buffer := f.rt.NewBuffer(data)
	f.busy = true
	f.call("read", func(err, count js.Value) {
		switch f.idle(err); {
		case s.Destroyed:
		case err != nil:
			s.Fail(err)
		case count.ToInteger() <= 0:
			s.Invoke("push", js.Null)
		default:
			n := min(int(count.ToInteger()), size)
			if n < size { // a short chunk must not hold on to the whole buffer
				buffer = f.rt.NewBuffer(slices.Clone(data[:n]))
			}
			f.advance("pos", float64(n))
			f.advance("bytesRead", float64(n))
			s.Invoke("push", buffer)
		}
	}, f.get("fd"), buffer, js.Int(0), js.Int(size), position)
}

// maxStalls is how many writes in a row may take nothing.
const maxStalls = 5

func (f *fileStream) writeChunks(s *stream.Stream, function string, chunks []stream.Chunk, done stream.Done) {
	buffers, left, stalls := make([]js.Value, len(chunks)), 0, 0
	for i, chunk := range chunks {
		buffers[i], left = chunk.Data, left+len(f.rt.CheckBytes(chunk.Data, "buffer"))
	}
	var attempt func()
	written := func(err, count js.Value) {
		if js.Get(js.AsObject(err), "code").String() == "EAGAIN" {
			err = nil
		}
		n := min(max(int(count.ToInteger()), 0), left)
		if left, stalls = left-n, stalls+1; n > 0 {
			stalls = 0
		}
		f.advance("bytesWritten", float64(n))
		f.advance("pos", float64(n))
		switch {
		case err != nil:
		case s.Destroyed:
			err = f.streams.DestroyedError(function)
		case stalls > maxStalls:
			err = f.rt.Error("ERR_SYSTEM_ERROR", "A system error occurred: %s failed", function)
		case left > 0:
			buffers = f.skip(buffers, n)
			attempt()
			return
		}
		f.busy = false
		done(err)
		if s.Destroyed {
			f.idle(err)
		}
	}
	attempt = func() {
		if f.busy = true; function == "write" {
			f.call(function, written, f.get("fd"), buffers[0], js.Int(0), js.Int(left), f.get("pos"))
		} else {
			f.call(function, written, f.get("fd"), f.rt.NewArray(slices.Clone(buffers)...), f.get("pos"))
		}
	}
	attempt()
}

// skip returns buffers without their first count bytes, which are not all of them.
func (m *module) skip(buffers []js.Value, count int) []js.Value {
	for ; len(buffers) > 1; buffers = buffers[1:] {
		data, _ := js.Bytes(buffers[0])
		if count < len(data) {
			break
		}
		count -= len(data)
	}
	data, _ := js.Bytes(buffers[0])
	buffers[0] = m.rt.NewBuffer(data[min(count, len(data)):])
	return buffers
}
