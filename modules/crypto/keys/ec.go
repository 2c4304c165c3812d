package keys

import (
	"bytes"
	"crypto/x509/pkix"
	"encoding/asn1"
	"math/big"
	"slices"

	"github.com/gonode/gonode/modules/crypto/ossl"
)

const oidEC = "1.2.840.10045.2.1"

// An EC is an "ec" key.
type EC struct {
	Curve *Curve
	// Secret is the private scalar, or nil.
	Secret []byte
	scalar scalar
	point  point
}

// PublicKey reads a point in any of its forms.
func (c *Curve) PublicKey(data []byte) (*EC, error) {
	p, err := c.parsePoint(data)
	return &EC{Curve: c, point: p}, err
}

// PrivateKey reads a scalar.
func (c *Curve) PrivateKey(data []byte) (*EC, error) {
	secret, fits := c.widen(data)
	s, err := c.parseScalar(secret)
	if !fits || err != nil {
		return nil, errNotOnCurve
	}
	return &EC{c, secret, s, s.point()}, nil
}

// widen gives a number exactly Size bytes, if it fits.
func (c *Curve) widen(number []byte) ([]byte, bool) {
	number = bytes.TrimLeft(number, "\x00")
	return slices.Concat(make([]byte, max(c.Size()-len(number), 0)), number), len(number) <= c.Size()
}

// Generate makes a private key.
func (c *Curve) Generate() *EC {
	for {
		secret := Random(c.Size())
		secret[0] >>= 8*c.Size() - c.Bits
		if key, err := c.PrivateKey(secret); err == nil {
			return key
		}
	}
}

type sec1 struct {
	Version int
	Secret  []byte
	Curve   asn1.ObjectIdentifier `asn1:"optional,explicit,tag:0"`
	Point   asn1.BitString        `asn1:"optional,explicit,tag:1"`
}

func parseEC(parameters, data []byte, private bool) (key *EC, err error) {
	oid, _ := unmarshal[asn1.ObjectIdentifier](parameters)
	var inner sec1
	if private {
		if inner, _ = unmarshal[sec1](data); inner.Secret == nil {
			return nil, ErrUndecodable
		} else if oid == nil {
			oid = inner.Curve
		}
	}
	switch c := FindCurve(oid.String()); {
	case c == nil:
		return nil, ossl.Unsupported("This key's curve")
	case private:
		key, err = c.PrivateKey(inner.Secret)
	default:
		key, err = c.PublicKey(data)
	}
	if err != nil {
		return nil, ErrUndecodable
	}
	return key, nil
}

func ecFromJWK(j JWK) (Key, error) {
	c := FindCurve(j.Curve)
	if c == nil {
		return nil, errNotOnCurve
	}
	x, _ := c.widen(j.get("x"))
	y, _ := c.widen(j.get("y"))
	public, err := c.PublicKey(slices.Concat([]byte{4}, x, y))
	if err != nil || j.get("d") == nil {
		return public, err
	}
	return matching(public)(c.PrivateKey(j.get("d")))
}

// matching returns a function that passes on a private key only if it is that of a public one.
func matching(public Key) func(Key, error) (Key, error) {
	return func(private Key, err error) (Key, error) {
		if err == nil && !Equal(private.Public(), public) {
			err = errNotOnCurve
		}
		return private, err
	}
}

// Type implements Key.
func (*EC) Type() string { return "ec" }

// IsPrivate implements Key.
func (k *EC) IsPrivate() bool { return k.Secret != nil }

// Public implements Key.
func (k *EC) Public() Key { return &EC{Curve: k.Curve, point: k.point} }

// Point writes the public key as "uncompressed", "compressed" or "hybrid".
func (k *EC) Point(form string) []byte {
	data := k.point.uncompressed()
	switch odd := data[len(data)-1] & 1; form {
	case "compressed":
		data[0], data = 2|odd, data[:1+k.Curve.Size()]
	case "hybrid":
		data[0] = 6 | odd
	}
	return data
}

func (k *EC) algorithm() pkix.AlgorithmIdentifier {
	return identify(parseOID(oidEC), parseOID(k.Curve.oid))
}
func (k *EC) publicBytes() []byte  { return k.point.uncompressed() }
func (k *EC) privateBytes() []byte { return k.sec1(false) }

func (k *EC) sec1(nameCurve bool) []byte {
	structure := sec1{Version: 1, Secret: k.Secret, Point: bitString(k.publicBytes())}
	if nameCurve {
		structure.Curve = parseOID(k.Curve.oid)
	}
	return marshal(structure)
}

// JWK implements Key.
func (k *EC) JWK() (JWK, error) {
	xy, size := k.publicBytes()[1:], k.Curve.Size()
	j := JWK{"EC", k.Curve.WebName, []Member{{"x", xy[:size]}, {"y", xy[size:]}}}
	if k.IsPrivate() {
		j.Members = append(j.Members, Member{"d", k.Secret})
	}
	return j, nil
}

// A pair is a signature of DSA or ECDSA.
type pair struct{ R, S *big.Int }

// fixed turns a signature in DER into two numbers of a size, if the options ask for that.
func (o SignOptions) fixed(der []byte, size int) []byte {
	p, ok := unmarshal[pair](der)
	if !o.Fixed || !ok {
		return der
	}
	return slices.Concat(p.R.FillBytes(make([]byte, size)), p.S.FillBytes(make([]byte, size)))
}

// der is the reverse of fixed. It returns nil for a signature of the wrong length.
func (o SignOptions) der(signature []byte, size int) []byte {
	switch {
	case !o.Fixed:
		return signature
	case len(signature) != 2*size:
		return nil
	}
	return marshal(pair{new(big.Int).SetBytes(signature[:size]), new(big.Int).SetBytes(signature[size:])})
}

// Sign implements Signer.
func (k *EC) Sign(digest []byte, o SignOptions) ([]byte, error) {
	der, err := k.scalar.sign(digest)
	return o.fixed(der, k.Curve.Size()), err
}

// Verify implements Signer.
func (k *EC) Verify(digest, signature []byte, o SignOptions) (bool, error) {
	return k.point.verify(digest, o.der(signature, k.Curve.Size())), nil
}

// Agree implements Agreer.
func (k *EC) Agree(peer Key) ([]byte, error) {
	if other, ok := peer.(*EC); ok && other.Curve == k.Curve {
		return k.scalar.agree(other.point)
	}
	return nil, errDomain
}
