package crypto

import (
	"math"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A maker is the slow part of making a private key.
type maker func() (keys.Key, error)

func (m *module) defineGeneration() {
	m.bothForms("generateKey", "KeyGenRequest", 2, m.generateSecret)
	m.exports.LazyMethod("generateKeyPairSync", 2, func(c js.Call) js.Value { return m.now(m.generatePair(c)) })
	m.exports.Lazy("generateKeyPair", func() js.Value {
		fn := m.NewFunction("generateKeyPair", 3, func(c js.Call) js.Value {
			rest, callback := splitCallback(c, 2)
			m.CheckFunction(callback, "callback")
			return m.callBack("KeyPairGenRequest", m.generatePair(rest), m.NewFunction("", 2, func(done js.Call) js.Value {
				if pair := js.AsObject(done.Argument(1)); pair != nil {
					return m.Call(callback, js.Undefined, js.Null, js.Get(pair, "publicKey"), js.Get(pair, "privateKey"))
				}
				return m.Call(callback, js.Undefined, done.Argument(0))
			}))
		})
		return js.Attach(fn, bind.ResultNames{"publicKey", "privateKey"})
	})
	m.exports.LazyMethod("getCurves", 0, func(js.Call) js.Value {
		var names []string
		for _, curve := range keys.Curves {
			names = append(names, curve.Name)
		}
		return m.NewStrings(names)
	})
}

func (m *module) generateSecret(c js.Call) task {
	kind, length := m.CheckString(c.Argument(0), "type"), js.Get(m.CheckObject(c.Argument(1), "options"), "length")
	switch {
	case kind == "hmac":
		m.CheckInteger(length, "options.length", 8, math.MaxInt32)
	case kind != "aes":
		panic(m.InvalidArgValue("type", c.Argument(0), "must be a supported key type"))
	case !js.IsNumber(length) || !slices.Contains([]float64{128, 192, 256}, length.ToFloat()):
		panic(m.InvalidArgValue("options.length", length, "must be one of: 128, 192, 256"))
	}
	size := int(length.ToInteger() / 8)
	return func() (func() js.Value, error) {
		k := &material{secret: keys.Random(size)}
		return func() js.Value { return m.keyObject(k) }, nil
	}
}

var pairShape = js.NewShape("publicKey", "privateKey")

func (m *module) generatePair(c js.Call) task {
	kind, options := m.CheckString(c.Argument(0), "type"), js.AsObject(c.Argument(1))
	writer := func(name string, private bool) func(keys.Key) js.Value {
		given := js.Get(options, name)
		if js.IsNullish(given) {
			return func(key keys.Key) js.Value { return m.asymmetric(key) }
		} else if !js.IsObject(given) {
			panic(m.InvalidArgValue("options."+name, given, "is invalid"))
		}
		encoding := m.readEncoding(js.AsObject(given), "options."+name, kind, private)
		return func(key keys.Key) js.Value { return m.writeKey(key, encoding) }
	}
	writePublic, writePrivate := writer("publicKeyEncoding", false), writer("privateKeyEncoding", true)
	m.CheckOptions(c.Argument(1), "options")
	generate := m.makerOf(kind, c.Argument(1))
	return func() (func() js.Value, error) {
		key, err := generate()
		return func() js.Value { return m.Record(pairShape, writePublic(key.Public()), writePrivate(key)) }, err
	}
}

func (m *module) makerOf(kind string, given js.Value) maker {
	option := func(name string) js.Value { return js.Get(m.CheckObject(given, "options"), name) }
	switch kind {
	case "rsa", "rsa-pss":
		bits, exponent := m.CheckUint32(option("modulusLength"), "options.modulusLength"), 65537
		if v := option("publicExponent"); !js.IsNullish(v) {
			exponent = m.CheckUint32(v, "options.publicExponent")
		}
		if kind == "rsa" {
			return m.rsaMaker(bits, exponent, nil)
		}
		return m.rsaMaker(bits, exponent, m.readPSS(js.AsObject(given)))
	case "dsa":
		bits, divisorBits := m.CheckUint32(option("modulusLength"), "options.modulusLength"), 0
		if v := option("divisorLength"); !js.IsNullish(v) {
			divisorBits = m.CheckInteger(v, "options.divisorLength", 0, math.MaxInt32)
		}
		return func() (keys.Key, error) { return keys.GenerateDSA(bits, divisorBits) }
	case "ec":
		curve := keys.FindCurve(m.CheckString(option("namedCurve"), "options.namedCurve"))
		if !js.IsNullish(option("paramEncoding")) && m.choice(js.AsObject(given), "options", "paramEncoding", "named", "explicit") == "explicit" {
			panic(m.Unsupported("A curve given by its parameters"))
		} else if curve == nil {
			panic(m.PlainError("TypeError", "ERR_CRYPTO_INVALID_CURVE", "Invalid EC curve name"))
		}
		return func() (keys.Key, error) { return curve.Generate(), nil }
	case "ed25519", "ed448", "x25519", "x448":
		return keys.FindOctetKind(kind).Generate
	case "dh":
		return m.classicMaker(m.CheckObject(given, "options"))
	}
	if lattice := keys.FindLatticeKind(kind); lattice != nil {
		return lattice.Generate
	} else if strings.HasPrefix(kind, "slh-dsa-") {
		panic(m.Unsupported("SLH-DSA"))
	}
	panic(m.InvalidArgValue("type", js.Str(kind), "must be a supported key type"))
}

func (m *module) rsaMaker(bits, exponent int, pss *keys.PSS) maker {
	return func() (keys.Key, error) {
		key, err := keys.GenerateRSA(m.Loop.Context(), bits, exponent)
		if err != nil {
			return nil, err
		}
		key.PSS = pss
		return key, nil
	}
}

func (m *module) readPSS(options *js.Object) *keys.PSS {
	hash, mask, salt := js.Get(options, "hashAlgorithm"), js.Get(options, "mgf1HashAlgorithm"), js.Get(options, "saltLength")
	if hash == js.Undefined && mask == js.Undefined && salt == js.Undefined {
		return &keys.PSS{}
	}
	hash = js.Or(hash, js.Str("sha1"))
	pss := &keys.PSS{Hash: m.checkDigest(hash, "options.hashAlgorithm"), MaskHash: m.checkDigest(js.Or(mask, hash), "options.mgf1HashAlgorithm")}
	pss.SaltLength = m.CheckInteger(js.Or(salt, js.Int(pss.Hash.Size())), "options.saltLength", 0, math.MaxInt32)
	return pss
}
