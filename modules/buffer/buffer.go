// Package buffer is node:buffer: Buffer, Blob and File, and conversions between encodings.
//
// A Buffer is a Uint8Array with another prototype, so it needs no state of its own, and its methods
// work on any view of bytes. The encodings themselves are in runtime/bind.
package buffer

import (
	"math"
	"sync"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's node:buffer.
type Module struct {
	rt          *runtime.Runtime
	constructor *js.Object
	// Small buffers are cut from one ArrayBuffer, the pool, which saves two allocations in three.
	pool     *js.Object
	poolUsed int
	scratch  []byte

	// showing holds the buffers whose properties are being inspected, which may lead back to them.
	showing         []*js.Object
	inspectMaxBytes float64
	warned          bool
}

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.inspectMaxBytes = rt, 50
	m.defineConstructor()
	proto := rt.On(rt.BufferPrototype())
	m.defineNumbers(proto)
	m.defineText(proto)
	m.defineMethods(proto)
}

// Exports returns the exports of node:buffer.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := Of(rt), rt.NewExports()
	exports.Value("Buffer", m.constructor)
	exports.Lazy("SlowBuffer", func() js.Value {
		warn := sync.OnceFunc(func() {
			rt.Warn("SlowBuffer() is deprecated. Please use Buffer.allocUnsafeSlow()", "DeprecationWarning", "DEP0030")
		})
		return m.newConstructor("SlowBuffer", 1, func(c js.Call) js.Value {
			warn()
			return m.allocUnsafeSlow(c)
		})
	})
	exports.Method("transcode", 3, m.transcode)
	exports.Method("isUtf8", 1, m.isUTF8)
	exports.Method("isAscii", 1, m.isASCII)
	exports.Value("kMaxLength", js.Int(js.MaxSafeInteger))
	exports.Value("kStringMaxLength", js.Int(js.MaxStringLength))
	exports.Method("btoa", 1, m.btoa)
	exports.Method("atob", 1, m.atob)

	constants := rt.On(rt.NewObject())
	constants.Constant("MAX_LENGTH", js.Int(js.MaxSafeInteger))
	constants.Constant("MAX_STRING_LENGTH", js.Int(js.MaxStringLength))
	exports.Constant("constants", constants.Object)
	exports.Accessor("INSPECT_MAX_BYTES", func(js.Call) js.Value { return js.Num(m.inspectMaxBytes) }, func(c js.Call) js.Value {
		m.inspectMaxBytes = rt.CheckNumberIn(c.Argument(0), "INSPECT_MAX_BYTES", 0, math.Inf(1))
		return js.Undefined
	})
	exports.Lazy("Blob", func() js.Value { return BlobsOf(rt).blob.Constructor })
	exports.Method("resolveObjectURL", 1, func(c js.Call) js.Value { return BlobsOf(rt).resolve(js.ToString(c.Argument(0))) })
	exports.Lazy("File", func() js.Value { return BlobsOf(rt).file.Constructor })
	return exports.Object
}

// this returns the bytes of a method's receiver.
func (m *Module) this(c js.Call) []byte {
	data, ok := js.Bytes(c.This)
	if !ok {
		panic(m.rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "argument must be a buffer"))
	}
	return data
}

func (m *Module) checkUint8Array(v js.Value, name string) []byte {
	if !js.IsUint8Array(v) {
		panic(m.rt.InvalidArgType(name, v, "Buffer", "Uint8Array"))
	}
	data, _ := js.Bytes(v)
	return data
}

// position returns an offset from 0 to limit, or fallback for undefined.
func (m *Module) position(v js.Value, name string, limit, fallback int) int {
	if v == js.Undefined {
		return fallback
	}
	return m.rt.CheckInteger(v, name, 0, limit)
}

// outOfBounds returns ERR_BUFFER_OUT_OF_BOUNDS. name may be empty.
func (m *Module) outOfBounds(name string) *js.Object {
	if name == "" {
		return m.rt.RangeError("ERR_BUFFER_OUT_OF_BOUNDS", "Attempt to access memory outside buffer bounds")
	}
	return m.rt.RangeError("ERR_BUFFER_OUT_OF_BOUNDS", `"%s" is outside of buffer bounds`, name)
}

// encoding is bind's CheckEncoding for the methods to which only undefined means UTF-8.
func (m *Module) encoding(name js.Value) bind.Encoding {
	if name == js.Undefined {
		return bind.UTF8
	}
	e, ok := bind.ParseEncoding(js.ToString(name))
	if !ok {
		panic(m.rt.UnknownEncoding(name))
	}
	return e
}

func isArrayBuffer(v js.Value) bool { return js.BrandOf(v) == js.BrandArrayBuffer }

// clamp converts v to an integer from 0 to limit.
func clamp(v js.Value, limit int) int { return int(max(0, min(js.ToInteger(v), float64(limit)))) }

// relative converts an index that counts from the end if it is negative, as slice takes it.
func relative(v js.Value, length, fallback int) int {
	if v == js.Undefined {
		return fallback
	}
	n := js.ToInteger(v)
	if n < 0 {
		n += float64(length)
	}
	return int(max(0, min(n, float64(length))))
}
