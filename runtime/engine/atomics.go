package engine

import (
	"encoding/binary"
	"math"
	"math/big"
	"runtime"
	"strings"
	"time"
)

// A cell is the element of an integer typed array that an operation of Atomics works on.
type cell struct {
	buffer       *arrayBufferObject
	shared       *SharedMemory // nil for a plain ArrayBuffer
	offset, size int
	signed       bool
}

// cellOf checks the first two arguments. Only 32 and 64 bits with a sign can be waited on.
func (r *Realm) cellOf(c Call, waitable, mustShare bool) cell {
	view := c.Argument(0)
	class, a := TypedArrayName(view), typedArrayOf(view)
	if waitable && class != "Int32Array" && class != "BigInt64Array" {
		r.Throwf("TypeError", "%s is not an int32 or BigInt64 typed array.", Describe(view))
	} else if a == nil || strings.HasPrefix(class, "Float") || class == "Uint8ClampedArray" {
		r.Throwf("TypeError", "%s is not an integer typed array.", Describe(view))
	}
	at := cell{buffer: a.viewedArrayBuf, shared: SharedOf(a.viewedArrayBuf.val), size: a.elemSize, signed: !strings.Contains(class, "Uint")}
	if r.checkCell(at, false); mustShare && at.shared == nil {
		r.Throwf("TypeError", "%s is not a shared typed array.", Describe(view))
	}
	length, first := a.length, a.offset
	index := r.ToIndex(c.Argument(1), "Invalid atomic access index")
	if index >= length {
		r.Throwf("RangeError", "Invalid atomic access index")
	}
	at.offset = (first + index) * at.size
	return at
}

func (r *Realm) checkCell(c cell, placed bool) {
	if c.buffer.detached || placed && c.offset+c.size > len(c.buffer.data) {
		r.Throwf("TypeError", "Cannot perform Atomics operation on a detached ArrayBuffer")
	}
}

func (c cell) load() uint64 {
	var bits [8]byte
	copy(bits[:], c.buffer.data[c.offset:][:c.size])
	return binary.LittleEndian.Uint64(bits[:])
}

// convert returns an operand as a script sees it, and as the cell would hold it.
func (r *Realm) convert(c cell, v Value) (converted Value, bits uint64) {
	if c.size < 8 {
		converted = Num(ToInteger(v))
		return converted, uint64(ToUint32(converted)) & (1<<(8*c.size) - 1)
	}
	converted = r.ToBigInt(v)
	return converted, Low64(converted)
}

// ToBigInt converts as a BigInt64Array does, so a number throws.
func (r *Realm) ToBigInt(v Value) Value {
	if v = ToPrimitive(v, "number"); IsNumber(v) {
		r.Throwf("TypeError", "Cannot convert %s to a BigInt", Describe(v))
	}
	return r.Call(r.Intrinsic("BigInt"), Undefined, v)
}

// Low64 returns a bigint modulo 2 to the 64th.
func Low64(bigint Value) uint64 {
	return new(big.Int).And(bigint.Export().(*big.Int), new(big.Int).SetUint64(math.MaxUint64)).Uint64()
}

// update changes a cell in one step, and returns what it held. A nil change only reads.
func (r *Realm) update(c cell, change func(old uint64) uint64) Value {
	if r.checkCell(c, true); c.shared != nil {
		c.shared.mu.Lock()
		defer c.shared.mu.Unlock()
	}
	old := c.load()
	if change != nil {
		var bits [8]byte
		binary.LittleEndian.PutUint64(bits[:], change(old))
		copy(c.buffer.data[c.offset:][:c.size], bits[:])
	}
	switch spare := 64 - 8*c.size; {
	case spare == 0 && c.signed:
		return BigInt(big.NewInt(int64(old)))
	case spare == 0:
		return BigInt(new(big.Int).SetUint64(old))
	case c.signed:
		return Int(int64(old) << spare >> spare)
	}
	return Int(old)
}

func (r *Realm) newAtomics() Value {
	atomics := r.NewObject()
	DefineMethod(r, atomics, "load", 2, func(c Call) Value { return r.update(r.cellOf(c, false, false), nil) })
	DefineMethod(r, atomics, "store", 3, func(c Call) Value {
		at := r.cellOf(c, false, false)
		stored, bits := r.convert(at, c.Argument(2))
		r.update(at, func(uint64) uint64 { return bits })
		return stored
	})
	combine := func(method string, f func(old, operand uint64) uint64) {
		DefineMethod(r, atomics, method, 3, func(c Call) Value {
			at := r.cellOf(c, false, false)
			_, operand := r.convert(at, c.Argument(2))
			return r.update(at, func(old uint64) uint64 { return f(old, operand) })
		})
	}
	combine("add", func(a, b uint64) uint64 { return a + b })
	combine("sub", func(a, b uint64) uint64 { return a - b })
	combine("and", func(a, b uint64) uint64 { return a & b })
	combine("or", func(a, b uint64) uint64 { return a | b })
	combine("xor", func(a, b uint64) uint64 { return a ^ b })
	combine("exchange", func(_, b uint64) uint64 { return b })
	DefineMethod(r, atomics, "compareExchange", 4, func(c Call) Value {
		at := r.cellOf(c, false, false)
		_, expected := r.convert(at, c.Argument(2))
		_, replacement := r.convert(at, c.Argument(3))
		return r.update(at, func(old uint64) uint64 {
			if old == expected {
				return replacement
			}
			return old
		})
	})
	DefineMethod(r, atomics, "isLockFree", 1, func(c Call) Value {
		size := ToInteger(c.Argument(0))
		return Bool(size == 1 || size == 2 || size == 4 || size == 8)
	})
	DefineMethod(r, atomics, "wait", 4, func(c Call) Value { return Str(r.wait(r.waitArguments(c))) })
	DefineMethod(r, atomics, "waitAsync", 4, func(c Call) Value { return r.waitAsync(r.waitArguments(c)) })
	DefineMethod(r, atomics, "notify", 3, func(c Call) Value {
		at := r.cellOf(c, true, false)
		count := ToLength(Or(c.Argument(2), Int(MaxSafeInteger)))
		if at.shared == nil {
			return Int(0)
		}
		at.shared.mu.Lock()
		defer at.shared.mu.Unlock()
		return Int(at.shared.wake(at.offset, 0, count, "ok", r))
	})
	DefineMethod(r, atomics, "pause", 0, func(c Call) Value {
		if n := c.Argument(0); n != Undefined && (!IsNumber(n) || n.ToFloat() != ToInteger(n) || math.IsInf(n.ToFloat(), 0)) {
			r.Throwf("TypeError", "Atomics.pause argument must be undefined or an integer")
		}
		runtime.Gosched()
		return Undefined
	})
	Define(atomics, SymToStringTag, Str("Atomics"), Configurable)
	return atomics
}

func (r *Realm) waitArguments(c Call) (at cell, expected uint64, timeout time.Duration) {
	at = r.cellOf(c, true, true)
	_, expected = r.convert(at, c.Argument(2))
	if ms := ToNumber(c.Argument(3)); ms < 1e12 {
		return at, expected, time.Duration(max(ms, 0) * float64(time.Millisecond))
	}
	return at, expected, math.MaxInt64
}
