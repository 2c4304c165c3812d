package wasm

import (
	stdbinary "encoding/binary"
	"slices"

	"github.com/tetratelabs/wazero/api"

	"github.com/gonode/gonode/modules/wasm/binary"
	js "github.com/gonode/gonode/runtime/engine"
)

type global struct{ api.Global }

// valueType returns 0 for what names none.
func valueType(name js.Value) api.ValueType {
	return map[string]api.ValueType{
		"i32": api.ValueTypeI32, "i64": api.ValueTypeI64, "f32": api.ValueTypeF32, "f64": api.ValueTypeF64,
		"externref": api.ValueTypeExternref, "anyfunc": funcref,
	}[js.ToString(name)]
}

// constant encodes the instruction that pushes a value. A reference can only be null.
func constant(kind api.ValueType, bits uint64) []byte {
	switch kind {
	case api.ValueTypeI32:
		return append([]byte{0x41}, binary.Signed(int64(int32(bits)))...)
	case api.ValueTypeI64:
		return append([]byte{0x42}, binary.Signed(int64(bits))...)
	case api.ValueTypeF32:
		return stdbinary.LittleEndian.AppendUint32([]byte{0x43}, uint32(bits))
	case api.ValueTypeF64:
		return stdbinary.LittleEndian.AppendUint64([]byte{0x44}, bits)
	}
	return []byte{0xd0, kind}
}

func (s *store) newGlobal(this *js.Object, kind api.ValueType, mutable bool, initial js.Value) *js.Object {
	var bits uint64
	if initial != js.Undefined || kind == api.ValueTypeExternref {
		bits = s.toWasm(kind, initial)
	}
	typ := []byte{kind, 0}
	if mutable {
		typ[1] = 1
	} else if kind <= funcref && bits != 0 {
		panic(s.Unsupported("A constant WebAssembly.Global that holds a reference"))
	}
	owner := s.synthesize(nil, binary.List(binary.GlobalSection, slices.Concat(typ, constant(kind, bits), []byte{0x0b})), exportOnly(binary.Global))
	g := &global{owner.ExportedGlobal(only)}
	if cell, ok := g.Global.(api.MutableGlobal); ok {
		cell.Set(bits)
	}
	return js.Attach(js.Attach(this, g), &export{owner, only, binary.Global})
}

func (s *store) defineGlobal() {
	proto := s.On(s.newClass("Global", func(this *js.Object, c js.Call) {
		descriptor := js.AsObject(c.Argument(0))
		mutable, kind := js.Get(descriptor, "mutable").ToBoolean(), valueType(js.Get(descriptor, "value"))
		if kind == 0 {
			s.Throwf("TypeError", "WebAssembly.Global(): Descriptor property 'value' must be a WebAssembly type")
		}
		s.newGlobal(this, kind, mutable, c.Argument(1))
	}))
	of := func(c js.Call) api.Global { return js.Receiver[global](s.JS(), c.This, "WebAssembly.Global").Global }
	get := func(c js.Call) js.Value { return s.toJS(of(c).Type(), of(c).Get()) }
	proto.Method("valueOf", 0, get)
	proto.Accessor("value", get, func(c js.Call) js.Value {
		cell, ok := of(c).(api.MutableGlobal)
		if !ok {
			s.Throwf("TypeError", "set WebAssembly.Global.value: Can't set the value of an immutable global.")
		}
		cell.Set(s.toWasm(cell.Type(), c.Argument(0)))
		return js.Undefined
	})
}
