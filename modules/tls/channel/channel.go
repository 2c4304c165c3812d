// Package channel runs crypto/tls over memory, for a caller that moves the bytes itself and never blocks.
//
// crypto/tls cannot leave a handshake half way, so the handshake runs as a coroutine that hands control
// back whenever it must wait. Records are then read and written with plain calls. Nothing runs in
// parallel with the caller, and an established channel has no goroutine.
package channel

import (
	"crypto/tls"
	"errors"
	"iter"
	"net"
	"slices"
)

// Progress says how far a handshake has come.
type Progress uint8

// What a handshake can wait for.
const (
	NeedInput  Progress = iota // call Feed
	NeedConfig                 // look at Hello, then call Configure
	Established
)

// Channel is one end of a TLS connection.
type Channel struct {
	conn *tls.Conn
	wire wire

	resume func() (Progress, bool)
	stop   func()
	err    error

	hello  *tls.ClientHelloInfo
	config *tls.Config

	offered *tls.ClientSessionState
	issued  [][]byte
}

// Client returns the client's end. It takes over config, and offers to resume session if that is a value
// from Sessions.
func Client(config *tls.Config, session []byte) *Channel {
	c := &Channel{offered: decodeSession(session)}
	config.ClientSessionCache = (*sessionCache)(c)
	c.conn = tls.Client(&c.wire, config)
	return c
}

// Server returns the server's end, which asks for its configuration once it has the client's hello.
func Server() *Channel {
	c := &Channel{}
	c.conn = tls.Server(&c.wire, &tls.Config{GetConfigForClient: c.awaitConfig})
	return c
}

func (c *Channel) awaitConfig(hello *tls.ClientHelloInfo) (*tls.Config, error) {
	for c.hello = hello; c.config == nil; {
		if !c.wire.wait(NeedConfig) {
			return nil, net.ErrClosed
		}
	}
	c.hello = nil
	return c.config, nil
}

// Hello is what the client asked for, while the handshake is at NeedConfig.
func (c *Channel) Hello() *tls.ClientHelloInfo { return c.hello }

// Configure answers NeedConfig.
func (c *Channel) Configure(config *tls.Config) { c.config = config }

// Handshake advances the handshake as far as the input allows. An error is an *Error.
func (c *Channel) Handshake() (Progress, error) {
	if c.resume == nil {
		c.resume, c.stop = iter.Pull(func(yield func(Progress) bool) {
			c.wire.wait = yield
			c.err = c.conn.Handshake()
			c.wire.wait = nil
		})
	}
	if progress, waiting := c.resume(); waiting {
		return progress, nil
	}
	if c.err != nil {
		return NeedInput, describe(c.err)
	}
	return Established, nil
}

// Feed adds a copy of bytes that came from the peer.
func (c *Channel) Feed(data []byte) { c.wire.in = append(c.wire.in, data...) }

// FeedDuring is Feed that copies only what read leaves unread.
func (c *Channel) FeedDuring(data []byte, read func()) {
	if len(c.wire.in) > 0 {
		c.Feed(data)
	} else {
		c.wire.in = slices.Clip(data)
		defer func() { c.wire.in = append([]byte(nil), c.wire.in...) }()
	}
	read()
}

// OutputTo gives the channel memory for its next output.
func (c *Channel) OutputTo(room []byte) { c.wire.out = append(room[:0], c.wire.out...) }

// Output takes the bytes that are due to the peer. Any other call may leave some.
func (c *Channel) Output() []byte {
	out := c.wire.out
	c.wire.out = nil
	return out
}

// Read decrypts into buf, on an established channel. It returns 0 and no error when it needs input, and
// io.EOF once the peer has said that it is done.
func (c *Channel) Read(buf []byte) (int, error) {
	n, err := c.conn.Read(buf)
	if n > 0 || errors.Is(err, errNoInput) {
		return n, nil // crypto/tls repeats any other error on the next call
	}
	return 0, describe(err)
}

// Write encrypts data, on an established channel.
func (c *Channel) Write(data []byte) error {
	c.wire.out = slices.Grow(c.wire.out, len(data)+len(data)/128+128) // with room for what records add
	_, err := c.conn.Write(data)
	return describe(err)
}

// CloseWrite tells the peer that nothing more will come, on an established channel.
func (c *Channel) CloseWrite() error { return describe(c.conn.CloseWrite()) }

// State describes the connection. It is empty while a handshake is under way.
func (c *Channel) State() tls.ConnectionState {
	if c.wire.wait != nil {
		return tls.ConnectionState{} // the waiting handshake holds the lock
	}
	return c.conn.ConnectionState()
}

// Abandon ends a handshake that is under way, which frees its coroutine.
func (c *Channel) Abandon() {
	if c.stop != nil {
		c.stop()
	}
}
