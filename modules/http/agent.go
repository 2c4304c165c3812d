package http

// An agent keeps its pools where Node does, in its sockets, freeSockets and requests properties, and
// calls its own methods through its object, because many packages extend it.

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type agent struct {
	*js.Object
	m *Module
}

// InitAgent does http.Agent.call(this, given). given may be nil.
func (m *Module) InitAgent(this, given *js.Object) {
	rt, a := m.rt, agent{this, m}
	m.events.Init(this)
	options := rt.Spread(nil, given)
	js.Set(this, "options", options)
	setting := func(key string, fallback js.Value) js.Value {
		v := firstSet(js.Get(options, key), fallback)
		js.Set(this, key, v)
		return v
	}
	setting("defaultPort", js.Int(80))
	scheme := strings.TrimSuffix(setting("protocol", js.Str("http:")).String(), ":")
	if p := m.readProxy(js.AsObject(js.Get(options, "proxyEnv")), scheme); p != nil {
		js.Attach(this, p)
	}
	js.Put(options, "noDelay", js.Or(js.Get(options, "noDelay"), js.True))
	js.Put(options, "path", js.Null) // to net, a path is that of a Unix socket
	for _, pool := range [...]string{"requests", "sockets", "freeSockets"} {
		js.Set(this, pool, rt.Create(nil))
	}
	setting("keepAliveMsecs", js.Int(1000))
	setting("keepAlive", js.False)
	setting("maxSockets", js.Get(m.Agent.Constructor, "defaultMaxSockets"))
	setting("maxFreeSockets", js.Int(256))
	rt.CheckOneOf(setting("scheduling", js.Str("lifo")), "scheduling", "fifo", "lifo")
	total := js.Or(js.Get(options, "maxTotalSockets"), js.Num(math.Inf(1)))
	rt.CheckNumberIn(total, "maxTotalSockets", 1, math.Inf(1))
	js.Set(this, "maxTotalSockets", total)
	js.Set(this, "totalSocketCount", js.Int(0))
	margin := js.Get(options, "agentKeepAliveTimeoutBuffer")
	if !js.IsNumber(margin) || !(margin.ToFloat() >= 0) || math.IsInf(margin.ToFloat(), 0) {
		margin = js.Int(1000)
	}
	js.Set(this, "agentKeepAliveTimeoutBuffer", margin)
	m.events.On(this, "free", m.events.Listener(func(c js.Call) { a.freed(c.Argument(0).ToObject(rt.VM), c.Argument(1)) }))
	m.events.On(this, "newListener", m.events.Listener(a.watchKeys))
}

func (a agent) invoke(method string, args ...js.Value) js.Value {
	return a.m.rt.Invoke(a.Object, method, args...)
}

func (a agent) pool(kind string) *js.Object { return js.Get(a.Object, kind).ToObject(a.m.rt.VM) }

// list returns the sockets or requests that a pool has under a name, or nil.
func (a agent) list(kind string, name js.Key) *js.Object {
	return js.AsObject(js.Get(a.pool(kind), name))
}

func (a agent) count(kind string, name js.Key) float64 {
	if list := a.list(kind, name); list != nil {
		return float64(js.Length(list))
	}
	return 0
}

func (a agent) add(kind string, name js.Key, member js.Value) {
	if list := a.list(kind, name); list != nil {
		js.Push(list, member)
	} else {
		js.Set(a.pool(kind), name, a.m.rt.ArrayOf(member))
	}
}

// take removes the first or the last member of a list, and returns nil if there is none.
func (a agent) take(kind string, name js.Key, method string) *js.Object {
	list := a.list(kind, name)
	if list == nil {
		return nil
	}
	member := a.m.rt.Invoke(list, method)
	if js.Length(list) == 0 {
		js.Delete(a.pool(kind), name)
	}
	return js.AsObject(member)
}

func (a agent) remove(kind string, name js.Key, member js.Value) {
	list := a.list(kind, name)
	if list == nil {
		return
	}
	if at := a.m.rt.Invoke(list, "indexOf", member); at.ToInteger() >= 0 {
		if js.RemoveAt(list, int(at.ToInteger())); js.Length(list) == 0 {
			js.Delete(a.pool(kind), name)
		}
	}
}

func (a agent) all(kind string) (members []js.Value) {
	for _, name := range js.Keys(a.pool(kind), true) {
		members = append(members, ValuesOf(js.Get(a.pool(kind), js.KeyOf(name)))...)
	}
	return members
}

func (a agent) nameOf(options js.Value) js.Key { return js.KeyOf(a.invoke("getName", options)) }

func (a agent) countSockets(change float64) {
	js.Set(a.Object, "totalSocketCount", js.Num(number(a.Object, "totalSocketCount")+change))
}

// socketOptions returns the options that a request's socket is made with. The agent's own win.
func (a agent) socketOptions(request, given *js.Object) *js.Object {
	m := a.m
	options := m.rt.Spread(nil, given, js.AsObject(js.Get(a.Object, "options")))
	if path := js.Get(options, "socketPath"); path.ToBoolean() {
		js.Put(options, "path", path)
	}
	if name := js.Get(options, "servername"); name.ToBoolean() || js.IsString(name) {
		return options
	}
	name := js.Get(options, "host")
	if header := m.rt.Invoke(request, "getHeader", m.words.Of("host")); header.ToBoolean() {
		host := m.rt.CheckString(header, "options.headers.host")
		if inner, _, closed := strings.Cut(host, "]"); closed && host[0] == '[' {
			host = inner[1:]
		} else if host[0] != '[' {
			host, _, _ = strings.Cut(host, ":")
		}
		name = m.words.Of(host)
	}
	if net.ParseIP(name.String()).IsValid() {
		name = m.words.Of("") // the protocol allows only names
	}
	js.Put(options, "servername", name)
	return options
}

func (a agent) addRequest(c js.Call) {
	rt := a.m.rt
	message, given := c.Argument(0).ToObject(rt.VM), js.AsObject(c.Argument(1))
	if js.IsString(c.Argument(1)) {
		given = rt.Record(js.NewShape("host", "port", "localAddress"), c.Argument(1), c.Argument(2), c.Argument(3))
	}
	options := a.socketOptions(message, given)
	name, next := a.nameOf(options), "pop"
	if net.Is(js.Get(a.Object, "scheduling"), "fifo") {
		next = "shift"
	}
	socket := a.take("freeSockets", name, next)
	for socket != nil && destroyed(socket) {
		socket = a.take("freeSockets", name, next)
	}
	switch {
	case socket != nil:
		a.invoke("reuseSocket", socket, message)
		a.assign(message, socket)
		a.add("sockets", name, socket)
	case a.count("sockets", name) < number(a.Object, "maxSockets") && number(a.Object, "totalSocketCount") < number(a.Object, "maxTotalSockets"):
		if a.list("sockets", name) == nil {
			js.Set(a.pool("sockets"), name, rt.NewArray())
		}
		a.connect(message, options, func(socket *js.Object) { a.assign(message, socket) })
	default:
		js.Attach(message, &queued{options, rt.Context()})
		a.add("requests", name, message)
	}
}

// queued is attached to a request that waits for a socket.
type queued struct {
	options *js.Object
	context *js.Context
}

func (a agent) connect(message *js.Object, options js.Value, connected func(socket *js.Object)) {
	a.invoke("createSocket", message, options, a.m.events.Listener(func(c js.Call) {
		if err := c.Argument(0); err.ToBoolean() {
			a.m.rt.Invoke(message, "onSocket", c.Argument(1), err)
		} else {
			connected(c.Argument(1).ToObject(a.m.rt.VM))
		}
	}))
}

func (a agent) timeout() js.Value {
	return firstSet(js.Get(js.AsObject(js.Get(a.Object, "options")), "timeout"), js.Int(0))
}

func (a agent) assign(message, socket *js.Object) {
	a.m.rt.Invoke(message, "onSocket", socket)
	if timeout := js.Get(message, "timeout"); timeout != js.Undefined && !timeout.StrictEquals(a.timeout()) {
		a.m.invokeIf(socket, "setTimeout", timeout)
	}
}

func (a agent) createSocket(c js.Call) {
	m, rt := a.m, a.m.rt
	message, callback := c.Argument(0).ToObject(rt.VM), c.Argument(2)
	options := a.socketOptions(message, js.AsObject(c.Argument(1)))
	if timeout := firstSet(js.Get(message, "timeout"), a.timeout()); timeout.ToBoolean() {
		js.Put(options, "timeout", timeout)
	}
	name := a.invoke("getName", options)
	js.Put(options, "_agentKey", name)
	js.Put(options, "encoding", js.Null)
	if net.Flag(a.Object, "keepAlive") {
		js.Put(options, "keepAlive", js.Get(a.Object, "keepAlive"))
		js.Put(options, "keepAliveInitialDelay", js.Get(a.Object, "keepAliveMsecs"))
	}
	created, onCreate := m.onceCreated(func(err, socket js.Value) {
		if err.ToBoolean() {
			rt.Call(callback, js.Undefined, err)
			return
		}
		a.add("sockets", js.KeyOf(name), socket)
		a.countSockets(1)
		a.watch(socket.ToObject(rt.VM), options)
		rt.Call(callback, js.Undefined, js.Null, socket)
	})
	if socket := a.invoke("createConnection", options, onCreate); socket.ToBoolean() {
		created(js.Null, socket)
	}
}

// watch follows a socket for as long as it is the agent's.
func (a agent) watch(socket, options *js.Object) {
	m := a.m
	on := func(f func()) *js.Object { return m.events.Listener(func(js.Call) { f() }) }
	forget := func() {
		a.countSockets(-1)
		a.invoke("removeSocket", socket, options)
	}
	var listeners []listener
	listeners = []listener{
		{"free", on(func() { m.events.Emit(a.Object, "free", socket, options) })},
		{"close", on(forget)},
		{"timeout", on(func() {
			if slices.Contains(a.all("freeSockets"), js.Value(socket)) {
				m.rt.Invoke(socket, "destroy")
			}
		})},
		{"agentRemove", on(func() {
			forget()
			m.unlisten(socket, listeners)
		})},
	}
	m.listen(socket, listeners)
	if onKey := js.State[*keyWatch](a.Object); onKey != nil {
		m.events.On(socket, "keylog", onKey.listener)
	}
}

// A keyWatch passes the keylog events of an agent's sockets on to it.
type keyWatch struct{ listener *js.Object }

func (a agent) watchKeys(c js.Call) {
	emitter := a.m.events
	if !net.Is(c.Argument(0), "keylog") || js.State[*keyWatch](a.Object) != nil {
		return
	}
	watch := &keyWatch{emitter.Listener(func(c js.Call) { emitter.Emit(a.Object, "keylog", c.Argument(0), c.This) })}
	js.Attach(a.Object, watch)
	for _, socket := range a.all("sockets") {
		emitter.On(socket.ToObject(a.m.rt.VM), "keylog", watch.listener)
	}
}

// freed finds a socket its next request, keeps it, or closes it.
func (a agent) freed(socket *js.Object, options js.Value) {
	m, rt, name := a.m, a.m.rt, a.nameOf(options)
	if !writable(socket) {
		rt.Invoke(socket, "destroy")
		return
	}
	if message := a.take("requests", name, "shift"); message != nil {
		if q := js.State[*queued](message); q != nil {
			defer rt.SetContext(rt.SetContext(q.context))
		}
		a.assign(message, socket)
		return
	}
	last, idle := messageOn(socket), a.count("freeSockets", name)
	if last == nil || !last.keepAlive || !net.Flag(a.Object, "keepAlive") ||
		number(a.Object, "totalSocketCount") > number(a.Object, "maxTotalSockets") || idle >= number(a.Object, "maxFreeSockets") ||
		idle+a.count("sockets", name) > number(a.Object, "maxSockets") || !a.invoke("keepSocketAlive", socket).ToBoolean() {
		rt.Invoke(socket, "destroy")
		return
	}
	setMessageOn(socket, js.Null)
	a.invoke("removeSocket", socket, options)
	m.events.On(socket, "error", m.shared.idleError)
	a.add("freeSockets", name, socket)
}

func (a agent) removeSocket(c js.Call) {
	socket, options := c.Argument(0).ToObject(a.m.rt.VM), c.Argument(1)
	name := a.nameOf(options)
	if a.remove("sockets", name, socket); !writable(socket) {
		a.remove("freeSockets", name, socket)
	}
	// The room that this leaves goes to the same host, or else to one that has no socket at all.
	waiting := a.list("requests", name)
	if waiting == nil {
		for _, other := range js.Keys(a.pool("requests"), true) {
			if key := js.KeyOf(other); waiting == nil && a.count("sockets", key) == 0 {
				waiting = a.list("requests", key)
			}
		}
	}
	if waiting == nil || js.Length(waiting) == 0 {
		return
	}
	message := js.At(waiting, 0).ToObject(a.m.rt.VM)
	if q := js.State[*queued](message); q != nil {
		options = q.options
	}
	a.connect(message, options, func(created *js.Object) { a.m.events.Emit(created, "free") })
}

// keepSocketAlive readies an idle socket, which must time out before the server is due to close it.
func (a agent) keepSocketAlive(c js.Call) js.Value {
	m, socket := a.m, c.Argument(0).ToObject(a.m.rt.VM)
	m.invokeIf(socket, "setKeepAlive", js.True, js.Get(a.Object, "keepAliveMsecs"))
	m.invokeIf(socket, "unref")
	timeout, usable := a.timeout().ToFloat(), true
	if o := messageOn(socket); o != nil && o.request != nil && o.request.response != nil {
		hint, _ := o.request.response.header("keep-alive")
		if digits, found := strings.CutPrefix(hint, "timeout="); found {
			seconds, err := strconv.Atoi(digits[:len(digits)-len(strings.TrimLeft(digits, "0123456789"))])
			limit := float64(seconds)*1000 - number(a.Object, "agentKeepAliveTimeoutBuffer")
			if usable = err != nil || limit > 0; err == nil && usable {
				timeout = min(timeout, limit)
			}
		}
	}
	if js.Get(socket, "timeout").ToFloat() != timeout {
		m.invokeIf(socket, "setTimeout", js.Num(timeout))
	}
	return js.Bool(usable)
}

func (m *Module) defineAgent() {
	rt := m.rt
	m.Agent = rt.NewClass(bind.ClassSpec{
		Name: "Agent", Length: 1, Style: bind.FunctionStyle, Extends: m.events.Class.Constructor,
		Init: func(this *js.Object, c js.Call) { m.InitAgent(this, js.AsObject(c.Argument(0))) },
	})
	m.Agent.Static.Value("defaultMaxSockets", js.Num(math.Inf(1)))
	m.shared.idleError = m.events.Listener(func(c js.Call) {
		rt.Invoke(js.AsObject(c.This), "destroy")
		m.events.Emit(js.AsObject(c.This), "agentRemove")
	})
	m.Agent.Method("createConnection", 0, func(c js.Call) js.Value {
		if p := ProxyFor(c.This, js.AsObject(c.Argument(0))); p != nil {
			return p.connect(js.AsObject(c.Argument(0)))
		}
		return rt.Invoke(rt.Require("net"), "createConnection", c.Arguments...)
	})
	m.Agent.Method("getName", 0, m.getName)
	methods := bind.Methods[agent]{Props: m.Agent.Props, Find: func(this js.Value) agent { return agent{this.ToObject(rt.VM), m} }}
	methods.Void("addRequest", 4, agent.addRequest)
	methods.Void("createSocket", 3, agent.createSocket)
	methods.Void("removeSocket", 2, agent.removeSocket)
	methods.Method("keepSocketAlive", 1, agent.keepSocketAlive)
	methods.Void("reuseSocket", 2, func(_ agent, c js.Call) {
		socket := c.Argument(0).ToObject(rt.VM)
		m.events.Off(socket, "error", m.shared.idleError)
		js.Set(c.Argument(1).ToObject(rt.VM), "reusedSocket", js.True)
		m.invokeIf(socket, "ref")
	})
	methods.Void("destroy", 0, func(a agent, _ js.Call) {
		for _, socket := range append(a.all("freeSockets"), a.all("sockets")...) {
			rt.Invoke(socket.ToObject(rt.VM), "destroy")
		}
	})
}
