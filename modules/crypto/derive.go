package crypto

// This file derives keys from passwords and other keys.

import (
	"crypto"
	"crypto/hkdf"
	"math"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/scrypt"

	"github.com/gonode/gonode/modules/crypto/pbkdf2"
	js "github.com/gonode/gonode/runtime/engine"
)

// mostMemory limits what a derivation may ask for, since Go cannot fail an allocation and carry on.
const mostMemory = 4 << 30

func (m *module) defineDerivation() {
	m.bothForms("argon2", "Argon2Request", 2, m.argon2)
	m.bothForms("pbkdf2", "PBKDF2Request", 5, func(c js.Call) task {
		m.CheckString(c.Argument(4), "digest")
		password, salt := m.copied(c.Argument(0), "password"), m.copied(c.Argument(1), "salt")
		iterations, length := m.CheckInteger(c.Argument(2), "iterations", 1, math.MaxInt32), m.CheckInteger(c.Argument(3), "keylen", 0, math.MaxInt32)
		digest := m.checkDigest(c.Argument(4), "digest")
		return func() (func() js.Value, error) {
			return m.buffer(m.pbkdf2(digest, password, salt, iterations, length))
		}
	})
	m.bothForms("scrypt", "ScryptRequest", 4, m.scrypt)
	m.bothForms("hkdf", "DeriveBitsRequest", 5, func(c js.Call) task {
		const longestInfo = 1024
		m.CheckString(c.Argument(0), "digest")
		secret, salt, info := m.secretOf(c.Argument(1), "ikm", js.Undefined), m.copied(c.Argument(2), "salt"), m.copied(c.Argument(3), "info")
		length := m.CheckInteger(c.Argument(4), "length", 0, js.MaxSafeInteger)
		if len(info) > longestInfo {
			panic(m.OutOfRange("info", "must not contain more than 1024 bytes", js.Int(len(info))))
		}
		digest := m.checkDigest(c.Argument(0), "digest")
		if length > 255*digest.Size() {
			panic(m.PlainError("RangeError", "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length"))
		}
		return m.hkdf(digest, secret, salt, info, length)
	})
}

// pbkdf2 is part of a task. It gives up when the runtime ends.
func (m *module) pbkdf2(digest crypto.Hash, password, salt []byte, iterations, length int) ([]byte, error) {
	turn := m.Pool.TakeTurn()
	defer turn.End()
	return pbkdf2.Key(func() error {
		turn.Pause()
		return m.Loop.Context().Err()
	}, digest, password, salt, iterations, length)
}

func (m *module) hkdf(digest crypto.Hash, secret, salt, info []byte, length int) task {
	return func() (func() js.Value, error) {
		return m.arrayBuffer(hkdf.Key(digest.New, secret, salt, string(info), length))
	}
}

func (m *module) scrypt(c js.Call) task {
	password, salt := m.copied(c.Argument(0), "password"), m.copied(c.Argument(1), "salt")
	length, options := m.CheckInteger(c.Argument(2), "keylen", 0, math.MaxInt32), js.AsObject(c.Argument(3))
	setting := func(short, long string, usual, most int) int {
		v, name := js.Get(options, short), short
		if other := js.Get(options, long); other != js.Undefined && long != short {
			if v != js.Undefined {
				panic(m.incompatible(short, long))
			}
			v, name = other, long
		}
		if n := m.CheckInteger(js.Or(v, js.Int(0)), name, 0, most); n != 0 {
			return n
		}
		return usual
	}
	cost, block, lanes := setting("N", "cost", 16384, math.MaxUint32), setting("r", "blockSize", 8, math.MaxUint32), setting("p", "parallelization", 1, math.MaxUint32)
	allowed := min(setting("maxmem", "maxmem", 32<<20, js.MaxSafeInteger), mostMemory)
	switch {
	case cost < 2 || cost&(cost-1) != 0:
		panic(m.PlainError("RangeError", "ERR_CRYPTO_INVALID_SCRYPT_PARAMS", "Invalid scrypt params"))
	case 128*float64(block)*float64(cost+2+lanes) > float64(allowed) || block == 1 && cost >= 1<<16:
		panic(m.PlainError("RangeError", "ERR_CRYPTO_INVALID_SCRYPT_PARAMS", "Invalid scrypt params: error:030000AC:digital envelope routines::memory limit exceeded"))
	}
	return func() (func() js.Value, error) {
		if length == 0 {
			return m.buffer(nil, nil)
		}
		return m.buffer(scrypt.Key(password, salt, cost, block, lanes, length))
	}
}

func (m *module) argon2(c js.Call) task {
	kind := m.CheckOneOf(js.Str(m.CheckString(c.Argument(0), "algorithm")), "algorithm", "argon2d", "argon2i", "argon2id")
	given := m.CheckObject(c.Argument(1), "parameters")
	message, nonce := m.copied(js.Get(given, "message"), "parameters.message"), m.copied(js.Get(given, "nonce"), "parameters.nonce")
	m.CheckInteger(js.Int(len(nonce)), "parameters.nonce.byteLength", 8, math.MaxUint32)
	setting := func(name string, least, most int) int {
		return m.CheckInteger(js.Get(given, name), "parameters."+name, least, most)
	}
	lanes, length := setting("parallelism", 1, 1<<24-1), setting("tagLength", 4, math.MaxUint32)
	kibibytes, passes := setting("memory", 8*lanes, math.MaxUint32), setting("passes", 1, math.MaxUint32)
	for _, name := range []string{"secret", "associatedData"} {
		if v := js.Get(given, name); v != js.Undefined && len(m.view(v, "parameters."+name, js.Undefined)) > 0 {
			panic(m.Unsupported("Argon2 with parameters." + name))
		}
	}
	derive := argon2.IDKey
	switch {
	case kind == "argon2d":
		panic(m.Unsupported(kind))
	case lanes > math.MaxUint8 || kibibytes<<10+length > mostMemory:
		panic(m.Unsupported("Argon2 with over 255 lanes or 4 GiB"))
	case kind == "argon2i":
		derive = argon2.Key
	}
	return func() (func() js.Value, error) {
		return m.buffer(derive(message, nonce, uint32(passes), uint32(kibibytes), uint8(lanes), uint32(length)), nil)
	}
}
