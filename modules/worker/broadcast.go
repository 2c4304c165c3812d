package worker

import (
	"github.com/gonode/gonode/modules/clone"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// A broadcastChannel is the state of a BroadcastChannel.
type broadcastChannel struct {
	*port
	name string
}

func (f *family) joinBroadcast(name string) *mailbox {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.broadcasts[name] == nil {
		f.broadcasts[name] = &channel{broadcast: true}
	}
	return f.broadcasts[name].join()
}

// tidyBroadcast forgets a name that nobody uses.
func (f *family) tidyBroadcast(name string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if c := f.broadcasts[name]; c != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if len(c.members) == 0 {
			delete(f.broadcasts, name)
		}
	}
}

func (m *messaging) broadcastClass() js.Value {
	rt, all := m.rt, threadOf(m.rt).family
	class := rt.NewClass(bind.ClassSpec{Name: "BroadcastChannel", Length: 1, Style: bind.WebStyle, Extends: m.web.EventTarget.Constructor, Init: func(this *js.Object, c js.Call) {
		if len(c.Arguments) == 0 {
			panic(rt.MissingArgs("name"))
		}
		b := &broadcastChannel{name: js.ToString(c.Argument(0))}
		b.port = openPort(rt, all.joinBroadcast(b.name))
		b.receive = m.emitter(m.web.InitTarget(js.Attach(this, b)))
		b.listen(true)
	}})
	m.web.DefineHandler(class, "message")
	m.web.DefineHandler(class, "messageerror")
	methods := bind.MethodsOf[*broadcastChannel](class.Props, "BroadcastChannel")
	methods.Getter("name", func(b *broadcastChannel) js.Value { return js.Str(b.name) })
	methods.Method("close", 0, func(b *broadcastChannel, _ js.Call) js.Value {
		b.close()
		all.tidyBroadcast(b.name)
		return js.Undefined
	})
	methods.Method("postMessage", 1, func(b *broadcastChannel, c js.Call) js.Value {
		if len(c.Arguments) == 0 {
			panic(rt.MissingArgs("message"))
		}
		box := b.box
		if box == nil {
			panic(rt.DOMException("BroadcastChannel is closed.", "InvalidStateError"))
		}
		box.send(clone.Pack(rt, c.Argument(0), nil))
		return js.Undefined
	})
	for _, name := range []string{"ref", "unref"} {
		methods.Method(name, 0, func(b *broadcastChannel, c js.Call) js.Value {
			b.SetRef(name == "ref")
			return c.This
		})
	}
	methods.SymbolMethod(inspect.Custom(rt.JS()), 2, func(b *broadcastChannel, c js.Call) js.Value {
		if c.Argument(0).ToFloat() < 0 {
			return js.Str("BroadcastChannel")
		}
		return inspect.Labelled(rt.JS(), c, "BroadcastChannel", rt.Record(js.NewShape("name", "active"), js.Str(b.name), js.Bool(!b.Closed())))
	})
	return class.Constructor
}
