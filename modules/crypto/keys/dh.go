package keys

import (
	"crypto/rand"
	"crypto/x509/pkix"
	"math/big"

	"github.com/gonode/gonode/modules/crypto/ossl"
	"github.com/gonode/gonode/modules/crypto/primes"
)

const oidDH = "1.2.840.113549.1.3.1"

// A Group is the prime and the generator of classic Diffie-Hellman.
type Group struct{ P, G *big.Int }

// Raise gives base to an exponent, in as many bytes as the prime has.
func (g Group) Raise(base, exponent *big.Int) []byte {
	return new(big.Int).Exp(base, exponent, g.P).FillBytes(make([]byte, (g.P.BitLen()+7)/8))
}

// Exponent returns a random private number.
func (g Group) Exponent() (*big.Int, error) { return rand.Int(rand.Reader, new(big.Int).Rsh(g.P, 1)) }

// Generate makes a private key.
func (g Group) Generate() (Key, error) {
	if g.P.BitLen() < 2 {
		return nil, ErrUndecodable
	}
	x, err := g.Exponent()
	if err != nil {
		return nil, err
	}
	return g.key(x, true)
}

// A dh is a "dh" key. x is nil in a public one.
type dh struct {
	Group
	x, y *big.Int
}

func (g Group) key(number *big.Int, private bool) (Key, error) {
	switch {
	case !usable(g.P, g.G, number):
		return nil, ErrUndecodable
	case private:
		return &dh{g, number, new(big.Int).SetBytes(g.Raise(g.G, number))}, nil
	}
	return &dh{g, nil, number}, nil
}

// usable reports whether numbers are present, positive and small enough to work with.
func usable(numbers ...*big.Int) bool {
	for _, n := range numbers {
		if n == nil || n.Sign() <= 0 || n.BitLen() > primes.MaxBits {
			return false
		}
	}
	return true
}

func parseDH(parameters, data []byte, private bool) (Key, error) {
	g, _ := unmarshal[Group](parameters)
	number, _ := unmarshal[*big.Int](data)
	return g.key(number, private)
}

func (*dh) Type() string      { return "dh" }
func (k *dh) IsPrivate() bool { return k.x != nil }
func (k *dh) Public() Key     { return &dh{k.Group, nil, k.y} }
func (*dh) JWK() (JWK, error) { return JWK{}, errNoJWK }

func (k *dh) algorithm() pkix.AlgorithmIdentifier { return identify(parseOID(oidDH), k.Group) }
func (k *dh) publicBytes() []byte                 { return marshal(k.y) }
func (k *dh) privateBytes() []byte                { return marshal(k.x) }

func (*dh) Sign([]byte, SignOptions) ([]byte, error)        { return nil, ErrWrongKind }
func (*dh) Verify(_, _ []byte, _ SignOptions) (bool, error) { return false, ErrWrongKind }

func (k *dh) Agree(peer Key) ([]byte, error) {
	other, ok := peer.(*dh)
	if !ok || other.P.Cmp(k.P) != 0 || other.G.Cmp(k.G) != 0 {
		return nil, errDomain
	}
	if other.y.BitLen() < 2 || new(big.Int).Sub(k.P, other.y).Cmp(big.NewInt(1)) <= 0 {
		return nil, ossl.New("ERR_OSSL_DH_INVALID_PUBLIC_KEY", "error:02800066:Diffie-Hellman routines::invalid public key")
	}
	return k.Raise(other.y, k.x), nil
}
