package fs

// This file runs a task in each of an operation's forms.

import (
	"context"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/fs/disk"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type form uint8

const (
	syncForm form = iota
	callbackForm
	promiseForm
)

// A result makes an operation's value, back on the runtime's goroutine. Nil stands for no value.
type result func(*worker) js.Value

// A task is the blocking part of an operation.
type task struct {
	// work must not touch JavaScript, except inside a question to the worker's ask.
	work func(*worker) (result, error)
	// fd is the descriptor to work on.
	fd int
	// opens says that fd is path, opened before work and closed after it. The opening takes a trip
	// through the pool of its own, so that reading a file waits behind jobs that were queued later, as
	// on Node.
	opens       bool
	path        disk.Path
	flags, mode int
	// signal, if set, also brings that first trip, in which the script can still abort.
	signal *js.Object
	// buffer is what a read or a write gives back beside its count.
	buffer js.Value
	// asks says that work calls ask.
	asks bool
	// cleanup, if set, runs on the runtime's goroutine after work on the pool has ended in any way.
	cleanup func()

	// The commonest operations keep their options here and their findings in the worker, so that they
	// need no closures.
	bigint, optional, asText bool
	encoding                 bind.Encoding
}

// A worker is what a task's work is given.
type worker struct {
	context.Context
	task
	m    *module
	info disk.Info
	data []byte
	// room is the module's own if work has the runtime's goroutine, and otherwise nil.
	room *disk.Room
	pace disk.Pace
	// ask has the runtime's goroutine run question, and reports whether the answer is truthy. Except
	// in the synchronous form, the answer may be a promise.
	ask func(question func() js.Value) (bool, error)
}

// do returns a task that has no value.
func do(work func() error) task {
	return task{work: func(*worker) (result, error) { return nil, work() }}
}

// A run is one performance of a task.
type run struct {
	worker
	kind   string
	result result
	err    error
	forget func()
	claim  func() bool
	done   stream.Result
}

func (r *run) open() {
	if !r.opens {
		return
	}
	if r.fd, r.err = disk.Open(r.path, r.flags, r.mode); r.err == nil && r.done != nil { // only a run on the pool can be abandoned
		r.claim = r.m.inTransit(r.fd)
	}
}

func (r *run) perform() {
	if r.claim != nil && !r.claim() {
		r.err = context.Canceled
		return
	}
	if r.err = r.Err(); r.err == nil {
		r.result, r.err = r.work(&r.worker)
	}
	if r.opens {
		if err := disk.Close(r.fd, r.pace); r.err == nil {
			r.err = err
		}
	}
}

// value returns the task's value, which is nil if it has none, or throws its error.
func (r *run) value() js.Value {
	switch {
	case r.err != nil:
		panic(r.m.errorOf(r.err))
	case r.result == nil:
		return nil
	}
	return r.result(&r.worker)
}

// A foreground is the memory of a synchronous call, which the next one uses again.
type foreground struct {
	run
	args args
	room disk.Room
}

// runNow performs a task on the runtime's own goroutine.
func (m *module) runNow(t task) js.Value {
	return m.synchronous(func(*args) task { return t })(js.Call{})
}

// synchronous returns the form of an operation that runs on the runtime's own goroutine.
func (m *module) synchronous(plan func(*args) task) js.Func {
	return func(c js.Call) js.Value {
		f := m.idle
		if m.idle = nil; f == nil {
			f = &foreground{args: args{module: m, form: syncForm}}
		}
		defer func() { f.run, f.args.values, m.idle = run{}, nil, f }()
		r := &f.run
		f.args.values = c.Arguments
		r.task = plan(&f.args)
		r.Context, r.m, r.room = m.rt.Loop.Context(), m, &f.room
		if m.rt.OwnsProcess {
			r.pace = disk.Direct
		}
		if r.asks {
			r.ask = m.askNow
		}
		if r.open(); r.err == nil {
			r.perform()
		}
		return js.Or(r.value(), js.Undefined)
	}
}

func (m *module) askNow(question func() js.Value) (yes bool, err error) {
	if ex := m.rt.Try(func() { yes = question().ToBoolean() }); ex != nil {
		err = thrown{ex.Value()}
	}
	return yes, err
}

// start performs a task on the pool.
func (m *module) start(t task, f form, done stream.Result) {
	if events.Aborted(t.signal) {
		done(nil, events.AbortError(m.rt, t.signal))
		return
	}
	r := &run{done: done, kind: "FSReqCallback", worker: worker{Context: m.rt.Loop.Context(), task: t, m: m}}
	if f == promiseForm {
		r.kind = "FSReqPromise"
	}
	if t.signal != nil {
		ctx, cancel := context.WithCancel(r.Context)
		remove := events.OnAbort(m.rt, t.signal, cancel)
		r.Context, r.forget = ctx, func() { remove(); cancel() }
	}
	if !t.opens && t.signal == nil {
		r.opened()
	} else {
		m.rt.Work(r.kind, r.open, r.opened)
	}
}

func (r *run) opened() {
	switch {
	case r.err != nil:
		r.finish()
	case r.asks:
		r.converse()
	default:
		r.m.rt.Work(r.kind, r.perform, r.finish)
	}
}

func (r *run) finish() {
	if r.forget != nil {
		r.forget()
	}
	if r.cleanup != nil {
		r.cleanup()
	}
	var value js.Value
	if events.Aborted(r.signal) {
		r.done(nil, events.AbortError(r.m.rt, r.signal))
	} else if ex := r.m.rt.Try(func() { value = r.value() }); ex != nil {
		r.done(nil, ex.Value())
	} else {
		r.done(value, nil)
	}
}

// converse performs a task that asks questions. It has a goroutine of its own, which holds a thread
// of the pool only between questions: the script may need the pool to find its answer.
func (r *run) converse() {
	type answer struct {
		yes bool
		err error
	}
	questions, answers := make(chan func() js.Value, 1), make(chan answer, 1)
	r.ask = func(question func() js.Value) (bool, error) {
		questions <- question
		select {
		case a := <-answers:
			return a.yes, a.err
		case <-r.m.rt.Loop.Context().Done():
			return false, context.Canceled
		}
	}
	var proceed func(resume func())
	proceed = func(resume func()) {
		var question func() js.Value
		r.m.rt.Work(r.kind, func() {
			resume()
			question = <-questions
		}, func() {
			if question == nil {
				r.finish()
				return
			}
			stream.Load(r.m.rt).AwaitCall(question, func(value, err js.Value) {
				a := answer{yes: err == nil && value.ToBoolean()}
				if err != nil {
					a.err = thrown{err}
				}
				proceed(func() { answers <- a })
			})
		})
	}
	proceed(func() {
		go func() {
			defer close(questions)
			r.perform()
		}()
	})
}

// function returns one form of an operation.
func (m *module) function(op operation, f form) *js.Object {
	var fn *js.Object
	switch f {
	case syncForm:
		fn = m.rt.NewFunction(op.name+"Sync", op.length, m.synchronous(op.plan))
	case callbackForm:
		fn = m.rt.NewFunction(op.name, op.length+1, func(c js.Call) js.Value { return m.callBack(op, c) })
		if op.fields != nil {
			js.Define(fn, m.promisifyKey(), m.rt.NewFunction(op.name, op.length, func(c js.Call) js.Value {
				return m.rt.Async(func(d *js.Deferred) {
					t := op.plan(m.args(c, f))
					m.start(t, f, func(count, err js.Value) {
						stream.Settle(d)(m.rt.Record(js.NewShape(op.fields...), count, t.buffer), err)
					})
				})
			}), js.Configurable)
		}
	case promiseForm:
		return m.rt.NewFunction(op.name, op.length, func(c js.Call) js.Value {
			if h := js.State[*handle](c.Argument(0)); h != nil && op.takesPaths() {
				return h.call(op, c.Arguments[1:])
			}
			return m.rt.Async(func(d *js.Deferred) { m.start(op.plan(m.args(c, f)), f, stream.Settle(d)) })
		})
	}
	if op.name == "realpath" {
		js.Put(fn, "native", m.function(operation{name: "native", length: 2, plan: nativeRealpath}, f))
	}
	return fn
}

// callBack is the callback form. The callback is the last function, wherever optional arguments leave it.
func (m *module) callBack(op operation, c js.Call) js.Value {
	a, callback := m.args(c, callbackForm), c.Argument(max(min(op.length, len(c.Arguments)-1), 1))
	for i := min(op.length, len(c.Arguments)-1); i > 0; i-- {
		if js.IsFunction(c.Arguments[i]) {
			a.values, callback = c.Arguments[:i], c.Arguments[i]
			break
		}
	}
	t := op.plan(a)
	if op.name == "close" && callback == js.Undefined {
		callback = m.listener(func(c js.Call) {
			if c.Argument(0) != js.Null {
				panic(c.Argument(0))
			}
		})
	}
	if op.name == "opendir" {
		m.rt.CheckFunction(callback, "callback")
	}
	m.rt.CheckFunction(callback, "cb")
	buffer := t.buffer
	m.start(t, callbackForm, func(value, err js.Value) {
		switch {
		case buffer != nil:
			m.rt.Call(callback, js.Undefined, js.Or(err, js.Null), js.Or(value, js.Int(0)), buffer)
		case value == nil:
			m.rt.Call(callback, js.Undefined, js.Or(err, js.Null))
		default:
			m.rt.Call(callback, js.Undefined, js.Null, value)
		}
	})
	return js.Undefined
}
