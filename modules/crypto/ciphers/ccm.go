package ciphers

import (
	"bytes"
	"crypto/cipher"
	"encoding/binary"
	"slices"

	"github.com/gonode/gonode/modules/crypto/ossl"
)

// CCM is RFC 3610. The message's length goes into the tag first, so it must come in one update.
type CCM struct {
	// TagLength must be set before that.
	TagLength int

	block         cipher.Block
	nonce, data   []byte
	length        int // -1 until it is known
	decrypt, done bool
	tag           [blockSize]byte
}

// Expect says how long the message will be.
func (c *CCM) Expect(length int) error {
	if length>>(8*(blockSize-1-len(c.nonce))) != 0 {
		return ossl.Error{Class: "RangeError", Code: "ERR_CRYPTO_INVALID_MESSAGELEN", Message: "Invalid message length"}
	}
	c.length = length
	return nil
}

// AddData implements Authenticator.
func (c *CCM) AddData(data []byte) bool {
	c.data = append(c.data, data...)
	return !c.done
}

// Update implements Cipher.
func (c *CCM) Update(data []byte) ([]byte, error) {
	if c.done || c.length >= 0 && c.length != len(data) {
		return nil, ErrState
	}
	if err := c.Expect(len(data)); err != nil {
		return nil, err
	}
	c.done = true
	counter := make([]byte, blockSize)
	counter[0] = byte(blockSize - 2 - len(c.nonce))
	copy(counter[1:], c.nonce)
	out := slices.Concat(c.tag[:], data)
	cipher.NewCTR(c.block, counter).XORKeyStream(out, out)
	mask, out := out[:blockSize], out[blockSize:]
	if c.decrypt {
		data = out
	}
	for i, b := range c.sum(counter, data) {
		c.tag[i] = b ^ mask[i]
	}
	return out, nil
}

// sum is the last block of CBC over a header, the added data and the message.
func (c *CCM) sum(counter, message []byte) []byte {
	all := bytes.Clone(counter)
	all[0] |= byte(c.TagLength-2) / 2 << 3
	binary.BigEndian.PutUint64(all[8:], binary.BigEndian.Uint64(all[8:])|uint64(len(message)))
	if size := len(c.data); size > 0 {
		if all[0] |= 1 << 6; size < 0xFF00 {
			all = binary.BigEndian.AppendUint16(all, uint16(size))
		} else {
			all = binary.BigEndian.AppendUint32(append(all, 0xFF, 0xFE), uint32(size))
		}
	}
	for _, part := range [...][]byte{c.data, message} {
		all = append(all, part...)
		all = append(all, make([]byte, -len(all)&(blockSize-1))...)
	}
	cipher.NewCBCEncrypter(c.block, make([]byte, blockSize)).CryptBlocks(all, all)
	return all[len(all)-blockSize:]
}

// Final implements Cipher.
func (*CCM) Final() ([]byte, error) { return nil, nil }

// Tag implements Authenticator, and may be called again.
func (c *CCM) Tag() [16]byte {
	if !c.done {
		c.length = 0
		_, _ = c.Update(nil) // an empty message is always allowed
	}
	return c.tag
}
