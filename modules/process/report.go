package process

// This file is process.report, with the sections that do not describe V8 or libuv.

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	js "github.com/gonode/gonode/runtime/engine"
)

func (m *Module) newReporter() js.Value {
	rt, written := m.rt, 0
	reporter := rt.On(m.record(field{"directory", js.Str("")}, field{"filename", js.Str("")}, field{"compact", js.False},
		field{"excludeNetwork", js.False}, field{"excludeEnv", js.False}))
	for _, trigger := range []string{"reportOnFatalError", "reportOnSignal", "reportOnUncaughtException"} {
		reporter.Accessor(trigger, func(js.Call) js.Value { return js.False }, func(c js.Call) js.Value {
			if rt.CheckBool(c.Argument(0), "trigger") {
				panic(rt.Unsupported("process.report." + trigger))
			}
			return js.Undefined
		})
	}
	reporter.Method("getReport", 1, func(c js.Call) js.Value { return m.report(reporter.Object, "GetReport", js.Null, c.Argument(0)) })
	reporter.Method("writeReport", 2, func(c js.Call) js.Value {
		name, err, indent := c.Argument(0), c.Argument(1), js.Int(2)
		if js.IsObject(name) {
			name, err = js.Undefined, name
		}
		if written++; rt.CheckString(js.Or(name, js.Str("")), "file") == "" {
			name = js.Get(reporter.Object, "filename")
		}
		if !name.ToBoolean() {
			name = js.Str(fmt.Sprintf("report.%s.%d.%d.%03d.json", time.Now().Format("20060102.150405"), os.Getpid(), rt.ThreadID, written))
		}
		if js.Get(reporter.Object, "compact").ToBoolean() {
			indent = js.Undefined
		}
		text := rt.Call(rt.Intrinsic("JSON.stringify"), js.Undefined, m.report(reporter.Object, "API", name, err), js.Null, indent)
		rt.Invoke(rt.Require("fs"), "writeFileSync", rt.Invoke(rt.Require("path"), "resolve", js.Get(reporter.Object, "directory"), name), text)
		return name
	})
	return reporter.Object
}

func (m *Module) report(settings *js.Object, trigger string, filename, err js.Value) *js.Object {
	rt, now := m.rt, time.Now()
	own := func(name string) js.Value { return js.Get(m.Object, name) }
	system := func(method string) js.Value { return rt.Invoke(rt.Require("os"), method) }
	header := m.record(field{"reportVersion", js.Int(5)}, field{"event", js.Str("JavaScript API")}, field{"trigger", js.Str(trigger)},
		field{"filename", filename}, field{"dumpEventTime", js.Str(now.UTC().Format(time.RFC3339))},
		field{"dumpEventTimeStamp", js.Str(strconv.FormatInt(now.UnixMilli(), 10))}, field{"processId", own("pid")},
		field{"threadId", js.Int(rt.ThreadID)}, field{"cwd", js.Str(rt.Dir.Get())}, field{"commandLine", rt.NewStrings(os.Args)},
		field{"nodejsVersion", own("version")}, field{"wordSize", js.Int(strconv.IntSize)}, field{"arch", own("arch")},
		field{"platform", own("platform")}, field{"componentVersions", own("versions")}, field{"release", own("release")},
		field{"osName", system("type")}, field{"osRelease", system("release")}, field{"osVersion", system("version")},
		field{"osMachine", system("machine")}, field{"host", system("hostname")})

	thrown := rt.CheckObject(js.Or(err, rt.Error("ERR_SYNTHETIC", "JavaScript Callstack")), "err")
	lines := strings.Split(js.ToString(js.Or(js.Get(thrown, "stack"), js.Str("No stack."))), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	u := usage()
	report := m.record(field{"header", header},
		field{"javascriptStack", m.record(field{"message", js.Str(lines[0])}, field{"stack", rt.NewStrings(lines[1:])})},
		field{"resourceUsage", m.record(field{"rss", js.Int(resident())}, field{"maxRss", js.Int(peakResident(u))},
			field{"userCpuSeconds", js.Num(float64(u.Utime.Nano()) / 1e9)}, field{"kernelCpuSeconds", js.Num(float64(u.Stime.Nano()) / 1e9)})},
		field{"sharedObjects", rt.NewArray()})
	if !js.Get(settings, "excludeEnv").ToBoolean() {
		js.Put(report, "environmentVariables", js.Assign(rt.NewObject(), js.AsObject(own("env"))))
	}
	return report
}
