package crypto

// This file is what keys do to messages: signatures, encapsulation, and RSA's encryption.

import (
	"crypto"
	"hash"

	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

var capsuleShape = js.NewShape("sharedKey", "ciphertext")

func (m *module) defineSignatures() {
	m.exportCreator("Sign", 2, func() *bind.Class { return m.signingClass("Sign", "sign", m.signUpdates) })
	m.exportCreator("Verify", 2, func() *bind.Class { return m.signingClass("Verify", "verify", m.verifyUpdates) })
	m.exports.LazyMethod("sign", 4, func(c js.Call) js.Value {
		s, data := m.oneShot(c, true)
		return m.either("SignRequest", func() (func() js.Value, error) { return m.buffer(s.sign(data)) }, c.Argument(3))
	})
	m.exports.LazyMethod("verify", 5, func(c js.Call) js.Value {
		s, data := m.oneShot(c, false)
		signature := m.binary(c.Argument(3), "signature")
		return m.either("SignRequest", func() (func() js.Value, error) { return boolean(s.verify(data, signature)) }, c.Argument(4))
	})
	m.exports.LazyMethod("encapsulate", 2, func(c js.Call) js.Value {
		key := m.readKey(c.Argument(0), false)
		return m.either("DeriveBitsRequest", func() (func() js.Value, error) {
			ciphertext, secret, err := keys.Encapsulate(key)
			return func() js.Value { return m.Record(capsuleShape, m.NewBuffer(secret), m.NewBuffer(ciphertext)) }, err
		}, c.Argument(1))
	})
	m.exports.LazyMethod("decapsulate", 3, func(c js.Call) js.Value {
		key, ciphertext := m.readKey(c.Argument(0), true), m.copied(c.Argument(1), "ciphertext")
		return m.either("DeriveBitsRequest", func() (func() js.Value, error) { return m.buffer(keys.Decapsulate(key, ciphertext)) }, c.Argument(2))
	})
	m.rsaFunction("publicEncrypt", false, keys.PaddingOAEP, (*keys.RSA).PublicEncrypt)
	m.rsaFunction("privateDecrypt", true, keys.PaddingOAEP, (*keys.RSA).PrivateDecrypt)
	m.rsaFunction("privateEncrypt", true, keys.PaddingPKCS1, (*keys.RSA).PrivateEncrypt)
	m.rsaFunction("publicDecrypt", false, keys.PaddingPKCS1, (*keys.RSA).PublicDecrypt)
}

// A scheme is a key with the way that it is to sign.
type scheme struct {
	key keys.Signer
	keys.SignOptions
}

func (s scheme) input(message []byte) []byte {
	if s.Hash == 0 {
		return message
	}
	return sum(s.Hash, message)
}

func (s scheme) sign(message []byte) ([]byte, error) {
	return s.key.Sign(s.input(message), s.SignOptions)
}

func (s scheme) verify(message, signature []byte) (bool, error) {
	return s.key.Verify(s.input(message), signature, s.SignOptions)
}

func (m *module) integerOption(options *js.Object, name string, fallback int) int {
	v := js.Or(js.Get(options, name), js.Int(fallback))
	if !v.StrictEquals(js.Int(int32(v.ToInteger()))) {
		panic(m.InvalidArgValue("options."+name, v, "is invalid"))
	}
	return int(v.ToInteger())
}

func (m *module) readScheme(v js.Value, private bool, digest crypto.Hash) scheme {
	if private && !v.ToBoolean() {
		panic(m.Error("ERR_CRYPTO_SIGN_KEY_REQUIRED", "No key provided to sign"))
	}
	options := js.AsObject(v)
	padding := m.integerOption(options, "padding", keys.PaddingPKCS1)
	s := scheme{SignOptions: keys.SignOptions{Hash: digest, PSS: padding == keys.PaddingPSS, SaltLength: m.integerOption(options, "saltLength", keys.SaltMost)}}
	s.Fixed = js.Get(options, "dsaEncoding") != js.Undefined && m.choice(options, "options", "dsaEncoding", "der", "ieee-p1363") != "der"
	if context := js.Get(options, "context"); context != js.Undefined {
		s.Context = m.binary(context, "options.context")
	}
	s.key = m.readKey(v, private).(keys.Signer) // every kind of key has the methods, if only to refuse
	if _, isRSA := s.key.(*keys.RSA); isRSA && !s.PSS && (padding != keys.PaddingPKCS1 || s.key.Type() == "rsa-pss" && js.Get(options, "padding") != js.Undefined) {
		m.check(keys.ErrPadding)
	}
	return s
}

func (m *module) oneShot(c js.Call, private bool) (scheme, []byte) {
	var digest crypto.Hash
	if !js.IsNullish(c.Argument(0)) {
		digest = m.checkDigest(c.Argument(0), "algorithm")
	}
	data, s := m.copied(c.Argument(1), "data"), m.readScheme(c.Argument(2), private, digest)
	if digest == 0 && !keys.SignsWhole(s.key) {
		s.Hash = crypto.SHA256
		if key, ok := s.key.(*keys.RSA); ok && key.PSS != nil && key.PSS.Hash != 0 {
			s.Hash = key.PSS.Hash
		}
	}
	return s, data
}

// A signing is the state of a Sign or a Verify.
type signing struct {
	digest crypto.Hash
	state  hash.Hash // nil once it has been used
}

func (m *module) signingClass(name, method string, finish func(*signing, js.Call) js.Value) *bind.Class {
	return m.class(name, func() *bind.Class {
		class := m.streamClass(name, "Writable", func(this *js.Object, c js.Call) js.Value {
			digest := findDigest(m.CheckString(c.Argument(0), "algorithm"))
			if digest == 0 {
				panic(m.PlainError("TypeError", "ERR_CRYPTO_INVALID_DIGEST", "Invalid digest"))
			}
			js.Attach(this, &signing{digest, digest.New()})
			return c.Argument(1)
		})
		methods := bind.MethodsOf[*signing](class.Props, name)
		methods.Method("update", 2, func(s *signing, c js.Call) js.Value {
			data := m.chunk(c.Argument(0), c.Argument(1))
			m.stateOf(s).Write(data)
			return c.This
		})
		methods.Method(method, 2, finish)
		return class
	})
}

func (m *module) stateOf(s *signing) hash.Hash {
	if s.state == nil {
		panic(m.PlainError("Error", "ERR_CRYPTO_INVALID_STATE", "Not initialised"))
	}
	return s.state
}

func (m *module) endUpdates(s *signing, key js.Value, private bool) (scheme, []byte) {
	chosen := m.readScheme(key, private, s.digest)
	if keys.SignsWhole(chosen.key) {
		panic(m.PlainError("Error", "ERR_CRYPTO_UNSUPPORTED_OPERATION", "Unsupported crypto operation"))
	}
	digest := m.stateOf(s).Sum(nil)
	s.state = nil
	return chosen, digest
}

func (m *module) signUpdates(s *signing, c js.Call) js.Value {
	chosen, digest := m.endUpdates(s, c.Argument(0), true)
	return m.encoded(must[[]byte](m)(chosen.key.Sign(digest, chosen.SignOptions)), c.Argument(1))
}

func (m *module) verifyUpdates(s *signing, c js.Call) js.Value {
	chosen, digest := m.endUpdates(s, c.Argument(0), false)
	return js.Bool(must[bool](m)(chosen.key.Verify(digest, m.view(c.Argument(1), "signature", c.Argument(2)), chosen.SignOptions)))
}

func (m *module) rsaFunction(name string, private bool, usualPadding int, run func(*keys.RSA, []byte, keys.Padding) ([]byte, error)) {
	m.exports.LazyMethod(name, 2, func(c js.Call) js.Value {
		options := js.AsObject(c.Argument(0))
		key, isRSA := m.readKey(c.Argument(0), private).(*keys.RSA)
		encoding := js.Get(options, "encoding")
		padding := keys.Padding{
			Kind: m.integerOption(options, "padding", usualPadding),
			Hash: findDigest(m.CheckString(js.Or(js.Get(options, "oaepHash"), js.Str("sha1")), "key.oaepHash")),
		}
		if label := js.Get(options, "oaepLabel"); label != js.Undefined {
			padding.Label = m.view(label, "key.oaepLabel", encoding)
		}
		if padding.Hash == 0 {
			panic(m.PlainError("Error", "ERR_OSSL_EVP_INVALID_DIGEST", "Invalid digest used"))
		} else if !isRSA || key.PSS != nil {
			m.check(keys.ErrWrongKind)
		}
		return m.NewBuffer(must[[]byte](m)(run(key, m.view(c.Argument(1), "buffer", encoding), padding)))
	})
}
