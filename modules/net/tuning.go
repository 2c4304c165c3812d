package net

// This file is a socket's options in the kernel. One that is set before there is a connection waits for it.

import (
	"math"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
	js "github.com/gonode/gonode/runtime/engine"
)

// SetRef is socket.ref and socket.unref.
func (s *Socket) SetRef(ref bool) {
	s.unref = !ref
	if handle := s.Descriptor(); handle != nil {
		handle.SetRef(ref)
	}
}

// tune calls a method of the handle: through its object if a script has seen that, and may have
// patched it.
func (s *Socket) tune(method string, args ...js.Value) {
	if s.handleObject != nil {
		if js.IsFunction(js.Get(s.handleObject, method)) {
			s.m.rt.Invoke(s.handleObject, method, args...)
		}
	} else if handle := s.Descriptor(); handle != nil {
		_ = tune(handle, method, js.Call{Arguments: args}) // as in Node, a socket that cannot be tuned works all the same
	}
}

func tune(handle *loop.Stream, method string, c js.Call) error {
	switch {
	case method == "setBlocking":
		return handle.SetBlocking(c.Argument(0).ToBoolean())
	case handle.Kind != TCPKind || handle.FD() < 0:
		return syscall.EBADF
	case method == "setNoDelay":
		return handle.SetNoDelay(c.Argument(0).ToBoolean())
	}
	return handle.SetKeepAlive(c.Argument(0).ToBoolean(), int(c.Argument(1).ToInteger()))
}

// SetNoDelay is socket.setNoDelay.
func (s *Socket) SetNoDelay(on bool) {
	if on != s.noDelay {
		s.noDelay = on
		s.tune("setNoDelay", js.Bool(on))
	}
}

// SetKeepAlive is socket.setKeepAlive, with the delay in seconds.
func (s *Socket) SetKeepAlive(on bool, delay int) {
	if on != s.keepAlive || on && delay != s.keepAliveDelay {
		s.keepAlive, s.keepAliveDelay = on, delay
		s.tune("setKeepAlive", js.Bool(on), js.Int(delay))
	}
}

// retune applies the options that were set before the socket had a connection.
func (s *Socket) retune() {
	if s.noDelay {
		s.tune("setNoDelay", js.True)
	}
	if s.keepAlive {
		s.tune("setKeepAlive", js.True, js.Int(s.keepAliveDelay))
	}
	if s.rare != nil && s.rare.serviceType != 0 {
		_ = s.applyServiceType() // as with the others
	}
	s.SetRef(!s.unref)
}

func (s *Socket) setServiceType(v js.Value, name string) {
	rt := s.m.rt
	if js.IsNumber(v) && math.IsNaN(v.ToFloat()) {
		panic(rt.InvalidArgType(name, v, "number"))
	}
	s.extra().serviceType = rt.CheckInteger(v, name, 0, math.MaxUint8)
	if err := s.applyServiceType(); err != nil {
		panic(rt.ErrnoError(err, "setTypeOfService"))
	}
}

// serviceOption returns where the type of service is kept, or a nil stream if there is no such place.
func (s *Socket) serviceOption() (handle *loop.Stream, level, option int) {
	switch local := s.localAddress(); {
	case !local.IsValid() || s.Destroyed:
		return nil, 0, 0
	case local.Addr().Is4():
		return s.Descriptor(), unix.IPPROTO_IP, unix.IP_TOS
	}
	return s.Descriptor(), unix.IPPROTO_IPV6, unix.IPV6_TCLASS
}

func (s *Socket) applyServiceType() error {
	if handle, level, option := s.serviceOption(); handle != nil {
		return handle.SetOption(level, option, s.rare.serviceType)
	}
	return nil
}

func (s *Socket) serviceType(js.Call) js.Value {
	handle, level, option := s.serviceOption()
	if handle == nil {
		return js.Int(s.extra().serviceType)
	}
	value, err := handle.Option(level, option)
	if err != nil {
		panic(s.m.rt.ErrnoError(err, "getTypeOfService"))
	}
	return js.Int(value)
}
