package keys

import (
	"crypto/dsa" //nolint:staticcheck // old, but Node still has it
	"crypto/rand"
	"crypto/x509/pkix"
	"fmt"
	"math/big"

	"github.com/gonode/gonode/modules/crypto/ossl"
)

const oidDSA = "1.2.840.10040.4.1"

// A DSA is a "dsa" key. X is nil in a public one.
type DSA struct{ dsa.PrivateKey }

// GenerateDSA makes a private key. divisorBits may be 0, for the usual.
func GenerateDSA(bits, divisorBits int) (Key, error) {
	for sizes, bitsOf := range [...][2]int{dsa.L1024N160: {1024, 160}, dsa.L2048N224: {2048, 224}, dsa.L2048N256: {2048, 256}, dsa.L3072N256: {3072, 256}} {
		if bitsOf[0] == bits && (divisorBits == 0 || bitsOf[1] == divisorBits) {
			k := &DSA{}
			if err := dsa.GenerateParameters(&k.Parameters, rand.Reader, dsa.ParameterSizes(sizes)); err != nil {
				return nil, err
			}
			return k, dsa.GenerateKey(&k.PrivateKey, rand.Reader)
		}
	}
	return nil, ossl.Unsupported(fmt.Sprintf("A DSA key of %d bits", bits))
}

func newDSA(p dsa.Parameters, number *big.Int, private bool) (Key, error) {
	if !usable(p.P, p.Q, p.G, number) {
		return nil, ErrUndecodable
	}
	k := &DSA{}
	if k.Parameters, k.Y = p, number; private {
		k.X, k.Y = number, new(big.Int).Exp(p.G, number, p.P)
	}
	return k, nil
}

func parseDSA(parameters, data []byte, private bool) (Key, error) {
	p, _ := unmarshal[dsa.Parameters](parameters)
	number, _ := unmarshal[*big.Int](data)
	return newDSA(p, number, private)
}

func parseOpenSSLDSA(der []byte) (Key, error) {
	k, _ := unmarshal[struct{ Version, P, Q, G, Y, X *big.Int }](der)
	return newDSA(dsa.Parameters{P: k.P, Q: k.Q, G: k.G}, k.X, true)
}

// Type implements Key.
func (*DSA) Type() string { return "dsa" }

// IsPrivate implements Key.
func (k *DSA) IsPrivate() bool { return k.X != nil }

// Public implements Key.
func (k *DSA) Public() Key { return &DSA{dsa.PrivateKey{PublicKey: k.PublicKey}} }

// JWK implements Key.
func (*DSA) JWK() (JWK, error) { return JWK{}, errNoJWK }

func (k *DSA) algorithm() pkix.AlgorithmIdentifier { return identify(parseOID(oidDSA), k.Parameters) }
func (k *DSA) publicBytes() []byte                 { return marshal(k.Y) }
func (k *DSA) privateBytes() []byte                { return marshal(k.X) }
func (k *DSA) size() int                           { return (k.Q.BitLen() + 7) / 8 }

// Sign implements Signer.
func (k *DSA) Sign(digest []byte, o SignOptions) ([]byte, error) {
	r, s, err := dsa.Sign(rand.Reader, &k.PrivateKey, digest[:min(len(digest), k.size())])
	if err != nil {
		return nil, err
	}
	return o.fixed(marshal(pair{r, s}), k.size()), nil
}

// Verify implements Signer.
func (k *DSA) Verify(digest, signature []byte, o SignOptions) (bool, error) {
	p, ok := unmarshal[pair](o.der(signature, k.size()))
	return ok && dsa.Verify(&k.PublicKey, digest[:min(len(digest), k.size())], p.R, p.S), nil
}
