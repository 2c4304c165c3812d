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

func accept(fd int) (int, error) {
	return rawResult(syscall.RawSyscall6(unix.SYS_ACCEPT4, uintptr(fd), 0, 0, unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0, 0))
}

// receive and send cannot block, so the scheduler need not hear of them. They also skip the checks that
// the kernel makes for read and write.
func receive(fd int, buf []byte) (int, error) {
	return rawResult(syscall.RawSyscall6(unix.SYS_RECVFROM, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(buf))), uintptr(len(buf)), unix.MSG_DONTWAIT, 0, 0))
}

func send(fd int, data []byte) (int, error) {
	return rawResult(syscall.RawSyscall6(unix.SYS_SENDTO, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0))
}

func unacknowledged(fd int) (int, error) { return unix.IoctlGetInt(fd, unix.SIOCOUTQ) }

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
