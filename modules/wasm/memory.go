package wasm

import (
	"slices"

	"github.com/tetratelabs/wazero/api"

	"github.com/gonode/gonode/modules/wasm/binary"
	js "github.com/gonode/gonode/runtime/engine"
)

const pageSize, maxPages = 1 << 16, 1 << 16

type memory struct {
	api.Memory
	object *js.Object
	buffer *js.Object // nil until it is asked for, and again once the memory has grown
	size   uint32     // that the buffer has
}

// memoryObject returns the one object of a memory, which is this if it has had none.
func (s *store) memoryObject(this *js.Object, at *export) *js.Object {
	inner := at.owner.ExportedMemory(at.name)
	if s.memories[inner] == nil {
		s.memories[inner] = &memory{Memory: inner, object: this}
		js.Attach(js.Attach(this, at), s.memories[inner])
	}
	return s.memories[inner].object
}

// noticeGrowth detaches the buffers of the memories that have grown. It is called whenever
// WebAssembly hands over to a script.
func (s *store) noticeGrowth() {
	s.viewed = slices.DeleteFunc(s.viewed, func(m *memory) bool {
		if m.Size() != m.size {
			js.Detach(m.buffer)
			m.buffer = nil
		}
		return m.buffer == nil
	})
}

func (s *store) defineMemory() {
	proto := s.On(s.newClass("Memory", func(this *js.Object, c js.Call) {
		limits, initial := s.limitsOf("Memory", c.Argument(0), maxPages)
		if js.Get(js.AsObject(c.Argument(0)), "shared").ToBoolean() {
			panic(s.Unsupported("A shared WebAssembly.Memory"))
		} else if !js.CanAllocate(initial * pageSize) {
			s.Throwf("RangeError", "WebAssembly.Memory(): could not allocate memory")
		}
		s.memoryObject(this, &export{s.synthesize(nil, binary.List(binary.MemorySection, limits), exportOnly(binary.Memory)), only, binary.Memory})
	}))
	of := func(c js.Call) *memory { return js.Receiver[memory](s.JS(), c.This, "WebAssembly.Memory") }
	proto.Method("grow", 1, func(c js.Call) js.Value {
		m, more := of(c), s.count("Memory.grow", c.Argument(0))
		if more <= maxPages && js.CanAllocate(int(m.Size())+more*pageSize) {
			if before, ok := m.Grow(uint32(more)); ok {
				m.size++ // even growing by nothing detaches the buffer
				s.noticeGrowth()
				return js.Int(before)
			}
		}
		panic(s.NewError("RangeError", "WebAssembly.Memory.grow(): Maximum memory size exceeded"))
	})
	proto.Getter("buffer", func(c js.Call) js.Value {
		m := of(c)
		if m.buffer == nil {
			data, _ := m.Read(0, m.Size())
			m.buffer, m.size, s.viewed = js.Attach(s.NewArrayBuffer(data), js.Pinned(true)), m.Size(), append(s.viewed, m)
		}
		return m.buffer
	})
}
