package wasm

import (
	"bytes"
	"context"
	"slices"
	"strconv"

	"github.com/tetratelabs/wazero"

	"github.com/gonode/gonode/modules/wasm/binary"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// The names that imports are given. Function number n is (hostModule, n), and any other is (n, only).
const (
	hostModule = "host"
	only       = "only"
)

type module struct {
	*binary.Module
	source   []byte
	compiled wazero.CompiledModule
}

// Clone lets a module be posted to a worker, which compiles it again.
func (m *module) Clone() runtime.Revive {
	source := m.source
	return func(rt *runtime.Runtime) *js.Object {
		return rt.Construct(js.Get(rt.Require("internal/wasm"), "Module"), rt.NewArrayBuffer(source))
	}
}

func (s *store) bytesOf(method string, v js.Value) []byte {
	data, ok := js.Bytes(v)
	if !ok {
		s.Throwf("TypeError", "WebAssembly.%s(): Argument 0 must be a buffer source", method)
	}
	return bytes.Clone(data)
}

// compile is safe from any goroutine.
func (s *store) compile(source []byte) (*module, error) {
	parsed, err := binary.Parse(source)
	if err != nil {
		return nil, err
	}
	sections := slices.DeleteFunc(slices.Clone(parsed.Sections), func(s binary.Section) bool { return s.ID == binary.CustomSection })
	var imports [][]byte
	for i, e := range parsed.Imports {
		if e.Module, e.Name = strconv.Itoa(i), only; e.Kind == binary.Function {
			e.Module, e.Name = hostModule, strconv.Itoa(i)
		}
		imports = append(imports, e.Import())
	}
	if at := slices.IndexFunc(sections, func(s binary.Section) bool { return s.ID == binary.ImportSection }); at >= 0 {
		sections[at] = binary.List(binary.ImportSection, imports...)
	}
	compiled, err := s.engine.CompileModule(context.Background(), binary.Assemble(sections...))
	return &module{parsed, source, compiled}, err
}

func (s *store) compileError(method string, err error) *js.Object {
	return s.failure("CompileError", "WebAssembly."+method+"(): "+err.Error())
}

func (s *store) compileLater(method string, given js.Value, d *js.Deferred, then func(js.Value)) {
	source := s.bytesOf(method, given)
	var m *module
	var err error
	s.Work("WebAssembly.compile", func() { m, err = s.compile(source) }, func() {
		if err != nil {
			d.Reject(s.compileError(method, err))
		} else {
			d.Attempt(func() { then(js.Attach(s.blank("Module"), m)) })
		}
	})
}

var (
	importShape = js.NewShape("module", "name", "kind")
	exportShape = js.NewShape("name", "kind")
	bothShape   = js.NewShape("module", "instance")
)

func (s *store) moduleOf(method string, v js.Value) *module {
	m := js.State[*module](v)
	if m == nil {
		s.Throwf("TypeError", "WebAssembly.%s(): Argument 0 must be a WebAssembly.Module", method)
	}
	return m
}

func (s *store) defineModule() {
	s.newClass("Module", func(this *js.Object, c js.Call) {
		m, err := s.compile(s.bytesOf("Module", c.Argument(0)))
		if err != nil {
			panic(s.compileError("Module", err))
		}
		js.Attach(this, m)
	})
	static := s.On(s.classes["Module"])
	static.Method("imports", 1, func(c js.Call) js.Value {
		list := s.NewArray()
		for _, e := range s.moduleOf("Module.imports", c.Argument(0)).Imports {
			js.Push(list, s.Record(importShape, js.Str(e.Module), js.Str(e.Name), js.Str(e.Kind.String())))
		}
		return list
	})
	static.Method("exports", 1, func(c js.Call) js.Value {
		list := s.NewArray()
		for _, e := range s.moduleOf("Module.exports", c.Argument(0)).Exports {
			js.Push(list, s.Record(exportShape, js.Str(e.Name), js.Str(e.Kind.String())))
		}
		return list
	})
	static.Method("customSections", 2, func(c js.Call) js.Value {
		list := s.NewArray()
		for _, body := range s.moduleOf("Module.customSections", c.Argument(0)).Custom[js.ToString(c.Argument(1))] {
			js.Push(list, s.NewArrayBuffer(bytes.Clone(body)))
		}
		return list
	})
}

// instantiate is WebAssembly.instantiate.
func (s *store) instantiate(c js.Call) js.Value {
	source, imports := c.Argument(0), c.Argument(1)
	return s.Async(func(d *js.Deferred) {
		if m := js.State[*module](source); m != nil {
			d.Resolve(s.link(s.blank("Instance"), "instantiate", m, imports))
			return
		}
		s.compileLater("instantiate", source, d, func(made js.Value) {
			d.Resolve(s.Record(bothShape, made, s.link(s.blank("Instance"), "instantiate", js.State[*module](made), imports)))
		})
	})
}
