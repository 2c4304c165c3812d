package net

// Handles are not part of Node's documented API, but packages test for socket._handle, read its fd,
// make a standard stream blocking through it, and pass it to listen. Its object is made on demand.

import (
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type handle struct {
	// Listener is nil for a socket that has no descriptor.
	Listener
	stream *loop.Stream
	socket *Socket
}

// DescriptorKind returns TCPKind or PipeKind, or else Node's word for what fd is, such as "FILE".
func DescriptorKind(fd int) string {
	var info unix.Stat_t
	if unix.Fstat(fd, &info) != nil {
		return "UNKNOWN"
	}
	switch info.Mode & unix.S_IFMT {
	case unix.S_IFIFO:
		return PipeKind
	case unix.S_IFREG, unix.S_IFCHR:
		return "FILE"
	case unix.S_IFSOCK:
		if kind, _ := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TYPE); kind == unix.SOCK_DGRAM {
			return "UDP"
		}
		switch local, _ := unix.Getsockname(fd); local.(type) {
		case *unix.SockaddrInet4, *unix.SockaddrInet6:
			return TCPKind
		}
		return PipeKind
	}
	return "UNKNOWN"
}

// Adopt returns a stream over a descriptor, which must be a pipe or a stream socket.
func Adopt(l *loop.Loop, fd int) (*loop.Stream, error) {
	kind := DescriptorKind(fd)
	if kind != TCPKind && kind != PipeKind {
		return nil, syscall.EINVAL
	}
	adopted := l.NewStream(kind)
	if err := adopted.Adopt(fd); err != nil {
		adopted.Close(nil)
		return nil, err
	}
	return adopted, nil
}

func (m *Module) adopt(fd int) *loop.Stream {
	adopted, err := Adopt(m.rt.Loop, fd)
	if err != nil {
		panic(m.rt.TypeError("ERR_INVALID_FD_TYPE", "Unsupported fd type: %s", DescriptorKind(fd)))
	}
	return adopted
}

// NewHandle returns the object that stands for a stream, as socket._handle does.
func (m *Module) NewHandle(stream *loop.Stream) *js.Object {
	return m.newHandle(&handle{Listener: stream, stream: stream})
}

// StreamOf returns the stream of a net.Socket, a net.Server or the _handle of either, or nil.
func StreamOf(v js.Value) *loop.Stream {
	if h := js.State[*handle](v); h != nil {
		return h.stream
	}
	if s := SocketOf(v); s != nil {
		return s.Handle
	}
	if s := ServerOf(v); s != nil {
		stream, _ := s.listener.(*loop.Stream)
		return stream
	}
	return nil
}

func (s *Socket) showHandle() js.Value {
	if s.transport != nil && s.handleObject == nil {
		h := &handle{stream: s.Descriptor(), socket: s}
		if h.stream != nil {
			h.Listener = h.stream
		}
		s.handleObject = s.m.newHandle(h)
	}
	return js.Or(s.handleObject, js.Null)
}

func (s *Socket) replaceHandle(v js.Value) {
	if h := js.State[*handle](v); h != nil && h.stream != nil && h.stream != s.Descriptor() {
		s.setHandle(h.stream)
	} else if js.IsNullish(v) {
		s.Handle, s.transport = nil, nil
	}
	s.handleObject = js.AsObject(v)
}

func (m *Module) newHandle(h *handle) *js.Object {
	if m.handleClass == nil {
		m.defineHandle()
	}
	return js.Attach(m.handleClass.New(), h)
}

func status(err error) js.Value {
	if err == nil {
		return js.Int(0)
	}
	return js.Int(-int(bind.Errno(err)))
}

func (m *Module) defineHandle() {
	rt := m.rt
	m.handleClass = rt.NewClass(bind.ClassSpec{Name: "TCP"})
	methods := bind.MethodsOf[*handle](m.handleClass.Props, "TCP")
	add := func(name string, f func(*handle, js.Call) error) {
		methods.Method(name, 0, func(h *handle, c js.Call) js.Value {
			if h.Listener == nil {
				return status(syscall.EBADF)
			}
			return status(f(h, c))
		})
	}
	for _, name := range [...]string{"setBlocking", "setNoDelay", "setKeepAlive"} {
		add(name, func(h *handle, c js.Call) error {
			if h.stream == nil {
				return nil
			}
			return tune(h.stream, name, c)
		})
	}
	add("getsockname", func(h *handle, c js.Call) error {
		address, err := h.LocalAddress()
		js.Assign(rt.CheckObject(c.Argument(0), "out"), AddressInfo(rt, address.AddrPort))
		return err
	})
	add("close", func(h *handle, c js.Call) error {
		callback, cause := c.Argument(0), rt.Capture()
		h.Close(func() { rt.Callback("socket close", cause, func() { m.streams.DoneOf(callback)(nil) }) })
		return nil
	})
	for name, on := range map[string]bool{"ref": true, "unref": false} {
		methods.Void(name, 0, func(h *handle, _ js.Call) {
			if h.Listener != nil {
				h.SetRef(on)
			}
		})
	}
	for name, f := range map[string]func(*Socket){"readStart": (*Socket).startReading, "readStop": (*Socket).stopReading} {
		methods.Void(name, 0, func(h *handle, _ js.Call) {
			if h.socket != nil {
				f(h.socket)
			}
		})
	}
	methods.Method("hasRef", 0, func(h *handle, _ js.Call) js.Value { return js.Bool(h.Listener != nil && h.HasRef()) })
	fields := bind.FieldsOf[handle](m.handleClass.Props)
	fields.Computed("fd", func(h *handle) js.Value {
		if h.stream == nil {
			return js.Int(-1)
		}
		return js.Int(h.stream.FD())
	}, nil)
	fields.Computed("_parentWrap", func(h *handle) js.Value {
		if h.socket == nil || h.socket.Parent == nil {
			return js.Undefined
		}
		return h.socket.Parent.Object
	}, nil)
	fields.Computed("reading", func(h *handle) js.Value { return js.Bool(h.socket != nil && h.socket.reading) }, func(*handle, js.Value) {})
	fields.Computed("writeQueueSize", func(h *handle) js.Value {
		if h.socket == nil || h.socket.transport == nil {
			return js.Int(0)
		}
		return js.Int(h.socket.transport.Queued())
	}, nil)
}

// KindName returns a descriptor's kind as errors name it.
func KindName(kind string) string {
	return strings.ToUpper(strings.TrimSuffix(strings.TrimSuffix(kind, "Wrap"), "Socket"))
}
