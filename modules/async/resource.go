package async

import (
	"cmp"
	"math"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A resource is the state of an AsyncResource, or one of the runtime's own.
type resource struct {
	identity
	object  *js.Object
	context *js.Context // of an AsyncResource
	trigger int
	once    bool  // its first callback ends it
	ended   *bool // which outlives it
}

type identity struct {
	id      int
	promise bool
}

func (m *module) initResource(this *js.Object, kind, options js.Value) *resource {
	m.rt.CheckString(kind, "type")
	trigger := options
	if !js.IsNumber(options) {
		trigger = js.Or(js.Get(js.AsObject(options), "triggerAsyncId"), js.Int(m.running().id))
	}
	if !bind.IsInteger(trigger) || trigger.ToFloat() < -1 || math.Abs(trigger.ToFloat()) > js.MaxSafeInteger {
		panic(m.rt.RangeError("ERR_INVALID_ASYNC_ID", "Invalid triggerAsyncId value: %s", trigger))
	}
	r := m.newResource(this, int(trigger.ToInteger()))
	r.context = m.rt.Context()
	if js.Attach(this, r); len(m.hooks) > 0 {
		if !kind.ToBoolean() {
			panic(m.rt.TypeError("ERR_ASYNC_TYPE", `Invalid name for async "type": `))
		}
		if m.announce(r, kind); !js.Get(js.AsObject(options), "requireManualDestroy").ToBoolean() {
			m.endWhenCollected(r)
		}
	}
	return r
}

func (m *module) runIn(r *resource, fn, this js.Value, args []js.Value) (result js.Value) {
	defer func(depth int) {
		clear(m.scopes[depth:])
		m.scopes = m.scopes[:depth]
	}(len(m.scopes))
	if m.enter(r); len(m.hooks) == 0 {
		return m.callIn(r.context, fn, this, args)
	}
	ex := m.rt.Try(func() { result = m.callIn(r.context, fn, this, args) })
	if m.Leave(); ex != nil {
		panic(ex)
	}
	return result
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
		return m.bind(m.initResource(m.resource.New(), js.Or(c.Argument(1), js.Str(cmp.Or(js.Get(fn, "name").String(), "bound-anonymous-fn"))), js.Undefined), fn, c.Argument(2))
	})
	methods := bind.MethodsOf[*resource](m.resource.Props, "AsyncResource")
	methods.Method("runInAsyncScope", 2, func(r *resource, c js.Call) js.Value { return m.runIn(r, c.Argument(0), c.Argument(1), js.Rest(c, 2)) })
	methods.Method("bind", 2, func(r *resource, c js.Call) js.Value {
		return m.bind(r, rt.CheckFunction(c.Argument(0), "fn"), c.Argument(1))
	})
	methods.Chain("emitDestroy", 0, func(r *resource, _ js.Call) { m.end(r.identity, r.ended) })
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
	methods.Void("emitDestroy", 0, func(e *emitter, _ js.Call) { m.end(e.identity, e.ended) })
	methods.Getter("asyncId", func(e *emitter) js.Value { return js.Int(e.id) })
	methods.Getter("triggerAsyncId", func(e *emitter) js.Value { return js.Int(e.trigger) })
	methods.Getter("asyncResource", func(e *emitter) js.Value { return e.object })
	exports := rt.NewExports()
	exports.Value(name, class.Constructor)
	return exports.Object
}
