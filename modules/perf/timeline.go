package perf

import (
	"slices"
	"time"

	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/timers"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A timeline holds a runtime's entries and those who observe them.
type timeline struct {
	rt                                        *runtime.Runtime
	entry, mark, measure, resource, nodeEntry *bind.Class
	observer, entryList                       *bind.Class

	entries, overflow       []*entry
	markTimes               map[string]float64
	resources, maxResources int
	observers, waiting      []*observer
}

func timelineOf(rt *runtime.Runtime) *timeline {
	return runtime.Use(rt, func(t *timeline, rt *runtime.Runtime) {
		t.rt, t.markTimes, t.maxResources = rt, map[string]float64{}, 250
		t.defineEntries()
		t.defineObserver()
		SpansOf(rt).timeline = t
	})
}

func defineTimeline(rt *runtime.Runtime, performance *bind.Class) {
	m := bind.Methods[*timeline]{Props: performance.Props, Find: func(js.Value) *timeline { return timelineOf(rt) }}
	m.Method("mark", 1, func(t *timeline, c js.Call) js.Value {
		return t.add(js.State[*entry](rt.Construct(t.mark.Constructor, c.Arguments...)))
	})
	m.Method("measure", 1, (*timeline).addMeasure)
	m.Method("markResourceTiming", 7, (*timeline).markResource)
	m.Method("timerify", 1, (*timeline).timerify)
	m.Method("clearMarks", 0, func(t *timeline, c js.Call) js.Value { return t.clear("mark", c.Argument(0)) })
	m.Method("clearMeasures", 0, func(t *timeline, c js.Call) js.Value { return t.clear("measure", c.Argument(0)) })
	m.Method("clearResourceTimings", 0, func(t *timeline, c js.Call) js.Value { return t.clear("resource", c.Argument(0)) })
	m.Method("setResourceTimingBufferSize", 1, func(t *timeline, c js.Call) js.Value {
		t.maxResources = int(js.ToUint32(c.Argument(0)))
		return js.Undefined
	})
	defineQueries(rt, performance, func(js.Value) []*entry { return timelineOf(rt).entries })
}

// defineQueries adds getEntries and its narrower forms.
func defineQueries(rt *runtime.Runtime, class *bind.Class, entriesOf func(this js.Value) []*entry) {
	required := func(c js.Call, name string) js.Value {
		if len(c.Arguments) == 0 {
			panic(rt.MissingArgs(name))
		}
		return js.ToJSString(c.Argument(0))
	}
	class.Method("getEntries", 0, func(c js.Call) js.Value { return timelineOf(rt).query(entriesOf(c.This), js.Undefined, js.Undefined) })
	class.Method("getEntriesByName", 1, func(c js.Call) js.Value {
		return timelineOf(rt).query(entriesOf(c.This), required(c, "name"), c.Argument(1))
	})
	class.Method("getEntriesByType", 1, func(c js.Call) js.Value {
		return timelineOf(rt).query(entriesOf(c.This), js.Undefined, required(c, "type"))
	})
}

// add shows an entry to the observers, and keeps it if there is room.
func (t *timeline) add(e *entry) js.Value {
	t.announce(e)
	if e.kind == "resource" {
		if t.resources >= t.maxResources || t.overflow != nil {
			if t.overflow = append(t.overflow, e); len(t.overflow) == 1 {
				timers.Of(t.rt).SetImmediate(t.offerOverflow)
			}
			return e.object
		}
		t.resources++
	}
	t.entries = append(t.entries, e)
	return e.object
}

// offerOverflow asks the script to make room, for as long as it does, and drops what is left.
func (t *timeline) offerOverflow() {
	performance, web := js.AsObject(js.Get(t.rt.Require("perf_hooks"), "performance")), events.WebOf(t.rt)
	for room := 1; room > 0 && len(t.overflow) > 0; {
		t.rt.Invoke(performance, "dispatchEvent", web.NewEvent(web.Event, "resourcetimingbufferfull"))
		room = min(max(t.maxResources-t.resources, 0), len(t.overflow))
		t.entries, t.overflow, t.resources = append(t.entries, t.overflow[:room]...), t.overflow[room:], t.resources+room
	}
	t.overflow = nil
}

func (t *timeline) clear(kind string, name js.Value) js.Value {
	all, text := name == js.Undefined, js.ToString(name)
	t.entries = slices.DeleteFunc(t.entries, func(e *entry) bool {
		gone := e.kind == kind && (all || e.name == text)
		if gone && kind == "mark" {
			delete(t.markTimes, e.name)
		} else if gone && kind == "resource" {
			t.resources--
		}
		return gone
	})
	return js.Undefined
}

func (t *timeline) timestamp(v js.Value, name string) float64 {
	at := t.rt.CheckNumber(v, name)
	if at < 0 {
		panic(t.rt.TypeError("ERR_PERFORMANCE_INVALID_TIMESTAMP", "%s is not a valid timestamp", v))
	}
	return at
}

func (t *timeline) cloneDetail(options *js.Object) js.Value {
	if detail := js.Get(options, "detail"); !js.IsNullish(detail) {
		return t.rt.Invoke(t.rt.Require("internal/clone"), "structuredClone", detail)
	}
	return js.Null
}

func (t *timeline) initMark(this *js.Object, c js.Call) {
	if len(c.Arguments) == 0 {
		panic(t.rt.MissingArgs("name"))
	}
	var options *js.Object
	if !js.IsNullish(c.Argument(1)) {
		options = t.rt.CheckObject(c.Argument(1), "options")
	}
	e := &entry{object: this, name: js.ToString(c.Argument(0)), kind: "mark", start: now(t.rt), detail: t.cloneDetail(options)}
	if start := js.Get(options, "startTime"); !js.IsNullish(start) {
		e.start = t.timestamp(start, "startTime")
	}
	t.markTimes[e.name] = e.start
	js.Attach(this, e)
}

// timeOf reads a time or the name of a mark.
func (t *timeline) timeOf(v js.Value) float64 {
	if js.IsNumber(v) {
		return t.timestamp(v, "time")
	}
	name := js.ToString(v)
	if at, ok := t.markTimes[name]; ok {
		return at
	}
	if slices.Contains([]string{"nodeStart", "v8Start", "environment", "loopStart", "loopExit", "bootstrapComplete"}, name) {
		return js.ToNumber(js.Get(js.AsObject(t.nodeTiming()), name))
	}
	panic(t.rt.DOMException(`The "`+name+`" performance mark has not been set`, "SyntaxError"))
}

func (t *timeline) addMeasure(c js.Call) js.Value {
	rt, options := t.rt, js.AsObject(c.Argument(1))
	name, start, end, duration := rt.CheckString(c.Argument(0), "name"), c.Argument(1), c.Argument(2), js.Undefined
	if options != nil {
		start = js.Get(options, "start")
		if given := js.Get(options, "end"); start != js.Undefined || given != js.Undefined {
			if end != js.Undefined {
				panic(rt.TypeError("ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS", "endMark must not be specified"))
			}
			end, duration = given, js.Get(options, "duration")
		}
	}
	e := &entry{name: name, kind: "measure", detail: t.cloneDetail(options)}
	if start != js.Undefined {
		e.start = t.timeOf(start)
	}
	switch {
	case duration == js.Undefined:
		e.duration = t.timeOf(js.Or(end, js.Num(now(rt)))) - e.start
	case end == js.Undefined:
		e.duration = t.timeOf(duration)
	case start == js.Undefined:
		e.duration = t.timeOf(duration)
		e.start = t.timeOf(end) - e.duration
	default:
		panic(rt.TypeError("ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS", "Must not have options.start, options.end, and options.duration specified"))
	}
	return t.add(t.newEntry(t.measure, e))
}

func (t *timeline) timerify(c js.Call) js.Value {
	rt := t.rt
	fn, given := rt.CheckFunction(c.Argument(0), "fn"), js.Get(rt.CheckOptions(c.Argument(1), "options"), "histogram")
	h, name := js.State[*histogram](given), js.Get(fn, "name").String()
	if h == nil && given != js.Undefined {
		panic(rt.InvalidArgType("options.histogram", given, "RecordableHistogram"))
	}
	timed := func(args []js.Value, call func() js.Value) js.Value {
		start := now(rt)
		finish := func(js.Call) js.Value {
			e := t.newEntry(t.nodeEntry, &entry{name: name, kind: "function", start: start, duration: now(rt) - start, detail: rt.NewArray(args...)})
			for i, arg := range args {
				js.Put(e.object, js.KeyOf(js.Int(i)), arg)
			}
			if h != nil {
				h.record(max(int64(e.duration*float64(time.Millisecond)), 1))
			}
			t.announce(e)
			return js.Undefined
		}
		result := call()
		if js.IsFunction(js.Get(js.AsObject(result), "finally")) {
			return rt.Invoke(js.AsObject(result), "finally", rt.NewFunction("", 0, finish))
		}
		finish(js.Call{})
		return result
	}
	return rt.NewConstructor("timerified "+name, js.Length(fn), func(c js.Call) js.Value {
		return timed(js.Rest(c, 0), func() js.Value { return rt.Call(fn, c.This, c.Arguments...) })
	}, func(args []js.Value, _ *js.Object) *js.Object {
		return js.AsObject(timed(slices.Clone(args), func() js.Value { return rt.Construct(fn, args...) }))
	})
}
