package ciphers

import (
	"bytes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"slices"
)

// keyWrap is RFC 3394 or, with an IV of four bytes, RFC 5649, which pads. Each update is a whole key.
type keyWrap struct {
	block   cipher.Block
	iv      []byte
	decrypt bool
}

func (*keyWrap) Final() ([]byte, error) { return nil, nil }

func (w *keyWrap) Update(data []byte) ([]byte, error) {
	out, pads := bytes.Clone(data), len(w.iv) < 8
	if !w.decrypt && pads {
		out = slices.Concat(w.iv, binary.BigEndian.AppendUint32(nil, uint32(len(data))), data, make([]byte, -len(data)&7))
	} else if !w.decrypt {
		out = slices.Concat(w.iv, data)
	}
	switch {
	case pads && len(out) == blockSize:
		codebook{w.block, w.decrypt}.CryptBlocks(out, out)
	case len(out)%8 != 0 || len(out) < 24:
		return nil, ErrState
	default:
		w.mix(out)
	}
	if !w.decrypt {
		return out, nil
	}
	key, length := out[8:], len(out)-8
	if pads {
		length = int(binary.BigEndian.Uint32(out[4:]))
	}
	padding := len(key) - length
	if subtle.ConstantTimeCompare(out[:len(w.iv)], w.iv) == 0 || padding < 0 || padding > 7 || subtle.ConstantTimeCompare(key[length:], make([]byte, padding)) == 0 {
		return nil, ErrState
	}
	return key[:length], nil
}

// mix mixes the first eight bytes, which are the check value, six times with each of the others.
func (w *keyWrap) mix(data []byte) {
	halves := len(data)/8 - 1
	for i := range 6 * halves {
		step := i
		if w.decrypt {
			step = 6*halves - 1 - i
		}
		half, count := data[8+step%halves*8:][:8], binary.BigEndian.AppendUint64(nil, uint64(step+1))
		pair := slices.Concat(data[:8], half)
		if w.decrypt {
			subtle.XORBytes(pair, pair[:8], count)
			w.block.Decrypt(pair, pair)
		} else {
			w.block.Encrypt(pair, pair)
			subtle.XORBytes(pair, pair[:8], count)
		}
		copy(data, pair[:8])
		copy(half, pair[8:])
	}
}
