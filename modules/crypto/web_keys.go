package crypto

// This file makes, imports and exports the keys of Web Crypto.

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *module) checkUsages(p parameters, usages, allowed []string) {
	for _, usage := range usages {
		if !slices.Contains(allowed, usage) {
			panic(m.dom("Syntax", "Unsupported key usage for a "+p.name+" key"))
		}
	}
}

// describe returns a key that lacks only its material.
func (m *module) describe(p parameters, extractable bool, usages []string) cryptoKey {
	k := cryptoKey{algorithm: p.webAlgorithm, extractable: extractable, usages: usages}
	if p.hashed {
		k.hash = m.webDigest(m.required(p.given, "hash"))
	}
	return k
}

func (m *module) webCurve(p parameters) *keys.Curve {
	name := js.ToString(m.required(p.given, "namedCurve"))
	curve := keys.FindCurve(name)
	if curve == nil || !strings.HasPrefix(name, "P-") {
		panic(m.dom("NotSupported", "Unrecognized namedCurve"))
	}
	return curve
}

func isAESLength(bits int) bool { return bits == 128 || bits == 192 || bits == 256 }

// secretBits is the length of a secret key that is to be made or derived.
func (m *module) secretBits(p parameters) int {
	const most = 1 << 20
	switch {
	case p.isAES():
		if bits := int(js.ToUint32(m.required(p.given, "length"))); isAESLength(bits) {
			return bits
		}
		panic(m.dom("Operation", "AES key length must be 128, 192, or 256 bits"))
	case p.name == "HMAC":
		bits := int(js.ToUint32(js.Or(js.Get(p.given, "length"), js.Int(8*m.describe(p, false, nil).hash.New().BlockSize()))))
		if bits == 0 || bits%8 != 0 || bits > most {
			panic(m.dom("Operation", "Unsupported algorithm.length"))
		}
		return bits
	case p.name == "ChaCha20-Poly1305":
		return 256
	}
	panic(m.dom("NotSupported", "Unrecognized algorithm name"))
}

func (m *module) generateWebKey(c js.Call) task {
	p, usages := m.algorithmOf(c.Argument(0)), m.usagesOf(c.Argument(2))
	m.checkUsages(p, usages, append(p.usagesFor("private"), p.usagesFor("public")...))
	only := func(kind string) []string {
		return slices.DeleteFunc(slices.Clone(usages), func(usage string) bool { return !slices.Contains(p.usagesFor(kind), usage) })
	}
	private, public := m.describe(p, c.Argument(1).ToBoolean(), only("private")), m.describe(p, true, only("public"))
	generate, size := maker(nil), 0
	switch p.keyType {
	case "secret":
		size = m.secretBits(p) / 8
	case "rsa":
		exponent := new(big.Int).SetBytes(m.source(m.required(p.given, "publicExponent")))
		generate = m.rsaMaker(int(js.ToUint32(m.required(p.given, "modulusLength"))), int(int32(exponent.Int64())), nil)
	case "ec":
		curve := m.webCurve(p)
		generate = func() (keys.Key, error) { return curve.Generate(), nil }
	default:
		generate = keys.FindOctetKind(p.name).Generate
	}
	if len(private.usages) == 0 {
		panic(m.dom("Syntax", "Usages cannot be empty when creating a key."))
	}
	return func() (func() js.Value, error) {
		if generate == nil {
			private.material = &material{secret: keys.Random(size)}
			return func() js.Value { return m.newCryptoKey(&private) }, nil
		}
		key, err := generate()
		return func() js.Value {
			private.material, public.material = &material{key: key}, &material{key: key.Public()}
			return m.Build(nil, pairShape, m.newCryptoKey(&public), m.newCryptoKey(&private))
		}, err
	}
}

// adopt returns a CryptoKey of some material, if it suits the algorithm and the usages.
func (m *module) adopt(k *material, p parameters, extractable bool, usages []string) *js.Object {
	m.checkUsages(p, usages, p.usagesFor(k.kind()))
	key, bits := m.describe(p, extractable, usages), 8*len(k.secret)
	ec, isEC := k.key.(*keys.EC)
	switch length := js.Get(p.given, "length"); {
	case k.key == nil && p.keyType != "secret" || k.key != nil && k.key.Type() != p.keyType:
		panic(m.dom("Data", "Invalid key type"))
	case isEC && ec.Curve != m.webCurve(p):
		panic(m.dom("Data", "Named curve mismatch"))
	case p.name == "HMAC" && length.StrictEquals(js.Int(0)):
		panic(m.dom("Data", "HmacImportParams.length cannot be 0"))
	case p.name == "HMAC" && bits == 0:
		panic(m.dom("Data", "Zero-length key is not supported"))
	case p.isAES() && !isAESLength(bits), p.name == "ChaCha20-Poly1305" && bits != 256, p.name == "HMAC" && length != js.Undefined && int(length.ToInteger()) != bits:
		panic(m.dom("Data", "Invalid key length"))
	case p.keyType == "secret" && p.private == deriving && extractable:
		panic(m.dom("Syntax", p.name+" keys are not extractable"))
	case len(usages) == 0 && k.kind() != "public":
		panic(m.dom("Syntax", "Usages cannot be empty when importing a "+k.kind()+" key."))
	}
	key.material = k
	return m.newCryptoKey(&key)
}

func (m *module) checkFormat(v js.Value) string {
	format := js.ToString(v)
	if !slices.Contains([]string{"raw", "raw-secret", "raw-public", "pkcs8", "spki", "jwk"}, format) {
		panic(m.PlainError("TypeError", "ERR_INVALID_ARG_VALUE", "'"+format+"' is not a valid enum value of type KeyFormat."))
	}
	format, _, _ = strings.Cut(format, "-")
	return format
}

func (m *module) importWebKey(format string, data js.Value, p parameters, extractable bool, usages []string) js.Value {
	if format == "jwk" {
		return m.importJWK(js.AsObject(data), p, extractable, usages)
	}
	var key keys.Key
	var err error
	switch bytes := m.source(data); {
	case format == "raw" && p.keyType == "secret":
		return m.adopt(&material{secret: bytes}, p, extractable, usages)
	case p.keyType == "secret" || format == "raw" && p.keyType == "rsa":
		panic(m.dom("NotSupported", "Unable to import "+p.name+" using "+format+" format"))
	case format != "raw":
		key, err = keys.ParseDER(bytes, format, nil)
	case p.keyType == "ec":
		key, err = m.webCurve(p).PublicKey(bytes)
	default:
		key, err = keys.FindOctetKind(p.name).PublicKey(bytes)
	}
	if err != nil {
		panic(m.dom("Data", "Invalid keyData"))
	}
	return m.adopt(&material{key: key}, p, extractable, usages)
}

// jwkAlgorithm is the "alg" of a key, or "" if it has none.
func (k *cryptoKey) jwkAlgorithm() string {
	_, hash := digestNames(k.hash)
	size, isSHA2 := strings.CutPrefix(hash, "SHA-")
	switch name := k.algorithm.name; {
	case k.algorithm.isAES():
		return "A" + strconv.Itoa(8*len(k.material.secret)) + name[len("AES-"):]
	case strings.HasPrefix(name, "Ed"):
		return name
	case name == "ChaCha20-Poly1305":
		return "C20P"
	case !isSHA2:
		return ""
	case name == "RSA-OAEP":
		return strings.TrimSuffix(name+"-"+size, "-1")
	default:
		return map[string]string{"HMAC": "HS", "RSA-PSS": "PS", "RSASSA-PKCS1-v1_5": "RS"}[name] + size
	}
}

func (m *module) importJWK(jwk *js.Object, p parameters, extractable bool, usages []string) js.Value {
	require := func(sound bool, message string) {
		if !sound {
			panic(m.dom("Data", message))
		}
	}
	agrees := func(member string, with ...string) bool {
		return js.Get(jwk, member) == js.Undefined || slices.Contains(with, js.Get(jwk, member).String())
	}
	keyType, use := map[string]string{"secret": "oct", "rsa": "RSA", "ec": "EC"}[p.keyType], "enc"
	if keyType == "" {
		keyType = "OKP"
	}
	if strings.HasPrefix(p.private, "sign") {
		use = "sig"
	}
	require(js.Get(jwk, "kty") != js.Undefined, "Invalid keyData")
	require(agrees("kty", keyType), `Invalid JWK "kty" Parameter`)
	require(len(usages) == 0 || agrees("use", use), `Invalid JWK "use" Parameter`)
	if operations := js.Get(jwk, "key_ops"); operations != js.Undefined {
		allowed := m.CheckStrings(operations, "keyData.key_ops")
		require(!slices.ContainsFunc(usages, func(usage string) bool { return !slices.Contains(allowed, usage) }), "Key operations and usage mismatch")
	}
	require(!extractable || js.Get(jwk, "ext") != js.False, `JWK "ext" Parameter and extractable mismatch`)
	curve, algorithms := p.name, []string{}
	if keyType == "EC" {
		curve = m.webCurve(p).WebName
		algorithms = append(algorithms, "ES"+strings.Replace(curve[len("P-"):], "521", "512", 1))
	}
	require(keyType != "EC" || js.Get(jwk, "crv").String() == curve, `JWK "crv" does not match the requested algorithm`)
	require(keyType != "OKP" || js.Get(jwk, "crv").String() == curve, `JWK "crv" Parameter and algorithm name mismatch`)

	k := &material{}
	require(m.Try(func() {
		if keyType == "oct" {
			k.secret = bind.Base64URL.Bytes(js.Str(m.CheckString(js.Get(jwk, "k"), "k")))
		} else {
			k.key = m.keyOfJWK(jwk, js.Get(jwk, "d") != js.Undefined)
		}
	}) == nil, "Invalid keyData")
	adopted := m.adopt(k, p, extractable, usages)
	if algorithms = append(algorithms, js.State[*cryptoKey](adopted).jwkAlgorithm()); keyType == "OKP" {
		algorithms = append(algorithms, "EdDSA")
	}
	require(p.private == deriving || agrees("alg", algorithms...), `JWK "alg" does not match the requested algorithm`)
	return adopted
}

func (m *module) exportWebKey(format string, k *cryptoKey) js.Value {
	if !k.extractable {
		panic(m.DOMException("key is not extractable", "InvalidAccessException")) // Node's own name for it
	}
	kind := k.material.kind()
	switch key := k.material.key; {
	case format == "jwk":
		jwk := m.On(m.NewObject())
		jwk.Value("key_ops", m.NewStrings(k.usages))
		jwk.Value("ext", js.True)
		if algorithm := k.jwkAlgorithm(); algorithm != "" {
			jwk.Value("alg", js.Str(algorithm))
		}
		return m.Invoke(m.Intrinsic("Object"), "assign", jwk.Object, m.jwkOf(k.material))
	case format == "spki" && kind == "public", format == "pkcs8" && kind == "private":
		return m.NewArrayBuffer(keys.DER(key, format))
	case format == "raw" && kind == "secret":
		return m.NewArrayBuffer(slices.Clone(k.material.secret))
	case format == "raw" && kind == "public" && key.Type() != "rsa":
		return m.NewArrayBuffer(slices.Clone(keys.DER(key, "bare")))
	}
	panic(m.dom("NotSupported", "Unable to export "+k.algorithm.name+" "+kind+" key using "+format+" format"))
}
