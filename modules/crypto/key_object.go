package crypto

import (
	"crypto/subtle"
	"math/big"
	"slices"

	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A material is the state of a KeyObject, and the heart of a CryptoKey. It never changes.
type material struct {
	// key is nil in a secret.
	key    keys.Key
	secret []byte
}

// kind is "secret", "public" or "private".
func (k *material) kind() string {
	switch {
	case k.key == nil:
		return "secret"
	case k.key.IsPrivate():
		return "private"
	}
	return "public"
}

// Clone shares the key with another runtime.
func (k *material) Clone() runtime.Revive {
	return func(rt *runtime.Runtime) *js.Object { return of(rt).keyObject(k) }
}

func (m *module) defineKeys() {
	m.exportClass("KeyObject", m.keyObjectClass)
	m.exports.LazyMethod("createSecretKey", 2, func(c js.Call) js.Value {
		return m.keyObject(&material{secret: slices.Clone(m.view(c.Argument(0), "key", c.Argument(1)))})
	})
	m.exports.LazyMethod("createPrivateKey", 1, func(c js.Call) js.Value {
		if materialOf(c.Argument(0)) != nil {
			panic(m.InvalidArgType("key", c.Argument(0), "string", "ArrayBuffer", "Buffer", "TypedArray", "DataView"))
		}
		return m.asymmetric(m.readKey(c.Argument(0), true))
	})
	m.exports.LazyMethod("createPublicKey", 1, func(c js.Call) js.Value {
		if k := materialOf(c.Argument(0)); k != nil {
			m.requireKind(k, "private")
		}
		return m.asymmetric(m.readKey(c.Argument(0), false))
	})
}

func (m *module) asymmetric(key keys.Key) *js.Object { return m.keyObject(&material{key: key}) }

func (m *module) keyObject(k *material) *js.Object {
	m.keyObjectClass()
	return js.Attach(m.classes[k.kind()].New(), k)
}

// materialOf returns what is in a KeyObject or a CryptoKey, or nil.
func materialOf(v js.Value) *material {
	if web := js.State[*cryptoKey](v); web != nil {
		return web.material
	}
	return js.State[*material](v)
}

func (m *module) requireKind(k *material, kinds ...string) {
	if !slices.Contains(kinds, k.kind()) {
		panic(m.TypeError("ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE", "Invalid key object type %s, expected %s.", k.kind(), bind.List(kinds, "or")))
	}
}

// secretOf reads a secret key or its bytes.
func (m *module) secretOf(v js.Value, name string, encoding js.Value) []byte {
	if k := materialOf(v); k != nil {
		m.requireKind(k, "secret")
		return k.secret
	}
	if _, binary := js.Bytes(v); !binary && !js.IsString(v) {
		panic(m.InvalidArgType(name, v, "string", "ArrayBuffer", "Buffer", "TypedArray", "DataView", "KeyObject", "CryptoKey"))
	}
	return slices.Clone(m.view(v, name, encoding))
}

func (m *module) keyObjectClass() *bind.Class {
	return m.class("KeyObject", func() *bind.Class {
		class := m.NewClass(bind.ClassSpec{Name: "KeyObject", Length: 2, Init: func(_ *js.Object, c js.Call) {
			if !slices.Contains([]string{"secret", "public", "private"}, c.Argument(0).String()) {
				panic(m.InvalidArgValue("type", c.Argument(0), "is invalid"))
			}
			panic(m.InvalidArgType("handle", c.Argument(1), "object"))
		}})
		class.Tag("KeyObject")
		class.Static.Method("from", 1, func(c js.Call) js.Value {
			if js.State[*cryptoKey](c.Argument(0)) == nil {
				panic(m.InvalidArgType("key", c.Argument(0), "CryptoKey"))
			}
			return m.keyObject(materialOf(c.Argument(0)))
		})
		methods := bind.MethodsOf[*material](class.Props, "KeyObject")
		methods.Getter("type", func(k *material) js.Value { return js.Str(k.kind()) })
		methods.Method("export", 1, m.export)
		methods.Method("toCryptoKey", 3, func(k *material, c js.Call) js.Value {
			return m.adopt(k, m.algorithmOf(c.Argument(0)), c.Argument(1).ToBoolean(), m.usagesOf(c.Argument(2)))
		})
		methods.Method("equals", 1, func(k *material, c js.Call) js.Value {
			other := js.State[*material](c.Argument(0))
			switch {
			case other == nil:
				panic(m.InvalidArgType("otherKeyObject", c.Argument(0), "KeyObject"))
			case k.key != nil && other.key != nil:
				return js.Bool(keys.Equal(k.key, other.key))
			}
			return js.Bool(k.kind() == other.kind() && subtle.ConstantTimeCompare(k.secret, other.secret) == 1)
		})
		m.defineKeySubclasses(class)
		return class
	})
}

func (m *module) defineKeySubclasses(base *bind.Class) {
	subclass := func(name string, parent *bind.Class) *bind.Class {
		return m.NewClass(bind.ClassSpec{Name: name + "KeyObject", Extends: parent.Constructor})
	}
	asymmetric := subclass("Asymmetric", base)
	m.classes["secret"], m.classes["public"], m.classes["private"] = subclass("Secret", base), subclass("Public", asymmetric), subclass("Private", asymmetric)
	bind.MethodsOf[*material](m.classes["secret"].Props, "KeyObject").Getter("symmetricKeySize", func(k *material) js.Value { return js.Int(len(k.secret)) })
	methods := bind.Methods[keys.Key]{Props: asymmetric.Props, Find: func(this js.Value) keys.Key {
		k := bind.This[*material](m.Realm, this, "KeyObject")
		m.requireKind(k, "private", "public")
		return k.key
	}}
	methods.Getter("asymmetricKeyType", func(key keys.Key) js.Value { return js.Str(key.Type()) })
	methods.Getter("asymmetricKeyDetails", m.keyDetails)
}

func (m *module) keyDetails(key keys.Key) js.Value {
	details := m.On(m.NewObject())
	switch key := key.(type) {
	case *keys.RSA:
		details.Value("modulusLength", js.Int(key.N.BitLen()))
		details.Value("publicExponent", js.BigInt(big.NewInt(int64(key.E))))
		if key.PSS != nil && key.PSS.Hash != 0 {
			hash, _ := digestNames(key.PSS.Hash)
			mask, _ := digestNames(key.PSS.MaskHash)
			details.Value("hashAlgorithm", js.Str(hash))
			details.Value("mgf1HashAlgorithm", js.Str(mask))
			details.Value("saltLength", js.Int(key.PSS.SaltLength))
		}
	case *keys.DSA:
		details.Value("modulusLength", js.Int(key.P.BitLen()))
		details.Value("divisorLength", js.Int(key.Q.BitLen()))
	case *keys.EC:
		details.Value("namedCurve", js.Str(key.Curve.Name))
	}
	return details.Object
}

func (m *module) export(k *material, c js.Call) js.Value {
	if k.key != nil {
		return m.writeKey(k.key, m.readEncoding(m.CheckObject(c.Argument(0), "options"), "options", k.key.Type(), k.key.IsPrivate()))
	}
	switch format := js.Get(m.CheckOptions(c.Argument(0), "options"), "format"); {
	case format == js.Undefined || format.String() == "buffer":
		return m.NewBuffer(slices.Clone(k.secret))
	case format.String() == "jwk":
		return m.jwkOf(k)
	default:
		panic(m.InvalidArgValue("options.format", format, "must be one of: undefined, 'buffer', 'jwk'"))
	}
}
