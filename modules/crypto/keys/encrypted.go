package keys

// This file is private keys under a passphrase: PKCS #8's schemes, and OpenSSL's older PEM headers.

import (
	"bytes"
	"crypto"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/binary"
	"encoding/pem"
	"slices"
	"unicode/utf16"

	"golang.org/x/crypto/scrypt"

	"github.com/gonode/gonode/modules/crypto/ciphers"
	"github.com/gonode/gonode/modules/crypto/ossl"
	"github.com/gonode/gonode/modules/crypto/pbkdf2"
)

const (
	oidPBES2  = "1.2.840.113549.1.5.13"
	oidPBKDF2 = "1.2.840.113549.1.5.12"
	oidScrypt = "1.3.6.1.4.1.11591.4.11"
	oidPKCS12 = "1.2.840.113549.1.12.1.3" // with 3DES, as Java and older tools write keys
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

const mostIterations = 100_000_000

var errEncryption = ossl.Error{Class: "Error", Code: "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", Message: "This key's encryption is not supported by gonode"}

func (d derivation) key(passphrase []byte, length int) ([]byte, error) {
	if d.Iterations < 1 || d.Iterations > mostIterations {
		return nil, errEncryption
	}
	digest := crypto.SHA1
	for i, h := range hmacDigests {
		if d.HMAC.Algorithm.Equal(append(parseOID(oidHMAC), 7+i)) {
			digest = h
		}
	}
	return pbkdf2.Key(func() error { return nil }, digest, passphrase, d.Salt, d.Iterations, length)
}

// pkcs12 is the derivation of RFC 7292's appendix B, with SHA-1. purpose is 1 for a key and 2 for an IV.
func (d derivation) pkcs12(passphrase []byte, purpose byte, length int) (out []byte) {
	const blockSize = 64
	fill := func(text []byte) []byte {
		return bytes.Repeat(text, blockSize)[:(len(text)+blockSize-1)&^(blockSize-1)]
	}
	var wide []byte
	for _, unit := range utf16.Encode([]rune(string(passphrase) + "\x00")) {
		wide = binary.BigEndian.AppendUint16(wide, unit)
	}
	for input := slices.Concat(fill(d.Salt), fill(wide)); len(out) < length; {
		sum := slices.Concat(fill([]byte{purpose}), input)
		for range d.Iterations {
			sum = hashOf(crypto.SHA1, sum)
		}
		out = append(out, sum...)
		for block := range slices.Chunk(input, blockSize) {
			carry := 1
			for i, b := range slices.Backward(fill(sum)) {
				carry += int(block[i]) + int(b)
				block[i], carry = byte(carry), carry>>8
			}
		}
	}
	return out[:length]
}

// secrets returns the cipher that a key is sealed with, and its key and IV.
func (sealed encryptedKeyInfo) secrets(passphrase []byte) (info ciphers.Info, key, iv []byte, err error) {
	const mostMemory = 32 << 20
	parameters := sealed.Algorithm.Parameters.FullBytes
	if d, _ := unmarshal[derivation](parameters); sealed.Algorithm.Algorithm.String() == oidPKCS12 && d.Iterations <= mostIterations {
		info, _ = ciphers.Find("des3")
		return info, d.pkcs12(passphrase, 1, info.KeyLength), d.pkcs12(passphrase, 2, info.IVLength), nil
	}
	scheme, _ := unmarshal[pbes2](parameters)
	for _, c := range keyCiphers {
		if c.oid == scheme.Cipher.Algorithm.String() {
			info, _ = ciphers.Find(c.name)
		}
	}
	switch parameters, err = scheme.Derivation.Parameters.FullBytes, errEncryption; {
	case info.Name == "":
	case scheme.Derivation.Algorithm.String() == oidPBKDF2:
		d, _ := unmarshal[derivation](parameters)
		key, err = d.key(passphrase, info.KeyLength)
	case scheme.Derivation.Algorithm.String() == oidScrypt:
		s, ok := unmarshal[struct {
			Salt    []byte
			N, R, P int32
		}](parameters)
		if ok && s.R > 0 && s.P > 0 && (float64(s.N)+float64(s.P))*float64(s.R)*128 <= mostMemory {
			key, err = scrypt.Key(passphrase, s.Salt, int(s.N), int(s.R), int(s.P), info.KeyLength)
		}
	}
	return info, key, scheme.Cipher.Parameters.Bytes, err
}

func crypt(info ciphers.Info, key, iv, data []byte, decrypt bool) ([]byte, error) {
	c, err := info.New(key, iv, decrypt)
	if err != nil {
		return nil, err
	}
	return ciphers.Whole(c, data)
}

func (sealed encryptedKeyInfo) open(passphrase []byte) (Key, error) {
	if passphrase == nil {
		return nil, errNoPassphrase
	}
	info, secret, iv, err := sealed.secrets(passphrase)
	if err != nil {
		return nil, err
	}
	der, err := crypt(info, secret, iv, sealed.Data, true)
	if key, ok := unmarshal[privateKeyInfo](der); ok && err == nil {
		return fromParts(key.Algorithm, key.Key, true)
	}
	return nil, ossl.ErrBadDecrypt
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
		key, err := d.key(e.Passphrase, info.KeyLength)
		if err != nil {
			return nil, err
		}
		data, err := crypt(info, key, iv, block.Bytes, false)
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
