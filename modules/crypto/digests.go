package crypto

import (
	"crypto"
	_ "crypto/md5" // these register themselves
	_ "crypto/sha1"
	_ "crypto/sha256"
	"crypto/sha3"
	_ "crypto/sha512"
	"encoding"
	"hash"
	"slices"
	"strings"

	_ "golang.org/x/crypto/blake2b"
	_ "golang.org/x/crypto/blake2s"
	"golang.org/x/crypto/md4"         //nolint:staticcheck // only when a flag asks for it
	_ "golang.org/x/crypto/ripemd160" //nolint:staticcheck // old, but Node still has it

	js "github.com/gonode/gonode/runtime/engine"
)

// digests has OpenSSL's name for each digest, and Web Crypto's if it has one.
var digests = [...]struct {
	name, webName string
	hash          crypto.Hash
}{
	{"sha256", "SHA-256", crypto.SHA256}, {"sha1", "SHA-1", crypto.SHA1}, {"md5", "", crypto.MD5}, {"sha512", "SHA-512", crypto.SHA512},
	{"sha384", "SHA-384", crypto.SHA384}, {"sha224", "", crypto.SHA224}, {"sha512-224", "", crypto.SHA512_224},
	{"sha512-256", "", crypto.SHA512_256}, {"sha3-224", "", crypto.SHA3_224}, {"sha3-256", "SHA3-256", crypto.SHA3_256},
	{"sha3-384", "SHA3-384", crypto.SHA3_384}, {"sha3-512", "SHA3-512", crypto.SHA3_512}, {"ripemd160", "", crypto.RIPEMD160},
	{"blake2b512", "", crypto.BLAKE2b_512}, {"blake2s256", "", crypto.BLAKE2s_256},
}

// findDigest takes any of a digest's names, such as "SHA-256" or "RSA-SHA256". It returns 0 for none.
func findDigest(name string) crypto.Hash {
	name = strings.ToLower(name)
	name = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(name, "rsa-"), "ecdsa-with-"), "withrsaencryption")
	for _, spelling := range [...][2]string{{"sha-", "sha"}, {"sha2-", "sha"}, {"/", "-"}, {"rmd160", "ripemd160"}, {"sha1-2", "sha1"}, {"ssl3-", ""}} {
		name = strings.Replace(name, spelling[0], spelling[1], 1)
	}
	for _, d := range digests {
		if d.name == name {
			return d.hash
		}
	}
	return 0
}

func digestNames(h crypto.Hash) (name, webName string) {
	for _, d := range digests {
		if d.hash == h {
			return d.name, d.webName
		}
	}
	return "", ""
}

func (m *module) getHashes(js.Call) js.Value {
	names := []string{"shake128", "shake256"}
	for _, d := range digests {
		if names = append(names, d.name); !strings.HasPrefix(d.name, "blake") {
			names = append(names, "RSA-"+strings.ToUpper(strings.Replace(d.name, "512-2", "512/2", 1)))
		}
	}
	slices.Sort(names)
	return m.NewStrings(names)
}

func (m *module) checkDigest(v js.Value, name string) crypto.Hash {
	h := findDigest(m.CheckString(v, name))
	if h == 0 {
		panic(m.PlainError("TypeError", "ERR_CRYPTO_INVALID_DIGEST", "Invalid digest: "+v.String()))
	}
	return h
}

// A shake is a digest of any length, as a hash.Hash that is summed once.
type shake struct {
	*sha3.SHAKE
	size int
}

func (s shake) Size() int { return s.size }

func (s shake) Sum(before []byte) []byte {
	sum := make([]byte, s.size)
	_, _ = s.Read(sum) // it never fails
	return append(before, sum...)
}

// newDigest returns nil for an unknown name. length may be undefined.
func (m *module) newDigest(name string, length js.Value) hash.Hash {
	var h hash.Hash
	if found := findDigest(name); found != 0 {
		h = found.New()
	} else if strings.EqualFold(name, "md4") && m.Flags.Has("openssl-legacy-provider") { // for webpack 4 and its kin
		h = md4.New()
	} else if strings.EqualFold(name, "shake128") {
		h = shake{sha3.NewSHAKE128(), 16}
	} else if strings.EqualFold(name, "shake256") {
		h = shake{sha3.NewSHAKE256(), 32}
	}
	if length == js.Undefined || h == nil {
		return h
	}
	size := m.CheckUint32(length, "options.outputLength")
	if s, flexible := h.(shake); flexible {
		return shake{s.SHAKE, size}
	}
	if size != h.Size() {
		panic(m.PlainError("Error", "ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH", "error:030000B2:digital envelope routines::not XOF or invalid length"))
	}
	return h
}

// copyState reports false for a digest that cannot save its state.
func copyState(to, from hash.Hash) bool {
	saver, ok := from.(encoding.BinaryMarshaler)
	if !ok {
		return false
	}
	state, err := saver.MarshalBinary()
	return err == nil && to.(encoding.BinaryUnmarshaler).UnmarshalBinary(state) == nil
}

func sum(h crypto.Hash, data []byte) []byte {
	state := h.New()
	state.Write(data)
	return state.Sum(nil)
}
