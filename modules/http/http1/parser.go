// Package http1 parses HTTP/1.1 requests and responses incrementally.
//
// It accepts and refuses what Node's parser, llhttp, does, under the same error codes. The caller pulls
// one event at a time, so it can stop anywhere, and how the input is split never changes the result.
package http1

// Kind says which side of a conversation a Parser reads.
type Kind uint8

// The two kinds of message.
const (
	Request Kind = iota
	Response
)

// Event is what a call to Next found.
type Event uint8

// A message yields Begin, HeadDone, any number of Body events, and End.
const (
	NeedMore Event = iota // the input is used up
	Begin                 // the first byte of a message is next
	HeadDone              // Head and the fields are ready
	Body                  // Chunk holds part of the body
	End                   // the message is complete, and the fields are its trailers
	Failed                // Err says why; the parser stays failed
)

// DefaultMaxHeadSize is Node's limit on the target, reason and fields of one message, in bytes.
const DefaultMaxHeadSize = 16 << 10

// Head is the start line of a message, and what its fields say about the connection.
type Head struct {
	Method       string
	Status       int
	Major, Minor uint8
	KeepAlive    bool
	// Upgrade means that the bytes after this message belong to another protocol.
	Upgrade bool
}

// IsConnect reports whether the message asks for a tunnel.
func (h *Head) IsConnect() bool {
	const connect = "CONNECT"
	return h.Method == connect
}

// Span locates a piece of Text.
type Span struct{ Start, End int32 }

// In returns the piece of text that the span locates.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Field is one header or trailer.
type Field struct{ Name, Value Span }

// Parser reads the messages of one connection. Call Reset before using it.
type Parser struct {
	Head
	// Text holds the target or reason and the fields, end to end, so that one conversion serves them all.
	Text []byte
	// Line is the target of a request or the reason of a response.
	Line   Span
	Fields []Field
	// Chunk is the body data of the last Body event. It aliases the input.
	Chunk []byte
	Err   *Error

	kind      Kind
	lenient   bool
	state     state
	flags     flags
	matched   uint8 // bytes matched of a constant, or digits read
	maxHead   int32
	extension int32  // bytes of chunk extensions in this chunk
	remaining uint64 // bytes left in the body or chunk
	field     Field  // the field being read
}

type state uint8

// The order matters: Next sends each range of states to the function that reads it.
const (
	inMethod state = iota
	beforeTarget
	inScheme
	inSchemeSlashes
	inAuthority
	inPath
	beforeProtocol
	inProtocol
	inVersion
	afterVersion
	inStatus
	inReason
	atStartLineLF

	atField
	inName
	beforeValue
	inValue
	atValueLF
	afterValue
	atHeadLF

	inChunkSize
	inExtension
	inQuotedExtension
	inQuotedPair
	atChunkSizeLF
	atChunkCR
	atChunkLF

	inChunk
	inBody
	inBodyUntilEOF
	afterHead
	atEnd
	idle
	closed
	failed
)

type flags uint16

const (
	saysKeepAlive flags = 1 << iota
	saysClose
	saysUpgrade
	hasUpgrade
	hasLength
	hasEncoding
	chunked
	skipBody
	inTrailers
	seenUserInfo
)

// Reset prepares the parser for a new connection. A lenient parser accepts the malformed messages that
// Node's insecureHTTPParser option does.
func (p *Parser) Reset(kind Kind, maxHeadSize int, lenient bool) {
	*p = Parser{
		Text: p.Text[:0], Fields: p.Fields[:0],
		kind: kind, lenient: lenient, state: idle, maxHead: int32(min(maxHeadSize, 1<<30)),
	}
}

// Next reads data up to the next event, and returns the number of bytes that it used. After Failed, that
// is the position of the offending byte. Call it until it returns NeedMore, even when data is empty.
func (p *Parser) Next(data []byte) (Event, int) {
	used := 0
	for {
		var event Event
		var n int
		switch rest := data[used:]; {
		case p.state == failed:
			return Failed, used
		case p.state == afterHead:
			p.chooseFraming()
		case p.state == atEnd:
			return p.end(), used
		case len(rest) == 0:
			return NeedMore, used
		case p.state <= atStartLineLF:
			n = p.readStartLine(rest)
		case p.state <= atHeadLF:
			event, n = p.readFields(rest)
		case p.state <= atChunkLF:
			n = p.readChunkFraming(rest)
		case p.state <= inBodyUntilEOF:
			event, n = Body, p.readBody(rest)
		default:
			event, n = p.awaitMessage(rest)
		}
		used += n
		if event != NeedMore {
			return event, used
		}
	}
}

// SkipBody says, after HeadDone, that the message has no body whatever its fields say, as a
// response to HEAD has none.
func (p *Parser) SkipBody() { p.flags |= skipBody }

// Finish reports the end of the input. It returns End if that completes a message, Failed if it cuts one
// short, and NeedMore between messages.
func (p *Parser) Finish() Event {
	switch p.state {
	case idle, closed, failed:
		return NeedMore
	case inBodyUntilEOF, atEnd:
		return p.end()
	}
	p.fail(InvalidEOFState, "Invalid EOF state")
	return Failed
}

// awaitMessage skips the empty lines that may come between messages.
func (p *Parser) awaitMessage(data []byte) (Event, int) {
	for i, c := range data {
		if c == '\r' || c == '\n' {
			continue
		}
		if p.state == closed {
			p.fail(ClosedConnection, "Data after `Connection: close`")
			return Failed, i + 1
		}
		p.Head, p.Line, p.flags, p.matched, p.remaining = Head{}, Span{}, 0, 0, 0
		p.clearText()
		p.state = inMethod
		if p.kind == Response {
			p.state = inProtocol
		}
		return Begin, i
	}
	return NeedMore, len(data)
}

func (p *Parser) end() Event {
	p.state = idle
	if !p.lenient && !p.keepAlive() {
		p.state = closed
	}
	return End
}

// clearText forgets the fields, and lets go of the room that an unusually large head needed.
func (p *Parser) clearText() {
	if cap(p.Text) > 4<<10 {
		p.Text, p.Fields = nil, nil
	}
	p.Text, p.Fields = p.Text[:0], p.Fields[:0]
}

// keep adds to Text as much of part as the limit allows, and returns how much that was.
func (p *Parser) keep(part []byte) int {
	if room := int(p.maxHead) - 1 - len(p.Text); len(part) > room {
		p.fail(HeaderOverflow, "Header overflow")
		return max(room, 0)
	}
	p.Text = append(p.Text, part...)
	return len(part)
}

func (p *Parser) mark() int32 { return int32(len(p.Text)) }

// fail puts the parser in its failed state. It returns 0, the bytes used by a step that fails.
func (p *Parser) fail(code Code, reason string) int {
	p.state, p.Err = failed, &Error{code, reason}
	return 0
}

// step moves to the next state and returns 1, the bytes used by a step over a delimiter.
func (p *Parser) step(next state) int {
	p.state, p.matched = next, 0
	return 1
}
