package loop

import (
	"cmp"
	"io"

	"golang.org/x/sys/unix"
)

// A Stream is a TCP socket, a Unix socket, a pipe or a terminal. As in libuv, the same type connects,
// listens, or takes over a descriptor. Its methods fail with a syscall.Errno.
type Stream struct {
	socket
	// Into, if set, gives the buffer for each read, in place of the loop's.
	Into func() []byte

	reader    Reader
	writes    *writeQueue // nil until a write must wait, which keeps an idle stream small
	request   *connectRequest
	listener  *listener
	boundPath string
	received  []int // descriptors that came with the data

	// broken is what a held write failed with. room is what the kernel is sure to take, unless it is negative.
	broken error
	room   int32
	ports  uint16 // see portSum

	isSocket, isTCP, held, blocking, takesDescriptors, shut bool
}

// A Reader is given what a stream reads.
type Reader interface {
	// Received gets data, which is valid only during the call, or else the error that ended the reading.
	// That is io.EOF when the peer has finished.
	Received(data []byte, err error)
}

// ReaderFunc makes a function a Reader.
type ReaderFunc func(data []byte, err error)

// Received calls f.
func (f ReaderFunc) Received(data []byte, err error) { f(data, err) }

// NewStream returns a stream with no descriptor yet. kind is Node's name for it, such as "TCPSocketWrap"
// or "PipeWrap".
func (l *Loop) NewStream(kind string) *Stream {
	s := &Stream{socket: socket{fd: -1}, isSocket: true}
	s.Open(l, kind, s.free)
	return s
}

// Adopt takes over an open descriptor, and makes it non-blocking. Closing the stream closes it, unless
// it is one of the standard three.
func (s *Stream) Adopt(fd int) error {
	if s.fd >= 0 || s.Closed() {
		return unix.EBUSY
	}
	if err := unix.SetNonblock(fd, true); err != nil {
		return err
	}
	s.adopt(fd, s.ready)
	_, err := s.Option(unix.SOL_SOCKET, unix.SO_TYPE)
	s.isSocket = err == nil
	return nil
}

// SetBlocking makes every write finish before it returns, as Node's writes to a terminal do.
func (s *Stream) SetBlocking(blocking bool) error {
	s.blocking = blocking
	return unix.SetNonblock(s.fd, !blocking)
}

// SetNoDelay turns Nagle's algorithm off or on.
func (s *Stream) SetNoDelay(on bool) error {
	return s.SetOption(unix.IPPROTO_TCP, unix.TCP_NODELAY, max(step(on), 0))
}

// SetKeepAlive turns TCP's probes on or off. They start after idleSeconds, unless that is 0.
func (s *Stream) SetKeepAlive(on bool, idleSeconds int) error {
	err := s.SetOption(unix.SOL_SOCKET, unix.SO_KEEPALIVE, max(step(on), 0))
	if on && idleSeconds > 0 {
		for _, option := range [...][2]int{{keepAliveIdle, idleSeconds}, {unix.TCP_KEEPINTVL, 1}, {unix.TCP_KEEPCNT, 10}} {
			if err == nil {
				err = s.SetOption(unix.IPPROTO_TCP, option[0], option[1])
			}
		}
	}
	return err
}

// ResetOnClose makes Close abort the connection, so that the peer gets ECONNRESET.
func (s *Stream) ResetOnClose() error {
	return unix.SetsockoptLinger(s.fd, unix.SOL_SOCKET, unix.SO_LINGER, &unix.Linger{Onoff: 1})
}

// ReadStart gives reader all that arrives, until ReadStop, the end or an error.
func (s *Stream) ReadStart(reader Reader) error {
	if s.fd < 0 {
		return unix.ENOTCONN
	}
	if err := s.watch(Readable, true); err != nil {
		return err
	}
	s.reader = reader
	s.SetActive(true)
	return nil
}

// ReadStop leaves what arrives with the kernel, which in time makes the peer wait.
func (s *Stream) ReadStop() {
	if s.reader != nil {
		s.reader = nil
		s.SetActive(false)
		_ = s.watch(Readable, false) // narrowing cannot fail
	}
}

// AcceptDescriptors makes a Unix socket keep the descriptors that come with its data.
func (s *Stream) AcceptDescriptors() { s.takesDescriptors = true }

// TakeDescriptor returns the oldest descriptor received, which the caller then owns, or -1.
func (s *Stream) TakeDescriptor() int {
	if len(s.received) == 0 {
		return -1
	}
	fd := s.received[0]
	s.received = s.received[1:]
	return fd
}

func (s *Stream) ready(events Events) {
	switch {
	case s.listener != nil:
		s.acceptOne()
	case s.request != nil:
		s.finishConnect()
	default:
		if events&Readable != 0 {
			s.read()
		}
		if events&Writable != 0 && s.writes != nil && !s.Closed() {
			s.flush()
			s.report()
		}
	}
}

func (s *Stream) read() {
	s.awaitPeer()
	for reads := 0; reads < maxReads && s.reader != nil; reads++ {
		buf := s.loop.sharedBuffer()
		if s.Into != nil {
			buf = s.Into()
		}
		n, err := s.readOnce(buf)
		if isErrno(err, unix.EAGAIN) || isErrno(err, unix.EINTR) {
			return
		}
		reader := s.reader
		if n <= 0 {
			s.loop.Flush()
			s.ReadStop()
			reader.Received(nil, cmp.Or(err, s.broken, io.EOF))
			return
		}
		reader.Received(buf[:n], nil)
		if n < len(buf) || s.blocking {
			return
		}
	}
}

func (s *Stream) readOnce(buf []byte) (int, error) {
	switch {
	case len(buf) == 0:
		return 0, unix.ENOBUFS
	case !s.isSocket:
		return unix.Read(s.fd, buf)
	case !s.takesDescriptors:
		return receive(s.fd, buf)
	}
	control := make([]byte, unix.CmsgSpace(64*4))
	n, controlSize, _, _, err := unix.Recvmsg(s.fd, buf, control, receiveCloseOnExec)
	if err != nil {
		return 0, err
	}
	messages, _ := unix.ParseSocketControlMessage(control[:controlSize]) // the kernel wrote them
	for i := range messages {
		fds, _ := unix.ParseUnixRights(&messages[i]) // none, for a message of another kind
		for _, fd := range fds {
			unix.CloseOnExec(fd)
		}
		s.received = append(s.received, fds...)
	}
	return n, nil
}

// Close closes the descriptor now. In the close phase, unfinished requests fail with ECANCELED, and then
// closed runs, unless it is nil.
func (s *Stream) Close(closed func()) {
	if s.loop.Flush(); s.request == nil && s.writes == nil {
		s.Handle.Close(closed)
		return
	}
	s.Handle.Close(func() {
		s.reportConnect(unix.ECANCELED)
		if s.writes != nil {
			s.writes.failAll(unix.ECANCELED)
			s.report()
		}
		if closed != nil {
			closed()
		}
	})
}

func (s *Stream) free() {
	s.reader = nil
	s.loop.Flush()
	if s.boundPath != "" {
		_ = unix.Unlink(s.boundPath)
	}
	if s.listener != nil {
		_ = unix.Close(s.listener.spare)
	}
	for _, fd := range s.received {
		_ = unix.Close(fd)
	}
	s.received = nil
	s.closeDescriptor()
}
