package perf

import (
	"math"
	"math/big"
	"sync"
	"time"

	hdr "github.com/HdrHistogram/hdrhistogram-go"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// A histogram is the state of a Histogram. Its clones share it, so it is locked.
type histogram struct {
	mu      sync.Mutex
	counts  *hdr.Histogram
	exceeds int64
	last    time.Time // of recordDelta
}

func (h *histogram) record(value int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.counts.RecordValue(value) != nil {
		h.exceeds++
	}
}

func (h *histogram) recordDelta() {
	h.mu.Lock()
	last, now := h.last, time.Now()
	h.last = now
	h.mu.Unlock()
	if !last.IsZero() {
		h.record(int64(now.Sub(last)))
	}
}

// read returns what f makes of the histogram, which stands still meanwhile.
func read[T any](h *histogram, f func(*histogram) T) T {
	h.mu.Lock()
	defer h.mu.Unlock()
	return f(h)
}

// Clone shares the histogram with another runtime.
func (h *histogram) Clone() runtime.Revive {
	return func(rt *runtime.Runtime) *js.Object { return js.Attach(histogramsOf(rt).recordable.New(), h) }
}

// A delayMonitor records how far apart a repeating timer really fires.
type delayMonitor struct {
	loop.Timer
	*histogram
	loop       *loop.Loop
	resolution int64
}

func (m *delayMonitor) Run() {
	m.recordDelta()
	m.Start(m.loop, m.resolution, m)
}

type histograms struct {
	rt                  *runtime.Runtime
	recordable, monitor *bind.Class
}

func histogramsOf(rt *runtime.Runtime) *histograms {
	return runtime.Use(rt, func(hs *histograms, rt *runtime.Runtime) {
		hs.rt = rt
		base := hs.readingClass()
		hs.defineRecordable(base)
		hs.defineMonitor(base)
	})
}

func (hs *histograms) readingClass() *js.Object {
	rt := hs.rt
	class := rt.NewClass(bind.ClassSpec{Name: "Histogram"})
	m := bind.MethodsOf[*histogram](class.Props, "Histogram")
	for suffix, wrap := range map[string]func(int64) js.Value{
		"": js.Int[int64], "BigInt": func(n int64) js.Value { return js.BigInt(big.NewInt(n)) },
	} {
		count := func(name string, f func(*histogram) int64) {
			m.Getter(name+suffix, func(h *histogram) js.Value { return wrap(read(h, f)) })
		}
		count("count", func(h *histogram) int64 { return h.counts.TotalCount() })
		count("exceeds", func(h *histogram) int64 { return h.exceeds })
		count("max", func(h *histogram) int64 { return h.at(100) })
		count("min", func(h *histogram) int64 {
			if h.counts.TotalCount() == 0 {
				return math.MaxInt64
			}
			return h.counts.Min()
		})
		m.Method("percentile"+suffix, 1, func(h *histogram, c js.Call) js.Value {
			share := rt.CheckNumber(c.Argument(0), "percentile")
			if !(share > 0 && share <= 100) {
				panic(rt.OutOfRange("percentile", "> 0 && <= 100", c.Argument(0)))
			}
			return wrap(read(h, func(h *histogram) int64 { return h.at(share) }))
		})
		m.Getter("percentiles"+suffix, func(h *histogram) js.Value {
			table := rt.Construct(rt.Intrinsic("Map"))
			for _, step := range read(h, func(h *histogram) []hdr.Bracket { return h.counts.CumulativeDistribution() }) {
				rt.Invoke(table, "set", js.Num(step.Quantile), wrap(step.ValueAt))
			}
			return table
		})
	}
	moment := func(name string, f func(*hdr.Histogram) float64) {
		m.Getter(name, func(h *histogram) js.Value {
			return read(h, func(h *histogram) js.Value {
				if h.counts.TotalCount() == 0 {
					return js.Num(math.NaN())
				}
				return js.Num(f(h.counts))
			})
		})
	}
	moment("mean", (*hdr.Histogram).Mean)
	moment("stddev", (*hdr.Histogram).StdDev)
	m.Method("reset", 0, func(h *histogram, _ js.Call) js.Value {
		return read(h, func(h *histogram) js.Value {
			h.counts.Reset()
			h.exceeds, h.last = 0, time.Time{}
			return js.Undefined
		})
	})
	pick := func(this js.Value, names ...string) *js.Object {
		plain := rt.NewObject()
		for _, name := range names {
			js.Put(plain, name, js.Get(js.AsObject(this), name))
		}
		return plain
	}
	class.SymbolMethod(inspect.Custom(rt.JS()), 2, func(c js.Call) js.Value {
		if js.IsNumber(c.Argument(0)) && c.Argument(0).ToFloat() < 0 {
			return js.Str("[" + js.Get(js.AsObject(js.Get(js.AsObject(c.This), "constructor")), "name").String() + "]")
		}
		return inspect.Labelled(rt.JS(), c, "Histogram", pick(c.This, "min", "max", "mean", "exceeds", "stddev", "count", "percentiles"))
	})
	class.Method("toJSON", 0, func(c js.Call) js.Value {
		plain := pick(c.This, "count", "min", "max", "mean", "exceeds", "stddev", "percentiles")
		js.Put(plain, "percentiles", rt.Invoke(rt.Intrinsic("Object"), "fromEntries", js.Get(plain, "percentiles")))
		return plain
	})
	return class.Constructor
}

func (h *histogram) at(percentile float64) int64 {
	if h.counts.TotalCount() == 0 {
		return 0
	}
	return h.counts.ValueAtPercentile(percentile)
}

// positive requires a whole number or a bigint of at least 1.
func (hs *histograms) positive(v js.Value, name string) int64 {
	if n, ok := v.Export().(*big.Int); ok && js.IsBigInt(v) {
		if !n.IsInt64() || n.Sign() < 1 {
			panic(hs.rt.OutOfRange(name, ">= 1", v))
		}
		return n.Int64()
	}
	return int64(hs.rt.CheckInteger(v, name, 1, js.MaxSafeInteger))
}

func (hs *histograms) create(c js.Call) js.Value {
	rt := hs.rt
	options := rt.CheckOptions(c.Argument(0), "options")
	lowest := hs.positive(js.Or(js.Get(options, "lowest"), js.Int(1)), "options.lowest")
	highest := hs.positive(js.Or(js.Get(options, "highest"), js.Int(js.MaxSafeInteger)), "options.highest")
	if highest/2 < lowest {
		panic(rt.InvalidArgRange("options.highest", js.Get(options, "highest"), "is invalid"))
	}
	figures := rt.CheckInteger(js.Or(js.Get(options, "figures"), js.Int(3)), "options.figures", 1, 5)
	return js.Attach(hs.recordable.New(), &histogram{counts: hdr.New(lowest, highest, figures)})
}

func (hs *histograms) defineRecordable(base *js.Object) {
	hs.recordable = hs.rt.NewClass(bind.ClassSpec{Name: "RecordableHistogram", Extends: base})
	m := bind.MethodsOf[*histogram](hs.recordable.Props, "RecordableHistogram")
	m.Method("record", 1, func(h *histogram, c js.Call) js.Value {
		h.record(hs.positive(c.Argument(0), "val"))
		return js.Undefined
	})
	m.Method("recordDelta", 0, func(h *histogram, _ js.Call) js.Value {
		h.recordDelta()
		return js.Undefined
	})
	m.Method("add", 1, func(h *histogram, c js.Call) js.Value {
		other := js.State[*histogram](c.Argument(0))
		if other == nil {
			panic(hs.rt.InvalidArgType("other", c.Argument(0), "RecordableHistogram"))
		}
		counts := read(other, func(h *histogram) *hdr.Histogram { return hdr.Import(h.counts.Export()) })
		return read(h, func(h *histogram) js.Value {
			h.exceeds += h.counts.Merge(counts)
			return js.Undefined
		})
	})
}

func (hs *histograms) monitorDelay(c js.Call) js.Value {
	rt := hs.rt
	resolution := js.Or(js.Get(rt.CheckOptions(c.Argument(0), "options"), "resolution"), js.Int(10))
	monitor := &delayMonitor{
		histogram: &histogram{counts: hdr.New(1000, js.MaxSafeInteger, 3)}, loop: rt.Loop,
		resolution: int64(rt.CheckInteger(resolution, "options.resolution", 1, js.MaxSafeInteger)),
	}
	monitor.SetRef(false)
	return js.Attach(js.Attach(hs.monitor.New(), monitor.histogram), monitor)
}

func (hs *histograms) defineMonitor(base *js.Object) {
	hs.monitor = hs.rt.NewClass(bind.ClassSpec{Name: "ELDHistogram", Extends: base})
	m := bind.MethodsOf[*delayMonitor](hs.monitor.Props, "ELDHistogram")
	m.Method("enable", 0, func(monitor *delayMonitor, _ js.Call) js.Value {
		if monitor.Active() {
			return js.False
		}
		monitor.Start(monitor.loop, monitor.resolution, monitor)
		return js.True
	})
	js.Define(hs.monitor.Prototype, js.SymDispose, m.Method("disable", 0, func(monitor *delayMonitor, _ js.Call) js.Value {
		defer monitor.Stop()
		read(monitor.histogram, func(h *histogram) bool {
			h.last = time.Time{}
			return true
		})
		return js.Bool(monitor.Active())
	}), js.Hidden)
}
