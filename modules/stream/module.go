// Package stream is node:stream, with stream/promises and stream/consumers.
//
// A stream's state is a Go struct, which scripts see through _readableState and _writableState. A
// subclass written in Go calls InitReadable, InitWritable or InitDuplex from its constructor, gives
// its prototype Hooks with Implement, and pushes through Stream.R. Every step that a script can
// override (read, write, emit, destroy and the underscore methods) goes through the object.
package stream

import (
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's node:stream.
type Module struct {
	// Stream is the base class, which is also the module's exports.
	Stream, Readable, Writable, Duplex, Transform, PassThrough *bind.Class

	rt                           *runtime.Runtime
	events                       *events.Module
	readableState, writableState func() *bind.Class
	generator                    *js.Object // the prototype of what Generate returns
	nothing, flushAfterFinal     *js.Object
	iterate                      js.Value // Readable.prototype[Symbol.asyncIterator]
	utf8Encoding, bufferEncoding js.Value
	marks                        map[string]*js.Symbol
	byteMark, objectMark         int
	words                        js.Words
	// plain holds methods as they were defined. Go code skips the way through JavaScript to one of these.
	plain struct{ push, read, write js.Value }
}

// Load returns a runtime's module.
func Load(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

// Exports returns the exports of node:stream.
func Exports(rt *runtime.Runtime) js.Value { return Load(rt).Stream.Constructor }

// Class returns the loader of an old name for one of the classes, such as _stream_readable.
func Class(name string) func(*runtime.Runtime) js.Value {
	return func(rt *runtime.Runtime) js.Value { return js.Get(Load(rt).Stream.Constructor, name) }
}

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.events = rt, events.Of(rt)
	m.marks, m.byteMark, m.objectMark = map[string]*js.Symbol{}, 64<<10, 16
	m.utf8Encoding, m.bufferEncoding = js.Str("utf8"), js.Str("buffer")
	m.nothing = m.events.Listener(func(js.Call) {})

	m.Stream = rt.NewClass(bind.ClassSpec{
		Name: "Stream", Length: 1, Style: bind.FunctionStyle, Mixin: true, Extends: m.events.Class.Constructor,
		Init: func(this *js.Object, c js.Call) { m.events.InitWith(this, js.AsObject(c.Argument(0))) },
	})
	m.Stream.Method("pipe", 2, m.pipeLegacy)
	m.defineReadable()
	m.defineIteration()
	m.defineOperators()
	m.defineWritable()
	m.defineDuplex()
	m.defineTransform()
	m.defineFunctions()
}

func (m *Module) defineFunctions() {
	rt, static := m.rt, m.Stream.Static
	test := func(name string, f func(js.Value) js.Value) {
		static.Method(name, 1, func(c js.Call) js.Value { return f(c.Argument(0)) })
	}
	test("isDestroyed", func(v js.Value) js.Value {
		if !IsNodeStream(v) {
			return js.Null
		}
		return js.Bool(m.IsDestroyed(v))
	})
	test("isDisturbed", func(v js.Value) js.Value { return js.Bool(m.IsDisturbed(v)) })
	test("isErrored", func(v js.Value) js.Value { return js.Bool(m.IsErrored(v)) })
	test("isReadable", m.isReadable)
	test("isWritable", m.isWritable)
	static.Value("Readable", m.Readable.Constructor)
	static.Value("Writable", m.Writable.Constructor)
	static.Value("Duplex", m.Duplex.Constructor)
	static.Value("Transform", m.Transform.Constructor)
	static.Value("PassThrough", m.PassThrough.Constructor)
	static.Method("duplexPair", 1, m.duplexPair)
	m.offerPromise(static.Method("pipeline", 0, m.pipeline), "pipeline")
	static.Method("addAbortSignal", 2, func(c js.Call) js.Value {
		m.addAbortSignal(c.Argument(0), c.Argument(1))
		return c.Argument(1)
	})
	m.offerPromise(static.Method("finished", 3, m.finished), "finished")
	static.Method("destroy", 2, func(c js.Call) js.Value {
		m.Destroy(c.Argument(0), errorOf(c.Argument(1)))
		return js.Undefined
	})
	static.Method("compose", 0, func(c js.Call) js.Value { return m.Compose(js.Rest(c, 0)) })
	m.Duplex.Static.Method("from", 1, func(c js.Call) js.Value { return m.duplexFrom(c.Argument(0), "body") })
	for _, class := range [...]*bind.Class{m.Readable, m.Writable, m.Duplex} {
		for _, name := range [...]string{"fromWeb", "toWeb"} {
			class.Static.Method(name, 2, func(c js.Call) js.Value {
				adapters := js.Get(rt.Require("internal/web_adapters"), js.Get(class.Constructor, "name").String())
				return rt.Invoke(js.AsObject(adapters), name, c.Arguments...)
			})
		}
	}
	static.Method("setDefaultHighWaterMark", 2, func(c js.Call) js.Value {
		mark := rt.CheckInteger(c.Argument(1), "value", 0, js.MaxSafeInteger)
		if c.Argument(0).ToBoolean() {
			m.objectMark = mark
		} else {
			m.byteMark = mark
		}
		return js.Undefined
	})
	static.Method("getDefaultHighWaterMark", 1, func(c js.Call) js.Value { return js.Int(m.DefaultHighWaterMark(c.Argument(0).ToBoolean())) })
	static.Getter("promises", func(js.Call) js.Value { return rt.Require("stream/promises") })
	static.Value("Stream", m.Stream.Constructor)
	test("_isArrayBufferView", func(v js.Value) js.Value { return js.Bool(js.IsView(v)) })
	test("_isUint8Array", func(v js.Value) js.Value { return js.Bool(js.IsUint8Array(v)) })
	test("_uint8ArrayToBuffer", func(v js.Value) js.Value { return js.Or(m.asBuffer(v), js.Undefined) })
}

// offerPromise has util.promisify give the function of the same name in stream/promises.
func (m *Module) offerPromise(f *js.Object, name string) {
	js.DefineGetter(m.rt.JS(), f, m.rt.SymbolFor("nodejs.util.promisify.custom"), func(js.Call) js.Value {
		return js.Get(m.rt.Require("stream/promises"), name)
	})
}

// PromiseExports returns the exports of node:stream/promises.
func PromiseExports(rt *runtime.Runtime) js.Value {
	m, exports := Load(rt), rt.NewExports()
	exports.Method("finished", 2, func(c js.Call) js.Value {
		cleanup := js.Get(js.AsObject(c.Argument(1)), "cleanup")
		if cleanup.ToBoolean() {
			rt.CheckBool(cleanup, "cleanup")
		}
		return rt.Async(func(result *js.Deferred) {
			var stop func()
			stop = m.Finished(c.Argument(0), m.watchOptions(c.Argument(1)), func(err js.Value) {
				if cleanup.ToBoolean() {
					stop()
				}
				Settle(result)(js.Undefined, err)
			})
		})
	})
	exports.Method("pipeline", 0, func(c js.Call) js.Value {
		stages := js.Rest(c, 0)
		options := js.Undefined
		if last := c.Argument(max(len(stages)-1, 0)); js.IsObject(last) && !IsNodeStream(last) && !IsIterable(last) && !isWeb(last) {
			stages, options = stages[:len(stages)-1], last
		}
		return rt.Async(func(result *js.Deferred) { m.Pipeline(stages, js.AsObject(options), Settle(result)) })
	})
	return exports.Object
}
