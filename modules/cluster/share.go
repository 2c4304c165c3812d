package cluster

// This file is the primary's side of a socket that workers share.

import (
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type share struct {
	key   string
	bound *loop.Stream
	// ticketKeys are those of the first TLS server, so that a session resumes on any worker.
	ticketKeys js.Value
	members    []*member
	// When the primary deals, idle lists the members that have taken their last connection, the
	// longest waiting first, and waiting the connections that none was ready for.
	deals   bool
	idle    []*member
	waiting []*loop.Stream
}

// describe and endpointOf carry an endpoint in a message. kind is 4, 6, "udp4", "udp6", or -1 for a path.
func describe(rt *runtime.Runtime, e net.Endpoint, kind js.Value) *js.Object {
	address, port, fd := js.Null, js.Int(e.Port), js.Undefined
	switch {
	case e.FD >= 0:
		fd = js.Int(e.FD)
	case e.Path != "":
		address, port = js.Str(e.Path), js.Int(-1)
	case e.IP.IsValid():
		address = js.Str(e.IP.String())
	}
	return rt.Record(js.NewShape("addressType", "address", "port", "fd", "backlog", "ipv6Only", "reuseAddr", "everyone"),
		kind, address, port, fd, js.Int(e.Backlog), js.Bool(e.IPv6Only), js.Bool(e.ReuseAddress), js.Int(e.Everyone))
}

func endpointOf(message *js.Object) net.Endpoint {
	number := func(key string) int { return int(js.Or(js.Get(message, key), js.Int(-1)).ToInteger()) }
	e := net.Endpoint{FD: number("fd"), Backlog: number("backlog"), Everyone: os.FileMode(number("everyone"))}
	e.IPv6Only, e.ReuseAddress = net.Flag(message, "ipv6Only"), net.Flag(message, "reuseAddr")
	if address := js.Get(message, "address").String(); number("port") < 0 {
		e.Path = address
	} else {
		e.IP, e.Port = net.ParseIP(address), uint16(number("port"))
	}
	return e
}

func placeOf(message *js.Object) string {
	return fmt.Sprint(js.Get(message, "address"), ":", js.Get(message, "port"), ":", js.Get(message, "addressType"), ":", js.Get(message, "fd"))
}

// bindDatagram returns a bound UDP socket in the form in which descriptors travel.
func bindDatagram(l *loop.Loop, e net.Endpoint) (*loop.Stream, error) {
	fd := e.FD
	if fd < 0 {
		socket := l.NewDatagram()
		defer socket.Close(nil)
		if err := socket.Bind(netip.AddrPortFrom(e.IP, e.Port), e.BindOptions); err != nil {
			return nil, err
		}
		fd = socket.FD()
	} else if net.DescriptorKind(fd) != "UDP" {
		return nil, syscall.EINVAL
	}
	fd, err := duplicate(fd)
	if err != nil {
		return nil, err
	}
	carrier := l.NewStream("UDPWrap")
	return carrier, carrier.Adopt(fd)
}

func duplicate(fd int) (int, error) { return unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0) }

func (p *primary) open(key string, question *js.Object) (s *share, err error) {
	e := endpointOf(question)
	s = &share{key: key, ticketKeys: js.Get(question, "data")}
	if strings.HasPrefix(js.Get(question, "addressType").String(), "udp") {
		s.bound, err = bindDatagram(p.rt.Loop, e)
		return s, err
	}
	// The address of a Unix socket has room for only about a hundred bytes.
	if short, ok := strings.CutPrefix(e.Path, p.rt.Dir.Get()+"/"); ok {
		e.Path = p.rt.Dir.Path(short)
	}
	if s.bound, err = e.Bind(p.rt.Loop); err != nil || p.policy != inTurn {
		return s, err
	}
	s.deals = true
	err = s.bound.Listen(e.Backlog, net.ConnectionKind(s.bound), func(connection *loop.Stream) {
		s.waiting = append(s.waiting, connection)
		p.rt.Callback("server connection", runtime.Cause{}, s.deal)
	})
	if err != nil {
		s.bound.Close(nil)
	}
	return s, err
}

// join answers a worker that wants to listen. The n-th server on port 0 shares with the n-th of the others.
func (p *primary) join(w *member, question *js.Object) {
	rt, key := p.rt, placeOf(question)
	if js.Get(question, "port").ToInteger() == 0 {
		key += ":" + js.Get(question, "index").String()
	}
	s := p.shares[key]
	if s != nil && slices.Contains(s.members, w) {
		s, key = nil, key+":"+js.Get(question, "index").String() // the kernel says whether it may be bound twice
	}
	if s == nil {
		var err error
		if s, err = p.open(key, question); err != nil {
			w.answer(question, rt.Record(js.NewShape("errno"), js.Int(bind.Errno(err))), nil)
			return
		}
		p.shares[key] = s
	}
	s.members = append(s.members, w)
	local, _ := s.bound.LocalAddress() // a pipe has none
	answer := rt.Record(js.NewShape("key", "data", "local"), js.Str(key), s.ticketKeys, js.Str(local.AddrPort.String()))
	if !s.deals {
		w.answer(question, answer, p.net.NewHandle(s.bound))
		return
	}
	w.answer(question, answer, nil)
	s.idle = append(s.idle, w)
	s.deal()
}

// deal gives waiting connections to idle members. One that a worker refuses goes to the next.
func (s *share) deal() {
	for len(s.waiting) > 0 && len(s.idle) > 0 {
		w, connection := s.idle[0], s.waiting[0]
		s.idle, s.waiting = s.idle[1:], s.waiting[1:]
		message := w.act("newconn")
		js.Put(message, "key", js.Str(s.key))
		sent := w.send(message, w.net.NewHandle(connection), func(answer *js.Object, _ js.Value) {
			if answer == nil || net.Flag(answer, "accepted") || s.bound.Closed() {
				connection.Close(nil)
			} else {
				s.waiting = append(s.waiting, connection)
			}
			if slices.Contains(s.members, w) {
				s.idle = append(s.idle, w)
			}
			s.deal()
		})
		if !sent {
			s.waiting = append(s.waiting, connection)
		}
	}
}

func (p *primary) leave(w *member, key string) {
	s := p.shares[key]
	if s == nil {
		return
	}
	is := func(other *member) bool { return other == w }
	if s.members, s.idle = slices.DeleteFunc(s.members, is), slices.DeleteFunc(s.idle, is); len(s.members) > 0 {
		return
	}
	for _, connection := range append(s.waiting, s.bound) {
		connection.Close(nil)
	}
	s.waiting = nil
	delete(p.shares, key)
}

func (p *primary) leaveShares(w *member) {
	for key := range p.shares {
		p.leave(w, key)
	}
}
