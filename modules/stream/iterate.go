package stream

// This file turns readable streams into async iterators, and iterables into readable streams.

import js "github.com/gonode/gonode/runtime/engine"

func (m *Module) defineIteration() {
	m.iterate = m.Readable.SymbolMethod(js.SymAsyncIterator, 0, func(c js.Call) js.Value { return m.iterator(c.This.ToObject(m.rt.VM), true) })
	m.Readable.Method("iterator", 1, func(c js.Call) js.Value {
		options := m.rt.CheckOptions(c.Argument(0), "options")
		return m.iterator(c.This.ToObject(m.rt.VM), js.Get(options, "destroyOnReturn") != js.False)
	})
	m.Readable.Static.Method("from", 2, func(c js.Call) js.Value { return m.From(c.Argument(0), js.AsObject(c.Argument(1))) })
	m.Readable.Static.Method("wrap", 2, func(c js.Call) js.Value { return m.wrap(c.Argument(0).ToObject(m.rt.VM), js.AsObject(c.Argument(1))) })
}

// merge returns { ...a, ...b }. Either may be nil.
func (m *Module) merge(a, b *js.Object) *js.Object {
	merged := m.rt.NewObject()
	m.rt.Call(m.rt.Intrinsic("Object.assign"), js.Undefined, merged, js.Or(a, js.Undefined), js.Or(b, js.Undefined))
	return merged
}

var objectModeShape = js.NewShape("objectMode")

func (m *Module) objectMode() *js.Object { return m.rt.Record(objectModeShape, js.True) }

func (m *Module) wrap(old, options *js.Object) *js.Object {
	mode := coalesce(js.Get(old, "readableObjectMode"), js.Get(old, "objectMode"), js.True)
	s := m.InitReadable(m.Readable.New(), m.merge(m.rt.Record(objectModeShape, mode), options))
	m.Implement(m.rt.On(s.Object), Hooks{Destroy: func(_ *Stream, err js.Value, done Done) {
		m.Destroy(old, err)
		done(err)
	}})
	s.R.wrap(old)
	return s.Object
}

// A reader takes a stream's chunks for its async iterator.
type reader struct {
	m         *Module
	stream    *js.Object
	destroys  bool // when the consumer leaves early
	listeners *Listeners
	unwatch   func()
	waiting   Result
	over      bool
	err       js.Value
}

func (m *Module) iterator(stream *js.Object, destroys bool) *js.Object {
	if !can(stream, "read") {
		stream = m.wrap(stream, m.objectMode())
	}
	r := &reader{m: m, stream: stream, destroys: destroys}
	iterator := m.Generate(Source{Next: r.next, Stop: r.stop})
	js.Put(iterator, "stream", stream)
	return iterator
}

func (r *reader) next(give Result) {
	if r.listeners == nil {
		r.listeners = r.m.Listen()
		r.listeners.On(r.stream, "readable", r.wake)
		r.unwatch = r.m.Finished(r.stream, Watch{Writable: js.False}, func(err js.Value) {
			r.over, r.err = true, err
			r.wake(nil)
		})
	}
	chunk := js.Null
	if ex := r.m.rt.Try(func() {
		if !has(r.stream, "destroyed") {
			chunk = r.m.rt.Invoke(r.stream, "read")
		}
	}); ex != nil {
		give(nil, r.leave(ex.Value()))
		return
	}
	switch {
	case js.BrandOf(chunk) == js.BrandPromise:
		r.m.Await(chunk, func(value, err js.Value) {
			if err != nil {
				err = r.leave(err)
			}
			give(value, err)
		})
	case chunk != js.Null:
		give(chunk, nil)
	case r.over:
		give(nil, r.leave(nil))
	default:
		r.waiting = give
	}
}

func (r *reader) wake(js.Value) {
	if give := r.waiting; give != nil {
		r.waiting = nil
		r.m.rt.QueueMicrotask(func() { r.next(give) })
	}
}

func (r *reader) stop(cause js.Value, done Done) {
	if r.listeners != nil {
		cause = r.leave(cause)
	}
	done(cause)
}

// leave lets go of the stream, and returns the error to end with.
func (r *reader) leave(cause js.Value) js.Value {
	err := r.m.aggregate(r.err, cause)
	if (err != nil || r.destroys) && (!r.over && err == nil || has(js.Get(r.stream, "_readableState"), "autoDestroy")) {
		r.m.Destroy(r.stream, nil)
	} else {
		r.listeners.Remove()
		r.unwatch()
	}
	return err
}

// From is Readable.from. options may be nil.
func (m *Module) From(iterable js.Value, options *js.Object) *js.Object {
	return m.newFed(m.Readable.New(), iterable, options, m.InitReadable).Object
}

// fromSource is From for a Source.
func (m *Module) fromSource(source Source) *js.Object {
	s := m.InitReadable(m.Readable.New(), m.rt.Record(feedShape, js.True, js.Int(1)))
	started, over := false, false
	give := func(value, err js.Value) {
		switch over = value == nil; {
		case err != nil:
			s.Invoke("destroy", err)
		case over:
			s.R.Push(js.Null)
		case value == js.Null:
			s.Invoke("destroy", m.nullValue())
		default:
			s.R.Push(value)
		}
	}
	m.Implement(m.rt.On(s.Object), Hooks{
		Read: func(*Stream, int) {
			started = true
			source.Next(give)
		},
		Destroy: func(_ *Stream, cause js.Value, done Done) {
			if !started || over {
				done(cause)
			} else {
				source.Stop(cause, func(err js.Value) { done(js.Or(err, cause)) })
			}
		},
	})
	return s.Object
}

// A feeder pushes an iterator's values into a stream.
type feeder struct {
	*Stream
	iterator    *js.Object
	async, busy bool
}

var feedShape = js.NewShape("objectMode", "highWaterMark")

func (m *Module) newFed(this *js.Object, iterable js.Value, options *js.Object, init func(this, options *js.Object) *Stream) *Stream {
	if js.IsString(iterable) || m.rt.IsBuffer(iterable) {
		s := init(this, m.merge(m.objectMode(), options))
		m.Implement(m.rt.On(this), Hooks{Read: func(s *Stream, _ int) {
			s.R.InvokePush(iterable)
			s.R.InvokePush(js.Null)
		}})
		return s
	}
	f := &feeder{async: isAsyncIterable(iterable)}
	key := js.SymIterator
	if f.async {
		key = js.SymAsyncIterator
	} else if !IsIterable(iterable) {
		panic(m.rt.InvalidArgType("iterable", iterable, "Iterable"))
	}
	f.iterator = m.rt.Call(js.Get(js.AsObject(iterable), key), iterable).ToObject(m.rt.VM)
	f.Stream = init(this, m.merge(m.rt.Record(feedShape, js.True, js.Int(1)), options))
	m.Implement(m.rt.On(this), Hooks{Destroy: f.close, Read: func(*Stream, int) {
		if !f.busy {
			f.busy = true
			f.feed()
		}
	}})
	return f.Stream
}

// feed pushes values until the stream is full or one must be waited for.
func (f *feeder) feed() {
	f.m.attempt(f.failed, func() {
		for {
			step := f.rt.Invoke(f.iterator, "next")
			if f.async {
				f.m.Await(step, f.after(f.pushStep))
				return
			}
			if !f.pushStep(step) {
				return
			}
		}
	})
}

func (f *feeder) failed(err js.Value) { f.Invoke("destroy", err) }

// after returns a Result that pushes what was waited for, and feeds on if there is room.
func (f *feeder) after(push func(js.Value) bool) Result {
	return func(v, err js.Value) {
		if err != nil {
			f.failed(err)
			return
		}
		f.m.attempt(f.failed, func() {
			if push(v) {
				f.feed()
			}
		})
	}
}

func (f *feeder) pushStep(step js.Value) bool {
	value, done := f.rt.Unpack(step)
	switch {
	case done:
		f.R.InvokePush(js.Null)
	case !f.async && can(value, "then"):
		f.m.Await(value, f.after(f.pushValue))
	default:
		return f.pushValue(value)
	}
	return false
}

func (f *feeder) pushValue(value js.Value) bool {
	if value == js.Null {
		f.busy = false
		panic(f.m.nullValue())
	}
	f.busy = f.R.InvokePush(value)
	return f.busy
}

// close ends the iterator: by throwing the error into it if there is one, and then by return.
func (f *feeder) close(_ *Stream, cause js.Value, done Done) {
	finish := func(_, err js.Value) { f.rt.NextTick(func() { done(js.Or(err, cause)) }) }
	call := func(method string, args []js.Value, then func(over bool)) {
		f.m.AwaitCall(func() js.Value { return f.rt.Invoke(f.iterator, method, args...) }, func(step, err js.Value) {
			if err != nil {
				finish(nil, err)
				return
			}
			f.m.Await(get(step, "value"), func(_, err js.Value) {
				if err != nil {
					finish(nil, err)
				} else {
					then(has(step, "done"))
				}
			})
		})
	}
	leave := func(over bool) {
		if over || !can(f.iterator, "return") {
			f.m.Await(js.Undefined, finish)
		} else {
			call("return", nil, func(bool) { f.m.Await(js.Undefined, finish) })
		}
	}
	if cause != nil && can(f.iterator, "throw") {
		call("throw", []js.Value{cause}, leave)
	} else {
		leave(false)
	}
}
