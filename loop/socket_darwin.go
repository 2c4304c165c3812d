package loop

import (
	"encoding/binary"
	"net/netip"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	keepAliveIdle      = unix.TCP_KEEPALIVE
	receiveCloseOnExec = 0
)

func newSocket(family, kind int) (int, error) {
	return prepared(func() (int, error) { return unix.Socket(family, kind, 0) })
}

func accept(fd int) (int, error) {
	return prepared(func() (int, error) {
		accepted, _, err := unix.Accept(fd)
		return accepted, err
	})
}

// prepared sets the flags that Linux sets as it makes a socket, before any child can inherit it.
func prepared(create func() (int, error)) (int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fd, err := create()
	if err != nil {
		return -1, err
	}
	unix.CloseOnExec(fd)
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_NOSIGPIPE, 1)
	return fd, unix.SetNonblock(fd, true)
}

func receive(fd int, buf []byte) (int, error) { return unix.Read(fd, buf) }

func send(fd int, data []byte) (int, error) { return unix.Write(fd, data) }

func unacknowledged(fd int) (int, error) {
	return unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_NWRITE)
}

// disconnect relies on BSD dropping the old peer before it refuses the new one.
func disconnect(fd int) error {
	_ = unix.Connect(fd, &unix.SockaddrInet4{})
	return nil
}

// sourceMembership lays out a struct ip_mreq_source.
func sourceMembership(group, local, source netip.Addr) []byte {
	return append(append(group.AsSlice(), source.AsSlice()...), local.AsSlice()...)
}

// groupSourceRequest lays out a struct group_source_req, which is packed.
func groupSourceRequest(index uint32, group, source netip.Addr) []byte {
	request := binary.NativeEndian.AppendUint32(nil, index)
	for _, ip := range [...]netip.Addr{group, source} {
		storage := [128]byte{unix.SizeofSockaddrInet6, unix.AF_INET6}
		copy(storage[8:], ip.AsSlice())
		request = append(request, storage[:]...)
	}
	return request
}
