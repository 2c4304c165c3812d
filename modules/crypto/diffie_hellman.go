package crypto

import (
	"crypto/rand"
	"math/big"
	"strings"

	"github.com/gonode/gonode/modules/crypto/ossl"
	"github.com/gonode/gonode/modules/crypto/primes"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// The bits of verifyError.
const (
	notPrime        = 1
	notSafePrime    = 2
	modulusTooSmall = 128
)

const leastModulus = 512

// A classic is the state of a DiffieHellman, which works modulo a prime.
type classic struct {
	prime, generator *big.Int
	private, public  *big.Int // nil until they are made or set
	// vouched is a prime that need not be checked.
	vouched bool
}

func (m *module) namedGroup(c js.Call) *classic {
	prime := primes.Group(strings.ToLower(m.CheckString(c.Argument(0), "name")))
	if prime == nil {
		panic(m.PlainError("Error", "ERR_CRYPTO_UNKNOWN_DH_GROUP", "Unknown DH group"))
	}
	return &classic{prime: prime, generator: big.NewInt(2), vouched: true}
}

func (m *module) readGroup(c js.Call) *classic {
	given, encoding, generator, generatorEncoding := c.Argument(0), c.Argument(1), c.Argument(2), c.Argument(3)
	if js.IsNumber(given) {
		m.CheckInt32(given, "sizeOrKey")
	} else if !isKeyData(given) {
		panic(m.InvalidArgType("sizeOrKey", given, "number", "string", "ArrayBuffer", "Buffer", "TypedArray", "DataView"))
	}
	if _, named := bind.ParseEncoding(encoding.String()); js.IsNumber(encoding) || encoding.ToBoolean() && (!js.IsString(encoding) || !named && encoding.String() != "buffer") {
		encoding, generator, generatorEncoding = js.Undefined, encoding, generator
	}
	dh := &classic{generator: big.NewInt(2)}
	if js.IsNumber(generator) && generator.ToBoolean() {
		dh.generator.SetInt64(int64(m.CheckInt32(generator, "generator")))
	} else if generator.ToBoolean() {
		dh.generator.SetBytes(m.view(generator, "generator", generatorEncoding))
	}
	if dh.generator.Cmp(big.NewInt(1)) <= 0 {
		m.check(ossl.New("ERR_OSSL_DH_BAD_GENERATOR", "error:02800072:Diffie-Hellman routines::bad generator"))
	}
	bits := int(given.ToInteger())
	if !js.IsNumber(given) {
		dh.prime = new(big.Int).SetBytes(m.view(given, "prime", encoding))
		if bits = dh.prime.BitLen(); bits > 1 {
			bits = max(bits, leastModulus) // a short prime may be held, but not made
		}
	}
	if bits < leastModulus {
		m.check(ossl.New("ERR_OSSL_DH_MODULUS_TOO_SMALL", "error:0280007E:Diffie-Hellman routines::modulus too small"))
	} else if bits > primes.MaxBits {
		m.check(ossl.New("ERR_OSSL_DH_MODULUS_TOO_LARGE", "error:02800067:Diffie-Hellman routines::modulus too large"))
	}
	if dh.prime == nil {
		form := primes.Form{Bits: bits, Safe: true, Add: big.NewInt(24), Rem: big.NewInt(23)}
		dh.prime, dh.vouched = must[*big.Int](m)(form.Generate(m.Loop.Context())), true
	}
	return dh
}

func (dh *classic) verifyError() js.Value {
	switch {
	case dh.vouched:
		return js.Int(0)
	case dh.prime.BitLen() < leastModulus:
		return js.Int(modulusTooSmall)
	case !dh.prime.ProbablyPrime(1):
		return js.Int(notPrime)
	case !new(big.Int).Rsh(dh.prime, 1).ProbablyPrime(1):
		return js.Int(notSafePrime)
	}
	return js.Int(0)
}

// raise gives base to the private key, in as many bytes as the prime has.
func (dh *classic) raise(base *big.Int) []byte {
	return new(big.Int).Exp(base, dh.private, dh.prime).FillBytes(make([]byte, (dh.prime.BitLen()+7)/8))
}

func (m *module) computeClassic(dh *classic, c js.Call) js.Value {
	peer := new(big.Int).SetBytes(m.view(c.Argument(0), "key", c.Argument(1)))
	switch {
	case peer.BitLen() < 2:
		panic(m.PlainError("RangeError", "ERR_CRYPTO_INVALID_KEYLEN", "Supplied key is too small"))
	case new(big.Int).Sub(dh.prime, peer).Cmp(big.NewInt(1)) <= 0:
		panic(m.PlainError("RangeError", "ERR_CRYPTO_INVALID_KEYLEN", "Supplied key is too large"))
	case dh.private == nil:
		panic(m.PlainError("Error", "ERR_CRYPTO_INVALID_STATE", "Cannot compute shared secret without a private key"))
	}
	return m.encoded(dh.raise(peer), c.Argument(2))
}

func (m *module) classicClass(name string, read func(js.Call) *classic) *bind.Class {
	return m.class(name, func() *bind.Class {
		class := m.NewClass(bind.ClassSpec{Name: name, Length: 1, Style: bind.FunctionStyle, Init: func(this *js.Object, c js.Call) { js.Attach(this, read(c)) }})
		methods := bind.MethodsOf[*classic](class.Props, name)
		methods.Getter("verifyError", (*classic).verifyError)
		methods.Method("computeSecret", 3, m.computeClassic)
		methods.Method("generateKeys", 1, func(dh *classic, c js.Call) js.Value {
			if dh.private == nil {
				dh.private = must[*big.Int](m)(rand.Int(rand.Reader, new(big.Int).Rsh(dh.prime, 1)))
			}
			public := dh.raise(dh.generator)
			dh.public = new(big.Int).SetBytes(public)
			return m.encoded(public, c.Argument(0))
		})
		number := func(what string, place func(*classic) **big.Int) {
			methods.Method("get"+what, 1, func(dh *classic, c js.Call) js.Value {
				if *place(dh) == nil {
					panic(m.PlainError("Error", "ERR_CRYPTO_INVALID_STATE", "No "+strings.ToLower(strings.TrimSuffix(what, "Key"))+" key - did you forget to generate one?"))
				}
				return m.encoded((*place(dh)).Bytes(), c.Argument(0))
			})
			if strings.HasSuffix(what, "Key") && name == "DiffieHellman" {
				methods.Method("set"+what, 2, func(dh *classic, c js.Call) js.Value {
					*place(dh) = new(big.Int).SetBytes(m.view(c.Argument(0), "key", c.Argument(1)))
					return c.This
				})
			}
		}
		number("Prime", func(dh *classic) **big.Int { return &dh.prime })
		number("Generator", func(dh *classic) **big.Int { return &dh.generator })
		number("PublicKey", func(dh *classic) **big.Int { return &dh.public })
		number("PrivateKey", func(dh *classic) **big.Int { return &dh.private })
		return class
	})
}
