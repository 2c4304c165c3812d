package ciphers

// Go's GCM takes a whole message at once, but Node's gives out ciphertext as it goes. So the text
// goes through counter mode, and the tag is put together from Go's tags of its pieces. That works
// because a tag is linear: with H the hash key, the tag of a piece p that is only authenticated is
//
//	mask ⊕ lengths(p)·H ⊕ sum(p)      where      sum(a‖b) = sum(a)·H^blocks(b) ⊕ sum(b)

import (
	"crypto/cipher"
	"encoding/binary"
	"math"
)

const (
	blockSize = 16
	// leastPiece is what is worth the few multiplications that each piece costs.
	leastPiece = 8 << 10
)

type gcm struct {
	block   cipher.Block
	aead    cipher.AEAD
	nonce   []byte
	decrypt bool

	counter   [blockSize]byte
	keystream cipher.Stream
	untilWrap uint64 // bytes before the counter's last 32 bits wrap, without a carry

	h, mask, sum           element
	pending                []byte
	dataLength, textLength int
	inText, folded         bool
}

func newGCM(block cipher.Block, iv []byte, decrypt bool) (Cipher, error) {
	aead, err := cipher.NewGCMWithNonceSize(block, len(iv))
	if err != nil {
		return nil, err
	}
	g := &gcm{block: block, aead: aead, nonce: append([]byte(nil), iv...), decrypt: decrypt}
	block.Encrypt(g.counter[:], g.counter[:])
	g.h = elementOf(g.counter[:])
	mask := aead.Seal(nil, iv, nil, nil)
	g.mask = elementOf(mask)
	block.Decrypt(g.counter[:], mask) // the mask is the first counter, encrypted
	g.countFrom(binary.BigEndian.Uint32(g.counter[12:]) + 1)
	return g, nil
}

func (g *gcm) countFrom(low uint32) {
	binary.BigEndian.PutUint32(g.counter[12:], low)
	g.keystream, g.untilWrap = cipher.NewCTR(g.block, g.counter[:]), (math.MaxUint32-uint64(low)+1)*blockSize
}

func (g *gcm) AddData(data []byte) bool {
	if !g.inText {
		g.dataLength += len(data)
		g.absorb(data)
	}
	return !g.inText
}

func (g *gcm) Update(data []byte) ([]byte, error) {
	if !g.inText {
		g.inText = true
		g.pending = append(g.pending, make([]byte, -len(g.pending)&(blockSize-1))...)
	}
	out := make([]byte, len(data))
	for done := 0; done < len(data); {
		n := int(min(uint64(len(data)-done), g.untilWrap))
		g.keystream.XORKeyStream(out[done:], data[done:done+n])
		if done, g.untilWrap = done+n, g.untilWrap-uint64(n); g.untilWrap == 0 {
			g.countFrom(0)
		}
	}
	if g.textLength += len(data); g.decrypt {
		g.absorb(data)
	} else {
		g.absorb(out)
	}
	return out, nil
}

func (*gcm) Final() ([]byte, error) { return nil, nil }

func (g *gcm) absorb(data []byte) {
	if len(g.pending)+len(data) >= leastPiece {
		fill := min(-len(g.pending)&(blockSize-1), len(data))
		g.fold(append(g.pending, data[:fill]...))
		whole := (len(data) - fill) &^ (blockSize - 1)
		g.fold(data[fill : fill+whole])
		g.pending, data = g.pending[:0], data[fill+whole:]
	}
	g.pending = append(g.pending, data...)
}

// fold adds a piece to the sum. Only the last piece may end in part of a block.
func (g *gcm) fold(piece []byte) {
	if len(piece) == 0 {
		return
	}
	if g.folded { // or else the sum is still 0
		power := g.h
		for blocks := (len(piece) + blockSize - 1) / blockSize; blocks > 0; blocks >>= 1 {
			if blocks&1 != 0 {
				g.sum = g.sum.times(power)
			}
			power = power.times(power)
		}
	}
	g.folded = true
	g.sum = g.sum.plus(elementOf(g.aead.Seal(nil, g.nonce, nil, piece))).plus(g.frame(len(piece), 0))
}

// frame is all of a tag but the sum.
func (g *gcm) frame(dataLength, textLength int) element {
	return element{uint64(dataLength) * 8, uint64(textLength) * 8}.times(g.h).plus(g.mask)
}

func (g *gcm) Tag() (tag [16]byte) {
	g.fold(g.pending)
	e := g.sum.plus(g.frame(g.dataLength, g.textLength))
	binary.BigEndian.PutUint64(tag[:], e.high)
	binary.BigEndian.PutUint64(tag[8:], e.low)
	return tag
}

// An element is one of GCM's field of 2¹²⁸.
type element struct{ high, low uint64 }

func elementOf(block []byte) element {
	return element{binary.BigEndian.Uint64(block), binary.BigEndian.Uint64(block[8:])}
}

func (a element) plus(b element) element { return element{a.high ^ b.high, a.low ^ b.low} }

// times takes the same time for all operands.
func (a element) times(b element) (product element) {
	for _, word := range [...]uint64{a.high, a.low} {
		for bit := 63; bit >= 0; bit-- {
			take, overflow := -(word >> bit & 1), -(b.low & 1)
			product = product.plus(element{b.high & take, b.low & take})
			b = element{b.high>>1 ^ overflow&(0xE1<<56), b.low>>1 | b.high<<63}
		}
	}
	return product
}
