package ciphers

import (
	"bytes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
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

// keyWrap is RFC 3394. Each update is a whole key.
type keyWrap struct {
	block   cipher.Block
	iv      [8]byte
	decrypt bool
}

func (*keyWrap) Final() ([]byte, error) { return nil, nil }

func (w *keyWrap) Update(data []byte) ([]byte, error) {
	failure := ossl.New("", "Trying to add data in unsupported state")
	out := bytes.Clone(data)
	if !w.decrypt {
		out = slices.Concat(w.iv[:], data)
	}
	if len(out)%8 != 0 || len(out) < 24 {
		return nil, failure
	}
	// The first eight bytes are the check value, which is mixed six times with each of the others.
	halves := len(out)/8 - 1
	for i := range 6 * halves {
		step := i
		if w.decrypt {
			step = 6*halves - 1 - i
		}
		half, count := out[8+step%halves*8:][:8], binary.BigEndian.AppendUint64(nil, uint64(step+1))
		pair := slices.Concat(out[:8], half)
		if w.decrypt {
			subtle.XORBytes(pair, pair[:8], count)
			w.block.Decrypt(pair, pair)
		} else {
			w.block.Encrypt(pair, pair)
			subtle.XORBytes(pair, pair[:8], count)
		}
		copy(out, pair[:8])
		copy(half, pair[8:])
	}
	if !w.decrypt {
		return out, nil
	}
	if subtle.ConstantTimeCompare(out[:8], w.iv[:]) == 0 {
		return nil, failure
	}
	return out[8:], nil
}
