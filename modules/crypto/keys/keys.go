// Package keys reads, writes, makes and uses asymmetric keys. It knows no JavaScript, and a key never
// changes, so it may be used from the pool and shared between workers.
package keys

import (
	"bytes"
	"crypto"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"strings"

	"github.com/gonode/gonode/modules/crypto/ossl"
)

// A Key is a public key, or a private one together with its public half.
type Key interface {
	// Type is Node's asymmetricKeyType, such as "rsa".
	Type() string
	IsPrivate() bool
	Public() Key
	JWK() (JWK, error)

	// The rest are the parts of SPKI and PKCS #8 that differ between algorithms.
	algorithm() pkix.AlgorithmIdentifier
	publicBytes() []byte
	privateBytes() []byte
}

// SignOptions say how a signature is made.
type SignOptions struct {
	// Hash is the digest that the input is. It is 0 for the keys that sign a whole message.
	Hash crypto.Hash
	// PSS and SaltLength are for RSA. The length may be SaltDigest or SaltMost.
	PSS        bool
	SaltLength int
	// Fixed asks for two numbers side by side, as IEEE P1363 has them, in place of DER.
	Fixed bool
	// Context is for Ed448 and ML-DSA.
	Context []byte
}

// A Signer is a key that can sign, if it is private, and verify.
type Signer interface {
	Key
	Sign(input []byte, options SignOptions) ([]byte, error)
	Verify(input, signature []byte, options SignOptions) (bool, error)
}

// SignsWhole reports whether a key signs a message itself, and not its digest.
func SignsWhole(key Key) bool {
	switch key.(type) {
	case *Octets, *Lattice:
		return true
	}
	return false
}

// An Agreer is a private key that can agree on a secret with a public key of its own kind.
type Agreer interface {
	Key
	Agree(peer Key) ([]byte, error)
}

var (
	// ErrUndecodable is for bytes that are not a key of the kind asked for.
	ErrUndecodable  = ossl.Error{Class: "Error", Code: "ERR_OSSL_UNSUPPORTED", Message: "error:1E08010C:DECODER routines::unsupported"}
	errNoPassphrase = ossl.Error{Class: "TypeError", Code: "ERR_MISSING_PASSPHRASE", Message: "Passphrase required for encrypted key"}
	errInterrupted  = ossl.Error{Class: "Error", Code: "ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED", Message: "error:07880109:common libcrypto routines::interrupted or cancelled"}
	errDigest       = ossl.Error{Class: "Error", Code: "ERR_OSSL_INVALID_DIGEST", Message: "error:1C80007A:Provider routines::invalid digest"}
	errContext      = ossl.Error{Class: "Error", Code: "ERR_CRYPTO_OPERATION_FAILED", Message: "Context parameter is unsupported"}
	errDomain       = ossl.Error{Class: "Error", Code: "ERR_OSSL_MISMATCHING_DOMAIN_PARAMETERS", Message: "error:1C8000CB:Provider routines::mismatching domain parameters"}
	errEncoding     = ossl.Error{Class: "Error", Code: "ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS", Message: "The selected key encoding is incompatible with the key type"}
	// ErrWrongKind is for an operation that a kind of key does not have.
	ErrWrongKind = ossl.Error{Class: "Error", Code: "ERR_OSSL_EVP_OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE", Message: "error:03000096:digital envelope routines::operation not supported for this keytype"}
)

type publicKeyInfo struct {
	Algorithm pkix.AlgorithmIdentifier
	Key       asn1.BitString
}

type privateKeyInfo struct {
	Version   int
	Algorithm pkix.AlgorithmIdentifier
	Key       []byte
}

// marshal is for the structures of this package, which always can be.
func marshal[T any](v T) []byte {
	der, _ := asn1.Marshal(v)
	return der
}

func unmarshal[T any](der []byte) (v T, ok bool) {
	_, err := asn1.Unmarshal(der, &v)
	return v, err == nil
}

func identify[T any](oid asn1.ObjectIdentifier, parameters T) pkix.AlgorithmIdentifier {
	return pkix.AlgorithmIdentifier{Algorithm: oid, Parameters: asn1.RawValue{FullBytes: marshal(parameters)}}
}

func bitString(data []byte) asn1.BitString {
	return asn1.BitString{Bytes: data, BitLength: 8 * len(data)}
}

// DER writes a key as "spki", "pkcs8" or "sec1", or else bare, which for RSA is "pkcs1".
func DER(key Key, structure string) []byte {
	switch {
	case structure == "spki":
		return marshal(publicKeyInfo{key.algorithm(), bitString(key.publicBytes())})
	case structure == "pkcs8":
		return marshal(privateKeyInfo{0, key.algorithm(), key.privateBytes()})
	case structure == "sec1":
		return key.(*EC).sec1(true)
	case key.IsPrivate():
		return key.privateBytes()
	}
	return key.publicBytes()
}

// Equal reports whether two keys are the same, and both private or both public.
func Equal(a, b Key) bool {
	return a.IsPrivate() == b.IsPrivate() && bytes.Equal(DER(a, "spki"), DER(b, "spki"))
}

// GoPrivate returns a private key as crypto/tls takes it.
func GoPrivate(key Key) (crypto.PrivateKey, error) {
	return x509.ParsePKCS8PrivateKey(DER(key, "pkcs8"))
}

func fromParts(id pkix.AlgorithmIdentifier, data []byte, private bool) (Key, error) {
	switch oid := id.Algorithm.String(); oid {
	case oidRSA, oidPSS:
		return parseRSA(id, data, private)
	case oidEC:
		return parseEC(id.Parameters.FullBytes, data, private)
	case oidDH:
		return parseDH(id.Parameters.FullBytes, data, private)
	case oidDSA:
		return parseDSA(id.Parameters.FullBytes, data, private)
	default:
		if kind := FindLatticeKind(oid); kind != nil {
			return kind.parse(data, private)
		}
		return parseOctets(oid, data, private)
	}
}

// ParseDER reads a key of one of DER's structures. passphrase is nil if none was given.
func ParseDER(der []byte, structure string, passphrase []byte) (Key, error) {
	// As OpenSSL does, take PKCS #8 whatever kind of private key it is said to be.
	if structure != "spki" && structure != "certificate" {
		if info, ok := unmarshal[privateKeyInfo](der); ok {
			return fromParts(info.Algorithm, info.Key, true)
		}
	}
	switch structure {
	case "spki":
		if info, ok := unmarshal[publicKeyInfo](der); ok {
			return fromParts(info.Algorithm, info.Key.Bytes, false)
		}
	case "pkcs8":
		if sealed, ok := unmarshal[encryptedKeyInfo](der); ok {
			return sealed.open(passphrase)
		}
	case "pkcs1":
		if key, err := parseRSA(pkix.AlgorithmIdentifier{}, der, true); err == nil {
			return key, nil
		}
		return parseRSA(pkix.AlgorithmIdentifier{}, der, false)
	case "sec1":
		return parseEC(nil, der, true)
	case "dsa":
		return parseOpenSSLDSA(der)
	case "certificate":
		if cert, err := x509.ParseCertificate(der); err == nil {
			return ParseDER(cert.RawSubjectPublicKeyInfo, "spki", nil)
		}
	}
	return nil, ErrUndecodable
}

// labels pairs each PEM label with its structure.
var labels = [...]struct {
	label, structure string
	private          bool
}{
	{"PUBLIC KEY", "spki", false}, {"RSA PUBLIC KEY", "pkcs1", false}, {"CERTIFICATE", "certificate", false},
	{"PRIVATE KEY", "pkcs8", true}, {"ENCRYPTED PRIVATE KEY", "pkcs8", true}, {"RSA PRIVATE KEY", "pkcs1", true},
	{"EC PRIVATE KEY", "sec1", true}, {"DSA PRIVATE KEY", "dsa", true},
}

// ParsePrivate reads the first private key in PEM text. passphrase is nil if none was given.
func ParsePrivate(text, passphrase []byte) (Key, error) { return parsePEM(text, passphrase, true) }

// ParsePublic reads the public key of the first key or certificate in PEM text.
func ParsePublic(text, passphrase []byte) (Key, error) {
	key, err := parsePEM(text, passphrase, false)
	if err != nil {
		return nil, err
	}
	return key.Public(), nil
}

func parsePEM(text, passphrase []byte, onlyPrivate bool) (Key, error) {
	for block, rest := pem.Decode(bytes.TrimPrefix(text, []byte("\ufeff"))); block != nil; block, rest = pem.Decode(rest) {
		for _, l := range labels {
			if l.label != block.Type || onlyPrivate && !l.private {
				continue
			}
			if passphrase == nil && (block.Headers["DEK-Info"] != "" || strings.HasPrefix(l.label, "ENCRYPTED")) {
				return nil, errInterrupted
			}
			if block.Headers["DEK-Info"] != "" {
				return openLegacy(block, l.structure, passphrase)
			}
			return ParseDER(block.Bytes, l.structure, passphrase)
		}
	}
	return nil, ErrUndecodable
}

// An Encoding says how to write a key.
type Encoding struct {
	// Structure is as for DER, or one of the bare formats, for which Point is the form of an EC point.
	Structure, Point string
	PEM              bool
	// Cipher, if set, encrypts a private key under Passphrase.
	Cipher     string
	Passphrase []byte
}

// Encode writes a key.
func (e Encoding) Encode(key Key) (data []byte, err error) {
	if strings.HasPrefix(e.Structure, "raw-") {
		return raw(key, e.Structure, e.Point)
	}
	block := &pem.Block{Bytes: DER(key, e.Structure)}
	for _, l := range labels {
		if block.Type == "" && l.structure == e.Structure && l.private == key.IsPrivate() {
			block.Type = l.label
		}
	}
	if e.Cipher != "" {
		if block, err = e.seal(block); err != nil {
			return nil, err
		}
	}
	if e.PEM {
		return pem.EncodeToMemory(block), nil
	}
	return block.Bytes, nil
}
