package pbkdf2

import (
	"crypto"
	"encoding"
	"encoding/binary"
	"sync"

	"golang.org/x/sys/cpu"
)

//go:generate go -C gen run . -out ../chains_amd64.s -stubs ../chains_amd64.go -pkg pbkdf2

// hasSHANI asks the processor itself, as x/sys/cpu does not report the SHA extensions.
var hasSHANI = sync.OnceValue(func() bool { return cpu.X86.HasAVX2 && extendedFeatures()&(1<<29) != 0 })

// kernelsFor lists the kernels that this processor can run, widest first.
func kernelsFor(digest crypto.Hash) []kernel {
	var kernels []kernel
	if digest == crypto.SHA256 && hasSHANI() {
		kernels = append(kernels, kernel{"SHA-NI", 1, 1, 1024, startSHA256})
	}
	if digest == crypto.SHA512 {
		if cpu.X86.HasAVX512F {
			kernels = append(kernels, kernel{"AVX-512", 8, 2, 256, sha512With(sha512AVX512)})
		}
		if cpu.X86.HasAVX2 {
			kernels = append(kernels, kernel{"AVX2", 4, 3, 128, sha512With(sha512AVX2)})
		}
		if cpu.X86.HasBMI1 && cpu.X86.HasBMI2 {
			kernels = append(kernels, kernel{"BMI2", 1, 1, 256, sha512With(sha512BMI2)})
		}
	}
	return kernels
}

// padStates returns the digest's big-endian state after the HMAC's inner pad
// and after its outer pad. Every link of a chain starts from these two.
func (k *macKey) padStates() (states [2][]byte) {
	h, key := k.digest.New(), k.password
	if len(key) > h.BlockSize() {
		h.Write(key)
		key = h.Sum(nil)
	}
	for i, pad := range [2]byte{0x36, 0x5c} {
		block := make([]byte, h.BlockSize())
		copy(block, key)
		for j := range block {
			block[j] ^= pad
		}
		h.Reset()
		h.Write(block)
		// The encoding is stable: four bytes name the digest, and the state follows.
		state, _ := h.(encoding.BinaryMarshaler).MarshalBinary()
		states[i] = state[4:]
	}
	return states
}

// sha512Chain holds word w of the block in lane l at [8*w+l].
type sha512Chain struct {
	pads      [16]uint64
	link, sum [64]uint64
	iterate   func(pads *[16]uint64, link, sum *[64]uint64, n int)
}

func sha512With(iterate func(pads *[16]uint64, link, sum *[64]uint64, n int)) func(*macKey, []byte) chain {
	return func(k *macKey, blocks []byte) chain {
		c := &sha512Chain{iterate: iterate}
		for i, state := range k.padStates() {
			for w := range 8 {
				c.pads[8*i+w] = binary.BigEndian.Uint64(state[8*w:])
			}
		}
		for i := range len(blocks) / 8 {
			c.link[i%8*8+i/8] = binary.BigEndian.Uint64(blocks[8*i:])
		}
		c.sum = c.link
		return c
	}
}

//go:noinline
func (c *sha512Chain) advance(n int) { c.iterate(&c.pads, &c.link, &c.sum, n) }

func (c *sha512Chain) finish(blocks []byte) {
	for i := range len(blocks) / 8 {
		binary.BigEndian.PutUint64(blocks[8*i:], c.sum[i%8*8+i/8])
	}
}

// sha256Chain holds its pads in the order of words that SHA256RNDS2 takes.
type sha256Chain struct {
	pads      [16]uint32
	link, sum [8]uint32
}

func startSHA256(k *macKey, block []byte) chain {
	c := new(sha256Chain)
	for i, state := range k.padStates() {
		for to, from := range [8]int{5, 4, 1, 0, 7, 6, 3, 2} {
			c.pads[8*i+to] = binary.BigEndian.Uint32(state[4*from:])
		}
	}
	for w := range c.link {
		c.link[w] = binary.BigEndian.Uint32(block[4*w:])
	}
	c.sum = c.link
	return c
}

//go:noinline
func (c *sha256Chain) advance(n int) { sha256NI(&c.pads, &c.link, &c.sum, n) }

func (c *sha256Chain) finish(block []byte) {
	for w, word := range c.sum {
		binary.BigEndian.PutUint32(block[4*w:], word)
	}
}
