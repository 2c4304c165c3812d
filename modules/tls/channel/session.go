package channel

import (
	"crypto/tls"
	"encoding/binary"
)

// sessionCache lets the channel's owner keep sessions, as bytes, where crypto/tls expects a cache.
type sessionCache Channel

func (c *sessionCache) Get(string) (*tls.ClientSessionState, bool) {
	return c.offered, c.offered != nil
}

func (c *sessionCache) Put(_ string, session *tls.ClientSessionState) {
	ticket, state, err := session.ResumptionState()
	if err != nil || state == nil {
		return
	}
	if secrets, err := state.Bytes(); err == nil {
		encoded := binary.BigEndian.AppendUint16(nil, uint16(len(ticket)))
		c.issued = append(c.issued, append(append(encoded, ticket...), secrets...))
	}
}

// Sessions takes the sessions that the server has issued to this client since the last call.
func (c *Channel) Sessions() [][]byte {
	issued := c.issued
	c.issued = nil
	return issued
}

// Ticket returns the part of a session that the server issued, or nil if it is not a session.
func Ticket(session []byte) []byte {
	if len(session) < 2 {
		return nil
	}
	if end := 2 + int(binary.BigEndian.Uint16(session)); end <= len(session) {
		return session[2:end]
	}
	return nil
}

// decodeSession returns nil for anything but a session, which only costs a full handshake.
func decodeSession(session []byte) *tls.ClientSessionState {
	ticket := Ticket(session)
	if ticket == nil {
		return nil
	}
	state, err := tls.ParseSessionState(session[2+len(ticket):])
	if err != nil {
		return nil
	}
	resumed, _ := tls.NewResumptionState(ticket, state)
	return resumed
}
