package loop

import (
	"net/netip"

	"golang.org/x/sys/unix"
)

// A Datagram is a UDP socket. Its methods fail with a syscall.Errno.
type Datagram struct {
	socket
	received func(data []byte, from netip.AddrPort, err error)
	sends    Request
	waiting  []packet
	ipv6     bool
}

type packet struct {
	data []byte
	to   unix.Sockaddr
	done func(error)
}

// NewDatagram returns a UDP socket that has no descriptor until it is bound.
func (l *Loop) NewDatagram() *Datagram {
	d := &Datagram{socket: socket{fd: -1}}
	d.Open(l, "UDPWrap", d.closeDescriptor)
	return d
}

// Adopt takes over an open UDP socket.
func (d *Datagram) Adopt(fd int) error {
	if err := unix.SetNonblock(fd, true); err != nil {
		return err
	}
	d.adopt(fd, d.ready)
	local, err := d.LocalAddress()
	d.ipv6 = local.Addr().Is6()
	return err
}

// Bind gives the socket its local address.
func (d *Datagram) Bind(address netip.AddrPort, options BindOptions) error {
	if err := d.create(Address{AddrPort: address}, unix.SOCK_DGRAM, d.ready); err != nil {
		return err
	}
	d.ipv6 = address.Addr().Is6()
	return d.bind(Address{AddrPort: address}, options)
}

// Connect fixes the peer of a bound socket.
func (d *Datagram) Connect(peer netip.AddrPort) error {
	return unix.Connect(d.fd, Address{AddrPort: peer}.sockaddr())
}

// Disconnect undoes Connect.
func (d *Datagram) Disconnect() error { return disconnect(d.fd) }

// ReceiveStart gives received each datagram, which is valid only during the call, or an error.
func (d *Datagram) ReceiveStart(received func(data []byte, from netip.AddrPort, err error)) error {
	err := d.watch(Readable, true)
	d.received = received
	d.SetActive(err == nil)
	return err
}

// Send sends a datagram to the given address, or to the peer if that is the zero value. If it must
// wait for room it returns true, keeps data, and runs done later.
func (d *Datagram) Send(data []byte, to netip.AddrPort, done func(error)) (queued bool, err error) {
	d.loop.Flush()
	p := packet{data: data, done: done}
	if to.IsValid() {
		p.to = Address{AddrPort: to}.sockaddr()
	}
	if len(d.waiting) == 0 {
		if err = unix.Sendto(d.fd, p.data, 0, p.to); !isErrno(err, unix.EAGAIN) {
			return false, err
		}
	}
	if err = d.watch(Writable, true); err != nil {
		return false, err
	}
	d.sends.Begin(d.loop, "SendWrap")
	d.waiting = append(d.waiting, p)
	return true, nil
}

// Queued counts the datagrams that wait for room, and their bytes.
func (d *Datagram) Queued() (count, bytes int) {
	for _, p := range d.waiting {
		bytes += len(p.data)
	}
	return len(d.waiting), bytes
}

func (d *Datagram) ready(events Events) {
	buf := d.loop.sharedBuffer()
	for reads := 0; events&Readable != 0 && reads < maxReads && !d.Closed(); reads++ {
		n, from, err := unix.Recvfrom(d.fd, buf, 0)
		if isErrno(err, unix.EAGAIN) {
			break
		}
		d.received(buf[:max(n, 0)], addressOf(from).AddrPort, err)
	}
	for events&Writable != 0 && len(d.waiting) > 0 && !d.Closed() {
		err := unix.Sendto(d.fd, d.waiting[0].data, 0, d.waiting[0].to)
		if isErrno(err, unix.EAGAIN) {
			break
		}
		d.finishFirst(err)
	}
}

func (d *Datagram) finishFirst(err error) {
	done := d.waiting[0].done
	if d.waiting = d.waiting[1:]; len(d.waiting) == 0 {
		d.waiting = nil
		d.sends.End()
		_ = d.watch(Writable, false) // narrowing cannot fail
	}
	done(err)
}

// Close closes the descriptor now. In the close phase, waiting sends fail with ECANCELED, and then closed
// runs, unless it is nil.
func (d *Datagram) Close(closed func()) {
	d.Handle.Close(func() {
		for len(d.waiting) > 0 {
			d.finishFirst(unix.ECANCELED)
		}
		if closed != nil {
			closed()
		}
	})
}

// SetIPOption sets whichever of two options belongs to the socket's family.
func (d *Datagram) SetIPOption(v4, v6, value int) error {
	if d.ipv6 {
		return d.SetOption(unix.IPPROTO_IPV6, v6, value)
	}
	return d.SetOption(unix.IPPROTO_IP, v4, value)
}

// SetMulticastInterface picks the interface for multicast: by its address for IPv4, and by the
// address's zone for IPv6.
func (d *Datagram) SetMulticastInterface(local netip.Addr) error {
	if local.Is4() {
		return unix.SetsockoptInet4Addr(d.fd, unix.IPPROTO_IP, unix.IP_MULTICAST_IF, local.As4())
	}
	return d.SetOption(unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_IF, int(zoneIndex(local.Zone())))
}

// SetMembership joins or leaves a multicast group. local picks the interface and source the sender, and
// either may be the zero value.
func (d *Datagram) SetMembership(group, local, source netip.Addr, join bool) error {
	if local.IsValid() && local.Is4() != group.Is4() || source.IsValid() && source.Is4() != group.Is4() {
		return unix.EINVAL
	}
	if !local.IsValid() {
		local = netip.IPv4Unspecified()
	}
	pick := func(joining, leaving int) int {
		if join {
			return joining
		}
		return leaving
	}
	switch {
	case group.Is4() && source.IsValid():
		option := pick(unix.IP_ADD_SOURCE_MEMBERSHIP, unix.IP_DROP_SOURCE_MEMBERSHIP)
		return unix.SetsockoptString(d.fd, unix.IPPROTO_IP, option, string(sourceMembership(group, local, source)))
	case group.Is4():
		option := pick(unix.IP_ADD_MEMBERSHIP, unix.IP_DROP_MEMBERSHIP)
		return unix.SetsockoptIPMreq(d.fd, unix.IPPROTO_IP, option, &unix.IPMreq{Multiaddr: group.As4(), Interface: local.As4()})
	case source.IsValid():
		option := pick(unix.MCAST_JOIN_SOURCE_GROUP, unix.MCAST_LEAVE_SOURCE_GROUP)
		return unix.SetsockoptString(d.fd, unix.IPPROTO_IPV6, option, string(groupSourceRequest(zoneIndex(local.Zone()), group, source)))
	}
	option := pick(unix.IPV6_JOIN_GROUP, unix.IPV6_LEAVE_GROUP)
	return unix.SetsockoptIPv6Mreq(d.fd, unix.IPPROTO_IPV6, option, &unix.IPv6Mreq{Multiaddr: group.As16(), Interface: zoneIndex(local.Zone())})
}
