package webstream

import (
	js "github.com/gonode/gonode/runtime/engine"
)

// A transformer's functions may each return a promise to wait for, or nil.
type transformer struct {
	transform func(chunk js.Value) js.Value
	flush     func() js.Value
	cancel    func(reason js.Value) js.Value
}

// A transform is the state of a TransformStream: a writable side that waits until the readable side is read.
type transform struct {
	transformer
	m        *Module
	object   *js.Object
	readable *Readable
	writable *Writable
	// backpressure says that the readable side has not asked for more, and changed is resolved when that changes.
	backpressure bool
	changed      *js.Deferred
	// finished is the promise of the one flush or cancel.
	finished *js.Deferred
}

type transformControl struct{ *transform }

// connect makes the two sides, which begin once started has settled.
func (t *transform) connect(started js.Value, writes, reads Strategy) {
	t.backpressure = true
	t.writable = t.m.NewWritable(Sink{Strategy: writes, Start: func(*Writable) js.Value { return started }, Write: t.write, Close: t.close, Abort: t.abort})
	t.readable = t.m.NewReadable(Source{Strategy: reads, Start: func(*Readable) js.Value { return started }, Cancel: t.cancelled, Pull: func(*Readable) js.Value {
		t.setBackpressure(false)
		return t.change()
	}})
}

func (t *transform) change() *js.Object {
	if t.changed == nil {
		t.changed = t.m.rt.NewPromise()
	}
	return t.changed.Promise
}

func (t *transform) setBackpressure(on bool) {
	if t.backpressure = on; t.changed != nil {
		t.changed.Resolve(js.Undefined)
		t.changed = nil
	}
}

func (t *transform) write(chunk js.Value) js.Value {
	d := t.m.rt.NewPromise()
	perform := func(js.Value) {
		if t.writable.state == erroring {
			d.Reject(t.writable.err)
			return
		}
		t.m.upon(func() js.Value { return t.transform(chunk) }, func(err js.Value) {
			if err != nil {
				t.fail(err)
			}
			settler(d)(err)
		})
	}
	if t.backpressure {
		t.m.rt.Await(t.change(), perform, perform)
	} else {
		perform(nil)
	}
	return d.Promise
}

func (t *transform) enqueue(chunk js.Value) {
	if !t.readable.Accepts() {
		panic(t.m.invalidState("Unable to enqueue"))
	}
	if ex := t.m.rt.Try(func() { t.readable.Enqueue(chunk) }); ex != nil {
		t.failWrites(ex.Value())
		panic(t.readable.err)
	}
	if !t.readable.Wants() && !t.backpressure {
		t.setBackpressure(true)
	}
}

func (t *transform) fail(err js.Value) {
	t.readable.Error(err)
	t.failWrites(err)
}

func (t *transform) failWrites(err js.Value) {
	if t.writable.Error(err); t.backpressure {
		t.setBackpressure(false)
	}
}

// finish runs the transformer's last step, unless one has begun. then passes the outcome to the other
// side, and returns the error to end with.
func (t *transform) finish(step func() js.Value, then func(err js.Value) js.Value) js.Value {
	if t.finished == nil {
		t.finished = t.m.rt.NewPromise()
		t.m.upon(step, func(err js.Value) { settler(t.finished)(then(err)) })
	}
	return t.finished.Promise
}

func either(first, second js.Value) js.Value {
	if first != nil {
		return first
	}
	return second
}

func (t *transform) close() js.Value {
	return t.finish(t.flush, func(err js.Value) js.Value {
		if err != nil {
			t.readable.Error(err)
		}
		t.readable.Close()
		return either(err, t.readable.err)
	})
}

func (t *transform) abort(reason js.Value) js.Value {
	return t.finish(func() js.Value { return t.cancel(reason) }, func(err js.Value) js.Value {
		outcome := either(err, t.readable.err)
		t.readable.Error(either(err, reason))
		return outcome
	})
}

func (t *transform) cancelled(reason js.Value) js.Value {
	return t.finish(func() js.Value { return t.cancel(reason) }, func(err js.Value) js.Value {
		if err == nil && t.writable.state == errored {
			return t.writable.err
		}
		t.failWrites(either(err, reason))
		return err
	})
}

func (m *Module) constructTransform(this *js.Object, c js.Call) {
	given := m.rt.CheckOptions(c.Argument(0), "transformer")
	writes, reads := m.strategy(c.Argument(1), "writableStrategy", 1), m.strategy(c.Argument(2), "readableStrategy", 0)
	for _, key := range [...]string{"readableType", "writableType"} {
		if kind := js.Get(given, key); kind != js.Undefined {
			panic(m.rt.InvalidArgRange("transformer."+key, kind, "is invalid"))
		}
	}
	t, started := &transform{m: m, object: this}, m.rt.NewPromise()
	controller := js.Attach(m.transformController.New(), transformControl{t})
	start, convert := m.method(given, "transformer", "start"), m.method(given, "transformer", "transform")
	flush, cancel := m.method(given, "transformer", "flush"), m.method(given, "transformer", "cancel")
	t.transformer = transformer{
		transform: func(chunk js.Value) js.Value { return convert(chunk, controller) },
		flush:     func() js.Value { return flush(controller) },
		cancel:    func(reason js.Value) js.Value { return cancel(reason) },
	}
	if js.Get(given, "transform") == js.Undefined {
		t.transform = func(chunk js.Value) js.Value {
			t.enqueue(chunk)
			return nil
		}
	}
	t.connect(started.Promise, writes, reads)
	js.Attach(this, t)
	started.Resolve(start(controller))
}

func (m *Module) defineTransform() {
	class, k := newClass[*transform](m, "TransformStream", 0, m.constructTransform)
	m.transform = class
	k.Getter("readable", func(t *transform) js.Value { return t.readable.Object })
	k.Getter("writable", func(t *transform) js.Value { return t.writable.Object })
	k.show(func(t *transform) []js.Value {
		return []js.Value{t.readable.Object, t.writable.Object, js.Bool(t.backpressure)}
	}, "readable", "writable", "backpressure")

	class, control := newClass[transformControl](m, "TransformStreamDefaultController", 0, nil)
	m.transformController = class
	control.Getter("desiredSize", func(t transformControl) js.Value { return t.readable.desiredSize() })
	control.Void("enqueue", 0, func(t transformControl, c js.Call) { t.enqueue(c.Argument(0)) })
	control.Void("error", 0, func(t transformControl, c js.Call) { t.fail(c.Argument(0)) })
	control.Void("terminate", 0, func(t transformControl, _ js.Call) {
		t.readable.Close()
		t.failWrites(m.invalidState("TransformStream has been terminated"))
	})
	control.show(func(t transformControl) []js.Value { return []js.Value{t.object} }, "stream")
}
