package process

// This file is the clocks, and what the process has used of processor and memory.

import (
	"math/big"
	"os"
	goruntime "runtime"
	"runtime/metrics"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	js "github.com/gonode/gonode/runtime/engine"
)

func monotonic() int64 {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // fails only for an unknown clock
	return now.Nano()
}

func (m *Module) defineUsage() {
	rt := m.rt
	m.Lazy("hrtime", m.newHrtime)
	m.LazyMethod("uptime", 0, func(js.Call) js.Value { return js.Num(rt.Loop.Elapsed().Seconds()) })
	m.LazyMethod("cpuUsage", 1, m.cpuUsage)
	m.LazyMethod("threadCpuUsage", 1, m.cpuUsage) // a runtime moves between threads, so it has no figure of its own
	m.LazyMethod("resourceUsage", 0, func(js.Call) js.Value {
		u := usage()
		return m.record(
			field{"userCPUTime", js.Int(u.Utime.Nano() / 1e3)}, field{"systemCPUTime", js.Int(u.Stime.Nano() / 1e3)},
			field{"maxRSS", js.Int(peakResident(u) >> 10)}, field{"sharedMemorySize", js.Int(u.Ixrss)},
			field{"unsharedDataSize", js.Int(u.Idrss)}, field{"unsharedStackSize", js.Int(u.Isrss)},
			field{"minorPageFault", js.Int(u.Minflt)}, field{"majorPageFault", js.Int(u.Majflt)}, field{"swappedOut", js.Int(u.Nswap)},
			field{"fsRead", js.Int(u.Inblock)}, field{"fsWrite", js.Int(u.Oublock)}, field{"ipcSent", js.Int(u.Msgsnd)},
			field{"ipcReceived", js.Int(u.Msgrcv)}, field{"signalsCount", js.Int(u.Nsignals)},
			field{"voluntaryContextSwitches", js.Int(u.Nvcsw)}, field{"involuntaryContextSwitches", js.Int(u.Nivcsw)})
	})
	m.Lazy("memoryUsage", func() js.Value {
		fn := rt.NewFunction("memoryUsage", 0, func(js.Call) js.Value {
			// Buffers live in the one Go heap, so nothing is external to it.
			used, total := Heap()
			return m.record(field{"rss", js.Int(resident())}, field{"heapTotal", js.Int(total)}, field{"heapUsed", js.Int(used)},
				field{"external", js.Int(0)}, field{"arrayBuffers", js.Int(0)})
		})
		rt.On(fn).Method("rss", 0, func(js.Call) js.Value { return js.Int(resident()) })
		return fn
	})
	m.LazyMethod("constrainedMemory", 0, func(js.Call) js.Value { return js.Int(numberIn("/sys/fs/cgroup/memory.max", 0)) })
	m.LazyMethod("availableMemory", 0, func(js.Call) js.Value {
		if limit := numberIn("/sys/fs/cgroup/memory.max", 0); limit > 0 {
			return js.Int(max(limit-numberIn("/sys/fs/cgroup/memory.current", 0), 0))
		}
		return rt.Invoke(rt.Require("os"), "freemem")
	})
}

func (m *Module) newHrtime() js.Value {
	rt := m.rt
	// Go reads its own monotonic clock without a system call.
	base, baseTime := monotonic(), time.Now()
	now := func() int64 { return base + int64(time.Since(baseTime)) }
	hrtime := rt.NewFunction("hrtime", 1, func(c js.Call) js.Value {
		elapsed := now()
		if c.Argument(0) != js.Undefined {
			since := rt.CheckArray(c.Argument(0), "time")
			if len(since) != 2 {
				panic(rt.OutOfRange("time", "2", js.Int(len(since))))
			}
			elapsed -= since[0].ToInteger()*1e9 + since[1].ToInteger()
		}
		nanoseconds := (elapsed%1e9 + 1e9) % 1e9
		return rt.NewArray(js.Int((elapsed-nanoseconds)/1e9), js.Int(nanoseconds))
	})
	rt.On(hrtime).Method("bigint", 0, func(js.Call) js.Value { return js.BigInt(big.NewInt(now())) })
	return hrtime
}

func usage() (u unix.Rusage) {
	_ = unix.Getrusage(unix.RUSAGE_SELF, &u) // fails only for bad arguments
	return u
}

func (m *Module) cpuUsage(c js.Call) js.Value {
	u := usage()
	used := [...]field{{"user", js.Int(u.Utime.Nano() / 1e3)}, {"system", js.Int(u.Stime.Nano() / 1e3)}}
	if c.Argument(0).ToBoolean() {
		previous := m.rt.CheckObject(c.Argument(0), "prevValue")
		for i, f := range used {
			v := js.Get(previous, f.name)
			if before := m.rt.CheckNumber(v, "prevValue."+f.name); !(before >= 0 && before <= js.MaxSafeInteger) {
				panic(m.rt.InvalidArgRange("prevValue."+f.name, v, "is invalid"))
			}
			used[i].value = js.Num(f.value.ToFloat() - v.ToFloat())
		}
	}
	return m.record(used[:]...)
}

// Heap returns the bytes of the process's heap that are in use, and those of the pages that they are in.
func Heap() (used, total uint64) {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/unused:bytes"}}
	metrics.Read(samples)
	used = samples[0].Value.Uint64()
	return used, used + samples[1].Value.Uint64()
}

func peakResident(u unix.Rusage) int64 {
	if goruntime.GOOS == "darwin" {
		return u.Maxrss
	}
	return u.Maxrss << 10
}

// resident falls back on the peak where there is no /proc.
func resident() int64 {
	if pages := numberIn("/proc/self/statm", 1); pages > 0 {
		return pages * int64(os.Getpagesize())
	}
	return peakResident(usage())
}

// numberIn returns one of the words of a file as a number, or 0.
func numberIn(path string, word int) (number int64) {
	text, _ := os.ReadFile(path)
	if words := strings.Fields(string(text)); word < len(words) {
		number, _ = strconv.ParseInt(words[word], 10, 64)
	}
	return number
}
