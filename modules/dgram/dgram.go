// Package dgram is node:dgram: UDP sockets on the loop's own poller.
package dgram

import (
	"bytes"
	"net/netip"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/diagnostics"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A Module is one runtime's node:dgram.
type Module struct {
	// Share, which cluster sets in a worker, asks the primary for a bound descriptor. release tells the
	// primary that the socket has closed.
	Share func(socket *js.Object, endpoint net.Endpoint, done func(fd int, release func(), err error))

	rt     *runtime.Runtime
	events *events.Module
	class  *bind.Class
}

// A stage is how far binding or connecting has come.
type stage uint8

const (
	notBegun stage = iota
	underWay
	complete
)

type socket struct {
	object *js.Object
	m      *Module
	handle *loop.Datagram // nil once closed
	lookup js.Value
	cause  runtime.Cause
	// waiting holds the operations that need the socket to be bound.
	waiting []func()
	release func()

	options                 loop.BindOptions
	receiveSize, sendSize   js.Value
	receiveBlock, sendBlock *net.BlockList
	binding, connection     stage
	ipv6                    bool
}

// Of returns a runtime's module.
func Of(rt *runtime.Runtime) *Module { return runtime.Use(rt, (*Module).load) }

// Exports returns the exports of node:dgram.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := Of(rt), rt.NewExports()
	exports.Method("createSocket", 2, func(c js.Call) js.Value {
		created := rt.Construct(m.class.Constructor, c.Argument(0), c.Argument(1))
		diagnostics.Named(rt, "udp.socket").PublishRecord(js.NewShape("socket"), created)
		return created
	})
	exports.Value("Socket", m.class.Constructor)
	return exports.Object
}

// Descriptor returns the descriptor of a dgram.Socket, or -1.
func Descriptor(v js.Value) int {
	if s := js.State[*socket](v); s != nil && s.handle != nil {
		return s.handle.FD()
	}
	return -1
}

func (m *Module) load(rt *runtime.Runtime) {
	m.rt, m.events = rt, events.Of(rt)
	m.class = rt.NewClass(bind.ClassSpec{Name: "Socket", Length: 2, Style: bind.FunctionStyle, Extends: m.events.Class.Constructor, Init: m.init})
	methods := bind.FoundMethods[socket](m.class.Props, "Socket")
	methods.Chain("bind", 2, (*socket).bind)
	methods.Void("connect", 3, (*socket).connect)
	methods.Void("disconnect", 0, func(s *socket, _ js.Call) {
		s.check(s.connected().Disconnect(), "connect")
		s.connection = notBegun
	})
	methods.Void("send", 6, (*socket).send)
	methods.Void("sendto", 6, func(s *socket, c js.Call) {
		for i, name := range [...]string{"offset", "length", "port"} {
			rt.CheckNumber(c.Argument(i+1), name)
		}
		rt.CheckString(c.Argument(4), "address")
		s.send(c)
	})
	methods.Chain("close", 1, func(s *socket, c js.Call) { s.close(c.Argument(0)) })
	methods.SymbolMethod(js.SymAsyncDispose, 0, func(s *socket, _ js.Call) js.Value {
		if s.handle == nil {
			return rt.Resolved(js.Undefined)
		}
		return net.Promised(rt, s.object, "close")
	})
	methods.Method("address", 0, func(s *socket, _ js.Call) js.Value {
		address, err := s.running().LocalAddress()
		s.check(err, "getsockname")
		return net.AddressInfo(rt, address.AddrPort)
	})
	methods.Method("remoteAddress", 0, func(s *socket, _ js.Call) js.Value {
		address, err := s.connected().PeerAddress()
		s.check(err, "getpeername")
		return net.AddressInfo(rt, address.AddrPort)
	})
	for name, ref := range map[string]bool{"ref": true, "unref": false} {
		methods.Chain(name, 0, func(s *socket, _ js.Call) {
			if s.handle != nil {
				s.handle.SetRef(ref)
			}
		})
	}
	m.defineOptions(methods)
}

func (m *Module) init(this *js.Object, c js.Call) {
	rt, kind, options := m.rt, c.Argument(0), js.AsObject(c.Argument(0))
	m.events.Init(this)
	if options != nil {
		kind = js.Get(options, "type")
	}
	s := &socket{
		object: this, m: m, ipv6: net.Is(kind, "udp6"), lookup: js.Get(options, "lookup"),
		receiveSize: js.Get(options, "recvBufferSize"), sendSize: js.Get(options, "sendBufferSize"),
		receiveBlock: net.BlockListOption(rt, options, "receiveBlockList"), sendBlock: net.BlockListOption(rt, options, "sendBlockList"),
		options: loop.BindOptions{IPv6Only: net.Flag(options, "ipv6Only"), ReuseAddress: net.Flag(options, "reuseAddr"), ReusePort: net.Flag(options, "reusePort")},
	}
	for _, key := range [...]string{"recvBufferSize", "sendBufferSize"} {
		if net.Flag(options, key) {
			rt.CheckUint32(js.Get(options, key), "options."+key)
		}
	}
	if s.lookup != js.Undefined {
		rt.CheckFunction(s.lookup, "lookup")
	}
	if !s.ipv6 && !net.Is(kind, "udp4") {
		panic(rt.TypeError("ERR_SOCKET_BAD_TYPE", "Bad socket type specified. Valid types are: udp4, udp6"))
	}
	signal := rt.CheckSignal(js.Get(options, "signal"), "options.signal")
	s.handle = rt.Loop.NewDatagram()
	s.handle.Owner = this
	js.Set(js.Attach(this, s), "type", kind)
	if js.IsFunction(c.Argument(1)) {
		m.events.On(this, "message", c.Argument(1))
	}
	if events.Aborted(signal) {
		s.closeIfOpen()
	} else if signal != nil {
		forget := events.OnAbort(rt, signal, s.closeIfOpen)
		m.events.Once(this, "close", m.events.Listener(func(js.Call) { forget() }))
	}
}

func (s *socket) emit(event string, args ...js.Value) { s.m.events.Emit(s.object, event, args...) }

func (s *socket) check(err error, call string) {
	if err != nil {
		panic(s.m.rt.ErrnoError(err, call))
	}
}

func (s *socket) running() *loop.Datagram {
	if s.handle == nil {
		panic(s.m.rt.Error("ERR_SOCKET_DGRAM_NOT_RUNNING", "Not running"))
	}
	return s.handle
}

func (s *socket) connected() *loop.Datagram {
	if s.running(); s.connection != complete {
		panic(s.m.rt.Error("ERR_SOCKET_DGRAM_NOT_CONNECTED", "Not connected"))
	}
	return s.handle
}

// resolve finds an address, and runs done unless the socket has closed by then. err is nil on success.
func (s *socket) resolve(host js.Value, done func(ip netip.Addr, err js.Value)) {
	rt, family, loopback := s.m.rt, 4, "127.0.0.1"
	if s.ipv6 {
		family, loopback = 6, "::1"
	}
	if !host.ToBoolean() {
		host = js.Str(loopback)
	}
	lookup := s.lookup
	if lookup == js.Undefined {
		lookup = js.Get(rt.Require("dns"), "lookup")
	}
	rt.Call(lookup, js.Undefined, host, js.Int(family), s.m.events.Listener(func(c js.Call) {
		switch {
		case s.handle == nil:
		case c.Argument(0).ToBoolean():
			done(netip.Addr{}, c.Argument(0))
		default:
			done(net.ParseIP(c.Argument(1).String()), nil)
		}
	}))
}

// fits refuses an address that is not of the socket's family.
func (s *socket) fits(ip netip.Addr) error {
	if !ip.IsValid() || ip.Is6() != s.ipv6 {
		return syscall.EINVAL
	}
	return nil
}

func (s *socket) bind(c js.Call) {
	m, rt := s.m, s.m.rt
	if s.running(); s.binding != notBegun {
		panic(rt.Error("ERR_SOCKET_ALREADY_BOUND", "Socket is already bound"))
	}
	s.binding = underWay
	if callback := c.Argument(max(len(c.Arguments)-1, 0)); js.IsFunction(callback) {
		s.once("listening", func() { rt.Call(callback, s.object) }, func() {})
	}
	port, host, exclusive := c.Argument(0), c.Argument(1), s.options.ReusePort
	if options := js.AsObject(port); js.IsObject(port) {
		port, host, exclusive = js.Get(options, "port"), js.Get(options, "address"), exclusive || net.Flag(options, "exclusive")
		if fd := js.Get(options, "fd"); bind.IsInteger(fd) && fd.ToInteger() > 0 {
			s.bindDescriptor(int(fd.ToInteger()), exclusive)
			return
		}
	}
	if !host.ToBoolean() || js.IsFunction(host) {
		host = js.Str(net.Unspecified(s.ipv6).String())
	}
	s.resolve(host, func(ip netip.Addr, failure js.Value) {
		e := net.Endpoint{FD: -1, IP: ip, Port: uint16(js.ToUint32(port)), BindOptions: s.options}
		switch {
		case failure != nil:
			s.binding = notBegun
			s.emit("error", failure)
		case s.fits(ip) != nil:
			s.bound(syscall.EINVAL, e)
		case m.Share != nil && !exclusive:
			s.share(e)
		default:
			s.bound(s.handle.Bind(netip.AddrPortFrom(ip, e.Port), e.BindOptions), e)
		}
	})
}

func (s *socket) bindDescriptor(fd int, exclusive bool) {
	if s.m.Share != nil && !exclusive {
		s.share(net.Endpoint{FD: fd})
		return
	}
	if kind := net.DescriptorKind(fd); kind != "UDP" {
		panic(s.m.rt.TypeError("ERR_INVALID_FD_TYPE", "Unsupported fd type: %s", net.KindName(kind)))
	}
	s.bound(s.handle.Adopt(fd), net.Endpoint{FD: fd})
}

func (s *socket) share(e net.Endpoint) {
	s.m.Share(s.object, e, func(fd int, release func(), err error) {
		switch {
		case s.handle != nil && err == nil:
			s.release = release
			s.bound(s.handle.Adopt(fd), e)
		case s.handle != nil:
			s.bound(err, e)
		case err == nil:
			_ = unix.Close(fd) // nothing was ever sent on it
			release()
		}
	})
}

func (s *socket) bound(err error, e net.Endpoint) {
	rt := s.m.rt
	if err == nil {
		err = s.handle.ReceiveStart(s.received)
	}
	if err != nil {
		s.binding = notBegun
		s.emit("error", rt.AddressError(err, "bind", e.IP.String(), int(e.Port)))
		return
	}
	s.binding, s.cause = complete, rt.CaptureHandle(&s.handle.Handle)
	if s.receiveSize.ToBoolean() {
		s.setBufferSize(unix.SO_RCVBUF, s.receiveSize)
	}
	if s.sendSize.ToBoolean() {
		s.setBufferSize(unix.SO_SNDBUF, s.sendSize)
	}
	s.emit("listening")
}

// once runs succeeded at an event, or failed at an error that comes before it.
func (s *socket) once(event string, succeeded, failed func()) {
	emitter := s.m.events
	var good, bad *js.Object
	monitor := js.Get(emitter.Class.Constructor, "errorMonitor")
	then := func(f func()) *js.Object {
		return emitter.Listener(func(js.Call) {
			emitter.Off(s.object, event, good)
			s.m.rt.Invoke(s.object, "removeListener", monitor, bad)
			f()
		})
	}
	good, bad = then(succeeded), then(failed)
	emitter.On(s.object, event, good)
	s.m.rt.Invoke(s.object, "on", monitor, bad)
}

// whenBound runs f now or once the socket is bound, which it begins if need be.
func (s *socket) whenBound(f func()) {
	if s.binding == notBegun {
		s.m.rt.Invoke(s.object, "bind", s.m.rt.Record(js.NewShape("port", "exclusive"), js.Int(0), js.True), js.Null)
	}
	if s.binding == complete {
		f()
		return
	}
	if s.waiting == nil {
		s.once("listening", func() {
			waiting := s.waiting
			s.waiting = nil
			for _, each := range waiting {
				each()
			}
		}, func() { s.waiting = nil })
	}
	s.waiting = append(s.waiting, f)
}

func (s *socket) received(data []byte, from netip.AddrPort, err error) {
	rt := s.m.rt
	rt.Callback("datagram", s.cause, func() {
		if err != nil {
			s.emit("error", rt.ErrnoError(err, "recvmsg"))
		} else if !s.receiveBlock.Blocks(from.Addr()) {
			sender := net.AddressInfo(rt, from)
			js.Put(sender, "size", js.Int(len(data)))
			s.emit("message", rt.NewBuffer(bytes.Clone(data)), sender)
		}
	})
}

func (s *socket) closeIfOpen() {
	if s.handle != nil {
		s.m.rt.Invoke(s.object, "close")
	}
}

func (s *socket) close(callback js.Value) {
	if js.IsFunction(callback) {
		s.m.events.On(s.object, "close", callback)
	}
	if s.waiting != nil {
		s.waiting = append(s.waiting, func() { s.close(js.Undefined) })
		return
	}
	s.running().Close(nil)
	if s.handle = nil; s.release != nil {
		s.release()
	}
	s.m.rt.NextTick(func() { s.emit("close") })
}
