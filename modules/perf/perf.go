// Package perf is node:perf_hooks and the performance global.
package perf

import (
	"time"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func now(rt *runtime.Runtime) float64 { return milliseconds(time.Since(rt.TimeOrigin)) }

// Exports returns the exports of node:perf_hooks. Most programs want only performance.now, so the
// timeline and the histograms wait to be used.
func Exports(rt *runtime.Runtime) js.Value {
	web, exports := events.WebOf(rt), rt.NewExports()
	class := rt.NewClass(bind.ClassSpec{Name: "Performance", Style: bind.WebStyle, Extends: web.EventTarget.Constructor})
	performance := class.New()
	web.InitTarget(performance)
	web.DefineHandler(class, "resourcetimingbufferfull")
	class.Method("now", 0, func(js.Call) js.Value { return js.Num(now(rt)) })
	class.Getter("timeOrigin", func(js.Call) js.Value { return js.Num(float64(rt.TimeOrigin.UnixMicro()) / 1e3) })
	class.With(js.Hidden).Lazy("nodeTiming", func() js.Value { return timelineOf(rt).nodeTiming() })
	class.With(js.Hidden).Method("eventLoopUtilization", 2, func(c js.Call) js.Value { return Utilization(rt, rt.Loop.Usage(), c) })
	class.Method("toJSON", 0, func(js.Call) js.Value {
		return rt.Record(js.NewShape("nodeTiming", "timeOrigin", "eventLoopUtilization"),
			js.Get(performance, "nodeTiming"), js.Get(performance, "timeOrigin"), rt.Invoke(performance, "eventLoopUtilization"))
	})
	class.InspectAs("nodeTiming", "timeOrigin")
	defineTimeline(rt, class)

	exports.Value("Performance", class.Constructor)
	exports.Lazy("PerformanceEntry", func() js.Value { return timelineOf(rt).entry.Constructor })
	exports.Lazy("PerformanceMark", func() js.Value { return timelineOf(rt).mark.Constructor })
	exports.Lazy("PerformanceMeasure", func() js.Value { return timelineOf(rt).measure.Constructor })
	exports.Lazy("PerformanceObserver", func() js.Value { return timelineOf(rt).observer.Constructor })
	exports.Lazy("PerformanceObserverEntryList", func() js.Value { return timelineOf(rt).entryList.Constructor })
	exports.Lazy("PerformanceResourceTiming", func() js.Value { return timelineOf(rt).resource.Constructor })
	exports.Method("monitorEventLoopDelay", 0, func(c js.Call) js.Value { return histogramsOf(rt).monitorDelay(c) })
	exports.Value("eventLoopUtilization", js.Get(performance, "eventLoopUtilization"))
	exports.Value("timerify", js.Get(performance, "timerify"))
	exports.Method("createHistogram", 0, func(c js.Call) js.Value { return histogramsOf(rt).create(c) })
	exports.Value("performance", performance)
	exports.Lazy("constants", func() js.Value {
		constants := rt.On(rt.NewObject())
		for i, name := range []string{"MAJOR", "MINOR", "INCREMENTAL", "WEAKCB", "FLAGS_NO", "FLAGS_CONSTRUCT_RETAINED", "FLAGS_FORCED",
			"FLAGS_SYNCHRONOUS_PHANTOM_PROCESSING", "FLAGS_ALL_AVAILABLE_GARBAGE", "FLAGS_ALL_EXTERNAL_MEMORY", "FLAGS_SCHEDULE_IDLE"} {
			constants.Constant("NODE_PERFORMANCE_GC_"+name, js.Int([]int{4, 1, 8, 16, 0, 2, 4, 8, 16, 32, 64}[i]))
		}
		return constants.Object
	})
	return exports.Object
}

var utilizationShape = js.NewShape("idle", "active", "utilization")

// Utilization is eventLoopUtilization for a loop that has been used so much.
func Utilization(rt *runtime.Runtime, usage loop.Usage, c js.Call) js.Value {
	if usage.Began == 0 {
		return rt.Record(utilizationShape, js.Int(0), js.Int(0), js.Int(0))
	}
	read := func(v js.Value) (idle, active float64) {
		return js.ToNumber(js.Get(js.AsObject(v), "idle")), js.ToNumber(js.Get(js.AsObject(v), "active"))
	}
	idle, active, earlier := milliseconds(usage.Idle), milliseconds(usage.Active), c.Argument(0)
	if c.Argument(1).ToBoolean() {
		idle, active = read(c.Argument(0))
		earlier = c.Argument(1)
	}
	if earlier.ToBoolean() {
		idleBefore, activeBefore := read(earlier)
		idle, active = idle-idleBefore, active-activeBefore
	}
	return rt.Record(utilizationShape, js.Num(idle), js.Num(active), js.Num(active/(idle+active)))
}

// nodeTiming has no steps of start-up to tell apart, so each is at 0.
func (t *timeline) nodeTiming() js.Value {
	rt := t.rt
	class := t.entryClass("PerformanceNodeTiming", nil)
	timing := rt.On(t.newEntry(class, &entry{name: "node", kind: "node"}).object)
	timing.Getter("duration", func(js.Call) js.Value { return js.Num(now(rt)) })
	steps := []string{"nodeStart", "v8Start", "bootstrapComplete", "environment"}
	for _, step := range steps {
		timing.Constant(step, js.Int(0))
	}
	timing.Getter("loopStart", func(js.Call) js.Value {
		if began := rt.Loop.Usage().Began; began != 0 {
			return js.Num(milliseconds(rt.Loop.Started().Add(began).Sub(rt.TimeOrigin)))
		}
		return js.Int(-1)
	})
	timing.Getter("loopExit", func(js.Call) js.Value {
		if rt.Exiting {
			return js.Num(now(rt))
		}
		return js.Int(-1)
	})
	timing.Getter("idleTime", func(js.Call) js.Value { return js.Num(milliseconds(rt.Loop.Usage().Idle)) })
	timing.Getter("uvMetricsInfo", func(js.Call) js.Value {
		metrics := rt.Loop.Metrics()
		return rt.Record(js.NewShape("loopCount", "events", "eventsWaiting"), js.Int(metrics.Iterations), js.Int(metrics.Events), js.Int(0))
	})
	t.showFields(class, append(steps, "loopStart", "loopExit", "idleTime")...)
	return timing.Object
}
