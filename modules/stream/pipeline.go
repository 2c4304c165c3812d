package stream

// A pipeline joins stages (streams, web streams, iterables and functions) by links. It calls back
// when every link has reported, and the first error destroys every stream in it.

import (
	"fmt"

	"github.com/gonode/gonode/modules/events"
	js "github.com/gonode/gonode/runtime/engine"
)

type pipeline struct {
	m        *Module
	done     Result
	err      js.Value
	value    js.Value
	open     int // reports still to come
	destroys []Done
	// release frees a last stream that can still be read, so that it can be used further.
	release []func()
	signal  *events.Signal // made for the first stage that is a function
	aborted bool
	forget  func()
}

func (m *Module) pipeline(c js.Call) js.Value {
	stages := js.Rest(c, 0)
	callback := m.rt.CheckFunction(c.Argument(max(len(stages)-1, 0)), "streams[stream.length - 1]")
	return m.Pipeline(stages[:len(stages)-1], nil, func(value, err js.Value) {
		m.rt.Call(callback, js.Undefined, js.Or(err, js.Undefined), js.Or(value, js.Undefined))
	})
}

// Pipeline is stream.pipeline, and returns the last stream. options, which may be nil, has signal
// and end.
func (m *Module) Pipeline(stages []js.Value, options *js.Object, done Result) js.Value {
	if len(stages) == 1 && js.IsArray(stages[0]) {
		stages = js.Elements(js.AsObject(stages[0]))
	}
	if len(stages) < 2 {
		panic(m.rt.MissingArgs("streams"))
	}
	p := &pipeline{m: m, done: done}
	signal := m.rt.CheckSignal(js.Get(options, "signal"), "options.signal")
	abort := func() { p.fail(m.aborted(signal)) }
	p.forget = events.OnAbort(m.rt, signal, abort)

	var output js.Value
	for i, stage := range stages {
		last := i == len(stages)-1
		end := !last || js.Get(options, "end") != js.False
		if IsNodeStream(stage) {
			if !last && (has(stages[i+1], "closed") || has(stages[i+1], "destroyed")) {
				panic(m.rt.Error("ERR_STREAM_UNABLE_TO_PIPE", "Cannot pipe to a closed or destroyed stream"))
			}
			p.adopt(js.AsObject(stage), i == 0, last, end)
		}
		switch {
		case i == 0:
			output = p.source(stage)
		case js.IsFunction(stage) && last:
			output = p.sink(p.apply(stage, output), end)
		case js.IsFunction(stage):
			if output = p.apply(stage, output); !isAsyncIterable(output) {
				panic(m.invalidReturn("AsyncIterable", fmt.Sprintf("transform[%d]", i-1), output))
			}
		default:
			output = p.link(output, stage, last, end)
		}
	}
	if events.Aborted(signal) {
		m.rt.NextTick(abort)
	}
	return output
}

// adopt makes a stream's errors the pipeline's and, if the pipeline owns it, the reverse too.
func (p *pipeline) adopt(stream *js.Object, first, last, owned bool) {
	listeners, reusable := p.m.Listen(), last && p.m.IsReadable(stream)
	if owned {
		if unwatch := p.own(stream, !last, !first); reusable {
			p.release = append(p.release, unwatch)
		}
	}
	listeners.On(stream, "error", func(err js.Value) {
		if err.ToBoolean() && !isConsequence(err) {
			p.fail(err)
		}
	})
	if reusable {
		p.release = append(p.release, listeners.Remove)
	}
}

// isConsequence tells the errors that come of tearing streams down, which hide no real cause.
func isConsequence(err js.Value) bool {
	return isAbortError(err) || hasCode(err, "ERR_STREAM_PREMATURE_CLOSE")
}

// own has a stream destroyed with the pipeline, unless its part is over by then.
func (p *pipeline) own(stream *js.Object, reads, writes bool) (unwatch func()) {
	over := false
	p.m.Listen().On(stream, "close", func(js.Value) { over = true })
	p.destroys = append(p.destroys, func(err js.Value) {
		if !over {
			over = true
			if err == nil {
				err = p.m.DestroyedError("pipe")
			}
			p.m.Destroy(stream, err)
		}
	})
	return p.m.Finished(stream, Watch{Readable: js.Bool(reads), Writable: js.Bool(writes)}, func(err js.Value) { over = err == nil })
}

func (p *pipeline) fail(err js.Value) { p.update(err, false) }

// expect returns the function with which a link reports.
func (p *pipeline) expect() Done {
	p.open++
	return func(err js.Value) {
		p.open--
		p.update(err, p.open == 0)
	}
}

func (p *pipeline) update(err js.Value, final bool) {
	if err != nil && (p.err == nil || isConsequence(p.err)) {
		p.err = err
	}
	if p.err == nil && !final {
		return
	}
	for len(p.destroys) > 0 {
		destroy := p.destroys[0]
		p.destroys = p.destroys[1:]
		destroy(p.err)
	}
	p.forget()
	if p.aborted = true; p.signal != nil {
		p.signal.Abort(js.Undefined)
	}
	if !final {
		return
	}
	if p.err == nil {
		for _, release := range p.release {
			release()
		}
	}
	value, err := p.value, p.err
	p.m.rt.NextTick(func() { p.done(value, err) })
}

var signalShape = js.NewShape("signal")

func (p *pipeline) options() *js.Object {
	if p.signal == nil {
		if p.signal = events.WebOf(p.m.rt).NewSignal(); p.aborted {
			p.signal.Abort(js.Undefined)
		}
	}
	return p.m.rt.Record(signalShape, p.signal.Object)
}

func (p *pipeline) source(stage js.Value) js.Value {
	switch {
	case js.IsFunction(stage):
		output := p.m.rt.Call(stage, js.Undefined, p.options())
		if !IsIterable(output) {
			panic(p.m.invalidReturn("Iterable, AsyncIterable or Stream", "source", output))
		}
		return output
	case IsIterable(stage) || hasReadableSide(stage) || isWebPair(stage):
		return stage
	}
	return p.m.duplexFrom(stage, "body")
}

func (p *pipeline) apply(f, input js.Value) js.Value {
	return p.m.rt.Call(f, js.Undefined, p.m.iterable(input, "Readable", "Iterable", "AsyncIterable"), p.options())
}

// iterable returns the output of a stage as something that for await accepts.
func (m *Module) iterable(v js.Value, expected ...string) js.Value {
	switch v = webSide(v, "readable"); {
	case IsIterable(v):
		return v
	case hasReadableSide(v):
		// An old stream is wrapped only when it is read, as nothing would hear the wrapper's errors before.
		var values Source
		return m.Generate(Source{Stop: func(cause js.Value, done Done) { values.Stop(cause, done) }, Next: func(give Result) {
			if values.Next == nil {
				values = m.Values(m.iterator(js.AsObject(v), true))
			}
			values.Next(give)
		}})
	}
	panic(m.rt.InvalidArgType("val", v, expected...))
}

// sink takes what a last stage that is a function returned, and gives it the form of a stream.
func (p *pipeline) sink(output js.Value, end bool) js.Value {
	m := p.m
	s := m.InitTransform(m.PassThrough.New(), m.objectMode())
	switch then := function(get(output, "then")); {
	case then != nil:
		expected := p.expect()
		report := func(err js.Value) { m.rt.NextTick(func() { expected(err) }) }
		m.rt.Call(then, output, m.events.Listener(func(c js.Call) {
			if p.value = c.Argument(0); !js.IsNullish(p.value) {
				s.Invoke("write", p.value)
			}
			if end {
				s.Invoke("end")
			}
			report(nil)
		}), m.Callback(func(err js.Value) {
			s.Destroy(err)
			report(err)
		}))
	case isAsyncIterable(webSide(output, "readable")):
		m.pump(webSide(output, "readable"), s.Object, end, p.expect())
	default:
		panic(m.invalidReturn("AsyncIterable or Promise", "destination", output))
	}
	p.release = append(p.release, p.own(s.Object, false, true))
	return s.Object
}

func (p *pipeline) link(input, stage js.Value, last, end bool) js.Value {
	m := p.m
	values := func() js.Value {
		return m.iterable(input, "Readable", "Iterable", "AsyncIterable", "ReadableStream", "TransformStream")
	}
	switch to := js.AsObject(stage); {
	case IsNodeStream(stage) && hasReadableSide(input):
		if unwatch := p.pipe(js.AsObject(input), to, end); last && m.IsReadable(stage) {
			p.release = append(p.release, unwatch)
		}
	case IsNodeStream(stage):
		m.pump(values(), to, end, p.expect())
	case isWeb(stage):
		m.pumpToWeb(values(), js.AsObject(webSide(stage, "writable")), end, p.expect())
	default:
		return m.duplexFrom(stage, "body")
	}
	return stage
}

var endShape = js.NewShape("end")

func (p *pipeline) pipe(from, to *js.Object, end bool) (unwatch func()) {
	m, listeners := p.m, p.m.Listen()
	read, written, ended := p.expect(), p.expect(), false
	listeners.On(to, "close", func(js.Value) {
		if !ended {
			p.fail(m.PrematureClose())
		}
	})
	// The pipeline does the ending itself, since pipe leaves the standard streams open.
	m.rt.Invoke(from, "pipe", to, m.rt.Record(endShape, js.False))
	finish := func(js.Value) {
		ended = true
		m.rt.Invoke(to, "end")
	}
	switch {
	case !end:
		written(nil)
	case readEnded(from, false):
		m.rt.NextTick(func() { finish(nil) })
	default:
		listeners.Once(from, "end", finish)
	}
	m.Finished(from, Watch{Readable: js.True, Writable: js.False}, func(err js.Value) {
		// Some streams close before they emit "end", though they have all their data.
		if state := js.Get(from, "_readableState"); hasCode(err, "ERR_STREAM_PREMATURE_CLOSE") && has(state, "ended") && !has(state, "errored") && !has(state, "errorEmitted") {
			listeners.Once(from, "end", func(js.Value) { read(nil) })
			listeners.Once(from, "error", read)
		} else {
			read(err)
		}
	})
	return m.Finished(to, Watch{Readable: js.False, Writable: js.True}, written)
}

// pump writes an iterable's values to a stream, waiting whenever that is full.
func (m *Module) pump(values js.Value, to *js.Object, end bool, done Done) {
	var failure js.Value
	var waiting Done
	wake := func(err js.Value) {
		if err != nil {
			failure = err
		}
		if then := waiting; then != nil {
			waiting = nil
			m.rt.QueueMicrotask(func() { then(failure) })
		}
	}
	wait := func(then Done) {
		if waiting = then; failure != nil {
			wake(nil)
		}
	}
	listeners := m.Listen()
	listeners.On(to, "drain", func(js.Value) { wake(nil) })
	unwatch := m.Finished(to, Watch{Readable: js.False}, wake)
	finish := func(err js.Value) {
		if err != nil {
			err = m.aggregate(failure, err)
		}
		done(err)
		unwatch()
		listeners.Remove()
	}
	write := func(chunk js.Value, step Step) {
		if m.rt.Invoke(to, "write", chunk).ToBoolean() {
			step(true, nil)
		} else {
			wait(func(err js.Value) { step(true, err) })
		}
	}
	start := func(err js.Value) {
		if err != nil {
			finish(err)
			return
		}
		m.Consume(m.Values(values), write, func(err js.Value) {
			if err != nil || !end {
				finish(err)
				return
			}
			m.attempt(finish, func() {
				m.rt.Invoke(to, "end")
				wait(finish)
			})
		})
	}
	if has(to, "writableNeedDrain") {
		wait(start)
	} else {
		start(nil)
	}
}

func (m *Module) pumpToWeb(values js.Value, to *js.Object, end bool, done Done) {
	writer := m.rt.Invoke(to, "getWriter").ToObject(m.rt.VM)
	finish := func(_, err js.Value) {
		if err == nil {
			done(nil)
			return
		}
		m.AwaitCall(func() js.Value { return m.rt.Invoke(writer, "abort", err) }, func(_, failure js.Value) { done(js.Or(failure, err)) })
	}
	m.Consume(m.Values(values), func(chunk js.Value, step Step) {
		m.Await(js.Get(writer, "ready"), func(_, err js.Value) {
			if err == nil { // a write that fails shows in the next ready, or in close
				m.AwaitCall(func() js.Value { return m.rt.Invoke(writer, "write", chunk) }, func(_, _ js.Value) {})
			}
			step(true, err)
		})
	}, func(err js.Value) {
		if err != nil {
			finish(nil, err)
			return
		}
		m.Await(js.Get(writer, "ready"), func(_, err js.Value) {
			if err != nil || !end {
				finish(nil, err)
			} else {
				m.AwaitCall(func() js.Value { return m.rt.Invoke(writer, "close") }, finish)
			}
		})
	})
}
