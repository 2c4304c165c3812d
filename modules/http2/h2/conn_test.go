package h2

import (
	"bytes"
	"testing"

	"golang.org/x/net/http2"
	"pgregory.net/rapid"
)

// An end is a connection with a handler that echoes requests, and remembers responses.
type end struct {
	Conn
	failure *Failure
	opened  int
}

type exchange struct {
	*Stream
	echo     bool
	received []byte
	closed   *Code
}

func newEnd(server bool, settings ...Setting) *end {
	e := &end{}
	e.Conn = Conn{Handler: e, IsServer: server, Limits: Limits{
		PeerStreams: 100, TableSize: 4096, HeaderPairs: 16, HeaderBlock: 1 << 16, Memory: 1 << 24,
		Settings: 32, Promises: 10, Invalid: 10, Rejected: 10, Acks: 100, ResetBurst: 10,
	}}
	e.Start()
	e.SendSettings(settings)
	return e
}

func (e *end) Opened(s *Stream, _ []Field, _ http2.Flags) {
	s.Owner = &exchange{Stream: s, echo: true}
	if e.opened++; e.IsServer {
		_ = s.SendHeaders([]Field{{Name: ":status", Value: "200"}}, s.RemoteEnded)
	}
}

func (e *end) Failed(f *Failure)                       { e.failure = f }
func (*end) Settings()                                 {}
func (*end) SettingsAcknowledged()                     {}
func (*end) Pinged([8]byte, bool)                      {}
func (*end) GoingAway(Code, uint32, []byte)            {}
func (*end) Extension(http2.FrameType, uint32, []byte) {}

func (x *exchange) Data(data []byte) {
	x.received = append(x.received, data...)
	if x.Consume(len(data)); x.echo {
		x.Write(bytes.Clone(data), func() {})
	}
}

func (x *exchange) DataEnded()                 { x.End() }
func (x *exchange) Closed(code Code)           { x.closed = &code }
func (*exchange) Headers([]Field, http2.Flags) {}
func (*exchange) Finishing() bool              { return false }
func (*exchange) WantsTrailers()               {}

func (e *end) request(extra ...Field) *exchange {
	x := &exchange{}
	x.Stream, _ = e.NewStream(x)
	_ = x.SendHeaders(append([]Field{
		{Name: ":method", Value: "POST"}, {Name: ":scheme", Value: "http"}, {Name: ":path", Value: "/"}, {Name: ":authority", Value: "a"},
	}, extra...), false)
	return x
}

// converse carries output both ways, in pieces of at most size bytes, until there is none.
func converse(a, b *end, size int) {
	for quiet := 0; quiet < 2; a, b = b, a {
		data, _ := a.Output()
		if quiet++; len(data) > 0 {
			quiet = 0
		}
		data = bytes.Clone(data)
		for a.Settle(); len(data) > 0; data = data[min(size, len(data)):] {
			b.Feed(data[:min(size, len(data))])
			b.Process()
		}
	}
}

func TestBodiesSurviveAnyWindowPaddingAndSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		window := Setting{ID: http2.SettingInitialWindowSize, Val: rapid.Uint32Range(300, 1<<17).Draw(t, "window")}
		client, server := newEnd(false, window), newEnd(true, window, Setting{ID: http2.SettingMaxConcurrentStreams, Val: 2})
		client.Padding = Padding(rapid.IntRange(0, 2).Draw(t, "padding"))
		piece := rapid.IntRange(7, 1<<15).Draw(t, "piece")
		converse(client, server, piece)
		sent := map[*exchange][]byte{}
		for i, size := range rapid.SliceOfN(rapid.IntRange(0, 50_000), 1, 5).Draw(t, "sizes") {
			x := client.request()
			sent[x] = bytes.Repeat([]byte{byte(i), 1, 2}, size)
			x.Write(sent[x], func() {})
			x.End()
		}
		converse(client, server, piece)
		for x, body := range sent {
			if !bytes.Equal(x.received, body) || x.closed == nil || *x.closed != http2.ErrCodeNo {
				t.Fatalf("stream %d: %d of %d bytes, closed %v, failures %v %v", x.ID, len(x.received), len(body), x.closed, client.failure, server.failure)
			}
		}
	})
}

func TestMalformedRequestsAreResetAndTheConnectionLives(t *testing.T) {
	client, server := newEnd(false), newEnd(true)
	for _, test := range []struct {
		extra []Field
		want  Code
	}{
		{[]Field{{Name: "Upper", Value: "x"}}, http2.ErrCodeProtocol},
		{[]Field{{Name: "transfer-encoding", Value: "chunked"}}, http2.ErrCodeProtocol},
		{[]Field{{Name: ":path", Value: "/again"}}, http2.ErrCodeProtocol},
		{[]Field{{Name: "content-length", Value: "1"}}, http2.ErrCodeProtocol},
		{[]Field{{Name: "content-length", Value: "3"}}, http2.ErrCodeProtocol},
		{make([]Field, 13), http2.ErrCodeEnhanceYourCalm},
		{[]Field{{Name: "content-length", Value: "2"}}, http2.ErrCodeNo},
	} {
		x := client.request(test.extra...)
		x.Write([]byte("ab"), func() {})
		x.End()
		if converse(client, server, 1<<20); x.closed == nil || *x.closed != test.want {
			t.Errorf("%v: closed with %v, want %v", test.extra, x.closed, test.want)
		}
	}
}

func TestRapidResetsStopNewStreams(t *testing.T) {
	client, server := newEnd(false), newEnd(true)
	for range 30 {
		client.request().Reset(http2.ErrCodeCancel)
		data, _ := client.Output()
		server.Feed(data)
	}
	if server.Process(); server.opened != 11 {
		t.Errorf("the server opened %d streams, want one more than its burst of 10", server.opened)
	}
}

// FuzzPeer checks that no input makes either end panic, or count its streams wrongly.
func FuzzPeer(f *testing.F) {
	client, server := newEnd(false), newEnd(true)
	client.request().Write([]byte("body"), func() {})
	asked, _ := client.Output()
	server.Feed(asked)
	server.Process()
	answered, _ := server.Output()
	f.Add(true, asked)
	f.Add(false, answered)
	f.Fuzz(func(t *testing.T, isServer bool, input []byte) {
		e := newEnd(isServer)
		if !isServer {
			e.request()
		}
		e.Feed(input)
		e.Process()
		e.Output()
		if e.Settle(); e.ours < 0 || e.theirs < 0 || e.promised < 0 || e.queued < 0 || e.ours+e.theirs+e.promised != len(e.streams) {
			t.Errorf("%d streams, counted as %d, %d and %d", len(e.streams), e.ours, e.theirs, e.promised)
		}
	})
}
