package perf

import (
	"cmp"
	"slices"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// An entry is the state of a PerformanceEntry.
type entry struct {
	object          *js.Object
	name, kind      string
	start, duration float64
	// detail is the script's own data, or a resource's timings.
	detail js.Value
}

func (t *timeline) newEntry(class *bind.Class, e *entry) *entry {
	e.object = js.Attach(class.New(), e)
	return e
}

func (t *timeline) entryClass(name string, init func(*js.Object, js.Call)) *bind.Class {
	return t.rt.NewClass(bind.ClassSpec{Name: name, Style: bind.WebStyle, Extends: t.entry.Constructor, Init: init})
}

// showFields makes toJSON and util.inspect show these beside what every entry has.
func (t *timeline) showFields(class *bind.Class, fields ...string) {
	fields = append([]string{"name", "entryType", "startTime", "duration"}, fields...)
	class.InspectAs(fields...)
	bind.MethodsOf[*entry](class.Props, "PerformanceEntry").Method("toJSON", 0, func(e *entry, _ js.Call) js.Value {
		plain := t.rt.NewObject()
		for _, field := range fields {
			js.Put(plain, field, js.Get(e.object, field))
		}
		return plain
	})
}

func (t *timeline) defineEntries() {
	t.entry = t.rt.NewClass(bind.ClassSpec{Name: "PerformanceEntry"})
	m := bind.MethodsOf[*entry](t.entry.With(js.Plain), "PerformanceEntry")
	m.Getter("name", func(e *entry) js.Value { return js.Str(e.name) })
	m.Getter("entryType", func(e *entry) js.Value { return js.Str(e.kind) })
	m.Getter("startTime", func(e *entry) js.Value { return js.Num(e.start) })
	m.Getter("duration", func(e *entry) js.Value { return js.Num(e.duration) })
	t.showFields(t.entry)

	t.mark, t.measure = t.entryClass("PerformanceMark", t.initMark), t.entryClass("PerformanceMeasure", nil)
	t.nodeEntry = t.entryClass("PerformanceNodeEntry", nil)
	for _, class := range []*bind.Class{t.mark, t.measure, t.nodeEntry} {
		bind.MethodsOf[*entry](class.Props, "PerformanceEntry").Getter("detail", func(e *entry) js.Value { return e.detail })
		t.showFields(class, "detail")
	}
	t.defineResourceTiming()
}

// resourceFields pairs each property of a PerformanceResourceTiming with its place in the timing
// information that markResourceTiming is given.
var resourceFields = [...]struct{ name, within, key string }{
	{"initiatorType", "", "initiatorType"}, {"nextHopProtocol", "connection", "ALPNNegotiatedProtocol"},
	{"workerStart", "timing", "finalServiceWorkerStartTime"}, {"redirectStart", "timing", "redirectStartTime"},
	{"redirectEnd", "timing", "redirectEndTime"}, {"fetchStart", "timing", "postRedirectStartTime"},
	{"domainLookupStart", "connection", "domainLookupStartTime"}, {"domainLookupEnd", "connection", "domainLookupEndTime"},
	{"connectStart", "connection", "connectionStartTime"}, {"connectEnd", "connection", "connectionEndTime"},
	{"secureConnectionStart", "connection", "secureConnectionStartTime"}, {"requestStart", "timing", "finalNetworkRequestStartTime"},
	{"responseStart", "timing", "finalNetworkResponseStartTime"}, {"responseEnd", "timing", "endTime"},
	{"transferSize", "", "transferSize"}, {"encodedBodySize", "timing", "encodedBodySize"},
	{"decodedBodySize", "timing", "decodedBodySize"}, {"deliveryType", "", "deliveryType"}, {"responseStatus", "", "responseStatus"},
}

func (t *timeline) defineResourceTiming() {
	t.resource = t.entryClass("PerformanceResourceTiming", nil)
	var names []string
	for _, field := range resourceFields {
		names = append(names, field.name)
		bind.MethodsOf[*entry](t.resource.Props, "PerformanceResourceTiming").Getter(field.name, func(e *entry) js.Value {
			source := js.AsObject(e.detail)
			if field.within != "" {
				source = js.AsObject(js.Get(source, field.within))
			}
			return js.Get(source, field.key)
		})
	}
	t.showFields(t.resource, names...)
}

func (t *timeline) markResource(c js.Call) js.Value {
	const headerSize = 300 // what the standard counts for any response
	timing, transferred := t.rt.CheckObject(c.Argument(0), "timingInfo"), 0.0
	if c.Argument(4).String() != "local" {
		transferred = js.ToNumber(js.Get(timing, "encodedBodySize")) + headerSize
	}
	start := js.ToNumber(js.Get(timing, "startTime"))
	return t.add(t.newEntry(t.resource, &entry{
		name: js.ToString(c.Argument(1)), kind: "resource", start: start, duration: js.ToNumber(js.Get(timing, "endTime")) - start,
		detail: t.rt.Record(js.NewShape("timing", "connection", "initiatorType", "transferSize", "responseStatus", "deliveryType"),
			timing, js.Get(timing, "finalConnectionTimingInfo"), c.Argument(2), js.Num(transferred), c.Argument(6), js.Or(c.Argument(7), js.Str(""))),
	}))
}

// query returns the entries of a name and a kind, either of which may be undefined, in order of time.
func (t *timeline) query(entries []*entry, name, kind js.Value) js.Value {
	matches := func(want js.Value, got string) bool { return js.IsNullish(want) || js.ToString(want) == got }
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return !matches(name, e.name) || !matches(kind, e.kind) })
	slices.SortStableFunc(entries, func(a, b *entry) int { return cmp.Compare(a.start, b.start) })
	objects := make([]js.Value, len(entries))
	for i, e := range entries {
		objects[i] = e.object
	}
	return t.rt.NewArray(objects...)
}
