package keys

import (
	"bytes"
	"crypto"
	"crypto/hmac"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"math/big"
	"math/bits"

	"filippo.io/bigmod"

	"github.com/gonode/gonode/modules/crypto/ossl"
)

// The paddings of RSA encryption, by OpenSSL's numbers.
const (
	PaddingPKCS1 = 1
	PaddingNone  = 3
	PaddingOAEP  = 4
	PaddingPSS   = 6
)

// Padding says how a message is padded for encryption. Hash and Label are for OAEP.
type Padding struct {
	Kind  int
	Hash  crypto.Hash
	Label []byte
}

var (
	// ErrPadding is for a padding that does not suit the operation.
	ErrPadding  = ossl.Error{Class: "Error", Code: "ERR_OSSL_ILLEGAL_OR_UNSUPPORTED_PADDING_MODE", Message: "error:1C8000A5:Provider routines::illegal or unsupported padding mode"}
	errTooLarge = ossl.Error{Class: "Error", Code: "ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE", Message: "error:0200006E:rsa routines::data too large for key size"}
)

func orTooLarge(out []byte, err error) ([]byte, error) {
	if errors.Is(err, rsa.ErrMessageTooLong) {
		err = errTooLarge
	}
	return out, err
}

// number returns data in as many bytes as the modulus has, if it is less than that.
func (k *RSA) number(data []byte) ([]byte, error) {
	if len(data) > k.Size() {
		return nil, ossl.New("ERR_OSSL_RSA_DATA_GREATER_THAN_MOD_LEN", "error:0200006C:rsa routines::data greater than mod len")
	}
	whole := append(make([]byte, k.Size()-len(data), k.Size()), data...)
	if bytes.Compare(whole, k.N.Bytes()) >= 0 {
		return nil, ossl.New("ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_MODULUS", "error:02000084:rsa routines::data too large for modulus")
	}
	return whole, nil
}

// raise is the bare operation, which Go keeps to itself. It takes the same time for all numbers.
func (k *RSA) raise(data, exponent []byte) ([]byte, error) {
	data, err := k.number(data)
	if err != nil {
		return nil, err
	}
	modulus, err := bigmod.NewModulus(k.N.Bytes())
	if err != nil || k.N.Bit(0) == 0 {
		return nil, ErrUndecodable
	}
	base, err := bigmod.NewNat().SetBytes(data, modulus)
	if err != nil {
		return nil, err
	}
	return bigmod.NewNat().Exp(base, exponent, modulus).Bytes(modulus), nil
}

func (k *RSA) publicExponent() []byte { return big.NewInt(int64(k.E)).Bytes() }

func (k *RSA) privateExponent() []byte {
	return k.Private.D.FillBytes(make([]byte, max(k.Size(), (k.Private.D.BitLen()+7)/8)))
}

// unpadded encrypts a message that fills the modulus.
func (k *RSA) unpadded(data, exponent []byte) ([]byte, error) {
	switch {
	case len(data) > k.Size():
		return nil, errTooLarge
	case len(data) < k.Size():
		return nil, ossl.New("ERR_OSSL_RSA_DATA_TOO_SMALL_FOR_KEY_SIZE", "error:0200007A:rsa routines::data too small for key size")
	}
	return k.raise(data, exponent)
}

// PublicEncrypt is crypto.publicEncrypt.
func (k *RSA) PublicEncrypt(data []byte, p Padding) ([]byte, error) {
	switch p.Kind {
	case PaddingOAEP:
		return orTooLarge(rsa.EncryptOAEP(p.Hash.New(), rand.Reader, k.PublicKey, data, p.Label))
	case PaddingPKCS1:
		return orTooLarge(rsa.EncryptPKCS1v15(rand.Reader, k.PublicKey, data)) //nolint:staticcheck // the script's choice
	case PaddingNone:
		return k.unpadded(data, k.publicExponent())
	}
	return nil, ErrPadding
}

// PrivateDecrypt is crypto.privateDecrypt.
func (k *RSA) PrivateDecrypt(data []byte, p Padding) ([]byte, error) {
	data, err := k.number(data)
	if err != nil {
		return nil, err
	}
	switch p.Kind {
	case PaddingOAEP:
		if data, err = rsa.DecryptOAEP(p.Hash.New(), nil, k.Private, data, p.Label); err != nil {
			return nil, ossl.New("ERR_OSSL_RSA_OAEP_DECODING_ERROR", "error:02000079:rsa routines::oaep decoding error")
		}
		return data, nil
	case PaddingPKCS1:
		return k.decryptPKCS1(data)
	case PaddingNone:
		return k.raise(data, k.privateExponent())
	}
	return nil, ErrPadding
}

// leastPadding is two bytes of type, eight random ones and a zero.
const leastPadding = 11

// decryptPKCS1 answers bad padding with a made-up message, and without a branch, as OpenSSL does. An
// error would let whoever sends ciphertexts decrypt them.
func (k *RSA) decryptPKCS1(data []byte) ([]byte, error) {
	padded, err := k.raise(data, k.privateExponent())
	if err != nil || len(padded) < leastPadding {
		return nil, errors.Join(err, errTooLarge)
	}
	start := 0
	for i := len(padded) - 1; i >= 2; i-- {
		start = subtle.ConstantTimeSelect(subtle.ConstantTimeByteEq(padded[i], 0), i+1, start)
	}
	sound := subtle.ConstantTimeCompare(padded[:2], []byte{0, 2}) & subtle.ConstantTimeLessOrEq(leastPadding, start)
	out, madeUpStart := k.madeUpMessage(data)
	subtle.ConstantTimeCopy(sound, out, padded)
	return out[subtle.ConstantTimeSelect(sound, start, madeUpStart):], nil
}

// madeUpMessage follows from the key and the ciphertext, as the CFRG's guidance on RSA describes. The
// message is the end of the block.
func (k *RSA) madeUpMessage(ciphertext []byte) (block []byte, start int) {
	seed := sha256.Sum256(k.privateExponent())
	mac := hmac.New(sha256.New, seed[:])
	mac.Write(ciphertext)
	mac = hmac.New(sha256.New, mac.Sum(nil))
	derive := func(label string, size int) (out []byte) {
		for i := uint16(0); len(out) < size; i++ {
			mac.Reset()
			mac.Write(binary.BigEndian.AppendUint16(append(binary.BigEndian.AppendUint16(nil, i), label...), uint16(8*size)))
			out = mac.Sum(out)
		}
		return out[:size]
	}
	longest, length := k.Size()-leastPadding, 0
	for choices := derive("length", 256); len(choices) > 0; choices = choices[2:] {
		choice := int(binary.BigEndian.Uint16(choices)) & (1<<bits.Len(uint(longest+1)) - 1)
		length = subtle.ConstantTimeSelect(subtle.ConstantTimeLessOrEq(choice, longest), choice, length)
	}
	return derive("message", k.Size()), k.Size() - length
}

// PrivateEncrypt is crypto.privateEncrypt, which is a signature of the data itself.
func (k *RSA) PrivateEncrypt(data []byte, p Padding) ([]byte, error) {
	switch p.Kind {
	case PaddingPKCS1:
		return orTooLarge(rsa.SignPKCS1v15(nil, k.Private, 0, data))
	case PaddingNone:
		return k.unpadded(data, k.privateExponent())
	}
	return nil, ErrPadding
}

// PublicDecrypt is crypto.publicDecrypt.
func (k *RSA) PublicDecrypt(data []byte, p Padding) ([]byte, error) {
	if p.Kind != PaddingPKCS1 && p.Kind != PaddingNone {
		return nil, ErrPadding
	}
	padded, err := k.raise(data, k.publicExponent())
	if err != nil || p.Kind == PaddingNone {
		return padded, err
	}
	rest, begins := bytes.CutPrefix(padded, []byte("\x00\x01\xff\xff\xff\xff\xff\xff\xff\xff"))
	for len(rest) > 0 && rest[0] == 0xFF {
		rest = rest[1:]
	}
	if !begins || len(rest) == 0 || rest[0] != 0 {
		return nil, ossl.New("ERR_OSSL_RSA_INVALID_PADDING", "error:0200008A:rsa routines::invalid padding")
	}
	return rest[1:], nil
}
