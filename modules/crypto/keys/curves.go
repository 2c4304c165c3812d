package keys

// This file puts Go's curves and secp256k1 behind one interface.

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"slices"

	"github.com/decred/dcrd/dcrec/secp256k1/v4"
	koblitzdsa "github.com/decred/dcrd/dcrec/secp256k1/v4/ecdsa"
)

// A Curve is a named elliptic curve.
type Curve struct {
	// Name is OpenSSL's, and WebName that of JWK and Web Crypto.
	Name, WebName string
	Bits          int
	oid           string
	nist          func() elliptic.Curve // nil for secp256k1
}

// Curves lists the curves. It must not be changed.
var Curves = [...]Curve{
	{"prime256v1", "P-256", 256, "1.2.840.10045.3.1.7", elliptic.P256},
	{"secp256k1", "secp256k1", 256, "1.3.132.0.10", nil},
	{"secp384r1", "P-384", 384, "1.3.132.0.34", elliptic.P384},
	{"secp521r1", "P-521", 521, "1.3.132.0.35", elliptic.P521},
}

// FindCurve looks a curve up by a name or its object identifier, and returns nil if there is none.
func FindCurve(name string) *Curve {
	for i := range Curves {
		if c := &Curves[i]; c.Name == name || c.WebName == name || c.oid == name {
			return c
		}
	}
	return nil
}

// Size is the length of a coordinate or a scalar, in bytes.
func (c *Curve) Size() int { return (c.Bits + 7) / 8 }

// A point is a public key, and a scalar a private one. Signatures are in DER.
type (
	point interface {
		uncompressed() []byte
		verify(digest, signature []byte) bool
	}
	scalar interface {
		point() point
		sign(digest []byte) ([]byte, error)
		// agree takes a point of its own curve.
		agree(peer point) ([]byte, error)
	}
)

var errNotOnCurve = errors.New("not a key of this curve")

func (c *Curve) parsePoint(data []byte) (point, error) {
	if c.nist == nil {
		key, err := secp256k1.ParsePubKey(data)
		return koblitzPoint{key}, err
	}
	if x, y := elliptic.UnmarshalCompressed(c.nist(), data); x != nil {
		data = slices.Concat([]byte{4}, x.FillBytes(make([]byte, c.Size())), y.FillBytes(make([]byte, c.Size())))
	} else if len(data) > 0 && data[0] == 6|data[len(data)-1]&1 {
		data = slices.Concat([]byte{4}, data[1:]) // the hybrid form
	}
	key, err := ecdsa.ParseUncompressedPublicKey(c.nist(), data)
	return nistPoint{key}, err
}

// parseScalar takes exactly Size bytes.
func (c *Curve) parseScalar(data []byte) (scalar, error) {
	if c.nist != nil {
		key, err := ecdsa.ParseRawPrivateKey(c.nist(), data)
		return nistScalar{key}, err
	}
	var n secp256k1.ModNScalar
	if overflow := n.SetByteSlice(data); overflow || n.IsZero() {
		return nil, errNotOnCurve
	}
	return koblitzScalar{secp256k1.NewPrivateKey(&n)}, nil
}

type (
	nistPoint     struct{ *ecdsa.PublicKey }
	nistScalar    struct{ *ecdsa.PrivateKey }
	koblitzPoint  struct{ *secp256k1.PublicKey }
	koblitzScalar struct{ *secp256k1.PrivateKey }
)

func (p nistPoint) uncompressed() []byte {
	data, _ := p.Bytes() // it was checked when it was parsed
	return data
}

func (p nistPoint) verify(digest, signature []byte) bool {
	return ecdsa.VerifyASN1(p.PublicKey, digest, signature)
}

func (s nistScalar) point() point { return nistPoint{&s.PublicKey} }

func (s nistScalar) sign(digest []byte) ([]byte, error) {
	return ecdsa.SignASN1(rand.Reader, s.PrivateKey, digest)
}

func (s nistScalar) agree(peer point) ([]byte, error) {
	ours, err := s.ECDH()
	theirs, theirErr := peer.(nistPoint).ECDH()
	if err = errors.Join(err, theirErr); err != nil {
		return nil, err
	}
	return ours.ECDH(theirs)
}

func (p koblitzPoint) uncompressed() []byte { return p.SerializeUncompressed() }

func (p koblitzPoint) verify(digest, signature []byte) bool {
	parsed, err := koblitzdsa.ParseDERSignature(signature)
	return err == nil && parsed.Verify(digest, p.PublicKey)
}

func (s koblitzScalar) point() point { return koblitzPoint{s.PubKey()} }

func (s koblitzScalar) sign(digest []byte) ([]byte, error) {
	return koblitzdsa.Sign(s.PrivateKey, digest).Serialize(), nil
}

func (s koblitzScalar) agree(peer point) ([]byte, error) {
	return secp256k1.GenerateSharedSecret(s.PrivateKey, peer.(koblitzPoint).PublicKey), nil
}
