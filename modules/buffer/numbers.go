package buffer

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A field is a way to keep a number in bytes.
type field struct {
	kind      string // as in the methods' names: "Int", "UInt", "BigInt", "BigUInt" or "Float"
	size      int
	bigEndian bool
}

func (m *Module) defineNumbers(proto bind.Props) {
	define := func(name string, readLength int, read, write js.Func) {
		proto.Method("read"+name, readLength, read)
		proto.Method("write"+name, readLength+1, write)
		if alias := strings.Replace(name, "UInt", "Uint", 1); alias != name {
			proto.Alias("read"+alias, "read"+name)
			proto.Alias("write"+alias, "write"+name)
		}
	}
	fixed := func(name string, f field) {
		define(name, 0,
			func(c js.Call) js.Value { return m.read(f, c.This, js.Or(c.Argument(0), js.Int(0))) },
			func(c js.Call) js.Value { return m.put(f, c.This, c.Argument(0), js.Or(c.Argument(1), js.Int(0))) })
	}
	for _, order := range []string{"LE", "BE"} {
		bigEndian := order == "BE"
		for _, kind := range []string{"UInt", "Int"} {
			fixed("Big"+kind+"64"+order, field{"Big" + kind, 8, bigEndian})
			fixed(kind+"32"+order, field{kind, 4, bigEndian})
			fixed(kind+"16"+order, field{kind, 2, bigEndian})
			if !bigEndian {
				fixed(kind+"8", field{kind, 1, false})
			}
			sized := func(size js.Value) field { return field{kind, m.index(size, "byteLength", 1, 6), bigEndian} }
			define(kind+order, 2,
				func(c js.Call) js.Value {
					m.rt.CheckNumber(c.Argument(0), "offset")
					return m.read(sized(c.Argument(1)), c.This, c.Argument(0))
				},
				func(c js.Call) js.Value { return m.put(sized(c.Argument(2)), c.This, c.Argument(0), c.Argument(1)) })
		}
		fixed("Float"+order, field{"Float", 4, bigEndian})
		fixed("Double"+order, field{"Float", 8, bigEndian})
	}
}

// index requires an integer from low to high, in the words of the methods that read and write numbers.
func (m *Module) index(v js.Value, name string, low, high int) int {
	switch n := m.rt.CheckNumber(v, name); {
	case n != math.Floor(n):
		panic(m.rt.OutOfRange(name, "an integer", v))
	case high < 0:
		panic(m.outOfBounds(""))
	case n < float64(low) || n > float64(high):
		panic(m.rt.OutOfRange(name, fmt.Sprintf(">= %d and <= %d", low, high), v))
	default:
		return int(n)
	}
}

// locate returns the bytes of a field, and where they end.
func (m *Module) locate(f field, this, offset js.Value) ([]byte, int) {
	data := m.this(js.Call{This: this})
	start := m.index(offset, "offset", 0, len(data)-f.size)
	return data[start : start+f.size], start + f.size
}

func (m *Module) read(f field, this, offset js.Value) js.Value {
	data, _ := m.locate(f, this, offset)
	var bits uint64
	for i, b := range data {
		if f.bigEndian {
			bits = bits<<8 | uint64(b)
		} else {
			bits |= uint64(b) << (8 * i)
		}
	}
	switch unused := 64 - 8*f.size; {
	case f.kind == "UInt":
		return js.Int(bits)
	case f.kind == "Int":
		return js.Int(int64(bits<<unused) >> unused)
	case f.kind == "BigUInt":
		return js.BigInt(new(big.Int).SetUint64(bits))
	case f.kind == "BigInt":
		return js.BigInt(big.NewInt(int64(bits)))
	case f.size == 4:
		return js.Num(float64(math.Float32frombits(uint32(bits))))
	}
	return js.Num(math.Float64frombits(bits))
}

func (m *Module) put(f field, this, value, offset js.Value) js.Value {
	var bits uint64
	switch f.kind {
	case "Int", "UInt":
		bits = m.integerBits(f, js.ToNumber(value))
	case "BigInt", "BigUInt":
		bits = m.bigBits(f, value)
	default:
		n := js.ToNumber(value)
		if math.IsNaN(n) {
			n = math.Float64frombits(0x7ff8 << 48) // Go's own NaN has another payload
		}
		if bits = math.Float64bits(n); f.size == 4 {
			bits = uint64(math.Float32bits(float32(n)))
		}
	}
	data, end := m.locate(f, this, offset)
	for i := range data {
		if f.bigEndian {
			data[len(data)-1-i] = byte(bits >> (8 * i))
		} else {
			data[i] = byte(bits >> (8 * i))
		}
	}
	return js.Int(end)
}

func (m *Module) integerBits(f field, n float64) uint64 {
	low, high := int64(0), int64(1)<<(8*f.size)-1
	if f.kind == "Int" {
		low, high = -high/2-1, high/2
	}
	switch {
	case math.IsNaN(n):
		return 0
	case n >= float64(low) && n <= float64(high):
		return uint64(int64(n))
	case f.size <= 4:
		panic(m.rt.OutOfRange("value", fmt.Sprintf(">= %d and <= %d", low, high), js.Num(n)))
	}
	panic(m.rt.OutOfRange("value", f.powerRange(""), js.Num(n)))
}

func (m *Module) bigBits(f field, value js.Value) uint64 {
	if !js.IsBigInt(value) {
		m.rt.Throwf("TypeError", "Cannot mix BigInt and other types, use explicit conversions")
	}
	n := value.Export().(*big.Int)
	if f.kind == "BigInt" && n.IsInt64() {
		return uint64(n.Int64())
	} else if f.kind == "BigUInt" && n.IsUint64() {
		return n.Uint64()
	}
	panic(m.rt.OutOfRange("value", f.powerRange("n"), value))
}

// powerRange words a wide field's range in powers of two.
func (f field) powerRange(suffix string) string {
	if strings.HasSuffix(f.kind, "UInt") {
		return ">= 0" + suffix + " and < 2" + suffix + " ** " + strconv.Itoa(8*f.size) + suffix
	}
	power := "2" + suffix + " ** " + strconv.Itoa(8*f.size-1) + suffix
	return ">= -(" + power + ") and < " + power
}
