package loop

import (
	"syscall"

	"golang.org/x/sys/unix"
)

type connectRequest struct {
	Request
	done func(error)
}

// Bind gives the stream its local address. A Unix socket's file is removed when the stream closes.
func (s *Stream) Bind(address Address, options BindOptions) error {
	if err := s.create(address, unix.SOCK_STREAM, s.ready); err != nil {
		return err
	}
	options.ReuseAddress = address.IsValid()
	err := s.bind(address, options)
	if err == nil && address.Path != "" && address.Path[0] != 0 {
		s.boundPath = address.Path
	}
	return err
}

// Connect runs done, later, with the outcome of connecting. It returns the errors that are not the
// peer's doing, such as having no route, and done then does not run.
func (s *Stream) Connect(address Address, done func(error)) error {
	if s.request != nil {
		return unix.EALREADY
	}
	err := s.create(address, unix.SOCK_STREAM, s.ready)
	if err == nil {
		s.loop.Flush()
		s.isTCP, s.loop.io.burst.dialled = address.IsValid(), true
		err = unix.Connect(s.fd, address.sockaddr())
	}
	if err == nil || isErrno(err, unix.EINPROGRESS) || isErrno(err, unix.EINTR) {
		err = s.watch(Writable, true)
	}
	if err != nil {
		if address.IsValid() && !isErrno(err, unix.ECONNREFUSED) {
			return err
		}
		s.loop.Defer(func() { s.reportConnect(err) })
	}
	s.request = &connectRequest{done: done}
	s.request.Begin(s.loop, "ConnectWrap")
	return nil
}

func (s *Stream) finishConnect() {
	errno, err := s.Option(unix.SOL_SOCKET, unix.SO_ERROR)
	if errno != 0 {
		err = syscall.Errno(errno)
	}
	if s.writes == nil {
		_ = s.watch(Writable, false) // narrowing cannot fail
	}
	s.reportConnect(err)
}

func (s *Stream) reportConnect(err error) {
	request := s.request
	if request == nil {
		return
	}
	s.request = nil
	request.End()
	request.done(err)
	if err != nil && s.writes != nil {
		s.writes.failAll(unix.ECANCELED)
		s.report()
	}
}

type listener struct {
	kind     string
	accepted func(*Stream)
	// spare is given up when descriptors run out, to make room for turning connections away.
	spare int
}

// Listen gives accepted each new connection, as a stream of the given kind.
func (s *Stream) Listen(backlog int, kind string, accepted func(*Stream)) error {
	if err := unix.Listen(s.fd, backlog); err != nil {
		return err
	}
	if err := s.watch(Readable, true); err != nil {
		return err
	}
	if s.listener == nil {
		address, _ := s.LocalAddress() // it has one, as it listens
		s.listener, s.isTCP = &listener{spare: openSpare()}, address.IsValid()
	}
	s.listener.kind, s.listener.accepted = kind, accepted
	s.SetActive(true)
	return nil
}

func openSpare() int {
	fd, _ := unix.Open("/", unix.O_RDONLY|unix.O_CLOEXEC, 0) // -1 if there is none to be had
	return fd
}

// acceptOne takes one connection for each poll, as libuv does, so that a flood cannot starve the rest.
func (s *Stream) acceptOne() {
	fd, err := accept(s.fd)
	if isErrno(err, unix.EMFILE) || isErrno(err, unix.ENFILE) {
		s.shed()
	}
	if err == nil {
		peer := s.loop.NewStream(s.listener.kind)
		peer.adopt(fd, peer.ready)
		peer.isTCP = s.isTCP
		s.listener.accepted(peer)
	}
}

// shed closes the connections that wait. Left there, they would wake every poll.
func (s *Stream) shed() {
	_ = unix.Close(s.listener.spare)
	for fd, err := accept(s.fd); err == nil; fd, err = accept(s.fd) {
		_ = unix.Close(fd)
	}
	s.listener.spare = openSpare()
}
