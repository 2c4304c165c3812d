package crypto

// This file is the operations of SubtleCrypto.

import (
	"crypto/hmac"
	"crypto/subtle"
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/crypto/ciphers"
	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

var errOperation = errors.New("The operation failed for an operation-specific reason")

func (m *module) subtle() *js.Object {
	return m.singletonOf("SubtleCrypto", func(p bind.Props, checkThis func(js.Value)) {
		method := func(name string, length int, f js.Func) {
			p.Method(name, length, func(c js.Call) js.Value {
				return m.Async(func(d *js.Deferred) {
					if checkThis(c.This); len(c.Arguments) < length {
						panic(m.PlainError("TypeError", "ERR_MISSING_ARGS", "Failed to execute '"+name+"' on 'SubtleCrypto': "+
							strconv.Itoa(length)+" arguments required, but only "+strconv.Itoa(len(c.Arguments))+" present."))
					}
					d.Resolve(f(c))
				})
			})
		}
		method("digest", 2, func(c js.Call) js.Value {
			digest, data := m.webDigest(c.Argument(0)), m.source(c.Argument(1))
			return m.operate(func() (func() js.Value, error) { return m.arrayBuffer(sum(digest, data), nil) }, nil)
		})
		method("generateKey", 3, func(c js.Call) js.Value { return m.operate(m.generateWebKey(c), nil) })
		method("importKey", 5, func(c js.Call) js.Value { return m.importer(c, 2)(c.Argument(1)) })
		method("exportKey", 2, func(c js.Call) js.Value {
			return m.exportWebKey(m.checkFormat(c.Argument(0)), m.checkCryptoKey(c.Argument(1)))
		})
		method("sign", 3, func(c js.Call) js.Value { return m.operate(m.webSign(c, nil), nil) })
		method("verify", 4, func(c js.Call) js.Value { return m.operate(m.webSign(c, m.source(c.Argument(2))), nil) })
		for _, usage := range []string{"encrypt", "decrypt"} {
			method(usage, 3, func(c js.Call) js.Value {
				return m.operate(m.webCipher(c.Argument(0), c.Argument(1), usage, m.source(c.Argument(2))), nil)
			})
		}
		method("deriveBits", 2, func(c js.Call) js.Value { return m.operate(m.webDerive(c, "deriveBits", c.Argument(2)), nil) })
		method("deriveKey", 5, m.deriveKey)
		method("wrapKey", 4, m.wrapKey)
		method("unwrapKey", 7, m.unwrapKey)
		method("getPublicKey", 2, func(c js.Call) js.Value {
			k, usages := *m.checkCryptoKey(c.Argument(0)), m.usagesOf(c.Argument(1))
			if k.material.kind() != "private" {
				panic(m.dom(map[string]string{"public": "InvalidAccess", "secret": "NotSupported"}[k.material.kind()], "key must be a private key"))
			}
			m.checkUsages(parameters{webAlgorithm: k.algorithm}, usages, k.algorithm.usagesFor("public"))
			k.material, k.extractable, k.usages = &material{key: k.material.key.Public()}, true, usages
			return m.newCryptoKey(&k)
		})
	})
}

// source copies a BufferSource. The result is never nil.
func (m *module) source(v js.Value) []byte {
	data, ok := js.Bytes(v)
	if !ok {
		panic(m.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "The argument is not instance of ArrayBuffer, Buffer, TypedArray, or DataView."))
	}
	return append([]byte{}, data...)
}

// operate runs a task on the pool, and hides why it failed, as the standard asks. then may be nil.
func (m *module) operate(t task, then func(js.Value) js.Value) js.Value {
	outcome := m.NewPromise()
	m.later("SubtleCryptoRequest", t, func(cause js.Value, result func() js.Value) {
		outcome.Attempt(func() {
			if cause != nil {
				failure := m.dom("Operation", errOperation.Error())
				js.Define(failure, "cause", cause, js.Hidden)
				panic(failure)
			} else if then != nil {
				outcome.Resolve(then(result()))
			} else {
				outcome.Resolve(result())
			}
		})
	})
	return outcome.Promise
}

// importer reads a format from the first argument, and from a later one on how to import a key.
func (m *module) importer(c js.Call, from int) func(data js.Value) js.Value {
	format, p := m.checkFormat(c.Argument(0)), m.algorithmOf(c.Argument(from))
	extractable, usages := c.Argument(from+1).ToBoolean(), m.usagesOf(c.Argument(from+2))
	return func(data js.Value) js.Value { return m.importWebKey(format, data, p, extractable, usages) }
}

// webSign verifies if it is given a signature.
func (m *module) webSign(c js.Call, signature []byte) task {
	usage, place := "sign", 2
	if signature != nil {
		usage, place = "verify", 3
	}
	p := m.algorithmOf(c.Argument(0))
	k, data := m.usable(c.Argument(1), p, usage), m.source(c.Argument(place))
	if p.name == "HMAC" {
		return func() (func() js.Value, error) {
			mac := hmac.New(k.hash.New, k.material.secret)
			if mac.Write(data); signature != nil {
				return boolean(hmac.Equal(mac.Sum(nil), signature), nil)
			}
			return m.arrayBuffer(mac.Sum(nil), nil)
		}
	}
	s := scheme{k.material.key.(keys.Signer), keys.SignOptions{Hash: k.hash, Fixed: true}}
	switch context := js.Get(p.given, "context"); {
	case p.name == "ECDSA":
		s.Hash = m.webDigest(m.required(p.given, "hash"))
	case p.name == "RSA-PSS":
		s.PSS, s.SaltLength = true, int(js.ToUint32(m.required(p.given, "saltLength")))
	case p.name == "Ed448" && context != js.Undefined:
		s.Context = m.source(context)
	}
	return func() (func() js.Value, error) {
		if signature != nil {
			return boolean(s.verify(data, signature))
		}
		return m.arrayBuffer(s.sign(data))
	}
}

func (m *module) webCipher(algorithm, key js.Value, usage string, data []byte) task {
	p := m.algorithmOf(algorithm)
	k, decrypt := m.usable(key, p, usage).material, slices.Contains(strings.Fields(decrypting), usage)
	optional := func(name string) []byte {
		if v := js.Get(p.given, name); v != js.Undefined {
			return m.source(v)
		}
		return nil
	}
	if rsa, ok := k.key.(*keys.RSA); ok {
		padding, run := keys.Padding{Kind: keys.PaddingOAEP, Hash: m.checkCryptoKey(key).hash, Label: optional("label")}, rsa.PublicEncrypt
		if decrypt {
			run = rsa.PrivateDecrypt
		}
		return func() (func() js.Value, error) { return m.arrayBuffer(run(data, padding)) }
	}
	name, iv := strings.Replace(p.name, "-", "-"+strconv.Itoa(8*len(k.secret))+"-", 1), []byte(nil)
	switch p.name {
	case "AES-KW":
		name, iv = "aes"+strconv.Itoa(8*len(k.secret))+"-wrap", []byte(strings.Repeat("\xA6", 8))
	case "AES-CTR":
		iv = m.source(m.required(p.given, "counter"))
	case "ChaCha20-Poly1305":
		name = p.name
		fallthrough
	default:
		iv = m.source(m.required(p.given, "iv"))
	}
	info, _ := ciphers.Find(name)
	c, err := info.New(k.secret, iv, decrypt)
	if err != nil {
		panic(m.dom("Operation", "algorithm.iv must contain exactly "+strconv.Itoa(info.IVLength)+" bytes"))
	}
	run := func() ([]byte, error) { return ciphers.Whole(c, data) }
	if auth, ok := c.(ciphers.Authenticator); ok {
		bits := int(js.Or(js.Get(p.given, "tagLength"), js.Int(128)).ToInteger())
		if bits%8 != 0 || !isGCMTagLength(bits/8) {
			panic(m.dom("Operation", strconv.Itoa(bits)+" is not a valid "+p.name+" tag length"))
		}
		auth.AddData(optional("additionalData"))
		run = func() ([]byte, error) { return withTag(auth, data, bits/8, decrypt) }
	} else if p.name == "AES-CTR" {
		bits := int(m.required(p.given, "length").ToInteger())
		if bits < 1 || bits > 128 {
			panic(m.dom("Operation", "AES-CTR algorithm.length must be between 1 and 128"))
		}
		run = func() ([]byte, error) { return withShortCounter(info, k.secret, iv, data, bits) }
	}
	return func() (func() js.Value, error) { return m.arrayBuffer(run()) }
}

// withTag keeps the tag at the end of the ciphertext.
func withTag(c ciphers.Authenticator, data []byte, tagLength int, decrypt bool) ([]byte, error) {
	end := len(data)
	if decrypt {
		end = max(end-tagLength, 0)
	}
	out, err := c.Update(data[:end])
	tag := c.Tag()
	if !decrypt {
		return append(out, tag[:tagLength]...), err
	}
	if subtle.ConstantTimeCompare(data[end:], tag[:tagLength]) == 0 {
		return nil, errOperation
	}
	return out, err
}

// withShortCounter counts in only the last bits of the block, which wrap without a carry.
func withShortCounter(info ciphers.Info, key, counter, data []byte, bits int) (out []byte, err error) {
	span, block := new(big.Int).Lsh(big.NewInt(1), uint(bits)), new(big.Int).SetBytes(counter)
	low := new(big.Int).Mod(block, span)
	bytesIn := func(blocks *big.Int) int {
		if blocks.BitLen() > 40 {
			return math.MaxInt
		}
		return int(blocks.Int64()) * len(counter)
	}
	if len(data) > bytesIn(span) {
		return nil, errOperation
	}
	wrap := min(bytesIn(new(big.Int).Sub(span, low)), len(data))
	for _, part := range [][]byte{data[:wrap], data[wrap:]} {
		c, _ := info.New(key, counter, false) // the lengths have been tried
		text, _ := c.Update(part)
		out, counter = append(out, text...), new(big.Int).Sub(block, low).FillBytes(make([]byte, len(counter)))
	}
	return out, nil
}

func (m *module) webDerive(c js.Call, usage string, length js.Value) task {
	p := m.algorithmOf(c.Argument(0))
	k, bits := m.usable(c.Argument(1), p, usage).material, int(js.ToUint32(length))
	if k.key != nil {
		return m.webAgree(p, k.key.(keys.Agreer), length)
	}
	if js.IsNullish(length) {
		panic(m.dom("Operation", "length cannot be null"))
	} else if bits%8 != 0 {
		panic(m.dom("Operation", "length must be a multiple of 8"))
	}
	digest, salt := m.webDigest(m.required(p.given, "hash")), m.source(m.required(p.given, "salt"))
	if p.name == "HKDF" {
		return m.hkdf(digest, k.secret, salt, m.source(m.required(p.given, "info")), bits/8)
	}
	iterations := int(js.ToUint32(m.required(p.given, "iterations")))
	if iterations == 0 {
		panic(m.dom("Operation", "iterations cannot be zero"))
	}
	return func() (func() js.Value, error) {
		return m.arrayBuffer(m.pbkdf2(digest, k.secret, salt, iterations, bits/8))
	}
}

func (m *module) webAgree(p parameters, ours keys.Agreer, length js.Value) task {
	peer := m.checkCryptoKey(m.required(p.given, "public"))
	ec, isEC := ours.(*keys.EC)
	switch {
	case peer.material.kind() != "public":
		panic(m.dom("InvalidAccess", "algorithm.public must be a public key"))
	case peer.algorithm != p.webAlgorithm:
		panic(m.dom("InvalidAccess", "key algorithm mismatch"))
	case isEC && ec.Curve != peer.material.key.(*keys.EC).Curve:
		panic(m.dom("InvalidAccess", "Named curve mismatch"))
	}
	all, bits := js.IsNullish(length), int(js.ToUint32(length))
	return func() (func() js.Value, error) {
		secret, err := ours.Agree(peer.material.key)
		if all || err != nil {
			return m.arrayBuffer(secret, err)
		} else if bits > 8*len(secret) {
			return func() js.Value { panic(m.dom("Operation", "derived bit length is too small")) }, nil
		}
		if secret = secret[:(bits+7)/8]; bits%8 != 0 {
			secret[len(secret)-1] &^= 0xFF >> (bits % 8)
		}
		return m.arrayBuffer(secret, nil)
	}
}

func (m *module) deriveKey(c js.Call) js.Value {
	p, extractable, usages := m.algorithmOf(c.Argument(2)), c.Argument(3).ToBoolean(), m.usagesOf(c.Argument(4))
	length := js.Null
	if p.private != deriving {
		length = js.Int(m.secretBits(p))
	}
	return m.operate(m.webDerive(c, "deriveKey", length), func(bits js.Value) js.Value { return m.importWebKey("raw", bits, p, extractable, usages) })
}

func (m *module) wrapKey(c js.Call) js.Value {
	exported := m.exportWebKey(m.checkFormat(c.Argument(0)), m.checkCryptoKey(c.Argument(1)))
	data, binary := js.Bytes(exported)
	if !binary {
		data = []byte(m.Call(m.Intrinsic("JSON.stringify"), js.Undefined, exported).String())
		if m.algorithmOf(c.Argument(3)).name == "AES-KW" {
			data = append(data, strings.Repeat(" ", -len(data)&7)...)
		}
	}
	return m.operate(m.webCipher(c.Argument(3), c.Argument(2), "wrapKey", data), nil)
}

func (m *module) unwrapKey(c js.Call) js.Value {
	adopt, isJWK := m.importer(c, 4), m.checkFormat(c.Argument(0)) == "jwk"
	return m.operate(m.webCipher(c.Argument(3), c.Argument(2), "unwrapKey", m.source(c.Argument(1))), func(data js.Value) js.Value {
		if isJWK && m.Try(func() { data = m.Call(m.Intrinsic("JSON.parse"), js.Undefined, js.Str(string(m.source(data)))) }) != nil {
			panic(m.dom("Data", "Invalid wrapped JWK key"))
		}
		return adopt(data)
	})
}
