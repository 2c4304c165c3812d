package child

// This file checks the arguments that all the ways to start a child share.

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/process"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

const defaultMaxBuffer = 1 << 20

func (m *module) assign(target *js.Object, source js.Value) *js.Object {
	m.rt.Call(m.rt.Intrinsic("Object.assign"), js.Undefined, target, source)
	return target
}

// copyOf returns a value's own properties in an object that inherits nothing, not even from a
// polluted Object.prototype.
func (m *module) copyOf(options js.Value) *js.Object { return m.assign(m.rt.Create(nil), options) }

func (m *module) withShell(given js.Value) *js.Object {
	options := m.copyOf(given)
	if !js.IsString(js.Get(options, "shell")) {
		js.Put(options, "shell", js.True)
	}
	return options
}

func (m *module) checkNoNull(v js.Value, name string) {
	if js.IsString(v) && strings.IndexByte(v.String(), 0) >= 0 {
		panic(m.rt.InvalidArgValue(name, v, "must be a string without null bytes"))
	}
}

func (m *module) checkNoNulls(values []js.Value, name string) []js.Value {
	for i, v := range values {
		m.checkNoNull(v, fmt.Sprintf("%s[%d]", name, i))
	}
	return values
}

func (m *module) checkText(v js.Value, name string) string {
	m.checkNoNull(v, name)
	return m.rt.CheckString(v, name)
}

// normalize returns the options for ChildProcess.prototype.spawn, with file, args and envPairs.
func (m *module) normalize(file, list, given js.Value) *js.Object {
	rt := m.rt
	if m.checkText(file, "file") == "" {
		panic(rt.InvalidArgValue("file", file, "cannot be empty"))
	}
	var args []js.Value
	switch {
	case js.IsArray(list):
		args = m.checkNoNulls(js.Elements(js.AsObject(list)), "args")
	case js.IsObject(list):
		given = list
	case !js.IsNullish(list):
		panic(rt.InvalidArgType("args", list, "Object"))
	}
	rt.CheckOptions(given, "options")
	options := m.copyOf(given)
	m.checkOptions(options)
	if shell := js.Get(options, "shell"); shell.ToBoolean() {
		if len(args) > 0 && !m.warnedOfShell {
			m.warnedOfShell = true
			rt.Warn("Passing args to a child process with shell option true can lead to security vulnerabilities, as the arguments are not escaped, only concatenated.", "DeprecationWarning", "DEP0190")
		}
		args = []js.Value{js.Str("-c"), js.Str(m.commandLine(file, args))}
		if file = shell; shell == js.True {
			file = js.Str("/bin/sh")
		}
	}
	name := js.Get(options, "argv0")
	if js.IsNullish(name) {
		name = file
	}
	js.Put(options, "file", file)
	js.Put(options, "args", rt.NewArray(append([]js.Value{name}, args...)...))
	js.Put(options, "envPairs", m.environment(js.Get(options, "env")))
	return options
}

func (m *module) commandLine(file js.Value, args []js.Value) string {
	return js.ToString(m.rt.Invoke(m.rt.NewArray(append([]js.Value{file}, args...)...), "join", js.Str(" ")))
}

func (m *module) checkOptions(options *js.Object) {
	rt := m.rt
	for _, key := range [...]string{"cwd", "detached", "uid", "gid", "shell", "argv0", "windowsHide", "windowsVerbatimArguments"} {
		switch v, name := js.Get(options, key), "options."+key; {
		case js.IsNullish(v):
		case key == "cwd":
			js.Put(options, key, js.Str(rt.CheckPath(v, name)))
		case key == "argv0", key == "shell" && js.IsString(v):
			m.checkText(v, name)
		case key == "shell" && !js.IsBoolean(v):
			panic(rt.InvalidArgType(name, v, "boolean", "string"))
		case key != "uid" && key != "gid":
			rt.CheckBool(v, name)
		case !bind.IsInteger(v) || v.ToFloat() < math.MinInt32 || v.ToFloat() > math.MaxInt32:
			panic(rt.InvalidArgType(name, v, "int32"))
		}
	}
}

// environment returns "NAME=value" for each variable, inherited ones too.
func (m *module) environment(given js.Value) *js.Object {
	if !given.ToBoolean() {
		given = js.Get(m.rt.Require("process"), "env")
	}
	var pairs []js.Value
	env, seen := given.ToObject(m.rt.VM), map[string]bool{}
	for o := env; o != nil && o != m.rt.ObjectPrototype; o = o.Prototype() {
		for _, key := range js.Keys(o, false) {
			name, value := key.String(), js.Get(env, js.KeyOf(key))
			if value == js.Undefined || seen[name] {
				continue
			}
			seen[name] = true
			pair := name + "=" + js.ToString(value)
			if strings.IndexByte(pair, 0) >= 0 {
				m.checkNoNull(key, "options.env['"+name+"']")
				m.checkNoNull(value, "options.env['"+name+"']")
			}
			pairs = append(pairs, js.Str(pair))
		}
	}
	return m.rt.NewArray(pairs...)
}

// command reads normalized options.
func (m *module) command(options *js.Object) *loop.Command {
	texts := func(key string) (list []string) {
		if v := js.Get(options, key); v != js.Undefined {
			for _, item := range m.rt.CheckArray(v, "options."+key) {
				list = append(list, js.ToString(item))
			}
		}
		return list
	}
	c := &loop.Command{Env: texts("envPairs"), File: m.rt.CheckString(js.Get(options, "file"), "options.file"), Args: texts("args")}
	if cwd := js.Get(options, "cwd"); js.IsString(cwd) {
		c.Dir = cwd.String()
	}
	c.Dir, c.Detached = m.rt.Dir.Path(cmp.Or(c.Dir, ".")), js.Get(options, "detached").ToBoolean()
	id := func(v js.Value, own int) uint32 {
		if js.IsNullish(v) {
			return uint32(own)
		}
		return js.ToUint32(v)
	}
	if uid, gid := js.Get(options, "uid"), js.Get(options, "gid"); !js.IsNullish(uid) || !js.IsNullish(gid) {
		c.User = &syscall.Credential{Uid: id(uid, unix.Getuid()), Gid: id(gid, unix.Getgid()), NoSetGroups: unix.Geteuid() != 0}
	}
	return c
}

// limits are the options that end a child early.
type limits struct {
	timeout    int64
	killSignal syscall.Signal
}

func (m *module) limitsIn(options *js.Object) limits {
	l := limits{killSignal: unix.SIGTERM}
	if v := js.Get(options, "timeout"); !js.IsNullish(v) {
		if l.timeout = min(v.ToInteger(), math.MaxInt32); !bind.IsInteger(v) || l.timeout < 0 {
			panic(m.rt.OutOfRange("timeout", "an unsigned integer", v))
		}
	}
	if v := js.Get(options, "killSignal"); js.IsString(v) || js.IsNumber(v) {
		l.killSignal = m.checkSignal(v)
	} else if !js.IsNullish(v) {
		panic(m.rt.InvalidArgType("options.killSignal", v, "string", "number"))
	}
	return l
}

func (m *module) maxBufferIn(options *js.Object) float64 {
	switch v := js.Get(options, "maxBuffer"); {
	case !js.HasOwn(options, "maxBuffer"):
		return defaultMaxBuffer
	case js.IsNullish(v):
		return math.Inf(1)
	case !js.IsNumber(v) || !(v.ToFloat() >= 0):
		panic(m.rt.OutOfRange("options.maxBuffer", "a positive number", v))
	default:
		return v.ToFloat()
	}
}

func (m *module) checkSignal(v js.Value) (signal syscall.Signal) {
	if js.IsString(v) {
		signal = process.SignalNumber(strings.ToUpper(v.String()))
	} else if bind.IsInteger(v) && unix.SignalName(syscall.Signal(v.ToInteger())) != "" {
		signal = syscall.Signal(v.ToInteger())
	}
	if signal == 0 {
		panic(m.rt.TypeError("ERR_UNKNOWN_SIGNAL", "Unknown signal: %s", v.String()))
	}
	return signal
}

// outcome returns a child's exit code and the name of its signal, one of which is null.
func outcome(status syscall.WaitStatus) (code, signal js.Value) {
	if status.Signaled() {
		return js.Null, js.Str(unix.SignalName(status.Signal()))
	}
	return js.Int(status.ExitStatus()), js.Null
}

// spawnError returns the error of a child that could not be run to its end.
func (m *module) spawnError(cause error, call string, c *loop.Command) *js.Object {
	err := m.rt.ErrnoError(cause, call+" "+c.File)
	js.Put(err, "path", js.Str(c.File))
	js.Put(err, "spawnargs", m.rt.NewStrings(c.Args[min(1, len(c.Args)):]))
	return err
}
