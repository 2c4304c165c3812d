package keys

// Go's PSS cannot go without a salt, or make the mask with a digest of its own. This file is for those.

import (
	"bytes"
	"crypto"
	"crypto/rsa"
	"crypto/subtle"
	"encoding/binary"
	"slices"
)

func hashOf(h crypto.Hash, parts ...[]byte) []byte {
	state := h.New()
	for _, part := range parts {
		state.Write(part)
	}
	return state.Sum(nil)
}

// maskedLength is that of all of a padded message but the digest and the byte that end it.
func (k *RSA) maskedLength(p PSS) int { return (k.N.BitLen()+6)/8 - p.Hash.Size() - 1 }

// mask hides or shows a block, in place.
func (k *RSA) mask(block, seed []byte, h crypto.Hash) {
	for rest, i := block, uint32(0); len(rest) > 0; i++ {
		rest = rest[subtle.XORBytes(rest, rest, hashOf(h, seed, binary.BigEndian.AppendUint32(nil, i))):]
	}
	block[0] &= 0xFF >> ((1 - k.N.BitLen()) & 7) // which keeps it below the modulus
}

func (k *RSA) padPSS(digest, salt []byte, p PSS) []byte {
	seed := hashOf(p.Hash, make([]byte, 8), digest, salt)
	block := slices.Concat(make([]byte, k.maskedLength(p)-len(salt)-1), []byte{1}, salt)
	k.mask(block, seed, p.MaskHash)
	return slices.Concat(make([]byte, k.Size()-len(block)-len(seed)-1), block, seed, []byte{0xBC})
}

func (k *RSA) signPSS(digest []byte, p PSS) ([]byte, error) {
	if p.SaltLength >= k.maskedLength(p) {
		return nil, rsa.ErrMessageTooLong
	}
	return k.raise(k.padPSS(digest, Random(p.SaltLength), p), k.privateExponent())
}

// verifyPSS finds the salt, and pads again with it.
func (k *RSA) verifyPSS(digest, signature []byte, p PSS) bool {
	padded, err := k.unpadded(signature, k.publicExponent())
	if err != nil || p.SaltLength >= k.maskedLength(p) {
		return false
	}
	end := len(padded) - p.Hash.Size() - 1
	block := bytes.Clone(padded[end-k.maskedLength(p) : end])
	k.mask(block, padded[end:len(padded)-1], p.MaskHash)
	return bytes.Equal(padded, k.padPSS(digest, block[len(block)-p.SaltLength:], p))
}
