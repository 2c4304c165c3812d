package dgram

import (
	"net/netip"

	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (s *socket) alreadyConnected() *js.Object {
	return s.m.rt.Error("ERR_SOCKET_DGRAM_IS_CONNECTED", "Already connected")
}

func (s *socket) connect(c js.Call) {
	rt := s.m.rt
	port, host, callback := net.CheckPort(rt, c.Argument(0), "Port", 1), js.Or(c.Argument(1), js.Str("")), c.Argument(2)
	if js.IsFunction(host) {
		host, callback = js.Str(""), host
	}
	if rt.CheckString(host, "address"); s.connection != notBegun {
		panic(s.alreadyConnected())
	}
	s.connection = underWay
	s.whenBound(func() {
		if callback.ToBoolean() {
			s.m.events.Once(s.object, "connect", callback)
		}
		s.resolve(host, func(ip netip.Addr, failure js.Value) {
			if failure == nil {
				failure = s.connectTo(netip.AddrPortFrom(ip, port), host)
			}
			if failure == nil {
				s.connection = complete
				rt.NextTick(func() { s.emit("connect") })
				return
			}
			s.connection = notBegun
			rt.NextTick(func() {
				if callback.ToBoolean() {
					s.m.events.Off(s.object, "connect", callback)
					rt.Call(callback, js.Undefined, failure)
				} else {
					s.emit("error", failure)
				}
			})
		})
	})
}

func (s *socket) connectTo(peer netip.AddrPort, host js.Value) js.Value {
	if s.sendBlock.Blocks(peer.Addr()) {
		return net.Blocked(s.m.rt, peer.Addr())
	}
	err := s.fits(peer.Addr())
	if err == nil {
		err = s.handle.Connect(peer)
	}
	if err != nil {
		return s.m.rt.AddressError(err, "connect", host.String(), int(peer.Port()))
	}
	return nil
}

func (s *socket) bytesOf(v, whole js.Value, name string) []byte {
	if text, ok := v.(js.String); ok {
		return bind.UTF8.Bytes(text)
	}
	if !js.IsView(v) {
		panic(s.m.rt.InvalidArgType(name, whole, "Buffer", "TypedArray", "DataView", "string"))
	}
	data, _ := js.Bytes(v)
	return data
}

func (s *socket) slice(message, offset, length js.Value) []byte {
	data, start, size := s.bytesOf(message, message, "buffer"), int(js.ToUint32(offset)), int(js.ToUint32(length))
	if start+size > len(data) {
		name := "length"
		if start > len(data) {
			name = "offset"
		}
		panic(s.m.rt.RangeError("ERR_BUFFER_OUT_OF_BOUNDS", `"%s" is outside of buffer bounds`, name))
	}
	return data[start : start+size]
}

// send takes (message[, offset, length][, port][, address][, callback]).
func (s *socket) send(c js.Call) {
	rt, message, connected := s.m.rt, c.Argument(0), s.connection == complete
	port, host, callback := c.Argument(3), c.Argument(4), c.Argument(5)
	sliced := host.ToBoolean() || port.ToBoolean() && !js.IsFunction(port)
	if connected {
		sliced = js.IsNumber(c.Argument(2))
	}
	var data []byte
	switch {
	case sliced:
		data = append(data, s.slice(message, c.Argument(1), c.Argument(2))...)
	case js.IsArray(message):
		for _, part := range js.Elements(js.AsObject(message)) {
			data = append(data, s.bytesOf(part, message, "buffer list arguments")...)
		}
	default:
		data = append(data, s.bytesOf(message, message, "buffer")...)
	}
	switch {
	case connected && sliced && js.IsFunction(port):
		port, callback = js.Undefined, port
	case connected && !sliced:
		callback = c.Argument(1)
	case !sliced:
		port, host, callback = c.Argument(1), c.Argument(2), port
	}
	if connected && (port.ToBoolean() || host.ToBoolean()) {
		panic(s.alreadyConnected())
	}
	var number uint16
	if !connected {
		number = net.CheckPort(rt, port, "Port", 1)
	}
	if js.IsFunction(host) {
		host, callback = js.Undefined, host
	} else if !js.IsNullish(host) {
		rt.CheckString(host, "address")
	}
	if s.running(); connected {
		s.transmit(data, netip.AddrPort{}, "", callback)
		return
	}
	s.whenBound(func() {
		s.resolve(host, func(ip netip.Addr, failure js.Value) {
			switch {
			case failure == nil && s.sendBlock.Blocks(ip):
				s.report(callback, net.Blocked(rt, ip))
			case failure == nil && s.fits(ip) != nil:
				s.report(callback, rt.AddressError(s.fits(ip), "send", host.String(), int(number)))
			case failure == nil:
				s.transmit(data, netip.AddrPortFrom(ip, number), host.String(), callback)
			case js.IsFunction(callback):
				s.report(callback, failure)
			default:
				rt.NextTick(func() { s.emit("error", failure) })
			}
		})
	})
}

func (s *socket) report(callback js.Value, args ...js.Value) {
	if js.IsFunction(callback) {
		s.m.rt.NextTickCall(callback, args...)
	}
}

func (s *socket) transmit(data []byte, to netip.AddrPort, host string, callback js.Value) {
	rt := s.m.rt
	sent := func(err error) {
		if err != nil {
			s.report(callback, rt.AddressError(err, "send", host, int(to.Port())))
		} else {
			s.report(callback, js.Null, js.Int(len(data)))
		}
	}
	cause := rt.CaptureRequest("UDPSendWrap")
	if queued, err := s.handle.Send(data, to, func(err error) { rt.Callback("SendWrap", cause, func() { sent(err) }) }); !queued {
		rt.Release(cause)
		sent(err)
	}
}
