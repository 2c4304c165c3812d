package crypto

import (
	"slices"

	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *module) defineAgreement() {
	m.exportCreator("ECDH", 1, m.ecdhClass)
	m.exportCreator("DiffieHellman", 4, func() *bind.Class { return m.classicClass("DiffieHellman", m.readGroup) })
	m.exportCreator("DiffieHellmanGroup", 1, func() *bind.Class { return m.classicClass("DiffieHellmanGroup", m.namedGroup) })
	m.exports.Lazy("getDiffieHellman", func() js.Value { return js.Get(m.exports.Object, "createDiffieHellmanGroup") })
	m.exports.LazyMethod("diffieHellman", 2, func(c js.Call) js.Value {
		options := m.CheckObject(c.Argument(0), "options")
		read := func(name string, kinds ...string) keys.Key {
			k := js.State[*material](js.Get(options, name))
			if k == nil {
				panic(m.InvalidArgValue("options."+name, js.Get(options, name), "is invalid"))
			}
			m.requireKind(k, kinds...)
			return k.key
		}
		ours, theirs := read("privateKey", "private"), read("publicKey", "private", "public")
		agreer, agrees := ours.(keys.Agreer)
		if !agrees || ours.Type() != theirs.Type() {
			panic(m.Error("ERR_CRYPTO_INCOMPATIBLE_KEY", "Incompatible key types for Diffie-Hellman: %s and %s", ours.Type(), theirs.Type()))
		}
		return m.either("DeriveBitsRequest", func() (func() js.Value, error) { return m.buffer(agreer.Agree(theirs)) }, c.Argument(1))
	})
}

// An exchange is the state of an ECDH.
type exchange struct {
	curve *keys.Curve
	key   *keys.EC // nil until it is made or set
}

func (m *module) checkCurve(v js.Value) *keys.Curve {
	curve := keys.FindCurve(m.CheckString(v, "curve"))
	if curve == nil {
		panic(m.PlainError("TypeError", "ERR_CRYPTO_INVALID_CURVE", "Invalid EC curve name"))
	}
	return curve
}

func (m *module) point(key *keys.EC, encoding, form js.Value) js.Value {
	if !form.ToBoolean() {
		form = js.Str("uncompressed")
	}
	if !slices.Contains([]string{"uncompressed", "compressed", "hybrid"}, form.String()) {
		panic(m.TypeError("ERR_CRYPTO_ECDH_INVALID_FORMAT", "Invalid ECDH format: %s", form))
	}
	return m.encoded(key.Point(form.String()), encoding)
}

func (m *module) ecdhClass() *bind.Class {
	return m.class("ECDH", func() *bind.Class {
		class := m.NewClass(bind.ClassSpec{Name: "ECDH", Length: 1, Style: bind.FunctionStyle, Init: func(this *js.Object, c js.Call) {
			js.Attach(this, &exchange{curve: m.checkCurve(c.Argument(0))})
		}})
		class.Static.Method("convertKey", 5, func(c js.Call) js.Value {
			m.CheckString(c.Argument(1), "curve")
			data := m.view(c.Argument(0), "key", c.Argument(2))
			key, err := m.checkCurve(c.Argument(1)).PublicKey(data)
			if err != nil {
				panic(m.PlainError("Error", "ERR_CRYPTO_OPERATION_FAILED", "Failed to convert Buffer to EC_POINT"))
			}
			return m.point(key, c.Argument(3), c.Argument(4))
		})
		keyOf := func(e *exchange, half string) *keys.EC {
			if e.key == nil {
				panic(m.PlainError("Error", "ERR_CRYPTO_OPERATION_FAILED", "Failed to get ECDH "+half+" key"))
			}
			return e.key
		}
		methods := bind.MethodsOf[*exchange](class.Props, "ECDH")
		methods.Method("generateKeys", 2, func(e *exchange, c js.Call) js.Value {
			e.key = e.curve.Generate()
			return m.point(e.key, c.Argument(0), c.Argument(1))
		})
		methods.Method("getPublicKey", 2, func(e *exchange, c js.Call) js.Value {
			return m.point(keyOf(e, "public"), c.Argument(0), c.Argument(1))
		})
		methods.Method("getPrivateKey", 1, func(e *exchange, c js.Call) js.Value {
			return m.encoded(slices.Clone(keyOf(e, "private").Secret), c.Argument(0))
		})
		methods.Method("setPrivateKey", 2, func(e *exchange, c js.Call) js.Value {
			key, err := e.curve.PrivateKey(m.view(c.Argument(0), "key", c.Argument(1)))
			if err != nil {
				panic(m.PlainError("RangeError", "ERR_CRYPTO_INVALID_KEYTYPE", "Private key is not valid for specified curve."))
			}
			e.key = key
			return c.This
		})
		methods.Method("computeSecret", 3, func(e *exchange, c js.Call) js.Value {
			peer, err := e.curve.PublicKey(m.view(c.Argument(0), "key", c.Argument(1)))
			if e.key == nil {
				panic(m.PlainError("RangeError", "ERR_CRYPTO_INVALID_KEYPAIR", "Invalid key pair"))
			} else if err != nil {
				panic(m.Error("ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY", "Public key is not valid for specified curve"))
			}
			return m.encoded(must[[]byte](m)(e.key.Agree(peer)), c.Argument(2))
		})
		return class
	})
}
