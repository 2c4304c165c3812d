package fs

// This file is the operations on descriptors: opening, closing, reading and writing.

import (
	"fmt"
	"math"
	"math/big"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/fs/disk"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

const defaultReadSize = 16 << 10

func open(a *args) task {
	path, flags, mode := a.path(0), a.checkFlags(a.at(1)), a.checkMode(a.at(2), "mode", 0o666)
	m, f := a.module, a.form
	return task{work: func(*worker) (result, error) {
		fd, err := disk.Open(path, flags, mode)
		if err != nil {
			return nil, err
		}
		claim := m.inTransit(fd)
		return func(*worker) js.Value {
			if !claim() {
				panic(m.rt.AbortError(nil))
			} else if f == promiseForm {
				return m.newHandle(fd).object
			} else if !m.rt.KeepsDescriptors {
				m.open.add(fd)
			}
			return js.Int(fd)
		}, nil
	}}
}

func closeFile(a *args) task {
	fd := a.fd()
	delete(a.open, fd)
	return do(func() error { return disk.Close(fd, disk.Yielding) })
}

func fsync(a *args) task {
	fd := a.fd()
	return do(func() error { return disk.Fail(unix.Fsync(fd), "fsync") })
}

func fdatasync(a *args) task {
	fd := a.fd()
	return do(func() error { return disk.Fail(disk.SyncData(fd), "fdatasync") })
}

func (a *args) truncation() func(*worker) (result, error) {
	length := max(a.rt.CheckInteger(js.Or(a.at(1), js.Int(0)), "len", -js.MaxSafeInteger, js.MaxSafeInteger), 0)
	return func(w *worker) (result, error) {
		return nil, disk.Fail(unix.Ftruncate(w.fd, int64(length)), "ftruncate")
	}
}

func ftruncate(a *args) task { return task{work: a.truncation(), fd: a.fd()} }

func truncate(a *args) task {
	return task{work: a.truncation(), opens: true, path: a.path(0), flags: unix.O_RDWR}
}

// transfer returns the task of a read or a write, whose value is a count of bytes.
func transfer(buffer js.Value, move func() (int, error)) task {
	return task{buffer: buffer, work: func(*worker) (result, error) {
		n, err := move()
		return func(*worker) js.Value { return js.Int(n) }, err
	}}
}

// A window says which part of a buffer to use, and where in the file.
type window struct{ offset, length, position js.Value }

func windowOf(options *js.Object) window {
	return window{js.Get(options, "offset"), js.Get(options, "length"), js.Get(options, "position")}
}

func (a *args) offset(v js.Value) int {
	if js.IsNullish(v) {
		return 0
	}
	return a.rt.CheckInteger(v, "offset", 0, js.MaxSafeInteger)
}

func (a *args) nullableObject(v js.Value) *js.Object {
	if js.IsNullish(v) {
		return nil
	}
	return a.rt.CheckObject(v, "options")
}

// readArguments tells apart the ways to call read: with a window or with options, and with or
// without a buffer.
func (a *args) readArguments() (js.Value, window) {
	buffer, next := a.at(1), a.at(2)
	switch {
	case a.form != syncForm && !js.IsView(buffer) && (len(a.values) <= 2 || a.form == promiseForm):
		options := a.nullableObject(buffer)
		if buffer = js.Get(options, "buffer"); buffer == js.Undefined {
			buffer = a.rt.NewBuffer(make([]byte, defaultReadSize))
		}
		return buffer, windowOf(options)
	case !js.IsView(buffer):
		return buffer, window{}
	case js.IsObject(next) || len(a.values) <= 3 && a.form != promiseForm:
		return buffer, windowOf(a.nullableObject(next))
	}
	return buffer, window{next, a.at(3), a.at(4)}
}

func read(a *args) task {
	fd := a.fd()
	buffer, w := a.readArguments()
	data := a.rt.CheckBytes(buffer, "buffer")
	offset := a.offset(w.offset)
	length := len(data) - offset
	if w.length != js.Undefined && (w.length != js.Null || a.form != promiseForm) {
		length = int(int32(js.ToUint32(w.length)))
	}
	position := a.readPosition(w.position, length)
	switch {
	case length == 0:
		return transfer(buffer, func() (int, error) { return 0, nil })
	case len(data) == 0:
		panic(a.rt.InvalidArgValue("buffer", buffer, "is empty and cannot be written"))
	case length < 0:
		panic(a.rt.OutOfRange("length", ">= 0", js.Int(length)))
	case offset+length > len(data):
		panic(a.rt.OutOfRange("length", fmt.Sprint("<= ", len(data)-offset), js.Int(length)))
	}
	return transfer(buffer, func() (int, error) { return disk.Read(fd, data[offset:offset+length], position) })
}

func (a *args) readPosition(v js.Value, length int) int64 {
	switch {
	case js.IsNullish(v):
		return -1
	case js.IsNumber(v):
		return int64(a.rt.CheckInteger(v, "position", -1, js.MaxSafeInteger))
	case !js.IsBigInt(v):
		panic(a.rt.InvalidArgType("position", v, "integer", "bigint"))
	}
	n, limit := v.Export().(*big.Int), math.MaxInt64-int64(max(length, 0))
	if !n.IsInt64() || n.Int64() < -1 || n.Int64() > limit {
		panic(a.rt.OutOfRange("position", fmt.Sprint(">= -1 && <= ", limit), v))
	}
	return n.Int64()
}

// loosePosition is -1, the descriptor's own position, for anything but an integer.
func loosePosition(v js.Value) int64 {
	if bind.IsInteger(v) {
		return v.ToInteger()
	}
	return -1
}

func write(a *args) task {
	fd, buffer := a.fd(), a.at(1)
	var data []byte
	position := a.at(2)
	if js.IsView(buffer) {
		data, position = a.writeWindow(buffer)
	} else {
		encoding, _ := bind.ParseEncoding(js.Or(a.at(3), js.Str("utf8")).String())
		data = a.content(buffer, "buffer", encoding)
		if length := js.ToJSString(buffer).Length(); encoding == bind.Hex && length%2 != 0 {
			panic(a.rt.InvalidArgValue("encoding", a.at(3), fmt.Sprint("is invalid for data of length ", length)))
		}
	}
	at := loosePosition(position)
	return transfer(buffer, func() (int, error) { return disk.Write(fd, [][]byte{data}, at) })
}

func (a *args) writeWindow(buffer js.Value) (data []byte, position js.Value) {
	data, _ = js.Bytes(buffer)
	w := window{a.at(2), a.at(3), a.at(4)}
	if js.IsObject(w.offset) {
		w = windowOf(js.AsObject(w.offset))
	}
	offset := a.offset(w.offset)
	room := len(data) - offset
	if !js.IsNumber(w.length) {
		w.length = js.Int(room)
	}
	switch {
	case room < 0:
		panic(a.rt.OutOfRange("offset", fmt.Sprint("<= ", len(data)), w.offset))
	case w.length.ToFloat() > float64(room):
		panic(a.rt.OutOfRange("length", fmt.Sprint("<= ", room), w.length))
	case w.length.ToFloat() < 0:
		panic(a.rt.OutOfRange("length", ">= 0", w.length))
	}
	return data[offset:][:a.rt.CheckInteger(w.length, "length", 0, math.MaxInt32)], w.position
}

func (a *args) vectored(move func(fd int, buffers [][]byte, position int64) (int, error)) task {
	fd, list, position := a.fd(), a.at(1), loosePosition(a.at(2))
	var buffers [][]byte
	valid := js.IsArray(list)
	if valid {
		for _, v := range js.Elements(js.AsObject(list)) {
			data, _ := js.Bytes(v)
			buffers, valid = append(buffers, data), valid && js.IsView(v)
		}
	}
	if !valid {
		panic(a.rt.InvalidArgType("buffers", list, "ArrayBufferView[]"))
	}
	return transfer(list, func() (int, error) { return move(fd, buffers, position) })
}

func readv(a *args) task  { return a.vectored(disk.Readv) }
func writev(a *args) task { return a.vectored(disk.Write) }
