package fs

// This file is fs.watch, as an emitter and as an async iterator.

import (
	"fmt"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/fs/glob"
	"github.com/gonode/gonode/modules/fs/notify"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// startWatch returns a watch on the first argument. It is nil if there is no such file, and that is allowed.
func (a *args) startWatch(o options, changed func(kind, name js.Value)) *notify.Watch {
	rt, m, path := a.rt, a.module, a.checkPath(a.at(0), "filename")
	flag := func(key string, fallback bool) bool {
		return rt.CheckBool(js.Or(nullAsUndefined(o.get(key)), js.Bool(fallback)), "options."+key)
	}
	persistent, recursive, ignored, cause := flag("persistent", true), flag("recursive", false), a.ignoring(o.get("ignore")), rt.Capture()
	watch, err := a.hub.Watch(a.absolute(path).Full, recursive, func(e notify.Event) {
		rt.Callback("FSEventWrap", cause, func() {
			kind := "change"
			if e.Renamed {
				kind = "rename"
			}
			if !ignored(e.Name) {
				changed(js.Str(kind), m.name(o, e.Name))
			}
		})
	})
	if err == nil {
		watch.SetRef(persistent)
		cause = rt.CaptureHandle(&watch.Handle)
		return watch
	}
	failure := rt.SystemError(err, "watch", path.Given)
	if js.Put(failure, "filename", js.Str(path.Given)); flag("throwIfNoEntry", true) || js.Get(failure, "code").String() != "ENOENT" {
		panic(failure)
	}
	return nil
}

func nullAsUndefined(v js.Value) js.Value {
	if v == js.Null {
		return js.Undefined
	}
	return v
}

// ignoring returns the test of the ignore option: globs, regular expressions and functions.
func (m *module) ignoring(option js.Value) func(name string) bool {
	var tests []func(string) bool
	add := func(rule js.Value, label string) {
		switch {
		case js.IsString(rule) && rule.ToBoolean():
			tests = append(tests, glob.Compile(rule.String()).MatchBase)
		case js.IsString(rule):
			panic(m.rt.InvalidArgValue(label, rule, "must be a non-empty string"))
		case js.IsFunction(rule):
			tests = append(tests, func(name string) bool { return m.rt.Call(rule, js.Undefined, js.Str(name)).ToBoolean() })
		case js.BrandOf(rule) == js.BrandRegExp:
			tests = append(tests, func(name string) bool { return m.rt.Invoke(js.AsObject(rule), "test", js.Str(name)).ToBoolean() })
		default:
			panic(m.rt.InvalidArgType(label, rule, "string", "RegExp", "Function"))
		}
	}
	if js.IsArray(option) {
		for i, rule := range js.Elements(js.AsObject(option)) {
			add(rule, fmt.Sprintf("options.ignore[%d]", i))
		}
	} else if !js.IsNullish(option) {
		add(option, "options.ignore")
	}
	return func(name string) bool {
		for _, test := range tests {
			if test(name) {
				return true
			}
		}
		return false
	}
}

// A watcher is the state of an FSWatcher.
type watcher struct {
	watch *notify.Watch // nil once it is closed
}

// A keeper is what ref and unref act on.
type keeper interface{ setRef(bool) }

func (w *watcher) setRef(ref bool) {
	if w.watch != nil {
		w.watch.SetRef(ref)
	}
}

func (m *module) newWatcherClass(name string) *bind.Class {
	class := m.rt.NewClass(bind.ClassSpec{Name: name, Style: bind.FunctionStyle, Extends: events.Of(m.rt).Class.Constructor})
	for _, method := range [...]string{"ref", "unref"} {
		bind.MethodsOf[keeper](class.Props, name).Method(method, 0, func(k keeper, c js.Call) js.Value {
			k.setRef(method == "ref")
			return c.This
		})
	}
	class.Value("start", m.listener(func(js.Call) {}))
	return class
}

func (m *module) watch(c js.Call) js.Value {
	emitters := events.Of(m.rt)
	if m.watcher == nil {
		m.watcher = m.newWatcherClass("FSWatcher")
		bind.MethodsOf[*watcher](m.watcher.Props, "FSWatcher").Method("close", 0, func(w *watcher, c js.Call) js.Value {
			if this := js.AsObject(c.This); w.watch != nil {
				w.watch.Close(nil)
				w.watch = nil
				m.rt.NextTick(func() { emitters.Emit(this, "close") })
			}
			return js.Undefined
		})
	}
	a, listener := m.args(c, callbackForm), c.Argument(2)
	if js.IsFunction(c.Argument(1)) {
		listener = c.Argument(1)
	}
	o, this := a.options(1), m.watcher.New()
	if emitters.Init(this); listener.ToBoolean() {
		emitters.On(this, "change", listener)
	}
	js.Attach(this, &watcher{a.startWatch(o, func(kind, name js.Value) { emitters.Emit(this, "change", kind, name) })})
	stop := func() { m.rt.Invoke(this, "close") }
	if events.Aborted(o.signal) {
		m.rt.NextTick(stop)
	} else if o.signal != nil {
		forget := events.OnAbort(m.rt, o.signal, stop)
		emitters.Once(this, "close", m.listener(func(js.Call) { forget() }))
	}
	return this
}

// A changeQueue holds the events of fs/promises' watch until they are asked for.
type changeQueue struct {
	*args
	watch   *notify.Watch
	forget  func()
	changes []js.Value
	failure js.Value
	waiting stream.Result
}

var changeShape = js.NewShape("eventType", "filename")

func (m *module) watchEach(c js.Call) js.Value {
	q := &changeQueue{args: &args{module: m, values: js.Rest(c, 0), form: promiseForm}}
	return stream.Load(m.rt).Generate(stream.Source{
		Next: func(give stream.Result) {
			if q.forget == nil {
				q.begin()
			}
			q.waiting = give
			q.deliver()
		},
		Stop: func(_ js.Value, done stream.Done) {
			q.stop(nil)
			done(nil)
		},
	})
}

func (q *changeQueue) begin() {
	rt := q.rt
	rt.CheckOptions(q.at(1), "options")
	o := q.options(1)
	limit := rt.CheckInteger(js.Or(o.get("maxQueue"), js.Int(2048)), "options.maxQueue", -js.MaxSafeInteger, js.MaxSafeInteger)
	strict := rt.CheckOneOf(js.Or(o.get("overflow"), js.Str("ignore")), "options.overflow", "ignore", "error") == "error"
	if events.Aborted(o.signal) {
		panic(events.AbortError(rt, o.signal))
	}
	q.watch = q.startWatch(o, func(kind, name js.Value) {
		switch {
		case len(q.changes) < limit:
			q.changes = append(q.changes, rt.Build(nil, changeShape, kind, name))
			q.deliver()
		case strict:
			q.changes = nil
			q.stop(rt.Error("ERR_FS_WATCH_QUEUE_OVERFLOW", "fs.watch() queued more than %d events", limit))
		default:
			rt.Warn("fs.watch maxQueue exceeded", "", "")
		}
	})
	q.forget = events.OnAbort(rt, o.signal, func() { q.stop(events.AbortError(rt, o.signal)) })
}

func (q *changeQueue) stop(failure js.Value) {
	if q.forget(); q.watch != nil {
		q.watch.Close(nil)
	}
	q.watch, q.failure = nil, failure
	q.deliver()
}

func (q *changeQueue) deliver() {
	switch give := q.waiting; {
	case give == nil:
	case len(q.changes) > 0:
		change := q.changes[0]
		q.waiting, q.changes = nil, q.changes[1:]
		give(change, nil)
	case q.watch == nil:
		q.waiting = nil
		give(nil, q.failure)
	}
}
