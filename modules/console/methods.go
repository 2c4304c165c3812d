package console

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gonode/gonode/modules/diagnostics"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect"
)

// A method that is built on another calls it through the console's object, so that a script which
// replaces console.log also gets the output of console.count.
type method struct {
	name string
	run  func(*console, js.Call)
}

func (m method) call(c *console, call js.Call) js.Value {
	m.run(c, call)
	return js.Undefined
}

func methods() []method {
	return []method{
		logger("log"), logger("info"), logger("debug"), logger("warn"), logger("error"), {"dir", (*console).dir},
		{"time", (*console).time}, {"timeEnd", (*console).timeEnd}, {"timeLog", (*console).timeLog},
		{"trace", (*console).trace}, {"assert", (*console).assert}, {"clear", (*console).clear},
		{"count", (*console).count}, {"countReset", (*console).countReset},
		{"group", (*console).group}, {"groupCollapsed", (*console).group}, {"groupEnd", (*console).groupEnd},
		{"table", (*console).table}, {"dirxml", logger("log").run},
	}
}

// logger returns a method that prints its arguments, after the subscribers of its channel have seen them.
func logger(name string) method {
	var channel *diagnostics.Channel
	return method{name, func(c *console, call js.Call) {
		if channel == nil {
			channel = diagnostics.Named(c.rt, "console."+name)
		}
		if channel.Active() {
			message := c.rt.NewArray(js.Rest(call, 0)...)
			channel.Publish(message)
			call.Arguments = js.Elements(message)
		}
		if name == "warn" || name == "error" {
			c.err.print(call.Arguments)
		} else {
			c.out.print(call.Arguments)
		}
	}}
}

func (c *console) dir(call js.Call) {
	options := c.out.inspectOptions()
	options.CustomInspect = false
	options = options.With(call.Argument(1))
	c.out.writeLine(options.Append(nil, c.rt.JS(), call.Argument(0)))
}

func label(call js.Call) string { return js.ToString(js.Or(call.Argument(0), js.Str("default"))) }

func (c *console) time(call js.Call) {
	name := label(call)
	if _, running := c.timers[name]; running {
		c.rt.Warn("Label '"+name+"' already exists for console.time()", "", "")
		return
	}
	if c.timers == nil {
		c.timers = map[string]time.Time{}
	}
	c.timers[name] = time.Now()
}

func (c *console) timeEnd(call js.Call) {
	name := label(call)
	c.logTime("timeEnd", name, nil)
	delete(c.timers, name)
}

func (c *console) timeLog(call js.Call) { c.logTime("timeLog", label(call), js.Rest(call, 1)) }

func (c *console) logTime(caller, name string, data []js.Value) {
	start, running := c.timers[name]
	if !running {
		c.rt.Warn("No such label '"+name+"' for console."+caller+"()", "", "")
		return
	}
	c.rt.Invoke(c.object, "log", append([]js.Value{js.Str("%s: %s"), js.Str(name), js.Str(formatDuration(time.Since(start)))}, data...)...)
}

func formatDuration(d time.Duration) string {
	seconds := (d % time.Minute).Seconds()
	switch {
	case d >= time.Hour:
		return fmt.Sprintf("%d:%02d:%06.3f (h:mm:ss.mmm)", d/time.Hour, d%time.Hour/time.Minute, seconds)
	case d >= time.Minute:
		return fmt.Sprintf("%d:%06.3f (m:ss.mmm)", d/time.Minute, seconds)
	case d >= time.Second:
		return fmt.Sprintf("%.3fs", seconds)
	}
	return strconv.FormatFloat(float64(d.Microseconds())/1000, 'f', -1, 64) + "ms"
}

func (c *console) trace(call js.Call) {
	trace := c.rt.NewObject()
	js.Put(trace, "name", js.Str("Trace"))
	js.Put(trace, "message", c.err.inspectOptions().Format(c.rt.JS(), call.Arguments))
	c.rt.CaptureStack(trace, nil)
	// The frames begin at the caller.
	heading := "Trace: " + js.ToString(js.Get(trace, "message"))
	_, frames, _ := strings.Cut(js.ToString(js.Get(trace, "stack")), "trace (<anonymous>)")
	c.rt.Invoke(c.object, "error", js.Str(strings.TrimSuffix(heading, ": ")+frames))
}

func (c *console) assert(call js.Call) {
	if call.Argument(0).ToBoolean() {
		return
	}
	args := js.Rest(call, 1)
	if len(args) > 0 && js.IsString(args[0]) {
		args[0] = js.Str("Assertion failed: " + js.ToString(args[0]))
	} else {
		args = append([]js.Value{js.Str("Assertion failed")}, args...)
	}
	c.rt.Invoke(c.object, "warn", args...)
}

func (c *console) clear(js.Call) {
	if stream := c.out.target(); js.Get(stream, "isTTY").ToBoolean() && c.rt.Env.Get("TERM") != "dumb" {
		c.rt.Invoke(stream, "write", js.Str("\x1b[1;1H"))
		c.rt.Invoke(stream, "write", js.Str("\x1b[0J"))
	}
}

func (c *console) count(call js.Call) {
	name := label(call)
	if c.counts == nil {
		c.counts = map[string]int{}
	}
	c.counts[name]++
	c.rt.Invoke(c.object, "log", js.Str(name+": "+strconv.Itoa(c.counts[name])))
}

func (c *console) countReset(call js.Call) {
	name := label(call)
	if c.counts[name] == 0 {
		c.rt.Warn("Count for '"+name+"' does not exist", "", "")
	}
	delete(c.counts, name)
}

func (c *console) group(call js.Call) {
	if len(call.Arguments) > 0 {
		c.rt.Invoke(c.object, "log", js.Rest(call, 0)...)
	}
	c.indent += c.groupIndent
}

func (c *console) groupEnd(js.Call) { c.indent = max(c.indent-c.groupIndent, 0) }

// cell shows a value in a table.
func (c *console) cell(v js.Value) string {
	options := inspect.Defaults(c.rt.JS())
	options.Depth, options.MaxArrayLength, options.BreakLength, options.Colors = 0, 3, inspect.Unlimited, c.out.hasColors()
	if js.IsObject(v) && !isList(v) && len(js.Keys(js.AsObject(v), false)) > 2 {
		options.Depth = -1
	}
	if c.out.options != nil {
		options = options.With(c.out.options)
	}
	return options.Inspect(c.rt.JS(), v)
}

func isList(v js.Value) bool { return js.IsArray(v) || js.BrandOf(v) == js.BrandTypedArray }
