// Package client asks name servers for records, and the system for the addresses of a name.
//
// Its calls block, and its failures are the codes that Node's dns module reports.
package client

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"strings"
	"syscall"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

// A Code is a failure, such as "ENOTFOUND".
type Code string

func (c Code) Error() string { return string(c) }

// The failures that callers tell apart.
const (
	NotFound    Code = "ENOTFOUND"
	NoData      Code = "ENODATA"
	Again       Code = "EAI_AGAIN"
	BadName     Code = "EBADNAME"
	BadResponse Code = "EBADRESP"
	Cancelled   Code = "ECANCELLED"
	Timeout     Code = "ETIMEOUT"
	Unreachable Code = "ECONNREFUSED"
)

// Port is where name servers listen.
const Port = 53

// A Client says whom to ask, and how patiently.
type Client struct {
	Servers []netip.AddrPort
	// Timeout is the wait in the first round. It doubles with each round, up to MaxTimeout if that is set.
	Timeout, MaxTimeout time.Duration
	// Tries is the number of rounds over all servers.
	Tries int
	// Local4 and Local6, if set, are the addresses to send from.
	Local4, Local6 netip.Addr
}

// SystemServers lists the name servers that the system is set up with.
func SystemServers() []netip.AddrPort {
	var servers []netip.AddrPort
	text, _ := os.ReadFile("/etc/resolv.conf") // having none means the default
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "nameserver" {
			if ip, err := netip.ParseAddr(words[1]); err == nil {
				servers = append(servers, netip.AddrPortFrom(ip, Port))
			}
		}
	}
	if servers == nil {
		return []netip.AddrPort{netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), Port)}
	}
	return servers
}

// Query returns the answer section for an ASCII name.
func (c Client) Query(ctx context.Context, name string, kind dnsmessage.Type) ([]dnsmessage.Resource, error) {
	query, err := newQuery(name, kind)
	if err != nil {
		return nil, BadName
	}
	failure, wait := error(Code("ENOSERVER")), c.Timeout
	for range c.Tries {
		for _, server := range c.Servers {
			reply, err := c.exchange(ctx, "udp", server, query, wait)
			if err == nil && reply.Truncated {
				reply, err = c.exchange(ctx, "tcp", server, query, wait)
			}
			switch {
			case ctx.Err() != nil:
				return nil, Cancelled
			case err != nil:
				failure = codeOf(err)
			case reply.RCode == dnsmessage.RCodeSuccess:
				return reply.Answers, nil
			case reply.RCode == dnsmessage.RCodeNameError:
				return nil, NotFound
			default:
				failure = [...]Code{1: "EFORMERR", "ESERVFAIL", 4: "ENOTIMP", "EREFUSED", BadResponse}[min(reply.RCode, 6)]
			}
		}
		if len(c.Servers) == 0 {
			break
		}
		if wait = min(2*wait, time.Hour); c.MaxTimeout > 0 {
			wait = min(wait, c.MaxTimeout)
		}
	}
	return nil, failure
}

func newQuery(name string, kind dnsmessage.Type) (*dnsmessage.Message, error) {
	absolute, err := dnsmessage.NewName(strings.TrimSuffix(name, ".") + ".")
	if err != nil {
		return nil, err
	}
	var id [2]byte
	_, _ = rand.Read(id[:]) // never fails
	query := &dnsmessage.Message{
		Header:    dnsmessage.Header{ID: binary.BigEndian.Uint16(id[:]), RecursionDesired: true},
		Questions: []dnsmessage.Question{{Name: absolute, Type: kind, Class: dnsmessage.ClassINET}},
	}
	_, err = query.Pack()
	return query, err
}

func codeOf(err error) Code {
	if code, ok := errors.AsType[Code](err); ok {
		return code
	}
	if errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, context.DeadlineExceeded) {
		return Timeout
	}
	if errors.Is(err, syscall.EMFILE) {
		return "EFILE"
	}
	return Unreachable
}

func (c Client) dial(ctx context.Context, network string, server netip.AddrPort, deadline time.Time) (net.Conn, error) {
	dialer := net.Dialer{Deadline: deadline}
	local := c.Local6
	if server.Addr().Is4() {
		local = c.Local4
	}
	if from := netip.AddrPortFrom(local, 0); local.IsValid() && network == "udp" {
		dialer.LocalAddr = net.UDPAddrFromAddrPort(from)
	} else if local.IsValid() {
		dialer.LocalAddr = net.TCPAddrFromAddrPort(from)
	}
	return dialer.DialContext(ctx, network, server.String())
}

func (c Client) exchange(ctx context.Context, network string, server netip.AddrPort, query *dnsmessage.Message, wait time.Duration) (*dnsmessage.Message, error) {
	deadline := time.Now().Add(wait)
	conn, err := c.dial(ctx, network, server, deadline)
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_ = conn.SetDeadline(deadline) // fails only once closed, which the write reports

	packet, _ := query.Pack() // newQuery has packed it before
	if network == "tcp" {
		packet = append(binary.BigEndian.AppendUint16(nil, uint16(len(packet))), packet...)
	}
	if _, err := conn.Write(packet); err != nil {
		return nil, err
	}
	for {
		packet, err := readPacket(conn, network)
		if err != nil {
			return nil, err
		}
		// A reply to any other question may be forged: pass over it.
		var reply dnsmessage.Message
		if err := reply.Unpack(packet); reply.ID == query.ID && reply.Response {
			if err != nil && !reply.Truncated {
				return nil, BadResponse
			}
			if asked := query.Questions[0]; len(reply.Questions) == 1 && reply.Questions[0].Type == asked.Type &&
				strings.EqualFold(reply.Questions[0].Name.String(), asked.Name.String()) {
				return &reply, nil
			}
		}
	}
}

func readPacket(conn net.Conn, network string) ([]byte, error) {
	if network == "udp" {
		packet := make([]byte, 1<<16)
		n, err := conn.Read(packet)
		return packet[:n], err
	}
	var size uint16
	if err := binary.Read(conn, binary.BigEndian, &size); err != nil {
		return nil, err
	}
	packet := make([]byte, size)
	_, err := io.ReadFull(conn, packet)
	return packet, err
}
