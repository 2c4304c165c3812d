package fs

// This file is fs.watchFile, which looks at a file's attributes now and then.

import (
	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/fs/disk"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A poller is the state of a StatWatcher. All who watch one file share it.
type poller struct {
	*module
	object   *js.Object
	handle   loop.Handle
	timer    loop.Timer
	cause    runtime.Cause
	path     disk.Path
	interval int
	bigint   bool
	// last is the file as it was last found, and outcome the error of the last look, if there was one.
	last    disk.Info
	outcome error
	looked  bool
	// The poller keeps the loop alive while refs, which is at most its number of listeners, is not 0.
	refs int
}

func (p *poller) setRef(ref bool) {
	if ref {
		p.refs++
	} else {
		p.refs--
	}
	p.refs = max(min(p.refs, events.ListenerCount(p.object, "change")), 0)
	p.handle.SetRef(p.refs > 0)
}

// Run looks at the file.
func (p *poller) Run() {
	var now disk.Info
	var err error
	p.rt.Loop.Work("StatWatcher", func() { now, err = disk.Stat(p.path) }, func() {
		if p.handle.Closed() {
			return
		}
		before, outcome := p.last, error(nil)
		if err != nil {
			now, outcome = disk.Info{}, bind.Errno(err)
		} else {
			p.last = now
		}
		changed := outcome != p.outcome || err == nil && p.looked && !now.Matches(before) //nolint:errorlint // both are bare numbers
		p.outcome, p.looked = outcome, true
		p.timer.Start(p.rt.Loop, int64(p.interval), p)
		if changed {
			p.rt.Callback("StatWatcher", p.cause, func() {
				events.Of(p.rt).Emit(p.object, "change", p.newStats(&now, p.bigint), p.newStats(&before, p.bigint))
			})
		}
	})
}

func (p *poller) stop(js.Call) js.Value {
	if !p.handle.Closed() {
		p.handle.Close(nil)
		delete(p.pollers, p.path.Full)
		p.rt.NextTick(func() { events.Of(p.rt).Emit(p.object, "stop") })
	}
	return js.Undefined
}

func (m *module) watchFile(c js.Call) js.Value {
	full, options, listener := m.resolve(m.checkPath(c.Argument(0), "path")), js.AsObject(c.Argument(1)), c.Argument(2)
	if !js.IsObject(c.Argument(1)) {
		options, listener = nil, c.Argument(1)
	}
	m.rt.CheckFunction(listener, "listener")
	if m.statWatcher == nil {
		m.statWatcher = m.newWatcherClass("StatWatcher")
		bind.MethodsOf[*poller](m.statWatcher.Props, "StatWatcher").Method("stop", 0, (*poller).stop)
	}
	p := m.pollers[full]
	if p == nil {
		p = &poller{
			module: m, object: m.statWatcher.New(), path: disk.Path{Full: full},
			interval: m.rt.CheckUint32(js.Or(js.Get(options, "interval"), js.Int(5007)), "interval"), bigint: js.Get(options, "bigint").ToBoolean(),
		}
		m.pollers[full] = p
		events.Of(m.rt).Init(js.Attach(p.object, p))
		p.handle.Open(m.rt.Loop, "StatWatcher", p.timer.Stop)
		p.cause = m.rt.CaptureHandle(&p.handle)
		p.handle.SetActive(true)
		p.handle.SetRef(false)
		p.timer.SetRef(false)
		p.Run()
	}
	if events.Of(m.rt).On(p.object, "change", listener); js.Or(js.Get(options, "persistent"), js.True).ToBoolean() {
		p.setRef(true)
	}
	return p.object
}

func (m *module) unwatchFile(c js.Call) js.Value {
	p := m.pollers[m.resolve(m.checkPath(c.Argument(0), "path"))]
	if p == nil {
		return js.Undefined
	}
	before := events.ListenerCount(p.object, "change")
	if js.IsFunction(c.Argument(1)) {
		events.Of(m.rt).Off(p.object, "change", c.Argument(1))
	} else {
		m.rt.Invoke(p.object, "removeAllListeners", js.Str("change"))
	}
	if left := events.ListenerCount(p.object, "change"); left == 0 {
		m.rt.Invoke(p.object, "stop")
	} else if left < before {
		p.setRef(false)
	}
	return js.Undefined
}
