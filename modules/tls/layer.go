package tls

// This file is the transport of a TLSSocket: it drives the handshake, and then encrypts and decrypts.

import (
	"errors"
	"io"
	"syscall"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/tls/channel"
	js "github.com/gonode/gonode/runtime/engine"
)

// maxRecord is the most that one record holds.
const maxRecord = 16 << 10

// maxSealed is the most memory that is kept for encrypting between writes.
const maxSealed = 256 << 10

type layer struct {
	s       *socket
	below   net.Transport
	channel *channel.Channel // nil until the handshake begins
	// early holds the writes and the shutdown that wait for the handshake.
	early []func(error)
	// ending is how the connection beneath has ended, which the socket hears after all that came before.
	ending error
	// wanted says that the socket reads, and choosing that a script is choosing how to answer a hello.
	wanted, choosing, established, pumping, over bool
}

func (l *layer) Over(below net.Transport) { l.below = below }

func (l *layer) callback(f func()) { l.s.m.rt.Callback("TLSWrap", l.s.Cause, f) }

// begin starts the handshake, once there is a connection.
func (l *layer) begin() {
	l.s.m.handshakes[l] = true
	if err := l.below.ReadStart(l); err != nil {
		l.ending = err
	}
	l.pump()
}

func (l *layer) ReadStart(loop.Reader) error {
	if l.wanted = true; !l.established || l.over {
		return nil
	}
	l.s.m.rt.NextTick(l.pump)
	if l.ending != nil {
		return nil
	}
	return l.below.ReadStart(l)
}

func (l *layer) ReadStop() {
	if l.wanted = false; l.established {
		l.below.ReadStop()
	}
}

func (l *layer) Received(data []byte, err error) {
	if l.over {
		return
	}
	if err != nil {
		l.ending = err
	}
	l.channel.FeedDuring(data, l.pump)
}

// pump does all that the input allows.
func (l *layer) pump() {
	if l.pumping || l.choosing || l.over {
		return
	}
	l.pumping = true
	defer func() { l.pumping = false }()
	for !l.established && !l.over && !l.choosing {
		if !l.shake() {
			break
		}
	}
	if l.established {
		l.decrypt()
	}
	if l.ending != nil && !l.over && !l.choosing && (l.wanted || !l.established) {
		l.over = true
		l.s.Received(nil, l.ending)
	}
}

// shake takes the handshake one step further, and reports whether it may go on without input.
func (l *layer) shake() bool {
	progress, err := l.channel.Handshake()
	// A client's last message waits until it has judged the server, which so learns of a refusal.
	if progress != channel.Established || l.s.isServer {
		l.flush(nil)
	}
	l.callback(l.s.report)
	switch {
	case l.over:
	case err != nil:
		l.fail(err)
	case progress == channel.NeedConfig:
		l.choosing = true
		l.callback(l.s.answerHello)
		return true
	case progress == channel.Established:
		l.established = true
		delete(l.s.m.handshakes, l)
		// A peer that the socket refuses must get none of what was written early.
		if l.callback(l.s.secured); !l.over {
			l.flush(nil)
			l.callback(func() { l.release(nil) })
		}
	}
	return false
}

func (l *layer) release(err error) {
	early := l.early
	l.early = nil
	for _, f := range early {
		f(err)
	}
}

func (l *layer) decrypt() {
	m := l.s.m
	plain := m.plain
	if m.plain = nil; plain == nil {
		plain = make([]byte, maxRecord)
	}
	defer func() { m.plain = plain }()
	for l.wanted && !l.over {
		room := plain
		if limit := l.s.ReadLimit(); limit > 0 {
			room = plain[:min(limit, len(plain))]
		}
		size, err := l.channel.Read(room)
		l.flush(nil)
		if sessions := l.channel.Sessions(); sessions != nil {
			l.callback(func() { l.s.offer(sessions) })
		}
		switch {
		case l.over:
		case size > 0:
			l.s.Received(room[:size], nil)
		case errors.Is(err, io.EOF):
			l.ending = io.EOF
			l.below.ReadStop()
			return
		case err != nil:
			l.fail(err)
		default:
			return
		}
	}
}

func (l *layer) fail(cause error) {
	l.over = true
	l.callback(func() {
		m, reason := l.s.m, "handshake failure"
		if known, ok := errors.AsType[*channel.Error](cause); ok {
			reason, cause = known.Reason, known.Cause
		}
		err := m.protocolError(reason, cause.Error())
		if len(l.early) > 0 && !l.s.isServer {
			failed := m.rt.ErrnoError(syscall.EPROTO, "write")
			js.Set(failed, "message", js.Str("write EPROTO "+js.Get(err, "message").String()))
			err = failed
		}
		l.s.fail(err)
	})
}

func (l *layer) flush(done func(error)) {
	m, out := l.s.m, l.channel.Output()
	if len(out) == 0 && done == nil {
		return
	}
	m.vector[0] = out
	rest, err := l.below.TryWrite(m.vector[:])
	rest, m.vector[0] = append([][]byte(nil), rest...), nil
	if err == nil && len(rest) > 0 {
		l.below.Write(rest, done)
		return
	}
	if cap(out) > cap(m.sealed) && cap(out) <= maxSealed {
		m.sealed = out
	}
	if done != nil {
		m.rt.Loop.Defer(func() { done(err) })
	}
}

// TryWrite takes nothing: a write is over only when its records have left.
func (*layer) TryWrite(buffers [][]byte) ([][]byte, error) { return buffers, nil }

func (l *layer) Write(buffers [][]byte, done func(error), _ ...int) {
	l.afterHandshake(done, func() {
		l.channel.OutputTo(l.s.m.sealed)
		l.s.m.sealed = nil
		// Small buffers share a record.
		var joined []byte
		var err error
		for i, data := range buffers {
			if joined != nil || i+1 < len(buffers) && len(data) < maxRecord {
				joined = append(joined, data...)
				if data = joined; len(data) < maxRecord && i+1 < len(buffers) {
					continue
				}
			}
			for joined = nil; len(data) > 0 && err == nil; data = data[min(len(data), l.s.fragment):] {
				err = l.channel.Write(data[:min(len(data), l.s.fragment)])
			}
		}
		if err != nil {
			l.s.m.rt.Loop.Defer(func() { done(syscall.EPIPE) })
		} else {
			l.flush(done)
		}
	})
}

func (l *layer) afterHandshake(done func(error), f func()) {
	if l.established && l.s.accepted && l.early == nil {
		f()
		return
	}
	l.early = append(l.early, func(err error) {
		if err != nil {
			done(err)
		} else {
			f()
		}
	})
	l.s.start()
}

func (l *layer) Queued() int {
	if l.below == nil {
		return 0
	}
	return l.below.Queued()
}

func (l *layer) Shutdown(done func(error)) error {
	shut := func() {
		if l.established {
			_ = l.channel.CloseWrite() // the connection beneath is shut all the same
			l.flush(nil)
		}
		if err := l.below.Shutdown(done); err != nil {
			l.s.m.rt.Loop.Defer(func() { done(err) })
		}
	}
	if !l.established && (l.over || l.s.accepted) {
		shut()
	} else {
		l.afterHandshake(done, shut)
	}
	return nil
}

func (l *layer) Close(closed func()) {
	l.over = true
	l.abandon()
	finish := func() {
		l.release(syscall.ECANCELED)
		closed()
	}
	if l.below == nil {
		l.s.m.rt.Loop.Defer(finish)
	} else {
		l.below.Close(finish)
	}
}

func (l *layer) abandon() {
	if l.s.m.handshakes[l] {
		delete(l.s.m.handshakes, l)
		l.channel.Abandon()
	}
}
