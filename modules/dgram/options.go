package dgram

import (
	"math"
	"net/netip"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *Module) defineOptions(methods bind.Methods[*socket]) {
	rt := m.rt
	bit := func(v js.Value) int { return int(js.Bool(v.ToBoolean()).ToInteger()) }
	methods.Void("setBroadcast", 1, func(s *socket, c js.Call) {
		s.check(s.running().SetOption(unix.SOL_SOCKET, unix.SO_BROADCAST, bit(c.Argument(0))), "setBroadcast")
	})
	hops := func(name string, lowest float64, v4, v6 int) {
		methods.Method(name, 1, func(s *socket, c js.Call) js.Value {
			ttl := rt.CheckNumber(c.Argument(0), "ttl")
			if !(ttl >= lowest && ttl <= math.MaxUint8) {
				s.check(syscall.EINVAL, name)
			}
			s.check(s.running().SetIPOption(v4, v6, int(ttl)), name)
			return c.Argument(0)
		})
	}
	hops("setTTL", 1, unix.IP_TTL, unix.IPV6_UNICAST_HOPS)
	hops("setMulticastTTL", -1, unix.IP_MULTICAST_TTL, unix.IPV6_MULTICAST_HOPS)
	methods.Method("setMulticastLoopback", 1, func(s *socket, c js.Call) js.Value {
		s.check(s.running().SetIPOption(unix.IP_MULTICAST_LOOP, unix.IPV6_MULTICAST_LOOP, bit(c.Argument(0))), "setMulticastLoopback")
		return c.Argument(0)
	})
	methods.Void("setMulticastInterface", 1, func(s *socket, c js.Call) {
		handle := s.running()
		rt.CheckString(c.Argument(0), "interfaceAddress")
		s.check(handle.SetMulticastInterface(s.address(c.Argument(0), "setMulticastInterface")), "setMulticastInterface")
	})
	for verb, join := range map[string]bool{"add": true, "drop": false} {
		methods.Void(verb+"Membership", 2, func(s *socket, c js.Call) {
			if s.running(); !c.Argument(0).ToBoolean() {
				panic(rt.MissingArgs("multicastAddress"))
			}
			s.setMembership(verb+"Membership", c.Argument(0), c.Argument(1), js.Undefined, join)
		})
		methods.Void(verb+"SourceSpecificMembership", 3, func(s *socket, c js.Call) {
			s.running()
			rt.CheckString(c.Argument(0), "sourceAddress")
			rt.CheckString(c.Argument(1), "groupAddress")
			s.setMembership(verb+"SourceSpecificMembership", c.Argument(1), c.Argument(2), c.Argument(0), join)
		})
	}
	for name, option := range map[string]int{"RecvBufferSize": unix.SO_RCVBUF, "SendBufferSize": unix.SO_SNDBUF} {
		methods.Void("set"+name, 1, func(s *socket, c js.Call) { s.setBufferSize(option, c.Argument(0)) })
		methods.Method("get"+name, 0, func(s *socket, _ js.Call) js.Value {
			size, err := s.running().Option(unix.SOL_SOCKET, option)
			s.checkBufferSize(option, err)
			return js.Int(size)
		})
	}
	methods.Method("getSendQueueCount", 0, func(s *socket, _ js.Call) js.Value {
		count, _ := s.running().Queued()
		return js.Int(count)
	})
	methods.Method("getSendQueueSize", 0, func(s *socket, _ js.Call) js.Value {
		_, size := s.running().Queued()
		return js.Int(size)
	})
}

// address reads an optional address.
func (s *socket) address(v js.Value, call string) netip.Addr {
	ip := net.ParseIP(v.String())
	if !ip.IsValid() && !js.IsNullish(v) {
		s.check(syscall.EINVAL, call)
	}
	return ip
}

func (s *socket) setMembership(call string, group, local, source js.Value, join bool) {
	addresses := [...]netip.Addr{s.address(group, call), s.address(local, call), s.address(source, call)}
	if s.handle.FD() < 0 {
		s.check(s.handle.Bind(netip.AddrPortFrom(net.Unspecified(addresses[0].Is6()), 0), loop.BindOptions{ReuseAddress: true}), call)
	}
	s.check(s.handle.SetMembership(addresses[0], addresses[1], addresses[2], join), call)
}

func (s *socket) setBufferSize(option int, size js.Value) {
	if !js.IsNumber(size) || float64(js.ToUint32(size)) != size.ToFloat() {
		panic(s.m.rt.TypeError("ERR_SOCKET_BAD_BUFFER_SIZE", "Buffer size must be a positive integer"))
	}
	if size.ToFloat() > math.MaxInt32 {
		s.checkBufferSize(option, syscall.EINVAL)
	}
	s.checkBufferSize(option, s.running().SetOption(unix.SOL_SOCKET, option, int(size.ToInteger())))
}

func (s *socket) checkBufferSize(option int, cause error) {
	if cause == nil {
		return
	}
	rt, errno, call := s.m.rt, bind.Errno(cause), "uv_recv_buffer_size"
	if option == unix.SO_SNDBUF {
		call = "uv_send_buffer_size"
	}
	name, message := bind.ErrnoName(errno), bind.ErrnoMessage(errno)
	err := rt.Error("ERR_SOCKET_BUFFER_SIZE", "Could not get or set buffer size: %s returned %s (%s)", call, name, message)
	js.Define(err, "name", js.Str("SystemError"), js.Hidden)
	js.Put(err, "info", rt.Record(js.NewShape("errno", "code", "message", "syscall"), js.Int(-int(errno)), js.Str(name), js.Str(message), js.Str(call)))
	js.Put(err, "errno", js.Int(-int(errno)))
	js.Put(err, "syscall", js.Str(call))
	panic(err)
}
