package crypto

import (
	"crypto/hmac"
	"crypto/subtle"
	"hash"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A hasher is the state of a Hash or an Hmac.
type hasher struct {
	hash.Hash
	name string
	// result is kept, as a stream's end and the digest method may both ask for it.
	result   []byte
	digested bool
}

func (h *hasher) finish() []byte {
	if h.result == nil {
		h.result = h.Sum([]byte{})
	}
	return append([]byte{}, h.result...)
}

func (m *module) defineHashes() {
	m.exportCreator("Hash", 2, m.hashClass)
	m.exportCreator("Hmac", 3, m.hmacClass)
	m.exports.LazyMethod("getHashes", 0, m.getHashes)
	m.exports.LazyMethod("hash", 2, m.hashOnce)
	m.exports.LazyMethod("timingSafeEqual", 2, func(c js.Call) js.Value {
		var both [2][]byte
		for i, name := range []string{"buf1", "buf2"} {
			var ok bool
			if both[i], ok = js.Bytes(c.Argument(i)); !ok {
				panic(m.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", `The "`+name+`" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`))
			}
		}
		if len(both[0]) != len(both[1]) {
			panic(m.PlainError("RangeError", "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", "Input buffers must have the same byte length"))
		}
		return js.Bool(subtle.ConstantTimeCompare(both[0], both[1]) == 1)
	})
}

func (m *module) checkUnfinished(h *hasher) {
	if h.digested {
		panic(m.Error("ERR_CRYPTO_HASH_FINALIZED", "Digest already called"))
	}
}

func (m *module) hasherMethods(class *bind.Class, name string) bind.Methods[*hasher] {
	methods := bind.MethodsOf[*hasher](class.Props, name)
	methods.Method("update", 2, func(h *hasher, c js.Call) js.Value {
		m.checkUnfinished(h)
		if data := m.chunk(c.Argument(0), c.Argument(1)); h.result == nil {
			h.Write(data)
		}
		return c.This
	})
	m.flushWith(class, methods.Func(func(h *hasher, _ js.Call) js.Value { return m.NewBuffer(h.finish()) }))
	return methods
}

func (m *module) newHasher(name string, options js.Value) *hasher {
	h := &hasher{Hash: m.newDigest(name, js.Get(js.AsObject(options), "outputLength")), name: name}
	if h.Hash == nil {
		m.Throwf("Error", "Digest method not supported")
	}
	return h
}

func (m *module) hashClass() *bind.Class {
	return m.class("Hash", func() *bind.Class {
		class := m.streamClass("Hash", "Transform", func(this *js.Object, c js.Call) js.Value {
			js.Attach(this, m.newHasher(m.CheckString(c.Argument(0), "algorithm"), c.Argument(1)))
			return c.Argument(1)
		})
		methods := m.hasherMethods(class, "Hash")
		methods.Method("digest", 1, func(h *hasher, c js.Call) js.Value {
			m.checkUnfinished(h)
			h.digested = true
			return m.encoded(h.finish(), c.Argument(0))
		})
		methods.Method("copy", 1, func(h *hasher, c js.Call) js.Value {
			m.checkUnfinished(h)
			twin := m.newHasher(h.name, c.Argument(0))
			if !copyState(twin.Hash, h.Hash) {
				panic(m.Unsupported("Copying a hash of " + h.name))
			}
			return js.Attach(class.New(), twin)
		})
		return class
	})
}

func (m *module) hmacClass() *bind.Class {
	return m.class("Hmac", func() *bind.Class {
		class := m.streamClass("Hmac", "Transform", func(this *js.Object, c js.Call) js.Value {
			m.CheckString(c.Argument(0), "hmac")
			key := m.secretOf(c.Argument(1), "key", js.Get(js.AsObject(c.Argument(2)), "encoding"))
			js.Attach(this, &hasher{Hash: hmac.New(m.checkDigest(c.Argument(0), "hmac").New, key)})
			return c.Argument(2)
		})
		m.hasherMethods(class, "Hmac").Method("digest", 1, func(h *hasher, c js.Call) js.Value {
			if h.digested {
				return m.encoded(nil, c.Argument(0))
			}
			h.digested = true
			return m.encoded(h.finish(), c.Argument(0))
		})
		return class
	})
}

func (m *module) hashOnce(c js.Call) js.Value {
	name, input, encoding, length := m.CheckString(c.Argument(0), "algorithm"), c.Argument(1), c.Argument(2), js.Undefined
	if !js.IsString(input) && !js.IsView(input) {
		panic(m.InvalidArgType("input", input, "Buffer", "TypedArray", "DataView", "string"))
	}
	if !js.IsString(encoding) {
		options := m.CheckOptions(encoding, "options")
		encoding, length = js.Or(js.Get(options, "outputEncoding"), js.Str("hex")), js.Get(options, "outputLength")
	}
	if _, known := bind.ParseEncoding(m.CheckString(encoding, "outputEncoding")); !known && encoding.String() != "buffer" {
		panic(m.InvalidArgValue("outputEncoding", encoding, "is invalid"))
	}
	if fixed := findDigest(name); fixed != 0 && js.IsNumber(length) && m.CheckUint32(length, "outputLength") != fixed.Size() {
		m.Throwf("Error", "Output length %s is invalid for %s, which does not support XOF", length, name)
	}
	h := m.newDigest(name, length)
	if h == nil {
		m.Throwf("Error", "Digest method %s is not supported", name)
	}
	h.Write(m.chunk(input, js.Undefined))
	return m.encoded(h.Sum(nil), encoding)
}
