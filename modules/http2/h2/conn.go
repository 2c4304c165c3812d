// Package h2 is one end of an HTTP/2 connection, as a state machine over memory.
//
// The owner gives it the peer's bytes with Feed, hears of what they mean through a Handler, and takes
// what is due to the peer from Output. It never blocks, and a Handler may call back into it.
package h2

import (
	"bytes"
	"math"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"
)

// A Code says why a stream or a connection ended.
type Code = http2.ErrCode

// A Field is one header. Its text has one byte for each character.
type Field = hpack.HeaderField

// A Setting is one entry of a SETTINGS frame.
type Setting = http2.Setting

// A Handler is told what the peer does. Bytes that it is given are valid only during the call.
type Handler interface {
	// Opened is a request on a server, and a promise on a client. The handler sets the stream's Owner.
	Opened(s *Stream, fields []Field, flags http2.Flags)
	// Settings follows a change of Conn.Remote, and SettingsAcknowledged one of Conn.Local.
	Settings()
	SettingsAcknowledged()
	Pinged(payload [8]byte, isAnswer bool)
	GoingAway(code Code, lastStream uint32, data []byte)
	// Extension is a frame of a type that the core protocol does not have.
	Extension(kind http2.FrameType, stream uint32, payload []byte)
	// Failed is the last call. Output then has the GOAWAY that tells the peer.
	Failed(*Failure)
}

// An Owner is told what happens to one stream.
type Owner interface {
	// Headers is a response, an interim response or trailers.
	Headers(fields []Field, flags http2.Flags)
	// Data is part of the body. The peer may send more once the owner has called Consume.
	Data(data []byte)
	// DataEnded follows a DATA frame that ends the peer's side.
	DataEnded()
	// Finishing reports whether End is sure to come next, so that the last data can carry its flag.
	Finishing() bool
	// WantsTrailers asks for SendTrailers.
	WantsTrailers()
	Closed(Code)
}

// A Failure ends a connection. Its number and words are those of nghttp2, which programs know from Node.
type Failure struct {
	Code    Code
	Errno   int
	Message string
}

func protocolFailure(code Code) *Failure { return &Failure{code, -505, "Protocol error"} }

// Settings are the values that one end has declared.
type Settings struct {
	HeaderTableSize, EnablePush, MaxConcurrentStreams, InitialWindowSize, MaxFrameSize, MaxHeaderListSize, EnableConnectProtocol uint32
	Custom                                                                                                                       []Setting
}

const (
	defaultWindow = 1<<16 - 1
	// MaxID is the highest stream identifier, and also the largest window.
	MaxID = math.MaxInt32
	// MaxCustomSettings is how many unknown settings are kept.
	MaxCustomSettings = 10
)

// Field returns the place of a standard setting, or nil.
func (s *Settings) Field(id http2.SettingID) *uint32 {
	return map[http2.SettingID]*uint32{
		http2.SettingHeaderTableSize: &s.HeaderTableSize, http2.SettingEnablePush: &s.EnablePush,
		http2.SettingMaxConcurrentStreams: &s.MaxConcurrentStreams, http2.SettingInitialWindowSize: &s.InitialWindowSize,
		http2.SettingMaxFrameSize: &s.MaxFrameSize, http2.SettingMaxHeaderListSize: &s.MaxHeaderListSize,
		http2.SettingEnableConnectProtocol: &s.EnableConnectProtocol,
	}[id]
}

// Apply changes one setting.
func (s *Settings) Apply(change Setting) {
	if field := s.Field(change.ID); field != nil {
		*field = change.Val
		return
	}
	for i := range s.Custom {
		if s.Custom[i].ID == change.ID {
			s.Custom[i] = change
			return
		}
	}
	if len(s.Custom) < MaxCustomSettings {
		s.Custom = append(s.Custom, change)
	}
}

// Initial returns the settings that hold until an end declares others.
func Initial() Settings {
	return Settings{HeaderTableSize: 4096, EnablePush: 1, MaxConcurrentStreams: math.MaxUint32, InitialWindowSize: defaultWindow, MaxFrameSize: 1 << 14, MaxHeaderListSize: math.MaxUint32}
}

// Padding says how frames are lengthened to hide the size of what they carry.
type Padding uint8

// The kinds of padding.
const (
	NoPadding Padding = iota
	AlignedPadding
	MaxPadding
)

// Limits bound what a peer can make a connection hold or do.
type Limits struct {
	// PeerStreams is how many streams to open before the peer has said how many it allows.
	PeerStreams, TableSize uint32
	// HeaderPairs and HeaderBlock bound the headers that are received and sent.
	HeaderPairs, HeaderBlock int
	// Memory is how many bytes may wait to be sent before new streams are refused.
	Memory                                      int
	Settings, Promises, Invalid, Rejected, Acks int
	// A peer may reset ResetBurst streams at once, and ResetRate more for each second.
	ResetBurst, ResetRate float64
}

// A Conn is one end of a connection. Set its first group of fields, and then call Start.
type Conn struct {
	Handler  Handler
	IsServer bool
	Limits   Limits
	Padding  Padding
	// LooseValues accepts header values that begin or end with white space.
	LooseValues bool

	Local, Remote Settings
	// NextID is the next stream of this end, and LastPeerID the latest of the other.
	NextID, LastPeerID uint32
	// SendWindow is the connection's room at the peer.
	SendWindow int64
	Window     Window

	framer  *http2.Framer
	reader  bytes.Reader
	input   []byte
	output  bytes.Buffer
	encoded bytes.Buffer
	encoder *hpack.Encoder
	decoder *hpack.Decoder
	block   block

	streams map[uint32]*Stream
	// unopened are streams that wait for the peer's limit, and ready those that have something to send.
	unopened, ready []*Stream
	unacknowledged  [][]Setting
	// written holds the callbacks of data that is in the output, and later what Settle is to tell.
	written, later                                          []func()
	ours, theirs, promised, queued, invalid, rejected, acks int
	resets                                                  bucket
	greeted, settled, goneAway, toldToGo, over              bool
}

// A Window is the room that this end gives the peer, for a stream or for the connection.
type Window struct {
	// Size is the room when nothing is in flight. Used counts the bytes that have taken some of it.
	Size, Used int64
	consumed   int64
}

// Start readies the connection. SendSettings must be the next call.
func (c *Conn) Start() {
	c.Local, c.Remote, c.streams = Initial(), Initial(), map[uint32]*Stream{}
	c.Remote.MaxConcurrentStreams = c.Limits.PeerStreams
	c.SendWindow, c.Window.Size, c.resets.tokens = defaultWindow, defaultWindow, c.Limits.ResetBurst
	c.framer = http2.NewFramer(&c.output, &c.reader)
	c.framer.AllowIllegalReads, c.framer.AllowIllegalWrites = true, true // the order of frames is checked here
	c.framer.SetReuseFrames()
	c.encoder, c.decoder = hpack.NewEncoder(&c.encoded), hpack.NewDecoder(c.Local.HeaderTableSize, c.addField)
	c.encoder.SetMaxDynamicTableSizeLimit(c.Limits.TableSize)
	c.decoder.SetMaxStringLength(maxBlock)
	if c.NextID, c.greeted = 2, !c.IsServer; c.greeted {
		c.NextID = 1
		c.output.WriteString(http2.ClientPreface)
	}
}

// wrote stands for the check of a Framer's write, which goes to memory and so cannot fail.
func wrote(error) {}

// SendSettings declares settings, which hold once the peer has acknowledged them.
func (c *Conn) SendSettings(changes []Setting) {
	c.unacknowledged = append(c.unacknowledged, changes)
	wrote(c.framer.WriteSettings(changes...))
}

// Ping asks the peer to echo a payload.
func (c *Conn) Ping(payload [8]byte) { wrote(c.framer.WritePing(false, payload)) }

// SendExtension sends a frame of a type that the core protocol does not have.
func (c *Conn) SendExtension(kind http2.FrameType, stream uint32, payload []byte) {
	wrote(c.framer.WriteRawFrame(kind, 0, stream, payload))
}

// GoAway tells the peer that its streams after lastStream will not be served.
func (c *Conn) GoAway(code Code, lastStream uint32, data []byte) {
	c.goneAway = true
	wrote(c.framer.WriteGoAway(lastStream, code, data))
}

// SetWindow changes the room that the peer has on the whole connection.
func (c *Conn) SetWindow(size int64) {
	if more := size - c.Window.Size; more > 0 {
		wrote(c.framer.WriteWindowUpdate(0, uint32(more)))
	} else {
		c.Window.Used, c.Window.consumed = c.Window.Used+more, c.Window.consumed+more // what the peer already has is not given back
	}
	c.Window.Size = size
}

// Terminate ends the connection, after as much of the streams' data as the peer has room for.
func (c *Conn) Terminate(code Code) {
	if !c.over {
		c.pump(math.MaxInt)
		c.GoAway(code, c.LastPeerID, nil)
		c.over = true
	}
}

func (c *Conn) fail(f *Failure) {
	if !c.over {
		c.GoAway(f.Code, c.LastPeerID, nil)
		c.over = true
		c.Handler.Failed(f)
	}
}

// Waiting counts the streams that have something to send.
func (c *Conn) Waiting() int { return len(c.ready) + len(c.unopened) }

// maxOutput is about the most data that one call of Output takes from the streams.
const maxOutput = 1 << 20

// Output returns the bytes that are due to the peer, which are valid until the next call of any
// method, and a function to call once they have left. Call Settle after it.
func (c *Conn) Output() (data []byte, sent func()) {
	if !c.over {
		c.pump(maxOutput)
	}
	data, written := c.output.Bytes(), c.written
	if c.written, c.acks = nil, 0; c.output.Cap() > 64<<10 {
		c.output = bytes.Buffer{}
	}
	c.output.Reset()
	return data, func() {
		for _, done := range written {
			done()
		}
	}
}

// Settle tells owners of what sending has done to their streams.
func (c *Conn) Settle() {
	for len(c.later) > 0 {
		next := c.later[0]
		c.later = c.later[1:]
		next()
	}
}
