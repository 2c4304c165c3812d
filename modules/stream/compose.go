package stream

// This file makes one Duplex out of other things: Duplex.from and compose.

import (
	"fmt"

	"github.com/gonode/gonode/modules/events"
	js "github.com/gonode/gonode/runtime/engine"
)

var sidesShape = js.NewShape("readable", "writable", "readableObjectMode", "writableObjectMode")

// duplexFrom is Duplex.from. name is what an error calls the body.
func (m *Module) duplexFrom(body js.Value, name string) *js.Object {
	o := js.AsObject(body)
	switch {
	case isDuplex(body):
		return o
	case hasReadableSide(body):
		return m.join(o, nil)
	case hasWritableSide(body):
		return m.join(nil, o)
	case IsNodeStream(body):
		return m.join(nil, nil)
	case isWebReadable(body):
		return m.join(m.fromWeb(m.Readable.Constructor, body), nil)
	case isWebWritable(body):
		return m.join(nil, m.fromWeb(m.Writable.Constructor, body))
	case js.IsFunction(body):
		return m.duplexOfFunction(o, name)
	case can(body, "arrayBuffer", "stream", "slice"): // a Blob
		return m.duplexFrom(m.rt.Invoke(o, "arrayBuffer"), name)
	case IsIterable(body):
		return m.newFed(m.Duplex.New(), body, m.rt.Record(sidesShape, js.True, js.False, js.True, js.True), m.InitDuplex).Object
	case isWebReadable(get(body, "readable")) && isWebWritable(get(body, "writable")):
		return m.fromWeb(m.Duplex.Constructor, body)
	case js.IsObject(get(body, "readable")) || js.IsObject(get(body, "writable")):
		side := func(key string, fits func(js.Value) bool) *js.Object {
			if v := js.Get(o, key); !v.ToBoolean() || fits(v) {
				return js.AsObject(v)
			}
			return m.duplexFrom(js.Get(o, key), "body")
		}
		return m.join(side("readable", hasReadableSide), side("writable", hasWritableSide))
	case can(body, "then"):
		s := m.InitDuplex(m.Duplex.New(), m.rt.Record(sidesShape, js.True, js.False, js.True, js.True))
		m.Implement(m.rt.On(s.Object), Hooks{Read: func(*Stream, int) {}})
		m.Await(body, func(value, err js.Value) {
			if err != nil {
				m.Destroy(s.Object, err)
				return
			}
			s.produce(value)
			s.R.Push(js.Null)
		})
		return s.Object
	}
	panic(m.rt.InvalidArgType(name, body, "Blob", "ReadableStream", "WritableStream", "Stream", "Iterable", "AsyncIterable", "Function", "{ readable, writable } pair", "Promise"))
}

func (m *Module) fromWeb(class *js.Object, web js.Value) *js.Object {
	return js.AsObject(m.rt.Invoke(class, "fromWeb", web))
}

// A handoff passes what a stream is written to the async iterator that a function reads.
type handoff struct {
	m      *Module
	signal *events.Signal
	chunk  js.Value
	taken  Done // the callback of the write or the end that waits for the reader
	give   Result
}

func (h *handoff) put(chunk js.Value, taken Done) {
	h.chunk, h.taken = chunk, taken
	h.meet()
}

func (h *handoff) meet() {
	give, taken := h.give, h.taken
	if give == nil || taken == nil {
		return
	}
	h.give, h.taken = nil, nil
	h.m.rt.NextTick(func() { taken(nil) })
	if h.chunk != nil && events.Aborted(h.signal.Object) {
		give(nil, h.m.aborted(h.signal.Object))
	} else {
		give(h.chunk, nil)
	}
}

func (m *Module) duplexOfFunction(f *js.Object, name string) *js.Object {
	h := &handoff{m: m, signal: events.WebOf(m.rt).NewSignal()}
	input := m.Generate(Source{Next: func(give Result) {
		h.give = give
		h.meet()
	}})
	output := m.rt.Call(f, js.Undefined, input, m.rt.Record(signalShape, h.signal.Object))
	hooks := Hooks{
		Write: func(_ *Stream, chunk Chunk, done Done) { h.put(chunk.Data, done) },
		Final: func(_ *Stream, done Done) { h.put(nil, done) },
	}
	var s *Stream
	switch {
	case isDuplex(output):
		return js.AsObject(output)
	case IsIterable(output):
		s = m.newFed(m.Duplex.New(), output, nil, m.InitDuplex)
	case can(output, "then"):
		s = m.InitDuplex(m.Duplex.New(), m.rt.Record(sidesShape, js.False, js.True, js.True, js.True))
		settled := m.rt.Then(output, func(value js.Value) js.Value {
			if !js.IsNullish(value) {
				panic(m.invalidReturn("nully", "body", value))
			}
			return js.Undefined
		}, func(err js.Value) js.Value {
			m.Destroy(s.Object, errorOf(err))
			return js.Undefined
		})
		hooks.Final = func(_ *Stream, done Done) {
			h.put(nil, func(js.Value) { m.Await(settled, func(_, err js.Value) { m.rt.NextTick(func() { done(err) }) }) })
		}
	default:
		panic(m.invalidReturn("Iterable, AsyncIterable or AsyncFunction", name, output))
	}
	release := js.Get(s.Object, "_destroy")
	hooks.Destroy = func(s *Stream, err js.Value, done Done) {
		// A function that waits for input must wake, or it would never get to its own cleaning up.
		h.signal.Abort(js.Undefined)
		h.put(js.Undefined, func(js.Value) {})
		m.rt.Call(release, s.Object, js.Or(err, js.Null), m.Callback(done))
	}
	m.Implement(m.rt.On(s.Object), hooks)
	return s.Object
}

// A joint is a Duplex that reads from one stream and writes to another, of either kind.
type joint struct {
	*Stream
	// Each of these is a callback that waits for an event of the inner streams.
	drained, finished, closed Done
}

func fire(waiting *Done, err js.Value) bool {
	done := *waiting
	if *waiting = nil; done != nil {
		done(err)
	}
	return done != nil
}

func (m *Module) newJoint(from, to js.Value, reads, writes bool) *joint {
	options := m.rt.Record(sidesShape, js.Bool(reads), js.Bool(writes), get(from, "readableObjectMode"), get(to, "writableObjectMode"))
	return &joint{Stream: m.InitDuplex(m.Duplex.New(), options)}
}

func (j *joint) writeTo(to *js.Object) {
	m := j.m
	if !IsNodeStream(to) {
		writer := m.rt.Invoke(js.AsObject(webSide(to, "writable")), "getWriter").ToObject(m.rt.VM)
		whenReady := func(method string, args []js.Value, then Done) {
			m.Await(js.Get(writer, "ready"), func(_, err js.Value) {
				if err == nil {
					m.AwaitCall(func() js.Value { return m.rt.Invoke(writer, method, args...) }, func(_, _ js.Value) {})
				}
				then(err)
			})
		}
		m.Implement(m.rt.On(j.Object), Hooks{
			Write: func(_ *Stream, chunk Chunk, done Done) { whenReady("write", []js.Value{chunk.Data}, done) },
			Final: func(_ *Stream, done Done) {
				j.finished = done
				whenReady("close", nil, func(err js.Value) {
					if err != nil {
						fire(&j.finished, err)
					}
				})
			},
		})
		return
	}
	m.Listen().On(to, "drain", func(js.Value) { fire(&j.drained, nil) })
	m.Implement(m.rt.On(j.Object), Hooks{
		Write: func(_ *Stream, chunk Chunk, done Done) {
			if m.rt.Invoke(to, "write", chunk.Data, chunk.Encoding).ToBoolean() {
				done(nil)
			} else {
				j.drained = done
			}
		},
		Final: func(_ *Stream, done Done) {
			j.finished = done
			m.rt.Invoke(to, "end")
		},
	})
}

func (j *joint) readFrom(from *js.Object) {
	m, listeners := j.m, j.m.Listen()
	if !IsNodeStream(from) {
		reader := m.rt.Invoke(js.AsObject(webSide(from, "readable")), "getReader").ToObject(m.rt.VM)
		m.Implement(m.rt.On(j.Object), Hooks{Read: func(*Stream, int) {
			m.Await(m.rt.Invoke(reader, "read"), func(step, err js.Value) {
				if has(step, "done") {
					j.R.Push(js.Null)
				} else if err == nil { // the pipeline reports an error
					j.R.Push(get(step, "value"))
				}
			})
		}})
		return
	}
	hungry := false
	read := func(*Stream, int) {
		for hungry = false; ; {
			chunk := m.rt.Invoke(from, "read")
			if hungry = chunk == js.Null; hungry || !j.R.Push(chunk) {
				return
			}
		}
	}
	listeners.On(from, "readable", func(js.Value) {
		if hungry {
			read(nil, 0)
		}
	})
	listeners.On(from, "end", func(js.Value) { j.R.Push(js.Null) })
	m.Implement(m.rt.On(j.Object), Hooks{Read: read})
}

// innerEnded takes the end of the inner streams.
func (j *joint) innerEnded(err js.Value) {
	if !fire(&j.closed, err) && err != nil {
		j.Invoke("destroy", err)
	}
}

// onDestroy has destruction tear down the inner streams, and wait for them unless they are over.
func (j *joint) onDestroy(over func() bool, inner ...*js.Object) {
	j.m.Implement(j.rt.On(j.Object), Hooks{Destroy: func(_ *Stream, err js.Value, done Done) {
		j.drained, j.finished = nil, nil
		if over() {
			done(err)
			return
		}
		if err == nil {
			err = j.rt.AbortError(nil)
		}
		j.closed = done
		for _, stream := range inner {
			if IsNodeStream(stream) {
				j.m.Destroy(stream, err)
			}
		}
	}})
}

// join returns a Duplex over two streams, either of which may be nil.
func (m *Module) join(from, to *js.Object) *js.Object {
	if from != nil && !can(from, "read") {
		from = m.wrap(from, nil)
	}
	reads, writes := m.IsReadable(from), m.IsWritable(to)
	j := m.newJoint(from, to, reads, writes)
	watch := func(stream, other *js.Object, open *bool) {
		m.Finished(stream, Watch{}, func(err js.Value) {
			if *open = false; err != nil {
				m.Destroy(other, err)
			}
			j.innerEnded(err)
		})
	}
	if writes {
		watch(to, from, &writes)
		j.writeTo(to)
		m.Listen().On(to, "finish", func(js.Value) { fire(&j.finished, nil) })
	}
	if reads {
		watch(from, to, &reads)
		j.readFrom(from)
	}
	j.onDestroy(func() bool { return !reads && !writes }, to, from)
	return j.Object
}

// Compose is stream.compose.
func (m *Module) Compose(given []js.Value) *js.Object {
	switch len(given) {
	case 0:
		panic(m.rt.MissingArgs("streams"))
	case 1:
		return m.duplexFrom(given[0], "body")
	}
	stages, last := append([]js.Value(nil), given...), len(given)-1
	for _, i := range [...]int{0, last} {
		if js.IsFunction(stages[i]) {
			stages[i] = m.duplexFrom(stages[i], "body")
		}
	}
	readable := func(v js.Value) bool { return m.IsReadable(v) || isWebReadable(v) || isWebPair(v) }
	writable := func(v js.Value) bool { return m.IsWritable(v) || isWebWritable(v) || isWebPair(v) }
	for i, stage := range stages {
		switch name := fmt.Sprintf("streams[%d]", i); {
		case !IsNodeStream(stage) && !isWeb(stage):
		case i < last && !readable(stage):
			panic(m.rt.InvalidArgValue(name, given[i], "must be readable"))
		case i > 0 && !writable(stage):
			panic(m.rt.InvalidArgValue(name, given[i], "must be writable"))
		}
	}
	var j *joint
	over := false
	tail := js.AsObject(m.Pipeline(stages, nil, func(_, err js.Value) {
		over = true
		if j.innerEnded(err); j.R.Disabled && j.W.Disabled {
			j.Invoke("destroy")
		}
	}))
	head := js.AsObject(stages[0])
	j = m.newJoint(tail, head, readable(tail), writable(head))
	if !j.W.Disabled {
		j.writeTo(head)
		m.Finished(webSide(tail, "readable"), Watch{}, func(js.Value) { fire(&j.finished, nil) })
	}
	if !j.R.Disabled {
		j.readFrom(tail)
	}
	j.onDestroy(func() bool { return over }, tail)
	return j.Object
}
