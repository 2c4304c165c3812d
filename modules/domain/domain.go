// Package domain is node:domain. It is deprecated, but the REPL and task runners such as gulp catch
// asynchronous errors with it.
//
// The active domain is kept in the asynchronous context, so every callback runs in the domain where it
// was scheduled.
package domain

import (
	"slices"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's node:domain.
type Module struct {
	// Fallback, if set, is the domain of the errors that happen outside any other.
	Fallback *js.Object

	rt     *runtime.Runtime
	events *events.Module
	class  *bind.Class
}

// An entry is one level of the stack of domains. It is attached to an object, to live in a context.
type entry struct {
	domain *js.Object
	outer  js.Value
}

// A membership is attached to an emitter that has been added to a domain.
type membership struct{ forward *js.Object }

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

// Exports returns the exports of node:domain.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := Of(rt), rt.NewExports()
	exports.Value("Domain", m.class.Constructor)
	exports.Value("create", exports.Method("createDomain", 0, func(js.Call) js.Value { return m.New() }))
	exports.Getter("active", m.active)
	return exports.Object
}

// New returns a domain.
func (m *Module) New() *js.Object { return m.rt.Construct(m.class.Constructor) }

func (m *Module) top() *entry {
	return js.State[*entry](js.Or(m.rt.Context().Value(m.class.Constructor), js.Undefined))
}

// Active returns the innermost domain that has been entered, or nil.
func (m *Module) Active() *js.Object {
	if top := m.top(); top != nil {
		return top.domain
	}
	return nil
}

func (m *Module) active(js.Call) js.Value { return js.Or(m.Active(), js.Null) }

func (m *Module) setTop(top js.Value) { m.rt.SetContext(m.rt.Context().With(m.class.Constructor, top)) }

func (m *Module) enter(domain *js.Object) {
	if m.Active() != domain {
		m.setTop(js.Attach(m.rt.NewObject(), &entry{domain, m.rt.Context().Value(m.class.Constructor)}))
	}
}

// exit leaves a domain, and those entered since.
func (m *Module) exit(domain *js.Object) {
	for e := m.top(); e != nil; e = js.State[*entry](js.Or(e.outer, js.Undefined)) {
		if e.domain == domain {
			m.setTop(e.outer)
			return
		}
	}
}

// run calls a function in a domain. What it throws leaves the domain active, for claim to find.
func (m *Module) run(domain *js.Object, function, this js.Value, args []js.Value) js.Value {
	outer := m.rt.Context().Value(m.class.Constructor)
	m.enter(domain)
	result := m.rt.Call(function, this, args...)
	m.setTop(outer)
	return result
}

// claim gives an uncaught error to the innermost domain that listens for one.
func (m *Module) claim(thrown js.Value) bool {
	for top := m.top(); top != nil; top = m.top() {
		if m.exit(top.domain); events.ListenerCount(top.domain, "error") > 0 {
			failed := m.rt.Try(func() { m.report(top.domain, thrown, "domainThrown", js.True) })
			if failed != nil && !m.claim(failed.Value()) {
				panic(failed)
			}
			return true
		}
	}
	return m.Fallback != nil && m.events.Emit(m.Fallback, "error", thrown)
}

func (m *Module) report(domain *js.Object, err js.Value, key string, detail js.Value) {
	if o := js.AsObject(err); o != nil {
		_ = m.rt.Try(func() { // the error may be frozen
			js.Define(o, "domain", domain, js.Hidden)
			js.Put(o, "domainThrown", js.False)
			js.Put(o, key, detail)
		})
	}
	m.events.Emit(domain, "error", err)
}

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.events = rt, events.Of(rt)
	outer := rt.ClaimUncaught
	rt.ClaimUncaught = func(thrown js.Value) bool { return m.claim(thrown) || outer != nil && outer(thrown) }
	rt.On(rt.Require("process")).Getter("domain", m.active)
	m.class = rt.NewClass(bind.ClassSpec{Name: "Domain", Extends: m.events.Class.Constructor, Init: func(this *js.Object, _ js.Call) {
		m.events.Init(this)
		js.Put(this, "members", rt.NewArray())
	}})
	action := func(name string, length int, f func(domain *js.Object, argument js.Value)) {
		m.class.Method(name, length, func(c js.Call) js.Value {
			f(c.This.ToObject(rt.VM), c.Argument(0))
			return js.Undefined
		})
	}
	action("enter", 0, func(domain *js.Object, _ js.Value) { m.enter(domain) })
	action("exit", 0, func(domain *js.Object, _ js.Value) { m.exit(domain) })
	action("add", 1, func(domain *js.Object, member js.Value) { m.add(domain, member.ToObject(rt.VM)) })
	action("remove", 1, func(domain *js.Object, member js.Value) { m.remove(domain, member.ToObject(rt.VM)) })
	m.class.Method("run", 1, func(c js.Call) js.Value { return m.run(js.AsObject(c.This), c.Argument(0), c.This, js.Rest(c, 1)) })
	m.class.Method("bind", 1, func(c js.Call) js.Value {
		domain, function := js.AsObject(c.This), c.Argument(0)
		return rt.NewFunction("runBound", 0, func(c js.Call) js.Value { return m.run(domain, function, c.This, c.Arguments) })
	})
	m.class.Method("intercept", 1, func(c js.Call) js.Value {
		domain, function := js.AsObject(c.This), c.Argument(0)
		return rt.NewFunction("runIntercepted", 0, func(c js.Call) js.Value {
			if !rt.InstanceOf(c.Argument(0), rt.Intrinsic("Error")) {
				return m.run(domain, function, c.This, js.Rest(c, 1))
			}
			m.report(domain, c.Argument(0), "domainBound", function)
			return js.Undefined
		})
	})
}

// add sends to a domain the errors that an emitter has no listener for.
func (m *Module) add(domain, member *js.Object) {
	if before := js.AsObject(js.Get(member, "domain")); before != nil {
		m.remove(before, member)
	}
	js.Define(member, "domain", domain, js.Hidden)
	js.Push(js.Get(domain, "members").ToObject(m.rt.VM), member)
	if js.IsFunction(js.Get(member, "on")) {
		forward := m.events.Listener(func(c js.Call) {
			if events.ListenerCount(member, "error") == 1 {
				m.report(domain, c.Argument(0), "domainEmitter", member)
			}
		})
		m.events.On(js.Attach(member, membership{forward}), "error", forward)
	}
}

func (m *Module) remove(domain, member *js.Object) {
	js.Define(member, "domain", js.Null, js.Hidden)
	js.Set(domain, "members", m.rt.NewArray(slices.DeleteFunc(m.rt.CheckArray(js.Get(domain, "members"), "members"), member.StrictEquals)...))
	if forward := js.State[membership](member).forward; forward != nil {
		m.events.Off(member, "error", forward)
	}
}
