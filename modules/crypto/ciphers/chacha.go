package ciphers

import (
	"encoding/binary"

	"golang.org/x/crypto/chacha20"
	"golang.org/x/crypto/poly1305" //nolint:staticcheck // the AEAD that replaces it cannot stream
)

// chachaPoly is RFC 8439's AEAD, a piece at a time.
type chachaPoly struct {
	stream
	mac                    *poly1305.MAC
	dataLength, textLength int
	decrypt, inText        bool
}

// newChaCha returns the bare stream for an IV that begins with a counter, and otherwise the AEAD.
func newChaCha(key, iv []byte, decrypt bool) (Cipher, error) {
	keystream, err := chacha20.NewUnauthenticatedCipher(key, iv[len(iv)-chacha20.NonceSize:])
	if err != nil {
		return nil, err
	}
	if len(iv) > chacha20.NonceSize {
		keystream.SetCounter(binary.LittleEndian.Uint32(iv))
		return stream{keystream}, nil
	}
	var macKey [32]byte
	keystream.XORKeyStream(macKey[:], macKey[:])
	keystream.SetCounter(1)
	return &chachaPoly{stream: stream{keystream}, mac: poly1305.New(&macKey), decrypt: decrypt}, nil
}

func (c *chachaPoly) absorb(data []byte) { _, _ = c.mac.Write(data) } // it never fails

func (c *chachaPoly) pad(length int) { c.absorb(make([]byte, -length&(blockSize-1))) }

func (c *chachaPoly) AddData(data []byte) bool {
	if !c.inText {
		c.dataLength += len(data)
		c.absorb(data)
	}
	return !c.inText
}

func (c *chachaPoly) endData() {
	if !c.inText {
		c.inText = true
		c.pad(c.dataLength)
	}
}

func (c *chachaPoly) Update(data []byte) ([]byte, error) {
	c.endData()
	out, err := c.stream.Update(data)
	if c.textLength += len(data); c.decrypt {
		c.absorb(data)
	} else {
		c.absorb(out)
	}
	return out, err
}

func (c *chachaPoly) Tag() [16]byte {
	c.endData()
	c.pad(c.textLength)
	c.absorb(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(c.dataLength)), uint64(c.textLength)))
	return [16]byte(c.mac.Sum(nil))
}
