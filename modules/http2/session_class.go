package http2

// This file is what scripts see of a session.

import (
	"math"
	"slices"

	"golang.org/x/net/http2"

	"github.com/gonode/gonode/modules/http"
	"github.com/gonode/gonode/modules/http2/h2"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *module) defineSessions() {
	rt := m.rt
	base := rt.NewClass(bind.ClassSpec{Name: "Http2Session", Extends: m.events.Class.Constructor})
	for side, name := range [...]string{"ServerHttp2Session", "ClientHttp2Session"} {
		m.sessions[side] = rt.NewClass(bind.ClassSpec{Name: name, Extends: base.Constructor})
	}
	methods := bind.FoundMethods[session](base.Props, "Http2Session")
	methods.Void("close", 1, func(s *session, c js.Call) { s.close(c.Argument(0)) })
	methods.Void("destroy", 0, (*session).destroyAsAsked)
	methods.Chain("setTimeout", 2, func(s *session, c js.Call) {
		if !s.destroyed {
			s.timeout = c.Argument(0)
			s.idle.Set(rt, s.object, c.Argument(0), c.Argument(1))
		}
	})
	methods.Void("_onTimeout", 0, func(s *session, _ js.Call) { s.emit("timeout") })
	for _, name := range [...]string{"ref", "unref"} {
		methods.Void(name, 0, func(s *session, _ js.Call) {
			if js.IsFunction(js.Get(s.socket, name)) {
				rt.Invoke(s.socket, name)
			}
		})
	}
	methods.SymbolMethod(rt.SymbolFor("nodejs.rejection"), 2, func(s *session, c js.Call) js.Value {
		if c.Argument(1).String() == "stream" {
			return rt.Invoke(c.Argument(2).ToObject(rt.VM), "destroy", c.Argument(0))
		}
		return rt.Invoke(s.object, "destroy", c.Argument(0))
	})

	live := func(class *bind.Class) bind.Methods[*session] {
		return bind.Methods[*session]{Props: class.Props, Find: func(this js.Value) *session {
			s := methods.Find(this)
			if s.destroyed {
				panic(m.problem("INVALID_SESSION"))
			}
			s.idle.Touch()
			return s
		}}
	}
	m.defineControls(live(base))
	live(m.sessions[serverEnd]).Void("altsvc", 2, (*session).sendAlternative)
	live(m.sessions[serverEnd]).Void("origin", 0, (*session).sendOrigins)
	live(m.sessions[clientEnd]).Method("request", 2, (*session).sendRequest)
	m.defineSessionFields(bind.FieldsOf[session](base.Props))
	base.InspectAs("type", "closed", "destroyed", "state", "localSettings", "remoteSettings")
}

func (s *session) destroyAsAsked(c js.Call) {
	err, code := c.Argument(0), h2.Code(js.ToUint32(c.Argument(1)))
	switch {
	case js.IsNumber(err) && err.ToFloat() != 0:
		code = h2.Code(js.ToUint32(err))
		s.destroy(s.problem("SESSION_ERROR", code), code)
	case !err.ToBoolean():
		s.destroy(nil, code)
	case c.Argument(1) == js.Undefined:
		s.destroy(err, http2.ErrCodeInternal)
	default:
		s.destroy(err, code)
	}
}

func (m *module) defineControls(methods bind.Methods[*session]) {
	rt := m.rt
	methods.Method("ping", 2, (*session).sendPing)
	methods.Void("settings", 2, func(s *session, c js.Call) {
		changes, callback := m.readSettings(c.Argument(0)), c.Argument(1)
		if callback.ToBoolean() {
			rt.CheckFunction(callback, "callback")
		}
		s.unacknowledged++
		s.whenReady(func() {
			s.unacknowledged--
			s.declare(changes, callback)
		})
	})
	methods.Void("goaway", 0, func(s *session, c js.Call) {
		var data []byte
		if c.Argument(2) != js.Undefined {
			data = slices.Clone(rt.CheckBytes(c.Argument(2), "opaqueData"))
		}
		code, last := rt.CheckNumber(js.Or(c.Argument(0), js.Int(0)), "code"), rt.CheckNumber(js.Or(c.Argument(1), js.Int(0)), "lastStreamID")
		s.whenReady(func() {
			if last <= 0 {
				last = float64(s.conn.LastPeerID)
			}
			s.conn.GoAway(h2.Code(code), uint32(last), data)
			s.schedule()
		})
	})
	methods.Void("setNextStreamID", 1, func(s *session, c js.Call) {
		id := rt.CheckNumber(c.Argument(0), "id")
		if id <= 0 || id > math.MaxUint32 {
			panic(rt.OutOfRange("id", "> 0 and <= 4294967295", c.Argument(0)))
		}
		if next := uint32(id); next > s.conn.NextID && next%2 == s.conn.NextID%2 && next <= h2.MaxID {
			s.conn.NextID = next
		}
	})
	methods.Void("setLocalWindowSize", 1, func(s *session, c js.Call) {
		size := rt.CheckInteger(c.Argument(0), "windowSize", 0, h2.MaxID)
		s.whenReady(func() {
			s.conn.SetWindow(int64(size))
			s.schedule()
		})
	})
}

var stateShape = js.NewShape("effectiveLocalWindowSize", "effectiveRecvDataLength", "nextStreamID", "localWindowSize", "lastProcStreamID",
	"remoteWindowSize", "outboundQueueSize", "deflateDynamicTableSize", "inflateDynamicTableSize")

func (m *module) defineSessionFields(fields bind.Fields[session]) {
	rt := m.rt
	flag := func(name string, get func(*session) bool) {
		fields.Computed(name, func(s *session) js.Value { return js.Bool(get(s)) }, nil)
	}
	flag("connecting", func(s *session) bool { return !s.ready })
	flag("closed", func(s *session) bool { return s.closed })
	flag("destroyed", func(s *session) bool { return s.destroyed })
	flag("pendingSettingsAck", func(s *session) bool { return s.unacknowledged > 0 })
	fields.Value("encrypted", js.Undefined, func(s *session) *js.Value { return &s.encrypted })
	fields.Value("alpnProtocol", js.Undefined, func(s *session) *js.Value { return &s.alpn })
	fields.Value("timeout", js.Undefined, func(s *session) *js.Value { return &s.timeout })
	fields.Computed("type", func(s *session) js.Value { return js.Int(s.end) }, nil)
	fields.Computed("goawayCode", func(s *session) js.Value { return js.Int(s.goAwayCode) }, nil)
	fields.Computed("socket", (*session).showSocket, nil)
	fields.Computed("originSet", func(s *session) js.Value {
		if s.encrypted != js.True || s.destroyed {
			return js.Undefined
		}
		return rt.NewStrings(s.originSet())
	}, nil)
	whileOpen := func(name string, get func(*session) js.Value) {
		fields.Computed(name, func(s *session) js.Value {
			if !s.ready || s.destroyed {
				return rt.NewObject()
			}
			return get(s)
		}, nil)
	}
	whileOpen("state", func(s *session) js.Value {
		c := &s.conn
		return rt.Record(stateShape, js.Int(c.Window.Size), js.Int(max(c.Window.Used, 0)), js.Int(c.NextID), js.Int(c.Window.Size-c.Window.Used),
			js.Int(c.LastPeerID), js.Int(c.SendWindow), js.Int(c.Waiting()), js.Int(min(c.Remote.HeaderTableSize, c.Limits.TableSize)), js.Int(c.Local.HeaderTableSize))
	})
	whileOpen("localSettings", (*session).localSettings)
	whileOpen("remoteSettings", (*session).remoteSettings)
}

func (s *session) localSettings() js.Value {
	if s.local == nil {
		s.local = s.showSettings(s.rt.NewObject(), listSettings(&s.conn.Local, func(h2.Setting) bool { return true }))
	}
	return s.local
}

func (s *session) remoteSettings() js.Value {
	if s.remote == nil {
		wanted := http.ValuesOf(js.Get(s.options, "remoteCustomSettings"))
		s.remote = s.showSettings(s.rt.NewObject(), listSettings(&s.conn.Remote, func(custom h2.Setting) bool {
			return slices.ContainsFunc(wanted, js.Int(custom.ID).StrictEquals)
		}))
	}
	return s.remote
}

func (s *session) showSocket() js.Value {
	if s.unbound {
		return js.Undefined
	}
	if s.proxy != nil {
		return s.proxy
	}
	own := func(name string) bool { return name == "setTimeout" || name == "ref" || name == "unref" }
	s.proxy = s.guardedSocket(s.object, func() *js.Object {
		if s.socket == nil {
			panic(s.problem("SOCKET_UNBOUND"))
		}
		return s.socket
	}, func(name string) js.Value {
		if own(name) {
			return s.bound(s.object, js.KeyOf(js.Str(name)))
		}
		return nil
	}, func(name string, v js.Value) bool {
		if own(name) {
			js.Set(s.object, name, v)
		}
		return own(name)
	})
	return s.proxy
}
