package webstream

// This file is toWeb: web streams over Node's own.

import (
	"bytes"
	"strings"

	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

var pairShape = js.NewShape("writable", "readable")

// AdapterExports returns the functions fromWeb and toWeb of Readable, Writable and Duplex.
func AdapterExports(rt *runtime.Runtime) js.Value {
	m, exports := Of(rt), rt.NewExports()
	add := func(class string, fits func(*js.Object) bool, name string, toWeb func(adapter, *js.Object) *js.Object, fromWeb func(web js.Value, options *js.Object) *js.Object) {
		functions := rt.On(rt.NewObject())
		exports.Value(class, functions.Object)
		functions.Method("fromWeb", 2, func(c js.Call) js.Value { return fromWeb(c.Argument(0), rt.CheckOptions(c.Argument(1), "options")) })
		functions.Method("toWeb", 2, func(c js.Call) js.Value {
			if !fits(js.AsObject(c.Argument(0))) {
				panic(rt.InvalidArgType(name, c.Argument(0), "stream."+class))
			}
			return toWeb(adapter{Module: m, node: js.AsObject(c.Argument(0))}, rt.CheckOptions(c.Argument(1), "options"))
		})
	}
	reads := func(o *js.Object) bool { return js.IsObject(js.Get(o, "_readableState")) }
	writes := func(o *js.Object) bool { return js.IsFunction(js.Get(o, "write")) && js.IsFunction(js.Get(o, "on")) }
	add("Readable", reads, "streamReadable", func(a adapter, options *js.Object) *js.Object { return a.readable(options).Object },
		func(web js.Value, options *js.Object) *js.Object {
			return m.fromWeb(m.checkReadable(web, "readableStream"), nil, options)
		})
	add("Writable", writes, "streamWritable", func(a adapter, _ *js.Object) *js.Object { return a.writable().Object },
		func(web js.Value, options *js.Object) *js.Object {
			return m.fromWeb(nil, m.checkWritable(web, "writableStream"), options)
		})
	add("Duplex", func(o *js.Object) bool { return reads(o) && writes(o) }, "duplex", func(a adapter, options *js.Object) *js.Object {
		kind := rt.Record(js.NewShape("type"), js.Or(js.Get(options, "readableType"), js.Get(options, "type")))
		return rt.Record(pairShape, a.writable().Object, a.readable(kind).Object)
	}, func(web js.Value, options *js.Object) *js.Object {
		pair := rt.CheckOptions(web, "pair")
		return m.fromWeb(m.checkReadable(js.Get(pair, "readable"), "pair.readable"), m.checkWritable(js.Get(pair, "writable"), "pair.writable"), options)
	})
	return exports.Object
}

// An adapter makes web streams of the sides of one of Node's.
type adapter struct {
	*Module
	node *js.Object
	// binary refuses chunks that are not bytes.
	binary bool
}

// watch calls done when the stream is over, with its error as a web stream should show it.
func (a adapter) watch(sides stream.Watch, done stream.Done) {
	streams := stream.Load(a.rt)
	streams.Listen().On(a.node, "error", func(js.Value) {}) // the web stream reports it
	streams.Finished(a.node, sides, func(err js.Value) {
		switch code := js.Get(js.AsObject(err), "code").String(); {
		case code == "ERR_STREAM_PREMATURE_CLOSE":
			err = a.rt.AbortError(err)
		case strings.HasPrefix(code, "Z_") || strings.HasPrefix(code, "ERR__ERROR_"):
			wrapped := a.rt.PlainError("TypeError", code, "")
			js.Define(wrapped, "cause", err, js.Hidden)
			err = wrapped
		}
		done(err)
	})
}

func (a adapter) strategy(side string) (s Strategy, objects bool) {
	s.HighWaterMark, objects = js.Or(js.Get(a.node, side+"HighWaterMark"), js.Int(1)).ToFloat(), js.Get(a.node, side+"ObjectMode").ToBoolean()
	if !objects {
		s.Size = a.rt.NewFunction("size", 1, func(c js.Call) js.Value {
			if text, ok := c.Argument(0).(js.String); ok {
				return js.Int(text.Length())
			}
			data, _ := js.Bytes(c.Argument(0))
			return js.Int(len(data))
		})
	}
	return s, objects
}

func (a adapter) readable(options *js.Object) *Readable {
	rt, streams := a.rt, stream.Load(a.rt)
	strategy, objects := a.strategy("readable")
	source := Source{Strategy: strategy, Bytes: js.Get(options, "type") != js.Undefined}
	if source.Bytes {
		rt.CheckOneOf(js.Get(options, "type"), "options.type", "bytes")
	} else if given := js.Get(options, "strategy"); given.ToBoolean() {
		source.Strategy = a.Module.strategy(given, "strategy", 1)
	}
	if !streams.IsReadable(a.node) {
		r := a.NewReadable(source)
		r.Cancel(js.Undefined)
		return r
	}
	source.Pull = func(*Readable) js.Value {
		rt.Invoke(a.node, "resume")
		return nil
	}
	source.Cancel = func(reason js.Value) js.Value {
		streams.Destroy(a.node, js.Or(reason, nil))
		return nil
	}
	r := a.NewReadable(source)
	rt.Invoke(a.node, "pause")
	a.watch(stream.Watch{Writable: js.False}, func(err js.Value) {
		if err != nil {
			r.Error(err)
		}
		r.Close()
	})
	streams.Listen().On(a.node, "data", func(chunk js.Value) {
		if data, ok := js.Bytes(chunk); ok && (!objects || source.Bytes) {
			r.EnqueueBytes(bytes.Clone(data))
		} else if source.Bytes {
			streams.Destroy(a.node, rt.InvalidArgType("chunk", chunk, "Buffer", "TypedArray", "DataView"))
		} else {
			r.Enqueue(chunk)
		}
		if !r.Wants() {
			rt.Invoke(a.node, "pause")
		}
	})
	return r
}

func (a adapter) writable() *Writable {
	rt, streams := a.rt, stream.Load(a.rt)
	strategy, objects := a.strategy("writable")
	var waiting *js.Deferred // for "drain", or for the end
	over := !streams.IsWritable(a.node)
	w := a.NewWritable(Sink{
		Strategy: strategy,
		Write: func(chunk js.Value) js.Value {
			data, isBytes := js.Bytes(chunk)
			if a.binary && !isBytes && !js.IsString(chunk) {
				ex := rt.Try(func() { a.checkBufferSource(chunk) })
				streams.Destroy(a.node, ex.Value())
				panic(ex.Value())
			}
			if isBytes && !objects && !js.IsView(chunk) {
				chunk = rt.NewBuffer(data)
			}
			if rt.Invoke(a.node, "write", chunk).ToBoolean() {
				return nil
			}
			waiting = rt.NewPromise()
			return waiting.Promise
		},
		Close: func() js.Value {
			if over {
				return nil
			}
			waiting = rt.NewPromise()
			rt.Invoke(a.node, "end")
			return waiting.Promise
		},
		Abort: func(reason js.Value) js.Value {
			streams.Destroy(a.node, js.Or(reason, nil))
			return nil
		},
	})
	if over {
		w.Close()
		return w
	}
	streams.Listen().On(a.node, "drain", func(js.Value) {
		if waiting != nil && !w.sinkClosing {
			waiting.Resolve(js.Undefined)
		}
	})
	a.watch(stream.Watch{Readable: js.False}, func(err js.Value) {
		if over = true; err == nil && !w.sinkClosing {
			err = rt.AbortError(nil)
		}
		if waiting != nil {
			settler(waiting)(err)
		}
		if err != nil {
			w.Error(err)
		}
	})
	return w
}
