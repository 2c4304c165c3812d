package async

import (
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A storage is the state of an AsyncLocalStorage.
type storage struct {
	key          *js.Object
	defaultValue js.Value
	name         string
}

func (m *module) storageClass() *js.Object {
	rt := m.rt
	class := rt.NewClass(bind.ClassSpec{Name: "AsyncLocalStorage", Init: func(this *js.Object, c js.Call) {
		options := rt.CheckOptions(c.Argument(0), "options")
		js.Attach(this, &storage{this, js.Get(options, "defaultValue"), js.ToString(js.Or(js.Get(options, "name"), js.Str("")))})
	}})
	class.Static.Method("bind", 1, func(c js.Call) js.Value { return rt.Invoke(m.resource.Constructor, "bind", c.Argument(0)) })
	class.Static.Method("snapshot", 0, func(js.Call) js.Value {
		context := rt.Context()
		return rt.NewFunction("bound", 1, func(c js.Call) js.Value { return m.callIn(context, c.Argument(0), js.Undefined, js.Rest(c, 1)) })
	})

	methods := bind.MethodsOf[*storage](class.Props, "AsyncLocalStorage")
	methods.Getter("name", func(s *storage) js.Value { return js.Str(s.name) })
	methods.Method("getStore", 0, func(s *storage, _ js.Call) js.Value {
		if store := rt.Context().Value(s.key); store != nil {
			return store
		}
		return s.defaultValue
	})
	methods.Method("enterWith", 1, func(s *storage, c js.Call) js.Value {
		rt.SetContext(rt.Context().With(s.key, c.Argument(0)))
		return js.Undefined
	})
	methods.Method("disable", 0, func(s *storage, _ js.Call) js.Value {
		rt.SetContext(rt.Context().With(s.key, nil))
		return js.Undefined
	})
	methods.Method("run", 2, func(s *storage, c js.Call) js.Value { return m.run(s, c.Argument(0), c.Argument(1), js.Rest(c, 2)) })
	methods.Method("exit", 1, func(s *storage, c js.Call) js.Value { return m.run(s, js.Undefined, c.Argument(0), js.Rest(c, 1)) })
	return class.Constructor
}

// run takes back only its own store, so what the function enters in other storages outlasts it.
func (m *module) run(s *storage, store, fn js.Value, args []js.Value) js.Value {
	rt := m.rt
	outer := rt.Context()
	inner := outer.With(s.key, store)
	rt.SetContext(inner)
	defer func() {
		if rt.Context() != inner {
			outer = rt.Context().With(s.key, outer.Value(s.key))
		}
		rt.SetContext(outer)
	}()
	return rt.Call(fn, js.Null, args...)
}
