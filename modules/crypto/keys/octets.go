package keys

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/x509/pkix"
	"strings"

	"github.com/cloudflare/circl/dh/x448"
	"github.com/cloudflare/circl/sign/ed448"

	"github.com/gonode/gonode/modules/crypto/ossl"
)

// An OctetKind is one of the four algorithms of RFC 8410, whose keys are plain strings of bytes.
type OctetKind struct {
	// Name is that of JWK and Web Crypto. Node's is the same in lower case.
	Name string
	oid  string
	size int
}

var octetKinds = [...]OctetKind{{"X25519", "1.3.101.110", 32}, {"X448", "1.3.101.111", 56}, {"Ed25519", "1.3.101.112", 32}, {"Ed448", "1.3.101.113", 57}}

// FindOctetKind looks a kind up by its name, in any case, or its object identifier. It may return nil.
func FindOctetKind(name string) *OctetKind {
	for i := range octetKinds {
		if kind := &octetKinds[i]; strings.EqualFold(kind.Name, name) || kind.oid == name {
			return kind
		}
	}
	return nil
}

// Signs tells the kinds that sign from those that agree.
func (kind *OctetKind) Signs() bool { return kind.Name[0] == 'E' }

// Octets is an "ed25519", "ed448", "x25519" or "x448" key.
type Octets struct {
	Kind *OctetKind
	// Secret is nil in a public key.
	Point, Secret []byte
}

// PublicKey takes a key's bytes.
func (kind *OctetKind) PublicKey(data []byte) (Key, error) {
	if len(data) != kind.size {
		return nil, ErrUndecodable
	}
	return &Octets{Kind: kind, Point: bytes.Clone(data)}, nil
}

// Generate makes a private key.
func (kind *OctetKind) Generate() (Key, error) { return kind.privateKey(Random(kind.size)) }

func (kind *OctetKind) privateKey(secret []byte) (Key, error) {
	if len(secret) != kind.size {
		return nil, ErrUndecodable
	}
	k := &Octets{Kind: kind, Secret: bytes.Clone(secret)}
	switch kind.Name {
	case "Ed25519":
		k.Point = ed25519.NewKeyFromSeed(secret)[kind.size:]
	case "Ed448":
		k.Point = ed448.NewKeyFromSeed(secret)[kind.size:]
	case "X25519":
		private, _ := ecdh.X25519().NewPrivateKey(secret) // any 32 bytes are a key
		k.Point = private.PublicKey().Bytes()
	case "X448":
		k.Point = make([]byte, kind.size)
		x448.KeyGen((*x448.Key)(k.Point), (*x448.Key)(secret))
	}
	return k, nil
}

func parseOctets(oid string, data []byte, private bool) (Key, error) {
	kind := FindOctetKind(oid)
	switch {
	case kind == nil:
		return nil, ossl.Unsupported("A key of the algorithm " + oid)
	case !private:
		return kind.PublicKey(data)
	}
	secret, _ := unmarshal[[]byte](data)
	return kind.privateKey(secret)
}

func octetsFromJWK(j JWK) (Key, error) {
	kind := FindOctetKind(j.Curve)
	if kind == nil {
		return nil, ErrUndecodable
	}
	public, err := kind.PublicKey(j.get("x"))
	if err != nil || j.get("d") == nil {
		return public, err
	}
	return matching(public)(kind.privateKey(j.get("d")))
}

// Type implements Key.
func (k *Octets) Type() string { return strings.ToLower(k.Kind.Name) }

// IsPrivate implements Key.
func (k *Octets) IsPrivate() bool { return k.Secret != nil }

// Public implements Key.
func (k *Octets) Public() Key { return &Octets{Kind: k.Kind, Point: k.Point} }

func (k *Octets) publicBytes() []byte  { return k.Point }
func (k *Octets) privateBytes() []byte { return marshal(k.Secret) }

func (k *Octets) algorithm() pkix.AlgorithmIdentifier {
	return pkix.AlgorithmIdentifier{Algorithm: parseOID(k.Kind.oid)}
}

// JWK implements Key.
func (k *Octets) JWK() (JWK, error) {
	j := JWK{"OKP", k.Kind.Name, []Member{{"x", k.Point}}}
	if k.IsPrivate() {
		j.Members = append([]Member{{"d", k.Secret}}, j.Members...)
	}
	return j, nil
}

func (k *Octets) checkSigning(o SignOptions) error {
	switch {
	case !k.Kind.Signs():
		return ErrWrongKind
	case o.Hash != 0:
		return errDigest
	case len(o.Context) > ed448.ContextMaxSize || len(o.Context) > 0 && k.Kind.Name != "Ed448":
		return errContext
	}
	return nil
}

// Sign implements Signer.
func (k *Octets) Sign(message []byte, o SignOptions) ([]byte, error) {
	if err := k.checkSigning(o); err != nil {
		return nil, err
	}
	whole := append(bytes.Clone(k.Secret), k.Point...)
	if k.Kind.Name == "Ed448" {
		return ed448.Sign(whole, message, string(o.Context)), nil
	}
	return ed25519.Sign(whole, message), nil
}

// Verify implements Signer.
func (k *Octets) Verify(message, signature []byte, o SignOptions) (bool, error) {
	if err := k.checkSigning(o); err != nil {
		return false, err
	}
	if k.Kind.Name == "Ed448" {
		return ed448.Verify(k.Point, message, signature, string(o.Context)), nil
	}
	return ed25519.Verify(k.Point, message, signature), nil
}

// Agree implements Agreer.
func (k *Octets) Agree(peer Key) ([]byte, error) {
	other, _ := peer.(*Octets)
	switch {
	case other == nil || other.Kind != k.Kind || k.Kind.Signs():
		return nil, ErrWrongKind
	case k.Kind.Name == "X448":
		var shared x448.Key
		if x448.Shared(&shared, (*x448.Key)(k.Secret), (*x448.Key)(other.Point)) {
			return shared[:], nil
		}
	default:
		ours, _ := ecdh.X25519().NewPrivateKey(k.Secret)
		theirs, _ := ecdh.X25519().NewPublicKey(other.Point)
		if shared, err := ours.ECDH(theirs); err == nil {
			return shared, nil
		}
	}
	return nil, ossl.New("ERR_OSSL_FAILED_DURING_DERIVATION", "error:1C8000A4:Provider routines::failed during derivation")
}
