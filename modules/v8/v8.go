// Package v8 is node:v8: serialization in V8's format, and the size of the heap, which is Go's.
package v8

import (
	"hash/crc32"
	"math"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// Exports returns the exports of node:v8.
func Exports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	serializer, defaultSerializer := serializerClasses(rt)
	deserializer, defaultDeserializer := deserializerClasses(rt)
	exports.Value("Serializer", serializer)
	exports.Value("Deserializer", deserializer)
	exports.Value("DefaultSerializer", defaultSerializer)
	exports.Value("DefaultDeserializer", defaultDeserializer)
	exports.Method("serialize", 1, func(c js.Call) js.Value {
		s := rt.Construct(defaultSerializer)
		rt.Invoke(s, "writeHeader")
		rt.Invoke(s, "writeValue", c.Argument(0))
		return rt.Invoke(s, "releaseBuffer")
	})
	exports.Method("deserialize", 1, func(c js.Call) js.Value {
		d := rt.Construct(defaultDeserializer, c.Argument(0))
		rt.Invoke(d, "readHeader")
		return rt.Invoke(d, "readValue")
	})
	exports.Method("getHeapStatistics", 0, func(js.Call) js.Value { return HeapStatistics(rt) })
	exports.Method("getHeapSpaceStatistics", 0, func(js.Call) js.Value {
		heap := HeapStatistics(rt)
		return rt.NewArray(rt.Record(js.NewShape("space_name", "space_size", "space_used_size", "space_available_size", "physical_space_size"),
			js.Str("old_space"), js.Get(heap, "total_heap_size"), js.Get(heap, "used_heap_size"),
			js.Get(heap, "total_available_size"), js.Get(heap, "total_physical_size")))
	})
	exports.Method("setFlagsFromString", 1, func(c js.Call) js.Value {
		// The rest only tune V8. Scripts ask for this one, and then take gc from a new context.
		if slices.Contains(strings.Fields(strings.ReplaceAll(rt.CheckString(c.Argument(0), "flags"), "_", "-")), "--expose-gc") {
			rt.ExposesGC = true
		}
		return js.Undefined
	})
	exports.Method("cachedDataVersionTag", 0, func(js.Call) js.Value { return js.Int(crc32.ChecksumIEEE([]byte("gonode " + runtime.Version))) })
	exports.Method("isStringOneByteRepresentation", 1, func(c js.Call) js.Value {
		rt.CheckString(c.Argument(0), "content")
		_, units := js.Contents(c.Argument(0).(js.String))
		return js.Bool(!slices.ContainsFunc(units, func(unit uint16) bool { return unit > 0xFF }))
	})
	snapshot := rt.On(rt.NewObject())
	snapshot.Method("isBuildingSnapshot", 0, func(js.Call) js.Value { return js.False })
	// There is never any coverage to write, as on Node without NODE_V8_COVERAGE.
	for _, name := range []string{"takeCoverage", "stopCoverage"} {
		exports.Method(name, 0, func(js.Call) js.Value { return js.Undefined })
	}
	exports.Value("startupSnapshot", snapshot.Object)
	return exports.Object
}

// HeapStatistics is v8.getHeapStatistics. All the runtimes of a process share one heap.
func HeapStatistics(rt *runtime.Runtime) *js.Object {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/goal:bytes"}}
	metrics.Read(samples)
	used := int64(samples[0].Value.Uint64())
	total, limit := max(used, int64(samples[1].Value.Uint64())), debug.SetMemoryLimit(-1)
	if limit == math.MaxInt64 {
		limit = max(4<<30, 2*total) // there is none, but programs size their caches by this
	}
	return rt.Record(js.NewShape("total_heap_size", "total_heap_size_executable", "total_physical_size", "total_available_size",
		"used_heap_size", "heap_size_limit", "malloced_memory", "peak_malloced_memory", "does_zap_garbage", "number_of_native_contexts",
		"number_of_detached_contexts", "total_global_handles_size", "used_global_handles_size", "external_memory"),
		js.Int(total), js.Int(0), js.Int(total), js.Int(limit-used), js.Int(used), js.Int(limit),
		js.Int(0), js.Int(0), js.Int(0), js.Int(1), js.Int(0), js.Int(0), js.Int(0), js.Int(0))
}
