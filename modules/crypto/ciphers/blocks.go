package ciphers

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
	"slices"

	"github.com/gonode/gonode/modules/crypto/ossl"
)

// Blocks is a cipher that works on whole blocks.
type Blocks struct {
	// Padded says that the message is filled out as PKCS #7 describes.
	Padded bool

	mode    cipher.BlockMode
	decrypt bool
	held    []byte
}

// Update holds back part of a block, or the whole of one that may turn out to be the padding.
func (b *Blocks) Update(data []byte) ([]byte, error) {
	out := slices.Concat(b.held, data)
	keep := len(out) % b.mode.BlockSize()
	if keep == 0 && b.decrypt && b.Padded {
		keep = min(b.mode.BlockSize(), len(out))
	}
	out, b.held = out[:len(out)-keep], append(b.held[:0], out[len(out)-keep:]...)
	b.mode.CryptBlocks(out, out)
	return out, nil
}

// Final adds or removes the padding.
func (b *Blocks) Final() ([]byte, error) {
	size, out := b.mode.BlockSize(), b.held
	if b.Padded && !b.decrypt {
		out = append(out, bytes.Repeat([]byte{byte(size - len(out))}, size-len(out))...)
	}
	if len(out)%size != 0 || b.Padded && len(out) == 0 {
		return nil, ossl.New("ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH", "error:1C80006B:Provider routines::wrong final block length")
	}
	b.mode.CryptBlocks(out, out)
	if !b.Padded || !b.decrypt {
		return out, nil
	}
	padding := int(out[size-1])
	if padding == 0 || padding > size || subtle.ConstantTimeCompare(out[size-padding:], bytes.Repeat(out[size-1:], padding)) == 0 {
		return nil, ossl.ErrBadDecrypt
	}
	return out[:size-padding], nil
}

// codebook is ECB, which Go leaves out.
type codebook struct {
	cipher.Block
	decrypt bool
}

func (c codebook) CryptBlocks(dst, src []byte) {
	for at := 0; at < len(src); at += c.BlockSize() {
		if c.decrypt {
			c.Decrypt(dst[at:], src[at:])
		} else {
			c.Encrypt(dst[at:], src[at:])
		}
	}
}

// xts is IEEE 1619, for disks. Each update is a whole sector, and the IV is its number.
type xts struct {
	codebook
	tweak [blockSize]byte
}

func newXTS(key, iv []byte, decrypt bool) (Cipher, error) {
	first, second := key[:len(key)/2], key[len(key)/2:]
	if !decrypt && subtle.ConstantTimeCompare(first, second) == 1 {
		return nil, ossl.New("ERR_OSSL_XTS_DUPLICATED_KEYS", "error:1C800095:Provider routines::xts duplicated keys")
	}
	block, _ := aes.NewCipher(first) // the key's length has been checked
	tweaker, _ := aes.NewCipher(second)
	x := &xts{codebook: codebook{block, decrypt}}
	tweaker.Encrypt(x.tweak[:], iv)
	return x, nil
}

func (*xts) Final() ([]byte, error) { return nil, nil }

func (x *xts) Update(data []byte) ([]byte, error) {
	if len(data) < blockSize {
		return nil, ErrState
	}
	out, tweak := bytes.Clone(data), x.tweak
	rest := out
	for ; len(rest) >= 2*blockSize || len(rest) == blockSize; rest, tweak = rest[blockSize:], doubled(tweak) {
		x.crypt(rest, tweak)
	}
	if len(rest) > 0 { // the part of a block at the end borrows from the one before it
		first, second := tweak, doubled(tweak)
		if x.decrypt {
			first, second = second, first
		}
		x.crypt(rest, first)
		for i := range rest[blockSize:] {
			rest[i], rest[blockSize+i] = rest[blockSize+i], rest[i]
		}
		x.crypt(rest, second)
	}
	return out, nil
}

func (x *xts) crypt(block []byte, tweak [blockSize]byte) {
	block = block[:blockSize]
	subtle.XORBytes(block, block, tweak[:])
	x.CryptBlocks(block, block)
	subtle.XORBytes(block, block, tweak[:])
}

func doubled(tweak [blockSize]byte) [blockSize]byte {
	carry := -(tweak[blockSize-1] >> 7) & 0x87
	for i, b := range tweak {
		tweak[i], carry = b<<1^carry, b>>7
	}
	return tweak
}
