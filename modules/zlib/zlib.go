// Package zlib is node:zlib. The compressing itself is in the package codec.
package zlib

import (
	"errors"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/modules/zlib/codec"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type module struct {
	rt      *runtime.Runtime
	streams *stream.Module
	cache   codec.Cache
	scratch sync.Pool // of *[]byte, for a step's output
	handle  *bind.Class
	// maxLength is the default of maxOutputLength.
	maxLength int
}

// A kind is one of the classes. Its functions are named after it.
type kind struct {
	class   string
	format  codec.Format
	decodes bool
}

var kinds = [...]kind{
	{"Deflate", codec.Zlib, false}, {"Inflate", codec.Zlib, true},
	{"Gzip", codec.Gzip, false}, {"Gunzip", codec.Gzip, true},
	{"DeflateRaw", codec.Raw, false}, {"InflateRaw", codec.Raw, true}, {"Unzip", codec.Detect, true},
	{"BrotliCompress", codec.Brotli, false}, {"BrotliDecompress", codec.Brotli, true},
	{"ZstdCompress", codec.Zstd, false}, {"ZstdDecompress", codec.Zstd, true},
}

// Exports returns the exports of node:zlib.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := &module{rt: rt, streams: stream.Load(rt)}, rt.NewExports()
	m.maxLength = js.ToLength(js.Or(js.Get(rt.Loaded("buffer"), "kMaxLength"), js.Int(js.MaxSafeInteger)))
	exports.Method("crc32", 1, func(c js.Call) js.Value {
		data, _ := js.Bytes(c.Argument(0))
		if text, ok := c.Argument(0).(js.String); ok {
			data = bind.UTF8.Bytes(text)
		} else if !js.IsView(c.Argument(0)) {
			panic(rt.InvalidArgType("data", c.Argument(0), "Buffer", "TypedArray", "DataView", "string"))
		}
		return js.Int(crc32.Update(uint32(rt.CheckUint32(js.Or(c.Argument(1), js.Int(0)), "value")), crc32.IEEETable, data))
	})
	base := m.defineBase()
	for _, k := range kinds {
		class := rt.NewClass(bind.ClassSpec{Name: k.class, Length: 1, Style: bind.FunctionStyle, Extends: base, Init: func(this *js.Object, c js.Call) {
			m.newEngine(k, c.Argument(0)).attach(this, js.AsObject(c.Argument(0)))
		}})
		name := strings.ToLower(k.class[:1]) + k.class[1:]
		exports.Value(k.class, class.Constructor)
		exports.Method(name, 3, func(c js.Call) js.Value { return m.convertLater(k, class, c) })
		exports.Method(name+"Sync", 2, func(c js.Call) js.Value { return m.convertNow(k, class, c) })
		exports.With(js.Enumerable|js.Configurable).Method("create"+k.class, 1, func(c js.Call) js.Value { return rt.Construct(class.Constructor, c.Argument(0)) })
	}
	m.defineConstants(exports)
	return exports.Object
}

func (m *module) defineConstants(exports bind.Props) {
	all, codes, table := m.rt.On(m.rt.Create(nil)), m.rt.On(m.rt.NewObject()), constants()
	for _, prefix := range slices.Sorted(maps.Keys(table)) {
		for _, c := range table[prefix] {
			if all.Constant(prefix+c.name, js.Num(c.value)); !strings.HasPrefix(prefix, "BROTLI") {
				js.Define(exports.Object, prefix+c.name, js.Num(c.value), 0)
			}
		}
	}
	for name := range strings.FieldsSeq("Z_OK Z_STREAM_END Z_NEED_DICT Z_ERRNO Z_STREAM_ERROR Z_DATA_ERROR Z_MEM_ERROR Z_BUF_ERROR Z_VERSION_ERROR") {
		codes.Value(name, js.Get(all.Object, name))
		codes.Value(js.Get(all.Object, name).String(), js.Str(name))
	}
	exports.Constant("constants", all.Object)
	exports.Constant("codes", m.rt.Freeze(codes.Object))
}

// tooLarge is the error of output past a limit, which is its value.
type tooLarge int

func (limit tooLarge) Error() string {
	return "Cannot create a Buffer larger than " + strconv.Itoa(int(limit)) + " bytes"
}

var errJunk = errors.New("Trailing junk found after the end of the compressed stream")

func (m *module) errorOf(err error) *js.Object {
	failure, known := errors.AsType[*codec.Error](err)
	if number, ok := errors.AsType[codec.BrotliError](err); ok {
		failure = &codec.Error{Message: err.Error(), Errno: int(number)}
		for _, c := range constants()["BROTLI_DECODER_ERROR_"] {
			if c.value == float64(number) {
				failure.Code = "ERR__ERROR_" + c.name
			}
		}
	} else if _, ok := errors.AsType[tooLarge](err); ok {
		return m.rt.RangeError("ERR_BUFFER_TOO_LARGE", "%s", err)
	} else if errors.Is(err, errJunk) {
		return m.rt.TypeError("ERR_TRAILING_JUNK_AFTER_STREAM_END", "%s", err)
	} else if !known {
		failure = &codec.Error{Message: "invalid compressed data", Code: "Z_DATA_ERROR", Errno: -3}
	}
	thrown := m.rt.NewError("Error", failure.Message)
	js.Put(thrown, "errno", js.Int(failure.Errno))
	js.Put(thrown, "code", js.Str(failure.Code))
	return thrown
}
