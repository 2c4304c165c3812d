package cluster

import (
	"github.com/gonode/gonode/modules/net"
	js "github.com/gonode/gonode/runtime/engine"
)

// The values of cluster.schedulingPolicy.
const (
	byKernel = 1
	inTurn   = 2
)

type primary struct {
	*module
	shares map[string]*share
	// emptied holds the callbacks of cluster.disconnect.
	emptied []js.Value
	lastID  int
	policy  int64 // 0 until the first set-up fixes it
}

// A member is a worker, as the primary knows it.
type member struct {
	*link
	object *js.Object
}

func (m *module) startPrimary() {
	rt, p, exports := m.rt, &primary{module: m, shares: map[string]*share{}}, m.exports
	exports.Value("workers", rt.NewObject())
	exports.Value("settings", rt.NewObject())
	exports.Value("SCHED_NONE", js.Int(byKernel))
	exports.Value("SCHED_RR", js.Int(inTurn))
	if exports.Value("schedulingPolicy", js.Int(inTurn)); rt.Env.Get("NODE_CLUSTER_SCHED_POLICY") == "none" {
		exports.Value("schedulingPolicy", js.Int(byKernel))
	}
	exports.Method("setupPrimary", 1, p.setUp)
	exports.Alias("setupMaster", "setupPrimary")
	exports.Method("fork", 1, p.fork)
	exports.Method("disconnect", 1, p.disconnectAll)

	methods := m.workerMethods()
	methods.Chain("disconnect", 0, func(worker *js.Object, _ js.Call) {
		js.Set(worker, "exitedAfterDisconnect", js.True)
		if w := js.State[*member](worker); w != nil {
			w.send(w.act("disconnect"), nil, nil)
			p.leaveShares(w)
			p.forget(w)
		}
	})
	methods.Void("destroy", 1, func(worker *js.Object, c js.Call) {
		rt.Invoke(js.Get(worker, "process").ToObject(rt.VM), "kill", js.Or(c.Argument(0), js.Str("SIGTERM")))
	})
}

func (p *primary) emit(event string, args ...js.Value) {
	p.events.Emit(p.exports.Object, event, args...)
}

func (p *primary) property(name string) *js.Object {
	return js.Get(p.exports.Object, name).ToObject(p.rt.VM)
}

func (p *primary) setUp(c js.Call) js.Value {
	rt, process := p.rt, p.rt.Require("process")
	argv := js.Get(process, "argv").ToObject(rt.VM)
	settings := rt.Record(js.NewShape("args", "exec", "execArgv", "silent"), rt.Invoke(argv, "slice", js.Int(2)), js.At(argv, 1), js.Get(process, "execArgv"), js.False)
	js.Set(p.exports.Object, "settings", js.Assign(settings, p.property("settings"), js.AsObject(c.Argument(0))))
	if policy := js.Get(p.exports.Object, "schedulingPolicy"); p.policy == 0 {
		if p.policy = policy.ToInteger(); p.policy != byKernel && p.policy != inTurn {
			panic(rt.Error("ERR_INTERNAL_ASSERTION", "Bad cluster.schedulingPolicy: %s", policy))
		}
	}
	rt.NextTick(func() { p.emit("setup", settings) })
	return js.Undefined
}

func (p *primary) fork(c js.Call) js.Value {
	rt := p.rt
	rt.Invoke(p.exports.Object, "setupPrimary")
	p.lastID++
	id, settings := js.Int(p.lastID), p.property("settings")
	env := rt.Spread(rt.ObjectPrototype, js.AsObject(js.Get(rt.Require("process"), "env")), js.AsObject(c.Argument(0)))
	js.Put(env, idVariable, js.Str(id.String()))
	options := rt.Record(js.NewShape("env"), env)
	for _, key := range [...]string{"cwd", "serialization", "silent", "windowsHide", "execArgv", "stdio", "gid", "uid"} {
		js.Put(options, key, js.Get(settings, key))
	}
	process := js.AsObject(rt.Invoke(rt.Require("child_process"), "fork", js.Get(settings, "exec"), js.Get(settings, "args"), options))

	w := &member{object: rt.Construct(p.worker.Constructor, rt.Record(js.NewShape("id", "process"), id, process))}
	w.link = p.newLink(process, func(message *js.Object, _ js.Value) { p.receive(w, message) })
	p.events.On(js.Attach(w.object, w), "message", p.events.Listener(func(c js.Call) { p.emit("message", w.object, c.Argument(0), c.Argument(1)) }))
	p.events.Once(process, "exit", p.events.Listener(func(c js.Call) {
		if !isConnected(w.object) {
			p.leaveShares(w)
			p.forget(w)
		}
		p.ended(w, "dead", "exit", c.Argument(0), c.Argument(1))
	}))
	p.events.Once(process, "disconnect", p.events.Listener(func(js.Call) {
		if p.leaveShares(w); isDead(w.object) {
			p.forget(w)
		}
		for _, unanswered := range w.awaited {
			unanswered(nil, js.Undefined)
		}
		clear(w.awaited)
		p.ended(w, "disconnected", "disconnect")
	}))
	rt.NextTick(func() { p.emit("fork", w.object) })
	js.Set(p.property("workers"), id.String(), w.object)
	return w.object
}

// announce emits an event on a worker, and then on the cluster.
func (p *primary) announce(w *member, state, event string, args ...js.Value) {
	setState(w.object, state)
	p.events.Emit(w.object, event, args...)
	p.emit(event, append([]js.Value{w.object}, args...)...)
}

func (p *primary) ended(w *member, state, event string, args ...js.Value) {
	js.Set(w.object, "exitedAfterDisconnect", js.Bool(net.Flag(w.object, "exitedAfterDisconnect")))
	p.announce(w, state, event, args...)
}

func (p *primary) forget(w *member) {
	js.Delete(p.property("workers"), js.Get(w.object, "id").String())
	if len(js.Keys(p.property("workers"), true)) == 0 {
		p.reportEmpty()
	}
}

func (p *primary) reportEmpty() {
	callbacks := p.emptied
	p.emptied = nil
	for _, callback := range callbacks {
		p.rt.Call(callback, js.Undefined)
	}
}

func (p *primary) disconnectAll(c js.Call) js.Value {
	callback, ids := c.Argument(0), js.Keys(p.property("workers"), true)
	if js.IsFunction(callback) {
		p.emptied = append(p.emptied, callback)
	}
	if len(ids) == 0 {
		p.rt.NextTick(p.reportEmpty)
	}
	for _, id := range ids {
		if worker := js.AsObject(js.Get(p.property("workers"), js.KeyOf(id))); isConnected(worker) {
			p.rt.Invoke(worker, "disconnect")
		}
	}
	return js.Undefined
}

func (p *primary) receive(w *member, message *js.Object) {
	get := func(key string) js.Value { return js.Get(message, key) }
	switch get("act").String() {
	case "online":
		p.announce(w, "online", "online")
	case "queryServer":
		if !net.Flag(w.object, "exitedAfterDisconnect") {
			p.join(w, message)
		}
	case "listening":
		where := p.rt.Record(js.NewShape("addressType", "address", "port", "fd"), get("addressType"), get("address"), get("port"), get("fd"))
		p.announce(w, "listening", "listening", where)
	case "close":
		p.leave(w, get("key").String())
	case "exitedAfterDisconnect":
		js.Set(w.object, "exitedAfterDisconnect", js.True)
		w.answer(message, p.rt.NewObject(), nil)
	}
}
