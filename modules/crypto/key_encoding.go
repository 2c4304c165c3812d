package crypto

// This file reads the many ways in which a script can give a key, or ask for one.

import (
	"errors"
	"slices"

	"github.com/gonode/gonode/modules/crypto/ciphers"
	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func isKeyData(v js.Value) bool {
	_, binary := js.Bytes(v)
	return binary || js.IsString(v)
}

// readKey takes a key object, PEM text, or options that hold either, DER or a JWK. Unless it is asked
// for a private key, it returns the public half of whatever it is given.
func (m *module) readKey(v js.Value, private bool) keys.Key {
	key := m.readAnyKey(v, private)
	if !private {
		return key.Public()
	}
	if !key.IsPrivate() {
		m.check(keys.ErrUndecodable)
	}
	return key
}

func (m *module) readAnyKey(v js.Value, private bool) keys.Key {
	var options *js.Object
	name := "key"
	if js.IsObject(v) && !isKeyData(v) && materialOf(v) == nil {
		options, name = js.AsObject(v), "key.key"
		v = js.Get(options, "key")
	}
	format := js.Or(js.Get(options, "format"), js.Str("pem"))
	switch k := materialOf(v); {
	case k != nil && private:
		m.requireKind(k, "private")
		return k.key
	case k != nil:
		m.requireKind(k, "private", "public")
		return k.key
	case format.String() == "jwk":
		return m.keyOfJWK(m.CheckObject(v, name), private)
	case slices.Contains([]string{keys.RawPublic, keys.RawPrivate, keys.RawSeed}, format.String()):
		return m.readRawKey(v, format.String(), options)
	case !isKeyData(v):
		panic(m.InvalidArgType(name, v, "string", "ArrayBuffer", "Buffer", "TypedArray", "DataView", "KeyObject", "CryptoKey"))
	}
	encoding := js.Get(options, "encoding")
	data, passphrase := m.view(v, "key", encoding), []byte(nil)
	if given := js.Get(options, "passphrase"); given != js.Undefined {
		passphrase = m.checkPassphrase(given, "options", encoding)
	}
	switch {
	case format.String() == "der":
		allowed := []string{"pkcs1", "pkcs8", "sec1", "spki"}
		if private {
			allowed = allowed[:3]
		}
		return must[keys.Key](m)(keys.ParseDER(data, m.choice(options, "options", "type", allowed...), passphrase))
	case format.String() != "pem":
		panic(m.InvalidArgValue("options.format", format, "is invalid"))
	case private:
		return must[keys.Key](m)(keys.ParsePrivate(data, passphrase))
	}
	return must[keys.Key](m)(keys.ParsePublic(data, passphrase))
}

func (m *module) readRawKey(v js.Value, format string, options *js.Object) keys.Key {
	data, keyType := m.binary(v, "key.key"), m.CheckString(js.Get(options, "asymmetricKeyType"), "key.asymmetricKeyType")
	var curve *keys.Curve
	if keyType == "ec" {
		curve = m.checkCurve(js.Str(m.CheckString(js.Get(options, "namedCurve"), "key.namedCurve")))
	} else if keys.FindOctetKind(keyType) == nil && keys.FindLatticeKind(keyType) == nil && !slices.Contains([]string{"rsa", "rsa-pss", "dsa", "dh"}, keyType) {
		panic(m.InvalidArgValue("asymmetricKeyType", js.Str(keyType), "is invalid"))
	}
	key, err := keys.ParseRaw(data, format, keyType, curve)
	if errors.Is(err, keys.ErrNotRaw) {
		panic(m.Error("ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS", "The selected key encoding %s is not supported for %s keys.", format, keyType))
	} else if err != nil {
		panic(m.InvalidArgValue("key.key", v, "is invalid"))
	}
	return key
}

func (m *module) choice(options *js.Object, path, key string, allowed ...string) string {
	v := js.Get(options, key)
	if !js.IsString(v) || !slices.Contains(allowed, v.String()) {
		panic(m.InvalidArgValue(path+"."+key, v, "is invalid"))
	}
	return v.String()
}

func (m *module) checkPassphrase(v js.Value, path string, encoding js.Value) []byte {
	if !isKeyData(v) {
		panic(m.InvalidArgValue(path+".passphrase", v, "is invalid"))
	}
	return append([]byte{}, m.view(v, "passphrase", encoding)...)
}

// readEncoding reads how a key is to be written. A JWK has no Structure.
func (m *module) readEncoding(options *js.Object, path, keyType string, private bool) (e keys.Encoding) {
	refuse := func(structure, why string) {
		panic(m.Error("ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS", "The selected key encoding %s %s.", structure, why))
	}
	bare := []string{keys.RawPublic}
	if private {
		bare = []string{keys.RawPrivate, keys.RawSeed}
	}
	format := m.choice(options, path, "format", append(bare, "pem", "der", "jwk")...)
	cipherName, passphrase := js.Get(options, "cipher"), js.Get(options, "passphrase")
	switch {
	case format != "pem" && format != "der" && private && passphrase != js.Undefined:
		refuse(format, "does not support encryption")
	case format == "jwk":
		return e
	case slices.Contains(bare, format):
		if e.Structure = format; keyType == "ec" && !private && js.Get(options, "type") != js.Undefined {
			e.Point = m.choice(options, path, "type", "compressed", "uncompressed")
		}
		return e
	case private:
		e.Structure = m.choice(options, path, "type", "pkcs1", "pkcs8", "sec1")
	default:
		e.Structure = m.choice(options, path, "type", "pkcs1", "spki")
	}
	switch e.PEM = format == "pem"; {
	case e.Structure == "pkcs1" && keyType != "rsa":
		refuse("pkcs1", "can only be used for RSA keys")
	case e.Structure == "sec1" && keyType != "ec":
		refuse("sec1", "can only be used for EC keys")
	case !private || js.IsNullish(cipherName) && passphrase == js.Undefined:
		return e
	case !js.IsString(cipherName):
		panic(m.InvalidArgValue(path+".cipher", cipherName, "is invalid"))
	case !e.PEM && e.Structure != "pkcs8":
		refuse(e.Structure, "does not support encryption")
	}
	e.Cipher, e.Passphrase = cipherName.String(), m.checkPassphrase(passphrase, path, js.Get(options, "encoding"))
	if _, known := ciphers.Find(e.Cipher); !known {
		panic(m.PlainError("Error", "ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher"))
	}
	return e
}

func (m *module) writeKey(key keys.Key, e keys.Encoding) js.Value {
	if e.Structure == "" {
		return m.jwkOf(&material{key: key})
	}
	data := must[[]byte](m)(e.Encode(key))
	if e.PEM {
		return js.Latin1(string(data))
	}
	return m.NewBuffer(data)
}

func (m *module) jwkOf(k *material) *js.Object {
	j := keys.JWK{Type: "oct", Members: []keys.Member{{Name: "k", Value: k.secret}}}
	if k.key != nil {
		j = must[keys.JWK](m)(k.key.JWK())
	}
	// The members are in Node's order, which shows when a JWK is turned into text.
	o := m.On(m.NewObject())
	if j.Type == "OKP" {
		o.Value("crv", js.Str(j.Curve))
	} else {
		o.Value("kty", js.Str(j.Type))
	}
	if j.Type == "AKP" {
		o.Value("alg", js.Str(j.Curve))
	}
	for _, member := range j.Members {
		if o.Value(member.Name, bind.Base64URL.Text(member.Value)); member.Name == "y" {
			o.Value("crv", js.Str(j.Curve))
		}
	}
	o.Value("kty", js.Str(j.Type))
	return o.Object
}

func (m *module) keyOfJWK(o *js.Object, private bool) keys.Key {
	j := keys.JWK{Type: m.CheckOneOf(js.Get(o, "kty"), "key.kty", "RSA", "EC", "OKP", "AKP")}
	switch j.Type {
	case "AKP":
		j.Curve = m.CheckOneOf(js.Get(o, "alg"), "key.alg", "ML-DSA-44", "ML-DSA-65", "ML-DSA-87")
	case "EC":
		j.Curve = m.CheckOneOf(js.Get(o, "crv"), "key.crv", "P-256", "secp256k1", "P-384", "P-521")
	case "OKP":
		j.Curve = m.CheckOneOf(js.Get(o, "crv"), "key.crv", "Ed25519", "Ed448", "X25519", "X448")
	}
	names, privateNames := keys.MemberNames(j.Type)
	if private {
		names = append(names, privateNames...)
	}
	for _, name := range names {
		text := js.Str(m.CheckString(js.Get(o, name), "key."+name))
		j.Members = append(j.Members, keys.Member{Name: name, Value: append([]byte{}, bind.Base64URL.Bytes(text)...)})
	}
	return must[keys.Key](m)(j.Key())
}
