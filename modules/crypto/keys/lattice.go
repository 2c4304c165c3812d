package keys

import (
	"bytes"
	"crypto/x509/pkix"
	"encoding"
	"encoding/asn1"
	"strings"

	"github.com/cloudflare/circl/kem"
	"github.com/cloudflare/circl/kem/mlkem/mlkem1024"
	"github.com/cloudflare/circl/kem/mlkem/mlkem512"
	"github.com/cloudflare/circl/kem/mlkem/mlkem768"
	"github.com/cloudflare/circl/sign"
	"github.com/cloudflare/circl/sign/mldsa/mldsa44"
	"github.com/cloudflare/circl/sign/mldsa/mldsa65"
	"github.com/cloudflare/circl/sign/mldsa/mldsa87"

	"github.com/gonode/gonode/modules/crypto/ossl"
)

// A LatticeKind is a size of ML-DSA (FIPS 204), which signs, or of ML-KEM (FIPS 203), which does not.
type LatticeKind struct {
	name, oid string
	signer    func() sign.Scheme
	kem       func() kem.Scheme
}

var latticeKinds = [...]LatticeKind{
	{"ml-dsa-44", "2.16.840.1.101.3.4.3.17", mldsa44.Scheme, nil},
	{"ml-dsa-65", "2.16.840.1.101.3.4.3.18", mldsa65.Scheme, nil},
	{"ml-dsa-87", "2.16.840.1.101.3.4.3.19", mldsa87.Scheme, nil},
	{"ml-kem-512", "2.16.840.1.101.3.4.4.1", nil, mlkem512.Scheme},
	{"ml-kem-768", "2.16.840.1.101.3.4.4.2", nil, mlkem768.Scheme},
	{"ml-kem-1024", "2.16.840.1.101.3.4.4.3", nil, mlkem1024.Scheme},
}

// FindLatticeKind looks a kind up by Node's name or its object identifier. It may return nil.
func FindLatticeKind(name string) *LatticeKind {
	for i := range latticeKinds {
		if kind := &latticeKinds[i]; kind.name == name || kind.oid == name {
			return kind
		}
	}
	return nil
}

// A Lattice is an "ml-dsa-…" or "ml-kem-…" key.
type Lattice struct {
	kind *LatticeKind
	// expanded is nil in a public key, and seed also in a private one that was saved without it.
	public, expanded, seed []byte
}

// packed is for circl's keys, which can always be written.
func packed(key encoding.BinaryMarshaler) []byte {
	data, _ := key.MarshalBinary()
	return data
}

func (kind *LatticeKind) seedSize() int {
	if kind.signer != nil {
		return kind.signer().SeedSize()
	}
	return kind.kem().SeedSize()
}

// Generate makes a private key.
func (kind *LatticeKind) Generate() (Key, error) { return kind.fromSeed(Random(kind.seedSize())) }

func (kind *LatticeKind) fromSeed(seed []byte) (Key, error) {
	var public, private encoding.BinaryMarshaler
	switch {
	case len(seed) != kind.seedSize():
		return nil, ErrUndecodable
	case kind.signer != nil:
		public, private = kind.signer().DeriveKey(seed)
	default:
		public, private = kind.kem().DeriveKeyPair(seed)
	}
	return &Lattice{kind, packed(public), packed(private), bytes.Clone(seed)}, nil
}

func (kind *LatticeKind) fromExpanded(expanded []byte) (Key, error) {
	if kind.signer != nil {
		if private, err := kind.signer().UnmarshalBinaryPrivateKey(expanded); err == nil {
			return &Lattice{kind, packed(private.Public().(sign.PublicKey)), packed(private), nil}, nil
		}
	} else if private, err := kind.kem().UnmarshalBinaryPrivateKey(expanded); err == nil {
		return &Lattice{kind, packed(private.Public()), packed(private), nil}, nil
	}
	return nil, ErrUndecodable
}

func (kind *LatticeKind) fromPublic(data []byte) (Key, error) {
	var err error
	if kind.signer != nil {
		_, err = kind.signer().UnmarshalBinaryPublicKey(data)
	} else {
		_, err = kind.kem().UnmarshalBinaryPublicKey(data)
	}
	if err != nil {
		return nil, ErrUndecodable
	}
	return &Lattice{kind: kind, public: bytes.Clone(data)}, nil
}

// A private key is saved as its seed, as what that expands to, or as both.
type seedAndExpanded struct{ Seed, Expanded []byte }

func (kind *LatticeKind) parse(data []byte, private bool) (Key, error) {
	if !private {
		return kind.fromPublic(data)
	}
	if both, ok := unmarshal[seedAndExpanded](data); ok {
		expanded, err := kind.fromExpanded(both.Expanded)
		if err != nil {
			return nil, err
		}
		return matching(expanded.Public())(kind.fromSeed(both.Seed))
	}
	only, _ := unmarshal[asn1.RawValue](data)
	if only.Class == asn1.ClassContextSpecific {
		return kind.fromSeed(only.Bytes)
	}
	return kind.fromExpanded(only.Bytes)
}

func latticeFromJWK(j JWK) (Key, error) {
	kind := FindLatticeKind(strings.ToLower(j.Curve))
	if kind == nil {
		return nil, ErrUndecodable
	}
	public, err := kind.fromPublic(j.get("pub"))
	if err != nil || j.get("priv") == nil {
		return public, err
	}
	return matching(public)(kind.fromSeed(j.get("priv")))
}

// Type implements Key.
func (k *Lattice) Type() string { return k.kind.name }

// IsPrivate implements Key.
func (k *Lattice) IsPrivate() bool { return k.expanded != nil }

// Public implements Key.
func (k *Lattice) Public() Key { return &Lattice{kind: k.kind, public: k.public} }

func (k *Lattice) publicBytes() []byte { return k.public }

func (k *Lattice) privateBytes() []byte {
	if k.seed == nil {
		return marshal(k.expanded)
	}
	return marshal(seedAndExpanded{k.seed, k.expanded})
}

func (k *Lattice) algorithm() pkix.AlgorithmIdentifier {
	return pkix.AlgorithmIdentifier{Algorithm: parseOID(k.kind.oid)}
}

// JWK implements Key.
func (k *Lattice) JWK() (JWK, error) {
	j := JWK{"AKP", strings.ToUpper(k.kind.name), []Member{{"pub", k.public}}}
	switch {
	case k.kind.signer == nil:
		return j, errNoJWK
	case k.seed != nil:
		j.Members = append(j.Members, Member{"priv", k.seed})
	case k.IsPrivate():
		return j, ossl.New("ERR_CRYPTO_OPERATION_FAILED", "key does not have an available seed")
	}
	return j, nil
}

func (k *Lattice) signing(o SignOptions) (*sign.SignatureOpts, error) {
	switch {
	case k.kind.signer == nil:
		return nil, ErrWrongKind
	case o.Hash != 0:
		return nil, errDigest
	case len(o.Context) > 255:
		return nil, errContext
	}
	return &sign.SignatureOpts{Context: string(o.Context)}, nil
}

// Sign implements Signer.
func (k *Lattice) Sign(message []byte, o SignOptions) ([]byte, error) {
	options, err := k.signing(o)
	if err != nil {
		return nil, err
	}
	private, _ := k.kind.signer().UnmarshalBinaryPrivateKey(k.expanded) // it was checked when it was read
	return k.kind.signer().Sign(private, message, options), nil
}

// Verify implements Signer.
func (k *Lattice) Verify(message, signature []byte, o SignOptions) (bool, error) {
	options, err := k.signing(o)
	if err != nil {
		return false, err
	}
	public, _ := k.kind.signer().UnmarshalBinaryPublicKey(k.public)
	return k.kind.signer().Verify(public, message, signature, options), nil
}

func kemOf(key Key) (*Lattice, error) {
	if k, ok := key.(*Lattice); ok && k.kind.kem != nil {
		return k, nil
	}
	return nil, ossl.Unsupported("Encapsulation with a key of type " + key.Type())
}

// Encapsulate makes a secret, and the ciphertext from which the private key can recover it.
func Encapsulate(key Key) (ciphertext, secret []byte, err error) {
	k, err := kemOf(key)
	if err != nil {
		return nil, nil, err
	}
	public, _ := k.kind.kem().UnmarshalBinaryPublicKey(k.public)
	return k.kind.kem().Encapsulate(public)
}

// Decapsulate recovers a secret. A ciphertext of the right size for another key gives another secret.
func Decapsulate(key Key, ciphertext []byte) ([]byte, error) {
	k, err := kemOf(key)
	if err != nil {
		return nil, err
	}
	if len(ciphertext) != k.kind.kem().CiphertextSize() {
		return nil, ossl.New("ERR_CRYPTO_OPERATION_FAILED", "Failed to perform decapsulation")
	}
	private, _ := k.kind.kem().UnmarshalBinaryPrivateKey(k.expanded)
	return k.kind.kem().Decapsulate(private, ciphertext)
}
