package stream

import (
	"math"
	"strings"
	"sync"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *Module) newClass(name string, parent *bind.Class, init func(this, options *js.Object) *Stream) *bind.Class {
	return m.rt.NewClass(bind.ClassSpec{
		Name: name, Length: 1, Style: bind.FunctionStyle, Extends: parent.Constructor,
		Init: func(this *js.Object, c js.Call) { init(this, js.AsObject(c.Argument(0))) },
	})
}

// property adds an accessor that is safe on an object with no state, such as the prototype itself,
// where it gives fallback. set may be nil.
func property[T any](p bind.Props, find func(js.Value) *T, name string, fallback js.Value, get func(*T) js.Value, set func(*T, js.Value)) {
	var setter js.Func
	if set != nil {
		setter = func(c js.Call) js.Value {
			if state := find(c.This); state != nil {
				set(state, c.Argument(0))
			}
			return js.Undefined
		}
	}
	p.With(js.Configurable).Accessor(name, func(c js.Call) js.Value {
		if state := find(c.This); state != nil {
			return get(state)
		}
		return fallback
	}, setter)
}

// defineLifecycle adds what Readable and Writable have alike.
func (m *Module) defineLifecycle(class *bind.Class) {
	methods := bind.Methods[*Stream]{Props: class.Props, Find: m.This}
	methods.Method("destroy", 2, func(s *Stream, c js.Call) js.Value {
		s.destroy(errorOf(c.Argument(0)), function(c.Argument(1)))
		return c.This
	})
	methods.Method("_undestroy", 0, func(s *Stream, _ js.Call) js.Value {
		s.Undestroy()
		return js.Undefined
	})
	m.Implement(class.Props, Hooks{Destroy: func(_ *Stream, err js.Value, done Done) { done(err) }})
	methods.SymbolMethod(m.rt.SymbolFor("nodejs.rejection"), 1, func(s *Stream, c js.Call) js.Value {
		s.Invoke("destroy", c.Argument(0))
		return js.Undefined
	})
	methods.SymbolMethod(js.SymAsyncDispose, 0, func(s *Stream, _ js.Call) js.Value { return m.rt.Async(s.dispose) })
	property(class.Props, Of, "errored", js.Null, func(s *Stream) js.Value { return js.Or(s.Errored, js.Null) }, nil)
	property(class.Props, Of, "closed", js.False, func(s *Stream) js.Value { return js.Bool(s.Closed) }, nil)
	property(class.Props, Of, "destroyed", js.False, func(s *Stream) js.Value { return js.Bool(s.Destroyed) },
		func(s *Stream, v js.Value) { s.Destroyed = v.ToBoolean() })
}

func (s *Stream) dispose(result *js.Deferred) {
	cause := js.Null
	if !s.Destroyed {
		if s.R != nil && !s.R.EndEmitted || s.R == nil && !s.W.Finished {
			cause = s.rt.AbortError(nil)
		}
		s.Invoke("destroy", cause)
	}
	s.m.Finished(s.Object, Watch{}, func(err js.Value) {
		if err == nil || err.SameAs(cause) || s.R == nil && isAbortError(err) {
			result.Resolve(js.Undefined)
		} else {
			result.Reject(err)
		}
	})
}

func function(v js.Value) *js.Object {
	if js.IsFunction(v) {
		return js.AsObject(v)
	}
	return nil
}

// chain adds a method that returns its receiver.
func chain[T comparable](methods bind.Methods[T], name string, length int, f func(T, js.Call)) {
	methods.Method(name, length, func(state T, c js.Call) js.Value {
		f(state, c)
		return c.This
	})
}

func (m *Module) defineReadable() {
	class := m.newClass("Readable", m.Stream, m.InitReadable)
	m.Readable, m.readableState = class, sync.OnceValue(m.newReadableState)
	class.Static.Lazy("ReadableState", func() js.Value { return m.readableState().Constructor })
	m.defineLifecycle(class)
	m.Implement(class.Props, Hooks{Read: func(*Stream, int) { panic(m.NotImplemented("_read()")) }})

	methods := bind.Methods[*Readable]{Props: class.Props, Find: required(m, readableOf, "Readable")}
	m.plain.push = methods.Method("push", 2, func(r *Readable, c js.Call) js.Value { return js.Bool(r.push(c.Argument(0), c.Argument(1))) })
	methods.Method("unshift", 2, func(r *Readable, c js.Call) js.Value { return js.Bool(r.unshift(c.Argument(0), c.Argument(1))) })
	m.plain.read = methods.Method("read", 1, func(r *Readable, c js.Call) js.Value { return r.Read(m.readSize(c.Argument(0))) })
	methods.Method("isPaused", 0, func(r *Readable, _ js.Call) js.Value { return js.Bool(r.IsPaused()) })
	methods.Method("pipe", 2, func(r *Readable, c js.Call) js.Value {
		r.pipe(c.Argument(0).ToObject(m.rt.VM), get(c.Argument(1), "end") != js.False)
		return c.Argument(0)
	})
	chain(methods, "unpipe", 1, func(r *Readable, c js.Call) { r.unpipe(c.Argument(0)) })
	chain(methods, "setEncoding", 1, func(r *Readable, c js.Call) { r.SetEncoding(c.Argument(0)) })
	chain(methods, "resume", 0, func(r *Readable, _ js.Call) { r.Resume() })
	chain(methods, "pause", 0, func(r *Readable, _ js.Call) { r.Pause() })
	chain(methods, "wrap", 1, func(r *Readable, c js.Call) { r.wrap(c.Argument(0).ToObject(m.rt.VM)) })

	// Listeners decide whether a stream flows.
	observe := func(name string, changed func(*Readable, js.Value)) {
		m.events.DefineChange(class.Props, name, func(this *js.Object, event, listener js.Value) js.Value {
			result := m.events.Change(js.Get(m.Stream.Prototype, name), this, event, listener)
			if r := readableOf(this); r != nil {
				changed(r, event)
			}
			return result
		})
	}
	observe("on", (*Readable).listenerAdded)
	observe("removeListener", (*Readable).listenerRemoved)
	class.Method("removeAllListeners", 1, func(c js.Call) js.Value {
		event := c.Argument(0)
		result := m.rt.Call(js.Get(m.Stream.Prototype, "removeAllListeners"), c.This, c.Arguments...)
		if r := readableOf(c.This); r != nil {
			r.listenerRemoved(event)
		}
		return result
	})
	class.Alias("addListener", "on")
	class.Alias("off", "removeListener")

	getter := func(name string, fallback js.Value, get func(*Readable) js.Value) {
		property(class.Props, readableOf, name, fallback, get, nil)
	}
	property(class.Props, readableOf, "readable", js.False,
		func(r *Readable) js.Value {
			return js.Bool(!r.Disabled && !r.Destroyed && !r.ErrorEmitted && !r.EndEmitted)
		},
		func(r *Readable, v js.Value) { r.Disabled = !v.ToBoolean() })
	property(class.Props, readableOf, "readableFlowing", js.Null,
		func(r *Readable) js.Value { return r.Flow.value() }, func(r *Readable, v js.Value) { r.Flow = flowOf(v) })
	getter("readableDidRead", js.False, func(r *Readable) js.Value { return js.Bool(r.DataEmitted) })
	getter("readableAborted", js.False, func(r *Readable) js.Value { return js.Bool(!r.Disabled && r.broken() && !r.EndEmitted) })
	getter("readableEnded", js.False, func(r *Readable) js.Value { return js.Bool(r.EndEmitted) })
	getter("readableObjectMode", js.False, func(r *Readable) js.Value { return js.Bool(r.ObjectMode) })
	getter("readableEncoding", js.Null, func(r *Readable) js.Value { return js.Or(r.encoding, js.Null) })
	getter("readableHighWaterMark", js.Undefined, func(r *Readable) js.Value { return js.Int(r.HighWaterMark) })
	getter("readableLength", js.Undefined, func(r *Readable) js.Value { return js.Int(r.Length) })
	getter("readableBuffer", js.Undefined, (*Readable).buffered)
}

func (m *Module) readSize(v js.Value) int {
	if v == js.Undefined {
		return Any
	}
	if !bind.IsInteger(v) {
		v = m.rt.Call(m.rt.Intrinsic("parseInt"), js.Undefined, v, js.Int(10))
	}
	if math.IsNaN(v.ToFloat()) {
		return Any
	}
	return max(int(v.ToInteger()), 0)
}

func (m *Module) defineWritable() {
	class := m.newClass("Writable", m.Stream, m.InitWritable)
	m.Writable, m.writableState = class, sync.OnceValue(m.newWritableState)
	class.Static.Lazy("WritableState", func() js.Value { return m.writableState().Constructor })
	// A Duplex inherits from Readable alone, but counts as a Writable too.
	class.Static.SymbolMethod(js.SymHasInstance, 1, func(c js.Call) js.Value {
		ordinary := js.Get(m.rt.Intrinsic("Function.prototype"), js.SymHasInstance)
		return js.Bool(m.rt.Call(ordinary, c.This, c.Argument(0)).ToBoolean() || c.This == class.Constructor && writableOf(c.Argument(0)) != nil)
	})
	m.defineLifecycle(class)
	class.Value("_writev", js.Null)
	m.Implement(class.Props, Hooks{Write: func(s *Stream, chunk Chunk, done Done) {
		if !has(s.Object, "_writev") {
			panic(m.NotImplemented("_write()"))
		}
		s.Invoke("_writev", m.ListOf([]Chunk{chunk}), m.Callback(done))
	}})

	methods := bind.Methods[*Writable]{Props: class.Props, Find: required(m, writableOf, "Writable")}
	methods.Method("pipe", 0, func(w *Writable, _ js.Call) js.Value {
		w.Fail(m.rt.Error("ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable"))
		return js.Undefined
	})
	m.plain.write = methods.Method("write", 3, func(w *Writable, c js.Call) js.Value {
		if callback := function(c.Argument(1)); callback != nil {
			return js.Bool(w.Write(c.Argument(0), js.Null, Callback{Script: callback}))
		}
		return js.Bool(w.Write(c.Argument(0), c.Argument(1), Callback{Script: function(c.Argument(2))}))
	})
	chain(methods, "end", 3, func(w *Writable, c js.Call) {
		if callback := function(c.Argument(0)); callback != nil {
			w.End(js.Null, js.Null, callback)
		} else if callback := function(c.Argument(1)); callback != nil {
			w.End(c.Argument(0), js.Null, callback)
		} else {
			w.End(c.Argument(0), c.Argument(1), function(c.Argument(2)))
		}
	})
	methods.Method("cork", 0, func(w *Writable, _ js.Call) js.Value {
		w.Cork()
		return js.Undefined
	})
	methods.Method("uncork", 0, func(w *Writable, _ js.Call) js.Value {
		w.Uncork()
		return js.Undefined
	})
	chain(methods, "setDefaultEncoding", 1, func(w *Writable, c js.Call) {
		encoding := c.Argument(0)
		if js.IsString(encoding) {
			encoding = js.Str(strings.ToLower(encoding.String()))
		}
		w.defaultEncoding = m.checkEncoding(encoding)
	})

	getter := func(name string, fallback js.Value, get func(*Writable) js.Value) {
		property(class.Props, writableOf, name, fallback, get, nil)
	}
	property(class.Props, writableOf, "writable", js.False,
		func(w *Writable) js.Value {
			return js.Bool(!w.Disabled && !w.Ending && !w.Ended && !w.Destroyed && w.Errored == nil)
		},
		func(w *Writable, v js.Value) { w.Disabled = !v.ToBoolean() })
	getter("writableFinished", js.False, func(w *Writable) js.Value { return js.Bool(w.Finished) })
	getter("writableObjectMode", js.False, func(w *Writable) js.Value { return js.Bool(w.ObjectMode) })
	getter("writableEnded", js.False, func(w *Writable) js.Value { return js.Bool(w.Ending) })
	getter("writableNeedDrain", js.False, func(w *Writable) js.Value { return js.Bool(w.NeedDrain && !w.Destroyed && !w.Ending) })
	getter("writableAborted", js.False, func(w *Writable) js.Value {
		return js.Bool(!w.Disabled && (w.Destroyed || w.Errored != nil) && !w.Finished)
	})
	getter("writableCorked", js.Int(0), func(w *Writable) js.Value { return js.Int(w.Corked) })
	getter("writableHighWaterMark", js.Undefined, func(w *Writable) js.Value { return js.Int(w.HighWaterMark) })
	getter("writableLength", js.Undefined, func(w *Writable) js.Value { return js.Int(w.Length) })
	getter("writableBuffer", js.Undefined, (*Writable).buffered)
}

var chunkShape = js.NewShape("chunk", "encoding")

func (m *Module) defineDuplex() {
	m.Duplex = m.newClass("Duplex", m.Readable, m.InitDuplex)
	for _, name := range js.Keys(m.Writable.Prototype, true) {
		if key := js.KeyOf(name); !js.Has(m.Duplex.Prototype, key) {
			p, _ := js.Own(m.Writable.Prototype, key)
			js.DefineProperty(m.Duplex.Prototype, key, p)
		}
	}
}
