// Package ciphers gives Go's symmetric ciphers OpenSSL's names and its shape: any number of updates,
// in constant memory, and then a final step.
package ciphers

import (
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
}

// All lists the ciphers, in order of name.
func All() []Info {
	all := []Info{
		{"chacha20", "stream", 32, 16, 1}, {"chacha20-poly1305", "stream", 32, 12, 1},
		{"des-ede3", "ecb", 24, 0, 8}, {"des-ede3-cbc", "cbc", 24, 8, 8},
	}
	for i, bits := range []string{"128", "192", "256"} {
		for _, mode := range []Info{{"", "cbc", 0, 16, 16}, {"", "cfb", 0, 16, 1}, {"", "ctr", 0, 16, 1}, {"", "ecb", 0, 0, 16}, {"", "gcm", 0, 12, 1}, {"", "ofb", 0, 16, 1}} {
			mode.Name, mode.KeyLength = "aes-"+bits+"-"+mode.Mode, 16+8*i
			all = append(all, mode)
		}
		all = append(all, Info{"id-aes" + bits + "-wrap", "wrap", 16 + 8*i, 8, 8})
	}
	slices.SortFunc(all, func(a, b Info) int { return strings.Compare(a.Name, b.Name) })
	return all
}

var table = sync.OnceValue(All)

// Find looks a cipher up by any of its names, in any case.
func Find(name string) (Info, bool) {
	switch name = strings.ToLower(name); {
	case name == "des3":
		name = "des-ede3-cbc"
	case name == "des-ede3-ecb":
		name = "des-ede3"
	case len(name) == len("aes128") && strings.HasPrefix(name, "aes"):
		name = "aes-" + name[3:] + "-cbc"
	case strings.HasPrefix(name, "aes") && strings.HasSuffix(name, "-wrap"):
		name = "id-" + name
	case strings.HasPrefix(name, "id-aes") && strings.HasSuffix(name, "-gcm"):
		name = "aes-" + name[len("id-aes"):]
	}
	all := table()
	at, found := slices.BinarySearchFunc(all, name, func(info Info, name string) int { return strings.Compare(info.Name, name) })
	if !found {
		return Info{}, false
	}
	return all[at], true
}

// OnlyInOpenSSL reports whether a name that Find does not know is of a family that Node has.
func OnlyInOpenSSL(name string) bool {
	return slices.ContainsFunc(strings.Fields("ccm ocb xts siv cfb1 cfb8 wrap hmac aria camellia sm4 des-ede"), func(family string) bool {
		return strings.Contains(strings.ToLower(name), family)
	})
}

// New starts a message.
func (info Info) New(key, iv []byte, decrypt bool) (Cipher, error) {
	if len(iv) != info.IVLength && (info.Mode != "gcm" || len(iv) == 0) {
		return nil, ossl.TypeError("ERR_CRYPTO_INVALID_IV", "Invalid initialization vector")
	}
	if len(key) != info.KeyLength {
		return nil, ossl.Error{Class: "RangeError", Code: "ERR_CRYPTO_INVALID_KEYLEN", Message: "Invalid key length"}
	}
	if info.Mode == "stream" {
		return newChaCha(key, iv, decrypt)
	}
	newBlock := aes.NewCipher
	if strings.HasPrefix(info.Name, "des") {
		newBlock = des.NewTripleDESCipher
	}
	block, err := newBlock(key)
	if err != nil {
		return nil, err
	}
	return inMode(block, info.Mode, iv, decrypt)
}

//nolint:staticcheck // scripts choose the mode, and Go deprecates those that authenticate nothing
func inMode(block cipher.Block, mode string, iv []byte, decrypt bool) (Cipher, error) {
	switch {
	case mode == "gcm":
		return newGCM(block, iv, decrypt)
	case mode == "wrap":
		return &keyWrap{block, [8]byte(iv), decrypt}, nil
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
