package h2

// This file receives blocks of headers, and checks that they make HTTP messages.

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/net/http2"
)

// A block is the headers that are being received. They are decoded even if they are to be refused,
// since the table of the compression must stay in step with the peer's.
type block struct {
	stream, promised                   uint32
	flags                              http2.Flags
	fields                             []Field
	size, frames                       int
	isPromise, selfDependent, tooLarge bool
}

// maxBlock bounds one field, and maxContinuations the frames of one block.
const (
	maxBlock         = 1 << 24
	maxContinuations = 8
)

func (c *Conn) addField(f Field) {
	b := &c.block
	b.size += int(f.Size())
	if b.tooLarge = b.tooLarge || len(b.fields) >= c.Limits.HeaderPairs || b.size > int(min(c.Local.MaxHeaderListSize, maxBlock)); !b.tooLarge {
		b.fields = append(b.fields, f)
	}
}

func (c *Conn) receiveFragment(fragment []byte, last bool) error {
	if c.block.frames++; c.block.frames > maxContinuations+1 {
		return http2.ConnectionError(http2.ErrCodeEnhanceYourCalm)
	}
	if _, err := c.decoder.Write(fragment); err != nil || last && c.decoder.Close() != nil {
		return http2.ConnectionError(http2.ErrCodeCompression)
	}
	if !last {
		return nil
	}
	b := c.block
	c.block = block{}
	switch s := c.streams[b.stream]; {
	case b.selfDependent:
		return errProtocol
	case b.isPromise:
		return c.receivePromise(s, &b)
	case s != nil:
		return c.receiveMore(s, &b)
	case c.IsServer && !c.isOurs(b.stream) && b.stream > c.LastPeerID:
		return c.receiveRequest(&b)
	case c.idle(b.stream):
		return errProtocol
	}
	return nil
}

func (c *Conn) receiveRequest(b *block) error {
	if c.goneAway {
		return nil
	}
	c.LastPeerID = b.stream
	m, ended := c.read(b), b.flags.Has(http2.FlagHeadersEndStream)
	switch {
	case uint32(c.theirs) >= c.Local.MaxConcurrentStreams:
		return errProtocol
	case uint32(c.theirs) >= c.latest(http2.SettingMaxConcurrentStreams, c.Local.MaxConcurrentStreams):
		return streamError(b.stream, http2.ErrCodeRefusedStream)
	case b.tooLarge || c.queued+c.output.Len() > c.Limits.Memory:
		return streamError(b.stream, http2.ErrCodeEnhanceYourCalm)
	case !m.isRequest(c.latest(http2.SettingEnableConnectProtocol, c.Local.EnableConnectProtocol) == 1) || ended && m.length > 0:
		return streamError(b.stream, http2.ErrCodeProtocol)
	}
	s := c.newStream(b.stream)
	s.counted, s.answered, s.RemoteEnded, s.expected = true, true, ended, m.length
	c.theirs, c.rejected = c.theirs+1, 0
	c.Handler.Opened(s, b.fields, b.flags)
	return nil
}

func (c *Conn) receivePromise(parent *Stream, b *block) error {
	if c.IsServer || c.Local.EnablePush == 0 || c.isOurs(b.promised) || b.promised <= c.LastPeerID || c.idle(b.stream) {
		return errProtocol
	}
	c.LastPeerID = b.promised
	switch m := c.read(b); {
	case parent == nil || c.goneAway || c.promised >= c.Limits.Promises || c.latest(http2.SettingEnablePush, 1) == 0:
		return streamError(b.promised, http2.ErrCodeCancel)
	case b.tooLarge:
		return streamError(b.promised, http2.ErrCodeEnhanceYourCalm)
	case !m.isRequest(false):
		return streamError(b.promised, http2.ErrCodeProtocol)
	default:
		s := c.newStream(b.promised)
		s.Reserved, s.LocalEnded, s.bodiless = true, true, m.pseudo[method] == "HEAD"
		c.promised++
		c.Handler.Opened(s, b.fields, b.flags)
		return nil
	}
}

// receiveMore takes a response, or trailers.
func (c *Conn) receiveMore(s *Stream, b *block) error {
	m, ended := c.read(b), b.flags.Has(http2.FlagHeadersEndStream)
	code, _ := strconv.Atoi(m.pseudo[status]) // 0 is refused below
	switch {
	case s.resetting:
		return nil
	case s.RemoteEnded:
		return streamError(s.ID, http2.ErrCodeStreamClosed)
	case b.tooLarge:
		return streamError(s.ID, http2.ErrCodeEnhanceYourCalm)
	case m.malformed, s.answered && (m.count > 0 || !ended), !s.answered && (m.count != 1 || code < 100 || code > 999 || code == 101 || code < 200 && ended):
		return streamError(s.ID, http2.ErrCodeProtocol)
	}
	if !s.answered && code >= 200 {
		if s.answered = true; !s.bodiless && code != 204 && code != 304 {
			s.expected = m.length
		}
	}
	if ended && s.expected > 0 {
		return streamError(s.ID, http2.ErrCodeProtocol)
	}
	if s.Reserved {
		s.Reserved, s.counted, c.promised, c.theirs = false, true, c.promised-1, c.theirs+1
	}
	s.RemoteEnded = ended
	s.Owner.Headers(b.fields, b.flags)
	s.closeIfEnded()
	return nil
}

// The pseudo-headers, in the order of their names in pseudoNames.
const (
	status = iota
	method
	scheme
	path
	authority
	protocol
)

var pseudoNames = [...]string{":status", ":method", ":scheme", ":path", ":authority", ":protocol"}

// IsPseudo reports whether name is one of the protocol's pseudo-headers.
func IsPseudo(name string) bool { return slices.Contains(pseudoNames[:], name) }

// IsConnectionSpecific reports whether a header belongs to HTTP/1 alone.
func IsConnectionSpecific(name, value string) bool {
	switch name {
	case "connection", "keep-alive", "proxy-connection", "transfer-encoding", "upgrade":
		return true
	}
	return name == "te" && value != "trailers"
}

// A message is what a block's fields say about HTTP.
type message struct {
	pseudo             [len(pseudoNames)]string
	count              int
	length             int64
	hasHost, malformed bool
}

// read checks a block's fields. As in Node, an ordinary field with forbidden characters is left out.
func (c *Conn) read(b *block) message {
	m, kept := message{length: -1}, b.fields[:0]
	for i, f := range b.fields {
		valid := httpguts.ValidHeaderFieldValue(f.Value) && (c.LooseValues || strings.Trim(f.Value, " \t") == f.Value)
		switch at := slices.Index(pseudoNames[:], f.Name); {
		case at >= 0:
			m.malformed = m.malformed || !valid || f.Value == "" || m.pseudo[at] != "" || i != m.count
			m.pseudo[at] = f.Value
			m.count++
		case f.IsPseudo() || strings.ContainsFunc(f.Name, func(c rune) bool { return c >= 'A' && c <= 'Z' }) || IsConnectionSpecific(f.Name, f.Value):
			m.malformed = true
		case !valid || !httpguts.ValidHeaderFieldName(f.Name):
			continue
		case f.Name == "content-length":
			length, err := strconv.ParseUint(f.Value, 10, 63)
			m.malformed, m.length = m.malformed || err != nil || m.length >= 0, int64(length)
		case f.Name == "host":
			m.hasHost = true
		}
		kept = append(kept, f)
	}
	b.fields = kept
	return m
}

func (m *message) isRequest(extendedConnect bool) bool {
	p := &m.pseudo
	switch {
	case m.malformed || p[status] != "" || !httpguts.ValidHeaderFieldName(p[method]):
		return false
	case p[protocol] != "" && (!extendedConnect || p[method] != "CONNECT"):
		return false
	case p[method] == "CONNECT" && p[protocol] == "":
		return p[scheme] == "" && p[path] == "" && p[authority] != ""
	}
	web := p[scheme] == "http" || p[scheme] == "https"
	return p[scheme] != "" && p[path] != "" && (p[authority] != "" || m.hasHost) && !strings.ContainsAny(p[path], " \t") &&
		(!web || p[path][0] == '/' || p[path] == "*" && p[method] == "OPTIONS")
}
