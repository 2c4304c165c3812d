// Package os is node:os.
package os

import (
	"cmp"
	"encoding/binary"
	"os"
	"os/user"
	goruntime "runtime"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/process"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

type module struct{ rt *runtime.Runtime }

// Exports returns the exports of node:os.
func Exports(rt *runtime.Runtime) js.Value {
	m, exports := module{rt}, rt.NewExports()
	// Such a function also converts to its result, as in `${os.hostname}`.
	fact := func(name string, get func() js.Value) {
		exports.Lazy(name, func() js.Value {
			call := func(js.Call) js.Value { return get() }
			function := rt.NewFunction(name, 0, call)
			js.Put(function, js.SymToPrimitive, rt.NewFunction("", 0, call))
			return function
		})
	}
	text := func(name string, get func() string) { fact(name, func() js.Value { return js.Str(get()) }) }
	system := func(name string, field func(*unix.Utsname) []byte) {
		text(name, func() string {
			var names unix.Utsname
			m.must(unix.Uname(&names), "uv_os_uname")
			return unix.ByteSliceToString(field(&names))
		})
	}
	text("arch", process.Arch)
	fact("availableParallelism", func() js.Value { return js.Int(goruntime.NumCPU()) })
	exports.Method("cpus", 0, m.cpus)
	text("endianness", func() string {
		if binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
			return "LE"
		}
		return "BE"
	})
	fact("freemem", func() js.Value { return js.Int(freeMemory()) })
	exports.Method("getPriority", 1, func(c js.Call) js.Value {
		priority, err := niceness(rt.CheckInt32(js.Or(c.Argument(0), js.Int(0)), "pid"))
		m.must(err, "uv_os_getpriority")
		return js.Int(priority)
	})
	text("homedir", func() string {
		if home, set := rt.Env.Lookup("HOME"); set {
			return home
		}
		return m.account("uv_os_homedir").HomeDir
	})
	system("hostname", func(u *unix.Utsname) []byte { return u.Nodename[:] })
	exports.Method("loadavg", 0, func(js.Call) js.Value {
		load := loadAverages()
		return rt.NewArray(js.Num(load[0]), js.Num(load[1]), js.Num(load[2]))
	})
	exports.Method("networkInterfaces", 0, m.networkInterfaces)
	text("platform", func() string { return goruntime.GOOS })
	system("release", func(u *unix.Utsname) []byte { return u.Release[:] })
	exports.Method("setPriority", 2, m.setPriority)
	text("tmpdir", m.tmpdir)
	fact("totalmem", func() js.Value { return js.Int(totalMemory()) })
	system("type", func(u *unix.Utsname) []byte { return u.Sysname[:] })
	exports.Method("userInfo", 1, m.userInfo)
	fact("uptime", func() js.Value { return js.Num(uptime()) })
	system("version", func(u *unix.Utsname) []byte { return u.Version[:] })
	system("machine", func(u *unix.Utsname) []byte { return u.Machine[:] })
	exports.With(js.Enumerable).Lazy("constants", m.constants)
	exports.With(js.Enumerable|js.Configurable).Value("EOL", js.Str("\n"))
	exports.With(js.Enumerable|js.Configurable).Value("devNull", js.Str(os.DevNull))
	return exports.Object
}

var infoShape = js.NewShape("errno", "code", "message", "syscall")

// must throws ERR_SYSTEM_ERROR if a call has failed.
func (m module) must(cause error, call string) {
	if cause == nil {
		return
	}
	errno := bind.Errno(cause)
	code, words := bind.ErrnoName(errno), bind.ErrnoMessage(errno)
	err := m.rt.Error("ERR_SYSTEM_ERROR", "A system error occurred: %s returned %s (%s)", call, code, words)
	js.Define(err, "name", js.Str("SystemError"), js.Hidden)
	js.Put(err, "info", m.rt.Record(infoShape, js.Int(-int(errno)), js.Str(code), js.Str(words), js.Str(call)))
	js.Put(err, "errno", js.Int(-int(errno)))
	js.Put(err, "syscall", js.Str(call))
	panic(err)
}

func (m module) tmpdir() string {
	env := m.rt.Env
	dir := cmp.Or(env.Get("TMPDIR"), env.Get("TMP"), env.Get("TEMP"), "/tmp")
	return cmp.Or(strings.TrimSuffix(dir, "/"), "/")
}

func (m module) setPriority(c js.Call) js.Value {
	pid, priority := c.Argument(0), c.Argument(1)
	if priority == js.Undefined {
		pid, priority = js.Int(0), pid
	}
	m.must(unix.Setpriority(unix.PRIO_PROCESS, m.rt.CheckInt32(pid, "pid"), m.rt.CheckInteger(priority, "priority", -20, 19)), "uv_os_setpriority")
	return js.Undefined
}

func (m module) account(call string) *user.User {
	account, err := user.LookupId(strconv.Itoa(os.Geteuid()))
	if err != nil {
		m.must(unix.ENOENT, call)
	}
	return account
}

var userShape = js.NewShape("uid", "gid", "username", "homedir", "shell")

func (m module) userInfo(c js.Call) js.Value {
	account, encoding := m.account("uv_os_get_passwd"), js.Get(js.AsObject(c.Argument(0)), "encoding")
	text := func(s string) js.Value {
		if encoding.StrictEquals(js.Str("buffer")) {
			return m.rt.NewBuffer([]byte(s))
		}
		e, _ := bind.ParseEncoding(encoding.String())
		return e.Text([]byte(s))
	}
	// os/user leaves out the shell.
	shell := m.rt.Env.Get("SHELL")
	accounts, _ := os.ReadFile("/etc/passwd")
	for line := range strings.Lines(string(accounts)) {
		if strings.HasPrefix(line, account.Username+":") {
			shell = strings.TrimSpace(line[strings.LastIndexByte(line, ':')+1:])
		}
	}
	return m.rt.Build(nil, userShape, js.Str(account.Uid).ToNumber(), js.Str(account.Gid).ToNumber(), text(account.Username), text(account.HomeDir), text(shell))
}

// A processor is one entry of os.cpus. Its times are in milliseconds.
type processor struct {
	model                      string
	megahertz                  int
	user, nice, sys, idle, irq int
}

var (
	processorShape = js.NewShape("model", "speed", "times")
	timesShape     = js.NewShape("user", "nice", "sys", "idle", "irq")
)

func (m module) cpus(js.Call) js.Value {
	list := m.rt.NewArray()
	for _, p := range processors() {
		times := m.rt.Record(timesShape, js.Int(p.user), js.Int(p.nice), js.Int(p.sys), js.Int(p.idle), js.Int(p.irq))
		js.Push(list, m.rt.Record(processorShape, js.Str(p.model), js.Int(p.megahertz), times))
	}
	return list
}
