package child

// This file is the message channel between a parent and a fork. Its format is Node's: a line of JSON
// for each message, or with advanced serialization a length and then the message.

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

const (
	channelVariable       = "NODE_CHANNEL_FD"
	serializationVariable = "NODE_CHANNEL_SERIALIZATION_MODE"
	// sendRoom is how many bytes may wait before send returns false.
	sendRoom = 128 << 10
)

type channel struct {
	*module
	target   *js.Object // the ChildProcess, or process
	pipe     *loop.Stream
	cause    runtime.Cause
	advanced bool
	// partial is the start of a message, and unheard the messages that wait for a listener.
	partial []byte
	unheard [][]js.Value
	// sent holds the descriptors that the peer has yet to acknowledge.
	sent     []int
	writes   int
	reasons  int
	accounts map[string]*account
	// pinned says that the script has called ref or unref.
	connected, closing, pinned bool
	closed                     func()
}

// ForkExports opens a forked program's end of its channel.
func ForkExports(rt *runtime.Runtime) js.Value {
	m, process, pipe := moduleOf(rt), rt.Require("process"), rt.Loop.NewStream(net.PipeKind)
	fd, err := strconv.Atoi(rt.Env.Get(channelVariable))
	serialization := rt.Env.Get(serializationVariable)
	rt.Env.Unset(channelVariable)
	rt.Env.Unset(serializationVariable)
	if err == nil {
		err = pipe.Adopt(fd)
	}
	if err != nil {
		panic(rt.ErrnoError(unix.EBADF, "open"))
	}
	if fd > 2 {
		unix.CloseOnExec(fd)
	}
	pipe.SetRef(false)
	ch := m.openChannel(process, pipe, serialization)
	// The channel keeps the program alive only while something listens to it.
	for event, change := range map[string]int{"newListener": 1, "removeListener": -1} {
		m.events.On(process, event, m.events.Listener(func(c js.Call) {
			if name := c.Argument(0).String(); name == "message" || name == "disconnect" {
				ch.count(change)
			}
		}))
	}
	if _, worker := rt.Env.Lookup("NODE_UNIQUE_ID"); worker {
		rt.Builtin("cluster")
	}
	return process
}

func (m *module) openChannel(target *js.Object, pipe *loop.Stream, serialization string) *channel {
	rt := m.rt
	ch := &channel{module: m, target: target, pipe: pipe, cause: rt.Capture(), advanced: serialization == "advanced", connected: true, accounts: map[string]*account{}}
	control := rt.NewClass(bind.ClassSpec{Name: "Control", Extends: m.events.Class.Constructor})
	control.Getter("fd", func(js.Call) js.Value { return js.Int(pipe.FD()) })
	for _, name := range [...]string{"ref", "unref"} {
		control.Value(name, m.events.Listener(func(js.Call) {
			ch.pinned = true
			pipe.SetRef(name == "ref")
		}))
	}
	// Node does not document these two, but execa calls them.
	control.Value("refCounted", m.events.Listener(func(js.Call) { ch.count(1) }))
	control.Value("unrefCounted", m.events.Listener(func(js.Call) { ch.count(-1) }))
	own := rt.On(target)
	own.Value("channel", control.New())
	own.Value("connected", js.True)
	own.Method("send", 4, ch.send)
	own.Method("disconnect", 0, func(js.Call) js.Value {
		if ch.connected {
			ch.disconnect()
		} else {
			m.events.Emit(target, "error", rt.Error("ERR_IPC_DISCONNECTED", "IPC channel is already disconnected"))
		}
		return js.Undefined
	})
	m.events.On(target, "newListener", m.events.Listener(func(js.Call) {
		if len(ch.unheard) > 0 {
			rt.NextTick(ch.deliver)
		}
	}))
	rt.OnClose(ch.dropSent)
	pipe.AcceptDescriptors()
	if err := pipe.ReadStart(ch); err != nil {
		panic(rt.ErrnoError(err, "read"))
	}
	return ch
}

// count changes the number of reasons for the channel to keep the program alive.
func (ch *channel) count(change int) {
	if ch.reasons += change; !ch.pinned {
		ch.pipe.SetRef(ch.reasons > 0)
	}
}

func (ch *channel) send(c js.Call) js.Value {
	rt, message, handle, options, callback := ch.rt, c.Argument(0), c.Argument(1), c.Argument(2), c.Argument(3)
	if js.IsFunction(handle) {
		handle, options, callback = js.Undefined, js.Undefined, handle
	} else if js.IsFunction(options) {
		options, callback = js.Undefined, options
	}
	given := rt.CheckOptions(options, "options")
	done := func(err js.Value) {
		if js.IsFunction(callback) {
			rt.Call(callback, js.Undefined, js.Or(err, js.Null))
		} else if err != nil && !js.Get(given, "swallowErrors").ToBoolean() {
			ch.events.Emit(ch.target, "error", err)
		}
	}
	switch {
	case !ch.connected:
		rt.NextTick(func() { done(rt.Error("ERR_IPC_CHANNEL_CLOSED", "Channel closed")) })
		return js.False
	case message == js.Undefined:
		panic(rt.MissingArgs("message"))
	case js.IsFunction(message) || js.IsSymbol(message) || js.IsBigInt(message):
		panic(rt.InvalidArgType("message", message, "string", "Object", "number", "boolean"))
	case handle.ToBoolean():
		ch.sendHandle(message, handle, js.Get(given, "keepOpen").ToBoolean(), done)
	default:
		ch.write(ch.encode(message), done)
	}
	return js.Bool(ch.pipe.Queued() < sendRoom)
}

func (ch *channel) encode(message js.Value) []byte {
	if !ch.advanced {
		return append(bind.UTF8.Bytes(js.ToJSString(ch.rt.Call(ch.rt.Intrinsic("JSON.stringify"), js.Undefined, message))), '\n')
	}
	data, _ := js.Bytes(ch.rt.Invoke(ch.rt.Require("v8"), "serialize", message))
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), data...)
}

func (ch *channel) write(data []byte, done stream.Done, descriptors ...int) {
	rt, rest := ch.rt, [][]byte{data}
	if len(descriptors) == 0 {
		var err error
		if rest, err = ch.pipe.TryWrite(rest); err != nil {
			rt.NextTick(func() { done(rt.ErrnoError(err, "write")) })
			return
		} else if len(rest) == 0 {
			rt.NextTick(func() { done(nil) })
			return
		}
	}
	cause := rt.Capture()
	ch.writes++
	// As on Node, a write that fails this late reports nothing: "disconnect" tells of it.
	ch.pipe.Write(rest, func(error) {
		rt.Callback("channel write", cause, func() {
			ch.writes--
			ch.closeIfIdle()
			done(nil)
		})
	}, descriptors...)
}

// Received implements loop.Reader.
func (ch *channel) Received(data []byte, err error) {
	ch.rt.Callback("channel read", ch.cause, func() {
		if err != nil {
			ch.dropSent()
			ch.writes = 0
			ch.disconnect()
			return
		}
		searched := len(ch.partial)
		ch.partial = append(ch.partial, data...)
		for frame := ch.nextFrame(searched); frame != nil; frame = ch.nextFrame(0) {
			if ch.advanced {
				ch.receive(ch.rt.Invoke(ch.rt.Require("v8"), "deserialize", ch.rt.NewBuffer(bytes.Clone(frame))))
			} else {
				ch.receive(ch.rt.Call(ch.rt.Intrinsic("JSON.parse"), js.Undefined, ch.rt.Text(bind.UTF8, frame)))
			}
		}
	})
}

// nextFrame takes one whole message from what has been read, or returns nil. The first searched
// bytes are known to hold no line's end.
func (ch *channel) nextFrame(searched int) []byte {
	data, start, end := ch.partial, 0, 0
	if !ch.advanced {
		if at := bytes.IndexByte(data[searched:], '\n'); at >= 0 {
			end = searched + at + 1
		}
	} else if len(data) >= 4 {
		start, end = 4, 4+int(binary.BigEndian.Uint32(data))
	}
	if end == 0 || end > len(data) {
		return nil
	}
	if ch.partial = data[end:]; end == len(data) {
		ch.partial = nil
	}
	return data[start:end]
}

func commandOf(message js.Value) string {
	if command := js.Get(js.AsObject(message), "cmd"); js.IsString(command) {
		return command.String()
	}
	return ""
}

func (ch *channel) receive(message js.Value) {
	switch command := commandOf(message); command {
	case "NODE_HANDLE":
		ch.receiveHandle(js.AsObject(message))
	case "NODE_HANDLE_ACK", "NODE_HANDLE_NACK":
		ch.acknowledged()
	case "NODE_SOCKET_GET_COUNT", "NODE_SOCKET_COUNT", "NODE_SOCKET_NOTIFY_CLOSE", "NODE_SOCKET_ALL_CLOSED":
		a, _ := ch.account(js.Get(js.AsObject(message), "key").String())
		a.hear(command, js.AsObject(message))
	default:
		ch.announce(message, js.Undefined)
	}
}

// announce emits a message on a tick of its own, so that a listener which throws loses no other.
func (ch *channel) announce(message, handle js.Value) {
	rest, internal := strings.CutPrefix(commandOf(message), "NODE_")
	ch.rt.NextTick(func() {
		if internal && rest != "" {
			ch.events.Emit(ch.target, "internalMessage", message, handle)
			return
		}
		ch.unheard = append(ch.unheard, []js.Value{message, handle})
		ch.deliver()
	})
}

func (ch *channel) deliver() {
	for len(ch.unheard) > 0 && events.ListenerCount(ch.target, "message") > 0 {
		next := ch.unheard[0]
		ch.unheard[0], ch.unheard = nil, ch.unheard[1:]
		ch.events.Emit(ch.target, "message", next...)
	}
}

func (ch *channel) disconnect() {
	ch.connected = false
	js.Set(ch.target, "connected", js.False)
	ch.closeIfIdle()
}

// closeIfIdle ends a disconnected channel once all that was sent has left.
func (ch *channel) closeIfIdle() {
	if ch.connected || ch.closing || ch.writes > 0 || len(ch.sent) > 0 {
		return
	}
	ch.closing = true
	js.Set(ch.target, "channel", js.Null)
	ch.rt.NextTick(func() {
		ch.pipe.Close(nil)
		for _, a := range ch.accounts {
			a.settle()
		}
		if ch.events.Emit(ch.target, "disconnect"); ch.closed != nil {
			ch.closed()
		}
	})
}
