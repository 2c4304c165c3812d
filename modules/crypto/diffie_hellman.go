package crypto

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/gonode/gonode/modules/crypto/keys"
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
	keys.Group
	private, public *big.Int // nil until they are made or set
	// vouched is a prime that need not be checked.
	vouched bool
}

func (m *module) namedGroup(c js.Call) *classic {
	prime := primes.Group(strings.ToLower(m.CheckString(c.Argument(0), "name")))
	if prime == nil {
		panic(m.PlainError("Error", "ERR_CRYPTO_UNKNOWN_DH_GROUP", "Unknown DH group"))
	}
	return &classic{Group: keys.Group{P: prime, G: big.NewInt(2)}, vouched: true}
}

// classicMaker reads the options of generateKeyPair.
func (m *module) classicMaker(options *js.Object) maker {
	given := slices.DeleteFunc([]string{"group", "prime", "primeLength", "generator"}, func(name string) bool { return js.IsNullish(js.Get(options, name)) })
	switch {
	case len(given) == 0 || given[0] == "generator":
		panic(m.TypeError("ERR_MISSING_OPTION", "At least one of the group, prime, or primeLength options is required"))
	case len(given) > 1 && (given[0] == "group" || given[1] != "generator"):
		panic(m.incompatible(given[0], given[1]))
	}
	v, group := js.Get(options, given[0]), keys.Group{G: big.NewInt(2)}
	if len(given) > 1 {
		group.G.SetInt64(int64(m.CheckInteger(js.Get(options, "generator"), "options.generator", 0, math.MaxInt32)))
	}
	switch given[0] {
	case "group":
		m.CheckString(v, "options.group")
		return m.namedGroup(js.Call{Arguments: []js.Value{v}}).Generate
	case "prime":
		group.P = new(big.Int).SetBytes(m.CheckBytes(v, "options.prime"))
		return group.Generate
	}
	bits := m.CheckInteger(v, "options.primeLength", 0, math.MaxInt32)
	return func() (_ keys.Key, err error) {
		if group.P, err = m.safePrime(bits); err != nil {
			return nil, err
		}
		return group.Generate()
	}
}

func checkModulus(bits int) error {
	if bits < leastModulus {
		return ossl.New("ERR_OSSL_DH_MODULUS_TOO_SMALL", "error:0280007E:Diffie-Hellman routines::modulus too small")
	} else if bits > primes.MaxBits {
		return ossl.New("ERR_OSSL_DH_MODULUS_TOO_LARGE", "error:02800067:Diffie-Hellman routines::modulus too large")
	}
	return nil
}

func (m *module) safePrime(bits int) (*big.Int, error) {
	if err := checkModulus(bits); err != nil {
		return nil, err
	}
	return primes.Form{Bits: bits, Safe: true, Add: big.NewInt(24), Rem: big.NewInt(23)}.Generate(m.Loop.Context())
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
	dh := &classic{Group: keys.Group{G: big.NewInt(2)}}
	if js.IsNumber(generator) && generator.ToBoolean() {
		dh.G.SetInt64(int64(m.CheckInt32(generator, "generator")))
	} else if generator.ToBoolean() {
		dh.G.SetBytes(m.view(generator, "generator", generatorEncoding))
	}
	if dh.G.Cmp(big.NewInt(1)) <= 0 {
		m.check(ossl.New("ERR_OSSL_DH_BAD_GENERATOR", "error:02800072:Diffie-Hellman routines::bad generator"))
	}
	if js.IsNumber(given) {
		dh.P, dh.vouched = must[*big.Int](m)(m.safePrime(int(given.ToInteger()))), true
		return dh
	}
	dh.P = new(big.Int).SetBytes(m.view(given, "prime", encoding))
	if bits := dh.P.BitLen(); bits < 2 || bits > leastModulus { // a short prime may be held, but not made
		m.check(checkModulus(bits))
	}
	return dh
}

func (dh *classic) verifyError() js.Value {
	switch {
	case dh.vouched:
		return js.Int(0)
	case dh.P.BitLen() < leastModulus:
		return js.Int(modulusTooSmall)
	case !dh.P.ProbablyPrime(1):
		return js.Int(notPrime)
	case !new(big.Int).Rsh(dh.P, 1).ProbablyPrime(1):
		return js.Int(notSafePrime)
	}
	return js.Int(0)
}

func (m *module) computeClassic(dh *classic, c js.Call) js.Value {
	peer := new(big.Int).SetBytes(m.view(c.Argument(0), "key", c.Argument(1)))
	switch {
	case peer.BitLen() < 2:
		panic(m.PlainError("RangeError", "ERR_CRYPTO_INVALID_KEYLEN", "Supplied key is too small"))
	case new(big.Int).Sub(dh.P, peer).Cmp(big.NewInt(1)) <= 0:
		panic(m.PlainError("RangeError", "ERR_CRYPTO_INVALID_KEYLEN", "Supplied key is too large"))
	case dh.private == nil:
		panic(m.PlainError("Error", "ERR_CRYPTO_INVALID_STATE", "Cannot compute shared secret without a private key"))
	}
	return m.encoded(dh.Raise(peer, dh.private), c.Argument(2))
}

func (m *module) classicClass(name string, read func(js.Call) *classic) *bind.Class {
	return m.class(name, func() *bind.Class {
		class := m.NewClass(bind.ClassSpec{Name: name, Length: 1, Style: bind.FunctionStyle, Init: func(this *js.Object, c js.Call) { js.Attach(this, read(c)) }})
		methods := bind.MethodsOf[*classic](class.Props, name)
		methods.Getter("verifyError", (*classic).verifyError)
		methods.Method("computeSecret", 3, m.computeClassic)
		methods.Method("generateKeys", 1, func(dh *classic, c js.Call) js.Value {
			if dh.private == nil {
				dh.private = must[*big.Int](m)(dh.Exponent())
			}
			public := dh.Raise(dh.G, dh.private)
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
		number("Prime", func(dh *classic) **big.Int { return &dh.P })
		number("Generator", func(dh *classic) **big.Int { return &dh.G })
		number("PublicKey", func(dh *classic) **big.Int { return &dh.public })
		number("PrivateKey", func(dh *classic) **big.Int { return &dh.private })
		return class
	})
}
