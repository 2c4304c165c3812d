// Package ciphers gives Go's symmetric ciphers OpenSSL's names and its shape: any number of updates,
// in constant memory, and then a final step.
package ciphers

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/des"
	"slices"
	"strings"
	"sync"

	"github.com/gonode/gonode/modules/crypto/ossl"
)

// A Cipher encrypts or decrypts one message.
type Cipher interface {
	// Update returns new memory.
	Update(data []byte) ([]byte, error)
	Final() ([]byte, error)
}

// An Authenticator is a cipher that also makes a tag.
type Authenticator interface {
	Cipher
	// AddData takes what is authenticated but not encrypted. It reports false after an Update.
	AddData(data []byte) bool
	// Tag is called once, at the end.
	Tag() [16]byte
}

// Info describes a cipher. Its lengths are in bytes.
type Info struct {
	Name, Mode                     string
	KeyLength, IVLength, BlockSize int
	// NID is OpenSSL's number for it, and Alias its other name there, if it has one.
	NID   int
	Alias string
}

// All lists the ciphers.
func All() []Info {
	all := []Info{
		{"chacha20", "stream", 32, 16, 1, 1019, ""}, {"chacha20-poly1305", "stream", 32, 12, 1, 1018, ""},
		{"des-ede", "ecb", 16, 0, 8, 32, "des-ede-ecb"}, {"des-ede-cbc", "cbc", 16, 8, 8, 43, ""},
		{"des-ede-cfb", "cfb", 16, 8, 1, 60, ""}, {"des-ede-ofb", "ofb", 16, 8, 1, 62, ""},
		{"des-ede3", "ecb", 24, 0, 8, 33, "des-ede3-ecb"}, {"des-ede3-cbc", "cbc", 24, 8, 8, 44, "des3"},
		{"des-ede3-cfb", "cfb", 24, 8, 1, 61, ""}, {"des-ede3-cfb8", "cfb", 24, 8, 1, 659, ""}, {"des-ede3-ofb", "ofb", 24, 8, 1, 63, ""},
		{"aes-128-xts", "xts", 32, 16, 1, 913, ""}, {"aes-256-xts", "xts", 64, 16, 1, 914, ""},
	}
	for i, bits := range []string{"128", "192", "256"} {
		for _, info := range []Info{ // a star stands for the bits
			{"aes-*-ecb", "ecb", 0, 0, 16, 418 + 4*i, ""}, {"aes-*-cbc", "cbc", 0, 16, 16, 419 + 4*i, "aes*"},
			{"aes-*-ofb", "ofb", 0, 16, 1, 420 + 4*i, ""}, {"aes-*-cfb", "cfb", 0, 16, 1, 421 + 4*i, ""},
			{"aes-*-cfb8", "cfb", 0, 16, 1, 653 + i, ""}, {"aes-*-ctr", "ctr", 0, 16, 1, 904 + i, ""},
			{"id-aes*-GCM", "gcm", 0, 12, 1, 895 + 3*i, "aes-*-gcm"}, {"id-aes*-CCM", "ccm", 0, 12, 1, 896 + 3*i, "aes-*-ccm"},
			{"id-aes*-wrap", "wrap", 0, 8, 8, 788 + i, "aes*-wrap"}, {"id-aes*-wrap-pad", "wrap", 0, 4, 8, 897 + 3*i, "aes*-wrap-pad"},
		} {
			info.Name, info.Alias, info.KeyLength = strings.Replace(info.Name, "*", bits, 1), strings.Replace(info.Alias, "*", bits, 1), 16+8*i
			all = append(all, info)
		}
	}
	return all
}

var byName = sync.OnceValue(func() map[string]Info {
	table := map[string]Info{}
	for _, info := range All() {
		table[strings.ToLower(info.Name)], table[cmp.Or(info.Alias, info.Name)] = info, info
	}
	return table
})

// Find looks a cipher up by either of its names, in any case.
func Find(name string) (Info, bool) {
	info, found := byName()[strings.ToLower(name)]
	return info, found
}

// TakesIV reports whether an IV may have this length.
func (info Info) TakesIV(length int) bool {
	return length == info.IVLength || info.Mode == "gcm" && length > 0 || info.Mode == "ccm" && 7 <= length && length <= 13
}

// OnlyInOpenSSL reports whether a name that Find does not know is of a family that Node has.
func OnlyInOpenSSL(name string) bool {
	return slices.ContainsFunc(strings.Fields("ocb siv cfb1 des3-wrap 3deswrap hmac aria camellia sm4"), func(family string) bool {
		return strings.Contains(strings.ToLower(name), family)
	})
}

// New starts a message.
func (info Info) New(key, iv []byte, decrypt bool) (Cipher, error) {
	if !info.TakesIV(len(iv)) {
		return nil, ossl.TypeError("ERR_CRYPTO_INVALID_IV", "Invalid initialization vector")
	}
	if len(key) != info.KeyLength {
		return nil, ossl.Error{Class: "RangeError", Code: "ERR_CRYPTO_INVALID_KEYLEN", Message: "Invalid key length"}
	}
	if info.Mode == "stream" {
		return newChaCha(key, iv, decrypt)
	}
	if info.Mode == "xts" {
		return newXTS(key, iv, decrypt)
	}
	newBlock := aes.NewCipher
	if strings.HasPrefix(info.Name, "des") {
		newBlock, key = des.NewTripleDESCipher, slices.Concat(key, key)[:24] // of two keys, the first is used again
	}
	block, err := newBlock(key)
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(info.Name, "cfb8") {
		return stream{&byteFeedback{block, slices.Clone(iv), decrypt}}, nil
	}
	return inMode(block, info.Mode, iv, decrypt)
}

//nolint:staticcheck // scripts choose the mode, and Go deprecates those that authenticate nothing
func inMode(block cipher.Block, mode string, iv []byte, decrypt bool) (Cipher, error) {
	switch {
	case mode == "gcm":
		return newGCM(block, iv, decrypt)
	case mode == "ccm":
		return &CCM{block: block, nonce: slices.Clone(iv), decrypt: decrypt, length: -1}, nil
	case mode == "wrap":
		return &keyWrap{block, slices.Clone(iv), decrypt}, nil
	case mode == "ctr":
		return stream{cipher.NewCTR(block, iv)}, nil
	case mode == "ofb":
		return stream{cipher.NewOFB(block, iv)}, nil
	case mode == "cfb" && decrypt:
		return stream{cipher.NewCFBDecrypter(block, iv)}, nil
	case mode == "cfb":
		return stream{cipher.NewCFBEncrypter(block, iv)}, nil
	case mode == "ecb":
		return &Blocks{mode: codebook{block, decrypt}, decrypt: decrypt, Padded: true}, nil
	case decrypt:
		return &Blocks{mode: cipher.NewCBCDecrypter(block, iv), decrypt: true, Padded: true}, nil
	}
	return &Blocks{mode: cipher.NewCBCEncrypter(block, iv), Padded: true}, nil
}

// Whole runs a cipher over all of a message.
func Whole(c Cipher, data []byte) ([]byte, error) {
	out, err := c.Update(data)
	if err != nil {
		return nil, err
	}
	last, err := c.Final()
	return append(out, last...), err
}

type stream struct{ cipher.Stream }

func (s stream) Update(data []byte) ([]byte, error) {
	out := make([]byte, len(data))
	s.XORKeyStream(out, data)
	return out, nil
}

func (stream) Final() ([]byte, error) { return nil, nil }

// byteFeedback is CFB that takes a whole block's work for each byte.
type byteFeedback struct {
	block   cipher.Block
	recent  []byte
	decrypt bool
}

func (f *byteFeedback) XORKeyStream(dst, src []byte) {
	mask := make([]byte, len(f.recent))
	for i, in := range src {
		f.block.Encrypt(mask, f.recent)
		if dst[i] = in ^ mask[0]; !f.decrypt {
			in = dst[i]
		}
		f.recent[copy(f.recent, f.recent[1:])] = in
	}
}

// ErrState is for data that a cipher cannot take, or not now.
var ErrState = ossl.Error{Class: "Error", Message: "Trying to add data in unsupported state"}
