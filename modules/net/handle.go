package net

// Handles are not part of Node's documented API, but packages test for socket._handle, read its fd,
// make a standard stream blocking through it, and pass it to listen. Mocks replace its methods, and
// give one socket another's. Its object is made on demand, and from then on the socket works through it.

import (
	"net/netip"
	"slices"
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

// OwnerOf returns the socket that a handle's object was made for, or nil.
func OwnerOf(v js.Value) *Socket {
	if h := js.State[*handle](v); h != nil {
		return h.socket
	}
	return nil
}

// ShownHandle returns socket._handle if a script has seen it, and otherwise nil.
func (s *Socket) ShownHandle() *js.Object { return s.handleObject }

// viaHandle calls a method that a script has put on the handle, and reports whether there is one.
func (s *Socket) viaHandle(method string, args ...js.Value) bool {
	if s.handleObject == nil || !js.HasOwn(s.handleObject, method) {
		return false
	}
	s.m.rt.Invoke(s.handleObject, method, slices.Clone(args)...)
	return true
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
		if s.handleObject = s.m.newHandle(h); s.layer != nil {
			s.layer.Extend(s.handleObject)
		}
	}
	return js.Or(s.handleObject, js.Null)
}

func (s *Socket) replaceHandle(v js.Value) {
	if owner := OwnerOf(v); owner != nil && owner != s && owner.transport != nil {
		s.Handle, s.transport = owner.Descriptor(), shared{owner.transport, owner}
		s.peer, s.local = loop.Address{}, loop.Address{}
	} else if h := js.State[*handle](v); h != nil && h.stream != nil && h.stream != s.Descriptor() {
		s.setHandle(h.stream)
	} else if js.IsNullish(v) {
		s.Handle, s.transport = nil, nil
	}
	s.handleObject = js.AsObject(v)
}

// shared is the transport of a socket that was given another's handle. As in Node, what arrives still
// goes to the owner, and only the first of the two to close the handle hears that it has closed.
type shared struct {
	Transport
	owner *Socket
}

func (shared) ReadStart(loop.Reader) error { return nil }
func (shared) ReadStop()                   {}

func (t shared) Close(closed func()) {
	if t.owner.transport != nil {
		t.owner.transport = spent{t.Transport}
		t.Transport.Close(closed)
	}
}

type spent struct{ Transport }

func (spent) Close(func()) {}

// connectHandle connects the socket's descriptor, through its object if a script has seen that.
func (s *Socket) connectHandle(address loop.Address, done func(error)) error {
	if s.handleObject == nil {
		return s.Handle.Connect(address, done)
	}
	rt, method, target := s.m.rt, "connect", []js.Value{js.Str(address.Path)}
	if address.IsValid() {
		if target = []js.Value{js.Str(address.Addr().String()), js.Int(address.Port())}; address.Addr().Is6() {
			method = "connect6"
		}
	}
	request := rt.Record(js.NewShape("oncomplete", "address"), s.m.events.Listener(func(c js.Call) { done(failureOf(c.Argument(0))) }), target[0])
	return failureOf(rt.Invoke(s.handleObject, method, append([]js.Value{request}, target...)...))
}

func (m *Module) connectFor(h *handle, c js.Call) error {
	rt, address := m.rt, loop.Address{Path: js.ToString(c.Argument(1))}
	if h.stream == nil {
		return syscall.EBADF
	}
	if h.stream.Kind == TCPKind {
		if address = (loop.Address{AddrPort: netip.AddrPortFrom(ParseIP(address.Path), uint16(c.Argument(2).ToInteger()))}); !address.IsValid() {
			return syscall.EINVAL
		}
	}
	request, this, cause := rt.CheckObject(c.Argument(0), "req"), c.This, rt.Capture()
	return h.stream.Connect(address, func(err error) {
		rt.Callback("socket connect", cause, func() { rt.Invoke(request, "oncomplete", status(err), this, request, js.True, js.True) })
	})
}

// addressOf asks the handle for one of its two addresses, by a script's method if it has one.
func (s *Socket) addressOf(method string, ask func(*loop.Stream) (loop.Address, error)) (address loop.Address) {
	if s.handleObject != nil {
		if out := s.m.rt.NewObject(); s.viaHandle(method, out) {
			return loop.Address{AddrPort: netip.AddrPortFrom(ParseIP(js.Get(out, "address").String()), uint16(js.Get(out, "port").ToInteger()))}
		}
	}
	if stream := s.Descriptor(); stream != nil {
		address, _ = ask(stream) // there is none before connecting, or if the peer has gone
	}
	return address
}

func failureOf(status js.Value) error {
	if errno := -status.ToInteger(); errno > 0 {
		return syscall.Errno(errno)
	}
	return nil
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
	add("getpeername", func(h *handle, c js.Call) error {
		if h.stream == nil {
			return syscall.ENOTCONN
		}
		address, err := h.stream.PeerAddress()
		js.Assign(rt.CheckObject(c.Argument(0), "out"), AddressInfo(rt, address.AddrPort))
		return err
	})
	add("connect", m.connectFor)
	add("connect6", m.connectFor)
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
	for name, f := range map[string]func(*Socket){"readStart": (*Socket).startTransport, "readStop": (*Socket).stopTransport} {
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
