package h2

// This file is a stream, and all that this end sends on one.

import (
	"errors"
	"slices"

	"golang.org/x/net/http2"
)

// A Stream is one exchange on a connection.
type Stream struct {
	ID    uint32
	Owner Owner
	// Trailers makes End ask the owner for trailers.
	Trailers bool
	// LocalEnded and RemoteEnded say which ends have sent their last frame.
	LocalEnded, RemoteEnded bool
	// Reserved marks a stream that has been promised, until its response begins.
	Reserved bool
	Window   Window

	conn       *Conn
	sendWindow int64
	// opening holds the first headers while the stream waits for the peer's limit.
	opening []Field
	queue   []write
	// expected is the peer's content-length, less what has come, or -1.
	expected                                            int64
	resetCode                                           Code
	begun, answered, bodiless, counted                  bool
	ending, askedForTrailers, resetting, listed, closed bool
}

type write struct {
	data []byte
	done func()
}

// The errors of sending.
var (
	ErrOutOfStreams = errors.New("no stream identifier is left")
	ErrTooLarge     = errors.New("the headers are too large")
)

func (c *Conn) newStream(id uint32) *Stream {
	s := &Stream{ID: id, conn: c, sendWindow: int64(c.Remote.InitialWindowSize), Window: Window{Size: int64(c.Local.InitialWindowSize)}, expected: -1}
	c.streams[id] = s
	return s
}

func (c *Conn) isOurs(id uint32) bool { return id%2 == 0 == c.IsServer }

// NewStream returns this end's next stream. A client then calls SendHeaders, and a server Promise.
func (c *Conn) NewStream(owner Owner) (*Stream, error) {
	if c.NextID > MaxID {
		return nil, ErrOutOfStreams
	}
	s := c.newStream(c.NextID)
	s.Owner, c.NextID = owner, c.NextID+2
	return s, nil
}

func (c *Conn) fits(fields []Field) bool {
	size := 0
	for _, f := range fields {
		size += len(f.Name) + len(f.Value) + 12
	}
	return size <= c.Limits.HeaderBlock
}

// SendHeaders sends the headers of a request or a response. Data may follow, unless end is set.
func (s *Stream) SendHeaders(fields []Field, end bool) error {
	c := s.conn
	if !c.fits(fields) {
		return ErrTooLarge
	}
	if s.closed {
		return nil
	}
	s.ending = s.ending || end
	s.bodiless = slices.ContainsFunc(fields, func(f Field) bool { return f.Name == ":method" && (f.Value == "HEAD" || f.Value == "CONNECT") })
	if s.opening = fields; c.isOurs(s.ID) {
		c.unopened = append(c.unopened, s)
		c.open()
	} else {
		s.begin()
	}
	return nil
}

func (c *Conn) open() {
	for len(c.unopened) > 0 && uint32(c.ours) < c.Remote.MaxConcurrentStreams {
		s := c.unopened[0]
		c.unopened = c.unopened[1:]
		if c.toldToGo && !c.IsServer {
			s.close(http2.ErrCodeRefusedStream)
		} else if !s.closed {
			s.counted, s.Reserved = true, false
			c.ours++
			s.begin()
		}
	}
}

func (s *Stream) begin() {
	end := s.ending && len(s.queue) == 0 && !s.Trailers
	s.conn.writeBlock(s.ID, 0, s.opening, end)
	if s.opening, s.begun = nil, true; end {
		s.endLocally()
	} else {
		s.wake()
	}
}

// SendInformation sends an interim response.
func (s *Stream) SendInformation(fields []Field) error {
	if !s.conn.fits(fields) {
		return ErrTooLarge
	}
	if !s.closed {
		s.conn.writeBlock(s.ID, 0, fields, false)
	}
	return nil
}

// SendTrailers answers WantsTrailers. There may be none.
func (s *Stream) SendTrailers(fields []Field) error {
	switch {
	case !s.conn.fits(fields):
		return ErrTooLarge
	case s.closed:
		return nil
	case len(fields) == 0:
		wrote(s.conn.framer.WriteData(s.ID, true, nil))
	default:
		s.conn.writeBlock(s.ID, 0, fields, true)
	}
	s.endLocally()
	return nil
}

// Promise tells the client that another stream will answer a request that it has not made.
func (s *Stream) Promise(pushed *Stream, fields []Field) error {
	if !s.conn.fits(fields) {
		return ErrTooLarge
	}
	pushed.Reserved, pushed.RemoteEnded = true, true
	s.conn.writeBlock(s.ID, pushed.ID, fields, false)
	return nil
}

const frameHeaderSize = 9

// padding returns how many bytes to add to a payload, the one that says how many included.
func (c *Conn) padding(size, room int) int {
	switch c.Padding {
	case AlignedPadding:
		return min(-(size+frameHeaderSize)&7, room-size)
	case MaxPadding:
		return min(256, room-size)
	}
	return 0
}

// writeBlock writes HEADERS, or PUSH_PROMISE if promised is not 0, with any CONTINUATION that it needs.
func (c *Conn) writeBlock(id, promised uint32, fields []Field, end bool) {
	c.encoded.Reset()
	for _, f := range fields {
		wrote(c.encoder.WriteField(f))
	}
	room := int(c.Remote.MaxFrameSize) - 4
	first, rest := c.encoded.Next(room), c.encoded.Bytes()
	if promised != 0 {
		wrote(c.framer.WritePushPromise(http2.PushPromiseParam{StreamID: id, PromiseID: promised, BlockFragment: first, EndHeaders: len(rest) == 0}))
	} else {
		pad := uint8(max(c.padding(len(first), room)-1, 0))
		wrote(c.framer.WriteHeaders(http2.HeadersFrameParam{StreamID: id, BlockFragment: first, EndStream: end, EndHeaders: len(rest) == 0, PadLength: pad}))
	}
	for part := range slices.Chunk(rest, room) {
		rest = rest[len(part):]
		wrote(c.framer.WriteContinuation(id, len(rest) == 0, part))
	}
}

// Write queues data, which it keeps. done is called when that has left, or never can.
func (s *Stream) Write(data []byte, done func()) {
	if s.closed || s.LocalEnded {
		s.conn.later = append(s.conn.later, done)
		return
	}
	s.queue = append(s.queue, write{data, done})
	s.conn.queued += len(data)
	s.wake()
}

// End ends this side of the stream, after the data that is queued.
func (s *Stream) End() {
	s.ending = true
	s.wake()
}

// Reset ends the stream, after as much of the queued data as the peer has room for.
func (s *Stream) Reset(code Code) {
	if s.closed || s.resetting {
		return
	}
	if s.conn.isOurs(s.ID) && !s.begun && !s.Reserved {
		s.close(code) // the peer has never heard of it
		return
	}
	s.resetting, s.resetCode = true, code
	s.wake()
}

// Consume gives the peer back the room that some of its data took.
func (s *Stream) Consume(size int) {
	if !s.closed && !s.RemoteEnded {
		s.conn.consume(s.ID, &s.Window, size)
	}
}

func (c *Conn) consume(id uint32, w *Window, size int) {
	if w.consumed += int64(size); w.consumed > 0 && w.consumed >= w.Size/2 {
		wrote(c.framer.WriteWindowUpdate(id, uint32(w.consumed)))
		w.Used, w.consumed = w.Used-w.consumed, 0
	}
}

// IsClosed reports whether nothing more can happen on the stream.
func (s *Stream) IsClosed() bool { return s.closed }

func (s *Stream) wake() {
	if !s.listed && !s.closed {
		s.listed, s.conn.ready = true, append(s.conn.ready, s)
	}
}

// pump lets the streams take turns, a frame each, until none can go on or the output is full.
func (c *Conn) pump(limit int) {
	c.open()
	var starved []*Stream
	for len(c.ready) > 0 && c.output.Len() < limit {
		s := c.ready[0]
		c.ready, s.listed = c.ready[1:], false
		switch {
		case s.closed:
		case s.sendFrame():
			s.wake()
		case s.resetting:
			wrote(c.framer.WriteRSTStream(s.ID, s.resetCode))
			s.close(s.resetCode)
		case len(s.queue) > 0 && c.SendWindow <= 0:
			starved = append(starved, s)
		}
		c.open()
	}
	for _, s := range starved {
		s.wake()
	}
}

// sendFrame sends one DATA frame, and reports whether it could.
func (s *Stream) sendFrame() bool {
	c := s.conn
	if !s.begun || s.LocalEnded || s.askedForTrailers {
		return false
	}
	if len(s.queue) == 0 {
		switch {
		case !s.ending || s.resetting && s.resetCode != http2.ErrCodeNo: // a body that was cut short must not look whole
		case s.Trailers:
			s.askedForTrailers, c.later = true, append(c.later, s.Owner.WantsTrailers)
		default:
			wrote(c.framer.WriteData(s.ID, true, nil))
			s.endLocally()
		}
		return false
	}
	room, next := int(max(min(s.sendWindow, c.SendWindow, int64(c.Remote.MaxFrameSize)), 0)), &s.queue[0]
	part := next.data[:min(room, len(next.data))]
	if len(part) == 0 && len(next.data) > 0 {
		return false
	}
	if next.data = next.data[len(part):]; len(next.data) == 0 {
		c.written, s.queue = append(c.written, next.done), s.queue[1:]
	}
	end := len(s.queue) == 0 && !s.Trailers && (!s.resetting || s.resetCode == http2.ErrCodeNo) && (s.ending || s.Owner.Finishing())
	pad := c.padding(len(part), room)
	if pad > 0 {
		wrote(c.framer.WriteDataPadded(s.ID, end, part, make([]byte, pad-1)))
	} else if len(part) > 0 || end {
		wrote(c.framer.WriteData(s.ID, end, part))
	}
	s.sendWindow, c.SendWindow, c.queued = s.sendWindow-int64(len(part)+pad), c.SendWindow-int64(len(part)+pad), c.queued-len(part)
	if end {
		s.endLocally()
	}
	return true
}

func (s *Stream) endLocally() {
	if s.LocalEnded = true; s.RemoteEnded {
		s.close(http2.ErrCodeNo)
	}
}

// Abandon is close for a stream whose connection has gone.
func (s *Stream) Abandon() { s.close(http2.ErrCodeCancel) }

func (s *Stream) close(code Code) {
	c := s.conn
	if s.closed {
		return
	}
	s.closed = true
	delete(c.streams, s.ID)
	switch {
	case s.counted && c.isOurs(s.ID):
		c.ours--
	case s.counted:
		c.theirs--
	case s.Reserved && !c.IsServer:
		c.promised--
	}
	if s.Owner != nil {
		c.later = append(c.later, func() { s.Owner.Closed(code) })
	}
	for _, w := range s.queue {
		c.queued, c.later = c.queued-len(w.data), append(c.later, w.done)
	}
	s.queue = nil
}
