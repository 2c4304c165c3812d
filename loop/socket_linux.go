package loop

import (
	"net/netip"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	keepAliveIdle      = unix.TCP_KEEPIDLE
	receiveCloseOnExec = unix.MSG_CMSG_CLOEXEC
)

func newSocket(family, kind int) (int, error) {
	return unix.Socket(family, kind|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
}

// accept also reports whether the connection came over the loopback interface.
func accept(fd int) (accepted int, nearby bool, err error) {
	var peer unix.RawSockaddrInet6
	size := uint32(unsafe.Sizeof(peer))
	accepted, err = rawResult(syscall.RawSyscall6(unix.SYS_ACCEPT4, uintptr(fd), uintptr(unsafe.Pointer(&peer)), uintptr(unsafe.Pointer(&size)), unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0, 0))
	switch peer.Family {
	case unix.AF_INET:
		nearby = netip.AddrFrom4((*unix.RawSockaddrInet4)(unsafe.Pointer(&peer)).Addr).IsLoopback()
	case unix.AF_INET6:
		nearby = netip.AddrFrom16(peer.Addr).IsLoopback()
	}
	return accepted, nearby, err
}

// receive and send cannot block, so the scheduler need not hear of them. They also skip the checks that
// the kernel makes for read and write.
func receive(fd int, buf []byte) (int, error) {
	return rawResult(syscall.RawSyscall6(unix.SYS_RECVFROM, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(buf))), uintptr(len(buf)), unix.MSG_DONTWAIT, 0, 0))
}

// send, if it is to hold, leaves the data with the kernel until push, the next send or 200 ms.
func send(fd int, data []byte, hold bool) (int, error) {
	flags := uintptr(unix.MSG_DONTWAIT | unix.MSG_NOSIGNAL)
	if hold {
		flags |= unix.MSG_MORE
	}
	return rawResult(syscall.RawSyscall6(unix.SYS_SENDTO, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), flags, 0, 0))
}

// push takes out a cork that was never in, which sends all that waits. A socket that has failed says so
// at its next read or write.
func push(fd int) {
	var off int32
	_, _, _ = syscall.RawSyscall6(unix.SYS_SETSOCKOPT, uintptr(fd), unix.IPPROTO_TCP, unix.TCP_CORK, uintptr(unsafe.Pointer(&off)), unsafe.Sizeof(off), 0)
}

func rawResult(n, _ uintptr, errno unix.Errno) (int, error) {
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

func disconnect(fd int) error {
	unspecified := unix.RawSockaddr{Family: unix.AF_UNSPEC}
	_, err := rawResult(unix.RawSyscall(unix.SYS_CONNECT, uintptr(fd), uintptr(unsafe.Pointer(&unspecified)), unsafe.Sizeof(unspecified)))
	return err
}

// sourceMembership lays out a struct ip_mreq_source.
func sourceMembership(group, local, source netip.Addr) []byte {
	return append(append(group.AsSlice(), local.AsSlice()...), source.AsSlice()...)
}

// groupSourceRequest lays out a struct group_source_req.
func groupSourceRequest(index uint32, group, source netip.Addr) []byte {
	var request struct {
		index     uint32
		addresses [2]struct {
			_ [0]uint64
			unix.RawSockaddrInet6
			_ [128 - unix.SizeofSockaddrInet6]byte
		}
	}
	request.index = index
	for i, ip := range [...]netip.Addr{group, source} {
		request.addresses[i].Family, request.addresses[i].Addr = unix.AF_INET6, ip.As16()
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(&request)), unsafe.Sizeof(request))
}
