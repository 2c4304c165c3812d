package webstream

// This file is the streams that encode and decode: text, and compression.

import (
	"unicode/utf16"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A codec is the state of one of these streams. Its properties are those of settings, and its two sides.
type codec struct {
	class              string
	settings           *js.Object
	readable, writable *js.Object
}

func (m *Module) defineCodecs() {
	m.defineCodec("TextEncoderStream", 0, m.newEncoder, "encoding")
	m.defineCodec("TextDecoderStream", 0, m.newDecoder, "encoding", "fatal", "ignoreBOM")
	m.defineCodec("CompressionStream", 1, func(c js.Call) *codec {
		return m.newCompression(c, "CompressionStream", map[string]string{"deflate": "Deflate", "deflate-raw": "DeflateRaw", "gzip": "Gzip", "brotli": "BrotliCompress"})
	})
	m.defineCodec("DecompressionStream", 1, func(c js.Call) *codec {
		return m.newCompression(c, "DecompressionStream", map[string]string{"deflate": "Inflate", "deflate-raw": "InflateRaw", "gzip": "Gunzip", "brotli": "BrotliDecompress"})
	})
}

func (m *Module) defineCodec(name string, length int, construct func(js.Call) *codec, settings ...string) {
	_, k := newClass[*codec](m, name, length, func(this *js.Object, c js.Call) {
		state := construct(c)
		state.class = name
		js.Attach(this, state)
	})
	k.Find = func(this js.Value) *codec {
		state := js.State[*codec](this)
		if state == nil || state.class != name {
			panic(m.rt.InvalidThis(name))
		}
		return state
	}
	for _, setting := range settings {
		k.Getter(setting, func(c *codec) js.Value { return js.Get(c.settings, setting) })
	}
	k.Getter("readable", func(c *codec) js.Value { return c.readable })
	k.Getter("writable", func(c *codec) js.Value { return c.writable })
	k.show(func(c *codec) (values []js.Value) {
		for _, setting := range settings {
			values = append(values, js.Get(c.settings, setting))
		}
		return append(values, c.readable, c.writable)
	}, append(settings, "readable", "writable")...)
}

// newText returns a codec over a function that converts a chunk, or at the end nil. It may return nil for nothing.
func (m *Module) newText(settings *js.Object, convert func(chunk js.Value) js.Value) *codec {
	t := &transform{m: m}
	step := func(chunk js.Value) js.Value {
		if output := convert(chunk); output != nil && output.ToBoolean() {
			t.enqueue(output)
		}
		return nil
	}
	t.transformer = transformer{transform: step, flush: func() js.Value { return step(nil) }, cancel: func(js.Value) js.Value { return nil }}
	t.connect(nil, Strategy{HighWaterMark: 1}, Strategy{})
	return &codec{settings: settings, readable: t.readable.Object, writable: t.writable.Object}
}

func (m *Module) newEncoder(js.Call) *codec {
	held := js.Str("") // the first half of a surrogate pair
	return m.newText(m.rt.Record(js.NewShape("encoding"), js.Str("utf-8")), func(chunk js.Value) js.Value {
		text := held
		if held = js.Str(""); chunk != nil {
			text = js.Concat(text, js.ToJSString(chunk))
			if last := text.Length() - 1; last >= 0 && utf16.IsSurrogate(rune(text.CharAt(last))) && text.CharAt(last) < 0xdc00 {
				text, held = text.Substring(0, last), text.Substring(last, last+1)
			}
		}
		if text.Length() == 0 {
			return nil
		}
		return m.rt.NewUint8Array(bind.UTF8.Bytes(text))
	})
}

func (m *Module) newDecoder(c js.Call) *codec {
	decoder := m.rt.Construct(js.Get(m.rt.Require("util"), "TextDecoder"), c.Arguments...)
	streaming := m.rt.Record(js.NewShape("stream"), js.True)
	return m.newText(decoder, func(chunk js.Value) js.Value {
		if chunk == nil {
			return m.rt.Invoke(decoder, "decode")
		}
		return m.rt.Invoke(decoder, "decode", m.checkBufferSource(chunk), streaming)
	})
}

func (m *Module) checkBufferSource(chunk js.Value) js.Value {
	if _, ok := js.Bytes(chunk); !ok {
		panic(m.rt.InvalidArgType("chunk", chunk, "ArrayBuffer", "Buffer", "TypedArray", "DataView"))
	}
	return chunk
}

func (m *Module) newCompression(c js.Call, name string, classes map[string]string) *codec {
	format := js.ToString(c.Argument(0))
	if classes[format] == "" {
		panic(m.rt.TypeError("ERR_INVALID_ARG_VALUE", "Failed to construct '%s': 1st argument value '%s' is not a valid enum value of type CompressionFormat.", name, format))
	}
	engine := m.rt.Construct(js.Get(m.rt.Require("zlib"), classes[format]), m.rt.Record(js.NewShape("rejectGarbageAfterEnd"), js.True))
	a := adapter{m, engine, true}
	return &codec{writable: a.writable().Object, readable: a.readable(nil).Object}
}
