// Package pbkdf2 derives keys as RFC 8018 describes, faster than crypto/pbkdf2
// and with a way to stop early.
//
// A key is a row of blocks that do not depend on each other, and each block is
// a long chain of HMACs over one digest. For SHA-256 and SHA-512, assembly
// kernels run that chain with fixed padding and the state held as words, and
// the vector kernels run several blocks of one key side by side.
package pbkdf2

import (
	"crypto"
	"crypto/hmac"
	"crypto/subtle"
	"encoding/binary"
	"hash"
)

// Key derives length bytes from password and salt. The digest must be linked
// into the program. Key calls pause about every 0.1 ms, and fails only with
// its error.
func Key(pause func() error, digest crypto.Hash, password, salt []byte, iterations, length int) ([]byte, error) {
	return derive(pause, kernelsFor(digest), digest, password, salt, iterations, length)
}

// A kernel computes the HMAC chains of up to lanes blocks at once.
type kernel struct {
	name  string
	lanes int
	// worthwhile is the fewest blocks for which it beats the next kernel.
	worthwhile int
	// slice is the number of iterations that take about 0.1 ms. Assembly cannot
	// be preempted, so a longer call would stall the garbage collector.
	slice int
	// start loads blocks, each holding the first link of its chain.
	start func(k *macKey, blocks []byte) chain
}

// A chain is a kernel's work in progress.
type chain interface {
	// advance adds n > 0 links to each block's chain.
	advance(n int)
	// finish writes each block's exclusive or of all its links.
	finish(blocks []byte)
}

// macKey is the password, as the key of an HMAC.
type macKey struct {
	digest   crypto.Hash
	password []byte
	mac      hash.Hash
}

// derive uses the first of kernels that suits the number of blocks left, and
// the portable kernel when none does.
func derive(pause func() error, kernels []kernel, digest crypto.Hash, password, salt []byte, iterations, length int) ([]byte, error) {
	key := &macKey{digest, password, hmac.New(digest.New, password)}
	size := digest.Size()
	total := (length + size - 1) / size
	out := make([]byte, 0, total*size)
	var index [4]byte
	for done := 0; done < total; {
		if err := pause(); err != nil {
			return nil, err
		}
		k := choose(kernels, total-done)
		from := len(out)
		for range min(k.lanes, total-done) {
			done++
			binary.BigEndian.PutUint32(index[:], uint32(done))
			key.mac.Reset()
			key.mac.Write(salt)
			key.mac.Write(index[:])
			out = key.mac.Sum(out)
		}
		if err := k.run(pause, key, out[from:], iterations-1); err != nil {
			return nil, err
		}
	}
	return out[:length:length], nil
}

func choose(kernels []kernel, blocks int) kernel {
	for _, k := range kernels {
		if blocks >= k.worthwhile {
			return k
		}
	}
	return kernel{name: "portable", lanes: 1, slice: 256, start: startPortable}
}

func (k kernel) run(pause func() error, key *macKey, blocks []byte, links int) error {
	if links <= 0 {
		return nil
	}
	c := k.start(key, blocks)
	for ; links > 0; links -= k.slice {
		if err := pause(); err != nil {
			return err
		}
		c.advance(min(links, k.slice))
	}
	c.finish(blocks)
	return nil
}

// portableChain serves every digest and processor.
type portableChain struct {
	mac       hash.Hash
	link, sum []byte
}

func startPortable(k *macKey, block []byte) chain {
	return &portableChain{k.mac, append([]byte(nil), block...), append([]byte(nil), block...)}
}

func (c *portableChain) advance(n int) {
	for range n {
		c.mac.Reset()
		c.mac.Write(c.link)
		c.link = c.mac.Sum(c.link[:0])
		subtle.XORBytes(c.sum, c.sum, c.link)
	}
}

func (c *portableChain) finish(block []byte) { copy(block, c.sum) }
