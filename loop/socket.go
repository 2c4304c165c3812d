package loop

import (
	"net"
	"net/netip"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// An Address is an IP address and port, or else the path of a Unix socket.
type Address struct {
	netip.AddrPort
	// Path starts with a zero byte for a name in Linux's abstract namespace.
	Path string
}

// BindOptions change what an address is shared with.
type BindOptions struct {
	IPv6Only, ReuseAddress, ReusePort bool
}

// socket is what streams and datagram sockets have in common. Its methods fail with a syscall.Errno.
type socket struct {
	Handle
	watcher Watcher
	fd      int // -1 until the family is known
}

// FD returns the descriptor, with nothing held back from it, or -1 if there is none yet or any more.
func (s *socket) FD() int {
	s.loop.Flush()
	return s.fd
}

// LocalAddress returns the address that the socket is bound to.
func (s *socket) LocalAddress() (Address, error) {
	sa, err := unix.Getsockname(s.fd)
	return addressOf(sa), err
}

// PeerAddress returns the address that the socket is connected to.
func (s *socket) PeerAddress() (Address, error) {
	sa, err := unix.Getpeername(s.fd)
	return addressOf(sa), err
}

// SetOption sets a socket option whose value is a number.
func (s *socket) SetOption(level, option, value int) error {
	return unix.SetsockoptInt(s.fd, level, option, value)
}

// Option reads a socket option whose value is a number.
func (s *socket) Option(level, option int) (int, error) {
	return unix.GetsockoptInt(s.fd, level, option)
}

// create makes the descriptor, if there is none, in the family of the address.
func (s *socket) create(address Address, kind int, ready func(Events)) error {
	if s.Closed() {
		return unix.EBADF
	}
	if s.fd >= 0 {
		return nil
	}
	family := unix.AF_UNIX
	if address.Addr().Is4() {
		family = unix.AF_INET
	} else if address.IsValid() {
		family = unix.AF_INET6
	}
	fd, err := newSocket(family, kind)
	if err == nil {
		s.adopt(fd, ready)
	}
	return err
}

func (s *socket) adopt(fd int, ready func(Events)) {
	s.fd = fd
	s.watcher.Init(s.loop, fd, ready)
}

func (s *socket) bind(address Address, options BindOptions) error {
	var err error
	set := func(wanted bool, level, option, value int) {
		if wanted && err == nil {
			err = s.SetOption(level, option, value)
		}
	}
	set(options.ReuseAddress, unix.SOL_SOCKET, unix.SO_REUSEADDR, 1)
	set(options.ReusePort, unix.SOL_SOCKET, unix.SO_REUSEPORT, 1)
	set(address.Addr().Is6(), unix.IPPROTO_IPV6, unix.IPV6_V6ONLY, max(step(options.IPv6Only), 0))
	if err != nil {
		return err
	}
	return unix.Bind(s.fd, address.sockaddr())
}

func (s *socket) watch(events Events, wanted bool) error {
	if wanted {
		return s.watcher.Want(s.watcher.Wants() | events)
	}
	return s.watcher.Want(s.watcher.Wants() &^ events)
}

// closeDescriptor leaves the standard streams open, so that no later file takes their numbers.
func (s *socket) closeDescriptor() {
	s.watcher.Stop()
	if s.fd > syscall.Stderr {
		_ = unix.Close(s.fd)
	}
	s.fd = -1
}

func (a Address) sockaddr() unix.Sockaddr {
	ip := a.Addr()
	switch {
	case ip.Is4():
		return &unix.SockaddrInet4{Port: int(a.Port()), Addr: ip.As4()}
	case ip.Is6():
		return &unix.SockaddrInet6{Port: int(a.Port()), Addr: ip.As16(), ZoneId: zoneIndex(ip.Zone())}
	case len(a.Path) > 0 && a.Path[0] == '@':
		return &unix.SockaddrUnix{Name: "./" + a.Path} // to x/sys, a leading @ means an abstract name
	}
	return &unix.SockaddrUnix{Name: a.Path}
}

func addressOf(sa unix.Sockaddr) Address {
	switch sa := sa.(type) {
	case *unix.SockaddrInet4:
		return Address{AddrPort: netip.AddrPortFrom(netip.AddrFrom4(sa.Addr), uint16(sa.Port))}
	case *unix.SockaddrInet6:
		ip := netip.AddrFrom16(sa.Addr).WithZone(zoneName(sa.ZoneId))
		return Address{AddrPort: netip.AddrPortFrom(ip, uint16(sa.Port))}
	case *unix.SockaddrUnix:
		return Address{Path: sa.Name}
	}
	return Address{}
}

func zoneIndex(zone string) uint32 {
	if index, err := strconv.ParseUint(zone, 10, 32); err == nil || zone == "" {
		return uint32(index)
	}
	if link, err := net.InterfaceByName(zone); err == nil {
		return uint32(link.Index)
	}
	return 0
}

func zoneName(index uint32) string {
	if index == 0 {
		return ""
	}
	if link, err := net.InterfaceByIndex(int(index)); err == nil {
		return link.Name
	}
	return strconv.Itoa(int(index))
}

const readSize = 64 << 10

// maxReads bounds the reads of one descriptor in one poll, so that a fast peer cannot starve the loop.
const maxReads = 32

// sharedBuffer returns the buffer that the loop reads into.
func (l *Loop) sharedBuffer() []byte {
	if l.readBuffer == nil {
		l.readBuffer = make([]byte, readSize)
	}
	return l.readBuffer
}

// isErrno compares directly, as system calls return bare numbers and this is on every hot path.
func isErrno(err error, errno syscall.Errno) bool {
	got, ok := err.(syscall.Errno) //nolint:errorlint // never wrapped
	return ok && got == errno
}
