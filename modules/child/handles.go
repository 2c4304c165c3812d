package child

// This file sends sockets and servers over a channel. The descriptor travels with a message that
// wraps the script's own and names its class, and the receiver acknowledges it.

import (
	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/dgram"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/stream"
	js "github.com/gonode/gonode/runtime/engine"
)

var (
	envelopeShape = js.NewShape("cmd", "type", "msg")
	replyShape    = js.NewShape("cmd")
	bindingShape  = js.NewShape("fd", "exclusive")
)

// classify returns a handle's class, and its descriptor or -1.
func (ch *channel) classify(handle js.Value) (class string, fd int) {
	open := net.StreamOf(handle)
	if fd = -1; open != nil {
		fd = open.FD()
	}
	switch {
	case net.SocketOf(handle) != nil:
		return "net.Socket", fd
	case net.ServerOf(handle) != nil:
		return "net.Server", fd
	case open != nil:
		return "net.Native", fd
	case ch.rt.InstanceOf(handle, js.AsObject(js.Get(ch.rt.Require("dgram"), "Socket"))):
		return "dgram.Socket", dgram.Descriptor(handle)
	}
	panic(ch.rt.TypeError("ERR_INVALID_HANDLE_TYPE", "This handle type cannot be sent"))
}

func (ch *channel) sendHandle(message, handle js.Value, keepOpen bool, done stream.Done) {
	class, fd := ch.classify(handle)
	if fd < 0 {
		ch.write(ch.encode(message), done)
		return
	}
	envelope := ch.rt.Record(envelopeShape, js.Str("NODE_HANDLE"), js.Str(class), message)
	if class == "dgram.Socket" {
		js.Put(envelope, "dgramType", js.Get(js.AsObject(handle), "type"))
	}
	socket := net.SocketOf(handle)
	if socket != nil && socket.CountedBy() != nil {
		js.Put(envelope, "key", ch.lend(socket.CountedBy()))
	}
	data := ch.encode(envelope)
	// A copy stays valid even if the script closes the original before the message leaves.
	fd, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		ch.rt.NextTick(func() { done(ch.rt.ErrnoError(err, "write")) })
		return
	}
	if socket != nil && !keepOpen {
		socket.Release().Close(nil)
	}
	ch.sent = append(ch.sent, fd)
	ch.write(data, done, fd)
}

func (ch *channel) acknowledged() {
	if len(ch.sent) > 0 {
		_ = unix.Close(ch.sent[0]) // the peer has its own copy
		ch.sent = ch.sent[1:]
		ch.closeIfIdle()
	}
}

func (ch *channel) dropSent() {
	for _, fd := range ch.sent {
		_ = unix.Close(fd) // it is only a copy
	}
	ch.sent = nil
}

func (ch *channel) receiveHandle(envelope *js.Object) {
	rt, fd, reply := ch.rt, ch.pipe.TakeDescriptor(), "NODE_HANDLE_ACK"
	if fd < 0 {
		reply = "NODE_HANDLE_NACK"
	}
	ch.write(ch.encode(rt.Record(replyShape, js.Str(reply))), func(js.Value) {})
	message, class := js.Get(envelope, "msg"), js.Get(envelope, "type").String()
	announce := func(handle js.Value) *js.Object {
		return ch.events.Listener(func(js.Call) { ch.announce(message, handle) })
	}
	if fd >= 0 && class == "dgram.Socket" {
		socket := rt.Invoke(rt.Require("dgram"), "createSocket", js.Get(envelope, "dgramType"))
		rt.Invoke(js.AsObject(socket), "bind", rt.Record(bindingShape, js.Int(fd), js.True), announce(socket))
		return
	}
	sockets := net.Of(rt)
	switch open := rt.Loop.NewStream(net.DescriptorKind(fd)); {
	case open.Adopt(fd) != nil: // this process had no descriptor to spare
		open.Close(nil)
		ch.announce(message, js.Undefined)
	case class == "net.Socket":
		socket := sockets.NewSocket(open, nil).Object
		if key := js.Get(envelope, "key"); key != js.Undefined {
			ch.borrow(key, socket)
		}
		ch.announce(message, socket)
	case class == "net.Server":
		server := rt.Construct(sockets.Server.Constructor)
		rt.Invoke(server, "listen", sockets.NewHandle(open), announce(server))
	default:
		ch.announce(message, sockets.NewHandle(open))
	}
}
