package perf

import (
	"slices"

	"github.com/gonode/gonode/modules/timers"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// An observer is the state of a PerformanceObserver.
type observer struct {
	object, callback *js.Object
	kinds            []string
	// option is "type" or "entryTypes": an observer keeps to the one that it began with.
	option string
	unseen []*entry
}

type entryList struct{ entries []*entry }

func (t *timeline) announce(e *entry) {
	for _, o := range t.observers {
		if slices.Contains(o.kinds, e.kind) {
			t.queue(o, e)
		}
	}
}

// queue has the observer called with an entry, in the next check phase.
func (t *timeline) queue(o *observer, e *entry) {
	if len(t.waiting) == 0 {
		timers.Of(t.rt).SetImmediate(t.notify)
	}
	if o.unseen = append(o.unseen, e); !slices.Contains(t.waiting, o) {
		t.waiting = append(t.waiting, o)
	}
}

func (t *timeline) notify() {
	batch := t.waiting
	t.waiting = nil
	for _, o := range batch {
		if list := (&entryList{o.unseen}); len(list.entries) > 0 {
			o.unseen = nil
			t.rt.Call(o.callback, o.object, js.Attach(t.entryList.New(), list), o.object)
		}
	}
}

func (t *timeline) defineObserver() {
	rt := t.rt
	t.entryList = rt.NewClass(bind.ClassSpec{Name: "PerformanceObserverEntryList", Style: bind.WebStyle})
	defineQueries(rt, t.entryList, func(this js.Value) []*entry {
		return bind.This[*entryList](rt.Realm, this, "PerformanceObserverEntryList").entries
	})

	t.observer = rt.NewClass(bind.ClassSpec{Name: "PerformanceObserver", Length: 1, Style: bind.WebStyle, Init: func(this *js.Object, c js.Call) {
		js.Attach(this, &observer{object: this, callback: rt.CheckFunction(c.Argument(0), "callback")})
	}})
	t.observer.Static.Constant("supportedEntryTypes", rt.Freeze(rt.NewStrings([]string{"dns", "function", "http", "mark", "measure", "net", "resource"})))
	m := bind.MethodsOf[*observer](t.observer.Props, "PerformanceObserver")
	m.Method("observe", 0, t.observe)
	m.Method("disconnect", 0, func(o *observer, _ js.Call) js.Value {
		o.kinds, o.option, o.unseen = nil, "", nil
		t.observers = slices.DeleteFunc(t.observers, func(other *observer) bool { return other == o })
		return js.Undefined
	})
	m.Method("takeRecords", 0, func(o *observer, _ js.Call) js.Value {
		defer func() { o.unseen = nil }()
		return t.query(o.unseen, js.Undefined, js.Undefined)
	})
}

func (t *timeline) observe(o *observer, c js.Call) js.Value {
	rt := t.rt
	options := rt.CheckOptions(c.Argument(0), "options")
	kinds, kind, option := js.Get(options, "entryTypes"), js.Get(options, "type"), "entryTypes"
	switch {
	case kinds == js.Undefined && kind == js.Undefined:
		panic(rt.TypeError("ERR_MISSING_ARGS", `The "options.entryTypes" or "options.type" argument must be specified`))
	case kinds == js.Undefined:
		option = "type"
	case kind != js.Undefined:
		panic(rt.InvalidArgValue("options.entryTypes", kinds, "options.entryTypes can not set with options.type together"))
	}
	if o.option != "" && o.option != option {
		panic(rt.DOMException("PerformanceObserver can not change between single and multiple observations", "InvalidModificationError"))
	}
	if o.option = option; option == "entryTypes" {
		o.kinds = rt.CheckStrings(kinds, "options.entryTypes")
	} else {
		o.kinds = append(o.kinds, js.ToString(kind))
		for _, e := range t.entries {
			if e.kind == kind.String() && js.Get(options, "buffered").ToBoolean() {
				t.queue(o, e)
			}
		}
	}
	if !slices.Contains(t.observers, o) {
		t.observers = append(t.observers, o)
	}
	return js.Undefined
}
