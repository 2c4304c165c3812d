package process

// This file is what a process inherits: its variables, its directory and its options.

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gonode/gonode/modules/util/dotenv"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/options"
)

// variables is process.env, a live view of the runtime's environment.
type variables struct{ rt *runtime.Runtime }

func (v variables) Get(name string) js.Value {
	if value, ok := v.rt.Env.Lookup(name); ok {
		return js.Str(value)
	}
	return nil
}

func (v variables) Set(name string, value js.Value) bool {
	v.rt.Env.Set(name, js.ToString(value))
	v.followZone(name)
	return true
}

func (v variables) Has(name string) bool { return v.Get(name) != nil }

func (v variables) Delete(name string) bool {
	v.rt.Env.Unset(name)
	v.followZone(name)
	return true
}

func (v variables) Keys() []string {
	names := v.rt.Env.Entries()
	for i, entry := range names {
		names[i], _, _ = strings.Cut(entry, "=")
	}
	return names
}

// followZone makes dates follow a change to TZ, which is one setting for the whole process.
func (v variables) followZone(name string) {
	if name == "TZ" && v.rt.OwnsProcess {
		SetZone(v.rt.Env)
	}
}

// SetZone gives the process the time zone that TZ names, or holds as a rule such as "JST-9".
func SetZone(env *runtime.Env) {
	name := strings.TrimPrefix(env.Get("TZ"), ":")
	zone, err := time.LoadLocation(name)
	if err != nil {
		var data []byte
		if offsets, _, _ := strings.Cut(name, ","); !strings.Contains(offsets, "/") {
			data = zoneFile(name)
		} else if strings.HasPrefix(name, "/") {
			data, _ = os.ReadFile(name) // what cannot be read does not load
		}
		zone, err = time.LoadLocationFromTZData(name, data)
	}
	if err != nil {
		zone = time.UTC
	}
	time.Local = zone
}

// zoneFile returns a zone's file with nothing in it but a rule, which is the only place that Go reads one from.
func zoneFile(rule string) []byte {
	const counts, utc = "\x00\x00\x00\x01\x00\x00\x00\x04", "\x00\x00\x00\x00\x00\x00UTC\x00" // one kind of time, and its name
	section := "TZif2" + strings.Repeat("\x00", 31) + counts + utc
	return []byte(section + section + "\n" + rule + "\n")
}

func (m *Module) defineEnvironment() {
	rt := m.rt
	m.Lazy("env", func() js.Value { return rt.VM.NewDynamicObject(variables{rt}) })
	m.LazyMethod("cwd", 0, func(js.Call) js.Value {
		dir, err := rt.Dir.Read()
		if err != nil {
			failure := rt.SystemError(err, "uv_cwd")
			if errors.Is(err, os.ErrNotExist) {
				js.Set(failure, "message", js.Str("ENOENT: process.cwd failed with error no such file or directory, the current working directory "+
					"was likely removed without changing the working directory, uv_cwd"))
			}
			panic(failure)
		}
		return js.Str(dir)
	})
	chdir := func(c js.Call) js.Value {
		from, to := rt.Dir.Get(), rt.CheckString(c.Argument(0), "directory")
		if err := rt.Dir.Change(to); err != nil {
			panic(rt.SystemError(err, "chdir", from, to))
		}
		return js.Undefined
	}
	if rt.ThreadID == 0 {
		m.LazyMethod("chdir", 1, chdir)
	} else {
		m.ownerOnly("chdir", 1, chdir)
	}
	m.LazyMethod("loadEnvFile", 0, func(c js.Call) js.Value {
		path := ".env"
		if !js.IsNullish(c.Argument(0)) {
			path = m.rt.CheckPath(c.Argument(0), "path")
		}
		if err := LoadEnvFile(rt.Env, rt.Dir.Path(path)); err != nil {
			panic(rt.SystemError(err, "open", path))
		}
		return js.Undefined
	})
}

// LoadEnvFile sets those of a file's variables that are not yet set.
func LoadEnvFile(env *runtime.Env, path string) error {
	text, err := os.ReadFile(path)
	entries := dotenv.Parse(string(text))
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if _, set := env.Lookup(name); !set {
			env.Set(name, entries[name])
		}
	}
	return err
}

// allowedFlags returns a read-only set whose has method takes an option however it is spelt.
func (m *Module) allowedFlags() js.Value {
	rt := m.rt
	var flags []string
	for _, option := range options.Table {
		if !option.CommandLineOnly && !option.Refused {
			if flags = append(flags, "--"+option.Name); option.Short != "" {
				flags = append(flags, "-"+option.Short)
			}
		}
	}
	set, proto := rt.Construct(rt.Intrinsic("Set"), rt.NewStrings(flags)), rt.On(rt.Create(rt.Intrinsic("Set.prototype"))).With(js.Hidden)
	proto.Method("add", 1, func(c js.Call) js.Value { return c.This })
	proto.Method("delete", 1, func(js.Call) js.Value { return js.False })
	proto.Method("clear", 0, func(js.Call) js.Value { return js.Undefined })
	proto.Method("has", 1, func(c js.Call) js.Value {
		flag, _, _ := strings.Cut(strings.ReplaceAll(c.Argument(0).String(), "_", "-"), "=")
		return js.Bool(slices.Contains(flags, flag) || !strings.HasPrefix(flag, "-") && (slices.Contains(flags, "--"+flag) || slices.Contains(flags, "-"+flag)))
	})
	js.SetPrototype(set, proto.Object)
	return rt.Freeze(set)
}
