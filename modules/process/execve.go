package process

import (
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	js "github.com/gonode/gonode/runtime/engine"
)

// execve replaces the process with another program, which keeps only the standard streams.
func (m *Module) execve(c js.Call) js.Value {
	rt := m.rt
	path, env := rt.CheckString(c.Argument(0), "execPath"), rt.Env.Entries()
	isText := func(v js.Value) bool { return js.IsString(v) && !strings.Contains(v.String(), "\x00") }
	var args []string
	for i, arg := range rt.CheckArray(js.Or(c.Argument(1), rt.NewArray()), "args") {
		if !isText(arg) {
			panic(rt.InvalidArgValue("args["+strconv.Itoa(i)+"]", arg, "must be a string without null bytes"))
		}
		args = append(args, js.ToString(arg))
	}
	if given := rt.CheckOptions(c.Argument(2), "env"); given != nil {
		env = nil
		for _, name := range js.Keys(given, false) {
			value := js.Get(given, js.KeyOf(name))
			if !isText(name) || !isText(value) {
				panic(rt.InvalidArgValue("env", given, "must be an object with string keys and values without null bytes"))
			}
			env = append(env, js.ToString(name)+"="+js.ToString(value))
		}
	}
	rt.Loop.Flush()
	panic(rt.SystemError(unix.Exec(path, args, env), "execve", path))
}
