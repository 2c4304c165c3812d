package h2

// This file reads the peer's frames. headers.go has those that carry headers.

import (
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"golang.org/x/net/http2"
)

// Feed adds a copy of bytes from the peer.
func (c *Conn) Feed(data []byte) {
	if !c.over {
		c.input = append(c.input, data...)
	}
}

// Process acts on every whole frame that has been fed.
func (c *Conn) Process() {
	if !c.greeted {
		n := min(len(c.input), len(http2.ClientPreface))
		if string(c.input[:n]) != http2.ClientPreface[:n] {
			c.fail(&Failure{http2.ErrCodeProtocol, -903, "Received bad client magic byte string"})
		} else if c.greeted = n == len(http2.ClientPreface); c.greeted {
			c.input = c.input[n:]
		}
	}
	for c.greeted && !c.over && len(c.input) >= frameHeaderSize {
		size := int(c.input[0])<<16 | int(c.input[1])<<8 | int(c.input[2])
		if size > int(c.largest(http2.SettingMaxFrameSize)) {
			c.fail(protocolFailure(http2.ErrCodeFrameSize))
		}
		if len(c.input) < frameHeaderSize+size || c.over {
			return
		}
		c.reader.Reset(c.input[:frameHeaderSize+size])
		c.input = c.input[frameHeaderSize+size:]
		frame, err := c.framer.ReadFrame()
		if err == nil {
			err = c.receive(frame)
		}
		if err != nil {
			c.refuse(err)
		}
		c.Settle()
	}
	if len(c.input) == 0 {
		c.input = nil
		c.reader.Reset(nil)
	}
}

// largest returns a local setting, or a larger value of it that the peer may already be acting on.
func (c *Conn) largest(id http2.SettingID) uint32 {
	value := c.Local.MaxFrameSize
	if id != http2.SettingMaxFrameSize {
		value = *c.Local.Field(id)
	}
	for _, changes := range c.unacknowledged {
		for _, change := range changes {
			if change.ID == id {
				value = max(value, change.Val)
			}
		}
	}
	return value
}

// latest returns a local setting as it will be once the peer has heard of every change.
func (c *Conn) latest(id http2.SettingID, value uint32) uint32 {
	for _, changes := range c.unacknowledged {
		for _, change := range changes {
			if change.ID == id {
				value = change.Val
			}
		}
	}
	return value
}

const errProtocol = http2.ConnectionError(http2.ErrCodeProtocol)

func streamError(id uint32, code Code) error { return http2.StreamError{StreamID: id, Code: code} }

func (c *Conn) refuse(err error) {
	fault, ofStream := errors.AsType[http2.StreamError](err)
	if !ofStream {
		code, ok := errors.AsType[http2.ConnectionError](err)
		if !ok {
			code = errProtocol
		}
		c.fail(protocolFailure(Code(code)))
		return
	}
	wrote(c.framer.WriteRSTStream(fault.StreamID, fault.Code))
	if s := c.streams[fault.StreamID]; s != nil {
		s.close(fault.Code)
	}
	if fault.Code == http2.ErrCodeEnhanceYourCalm {
		c.rejected++
	} else {
		c.invalid++
	}
	if c.invalid > c.Limits.Invalid || c.rejected > c.Limits.Rejected {
		c.fail(&Failure{Code: http2.ErrCodeEnhanceYourCalm, Message: "Too many invalid HTTP/2 frames"})
	}
}

func (c *Conn) receive(frame http2.Frame) error {
	header := frame.Header()
	if continues := header.Type == http2.FrameContinuation; continues != (c.block.stream != 0) || continues && header.StreamID != c.block.stream {
		return errProtocol
	}
	if !c.settled && (header.Type != http2.FrameSettings || header.Flags.Has(http2.FlagSettingsAck)) {
		return errProtocol
	}
	switch f := frame.(type) {
	case *http2.DataFrame:
		return c.receiveData(f)
	case *http2.HeadersFrame:
		c.block = block{stream: f.StreamID, flags: f.Flags, selfDependent: f.HasPriority() && f.Priority.StreamDep == f.StreamID}
		return c.receiveFragment(f.HeaderBlockFragment(), f.HeadersEnded())
	case *http2.PushPromiseFrame:
		c.block = block{stream: f.StreamID, promised: f.PromiseID, isPromise: true, flags: f.Flags}
		return c.receiveFragment(f.HeaderBlockFragment(), f.HeadersEnded())
	case *http2.ContinuationFrame:
		return c.receiveFragment(f.HeaderBlockFragment(), f.HeadersEnded())
	case *http2.SettingsFrame:
		return c.receiveSettings(f)
	case *http2.WindowUpdateFrame:
		return c.receiveRoom(f)
	case *http2.RSTStreamFrame:
		return c.receiveReset(f)
	case *http2.PingFrame:
		if !f.IsAck() {
			wrote(c.framer.WritePing(true, f.Data))
			c.countAck()
		}
		if !c.over {
			c.Handler.Pinged(f.Data, f.IsAck())
		}
	case *http2.GoAwayFrame:
		c.receiveGoAway(f)
	case *http2.UnknownFrame:
		c.Handler.Extension(f.Type, f.StreamID, f.Payload())
	}
	return nil
}

// countAck stops a peer that asks for answers and reads none.
func (c *Conn) countAck() {
	if c.acks++; c.acks > c.Limits.Acks {
		c.fail(&Failure{http2.ErrCodeEnhanceYourCalm, -904, "Flooding was detected in this HTTP/2 session, and it must be closed"})
	}
}

// idle reports whether a stream has never been opened.
func (c *Conn) idle(id uint32) bool {
	if c.isOurs(id) {
		return id >= c.NextID
	}
	return id > c.LastPeerID && !c.goneAway
}

func (c *Conn) receiveData(f *http2.DataFrame) error {
	s, size, data := c.streams[f.StreamID], int64(f.Length), f.Data()
	if c.Window.Used += size; c.Window.Used > c.Window.Size {
		return http2.ConnectionError(http2.ErrCodeFlowControl)
	}
	c.consume(0, &c.Window, int(size))
	switch {
	case c.idle(f.StreamID):
		return errProtocol
	case s == nil || s.resetting:
		return nil
	case s.RemoteEnded:
		return streamError(s.ID, http2.ErrCodeStreamClosed)
	case !s.answered || s.expected >= 0 && (int64(len(data)) > s.expected || f.StreamEnded() && int64(len(data)) < s.expected):
		return streamError(s.ID, http2.ErrCodeProtocol)
	case len(data) == 0 && !f.StreamEnded():
		if c.invalid++; c.invalid > c.Limits.Invalid {
			return streamError(s.ID, http2.ErrCodeProtocol)
		}
	}
	if s.Window.Used += size; s.Window.Used > s.Window.Size && s.Window.Used > int64(c.largest(http2.SettingInitialWindowSize)) {
		return streamError(s.ID, http2.ErrCodeFlowControl)
	}
	if s.expected >= 0 {
		s.expected -= int64(len(data))
	}
	ended := f.StreamEnded()
	if s.Consume(int(size) - len(data)); len(data) > 0 {
		s.Owner.Data(data)
	}
	if ended && !s.closed && !c.over {
		s.RemoteEnded = true
		s.Owner.DataEnded()
		s.closeIfEnded()
	}
	return nil
}

func (s *Stream) closeIfEnded() {
	if s.LocalEnded && s.RemoteEnded {
		s.close(http2.ErrCodeNo)
	}
}

func (c *Conn) receiveSettings(f *http2.SettingsFrame) error {
	if f.IsAck() {
		return c.receiveSettingsAck()
	}
	if f.NumSettings() > c.Limits.Settings {
		return http2.ConnectionError(http2.ErrCodeEnhanceYourCalm)
	}
	if !c.settled {
		c.settled, c.Remote.MaxConcurrentStreams = true, math.MaxUint32
	}
	before := c.Remote.InitialWindowSize
	if err := f.ForeachSetting(func(change Setting) error {
		c.Remote.Apply(change)
		return change.Valid()
	}); err != nil {
		return err
	}
	c.encoder.SetMaxDynamicTableSize(c.Remote.HeaderTableSize)
	if change := int64(c.Remote.InitialWindowSize) - int64(before); change != 0 {
		for _, id := range slices.Sorted(maps.Keys(c.streams)) {
			if !c.streams[id].widen(change) {
				return http2.ConnectionError(http2.ErrCodeFlowControl)
			}
		}
	}
	wrote(c.framer.WriteSettingsAck())
	if c.countAck(); !c.over {
		c.Handler.Settings()
	}
	return nil
}

func (c *Conn) receiveSettingsAck() error {
	if len(c.unacknowledged) == 0 {
		return errProtocol
	}
	for _, change := range c.unacknowledged[0] {
		c.Local.Apply(change)
	}
	c.unacknowledged = c.unacknowledged[1:]
	c.decoder.SetAllowedMaxDynamicTableSize(c.Local.HeaderTableSize)
	for _, s := range c.streams {
		s.Window.Size = int64(c.Local.InitialWindowSize)
		s.Consume(0)
	}
	c.Handler.SettingsAcknowledged()
	return nil
}

func (s *Stream) widen(by int64) bool {
	s.sendWindow += by
	s.wake()
	return s.sendWindow <= MaxID
}

func (c *Conn) receiveRoom(f *http2.WindowUpdateFrame) error {
	switch s := c.streams[f.StreamID]; {
	case f.StreamID == 0:
		if c.SendWindow += int64(f.Increment); c.SendWindow > MaxID {
			return http2.ConnectionError(http2.ErrCodeFlowControl)
		}
	case c.idle(f.StreamID):
		return errProtocol
	case s != nil && !s.widen(int64(f.Increment)):
		return streamError(s.ID, http2.ErrCodeFlowControl)
	}
	return nil
}

// A bucket limits how often something may happen.
type bucket struct {
	tokens float64
	filled time.Time
}

func (b *bucket) take(burst, rate float64) bool {
	now := time.Now()
	b.tokens, b.filled = min(b.tokens+now.Sub(b.filled).Seconds()*rate, burst)-1, now
	return b.tokens >= 0
}

func (c *Conn) receiveReset(f *http2.RSTStreamFrame) error {
	if c.idle(f.StreamID) {
		return errProtocol
	}
	if s := c.streams[f.StreamID]; s != nil {
		s.close(f.ErrCode)
	}
	// Opening and resetting streams costs a client nothing, and a server much.
	if c.IsServer && !c.goneAway && !c.resets.take(c.Limits.ResetBurst, c.Limits.ResetRate) {
		c.GoAway(http2.ErrCodeInternal, c.LastPeerID, nil)
	}
	return nil
}

func (c *Conn) receiveGoAway(f *http2.GoAwayFrame) {
	c.toldToGo = true
	last := f.LastStreamID
	c.Handler.GoingAway(f.ErrCode, last, f.DebugData())
	for _, id := range slices.Sorted(maps.Keys(c.streams)) {
		if c.isOurs(id) && id > last {
			c.streams[id].close(http2.ErrCodeRefusedStream)
		}
	}
}
