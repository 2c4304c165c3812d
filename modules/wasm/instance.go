package wasm

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/gonode/gonode/modules/wasm/binary"
	js "github.com/gonode/gonode/runtime/engine"
)

type instance struct{ exports *js.Object }

// An export is where a function, a table, a memory or a global can be imported from.
type export struct {
	owner api.Module
	name  string
	kind  binary.Kind
}

func (s *store) defineInstance() {
	proto := s.newClass("Instance", func(this *js.Object, c js.Call) {
		s.link(this, "Instance", s.moduleOf("Instance", c.Argument(0)), c.Argument(1))
	})
	s.On(proto).Getter("exports", func(c js.Call) js.Value { return js.Receiver[instance](s.JS(), c.This, "exports").exports })
}

// link makes this an instance.
func (s *store) link(this *js.Object, method string, m *module, imports js.Value) *js.Object {
	prefix := "WebAssembly." + method + "(): "
	if js.AsObject(imports) == nil && (len(m.Imports) > 0 || imports != js.Undefined) {
		s.Throwf("TypeError", "%sImports argument must be present and must be an object", prefix)
	}
	for _, signature := range m.Signatures {
		s.signatures[signature] = true
	}
	host, providers := s.engine.NewHostModuleBuilder(hostModule), map[string]api.Module{}
	for i, e := range m.Imports {
		from, where := js.AsObject(js.Get(js.AsObject(imports), e.Module)), fmt.Sprintf("%sImport #%d %q", prefix, i, e.Module)
		if from == nil {
			s.Throwf("TypeError", "%s: module is not an object or function", where)
		}
		if problem := s.provide(host, providers, strconv.Itoa(i), m, e, js.Get(from, e.Name)); problem != "" {
			panic(s.failure("LinkError", fmt.Sprintf("%s %q: %s", where, e.Name, problem)))
		}
	}
	compiled, err := host.Compile(context.Background())
	var made api.Module
	if err == nil {
		providers[hostModule], err = s.start(compiled, nil)
	}
	if err == nil {
		made, err = s.start(m.compiled, func(name string) api.Module { return providers[name] })
	}
	if s.noticeGrowth(); err != nil && strings.HasPrefix(err.Error(), "import ") {
		panic(s.failure("LinkError", prefix+err.Error()))
	}
	s.throw(err)
	exports := s.Create(nil)
	for _, e := range m.Exports {
		js.Put(exports, e.Name, s.exported(export{made, e.Name, e.Kind}, e))
	}
	return js.Attach(this, &instance{s.Freeze(exports)})
}

// provide makes a value ready to be imported, or says why it cannot be.
func (s *store) provide(host wazero.HostModuleBuilder, providers map[string]api.Module, number string, m *module, e binary.Entry, v js.Value) (problem string) {
	if e.Kind == binary.Function {
		signature := m.Signatures[e.Index]
		if f := js.State[*function](v); f != nil && f.Signature != signature {
			return "imported function does not match the expected type"
		} else if !js.IsFunction(v) {
			return "function import requires a callable"
		}
		host.NewFunctionBuilder().WithGoFunction(s.hostFunction(v, signature), []byte(signature.Params), []byte(signature.Results)).Export(number)
		return ""
	}
	if e.Kind == binary.Global && js.State[*global](v) == nil && e.Type[1] == 0 {
		if e.Type[0] == api.ValueTypeI64 && !js.IsBigInt(v) || e.Type[0] > api.ValueTypeExternref && e.Type[0] != api.ValueTypeI64 && !js.IsNumber(v) {
			return "global import must be a number, valid Wasm reference, or WebAssembly.Global object"
		}
		v = s.newGlobal(s.blank("Global"), e.Type[0], false, v)
	}
	given := js.State[*export](v)
	if given == nil || given.kind != e.Kind {
		return fmt.Sprintf("%s import requires a WebAssembly.%s%s", e.Kind, strings.ToUpper(e.Kind.String()[:1]), e.Kind.String()[1:])
	}
	if ex := s.Try(func() { providers[number] = s.renamed(given, e.Type) }); ex != nil {
		return fmt.Sprintf("imported %s does not match the expected type", e.Kind)
	}
	return ""
}

// renamed returns a module that exports something as its only thing.
func (s *store) renamed(e *export, typ []byte) api.Module {
	if e.name == only {
		return e.owner
	}
	return s.synthesize(e.owner, binary.List(binary.ImportSection, binary.Entry{Module: only, Name: e.name, Kind: e.kind, Type: typ}.Import()), exportOnly(e.kind))
}

func exportOnly(kind binary.Kind) binary.Section {
	return binary.List(binary.ExportSection, binary.Entry{Name: only, Kind: kind}.Export())
}

func (s *store) exported(at export, e binary.Entry) js.Value {
	switch e.Kind {
	case binary.Function:
		return s.newFunction(&function{export: &at, create: func() api.Function { return at.owner.ExportedFunction(at.name) }}, e.Index)
	case binary.Table:
		return js.Attach(js.Attach(s.blank("Table"), &at), &table{store: s, export: &at, element: e.Type[0]})
	case binary.Memory:
		return s.memoryObject(s.blank("Memory"), &at)
	case binary.Global:
		return js.Attach(js.Attach(s.blank("Global"), &at), &global{at.owner.ExportedGlobal(at.name)})
	default:
		return s.NewObject() // a tag, which only the module itself can use
	}
}
