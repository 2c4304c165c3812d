// Package frame writes and reads WebSocket frames (RFC 6455) for a client.
package frame

import (
	"crypto/rand"
	"encoding/binary"
	"unicode/utf8"
)

// An Opcode says what a frame carries.
type Opcode byte

// The opcodes. Those from Close up are control frames, which may come between a message's fragments.
const (
	continuation Opcode = 0
	Text         Opcode = 1
	Binary       Opcode = 2
	Close        Opcode = 8
	Ping         Opcode = 9
	Pong         Opcode = 10
)

const (
	finalBit = 0x80
	maskBit  = 0x80
)

// Encode returns a whole message as one masked frame.
func Encode(opcode Opcode, payload []byte) []byte {
	out := append(make([]byte, 0, len(payload)+14), finalBit|byte(opcode))
	switch size := len(payload); {
	case size < 126:
		out = append(out, maskBit|byte(size))
	case size < 1<<16:
		out = binary.BigEndian.AppendUint16(append(out, maskBit|126), uint16(size))
	default:
		out = binary.BigEndian.AppendUint64(append(out, maskBit|127), uint64(size))
	}
	var mask [4]byte
	_, _ = rand.Read(mask[:]) // never fails
	out = append(append(out, mask[:]...), payload...)
	masked := out[len(out)-len(payload):]
	for i := range masked {
		masked[i] ^= mask[i&3]
	}
	return out
}

// A Violation is a server's breach of the protocol. Code is the status to close with.
type Violation struct {
	Code   uint16
	Reason string
}

func (v *Violation) Error() string { return v.Reason }

// A Message is a control frame, or the fragments of a text or binary message put together.
type Message struct {
	Opcode  Opcode
	Payload []byte
}

// A Decoder reads what a server sends.
type Decoder struct {
	// Limit is the size of the largest message to accept.
	Limit uint64

	input   []byte
	partial Message
}

// Feed adds a copy of bytes from the server.
func (d *Decoder) Feed(data []byte) { d.input = append(d.input, data...) }

// Next returns the next whole message, or nil if it needs more input.
func (d *Decoder) Next() (*Message, *Violation) {
	for len(d.input) >= 2 {
		opcode, final := Opcode(d.input[0]&0x0f), d.input[0]&finalBit != 0
		if reason := d.checkHeader(opcode, final); reason != "" {
			return nil, &Violation{1002, reason}
		}
		size, rest, known := readSize(d.input)
		if known && size > d.Limit-uint64(len(d.partial.Payload)) && opcode < Close {
			return nil, &Violation{1009, "Received payload length > 2^31 bytes."}
		}
		if !known || uint64(len(rest)) < size {
			break
		}
		payload := rest[:size:size]
		if d.input = rest[size:]; len(d.input) == 0 {
			d.input = nil
		}
		if opcode >= Close {
			return checked(Message{opcode, payload})
		}
		d.partial = Message{max(d.partial.Opcode, opcode), append(d.partial.Payload, payload...)}
		if message := d.partial; final {
			d.partial = Message{}
			return checked(message)
		}
	}
	return nil, nil
}

func (d *Decoder) checkHeader(opcode Opcode, final bool) string {
	switch {
	case opcode > Binary && opcode < Close || opcode > Pong:
		return "Invalid opcode received"
	case d.input[1]&maskBit != 0:
		return "Frame cannot be masked"
	case d.input[0]&0x70 != 0:
		return "RSV1, RSV2, RSV3 must be clear"
	case opcode >= Close && (!final || d.input[1] > 125):
		return "Control frame either too large or fragmented"
	case opcode == continuation && d.partial.Opcode == continuation:
		return "Unexpected continuation frame"
	case (opcode == Text || opcode == Binary) && d.partial.Opcode != continuation:
		return "Expected continuation frame"
	}
	return ""
}

func readSize(input []byte) (size uint64, rest []byte, known bool) {
	switch size = uint64(input[1]); {
	case size < 126:
		return size, input[2:], true
	case size == 126 && len(input) >= 4:
		return uint64(binary.BigEndian.Uint16(input[2:])), input[4:], true
	case size == 127 && len(input) >= 10:
		return binary.BigEndian.Uint64(input[2:]), input[10:], true
	}
	return 0, nil, false
}

func checked(m Message) (*Message, *Violation) {
	switch code, reason := m.Status(); {
	case m.Opcode == Text && !utf8.Valid(m.Payload):
		return nil, &Violation{1007, "Received invalid UTF-8 in text frame."}
	case m.Opcode != Close || len(m.Payload) == 0:
	case code < 1000 || code >= 1004 && code <= 1006 || code > 1014 && code < 3000 || code > 4999:
		return nil, &Violation{1002, "Invalid status code"}
	case !utf8.Valid(reason):
		return nil, &Violation{1007, "Invalid UTF-8"}
	}
	return &m, nil
}

// Status reads the payload of a Close frame. The code is 1005 if it has none.
func (m *Message) Status() (code uint16, reason []byte) {
	if len(m.Payload) < 2 {
		return 1005, nil
	}
	return binary.BigEndian.Uint16(m.Payload), m.Payload[2:]
}
