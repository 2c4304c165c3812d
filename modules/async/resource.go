package async

import (
	"math"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A resource is the state of an AsyncResource.
type resource struct {
	object      *js.Object
	context     *js.Context
	id, trigger int
}

func (m *module) initResource(this *js.Object, kind, options js.Value) *resource {
	m.rt.CheckString(kind, "type")
	trigger := options
	if !js.IsNumber(options) {
		trigger = js.Or(js.Get(js.AsObject(options), "triggerAsyncId"), js.Int(m.running.id))
	}
	if !bind.IsInteger(trigger) || trigger.ToFloat() < -1 || math.Abs(trigger.ToFloat()) > js.MaxSafeInteger {
		panic(m.rt.RangeError("ERR_INVALID_ASYNC_ID", "Invalid triggerAsyncId value: %s", trigger))
	}
	m.lastID++
	r := &resource{this, m.rt.Context(), m.lastID, int(trigger.ToInteger())}
	js.Attach(this, r)
	return r
}

func (m *module) runIn(r *resource, fn, this js.Value, args []js.Value) js.Value {
	defer func(outer *resource) { m.running = outer }(m.running)
	m.running = r
	return m.callIn(r.context, fn, this, args)
}

func (m *module) bind(r *resource, fn *js.Object, this js.Value) js.Value {
	return m.rt.NewFunction("bound", js.Length(fn), func(c js.Call) js.Value { return m.runIn(r, fn, js.Or(this, c.This), js.Rest(c, 0)) })
}

func (m *module) defineResource() {
	rt := m.rt
	m.resource = rt.NewClass(bind.ClassSpec{Name: "AsyncResource", Length: 1, Init: func(this *js.Object, c js.Call) {
		m.initResource(this, c.Argument(0), c.Argument(1))
	}})
	m.resource.Static.Method("bind", 3, func(c js.Call) js.Value {
		fn := rt.CheckFunction(c.Argument(0), "fn")
		return m.bind(m.initResource(m.resource.New(), js.Str("bound"), js.Undefined), fn, c.Argument(2))
	})
	methods := bind.MethodsOf[*resource](m.resource.Props, "AsyncResource")
	methods.Method("runInAsyncScope", 2, func(r *resource, c js.Call) js.Value { return m.runIn(r, c.Argument(0), c.Argument(1), js.Rest(c, 2)) })
	methods.Method("bind", 2, func(r *resource, c js.Call) js.Value {
		return m.bind(r, rt.CheckFunction(c.Argument(0), "fn"), c.Argument(1))
	})
	methods.Method("emitDestroy", 0, func(r *resource, _ js.Call) js.Value { return r.object })
	methods.Method("asyncId", 0, func(r *resource, _ js.Call) js.Value { return js.Int(r.id) })
	methods.Method("triggerAsyncId", 0, func(r *resource, _ js.Call) js.Value { return js.Int(r.trigger) })
}

// An emitter is the state of an EventEmitterAsyncResource.
type emitter struct{ *resource }

// EmitterExports returns an object that holds EventEmitterAsyncResource, which node:events exports.
func EmitterExports(rt *runtime.Runtime) js.Value {
	m, base := of(rt), events.Of(rt)
	const name = "EventEmitterAsyncResource"
	class := rt.NewClass(bind.ClassSpec{Name: name, Extends: base.Class.Constructor, Init: func(this *js.Object, c js.Call) {
		kind, options := c.Argument(0), js.AsObject(c.Argument(0))
		if !js.IsString(kind) {
			kind = js.Get(options, "name")
			if subclass := js.Get(js.AsObject(js.Get(this, "constructor")), "name"); subclass.String() != name {
				kind = js.Or(kind, subclass)
			}
			rt.CheckString(kind, "options.name")
		}
		base.InitWith(this, options)
		r := m.initResource(m.resource.New(), kind, js.Or(options, js.Undefined))
		js.Define(r.object, "eventEmitter", this, 0)
		js.Attach(this, &emitter{r})
	}})
	methods := bind.MethodsOf[*emitter](class.Props, name)
	methods.Method("emit", 1, func(e *emitter, c js.Call) js.Value {
		return m.runIn(e.resource, js.Get(base.Class.Prototype, "emit"), c.This, js.Rest(c, 0))
	})
	methods.Method("emitDestroy", 0, func(*emitter, js.Call) js.Value { return js.Undefined })
	methods.Getter("asyncId", func(e *emitter) js.Value { return js.Int(e.id) })
	methods.Getter("triggerAsyncId", func(e *emitter) js.Value { return js.Int(e.trigger) })
	methods.Getter("asyncResource", func(e *emitter) js.Value { return e.object })
	exports := rt.NewExports()
	exports.Value(name, class.Constructor)
	return exports.Object
}
