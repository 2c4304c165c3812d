// Package cluster is node:cluster: worker processes that share their servers' ports.
//
// The primary owns every shared socket. It either accepts connections and deals them out to the
// workers in turn, or gives each worker a copy of the bound descriptor. The two ends talk over the
// channel of child_process.fork, in internal messages that may each ask for an answer.
package cluster

import (
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

const (
	idVariable = "NODE_UNIQUE_ID"
	command    = "NODE_CLUSTER"
)

type module struct {
	rt      *runtime.Runtime
	events  *events.Module
	net     *net.Module
	exports bind.Props
	worker  *bind.Class
}

// Exports returns the exports of node:cluster, which differ between the primary and a worker.
func Exports(rt *runtime.Runtime) js.Value {
	m := &module{rt: rt, events: events.Of(rt), net: net.Of(rt)}
	m.exports = rt.On(rt.Construct(m.events.Class.Constructor))
	m.defineWorker()
	id, isWorker := rt.Env.Lookup(idVariable)
	m.exports.Value("isWorker", js.Bool(isWorker))
	m.exports.Value("isMaster", js.Bool(!isWorker))
	m.exports.Value("isPrimary", js.Bool(!isWorker))
	m.exports.Value("Worker", m.worker.Constructor)
	if isWorker {
		rt.Env.Unset(idVariable) // the worker's own children are no workers
		m.startWorker(js.Int(js.Str(id).ToInteger()))
	} else {
		m.startPrimary()
	}
	return m.exports.Object
}

func processOf(worker *js.Object) *js.Object { return js.AsObject(js.Get(worker, "process")) }

func setState(worker *js.Object, state string) { js.Set(worker, "state", js.Str(state)) }

func isConnected(worker *js.Object) bool { return net.Flag(processOf(worker), "connected") }

func isDead(worker *js.Object) bool {
	return !js.IsNullish(js.Get(processOf(worker), "exitCode")) || !js.IsNullish(js.Get(processOf(worker), "signalCode"))
}

func (m *module) workerMethods() bind.Methods[*js.Object] {
	return bind.Methods[*js.Object]{Props: m.worker.Props, Find: func(this js.Value) *js.Object { return this.ToObject(m.rt.VM) }}
}

func (m *module) defineWorker() {
	rt := m.rt
	m.worker = rt.NewClass(bind.ClassSpec{Name: "Worker", Length: 1, Style: bind.FunctionStyle, Extends: m.events.Class.Constructor, Init: func(this *js.Object, c js.Call) {
		options := js.AsObject(c.Argument(0))
		m.events.Init(this)
		js.Set(this, "exitedAfterDisconnect", js.Undefined)
		js.Set(this, "state", js.Or(js.Get(options, "state"), js.Str("none")))
		js.Set(this, "id", js.Int(js.Get(options, "id").ToInteger()))
		if process := js.AsObject(js.Get(options, "process")); process != nil {
			js.Set(this, "process", process)
			for _, event := range [...]string{"error", "message"} {
				m.events.On(process, event, m.events.Listener(func(c js.Call) { m.events.Emit(this, event, c.Argument(0), c.Argument(1)) }))
			}
		}
	}})
	methods := m.workerMethods()
	methods.Void("kill", 0, func(w *js.Object, c js.Call) { rt.Invoke(w, "destroy", c.Arguments...) })
	methods.Method("send", 0, func(w *js.Object, c js.Call) js.Value {
		return rt.Invoke(js.Get(w, "process").ToObject(rt.VM), "send", c.Arguments...)
	})
	methods.Method("isDead", 0, func(w *js.Object, _ js.Call) js.Value { return js.Bool(isDead(w)) })
	methods.Method("isConnected", 0, func(w *js.Object, _ js.Call) js.Value { return js.Get(processOf(w), "connected") })
}

// A receiver is given a message, and the handle that came with it or undefined.
type receiver func(message *js.Object, handle js.Value)

// A link is one end of the conversation between the primary and a worker.
type link struct {
	*module
	process  *js.Object
	sequence int64
	awaited  map[int64]receiver
}

func (m *module) newLink(process *js.Object, receive receiver) *link {
	l := &link{module: m, process: process, awaited: map[int64]receiver{}}
	m.events.On(process, "internalMessage", m.events.Listener(func(c js.Call) {
		message := js.AsObject(c.Argument(0))
		if !net.Is(js.Get(message, "cmd"), command) {
			return
		}
		if ack := js.Get(message, "ack"); ack == js.Undefined {
			receive(message, c.Argument(1))
		} else if answered := l.awaited[ack.ToInteger()]; answered != nil {
			delete(l.awaited, ack.ToInteger())
			answered(message, c.Argument(1))
		}
	}))
	return l
}

func (l *link) act(name string) *js.Object { return l.rt.Record(js.NewShape("act"), js.Str(name)) }

// send sends a message, and reports whether the channel is open. handle and answered may be nil.
func (l *link) send(message, handle *js.Object, answered receiver) bool {
	if !net.Flag(l.process, "connected") {
		return false
	}
	js.Put(message, "cmd", js.Str(command))
	js.Put(message, "seq", js.Int(l.sequence))
	if answered != nil {
		l.awaited[l.sequence] = answered
	}
	l.sequence++
	// A peer that has gone is known by its disconnect event.
	l.rt.Invoke(l.process, "send", message, js.Or(handle, js.Undefined), l.events.Listener(func(js.Call) {}))
	return true
}

func (l *link) answer(question, message, handle *js.Object) {
	js.Put(message, "ack", js.Get(question, "seq"))
	l.send(message, handle, nil)
}
