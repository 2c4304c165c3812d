package fs

// This file is what scripts see of a Utf8Stream.

import (
	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *module) initLogStream(this *js.Object, c js.Call) {
	rt, options := m.rt, m.rt.CheckOptions(c.Argument(0), "options")
	or := func(key string, fallback js.Value) js.Value {
		if v := js.Get(options, key); v.ToBoolean() {
			return v
		}
		return fallback
	}
	number := func(key string, fallback int) int { return rt.CheckUint32(or(key, js.Int(fallback)), "options."+key) }
	flag := func(key string) bool { return rt.CheckBool(or(key, js.False), "options."+key) }
	s := &logStream{
		module: m, object: this, fd: -1, file: js.Null, mode: js.Get(options, "mode"), retry: js.Get(options, "retryEAGAIN"),
		overrides: rt.CheckOptions(js.Get(options, "fs"), "options.fs"),
		minLength: number("minLength", 0), maxLength: number("maxLength", 0), maxWrite: number("maxWrite", logBatch), period: number("periodicFlush", 0),
		sync: flag("sync"), fsync: flag("fsync"), mkdir: flag("mkdir"), append: flag("append") || js.Get(options, "append") == js.Undefined,
		binary: rt.CheckOneOf(js.Or(js.Get(options, "contentMode"), js.Str("utf8")), "options.contentMode", "buffer", "utf8") == "buffer",
	}
	if s.retry.ToBoolean() {
		rt.CheckFunction(s.retry, "options.retryEAGAIN")
	}
	if s.minLength >= s.maxWrite {
		panic(rt.InvalidArgRange("minLength", js.Int(s.minLength), "should be smaller than maxWrite ("+js.Int(s.maxWrite).String()+")"))
	}
	events.Of(rt).Init(js.Attach(this, s))
	switch target := js.Or(nullAsUndefined(js.Get(options, "fd")), js.Get(options, "dest")); {
	case js.IsNumber(target):
		s.fd = int(target.ToInteger())
		rt.NextTick(func() { s.emit("ready") })
	case js.IsString(target):
		s.file = target
		s.openFile()
	default:
		panic(rt.InvalidArgType("fd", target, "number", "string"))
	}
	if s.timer.SetRef(false); s.period > 0 {
		cause := rt.Capture()
		var tick loop.Func
		tick = func() {
			s.timer.Start(rt.Loop, int64(s.period), tick)
			rt.Callback("Timeout", cause, func() { s.flush(func(js.Value) {}) })
		}
		s.timer.Start(rt.Loop, int64(s.period), tick)
	}
}

func (m *module) logStreamClass() js.Value {
	class := m.rt.NewClass(bind.ClassSpec{Name: "Utf8Stream", Extends: events.Of(m.rt).Class.Constructor, Init: m.initLogStream})
	methods := bind.MethodsOf[*logStream](class.Props, "Utf8Stream")
	methods.Method("write", 1, (*logStream).write)
	methods.Void("flush", 0, func(s *logStream, c js.Call) {
		if c.Argument(0) != js.Undefined {
			m.rt.CheckFunction(c.Argument(0), "cb")
		}
		s.flush(stream.Load(m.rt).DoneOf(c.Argument(0)))
	})
	methods.Void("flushSync", 0, (*logStream).flushSync)
	methods.Void("reopen", 1, (*logStream).reopen)
	methods.Void("end", 0, (*logStream).end)
	js.Define(class.Prototype, js.SymDispose, methods.Void("destroy", 0, func(s *logStream, _ js.Call) { s.close() }), js.Hidden)
	methods.Getter("mode", func(s *logStream) js.Value { return s.mode })
	methods.Getter("file", func(s *logStream) js.Value { return s.file })
	methods.Getter("fd", func(s *logStream) js.Value { return js.Int(s.fd) })
	methods.Getter("minLength", func(s *logStream) js.Value { return js.Int(s.minLength) })
	methods.Getter("maxLength", func(s *logStream) js.Value { return js.Int(s.maxLength) })
	methods.Getter("periodicFlush", func(s *logStream) js.Value { return js.Int(s.period) })
	methods.Getter("writing", func(s *logStream) js.Value { return js.Bool(s.writing) })
	methods.Getter("sync", func(s *logStream) js.Value { return js.Bool(s.sync) })
	methods.Getter("fsync", func(s *logStream) js.Value { return js.Bool(s.fsync) })
	methods.Getter("append", func(s *logStream) js.Value { return js.Bool(s.append) })
	methods.Getter("mkdir", func(s *logStream) js.Value { return js.Bool(s.mkdir) })
	methods.Getter("contentMode", func(s *logStream) js.Value {
		if s.binary {
			return js.Str("buffer")
		}
		return js.Str("utf8")
	})
	return class.Constructor
}
