package process

// This file tells a script what keeps it alive, and lets it free things when it ends.

import (
	"slices"

	"github.com/gonode/gonode/modules/timers"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *Module) defineResources() {
	rt := m.rt
	m.LazyMethod("getActiveResourcesInfo", 0, func(js.Call) js.Value {
		var kinds []string
		if timers.Firing(rt) {
			kinds = append(kinds, "Timeout")
		}
		for resource := range rt.Loop.Resources() {
			kinds = append(kinds, resource.Kind)
		}
		return rt.NewStrings(kinds)
	})
	m.LazyMethod("_getActiveHandles", 0, func(js.Call) js.Value {
		var found []js.Value
		for resource := range rt.Loop.Resources() {
			if owner, ok := resource.Owner.(*js.Object); ok {
				found = append(found, owner)
			} else if !resource.IsRequest && resource.Kind != "Timeout" && resource.Kind != "Immediate" {
				found = append(found, m.standIn(resource.Kind))
			}
		}
		return rt.NewArray(found...)
	})
	m.LazyMethod("_getActiveRequests", 0, func(js.Call) js.Value {
		var found []js.Value
		for resource := range rt.Loop.Resources() {
			if resource.IsRequest {
				found = append(found, m.standIn(resource.Kind))
			}
		}
		return rt.NewArray(found...)
	})
}

// standIn is for a resource that has no object of its own. Tools count these by their class's name.
func (m *Module) standIn(kind string) *js.Object {
	return m.rt.NewClass(bind.ClassSpec{Name: kind}).New()
}

// A finalizer is called at an event of process, if its object is still alive.
type finalizer struct {
	event         string
	ref, callback *js.Object
}

func (m *Module) newFinalization() js.Value {
	rt, methods := m.rt, m.rt.On(m.rt.NewObject())
	var finalizers []finalizer
	forget := func(o js.Value) {
		finalizers = slices.DeleteFunc(slices.Clone(finalizers), func(f finalizer) bool {
			target := rt.Invoke(f.ref, "deref")
			return target == o || target == js.Undefined
		})
	}
	for _, names := range [...][2]string{{"register", "exit"}, {"registerBeforeExit", "beforeExit"}} {
		event, listening := names[1], false
		run := m.events.Listener(func(js.Call) {
			listening = false
			due := finalizers
			finalizers = slices.DeleteFunc(slices.Clone(due), func(f finalizer) bool { return f.event == event })
			for _, f := range due {
				if target := rt.Invoke(f.ref, "deref"); f.event == event && target != js.Undefined {
					rt.Call(f.callback, js.Undefined, target, js.Str(event))
				}
			}
		})
		methods.Method(names[0], 2, func(c js.Call) js.Value {
			rt.WarnOnce("process.finalization."+names[0]+" is an experimental feature and might change at any time", "ExperimentalWarning", "")
			if js.AsObject(c.Argument(0)) == nil {
				panic(rt.InvalidArgType("obj", c.Argument(0), "Object"))
			}
			if len(finalizers) == cap(finalizers) { // the dead go whenever the list would grow
				forget(nil)
				finalizers = slices.Grow(finalizers, len(finalizers))
			}
			finalizers = append(finalizers, finalizer{event, rt.Construct(rt.Intrinsic("WeakRef"), c.Argument(0)), rt.CheckFunction(c.Argument(1), "fn")})
			if !listening {
				listening = true
				m.events.Once(m.Object, event, run)
			}
			return js.Undefined
		})
	}
	methods.Method("unregister", 1, func(c js.Call) js.Value {
		forget(c.Argument(0))
		return js.Undefined
	})
	return methods.Object
}
