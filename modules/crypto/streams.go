package crypto

import (
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// streamOptions are those that an object was made with, in case it is ever used as a stream.
type streamOptions struct{ js.Value }

// streamClass returns a subclass of Transform or Writable whose instances pay for being streams only
// when they are used as one, which few are. Its chunks go to the object's update method.
func (m *module) streamClass(name, parent string, init func(this *js.Object, c js.Call) (options js.Value)) *bind.Class {
	base := js.AsObject(js.Get(m.Require("stream"), parent))
	class := m.NewClass(bind.ClassSpec{Name: name, Length: 2, Style: bind.FunctionStyle, Extends: base, Init: func(this *js.Object, c js.Call) {
		if options := init(this, c); options != js.Undefined {
			js.Attach(this, streamOptions{options})
		}
	}})
	states, method := []string{"_writableState"}, "_write"
	if parent == "Transform" {
		states, method = append(states, "_readableState"), "_transform"
	}
	for _, state := range states {
		class.Accessor(state, func(c js.Call) js.Value {
			this := js.AsObject(c.This)
			if this == nil || this == class.Prototype {
				return js.Undefined
			}
			for _, state := range states {
				js.Put(this, state, js.Undefined)
			}
			m.Call(base, this, js.Or(js.State[streamOptions](this).Value, js.Undefined))
			js.Set(js.Get(this, "_writableState").ToObject(m.VM), "decodeStrings", js.False)
			return js.Get(this, state)
		}, func(c js.Call) js.Value {
			js.Put(c.This.ToObject(m.VM), state, c.Argument(0))
			return js.Undefined
		})
	}
	class.Method(method, 3, func(c js.Call) js.Value {
		return m.pushing(c, c.Argument(2), func(this *js.Object) js.Value { return m.Invoke(this, "update", c.Argument(0), c.Argument(1)) })
	})
	return class
}

// flushWith makes a stream end with what one of its methods returns.
func (m *module) flushWith(class *bind.Class, last js.Func) {
	class.Method("_flush", 1, func(c js.Call) js.Value {
		return m.pushing(c, c.Argument(0), func(this *js.Object) js.Value { return last(js.Call{This: this}) })
	})
}

// pushing pushes what f returns, if that is bytes, and then calls done with what it threw.
func (m *module) pushing(c js.Call, done js.Value, f func(this *js.Object) js.Value) js.Value {
	this := c.This.ToObject(m.VM)
	var out js.Value
	if ex := m.Try(func() { out = f(this) }); ex != nil {
		return m.Call(done, js.Undefined, ex.Value())
	}
	if js.IsView(out) {
		m.Invoke(this, "push", out)
	}
	return m.Call(done, js.Undefined)
}
