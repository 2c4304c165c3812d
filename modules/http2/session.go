package http2

// This file is a session's life on its socket. Frames are acted on, and output is sent, in a callback
// of their own after the poll: each frame's listeners and ticks then run before the next frame, and
// all the answers to one read leave in one write.

import (
	"maps"
	"math"
	"slices"

	"golang.org/x/net/http2"

	"github.com/gonode/gonode/modules/http2/h2"
	"github.com/gonode/gonode/modules/net"
	"github.com/gonode/gonode/modules/timers"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

type session struct {
	*module
	object, options *js.Object
	socket          *js.Object // nil once the session is destroyed
	conn            h2.Conn
	cause           runtime.Cause
	idle            net.IdleTimer
	timeout, proxy  js.Value
	// authority and scheme are the defaults of a client's requests.
	authority, scheme string
	origins           []string
	alpn, encrypted   js.Value

	// exchanges are the streams that are not destroyed, each with its place in the order of making.
	exchanges map[*exchange]int
	made      int
	// early holds what waits for the socket to connect.
	early          []func()
	pings          []acknowledgement
	settingsAsked  []acknowledgement
	unacknowledged int
	// local and remote are the settings as scripts were last shown them.
	local, remote          *js.Object
	goAwayCode, closeCode  h2.Code
	end                    end
	ready, closed, toldOff bool
	destroyed, unbound     bool
	// scheduled says that work is due, and writing that the socket has not taken the last output yet.
	scheduled, working, writing bool
}

func (m *module) newSession(side end, options, socket *js.Object) *session {
	if other := js.State[*session](socket); other != nil && !other.destroyed {
		panic(m.problem("SOCKET_BOUND"))
	}
	s := &session{module: m, object: m.sessions[side].New(), options: options, socket: socket, end: side, cause: m.rt.Capture(), exchanges: map[*exchange]int{}}
	m.events.Init(js.Attach(s.object, s))
	js.Attach(socket, s)
	m.events.On(socket, "error", m.events.Listener(func(c js.Call) { s.socketFailed(c.Argument(0)) }))
	m.events.On(socket, "close", m.listener(s.socketClosed))
	if js.IsFunction(js.Get(socket, "setNoDelay")) {
		m.rt.Invoke(socket, "setNoDelay")
	}
	switch {
	case net.Flag(socket, "secureConnecting"):
		m.events.Once(socket, "secureConnect", m.listener(s.start))
	case net.Flag(socket, "connecting"):
		m.events.Once(socket, "connect", m.listener(s.start))
	default:
		s.start()
	}
	return s
}

func (s *session) emit(event string, args ...js.Value) bool {
	return s.events.Emit(s.object, event, args...)
}

func (s *session) option(key string, fallback float64) float64 {
	if v := js.Get(s.options, key); js.IsNumber(v) {
		return v.ToFloat()
	}
	return fallback
}

func (s *session) limits() h2.Limits {
	count := func(key string, fallback float64) int { return int(min(s.option(key, fallback), math.MaxUint32)) }
	return h2.Limits{
		PeerStreams: uint32(count("peerMaxConcurrentStreams", 100)), TableSize: uint32(count("maxDeflateDynamicTableSize", 4096)),
		HeaderPairs: max(count("maxHeaderListPairs", 128), 4-3*int(s.end)), HeaderBlock: count("maxSendHeaderBlockLength", 64<<10),
		Memory: max(count("maxSessionMemory", 10), 1) * 1e6, Settings: count("maxSettings", 32), Promises: count("maxReservedRemoteStreams", 200),
		Invalid: count("maxSessionInvalidFrames", 1000), Rejected: count("maxSessionRejectedStreams", 100), Acks: 1000,
		ResetBurst: s.option("streamResetBurst", 1000), ResetRate: s.option("streamResetRate", 33),
	}
}

func (s *session) start() {
	socket := s.socket
	if s.destroyed {
		return
	}
	s.conn = h2.Conn{
		Handler: (*handler)(s), IsServer: s.end == serverEnd, Limits: s.limits(), Padding: h2.Padding(s.option("paddingStrategy", 0)),
		LooseValues: js.Get(s.options, "strictFieldWhitespaceValidation") == js.False,
	}
	s.conn.Start()
	s.ready, s.encrypted, s.alpn = true, js.False, js.Str("h2c")
	if net.Flag(socket, "encrypted") {
		s.encrypted, s.alpn = js.True, js.Get(socket, "alpnProtocol")
	}
	s.events.On(socket, "data", s.net.DataListener(func(_ *js.Object, data []byte) {
		s.conn.Feed(data)
		s.schedule()
	}))
	s.events.On(socket, "end", s.listener(func() {
		s.work()
		s.rt.Invoke(socket, "end")
	}))
	s.rt.Invoke(socket, "resume")
	if ex := s.rt.Try(func() {
		s.declare(s.readSettings(js.Get(s.options, "settings")), js.Undefined)
		if origins := js.Get(s.options, "origins"); s.end == serverEnd && js.IsArray(origins) {
			s.rt.Invoke(s.object, "origin", js.Elements(js.AsObject(origins))...)
		}
	}); ex != nil {
		s.rt.Invoke(socket, "destroy", ex.Value())
		return
	}
	s.rt.NextTick(func() {
		early := s.early
		s.early = nil
		for _, f := range early {
			f()
		}
		s.emit("connect", s.object, socket)
	})
}

// whenReady runs f now, or just before the connect event.
func (s *session) whenReady(f func()) {
	if s.ready && s.early == nil {
		f()
		return
	}
	context := s.rt.Context()
	s.early = append(s.early, func() {
		if !s.destroyed {
			defer s.rt.SetContext(s.rt.SetContext(context))
			f()
		}
	})
}

func (s *session) callback(f func()) { s.rt.Callback("Http2Session", s.cause, f) }

func (s *session) schedule() {
	if s.ready && !s.scheduled {
		s.scheduled = true
		s.rt.Loop.Defer(func() {
			s.scheduled = false
			s.work()
		})
	}
}

func (s *session) work() {
	if s.working || !s.ready {
		return
	}
	s.working = true
	s.conn.Process()
	if !s.writing && !s.destroyed {
		s.callback(s.flush)
	}
	s.conn.Settle()
	s.working = false
}

func (s *session) flush() {
	data, sent := s.conn.Output()
	if len(data) == 0 || !net.Flag(s.socket, "writable") {
		sent()
		s.destroyIfDone()
		return
	}
	s.writing = true
	s.net.Send(s.socket, data, func(js.Value) {
		s.writing = false
		s.idle.Touch()
		sent()
		s.schedule()
	})
}

func (s *session) socketFailed(err js.Value) {
	// A write fails when the peer has gone, and the closing of the socket tells the streams of that.
	if s.work(); net.Is(js.Get(js.AsObject(err), "syscall"), "write") || net.Is(js.Get(js.AsObject(err), "code"), "ERR_STREAM_DESTROYED") {
		return
	}
	if s.toldOff && net.Is(js.Get(js.AsObject(err), "code"), "ECONNRESET") {
		err = js.Undefined
	}
	s.rt.Invoke(s.object, "destroy", err)
}

func (s *session) socketClosed() {
	if s.work(); s.destroyed {
		return
	}
	var err js.Value
	if !s.ready {
		err = s.rt.Error("ERR_SOCKET_CLOSED", "Socket is closed")
	}
	for _, e := range s.inOrder() {
		e.close(http2.ErrCodeCancel, true)
	}
	s.closed = true
	s.destroy(err, http2.ErrCodeNo)
}

func (s *session) inOrder() []*exchange {
	return slices.SortedFunc(maps.Keys(s.exchanges), func(a, b *exchange) int { return s.exchanges[a] - s.exchanges[b] })
}

func (s *session) close(callback js.Value) {
	if s.closed || s.destroyed {
		return
	}
	if s.closed = true; js.IsFunction(callback) {
		s.events.Once(s.object, "close", callback)
	}
	s.rt.Invoke(s.object, "goaway")
	if !s.ready {
		s.destroyIfDone()
	}
}

// destroyIfDone destroys a closed session once it has no streams, and has sent all that it had to.
func (s *session) destroyIfDone() {
	if s.closed && !s.destroyed && len(s.exchanges) == 0 && !s.writing {
		s.rt.Invoke(s.object, "destroy")
	}
}

// destroy ends the session at once. err may be nil.
func (s *session) destroy(err js.Value, code h2.Code) {
	rt, socket := s.rt, s.socket
	if s.destroyed {
		return
	}
	s.destroyed, s.closeCode = true, code
	s.idle.Stop()
	exchanges := s.inOrder()
	for _, e := range exchanges {
		if e.wire == nil {
			e.Invoke("destroy", s.cancellation(err))
		} else {
			e.Invoke("destroy", js.Or(err, js.Undefined))
		}
	}
	gone := net.Flag(socket, "destroyed")
	if s.ready {
		s.conn.Terminate(code)
		data, sent := s.conn.Output()
		if net.Flag(socket, "writable") {
			s.net.Send(socket, data, nil)
		}
		for _, e := range exchanges {
			if e.wire != nil {
				e.wire.Abandon()
			}
		}
		rt.NextTick(sent)
		s.schedule()
	}
	s.cancelPings()
	report := func() {
		if s.socket = nil; err != nil {
			s.emit("error", err)
		}
		s.emit("close")
	}
	if s.unbound = true; gone {
		rt.NextTick(report)
		return
	}
	s.events.On(socket, "close", s.listener(report))
	if !s.ready {
		rt.Invoke(socket, "destroy")
		return
	}
	// After an orderly close, the peer may still be sending, and ends the connection itself.
	rt.Invoke(socket, "end", s.listener(func() {
		if !s.closed {
			timers.Of(rt).SetImmediate(func() { rt.Invoke(socket, "destroy") })
		}
	}))
}

func (s *session) cancellation(cause js.Value) *js.Object {
	if cause == nil {
		return s.problem("STREAM_CANCEL", "")
	}
	reason := ""
	if message := js.Get(js.AsObject(cause), "message"); js.IsString(message) {
		reason = " (caused by: " + message.String() + ")"
	}
	err := s.problem("STREAM_CANCEL", reason)
	js.Put(err, "cause", cause)
	return err
}
