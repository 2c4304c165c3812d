package crypto

import (
	"crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	mathrand "math/rand/v2"
	"strings"
	"time"

	"github.com/gonode/gonode/modules/crypto/keys"
	"github.com/gonode/gonode/modules/crypto/primes"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *module) defineRandom() {
	m.exports.LazyMethod("randomBytes", 2, m.randomBytes)
	for _, old := range []string{"pseudoRandomBytes", "prng", "rng"} {
		m.exports.With(js.Hidden).Lazy(old, func() js.Value { return js.Get(m.exports.Object, "randomBytes") })
	}
	m.exports.LazyMethod("randomFillSync", 1, func(c js.Call) js.Value { return m.now(m.randomFill(c)) })
	m.exports.LazyMethod("randomFill", 4, func(c js.Call) js.Value {
		place := 3
		if js.IsFunction(c.Argument(1)) {
			place = 1
		}
		rest, callback := splitCallback(c, place)
		return m.callBack("RandomBytesRequest", m.randomFill(rest), callback)
	})
	m.exports.LazyMethod("randomInt", 3, m.randomInt)
	m.exports.LazyMethod("randomUUID", 1, func(c js.Call) js.Value { return m.uuid(c, 4) })
	m.exports.LazyMethod("randomUUIDv7", 1, func(c js.Call) js.Value { return m.uuid(c, 7) })
	m.bothForms("generatePrime", "RandomPrimeRequest", 2, m.generatePrime)
	m.bothForms("checkPrime", "CheckPrimeRequest", 2, func(c js.Call) task {
		n := m.bigNumber(c.Argument(0), "candidate")
		checks := js.Or(js.Get(m.CheckOptions(c.Argument(1), "options"), "checks"), js.Int(0))
		rounds := min(max(m.CheckInteger(checks, "options.checks", 0, math.MaxInt32), 20), 128)
		if n.BitLen() > 4*primes.MaxBits {
			panic(m.PlainError("Error", "ERR_OSSL_BN_BIGNUM_TOO_LONG", "error:01800072:bignum routines::bignum too long"))
		}
		return func() (func() js.Value, error) { return boolean(n.ProbablyPrime(rounds), nil) }
	})
}

func (m *module) checkSize(v js.Value, name string, most int) int {
	if n := m.CheckNumber(v, name); !(n >= 0 && n <= float64(most)) {
		panic(m.OutOfRange(name, fmt.Sprintf(">= 0 && <= %d", most), v))
	}
	return int(v.ToFloat())
}

func (m *module) randomBytes(c js.Call) js.Value {
	size := m.checkSize(c.Argument(0), "size", math.MaxInt32)
	return m.either("RandomBytesRequest", func() (func() js.Value, error) { return m.buffer(keys.Random(size), nil) }, c.Argument(1))
}

// randomFill counts in elements, not bytes.
func (m *module) randomFill(c js.Call) task {
	target := c.Argument(0)
	data, ok := js.Bytes(target)
	if !ok {
		panic(m.InvalidArgType("buf", target, "ArrayBuffer", "ArrayBufferView"))
	}
	unit := max(int(js.Get(js.AsObject(target), "BYTES_PER_ELEMENT").ToInteger()), 1)
	offset := unit * m.checkSize(js.Or(c.Argument(1), js.Int(0)), "offset", min(len(data)/unit, math.MaxInt32))
	size := len(data) - offset
	if c.Argument(2) != js.Undefined {
		if size = unit * m.checkSize(c.Argument(2), "size", math.MaxInt32); offset+size > len(data) {
			panic(m.OutOfRange("size + offset", fmt.Sprintf("<= %d", len(data)), js.Int(offset+size)))
		}
	}
	return func() (func() js.Value, error) {
		rand.Read(data[offset : offset+size])
		return func() js.Value { return target }, nil
	}
}

func (m *module) getRandomValues(c js.Call) js.Value {
	const quota = 65536
	data, _ := js.Bytes(c.Argument(0))
	switch name := js.TypedArrayName(c.Argument(0)); {
	case name == "" || strings.HasPrefix(name, "Float"):
		panic(m.DOMException("The data argument must be an integer-type TypedArray", "TypeMismatchError"))
	case len(data) > quota:
		panic(m.DOMException("The requested length exceeds 65,536 bytes", "QuotaExceededError"))
	}
	rand.Read(data)
	return c.Argument(0)
}

// secureSource lets math/rand draw evenly from a range.
type secureSource struct{}

func (secureSource) Uint64() uint64 { return binary.LittleEndian.Uint64(keys.Random(8)) }

func (m *module) randomInt(c js.Call) js.Value {
	const widest = 1<<48 - 1
	low, high, callback, span := c.Argument(0), c.Argument(1), c.Argument(2), "max - min"
	if high == js.Undefined || js.IsFunction(high) {
		low, high, callback, span = js.Int(0), low, high, "max"
	}
	if callback != js.Undefined {
		m.CheckFunction(callback, "callback")
	}
	safe := func(v js.Value, name string) int64 {
		if !bind.IsInteger(v) || math.Abs(v.ToFloat()) > js.MaxSafeInteger {
			panic(m.InvalidArgType(name, v, "a safe integer"))
		}
		return v.ToInteger()
	}
	from, to := safe(low, "min"), safe(high, "max")
	if to <= from {
		panic(m.OutOfRange("max", fmt.Sprintf(`greater than the value of "min" (%d)`, from), high))
	} else if to-from > widest {
		panic(m.OutOfRange(span, fmt.Sprintf("<= %d", widest), js.Int(to-from)))
	}
	n := js.Int(from + mathrand.New(secureSource{}).Int64N(to-from))
	if callback == js.Undefined {
		return n
	}
	m.NextTickCall(callback, js.Undefined, n)
	return js.Undefined
}

func (m *module) uuid(c js.Call, version byte) js.Value {
	m.BoolOption(m.CheckOptions(c.Argument(0), "options"), "disableEntropyCache", false) // there is no cache
	var id [16]byte
	rand.Read(id[:])
	if version == 7 {
		binary.BigEndian.PutUint64(id[:], uint64(time.Now().UnixMilli())<<16|uint64(binary.BigEndian.Uint16(id[6:])))
	}
	id[6], id[8] = id[6]&0x0F|version<<4, id[8]&0x3F|0x80
	text := make([]byte, 0, 37)
	for _, part := range [...][]byte{id[:4], id[4:6], id[6:8], id[8:10], id[10:]} {
		text = append(hex.AppendEncode(text, part), '-')
	}
	return js.Latin1(string(text[:36]))
}

func (m *module) bigNumber(v js.Value, name string) *big.Int {
	if js.IsBigInt(v) {
		n, _ := v.Export().(*big.Int)
		if n.Sign() < 0 {
			panic(m.OutOfRange(name, ">= 0", v))
		}
		return n
	}
	data, ok := js.Bytes(v)
	if !ok {
		panic(m.InvalidArgType(name, v, "ArrayBuffer", "TypedArray", "Buffer", "DataView", "bigint"))
	}
	return new(big.Int).SetBytes(data)
}

func (m *module) generatePrime(c js.Call) task {
	form := primes.Form{Bits: m.CheckInteger(c.Argument(0), "size", 1, math.MaxInt32)}
	options := m.CheckOptions(c.Argument(1), "options")
	form.Safe = m.BoolOption(options, "safe", false)
	asBigInt := m.BoolOption(options, "bigint", false)
	if add := js.Get(options, "add"); add != js.Undefined {
		form.Add = m.bigNumber(add, "options.add")
	}
	if rem := js.Get(options, "rem"); rem != js.Undefined {
		form.Rem = m.bigNumber(rem, "options.rem")
	}
	switch {
	case form.Bits > primes.MaxBits:
		panic(m.OutOfRange("size", fmt.Sprintf("<= %d", primes.MaxBits), c.Argument(0)))
	case form.Add != nil && (form.Add.BitLen() > form.Bits || form.Add.Sign() == 0):
		panic(m.PlainError("RangeError", "ERR_OUT_OF_RANGE", "invalid options.add"))
	case form.Add != nil && form.Rem != nil && form.Rem.Cmp(form.Add) >= 0:
		panic(m.PlainError("RangeError", "ERR_OUT_OF_RANGE", "invalid options.rem"))
	}
	return func() (func() js.Value, error) {
		n, err := form.Generate(m.Loop.Context())
		if err != nil || asBigInt {
			return func() js.Value { return js.BigInt(n) }, err
		}
		return m.arrayBuffer(n.Bytes(), nil)
	}
}
