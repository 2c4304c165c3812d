package wasm

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"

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

// load is compile or instantiate, by the name of the method. It compiles on the pool.
func (s *store) load(method string, given, imports js.Value) js.Value {
	instantiates := strings.HasPrefix(method, "instantiate")
	return s.Async(func(d *js.Deferred) {
		m := js.State[*module](given)
		if m != nil && instantiates {
			d.Resolve(s.link(s.blank("Instance"), method, m, imports))
			return
		}
		var err error
		source := s.bytesOf(method, given)
		s.Work("WebAssembly.compile", func() { m, err = s.compile(source) }, func() {
			d.Attempt(func() {
				if err != nil {
					panic(s.compileError(method, err))
				}
				result := js.Attach(s.blank("Module"), m)
				if instantiates {
					result = s.Record(bothShape, result, s.link(s.blank("Instance"), method, m, imports))
				}
				d.Resolve(result)
			})
		})
	})
}
