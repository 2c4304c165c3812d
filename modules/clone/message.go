package clone

import (
	"slices"

	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Message is a value on its way to another runtime. It holds nothing of the sender's realm.
type Message struct {
	data []byte
	room [56]byte // for the data of a small one
	// hosts makes the objects that are not in data. The first of them were in the transfer list.
	hosts    []runtime.Revive
	moved    int
	buffers  [][]byte
	discards []func()
}

// A packer is the host of a message's writer.
type packer struct {
	Writer
	rt      *runtime.Runtime
	message *Message
	moving  map[*js.Object]int
}

// Pack clones a value, and then takes the objects in the transfer list away from their owner. If it
// throws, it has taken nothing.
func Pack(rt *runtime.Runtime, v js.Value, transfer []js.Value) *Message {
	p := &packer{rt: rt, message: &Message{}}
	p.Writer = Writer{realm: rt.Realm, host: p, Out: p.message.room[:0]}
	for _, item := range transfer {
		p.enlist(item)
	}
	m := p.message
	m.moved = len(p.moving)
	m.hosts, m.buffers = make([]runtime.Revive, m.moved), make([][]byte, len(p.transferred))
	p.Value(v)
	for o := range p.moving {
		js.State[runtime.Transferable](o).CheckTransfer() // a getter may have closed it
	}
	for o, number := range p.transferred {
		m.buffers[number] = js.Detach(o)
	}
	for _, item := range transfer {
		if number, moves := p.moving[js.AsObject(item)]; moves {
			revive, discard := js.State[runtime.Transferable](item).Transfer()
			if m.hosts[number] = revive; discard != nil {
				m.discards = append(m.discards, discard)
			}
		}
	}
	m.data = p.Out
	return m
}

func (p *packer) enlist(item js.Value) {
	o, state := js.AsObject(item), js.State[runtime.Transferable](item)
	_, listedObject := p.moving[o]
	_, listedBuffer := p.transferred[o]
	switch {
	case bool(js.State[bind.Untransferable](item)) || bool(js.State[js.Pinned](item)):
		panic(p.Refusal("Cannot transfer object of unsupported type."))
	case listedObject || listedBuffer:
		panic(p.Refusal("Transfer list contains duplicate " + js.Get(js.AsObject(js.Get(o, "constructor")), "name").String()))
	case js.BrandOf(item) == js.BrandArrayBuffer && js.SharedOf(item) == nil:
		if js.IsDetached(o) {
			panic(p.Refusal("An ArrayBuffer is detached and could not be cloned."))
		}
		p.Transfer(len(p.transferred), o)
	case state != nil:
		state.CheckTransfer()
		if p.moving == nil {
			p.moving = map[*js.Object]int{}
		}
		p.moving[o] = len(p.moving)
	default:
		panic(p.Refusal("Found invalid object in transferList"))
	}
}

func (p *packer) Refusal(message string) js.Value {
	return p.rt.DOMException(message, "DataCloneError")
}

func (p *packer) Claims(o *js.Object) bool {
	return js.State[runtime.Transferable](o) != nil || cloneableOf(o) != nil
}

func (p *packer) WriteHost(o *js.Object) {
	number, moves := p.moving[o]
	if !moves {
		state := cloneableOf(o)
		if state == nil {
			panic(p.Refusal("Object that needs transfer was found in message but not listed in transferList"))
		}
		number = len(p.message.hosts)
		p.message.hosts = append(p.message.hosts, state.Clone())
	}
	p.Uint(uint64(number))
}

// cloneableOf also covers the classes that lie below the runtime, and so cannot speak of one.
func cloneableOf(o *js.Object) runtime.Cloneable {
	if e := js.State[*bind.DOMExceptionState](o); e != nil {
		return domException{*e, js.Get(o, "stack").String()}
	}
	if memory := js.SharedOf(o); memory != nil {
		return sharedBuffer{memory}
	}
	return js.State[runtime.Cloneable](o)
}

type sharedBuffer struct{ memory *js.SharedMemory }

func (s sharedBuffer) Clone() runtime.Revive {
	return func(rt *runtime.Runtime) *js.Object { return rt.NewSharedArrayBuffer(s.memory) }
}

type domException struct {
	bind.DOMExceptionState
	stack string
}

func (e domException) Clone() runtime.Revive {
	return func(rt *runtime.Runtime) *js.Object {
		o := rt.DOMException(e.Message, e.Name)
		js.Define(o, "stack", js.Str(e.stack), js.Hidden)
		return o
	}
}

// Unpack returns the value, and the objects other than ArrayBuffers that were in the transfer list. A
// message that had no transfer list may be unpacked by any number of runtimes.
func (m *Message) Unpack(rt *runtime.Runtime) (v js.Value, moved []js.Value) {
	hosts := make([]js.Value, len(m.hosts))
	for i, revive := range m.hosts {
		hosts[i] = revive(rt)
	}
	r := NewReader(rt.Realm, m.data, nil)
	if r.Version = Version; len(hosts) > 0 {
		r.readHost = func() *js.Object { return js.AsObject(hosts[r.count()]) }
	}
	for number, data := range m.buffers {
		r.Transfer(number, rt.NewArrayBuffer(data))
	}
	return r.Value(), slices.Clip(hosts[:m.moved])
}

// Discard frees what was transferred in a message that nobody will unpack.
func (m *Message) Discard() {
	for _, discard := range m.discards {
		discard()
	}
}

// TransferList reads the second argument of postMessage: a list, or an object that has one.
func TransferList(rt *runtime.Runtime, v js.Value) []js.Value {
	if js.IsNullish(v) {
		return nil
	}
	list, name := js.AsObject(v), "transferList"
	if list != nil && !js.Has(list, js.SymIterator) {
		if v = js.Get(list, "transfer"); v == js.Undefined {
			return nil
		}
		list, name = js.AsObject(v), "options.transfer"
	}
	if open := js.Get(list, js.SymIterator); js.IsFunction(open) {
		if iterator := js.AsObject(rt.Call(open, list)); js.IsFunction(js.Get(iterator, "next")) {
			var items []js.Value
			for {
				item, done := rt.Unpack(rt.Invoke(iterator, "next"))
				if done {
					return items
				}
				items = append(items, item)
			}
		}
	}
	panic(rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", "Optional "+name+" argument must be an iterable"))
}

// Exports returns an object that holds structuredClone, which is a global.
func Exports(rt *runtime.Runtime) js.Value {
	exports := rt.NewExports()
	exports.Method("structuredClone", 1, func(c js.Call) js.Value {
		const failed = "Failed to execute 'structuredClone': "
		options := c.Argument(1)
		transfer := js.Get(js.AsObject(options), "transfer")
		switch {
		case len(c.Arguments) == 0:
			panic(rt.MissingArgs("value"))
		case !js.IsNullish(options) && js.AsObject(options) == nil:
			panic(rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", failed+"Options cannot be converted to a dictionary"))
		case transfer != js.Undefined && !js.Has(js.AsObject(transfer), js.SymIterator):
			panic(rt.PlainError("TypeError", "ERR_INVALID_ARG_TYPE", failed+"transfer in Options can not be converted to sequence."))
		}
		copied, _ := Pack(rt, c.Argument(0), TransferList(rt, transfer)).Unpack(rt)
		return copied
	})
	return exports.Object
}
