package channel

import (
	"net"
	"time"
)

// wire is the connection that crypto/tls sees: two buffers.
type wire struct {
	in, out []byte
	// wait suspends the handshake, and returns false if it is abandoned. It is nil outside a handshake.
	wait func(Progress) bool
}

// noInputError is temporary, which makes crypto/tls keep a partial record and stay usable.
type noInputError struct{}

func (noInputError) Error() string   { return "no input" }
func (noInputError) Timeout() bool   { return true }
func (noInputError) Temporary() bool { return true }

var errNoInput net.Error = noInputError{}

func (w *wire) Read(buf []byte) (int, error) {
	for len(w.in) == 0 {
		if w.wait == nil {
			return 0, errNoInput
		}
		if !w.wait(NeedInput) {
			return 0, net.ErrClosed
		}
	}
	n := copy(buf, w.in)
	if w.in = w.in[n:]; len(w.in) == 0 {
		w.in = nil
	}
	return n, nil
}

func (w *wire) Write(data []byte) (int, error) {
	w.out = append(w.out, data...)
	return len(data), nil
}

func (*wire) Close() error                     { return nil }
func (*wire) LocalAddr() net.Addr              { return &net.UnixAddr{} }
func (*wire) RemoteAddr() net.Addr             { return &net.UnixAddr{Name: "peer"} }
func (*wire) SetDeadline(time.Time) error      { return nil }
func (*wire) SetReadDeadline(time.Time) error  { return nil }
func (*wire) SetWriteDeadline(time.Time) error { return nil }
