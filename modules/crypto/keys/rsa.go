package keys

import (
	"context"
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"errors"
	"math/big"
	"slices"

	"github.com/gonode/gonode/modules/crypto/ossl"
	"github.com/gonode/gonode/modules/crypto/primes"
)

const (
	oidRSA  = "1.2.840.113549.1.1.1"
	oidPSS  = "1.2.840.113549.1.1.10"
	oidMGF1 = "1.2.840.113549.1.1.8"
)

// The lengths of salt that depend on the key and the digest.
const (
	SaltDigest = -1
	SaltMost   = -2
)

// An RSA is an "rsa" key, or an "rsa-pss" one, which makes only PSS signatures.
type RSA struct {
	*rsa.PublicKey
	// Private is nil in a public key.
	Private *rsa.PrivateKey
	// PSS is nil in an "rsa" key.
	PSS *PSS
}

// PSS is what an "rsa-pss" key insists on. Its zero value insists on nothing.
type PSS struct {
	Hash, MaskHash crypto.Hash
	SaltLength     int
}

var pssDigests = [...]struct {
	hash crypto.Hash
	oid  string
}{
	{crypto.SHA1, "1.3.14.3.2.26"}, {crypto.SHA224, "2.16.840.1.101.3.4.2.4"}, {crypto.SHA256, "2.16.840.1.101.3.4.2.1"},
	{crypto.SHA384, "2.16.840.1.101.3.4.2.2"}, {crypto.SHA512, "2.16.840.1.101.3.4.2.3"},
}

type pssParameters struct {
	Hash       pkix.AlgorithmIdentifier `asn1:"optional,explicit,tag:0"`
	Mask       pkix.AlgorithmIdentifier `asn1:"optional,explicit,tag:1"`
	SaltLength int                      `asn1:"optional,explicit,tag:2,default:20"`
}

func digestNamed(id pkix.AlgorithmIdentifier) crypto.Hash {
	for _, d := range pssDigests {
		if d.oid == id.Algorithm.String() {
			return d.hash
		}
	}
	return crypto.SHA1
}

func parseRSA(id pkix.AlgorithmIdentifier, der []byte, private bool) (_ Key, err error) {
	key := &RSA{}
	if id.Algorithm.String() == oidPSS {
		key.PSS = &PSS{}
		if p, restricted := unmarshal[pssParameters](id.Parameters.FullBytes); restricted {
			mask, _ := unmarshal[pkix.AlgorithmIdentifier](p.Mask.Parameters.FullBytes)
			*key.PSS = PSS{digestNamed(p.Hash), digestNamed(mask), p.SaltLength}
		}
	}
	if !private {
		key.PublicKey, err = x509.ParsePKCS1PublicKey(der)
	} else if key.Private, err = x509.ParsePKCS1PrivateKey(der); err == nil {
		key.PublicKey = &key.Private.PublicKey
	}
	if err != nil {
		return nil, ErrUndecodable
	}
	return key, nil
}

func newRSA(public rsa.PublicKey, d, p, q *big.Int) (*RSA, error) {
	private := &rsa.PrivateKey{PublicKey: public, D: d, Primes: []*big.Int{p, q}}
	private.Precompute()
	return &RSA{PublicKey: &private.PublicKey, Private: private}, private.Validate()
}

func rsaFromJWK(j JWK) (Key, error) {
	public := rsa.PublicKey{N: j.number("n"), E: int(j.number("e").Int64())}
	if j.get("d") == nil {
		return &RSA{PublicKey: &public}, nil
	}
	return newRSA(public, j.number("d"), j.number("p"), j.number("q"))
}

// GenerateRSA makes a private key.
func GenerateRSA(ctx context.Context, bits, exponent int) (*RSA, error) {
	const usualExponent = 65537
	switch {
	case bits < 512 || bits > primes.MaxBits:
		return nil, ossl.New("ERR_OSSL_KEY_SIZE_TOO_SMALL", "error:1C8000AB:Provider routines::key size too small")
	case exponent < 3 || exponent%2 == 0:
		return nil, ossl.New("ERR_OSSL_RSA_PUB_EXPONENT_OUT_OF_RANGE", "error:020000B2:rsa routines::pub exponent out of range")
	}
	for ctx.Err() == nil {
		key, err := rsa.GenerateKey(rand.Reader, bits)
		if err != nil {
			return nil, err
		}
		if exponent == usualExponent {
			return &RSA{PublicKey: &key.PublicKey, Private: key}, nil
		}
		// Go has only the one exponent, but its primes often suit another.
		p, q, one := key.Primes[0], key.Primes[1], big.NewInt(1)
		totient := new(big.Int).Mul(new(big.Int).Sub(p, one), new(big.Int).Sub(q, one))
		if d := new(big.Int).ModInverse(big.NewInt(int64(exponent)), totient); d != nil {
			return newRSA(rsa.PublicKey{N: key.N, E: exponent}, d, p, q)
		}
	}
	return nil, ctx.Err()
}

// Type is "rsa" or "rsa-pss".
func (k *RSA) Type() string {
	if k.PSS != nil {
		return "rsa-pss"
	}
	return "rsa"
}

// IsPrivate implements Key.
func (k *RSA) IsPrivate() bool { return k.Private != nil }

// Public implements Key.
func (k *RSA) Public() Key { return &RSA{PublicKey: k.PublicKey, PSS: k.PSS} }

func (k *RSA) publicBytes() []byte  { return x509.MarshalPKCS1PublicKey(k.PublicKey) }
func (k *RSA) privateBytes() []byte { return x509.MarshalPKCS1PrivateKey(k.Private) }

func (k *RSA) algorithm() pkix.AlgorithmIdentifier {
	if k.PSS == nil {
		return identify(parseOID(oidRSA), asn1.NullRawValue)
	}
	if k.PSS.Hash == 0 {
		return pkix.AlgorithmIdentifier{Algorithm: parseOID(oidPSS)}
	}
	p := pssParameters{SaltLength: k.PSS.SaltLength}
	for _, d := range pssDigests[1:] { // the first goes without saying
		if d.hash == k.PSS.Hash {
			p.Hash = identify(parseOID(d.oid), asn1.NullRawValue)
		}
		if d.hash == k.PSS.MaskHash {
			p.Mask = identify(parseOID(oidMGF1), identify(parseOID(d.oid), asn1.NullRawValue))
		}
	}
	return identify(parseOID(oidPSS), p)
}

// JWK implements Key.
func (k *RSA) JWK() (JWK, error) {
	if k.PSS != nil {
		return JWK{}, errNoJWK
	}
	numbers := []*big.Int{k.N, big.NewInt(int64(k.E))}
	if p := k.Private; p != nil {
		numbers = append(numbers, p.D, p.Primes[0], p.Primes[1], p.Precomputed.Dp, p.Precomputed.Dq, p.Precomputed.Qinv)
	}
	j, names := JWK{Type: "RSA"}, slices.Concat(MemberNames("RSA"))
	for i, n := range numbers {
		j.Members = append(j.Members, Member{names[i], n.Bytes()})
	}
	return j, nil
}

// pssFor returns nil for a PKCS #1 signature.
func (k *RSA) pssFor(o SignOptions) (*PSS, error) {
	if k.PSS == nil && !o.PSS {
		return nil, nil
	}
	p := &PSS{o.Hash, o.Hash, o.SaltLength}
	if p.SaltLength == SaltDigest {
		p.SaltLength = o.Hash.Size()
	}
	if rule := k.PSS; rule != nil && rule.Hash != 0 {
		if p.MaskHash = rule.MaskHash; p.SaltLength == SaltMost {
			p.SaltLength = rule.SaltLength
		}
		switch {
		case p.SaltLength < max(rule.SaltLength, 0):
			return nil, ossl.New("ERR_OSSL_PSS_SALTLEN_TOO_SMALL", "error:1C8000AC:Provider routines::pss saltlen too small")
		case p.Hash != rule.Hash:
			return nil, ossl.New("ERR_OSSL_DIGEST_NOT_ALLOWED", "error:1C8000AE:Provider routines::digest not allowed")
		}
	}
	return p, nil
}

// inGo returns nil for what Go cannot do. To it, 0 is the most when signing and any length when verifying.
func (p *PSS) inGo() *rsa.PSSOptions {
	if p.SaltLength == 0 || p.MaskHash != p.Hash {
		return nil
	}
	return &rsa.PSSOptions{SaltLength: max(p.SaltLength, rsa.PSSSaltLengthAuto)}
}

// Sign implements Signer.
func (k *RSA) Sign(digest []byte, o SignOptions) (signature []byte, err error) {
	pss, err := k.pssFor(o)
	switch {
	case err != nil:
	case pss == nil:
		signature, err = rsa.SignPKCS1v15(nil, k.Private, o.Hash, digest)
	case pss.inGo() == nil:
		signature, err = k.signPSS(digest, *pss)
	default:
		signature, err = rsa.SignPSS(rand.Reader, k.Private, o.Hash, digest, pss.inGo())
	}
	if errors.Is(err, rsa.ErrMessageTooLong) {
		err = ossl.New("ERR_OSSL_RSA_DIGEST_TOO_BIG_FOR_RSA_KEY", "error:02000070:rsa routines::digest too big for rsa key")
	}
	return signature, err
}

// Verify implements Signer.
func (k *RSA) Verify(digest, signature []byte, o SignOptions) (bool, error) {
	switch pss, err := k.pssFor(o); {
	case pss == nil:
		return err == nil && rsa.VerifyPKCS1v15(k.PublicKey, o.Hash, digest, signature) == nil, err
	case pss.inGo() == nil:
		return k.verifyPSS(digest, signature, *pss), nil
	default:
		return rsa.VerifyPSS(k.PublicKey, o.Hash, digest, signature, pss.inGo()) == nil, nil
	}
}
