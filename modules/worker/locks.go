package worker

// This file is the web's locks, which all the threads of a family share.

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A claim is one request for a lock. granted and stolen run on its own runtime.
type claim struct {
	rt              *runtime.Runtime
	cause           runtime.Cause
	name, mode      string
	granted, stolen func()
}

type lock struct{ held, pending []*claim }

type lockTable struct {
	mu     sync.Mutex
	byName map[string]*lock
}

func (l *lock) admits(c *claim) bool {
	return len(l.held) == 0 || c.mode == "shared" && l.held[0].mode == "shared"
}

// tell runs f soon on the claim's runtime. from is the caller's, and is nil if that is ending.
func (c *claim) tell(from *runtime.Runtime, f func()) {
	run := func() { c.rt.Callback("lock", c.cause, f) }
	if from == c.rt {
		from.QueueMicrotask(run)
	} else {
		c.rt.Loop.Post(run)
	}
}

// change runs f on a lock, and then grants it to those who can now have it.
func (t *lockTable) change(from *runtime.Runtime, name string, f func(*lock)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byName == nil {
		t.byName = map[string]*lock{}
	}
	if t.byName[name] == nil {
		t.byName[name] = &lock{}
	}
	l := t.byName[name]
	for f(l); len(l.pending) > 0 && l.admits(l.pending[0]); l.pending = l.pending[1:] {
		l.held = append(l.held, l.pending[0])
		l.pending[0].tell(from, l.pending[0].granted)
	}
	if len(l.held) == 0 {
		delete(t.byName, name)
	}
}

func (t *lockTable) snapshot() (all lock) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(t.byName)) {
		all.held, all.pending = append(all.held, t.byName[name].held...), append(all.pending, t.byName[name].pending...)
	}
	return all
}

// withdraw ends a claim, whether it holds its lock or waits for it.
func (t *lockTable) withdraw(from *runtime.Runtime, c *claim) {
	t.change(from, c.name, func(l *lock) {
		if at := slices.Index(l.held, c); at >= 0 {
			l.held = slices.Delete(l.held, at, at+1)
		} else if at := slices.Index(l.pending, c); at >= 0 {
			l.pending = slices.Delete(l.pending, at, at+1)
		}
	})
}

// A lockManager is the state of a runtime's LockManager.
type lockManager struct {
	*lockTable
	rt        *runtime.Runtime
	lockClass *bind.Class
}

func newLockManager(rt *runtime.Runtime) js.Value {
	m := &lockManager{&threadOf(rt).family.locks, rt, rt.NewClass(bind.ClassSpec{Name: "Lock", Style: bind.WebStyle})}
	rt.OnClose(func() {
		all := m.snapshot()
		for _, c := range slices.Concat(all.pending, all.held) {
			if c.rt == rt {
				m.withdraw(nil, c)
			}
		}
	})
	fields := bind.MethodsOf[*claim](m.lockClass.Props, "Lock")
	fields.Getter("name", func(c *claim) js.Value { return js.Str(c.name) })
	fields.Getter("mode", func(c *claim) js.Value { return js.Str(c.mode) })
	class := rt.NewClass(bind.ClassSpec{Name: "LockManager", Style: bind.WebStyle})
	class.Method("request", 2, func(c js.Call) js.Value { return rt.Async(func(result *js.Deferred) { m.request(c, result) }) })
	class.Method("query", 0, func(js.Call) js.Value {
		all := m.snapshot()
		return rt.Resolved(rt.Record(js.NewShape("held", "pending"), m.describe(all.held), m.describe(all.pending)))
	})
	return class.New()
}

func (m *lockManager) describe(claims []*claim) js.Value {
	list := m.rt.NewArray()
	for _, c := range claims {
		client := fmt.Sprintf("node-%d-%d", os.Getpid(), c.rt.ThreadID)
		js.Push(list, m.rt.Record(js.NewShape("name", "mode", "clientId"), js.Str(c.name), js.Str(c.mode), js.Str(client)))
	}
	return list
}

func (m *lockManager) request(call js.Call, result *js.Deferred) {
	rt, given, callback := m.rt, call.Argument(1), call.Argument(2)
	if callback == js.Undefined {
		given, callback = js.Undefined, given
	}
	rt.CheckFunction(callback, "callback")
	options := rt.CheckOptions(given, "options")
	c := &claim{rt: rt, cause: rt.Capture(), name: js.ToString(call.Argument(0))}
	c.mode = rt.CheckOneOf(js.Or(js.Get(options, "mode"), js.Str("exclusive")), "options.mode", "shared", "exclusive")
	steal, ifAvailable := js.Get(options, "steal").ToBoolean(), js.Get(options, "ifAvailable").ToBoolean()
	signal := rt.CheckSignal(js.Get(options, "signal"), "options.signal")
	switch {
	case events.Aborted(signal):
		panic(js.Get(signal, "reason"))
	case strings.HasPrefix(c.name, "-"):
		panic(rt.DOMException("Lock name may not start with hyphen", "NotSupportedError"))
	case steal && (ifAvailable || c.mode == "shared") || signal != nil && (steal || ifAvailable):
		panic(rt.DOMException("These options are mutually exclusive", "NotSupportedError"))
	}
	stopListening := events.OnAbort(rt, signal, func() {
		m.withdraw(rt, c)
		result.Reject(js.Get(signal, "reason"))
	})
	run := func(held js.Value) {
		release := func(settle func(js.Value)) func(js.Value) {
			return func(v js.Value) {
				if held != js.Null {
					m.withdraw(rt, c)
				}
				settle(v)
			}
		}
		if stopListening(); !events.Aborted(signal) {
			rt.Await(rt.Async(func(d *js.Deferred) { d.Resolve(rt.Call(callback, js.Undefined, held)) }), release(result.Resolve), release(result.Reject))
		}
	}
	c.granted = func() { run(js.Attach(m.lockClass.New(), c)) }
	c.stolen = func() { result.Reject(rt.DOMException("The operation was aborted", "AbortError")) }
	m.change(rt, c.name, func(l *lock) {
		switch {
		case steal:
			for _, robbed := range l.held {
				robbed.tell(rt, robbed.stolen)
			}
			l.held, l.pending = nil, slices.Insert(l.pending, 0, c)
		case ifAvailable && (len(l.pending) > 0 || !l.admits(c)):
			c.tell(rt, func() { run(js.Null) })
		default:
			l.pending = append(l.pending, c)
		}
	})
}
