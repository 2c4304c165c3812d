package wasm

// wazero gives a host no way into a table, so a small module imports it and does the work.

import (
	"context"
	"slices"

	"github.com/tetratelabs/wazero/api"
	tables "github.com/tetratelabs/wazero/experimental/table"

	"github.com/gonode/gonode/modules/wasm/binary"
	js "github.com/gonode/gonode/runtime/engine"
)

type table struct {
	*store
	export  *export
	element api.ValueType
	helper  api.Module
}

const maxTableLength = 10_000_000

// do runs get(index), set(index, element), grow(element, count) or size().
func (t *table) do(operation string, args ...uint64) uint64 {
	if t.helper == nil {
		t.helper = t.newHelper()
	}
	results, err := t.helper.ExportedFunction(operation).Call(context.Background(), args...)
	t.throw(err)
	return append(results, 0)[0]
}

func (t *table) newHelper() api.Module {
	const i32, first, second = "\x7f", "\x20\x00", "\x20\x01" // the last two push a parameter
	element := string([]byte{t.element})
	var types, functions, exports, code [][]byte
	for i, f := range []struct{ name, params, results, body string }{
		{"get", i32, element, first + "\x25\x00"},
		{"set", i32 + element, "", first + second + "\x26\x00"},
		{"grow", element + i32, i32, first + second + "\xfc\x0f\x00"},
		{"size", "", i32, "\xfc\x10\x00"},
	} {
		types, functions = append(types, binary.Signature{Params: f.params, Results: f.results}.Encode()), append(functions, binary.Number(i))
		exports, code = append(exports, binary.Entry{Name: f.name, Index: i}.Export()), append(code, binary.Sized("\x00"+f.body+"\x0b"))
	}
	imported := binary.Entry{Module: only, Name: t.export.name, Kind: binary.Table, Type: []byte{t.element, 0, 0}}
	return t.synthesize(t.export.owner, binary.List(binary.TypeSection, types...), binary.List(binary.ImportSection, imported.Import()),
		binary.List(binary.FunctionSection, functions...), binary.List(binary.ExportSection, exports...), binary.List(binary.CodeSection, code...))
}

func (s *store) newTable(element api.ValueType, limits []byte) *table {
	owner := s.synthesize(nil, binary.List(binary.TableSection, append([]byte{element}, limits...)), exportOnly(binary.Table))
	return &table{store: s, export: &export{owner, only, binary.Table}, element: element}
}

// referenceTo takes an exported function or null.
func (s *store) referenceTo(v js.Value) uint64 {
	f := js.State[*function](v)
	if v == js.Null {
		return 0
	} else if f == nil {
		s.Throwf("TypeError", "function-typed object must be null (if nullable) or a Wasm function object")
	}
	if f.reference == 0 {
		const takeReference = "\x70\x00\xd2\x00\x0b" // a constant global, set to function 0
		imported := binary.Entry{Module: only, Name: f.export.name, Type: binary.Number(0)}
		f.reference = s.synthesize(f.export.owner, binary.List(binary.TypeSection, f.Encode()), binary.List(binary.ImportSection, imported.Import()),
			binary.List(binary.GlobalSection, []byte(takeReference)), exportOnly(binary.Global)).ExportedGlobal(only).Get()
		s.functions[f.reference] = js.AsObject(v)
	}
	return f.reference
}

// referenced returns the function that a reference points at. wazero must be told its signature, so
// each known one is tried.
func (s *store) referenced(reference uint64) js.Value {
	if reference == 0 {
		return js.Null
	} else if known := s.functions[reference]; known != nil {
		return known
	} else if s.scratch == nil {
		s.scratch = s.newTable(funcref, []byte{0, 1})
	}
	for signature := range s.signatures {
		create := func() (found api.Function) {
			s.scratch.do("set", 0, reference)
			defer func() { _ = recover() }() // the signature is another
			return tables.LookupFunction(s.scratch.helper, 0, 0, []byte(signature.Params), []byte(signature.Results))
		}
		if found := create(); found != nil {
			s.functions[reference] = s.newFunction(&function{reference: reference, create: create}, int(found.Definition().Index()))
			return s.functions[reference]
		}
	}
	return js.Null
}

// limitsOf reads and encodes the initial and maximum of a descriptor.
func (s *store) limitsOf(class string, given js.Value, bound int) (encoded []byte, initial int) {
	if js.AsObject(given) == nil {
		s.Throwf("TypeError", "WebAssembly.%s(): Argument 0 must be a descriptor", class)
	}
	initial = s.count(class, js.Get(js.AsObject(given), "initial"))
	encoded, maximum := append([]byte{0}, binary.Number(initial)...), initial
	if v := js.Get(js.AsObject(given), "maximum"); v != js.Undefined {
		maximum = s.count(class, v)
		encoded = slices.Concat([]byte{1}, encoded[1:], binary.Number(maximum))
	}
	if initial > min(bound, maximum) {
		s.Throwf("RangeError", "WebAssembly.%s(): Property 'initial': value %d is above the upper bound", class, initial)
	}
	return encoded, initial
}

func (s *store) count(method string, v js.Value) int {
	n := js.ToNumber(v)
	if !(n > -1 && n < 1<<32) {
		s.Throwf("TypeError", "WebAssembly.%s(): Argument must be convertible to a valid number", method)
	}
	return int(n)
}

// elementOf converts an argument that may be left out.
func (t *table) elementOf(c js.Call) uint64 {
	if c.Argument(1) == js.Undefined && t.element == funcref {
		return 0
	}
	return t.toWasm(t.element, c.Argument(1))
}

func (t *table) index(method string, v js.Value) uint64 {
	at := uint64(t.count("Table."+method, v))
	if size := uint64(uint32(t.do("size"))); at >= size {
		t.Throwf("RangeError", "WebAssembly.Table.%s(): invalid address %d in table of size %d", method, at, size)
	}
	return at
}

func (s *store) defineTable() {
	proto := s.On(s.newClass("Table", func(this *js.Object, c js.Call) {
		limits, initial := s.limitsOf("Table", c.Argument(0), maxTableLength)
		element := valueType(js.Get(js.AsObject(c.Argument(0)), "element"))
		if element != funcref && element != api.ValueTypeExternref {
			s.Throwf("TypeError", "WebAssembly.Table(): Descriptor property 'element' must be a WebAssembly reference type")
		}
		t := s.newTable(element, limits)
		for i, fill := 0, t.elementOf(c); i < initial && fill != 0; i++ {
			t.do("set", uint64(i), fill)
		}
		js.Attach(js.Attach(this, t), t.export)
	}))
	of := func(c js.Call) *table { return js.Receiver[table](s.JS(), c.This, "WebAssembly.Table") }
	proto.Getter("length", func(c js.Call) js.Value { return js.Int(uint32(of(c).do("size"))) })
	proto.Method("grow", 1, func(c js.Call) js.Value {
		t, more, before := of(c), s.count("Table.grow", c.Argument(0)), int32(-1)
		if more <= maxTableLength {
			before = int32(t.do("grow", t.elementOf(c), uint64(more)))
		}
		if before < 0 {
			s.Throwf("RangeError", "WebAssembly.Table.grow(): failed to grow table by %d", more)
		}
		return js.Int(before)
	})
	proto.Method("set", 1, func(c js.Call) js.Value {
		of(c).do("set", of(c).index("set", c.Argument(0)), of(c).elementOf(c))
		return js.Undefined
	})
	proto.Method("get", 1, func(c js.Call) js.Value {
		return s.toJS(of(c).element, of(c).do("get", of(c).index("get", c.Argument(0))))
	})
}
