// Package webstream is node:stream/web: the Streams Standard, with the text and compression streams
// and the adapters to and from Node's own streams.
//
// A stream and its controller are one Go struct, behind two objects. Go code makes a stream with
// NewReadable or NewWritable, and finds one with js.State[*webstream.Readable].
package webstream

import (
	"math"

	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// A Module is one runtime's node:stream/web.
type Module struct {
	rt      *runtime.Runtime
	exports bind.Props

	readable, reader, byobReader, controller, byteController, byobRequest *bind.Class
	writable, writer, sinkController, transform, transformController      *bind.Class
	iterator                                                              *js.Object
}

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

// Exports returns the exports of node:stream/web, all of which are globals.
func Exports(rt *runtime.Runtime) js.Value { return Of(rt).exports.Object }

// Globals names the exports.
func Globals() []string {
	return []string{
		"ByteLengthQueuingStrategy", "CompressionStream", "CountQueuingStrategy", "DecompressionStream",
		"ReadableByteStreamController", "ReadableStream", "ReadableStreamBYOBReader", "ReadableStreamBYOBRequest",
		"ReadableStreamDefaultController", "ReadableStreamDefaultReader", "TextDecoderStream", "TextEncoderStream",
		"TransformStream", "TransformStreamDefaultController", "WritableStream", "WritableStreamDefaultController",
		"WritableStreamDefaultWriter",
	}
}

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.exports = rt, rt.NewExports()
	m.defineReadable()
	m.defineReaders()
	m.defineControllers()
	m.defineWritable()
	m.defineWriter()
	m.defineTransform()
	m.defineStrategy("ByteLengthQueuingStrategy", 1, func(c js.Call) js.Value { return js.Get(c.Argument(0).ToObject(rt.VM), "byteLength") })
	m.defineStrategy("CountQueuingStrategy", 0, func(js.Call) js.Value { return js.Int(1) })
	m.defineCodecs()
}

// newClass exports a class, whose init may be nil, and returns it with the means to add methods.
func newClass[T comparable](m *Module, name string, length int, init func(*js.Object, js.Call)) (*bind.Class, members[T]) {
	class := m.rt.NewClass(bind.ClassSpec{Name: name, Length: length, Style: bind.WebStyle, Init: init})
	m.exports.Value(name, class.Constructor)
	return class, members[T]{bind.MethodsOf[T](class.Props, name), m, name}
}

type members[T comparable] struct {
	bind.Methods[T]
	m    *Module
	name string
}

// async returns f as a function that rejects where it would throw.
func (k members[T]) async(f func(T, js.Call) js.Value) js.Func {
	return func(c js.Call) js.Value { return k.m.attempt(func() js.Value { return f(k.Find(c.This), c) }) }
}

// promise adds a method that returns a promise.
func (k members[T]) promise(name string, length int, f func(T, js.Call) js.Value) {
	k.Props.Method(name, length, k.async(f))
}

// latch adds a getter for a promise of a state.
func (k members[T]) latch(name string, at func(T) *latch) {
	k.Props.Getter(name, k.async(func(state T, _ js.Call) js.Value { return at(state).promise(k.m.rt) }))
}

// mark adds a getter under one of the registered symbols through which node:stream knows web streams.
func (k members[T]) mark(key string, get func(T) js.Value) {
	js.DefineGetter(k.m.rt.JS(), k.Props.Object, k.m.rt.SymbolFor("nodejs."+key), k.Func(func(state T, _ js.Call) js.Value { return get(state) }))
}

// show makes util.inspect list some fields.
func (k members[T]) show(values func(T) []js.Value, fields ...string) {
	k.SymbolMethod(inspect.Custom(k.m.rt.JS()), 2, func(state T, c js.Call) js.Value {
		return inspect.Labelled(k.m.rt.JS(), c, k.name, k.m.rt.Record(js.NewShape(fields...), values(state)...))
	})
}

func (m *Module) invalidState(text string) *js.Object {
	return m.rt.TypeError("ERR_INVALID_STATE", "Invalid state: %s", text)
}

// attempt returns what f does, or a rejected promise if it throws. Nil becomes undefined.
func (m *Module) attempt(f func() js.Value) (v js.Value) {
	if ex := m.rt.Try(func() { v = f() }); ex != nil {
		return m.rt.Rejected(ex.Value())
	}
	return js.Or(v, js.Undefined)
}

// upon runs one of a stream's algorithms, and gives then its error, or nil, once that has settled.
func (m *Module) upon(algorithm func() js.Value, then stream.Done) {
	m.rt.Await(m.attempt(algorithm), func(js.Value) { then(nil) }, then)
}

// settler returns the Done that settles a promise.
func settler(d *js.Deferred) stream.Done {
	return func(err js.Value) { stream.Settle(d)(nil, err) }
}

// method returns a method of an underlying source, sink or transformer, or one that does nothing.
func (m *Module) method(owner *js.Object, label, name string) func(args ...js.Value) js.Value {
	f := js.Get(owner, name)
	if f == js.Undefined {
		return func(...js.Value) js.Value { return js.Undefined }
	}
	m.rt.CheckFunction(f, label+"."+name)
	return func(args ...js.Value) js.Value { return m.rt.Call(f, owner, args...) }
}

// dictionary reads an argument that is an object of any kind, or absent.
func (m *Module) dictionary(v js.Value, name string) *js.Object {
	if !js.IsNullish(v) && js.AsObject(v) == nil {
		panic(m.rt.InvalidArgType(name, v, "Object"))
	}
	return js.AsObject(v)
}

// A latch is a promise that is made only if a script asks for it. Its rejection is never reported.
type latch struct {
	deferred *js.Deferred
	settled  bool
	err      js.Value
}

func (l *latch) promise(rt *runtime.Runtime) *js.Object {
	if l.deferred == nil {
		l.deferred = rt.NewPromise()
		if rt.MarkHandled(l.deferred.Promise); l.settled {
			settler(l.deferred)(l.err)
		}
	}
	return l.deferred.Promise
}

// settle fulfils the latch if err is nil, and otherwise rejects it. One that has settled is replaced.
func (l *latch) settle(err js.Value) {
	if l.settled {
		l.deferred = nil
	}
	if l.settled, l.err = true, err; l.deferred != nil {
		settler(l.deferred)(err)
	}
}

// A Strategy says how much a stream may hold before it is full.
type Strategy struct {
	HighWaterMark float64
	// Size, if set, is a function that measures a chunk. Otherwise each counts as 1.
	Size *js.Object
}

func (m *Module) strategy(given js.Value, name string, mark float64) Strategy {
	options, s := m.dictionary(given, name), Strategy{HighWaterMark: mark}
	if size := js.Get(options, "size"); size != js.Undefined {
		s.Size = m.rt.CheckFunction(size, "strategy.size")
	}
	if v := js.Get(options, "highWaterMark"); v != js.Undefined {
		if s.HighWaterMark = js.ToNumber(v); !(s.HighWaterMark >= 0) {
			panic(m.rt.InvalidArgRange("strategy.highWaterMark", js.Num(s.HighWaterMark), "is invalid"))
		}
	}
	return s
}

// measure returns a chunk's size, or the error that measuring it gave.
func (m *Module) measure(s Strategy, chunk js.Value) (size float64, err js.Value) {
	if s.Size == nil {
		return 1, nil
	}
	if ex := m.rt.Try(func() { size = js.ToNumber(m.rt.Call(s.Size, js.Undefined, chunk)) }); ex != nil {
		return 0, ex.Value()
	}
	if !(size >= 0) || math.IsInf(size, 1) {
		return 0, m.rt.InvalidArgRange("size", js.Num(size), "is invalid")
	}
	return size, nil
}

type highWaterMark float64

func (m *Module) defineStrategy(name string, length int, size js.Func) {
	_, k := newClass[*highWaterMark](m, name, 1, func(this *js.Object, c js.Call) {
		mark := js.Get(m.rt.CheckObject(c.Argument(0), "init"), "highWaterMark")
		if mark == js.Undefined {
			panic(m.rt.TypeError("ERR_MISSING_OPTION", "init.highWaterMark is required"))
		}
		js.Attach(this, new(highWaterMark(js.ToNumber(mark))))
	})
	measure := m.rt.NewFunction("size", length, size)
	k.Getter("highWaterMark", func(mark *highWaterMark) js.Value { return js.Num(float64(*mark)) })
	k.Getter("size", func(*highWaterMark) js.Value { return measure })
	k.show(func(mark *highWaterMark) []js.Value { return []js.Value{js.Num(float64(*mark))} }, "highWaterMark")
}

// shift removes the first element of a queue.
func shift[T any](queue *[]T) (first T) {
	first, (*queue)[0] = (*queue)[0], first
	if len(*queue) == 1 {
		*queue = (*queue)[:0]
	} else {
		*queue = (*queue)[1:]
	}
	return first
}
