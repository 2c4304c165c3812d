package zlib

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/gonode/gonode/modules/zlib/codec"
	js "github.com/gonode/gonode/runtime/engine"
)

const (
	defaultChunkSize = 16 << 10
	minChunkSize     = 64
	huffmanOnly      = 2 // Z_HUFFMAN_ONLY
)

// The numbers of the parameters that have an effect. The rest tune libraries that are not used here.
const (
	brotliQuality, brotliWindow, brotliContextModeling, brotliLastParam = 1, 2, 4, 8
	brotliLargeWindow                                                   = 1 // when decoding
	zstdLevel, zstdWindow, zstdStrategy, zstdChecksum, zstdLastParam    = 100, 101, 107, 201, 402
	zstdMaxWindow                                                       = 100 // when decoding
)

// flushes lists a family's kinds of flush by their numbers. A full flush is the default of the method flush.
func (k kind) flushes() (byNumber []codec.Flush, full, finish int) {
	switch k.format {
	case codec.Brotli:
		return []codec.Flush{codec.None, codec.Sync, codec.Finish, codec.Sync}, 1, 2
	case codec.Zstd:
		return []codec.Flush{codec.None, codec.Sync, codec.Finish}, 1, 2
	}
	return []codec.Flush{codec.None, codec.Sync, codec.Sync, codec.Full, codec.Finish, codec.Sync}, 3, 4
}

// flushOf takes a number that the family does not have for a plain flush.
func (k kind) flushOf(number js.Value) codec.Flush {
	if flushes, _, _ := k.flushes(); number.ToInteger() >= 0 && number.ToInteger() < int64(len(flushes)) {
		return flushes[number.ToInteger()]
	}
	return codec.Sync
}

// checkRange returns fallback for undefined and NaN. A high of 0 is no bound.
func (m *module) checkRange(v js.Value, name string, low, high, fallback int) int {
	if v == js.Undefined || math.IsNaN(m.rt.CheckNumber(v, name)) {
		return fallback
	}
	switch n := v.ToFloat(); {
	case math.IsInf(n, 0):
		panic(m.rt.OutOfRange(name, "a finite number", v))
	case high == 0 && n < float64(low):
		panic(m.rt.OutOfRange(name, fmt.Sprint(">= ", low), v))
	case high != 0 && (n < float64(low) || n > float64(high)):
		panic(m.rt.OutOfRange(name, fmt.Sprintf(">= %d and <= %d", low, high), v))
	}
	return int(v.ToInteger())
}

func (m *module) newEngine(k kind, given js.Value) *engine {
	options := js.AsObject(given)
	e := &engine{module: m, kind: k, options: codec.Options{Format: k.format, PledgedSize: -1}}
	option := func(key string, low, high, fallback int) int {
		return m.checkRange(js.Get(options, key), "options."+key, low, high, fallback)
	}
	switch k.format {
	case codec.Brotli:
		e.readBrotliOptions(options)
	case codec.Zstd:
		e.readZstdOptions(options)
	default:
		e.readZlibOptions(options, option)
	}
	if dictionary := js.Get(options, "dictionary"); dictionary != js.Undefined {
		data, ok := js.Bytes(dictionary)
		if e.options.Dictionary = bytes.Clone(data); !ok && k.format != codec.Zstd {
			panic(m.rt.InvalidArgType("options.dictionary", dictionary, "Buffer", "TypedArray", "DataView", "ArrayBuffer"))
		} else if k.format == codec.Brotli && len(data) > 0 {
			panic(m.rt.Unsupported("A dictionary for Brotli"))
		}
	}
	flushes, _, finish := k.flushes()
	e.chunkSize = min(option("chunkSize", minChunkSize, 0, defaultChunkSize), maxStep)
	e.flush = flushes[option("flush", 0, len(flushes)-1, 0)]
	if e.finishFlush = flushes[option("finishFlush", 0, len(flushes)-1, finish)]; k.decodes {
		e.finishFlush = max(e.finishFlush, codec.Abandon)
	}
	e.maxOutput = option("maxOutputLength", 1, m.maxLength, m.maxLength)
	e.rejectsJunk = js.Get(options, "rejectGarbageAfterEnd") == js.True
	e.open()
	return e
}

func (e *engine) readZlibOptions(options *js.Object, option func(key string, low, high, fallback int) int) {
	low, bits := 8, js.Get(options, "windowBits")
	if e.class == "Gzip" {
		low = 9
	}
	if inHeader := e.decodes && e.format != codec.Raw; !inHeader || !js.IsNullish(bits) && !bits.StrictEquals(js.Int(0)) {
		e.options.WindowBits = max(option("windowBits", low, 15, 15), 9)
	}
	e.options.Level = option("level", -1, 9, -1)
	option("memLevel", 1, 9, 8)
	e.strategy = option("strategy", 0, 4, 0)
	e.options.HuffmanOnly = e.strategy == huffmanOnly
}

// params returns the params option, whose keys are numbers up to last.
func (e *engine) params(options *js.Object, last int, code, family string) map[int]int {
	params, given := map[int]int{}, js.AsObject(js.Get(options, "params"))
	if given == nil {
		return params
	}
	for _, key := range js.Keys(given, false) {
		number, err := strconv.Atoi(key.String())
		if _, repeated := params[number]; err != nil || number < 0 || number > last || repeated {
			panic(e.rt.RangeError(code, "%s is not a valid %s parameter", key.String(), family))
		}
		v := js.Get(given, js.KeyOf(key))
		if !js.IsNumber(v) && !js.IsBoolean(v) {
			panic(e.rt.InvalidArgType("options.params[key]", v, "number"))
		}
		params[number] = int(v.ToInteger())
	}
	return params
}

func (e *engine) readBrotliOptions(options *js.Object) {
	params := e.params(options, brotliLastParam, "ERR_BROTLI_INVALID_PARAM", "Brotli")
	if e.decodes {
		e.options.WindowBits = min(max(params[brotliLargeWindow], 0), 1)
		return
	}
	if params[brotliContextModeling]&^1 != 0 {
		panic(e.rt.PlainError("Error", "ERR_ZLIB_INITIALIZATION_FAILED", "Initialization failed"))
	}
	e.options.Level, e.options.WindowBits = 11, 22
	if quality, ok := params[brotliQuality]; ok {
		e.options.Level = min(max(quality, 0), 11)
	}
	if bits, ok := params[brotliWindow]; ok {
		e.options.WindowBits = min(max(bits, 10), 24)
	}
}

func (e *engine) readZstdOptions(options *js.Object) {
	last, window := zstdLastParam, zstdWindow
	if e.decodes {
		last, window = zstdMaxWindow, zstdMaxWindow
	}
	params := e.params(options, last, "ERR_ZSTD_INVALID_PARAM", "zstd")
	if bits := params[window]; bits != 0 && (bits < 10 || bits > 31) || params[zstdStrategy] < 0 || params[zstdStrategy] > 9 {
		panic(e.rt.PlainError("Error", "ERR_ZLIB_INITIALIZATION_FAILED", "Setting parameter failed"))
	}
	if e.options.WindowBits = params[window]; e.decodes {
		return
	}
	if e.options.Level, e.options.Checksum = min(max(params[zstdLevel], -1), 22), params[zstdChecksum] != 0; e.options.Level == 0 {
		e.options.Level = 3
	}
	if size := js.Get(options, "pledgedSrcSize"); js.IsNumber(size) {
		if e.options.PledgedSize = size.ToInteger(); e.options.PledgedSize < 0 {
			panic(e.rt.PlainError("TypeError", "ERR_INVALID_ARG_VALUE", "pledgedSrcSize may not be negative"))
		}
	}
}
