package ciphers

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"math/rand/v2"
	"testing"

	"golang.org/x/crypto/chacha20poly1305"
)

func randomBytes(random *rand.Rand, n int) []byte {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	return data
}

// pieces cuts data anywhere, into both tiny and large parts.
func pieces(random *rand.Rand, data []byte) (all [][]byte) {
	for len(data) > 0 {
		n := random.IntN(min(len(data), 1<<random.IntN(16)) + 1)
		all, data = append(all, data[:n]), data[n:]
	}
	return all
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestAuthenticatorsInPiecesMatchGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		key, iv, name := randomBytes(random, 32), randomBytes(random, 12), "chacha20-poly1305"
		oracle := must(chacha20poly1305.New(key))
		if round%3 != 0 {
			iv, name = randomBytes(random, 1+random.IntN(24)), "aes-256-gcm"
			oracle = must(cipher.NewGCMWithNonceSize(must(aes.NewCipher(key)), len(iv)))
		}
		data, text := randomBytes(random, random.IntN(1<<random.IntN(16))), randomBytes(random, random.IntN(1<<random.IntN(17)))
		info, _ := Find(name)
		c := must(info.New(key, iv, false)).(Authenticator)
		var got []byte
		for _, piece := range pieces(random, data) {
			c.AddData(piece)
		}
		for _, piece := range pieces(random, text) {
			got = append(got, must(c.Update(piece))...)
		}
		if tag := c.Tag(); !bytes.Equal(append(got, tag[:]...), oracle.Seal(nil, iv, text, data)) {
			t.Fatalf("round %d: %s differs for %d bytes of data and %d of text", round, name, len(data), len(text))
		}
	}
}

func TestEveryCipherUndoesItself(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, info := range All() {
		key, iv, text := randomBytes(random, info.KeyLength), randomBytes(random, info.IVLength), randomBytes(random, 16+8*random.IntN(40))
		sealed := must(Whole(must(info.New(key, iv, false)), text))
		if opened := must(Whole(must(info.New(key, iv, true)), sealed)); !bytes.Equal(opened, text) || bytes.Equal(sealed, text) {
			t.Errorf("%s: %x became %x and then %x", info.Name, text, sealed, opened)
		}
	}
}
