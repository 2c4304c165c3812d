package async

// Resources are followed only from when a script enables a hook or asks which one it is in.

import (
	goruntime "runtime"
	"slices"
	"strings"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// An event is one of a hook's callbacks.
type event int

const (
	onInit event = iota
	onBefore
	onAfter
	onDestroy
	onPromiseResolve
)

var eventNames = [...]string{"init", "before", "after", "destroy", "promiseResolve"}

// A hook is the state of an AsyncHook.
type hook struct {
	object    *js.Object
	callbacks [len(eventNames)]*js.Object
	promises  bool
}

func (m *module) hookClass() *bind.Class {
	rt := m.rt
	class := rt.NewClass(bind.ClassSpec{Name: "AsyncHook", Length: 1, Init: func(this *js.Object, c js.Call) {
		h, given := &hook{object: this}, c.Argument(0).ToObject(rt.VM)
		for e, name := range eventNames {
			callback := js.Get(given, name)
			if h.callbacks[e] = js.AsObject(callback); callback != js.Undefined && !js.IsFunction(callback) {
				panic(rt.TypeError("ERR_ASYNC_CALLBACK", "hook.%s must be a function", name))
			}
		}
		h.promises = rt.CheckBool(js.Or(js.Get(given, "trackPromises"), js.True), "trackPromises")
		js.Attach(this, h)
	}})
	// The list is replaced and never changed, so a hook may change it while it is being called.
	methods := bind.MethodsOf[*hook](class.Props, "AsyncHook")
	methods.Chain("enable", 0, func(h *hook, _ js.Call) {
		if m.follow(); !slices.Contains(m.hooks, h) {
			m.hooks = append(slices.Clip(m.hooks), h)
		}
		if h.promises && !m.followsPromises {
			m.followsPromises = true
			rt.TraceJobs(&reactions{m: m, next: rt.JobTracer()})
		}
	})
	methods.Chain("disable", 0, func(h *hook, _ js.Call) {
		m.hooks = slices.DeleteFunc(slices.Clone(m.hooks), func(other *hook) bool { return other == h })
	})
	return class
}

// follow starts following resources, and returns the one that the script is in.
func (m *module) follow() *resource {
	m.rt.Hooks = m
	return m.running()
}

func (m *module) running() *resource { return m.scopes[len(m.scopes)-1] }

// emit calls the hooks. As on Node, nothing can catch what one throws.
func (m *module) emit(e event, who identity, rest ...js.Value) {
	rt := m.rt
	for _, h := range m.hooks {
		if h.callbacks[e] == nil || who.promise && !h.promises {
			continue
		}
		if ex := rt.Try(func() { rt.Call(h.callbacks[e], h.object, append([]js.Value{js.Int(who.id)}, rest...)...) }); ex != nil {
			m.hooks, rt.ExitCode = nil, js.Int(runtime.ExitFailure)
			rt.Stderr.WriteNow([]byte(js.Describe(js.Or(js.Get(js.AsObject(ex.Value()), "stack"), ex.Value())) + "\n"))
			rt.EmitExit("a hook threw an error")
			rt.Halt(runtime.ExitFailure)
		}
	}
}

func (m *module) newResource(object *js.Object, trigger int) *resource {
	m.lastID++
	return &resource{identity: identity{id: m.lastID}, object: object, trigger: trigger, ended: new(bool)}
}

func (m *module) announce(r *resource, kind js.Value) {
	m.emit(onInit, r.identity, kind, js.Int(r.trigger), r.object)
}

// Begin implements runtime.Hooks.
func (m *module) Begin(given runtime.Resource) *js.Context {
	rt, handle := m.rt, given.Handle
	r := m.newResource(given.Object, m.running().id)
	if r.once = given.Once; r.object == nil {
		r.object = rt.NewObject()
	}
	if handle != nil {
		handle.AlsoRelease(func() { rt.Loop.Defer(func() { m.end(r.identity, r.ended) }) }) // after its close event
		js.DefineMethod(rt.JS(), r.object, "hasRef", 0, func(js.Call) js.Value { return js.Bool(!handle.Closed() && handle.HasRef()) })
	}
	m.announce(r, js.Str(typeOf(given.Kind)))
	return rt.Context().With(m.key, js.Attach(rt.Create(nil), r))
}

// typeOf returns the name that hooks know a kind of resource by.
func typeOf(kind string) string {
	switch kind {
	case "Timeout", "Immediate", "TickObject", "Microtask":
		return kind
	case "TCPSocketWrap":
		return "TCPWRAP"
	}
	return strings.ToUpper(kind)
}

// Enter implements runtime.Hooks.
func (m *module) Enter(context *js.Context) {
	m.scopes[0] = m.outside // the main script is over
	r := js.State[*resource](context.Value(m.key))
	if r == nil || *r.ended {
		r = m.outside
	}
	m.enter(r)
}

func (m *module) enter(r *resource) {
	if m.scopes = append(m.scopes, r); r != m.outside {
		m.emit(onBefore, r.identity)
	}
}

// Leave implements runtime.Hooks.
func (m *module) Leave() {
	r, last := m.running(), len(m.scopes)-1
	if r != m.outside {
		m.emit(onAfter, r.identity)
	}
	if m.scopes[last], m.scopes = nil, m.scopes[:last]; r.once {
		m.end(r.identity, r.ended)
	}
}

// End implements runtime.Hooks.
func (m *module) End(context *js.Context) {
	if r := js.State[*resource](context.Value(m.key)); r != nil {
		m.end(r.identity, r.ended)
	}
}

func (m *module) wantsEndings() bool {
	return slices.ContainsFunc(m.hooks, func(h *hook) bool { return h.callbacks[onDestroy] != nil })
}

// end has the destroy hooks called in the check phase.
func (m *module) end(who identity, ended *bool) {
	if *ended {
		return
	}
	if *ended = true; !m.wantsEndings() {
		return
	}
	if m.endings = append(m.endings, who); len(m.endings) == 1 {
		new(loop.Immediate).Start(m.rt.Loop, loop.Func(func() {
			m.rt.Callback("destroy hooks", runtime.Cause{}, func() {
				for i := 0; i < len(m.endings); i++ { //nolint:intrange // a hook may add to them
					m.emit(onDestroy, m.endings[i])
				}
				m.endings = nil
			})
		}))
	}
}

// endWhenCollected is for a resource that nothing else may ever end.
func (m *module) endWhenCollected(r *resource) {
	if m.wantsEndings() {
		who, ended, owner := r.identity, r.ended, m.self
		goruntime.AddCleanup(r, func(struct{}) {
			if m := owner.Value(); m != nil {
				m.rt.Loop.Post(func() { m.end(who, ended) })
			}
		}, struct{}{})
	}
}

// reactions makes a resource of each then and await.
type reactions struct {
	m    *module
	next js.JobTracer // the one that was there before, or nil
	// entered settles the promise of the reaction that the running job has entered.
	entered *js.Deferred
}

func (t *reactions) Reaction() func() {
	m, began := t.m, func() {}
	if t.next != nil {
		began = t.next.Reaction()
	}
	if !slices.ContainsFunc(m.hooks, func(h *hook) bool { return h.promises }) {
		return began
	}
	promise := m.rt.NewPromise()
	r := m.newResource(promise.Promise, m.running().id)
	r.promise, r.once = true, true
	m.endWhenCollected(r)
	m.announce(r, js.Str("PROMISE"))
	return func() {
		began()
		m.scopes[0], t.entered = m.outside, promise
		m.enter(r)
	}
}

func (t *reactions) RunJob(job func()) {
	outer := t.entered
	if t.entered = nil; t.next != nil {
		t.next.RunJob(job)
	} else {
		job()
	}
	if t.entered != nil {
		t.entered.Resolve(js.Undefined)
		t.m.emit(onPromiseResolve, t.m.running().identity)
		t.m.Leave()
	}
	t.entered = outer
}
