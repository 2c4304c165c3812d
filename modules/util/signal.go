package util

import (
	"sync"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *module) aborted(c js.Call) js.Value {
	return m.rt.Async(func(result *js.Deferred) {
		signal := m.checkSignal(c.Argument(0))
		if js.AsObject(c.Argument(1)) == nil {
			panic(m.rt.InvalidArgType("resource", c.Argument(1), "Object"))
		}
		done := func() { result.Resolve(js.Undefined) }
		if events.OnAbort(m.rt, signal, done); events.Aborted(signal) {
			done()
		}
	})
}

func (m *module) checkSignal(v js.Value) *js.Object {
	if v == js.Undefined {
		panic(m.rt.InvalidArgType("signal", v, "AbortSignal"))
	}
	return m.rt.CheckSignal(v, "signal")
}

// A portableSignal is attached to an AbortSignal that a transfer list may name. The signal stays usable,
// and its copy follows it.
type portableSignal struct {
	rt     *runtime.Runtime
	signal *js.Object
}

func makePortable(rt *runtime.Runtime, signal *js.Object) *js.Object {
	return js.Attach(signal, &portableSignal{rt, signal})
}

func (*portableSignal) CheckTransfer() {}

func (p *portableSignal) Transfer() (runtime.Revive, func()) {
	var (
		mutex   sync.Mutex
		aborted bool
		reason  []byte // serialised, or nil if it cannot be
		notify  = func() {}
	)
	send := func() {
		var serialised []byte
		_ = p.rt.Try(func() {
			serialised, _ = js.Bytes(p.rt.Invoke(p.rt.Require("v8"), "serialize", js.Get(p.signal, "reason")))
		})
		mutex.Lock()
		defer mutex.Unlock()
		aborted, reason = true, serialised
		notify()
	}
	if events.OnAbort(p.rt, p.signal, send); events.Aborted(p.signal) {
		send()
	}
	return func(rt *runtime.Runtime) *js.Object {
		signal := events.WebOf(rt).NewSignal()
		abort := func() {
			if reason == nil {
				signal.Abort(js.Undefined)
			} else {
				signal.Abort(rt.Invoke(rt.Require("v8"), "deserialize", rt.NewBuffer(reason)))
			}
		}
		mutex.Lock()
		defer mutex.Unlock()
		if notify = func() { rt.Loop.Post(func() { rt.Callback("abort", runtime.Cause{}, abort) }) }; aborted {
			abort()
		}
		return makePortable(rt, signal.Object)
	}, nil
}
