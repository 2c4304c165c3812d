package readline

import (
	"strings"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/readline/keys"
	"github.com/gonode/gonode/modules/timers"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// escapeTimeout is how many milliseconds a lone escape waits for the rest of a sequence.
const escapeTimeout = 500

// A keyboard turns a stream's data into keypress events. It is attached to the stream.
type keyboard struct {
	*Module
	stream, owner *js.Object // the owner is an Interface, or nil
	decoder       bind.Decoder
	pending       string
	waiting       *timers.Timeout
}

// emitKeys is readline.emitKeypressEvents. It reads the stream only while keypress has listeners.
func (m *Module) emitKeys(stream, owner *js.Object) {
	if k := js.State[*keyboard](stream); k != nil {
		if js.State[*Interface](js.Or(owner, js.Undefined)) != nil {
			k.owner = owner
		}
		return
	}
	k := &keyboard{Module: m, stream: stream, owner: owner}
	js.Attach(stream, k)
	var onData, onListener *js.Object
	onData = m.events.Listener(func(c js.Call) {
		if events.ListenerCount(stream, "keypress") > 0 {
			k.receive(c.Argument(0))
			return
		}
		m.events.Off(stream, "data", onData)
		m.events.On(stream, "newListener", onListener)
	})
	onListener = m.events.Listener(func(c js.Call) {
		if c.Argument(0).StrictEquals(js.Str("keypress")) {
			m.events.On(stream, "data", onData)
			m.events.Off(stream, "newListener", onListener)
		}
	})
	if events.ListenerCount(stream, "keypress") > 0 {
		m.events.On(stream, "data", onData)
	} else {
		m.events.On(stream, "newListener", onListener)
	}
}

func (k *keyboard) receive(chunk js.Value) {
	if !js.IsString(chunk) {
		chunk = k.decoder.Write(k.rt.CheckBytes(chunk, "buf"))
	}
	if k.waiting != nil {
		k.waiting.Clear()
	}
	k.pending += js.ToString(chunk)
	if k.press(false); strings.HasSuffix(k.pending, "\x1b") {
		delay := js.Or(js.Get(k.owner, "escapeCodeTimeout"), js.Int(escapeTimeout))
		k.waiting = timers.Of(k.rt).SetTimeout(delay, func() { k.press(true) })
	}
}

var keyShape = js.NewShape("sequence", "name", "ctrl", "meta", "shift")

// press emits the keys that have come whole.
func (k *keyboard) press(final bool) {
	input := k.pending
	k.pending = "" // so that a listener's error drops the rest
	for input != "" {
		key, whole := keys.Next(input, final)
		if !whole {
			k.pending += input
			return
		}
		input = input[len(key.Sequence):]
		if i := js.State[*Interface](js.Or(k.owner, js.Undefined)); i != nil {
			i.Editor.Pasting = input != ""
		}
		text, name := js.Value(js.Str(key.Sequence)), js.Undefined
		if key.Name != "" {
			name = js.Str(key.Name)
		}
		event := k.rt.Record(keyShape, text, name, js.Bool(key.Ctrl), js.Bool(key.Meta), js.Bool(key.Shift))
		if key.Code != "" {
			js.Put(event, "code", js.Str(key.Code))
		}
		if key.Sequence[0] == '\x1b' {
			text = js.Undefined
		}
		k.events.Emit(k.stream, "keypress", text, event)
	}
}

func readKey(event *js.Object) keys.Key {
	text := func(name string) string {
		if v := js.Get(event, name); js.IsString(v) {
			return js.ToString(v)
		}
		return ""
	}
	held := func(name string) bool { return js.Get(event, name).ToBoolean() }
	return keys.Key{Sequence: text("sequence"), Name: text("name"), Ctrl: held("ctrl"), Meta: held("meta"), Shift: held("shift")}
}
