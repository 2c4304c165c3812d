package diagnostics

import (
	"slices"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// The events of a traced call.
const (
	start = iota
	end
	asyncStart
	asyncEnd
	failure
)

var eventNames = [...]string{"start", "end", "asyncStart", "asyncEnd", "error"}

// A Tracing is the five channels that tell of one kind of call.
type Tracing [len(eventNames)]*Channel

// namedTracing returns the channels "tracing:NAME:start" and so on.
func namedTracing(rt *runtime.Runtime, name string) *Tracing {
	var t Tracing
	for i, event := range eventNames {
		t[i] = Named(rt, "tracing:"+name+":"+event)
	}
	return &t
}

// Active reports whether any of the channels is.
func (t *Tracing) Active() bool { return slices.ContainsFunc(t[:], (*Channel).Active) }

// Sync traces a call that is over when it returns.
func (t *Tracing) Sync(context *js.Object, call func() js.Value) js.Value {
	return t.trace(context, func() js.Value {
		result := call()
		js.Set(context, "result", result)
		return result
	})
}

// Promise traces a call that is over when its promise settles.
func (t *Tracing) Promise(context *js.Object, call func() js.Value) js.Value {
	settled := func() {
		t[asyncStart].Publish(context)
		t[asyncEnd].Publish(context)
	}
	return t.trace(context, func() js.Value {
		return t[start].rt.Then(call(), func(result js.Value) js.Value {
			js.Set(context, "result", result)
			settled()
			return result
		}, func(err js.Value) js.Value {
			t.fail(context, err)
			settled()
			panic(err)
		})
	})
}

func (t *Tracing) trace(context *js.Object, call func() js.Value) js.Value {
	return t[start].runStores(context, func() js.Value {
		return t.until(end, context, func() (result js.Value) {
			if ex := t[start].rt.Try(func() { result = call() }); ex != nil {
				t.fail(context, ex.Value())
				panic(ex)
			}
			return result
		})
	})
}

// until runs f and then publishes an event, even if f throws.
func (t *Tracing) until(event int, context *js.Object, f func() js.Value) (result js.Value) {
	ex := t[event].rt.Try(func() { result = f() })
	t[event].Publish(context)
	if ex != nil {
		panic(ex)
	}
	return result
}

func (t *Tracing) fail(context *js.Object, err js.Value) {
	js.Set(context, "error", err)
	t[failure].Publish(context)
}

func (t *Tracing) wrapCallback(context, callback *js.Object) js.Value {
	rt := t[start].rt
	return rt.NewFunction("wrappedCallback", 2, func(c js.Call) js.Value {
		call := delayed(rt, callback, c.This, js.Rest(c, 0))
		if c.Argument(0).ToBoolean() {
			t.fail(context, c.Argument(0))
		} else {
			js.Set(context, "result", c.Argument(1))
		}
		return t[asyncStart].runStores(context, func() js.Value { return t.until(asyncEnd, context, call) })
	})
}

func tracingOf(rt *runtime.Runtime, v js.Value) *Tracing {
	if js.IsString(v) {
		return namedTracing(rt, v.String())
	}
	if !js.IsObject(v) {
		panic(rt.InvalidArgType("nameOrChannels", v, "string", "object", "TracingChannel"))
	}
	var t Tracing
	for i, event := range eventNames {
		given := js.Get(js.AsObject(v), event)
		if t[i] = js.State[*Channel](given.ToObject(rt.VM)); t[i] == nil {
			panic(rt.InvalidArgType("nameOrChannels."+event, given, "Channel"))
		}
	}
	return &t
}

// tracingChannel returns the function of that name.
func tracingChannel(rt *runtime.Runtime, channel *bind.Class) js.Value {
	class := rt.NewClass(bind.ClassSpec{Name: "TracingChannel", Length: 1})
	m := bind.MethodsOf[*Tracing](class.Props, "TracingChannel")
	m.Getter("hasSubscribers", func(t *Tracing) js.Value { return js.Bool(t.Active()) })
	each := func(t *Tracing, handlers js.Value, f func(*Channel, js.Value) js.Value) js.Value {
		all := js.True
		for i, event := range eventNames {
			if handler := js.Get(handlers.ToObject(rt.VM), event); handler.ToBoolean() {
				if result := f(t[i], handler); result != js.True {
					all = result
				}
			}
		}
		return all
	}
	m.Method("subscribe", 1, func(t *Tracing, c js.Call) js.Value { return each(t, c.Argument(0), (*Channel).subscribe) })
	m.Method("unsubscribe", 1, func(t *Tracing, c js.Call) js.Value { return each(t, c.Argument(0), (*Channel).unsubscribe) })

	context := func(v js.Value) *js.Object { return js.Or(v, rt.NewObject()).ToObject(rt.VM) }
	traced := func(name string, trace func(*Tracing, *js.Object, func() js.Value) js.Value) {
		m.Method(name, 1, func(t *Tracing, c js.Call) js.Value {
			call := delayed(rt, c.Argument(0), c.Argument(2), js.Rest(c, 3))
			if !t.Active() {
				return call()
			}
			return trace(t, context(c.Argument(1)), call)
		})
	}
	traced("traceSync", (*Tracing).Sync)
	traced("tracePromise", (*Tracing).Promise)
	m.Method("traceCallback", 1, func(t *Tracing, c js.Call) js.Value {
		args := js.Rest(c, 4)
		call := delayed(rt, c.Argument(0), c.Argument(3), args)
		if !t.Active() {
			return call()
		}
		at, shared := int(js.Or(c.Argument(1), js.Int(-1)).ToInteger()), context(c.Argument(2))
		if at < 0 {
			at += len(args)
		}
		args[at] = t.wrapCallback(shared, rt.CheckFunction(js.At(rt.NewArray(args...), at), "callback"))
		return t.trace(shared, call)
	})
	return rt.NewFunction("tracingChannel", 1, func(c js.Call) js.Value {
		t := tracingOf(rt, c.Argument(0))
		this := js.Attach(class.New(), t)
		for i, event := range eventNames {
			js.Define(this, event, t[i].objectOf(channel), 0)
		}
		return this
	})
}
