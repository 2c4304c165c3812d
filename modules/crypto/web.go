package crypto

// This file is the frame of Web Crypto: its classes, its table of algorithms and its errors.

import (
	"crypto"
	"math/big"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A webAlgorithm is one that has keys.
type webAlgorithm struct {
	name string
	// keyType is "secret", or that of an asymmetric key.
	keyType string
	// A secret key has the usages of a private one.
	private, public string
	hashed          bool
}

const (
	encrypting = "encrypt wrapKey"
	decrypting = "decrypt unwrapKey"
	deriving   = "deriveKey deriveBits"
)

var webAlgorithms = [...]webAlgorithm{
	{"RSASSA-PKCS1-v1_5", "rsa", "sign", "verify", true}, {"RSA-PSS", "rsa", "sign", "verify", true}, {"RSA-OAEP", "rsa", decrypting, encrypting, true},
	{"ECDSA", "ec", "sign", "verify", false}, {"ECDH", "ec", deriving, "", false},
	{"Ed25519", "ed25519", "sign", "verify", false}, {"Ed448", "ed448", "sign", "verify", false},
	{"X25519", "x25519", deriving, "", false}, {"X448", "x448", deriving, "", false},
	{"AES-CBC", "secret", encrypting + " " + decrypting, "", false}, {"AES-CTR", "secret", encrypting + " " + decrypting, "", false},
	{"AES-GCM", "secret", encrypting + " " + decrypting, "", false}, {"AES-KW", "secret", "wrapKey unwrapKey", "", false},
	{"ChaCha20-Poly1305", "secret", encrypting + " " + decrypting, "", false},
	{"HMAC", "secret", "sign verify", "", true}, {"HKDF", "secret", deriving, "", false}, {"PBKDF2", "secret", deriving, "", false},
}

func (a *webAlgorithm) isAES() bool { return strings.HasPrefix(a.name, "AES") }

func (a *webAlgorithm) usagesFor(kind string) []string {
	if kind == "public" {
		return strings.Fields(a.public)
	}
	return strings.Fields(a.private)
}

// parameters is an algorithm as a script gave it.
type parameters struct {
	*webAlgorithm
	given *js.Object
}

func (m *module) dom(name, message string) *js.Object { return m.DOMException(message, name+"Error") }

func (m *module) nameOf(v js.Value) string {
	if o := js.AsObject(v); o != nil {
		v = m.required(o, "name")
	}
	return js.ToString(v)
}

func (m *module) required(o *js.Object, key string) js.Value {
	v := js.Get(o, key)
	if v == js.Undefined {
		panic(m.PlainError("TypeError", "ERR_MISSING_OPTION", "Failed to normalize algorithm: '"+key+"' is required."))
	}
	return v
}

func (m *module) algorithmOf(v js.Value) parameters {
	name := m.nameOf(v)
	for i := range webAlgorithms {
		if strings.EqualFold(webAlgorithms[i].name, name) {
			return parameters{&webAlgorithms[i], js.AsObject(v)}
		}
	}
	panic(m.dom("NotSupported", "Unrecognized algorithm name"))
}

func (m *module) webDigest(v js.Value) crypto.Hash {
	name := m.nameOf(v)
	for _, d := range digests {
		if d.webName != "" && strings.EqualFold(d.webName, name) {
			return d.hash
		}
	}
	panic(m.dom("NotSupported", "Unrecognized algorithm name"))
}

func (m *module) usagesOf(v js.Value) (usages []string) {
	if !js.Has(js.AsObject(v), js.SymIterator) {
		panic(m.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "keyUsages can not be converted to sequence."))
	}
	for item := range m.Iterate(v) {
		usage := js.ToString(item)
		if !slices.Contains(strings.Fields("sign verify "+encrypting+" "+decrypting+" "+deriving), usage) {
			panic(m.PlainError("TypeError", "ERR_INVALID_ARG_VALUE", "'"+usage+"' is not a valid enum value of type KeyUsage."))
		}
		if !slices.Contains(usages, usage) {
			usages = append(usages, usage)
		}
	}
	return usages
}

// A cryptoKey is the state of a CryptoKey.
type cryptoKey struct {
	material    *material
	algorithm   *webAlgorithm
	hash        crypto.Hash
	extractable bool
	usages      []string
}

// shown holds the objects that a CryptoKey's getters return, which scripts may change to no effect.
type shown struct{ algorithm, usages js.Value }

// Clone shares the key with another runtime.
func (k *cryptoKey) Clone() runtime.Revive {
	return func(rt *runtime.Runtime) *js.Object { return of(rt).newCryptoKey(k) }
}

func (m *module) newCryptoKey(k *cryptoKey) *js.Object {
	described := m.On(m.NewObject())
	described.Value("name", js.Str(k.algorithm.name))
	switch key := k.material.key.(type) {
	case *keys.RSA:
		described.Value("modulusLength", js.Int(key.N.BitLen()))
		described.Value("publicExponent", m.NewUint8Array(big.NewInt(int64(key.E)).Bytes()))
	case *keys.EC:
		described.Value("namedCurve", js.Str(key.Curve.WebName))
	}
	if k.algorithm.isAES() || k.algorithm.name == "HMAC" {
		described.Value("length", js.Int(8*len(k.material.secret)))
	}
	if _, name := digestNames(k.hash); name != "" {
		described.Value("hash", m.Record(js.NewShape("name"), js.Str(name)))
	}
	return js.Attach(js.Attach(m.cryptoKeyClass().New(), k), &shown{described.Object, m.NewStrings(k.usages)})
}

func (m *module) cryptoKeyClass() *bind.Class {
	return m.class("CryptoKey", func() *bind.Class {
		class := m.NewClass(bind.ClassSpec{Name: "CryptoKey", Style: bind.WebStyle})
		methods, objects := bind.MethodsOf[*cryptoKey](class.Props, "CryptoKey"), bind.MethodsOf[*shown](class.Props, "CryptoKey")
		methods.Getter("type", func(k *cryptoKey) js.Value { return js.Str(k.material.kind()) })
		methods.Getter("extractable", func(k *cryptoKey) js.Value { return js.Bool(k.extractable) })
		objects.Getter("algorithm", func(s *shown) js.Value { return s.algorithm })
		objects.Getter("usages", func(s *shown) js.Value { return s.usages })
		class.InspectAs("type", "extractable", "algorithm", "usages")
		return class
	})
}

func (m *module) checkCryptoKey(v js.Value) *cryptoKey {
	k := js.State[*cryptoKey](v)
	if k == nil {
		panic(m.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "The key is not of type CryptoKey."))
	}
	return k
}

// usable returns a key that is of the algorithm and has the usage.
func (m *module) usable(v js.Value, p parameters, usage string) *cryptoKey {
	k := m.checkCryptoKey(v)
	switch {
	case k.algorithm != p.webAlgorithm:
		panic(m.dom("InvalidAccess", "Key algorithm mismatch"))
	case !slices.Contains(k.usages, usage) && strings.HasPrefix(usage, "derive"):
		panic(m.dom("InvalidAccess", "baseKey does not have "+usage+" usage"))
	case !slices.Contains(k.usages, usage):
		panic(m.dom("InvalidAccess", "Unable to use this key to "+usage))
	}
	return k
}

// singleton marks the one Crypto and the one SubtleCrypto, by the name of its class.
type singleton string

// singletonOf returns the one instance of a class, whose methods check that they are called on it.
func (m *module) singletonOf(name string, define func(bind.Props, func(js.Value))) *js.Object {
	class := m.NewClass(bind.ClassSpec{Name: name, Style: bind.WebStyle})
	define(class.Props, func(this js.Value) {
		if js.State[singleton](this) != singleton(name) {
			panic(m.InvalidThis(name))
		}
	})
	return js.Attach(class.New(), singleton(name))
}

func (m *module) webCrypto() js.Value {
	return m.singletonOf("Crypto", func(p bind.Props, checkThis func(js.Value)) {
		checked := func(f js.Func) js.Func {
			return func(c js.Call) js.Value {
				checkThis(c.This)
				return f(c)
			}
		}
		p.Getter("subtle", checked(func(js.Call) js.Value { return js.Get(m.exports.Object, "subtle") }))
		p.Method("getRandomValues", 1, checked(m.getRandomValues))
		p.Method("randomUUID", 0, checked(func(js.Call) js.Value { return m.uuid(js.Call{}, 4) }))
	})
}

// WebExports returns an object that holds the globals of Web Crypto.
func WebExports(rt *runtime.Runtime) js.Value {
	m, exports := of(rt), rt.NewExports()
	instance := func(name string) *js.Object { return js.AsObject(js.Get(m.exports.Object, name)) }
	exports.Lazy("crypto", func() js.Value { return instance("webcrypto") })
	exports.Lazy("Crypto", func() js.Value { return js.Get(instance("webcrypto"), "constructor") })
	exports.Lazy("SubtleCrypto", func() js.Value { return js.Get(instance("subtle"), "constructor") })
	exports.Lazy("CryptoKey", func() js.Value { return m.cryptoKeyClass().Constructor })
	return exports.Object
}
