package stream

import (
	"github.com/gonode/gonode/modules/events"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Watch holds the options of Finished.
type Watch struct {
	// Readable and Writable say whether to wait for that side. When nil, it is waited for if the
	// stream has it.
	Readable, Writable js.Value
	// IgnoreErrors leaves the "error" event alone.
	IgnoreErrors bool
	Signal       *js.Object
}

// A watcher waits until a stream is over: each side has ended and, if "close" is going to come, it
// has come.
type watcher struct {
	m         *Module
	stream    *js.Object
	done      Done
	listeners *Listeners
	// reads and writes are the sides that are watched, and read and written those that have ended.
	reads, writes, read, written bool
	awaitsClose                  bool
}

// Finished is stream.finished. It calls done once, and returns a function that stops the watching.
func (m *Module) Finished(v js.Value, options Watch, done Done) (stop func()) {
	w := &watcher{m: m, stream: js.AsObject(v), listeners: m.Listen()}
	context, forget := m.rt.Context(), func() {}
	w.done = func(err js.Value) {
		forget()
		outer := m.rt.SetContext(context)
		defer m.rt.SetContext(outer)
		done(err)
	}
	stop = func() {
		w.done = nil
		forget()
		w.listeners.Remove()
	}
	switch {
	case IsNodeStream(v):
		w.watch(options)
	case isWebReadable(v) || isWebWritable(v):
		closed := get(js.Get(w.stream, m.rt.SymbolFor("nodejs.webstream.isClosedPromise")), "promise")
		m.Await(closed, func(_, err js.Value) { m.rt.NextTick(func() { w.report(err) }) })
	default:
		panic(m.rt.InvalidArgType("stream", v, "ReadableStream", "WritableStream", "Stream"))
	}
	if signal := options.Signal; signal != nil {
		abort := func() {
			w.listeners.Remove()
			w.report(m.aborted(signal))
		}
		if has(signal, "aborted") {
			m.rt.NextTick(abort)
		} else {
			forget = events.OnAbort(m.rt, signal, abort)
		}
	}
	return stop
}

func (w *watcher) report(err js.Value) {
	if done := w.done; done != nil {
		w.done = nil
		done(err)
	}
}

func (w *watcher) watch(options Watch) {
	s := w.stream
	readable, writable := hasReadableSide(s), hasWritableSide(s)
	w.reads = coalesce(js.Or(options.Readable, js.Null), js.Bool(readable)).ToBoolean()
	w.writes = coalesce(js.Or(options.Writable, js.Null), js.Bool(writable)).ToBoolean()
	w.read, w.written = readable && readEnded(s, true), writable && writeEnded(s)
	w.awaitsClose = w.reads == readable && w.writes == writable && willClose(s)

	finished := func(js.Value) { w.ended(&w.written, "readable", w.reads, w.read) }
	w.watchOldStream(finished)
	w.listeners.On(s, "end", func(js.Value) { w.ended(&w.read, "writable", w.writes, w.written) })
	w.listeners.On(s, "finish", finished)
	if !options.IgnoreErrors {
		w.listeners.On(s, "error", func(err js.Value) { w.report(errorOf(err)) })
	}
	w.listeners.On(s, "close", w.closed)

	if isClosed(s) {
		w.m.rt.NextTick(func() { w.closed(nil) })
	} else if w.isOver() {
		w.m.rt.NextTick(func() { w.report(errorIn(s)) })
	}
}

// watchOldStream listens for the events that HTTP messages and streams without state end with.
func (w *watcher) watchOldStream(finished func(js.Value)) {
	s := w.stream
	if isRequest(s) {
		w.listeners.On(s, "complete", finished)
		if !w.awaitsClose {
			w.listeners.On(s, "abort", w.closed)
		}
		follow := func(js.Value) { w.listeners.On(js.Get(s, "req").ToObject(w.m.rt.VM), "finish", finished) }
		if has(s, "req") {
			follow(nil)
		} else {
			w.listeners.On(s, "request", follow)
		}
	} else if w.writes && !has(s, "_writableState") {
		for _, event := range [...]string{"end", "close"} {
			w.listeners.On(s, event, func(js.Value) {
				if !has(s, "writable") {
					finished(nil)
				}
			})
		}
	}
	if !w.awaitsClose && js.IsBoolean(js.Get(s, "aborted")) {
		w.listeners.On(s, "aborted", w.closed)
	}
}

// ended takes note of one side's end, given the name and the state of the other.
func (w *watcher) ended(side *bool, other string, otherWatched, otherEnded bool) {
	*side = true
	w.awaitsClose = w.awaitsClose && !has(w.stream, "destroyed")
	if w.awaitsClose && (otherWatched || !has(w.stream, other)) {
		return
	}
	if !otherWatched || otherEnded {
		w.report(nil)
	}
}

func (w *watcher) closed(js.Value) {
	s := w.stream
	err := errorIn(s)
	cutRead := w.reads && !w.read && hasReadableSide(s) && can(s, "pause", "resume") && !readEnded(s, true)
	if err == nil && w.done != nil && (cutRead || w.writes && !w.written && !writeEnded(s)) {
		err = w.m.PrematureClose()
	}
	w.report(err)
}

// isOver reports whether the events to wait for have already gone by.
func (w *watcher) isOver() bool {
	s := w.stream
	reading, writing := js.Get(s, "_readableState"), js.Get(s, "_writableState")
	switch m := w.m; {
	case has(writing, "errorEmitted") || has(reading, "errorEmitted"):
		return !w.awaitsClose
	case !w.reads && (w.written || m.isWritable(s) == js.False) && (!w.awaitsClose || m.IsReadable(s)) && !has(writing, "pendingcb"),
		!w.writes && (w.read || m.isReadable(s) == js.False) && (!w.awaitsClose || m.IsWritable(s)):
		return true
	}
	return reading.ToBoolean() && has(s, "req") && has(s, "aborted")
}

func errorIn(s *js.Object) js.Value {
	err := coalesce(js.Get(s, "writableErrored"), js.Get(s, "readableErrored"), inState(s, "errored"))
	if js.IsBoolean(err) {
		return nil
	}
	return errorOf(err)
}

func isClosed(s *js.Object) bool {
	if closed := js.Get(s, "closed"); js.IsBoolean(closed) {
		return closed == js.True
	}
	return inState(s, "closed") == js.True
}

func willClose(s *js.Object) bool {
	state := coalesce(js.Get(s, "_writableState"), js.Get(s, "_readableState"))
	if !state.ToBoolean() {
		return js.IsBoolean(js.Get(s, "_sent100")) // a server's response
	}
	return has(state, "autoDestroy") && has(state, "emitClose") && get(state, "closed") == js.False
}

func (m *Module) watchOptions(v js.Value) Watch {
	if js.IsNullish(v) {
		return Watch{}
	}
	options := m.rt.CheckObject(v, "options")
	return Watch{
		Readable: js.Get(options, "readable"), Writable: js.Get(options, "writable"),
		IgnoreErrors: js.Get(options, "error") == js.False, Signal: m.rt.CheckSignal(js.Get(options, "signal"), "options.signal"),
	}
}

func (m *Module) finished(c js.Call) js.Value {
	stream, options, callback := c.Argument(0), c.Argument(1), c.Argument(2)
	if len(c.Arguments) == 2 {
		options, callback = js.Undefined, options
	}
	watch := m.watchOptions(options)
	m.rt.CheckFunction(callback, "callback")
	stop := m.Finished(stream, watch, func(err js.Value) {
		if err == nil {
			m.rt.Call(callback, stream)
		} else {
			m.rt.Call(callback, stream, err)
		}
	})
	return m.Callback(func(js.Value) { stop() })
}

// addAbortSignal destroys a stream when a signal aborts.
func (m *Module) addAbortSignal(v, stream js.Value) {
	signal := m.rt.CheckSignal(js.Or(v, js.Null), "signal")
	if !IsNodeStream(stream) && !isWeb(stream) {
		panic(m.rt.InvalidArgType("stream", stream, "ReadableStream", "WritableStream", "Stream"))
	}
	abort := func() {
		method := get(stream, "destroy")
		if !IsNodeStream(stream) {
			method = js.Get(js.AsObject(stream), m.rt.SymbolFor("nodejs.webstream.controllerErrorFunction"))
		}
		m.rt.Call(method, stream, m.aborted(signal))
	}
	if has(signal, "aborted") {
		abort()
		return
	}
	forget := events.OnAbort(m.rt, signal, abort)
	m.Finished(stream, Watch{}, func(js.Value) { forget() })
}
