package http2

// This file is what concerns a whole session: settings, pings, GOAWAY, ALTSVC and ORIGIN.

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http2"

	"github.com/gonode/gonode/modules/http/http1"
	"github.com/gonode/gonode/modules/http2/h2"
	"github.com/gonode/gonode/modules/timers"
	"github.com/gonode/gonode/modules/url"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// A handler is a session, as its connection knows it.
type handler session

// An acknowledgement is awaited for a PING or a SETTINGS frame.
type acknowledgement struct {
	callback js.Value
	cause    runtime.Cause
	sent     time.Time
}

func (a acknowledgement) delay() js.Value {
	return js.Num(float64(time.Since(a.sent)) / float64(time.Millisecond))
}

func (s *session) await(kind string, callback js.Value) acknowledgement {
	s.schedule()
	return acknowledgement{callback, s.rt.CaptureRequest(kind), time.Now()}
}

func (s *session) declare(changes []h2.Setting, callback js.Value) {
	if float64(len(s.settingsAsked)) >= s.option("maxOutstandingSettings", 10) {
		s.destroy(s.problem("MAX_PENDING_SETTINGS_ACK"), http2.ErrCodeInternal)
		return
	}
	s.unacknowledged++
	s.conn.SendSettings(changes)
	s.settingsAsked = append(s.settingsAsked, s.await("Http2Settings", callback))
}

func (h *handler) Settings() {
	s := (*session)(h)
	s.remote = nil
	s.idle.Touch()
	s.callback(func() { s.emit("remoteSettings", s.remoteSettings()) })
}

func (h *handler) SettingsAcknowledged() {
	s, asked := (*session)(h), h.settingsAsked[0]
	s.settingsAsked, s.local = s.settingsAsked[1:], nil
	s.unacknowledged--
	s.rt.Callback("Http2Settings", asked.cause, func() {
		if js.IsFunction(asked.callback) {
			s.rt.Call(asked.callback, js.Undefined, js.Null, s.localSettings(), asked.delay())
		}
		s.emit("localSettings", s.localSettings())
	})
}

func (s *session) sendPing(c js.Call) js.Value {
	rt, given, callback := s.rt, c.Argument(0), c.Argument(1)
	if js.IsFunction(given) {
		given, callback = js.Undefined, given
	}
	payload := binary.LittleEndian.AppendUint64(nil, uint64(time.Now().UnixNano()))
	if given.ToBoolean() {
		if payload = rt.CheckBytes(given, "payload"); len(payload) != 8 {
			panic(s.problem("PING_LENGTH"))
		}
	}
	rt.CheckFunction(callback, "callback")
	if !s.ready || s.closed || float64(len(s.pings)) >= s.option("maxOutstandingPings", 10) {
		rt.NextTickCall(callback, s.problem("PING_CANCEL"))
		return js.False
	}
	s.conn.Ping([8]byte(payload))
	s.pings = append(s.pings, s.await("Http2Ping", callback))
	return js.True
}

func (h *handler) Pinged(payload [8]byte, isAnswer bool) {
	s, rt := (*session)(h), h.rt
	switch s.idle.Touch(); {
	case !isAnswer:
		s.callback(func() { s.emit("ping", rt.NewBuffer(payload[:])) })
	case len(s.pings) == 0:
		s.callback(func() { s.destroy(s.libraryError(-505, "Protocol error"), http2.ErrCodeInternal) })
	default:
		asked := s.pings[0]
		s.pings = s.pings[1:]
		rt.Callback("Http2Ping", asked.cause, func() { rt.Call(asked.callback, js.Undefined, js.Null, asked.delay(), rt.NewBuffer(payload[:])) })
	}
}

func (s *session) cancelPings() {
	for _, asked := range s.pings {
		s.rt.Release(asked.cause)
		timers.Of(s.rt).SetImmediate(func() { s.rt.Call(asked.callback, js.Undefined, s.problem("PING_CANCEL")) })
	}
	s.pings = nil
}

func (h *handler) GoingAway(code h2.Code, lastStream uint32, data []byte) {
	s := (*session)(h)
	s.toldOff, s.goAwayCode = true, code
	s.callback(func() {
		extra := js.Undefined
		if len(data) > 0 {
			extra = s.rt.NewBuffer(bytes.Clone(data))
		}
		if s.emit("goaway", js.Int(code), js.Int(lastStream), extra); code == http2.ErrCodeNo {
			s.rt.Invoke(s.object, "close")
		} else {
			s.destroy(s.problem("SESSION_ERROR", code), http2.ErrCodeNo)
		}
	})
}

func (h *handler) Failed(f *h2.Failure) {
	s := (*session)(h)
	s.callback(func() {
		if f.Errno == 0 {
			s.destroy(s.problem("TOO_MANY_INVALID_FRAMES"), http2.ErrCodeInternal)
		} else {
			s.destroy(s.libraryError(f.Errno, f.Message), http2.ErrCodeInternal)
		}
	})
}

// The frames of RFC 7838 and RFC 8336.
const (
	alternativeFrame http2.FrameType = 0xa
	originFrame      http2.FrameType = 0xc
	maxExtension                     = 16382
)

func appendOrigin(payload []byte, origin string) []byte {
	return append(binary.BigEndian.AppendUint16(payload, uint16(len(origin))), origin...)
}

func cutOrigin(payload []byte) (origin string, rest []byte, ok bool) {
	if len(payload) < 2 || len(payload) < 2+int(binary.BigEndian.Uint16(payload)) {
		return "", nil, false
	}
	end := 2 + int(binary.BigEndian.Uint16(payload))
	return string(payload[2:end]), payload[end:], true
}

func (h *handler) Extension(kind http2.FrameType, stream uint32, payload []byte) {
	s := (*session)(h)
	origin, rest, ok := cutOrigin(payload)
	switch {
	case s.end == serverEnd:
	case kind == alternativeFrame && ok && (stream == 0) == (origin != ""):
		s.callback(func() { s.emit("altsvc", js.Latin1(string(rest)), js.Latin1(origin), js.Int(stream)) })
	case kind == originFrame && stream == 0 && s.encrypted == js.True:
		var listed []string
		for ; ok; origin, rest, ok = cutOrigin(rest) {
			if listed = append(listed, origin); !slices.Contains(s.originSet(), origin) && len(s.origins) < maxOrigins {
				s.origins = append(s.origins, origin)
			}
		}
		s.callback(func() { s.emit("origin", s.rt.NewStrings(listed)) })
	}
}

// maxOrigins bounds the origins that a server can make a client remember.
const maxOrigins = 128

func (s *session) originSet() []string {
	if s.origins == nil {
		host := js.Get(s.socket, "servername")
		if !host.ToBoolean() {
			if host = js.Get(s.socket, "remoteAddress"); strings.Contains(host.String(), ":") {
				host = js.Str("[" + host.String() + "]")
			}
		}
		s.origins = []string{s.originOf(js.Str("https://"+host.String()+":"+js.Or(js.Get(s.socket, "remotePort"), js.Int(443)).String()), "origin")}
	}
	return s.origins
}

// originOf takes a URL, as text or as an object.
func (s *session) originOf(v js.Value, name string) string {
	if js.IsString(v) {
		parsed := url.Of(s.rt).Parse(v.String())
		return parsed.Origin()
	}
	if js.IsObject(v) {
		return s.rt.CheckString(js.Get(js.AsObject(v), "origin"), name)
	}
	return s.rt.CheckString(v, name)
}

func (s *session) sendAlternative(c js.Call) {
	rt, target := s.rt, c.Argument(1)
	var stream uint32
	var origin string
	switch {
	case js.IsNumber(target):
		if stream = js.ToUint32(target); stream == 0 || float64(stream) != target.ToFloat() {
			panic(rt.OutOfRange("originOrStream", "> 0 && < "+js.Int(math.MaxUint32+1).String(), target))
		}
	case js.IsString(target) || js.IsString(js.Get(js.AsObject(target), "origin")):
		if origin = s.originOf(target, "originOrStream"); origin == "null" || origin == "" {
			panic(s.problem("ALTSVC_INVALID_ORIGIN"))
		}
	case target != js.Undefined:
		panic(rt.InvalidArgType("originOrStream", target, "string", "number", "URL", "object"))
	}
	alternative := rt.CheckString(c.Argument(0), "alt")
	if !http1.IsFieldValue(alternative) {
		panic(rt.TypeError("ERR_INVALID_CHAR", "Invalid character in alt"))
	}
	if len(alternative)+len(origin) > maxExtension {
		panic(s.problem("ALTSVC_LENGTH"))
	}
	if stream <= s.conn.LastPeerID {
		s.conn.SendExtension(alternativeFrame, stream, append(appendOrigin(nil, origin), alternative...))
		s.schedule()
	}
}

func (s *session) sendOrigins(c js.Call) {
	var payload []byte
	for _, v := range js.Rest(c, 0) {
		origin := s.originOf(v, "origin")
		if origin == "null" {
			panic(s.problem("INVALID_ORIGIN"))
		}
		if payload = appendOrigin(payload, origin); len(payload) > maxExtension+2 {
			panic(s.problem("ORIGIN_LENGTH"))
		}
	}
	if payload != nil {
		s.conn.SendExtension(originFrame, 0, payload)
		s.schedule()
	}
}
