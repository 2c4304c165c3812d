package net

import (
	"cmp"
	"fmt"
	"net/netip"
	"os"
	"strings"
	"syscall"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// An Endpoint is where to listen: a descriptor if FD is not negative, else a path, else a port.
type Endpoint struct {
	FD   int
	Path string
	// IP is the zero value for every address of both families.
	IP      netip.Addr
	Port    uint16
	Backlog int
	loop.BindOptions
	// Everyone holds the permissions that all users are given on a Unix socket's file.
	Everyone os.FileMode
}

// DefaultBacklog is the length of the kernel's queue of connections, unless listen is told another.
const DefaultBacklog = 511

// Bind returns a stream that is ready to listen at the endpoint.
func (e Endpoint) Bind(l *loop.Loop) (*loop.Stream, error) {
	if e.FD >= 0 {
		return Adopt(l, e.FD)
	}
	kind, address := PipeKind, loop.Address{Path: e.Path}
	if e.Path == "" {
		kind, address.AddrPort = "TCPServerWrap", netip.AddrPortFrom(cmp.Or(e.IP, netip.IPv6Unspecified()), e.Port)
	}
	bound := l.NewStream(kind)
	err := bound.Bind(address, e.BindOptions)
	if err == nil && e.Everyone != 0 {
		var info os.FileInfo
		if info, err = os.Stat(e.Path); err == nil {
			err = os.Chmod(e.Path, info.Mode()|e.Everyone)
		}
	}
	if err == nil {
		return bound, nil
	}
	bound.Close(nil)
	switch errno := bind.Errno(err); {
	case e.Path != "" && errno == syscall.ENOENT:
		err = syscall.EACCES // as libuv says, for the sake of Windows
	case e.Path == "" && !e.IP.IsValid() && errno != syscall.EADDRINUSE:
		e.IP = netip.IPv4Unspecified() // the machine may have no IPv6
		return e.Bind(l)
	}
	return nil, err
}

// ConnectionKind returns the kind of the streams that a listener accepts.
func ConnectionKind(l Listener) string {
	if local, _ := l.LocalAddress(); local.IsValid() {
		return TCPKind
	}
	return PipeKind
}

func (s *Server) listen(c js.Call) {
	m, rt := s.m, s.m.rt
	args := m.Normalize(c.Arguments)
	options, callback := js.AsObject(js.At(args, 0)), js.At(args, 1)
	if s.listener != nil {
		panic(rt.Error("ERR_SERVER_ALREADY_LISTEN", "Listen method has been called more than once without closing."))
	}
	m.channels.listen[0].PublishRecord(js.NewShape("server", "options"), s.Object, options)
	if callback != js.Null {
		m.events.Once(s.Object, "listening", callback)
	}
	s.generation++
	e := Endpoint{FD: -1, Backlog: DefaultBacklog}
	for _, backlog := range [...]js.Value{c.Argument(2), c.Argument(1), js.Get(options, "backlog")} {
		if (js.IsNumber(backlog) || js.IsString(backlog)) && backlog.ToFloat() > 0 {
			e.Backlog = int(backlog.ToInteger())
		}
	}
	for _, key := range [...]string{"_handle", "handle"} {
		if inner := js.AsObject(js.Get(options, key)); inner != nil {
			options = inner
			break
		}
	}
	if h := js.State[*handle](options); h != nil && h.Listener != nil {
		s.serve(h.Listener, e)
		return
	}
	s.closeOnAbort(rt.CheckSignal(js.Get(options, "signal"), "options.signal"))
	exclusive, port, path := Flag(options, "exclusive"), js.Get(options, "port"), js.Get(options, "path")
	if len(c.Arguments) == 0 || js.IsFunction(c.Argument(0)) || port == js.Null || port == js.Undefined && js.Has(options, "port") {
		port = js.Int(0)
	}
	switch fd := js.Get(options, "fd"); {
	case js.IsNumber(fd) && fd.ToFloat() >= 0:
		e.FD = int(fd.ToInteger())
		s.start(e, exclusive)
	case js.IsNumber(port) || js.IsString(port):
		e.Port, e.ReusePort = CheckPort(rt, port, "options.port", 0), js.Get(options, "reusePort") == js.True
		if host := js.Get(options, "host"); host.ToBoolean() {
			e.IPv6Only = js.Get(options, "ipv6Only") == js.True
			s.lookUp(host, e, exclusive || e.ReusePort)
		} else {
			s.start(e, exclusive || e.ReusePort)
		}
	case path.ToBoolean() && isPipeName(path):
		s.pipeName, e.Path = path, path.String()
		for key, mode := range map[string]os.FileMode{"readableAll": 0o444, "writableAll": 0o222} {
			if js.Get(options, key) == js.True {
				e.Everyone |= mode
			}
		}
		if !strings.HasPrefix(e.Path, "\x00") {
			e.Path = rt.Dir.Path(e.Path)
		} else if e.Everyone != 0 {
			panic(rt.InvalidArgValue("options", options, "can not set readableAll or writableAllt to true when path is abstract unix socket"))
		}
		s.start(e, exclusive)
	case !js.Has(options, "port") && !js.Has(options, "path"):
		panic(rt.InvalidArgValue("options", options, `must have the property "port" or "path"`))
	default:
		panic(rt.InvalidArgValue("options", options, "is invalid"))
	}
}

func (s *Server) closeOnAbort(signal *js.Object) {
	rt := s.m.rt
	closeServer := func() { rt.Invoke(s.Object, "close") }
	if events.Aborted(signal) {
		rt.NextTick(closeServer)
	} else if signal != nil {
		forget := events.OnAbort(rt, signal, closeServer)
		s.m.events.Once(s.Object, "close", s.m.events.Listener(func(js.Call) { forget() }))
	}
}

func (s *Server) lookUp(host js.Value, e Endpoint, exclusive bool) {
	rt, generation := s.m.rt, s.generation
	rt.Invoke(rt.Require("dns"), "lookup", host, rt.Record(js.NewShape("all"), js.True), s.m.events.Listener(func(c js.Call) {
		if generation != s.generation {
			return
		}
		if err := c.Argument(0); err.ToBoolean() {
			s.m.events.Emit(s.Object, "error", err)
			return
		}
		// An IPv6 address that is local to a link is of use only if there is no other.
		for _, entry := range rt.CheckArray(c.Argument(1), "addresses") {
			ip := ParseIP(js.Get(js.AsObject(entry), "address").String())
			if !e.IP.IsValid() || e.IP.Is6() && e.IP.IsLinkLocalUnicast() && !ip.IsLinkLocalUnicast() {
				e.IP = ip
			}
		}
		s.start(e, exclusive)
	}))
}

func (s *Server) start(e Endpoint, exclusive bool) {
	m, generation := s.m, s.generation
	if m.Share == nil || exclusive {
		if bound, err := e.Bind(m.rt.Loop); err != nil {
			s.failToListen(err, e)
		} else {
			s.serve(bound, e)
		}
		return
	}
	m.Share(s.Object, e, func(shared Listener, err error) {
		switch {
		case generation != s.generation && err == nil:
			shared.Close(nil)
		case generation != s.generation:
		case err != nil:
			m.events.Emit(s.Object, "error", s.addressError(err, "bind", e, "null"))
		default:
			s.serve(shared, e)
		}
	})
}

func (s *Server) serve(l Listener, e Endpoint) {
	rt := s.m.rt
	if err := l.Listen(e.Backlog, ConnectionKind(l), s.accepted); err != nil {
		l.Close(nil)
		s.failToListen(err, e)
		return
	}
	s.listener, s.cause = l, rt.Capture()
	l.SetRef(!s.unref)
	if own, ok := l.(*loop.Stream); ok {
		own.Owner, s.cause = s.Object, rt.CaptureHandle(&own.Handle)
	}
	s.m.channels.listen[1].PublishRecord(js.NewShape("server"), s.Object)
	local, _ := l.LocalAddress() // a pipe has none
	js.Set(s.Object, "_connectionKey", js.Str(fmt.Sprintf("%d:%s:%d", Family(local.Addr()), local.Addr(), e.Port)))
	rt.NextTick(func() {
		if s.listener != nil {
			s.m.events.Emit(s.Object, "listening")
		}
	})
}

func (s *Server) failToListen(cause error, e Endpoint) {
	everywhere := "0.0.0.0"
	if bind.Errno(cause) == syscall.EADDRINUSE {
		everywhere = "::"
	}
	err := s.addressError(cause, "listen", e, everywhere)
	s.m.channels.listen[2].PublishRecord(js.NewShape("server", "error"), s.Object, err)
	s.m.rt.NextTick(func() { s.m.events.Emit(s.Object, "error", err) })
}

func (s *Server) addressError(cause error, call string, e Endpoint, everywhere string) js.Value {
	address, port := everywhere, int(e.Port)
	switch {
	case e.FD >= 0:
		address = ""
	case e.Path != "":
		address, port = s.pipeName.String(), -1
	case e.IP.IsValid():
		address = e.IP.String()
	}
	return s.m.rt.AddressError(cause, call, address, port)
}
