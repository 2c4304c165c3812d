// Package diagnostics is node:diagnostics_channel. A module publishes through Named, which costs it
// no JavaScript object until someone subscribes.
package diagnostics

import (
	"maps"
	"slices"
	"weak"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Channel carries messages to its subscribers, at once.
type Channel struct {
	rt     *runtime.Runtime
	name   js.Value
	object *js.Object // made when a script first asks
	// The lists are replaced, never changed, so a publication ranges over the one that it found.
	subscribers []js.Value
	stores      []store
}

type store struct{ storage, transform js.Value }

// A name is a string or a symbol.
type name struct {
	text   string
	symbol *js.Symbol
}

// The registry holds a channel only while it is active or something else does, as programs may make
// up names without end.
type registry struct {
	channels map[name]weak.Pointer[Channel]
	active   map[*Channel]bool
	sweepAt  int
}

func registryOf(rt *runtime.Runtime) *registry {
	return runtime.Use(rt, func(r *registry, _ *runtime.Runtime) {
		r.channels, r.active = map[name]weak.Pointer[Channel]{}, map[*Channel]bool{}
	})
}

// Named returns a channel. Keep it, rather than asking for each message.
func Named(rt *runtime.Runtime, text string) *Channel { return channelOf(rt, js.Str(text)) }

func nameOf(v js.Value) name {
	if symbol, ok := v.(*js.Symbol); ok {
		return name{symbol: symbol}
	}
	return name{text: v.String()}
}

func channelOf(rt *runtime.Runtime, v js.Value) *Channel {
	if !js.IsString(v) && !js.IsSymbol(v) {
		panic(rt.InvalidArgType("channel", v, "string", "symbol"))
	}
	r := registryOf(rt)
	ch := r.channels[nameOf(v)].Value()
	if ch == nil {
		if len(r.channels) > r.sweepAt {
			maps.DeleteFunc(r.channels, func(_ name, p weak.Pointer[Channel]) bool { return p.Value() == nil })
			r.sweepAt = 2*len(r.channels) + 64
		}
		ch = &Channel{rt: rt, name: v}
		r.channels[nameOf(v)] = weak.Make(ch)
	}
	return ch
}

// Active reports whether a message would reach anyone.
func (ch *Channel) Active() bool { return len(ch.subscribers) > 0 || len(ch.stores) > 0 }

// Publish gives a message to each subscriber. What one throws is uncaught, on the next tick.
func (ch *Channel) Publish(message js.Value) {
	for _, subscriber := range ch.subscribers {
		ch.shield(func() { ch.rt.Call(subscriber, js.Undefined, message, ch.name) })
	}
}

// PublishRecord publishes an object of this shape, which it makes only if the channel is active.
func (ch *Channel) PublishRecord(shape js.Shape, values ...js.Value) {
	if ch.Active() {
		ch.Publish(ch.rt.Record(shape, slices.Clone(values)...))
	}
}

func (ch *Channel) shield(f func()) bool {
	ex := ch.rt.Try(f)
	if ex != nil {
		ch.rt.NextTick(func() { panic(ex.Value()) })
	}
	return ex == nil
}

// runStores publishes a message and runs f, both with the message in each storage that is bound.
func (ch *Channel) runStores(message js.Value, f func() js.Value) js.Value {
	return ch.runIn(ch.stores, message, f)
}

func (ch *Channel) runIn(stores []store, message js.Value, f func() js.Value) js.Value {
	if len(stores) == 0 {
		ch.Publish(message)
		return f()
	}
	rt, last, value := ch.rt, stores[len(stores)-1], message
	rest := func(js.Call) js.Value { return ch.runIn(stores[:len(stores)-1], message, f) }
	if last.transform != js.Undefined && !ch.shield(func() { value = rt.Call(last.transform, js.Undefined, message) }) {
		return rest(js.Call{})
	}
	return rt.Invoke(last.storage.ToObject(rt.VM), "run", value, rt.NewFunction("", 0, rest))
}

func (ch *Channel) set(subscribers []js.Value, stores []store) {
	ch.subscribers, ch.stores = subscribers, stores
	if active := registryOf(ch.rt).active; ch.Active() {
		active[ch] = true
	} else {
		delete(active, ch)
	}
}

func (ch *Channel) subscribe(subscriber js.Value) js.Value {
	ch.set(append(slices.Clip(ch.subscribers), ch.rt.CheckFunction(subscriber, "subscription")), ch.stores)
	return js.Undefined
}

func (ch *Channel) unsubscribe(subscriber js.Value) js.Value {
	at := slices.IndexFunc(ch.subscribers, subscriber.SameAs)
	if at >= 0 {
		ch.set(slices.Delete(slices.Clone(ch.subscribers), at, at+1), ch.stores)
	}
	return js.Bool(at >= 0)
}

func (ch *Channel) unbindStore(c js.Call) js.Value {
	before := len(ch.stores)
	ch.set(ch.subscribers, slices.DeleteFunc(slices.Clone(ch.stores), func(s store) bool { return s.storage.SameAs(c.Argument(0)) }))
	return js.Bool(len(ch.stores) < before)
}

func (ch *Channel) objectOf(class *bind.Class) *js.Object {
	if ch.object == nil {
		ch.object = js.Attach(class.New(), ch)
		js.Put(ch.object, "name", ch.name)
	}
	return ch.object
}

// Exports returns the exports of node:diagnostics_channel.
func Exports(rt *runtime.Runtime) js.Value {
	class := rt.NewClass(bind.ClassSpec{Name: "Channel", Length: 1})
	m := bind.MethodsOf[*Channel](class.Props, "Channel")
	m.Getter("hasSubscribers", func(ch *Channel) js.Value { return js.Bool(ch.Active()) })
	m.Method("subscribe", 1, func(ch *Channel, c js.Call) js.Value { return ch.subscribe(c.Argument(0)) })
	m.Method("unsubscribe", 1, func(ch *Channel, c js.Call) js.Value { return ch.unsubscribe(c.Argument(0)) })
	m.Method("unbindStore", 1, (*Channel).unbindStore)
	m.Method("bindStore", 2, func(ch *Channel, c js.Call) js.Value {
		ch.unbindStore(c)
		ch.set(ch.subscribers, append(ch.stores, store{c.Argument(0), c.Argument(1)}))
		return js.Undefined
	})
	m.Method("publish", 1, func(ch *Channel, c js.Call) js.Value {
		ch.Publish(c.Argument(0))
		return js.Undefined
	})
	m.Method("runStores", 3, func(ch *Channel, c js.Call) js.Value {
		return ch.runStores(c.Argument(0), delayed(rt, c.Argument(1), c.Argument(2), js.Rest(c, 3)))
	})

	exports := rt.NewExports()
	exports.Method("channel", 1, func(c js.Call) js.Value { return channelOf(rt, c.Argument(0)).objectOf(class) })
	exports.Method("hasSubscribers", 1, func(c js.Call) js.Value {
		ch := registryOf(rt).channels[nameOf(c.Argument(0))].Value()
		return js.Bool(ch != nil && ch.Active())
	})
	exports.Method("subscribe", 2, func(c js.Call) js.Value { return channelOf(rt, c.Argument(0)).subscribe(c.Argument(1)) })
	exports.Method("unsubscribe", 2, func(c js.Call) js.Value { return channelOf(rt, c.Argument(0)).unsubscribe(c.Argument(1)) })
	exports.Lazy("tracingChannel", func() js.Value { return tracingChannel(rt, class) })
	exports.Value("Channel", class.Constructor)
	return exports.Object
}

func delayed(rt *runtime.Runtime, fn, this js.Value, args []js.Value) func() js.Value {
	return func() js.Value { return rt.Call(fn, this, args...) }
}
