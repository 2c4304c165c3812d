package crypto

import (
	"crypto/subtle"
	"slices"
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/crypto/ciphers"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A cipher is the state of a Cipheriv or a Decipheriv.
type cipher struct {
	ciphers.Cipher
	auth           ciphers.Authenticator // nil for one that makes no tag
	ccm            *ciphers.CCM          // nil for any other mode
	gcm            bool
	decrypt, ended bool
	// tagLength is 0 if the script did not choose one.
	tagLength int
	tag       []byte
	// text holds part of a character between updates, once output has been asked for as a string.
	text *bind.Decoder
}

func (m *module) defineCiphers() {
	m.exportCreator("Cipheriv", 4, func() *bind.Class { return m.cipherClass("Cipheriv", false) })
	m.exportCreator("Decipheriv", 4, func() *bind.Class { return m.cipherClass("Decipheriv", true) })
	m.exports.LazyMethod("getCiphers", 0, func(js.Call) js.Value {
		var names []string
		for _, info := range ciphers.All() {
			if names = append(names, info.Name); info.Alias != "" {
				names = append(names, info.Alias)
			}
		}
		slices.Sort(names)
		return m.NewStrings(names)
	})
	m.exports.LazyMethod("getCipherInfo", 2, m.getCipherInfo)
}

func (m *module) getCipherInfo(c js.Call) js.Value {
	if !js.IsString(c.Argument(0)) && !js.IsNumber(c.Argument(0)) {
		panic(m.InvalidArgType("nameOrNid", c.Argument(0), "string", "number"))
	}
	options := m.CheckOptions(c.Argument(1), "options")
	info, found := ciphers.Find(c.Argument(0).String())
	if js.IsNumber(c.Argument(0)) {
		all, nid := ciphers.All(), m.CheckInt32(c.Argument(0), "nameOrNid")
		if at := slices.IndexFunc(all, func(info ciphers.Info) bool { return info.NID == nid }); at >= 0 {
			info, found = all[at], true
		}
	}
	keyLength := m.CheckInt32(js.Or(js.Get(options, "keyLength"), js.Int(info.KeyLength)), "options.keyLength")
	ivLength := m.CheckInt32(js.Or(js.Get(options, "ivLength"), js.Int(info.IVLength)), "options.ivLength")
	if !found || keyLength != info.KeyLength || !info.TakesIV(ivLength) {
		return js.Undefined
	}
	o := m.Record(js.NewShape("mode", "name", "nid", "blockSize", "ivLength", "keyLength"),
		js.Str(info.Mode), js.Str(strings.ToLower(info.Name)), js.Int(info.NID), js.Int(info.BlockSize), js.Int(ivLength), js.Int(keyLength))
	if info.Mode == "stream" {
		js.Delete(o, "blockSize")
	}
	if ivLength == 0 {
		js.Delete(o, "ivLength")
	}
	return o
}

func (m *module) newCipher(c js.Call, decrypt bool) *cipher {
	options := js.AsObject(c.Argument(3))
	name, key := m.CheckString(c.Argument(0), "cipher"), m.secretOf(c.Argument(1), "key", js.Get(options, "encoding"))
	var iv []byte
	if c.Argument(2) != js.Null {
		iv = m.view(c.Argument(2), "iv", js.Undefined)
	}
	info, found := ciphers.Find(name)
	if !found && ciphers.OnlyInOpenSSL(name) {
		panic(m.Unsupported("The cipher " + name))
	} else if !found {
		panic(m.PlainError("Error", "ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher"))
	}
	state := &cipher{Cipher: must[ciphers.Cipher](m)(info.New(key, iv, decrypt)), decrypt: decrypt, gcm: info.Mode == "gcm"}
	state.auth, _ = state.Cipher.(ciphers.Authenticator)
	state.ccm, _ = state.Cipher.(*ciphers.CCM)
	if length := m.sizeOption(options, "authTagLength"); length >= 0 && state.auth != nil {
		state.tagLength = m.checkTagLength(state, length)
	}
	if state.ccm != nil {
		if state.ccm.TagLength = state.tagLength; state.tagLength == 0 {
			panic(m.PlainError("TypeError", "ERR_CRYPTO_INVALID_AUTH_TAG", "authTagLength required for "+name))
		}
	}
	return state
}

// sizeOption returns -1 for an option that is not given.
func (m *module) sizeOption(options *js.Object, name string) int {
	size := js.Get(options, name)
	if js.IsNullish(size) {
		return -1
	} else if !size.StrictEquals(js.Int(js.ToUint32(size))) {
		panic(m.InvalidArgValue("options."+name, size, "is invalid"))
	}
	return int(size.ToInteger())
}

func (c *cipher) matches(tag [16]byte) bool {
	return c.tag != nil && subtle.ConstantTimeCompare(c.tag, tag[:len(c.tag)]) == 1
}

func isGCMTagLength(length int) bool { return slices.Contains([]int{4, 8, 12, 13, 14, 15, 16}, length) }

func (m *module) checkTagLength(c *cipher, length int) int {
	if length < 1 || length > 16 || c.gcm && !isGCMTagLength(length) || c.ccm != nil && (length < 4 || length%2 != 0) || c.tagLength != 0 && length != c.tagLength {
		panic(m.PlainError("TypeError", "ERR_CRYPTO_INVALID_AUTH_TAG", "Invalid authentication tag length: "+strconv.Itoa(length)))
	}
	return length
}

func (m *module) requireState(sound bool, operation string) {
	if !sound {
		panic(m.Error("ERR_CRYPTO_INVALID_STATE", "Invalid state for operation %s", operation))
	}
}

// output returns bytes in the encoding that a script asked for, which may not change.
func (m *module) output(c *cipher, data []byte, encoding js.Value) js.Value {
	if !encoding.ToBoolean() || encoding.String() == "buffer" {
		return m.NewBuffer(data)
	}
	e := m.CheckEncoding(encoding)
	if c.text == nil {
		c.text = &bind.Decoder{Encoding: e}
	} else if c.text.Encoding != e {
		panic(m.Error("ERR_INTERNAL_ASSERTION", "Cannot change encoding"))
	}
	text := c.text.Write(data)
	if c.ended {
		text = js.Concat(text, c.text.End())
	}
	return text
}

func (m *module) finalBlock(c *cipher, call js.Call) js.Value {
	if c.ended {
		panic(m.PlainError("Error", "ERR_CRYPTO_INVALID_STATE", "Invalid state"))
	}
	c.ended = true
	if c.auth != nil {
		tag := c.auth.Tag()
		if !c.decrypt {
			c.tag = tag[:]
			if c.tagLength != 0 {
				c.tag = tag[:c.tagLength]
			}
		} else if !c.matches(tag) {
			m.Throwf("Error", "Unsupported state or unable to authenticate data")
		}
	}
	return m.output(c, must[[]byte](m)(c.Final()), call.Argument(0))
}

func (m *module) cipherClass(name string, decrypt bool) *bind.Class {
	return m.class(name, func() *bind.Class {
		class := m.streamClass(name, "Transform", func(this *js.Object, c js.Call) js.Value {
			js.Attach(this, m.newCipher(c, decrypt))
			return c.Argument(3)
		})
		methods := bind.MethodsOf[*cipher](class.Props, name)
		methods.Method("update", 3, func(c *cipher, call js.Call) js.Value {
			data := m.chunk(call.Argument(0), call.Argument(1))
			if c.ended {
				m.check(ciphers.ErrState)
			}
			data = must[[]byte](m)(c.Update(data))
			if c.ccm != nil && c.decrypt && !c.matches(c.ccm.Tag()) {
				data = nil // and final throws
			}
			return m.output(c, data, call.Argument(2))
		})
		methods.Method("final", 1, m.finalBlock)
		m.flushWith(class, methods.Func(m.finalBlock))
		methods.Method("setAutoPadding", 1, func(c *cipher, call js.Call) js.Value {
			m.requireState(!c.ended, "setAutoPadding")
			if blocks, ok := c.Cipher.(*ciphers.Blocks); ok {
				blocks.Padded = call.Argument(0).ToBoolean()
			}
			return call.This
		})
		methods.Method("setAAD", 2, func(c *cipher, call js.Call) js.Value {
			options := js.AsObject(call.Argument(1))
			length, data := m.sizeOption(options, "plaintextLength"), m.view(call.Argument(0), "aadbuf", js.Get(options, "encoding"))
			if c.ccm != nil && length < 0 {
				panic(m.PlainError("TypeError", "ERR_MISSING_ARGS", "options.plaintextLength required for CCM mode with AAD"))
			} else if c.ccm != nil {
				m.check(c.ccm.Expect(length))
			}
			m.requireState(c.auth != nil && !c.ended && c.auth.AddData(data), "setAAD")
			return call.This
		})
		if !decrypt {
			methods.Method("getAuthTag", 0, func(c *cipher, _ js.Call) js.Value {
				m.requireState(c.tag != nil, "getAuthTag")
				return m.NewBuffer(slices.Clone(c.tag))
			})
			return class
		}
		methods.Method("setAuthTag", 2, func(c *cipher, call js.Call) js.Value {
			tag := m.view(call.Argument(0), "buffer", call.Argument(1))
			m.requireState(c.auth != nil && !c.ended && c.tag == nil, "setAuthTag")
			if !c.gcm && c.tagLength == 0 {
				c.tagLength = 16
			}
			c.tag = slices.Clone(tag[:m.checkTagLength(c, len(tag))])
			return call.This
		})
		return class
	})
}
