// Package wasm is the WebAssembly global, on wazero.
//
// wazero links modules to modules, by name, where JavaScript hands over each import as a value. So a
// module's imports are renamed before it is compiled, each to a module of its own, and a Memory, a
// Table or a Global is a tiny module that exports one thing.
package wasm

import (
	"context"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/gonode/gonode/modules/wasm/binary"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/late"
)

const features = api.CoreFeaturesV2 | experimental.CoreFeaturesTailCall | experimental.CoreFeaturesExtendedConst |
	experimental.CoreFeaturesExceptionHandling

// A store is all the WebAssembly of one runtime.
type store struct {
	*runtime.Runtime
	engine  wazero.Runtime
	classes map[string]*js.Object

	memories   map[api.Memory]*memory
	viewed     []*memory // those whose buffer a script has
	signatures map[binary.Signature]bool
	scratch    *table // through which a reference to a function becomes something to call
	functions  map[uint64]*js.Object
	externs    []js.Value // by handle
	handles    map[js.Value]uint64
}

// Exports returns the WebAssembly global.
func Exports(rt *runtime.Runtime) js.Value {
	late.Compilers()
	s := &store{
		Runtime: rt, classes: map[string]*js.Object{}, memories: map[api.Memory]*memory{}, signatures: map[binary.Signature]bool{},
		functions: map[uint64]*js.Object{}, externs: []js.Value{js.Null}, handles: map[js.Value]uint64{js.Null: 0},
	}
	s.engine = wazero.NewRuntimeWithConfig(context.Background(), wazero.NewRuntimeConfig().WithCoreFeatures(features).WithDebugInfoEnabled(false))
	rt.OnClose(func() { _ = s.engine.Close(context.Background()) })
	namespace := rt.On(rt.NewObject())
	namespace.Tag("WebAssembly")
	namespace.Method("compile", 1, func(c js.Call) js.Value { return s.load("compile", c.Argument(0), nil) })
	namespace.Method("validate", 1, func(c js.Call) js.Value {
		_, err := s.compile(s.bytesOf("validate", c.Argument(0)))
		return js.Bool(err == nil)
	})
	namespace.Method("instantiate", 1, func(c js.Call) js.Value { return s.load("instantiate", c.Argument(0), c.Argument(1)) })
	for _, method := range []string{"compile", "instantiate"} {
		namespace.Method(method+"Streaming", 1, func(c js.Call) js.Value {
			imports := c.Argument(1)
			return rt.Then(rt.Then(c.Argument(0), s.bodyOf, nil), func(body js.Value) js.Value { return s.load(method+"Streaming", body, imports) }, nil)
		})
	}
	s.defineModule()
	s.defineInstance()
	s.defineTable()
	s.defineMemory()
	s.defineGlobal()
	for _, name := range []string{"CompileError", "LinkError", "RuntimeError"} {
		s.classes[name] = rt.NewErrorClass(name)
	}
	for _, name := range strings.Fields("Module Instance Table Memory Global CompileError LinkError RuntimeError") {
		namespace.With(js.Hidden).Value(name, s.classes[name])
	}
	return namespace.Object
}

func (s *store) failure(class, message string) *js.Object {
	return s.Construct(s.classes[class], js.Str(message))
}

func (s *store) newClass(name string, construct func(this *js.Object, c js.Call)) *js.Object {
	class, proto := s.NewBuiltinClass("WebAssembly."+name, 1, func(c js.Call, proto func() *js.Object) *js.Object {
		this := s.Create(proto())
		construct(this, c)
		return this
	})
	s.classes[name] = class
	return proto
}

// blank returns an instance of a class, yet to be given its state.
func (s *store) blank(class string) *js.Object {
	return s.Create(js.AsObject(js.Get(s.classes[class], "prototype")))
}

func (s *store) bodyOf(v js.Value) js.Value {
	if class := js.AsObject(js.Get(s.Global, "Response")); class == nil || !s.InstanceOf(v, class) {
		panic(s.InvalidArgType("source", v, "Response", "an Promise resolving to Response"))
	}
	response := js.AsObject(v)
	refuse := func(reason string) { panic(s.TypeError("ERR_WEBASSEMBLY_RESPONSE", "WebAssembly response %s", reason)) }
	if kind := s.Invoke(js.AsObject(js.Get(response, "headers")), "get", js.Str("Content-Type")).String(); kind != "application/wasm" {
		refuse("has unsupported MIME type '" + kind + "'")
	} else if !js.Get(response, "ok").ToBoolean() {
		refuse("has status code " + js.Get(response, "status").String())
	} else if js.Get(response, "bodyUsed") != js.False {
		refuse("body has already been used")
	}
	return s.Invoke(response, "arrayBuffer")
}

// start instantiates a module, whose imports find gives.
func (s *store) start(compiled wazero.CompiledModule, find experimental.ImportResolver) (api.Module, error) {
	return s.engine.InstantiateModule(experimental.WithImportResolver(context.Background(), find), compiled,
		wazero.NewModuleConfig().WithName("").WithStartFunctions())
}

// synthesize instantiates one of our own modules, which may import from one other.
func (s *store) synthesize(from api.Module, sections ...binary.Section) api.Module {
	compiled, err := s.engine.CompileModule(context.Background(), binary.Assemble(sections...))
	var made api.Module
	if err == nil {
		made, err = s.start(compiled, func(string) api.Module { return from })
	}
	if err != nil {
		s.Throwf("RangeError", "WebAssembly: %v", err)
	}
	return made
}
