package keys

// This file is private keys under a passphrase: PBES2 for PKCS #8, and OpenSSL's older PEM headers.

import (
	"crypto"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"

	"github.com/gonode/gonode/modules/crypto/ciphers"
	"github.com/gonode/gonode/modules/crypto/ossl"
	"github.com/gonode/gonode/modules/crypto/pbkdf2"
)

const (
	oidPBES2  = "1.2.840.113549.1.5.13"
	oidPBKDF2 = "1.2.840.113549.1.5.12"
	// oidHMAC is followed by 7 for SHA-1, and so on in the order of hmacDigests.
	oidHMAC = "1.2.840.113549.2"
)

var (
	hmacDigests = [...]crypto.Hash{crypto.SHA1, crypto.SHA224, crypto.SHA256, crypto.SHA384, crypto.SHA512}
	keyCiphers  = [...]struct {
		name, oid string
		legacy    x509.PEMCipher
	}{
		{"aes-128-cbc", "2.16.840.1.101.3.4.1.2", x509.PEMCipherAES128}, {"aes-192-cbc", "2.16.840.1.101.3.4.1.22", x509.PEMCipherAES192},
		{"aes-256-cbc", "2.16.840.1.101.3.4.1.42", x509.PEMCipherAES256}, {"des-ede3-cbc", "1.2.840.113549.3.7", x509.PEMCipher3DES},
	}
)

type encryptedKeyInfo struct {
	Algorithm pkix.AlgorithmIdentifier
	Data      []byte
}

type pbes2 struct{ Derivation, Cipher pkix.AlgorithmIdentifier }

type derivation struct {
	Salt       []byte
	Iterations int
	KeyLength  int                      `asn1:"optional"`
	HMAC       pkix.AlgorithmIdentifier `asn1:"optional"`
}

func (d derivation) run(info ciphers.Info, passphrase, iv, data []byte, decrypt bool) ([]byte, error) {
	digest := crypto.SHA1
	for i, h := range hmacDigests {
		if d.HMAC.Algorithm.Equal(append(parseOID(oidHMAC), 7+i)) {
			digest = h
		}
	}
	key, err := pbkdf2.Key(func() error { return nil }, digest, passphrase, d.Salt, d.Iterations, info.KeyLength)
	if err != nil {
		return nil, err
	}
	c, err := info.New(key, iv, decrypt)
	if err != nil {
		return nil, err
	}
	return ciphers.Whole(c, data)
}

func (sealed encryptedKeyInfo) open(passphrase []byte) (Key, error) {
	const mostIterations = 100_000_000
	if passphrase == nil {
		return nil, errNoPassphrase
	}
	scheme, _ := unmarshal[pbes2](sealed.Algorithm.Parameters.FullBytes)
	d, _ := unmarshal[derivation](scheme.Derivation.Parameters.FullBytes)
	for _, c := range keyCiphers {
		if c.oid != scheme.Cipher.Algorithm.String() || scheme.Derivation.Algorithm.String() != oidPBKDF2 || d.Iterations < 1 || d.Iterations > mostIterations {
			continue
		}
		info, _ := ciphers.Find(c.name)
		der, err := d.run(info, passphrase, scheme.Cipher.Parameters.Bytes, sealed.Data, true)
		if key, ok := unmarshal[privateKeyInfo](der); ok && err == nil {
			return fromParts(key.Algorithm, key.Key, true)
		}
		return nil, ossl.ErrBadDecrypt
	}
	return nil, ossl.Unsupported("This key's encryption")
}

func openLegacy(block *pem.Block, structure string, passphrase []byte) (Key, error) {
	if der, err := x509.DecryptPEMBlock(block, passphrase); err == nil { //nolint:staticcheck // such keys are still in use
		if key, err := ParseDER(der, structure, nil); err == nil {
			return key, nil
		}
	}
	return nil, ossl.ErrBadDecrypt
}

func (e Encoding) seal(block *pem.Block) (*pem.Block, error) {
	info, _ := ciphers.Find(e.Cipher)
	for _, c := range keyCiphers {
		if c.name != info.Name {
			continue
		}
		if e.Structure != "pkcs8" {
			return x509.EncryptPEMBlock(rand.Reader, block.Type, block.Bytes, e.Passphrase, c.legacy) //nolint:staticcheck // as above
		}
		iv := Random(info.IVLength)
		d := derivation{Salt: Random(16), Iterations: 2048, HMAC: identify(append(parseOID(oidHMAC), 9), asn1.NullRawValue)}
		data, err := d.run(info, e.Passphrase, iv, block.Bytes, false)
		scheme := pbes2{identify(parseOID(oidPBKDF2), d), identify(parseOID(c.oid), iv)}
		return &pem.Block{Type: "ENCRYPTED " + block.Type, Bytes: marshal(encryptedKeyInfo{identify(parseOID(oidPBES2), scheme), data})}, err
	}
	return nil, ossl.Unsupported("Encrypting a key with " + e.Cipher)
}

// Random returns n random bytes.
func Random(n int) []byte {
	data := make([]byte, n)
	rand.Read(data)
	return data
}
