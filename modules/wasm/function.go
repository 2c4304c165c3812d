package wasm

// This file is calls in both directions, and the values that they carry.

import (
	"context"
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/tetratelabs/wazero/api"

	"github.com/gonode/gonode/modules/wasm/binary"
	js "github.com/gonode/gonode/runtime/engine"
)

const funcref api.ValueType = 0x70

// A function is the state of one of WebAssembly's, as a script sees it.
type function struct {
	binary.Signature
	export    *export // nil if it came from a table
	reference uint64  // 0 until it is known

	// wazero's functions cannot be entered twice, so each call that is under way has its own.
	create func() api.Function
	idle   []api.Function
}

func (s *store) newFunction(f *function, index int) *js.Object {
	f.idle = append(f.idle, f.create())
	definition := f.idle[0].Definition()
	f.Signature = binary.Signature{Params: string(definition.ParamTypes()), Results: string(definition.ResultTypes())}
	return js.Attach(s.NewFunction(strconv.Itoa(index), len(f.Params), func(c js.Call) js.Value {
		stack := make([]uint64, max(len(f.Params), len(f.Results)))
		for i, kind := range []byte(f.Params) {
			stack[i] = s.toWasm(kind, c.Argument(i))
		}
		s.call(f, stack)
		switch len(f.Results) {
		case 0:
			return js.Undefined
		case 1:
			return s.toJS(f.Results[0], stack[0])
		}
		return s.NewArray(s.allToJS(f.Results, stack)...)
	}), f)
}

func (s *store) call(f *function, stack []uint64) {
	defer s.Descend()()
	if len(f.idle) == 0 {
		f.idle = append(f.idle, f.create())
	}
	taken := f.idle[len(f.idle)-1]
	f.idle = f.idle[:len(f.idle)-1]
	err := taken.CallWithStack(context.Background(), stack)
	f.idle = append(f.idle, taken)
	s.noticeGrowth()
	s.throw(err)
}

// A passing is a panic on its way through WebAssembly's frames: what a script threw, or a halt.
type passing struct{ thrown any }

func (passing) Error() string { return "passing through" }

// throw does nothing with a nil error.
func (s *store) throw(err error) {
	if err == nil {
		return
	}
	if p, ok := errors.AsType[passing](err); ok {
		panic(p.thrown)
	}
	message, _, _ := strings.Cut(err.Error(), "\n")
	if _, trap, ok := strings.Cut(message, "wasm error: "); ok {
		message = trap
	}
	switch message {
	case "stack overflow":
		s.Overflow()
	case "out of bounds memory access":
		message = "memory access out of bounds"
	case "integer divide by zero":
		message = "divide by zero"
	}
	panic(s.failure("RuntimeError", message))
}

func (s *store) hostFunction(callee js.Value, signature binary.Signature) api.GoFunc {
	return func(_ context.Context, stack []uint64) {
		defer func() {
			if thrown := recover(); thrown != nil {
				panic(passing{thrown})
			}
		}()
		s.noticeGrowth()
		result := s.Call(callee, js.Undefined, s.allToJS(signature.Params, stack)...)
		results := []js.Value{result}
		if len(signature.Results) > 1 {
			if results = js.Elements(js.AsObject(s.Call(s.Intrinsic("Array.from"), js.Undefined, result))); len(results) != len(signature.Results) {
				s.Throwf("TypeError", "multi-return length mismatch")
			}
		}
		for i, kind := range []byte(signature.Results) {
			stack[i] = s.toWasm(kind, results[i])
		}
	}
}

func (s *store) toWasm(kind api.ValueType, v js.Value) uint64 {
	switch kind {
	case api.ValueTypeI32:
		return uint64(js.ToUint32(v))
	case api.ValueTypeI64:
		return js.Low64(s.ToBigInt(v))
	case api.ValueTypeF32:
		return api.EncodeF32(float32(js.ToNumber(v)))
	case api.ValueTypeF64:
		return api.EncodeF64(js.ToNumber(v))
	case funcref:
		return s.referenceTo(v)
	case api.ValueTypeExternref:
		return s.handleOf(v)
	}
	panic(s.NewError("TypeError", "type incompatibility when transforming from/to JS"))
}

// handleOf keeps a value for as long as the runtime lives, since wazero cannot tell when a module lets go of one.
func (s *store) handleOf(v js.Value) uint64 {
	hasIdentity := js.AsObject(v) != nil || js.IsNullish(v) || js.IsBoolean(v) || js.IsSymbol(v)
	if hasIdentity {
		if handle, known := s.handles[v]; known {
			return handle
		}
		s.handles[v] = uint64(len(s.externs))
	}
	s.externs = append(s.externs, v)
	return uint64(len(s.externs) - 1)
}

func (s *store) toJS(kind api.ValueType, bits uint64) js.Value {
	switch kind {
	case api.ValueTypeI32:
		return js.Int(int32(bits))
	case api.ValueTypeI64:
		return js.BigInt(big.NewInt(int64(bits)))
	case api.ValueTypeF32:
		return js.Num(float64(api.DecodeF32(bits)))
	case api.ValueTypeF64:
		return js.Num(api.DecodeF64(bits))
	case funcref:
		return s.referenced(bits)
	case api.ValueTypeExternref:
		return s.externs[bits]
	}
	panic(s.NewError("TypeError", "type incompatibility when transforming from/to JS"))
}

func (s *store) allToJS(kinds string, stack []uint64) []js.Value {
	values := make([]js.Value, len(kinds))
	for i := range values {
		values[i] = s.toJS(kinds[i], stack[i])
	}
	return values
}
